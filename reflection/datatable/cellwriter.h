#pragma once

#include "values/text/cellreader.h"

namespace inspeqt::detail {

/// What a value is written for, and what it takes its spelling from.
struct CellWriteRequest
{
    /// How `old` is read.
    CellStyle style;
    /// For JSON; else for a spreadsheet's cell, with this mark.
    bool isJson = false;
    DecimalMark mark = DecimalMark::Point;
    /// `old` comes from a text of another format.
    bool isConversion = false;
    /// What the cell said. Each part of it that still holds is kept as it was spelled, and so are
    /// members that the type does not have.
    const CellSyntax* old = nullptr;
    /// What the value is where a cell says nothing.
    const ValueTree* defaults = nullptr;
    /// Parts of `old` that cannot be read are kept while their value is blank, unless this is set.
    bool dropsFaults = false;
    /// Another cell of the column, whose capitals and enum prefix a new value takes.
    std::string_view sample;
};

/// The piece that says what the tree does.
IQ_REFLECTION_EXPORT CellSyntax writeCell(const ValueTree& tree, const CellWriteRequest& request);

} // namespace inspeqt::detail
