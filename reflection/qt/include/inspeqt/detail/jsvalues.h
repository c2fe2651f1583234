#pragma once

// Shows a QJSValue as maps, lists and plain values. qttypes.h includes this where Qt Qml is linked.

#include <inspeqt/detail/jsvaluesupport.h>

#include <QJSEngine>
#include <QJSValueIterator>

#include <algorithm>

namespace inspeqt::detail {

/// A function, an array with holes, and an object inside itself or too deep stay QJSValues.
inline QVariant plainJsValue(const QJSValue& value, QList<QJSValue>& outer)
{
    constexpr qsizetype deepest = 100;
    QVariant whole = value.toVariant(QJSValue::RetainJSObjects);
    const auto isSame = [&](const QJSValue& other) { return other.strictlyEquals(value); };
    if (value.isCallable() || outer.size() > deepest
        || std::any_of(outer.cbegin(), outer.cend(), isSame))
        return value.isObject() ? QVariant::fromValue(value) : whole;
    if (whole.metaType() != QMetaType::fromType<QJSValue>())
        return whole;

    outer.append(value);
    if (value.isArray()) {
        const quint32 length = value.property(QStringLiteral("length")).toUInt();
        QVariantList list;
        for (quint32 i = 0; i < length && value.hasOwnProperty(QString::number(i)); ++i)
            list.append(plainJsValue(value.property(i), outer));
        if (list.size() == qsizetype(length))
            whole = list;
    } else {
        QVariantMap map;
        for (QJSValueIterator member(value); member.next();)
            map.insert(member.name(), plainJsValue(member.value(), outer));
        whole = map;
    }
    outer.removeLast();
    return whole;
}

/// Makes the value that a plain one stands for. An object or an array that differs from the old one
/// is a copy, with the old one's prototype and order; all else is the very same.
class JsValueMaker
{
public:
    explicit JsValueMaker(QJSEngine* engine)
        : m_engine(engine)
    {
    }

    QJSValue make(const QVariant& plain, const QJSValue& old)
    {
        switch (plain.typeId()) {
        case QMetaType::UnknownType:
            return {};
        case QMetaType::Nullptr:
            return {QJSValue::NullValue};
        case QMetaType::Bool:
            return {plain.toBool()};
        case QMetaType::Int:
        case QMetaType::Double:
            return {plain.toDouble()};
        case QMetaType::QString:
            return {plain.toString()};
        default:
            break;
        }
        if (plain.metaType() == QMetaType::fromType<QJSValue>())
            return m_kept.emplace_back(plain.value<QJSValue>());
        const QVariant whole = old.toVariant(QJSValue::RetainJSObjects);
        if (whole.metaType() == plain.metaType() && whole == plain)
            return old;
        const bool isOpen = whole.metaType() == QMetaType::fromType<QJSValue>();
        if (plain.typeId() == QMetaType::QVariantList)
            return makeArray(plain.toList(), old.isArray() ? old : QJSValue());
        if (plain.typeId() == QMetaType::QVariantMap)
            return makeObject(plain.toMap(),
                              isOpen && !old.isArray() && !old.isCallable() ? old : QJSValue());
        m_hasFailed = m_hasFailed || !m_engine;
        return m_engine ? m_engine->toScriptValue(plain) : old;
    }

    bool hasFailed() const { return m_hasFailed; }

private:
    QJSValue makeArray(const QVariantList& list, const QJSValue& old)
    {
        bool isSame =
            old.isArray() && old.property(QStringLiteral("length")).toInt() == list.size();
        QList<QJSValue> elements;
        for (const QVariant& element : list) {
            const QJSValue was = old.property(static_cast<quint32>(elements.size()));
            elements.append(make(element, was));
            isSame = isSame && elements.last().strictlyEquals(was);
        }
        if (isSame)
            return old;
        checkCopyable(old);
        QJSValue made = m_engine ? m_engine->newArray() : emptyLike(old, "Array");
        for (qsizetype i = 0; i < elements.size(); ++i)
            made.setProperty(static_cast<quint32>(i), elements[i]);
        return made;
    }

    QJSValue makeObject(QVariantMap map, const QJSValue& old)
    {
        bool isSame = old.isObject();
        QList<std::pair<QString, QJSValue>> members;
        for (QJSValueIterator member(old); old.isObject() && member.next();) {
            const bool stays = map.contains(member.name());
            if (stays)
                members.append({member.name(), make(map.take(member.name()), member.value())});
            isSame = isSame && stays && members.last().second.strictlyEquals(member.value());
        }
        if (isSame && map.isEmpty())
            return old;
        for (auto added = map.cbegin(); added != map.cend(); ++added)
            members.append({added.key(), make(added.value(), {})});
        checkCopyable(old);
        QJSValue made = m_engine ? m_engine->newObject() : emptyLike(old, "Object");
        for (const auto& [name, value] : members)
            made.setProperty(name, value);
        if (old.isObject() && made.isObject())
            made.setPrototype(old.prototype());
        return made;
    }

    /// What refers back to an object from inside it would go on referring to the old one.
    void checkCopyable(const QJSValue& old)
    {
        const auto isOld = [&](const QJSValue& kept) { return kept.strictlyEquals(old); };
        m_hasFailed =
            m_hasFailed || (old.isObject() && std::any_of(m_kept.cbegin(), m_kept.cend(), isOld));
    }

    /// A QJSValue does not tell its engine, but the constructor of a plain one leads there.
    QJSValue emptyLike(const QJSValue& old, const char* className)
    {
        const QJSValue constructor = old.property(QStringLiteral("constructor"));
        const bool isPlain =
            constructor.property(QStringLiteral("name")).toString() == QLatin1String(className);
        m_hasFailed = m_hasFailed || !isPlain;
        return isPlain ? constructor.callAsConstructor() : QJSValue();
    }

    QJSEngine* m_engine;
    QList<QJSValue> m_kept;
    bool m_hasFailed = false;
};

inline const JsValueSupport jsValueSupport(
    [](const QVariant& value) {
        QList<QJSValue> outer;
        return plainJsValue(value.value<QJSValue>(), outer);
    },
    [](const QVariant& plain, const QVariant& old, QObject& owner) {
        JsValueMaker maker(qjsEngine(&owner));
        const QJSValue made = maker.make(plain, old.value<QJSValue>());
        return maker.hasFailed() ? QVariant() : QVariant::fromValue(made);
    });

} // namespace inspeqt::detail
