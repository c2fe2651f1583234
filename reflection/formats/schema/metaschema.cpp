// The meta-schemas of the drafts, made from one table of keywords.

#include "formats/schema/jsontext.h"
#include "formats/schema/references.h"

#include <span>

namespace inspeqt::detail::schema {

namespace {

/// Keywords whose values have one shape, in a run of drafts.
struct Keywords
{
    /// Separated by spaces.
    std::string_view names;
    std::string_view shape;
    Draft first = Draft::Four;
    Draft last = Draft::Of2020;
};

// The shapes are JSON with single quotes, in which @ stands for a schema.
constexpr std::string_view stringShape = "{'type':'string'}";
constexpr std::string_view booleanShape = "{'type':'boolean'}";
constexpr std::string_view numberShape = "{'type':'number'}";
constexpr std::string_view countShape = "{'type':'integer','minimum':0}";
constexpr std::string_view namesShape = "{'$ref':'#/definitions/stringArray'}";
constexpr std::string_view schemas = "{'type':'array','minItems':1,'items':@}";
constexpr std::string_view namedSchemas = "{'type':'object','additionalProperties':@}";

constexpr Keywords keywords[] = {
    {"$schema title description pattern format", stringShape},
    {"id", stringShape, Draft::Four, Draft::Four},
    {"$id", stringShape, Draft::Six, Draft::Seven},
    {"$id", "{'type':'string','pattern':'^[^#]*#?$'}", Draft::Of2019},
    {"$ref", stringShape, Draft::Six},
    {"$comment contentMediaType contentEncoding", stringShape, Draft::Seven},
    {"$recursiveRef", stringShape, Draft::Of2019},
    {"$recursiveAnchor", booleanShape, Draft::Of2019, Draft::Of2019},
    {"$anchor", "{'type':'string','pattern':'^[A-Za-z][-.:\\\\w]*$'}", Draft::Of2019,
     Draft::Of2019},
    {"$dynamicRef", stringShape, Draft::Of2020},
    {"$anchor $dynamicAnchor", "{'type':'string','pattern':'^[A-Za-z_][-.\\\\w]*$'}",
     Draft::Of2020},
    {"$vocabulary", "{'type':'object','additionalProperties':{'type':'boolean'}}", Draft::Of2019},
    {"default", "{}"},
    {"const", "{}", Draft::Six},
    {"examples", "{'type':'array'}", Draft::Six},
    {"readOnly writeOnly", booleanShape, Draft::Seven},
    {"deprecated", booleanShape, Draft::Of2019},

    {"type",
     "{'anyOf':[{'$ref':'#/definitions/simpleTypes'},{'type':'array','minItems':1,"
     "'uniqueItems':true,'items':{'$ref':'#/definitions/simpleTypes'}}]}"},
    {"enum", "{'type':'array','minItems':1,'uniqueItems':true}", Draft::Four, Draft::Four},
    {"enum", "{'type':'array'}", Draft::Six},
    {"minimum maximum", numberShape},
    {"exclusiveMinimum exclusiveMaximum", booleanShape, Draft::Four, Draft::Four},
    {"exclusiveMinimum exclusiveMaximum", numberShape, Draft::Six},
    {"multipleOf", "{'type':'number','exclusiveMinimum':0}"},
    {"minLength maxLength minItems maxItems minProperties maxProperties", countShape},
    {"minContains maxContains", countShape, Draft::Of2019},
    {"uniqueItems", booleanShape},
    {"required", namesShape},
    {"dependentRequired",
     "{'type':'object','additionalProperties':{'$ref':'#/definitions/stringArray'}}",
     Draft::Of2019},

    {"not", "@"},
    {"contains propertyNames additionalProperties", "@", Draft::Six},
    {"if then else", "@", Draft::Seven},
    {"unevaluatedItems unevaluatedProperties contentSchema", "@", Draft::Of2019},
    {"additionalItems additionalProperties", "{'anyOf':[@,{'type':'boolean'}]}", Draft::Four,
     Draft::Four},
    {"additionalItems", "@", Draft::Six, Draft::Of2019},
    {"items", "{'anyOf':[@,{'$ref':'#/definitions/schemaArray'}]}", Draft::Four, Draft::Of2019},
    {"items", "@", Draft::Of2020},
    {"allOf anyOf oneOf", schemas},
    {"prefixItems", schemas, Draft::Of2020},
    {"properties patternProperties definitions", namedSchemas},
    {"$defs dependentSchemas", namedSchemas, Draft::Of2019},
    {"dependencies",
     "{'type':'object','additionalProperties':{'anyOf':[@,{'$ref':'#/definitions/"
     "stringArray'}]}}"}};

/// Other schemas point at these by name.
constexpr Keywords sharedDefinitions[] = {
    {"schemaArray", schemas},
    {"positiveInteger positiveIntegerDefault0", countShape, Draft::Four, Draft::Four},
    {"nonNegativeInteger nonNegativeIntegerDefault0", countShape, Draft::Six},
    {"simpleTypes", "{'enum':['null','boolean','integer','number','string','array','object']}"},
    {"stringArray", "{'type':'array','uniqueItems':true,'items':{'type':'string'},'minItems':1}",
     Draft::Four, Draft::Four},
    {"stringArray", "{'type':'array','uniqueItems':true,'items':{'type':'string'}}", Draft::Six}};

constexpr Keywords top[] = {{"$recursiveAnchor", "true", Draft::Of2019, Draft::Of2019},
                            {"$dynamicAnchor", "'meta'", Draft::Of2020},
                            {"type", "'object'", Draft::Four, Draft::Four},
                            {"type", "['object','boolean']", Draft::Six},
                            {"dependencies",
                             "{'exclusiveMinimum':['minimum'],'exclusiveMaximum':['maximum']}",
                             Draft::Four, Draft::Four}};

std::string jsonOf(std::string_view shape, Draft draft)
{
    const std::string_view schema = draft == Draft::Of2020 ? R"({"$dynamicRef":"#meta"})"
        : draft == Draft::Of2019                           ? R"({"$recursiveRef":"#"})"
                                                           : R"({"$ref":"#"})";
    std::string json;
    for (const char character : shape) {
        if (character == '@')
            json += schema;
        else
            json += character == '\'' ? '"' : character;
    }
    return json;
}

ObjectText membersOf(std::span<const Keywords> table, Draft draft)
{
    ObjectText object;
    for (const Keywords& row : table) {
        if (draft < row.first || draft > row.last)
            continue;
        for (std::size_t at = 0; at < row.names.size();) {
            const std::string_view name = row.names.substr(at, row.names.find(' ', at) - at);
            object.set(name, jsonOf(row.shape, draft));
            at += name.size() + 1;
        }
    }
    return object;
}

} // namespace

std::optional<std::string> metaSchemaAt(std::string_view address)
{
    static constexpr std::pair<std::string_view, Draft> drafts[] = {
        {"draft-04", Draft::Four},
        {"draft-06", Draft::Six},
        {"draft-07", Draft::Seven},
        {"draft/2019-09", Draft::Of2019},
        {"draft/2020-12", Draft::Of2020}};
    for (const auto& [name, draft] : drafts) {
        const std::string rest = "://json-schema.org/" + std::string(name) + "/schema";
        if (address == "http" + rest || address == "https" + rest) {
            return membersOf(top, draft)
                .set("properties", membersOf(keywords, draft).json())
                .set("definitions", membersOf(sharedDefinitions, draft).json())
                .json();
        }
    }
    return std::nullopt;
}

} // namespace inspeqt::detail::schema
