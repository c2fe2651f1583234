#pragma once

// Pictures, gradients and the like as one piece of text; docs/qt-objects.md describes it.

namespace inspeqt::detail {

/// A string to reflection. It is encoded only when its text is asked for, and two are equal when
/// their content is.
template <class T>
struct Packed
{
    T value;
};

void describePackedTypes();

/// Throws Failure in a program where making a QPixmap would abort.
void checkPixmapsExist();

} // namespace inspeqt::detail
