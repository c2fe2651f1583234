#include "reflection/script/bench.h"

#include <inspeqt/json.h>

using namespace inspeqt;
using namespace stage;

class JsonFunctionTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void fieldsAreReadAndWrittenAsAnyType_data()
    {
        addScripts({
            {"name = ''; jsonSetField(name, 'p', Point{x = 2}); jsonGetField(name, 'p', position); "
             "position.x",
             "2"},
            {"name = '{\"a\": 1.0, /* kept */ \"b\": 2}'; jsonSetField(name, 'b', mode); name",
             "{\"a\": 1.0, /* kept */ \"b\": \"Off\"}"},
            {"jsonGetField('{\"a\": [3, 70]}', 'a', digits); digits", "(3,9)"},
            {"jsonGetField('{\"a\": 9007199254740993}', 'a') + 2", "9007199254740995"},
            {"jsonGetField(jsonGetField('{\"a\": {\"b\": \"c\"}}', 'a'), 'b')", "c"},
            {"jsonGetField('{}', 'a') == None && !jsonGetField('{}', 'a', count)", "true"},
        });
    }
    void fieldsAreReadAndWrittenAsAnyType() { checkAnswer(); }

    void aRefusalNamesItsCause_data()
    {
        addScripts({
            {"jsonGetField('{\"a\": \"x\"}', 'a', count)", "\"a\" is no int"},
            {"jsonGetField('{\"a\": 1}', 'a', serial)", "serial: it is read-only"},
            {"jsonGetField('[1]', 'a')", "not an object"},
            {"jsonSetField(name, 'a', 1)", "line 1, column 1"},
        });
    }
    void aRefusalNamesItsCause() { checkRefusal(); }

    void untypedValuesAreOperandsLikeAnyOther_data()
    {
        addScripts({
            {"z == None && !z && n != None && z != n", "true"},
            {"n = None; n == None", "true"},
            {"n + (n = 5)", "7"},
            {"z == (z = 5)", "false"},
            {"(n = 1) + (n = 2)", "3"},
        });
    }
    void untypedValuesAreOperandsLikeAnyOther()
    {
        QFETCH(QByteArray, script);
        QFETCH(QByteArray, expected);
        JsonDocument document;
        IQ_VERIFY_OK(document.load("{\"n\": 2, \"z\": null}"));
        const RunResult result = Script(script.toStdString()).run(EditSession({document.target()}));
        IQ_VERIFY_OK(result);
        IQ_COMPARE_TEXT(result.text(), expected.toStdString());
    }

    void aScriptEditsAnUntypedDocument()
    {
        JsonDocument document;
        IQ_VERIFY_OK(document.load(
            "{\"n\": 9007199254740993, \"o\": {\"r\": 0.5, \"s\": \"a\"}, \"l\": [1]}"));
        const RunResult result =
            Script("n += 2; o.r = o.r / 5; o.s = 1; o['t'] = true; arrayAdd(l, 7 / l[0]); "
                   "arrayRemove(l, l[0] - 1); length(l)")
                .run(EditSession({document.target()}));
        IQ_VERIFY_OK(result);
        IQ_COMPARE_TEXT(
            document.toText(),
            "{\"n\": 9007199254740995, \"o\": {\"r\": 0.1, \"s\": 1, \"t\": true}, \"l\": [7]}");
    }
};

IQ_TEST_CLASS(JsonFunctionTest);
#include "jsonfunctiontest.moc"
