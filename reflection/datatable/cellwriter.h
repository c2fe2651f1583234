#pragma once

// Turns a value tree into a table cell's syntax, keeping the old cell's spelling where it can.

#include "values/text/cellreader.h"

namespace inspeqt::detail {

/// The format that a cell is written in, and the sources of its spelling.
struct CellWriteRequest
{
    /// How `old` is read.
    CellStyle style = {};
    /// For JSON; else for a spreadsheet's cell, with this mark.
    bool isJson = false;
    DecimalMark mark = DecimalMark::Point;
    /// `old` comes from a text of another format.
    bool isConversion = false;
    /// The old cell. Each value in it that has not changed keeps its spelling, and members that the
    /// type does not have are kept.
    const CellSyntax* old = nullptr;
    /// The value that an empty cell stands for.
    const ValueTree* defaults = nullptr;
    /// Unless this is set, unreadable text in `old` is kept while its value is the default.
    bool dropsFaults = false;
    /// Another cell of the column, whose capitals and enum prefix a new value takes.
    std::string_view sample = {};
};

/// Returns the syntax of a cell that reads back as `tree`.
IQ_REFLECTION_EXPORT CellSyntax writeCell(const ValueTree& tree, const CellWriteRequest& request);

} // namespace inspeqt::detail
