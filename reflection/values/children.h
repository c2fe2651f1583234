#pragma once

// Goes one level down: into a live object, or into a value tree.

#include "types/access.h"
#include "values/valuetree.h"
#include "values/walk.h"

namespace inspeqt::detail {

/// Reads a member of `object`. The result may live in `temporary`.
inline ObjectRef memberValue(ObjectRef object, const Property& property, AccessMode mode,
                             Value& temporary)
{
    return readProperty(property, ownerAddress(property, object), mode, temporary);
}

/// A member, an element or an entry of a live value. It is valid only during its visit.
struct IQ_REFLECTION_EXPORT ObjectChild
{
    /// Makes the step from the parent to it.
    PathStep step() const;

    const Type& parentType;
    std::size_t position;
    ObjectRef value;
    /// Set for an entry. In a set it equals the value.
    ObjectRef key = {};
    /// Set for a member.
    const Property* property = nullptr;
};

/// Returns false to stop.
using ChildVisitor = FunctionRef<bool(const ObjectChild&)>;

/// Visits the elements of an array, or the entries of a map or a set. False if it was stopped.
IQ_REFLECTION_EXPORT bool visitChildren(ObjectRef container, ChildVisitor visit);
/// The same for a container or a struct. Of a struct it reads only the members that `includes`.
IQ_REFLECTION_EXPORT bool visitChildren(ObjectRef value, AccessMode mode,
                                        FunctionRef<bool(const Property&)> includes,
                                        ChildVisitor visit);

/// The members, elements, entries or content of a tree, with a map's key and value as one child.
class IQ_REFLECTION_EXPORT TreeChildren
{
public:
    explicit TreeChildren(const ValueTree& tree)
        : m_tree(tree)
        , m_stride(tree.form == TreeForm::Entries && tree.type->valueType() ? 2 : 1)
    {
    }

    /// How many of ValueTree::children make one child.
    std::size_t stride() const { return m_stride; }
    std::size_t size() const { return m_tree.children.size() / m_stride; }
    /// An entry's key; for any other child, its value.
    const ValueTree& key(std::size_t i) const { return m_tree.children[i * m_stride]; }
    const ValueTree& value(std::size_t i) const { return m_tree.children[valueIndex(i)]; }
    /// Where value() is in ValueTree::children.
    std::size_t valueIndex(std::size_t i) const { return (i + 1) * m_stride - 1; }
    /// Makes the step from the tree to a child. Throws Failure if a key cannot be made.
    PathStep step(std::size_t i) const;

private:
    const ValueTree& m_tree;
    std::size_t m_stride;
};

} // namespace inspeqt::detail
