#pragma once

// Numbers and truth values as spreadsheets write them, in any country.

#include <inspeqt/detail/export.h>

#include <optional>
#include <string>
#include <string_view>

namespace inspeqt::detail {

/// The decimal mark of some cells. It matters only for numbers such as 1,234 and 1.234.
enum class DecimalMark {
    Unknown, ///< 1.234 has a fraction, as in value text; 1,234 is ambiguous.
    Point,
    Comma,
    Mixed, ///< Both are ambiguous.
};

/// Collects what some cells show about their decimal mark.
struct IQ_REFLECTION_EXPORT MarkEvidence
{
    /// False if the cell is no number.
    bool add(std::string_view cell);
    /// Returns Unknown if no number shows the mark.
    DecimalMark mark() const;

    bool hasPoint = false;
    bool hasComma = false;
    /// Set by the ambiguous 1.234 and by 1,234. The two above are set only by unambiguous numbers.
    bool hasAmbiguousPoint = false;
    bool hasAmbiguousComma = false;
};

/// The number without its digit groups, and with a point. Any other text comes back as it is.
/// Throws Failure where it is ambiguous.
IQ_REFLECTION_EXPORT std::string plainNumber(std::string_view cell, DecimalMark mark);
/// Returns a plain number with this mark. A fraction that looks like a digit group gets another 0.
std::string markedNumber(std::string plain, DecimalMark mark);

/// Reads true or false in any case, or as spreadsheets translate them; empty for other text.
IQ_REFLECTION_EXPORT std::optional<bool> truthOf(std::string_view cell);
/// The word for `truth` in the language and the capitals of another cell.
std::string truthLike(bool truth, std::string_view sample);

} // namespace inspeqt::detail
