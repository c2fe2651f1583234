#include "values/deadpointers.h"

#include "types/access.h"
#include "types/reach.h"
#include "values/children.h"
#include "values/lifetime.h"
#include "values/objectgraph.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

bool isRaw(const Type& type)
{
    return hasOwnership(type, Ownership::Borrowed);
}

/// Drops the raw pointers in a value that fail a test. It follows none of them.
struct Sweep
{
    /// Returns whether it dropped any.
    bool run(ObjectRef value)
    {
        const Type& type = *value.type();
        if (!mayHaveRaw(type))
            return false;
        if (isRaw(type))
            return pointerAddress(value) && !keeps(value) && setPointee(value, {});
        if (type.kind() == TypeKind::Struct)
            return members(value);
        if (isContainer(type))
            return isKeyed(type) ? entries(value) : elements(value);
        if (!isHolder(type) || shapeOf(type).holder->holdsConst
            || hasOwnership(type, Ownership::Weak))
            return false;
        return changeContent(value, [&](ObjectRef content) {
            return content && (!isReference(type) || shared.insert(content.address()).second)
                && run(content);
        });
    }

    bool mayHaveRaw(const Type& type)
    {
        const auto [known, isNew] = types.try_emplace(&type);
        if (isNew) {
            known->second = mayOwn(type, [](const Type& part) {
                return isRaw(part) || (isKeyed(part) && isRaw(*part.keyType()));
            });
        }
        return known->second;
    }

    bool members(ObjectRef object)
    {
        bool dropped = false;
        for (const Property& property : identified(object).type()->properties()) {
            if (isRestorable(property, AccessMode::Field) && mayHaveRaw(property.type())) {
                dropped |=
                    changeProperty(property, ownerAddress(property, object), AccessMode::Field,
                                   [this](ObjectRef member) { return run(member); });
            }
        }
        return dropped;
    }

    bool elements(ObjectRef array)
    {
        bool dropped = false;
        ArrayCursor cursor;
        const auto sweep = [this](ObjectRef element) { return run(element); };
        for (std::size_t i = 0; i < containerSize(array); ++i)
            dropped |= changeElement(array, i, sweep, &cursor);
        return dropped;
    }

    bool entries(ObjectRef container)
    {
        const Type& type = *container.type();
        const MapOps& ops = *shapeOf(type).map;
        std::vector<Value> keys;
        visitChildren(container, [&](const ObjectChild& entry) {
            if (Value copy = copyKey(type, entry.key.address()); copy.isValid())
                keys.push_back(std::move(copy));
            return true;
        });
        bool dropped = false;
        for (Value& each : keys) {
            const ObjectRef key = each.ref();
            if (isRaw(*key.type()) && pointerAddress(key) && !keeps(key)) {
                ops.erase(container.address(), key.address());
                dropped = true;
            } else if (type.valueType()) {
                dropped |= changeEntry(container, key.address(),
                                       [this](ObjectRef value) { return run(value); });
            }
        }
        return dropped;
    }

    FunctionRef<bool(ObjectRef)> keeps;
    std::map<const Type*, bool> types = {};
    std::set<const void*> shared = {};
};

} // namespace

void Pointees::noteOutside(const Root& root)
{
    // The graph holds addresses, which a write to a shared container would make stale.
    std::vector<Value> pointers;
    const auto collect = [&](ObjectRef pointer) {
        if (!m_lifetimes.contains(pointerAddress(pointer)))
            pointers.push_back(Value::copyOf(pointer));
        return true;
    };
    Sweep{collect}.run(root.object);
    ObjectGraph graph(root);
    for (const Value& pointer : pointers) {
        if (!graph.homeOf(contentOf(pointer.ref())))
            m_lifetimes.emplace(pointerAddress(pointer.ref()), pointeeLifetime(pointer.ref()));
    }
}

void Pointees::note(const ValueTree& tree)
{
    if (tree.pointee && isRaw(*tree.type))
        m_lifetimes.emplace(pointerAddress(tree.value.ref()), tree.pointee);
    for (const ValueTree& child : tree.children)
        note(child);
}

bool Pointees::hasDead() const
{
    return std::ranges::any_of(m_lifetimes,
                               [](const auto& entry) { return !entry.second->isAlive(); });
}

void Pointees::dropDeadFrom(std::span<const ObjectRef> values)
{
    // A getter or a setter may use the values, and so come back here.
    std::set<const void*> dead;
    std::erase_if(m_lifetimes, [&](const auto& entry) {
        return !entry.second->isAlive() && dead.insert(entry.first).second;
    });
    const auto isLiving = [&](ObjectRef pointer) {
        return !dead.contains(pointerAddress(pointer));
    };
    for (std::size_t i = 0; !dead.empty() && i < values.size(); ++i)
        Sweep{isLiving}.run(values[i]);
}

} // namespace inspeqt::detail
