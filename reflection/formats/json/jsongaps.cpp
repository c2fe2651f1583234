#include "formats/json/jsongaps.h"

#include "base/characters.h"

#include <algorithm>

namespace inspeqt::detail {

namespace {

constexpr std::string_view blanks = " \t\r\n";

/// Returns the offset of the first of `stops` that is in no comment.
std::size_t findOutsideComments(std::string_view gap, std::string_view stops)
{
    for (std::size_t at = 0; at < gap.size(); at = gap[at] == '/' ? commentEnd(gap, at) : at + 1) {
        if (stops.find(gap[at]) != notFound)
            return at;
    }
    return notFound;
}

/// The end of the last comment that has a blank line after it; 0 if none has.
std::size_t detachedEnd(std::string_view gap)
{
    std::size_t found = 0;
    for (std::size_t at = gap.find('/'); at != notFound;) {
        const std::size_t end = commentEnd(gap, at);
        at = gap.find('/', end);
        const std::string_view space = gap.substr(end, at - end);
        if (std::ranges::count(space, '\n') > 1 || std::ranges::count(space, '\r') > 1)
            found = end;
    }
    return found;
}

std::string_view take(std::string_view& text, std::size_t length)
{
    const std::string_view taken = text.substr(0, length);
    text.remove_prefix(taken.size());
    return taken;
}

} // namespace

std::size_t commentEnd(std::string_view text, std::size_t at)
{
    if (text[at + 1] == '*')
        return text.find("*/", at + 2) + 2;
    return std::min(text.find_first_of("\r\n", at), text.size());
}

bool isBlank(std::string_view text)
{
    return text.find_first_not_of(blanks) == notFound;
}

bool hasLineEnd(std::string_view text)
{
    return text.find_first_of("\r\n") != notFound;
}

std::string_view JsonGap::plainSpace() const
{
    std::string_view last = notes.substr(notes.find_last_not_of(blanks) + 1);
    if (!hasLineEnd(last))
        last = space;
    const std::size_t lineEnd = last.find_last_of("\r\n");
    if (lineEnd == notFound)
        return last;
    return last.substr(lineEnd > 0 && last.substr(lineEnd - 1, 2) == "\r\n" ? lineEnd - 1
                                                                            : lineEnd);
}

bool JsonGap::endsLine() const
{
    for (std::size_t at = after.find('/'); at != notFound;
         at = after.find('/', commentEnd(after, at))) {
        if (after[at + 1] == '/')
            return true;
    }
    return false;
}

JsonGaps::JsonGaps(JsonValue container)
    : m_container(container)
{
    for (const JsonValue child : container)
        m_children.push_back(child.index());
}

std::optional<std::size_t> JsonGaps::indexOf(JsonValue value, std::size_t guess) const
{
    if (guess < childCount() && child(guess) == value)
        return guess;
    const auto found = std::ranges::lower_bound(m_children, value.index());
    if (value.tree() != m_container.tree() || found == m_children.end() || *found != value.index())
        return std::nullopt;
    return static_cast<std::size_t>(found - m_children.begin());
}

JsonGap JsonGaps::gap(std::size_t index) const
{
    const bool isLast = index == childCount();
    const std::size_t begin = index == 0 ? m_container.offset() + 1 : child(index - 1).endOffset();
    const std::size_t end = isLast ? m_container.endOffset() - 1 : child(index).startOffset();
    std::string_view rest = m_container.tree()->text().substr(begin, end - begin);

    JsonGap gap;
    if (const std::size_t comma = findOutsideComments(rest, ","); comma != notFound) {
        gap.beforeComma = take(rest, comma);
        gap.hasComma = true;
        rest.remove_prefix(1);
    }
    if (const std::size_t lineEnd = findOutsideComments(rest, "\r\n"); lineEnd != notFound)
        gap.after = take(rest, lineEnd);
    else if (isLast && index > 0 && !gap.hasComma)
        gap.beforeComma = take(rest, rest.find_last_not_of(blanks) + 1);
    if (!isLast)
        gap.detached = take(rest, detachedEnd(rest));
    gap.space = take(rest, rest.find('/'));
    gap.notes = rest;
    return gap;
}

std::string_view colonOf(JsonValue member)
{
    const std::size_t begin = member.startOffset() + member.keySpelling().size();
    return member.tree()->text().substr(begin, member.offset() - begin);
}

} // namespace inspeqt::detail
