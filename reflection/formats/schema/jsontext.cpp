#include "formats/schema/jsontext.h"

#include "base/exactnumber.h"
#include "formats/json/jsontypes.h"
#include "formats/json/jsonwriter.h"

#include <algorithm>

namespace inspeqt::detail::schema {

namespace {

/// Returns a copy with no tie to the text, so that the writer lays it out afresh.
JsonItem laidOut(JsonValue value)
{
    if (!isContainerKind(value.kind()))
        return JsonItem::of(value);
    const bool isObject = value.kind() == JsonKind::Object;
    JsonItem item = isObject ? JsonItem{JsonObject()} : JsonItem{JsonArray()};
    item.container()->setLayout(value.spelling().size() <= 60 ? JsonLayout::OneLine
                                                              : JsonLayout::Lines);
    for (const JsonValue child : value)
        item.container()->append({{isObject ? child.key() : std::string()}, laidOut(child), {}});
    return item;
}

void appendCanonicalString(std::string& out, const std::string& text)
{
    out.append("\"").append(std::to_string(text.size())).append(":").append(text);
}

void appendCanonical(std::string& out, JsonView value)
{
    if (value.kind() == JsonKind::Number) {
        out += ExactNumber(value.spelling()).canonicalText();
    } else if (value.kind() == JsonKind::String) {
        appendCanonicalString(out, value.string());
    } else if (value.kind() == JsonKind::Array) {
        out += '[';
        for (const JsonView element : value)
            appendCanonical(out, element);
        out += ']';
    } else if (value.kind() == JsonKind::Object) {
        std::vector<std::pair<std::string, JsonView>> members;
        for (const JsonView member : value) {
            if (!member.isOverridden())
                members.emplace_back(member.key(), member);
        }
        std::ranges::sort(members, {}, &std::pair<std::string, JsonView>::first);
        out += '{';
        for (const auto& [key, member] : members) {
            appendCanonicalString(out, key);
            appendCanonical(out, member);
        }
        out += '}';
    } else {
        out += value.spelling();
    }
}

} // namespace

std::string canonicalText(JsonView value)
{
    std::string text;
    appendCanonical(text, value);
    return text;
}

std::string jsonText(JsonView value)
{
    return documentText(documentTree(value));
}

std::string jsonString(std::string_view text)
{
    std::string json;
    appendJsonString(json, text);
    return json;
}

std::string jsonArray(const std::vector<std::string>& elements)
{
    std::string json = "[";
    for (const std::string& element : elements)
        json.append(json.size() > 1 ? "," : "").append(element);
    return json + ']';
}

std::string indented(std::string_view json)
{
    return writeJson({{}, laidOut(JsonTree(json).root()), {}});
}

ObjectText& ObjectText::set(std::string_view key, std::string_view json)
{
    m_members.append(m_members.empty() ? "" : ",").append(jsonString(key)).append(":").append(json);
    return *this;
}

ObjectText& ObjectText::setText(std::string_view key, std::string_view text)
{
    return text.empty() ? *this : set(key, jsonString(text));
}

ObjectText& ObjectText::add(const ObjectText& other)
{
    m_members.append(m_members.empty() || other.m_members.empty() ? "" : ",")
        .append(other.m_members);
    return *this;
}

} // namespace inspeqt::detail::schema
