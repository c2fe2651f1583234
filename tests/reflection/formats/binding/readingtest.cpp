#include "reflection/formats/jsonchecks.h"

#include <cmath>

using namespace inspeqt;
using namespace files;

namespace {

void addCase(const char* name, const QByteArray& json, const QByteArray& message)
{
    QTest::newRow(name) << json << message;
}

void addColumns()
{
    QTest::addColumn<QByteArray>("json");
    QTest::addColumn<QByteArray>("message");
}

template <class T>
void checkRefusal()
{
    QFETCH(QByteArray, json);
    QFETCH(QByteArray, message);
    T object;
    IQ_VERIFY_FAILS(fromJson(json.toStdString(), object), message.toStdString());
    IQ_COMPARE_TEXT(toJson(object), toJson(T()));
}

void addSyntaxErrors()
{
    addCase("empty", "", "line 1, column 1: expected a JSON value, found the end");
    addCase("no comma", "{\n  \"name\": \"a\"\n  \"count\": 1\n}",
            "line 3, column 3: expected ',' or '}'");
    addCase("CRLF", "{\r\n\r\n  name: 1}", "line 3, column 3: expected a key in double quotes");
    addCase("columns count characters", "\xEF\xBB\xBF{\"日本\" 1}", "line 1, column 7:");
    addCase("bare word", "{\"name\": none}", "column 10: expected a JSON value, found \"none}");
    addCase("no-break space", "{\xC2\xA0}", "found a no-break space (U+00A0)");
    addCase("NaN with digits", "{\"count\": NaN.5e3}", "column 11: expected a JSON value");
    addCase("NaN run into Inf", "{\"count\": -NaInf}", "column 11: expected a JSON value");
    addCase("cut short", "{\"name\": \"a", "no closing quote");
    addCase("Windows path", R"({"name": "C:\dir"})", R"(column 13: this is no JSON escape)");
    addCase("raw tab", "{\"name\": \"a\tb\"}", "must be escaped");
    addCase("Latin-1", "{\"name\": \"caf\xE9\"}", "not valid UTF-8");
    addCase("high surrogate", R"({"name": "\ud800"})", "surrogate");
    addCase("low surrogate", R"({"name": "\udc00"})", "surrogate");
    addCase("two documents", "{}{}", "column 3: expected nothing after");
    addCase("NUL", QByteArray("{}\0{}", 5), "NUL");
    addCase("open comment", "{} /* ", "comment is not closed");
    addCase("too deep", "{\"x\":" + QByteArray(1000000, '['), "deeper than 512");
}

void addWrongScalars()
{
    addCase("string for a number", R"({"flag": true, "real": "5"})",
            R"(real: expected a number, found "5" (line 1))");
    addCase("number for a string", R"({"text": 5})", "text: expected a string, found 5");
    addCase("number for a bool", R"({"flag": 1})", "flag: expected true or false");
    addCase("null", R"({"low": null})", "low: expected a whole number, found null");
    addCase("fraction", R"({"low": 1.5})", "low: ");
    addCase("too large", R"({"tiny": 128})", "tiny: ");
    addCase("negative", R"({"high": -1})", "high: ");
    addCase("past 64 bits", R"({"high": 18446744073709551616})", "high: ");
    addCase("past a float", R"({"single": 1e39})", "single: ");
    addCase("enumerator", R"({"mode": "Warp"})", "Warp");
    addCase("odd digits", R"({"text": {"$bytes": "abc"}})", "text: expected pairs of hex");
    addCase("given twice", R"({"tiny": 1, "tiny": 2})", "tiny: it is given twice");
    addCase("no object", "[]", "expected an object, found an array");
    addCase("another type", R"({"$type": "files::Item"})", "files::Item");
    addCase("unknown type", R"({"$type": "Ghost"})", "Ghost");
}

void addWrongContainers()
{
    addCase("short", R"({"triple": [1, 2]})", "triple: expected 3 elements, found 2");
    addCase("long", R"({"triple": [1, 2, 3, 4]})", "triple: expected 3 elements, found 4");
    addCase("element", R"({"bits": [true, 0]})", "bits[1]: ");
    addCase("entry", R"({"named": {"a b": []}})", R"(named["a b"]: )");
    addCase("repeated key", R"({"named": {"a": 1, "\u0061": 2}})",
            R"(named["a"]: it is given twice)");
    addCase("repeated number", R"({"numbered": [[1, "a"], [1.0, "b"]]})",
            "numbered[1]: it is given");
    addCase("repeated struct", R"({"cells": [[{"x": 1}, 1], [{"x": 1, "y": 0}, 2]]})", "cells");
    addCase("no pair", R"({"numbered": [[1]]})", "numbered: expected a pair");
    addCase("bare variant", R"({"choice": {"x": 1}})", "choice: a variant needs");
    addCase("alternative", R"({"choice": {"$type": "Item", "$value": {}}})", "choice: ");
}

void addWrongPointers()
{
    addCase("no class", R"({"sign": {"label": "a"}})",
            R"(sign: "$type" is missing; it must be one of files::Circle, files::Square)");
    addCase("not loaded", R"({"sign": {"$type": "Hexagon"}})", "sign: ");
    addCase("another family", R"({"sign": {"$type": "files::Item"}})", "sign: ");
    addCase("abstract", R"({"sign": {"$type": "files::Figure"}})", "sign: ");
    addCase("dangling", R"({"items": [{}], "favourite": {"$ref": "items[4]"}})", "favourite: ");
    addCase("wrong pointee", R"({"items": [{}], "favourite": {"$ref": "items"}})", "favourite: ");
    addCase("bad path", R"({"favourite": {"$ref": "items["}})", "favourite: ");
    addCase("circle", R"({"first": {"$ref": "second"}, "second": {"$ref": "first"}})", ": ");
    addCase("value for a reference", R"({"favourite": {"name": "a"}})", "favourite: expected");
    addCase("reference for a value", R"({"items": [{"$ref": "first"}]})", "items[0]: ");
}

} // namespace

class ReadingTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aSyntaxErrorGivesItsPlace_data()
    {
        addColumns();
        addSyntaxErrors();
    }
    void aSyntaxErrorGivesItsPlace() { checkRefusal<Item>(); }

