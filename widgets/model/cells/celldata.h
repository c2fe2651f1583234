#pragma once

// The private data of EditorCell, CellPart and EditorContext.

#include "model/inspectorcontext.h"
#include "model/row.h"
#include "numbers/numberfield.h"

#include <QPointer>

#include <deque>

namespace inspeqt::detail {

/// What editors may ask of the view that shows them.
class EditorHost
{
public:
    enum class Focus { Key, Value };

    virtual const InspectorContext& inspectorContext() const = 0;
    /// Returns the context for the row's own value, without its specifiers.
    virtual ContextData contextOf(Row& row) = 0;
    virtual void report(Row& row, const Result& result) = 0;
    /// Adds to the container that the row stands for, and goes to what was added.
    virtual Result append(Row& row) { return PropertyHandle(row.handle()).append(); }
    /// Shows what has just been added to a document, and opens its key or its value for typing.
    virtual void showAdded(const PropertyHandle& /*added*/, Focus /*focus*/) {}
    virtual void showPopup(Row& row, const PropertyHandle& handle, QWidget* popup) = 0;
    virtual void onRefresh(QObject* receiver, std::function<void()> update) = 0;

protected:
    ~EditorHost() = default;
};

struct ContextData
{
    static const ContextData& of(const EditorContext& context) { return *context.d; }
    EditorContext publish() const { return EditorContext(std::make_shared<ContextData>(*this)); }
    /// Null once the view is gone.
    EditorHost* livingHost() const { return viewGuard ? host : nullptr; }

    QWidget* view = nullptr;
    QPointer<QObject> viewGuard;
    EditorHost* host = nullptr;
    RowRef row;
    PropertyHandle handle;
    Retained<Type> type;
    Metadata metadata = {};
    bool isEditable = false;
};

/// An icon that can be compared: copies of one are equal.
struct ComparableIcon : QIcon
{
    ComparableIcon(const QIcon& icon = {})
        : QIcon(icon)
    {
    }
    bool operator==(const ComparableIcon& other) const { return cacheKey() == other.cacheKey(); }
};

/// All that decides how a part is painted, a paint function aside.
struct PartLook
{
    enum class Kind { Label, Field, CheckBox, Choice, Button, Painted, Widget };

    bool operator==(const PartLook&) const = default;
    bool isDecoration() const { return decorator >= 0; }

    Kind kind = Kind::Label;
    QString text;
    QString placeholder;
    QString suffix;
    QColor accent;
    std::optional<double> fill;
    CellGlyph glyph = CellGlyph::None;
    ComparableIcon icon;
    Qt::CheckState checkState = Qt::Unchecked;
    bool isMixed = false;
    bool isEnabled = true;
    bool isDimmed = false;
    /// A field that looks like a label, and opens on a double click or Enter.
    bool isFlat = false;
    /// Shown only on the row under the mouse and on the current row.
    bool isOnDemand = false;
    /// A list that shows as a small, quiet word, and that Enter passes over.
    bool isTag = false;
    /// It stands in the label's column, as a map's key does.
    bool isLeading = false;
    /// The check box in the heading of a section or a struct.
    bool isHeadingToggle = false;
    /// Which decorator has added it, and so in which column it stands; -1 for an editor's part.
    int decorator = -1;
    /// In heights of a field. With no width and no stretch, a part is as wide as its text.
    double width = 0;
    double stretch = 1;
};

struct PartData : PartLook
{
    explicit PartData(EditorContext owner)
        : context(std::move(owner))
    {
    }

    /// Shows `values` in place of what the field's handle holds.
    void setValues(std::vector<std::string> values);
    /// What typing `typed` into a number's field makes of `current`.
    Result readNumber(std::string_view typed, std::string_view current, std::string& value) const;
    /// Whether Enter, Space or a click does something.
    bool acts() const { return isEnabled && (action || write || choices || createWidget); }
    bool canBrowse() const { return browse || suggestions; }
    bool isTyped() const { return kind == Kind::Field && !action; }

    EditorContext context;
    QString toolTip;
    bool isTabStop = true;
    /// A summary, a count or an Add button, which makes sense only above the rows of its children.
    bool standsForChildren = false;

    /// A field's value text in each object; an empty one for a number that is unset.
    std::vector<std::string> texts;
    /// What the field opens with, where that is too costly to keep in `texts`.
    std::function<QString()> editText;
    std::optional<NumberField> number;
    /// Set for a number that keeps its spelling. It reads the digits that `number` would round.
    std::optional<NumberField> spelled;
    bool isMasked = false;
    bool isUnset = false;
    CellPart::Writer write;
    std::function<Result(std::string_view)> validate;

    std::function<std::vector<CellChoice>()> choices;
    std::function<std::vector<CellChoice>()> suggestions;
    bool isChecklist = false;
    QKeySequence shortcut;
    CellPart::Action action;
    CellPart::Action browse;
    std::function<void(const PaintContext&)> paint;
    std::function<QWidget*(const EditorContext&)> createWidget;
    std::function<bool(const QMimeData&)> acceptsDrop;
    std::function<Result(const QMimeData&)> drop;
};

/// All that is shown of one row.
struct CellData
{
    /// Runs the row's editors. One that throws gives a label with the message.
    static std::shared_ptr<CellData> build(Row& row, EditorHost& host);
    static CellData& of(const EditorCell& cell) { return *cell.m_data; }
    static PartData& partOf(const CellPart& part) { return *part.d; }

    EditorCell cellFor(const EditorContext& context) { return {context, *this}; }
    CellPart add(PartLook::Kind kind, const EditorContext& context);
    /// Null for an index that has none.
    const PartData* part(int index) const;
    /// The part that Enter works; -1 if there is none.
    int mainPart() const;
    bool looksLike(const CellData& other) const;

    /// The row's own value or group part, with its specifiers; none for any other row.
    std::optional<EditorContext> rowContext;
    QString label;
    ComparableIcon icon;
    std::deque<PartData> parts;
    /// Shown under the row: what is wrong with its value, or else what its button gave.
    std::vector<Problem> marks;
    QString note;
    /// The problems in the rows under it.
    ProblemCount marksInside;
    int lineCount = 1;
    bool isEnabled = true;
    bool canUnfold = false;
    bool canReset = false;
    bool canMove = false;
    bool isChanged = false;
    /// An edit of it waits for the host's answer.
    bool isPending = false;
    /// Only some of the objects have the value.
    bool isPartial = false;
    /// The row is a section, whose parts are buttons that Enter and Space pass over.
    bool isHeading = false;
    /// How deep editors have called for other editors.
    int nesting = 0;
    /// A hash of what the paint functions drew at the last poll.
    std::size_t pictureHash = 0;
};

/// What may be done to the elements of a container.
struct ContainerRights
{
    explicit ContainerRights(const PropertyHandle& container);

    /// Null unless the handle holds a container.
    Retained<Type> type;
    bool canAdd = false;
    bool canRemove = false;
    bool canMove = false;
    /// Whether a new element or entry can be put at any position.
    bool isOrdered = false;
};

/// Returns a function that removes the row's element or entry from its container.
std::function<Result()> removerOf(const Row& row);

inline Qt::CheckState checkedIf(bool isCurrent)
{
    return isCurrent ? Qt::Checked : Qt::Unchecked;
}

} // namespace inspeqt::detail
