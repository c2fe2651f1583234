#include "types/footprint.h"

#include "base/failure.h"
#include "types/access.h"
#include "types/reach.h"

#include <algorithm>
#include <unordered_set>

namespace inspeqt::detail {
namespace {

constexpr std::uint64_t beyondAnyLimit = std::uint64_t{1} << 48;
/// The links and the block header of a map's or a set's entry.
constexpr std::uint64_t entryOverhead = 48;

class Measurer
{
public:
    /// Adds what the value owns. Its own size is its owner's to count.
    void add(ObjectRef value, std::size_t depth)
    {
        const Type& type = *value.type();
        ++total.values;
        if (depth > 2 * maxDepth)
            return;
        if (const StringOps* string = shapeOf(type).string)
            total.bytes += string->load(value.address(), m_buffer).size();
        else if (type.kind() == TypeKind::Struct)
            addMembers(value, depth + 1);
        else if (type.kind() == TypeKind::Array)
            addElements(value, depth + 1);
        else if (isKeyed(type))
            addEntries(value, depth + 1);
        else if (isHolder(type))
            addContent(value, depth + 1);
    }

    Footprint total;

private:
    void addMembers(ObjectRef object, std::size_t depth)
    {
        for (const Property& property : identified(object).type()->properties()) {
            const PropertyData& data = PropertyData::of(property);
            if (data.hasAddress())
                add({data.address(ownerAddress(property, object)), property.type()}, depth);
            else
                ++total.values;
        }
    }

    void addElements(ObjectRef array, std::size_t depth)
    {
        const Type& element = *array.type()->elementType();
        const ArrayOps& ops = *shapeOf(*array.type()).array;
        const std::size_t size = containerSize(array);
        if (ops.transfer)
            total += Footprint{element.size(), 0}.times(size);
        if (!ops.at || shapeOf(element).number) {
            total.values += size;
            return;
        }
        ArrayCursor cursor;
        for (std::size_t i = 0; i < size; ++i)
            add({ops.at(array.address(), i, &cursor), element}, depth);
    }

    void addEntries(ObjectRef container, std::size_t depth)
    {
        const Type& keyType = *container.type()->keyType();
        const Type* mapped = container.type()->valueType();
        const auto addEntry = [&](const void* key, const void* value) {
            total.bytes += entryOverhead + keyType.size() + (mapped ? mapped->size() : 0);
            add({key, keyType}, depth);
            if (mapped)
                add({value, *mapped}, depth);
            return true;
        };
        shapeOf(*container.type()).map->forEach(container.address(), nullptr, addEntry);
    }

    void addContent(ObjectRef holder, std::size_t depth)
    {
        const Type& type = *holder.type();
        if (isReference(type) && !hasOwnership(type, Ownership::Shared))
            return;
        const ObjectRef content = contentOf(holder);
        if (!content || (isReference(type) && !m_shared.insert(content.address()).second))
            return;
        if (type.kind() == TypeKind::Pointer)
            total.bytes += content.type()->size();
        add(content, depth);
    }

    std::string m_buffer;
    std::unordered_set<const void*> m_shared;
};

} // namespace

Footprint& Footprint::operator+=(const Footprint& other)
{
    bytes = std::min(bytes + other.bytes, beyondAnyLimit);
    values = std::min(values + other.values, beyondAnyLimit);
    return *this;
}

Footprint Footprint::times(std::size_t count) const
{
    const auto product = [count](std::uint64_t each) -> std::uint64_t {
        return each > 0 && count > beyondAnyLimit / each ? beyondAnyLimit : each * count;
    };
    return {product(bytes), product(values)};
}

Footprint footprintOf(ObjectRef value)
{
    if (!value)
        return {};
    const CallScope scope;
    Measurer measurer;
    measurer.total.bytes = value.type()->size();
    measurer.add(value, 0);
    return measurer.total;
}

Footprint defaultFootprintOf(const Type& type)
{
    // A constructor may throw, as that of a wrapper which refuses its content's default does.
    Value sample;
    tryRun([&] { sample = Value(type); });
    return sample.isValid() ? footprintOf(sample.ref()) : Footprint{type.size(), 1};
}

} // namespace inspeqt::detail
