#include "qt/qmlvalues.h"

#include "base/failure.h"

#include <inspeqt/detail/jsvaluesupport.h>

#include <cstring>
#include <mutex>

namespace inspeqt::detail {
namespace {

/// The public members that every QQmlListProperty<T> starts with.
struct QmlList
{
    QObject* object;
    void* data;
    void (*append)(QmlList*, QObject*);
    qsizetype (*count)(QmlList*);
    QObject* (*at)(QmlList*, qsizetype);
};

/// Each library that includes jsvalues.h has one, and may be unloaded.
struct Supports
{
    std::mutex mutex;
    std::vector<const JsValueSupport*> living;
};

Supports& supports()
{
    static auto* const instance = new Supports;
    return *instance;
}

/// Null unless it is QJSValue, and the program can read one.
const JsValueSupport* supportFor(QMetaType metaType)
{
    if (metaType.id() < QMetaType::User || qstrcmp(metaType.name(), "QJSValue") != 0)
        return nullptr;
    const std::lock_guard lock(supports().mutex);
    return supports().living.empty() ? nullptr : supports().living.front();
}

QObjectList objectsIn(QVariant& read)
{
    QmlList list{};
    std::memcpy(&list, read.constData(), sizeof list);
    auto* const whole = static_cast<QmlList*>(read.data());
    QObjectList objects;
    const qsizetype count = list.count && list.at ? list.count(whole) : 0;
    for (qsizetype i = 0; i < count; ++i)
        objects.append(list.at(whole, i));
    return objects;
}

} // namespace

JsValueSupport::JsValueSupport(ToPlain to, FromPlain from)
    : toPlain(to)
    , fromPlain(from)
{
    const std::lock_guard lock(supports().mutex);
    supports().living.push_back(this);
}

JsValueSupport::~JsValueSupport()
{
    const std::lock_guard lock(supports().mutex);
    std::erase(supports().living, this);
}

bool isQmlList(QMetaType metaType)
{
    return metaType.sizeOf() >= qsizetype(sizeof(QmlList))
        && QByteArrayView(metaType.name()).startsWith("QQmlListProperty<");
}

QMetaType shownType(const QMetaProperty& property)
{
    if (isQmlList(property.metaType()))
        return QMetaType::fromType<QObjectList>();
    return supportFor(property.metaType()) ? QMetaType::fromType<QVariant>() : property.metaType();
}

QVariant toShownValue(QVariant read)
{
    if (isQmlList(read.metaType()))
        return QVariant::fromValue(objectsIn(read));
    const JsValueSupport* support = supportFor(read.metaType());
    return support ? support->toPlain(read) : read;
}

QVariant fromShownValue(QVariant shown, const QMetaProperty& property, QObject& owner)
{
    // Qt converts a QObject* to a pointer to a QML class only if it is not null.
    if (property.metaType().flags().testFlag(QMetaType::PointerToQObject)
        && !shown.value<QObject*>())
        return QVariant(property.metaType());
    const JsValueSupport* support = supportFor(property.metaType());
    const bool isNested =
        shown.typeId() == QMetaType::QVariantMap || shown.typeId() == QMetaType::QVariantList;
    if (!support && !(isNested && property.metaType() == QMetaType::fromType<QVariant>()))
        return shown;
    const QVariant old = property.read(&owner);
    support = supportFor(old.metaType());
    if (!support)
        return shown;
    QVariant made = support->fromPlain(shown, old, owner);
    if (!made.isValid())
        throw Failure(
            "the JavaScript value cannot be copied: it holds itself, or its object has no engine");
    return made;
}

} // namespace inspeqt::detail
