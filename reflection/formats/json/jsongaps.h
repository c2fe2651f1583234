#pragma once

// What stands between the children of a container: white space, comments and a comma.

#include "formats/json/jsontree.h"

#include <optional>

namespace inspeqt::detail {

/// Returns where the comment that begins at `at` ends. A line's end is no part of a comment.
std::size_t commentEnd(std::string_view text, std::size_t at);
bool isBlank(std::string_view text);
bool hasLineEnd(std::string_view text);

/// The text between two children, or a child and a bracket. The members are in the text's order.
struct JsonGap
{
    // These go with the child, or the opening bracket, before the gap.
    std::string_view beforeComma;
    bool hasComma = false;
    /// The rest of the line.
    std::string_view after;

    /// Comments that a blank line sets apart from what follows. They outlast its removal.
    std::string_view detached;

    // These go with the child, or the closing bracket, after the gap.
    std::string_view space;
    /// From the first comment on.
    std::string_view notes;

    /// Returns the white space before the next token, without comments and blank lines.
    std::string_view plainSpace() const;
    /// Whether `after` has a `//` comment, so that nothing more may be written on its line.
    bool endsLine() const;
};

/// The gaps of one container. Gap `i` is before child `i`, and the last is before the bracket.
class JsonGaps
{
public:
    explicit JsonGaps(JsonValue container);

    std::size_t childCount() const { return m_children.size(); }
    JsonValue child(std::size_t index) const { return {m_container.tree(), m_children[index]}; }
    /// Returns the position of a child; empty for any other value. `guess` is tried first.
    std::optional<std::size_t> indexOf(JsonValue value, std::size_t guess) const;
    JsonGap gap(std::size_t index) const;

private:
    JsonValue m_container;
    std::vector<std::uint32_t> m_children;
};

/// Returns the text between a member's key and its value.
std::string_view colonOf(JsonValue member);

} // namespace inspeqt::detail
