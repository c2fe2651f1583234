#pragma once

// What is particular to a document that has no types, such as any JSON file.

#include "edit/handles/schemaqueries.h"
#include "model/row.h"

namespace inspeqt::detail {

/// Labels the rows of an object's members as the guide says, and puts them in its sections. Unless
/// `row` is a range, a row for each absent member follows.
Rows arrangeMembers(Row& row, const Contents& contents, Rows rows);
/// A document's root has no row of its own, so this gives it the ones that act on it.
void addRootRows(Row& root, Rows& rows);

/// The start of an object or an array, much as a text editor would show it on one line.
QString previewOf(const PropertyHandle& handle, const QLocale& locale);
/// The keys and the scalars at any depth under some of a container's children, one a line. Empty if
/// they are too many to read at one go.
std::optional<QString> textsUnder(const PropertyHandle& handle, std::size_t first,
                                  std::size_t count);

/// An element, or a member by its position.
PropertyHandle childAt(const PropertyHandle& container, std::size_t position);

} // namespace inspeqt::detail
