#include "table/tablemodel.h"

#include "base/failure.h"
#include "datatable/deadhandles.h"
#include "edit/handles/handledata.h"
#include "model/listing.h"
#include "model/rowtext.h"
#include "model/summary.h"
#include "model/values.h"
#include "types/specifierkeys.h"

#include <set>

namespace inspeqt::detail {

namespace {

constexpr std::size_t mostListedElements = 8;

/// Splits a path from the table into its row and the rest.
std::pair<std::size_t, std::string> locate(const RowSource& source, std::string_view path)
{
    Path steps;
    tryRun([&] { steps = parsePath(path); });
    if (steps.empty())
        return {noRow, {}};
    // `["power"]` is `power` too.
    for (PathStep& step : std::span(steps).subspan(1)) {
        if (step.kind == PathStep::Kind::String)
            step.kind = PathStep::Kind::Member;
    }
    return {source.rowAt(steps.front()), pathText(std::span(steps).subspan(1))};
}

bool isInColumn(std::string_view path, const Column& column)
{
    return column.isValue() && liesWithin(path, pathText(column.steps));
}

QStringList deadHandlesIn(const RowSource& source, std::size_t row, const Column& column)
{
    if (!areRowHandlesInUse() || !column.isValue() || isNumber(*column.type))
        return {};
    QStringList messages;
    for (const Result& problem : deadRowHandles(descendAlong(source.handleOf(row), column.steps)))
        messages += QString::fromStdString(problem.cause());
    return messages;
}

/// Moves what is kept by row to the rows' new numbers, if `keeps` agrees.
template <class Map, class Keeps>
void renumber(Map& map, const RowMoves& moves, Keeps keeps)
{
    for (auto& [row, value] : std::exchange(map, {})) {
        if (row < moves.size() && moves[row] != noRow && keeps(value, moves[row]))
            map.emplace(moves[row], std::move(value));
    }
}

} // namespace

QString cellText(const Row& cell, const QLocale& locale)
{
    if (!cell.isValue() || isHiddenByCondition(cell))
        return QStringLiteral("");
    const PropertyHandle& handle = cell.handle();
    if (isScalar(*cell.type) || isReference(*cell.type))
        return valueTextOf(cell, locale);
    const Contents contents = contentsOf(handle);
    const Type* type = contents.type();
    if (type ? isContainer(*type) && contents.most == 0 : cell.type->kind() == TypeKind::Optional)
        return QStringLiteral("");
    if (!type || !isContainer(*type) || type->kind() == TypeKind::Map
        || !isScalar(*type->elementType()) || contents.most > mostListedElements)
        return valueTextOf(cell, locale);

    Path steps = entrySteps(handle, nullptr, contents.most);
    while (steps.size() < contents.most)
        steps.push_back(PathStep::element(steps.size()));
    QStringList elements;
    for (const PathStep& step : steps)
        elements += summaryOf(descend(handle, step), locale);
    return elements.join(QLatin1String(locale.decimalPoint() == u"," ? "; " : ", "));
}

bool isHiddenByCondition(const Row& cell)
{
    if (!cell.property)
        return false;
    const Metadata& metadata = cell.property->metadata();
    return metadata.flag(keys::EditConditionHides) && metadata.contains(keys::EditCondition)
        && !holdsSomewhere(metadata.value(keys::EditCondition), cell.handle().parent());
}

TableModel::TableModel(const RowSource& source, const InspectorContext& context)
    : m_source(source)
    , m_context(context)
{
}

void TableModel::show(std::vector<Column> columns, std::vector<std::size_t> rows,
                      const RowMoves& moves)
{
    beginResetModel();
    if (columns != m_columns)
        m_knownLines.clear();
    if (!moves.empty()) {
        renumber(m_marks, moves, [](const auto&, std::size_t) { return true; });
        // A line whose path is another now holds handles that lead to another row.
        renumber(m_knownLines, moves, [&](const std::unique_ptr<Row>& line, std::size_t row) {
            line->first = row;
            return line->steps == m_source.fullPathOf(row);
        });
    }
    m_columns = std::move(columns);
    m_rows = std::move(rows);
    m_lines.assign(m_source.count(), -1);
    for (std::size_t line = 0; line < m_rows.size(); ++line)
        m_lines[m_rows[line]] = static_cast<int>(line);
    endResetModel();
}

void TableModel::announceValues()
{
    if (rowCount() > 0 && columnCount() > 0)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

std::unique_ptr<Row> TableModel::makeLine(std::size_t row) const
{
    auto line = makeRow(Row::Kind::Element);
    line->first = row;
    line->knownHandle = m_source.handleOf(row);
    if (row < m_source.count())
        line->steps = m_source.fullPathOf(row);
    return line;
}

Row& TableModel::cellAt(const QModelIndex& index) const
{
    const std::size_t row = rowOf(index.row());
    std::unique_ptr<Row>& line = m_knownLines[row];
    if (!line) {
        line = makeLine(row);
        line->children.resize(m_columns.size());
    }
    std::unique_ptr<Row>& cell = line->children[static_cast<std::size_t>(index.column())];
    if (!cell)
        cell = makeCell(*line, column(index.column()), index.column());
    return *cell;
}

QModelIndex TableModel::indexOf(const Row& cell) const
{
    return index(lineOf(cell.parent->first), cell.position);
}

QModelIndex TableModel::indexOf(std::string_view path) const
{
    const auto [row, rest] = locate(m_source, path);
    const auto found = std::ranges::find_if(m_columns, [place = rest](const Column& each) {
        return place.empty() || isInColumn(place, each);
    });
    return index(lineOf(row), static_cast<int>(found - m_columns.begin()));
}

void TableModel::dropLinesExcept(const std::vector<Row*>& kept)
{
    std::set<const Row*> wanted;
    for (const Row* cell : kept)
        wanted.insert(cell->parent);
    const auto remembers = [](const std::unique_ptr<Row>& cell) {
        return cell && (cell->problem || !cell->editorState.isEmpty());
    };
    std::erase_if(m_knownLines, [&](const auto& entry) {
        return !wanted.contains(entry.second.get())
            && std::ranges::none_of(entry.second->children, remembers);
    });
}

void TableModel::setMarks(const std::vector<Result>& problems)
{
    m_marks.clear();
    for (const Result& problem : problems) {
        if (auto [row, rest] = locate(m_source, problem.path()); !problem && row != noRow)
            m_marks[row].push_back(
                Result::failure(problem.kind(), std::move(rest), problem.cause()));
    }
    announceValues();
}

std::vector<Result> TableModel::marksOf(std::size_t row) const
{
    const auto found = m_marks.find(row);
    return found == m_marks.end() ? std::vector<Result>() : found->second;
}

void TableModel::dropMarksAt(const Change& change)
{
    if (m_marks.empty() || change.isPreview())
        return;
    const auto dropIn = [&](std::size_t row, std::vector<Result>& marks) {
        if (const std::optional<std::string> place = m_source.placeIn(row, change)) {
            std::erase_if(marks, [&](const Result& mark) {
                return liesWithin(mark.path(), *place)
                    || (!mark.path().empty() && liesWithin(*place, mark.path()));
            });
        }
    };
    if (m_source.kind() == RowSource::Kind::Objects) {
        for (auto& [row, marks] : m_marks)
            dropIn(row, marks);
    } else if (const auto found = m_marks.find(m_source.rowOf(change)); found != m_marks.end()) {
        dropIn(found->first, found->second);
    }
}

QStringList TableModel::marksAt(const QModelIndex& index) const
{
    const std::size_t row = rowOf(index.row());
    QStringList messages = deadHandlesIn(m_source, row, column(index.column()));
    const auto found = m_marks.find(row);
    if (found == m_marks.end())
        return messages;
    for (const Result& mark : found->second) {
        if (index.column() == 0 && !mark.path().empty())
            messages += QString::fromStdString(mark.path()) + QLatin1String(": ")
                + QString::fromStdString(mark.cause());
        else if (index.column() == 0 || isInColumn(mark.path(), column(index.column())))
            messages += QString::fromStdString(mark.cause());
    }
    // A host may pass on those of a TableDocument, which has the dead handles too.
    messages.removeDuplicates();
    return messages;
}

QString TableModel::problemsAt(const QModelIndex& index) const
{
    QStringList messages = marksAt(index);
    if (const auto line = m_knownLines.find(rowOf(index.row())); line != m_knownLines.end()) {
        const auto& cell = line->second->children[static_cast<std::size_t>(index.column())];
        if (cell && cell->problem)
            messages.prepend(cell->problem->message);
    }
    return messages.join(u'\n');
}

int TableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int TableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const
{
    if (!checkIndex(index) || !index.isValid() || rowOf(index.row()) >= m_source.count())
        return {};
    switch (role) {
    case TableEditor::PathRole:
        return QString::fromStdString(
            cellPath(m_source.stepOf(rowOf(index.row())), column(index.column())));
    case TableEditor::ErrorRole:
        return problemsAt(index);
    case Qt::DisplayRole:
    case Qt::AccessibleTextRole:
    case Qt::AccessibleDescriptionRole:
    case Qt::ToolTipRole:
        return textOf(index, role);
    default:
        return {};
    }
}

QString TableModel::textOf(const QModelIndex& index, int role) const
{
    const std::size_t row = rowOf(index.row());
    const std::unique_ptr<Row> line = makeLine(row);
    const std::unique_ptr<Row> cell = makeCell(*line, column(index.column()), index.column());
    const QString problems = problemsAt(index);
    if (role == Qt::ToolTipRole)
        return problems.isEmpty() ? toolTipOf(*cell, m_context) : plainToolTip(problems);
    if (role == Qt::AccessibleDescriptionRole)
        return (spokenDescription(*cell, m_context.locale) + u' ' + problems).trimmed();
    return index.column() == 0 ? m_source.labelOf(row, m_context.locale)
                               : cellText(*cell, m_context.locale);
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return QAbstractTableModel::headerData(section, orientation, role);
    const Column& shown = column(section);
    if (role == Qt::DisplayRole)
        return shown.label;
    if (role == TableEditor::PathRole)
        return QString::fromStdString(pathText(shown.steps));
    if (role != Qt::ToolTipRole)
        return {};
    const std::string doc(shown.property ? shown.property->metadata().value(keys::ToolTip) : "");
    return plainToolTip(doc.empty() ? shown.label
                                    : shown.label + u'\n'
                                + translated(shown.property->declaringType(), doc));
}

} // namespace inspeqt::detail
