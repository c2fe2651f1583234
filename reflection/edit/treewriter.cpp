// How the Writer makes a value say what a tree says.

#include "edit/matching.h"
#include "edit/writepass.h"
#include "types/access.h"
#include "types/copy.h"
#include "types/failure.h"
#include "types/names.h"
#include "types/reach.h"
#include "types/scalars.h"
#include "types/wrapping.h"

#include <algorithm>
#include <unordered_set>

namespace inspeqt::detail {

using Form = ValueTree::Form;

namespace {

/// Writes the members of a wrapper with one conversion. One for each would go through values that
/// the wrapper may alter, as a unit vector does. Returns whether anything changed.
bool writeWrapped(ObjectRef wrapper, ValueTree members, Writer::Manner manner)
{
    Value inner = unwrapped(wrapper);
    members.type = inner.type();
    for (ValueTree& member : members.children)
        member.property = members.type->findProperty(member.property->name());
    const auto write = [&] {
        const Root root{inner.ref()};
        WritePass pass(root, walk(root, {}), View::Stored, manner, nullptr);
        pass.run([&](Writer& writer, ObjectRef value) { return writer.write(value, members); });
        pass.runValidators();
        pass.runHooks();
    };
    if (const Result written = guarded(write); !written)
        throw Failure(written.message());
    if (inner == unwrapped(wrapper))
        return false;
    rewrap(wrapper, inner.ref());
    return true;
}

} // namespace

bool Writer::write(ObjectRef value, const ValueTree& tree)
{
    if (tree.form == Form::Keep)
        return false;
    if (classOf(tree.type) != classOf(value.type()))
        throw Failure("it is now a " + value.type()->name() + ", not a " + tree.type->name());
    switch (tree.form) {
    case Form::Scalar:
        if (scalarsEqual(*tree.type, value.address(), tree.value.ref().address()))
            return false;
        assignValue(*tree.type, value.address(), tree.value.ref().address());
        return true;
    case Form::Members:
        return TypeData::of(*value.type()).wrapping ? writeWrapped(value, tree, m_manner)
                                                    : writeMembers(value, tree);
    case Form::Elements:
        return writeElements(value, tree);
    case Form::Entries:
        return writeEntries(value, tree);
    case Form::Reference:
        return writeReference(value, tree);
    default:
        return writeHolder(value, tree);
    }
}

std::vector<Value>& Writer::shelf()
{
    // Contents steps are not printed, so the length tells a holder from what it holds.
    return (*m_attic)[pathText(m_path) + '/' + std::to_string(m_path.size())];
}

void Writer::noteGone(PathStep step)
{
    Relocation& gone = m_log.relocations.emplace_back();
    gone.path = m_path;
    gone.path.push_back(std::move(step));
}

bool Writer::writeElement(ObjectRef array, std::size_t index, const ValueTree& tree)
{
    return at(PathStep::element(index), [&] {
        return changeElement(array, index, [&](ObjectRef element) { return write(element, tree); });
    });
}

bool Writer::writeEntry(ObjectRef map, const void* key, const PathStep& step, const ValueTree& tree)
{
    const Type& type = *map.type();
    return at(step, [&] {
        return write({shapeOf(type).map->mutableFind(map.address(), key), entryType(type)}, tree);
    });
}

bool Writer::writeElements(ObjectRef array, const ValueTree& tree)
{
    bool changed = resize(array, tree.children.size());
    std::size_t seenCalls = m_setterCalls;
    ArrayCursor cursor;
    for (std::size_t i = 0; i < tree.children.size(); ++i) {
        if (seenCalls != m_setterCalls)
            cursor = {};
        refresh(array, seenCalls);
        if (i >= containerSize(array))
            throw Failure("a setter has shortened the array");
        const auto change = [&](ObjectRef element) { return write(element, tree.children[i]); };
        changed = at(PathStep::element(i), [&] { return changeElement(array, i, change, &cursor); })
            || changed;
    }
    return changed;
}

bool Writer::resize(ObjectRef array, std::size_t size)
{
    const ArrayOps& ops = *shapeOf(*array.type()).array;
    const std::size_t oldSize = containerSize(array);
    if (size == oldSize)
        return false;
    if (!ops.transfer)
        throw Failure("the array has exactly " + counted(oldSize, "element", "elements") + ", not "
                      + std::to_string(size));

    if (size < oldSize) {
        if (shelf().empty())
            shelf().push_back(makeSpare(*array.type()));
        ops.transfer(array.address(), size, oldSize - size, shelf().front().ref().address(), 0);
        m_log.relocations.push_back({Relocation::Kind::Removed, m_path, size, oldSize - size, {}});
        return true;
    }
    if (!m_attic->empty() && !shelf().empty()) {
        const ObjectRef tail = shelf().front().ref();
        ops.transfer(tail.address(), 0, std::min(containerSize(tail), size - oldSize),
                     array.address(), oldSize);
    }
    while (containerSize(array) < size) {
        if (!ops.insert)
            throw Failure("a " + array.type()->elementType()->name()
                          + " has no default constructor");
        insertElement(array, containerSize(array));
    }
    return true;
}

bool Writer::removeEntriesBut(ObjectRef container, const std::vector<Value>& keys)
{
    const Type& type = *container.type();
    const MapOps& ops = *shapeOf(type).map;
    std::unordered_set<const void*> kept;
    for (const Value& key : keys)
        kept.insert(ops.find(container.address(), key.ref().address()));
    std::vector<std::pair<Value, PathStep>> surplus;
    std::size_t position = 0;
    ops.forEach(container.address(), nullptr, [&](const void* key, const void* value) {
        if (!kept.contains(value))
            surplus.emplace_back(copyKey(type, key), keyStep({key, *type.keyType()}, position));
        ++position;
        return true;
    });
    for (const auto& entry : surplus) {
        at(entry.second, [&] {
            ObjectRef spare = shelf().emplace_back(makeSpare(type)).ref();
            ops.transfer(container.address(), entry.first.ref().address(), spare.address(),
                         nullptr);
            return true;
        });
        noteGone(entry.second);
    }
    return !surplus.empty();
}

void Writer::addEntry(ObjectRef container, const Value& key, const ValueTree& keyTree)
{
    const Type& type = *container.type();
    const MapOps& ops = *shapeOf(type).map;
    if (!m_attic->empty()) {
        for (Value& spare : shelf()) {
            if (spare.type() == &type && containerSize(spare.ref()) == 1) {
                ops.transfer(spare.ref().address(), nullptr, container.address(), nullptr);
                if (ops.find(container.address(), key.ref().address()))
                    return;
            }
        }
    }
    if (!ops.insert)
        throw Failure("a " + entryType(type).name() + " has no default constructor");
    insertEntry(container, makeKey(keyTree, type));
}

bool Writer::writeEntries(ObjectRef container, const ValueTree& tree)
{
    const Type& type = *tree.type;
    const MapOps& ops = *shapeOf(type).map;
    if (tree.children.empty() && containerSize(container) == 0)
        return false;
    if (!ops.transfer)
        throw Failure("keys of type " + type.keyType()->name() + " cannot be copied");
    const std::size_t stride = type.valueType() ? 2 : 1;
    std::vector<Value> keys;
    for (std::size_t i = 0; i < tree.children.size(); i += stride)
        keys.push_back(makeKey(tree.children[i], type));

    bool changed = removeEntriesBut(container, keys);
    std::size_t seenCalls = m_setterCalls;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        refresh(container, seenCalls);
        const void* key = keys[i].ref().address();
        const auto writeOne = [&] {
            const bool isNew = !ops.find(container.address(), key);
            if (isNew)
                addEntry(container, keys[i], tree.children[i * stride]);
            const std::size_t position = ops.move ? ops.positionOf(container.address(), key) : i;
            if (position > i)
                ops.move(container.address(), position, i);
            const Type* mapped = type.valueType();
            return (mapped
                    && write({ops.mutableFind(container.address(), key), *mapped},
                             tree.children[i * stride + 1]))
                || isNew || position > i;
        };
        changed = at(keyStep(keys[i].ref(), i), writeOne) || changed;
    }
    refresh(container, seenCalls);
    if (containerSize(container) < keys.size())
        throw Failure("two of the keys are equal");
    return changed;
}

