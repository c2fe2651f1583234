// How the ValueWriter makes a value say what a tree says.

#include "base/failure.h"
#include "base/scopedvalue.h"
#include "edit/write/writepass.h"
#include "types/access.h"
#include "types/copy.h"
#include "types/editbudget.h"
#include "types/scalars.h"
#include "types/wrapping.h"
#include "values/children.h"
#include "values/deadpointers.h"
#include "values/matching.h"

#include <algorithm>
#include <unordered_set>

namespace inspeqt::detail {

namespace {

/// Writes the members of a wrapper with one conversion. One for each would go through values that
/// the wrapper may alter, as a unit vector does. Returns whether anything changed.
bool writeWrapped(ObjectRef wrapper, ValueTree members, ValueWriter::Manner manner)
{
    Value inner = unwrapped(wrapper);
    members.type = inner.type();
    for (ValueTree& member : members.children)
        member.property = members.type->findProperty(member.property->name());
    const auto write = [&] {
        const Root root{inner.ref()};
        WritePass pass(root, walk(root, {}), AccessMode::Stored, manner, nullptr);
        pass.write(members);
        pass.runValidators();
        pass.runHooks();
    };
    if (const Result written = tryRun(write); !written)
        throw Failure(written.kind(), written.message());
    if (inner == unwrapped(wrapper))
        return false;
    rewrap(wrapper, inner.ref());
    return true;
}

/// Charges a new value to the EditBudget. Only an edit pays: taking one back must not fail.
void spendOn(ObjectRef made, ValueWriter::Manner manner)
{
    if (manner == ValueWriter::Manner::Edit && EditBudget::isOpen())
        EditBudget::spend(footprintOf(made));
}

} // namespace

bool ValueWriter::write(ObjectRef value, const ValueTree& tree)
{
    if (tree.form == TreeForm::Keep)
        return false;
    if (classOf(tree.type) != classOf(value.type()))
        throw Failure("it is now a " + value.type()->name() + ", not a " + tree.type->name());
    if (tree.isReplacement && m_age == Age::Old && !matches(m_root, tree, value, m_mode))
        return writeAs(Age::New, value, tree);
    switch (tree.form) {
    case TreeForm::Scalar:
        if (scalarsEqual(*tree.type, value.address(), tree.value.ref().address()))
            return false;
        // Of a value that has just been made, only the characters are not paid for yet.
        if (m_manner == Manner::Edit && EditBudget::isOpen())
            EditBudget::spend({footprintOf(tree.value.ref()).bytes - tree.value.type()->size(),
                               m_age == Age::Old ? 1U : 0U});
        assignValue(*tree.type, value.address(), tree.value.ref().address());
        return true;
    case TreeForm::Members:
        return writeStruct(value, tree);
    case TreeForm::Packed:
        return writePacked(value, tree);
    case TreeForm::Elements:
        return writeElements(value, tree);
    case TreeForm::Entries:
        return writeEntries(value, tree);
    case TreeForm::Reference:
        return writeReference(value, tree);
    default:
        if (m_age == Age::New && tree.whole() && assignOwnCopy(value, tree.whole())) {
            spendOn(value, m_manner);
            return true;
        }
        return writeHolder(value, tree);
    }
}

bool ValueWriter::writeAs(Age age, ObjectRef value, const ValueTree& tree)
{
    const ScopedValue scoped(m_age, age);
    return write(value, tree);
}

bool ValueWriter::writeStruct(ObjectRef object, const ValueTree& tree)
{
    const bool isCopied = m_age == Age::New && tree.whole() && assignOwnCopy(object, tree.whole());
    if (isCopied) {
        Pointees pointees;
        pointees.note(tree);
        pointees.dropDeadFrom({&object, 1});
    }
    if (m_age == Age::New && !isCopied && m_manner == Manner::Force
        && hasUnreflectedMembers(*object.type()))
        m_log.remade.push_back(pathText(m_path));
    const ScopedValue scoped(m_age, isCopied ? Age::Old : m_age);
    return (TypeData::of(*object.type()).wrapping ? writeWrapped(object, tree, m_manner)
                                                  : writeMembers(object, tree))
        || isCopied;
}

std::vector<Value>& ValueWriter::removedHere()
{
    // Contents steps are not printed, so the length tells a holder from what it holds.
    return (*m_removedValues)[pathText(m_path) + '/' + std::to_string(m_path.size())];
}

void ValueWriter::noteGone(PathStep step)
{
    m_log.relocations.emplace_back().path = withStep(m_path, std::move(step));
}

bool ValueWriter::writeEntry(ObjectRef map, const void* key, const PathStep& step,
                             const ValueTree& tree, Age age)
{
    return at(step, [&] { return writeValueAt(map, key, tree, age); });
}

bool ValueWriter::writeValueAt(ObjectRef map, const void* key, const ValueTree& tree, Age age)
{
    const auto write = [&](ObjectRef value) { return writeAs(age, value, tree); };
    return changeEntry(map, key,
                       [&](ObjectRef value) { return inChild(*map.type(), value, write); });
}

bool ValueWriter::removeEntriesBut(ObjectRef container, const std::vector<Value>& keys)
{
    const Type& type = *container.type();
    const MapOps& ops = *shapeOf(type).map;
    std::unordered_set<const void*> kept;
    for (const Value& key : keys)
        kept.insert(ops.find(container.address(), key.ref().address()));
    std::vector<std::pair<Value, PathStep>> surplus;
    visitChildren(container, [&](const ObjectChild& entry) {
        if (!kept.contains(entry.value.address()))
            surplus.emplace_back(copyKey(type, entry.key.address()), entry.step());
        return true;
    });
    for (const auto& entry : surplus) {
        at(entry.second, [&] {
            ObjectRef spare = removedHere().emplace_back(makeSpare(type)).ref();
            ops.transfer(container.address(), entry.first.ref().address(), spare.address(),
                         nullptr);
            return true;
        });
        noteGone(entry.second);
    }
    return !surplus.empty();
}

ValueWriter::Age ValueWriter::addEntry(ObjectRef container, const Value& key,
                                       const ValueTree& keyTree)
{
    const Type& type = *container.type();
    const MapOps& ops = *shapeOf(type).map;
    if (!m_removedValues->empty()) {
        for (Value& spare : removedHere()) {
            if (spare.type() == &type && containerSize(spare.ref()) == 1) {
                ops.transfer(spare.ref().address(), nullptr, container.address(), nullptr);
                if (ops.find(container.address(), key.ref().address()))
                    return Age::Old;
            }
        }
    }
    if (!ops.insert)
        throw Failure("a " + entryType(type).name() + " has no default constructor");
    insertEntry(container, makeKey(keyTree, type));
    spendOn(key.ref(), m_manner);
    if (const Type* mapped = type.valueType())
        spendOn({ops.find(container.address(), key.ref().address()), *mapped}, m_manner);
    return Age::New;
}

bool ValueWriter::writeEntries(ObjectRef container, const ValueTree& tree)
{
    const Type& type = *tree.type;
    const MapOps& ops = *shapeOf(type).map;
    if (tree.children.empty() && containerSize(container) == 0)
        return false;
    if (!ops.transfer)
        throw Failure("keys of type " + type.keyType()->name() + " cannot be copied");
    const TreeChildren children(tree);
    std::vector<Value> keys;
    std::vector<const ValueTree*> entries;
    for (std::size_t i = 0; i < children.size(); ++i) {
        const ValueTree& key = children.key(i);
        if (key.pointee && !key.pointee->isAlive())
            continue;
        keys.push_back(makeKey(key, type));
        entries.push_back(&key);
    }

    bool changed = removeEntriesBut(container, keys);
    std::size_t seenCalls = m_setterCalls;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        refresh(container, seenCalls);
        const void* key = keys[i].ref().address();
        const auto writeOne = [&] {
            const bool isNew = !ops.find(container.address(), key);
            const Age age = isNew ? addEntry(container, keys[i], entries[i][0]) : m_age;
            const std::size_t position = ops.move ? ops.positionOf(container.address(), key) : i;
            if (position > i)
                ops.move(container.address(), position, i);
            return (type.valueType() && writeValueAt(container, key, entries[i][1], age)) || isNew
                || position > i;
        };
        changed = at(keyStep(keys[i].ref(), i), writeOne) || changed;
    }
    refresh(container, seenCalls);
    if (containerSize(container) < keys.size())
        throw Failure("two of the keys are equal");
    return changed;
}

