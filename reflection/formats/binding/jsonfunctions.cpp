// The script functions `jsonGetField` and `jsonSetField`.

#include <inspeqt/json.h>

#include "base/failure.h"
#include "base/names.h"
#include "formats/binding/typedjson.h"
#include "formats/json/jsonwriter.h"
#include "script/functiondata.h"
#include "values/capture.h"
#include "values/text/scalartext.h"

namespace inspeqt {

using namespace detail;

namespace {

/// The limit of `+` on strings. Setting a field to the text itself more than doubles its length.
constexpr std::size_t longestResult = std::size_t{64} << 20;

/// No text at all is an object with no members, so that a string can be filled from empty.
std::string_view objectText(const std::string& json)
{
    return trimmed(json).empty() ? std::string_view("{}") : json;
}

JsonValue objectIn(const JsonTree& tree)
{
    if (tree.root().kind() != JsonKind::Object)
        throw Failure(ResultKind::InvalidText, "the JSON text is not an object");
    return tree.root();
}

/// Returns a scalar as itself, and an array or an object as its JSON text.
Value plainValue(JsonValue field)
{
    const std::string_view text = field.spelling();
    switch (field.kind()) {
    case JsonKind::Null:
        return {};
    case JsonKind::Bool:
        return Value::of(text == "true");
    case JsonKind::String:
        return Value::of(field.string());
    case JsonKind::Number:
        if (text.find_first_of(".eE") != std::string_view::npos)
            return parseScalar(text, typeOf<double>());
        return parseScalar(text,
                           maximumOf(typeOf<std::int64_t>()) < parseInteger(text)
                               ? typeOf<std::uint64_t>()
                               : typeOf<std::int64_t>());
    default:
        return Value::of(std::string(text));
    }
}

IQ_DEFINE_FUNCTION(execJsonGetField)
{
    IQ_GET(std::string, json);
    IQ_GET(std::string, name);
    IQ_GET_WILDCARD(value);
    IQ_FINISH;
    const JsonTree tree(objectText(json));
    const JsonValue field = objectIn(tree).find(name);
    if (!value) {
        IQ_RESULT(Value) = field ? plainValue(field) : Value();
        return;
    }
    IQ_RESULT(Value) = Value::of(static_cast<bool>(field));
    if (const Result read = field ? fromJson(std::string(field.spelling()), value) : Result();
        !read)
        frame.fail(excerpt(name) + " is no " + value.type()->name() + ": " + read.message());
}

IQ_DEFINE_FUNCTION(execJsonSetField)
{
    IQ_GET_REF(std::string, json);
    IQ_GET(std::string, name);
    IQ_GET_WILDCARD(value);
    IQ_FINISH;
    if (value.type()->kind() == TypeKind::Opaque)
        throw Failure(value.type()->name() + " is not reflected");
    const JsonTree tree(objectText(json));
    JsonSlot root = JsonSlot::of(objectIn(tree));
    JsonContainer& members = *root.value.container();
    const ValueTree captured = captureForFile({value});
    if (const auto position = members.find(name))
        members.change(*position).value = typedItem(captured);
    else
        members.append({{name}, typedItem(captured), {}});
    std::string text = writeJson(root);
    if (text.size() > longestResult)
        throw Failure(ResultKind::TooLarge,
                      "the string would be longer than " + std::to_string(longestResult >> 20)
                          + " MiB");
    json = std::move(text);
}

bool addFunctions()
{
    using Text = const std::string&;
    addBuiltIn<Value(Text, Text, Wildcard&)>(
        "jsonGetField", &execJsonGetField, {"json", "name", "[value]"},
        "CustomStructureParam = value, Pure",
        "A member of the JSON object, or None. Given a place for the value, whether there is one.");
    addBuiltIn<void(std::string&, Text, const Wildcard&)>(
        "jsonSetField", &execJsonSetField, {"json", "name", "value"},
        "CustomStructureParam = value, AutoCreateRefTerm = value",
        "Sets or adds a member of the JSON object, and keeps the rest of its text.");
    return true;
}

} // namespace

void registerJsonFunctions()
{
    [[maybe_unused]] static const bool areAdded = addFunctions();
}

} // namespace inspeqt
