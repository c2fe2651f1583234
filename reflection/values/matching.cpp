#include "values/matching.h"

#include "base/failure.h"
#include "types/access.h"
#include "types/layout.h"
#include "values/objectgraph.h"
#include "values/packedarray.h"
#include "values/text/scalartext.h"

namespace inspeqt::detail {
namespace {

using Form = ValueTree::Form;

class Matcher
{
public:
    /// With `found`, it goes on past a difference and lists them all.
    Matcher(const Root& root, AccessMode view, std::vector<Difference>* found = nullptr,
            Path path = {})
        : m_root(root)
        , m_view(view)
        , m_found(found)
        , m_path(std::move(path))
    {
    }

    bool match(const ValueTree& tree, ObjectRef value)
    {
        switch (tree.form) {
        case Form::Keep:
            return true;
        case Form::Scalar:
            return scalarsEqual(*tree.type, tree.value.ref().address(), value.address())
                || differs(value);
        case Form::Members:
            return members(tree, value);
        case Form::Elements:
            return tree.children.size() == containerSize(value) ? elements(tree, value)
                                                                : differs(value);
        case Form::Packed:
            return PackedArray(tree).matches(value) || differs(value);
        case Form::Entries:
            return entries(tree, value);
        case Form::None:
            return !pointerAddress(value) || differs(value);
        case Form::Reference:
            return pointsAsSaid(tree, value) || differs(value);
        case Form::Held:
            if ((tree.value.type() == tree.type && isReference(*tree.type)
                 && !pointsAsSaid(tree, value))
                || !holdsSameType(tree, value))
                return differs(value);
            if (comparesPointees && tree.snapshot
                && (tree.snapshot->isPointeeReallocated
                    || tree.snapshot->pointee != contentOf(value).address()))
                return false;
            return match(tree.children[0], contentOf(value));
        }
        return false;
    }

    bool comparesPointees = false;

private:
    bool differs(ObjectRef value)
    {
        if (m_found)
            m_found->push_back(
                {pathText(m_path), shapeOf(*value.type()).number ? scalarText(value) : ""});
        return false;
    }

    /// Returns false when there is no point in going on.
    template <class MakeStep>
    bool part(MakeStep step, const ValueTree& tree, ObjectRef value)
    {
        if (!m_found)
            return match(tree, value);
        m_path.push_back(step());
        match(tree, value);
        m_path.pop_back();
        return true;
    }

    bool pointsAsSaid(const ValueTree& tree, ObjectRef pointer) const
    {
        const std::string* path = tree.referencePath();
        if (!path)
            return pointerAddress(tree.value.ref()) == pointerAddress(pointer);
        try {
            return findPointee(m_root, parsePath(*path), *tree.type).object.address()
                == pointerAddress(pointer);
        } catch (const Failure&) {
            return false;
        }
    }

    bool members(const ValueTree& tree, ObjectRef object)
    {
        for (const ValueTree& child : tree.children) {
            if (child.form == Form::Keep)
                continue;
            const Property& property = *child.property;
            Value temporary;
            const ObjectRef value =
                readProperty(property, ownerAddress(property, object), m_view, temporary);
            if (property.hasGetter())
                m_root.checkAlive();
            if (!part([&] { return PathStep::member(memberKey(*tree.type, property)); }, child,
                      value))
                return false;
        }
        return true;
    }

    bool elements(const ValueTree& tree, ObjectRef array)
    {
        ArrayCursor cursor;
        for (std::size_t i = 0; i < tree.children.size(); ++i) {
            Value temporary;
            if (!part([i] { return PathStep::element(i); }, tree.children[i],
                      readElement(array, i, temporary, &cursor)))
                return false;
        }
        return true;
    }

    bool entries(const ValueTree& tree, ObjectRef container)
    {
        const Type* mapped = tree.type->valueType();
        const std::size_t stride = mapped ? 2 : 1;
        if (tree.children.size() / stride != containerSize(container))
            return differs(container);
        for (std::size_t i = 0; i < tree.children.size(); i += stride) {
            const Value key = makeKey(tree.children[i], *tree.type);
            const MapOps& ops = *shapeOf(*tree.type).map;
            const void* value = ops.find(container.address(), key.ref().address());
            if (!value
                || (ops.move
                    && ops.positionOf(container.address(), key.ref().address()) != i / stride))
                return differs(container);
            if (mapped
                && !part([&] { return keyStep(key.ref(), i / stride); }, tree.children[i + 1],
                         {value, *mapped}))
                return false;
        }
        return true;
    }

    const Root& m_root;
    AccessMode m_view;
    std::vector<Difference>* m_found;
    Path m_path;
};

} // namespace

bool matches(const Root& root, const ValueTree& tree, ObjectRef value, AccessMode view)
{
    return Matcher(root, view).match(tree, value);
}

bool isUnchanged(const Root& root, const ValueTree& snapshot, ObjectRef value, AccessMode view)
{
    Matcher matcher(root, view);
    matcher.comparesPointees = true;
    bool isSame = false;
    return guarded([&] { isSame = matcher.match(snapshot, value); }) && isSame;
}

std::vector<Difference> differences(const Root& root, const ValueTree& tree,
                                    const ResolvedPath& resolved, AccessMode view)
{
    std::vector<Difference> found;
    Matcher(root, view, &found, resolved.path).match(tree, resolved.value());
    return found;
}

bool holdsSameType(const ValueTree& tree, ObjectRef holder)
{
    return classOf(contentOf(holder).type()) == classOf(tree.children[0].type)
        && alternativeOf(holder) == tree.alternative;
}

} // namespace inspeqt::detail
