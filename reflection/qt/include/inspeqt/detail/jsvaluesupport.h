#pragma once

#include <inspeqt/detail/export.h>

#include <QVariant>

namespace inspeqt::detail {

/// Converts between a QJSValue and plain QVariants, for as long as it lives. Inspeqt does not link
/// Qt Qml; jsvalues.h compiles the two functions in a program that does.
class IQ_QT_EXPORT JsValueSupport
{
public:
    using ToPlain = QVariant (*)(const QVariant& value);
    /// Gives a QJSValue, or an invalid QVariant if it cannot be made.
    using FromPlain = QVariant (*)(const QVariant& plain, const QVariant& old, QObject& owner);

    JsValueSupport(ToPlain to, FromPlain from);
    JsValueSupport(const JsValueSupport&) = delete;
    JsValueSupport& operator=(const JsValueSupport&) = delete;
    ~JsValueSupport();

    ToPlain toPlain;
    FromPlain fromPlain;
};

} // namespace inspeqt::detail
