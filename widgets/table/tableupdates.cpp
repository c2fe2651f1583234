// How a table follows the edits of other sessions, and shows the host's late answers.

#include "edit/handles/handledata.h"
#include "table/gridview.h"
#include "table/tableeditorprivate.h"
#include "types/access.h"

#include <algorithm>

namespace inspeqt::detail {

std::optional<MemoryRanges> TableEditorPrivate::rangesInView()
{
    MemoryRanges ranges;
    const HandleData& container = HandleData::of(source.container());
    for (const Target& owner : container.targets())
        addPathRanges(owner, container.path, ranges);
    const std::vector<int> columns = grid->columnsInView();
    for (const std::size_t row : grid->rowsInView()) {
        const PropertyHandle whole = source.handleOf(row);
        const HandleData& data = HandleData::of(whole);
        for (const Target& target : data.targets()) {
            for (const int column : columns)
                addPathRanges(target, withSteps(data.path, cells.column(column).steps), ranges);
        }
    }
    return ranges;
}

/// As after an edit of its own, the rows stay where they are and are not sorted again.
void TableEditorPrivate::showOutsideChanges(const OutsideChanges& news)
{
    if (news.needsRefresh) {
        source.invalidate();
        requestRefresh();
        return;
    }
    const std::vector<Target> owners = source.container().targets();
    for (const Change& change : news.changes) {
        source.note(change);
        // A path from another object does not tell whether it leads to the rows themselves.
        const bool isOfOwner =
            std::ranges::find_first_of(change.targets(), owners) != change.targets().end();
        if (isOfOwner)
            cells.dropMarksAt(change);
        else if (!change.isPreview())
            source.invalidate();
    }
    m_isPanelBehind = true;
    requestCatchUp();
}

Row* TableEditorPrivate::rowShowing(const PropertyHandle& handle)
{
    const QPointer<TableEditorPrivate> self(this);
    catchUp();
    if (!self)
        return nullptr;
    std::optional<std::string> path;
    if (source.kind() != RowSource::Kind::Objects) {
        path = pathFrom(source.container().path(), handle.path());
    } else if (const std::vector<Target> objects = handle.targets(); objects.size() == 1) {
        for (std::size_t row = 0; !path && row < source.count(); ++row) {
            if (source.targetOf(row) == objects.front())
                path = pathText(withSteps({source.stepOf(row)}, HandleData::of(handle).path));
        }
    }
    const QModelIndex index = path && !path->empty() ? cells.indexOf(*path) : QModelIndex();
    return index.isValid() ? &cells.cellAt(index) : nullptr;
}

/// The line under the grid tells only of the current cell, and the user has moved on by now.
void TableEditorPrivate::reportLate(const PropertyHandle& handle, const Result& result)
{
    const QPointer<TableEditorPrivate> self(this);
    ViewOwner::reportLate(handle, result);
    if (self)
        showLateNotice(result);
}

void TableEditorPrivate::showLateNotice(const Result& result)
{
    showNotice(QString::fromStdString(result.message()));
}

} // namespace inspeqt::detail
