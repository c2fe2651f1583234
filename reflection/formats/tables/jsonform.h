#pragma once

// Converts the cells of a table with no row type between CSV and JSON, and finds what that loses.

#include "values/path.h"
#include "values/text/cellsyntax.h"

#include <inspeqt/type.h>

#include <optional>

namespace inspeqt::detail {

/// The JSON value of a spreadsheet's cell in a column of this inferred type.
CellSyntax jsonFormOf(const CellSyntax& cell, const Type& type);
/// The same for a column of which nothing is known.
CellSyntax jsonFormOf(const CellSyntax& cell);
/// Converts a JSON value to a spreadsheet's cell. `type` may be null.
CellSyntax cellFormOf(CellSyntax json, const Type* type);

struct JsonDifference
{
    Path path;
    /// As JSON, cut short.
    std::string before;
    std::string after;
};

/// The first place where two JSON values differ; empty if there is none.
std::optional<JsonDifference> differenceOf(const CellSyntax& before, const CellSyntax& after);
/// Describes a JSON value briefly, for a message.
std::string excerptOf(const CellSyntax& json);

} // namespace inspeqt::detail
