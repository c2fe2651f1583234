#pragma once

// Puts values into words. Nothing here writes or throws.

#include <inspeqt/propertyhandle.h>

#include <QLocale>

namespace inspeqt::detail {

/// The value in a few words, the same for any size of it. Passwords are masked.
QString summaryOf(const PropertyHandle& handle, const QLocale& locale);
/// What a search looks at: a scalar in full, a title, or the class that a pointer holds.
QString searchableText(const PropertyHandle& handle, const QLocale& locale);
QString searchableText(ObjectRef value, const Metadata& metadata, const QLocale& locale);

} // namespace inspeqt::detail
