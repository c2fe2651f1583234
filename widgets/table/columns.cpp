#include "table/columns.h"

#include "base/failure.h"
#include "model/listing.h"
#include "model/messages.h"
#include "model/values.h"

namespace inspeqt::detail {

namespace {

/// A check box that the panel puts before a label is a value, and so needs a column to be copied.
void addToggleColumn(const Property& toggle, Path steps, const QString& group,
                     std::vector<Column>& columns)
{
    steps.back() = PathStep::member(toggle.name());
    if (std::ranges::count(columns, steps, &Column::steps) == 0) {
        columns.push_back({pathText(steps),
                           translated(toggle.declaringType(), toggle.displayName()),
                           group,
                           steps,
                           &toggle,
                           &toggle.type(),
                           {}});
    }
}

/// `outer` leads to the part of a group that the rows are in.
void gatherColumns(const Rows& rows, const Path& outer, const QString& group,
                   std::vector<Column>& columns)
{
    for (const auto& row : rows) {
        Path steps = outer;
        steps.insert(steps.end(), row->steps.begin(), row->steps.end());
        if (row->kind == Row::Kind::Section) {
            gatherColumns(row->children, steps, group.isEmpty() ? row->label() : group, columns);
            continue;
        }
        if (row->toggle)
            addToggleColumn(*row->toggle, steps, group, columns);
        columns.push_back({row->isValue() ? pathText(steps) : pathText(steps) + '|' + row->key,
                           row->label(), group, steps, row->property,
                           row->isValue() ? row->type.get() : nullptr, row->editor});
    }
}

} // namespace

bool Column::operator==(const Column& other) const
{
    const auto identity = [](const Column& column) {
        return std::tie(column.key, column.label, column.group, column.type);
    };
    return identity(*this) == identity(other);
}

ColumnList listColumns(const std::vector<const Type*>& types, const PropertyHandle& sample,
                       const InspectorContext& context)
{
    ColumnList list;
    if (types.empty())
        return list;
    Row root;
    root.knownHandle = sample;
    root.steps = rowSteps(sample).value_or(Path());
    Contents contents = contentsOf(sample);
    contents.types.assign(types.begin(), types.end());
    contents.isRepeat = false;
    Rows rows;
    if (const Result listed = tryRun([&] { rows = listContents(root, contents, context); });
        !listed) {
        // The host's layout threw.
        Column& error = list.columns.emplace_back();
        error.key = "|error";
        error.label = Tr::tr("Error");
        error.editor = [cause = QString::fromStdString(listed.cause())](EditorCell& cell) {
            cell.addLabel(cause).setToolTip(cause);
        };
        return list;
    }
    collectCategories(rows, list.categories);
    applyCategoryFilter(rows, context.categoryFilter);
    gatherColumns(rows, {}, {}, list.columns);
    return list;
}

std::unique_ptr<Row> makeCell(Row& line, const Column& column, int position)
{
    auto cell = makeRow(column.isValue() ? Row::Kind::Member : Row::Kind::Custom, column.key);
    cell->parent = &line;
    cell->position = position;
    cell->steps = column.steps;
    cell->property = column.property;
    cell->type = column.type;
    cell->ownLabel = column.label;
    cell->editor = column.editor;
    return cell;
}

std::string cellPath(const PathStep& row, const Column& column)
{
    Path path = column.steps;
    path.insert(path.begin(), row);
    return pathText(path);
}

Result failureAt(const PathStep& row, const Column& column, const Result& failure)
{
    return Result::failure(failure.kind(), cellPath(row, column), failure.cause());
}

} // namespace inspeqt::detail
