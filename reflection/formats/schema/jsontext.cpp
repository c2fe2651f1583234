#include "formats/schema/jsontext.h"

#include "formats/json/jsontypes.h"
#include "formats/json/jsonwriter.h"
#include "formats/schema/exactvalue.h"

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

} // namespace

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
    const JsonTree tree(json);
    return writeJson({{}, laidOut(tree.root()), {}});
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
