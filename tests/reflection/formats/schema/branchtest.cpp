// A mistake deep in nested `anyOf`s is reported where it is.

#include "reflection/formats/schema/schemachecks.h"

using namespace inspeqt;

namespace {

std::string closed(const std::string& properties, const std::string& required = {})
{
    return "{'type': 'object', 'additionalProperties': false, 'required': [" + required
        + "], 'properties': {" + properties + "}}";
}

std::string anyOf(const std::string& first, const std::string& second)
{
    return "{'anyOf': [" + first + ", " + second + "]}";
}

/// Shaped as Vega-Lite's schema is.
std::string chartSchema()
{
    const std::string scale =
        "'scale': " + anyOf(closed("'zero': {'type': 'boolean'}"), "{'type': 'null'}");
    const std::string channel =
        anyOf(anyOf(closed("'field': {'type': 'string'}, 'type': {'enum': ['nominal', 'ordinal']}, "
                           + scale),
                    closed("'datum': true, 'type': {'enum': ['nominal', 'geojson']}, " + scale)),
              closed("'value': {'type': 'number'}", "'value'"));
    const std::string unit = closed(
        "'mark': {'enum': ['bar', 'line']}, 'encoding': " + closed("'x': " + channel), "'mark'");
    const std::string layers = closed("'layer': {'items': {'$ref': '#'}}", "'layer'");
    return anyOf(anyOf(layers, unit), closed("'repeat': true", "'repeat'"));
}

} // namespace

class BranchTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void theDeepestPathAtFaultIsReported_data()
    {
        QTest::addColumn<QString>("channel");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* channel, const char* expected) {
            QTest::newRow(channel) << channel << expected;
        };
        add("{'field': 'a', 'type': 'nomnal'}",
            ".type: expected 'nominal', 'ordinal' or 'geojson', found 'nomnal'");
        add("{'type': 'nomnal'}",
            ".type: expected 'nominal', 'ordinal' or 'geojson', found 'nomnal'");
        add("{'feild': 'a', 'type': 'nominal'}",
            ".feild: this member is not allowed; did you mean 'field'?");
        add("{'field': 5}", ".field: expected a string, found 5");
        add("{'field': 'a', 'scale': {'zero': 0}}", ".scale.zero: expected a boolean, found 0");
        add("{'scale': {'zeor': true}}",
            ".scale.zeor: this member is not allowed; did you mean 'zero'?");
        add("{'value': 'a'}", ".value: expected a number, found 'a'");
        add("7", ": expected an object, found 7");
    }
    void theDeepestPathAtFaultIsReported()
    {
        QFETCH(QString, channel);
        QFETCH(QString, expected);
        const std::string unit =
            "{'mark': 'bar', 'encoding': {'x': " + channel.toStdString() + "}}";
        IQ_COMPARE_TEXT(check(chartSchema(), unit), "encoding.x" + expected.toStdString());
        IQ_COMPARE_TEXT(
            check(chartSchema(), repeated("{'layer': [", 30) + unit + repeated("]}", 30)),
            repeated("layer[0].", 30) + "encoding.x" + expected.toStdString());
    }

    void aWrongMemberDoesNotHideADeeperMistake()
    {
        IQ_COMPARE_TEXT(
            check(chartSchema(), "{'mark': 'bar', 'extra': 1, 'encoding': {'x': {'field': 5}}}"),
            "extra: this member is not allowed\n"
            "encoding.x.field: expected a string, found 5");
    }

    void aMisspelledSecretTagIsNotQuoted()
    {
        const auto form = [](const std::string& tag) {
            return closed("'kind': {'writeOnly': true, 'const': '" + tag + "'}");
        };
        IQ_COMPARE_TEXT(check(anyOf(form("a"), form("b")), "{'kind': 'hunter2'}"),
                        "kind: it is of none of the kinds and values that are allowed");
    }
};

IQ_TEST_CLASS(BranchTest);
#include "branchtest.moc"
