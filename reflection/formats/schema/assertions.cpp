#include "formats/schema/assertions.h"

#include "formats/binding/jsonreading.h"
#include "formats/schema/jsontext.h"
#include "values/text/scalartext.h"

namespace inspeqt::detail::schema {

namespace {

TypeSet readType(JsonValue json)
{
    static const std::unordered_map<std::string, TypeSet> names = {
        {"null", typesOf(JsonKind::Null)},     {"boolean", typesOf(JsonKind::Bool)},
        {"number", typesOf(JsonKind::Number)}, {"integer", integerBit},
        {"string", typesOf(JsonKind::String)}, {"array", typesOf(JsonKind::Array)},
        {"object", typesOf(JsonKind::Object)}};
    const auto found = json.kind() == JsonKind::String ? names.find(json.string()) : names.end();
    if (found == names.end())
        mismatch(json, "the name of a type");
    return found->second;
}

TypeSet readTypes(JsonValue json)
{
    if (json.kind() != JsonKind::Array)
        return readType(json);
    TypeSet types = 0;
    for (const JsonValue name : json)
        types |= readType(name);
    return types;
}

void addValue(ValueList& list, JsonValue value)
{
    if (list.canonical.insert(canonicalText(value)).second)
        list.values.push_back(value);
    list.types |= typesOf(value.kind());
}

std::size_t readCount(JsonValue json)
{
    if (json.kind() != JsonKind::Number || !ExactNumber(json.spelling()).isInteger()
        || ExactNumber(json.spelling()) < ExactNumber())
        mismatch(json, "a whole number from 0 up");
    if (ExactNumber(json.spelling()) > ExactNumber("4e9"))
        return CountRange::unlimited;
    return static_cast<std::size_t>(parseInteger(json.spelling()).magnitude);
}

Bound readBound(JsonValue json, bool isUpper = false, bool isExclusive = false)
{
    expect(json, JsonKind::Number, "a number");
    return {ExactNumber(json.spelling()), json.spelling(), isUpper, isExclusive};
}

} // namespace

std::vector<std::string> readNames(JsonValue json)
{
    expect(json, JsonKind::Array, "an array of names");
    std::vector<std::string> names;
    for (const JsonValue name : json) {
        expect(name, JsonKind::String, "a name");
        names.push_back(name.string());
    }
    return names;
}

bool readAssertion(SchemaNode& node, const std::string& key, JsonValue value, JsonValue object)
{
    static const std::unordered_map<std::string_view, CountRange SchemaNode::*> counts = {
        {"Length", &SchemaNode::length},
        {"Items", &SchemaNode::itemCount},
        {"Properties", &SchemaNode::memberCount},
        {"Contains", &SchemaNode::containsCount}};
    const bool isUpper = key.starts_with("max") || key == "exclusiveMaximum";
    const auto count =
        isUpper || key.starts_with("min") ? counts.find(key.substr(3)) : counts.end();
    if (count != counts.end()) {
        CountRange& range = node.*count->second;
        (isUpper ? range.most : range.least) = readCount(value);
    } else if (key == "type") {
        node.types = readTypes(value);
    } else if (key == "const") {
        addValue(node.valueLists.emplace_back(), value);
    } else if (key == "enum") {
        expect(value, JsonKind::Array, "an array");
        ValueList& list = node.valueLists.emplace_back();
        for (const JsonValue choice : value)
            addValue(list, choice);
    } else if (key == "minimum" || key == "maximum") {
        const JsonValue flag = object.find(isUpper ? "exclusiveMaximum" : "exclusiveMinimum");
        node.bounds.push_back(readBound(value, isUpper, isTrue(flag)));
    } else if ((key == "exclusiveMinimum" || key == "exclusiveMaximum")
               && value.kind() != JsonKind::Bool) {
        node.bounds.push_back(readBound(value, isUpper, true));
    } else if (key == "multipleOf") {
        if (!readBound(value).number.isDivisor())
            mismatch(value, "a number above 0");
        node.multipleOf = readBound(value);
    } else if (key == "uniqueItems") {
        expect(value, JsonKind::Bool, "true or false");
        node.hasUniqueItems = isTrue(value);
    } else if (key == "required") {
        node.required = readNames(value);
    } else {
        return false;
    }
    return true;
}

} // namespace inspeqt::detail::schema
