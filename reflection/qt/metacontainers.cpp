// Containers that are known only through QMetaSequence and QMetaAssociation.

#include "qt/metatypes.h"
#include "types/copy.h"

#if QT_VERSION >= QT_VERSION_CHECK(6, 11, 0)
#include <QMetaAssociation>
#include <QMetaSequence>
#else
#include <QAssociativeIterable>
#include <QSequentialIterable>
#endif

#include <list>

namespace inspeqt::detail {
namespace {

#if QT_VERSION >= QT_VERSION_CHECK(6, 11, 0)
using MapView = QMetaAssociation::Iterable;
using ListView = QMetaSequence::Iterable;
#else
using MapView = QAssociativeIterable;
using ListView = QSequentialIterable;
#endif

template <class Visit>
void forEachPosition(const QMetaContainer& kind, const void* container, Visit visit)
{
    const auto destroy = [&](void* position) { kind.destroyConstIterator(position); };
    const std::unique_ptr<void, decltype(destroy)> at(kind.constBegin(container), destroy);
    const std::unique_ptr<void, decltype(destroy)> end(kind.constEnd(container), destroy);
    for (; !kind.compareConstIterator(at.get(), end.get()); kind.advanceConstIterator(at.get(), 1))
        visit(at.get());
}

/// A sequence is used in place. Qt copies its elements in and out.
struct Sequence
{
    using Items = std::vector<NativeValue>;

    static Items::iterator at(Items& items, std::size_t index)
    {
        return items.begin() + static_cast<std::ptrdiff_t>(index);
    }

    Items read(const void* list) const
    {
        Items items;
        forEachPosition(kind, list, [&](const void* position) {
            kind.valueAtConstIterator(position, items.emplace_back(element.metaType).get());
        });
        return items;
    }

    void rewrite(void* list, FunctionRef<void(Items&)> change) const
    {
        Items items = read(list);
        change(items);
        kind.clear(list);
        for (const NativeValue& item : items)
            kind.addValueAtEnd(list, item.get());
    }

    void load(const void* list, std::size_t index, void* value) const
    {
        const NativeValue item(element.metaType);
        void* position = kind.constBegin(list);
        kind.advanceConstIterator(position, static_cast<qsizetype>(index));
        kind.valueAtConstIterator(position, item.get());
        kind.destroyConstIterator(position);
        lifecycle(*element.type).destroy(value);
        element.construct(value, item.get());
    }

    void store(void* list, std::size_t index, const void* value) const
    {
        const NativeValue item(element.metaType);
        element.store(item.get(), value);
        void* position = kind.begin(list);
        kind.advanceIterator(position, static_cast<qsizetype>(index));
        kind.setValueAtIterator(position, item.get());
        kind.destroyIterator(position);
    }

    void insert(void* list, std::size_t index, const Items& added) const
    {
        if (static_cast<qsizetype>(index) < kind.size(list))
            return rewrite(
                list, [&](Items& all) { all.insert(at(all, index), added.begin(), added.end()); });
        for (const NativeValue& item : added)
            kind.addValueAtEnd(list, item.get());
    }

    Items take(void* list, std::size_t index, std::size_t count) const
    {
        Items taken;
        rewrite(list, [&](Items& all) {
            taken.assign(at(all, index), at(all, index + count));
            all.erase(at(all, index), at(all, index + count));
        });
        return taken;
    }

    QMetaSequence kind;
    Bridge element;
};

const Type& sequenceType(QMetaType metaType, const Sequence& sequence)
{
    // Kept here, as the type lets go of them once compiled code describes it.
    static auto* const made = new std::list<ArrayOps>;
    ArrayOps* const ops = &made->emplace_back();
    ops->size.bind([=](const void* list) { return std::size_t(sequence.kind.size(list)); });
    ops->load.bind(std::bind_front(&Sequence::load, sequence));
    ops->store.bind(std::bind_front(&Sequence::store, sequence));
    ops->insert.bind([=](void* list, std::size_t index) {
        sequence.insert(list, index, {NativeValue(sequence.element.metaType)});
    });
    ops->erase.bind(std::bind_front(&Sequence::take, sequence));
    ops->transfer.bind(
        [=](void* from, std::size_t index, std::size_t count, void* to, std::size_t position) {
            sequence.insert(to, position, sequence.take(from, index, count));
        });
    ops->move.bind([=](void* list, std::size_t from, std::size_t to) {
        sequence.insert(list, to, sequence.take(list, from, 1));
    });
    Shape shape;
    shape.kind = TypeKind::Array;
    shape.array = ops;
    shape.element = sequence.element.type;
    return internMetaType(metaType, shape);
}

/// The copy of a map or a set. It keeps no order; that is restored when it is copied back.
struct MapCopy
{
    struct Entry
    {
        const void* address() const { return (value.isValid() ? value : key).ref().address(); }

        Value key;
        Value value; ///< Invalid in a set.
    };
    using Entries = std::list<Entry>;

    /// Entries are mostly asked for in order, so the search starts at the last one found.
    Entries::iterator find(const void* key) const
    {
        const auto hasKey = [&](const Entry& entry) {
            return valuesEqual(*keyType, entry.key.ref().address(), key);
        };
        const auto start = lastFound.value_or(entries.begin());
        auto found = std::find_if(start, entries.end(), hasKey);
        if (found == entries.end()) {
            found = std::find_if(entries.begin(), start, hasKey);
            if (found == start)
                return entries.end();
        }
        return *(lastFound = found);
    }

    void* addressOf(const void* key) const
    {
        const auto found = find(key);
        return found == entries.end() ? nullptr : unconst(found->address());
    }

