#pragma once

#include <inspeqt/cell.h>
#include <inspeqt/options.h>

namespace inspeqt {

namespace detail {
struct MemberList;
struct RegistryData;
} // namespace detail

/// Fills the value cell of a row. It runs for visible rows on every refresh, and must not write.
using EditorFunction = std::function<void(EditorCell&)>;
/// Tells whether an editor suits the context's type and specifiers.
using EditorCondition = std::function<bool(const EditorContext&)>;

/// An object that the host offers to a reference property.
struct ReferenceChoice
{
    QString label;
    Target target;
    QIcon icon = {};
};

/// Something that the host offers on a section of a Target::group().
struct SectionAction
{
    QString text;
    /// A failure is shown at the section. The panel refreshes afterwards.
    std::function<Result()> run;
    /// With a glyph or an icon it is a button on the heading, as well as an item of its menu.
    CellGlyph glyph = CellGlyph::None;
    QIcon icon = {};
};

/// The rows of one object or struct, for a layout function to change. Members go by name, and a
/// name that has no row is passed over. It lasts only while that function runs.
class IQ_WIDGETS_EXPORT PropertyLayout
{
public:
    /// The object or struct itself.
    const PropertyHandle& handle() const;

    /// Takes the row out of the panel.
    void hide(std::string_view name);
    /// The label is plain text.
    void setLabel(std::string_view name, const QString& label);
    /// Shown before the label.
    void setIcon(std::string_view name, const QIcon& icon);
    /// Shown in the heading of a category, such as "Light|Shadow".
    void setCategoryIcon(std::string_view category, const QIcon& icon);
    /// Turns the row of a bool into a check box in the heading above it, as `HeadingToggle` does.
    void setHeadingToggle(std::string_view name);
    /// Moves the row to a category, such as "Light|Shadow".
    void setCategory(std::string_view name, std::string_view category);
    /// Puts a row before another, in the other's category.
    void moveBefore(std::string_view name, std::string_view other);
    /// Adds a row for something further in, such as "body.mass"; the path is its name.
    void addProperty(std::string_view path, std::string_view category);
    /// Adds a row that stands for no property; its cell's handle is handle(). `name` is its label
    /// until setLabel() gives another.
    void addRow(std::string_view name, std::string_view category, EditorFunction editor);

private:
    friend struct detail::MemberList;
    explicit PropertyLayout(detail::MemberList& members)
        : d(&members)
    {
    }
    detail::MemberList* d;
};

/// Says which editor a value gets. The first match wins, in this order: one property, `Editor =
/// "name"`, a condition, the exact type, a base type, the kind. At each step a panel's own registry
/// comes before the shared one, and newer before older. Changes show at the next refresh.
///     panel.editors().addForType(typeOf<Curve>(), [](EditorCell& cell) {
///         cell.setLineCount(4);
///         cell.addWidget([](const EditorContext& context) { return new CurveEdit(context); });
///     });
class IQ_WIDGETS_EXPORT EditorRegistry
{
public:
    /// An empty one. Panels use only shared() and their own.
    EditorRegistry();
    EditorRegistry(const EditorRegistry&) = delete;
    EditorRegistry& operator=(const EditorRegistry&) = delete;
    ~EditorRegistry();

    /// The registry of all panels, which holds the built-in editors. Use it from the GUI thread.
    static EditorRegistry& shared();

    /// For one property, wherever it is shown.
    void addForProperty(const Property& property, EditorFunction editor);
    /// For `Editor = "name"` on a property or a type. With a condition, it also serves what a
    /// container or an optional holds, and leaves alone what the condition refuses.
    void addNamed(std::string_view name, EditorFunction editor, EditorCondition condition = {});
    /// A container's specifiers reach its elements, so a condition should check the type too.
    void addWhere(EditorCondition condition, EditorFunction editor);
    /// For the type, and for classes derived from it.
    void addForType(const Type& type, EditorFunction editor);
    /// For every type of a kind that has no better editor.
    void addForKind(TypeKind kind, EditorFunction editor);

    /// Lets `arrange` change the rows of a class and of those derived from it, on every refresh.
    /// All that apply run: the shared registry's first, and older before newer.
    void addLayout(const Type& type, std::function<void(PropertyLayout&)> arrange);

    /// `decorate` runs after the editor of each value's row and each section of a group, whatever
    /// that editor is. The parts that it adds stand at the row's end, in a column of their own. All
    /// decorators run: the shared registry's first, and older before newer. Grids have none.
    ///     panel.editors().addDecorator([](EditorCell& cell) {
    ///         cell.addButton("Add a key", addKey).setGlyph(CellGlyph::Add);
    ///     });
    void addDecorator(EditorFunction decorate);
    /// Lets data be dropped anywhere on an editable row or a grid's cell, whatever its editor. The
    /// first handler that accepts wins: a panel's own, and newer before older, all before the
    /// editor's. A failure is shown at the row.
    void addDropHandler(std::function<bool(const EditorContext&, const QMimeData&)> accepts,
                        std::function<Result(const EditorContext&, const QMimeData&)> drop);
    /// For `Icon = "name"`, and for a PropertyOption. A name that no registry has is looked for as
    /// a resource or a file, and then in the desktop's theme.
    void addIcon(std::string_view name, const QIcon& icon);

private:
    friend struct detail::RegistryData;
    std::unique_ptr<detail::RegistryData> d;
};

} // namespace inspeqt
