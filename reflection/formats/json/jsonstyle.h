#pragma once

// Infers a text's formatting, so that new values are written like those that it has.

#include "formats/json/jsongaps.h"

namespace inspeqt::detail {

/// How one container is punctuated. Nothing here holds a comment.
struct ContainerStyle
{
    bool hasLines() const { return hasLineEnd(first) || hasLineEnd(separator); }

    /// After the opening bracket.
    std::string first;
    std::string beforeComma;
    /// After a comma.
    std::string separator;
    /// Before the closing bracket.
    std::string foot;
    std::string colon;
    bool hasTrailingComma = false;
};

/// The line ends, indentation and spacing of a whole text.
class JsonStyle
{
public:
    /// With no root, it has the style of a new file.
    explicit JsonStyle(JsonValue root);

    std::string_view lineEnd() const { return m_lineEnd; }

    ContainerStyle onOneLine() const;
    /// `indent` is that of the line with the opening bracket.
    ContainerStyle onLines(std::string_view indent) const;
    /// Returns the style that a container with children has near the child at `index`.
    ContainerStyle around(const JsonGaps& gaps, std::size_t index) const;

private:
    std::string_view m_lineEnd = "\n";
    std::string_view m_indent = "  ";
    std::string_view m_colon = ": ";
    std::string_view m_afterComma = " ";
};

} // namespace inspeqt::detail
