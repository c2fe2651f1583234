#pragma once

// What an editor works with: it describes a row's value cell as a few parts, and the panel paints
// them and makes them act. No widget exists until the user edits.

#include <inspeqt/propertyhandle.h>

#include <QColor>
#include <QIcon>
#include <QKeySequence>
#include <QPalette>
#include <QRect>
#include <QString>
#include <QVariant>

#include <functional>

class QMimeData;
class QPainter;
class QWidget;

namespace inspeqt {

namespace detail {
struct CellData;
struct ContextData;
struct PartData;
} // namespace detail

/// The value that an editor edits, and the row that shows it. Copies are cheap and may be kept:
/// once the row or the panel is gone, the calls that concern it do nothing.
class IQ_WIDGETS_EXPORT EditorContext
{
public:
    /// The value, in each selected object.
    const PropertyHandle& handle() const;
    /// The type to edit: the declared one, or what an optional, a variant or a pointer holds.
    const Type& type() const;
    /// As handle().metadata().
    const Metadata& metadata() const;
    /// Whether the handle could be edited when the cell was made.
    bool isEditable() const;
    /// The widget that holds the rows, for its font, palette and locale; null once it is gone.
    QWidget* view() const;
    /// See Inspector::setBaseDirectory().
    QString baseDirectory() const;
    /// The icon for a name, as the `Icon` specifier finds it; null if there is none.
    QIcon iconNamed(std::string_view name) const;

    /// Shows a failure's cause under the row; a success clears it. True for a success.
    bool report(const Result& result) const;
    /// Owns the widget and shows it at the part that was clicked; a QDialog stays a dialog. When it
    /// closes, what it has previewed through handle() is committed. Escape, a rejected dialog, a
    /// new selection and the death of the object close it and cancel the preview instead.
    void showPopup(QWidget* popup) const;
    /// Calls `update` after each edit, undo and refresh, for as long as `receiver` lives.
    void onRefresh(QObject* receiver, std::function<void()> update) const;

    /// What the editor keeps with the row, such as a lock, until the selection changes.
    QVariant state(const QString& name) const;
    /// Keeps a value for state().
    void setState(const QString& name, const QVariant& value) const;

private:
    friend struct detail::ContextData;
    explicit EditorContext(std::shared_ptr<const detail::ContextData> data);
    std::shared_ptr<const detail::ContextData> d;
};

/// What a paint function gets. The painter is clipped to `rect`, and restored afterwards.
struct PaintContext
{
    QPainter& painter;
    QRect rect;
    const QPalette& palette;
    const EditorContext& editor;
    bool isHovered = false;
};

/// One line of a list that EditorCell::addChoice() or EditorCell::addChecklist() opens.
struct CellChoice
{
    QString label;
    /// Does what choosing it means.
    std::function<Result()> apply;
    Qt::CheckState state = Qt::Unchecked;
    /// Another word that finds it, such as its name in code.
    QString name = {};
    QString toolTip = {};
    QIcon icon = {};
};

/// Pictures that are drawn in the palette's colours, at any size.
enum class CellGlyph { None, Add, Remove, Reset, More, Locked, Unlocked };

/// Sets up one part of a cell. It is valid only while the editor's function runs.
class IQ_WIDGETS_EXPORT CellPart
{
public:
    /// A failure is shown at the row.
    using Action = std::function<Result(const EditorContext&)>;
    /// Gets one text for each selected object.
    using Writer = std::function<Result(std::span<const std::string>, EditPhase)>;

    /// Replaces what is shown at rest.
    CellPart& setText(const QString& text);
    /// Shown, dimmed, in place of an empty text.
    CellPart& setPlaceholder(const QString& text);
    /// Plain text. It also names the part for screen readers.
    CellPart& setToolTip(const QString& text);
    /// A stripe at the start of a field, as on a vector's axes.
    CellPart& setAccent(const QColor& color);
    /// A button shows this in place of its text, which becomes its tooltip.
    CellPart& setGlyph(CellGlyph glyph);
    /// Shown before the text of a button, a label, a list or a field. A button or a label that has
    /// no text is then a square.
    CellPart& setIcon(const QIcon& icon);
    /// Parts follow their handle's read-only state unless this says otherwise.
    CellPart& setEnabled(bool enabled);
    /// A fixed width, in heights of a field: 1 is a square.
    CellPart& setWidth(double heights);
    /// A share of the width that the fixed parts leave.
    CellPart& setStretch(double share);

