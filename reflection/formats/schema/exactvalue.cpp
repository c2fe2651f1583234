#include "formats/schema/exactvalue.h"

#include <algorithm>

namespace inspeqt::detail::schema {

namespace {

void appendCanonical(std::string& out, JsonView value);

void appendCanonicalString(std::string& out, const std::string& text)
{
    out.append("\"").append(std::to_string(text.size())).append(":").append(text);
}

void appendCanonicalObject(std::string& out, JsonView object)
{
    std::vector<std::pair<std::string, JsonView>> members;
    for (const JsonView member : object) {
        if (!member.isOverridden())
            members.emplace_back(member.key(), member);
    }
    std::sort(members.begin(), members.end(),
              [](const auto& a, const auto& b) { return a.first < b.first; });
    out += '{';
    for (const auto& [key, member] : members) {
        appendCanonicalString(out, key);
        appendCanonical(out, member);
    }
    out += '}';
}

void appendCanonical(std::string& out, JsonView value)
{
    switch (value.kind()) {
    case JsonKind::Number:
        out += ExactNumber(value.spelling()).canonicalText();
        break;
    case JsonKind::String:
        appendCanonicalString(out, value.string());
        break;
    case JsonKind::Array:
        out += '[';
        for (const JsonView element : value)
            appendCanonical(out, element);
        out += ']';
        break;
    case JsonKind::Object:
        appendCanonicalObject(out, value);
        break;
    default:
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

} // namespace inspeqt::detail::schema