bool ValueWriter::writeReference(ObjectRef pointer, const ValueTree& tree)
{
    if (const std::string* path = tree.referencePath()) {
        m_log.references.push_back({m_path, parsePath(*path), nullptr});
        return false;
    }
    const bool isNull = tree.form == TreeForm::None || (tree.pointee && !tree.pointee->isAlive());
    if (pointerAddress(pointer) == (isNull ? nullptr : pointerAddress(tree.value.ref())))
        return false;
    // Pointers into a shared pointee go on into one of the same class that takes its place.
    const bool isLike = tree.form == TreeForm::Held && holdsSameType(tree, pointer);
    if (isNull)
        setPointee(pointer, {});
    else
        assignValue(*tree.type, pointer.address(), tree.value.ref().address());
    if (!isLike)
        noteGone(PathStep::contents());
    m_log.relocations.push_back({Relocation::Kind::Repointed, m_path, 0, 0, {}});
    return true;
}

/// Moves the content to the removed values, and brings back or makes the one that the tree names,
/// if any.
ValueWriter::Age ValueWriter::replaceContent(ObjectRef holder, const ValueTree& tree)
{
    const Type& type = *tree.type;

    std::vector<Value>& parked = removedHere();
    const auto earlier = std::find_if(parked.begin(), parked.end(), [&](const Value& spare) {
        return tree.form == TreeForm::Held && spare.type() == &type
            && holdsSameType(tree, spare.ref());
    });
    Value next;
    if (earlier != parked.end()) {
        next = std::move(*earlier);
        parked.erase(earlier);
    } else if (tree.form == TreeForm::Held && !canEmplace(type, *tree.children[0].type)) {
        throw Failure("a " + tree.children[0].type->name() + " cannot be made for a "
                      + type.name());
    }

    if (contentOf(holder)) {
        if (Value spare = moveOut(holder); spare.isValid())
            parked.push_back(std::move(spare));
        noteGone(PathStep::contents());
    }
    if (next.isValid()) {
        moveBack(holder, next);
        return Age::Old;
    }
    if (tree.form == TreeForm::Held)
        emplaceContent(holder, *tree.children[0].type, tree.alternative);
    else
        shapeOf(type).holder->reset(holder.address());
    spendOn(contentOf(holder), m_manner);
    return Age::New;
}