    const Type* keyType = nullptr;
    const Type* valueType = nullptr;
    mutable Entries entries = {};
    mutable std::optional<Entries::iterator> lastFound = {};
};

constexpr MapOps makeMapCopyOps()
{
    MapOps ops;
    ops.isOrdered = false;
    ops.size = [](const void* map) { return as<MapCopy>(map).entries.size(); };
    ops.find = [](const void* map, const void* key) -> const void* {
        return as<MapCopy>(map).addressOf(key);
    };
    ops.mutableFind = [](void* map, const void* key) { return as<MapCopy>(map).addressOf(key); };
    ops.forEach = [](const void* map, const void* first, MapOps::Visitor visit) {
        const auto& self = as<MapCopy>(map);
        auto at = first ? self.find(first) : self.entries.begin();
        while (at != self.entries.end() && visit(at->key.ref().address(), at->address()))
            ++at;
    };
    ops.insert = [](void* map, void* key) {
        auto& self = as<MapCopy>(map);
        self.entries.push_back({Value::copyOf({key, *self.keyType}),
                                self.valueType ? Value(*self.valueType) : Value()});
    };
    ops.erase = [](void* map, const void* key) {
        as<MapCopy>(map).entries.erase(as<MapCopy>(map).find(key));
        as<MapCopy>(map).lastFound.reset();
    };
    ops.transfer = [](void* from, const void* key, void* to, void* newKey) {
        auto& source = as<MapCopy>(from);
        const auto entry = key ? source.find(key) : source.entries.begin();
        source.lastFound.reset();
        if (newKey)
            entry->key = Value::copyOf({newKey, *source.keyType});
        if (to != from)
            as<MapCopy>(to).entries.splice(as<MapCopy>(to).entries.end(), source.entries, entry);
    };
    return ops;
}

/// It is never the type that typeOf() gives, whose values are laid out otherwise.
const Type& mapCopyType(QMetaType metaType, const Type& key, const Type* value)
{
    TypeData& data =
        newTypeStoredAs<MapCopy>(metaType.name(), value ? TypeKind::Map : TypeKind::Set);
    setMapOps(data.shape, makeMapCopyOps(), key, value);
    data.lifecycle.construct.bind([&key, value](void* to) { ::new (to) MapCopy{&key, value}; });
    return *data.self;
}

void describeSet(Bridge& bridge, const Sequence& set)
{
    bridge.type = &mapCopyType(bridge.metaType, *set.element.type, nullptr);
    bridge.fillMapCopy = [set](void* mapCopy, const void* native) {
        for (const NativeValue& item : set.read(native))
            as<MapCopy>(mapCopy).entries.push_back({set.element.toValue(item.get()), {}});
    };
    bridge.fillNative = [set](void* native, const void* mapCopy) {
        set.kind.clear(native);
        const NativeValue item(set.element.metaType);
        for (const MapCopy::Entry& entry : as<MapCopy>(mapCopy).entries) {
            set.element.store(item.get(), entry.address());
            set.kind.addValue(native, item.get());
        }
    };
}

void describeMap(Bridge& bridge, const QMetaAssociation& kind)
{
    const Bridge key = bridgeFor(kind.keyMetaType());
    const Bridge value = bridgeFor(kind.mappedMetaType());
    if (!kind.canSetMappedAtKey() || !kind.canClear() || key.type->kind() == TypeKind::Opaque)
        return;
    bridge.type = &mapCopyType(bridge.metaType, *key.type, value.type);
    bridge.fillMapCopy = [=](void* mapCopy, const void* native) {
        const NativeValue keyItem(key.metaType);
        const NativeValue valueItem(value.metaType);
        forEachPosition(kind, native, [&](const void* position) {
            kind.keyAtConstIterator(position, keyItem.get());
            kind.mappedAtConstIterator(position, valueItem.get());
            as<MapCopy>(mapCopy).entries.push_back(
                {key.toValue(keyItem.get()), value.toValue(valueItem.get())});
        });
    };
    bridge.fillNative = [=](void* native, const void* mapCopy) {
        kind.clear(native);
        const NativeValue keyItem(key.metaType);
        const NativeValue valueItem(value.metaType);
        for (const MapCopy::Entry& entry : as<MapCopy>(mapCopy).entries) {
            key.store(keyItem.get(), entry.key.ref().address());
            value.store(valueItem.get(), entry.address());
            kind.setMappedAtKey(native, keyItem.get(), valueItem.get());
        }
    };
}

} // namespace

void describeContainer(Bridge& bridge)
{
    if (!lifecycle(*bridge.type).construct)
        return;
    if (QMetaType::canConvert(bridge.metaType, QMetaType::fromType<MapView>())) {
        const QVariant sample(bridge.metaType);
        describeMap(bridge, sample.value<MapView>().metaContainer());
    } else if (QMetaType::canConvert(bridge.metaType, QMetaType::fromType<ListView>())) {
        const QVariant sample(bridge.metaType);
        const QMetaSequence kind = sample.value<ListView>().metaContainer();
        if (!kind.hasSize() || !kind.canClear() || !kind.canGetValueAtConstIterator())
            return;
        const Sequence sequence{kind, bridgeFor(kind.valueMetaType())};
        if (kind.canAddValueAtEnd() && kind.canSetValueAtIterator())
            bridge.type = &sequenceType(bridge.metaType, sequence);
        else if (kind.canAddValue() && sequence.element.type->kind() != TypeKind::Opaque)
            describeSet(bridge, sequence);
    }
}

} // namespace inspeqt::detail
