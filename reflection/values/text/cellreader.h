#pragma once

// Turns a table cell's syntax into a value tree of a given type.

#include "values/path.h"
#include "values/text/cellnumbers.h"
#include "values/text/cellsyntax.h"
#include "values/valuetree.h"

#include <inspeqt/result.h>

namespace inspeqt::detail {

/// How the cells of one column are written.
struct CellStyle
{
    DecimalMark mark = DecimalMark::Unknown;
    /// The column's type was inferred, so a string may hold any cell, even one in brackets.
    bool isInferred = false;
};

/// A fault in a cell, or in one of the values inside it.
struct CellFault
{
    /// Starts at the cell.
    Path path;
    std::string cause;
    Result::Kind kind = Result::Kind::Other;
    /// It is a member that the type does not have.
    bool isUnknown = false;
};

/// Returns the tree of a value of this type. A child that is empty, or has a fault, becomes
/// Form::Keep; the others are still read.
IQ_REFLECTION_EXPORT ValueTree readCell(const CellSyntax& syntax, const Type& type,
                                        const CellStyle& style, std::vector<CellFault>& faults);

/// Returns the name in lower case, with no spaces, underscores or hyphens.
IQ_REFLECTION_EXPORT std::string foldedName(std::string_view name);
/// The property with this name or former name; else with this name or label, whatever its case and
/// spaces. Null if there is none.
IQ_REFLECTION_EXPORT const Property* matchProperty(const Type& type, std::string_view name);
/// Returns the property that a struct's child stands for, by key or else by index; null if none.
const Property* propertyOfChild(const Type& type, const CellSyntax& child, std::size_t index);

} // namespace inspeqt::detail
