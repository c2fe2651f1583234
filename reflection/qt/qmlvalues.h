#pragma once

// Qt Qml's property types, read without linking that library.

#include <QMetaProperty>

namespace inspeqt::detail {

/// The type that a property is shown as: a QJSValue is a QVariant, and a QQmlListProperty is a
/// list of objects.
QMetaType shownType(const QMetaProperty& property);
/// Nobody can tell whether such a list deletes what is taken out of it, so it is only read.
bool isQmlList(QMetaType metaType);

/// What QMetaProperty::read() gave, as a value of the type that is shown.
QVariant toShownValue(QVariant read);
/// The other way, for QMetaProperty::write(). Throws Failure.
QVariant fromShownValue(QVariant shown, const QMetaProperty& property, QObject& owner);

} // namespace inspeqt::detail
