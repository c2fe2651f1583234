#pragma once

// Numbers and truth values as spreadsheets write them, in any country.

#include <inspeqt/detail/export.h>

#include <optional>
#include <string>
#include <string_view>

namespace inspeqt::detail {

/// What a number's fraction follows. It decides only the likes of 1,234 and 1.234.
enum class DecimalMark {
    Unknown, ///< 1.234 has a fraction, as in value text; 1,234 is ambiguous.
    Point,
    Comma,
    Mixed, ///< Both are ambiguous.
};

/// What the marks in some cells tell.
struct IQ_REFLECTION_EXPORT MarkEvidence
{
    /// False if the cell is no number.
    bool add(std::string_view cell);
    /// Unknown where no number tells.
    DecimalMark mark() const;

    bool hasPoint = false;
    bool hasComma = false;
    /// There are numbers such as 1.234, or such as 1,234.
    bool hasOpenPoint = false;
    bool hasOpenComma = false;
};

/// The number without its digit groups, and with a point. Any other text comes back as it is.
/// Throws Failure where it is ambiguous.
IQ_REFLECTION_EXPORT std::string plainNumber(std::string_view cell, DecimalMark mark);
/// The opposite. What could be mistaken for a group of digits gets another 0.
std::string markedNumber(std::string plain, DecimalMark mark);

/// True and false in any case, and as spreadsheets translate them.
IQ_REFLECTION_EXPORT std::optional<bool> truthOf(std::string_view cell);
/// The word for `truth` in the language and the capitals of another cell.
std::string truthLike(bool truth, std::string_view sample);

} // namespace inspeqt::detail
