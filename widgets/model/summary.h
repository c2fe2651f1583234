#pragma once

// Puts values into a few words. Nothing here writes.

#include <inspeqt/propertyhandle.h>

#include <QLocale>

namespace inspeqt::detail {

struct ResolvedPath;

/// The value in a few words, the same for any size of it. Passwords are masked.
QString summaryOf(const PropertyHandle& handle, const QLocale& locale);
/// The same for one object's value, and it may throw. With `resolved`, the path to the value, its
/// members have what a metadata provider says of them.
QString summaryOf(ObjectRef value, const Metadata& metadata, const QLocale& locale,
                  const ResolvedPath* resolved = nullptr);

} // namespace inspeqt::detail
