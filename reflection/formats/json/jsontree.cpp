#include "formats/json/jsontree.h"

#include "base/characters.h"
#include "base/failure.h"
#include "base/quotedtext.h"
#include "values/path.h"

#include <inspeqt/json.h>

#include <algorithm>

namespace inspeqt::detail {

namespace {

/// The spelling has been checked. The result points into it or into `buffer`.
std::string_view unescaped(std::string_view spelling, std::string& buffer)
{
    std::string_view rest = spelling.empty() ? spelling : spelling.substr(1, spelling.size() - 2);
    std::size_t escape = rest.find('\\');
    if (escape == std::string_view::npos)
        return rest;
    buffer.clear();
    for (; escape != std::string_view::npos; escape = rest.find('\\')) {
        buffer += rest.substr(0, escape++);
        readEscape(rest, escape, EscapeSyntax::Json, buffer);
        rest.remove_prefix(escape);
    }
    return buffer += rest;
}

} // namespace

JsonValue JsonTree::root() const
{
    return {this, 0};
}

std::size_t JsonTree::lineAt(std::size_t offset) const
{
    constexpr std::size_t block = 128;
    const auto lineEndsIn = [this](std::size_t from, std::size_t to) {
        // A CRLF that straddles `to` counts on its far side.
        const bool straddles = to > from && m_text.substr(to - 1).starts_with("\r\n");
        return static_cast<std::uint32_t>(countLineEnds(m_text.substr(from, to - from))
                                          - (straddles ? 1 : 0));
    };
    if (m_blockLines.empty()) {
        std::vector<std::uint32_t> lines{1};
        for (std::size_t end = block; end <= m_text.size(); end += block)
            lines.push_back(lines.back() + lineEndsIn(end - block, end));
        m_blockLines = std::move(lines);
    }
    offset = std::min(offset, m_text.size());
    return m_blockLines[offset / block] + lineEndsIn(offset - offset % block, offset);
}

std::vector<JsonValue> JsonTree::overriddenMembers() const
{
    std::vector<JsonValue> members;
    members.reserve(m_aliases.size());
    for (const auto& entry : m_aliases)
        members.emplace_back(this, entry.first);
    return members;
}

JsonKind JsonValue::kind() const
{
    switch (m_tree->m_text[node().begin]) {
    case '{':
        return JsonKind::Object;
    case '[':
        return JsonKind::Array;
    case '"':
        return JsonKind::String;
    case 't':
    case 'f':
        return JsonKind::Bool;
    case 'n':
        return JsonKind::Null;
    default:
        return JsonKind::Number;
    }
}

std::string_view JsonValue::keySpelling() const
{
    const std::string_view lead = span(node().start, node().begin);
    std::size_t at = 1;
    while (at < lead.size() && lead[at] != '"')
        at += lead[at] == '\\' ? 2U : 1U;
    return lead.substr(0, at + 1);
}

std::string JsonValue::string() const
{
    std::string buffer;
    return std::string(unescaped(spelling(), buffer));
}

std::string JsonValue::key() const
{
    std::string buffer;
    return std::string(key(buffer));
}

std::string_view JsonValue::key(std::string& buffer) const
{
    return unescaped(keySpelling(), buffer);
}

std::string JsonValue::name() const
{
    std::string buffer;
    return std::string(name(buffer));
}

std::string_view JsonValue::name(std::string& buffer) const
{
    const auto alias = m_tree->m_aliases.find(m_index);
    return alias == m_tree->m_aliases.end() ? key(buffer) : alias->second;
}

std::size_t JsonValue::size() const
{
    std::size_t count = 0;
    for (Iterator position = begin(); position != end(); ++position)
        ++count;
    return count;
}

JsonValue JsonValue::find(std::string_view name) const
{
    if (kind() == JsonKind::Object) {
        std::string buffer;
        for (const JsonValue member : *this) {
            if (member.name(buffer) == name)
                return member;
        }
    }
    return {};
}

std::string JsonValue::path() const
{
    Path steps;
    for (JsonValue outer = m_tree->root(); outer != *this;) {
        std::size_t position = 0;
        Iterator child = outer.begin();
        for (; (*child).node().next <= m_index; ++child)
            ++position;
        steps.push_back(outer.kind() == JsonKind::Object ? PathStep::member((*child).name())
                                                         : PathStep::element(position));
        outer = *child;
    }
    return pathText(steps);
}

void appendJsonString(std::string& json, std::string_view text)
{
    appendQuoted(json, text, EscapeSyntax::Json);
}

bool canJsonHold(std::string_view text)
{
    return isValidUtf8(text, Surrogates::Allowed);
}

void checkJsonSize(std::size_t bytes)
{
    if (bytes > maxJsonSize)
        throw Failure(ResultKind::TooLarge,
                      "the text is larger than " + std::to_string(maxJsonSize >> 20) + " MB");
}

void checkJsonDepth(std::size_t levels)
{
    if (levels > maxDepth)
        throw Failure(ResultKind::TooLarge,
                      "values nest deeper than " + std::to_string(maxDepth) + " levels");
}

} // namespace inspeqt::detail
