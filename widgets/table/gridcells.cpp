// The grid's cells: how they are built and laid out, and how long they live.

#include "controls/cellmouse.h"
#include "controls/editing.h"
#include "model/cells/offeredpaste.h"
#include "model/rowtext.h"
#include "model/values.h"
#include "table/gridview.h"
#include "table/tableeditorprivate.h"
#include "types/typedata.h"

#include <QScopedValueRollback>

namespace inspeqt::detail {

namespace {

/// A larger container is edited in the panel, and not as one line of text.
constexpr std::size_t mostTypedElements = 1000;
/// How many cells are looked at to fit all columns to their contents.
constexpr int cellsToSample = 600;

/// A struct or a container has no rows under it here, so its summary becomes a field for its text.
void makeValueField(PartData& part, Row& row, const InspectorContext& context)
{
    const PropertyHandle handle = row.handle();
    part = PartData(part.context);
    part.kind = PartLook::Kind::Field;
    part.text = cellText(row, context.locale);
    part.texts = {{}};
    part.isMasked = isPassword(part.context.metadata());
    const bool isTooLong = contentsOf(handle).most > mostTypedElements;
    part.isEnabled = part.context.isEditable() && !isTooLong;
    if (isTooLong)
        part.toolTip =
            inspeqt::TableEditor::tr("This is too long to be typed here. Edit it in the panel.");
    part.editText = [kept = RowRef(&row)] {
        std::string text;
        return kept.get() && copyText(*kept.get(), text) ? fromBytes(text) : QString();
    };
    part.write = [kept = RowRef(&row), &context](std::span<const std::string> texts, EditPhase) {
        return kept.get() ? pasteValueText(*kept.get(), texts.front(), context) : Result();
    };
    part.validate = std::bind_front(checkValueText, handle);
}

int wantedWidth(const PartData& part, const Theme& theme)
{
    if (part.stretch <= 0)
        return naturalWidth(part, theme);
    if (part.paint || part.createWidget)
        return qRound(std::min(part.stretch, 1.0) * 9 * theme.unit);
    const QFontMetrics metrics(theme.font);
    const bool hasEnd =
        part.kind == PartLook::Kind::Choice || part.glyph != CellGlyph::None || part.suggestions;
    const int width = metrics.horizontalAdvance(part.text)
        + (part.suffix.isEmpty() ? 0 : metrics.horizontalAdvance(part.suffix) + 2 * theme.gap)
        + (part.icon.isNull() ? 0 : theme.unit + theme.gap) + (hasEnd ? theme.fieldHeight : 0)
        + 2 * theme.padding + theme.gap;
    return std::max(width, 4 * theme.unit + 1);
}

} // namespace

std::shared_ptr<CellData> GridView::buildCell(Row& row)
{
    if (row.position == 0)
        return buildName(row);
    if (isHiddenByCondition(row))
        return std::make_shared<CellData>();
    const std::shared_ptr<CellData> cell = CellView::buildCell(row);
    cell->lineCount = 1;
    const auto summary = std::ranges::find_if(cell->parts, &PartData::standsForChildren);
    if (summary != cell->parts.end() && row.isValue()) {
        makeValueField(*summary, row, inspectorContext());
        std::erase_if(cell->parts, [](const PartData& part) { return part.standsForChildren; });
    }
    // As in a spreadsheet, what is not set is an empty cell, and typing sets it.
    if (row.type && row.type->kind() == TypeKind::Optional) {
        // Delete empties a number or a box. In so narrow a cell, a click would hit a button for
        // that.
        const Type& content = *row.type->elementType();
        std::erase_if(cell->parts, [&](const PartData& part) {
            return part.kind == PartLook::Kind::Button
                && (isNumber(content)
                    || (content.kind() == TypeKind::Bool && part.glyph == CellGlyph::Remove));
        });
        for (PartData& part : cell->parts) {
            part.placeholder.clear();
            part.isOnDemand = part.kind == PartLook::Kind::Button;
        }
    }
    return cell;
}

std::shared_ptr<CellData> GridView::buildName(Row& row)
{
    const RowSource& source = m_cells.source();
    const std::size_t number = row.parent->first;
    auto cell = std::make_shared<CellData>();
    if (number >= source.count())
        return cell;
    const bool isNamed = source.kind() == RowSource::Kind::Named;
    ContextData context = contextOf(row);
    context.type = &typeOf<std::string>();
    context.isEditable = !isNamed || ContainerRights(source.container()).canRemove;
    PartData& part = CellData::partOf(cell->add(PartLook::Kind::Field, context.publish()));
    part.text = source.labelOf(number, inspectorContext().locale);
    part.isMasked = part.text == maskedText();
    part.isEnabled = true;
    if (isNamed && context.isEditable) {
        part.texts = {source.stepOf(number).text};
        part.write = [this, kept = RowRef(&row)](std::span<const std::string> texts, EditPhase) {
            return kept.get() ? m_cells.source().rename(kept.get()->parent->first, texts.front())
                              : Result();
        };
    }
    return cell;
}

int GridView::sizeHintForColumn(int column) const
{
    const int label = QFontMetrics(m_theme.bold).horizontalAdvance(m_cells.column(column).label);
    int width = label + 2 * m_theme.padding + m_theme.unit + m_theme.gap;
    const int lines = m_cells.rowCount();
    const int samples = std::min(lines, std::clamp(cellsToSample / m_cells.columnCount(), 3, 40));
    for (int i = 0; i < samples; ++i) {
        const int line =
            samples == 1 ? 0 : static_cast<int>(qint64(i) * (lines - 1) / (samples - 1));
        const std::shared_ptr<CellData> cell = cellOf(m_cells.cellAt(m_cells.index(line, column)));
        // Parts that stretch share the room evenly, so each needs as much as the widest.
        int fixed = 0;
        int widest = 0;
        double shares = 0;
        for (const PartData& part : cell->parts) {
            const int wanted = wantedWidth(part, m_theme);
            fixed += m_theme.gap + (part.stretch > 0 ? 0 : wanted);
            widest = std::max(widest, part.stretch > 0 ? qRound(wanted / part.stretch) : 0);
            shares += part.stretch;
        }
        width = std::max(width, fixed + qRound(widest * shares) + (column == 0 ? m_theme.gap : 0));
    }
    return std::clamp(width, (column == 0 ? 3 : 4) * m_theme.unit,
                      (column == 0 ? 14 : 18) * m_theme.unit);
}

PartGeometry GridView::partsOf(const Row& row, const CellData& cell) const
{
    PartGeometry geometry(cell, visualRect(m_cells.indexOf(row)), layoutDirection());
    if (geometry.rect.isEmpty())
        return geometry;
    // A field brings its own padding; other parts line up with its text.
    const auto isBoxed = [](const PartData& part) {
        return part.kind == PartLook::Kind::Field || part.kind == PartLook::Kind::Choice;
    };
    const int edge = std::max(2, m_theme.gap / 2);
    const int start =
        cell.parts.empty() || isBoxed(cell.parts.front()) ? edge : edge + m_theme.padding;
    const QRect& rect = geometry.rect;
    geometry.place(cell, false,
                   {rect.left() + start, rect.top() + (rect.height() - 1 - m_theme.fieldHeight) / 2,
                    rect.width() - start - edge - 1, m_theme.fieldHeight},
                   m_theme);
    geometry.mirrorParts();
    return geometry;
}

QRect GridView::valueRect(const Row& row) const
{
    return visualRect(m_cells.indexOf(row));
}

void GridView::position(QWidget& child, const Row& row, const QRect& rect) const
{
    child.setGeometry(rect);
    // It slides under the names. An empty mask would be none, so one pixel outside it is added.
    if (row.position > 0 && rect.intersects(columnRect(0)))
        child.setMask(QRegion(scrollingRect().translated(-rect.topLeft()) & child.rect())
                      + QRect(-1, -1, 1, 1));
    else
        child.clearMask();
}

Row* GridView::currentRow() const
{
    return currentIndex().isValid() ? &m_cells.cellAt(currentIndex()) : nullptr;
}

void GridView::reveal(Row& row)
{
    const QModelIndex index = m_cells.indexOf(row);
    scrollTo(index);
    if (index != currentIndex())
        selectCell(index);
}

std::vector<Row*> GridView::cellsInView() const
{
    std::vector<Row*> cells;
    const std::vector<int> columns = columnsInView();
    for (auto [line, end] = linesInView(); isVisible() && line < end; ++line) {
        for (const int column : columns)
            cells.push_back(&m_cells.cellAt(m_cells.index(line, column)));
    }
    return cells;
}

void GridView::refresh()
{
    m_mouse->dropIfGone();
    m_editing->dropIfGone();
    dropCellsExcept({});
    m_cells.announceValues();
    viewport()->update();
    m_settleTimer.start();
    Q_EMIT refreshed();
}

void GridView::settle()
{
    if (isBusy()) {
        m_settleTimer.start();
        return;
    }
    std::vector<Row*> cells = cellsInView();
    placeWidgets(cells);
    cells = cellsInView();
    for (const Row* inUse : {static_cast<const Row*>(currentRow()), m_editing->openRow()}) {
        if (inUse)
            cells.push_back(const_cast<Row*>(inUse));
    }
    dropCellsExcept(cells);
    m_cells.dropLinesExcept(cells);
    Q_EMIT settled();
}

void GridView::showNewCell(Row& row, const CellData&)
{
    viewport()->update(valueRect(row));
}

void GridView::showProblem(Row& row)
{
    viewport()->update(valueRect(row));
    Q_EMIT problemChanged();
}

void GridView::whileBusy(FunctionRef<void()> work) const
{
    const QScopedValueRollback guard(m_busyCount, m_busyCount + 1);
    work();
}

void GridView::notice(const QString& message)
{
    m_table.showNotice(message);
}

void GridView::onRefresh(QObject* receiver, std::function<void()> update)
{
    connect(this, &GridView::refreshed, receiver, std::move(update));
}

} // namespace inspeqt::detail