    void aWrongScalarIsRefused_data()
    {
        addColumns();
        addWrongScalars();
    }
    void aWrongScalarIsRefused() { checkRefusal<Scalars>(); }

    void aWrongContainerIsRefused_data()
    {
        addColumns();
        addWrongContainers();
    }
    void aWrongContainerIsRefused() { checkRefusal<Containers>(); }

    void aWrongPointerIsRefused_data()
    {
        addColumns();
        addWrongPointers();
    }
    void aWrongPointerIsRefused() { checkRefusal<Store>(); }

    void takesAByteOrderMarkCommentsAndTrailingCommas()
    {
        Store store;
        const Result result = fromJson("\xEF\xBB\xBF// \"stock\"\r\n{ /* [ */ \"items\": [\r\n"
                                       "\t{\"name\": \"a\\\"\", \"count\": 2,}, {}, // ]\r\n],}",
                                       store);
        IQ_COMPARE_TEXT(result.message(), "");
        QCOMPARE(store.items.size(), std::size_t{2});
        IQ_COMPARE_TEXT(store.items[0].name, "a\"");
    }

    void takesNumbersAsOtherProgramsWriteThem()
    {
        Scalars scalars;
        IQ_VERIFY_OK(fromJson(
            R"({"tiny": 2.0, "low": 1E3, "single": NaN, "real": -Infinity, "mode": 1})", scalars));
        QCOMPARE(scalars.tiny, std::int8_t{2});
        QCOMPARE(scalars.low, std::int64_t{1000});
        QVERIFY(std::isnan(scalars.single) && std::isinf(scalars.real) && scalars.real < 0);
        QVERIFY(scalars.mode == Mode::Fast);
    }

    void whatIsLeftOutKeepsItsValue()
    {
        Item item{"kept", 1};
        IQ_VERIFY_OK(fromJson(R"({"count": 2})", &item));
        IQ_COMPARE_TEXT(item.name, "kept");
        QCOMPARE(item.count, 2);
    }

