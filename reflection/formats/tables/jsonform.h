#pragma once

// What the cells of a table with no row type are in JSON, which tells kinds apart as CSV does not.

#include "values/path.h"
#include "values/text/cellsyntax.h"

#include <inspeqt/type.h>

#include <optional>

namespace inspeqt::detail {

/// The JSON value of a spreadsheet's cell in a column of this inferred type.
CellSyntax jsonFormOf(const CellSyntax& cell, const Type& type);
/// The same for a column of which nothing is known.
CellSyntax jsonFormOf(const CellSyntax& cell);
/// The opposite, as far as there is one.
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
/// For a message.
std::string excerptOf(const CellSyntax& json);

} // namespace inspeqt::detail
