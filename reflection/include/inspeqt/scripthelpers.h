#pragma once

#include <inspeqt/property.h>

namespace inspeqt {

namespace detail {
/// Where a script helper finds its container: in place, or through a property's accessors.
class IQ_REFLECTION_EXPORT ContainerAccess
{
public:
    ContainerAccess(TypeKind kind, const Property* property, ObjectRef object);

    const Type* type() const { return m_type; }
    bool read(FunctionRef<void(const void*)> use) const;
    /// `change` returns false when it changed nothing.
    bool write(FunctionRef<bool(void*)> change) const;
    /// The container itself; null where accessors stand between.
    ObjectRef inPlace() const;
    /// The same, where it stays there for as long as its object lives.
    ObjectRef fixedPlace() const { return m_type && !m_property ? m_object : ObjectRef(); }
    void* address() const { return m_object.address(); }

private:
    const Type* m_type = nullptr;
    const Property* m_property;
    ObjectRef m_object;
};
} // namespace detail

// The three helpers work on a container whose type is known only at run time. Like Property they
// are the raw layer. Each call goes through the property's getter and setter, where it has them.
// A helper borrows its object. Calls that change something return false, and change nothing, on a
// bad index or type, a const object, a fixed size or a setter's refusal.

/// Works on any array.
class IQ_REFLECTION_EXPORT ScriptArrayHelper
{
public:
    /// No index.
    static constexpr std::size_t npos = static_cast<std::size_t>(-1);

    /// Works on a property of `container`.
    ScriptArrayHelper(const Property& property, ObjectRef container);
    /// Works in place on the array itself.
    static ScriptArrayHelper fromValue(ObjectRef array);

    /// False if there is no array here.
    bool isValid() const { return m_access.type() != nullptr; }
    /// 0 when invalid.
    std::size_t size() const;
    /// The element in place. Null for a bad index, under accessors, and in a `vector<bool>`.
    ObjectRef elementPtr(std::size_t index) const
    {
        if (!m_find)
            return reachElement(index);
        void* element = m_find(m_access.address(), index);
        return element ? ObjectRef(element, *m_elementType) : ObjectRef();
    }
    /// A copy; invalid for a bad index.
    Value value(std::size_t index) const;

    /// Copies a value of the element's type.
    bool setValue(std::size_t index, ObjectRef value);
    /// Appends a default element, and returns its index or npos.
    std::size_t addValue();
    /// Inserts default elements before `index`; size() appends.
    bool insertValues(std::size_t index, std::size_t count = 1);
    /// Removes `count` elements from `index` on.
    bool removeValues(std::size_t index, std::size_t count = 1);
    /// Moves one element, so that it is then at `to`.
    bool moveValue(std::size_t from, std::size_t to);
    /// Appends default elements, or removes the last.
    bool resize(std::size_t size);
    /// Removes every element.
    bool clear() { return resize(0); }

private:
    explicit ScriptArrayHelper(detail::ContainerAccess access);
    ObjectRef reachElement(std::size_t index) const;

    detail::ContainerAccess m_access;
    void* (*m_find)(void* array, std::size_t index) = nullptr;
    const Type* m_elementType = nullptr;
};

/// Works on any map.
class IQ_REFLECTION_EXPORT ScriptMapHelper
{
public:
    /// Works on a property of `container`.
    ScriptMapHelper(const Property& property, ObjectRef container);
    /// Works in place on the map itself.
    static ScriptMapHelper fromValue(ObjectRef map);

    /// False if there is no map here.
    bool isValid() const { return m_access.type() != nullptr; }
    /// 0 when invalid.
    std::size_t size() const;
    /// False also for a key of another type.
    bool contains(ObjectRef key) const;
    /// Copies, in the map's order.
    std::vector<Value> keys() const;
    /// The value in place. Null for an absent key, and under accessors.
    ObjectRef valuePtr(ObjectRef key) const;
    /// A copy; invalid for an absent key.
    Value value(ObjectRef key) const;

    /// Adds the key or overwrites its value. With no value, a new key gets the default.
    bool addPair(ObjectRef key, ObjectRef value = {});
    /// False also for an absent key.
    bool removePair(ObjectRef key);
    /// Removes every entry.
    bool clear();

private:
    explicit ScriptMapHelper(detail::ContainerAccess access);
    detail::ContainerAccess m_access;
};

/// Works on any set.
class IQ_REFLECTION_EXPORT ScriptSetHelper
{
public:
    /// Works on a property of `container`.
    ScriptSetHelper(const Property& property, ObjectRef container);
    /// Works in place on the set itself.
    static ScriptSetHelper fromValue(ObjectRef set);

    /// False if there is no set here.
    bool isValid() const { return m_access.type() != nullptr; }
    /// 0 when invalid.
    std::size_t size() const;
    /// False also for an element of another type.
    bool contains(ObjectRef element) const;
    /// Copies, in the set's order.
    std::vector<Value> elements() const;

    /// False also when the element is already there.
    bool addElement(ObjectRef element);
    /// False also for an absent element.
    bool removeElement(ObjectRef element);
    /// Removes every entry.
    bool clear();

private:
    explicit ScriptSetHelper(detail::ContainerAccess access);
    detail::ContainerAccess m_access;
};

} // namespace inspeqt