    void listsEveryProblemInTheOrderOfTheFile()
    {
        Store store;
        const Result result = fromJson("{\"colour\": 1,\n\"shelves\": {\"top\": {\"count\": []}},\n"
                                       "\"items\": [{}, {\"name\": 1}]}",
                                       store);
        QVERIFY(!result);
        IQ_VERIFY_HOLDS(result.message(), "(line 2)");
        IQ_COMPARE_TEXT(result.path(), "shelves[\"top\"].count");
        QCOMPARE(result.warnings().size(), std::size_t{2});
        IQ_COMPARE_TEXT(result.warnings()[0], "colour: files::Store has no such property (line 1)");
        IQ_COMPARE_TEXT(result.warnings()[1], "items[1].name: expected a string, found 1 (line 3)");
    }

    void listsEveryReferenceThatLeadsNowhere()
    {
        Store store;
        const Result result =
            fromJson(R"({"items": [], "shelves": {"a": {}}, "favourite": {"$ref": "items[0]"},)"
                     R"("first": {"$ref": "shelves.b"}, "second": {"$ref": "third"}})",
                     store);
        QVERIFY(!result);
        IQ_VERIFY_HOLDS(result.message(),
                        "favourite: \"items[0]\" leads nowhere: the array has 0 elements");
        QCOMPARE(result.warnings().size(), std::size_t{2});
        IQ_VERIFY_HOLDS(result.warnings()[0], "the map has no key \"b\"");
        IQ_VERIFY_HOLDS(result.warnings()[1], "has no property \"third\"");
    }

    void aReferenceMayLeadToWhatTheTextLeavesOut()
    {
        Store store;
        store.items.resize(2);
        IQ_VERIFY_OK(fromJson(R"({"favourite": {"$ref": "items[1]"}})", store));
        QCOMPARE(store.favourite, &store.items[1]);
    }

    void aSettersRefusalTakesAllBack()
    {
        Gauge gauge;
        IQ_VERIFY_FAILS(fromJson(R"({"amount": 9, "limit": 500, "serial": 3})", gauge), "limit: ");
        IQ_COMPARE_TEXT(toJson(gauge), toJson(Gauge()));
    }

    void aValueOutsideItsClampsIsKeptAndReported()
    {
        Item item;
        const Result result = fromJson(R"({"count": 99})", item);
        QVERIFY(result);
        QCOMPARE(item.count, 99);
        IQ_VERIFY_HOLDS(result.message(), "count: ");
    }

    void aRepeatInASetIsReported()
    {
        Containers containers;
        const Result result = fromJson(R"({"ids": [1, 2, 1]})", containers);
        QVERIFY(result);
        QVERIFY((containers.ids == std::set{1, 2}));
        IQ_VERIFY_HOLDS(result.message(), "ids[1]: it is repeated");
    }

    void aTransientPropertyIsNotRead()
    {
        Store store;
        IQ_VERIFY_HOLDS(fromJson(R"({"visits": 4})", store).message(), "visits: ");
        QCOMPARE(store.visits, 0);
    }

    void takesFormerNames()
    {
        Store store;
        const Result result =
            fromJson("{\"favourite\": {\"$ref\": \"stock[0]\"}, "
                     "\"stock\": [{\"amount\": 4}], \"sign\": {\"$type\": \"Round\"}}",
                     store);
        IQ_COMPARE_TEXT(result.message(), "");
        QCOMPARE(store.items.at(0).count, 4);
        QCOMPARE(store.favourite, store.items.data());
        QCOMPARE(store.sign->corners(), 0);

        Scalars scalars;
        IQ_VERIFY_OK(fromJson(R"({"mode": "Quick"})", scalars));
        QVERIFY(scalars.mode == Mode::Fast);
    }

    void theNameWinsOverAFormerName()
    {
        Item item;
        const Result result = fromJson(R"({"count": 1, "amount": 2})", item);
        QCOMPARE(item.count, 1);
        IQ_VERIFY_HOLDS(result.message(), "amount: it is a former name of count");
    }

    void refusesAConstObject()
    {
        const Item item;
        IQ_VERIFY_FAILS(fromJson("{}", item), "const");
    }

    void refusesTextPastTheSizeLimit()
    {
        // Its pages are never touched, so it takes no memory.
        const std::unique_ptr<char, void (*)(void*)> text(
            static_cast<char*>(std::calloc(maxJsonSize + 1, 1)), &std::free);
        QVERIFY(text);
        Item item;
        IQ_VERIFY_FAILS(fromJson({text.get(), maxJsonSize + 1}, item), "larger than 512 MB");
    }
};

IQ_TEST_CLASS(ReadingTest);
#include "readingtest.moc"
