#pragma once

// Arrays of plain data, which snapshots copy and compare as bytes.

#include "values/valuetree.h"

namespace inspeqt::detail {

/// Where an element has its reflected values. The rest is padding, or is not reflected.
struct PackedLayout
{
    struct Field
    {
        std::size_t offset = 0;
        std::size_t size = 0;
    };

    bool equal(const std::byte* a, const std::byte* b) const;

    std::size_t size = 0;
    std::vector<Field> fields;
};

/// Reads a tree of TreeForm::Packed.
class PackedArray
{
public:
    explicit PackedArray(const ValueTree& tree)
        : m_data(*tree.snapshot)
    {
    }

    const PackedLayout& layout() const { return *m_data.layout; }
    const std::vector<std::byte>& bytes() const { return m_data.bytes; }
    std::size_t size() const { return bytes().size() / layout().size; }
    const std::byte* at(std::size_t index) const { return bytes().data() + index * layout().size; }

    /// These compare what is reflected.
    bool operator==(const PackedArray& other) const;
    bool matches(ObjectRef array) const;
    /// Overwrites an array of the same size, with the members that are not reflected.
    void copyTo(ObjectRef array) const;

private:
    const SnapshotData& m_data;
};

class ArrayPacker
{
public:
    /// Returns the array as Form::Packed. None unless the elements are trivially copyable, and hold
    /// no pointers, setters, validators or hooks.
    std::optional<ValueTree> pack(ObjectRef array);

private:
    std::map<const Type*, std::shared_ptr<const PackedLayout>> m_layouts;
};

ValueTree packedTree(const Type& array, std::shared_ptr<const PackedLayout> layout,
                     std::vector<std::byte> bytes);
/// Returns a Packed array as Form::Elements.
ValueTree unpacked(const ValueTree& tree);

/// The first element of an array whose elements lie side by side; else null.
const std::byte* contiguousElements(ObjectRef array);

} // namespace inspeqt::detail
