// Containers of types that the compiler has not seen. Each instance knows its elements' type, so
// that one table of functions serves them all.

#include "base/failure.h"
#include "types/scalars.h"
#include "types/typefactory.h"
#include "values/text/valuetext.h"

#include <inspeqt/runtimetype.h>

#include <algorithm>

namespace inspeqt {
namespace detail {
namespace {

Value makeDefault(const Type& type)
{
    Value value(type);
    if (!value.isValid())
        throw Failure("a " + type.name() + " cannot be made");
    return value;
}

struct RuntimeArray
{
    std::vector<Value>::iterator at(std::size_t index)
    {
        return items.begin() + static_cast<std::ptrdiff_t>(index);
    }

    const Shape* shape = nullptr;
    std::vector<Value> items = {};
};

constexpr ArrayOps makeRuntimeArrayOps()
{
    ArrayOps ops;
    ops.size = [](const void* array) { return as<RuntimeArray>(array).items.size(); };
    ops.at = [](const void* array, std::size_t index, ArrayCursor*) -> const void* {
        return as<RuntimeArray>(array).items[index].ref().address();
    };
    ops.mutableAt = [](void* array, std::size_t index, ArrayCursor*) {
        return as<RuntimeArray>(array).items[index].ref().address();
    };
    ops.insert = [](void* array, std::size_t index) {
        auto& self = as<RuntimeArray>(array);
        self.items.insert(self.at(index), makeDefault(*self.shape->element));
    };
    ops.erase = [](void* array, std::size_t index, std::size_t count) {
        auto& self = as<RuntimeArray>(array);
        self.items.erase(self.at(index), self.at(index + count));
    };
    ops.transfer = [](void* from, std::size_t index, std::size_t count, void* to, std::size_t at) {
        auto& source = as<RuntimeArray>(from);
        auto& target = as<RuntimeArray>(to);
        target.items.insert(target.at(at), std::move_iterator(source.at(index)),
                            std::move_iterator(source.at(index + count)));
        source.items.erase(source.at(index), source.at(index + count));
    };
    ops.move = [](void* array, std::size_t from, std::size_t to) {
        auto& self = as<RuntimeArray>(array);
        if (from < to)
            std::rotate(self.at(from), self.at(from + 1), self.at(to + 1));
        else
            std::rotate(self.at(to), self.at(from), self.at(from + 1));
    };
    return ops;
}

struct RuntimeOptional
{
    const Shape* shape = nullptr;
    Value content = {};
};

constexpr HolderOps makeRuntimeOptionalOps()
{
    HolderOps ops;
    ops.get = [](const void* holder) -> const void* {
        return as<RuntimeOptional>(holder).content.ref().address();
    };
    ops.reset = [](void* holder) { as<RuntimeOptional>(holder).content = {}; };
    ops.emplace = [](void* holder, std::size_t) {
        auto& self = as<RuntimeOptional>(holder);
        self.content = Value(*self.shape->element);
        return self.content.isValid();
    };
    return ops;
}

struct RuntimeMap
{
    using Order = std::variant<Integer, long double, std::string>;
    struct Entry
    {
        void* address() const { return (value.isValid() ? value : key).ref().address(); }

        Value key;
        Value value; ///< Invalid in a set.
    };

    Order orderOf(const void* address) const
    {
        const ObjectRef key(address, *shape->key);
        if (key.type()->kind() == TypeKind::Real)
            return loadReal(key);
        if (shapeOf(*key.type()).number)
            return loadInteger(key);
        return valueText(key);
    }
    void* find(const void* key) const
    {
        const auto found = entries.find(orderOf(key));
        return found == entries.end() ? nullptr : found->second.address();
    }
    Value copyOfKey(const void* key) const { return Value::copyOf({key, *shape->key}); }

    const Shape* shape = nullptr;
    std::map<Order, Entry> entries = {};
};

constexpr MapOps makeRuntimeMapOps()
{
    MapOps ops;
    ops.size = [](const void* map) { return as<RuntimeMap>(map).entries.size(); };
    ops.find = [](const void* map, const void* key) -> const void* {
        return as<RuntimeMap>(map).find(key);
    };
    ops.mutableFind = [](void* map, const void* key) { return as<RuntimeMap>(map).find(key); };
    ops.forEach = [](const void* map, const void* first, MapOps::Visitor visit) {
        const auto& self = as<RuntimeMap>(map);
        auto at = first ? self.entries.find(self.orderOf(first)) : self.entries.begin();
        while (at != self.entries.end()
               && visit(at->second.key.ref().address(), at->second.address()))
            ++at;
    };
    ops.insert = [](void* map, void* key) {
        auto& self = as<RuntimeMap>(map);
        const Type* mapped = self.shape->element;
        self.entries.try_emplace(
            self.orderOf(key),
            RuntimeMap::Entry{self.copyOfKey(key), mapped ? makeDefault(*mapped) : Value()});
    };
    ops.erase = [](void* map, const void* key) {
        as<RuntimeMap>(map).entries.erase(as<RuntimeMap>(map).orderOf(key));
    };
    ops.transfer = [](void* from, const void* key, void* to, void* newKey) {
        auto& source = as<RuntimeMap>(from);
        auto node = source.entries.extract(key ? source.entries.find(source.orderOf(key))
                                               : source.entries.begin());
        if (newKey) {
            node.key() = source.orderOf(newKey);
            node.mapped().key = source.copyOfKey(newKey);
        }
        as<RuntimeMap>(to).entries.insert(std::move(node));
    };
    return ops;
}

/// Returns the one container of this kind with these key and element types.
template <class Storage>
const Type& containerType(TypeKind kind, std::string_view family, const Type* key,
                          const Type* element)
{
    static constexpr ArrayOps forArray = makeRuntimeArrayOps();
    static constexpr HolderOps forOptional = makeRuntimeOptionalOps();
    return madeOnce(std::pair(key, element), [&]() -> const Type& {
        TypeData& data = newTypeStoredAs<Storage>(
            std::string(family) + '<' + (key ? key->name() : "") + (key && element ? ", " : "")
                + (element ? element->name() : "") + '>',
            kind);
        data.shape.element = element;
        if (key)
            setMapOps(data.shape, makeRuntimeMapOps(), *key, element);
        else if (kind == TypeKind::Array)
            data.shape.array = &forArray;
        else
            data.shape.holder = &forOptional;
        data.lifecycle.construct.bind([&data](void* to) { ::new (to) Storage{&data.shape}; });
        addMoveFunctions<Storage>(data.lifecycle);
        return *data.self;
    });
}

} // namespace
} // namespace detail

const Type& arrayOf(const Type& element)
{
    return detail::containerType<detail::RuntimeArray>(TypeKind::Array, "Array", nullptr, &element);
}

const Type& optionalOf(const Type& element)
{
    return detail::containerType<detail::RuntimeOptional>(TypeKind::Optional, "Optional", nullptr,
                                                          &element);
}

const Type& setOf(const Type& element)
{
    return detail::containerType<detail::RuntimeMap>(TypeKind::Set, "Set", &element, nullptr);
}

const Type& mapOf(const Type& key, const Type& value)
{
    return detail::containerType<detail::RuntimeMap>(TypeKind::Map, "Map", &key, &value);
}

} // namespace inspeqt
