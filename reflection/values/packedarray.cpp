#include "values/packedarray.h"

#include "types/access.h"
#include "types/copy.h"
#include "values/capture.h"

#include <algorithm>
#include <cstring>

namespace inspeqt::detail {
namespace {

const std::byte* bytesOf(ObjectRef value)
{
    return static_cast<const std::byte*>(value.address());
}

/// Whether equal values have equal bytes. A long double has padding.
bool isPlainNumber(const Type& type)
{
    const TypeData& data = TypeData::of(type);
    return data.shape.number && data.lifecycle.isTrivial && !data.wrapping && !data.identical
        && !data.spelling && type.size() <= sizeof(std::uint64_t);
}

/// Adds the fields of `value`, which should lie in the element at `start`. False if it is not
/// plain.
bool addFields(PackedLayout& layout, const std::byte* start, ObjectRef value)
{
    const Type& type = *value.type();
    // An accessor may lead out of its object.
    const std::size_t offset =
        reinterpret_cast<std::uintptr_t>(value.address()) - reinterpret_cast<std::uintptr_t>(start);
    if (offset >= layout.size || type.size() > layout.size - offset)
        return false;
    const bool isArray = type.kind() == TypeKind::Array && !shapeOf(type).array->transfer
        && contiguousElements(value) == bytesOf(value)
        && containerSize(value) * type.elementType()->size() == type.size();
    if (isPlainNumber(isArray ? *type.elementType() : type)) {
        layout.fields.push_back({offset, type.size()});
        return true;
    }
    if (isArray)
        return visitElements(value, [&](std::size_t, ObjectRef element) {
            return addFields(layout, start, element);
        });
    const TypeData& data = TypeData::of(type);
    if (type.kind() != TypeKind::Struct || data.wrapping || data.identical || isDynamicStruct(type))
        return type.kind() == TypeKind::Opaque;
    return std::ranges::all_of(type.properties(), [&](const Property& property) {
        const PropertyData& member = PropertyData::of(property);
        if (!member.isWritable())
            return true;
        return member.hasAddress() && !member.hooks.set && !member.hooks.changed
            && !member.hooks.validate
            && addFields(layout, start,
                         {member.address(ownerAddress(property, value)), property.type()});
    });
}

std::shared_ptr<const PackedLayout> layoutFor(const Type& element)
{
    if (!lifecycle(element).isTrivial || element.kind() == TypeKind::Opaque
        || element.alignment() > __STDCPP_DEFAULT_NEW_ALIGNMENT__)
        return nullptr;
    const Value sample(element);
    auto layout = std::make_shared<PackedLayout>();
    layout->size = element.size();
    return sample.isValid() && addFields(*layout, bytesOf(sample.ref()), sample.ref()) ? layout
                                                                                       : nullptr;
}

} // namespace

bool PackedLayout::equal(const std::byte* a, const std::byte* b) const
{
    return std::ranges::all_of(fields, [&](const Field& field) {
        return std::memcmp(a + field.offset, b + field.offset, field.size) == 0;
    });
}

bool PackedArray::operator==(const PackedArray& other) const
{
    if (size() != other.size())
        return false;
    if (size() == 0 || std::memcmp(at(0), other.at(0), bytes().size()) == 0)
        return true;
    for (std::size_t i = 0; i < size(); ++i) {
        if (!layout().equal(at(i), other.at(i)))
            return false;
    }
    return true;
}

bool PackedArray::matches(ObjectRef array) const
{
    if (size() != containerSize(array))
        return false;
    const std::byte* first = contiguousElements(array);
    if (first && std::memcmp(at(0), first, bytes().size()) == 0)
        return true;
    ArrayCursor cursor;
    Value temporary;
    for (std::size_t i = 0, count = size(); i < count; ++i) {
        if (!layout().equal(at(i),
                            first ? first + i * layout().size
                                  : bytesOf(readElement(array, i, temporary, &cursor))))
            return false;
    }
    return true;
}

void PackedArray::copyTo(ObjectRef array) const
{
    if (contiguousElements(array)) {
        std::memcpy(shapeOf(*array.type()).array->mutableAt(array.address(), 0, nullptr), at(0),
                    bytes().size());
        return;
    }
    ArrayCursor cursor;
    for (std::size_t i = 0; i < size(); ++i) {
        const auto copy = [&](ObjectRef element) {
            std::memcpy(element.address(), at(i), layout().size);
            return true;
        };
        changeElement(array, i, copy, &cursor);
    }
}

std::optional<ValueTree> ArrayPacker::pack(ObjectRef array)
{
    const Type& element = *array.type()->elementType();
    const auto [known, isNew] = m_layouts.try_emplace(&element);
    if (isNew)
        known->second = layoutFor(element);
    if (!known->second)
        return std::nullopt;
    const std::size_t size = containerSize(array);
    if (const std::byte* first = contiguousElements(array))
        return packedTree(*array.type(), known->second, {first, first + size * element.size()});
    std::vector<std::byte> bytes(size * element.size());
    ArrayCursor cursor;
    Value temporary;
    for (std::size_t i = 0; i < size; ++i) {
        std::memcpy(&bytes[i * element.size()], readElement(array, i, temporary, &cursor).address(),
                    element.size());
    }
    return packedTree(*array.type(), known->second, std::move(bytes));
}

ValueTree packedTree(const Type& array, std::shared_ptr<const PackedLayout> layout,
                     std::vector<std::byte> bytes)
{
    auto data = std::make_shared<SnapshotData>();
    data->layout = std::move(layout);
    data->bytes = std::move(bytes);
    ValueTree tree = ValueTree::of(TreeForm::Packed, array);
    tree.snapshot = std::move(data);
    return tree;
}

ValueTree unpacked(const ValueTree& tree)
{
    const PackedArray packed(tree);
    ValueTree elements = ValueTree::of(TreeForm::Elements, *tree.type);
    elements.property = tree.property;
    elements.keepsIdentity = !isScalar(*tree.type->elementType());
    elements.children.reserve(packed.size());
    for (std::size_t i = 0; i < packed.size(); ++i) {
        const ObjectRef element(static_cast<const void*>(packed.at(i)), *tree.type->elementType());
        ValueTree& child = elements.children.emplace_back(
            captureSnapshot({element}, element, AccessMode::Stored, {}));
        if (hasBytesOutsideFields(*element.type())) {
            auto data = std::make_shared<SnapshotData>();
            data->whole = ownCopyOf(element);
            child.snapshot = std::move(data);
        }
    }
    return elements;
}

const std::byte* contiguousElements(ObjectRef array)
{
    const ArrayOps& ops = *shapeOf(*array.type()).array;
    const std::size_t size = containerSize(array);
    if (!ops.isContiguous || size == 0)
        return nullptr;
    const auto at = [&](std::size_t index) {
        return static_cast<const std::byte*>(ops.at(array.address(), index, nullptr));
    };
    // A ring buffer may have a data() too.
    return at(size - 1) == at(0) + (size - 1) * array.type()->elementType()->size() ? at(0)
                                                                                    : nullptr;
}

} // namespace inspeqt::detail
