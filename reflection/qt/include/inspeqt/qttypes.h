#pragma once

// Makes Qt's strings and containers known to reflection, and lets a Target track a QObject.

#include <inspeqt/objectref.h>

#include <QHash>
#include <QList>
#include <QMap>
#include <QSet>
#include <QString>

namespace inspeqt {

namespace detail {
/// Does its work once, however often it is called.
IQ_QT_EXPORT bool registerQtSupport();
/// Each file that includes this header refers to the library, so that no linker drops it.
[[maybe_unused]] static const bool hasQtSupport = registerQtSupport();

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

} // namespace inspeqt
