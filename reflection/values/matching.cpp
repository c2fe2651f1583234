#include "values/matching.h"

#include "base/failure.h"
#include "types/access.h"
#include "values/children.h"
#include "values/objectgraph.h"
#include "values/packedarray.h"
#include "values/text/scalartext.h"

namespace inspeqt::detail {
namespace {

struct Matcher
{
    bool match(const ValueTree& tree, ObjectRef value)
    {
        switch (tree.form) {
        case TreeForm::Keep:
            return true;
        case TreeForm::Scalar:
            return scalarsEqual(*tree.type, tree.value.ref().address(), value.address())
                || differs(value);
        case TreeForm::Members:
            return members(tree, value);
        case TreeForm::Elements:
            return elements(tree, value);
        case TreeForm::Packed:
            return PackedArray(tree).matches(value) || differs(value);
        case TreeForm::Entries:
            return entries(tree, value);
        case TreeForm::None:
            return !pointerAddress(value) || differs(value);
        case TreeForm::Reference:
            return pointsAsSaid(tree, value) || differs(value);
        case TreeForm::Held:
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

    bool differs(ObjectRef value)
    {
        if (found)
            found->push_back(
                {pathText(place), shapeOf(*value.type()).number ? scalarText(value) : ""});
        return false;
    }

    /// Compares one child. Returns false when there is no point in going on.
    bool child(const TreeChildren& children, std::size_t i, ObjectRef value)
    {
        if (!found)
            return match(children.value(i), value);
        place.push_back(children.step(i));
        match(children.value(i), value);
        place.pop_back();
        return true;
    }

    bool pointsAsSaid(const ValueTree& tree, ObjectRef pointer) const
    {
        const std::string* path = tree.referencePath();
        if (!path)
            return pointerAddress(tree.value.ref()) == pointerAddress(pointer);
        try {
            return findPointee(root, parsePath(*path), *tree.type).object.address()
                == pointerAddress(pointer);
        } catch (const Failure&) {
            return false;
        }
    }

    bool members(const ValueTree& tree, ObjectRef object)
    {
        const TreeChildren children(tree);
        for (std::size_t i = 0; i < children.size(); ++i) {
            if (children.value(i).form == TreeForm::Keep)
                continue;
            const Property& property = *children.value(i).property;
            Value temporary;
            const ObjectRef value = memberValue(object, property, mode, temporary);
            if (property.hasGetter())
                root.checkAlive();
            if (!child(children, i, value))
                return false;
        }
        return true;
    }

    bool elements(const ValueTree& tree, ObjectRef array)
    {
        const TreeChildren children(tree);
        if (children.size() != containerSize(array))
            return differs(array);
        return visitElements(array, [&](std::size_t i, ObjectRef element) {
            return i < children.size() && child(children, i, element);
        });
    }

    bool entries(const ValueTree& tree, ObjectRef container)
    {
        const TreeChildren children(tree);
        if (children.size() != containerSize(container))
            return differs(container);
        const MapOps& ops = *shapeOf(*tree.type).map;
        const Type* mapped = tree.type->valueType();
        for (std::size_t i = 0; i < children.size(); ++i) {
            const Value key = makeKey(children.key(i), *tree.type);
            const void* value = ops.find(container.address(), key.ref().address());
            if (!value
                || (ops.move && ops.positionOf(container.address(), key.ref().address()) != i))
                return differs(container);
            if (mapped && !child(children, i, {value, *mapped}))
                return false;
        }
        return true;
    }

    const Root& root;
    AccessMode mode;
    /// If set, it goes on past a difference and lists them all.
    std::vector<Difference>* found = nullptr;
    Path place = {};
    bool comparesPointees = false;
};

} // namespace

bool matches(const Root& root, const ValueTree& tree, ObjectRef value, AccessMode mode)
{
    return Matcher{root, mode}.match(tree, value);
}

bool isUnchanged(const Root& root, const ValueTree& snapshot, ObjectRef value, AccessMode mode)
{
    Matcher matcher{.root = root, .mode = mode, .comparesPointees = true};
    bool isSame = false;
    return tryRun([&] { isSame = matcher.match(snapshot, value); }) && isSame;
}

std::vector<Difference> differences(const Root& root, const ValueTree& tree,
                                    const ResolvedPath& resolved, AccessMode mode)
{
    std::vector<Difference> found;
    Matcher{root, mode, &found, resolved.path}.match(tree, resolved.value());
    return found;
}

bool holdsSameType(const ValueTree& tree, ObjectRef holder)
{
    return classOf(contentOf(holder).type()) == classOf(tree.children[0].type)
        && alternativeOf(holder) == tree.alternative;
}

} // namespace inspeqt::detail
