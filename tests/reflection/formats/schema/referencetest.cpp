// Dynamic references, and references to the drafts' meta-schemas.

#include "reflection/formats/schema/schemachecks.h"

using namespace inspeqt;

namespace {

std::string checkAsSchemaOf(const std::string& draft, const std::string& document)
{
    return check("{'$ref': 'https://json-schema.org/" + draft + "/schema#'}", document);
}

/// A list whose elements are of a type, made from the general list.
std::string listOf(const std::string& type)
{
    return "{'$id': '" + type + "s', '$ref': 'list', '$defs': {'e': {'$dynamicAnchor': 'element',"
        + "'type': '" + type + "'}}}";
}

} // namespace

class ReferenceTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aDynamicReferenceDependsOnTheWayToIt()
    {
        const std::string schema =
            "{'$id': 'https://example.com/root', '$defs': {'list': {'$id': 'list',"
            "'items': {'$dynamicRef': '#element'}, '$defs': {'e': {'$dynamicAnchor': 'element'}}}},"
            "'properties': {'any': {'$ref': 'list'}, 'numbers': "
            + listOf("number") + ", 'strings': " + listOf("string") + "}}";
        IQ_COMPARE_TEXT(
            check(schema, "{'any': [1, 'a'], 'numbers': [1, 'a'], 'strings': [1, 'a']}"),
            "numbers[1]: expected a number, found 'a'\n"
            "strings[0]: expected a string, found 1");
    }

    void aDynamicReferenceToAPlainAnchorIsPlain()
    {
        IQ_COMPARE_TEXT(
            check("{'$dynamicAnchor': 'a', 'items': {'$id': 'inner', '$dynamicRef': '#a',"
                  "'$defs': {'a': {'$anchor': 'a', 'type': 'string'}}}}",
                  "[1]"),
            "[0]: expected a string, found 1");
    }

    void aRecursiveReferenceLeadsToTheOutermostAnchor()
    {
        const auto schema = [](const std::string& anchor) {
            return "{'$defs': {'tree': {'$id': 'tree', '$recursiveAnchor': true, 'items': "
                   "{'$recursiveRef': '#'}}}, 'items': {'$id': 'thin', '$ref': 'tree', "
                   "'maxItems': 1, '$recursiveAnchor': "
                + anchor + "}}";
        };
        IQ_COMPARE_TEXT(check(schema("true"), "[[[1, 2]]]"),
                        "[0][0]: it has 2 elements, and may have at most 1");
        IQ_COMPARE_TEXT(check(schema("false"), "[[[1, 2]]]"), "");
    }

    void tooManyDynamicScopesAreAWarning()
    {
        std::string parts;
        for (int i = 0; i < 300; ++i) {
            const std::string name = "'a" + std::to_string(i) + "'";
            parts += "{'$id': " + name + ", '$dynamicAnchor': " + name + "},";
        }
        QVERIFY(check("{'allOf': [" + parts + "]}", "1").ends_with("more than 256 ways"));
    }

    void eachDraftsMetaSchemaIsKnown()
    {
        for (const char* draft :
             {"draft-04", "draft-06", "draft-07", "draft/2019-09", "draft/2020-12"}) {
            IQ_COMPARE_TEXT(
                checkAsSchemaOf(draft, "{'type': ['array'], 'items': {'enum': [1]}, 'x-own': 1}"),
                "");
            IQ_COMPARE_TEXT(checkAsSchemaOf(draft, "{'properties': {'a': {'minLength': -1}}}"),
                            "properties.a.minLength: -1 is below the minimum of 0");
        }
        IQ_COMPARE_TEXT(checkAsSchemaOf("draft-04", "{'minimum': 0, 'exclusiveMinimum': true}"),
                        "");
        IQ_COMPARE_TEXT(checkAsSchemaOf("draft-07", "{'minimum': 0, 'exclusiveMinimum': true}"),
                        "exclusiveMinimum: expected a number, found true");
    }

    void partsOfAMetaSchemaCanBeNamed()
    {
        IQ_COMPARE_TEXT(
            check("{'$ref': 'http://json-schema.org/draft-04/schema#/definitions/positiveInteger'}",
                  "-1"),
            "-1 is below the minimum of 0");
    }

    void aMetaSchemaCanBeExtended()
    {
        IQ_COMPARE_TEXT(check("{'$schema': 'https://json-schema.org/draft/2020-12/schema',"
                              "'$ref': 'https://json-schema.org/draft/2020-12/schema',"
                              "'$dynamicAnchor': 'meta', 'required': ['title']}",
                              "{'title': 'a', 'not': {}}"),
                        "not: the required member 'title' is missing");
    }
};

IQ_TEST_CLASS(ReferenceTest);
#include "referencetest.moc"