bool ValueWriter::writeHolder(ObjectRef holder, const ValueTree& tree)
{
    const Type& type = *tree.type;
    bool changed = false;
    Age age = isReference(type) ? Age::Old : m_age;
    if (!isReference(type)) {
        changed = tree.form == TreeForm::None ? pointerAddress(holder) != nullptr
                                              : !holdsSameType(tree, holder);
        if (changed)
            age = replaceContent(holder, tree);
    } else if (tree.form == TreeForm::None || tree.value.isValid()) {
        changed = writeReference(holder, tree);
    } else {
        // Others may share the old pointee, so it is replaced, never overwritten.
        const Value old = Value::copyOf(holder);
        const ObjectRef before = contentOf(old.ref());
        emplaceContent(holder, *tree.children[0].type, 0);
        spendOn(contentOf(holder), m_manner);
        if (!isSameType(before.type(), tree.children[0].type))
            noteGone(PathStep::contents());
        else if (!assignOwnCopy(contentOf(holder), before))
            assignValue(*before.type(), contentOf(holder).address(), before.address());
        age = m_manner == Manner::Force ? Age::Old : Age::New;
        changed = true;
    }
    if (tree.form == TreeForm::None)
        return changed;
    const auto write = [&](ObjectRef content) { return writeAs(age, content, tree.children[0]); };
    const auto inside = [&](ObjectRef content) { return inChild(type, content, write); };
    return at(PathStep::contents(), [&] { return changeContent(holder, inside); }) || changed;
}

} // namespace inspeqt::detail
