#pragma once

#include "controls/cellview.h"
#include "controls/choicepopup.h"
#include "controls/fieldedit.h"
#include "controls/popuphost.h"

namespace inspeqt::detail {

/// Operates the parts of cells: fields, lists and buttons, and Tab from one to the next.
class Editing : public QObject
{
public:
    explicit Editing(CellView& view);

    /// Does what a click on the part does. `typed` starts a field's text or a list's search.
    bool activate(const PartRef& spot, const QString& typed = {});
    void browse(const PartRef& spot);
    /// Gives the part the keyboard: a field opens, and others wait for Space.
    void focus(const PartRef& spot);
    /// Goes to the next or the previous part that can be edited. False if there is none, or no part
    /// had the keyboard.
    bool moveFocus(bool forwards);
    /// The same within one cell; with no part it starts at the cell's edge.
    bool focusNext(const PartRef& from, bool forwards);
    /// Opens the row's main part for a host that asks. False if it has none that can be edited.
    bool open(Row& row);
    /// The same for the check box in its heading.
    bool openHeadingToggle(Row& row);

    /// Handles a key on a row whose field is not open. True if it was used.
    bool handleKey(Row& row, const QKeyEvent& event);
    bool wantsKey(Row& row, const QKeyEvent& event) const;
    void compose(Row& row, QInputMethodEvent& event);

    /// Writes what was typed or previewed. False if that was refused; text that does not parse
    /// stays in the open field.
    bool commit();
    /// As commit(), but the field always closes; such text then stays at the row.
    void leave();
    void cancel();
    /// Cancels what is open on a row at or under `path`, other than `path` itself.
    void cancelBelow(std::string_view path);
    void leaveOtherRows(const Row* current);
    /// Keeps the open field, if its row has gone, in the row that has taken its place.
    void continueIn(Row& successor);
    void dropIfGone();
    void place();

    void showPopup(Row& row, const PropertyHandle& handle, QWidget* popup);

    /// Whether a field or a popup is open.
    bool isOpen() const { return m_field || m_popups.row(); }
    /// The row that has an open field or popup; else null.
    const Row* openRow() const { return m_field ? m_typed.row.get() : m_popups.row(); }
    int focusedPart(const Row& row) const;
    int typedPart(const Row& row) const { return m_field ? m_typed.partIn(row) : -1; }

private:
    enum class Outcome { Written, Refused, Unreadable };

    bool moveFocusFrom(const PartRef& from, bool forwards);
    PartRef spotForKeys(Row& row) const;
    void openField(const PartRef& spot, const PartData& part, const QString& typed);
    void openList(const PartRef& spot, const PartData& part, const QString& typed);
    bool isTouched(const Row& row, const PartData& part) const;
    Outcome commitField();
    void cancelField();
    void closeField();
    void step(int count, StepSize size);

    CellView& m_view;
    PopupHost m_popups;
    QPointer<ChoicePopup> m_list;
    QPointer<FieldEdit> m_field;
    PartRef m_typed;
    /// Set once the arrow keys have previewed a value in the open field.
    std::optional<PropertyHandle> m_stepped;
    /// The values that the arrow keys have reached, which a deferred preview does not write.
    std::vector<std::string> m_steppedTexts;
    /// The open field's row has gone, and the user may not have noticed yet.
    bool m_dropsTyping = false;
    PartRef m_focused;
    /// Where a popup should open.
    PartRef m_activated;
};

} // namespace inspeqt::detail
