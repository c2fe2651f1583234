#pragma once

// A row as text: for the model, tooltips, screen readers and the clipboard. No password is in any.

#include "model/inspectorcontext.h"
#include "model/row.h"

#include <QLocale>

namespace inspeqt::detail {

struct ValueTree;

QString valueTextOf(const Row& row, const QLocale& locale);
/// The value, the kind of control, and whether it is read-only or was refused.
QString spokenDescription(const Row& row, const QLocale& locale, const ProblemIndex& marks = {});
/// Rich text, in which the user's own words are escaped.
QString toolTipOf(const Row& row, const InspectorContext& context);
/// The same for the help pane, where every row has at least its label.
QString helpOf(const Row& row, const InspectorContext& context);
/// A tooltip that shows `text` as it is.
QString plainToolTip(const QString& text);

/// False where the path itself gives a password away, as that of a set's element does.
bool hasPublicPath(const Row& row);
/// The values directly in a section and in its subsections.
std::vector<const Row*> valuesIn(const Row& section);

/// Takes out of a struct's tree the members that have no row in the section.
void keepMembersOf(const Row& section, ValueTree& tree);

/// Fails unless the text parses as a value for the handle. It writes nothing.
Result checkValueText(const PropertyHandle& handle, std::string_view text);
/// Gives the value text of a value or a section. It fails for a password and for mixed values.
Result copyText(const Row& row, std::string& text);
/// Writes value text to the row. A section takes only its own members out of the text.
Result pasteInto(const Row& row, std::string_view text);

} // namespace inspeqt::detail
