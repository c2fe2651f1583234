// A document is valid only if all that the schema says of it has been checked.

#include "reflection/formats/schema/schemachecks.h"

#include <inspeqt/editsession.h>

using namespace inspeqt;

namespace {

const std::string missing = "{'$ref': '#/nowhere'}";

/// The path of each problem, and then `?` if it could not be checked, or else `!`.
std::string verdictsOn(const std::string& schemaText, const std::string& document)
{
    JsonSchema schema;
    std::string text = schema.load(json(schemaText)) ? "" : "not loaded";
    for (const Result& problem : schema.validate(json(document)))
        text += problem.path() + (problem.kind() == Result::Kind::Unchecked ? '?' : '!');
    return text;
}

std::string with(std::string schema, const std::string& part)
{
    return schema.replace(schema.find('@'), 1, part);
}

} // namespace

class UncheckedTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aProblemNamesThePlaceAndTheCause()
    {
        JsonSchema schema;
        IQ_VERIFY_OK(schema.load(json("{'properties': {'a': {'items':\n" + missing + "}}}")));
        IQ_COMPARE_TEXT(lines(schema.validate(json("{'a': [1, 2]}"))),
                        "a[0]: it cannot be checked: in the schema, line 2: the reference "
                        "'#/nowhere' is not resolved: there is no 'nowhere'");
        IQ_COMPARE_TEXT(lines(schema.validate(json("{'a': [], 'b': 1}"))), "");
    }

    void aKindTellsWhyASchemaOrADocumentIsNotAccepted()
    {
        JsonSchema schema;
        QVERIFY(schema.load("{").kind() == Result::Kind::InvalidText);
        QVERIFY(schema.load(std::string((64 << 20) + 1, ' ')).kind() == Result::Kind::TooLarge);
        const Result loading = schema.load(json("{'items': {'type': 'null'}, 'minItems': 'x'}"));
        QVERIFY(loading.warningDetails().at(0).kind == Result::Kind::Unchecked);

        QVERIFY(schema.validate("[").at(0).kind() == Result::Kind::InvalidText);
        const std::vector<Result> problems = schema.validate("[1, 2, 3]", 2);
        QCOMPARE(problems.size(), std::size_t{3});
        QVERIFY(problems.front().kind() == Result::Kind::Other);
        QVERIFY(problems.back().kind() == Result::Kind::Omitted);
    }

    void whatIsUnknownIsNeitherAPassNorAFailure_data()
    {
        QTest::addColumn<QString>("part");
        for (const char* part :
             {"{'$ref': 'gone.json'}", "{'$ref': 'https://example.com/a'}", "{'$dynamicRef': '#x'}",
              "{'$recursiveRef': '#/x'}", "{'pattern': '(?i)a'}", "{'pattern': '^(a+)+$'}",
              "{'minLength': 'two'}", "{'allOf': [5]}", "{'anyOf': []}", "{'oneOf': []}",
              "{'$id': 'inner', '$schema': 'https://example.com/dialect'}"})
            QTest::newRow(part) << part;
    }
    void whatIsUnknownIsNeitherAPassNorAFailure()
    {
        QFETCH(QString, part);
        const std::string text = '\'' + repeated("a", 60) + "!'";
        const auto verdicts = [&](const char* schema, const std::string& document) {
            return verdictsOn(with(schema, part.toStdString()), document);
        };
        for (const char* schema :
             {"{'allOf': [@]}", "{'not': @}", "{'not': {'not': @}}", "{'anyOf': [false, @]}",
              "{'oneOf': [true, @]}", "{'if': @, 'then': false}", "{'if': @, 'else': false}"})
            IQ_COMPARE_TEXT(schema + verdicts(schema, text), schema + std::string("?"));
        IQ_COMPARE_TEXT(verdicts("{'contains': @}", '[' + text + ']'), "[0]?");
        IQ_COMPARE_TEXT(verdicts("{'not': {'items': @}}", '[' + text + ']'), "[0]?");
        QVERIFY(verdicts("{'propertyNames': @}", '{' + text + ": 1}").ends_with("]?"));
        IQ_COMPARE_TEXT(verdicts("{'anyOf': [true, @]}", text), "");
        IQ_COMPARE_TEXT(verdicts("{'if': false, 'then': @}", text), "");
        IQ_COMPARE_TEXT(verdicts("{'not': {'maxLength': 1, 'allOf': [@]}}", text), "");
    }

    void aFaultyKeywordConcernsOnlyItsKindOfValue()
    {
        IQ_COMPARE_TEXT(verdictsOn("{'items': {'required': true}}", "['a', 1, {}]"), "[2]?");
        IQ_COMPARE_TEXT(verdictsOn("{'patternProperties': {'(': false}}", "{'a': 1}"), "?");
    }

    void aMemberThatIsRequiredAsInDraft03IsNotMissedInSilence()
    {
        const std::string schema = "{'items': {'properties': {'a': {'required': @}}}}";
        IQ_COMPARE_TEXT(verdictsOn(with(schema, "true"), "[1, {'a': 1}, {}]"), "[2]?");
        IQ_COMPARE_TEXT(verdictsOn(with(schema, "false"), "[{}]"), "");
    }

    void onlyAKnownDialectPasses()
    {
        const std::string schema = "{'$schema': '@', 'type': 'string'}";
        IQ_COMPARE_TEXT(verdictsOn(with(schema, "http://json-schema.org/schema#"), "'a'"), "");
        IQ_COMPARE_TEXT(verdictsOn(with(schema, "https://example.com/draft-07"), "'a'"), "?");
        IQ_COMPARE_TEXT(verdictsOn(with(schema, "http://json-schema.org/draft-03/schema"), "'a'"),
                        "?");
        IQ_COMPARE_TEXT(verdictsOn(with(schema, "meta.json"), "1"), "!");
    }

    void whatIsUnknownRefusesNoEdit()
    {
        JsonSchema schema;
        IQ_VERIFY_OK(
            schema.load(json("{'properties': {'a': " + missing + ", 'b': {'pattern': '(?i)a'}}}")));
        JsonDocument document;
        IQ_VERIFY_OK(document.load(json("{'b': 'x'}")));
        document.setSchema(schema);
        const EditSession session({document.target()});
        IQ_VERIFY_OK(session.handle("").insertKey("a"));
        IQ_VERIFY_OK(session.handle("a").setText("5"));
        IQ_VERIFY_OK(session.handle("b").setText("y"));
        QCOMPARE(document.problems().size(), 2U);
    }

    void nothingIsQuotedOfAFileThatIsNoSchema()
    {
        for (const std::string text :
             {"hunter2:x:0", "{hunter2}", "[1 hunter2", "{'type': 'hunter2'}",
              "{'key': 'hunter2', 'not': {'$ref': '#/key'}}"}) {
            JsonSchema schema;
            std::string told = schema.load(json(text)).message();
            told += schema
                        .load(json("{'$ref': 'a.txt'}"),
                              [&](JsonSchema::File& file) {
                                  file.text = json(text);
                                  return Result();
                              })
                        .message();
            told += lines(schema.validate("1"));
            QVERIFY2(told.find("line 1") != std::string::npos
                         && told.find("hunter") == std::string::npos,
                     told.c_str());
        }
    }

    void aSchemaThatIsTooLargeDoesNotLoad()
    {
        const auto read = [](JsonSchema::File& file) {
            file.text.assign(64 << 20, ' ');
            return Result();
        };
        IQ_VERIFY_FAILS(JsonSchema().load(json("{'$ref': 'a.json'}"), read), "at most 64 MiB");
    }
};

IQ_TEST_CLASS(UncheckedTest);
#include "uncheckedtest.moc"