bool Writer::writeReference(ObjectRef pointer, const ValueTree& tree)
{
    if (const std::string* path = tree.referencePath()) {
        m_log.references.push_back({m_path, parsePath(*path), nullptr});
        return false;
    }
    const bool isNull = tree.form == Form::None || (tree.pointee && !tree.pointee->isAlive());
    if (pointerAddress(pointer) == (isNull ? nullptr : pointerAddress(tree.value.ref())))
        return false;
    // Pointers into a shared pointee go on into one of the same class that takes its place.
    const bool isLike = tree.form == Form::Held && holdsSameType(tree, pointer);
    if (isNull)
        setPointee(pointer, {});
    else
        assignValue(*tree.type, pointer.address(), tree.value.ref().address());
    if (!isLike)
        noteGone(PathStep::contents());
    m_log.relocations.push_back({Relocation::Kind::Repointed, m_path, 0, 0, {}});
    return true;
}

/// Moves the content to the attic, and brings back or makes the one that the tree names, if any.
void Writer::replaceContent(ObjectRef holder, const ValueTree& tree)
{
    const Type& type = *tree.type;

    std::vector<Value>& parked = shelf();
    const auto earlier = std::find_if(parked.begin(), parked.end(), [&](const Value& spare) {
        return tree.form == Form::Held && spare.type() == &type && holdsSameType(tree, spare.ref());
    });
    Value next;
    if (earlier != parked.end()) {
        next = std::move(*earlier);
        parked.erase(earlier);
    } else if (tree.form == Form::Held && !canEmplace(type, *tree.children[0].type)) {
        throw Failure("a " + tree.children[0].type->name() + " cannot be made for a "
                      + type.name());
    }

    if (contentOf(holder)) {
        if (Value spare = moveOut(holder); spare.isValid())
            parked.push_back(std::move(spare));
        noteGone(PathStep::contents());
    }
    if (next.isValid())
        moveBack(holder, next);
    else if (tree.form == Form::Held)
        emplaceContent(holder, *tree.children[0].type, tree.alternative);
    else
        shapeOf(type).holder->reset(holder.address());
}

bool Writer::writeHolder(ObjectRef holder, const ValueTree& tree)
{
    const Type& type = *tree.type;
    bool changed = false;
    if (!isReference(type)) {
        changed = tree.form == Form::None ? pointerAddress(holder) != nullptr
                                          : !holdsSameType(tree, holder);
        if (changed)
            replaceContent(holder, tree);
    } else if (tree.form == Form::None || tree.value.isValid()) {
        changed = writeReference(holder, tree);
    } else {
        // Others may share the old pointee, so it is replaced, never overwritten.
        const Value old = Value::copyOf(holder);
        const ObjectRef before = contentOf(old.ref());
        emplaceContent(holder, *tree.children[0].type, 0);
        if (before.type() == tree.children[0].type)
            assignValue(*before.type(), contentOf(holder).address(), before.address());
        else
            noteGone(PathStep::contents());
        changed = true;
    }
    if (tree.form == Form::None)
        return changed;
    return at(PathStep::contents(),
              [&] { return write(mutableContentOf(holder), tree.children[0]); })
        || changed;
}

} // namespace inspeqt::detail
