#include "formats/json/jsonstyle.h"

#include "base/characters.h"

#include <algorithm>

namespace inspeqt::detail {

namespace {

/// Returns the member's colon with its spaces; empty if that has a comment or a line end, or is
/// padded for alignment.
std::string_view plainColonOf(JsonValue member)
{
    const std::string_view colon = colonOf(member);
    return colon.find_first_of("/\r\n") == notFound && colon.find("  ") == notFound ? colon : "";
}

/// Returns the indentation of the first indented line that is no comment.
std::string_view firstIndent(std::string_view text, char lineEnd)
{
    for (std::size_t at = text.find(lineEnd); at != notFound; at = text.find(lineEnd, at + 1)) {
        const std::size_t end = text.find_first_not_of(" \t", at + 1);
        if (end != notFound && end > at + 1
            && std::string_view("/*\r\n").find(text[end]) == notFound)
            return text.substr(at + 1, end - at - 1);
    }
    return {};
}

JsonValue firstMemberIn(JsonValue value)
{
    for (const JsonValue child : value) {
        if (const JsonValue member =
                value.kind() == JsonKind::Object ? child : firstMemberIn(child))
            return member;
    }
    return {};
}

} // namespace

JsonStyle::JsonStyle(JsonValue root)
{
    if (!root)
        return;
    const std::string_view text = root.tree()->text();
    if (const std::size_t end = text.find('\n');
        end != notFound && end > 0 && text[end - 1] == '\r')
        m_lineEnd = "\r\n";
    else if (end == notFound && text.find('\r') != notFound)
        m_lineEnd = "\r";
    if (const std::string_view indent = firstIndent(root.spelling(), m_lineEnd.back());
        !indent.empty())
        m_indent = indent;
    const JsonValue member = firstMemberIn(root);
    if (member && !plainColonOf(member).empty())
        m_colon = colonOf(member);
    const std::size_t comma = root.spelling().find(',');
    if (member ? m_colon == ":"
               : comma != notFound && !isBlank(root.spelling().substr(comma + 1, 1))) {
        m_colon = ":";
        m_afterComma = "";
    }
}

ContainerStyle JsonStyle::onOneLine() const
{
    ContainerStyle style;
    style.separator = m_afterComma;
    style.colon = m_colon;
    return style;
}

ContainerStyle JsonStyle::onLines(std::string_view indent) const
{
    ContainerStyle style = onOneLine();
    style.foot.append(m_lineEnd).append(indent);
    style.separator = style.first = style.foot + std::string(m_indent);
    return style;
}

ContainerStyle JsonStyle::around(const JsonGaps& gaps, std::size_t index) const
{
    const std::size_t count = gaps.childCount();
    const JsonGap last = gaps.gap(count);
    ContainerStyle style = onOneLine();
    style.first = gaps.gap(0).plainSpace();
    style.foot = last.plainSpace();
    style.hasTrailingComma = last.hasComma;
    if (const std::string_view colon = plainColonOf(gaps.child(index)); !colon.empty())
        style.colon = colon;
    if (count == 1) {
        if (hasLineEnd(style.first))
            style.separator = style.first;
        return style;
    }

    const std::size_t nearest = std::max<std::size_t>(index, 1);
    const JsonGap gap = gaps.gap(nearest);
    if (isBlank(gap.beforeComma))
        style.beforeComma = gap.beforeComma;
    style.separator = gap.plainSpace();
    // Where several children share each line, a new one does not start another.
    const std::size_t other = nearest > 1 ? nearest - 1 : std::min<std::size_t>(2, count - 1);
    if (const std::string_view space = gaps.gap(other).plainSpace();
        hasLineEnd(style.separator) && !hasLineEnd(space))
        style.separator = space;
    return style;
}

} // namespace inspeqt::detail
