#include "reflection/formats/schema/schemachecks.h"

#include <map>

using namespace inspeqt;

namespace {

const std::string shapes = "{'oneOf': ["
                           "{'properties': {'kind': {'const': 'circle'}, 'radius': {'minimum': "
                           "0}}, 'required': ['kind', 'radius']},"
                           "{'properties': {'kind': {'const': 'box'}, 'side': {'type': "
                           "'integer'}}, 'required': ['kind', 'side']}]}";

/// Files in memory, which notes what was asked for.
struct Folder
{
    Result load(const std::string& text)
    {
        return schema.load(json(text), [this](JsonSchema::File& file) {
            asked += file.path + ';';
            if (!files.contains(file.path))
                return Result::failure("there is no such file");
            file.text = json(files[file.path]);
            return Result();
        });
    }

    std::map<std::string, std::string> files;
    std::string asked = {};
    JsonSchema schema = {};
};

} // namespace

class ValidationTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void problemsNameThePathAndTheCauseInTheOrderOfTheText()
    {
        IQ_COMPARE_TEXT(
            check("{'required': ['id'], 'additionalProperties': false, 'properties': {"
                  "'width': {'minimum': 0}, 'a b': {'items': {'enum': ['x', 2]}, 'maxItems': 1},"
                  "'name': {'type': ['string', 'null']}}}",
                  "{'name': 5, 'widht': 1, 'a b': ['x', 'y'], 'width': -5}"),
            "the required member 'id' is missing\n"
            "name: expected a string or null, found 5\n"
            "widht: this member is not allowed; did you mean 'width'?\n"
            "['a b']: it has 2 elements, and may have at most 1\n"
            "['a b'][1]: expected 'x' or 2, found 'y'\n"
            "width: -5 is below the minimum of 0");
    }

    void aWrongTypeIsToldOnce()
    {
        IQ_COMPARE_TEXT(check("{'type': 'string', 'allOf': [{'type': ['string', 'null']}]}", "1"),
                        "expected a string, found 1");
    }

    void theBranchThatATagNamesGivesTheProblem()
    {
        IQ_COMPARE_TEXT(check(shapes, "{'kind': 'box', 'side': 1.5, 'radius': 1}"),
                        "side: expected an integer, found 1.5");
        IQ_COMPARE_TEXT(check(shapes, "{'kind': 'box'}"), "the required member 'side' is missing");
    }

    void branchesThatAreAsNearShareOneProblem()
    {
        IQ_COMPARE_TEXT(check(shapes, "{'kind': 'cone'}"),
                        "kind: expected 'circle' or 'box', found 'cone'");
        IQ_COMPARE_TEXT(
            check("{'anyOf': [{'type': 'string'}, {'const': 1}, {'type': 'array'}]}", "true"),
            "expected a string, 1 or an array, found true");
        IQ_COMPARE_TEXT(check("{'anyOf': [{'required': ['a']}, {'required': ['b']}]}", "{}"),
                        "it needs the member 'a' or 'b'");
    }

    void theBranchOfTheValuesKindGivesTheProblem()
    {
        IQ_COMPARE_TEXT(
            check("{'anyOf': [{'type': 'string'}, {'type': 'array', 'items': {'type': 'string'}}]}",
                  "['a', 1]"),
            "[1]: expected a string, found 1");
    }

    void noMemberIsBlamedWhereTheFormIsUnclear()
    {
        IQ_COMPARE_TEXT(
            check("{'anyOf': [{'additionalProperties': false}, {'required': ['a', 'b']}]}",
                  "{'c': 1}"),
            "it fits none of its 2 forms (in the nearest, c: this member is not allowed)");
    }

    void numbersAreComparedExactly()
    {
        IQ_COMPARE_TEXT(check("{'maximum': 18446744073709551614}", "18446744073709551615"),
                        "18446744073709551615 is above the maximum of 18446744073709551614");
        QVERIFY(!check("{'const': 9007199254740992}", "9007199254740993").empty());
        QVERIFY(!check("{'minimum': -0.1}", "-0.10000000000000000001").empty());
        QVERIFY(!check("{'multipleOf': 3}", "1e300").empty());
        QVERIFY(!check("{'minimum': 0}", "NaN").empty());
        IQ_COMPARE_TEXT(check("{'multipleOf': 0.1}", "0.3"), "");
        IQ_COMPARE_TEXT(check("{'multipleOf': 1024}", "1e300"), "");
        IQ_COMPARE_TEXT(check("{'exclusiveMinimum': 0}", "1e-300"), "");
        IQ_COMPARE_TEXT(check("{'enum': [100, 0], 'type': 'integer'}", "1.00e2"), "");
        IQ_COMPARE_TEXT(check("{'const': 0}", "-0.0"), "");
    }

    void eachDraftHasItsOwnKeywords()
    {
        const std::string four = "{'$schema': 'http://json-schema.org/draft-04/schema#',";
        const std::string of2019 = "{'$schema': 'https://json-schema.org/draft/2019-09/schema',";
        IQ_COMPARE_TEXT(check(four + "'minimum': 1, 'exclusiveMinimum': true}", "1"),
                        "1 must be greater than 1");
        IQ_COMPARE_TEXT(check(four + "'const': 1}", "2"), "");
        IQ_COMPARE_TEXT(check(four + "'type': 'integer'}", "1.0"),
                        "expected an integer, found 1.0");
        IQ_COMPARE_TEXT(
            check(
                four + "'items': {'$ref': '#a'}, 'definitions': {'a': {'id': '#a', 'maximum': 0}}}",
                "[1]"),
            "[0]: 1 is above the maximum of 0");
        IQ_COMPARE_TEXT(check(of2019 + "'items': [true], 'unevaluatedItems': false}", "[1, 2]"),
                        "[1]: no element is allowed at this position");
        IQ_COMPARE_TEXT(
            check(
                of2019
                    + "'$recursiveAnchor': true, 'type': 'array', 'items': {'$recursiveRef': '#'}}",
                "[[1]]"),
            "[0][0]: expected an array, found 1");
    }

    void theLastOfDuplicateKeysCounts()
    {
        IQ_COMPARE_TEXT(check("{'properties': {'a': {'type': 'string'}}, 'maxProperties': 1}",
                              "{'a': 1, 'a': 'x'}"),
                        "");
    }

    void neighboursAreFoundFromTheirReferrerAndReadOnce()
    {
        Folder folder{{{"parts/a b.json", "{'items': {'$ref': '../../up.json#/definitions/n'}}"},
                       {"../up.json", "{'definitions': {'n': {'type': 'number'}}}"}}};
        IQ_COMPARE_TEXT(folder
                            .load("{'$id': 'https://example.com/s/root.json', 'properties': {"
                                  "'a': {'$ref': './parts/a%20b.json'}, 'b': {'$ref': "
                                  "'https://example.com/s/parts/a%20b.json'}}}")
                            .message(),
                        "");
        IQ_COMPARE_TEXT(folder.asked, "parts/a b.json;../up.json;");
        IQ_COMPARE_TEXT(
            lines(folder.schema.validate(json("{'a': [null], 'b': [1, []]}"))),
            "a[0]: expected a number, found null\nb[1]: expected a number, found an array");
    }

    void anUnresolvedReferenceIsAWarningAndRefutesNothing()
    {
        Folder folder{{{"broken.json", "{"}}};
        const Result loading = folder.load(
            "{'oneOf': [{'$ref': 'https://example.com/a.json'}, {'$ref': 'gone.json'}],"
            "'not': {'$ref': '#/nowhere'}, 'if': {'$ref': 'broken.json'}, 'then': false,"
            "'unevaluatedProperties': false, 'required': ['a']}");
        IQ_VERIFY_OK(loading);
        QCOMPARE(loading.warnings().size(), 4U);
        IQ_COMPARE_TEXT(loading.warnings()[0],
                        json("line 1: the reference 'https://example.com/a.json' is not resolved: "
                             "it is no local file, and the network is not used"));
        IQ_COMPARE_TEXT(folder.asked, "gone.json;broken.json;");
        const std::vector<Result> problems = folder.schema.validate(json("{'b': 1}"));
        QCOMPARE(problems.size(), 5U);
        IQ_COMPARE_TEXT(lines({problems[0]}), "the required member 'a' is missing");
        for (std::size_t i = 1; i < problems.size(); ++i)
            QVERIFY(problems[i].cause().starts_with("it cannot be checked"));
    }

    void aFaultyKeywordIsAWarningAndTheRestStillCounts()
    {
        JsonSchema schema;
        const Result loading =
            schema.load(json("{'minimum': 'low', 'pattern': '(', 'type': 'text', 'maxLength': 1}"));
        QCOMPARE(loading.warnings().size(), 3U);
        IQ_COMPARE_TEXT(lines({schema.validate(json("'ab'")).at(0)}),
                        "it has 2 characters, and may have at most 1");
    }

    void aFailedLoadChangesNothing()
    {
        JsonSchema schema;
        IQ_VERIFY_OK(schema.load("false"));
        IQ_VERIFY_FAILS(schema.load("[1]"), "no schema");
        IQ_VERIFY_FAILS(schema.load("{"), "line 1");
        IQ_COMPARE_TEXT(lines(schema.validate("1")), "no value is allowed here");
    }

    void aSyntaxErrorIsTheOnlyProblem() { QVERIFY(check("false", "[1,\n2").starts_with("line 2")); }

    void aCycleOfReferencesEnds()
    {
        const std::string remark = "line 1: a reference that leads back to itself is ignored";
        IQ_COMPARE_TEXT(check("{'$ref': '#'}", "1"),
                        remark + "it cannot be checked: in the schema, " + remark);
        QVERIFY(check("{'allOf': [{'$ref': '#'}], 'type': 'string'}", "1")
                    .ends_with("expected a string, found 1"));
    }

    void exponentialSchemasEnd()
    {
        for (const std::string keyword : {"allOf", "anyOf", "oneOf"}) {
            std::string schema = "{'$ref': '#/$defs/0', '$defs': {'100': {'type': 'string'}";
            for (int i = 0; i < 100; ++i) {
                const std::string next = "{'$ref': '#/$defs/" + std::to_string(i + 1) + "'}";
                schema += ",'" + std::to_string(i) + "': {'" + keyword + "': [" + next + ',' + next
                    + "]}";
            }
            IQ_COMPARE_TEXT(check(schema + "}}", "1"), "expected a string, found 1");
        }
        IQ_COMPARE_TEXT(
            check(
                "{'type': 'array', 'anyOf': [{'items': {'$ref': '#'}}, {'items': {'$ref': '#'}}]}",
                repeated("[", 100) + "1" + repeated("]", 100)),
            repeated("[0]", 100) + ": expected an array, found 1");
    }

    void theDeepestDocumentIsChecked()
    {
        IQ_COMPARE_TEXT(
            check("{'anyOf': [{'type': 'string'}, {'type': 'array', 'items': {'$ref': '#'}}]}",
                  repeated("[", 512) + "1" + repeated("]", 512)),
            repeated("[0]", 512) + ": expected a string or an array, found 1");
    }

    void nestingPastTheLimitsIsRefused()
    {
        std::string chain = "{'$ref': '#/$defs/0', '$defs': {'5000': true";
        for (int i = 0; i < 5000; ++i)
            chain +=
                ",'" + std::to_string(i) + "': {'$ref': '#/$defs/" + std::to_string(i + 1) + "'}";
        IQ_VERIFY_FAILS(JsonSchema().load(json(chain + "}}")), "nest deeper than 512");
        QVERIFY(check(repeated("{'anyOf': [", 50) + "{'items': {'$ref': '#'}}" + repeated("]}", 50),
                      repeated("[", 500) + repeated("]", 500))
                    .ends_with("nest too deeply"));
    }

    void theListOfProblemsIsCutShort()
    {
        JsonSchema schema;
        IQ_VERIFY_OK(schema.load(json("{'items': {'type': 'string'}}")));
        const std::vector<Result> problems = schema.validate("[" + repeated("1,", 5000) + "]");
        QCOMPARE(problems.size(), 1001U);
        IQ_VERIFY_FAILS(problems.back(), "more problems");
    }

    void patternsAreReadAsECMAScript()
    {
        IQ_COMPARE_TEXT(
            check("{'pattern': '^[\\\\w-.]+\\\\u00e9\\\\s[^]$'}", "'a-.\\u00e9\\u00a0\\n'"), "");
        IQ_COMPARE_TEXT(check("{'pattern': '^[[:]+\\\\u{1F600}$'}", "'[:\\ud83d\\ude00'"), "");
        QVERIFY(!check("{'pattern': '^a$'}", "'a\\n'").empty());
        QVERIFY(!check("{'pattern': '^\\\\d$'}", "'\\u0663'").empty());
    }

    void aPatternMatchesALongString()
    {
        IQ_COMPARE_TEXT(check("{'pattern': '^(a|b)*$'}", "'" + repeated("ab", 250'000) + "'"), "");
    }

    void aHopelessPatternEndsAndSaysSo()
    {
        QVERIFY(check("{'pattern': '^(a+)+$'}", "'" + repeated("a", 100) + "!'")
                    .ends_with("within the limits on matching"));
        QVERIFY(!check("{'pattern': '[a-z]+[0-9]'}", "'" + repeated("a", 200'000) + "'").empty());
        QVERIFY(check("{'items': {'pattern': '^(a+)+$'}}",
                      "[" + repeated("'" + repeated("a", 60) + "!',", 900) + "]")
                    .ends_with("within the limits on matching"));
    }
};

IQ_TEST_CLASS(ValidationTest);
#include "validationtest.moc"
