#pragma once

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
    /// The column's type came from its cells, so a string stands for whatever fitted no other.
    bool isInferred = false;
};

/// A part of a cell that could not be read.
struct CellFault
{
    /// From the cell.
    Path path;
    std::string cause;
    Result::Kind kind = Result::Kind::Other;
    /// It is a member that the type does not have.
    bool isUnknown = false;
};

/// What the piece says of a value of this type. A part that is empty, or has a fault, is
/// Form::Keep; the others are read all the same.
IQ_REFLECTION_EXPORT ValueTree readCell(const CellSyntax& syntax, const Type& type,
                                        const CellStyle& style, std::vector<CellFault>& faults);

/// In lower case, with no spaces, underscores or hyphens.
IQ_REFLECTION_EXPORT std::string foldedName(std::string_view name);
/// The property with this name or former name; else with this name or label, whatever its case and
/// spaces. Null if there is none.
IQ_REFLECTION_EXPORT const Property* matchProperty(const Type& type, std::string_view name);
/// The property that a part of a struct's piece stands for; null if there is none.
const Property* propertyOfChild(const Type& type, const CellSyntax& child, std::size_t index);

} // namespace inspeqt::detail
