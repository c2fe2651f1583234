#pragma once

// The types of the cells of a table that has no row type. Each holds the cell's text, and says only
// how that is edited and sorted. The same arguments give the same type.

#include "values/text/cellnumbers.h"
#include "values/text/cellsyntax.h"

#include <inspeqt/value.h>

namespace inspeqt::detail {

/// How a column, or one member of its cells, writes numbers.
struct NumberStyle
{
    /// The mark by which `1,234` and `1.234` are read, and the mark that a calculated number gets.
    DecimalMark read = DecimalMark::Point;
    DecimalMark written = DecimalMark::Point;
    /// It has numbers such as `1,200` for twelve hundred.
    bool hasGroups = false;
    /// It has only whole numbers.
    bool isWhole = false;
    bool isJson = false;
    /// It stands within the brackets of a spreadsheet's cell.
    bool isInBrackets = false;

    auto operator<=>(const NumberStyle&) const = default;
};

/// A value of mixedTextType() or pairTextType().
struct MixedText
{
    enum class Kind { String, Bare, Brackets };

    std::string text;
    /// Its kind in the file, which a copy keeps. Text that was typed has none.
    std::optional<Kind> kind = std::nullopt;
};

IQ_REFLECTION_EXPORT const Type& cellNumberType(const NumberStyle& style);
/// True and false are written in the language and the capitals of `sample`.
IQ_REFLECTION_EXPORT const Type& cellBoolType(std::string_view sample);
/// The type of a column of strings and numbers. The numbers stay numbers in JSON.
IQ_REFLECTION_EXPORT const Type& mixedTextType();
/// The same for the keys and the values of `(("Gold",1),("Wood",2))`.
IQ_REFLECTION_EXPORT const Type& pairTextType();

/// True for those two.
IQ_REFLECTION_EXPORT bool isMixedText(const Type& type);
/// Makes a value of one of these types, with exactly the text that the file has.
Value spelledCell(const Type& type, const CellSyntax& syntax);

} // namespace inspeqt::detail
