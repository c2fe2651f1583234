#pragma once

#include "model/inspectorcontext.h"
#include "model/row.h"

namespace inspeqt::detail {

/// One column of a table. It shows what a top-level row of the panel would.
struct Column
{
    bool isValue() const { return type != nullptr; }
    /// Whether the header would look the same, and the cells mean the same.
    bool operator==(const Column& other) const;

    /// Empty for the name column.
    std::string key;
    QString label;
    /// The top category, translated.
    QString group;
    /// From the row to the value.
    Path steps;
    Retained<Property> property;
    /// Null for the name, and for what a layout has added with an editor of its own.
    Retained<Type> type;
    EditorFunction editor;
};

struct ColumnList
{
    /// The columns that pass the category filter, without the name column.
    std::vector<Column> columns;
    /// Every category, with its translated name.
    Categories categories;
};

/// `sample` is any row, or all objects; it is invalid where there is none.
ColumnList listColumns(const std::vector<const Type*>& types, const PropertyHandle& sample,
                       const InspectorContext& context);

/// Makes the cell of a column, in the Row that stands for a whole row of the table.
std::unique_ptr<Row> makeCell(Row& line, const Column& column, int position);

/// Returns the path from the table to a cell.
std::string cellPath(const PathStep& row, const Column& column);
/// Returns the failure, with its kind, at the path of a cell.
Result failureAt(const PathStep& row, const Column& column, const Result& failure);

} // namespace inspeqt::detail