    /// A field gives what was typed, stepped or dragged to this, and not to its handle. To preview,
    /// pass the phase on to any handle of the selection: the panel ends the gesture.
    CellPart& setWriter(Writer write);
    /// Text that this refuses is not written, and stays in the field for correction.
    CellPart& setValidator(std::function<Result(std::string_view)> validate);
    /// What a click, Space or Enter does. On a field it replaces typing.
    CellPart& setAction(Action action);
    /// Puts a "…" at the end of a field; F4 works it too.
    CellPart& setBrowseAction(Action action);
    /// Puts an arrow at the end of a field, which opens these choices; F4 works it too.
    CellPart& setSuggestions(std::function<std::vector<CellChoice>()> choices);
    /// On a decorator's part: these keys work it while its row is current.
    CellPart& setShortcut(const QKeySequence& keys);
    /// On a widget part: the part is painted, and the widget exists only while it is in use.
    CellPart& setPainter(std::function<void(const PaintContext&)> paint);
    /// Lets data be dropped on the part.
    CellPart& setDropHandler(std::function<bool(const QMimeData&)> accepts,
                             std::function<Result(const QMimeData&)> drop);

private:
    friend struct detail::CellData;
    explicit CellPart(detail::PartData& part)
        : d(&part)
    {
    }
    detail::PartData* d;
};

/// The value cell of one row. An editor fills it from left to right, again on every refresh.
///     cell.addField(cell.handle().member("low")).setAccent(Qt::blue);
///     cell.addLabel("to");
///     cell.addField(cell.handle().member("high")).setAccent(Qt::red);
class IQ_WIDGETS_EXPORT EditorCell : public EditorContext
{
public:
    /// A cell lasts only while the editor runs. A callback keeps an EditorContext made from it.
    EditorCell(const EditorCell&) = delete;
    EditorCell& operator=(const EditorCell&) = delete;

    /// A number with scrubbing, units and arithmetic, a string, or any other value as value text.
    CellPart addField(const PropertyHandle& value);
    /// A field for something derived, such as an Euler angle or a colour in hexadecimal. `type` is
    /// a number or a string, and `texts` has its value text for each selected object.
    CellPart addField(const Type& type, const Metadata& metadata, std::vector<std::string> texts,
                      CellPart::Writer write);
    /// A box for a bool, which shows a mixed selection.
    CellPart addCheckBox(const PropertyHandle& value);
    /// A drop-down list that can be searched. `choices` is called when it opens.
    CellPart addChoice(const QString& text, std::function<std::vector<CellChoice>()> choices);
    /// The same with check boxes. It stays open, and asks again after each tick.
    CellPart addChecklist(const QString& text, std::function<std::vector<CellChoice>()> choices);
    /// A push button.
    CellPart addButton(const QString& text, CellPart::Action action);
    /// Plain text that does nothing.
    CellPart addLabel(const QString& text);
    /// A swatch, a thumbnail or a plot; CellPart::setAction() makes it act.
    CellPart addPainted(std::function<void(const PaintContext&)> paint);
    /// A real widget, which lives while the row is in view. It edits through the context's handle,
    /// and follows other changes with EditorContext::onRefresh(). One that holds back what is typed
    /// should write it on losing the focus: Inspector::commitPendingEdit() takes that from it.
    CellPart addWidget(std::function<QWidget*(const EditorContext&)> create);
    /// Adds the parts of whichever editor the registries have for another value.
    void addEditor(const PropertyHandle& value);
    /// Adds the parts of the editor for `content`, which this cell's value holds or stands for.
    void addContentEditor(const Type& content);

    /// Makes the row this many lines tall. Painted and widget parts take all of that.
    void setLineCount(int lines);
    /// Shows an icon before the row's label, in place of any that a specifier or a layout gives.
    void setIcon(const QIcon& icon);

private:
    friend struct detail::CellData;
    EditorCell(const EditorContext& context, detail::CellData& data);
    detail::CellData* m_data;
};

} // namespace inspeqt
