// Which part has the keyboard, and what working a part does. Typing is in typing.cpp.

#include "controls/editing.h"

#include "controls/embeddedwidgets.h"
#include "model/cells/parttext.h"
#include "model/values.h"

#include <QCoreApplication>
#include <QKeyEvent>

namespace inspeqt::detail {

namespace {

using Kind = PartLook::Kind;

bool isTyping(const QKeyEvent& event)
{
    // Ctrl with Alt is how Windows reports AltGr.
    const Qt::KeyboardModifiers held = event.modifiers() & (Qt::ControlModifier | Qt::AltModifier);
    return !event.text().isEmpty() && event.text().front().isPrint() && event.key() != Qt::Key_Space
        && held != Qt::ControlModifier && held != Qt::AltModifier;
}

int nextTabStop(const CellData& cell, int from, int direction)
{
    for (int i = from + direction; const PartData* part = cell.part(i); i += direction) {
        if (part->acts() && part->isTabStop)
            return i;
    }
    return -1;
}

/// Does in another cell's list what choosing `chosen` does in its own.
Result chooseAlike(const CellChoice& chosen, const PartData& part)
{
    const QString& name = chosen.name.isEmpty() ? chosen.label : chosen.name;
    const std::optional<CellChoice> own = choiceNamed(part, name);
    if (!own)
        return enterText(part, name);
    const bool isDone =
        part.isChecklist && (own->state == Qt::Checked) != (chosen.state == Qt::Checked);
    return isDone ? Result() : own->apply();
}

/// Makes the list's choices, and what is typed into it, go to all the selected cells.
void extendToSelection(ChoicePopup::Source& source, CellView& view, const PartRef& spot)
{
    source.choices = [&view, spot, list = source.choices] {
        std::vector<CellChoice> choices = list();
        for (CellChoice& choice : choices) {
            choice.apply = [&view, spot, chosen = choice] {
                return view.editSelection(
                    spot, [&](const PartData& each) { return chooseAlike(chosen, each); });
            };
        }
        return choices;
    };
    if (source.takeText) {
        source.takeText = [&view, spot](const QString& text) {
            return view.editSelection(spot,
                                      [&](const PartData& each) { return enterText(each, text); });
        };
    }
}

} // namespace

Editing::Editing(CellView& view)
    : m_view(view)
    , m_popups(view)
{
}

bool Editing::activate(const PartRef& spot, const QString& typed)
{
    leave();
    Row* row = spot.row.get();
    if (!row)
        return false;
    const std::shared_ptr<CellData> cell = m_view.freshCell(*row);
    const PartData* part = cell->part(spot.part);
    if (!part || !part->acts())
        return false;
    m_activated = spot;
    m_view.setRowInUse(row);
    const auto tick = [isOn = part->checkState != Qt::Checked](const PartData& box) {
        return box.context.handle().setValue(isOn);
    };
    if (part->kind == Kind::CheckBox && m_view.isOneOfSeveral(*row))
        m_view.attempt(spot, [&] { return m_view.editSelection(spot, tick); });
    else if (part->action)
        m_view.attempt(spot, [&] { return part->action(part->context); });
    else if (part->choices)
        openList(spot, *part, typed);
    else if (part->createWidget)
        m_view.widgets().open(spot);
    else
        openField(spot, *part, typed);
    return true;
}

void Editing::browse(const PartRef& spot)
{
    leave();
    Row* row = spot.row.get();
    const std::shared_ptr<CellData> cell = row ? m_view.freshCell(*row) : nullptr;
    const PartData* part = cell ? cell->part(spot.part) : nullptr;
    m_activated = spot;
    if (!part || !part->isEnabled)
        return;
    if (part->suggestions) {
        PartData list(part->context);
        list.choices = part->suggestions;
        m_view.setRowInUse(row);
        openList(spot, list, {});
    } else if (part->browse) {
        m_view.attempt(spot, [&] { return part->browse(part->context); });
    }
}

void Editing::openList(const PartRef& spot, const PartData& part, const QString& typed)
{
    ChoicePopup::Source source;
    source.choices = part.choices;
    source.isChecklist = part.isChecklist;
    source.moveOn = [this, spot](bool forwards) { moveFocusFrom(spot, forwards); };
    source.prompt = spot.row.get()->label();
    source.run = [this, spot](const std::function<Result()>& apply) {
        if (spot.row.get() && apply)
            m_view.attempt(spot, apply);
    };
    const PropertyHandle handle = part.context.handle();
    if (part.write) {
        source.takeText = [handle, write = part.write](const QString& text) {
            return write(std::vector(handle.targets().size(), toBytes(text)), EditPhase::Commit);
        };
    }
    if (m_view.isOneOfSeveral(*spot.row.get()))
        extendToSelection(source, m_view, spot);
    m_view.attempt(spot, [&] {
        m_list = new ChoicePopup(source, typed, m_view.widget());
        part.context.showPopup(m_list);
        return Result();
    });
}

void Editing::showPopup(Row& row, const PropertyHandle& handle, QWidget* popup)
{
    QRect anchor = m_activated.row.get() == &row ? m_view.rectOf(m_activated) : QRect();
    if (anchor.isEmpty())
        anchor = m_view.valueRect(row);
    m_popups.show(row, handle, popup, anchor);
}

void Editing::focus(const PartRef& spot)
{
    leave();
    Row* row = spot.row.get();
    if (!row)
        return;
    m_view.reveal(*row);
    m_view.widget().setFocus(Qt::OtherFocusReason);
    m_view.setRowInUse(row);
    m_focused = spot;
    m_view.widget().viewport()->update();
    const std::shared_ptr<CellData> cell = m_view.cellOf(*row);
    if (const PartData* part = cell->part(spot.part);
        part && (part->isTyped() || part->createWidget))
        activate(spot);
}

bool Editing::moveFocus(bool forwards)
{
    const PartRef from = m_field     ? m_typed
        : m_view.widget().hasFocus() ? m_focused
                                     : m_view.widgets().spotLeftByTab(forwards);
    if (from.part < 0)
        return false;
    if (commitField() == Outcome::Unreadable)
        return true;
    return moveFocusFrom(from, forwards);
}

bool Editing::moveFocusFrom(const PartRef& from, bool forwards)
{
    // A renamed entry has a new row.
    Row* row = from.row.get() ? from.row.get() : m_view.rowInUse();
    if (row && (focusNext({row, from.part}, forwards) || m_view.moveOnFrom(*row, forwards)))
        return true;
    m_focused = {};
    m_view.widget().viewport()->update();
    return false;
}

bool Editing::focusNext(const PartRef& from, bool forwards)
{
    const std::shared_ptr<CellData> cell = m_view.cellOf(*from.row.get());
    const int start = from.part < 0 && !forwards ? static_cast<int>(cell->parts.size()) : from.part;
    const int stop = nextTabStop(*cell, start, forwards ? 1 : -1);
    if (stop >= 0)
        focus({from.row, stop});
    return stop >= 0;
}

PartRef Editing::spotForKeys(Row& row) const
{
    const int focused = m_focused.partIn(row);
    return {&row, focused >= 0 ? focused : m_view.cellOf(row)->mainPart()};
}

bool Editing::open(Row& row)
{
    const std::shared_ptr<CellData> cell = m_view.freshCell(row);
    const PartRef spot{&row, cell->mainPart()};
    const PartData* part = cell->part(spot.part);
    if (!part)
        return false;
    focus(spot);
    // A check box and a button would change the value at once; they wait for Space.
    if (part->kind != Kind::CheckBox && part->kind != Kind::Button
        && (part->choices || part->action))
        activate(spot);
    return true;
}

bool Editing::openHeadingToggle(Row& row)
{
    const std::shared_ptr<CellData> cell = m_view.freshCell(row);
    const auto box = std::ranges::find_if(cell->parts, &PartData::isHeadingToggle);
    if (box == cell->parts.end() || !box->acts())
        return false;
    focus({&row, static_cast<int>(box - cell->parts.begin())});
    return true;
}

bool Editing::wantsKey(Row& row, const QKeyEvent& event) const
{
    if (event.key() == Qt::Key_Tab || event.key() == Qt::Key_Backtab)
        return m_focused.partIn(row) >= 0 && !event.modifiers().testFlag(Qt::ControlModifier);
    const PartData* part = m_view.cellOf(row)->part(spotForKeys(row).part);
    if (part && part->isHeadingToggle && m_focused.partIn(row) < 0)
        return event.key() == Qt::Key_Space;
    return part && !part->isFlat
        && (isTyping(event) || isEnterKey(event) || event.key() == Qt::Key_Space);
}

bool Editing::handleKey(Row& row, const QKeyEvent& event)
{
    if (m_dropsTyping && !event.text().isEmpty()) {
        m_dropsTyping = !isEnterKey(event) && event.key() != Qt::Key_Escape;
        return true;
    }
    const bool isFocused = m_focused.partIn(row) >= 0;
    if (event.key() == Qt::Key_Escape && (isFocused || row.problem)) {
        m_focused = {};
        m_view.setProblem(row, std::nullopt);
        m_view.widget().viewport()->update();
        return true;
    }
    const PartRef spot = spotForKeys(row);
    const std::shared_ptr<CellData> cell = m_view.cellOf(row);
    const PartData* part = cell->part(spot.part);
    // Enter folds a heading, and Space ticks its box.
    if (!part || (part->isHeadingToggle && !isFocused && event.key() != Qt::Key_Space))
        return false;
    if (part->kind == Kind::CheckBox && isFocused && isEnterKey(event)) {
        m_focused = {};
        m_view.widget().viewport()->update();
    } else if (event.key() == Qt::Key_F4 && part->canBrowse()) {
        browse(spot);
    } else if (isEnterKey(event) || event.key() == Qt::Key_F2 || event.key() == Qt::Key_F4
               || (event.key() == Qt::Key_Space && !part->isTyped())) {
        activate(spot);
    } else if (isTyping(event) && part->kind == Kind::CheckBox && isFocused) {
        // The first letter of "true" or "false" decides; no other letter of them means anything.
        const QChar letter = event.text().front().toLower();
        if (const bool isOn = QStringView(u"t1").contains(letter);
            isOn || QStringView(u"f0").contains(letter))
            m_view.attempt(spot, [&] { return part->context.handle().setValue(isOn); });
    } else if (isTyping(event) && ((part->isTyped() && !part->isFlat) || part->choices)) {
        activate(spot, event.text());
    } else {
        return false;
    }
    return true;
}

void Editing::compose(Row& row, QInputMethodEvent& event)
{
    const PartRef spot = spotForKeys(row);
    const PartData* part = m_view.cellOf(row)->part(spot.part);
    if (!m_field && part && part->isTyped() && activate(spot) && m_field)
        QCoreApplication::sendEvent(m_field, &event);
}

bool Editing::commit()
{
    const RowRef listRow = m_list && m_list->isVisible() ? m_activated.row : RowRef();
    if (listRow.get())
        m_list->finish();
    const bool isListDone = !listRow.get() || !listRow.get()->problem;
    const bool isWidgetDone = m_view.widgets().commit();
    const bool isFieldDone = commitField() == Outcome::Written;
    return m_popups.commit() && isListDone && isWidgetDone && isFieldDone;
}

void Editing::leave()
{
    m_dropsTyping = false;
    if (commitField() == Outcome::Unreadable)
        cancelField();
}

void Editing::cancel()
{
    cancelField();
    m_popups.cancel();
}

void Editing::cancelBelow(std::string_view path)
{
    const auto isBelow = [&](const Row* row) {
        return row && row->isWithin(path) && row->id() != path;
    };
    if (m_field && isBelow(m_typed.row.get()))
        cancelField();
    if (isBelow(m_popups.row()))
        m_popups.cancel();
}

void Editing::leaveOtherRows(const Row* current)
{
    m_dropsTyping = false;
    if (m_focused.row.get() != current)
        m_focused = {};
}

void Editing::continueIn(Row& successor)
{
    if (!m_field || m_typed.row.get())
        return;
    if (const PartData* part = m_view.cellOf(successor)->part(m_typed.part);
        part && part->isTyped() && part->acts())
        m_typed.row = &successor;
}

void Editing::dropIfGone()
{
    if (m_field && !m_typed.row.get()) {
        cancelField();
        m_dropsTyping = true;
    }
    m_popups.dropIfGone();
}

int Editing::focusedPart(const Row& row) const
{
    if (m_field)
        return m_typed.partIn(row);
    return m_view.widget().hasFocus() ? m_focused.partIn(row) : -1;
}

} // namespace inspeqt::detail
