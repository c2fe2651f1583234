#pragma once

// The syntax tree of a table cell, with no type: Unreal's text in brackets, or a JSON value.

#include <inspeqt/detail/export.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace inspeqt::detail {

/// A cell, or a value inside one.
struct CellSyntax
{
    enum class Kind : std::uint8_t {
        Empty,
        Cell,   ///< All the text of a spreadsheet's cell; its type tells what it is.
        Word,   ///< Bare text within brackets: `Big`, `0.5`, `INVTEXT("Hello")`.
        Text,   ///< Known to be a string: it was quoted or guarded.
        Bool,   ///< Known to be a bool; `text` is its spelling.
        Number, ///< Known to be a number, likewise.
        List,   ///< `(a,b)`
        Record, ///< `(x=1,y=2)`; a child that came without a key has an empty one.
    };

    static CellSyntax of(Kind kind, std::string text = {})
    {
        CellSyntax syntax;
        syntax.kind = kind;
        syntax.text = std::move(text);
        return syntax;
    }
    bool hasChildren() const { return kind == Kind::List || kind == Kind::Record; }
    bool isBare() const { return kind == Kind::Cell || kind == Kind::Word; }

    Kind kind = Kind::Empty;
    /// A list that is a member, and is written as Unreal writes a fixed array: `a[0]=1,a[1]=2`. An
    /// element that it leaves out is Empty.
    bool isIndexed = false;
    /// The index of the JsonNode that it was read from; 0 for none.
    std::uint32_t jsonNode = 0;
    std::string key;
    std::string text;
    std::vector<CellSyntax> children;
};

/// Wraps a spreadsheet's cell, given without its CSV quotes. Brackets are not parsed yet.
IQ_REFLECTION_EXPORT CellSyntax syntaxOfCell(std::string_view cell);
/// Returns the cell's text for the clipboard. Strings are guarded against formulas.
IQ_REFLECTION_EXPORT std::string cellOfSyntax(const CellSyntax& syntax);

/// A cell holds at most this many values, at all depths together.
inline constexpr std::size_t mostCellValues = 1'000'000;

/// Reads text in round brackets. Throws Failure.
IQ_REFLECTION_EXPORT CellSyntax parseBrackets(std::string_view text);
/// Prints the syntax as it is written within brackets.
IQ_REFLECTION_EXPORT std::string nestedText(const CellSyntax& syntax);

/// Whether the text could stand within brackets with no quotes, and read back the same.
bool isWord(std::string_view text);

} // namespace inspeqt::detail
