#include "reflection/formats/documenteditor.h"

#include <thread>

using namespace inspeqt;

namespace {

std::string repeated(std::string_view part, std::size_t count)
{
    std::string text;
    for (std::size_t i = 0; i < count; ++i)
        text += part;
    return text;
}

} // namespace

class UntypedTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void valuesReadAsTheirPresentKind()
    {
        const DocumentEditor editor(
            json("{'editor.tabSize': 4, 'a': {'b': [1.0, 'x y', null, true, [], {}]}}"));
        IQ_COMPARE_TEXT(editor.loading.message(), "");
        IQ_COMPARE_TEXT(editor[json("['editor.tabSize']")].text(), "4");
        IQ_COMPARE_TEXT(editor["a.b[1]"].text(), "x y");
        IQ_COMPARE_TEXT(editor["a"].text(), json("(b=(1.0,'x y',None,true,(),{}))"));
        QCOMPARE(editor["a.b[3]"].value<bool>(), true);
        IQ_COMPARE_TEXT(editor.listing(),
                        json("['editor.tabSize']\t4\na.b[0]\t1.0\na.b[1]\tx y\na.b[2]\tNone\n"
                             "a.b[3]\ttrue\na.b[4]\t()\na.b[5]\t()\n"));
        IQ_VERIFY_FAILS(editor["a.c"].status(), "a.c: the object has no such member");
        IQ_VERIFY_FAILS(editor["editor.tabSize"].status(), json("is written ['editor.tabSize']"));
    }

    void theRootMayBeOfAnyKind()
    {
        DocumentEditor scalar(" 12 // twelve\n");
        IQ_COMPARE_TEXT(scalar.listing(), "\t12\n");
        IQ_VERIFY_OK(scalar[""].setText("13"));
        IQ_VERIFY_SAVES(scalar, " 13 // twelve\n");
        IQ_COMPARE_TEXT(DocumentEditor("[[5]]").listing(), "[0][0]\t5\n");
    }

    void textMustFitThePresentKind()
    {
        DocumentEditor editor(json("{'n': 1, 's': 'a', 'b': true, 'l': [1], 'z': null}"));
        IQ_VERIFY_FAILS(editor["n"].setText("abc"), "is not a number");
        IQ_VERIFY_FAILS(editor["n"].setText("inf"), "n: a JSON number must be finite");
        IQ_VERIFY_FAILS(editor["b"].setText("maybe"), "neither true nor false");
        IQ_VERIFY_FAILS(editor["l"].setText("5"), "is not an array");
        IQ_VERIFY_FAILS(editor["l"].setText("(x)"), "l[0]: ");
        IQ_VERIFY_FAILS(editor["l"].setText("(1,2"), "expected )");
        IQ_VERIFY_OK(editor["n"].setText("+2.50"));
        IQ_VERIFY_OK(editor["s"].setText("12"));
        IQ_VERIFY_OK(editor["z"].setText("12"));
        IQ_VERIFY_SAVES(editor, json("{'n': 2.5, 's': '12', 'b': true, 'l': [1], 'z': 12}"));
    }

    void membersThatTextLeavesOutKeepTheirValues()
    {
        DocumentEditor editor(json("{'a': {'x': 1, 'y': {'p': '1', 'q': 2}}}"));
        IQ_VERIFY_OK(editor["a"].setText("(y=(p=5),z=(true,word))"));
        IQ_VERIFY_SAVES(editor,
                        json("{'a': {'x': 1, 'y': {'p': '5', 'q': 2}, 'z': [true, 'word']}}"));
    }

    void jsonTextAndPairsReplaceAnObject()
    {
        DocumentEditor editor(json("{'a': {'x': 1, 'y': 2, 'z': 3}}"));
        IQ_VERIFY_OK(editor["a"].setText(json("{'z': '\\ud83d\\ude00\\/', 'x': [null]}")));
        IQ_VERIFY_SAVES(editor, json("{'a': {'z': '\xF0\x9F\x98\x80/', 'x': [null]}}"));
        IQ_VERIFY_OK(editor["a"].setText(json("(('k',1),('l',2))")));
        IQ_VERIFY_SAVES(editor, json("{'a': {'k': 1, 'l': 2}}"));
    }

    void aValuesTextMakesTheSameValue()
    {
        const std::string value = json("[{'a b':{},'':[]},'1',1e2,'None',null,[['k',1]],'(']");
        DocumentEditor editor("[" + value + ",null]");
        IQ_VERIFY_OK(editor["[1]"].setText(editor["[0]"].text()));
        IQ_VERIFY_SAVES(editor, "[" + value + "," + value + "]");
    }

    void aValueCanBeGivenEachKind()
    {
        DocumentEditor editor(json("{'a': [ 1.50 /* in */ ]}"));
        const std::vector<const Type*> kinds = editor["a"].typeChoices();
        std::string seen;
        for (const Type* kind : kinds) {
            IQ_VERIFY_OK(editor["a"].setContentType(kind));
            QCOMPARE(editor["a"].contentType(), kind);
            seen += editor["a"].text() + ';';
        }
        IQ_COMPARE_TEXT(seen, "None;false;0;0;();();");
        IQ_VERIFY_SAVES(editor, json("{'a': {}}"));
        IQ_VERIFY_OK(editor["a"].setText("string(7)"));
        IQ_VERIFY_SAVES(editor, json("{'a': '7'}"));
        IQ_VERIFY_OK(editor[""].setText("(a=number(7))"));
        IQ_VERIFY_SAVES(editor, json("{'a': 7}"));
    }

    void aScalarKeepsItsValueInAnotherKindIfItCan()
    {
        DocumentEditor editor(json("[1.50, '7', 'x']"));
        const Type* number = editor["[0]"].contentType();
        IQ_VERIFY_OK(editor["[0]"].setContentType(&typeOf<std::string>()));
        IQ_VERIFY_OK(editor["[1]"].setContentType(number));
        IQ_VERIFY_OK(editor["[2]"].setContentType(number));
        IQ_VERIFY_SAVES(editor, json("['1.50', 7, 0]"));
    }

    void aNewElementIsOfItsNeighboursKindAndANewMemberIsNull()
    {
        DocumentEditor editor(json("{'a': [1.5], 'b': [{'x': 1}], 'c': []}"));
        for (const char* array : {"a", "b", "c"})
            IQ_VERIFY_OK(editor[array].append());
        IQ_VERIFY_OK(editor[""].insert(1));
        IQ_VERIFY_OK(editor["b[0]"].duplicate(0));
        IQ_COMPARE_TEXT(editor["b[0]"].entry("x").path(), "b[0].x");
        IQ_VERIFY_SAVES(editor,
                        json("{'a': [1.5, 0], 'key': null, 'b': [{'x': 1, 'x_2': 1}, {}], "
                             "'c': [null]}"));
    }

    void aNumberIsOfAnyTypeThatItFits()
    {
        DocumentEditor editor(json("[18082433625958885247, 2.5, 'x', true]"));
        QCOMPARE(editor["[0]"].value<std::uint64_t>(), 18082433625958885247U);
        QCOMPARE(editor["[1]"].value<float>(), 2.5F);
        QVERIFY(!editor["[0]"].value<int>() && !editor["[1]"].value<int>());
        QVERIFY(!editor["[2]"].value<int>() && !editor["[3]"].value<int>());
        IQ_VERIFY_OK(editor["[1]"].setValue(0.1F));
        IQ_VERIFY_OK(editor["[2]"].setValue(1));
        IQ_VERIFY_OK(editor["[3]"].setValue(0));
        IQ_VERIFY_SAVES(editor, "[18082433625958885247, 0.1, 1, 0]");
    }

    void numbersOfAnySizeKeepTheirText()
    {
        const std::string digits = "-" + repeated("1234567890", 50);
        DocumentEditor editor("[1e999, " + digits + ".5E-0, 18082433625958885247, -0.0, 0]");
        IQ_COMPARE_TEXT(editor["[0]"].text(), "1e999");
        IQ_COMPARE_TEXT(editor["[1]"].text(), digits + ".5E-0");
        IQ_VERIFY_OK(editor["[2]"].setText("18082433625958885248123"));
        IQ_VERIFY_OK(editor["[4]"].setValue(0.1));
        IQ_VERIFY_SAVES(editor, "[1e999, " + digits + ".5E-0, 18082433625958885248123, -0.0, 0.1]");
        IQ_VERIFY_FAILS(DocumentEditor("[1e999,\n 01]").loading, "line 2, column 3");
    }

    void aCarriageReturnAloneEndsALineAndItsComment()
    {
        DocumentEditor editor(json("{\r\t// first\r\t'a': 1 // one\r}\r"));
        IQ_COMPARE_TEXT(editor.listing(), "a\t1\n");
        IQ_VERIFY_OK(editor[""].setText("(b=(c=2))"));
        IQ_VERIFY_SAVES(editor,
                        json("{\r\t// first\r\t'a': 1, // one\r\t'b': {\r\t\t'c': 2\r\t}\r}\r"));
        IQ_COMPARE_TEXT(DocumentEditor("[1, // one\r2,\n3]").listing(), "[0]\t1\n[1]\t2\n[2]\t3\n");
    }

    void halfASurrogatePairSurvivesAndOtherBytesAreRefused()
    {
        DocumentEditor editor(json("['a\\uD83D']"));
        IQ_VERIFY_OK(editor[""].duplicate(0));
        IQ_VERIFY_SAVES(editor, json("['a\\uD83D', 'a\\ud83d']"));
        Result saving = editor["[0]"].setText("caf\xE9");
        if (saving)
            editor.document.toText(&saving);
        IQ_VERIFY_FAILS(saving, "[0]: JSON cannot hold text that is not UTF-8");
    }

    void duplicateKeysAreReportedAndKept()
    {
        DocumentEditor editor(json("{'o': {'a': 1,\n'\\u0061': 2, 'a': 3}}"));
        QVERIFY(editor.loading);
        QCOMPARE(editor.loading.warnings().size(), std::size_t{2});
        IQ_VERIFY_HOLDS(editor.loading.message(), "o.a: duplicate key (line 2)");
        IQ_COMPARE_TEXT(editor.listing(),
                        json("o['a (duplicate)']\t1\no['a (duplicate 2)']\t2\no.a\t3\n"));
        IQ_VERIFY_OK(editor["o.a"].setText("4"));
        IQ_VERIFY_OK(editor["o"].renameKey("a (duplicate)", "b"));
        IQ_VERIFY_SAVES(editor, json("{'o': {'b': 1,\n'\\u0061': 2, 'a': 4}}"));
    }

    void aLargeObjectFindsItsMembersAfterEachOperation()
    {
        std::string text = "{";
        for (int i = 0; i < 200; ++i)
            text += json("'k" + std::to_string(i) + "':") + std::to_string(i) + ',';
        DocumentEditor editor(text + '}');
        const PropertyHandle root = editor[""];
        IQ_VERIFY_OK(root.removeKey("k199"));
        IQ_VERIFY_OK(root.insertKey("new"));
        QVERIFY(editor["new"].isValid() && !editor["k199"].isValid());
        IQ_VERIFY_OK(root.removeKey("k50"));
        IQ_VERIFY_OK(root.move(100, 0));
        IQ_VERIFY_OK(root.renameKey("k150", "k50"));
        IQ_COMPARE_TEXT(editor["k50"].text() + editor["k101"].text(), "150101");
        IQ_COMPARE_TEXT(editor["[#197]"].text(), "198");
        QCOMPARE(root.keys(197, 5), (std::vector<std::string>{"k198", "new"}));
        IQ_VERIFY_FAILS(root.renameKey("k1", "k198"), "already has");
        IQ_VERIFY_OK(root.clear());
        IQ_VERIFY_SAVES(editor, "{}");
    }

    void anUnknownTypeOpensUntypedWithANote()
    {
        const DocumentEditor editor(json("{'$type': 'Game.Level, Game', '$schema': 's.json'}"));
        IQ_COMPARE_TEXT(editor.loading.message(), "");
        QVERIFY(!editor.document.type());
        IQ_COMPARE_TEXT(editor.document.unknownTypeName(), "Game.Level, Game");
        IQ_COMPARE_TEXT(editor.document.schemaReference(), "s.json");
        IQ_VERIFY_OK(DocumentEditor(json("{'$type': 7}")).loading);

        const DocumentEditor plain(json("{'$type': 'Cell', 'x': 'left'}"),
                                   {nullptr, JsonTyping::Untyped});
        IQ_COMPARE_TEXT(plain["x"].text(), "left");
    }

    void theDeepestDocumentCanBeEdited()
    {
        const auto nest = [](const std::string& inner) {
            return repeated(json("{'a':["), 256) + inner + repeated("]}", 256);
        };
        const std::string path = repeated(".a[0]", 256).substr(1);
        DocumentEditor editor(nest("1"));
        IQ_VERIFY_OK(editor[path].setText("2"));
        IQ_COMPARE_TEXT(editor.listing(), path + "\t2\n");
        std::string whole = editor[""].text();
        IQ_COMPARE_TEXT(whole, repeated("(a=(", 256) + '2' + repeated("))", 256));
        IQ_VERIFY_OK(editor[""].setText(whole.replace(whole.find('2'), 1, "3")));
        IQ_VERIFY_OK(editor["a"].duplicate(0));
        IQ_VERIFY_OK(editor["a"].remove(0));
        IQ_VERIFY_SAVES(editor, nest("3"));
        IQ_VERIFY_FAILS(DocumentEditor(nest("[]")).loading,
                        "line 1, column 1537: values nest deeper than 512 levels");
    }

    void aLongLoadReportsProgressAndCanBeCancelled()
    {
        const std::string text =
            '[' + repeated(json('\'' + std::string(997, 'x') + "',"), 3500) + ']';
        std::vector<std::size_t> seen;
        JsonLoadOptions options;
        options.progress = [&](const LoadProgress& progress) {
            seen.push_back(progress.total - progress.done);
            return true;
        };
        JsonDocument document;
        std::thread([&] { document.load(text, options); }).join();
        QCOMPARE(seen.size(), std::size_t{4});
        QVERIFY(std::is_sorted(seen.rbegin(), seen.rend()) && seen.back() == 0);

        options.progress = [](const LoadProgress&) { return false; };
        IQ_VERIFY_FAILS(document.load(text + ' ', options), "cancelled");
        QVERIFY(document.toText() == text);
    }

    void aTypedLoadCanBeCancelledAfterParsing()
    {
        const std::string item = json("{'name': '" + std::string(9999, 'x') + "'},");
        const std::string text = json("{'$type': 'Store', 'items': [") + repeated(item, 250) + "]}";
        JsonLoadOptions options;
        std::size_t last = 0;
        options.progress = [&](const LoadProgress& progress) {
            last = progress.done;
            return progress.done <= progress.total / 10;
        };
        IQ_COMPARE_TEXT(DocumentEditor(text, options).loading.message(), "loading was cancelled");
        QVERIFY(last < text.size());
    }

    void undoOutlivesTheDocumentSafely()
    {
        DocumentEditor editor("[[1], [2]]");
        IQ_VERIFY_OK(editor[""].remove(0));
        IQ_VERIFY_OK(editor.document.load("[]"));
        editor.undo();
        QVERIFY(!editor[""].isValid());
        IQ_COMPARE_TEXT(editor.document.toText(), "[]");
    }

    void aScriptTakesTheEscapesOfValueText()
    {
        DocumentEditor editor("[\"\"]");
        IQ_VERIFY_OK(Script("this[0] = \"\\001\\u00e9'\" + '\\x41\\''").run(editor.session));
        IQ_COMPARE_TEXT(editor["[0]"].text(), "\001é'A'");
    }
};

IQ_TEST_CLASS(UntypedTest);
#include "untypedtest.moc"
