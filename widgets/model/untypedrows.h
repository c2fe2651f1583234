#pragma once

// The rows and previews of untyped values, such as those of any JSON file.

#include "edit/handles/schemaqueries.h"
#include "model/row.h"

namespace inspeqt::detail {

/// Labels the rows of an object's members as the schema says, and puts them in its sections. Unless
/// `row` is a range, a row for each absent member follows.
Rows arrangeMembers(Row& row, const Contents& contents, Rows rows);
/// Adds the rows that act on an untyped root, which has no row of its own.
void addRootRows(Row& root, Rows& rows);

/// The start of an object or an array, much as a text editor would show it on one line.
QString previewOf(const PropertyHandle& handle, const QLocale& locale);
/// Returns the keys and the scalars at any depth under `count` children from `first`, one a line;
/// none if they are too many to read at once.
std::optional<QString> textsUnder(const PropertyHandle& handle, std::size_t first,
                                  std::size_t count);

/// An element, or a member by its position.
PropertyHandle childAt(const PropertyHandle& container, std::size_t position);

} // namespace inspeqt::detail
