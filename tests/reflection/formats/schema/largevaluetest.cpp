#include "reflection/formats/schema/schemachecks.h"

#include <inspeqt/editsession.h>

using namespace inspeqt;

namespace {

/// What `unit` is reset to in the document.
std::string resetUnit(const std::string& schemaText, const std::string& text)
{
    JsonSchema schema;
    JsonDocument document;
    if (!schema.load(json(schemaText)) || !document.load(json(text)))
        return "not loaded";
    document.setSchema(schema);
    const PropertyHandle unit = EditSession({document.target()}).handle("unit");
    unit.resetToDefault();
    return unit.text();
}

std::string form(const std::string& tag, const std::string& unit)
{
    return "{'properties': {" + tag + ", 'unit': {'default': '" + unit + "'}}}";
}

std::string manyMembers()
{
    std::string members;
    for (int i = 0; i < 100; ++i)
        members += "'m" + std::to_string(i) + "': 0, ";
    return members;
}

} // namespace

class LargeValueTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aTagAfterManyMembersChoosesTheBranch()
    {
        const std::string schema = "{'oneOf': [" + form("'kind': {'const': 1}", "m") + ", "
            + form("'kind': {'const': 2}", "kg") + "]}";
        IQ_COMPARE_TEXT(resetUnit(schema, "{" + manyMembers() + "'kind': 2, 'unit': 'x'}"), "kg");
    }

    void aDeepTagDecidesACondition()
    {
        const std::string schema = "{'if': {'properties': {'a': {'properties': {'b': "
                                   "{'properties': {'c': {'const': 1}}}}}}},"
                                   "'then': "
            + form("'a': {}", "m") + ", 'else': " + form("'a': {}", "kg") + "}";
        IQ_COMPARE_TEXT(resetUnit(schema, "{'a': {'b': {'c': 2}}, 'unit': 'x'}"), "kg");
    }

    void aSchemaOfTooManyFilesDoesNotLoad()
    {
        int files = 0;
        const auto read = [&](JsonSchema::File& file) {
            file.text = json("{'items': {'$ref': 'f" + std::to_string(++files) + "'}}");
            return Result();
        };
        IQ_VERIFY_FAILS(JsonSchema().load(json("{'$ref': 'f0'}"), read), "at most 4096 files");
    }

    void aSchemaOfTooManyScopesDoesNotLoad()
    {
        std::string parts;
        for (int i = 0; i < 300; ++i) {
            const std::string name = "'a" + std::to_string(i) + "'";
            parts.append("{'$id': ").append(name).append(", '$dynamicAnchor': ").append(name) +=
                "},";
        }
        IQ_VERIFY_FAILS(JsonSchema().load(json("{'allOf': [" + parts + "{}]}")), "256 ways");
    }
};

IQ_TEST_CLASS(LargeValueTest);
#include "largevaluetest.moc"
