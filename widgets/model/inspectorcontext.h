#pragma once

#include "model/problemindex.h"

#include <inspeqt/editorregistry.h>
#include <inspeqt/editsession.h>

#include <QLocale>
#include <QStringList>

namespace inspeqt::detail {

struct ButtonMemory;

/// Inspector::ValueFilter, for the code below Inspector.
enum ValueFilter { ModifiedValues = 0x1, MixedValues = 0x2 };
using ValueFilters = QFlags<ValueFilter>;

/// Each category's full name and its translated label.
using Categories = std::vector<std::pair<QString, QString>>;

/// The objects that a panel or a grid shows, and the host's settings for them.
struct InspectorContext
{
    /// The session's handle; with `showsPartialRows`, on those objects that have the path.
    PropertyHandle handleAt(std::string_view path) const;

    EditSession session;
    EditorRegistry editors;
    std::function<bool(const PropertyHandle&)> propertyFilter;
    std::function<std::vector<ReferenceChoice>(const PropertyHandle&)> referenceProvider;
    std::function<std::vector<SectionAction>(const PropertyHandle&)> sectionActions;
    std::function<void(const UndoRecord&)> undoSink;
    /// The rows stand for the columns of a table, which no one object's values may hide.
    bool listsColumns = false;
    bool showsPartialRows = false;
    QStringList categoryFilter;
    /// The paths that are pinned for the selection's type.
    std::vector<std::string> favorites;
    ProblemIndex marks;
    std::shared_ptr<ButtonMemory> calls;
    QString baseDirectory;
    QLocale locale;
};

} // namespace inspeqt::detail
