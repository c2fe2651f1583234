#pragma once

// Makes Qt's containers and smart pointers known to reflection. Its value types, QObject and
// Q_GADGET need no header: linking Inspeqt::Qt is enough.

#include <inspeqt/detail/qtanchor.h>
#include <inspeqt/objectref.h>

#include <QHash>
#include <QList>
#include <QMap>
#include <QPointer>
#include <QSet>
#include <QSharedPointer>
#include <QString>

#ifdef QT_QML_LIB
#include <inspeqt/detail/jsvalues.h>
#endif

namespace inspeqt {

namespace detail {
/// Qt's iterators give the key by a call, and the value when dereferenced.
template <class Map>
struct QtMapTraits : MapTraits<Map>
{
    template <class Iterator>
    static const typename Map::key_type& key(const Iterator& position)
    {
        return position.key();
    }
    template <class Iterator>
    static auto& value(const Iterator& position)
    {
        return position.value();
    }
};
} // namespace detail

template <>
struct TypeTraits<QString> : StringTraits<QString>
{
    static std::string toUtf8(const QString& string) { return string.toStdString(); }
    static QString fromUtf8(std::string_view text)
    {
        return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
    }
};

template <class T>
struct TypeTraits<QList<T>> : ArrayTraits<QList<T>>
{
};

template <class Key, class T>
struct TypeTraits<QMap<Key, T>> : detail::QtMapTraits<QMap<Key, T>>
{
};

template <class Key, class T>
struct TypeTraits<QHash<Key, T>> : detail::QtMapTraits<QHash<Key, T>>
{
    static constexpr bool isOrdered = false;
};

template <class T>
struct TypeTraits<QSet<T>> : SetTraits<QSet<T>>
{
    static constexpr bool isOrdered = false;
};

/// A QPointer cannot be read where its class is only declared.
template <class T>
    requires requires { sizeof(T); }
struct TypeTraits<QPointer<T>> : PointerTraits<QPointer<T>, T, Ownership::Borrowed>
{
};

template <detail::Pointable T>
struct TypeTraits<QSharedPointer<T>> : PointerTraits<QSharedPointer<T>, T, Ownership::Shared>
{
};

template <detail::Pointable T>
struct TypeTraits<QWeakPointer<T>> : PointerTraits<QWeakPointer<T>, T, Ownership::Weak>
{
    static T* get(const QWeakPointer<T>& pointer) { return pointer.toStrongRef().get(); }
};

} // namespace inspeqt
