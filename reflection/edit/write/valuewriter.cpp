// The way down to a value, and the way back up through setters.

#include "edit/write/valuewriter.h"

#include "base/failure.h"
#include "base/scopedvalue.h"
#include "types/access.h"
#include "types/copy.h"
#include "types/layout.h"
#include "types/reach.h"
#include "values/capture.h"
#include "values/children.h"
#include "values/matching.h"
#include "values/propertytraits.h"

#include <map>

namespace inspeqt::detail {
namespace {

/// The level from which a write goes on in place whatever lies above: the last pointer's pointee.
std::size_t firstWrittenLevel(const ResolvedPath& resolved)
{
    for (std::size_t level = resolved.levels.size() - 1; level > 0; --level) {
        if (resolved.levels[level - 1].value.type()->kind() == TypeKind::Pointer
            && !resolved.levels[level].isTemporary)
            return level;
    }
    return 0;
}

/// Whether it is as a container or a pointer is once it has been moved from.
bool isEmpty(ObjectRef value)
{
    if (isContainer(*value.type()))
        return containerSize(value) == 0;
    return isHolder(*value.type()) && !contentOf(value);
}

/// Moves a value out, and leaves one for which isVacant() holds.
Value vacate(ObjectRef value)
{
    Value blank(*value.type());
    Value taken = moveOut(value);
    if (blank.isValid() && !isEmpty(value))
        moveBack(value, blank);
    return taken;
}

/// Whether it is empty, or else as it is when constructed.
bool isVacant(ObjectRef value)
{
    if (isEmpty(value))
        return true;
    const Value blank(*value.type());
    const auto snapshot = [&] {
        return captureSnapshot({blank.ref()}, blank.ref(), AccessMode::Field, {});
    };
    bool isBlank = false;
    return blank.isValid()
        && tryRun([&] { isBlank = isUnchanged({value}, snapshot(), value, AccessMode::Field); })
        && isBlank;
}

/// Whether the setter would get a copy of the getter's value that lacks unreflected members.
bool isCopiedInPart(const Property& property, void* owner, AccessMode mode)
{
    const PropertyData& data = PropertyData::of(property);
    if (!data.hooks.set || data.hooks.copy || !data.hooks.getReference || isHolder(property.type())
        || !mayOwn(property.type(), [](const Type& part) { return hasUnreflectedMembers(part); }))
        return false;
    Value unused;
    return !completeCopyOf(readProperty(property, owner, mode, unused)).isValid();
}

/// Returns the property as the object has it now. A tree may have been made of another dynamic
/// struct, or before this one changed. Null if it has no such member.
const Property* presentMember(ObjectRef object, const Property& property)
{
    if (!isDynamicMember(property))
        return &property;
    const Property* present = identified(object).type()->findProperty(property.name());
    return isSameMember(present, &property) ? present : nullptr;
}

/// Throws Failure if the tree sets two members of one `oneOf`.
void checkOneOfEach(const ValueTree& tree)
{
    std::map<std::string_view, const Property*> set;
    for (const ValueTree& child : tree.children) {
        if (child.form != TreeForm::Held || PropertyData::of(*child.property).oneOf.empty())
            continue;
        const auto [first, isNew] =
            set.emplace(PropertyData::of(*child.property).oneOf, child.property.get());
        if (!isNew && !isSameMember(first->second, child.property))
            throw Failure("only one of " + first->second->name() + " and " + child.property->name()
                          + " can be set");
    }
}

} // namespace

void askValidator(const Property& property, void* owner, ObjectRef value)
{
    const Result verdict = PropertyData::of(property).hooks.validate(owner, value.address());
    if (!verdict)
        throw Failure(verdict.kind(), verdict.message());
}

Value makeSpare(const Type& type)
{
    Value spare(type);
    if (!spare.isValid())
        throw Failure("a " + type.name() + " cannot be made to keep what is removed");
    return spare;
}

Value moveOut(ObjectRef value)
{
    const Lifecycle& ops = lifecycle(*value.type());
    if (ops.moveConstruct)
        return constructValue(*value.type(),
                              [&](void* to) { ops.moveConstruct(to, value.address()); });
    Value taken = ops.moveAssign ? Value(*value.type()) : Value();
    if (taken.isValid())
        ops.moveAssign(taken.ref().address(), value.address());
    return taken;
}

void moveBack(ObjectRef value, Value& taken)
{
    const Lifecycle& ops = lifecycle(*value.type());
    if (ops.moveConstruct) {
        ops.destroy(value.address());
        ops.moveConstruct(value.address(), taken.ref().address());
    } else {
        ops.moveAssign(value.address(), taken.ref().address());
    }
}

ValueWriter::ValueWriter(const Root& root, AccessMode mode, Manner manner,
                         RemovedValues* removedValues)
    : m_root(root)
    , m_mode(mode)
    , m_manner(manner)
    , m_removedValues(removedValues ? removedValues : &m_ownRemovedValues)
{
}

bool ValueWriter::modify(const Path& path, Change change)
{
    const ScopedValue restoring(isRestoringValues(), m_manner == Manner::Force);
    const ResolvedPath resolved = walk(m_root, path, m_mode);
    const std::size_t first = firstWrittenLevel(resolved);
    m_path.assign(resolved.path.begin(),
                  resolved.path.begin() + static_cast<std::ptrdiff_t>(first));
    if (!descend(resolved.levels[first].value, resolved.path, change))
        return false;
    for (std::size_t level = first; level > 0; --level) {
        const Property* property = resolved.levels[level].property;
        m_path.pop_back();
        if (property && m_mode != AccessMode::Field)
            m_log.changed.push_back({m_path, property, m_manner == Manner::Edit});
    }
    return true;
}

bool ValueWriter::at(PathStep step, FunctionRef<bool()> work)
{
    m_path.push_back(std::move(step));
    try {
        const bool changed = work();
        m_path.pop_back();
        return changed;
    } catch (...) {
        const Result failure = currentFailure(pathText(m_path));
        m_path.pop_back();
        throw Failure(failure);
    }
}

bool ValueWriter::descend(ObjectRef value, const Path& path, Change change)
{
    if (m_path.size() == path.size())
        return change(value);
    const PathStep& step = path[m_path.size()];
    const Type& type = *value.type();
    const auto deeper = [&](ObjectRef part) {
        if (!part)
            throw Failure(ResultKind::NotFound, "it is no longer there");
        return descend(part, path, change);
    };
    if (type.kind() == TypeKind::Struct) {
        const Property* property = identified(value).type()->findProperty(step.text);
        return property ? changeMember(value, *property, deeper) : deeper({});
    }
    const auto inside = [&](ObjectRef child) { return inChild(type, child, deeper); };
    return at(step, [&] {
        if (isHolder(type))
            return changeContent(value, inside);
        if (type.kind() == TypeKind::Array)
            return step.index < containerSize(value) ? changeElement(value, step.index, inside)
                                                     : deeper({});
        return changeEntry(value, keyOfStep(value, step).ref().address(), inside);
    });
}

bool ValueWriter::inChild(const Type& parent, ObjectRef child, Change change)
{
    const ArrayOps* array = shapeOf(parent).array;
    const bool isCopy = array ? !array->mutableAt : child && givesCopies(parent, *child.type());
    const ScopedValue copies(m_copies, m_copies + (isCopy ? 1 : 0));
    return change(child);
}

void ValueWriter::refresh(ObjectRef& value, std::size_t& seenCalls, std::ptrdiff_t up) const
{
    if (std::exchange(seenCalls, m_setterCalls) == m_setterCalls || m_copies > 0)
        return;
    ValueWriter(m_root, m_mode)
        .modify(Path(m_path.begin(), m_path.end() - up), [&](ObjectRef found) {
            if (classOf(found.type()) != classOf(value.type()))
                throw Failure("a setter has replaced it");
            value = found;
            return false;
        });
}

bool ValueWriter::changeMember(ObjectRef object, const Property& property, Change change)
{
    const PropertyData& data = PropertyData::of(property);
    const bool validates =
        data.hooks.validate && m_manner == Manner::Edit && m_mode != AccessMode::Field;
    // A scalar is validated before it is written; anything larger is taken back if it is refused.
    const bool isInPlace =
        writesInPlace(property, m_mode) && !(validates && isScalar(property.type()));
    const bool changed = at(PathStep::member(memberKey(*object.type(), property)), [&] {
        if (!isInPlace)
            return isMoveOnly(property) ? changeMoveOnly(object, property, change)
                                        : changeCopy(object, property, change);
        const ObjectRef field(data.address(ownerAddress(property, object)), property.type());
        if (!change(field))
            return false;
        if (m_copies > 0)
            validate(property, ownerAddress(property, object), field);
        return true;
    });
    if (!changed || m_mode == AccessMode::Field)
        return changed;
    if (m_copies == 0 && (data.hooks.changed || (validates && isInPlace)))
        m_log.changed.push_back({m_path, &property, validates && isInPlace});
    else if (data.hooks.changed)
        data.hooks.changed(ownerAddress(property, object));
    return true;
}

bool ValueWriter::changeCopy(ObjectRef object, const Property& property, Change change)
{
    void* owner = ownerAddress(property, object);
    if (m_manner == Manner::Edit && isCopiedInPart(property, owner, m_mode))
        throw Failure("a copy for its setter would lack members that are not reflected");
    Value copy = copyProperty(property, owner, m_mode);
    m_root.checkAlive();

    const std::size_t relocations = m_log.relocations.size();
    const int copies = m_copies++;
    try {
        const bool changed = change(copy.ref());
        m_copies = copies;
        if (!changed)
            return false;
        m_root.checkAlive();
        validate(property, owner, copy.ref());
        setBack(owner, property, copy);
        return true;
    } catch (...) {
        // What happened to the copy has not happened to the object.
        m_copies = copies;
        m_log.relocations.resize(relocations);
        throw;
    }
}

void ValueWriter::validate(const Property& property, void* owner, ObjectRef value) const
{
    if (!PropertyData::of(property).hooks.validate || m_manner != Manner::Edit
        || m_mode == AccessMode::Field)
        return;
    askValidator(property, owner, value);
    m_root.checkAlive();
}

/// Does what people do: changes the field, and then calls `setItems(std::move(m_items))`.
bool ValueWriter::changeMoveOnly(ObjectRef object, const Property& property, Change change)
{
    const auto addressIn = [&](ObjectRef holder) {
        return ObjectRef(PropertyData::of(property).address(ownerAddress(property, holder)),
                         property.type());
    };
    std::size_t seenCalls = m_setterCalls;
    if (!change(addressIn(object)))
        return false;
    refresh(object, seenCalls, 1);
    const ObjectRef field = addressIn(object);
    validate(property, ownerAddress(property, object), field);

    // A setter that refuses may let its argument die. So one that has an answer is asked with a
    // copy first, and so is any if the copy could not stand in for what died.
    Value spare = PropertyData::of(property).hooks.setterAnswers ? Value() : completeCopyOf(field);
    Value trial = spare.isValid() ? Value() : Value::copyOf(field);
    Value argument = vacate(field);
    const auto set = [&](Value& value) {
        const bool wasVacant = isVacant(value.ref());
        m_setterCalls += m_copies == 0 ? 1 : 0;
        writeProperty(property, ownerAddress(property, object), m_mode, value);
        refresh(object, seenCalls, 1);
        // It has returned without a word, and without taking the value.
        if (!wasVacant && isVacant(addressIn(object)))
            throw Failure("the value was refused");
    };
    try {
        if (trial.isValid() && !isEmpty(argument.ref())) {
            spare = std::exchange(argument, {});
            set(trial);
            argument = std::exchange(spare, vacate(addressIn(object)));
        }
        set(argument);
    } catch (...) {
        refresh(object, seenCalls, 1);
        const bool isIntact = argument.isValid() && (!spare.isValid() || argument == spare);
        moveBack(addressIn(object), isIntact ? argument : spare);
        if (m_manner != Manner::Force)
            throw;
    }
    return true;
}

void ValueWriter::setBack(void* owner, const Property& property, Value& copy)
{
    const auto intoField = [&](ObjectRef field) {
        assignValue(property.type(), field.address(), copy.ref().address());
        return true;
    };
    if (writesInPlace(property, m_mode)) {
        changeProperty(property, owner, AccessMode::Field, intoField);
        return;
    }
    // Such a member moves nothing, and finding its owner again may cost a search of a map.
    const bool isHarmless = isProxy(property.declaringType()) && !mayHaveSideEffects(property);
    m_setterCalls += m_copies == 0 && !isHarmless ? 1 : 0;
    if (m_manner != Manner::Force || !PropertyData::of(property).hasField()) {
        writeProperty(property, owner, m_mode, copy);
        return;
    }
    try {
        Value argument = copyForSetter(property, copy.ref());
        writeProperty(property, owner, m_mode, argument);
    } catch (...) {
        m_root.checkAlive();
        changeProperty(property, owner, AccessMode::Field, intoField);
    }
}

bool ValueWriter::writeMembers(ObjectRef object, const ValueTree& tree)
{
    // A setter may clamp or refuse by a member that comes later, or change one that came earlier.
    // So where setters are involved, a second pass writes what still differs, and only that one may
    // fail.
    if (m_manner != Manner::Force && isDynamicStruct(*object.type()))
        checkOneOfEach(tree);
    bool changed = false;
    bool needsSecondPass = false;
    std::size_t seenCalls = m_setterCalls;
    for (const bool isLastPass : {tree.children.size() < 2, true}) {
        for (const ValueTree& child : tree.children) {
            if (child.form == TreeForm::Keep)
                continue;
            refresh(object, seenCalls);
            const Property* property = presentMember(object, *child.property);
            if (!property && isLastPass && m_manner != Manner::Force)
                throw Failure(ResultKind::NotFound,
                              pathText(withStep(m_path, PathStep::member(child.property->name()))),
                              "there is no such " + child.property->type().name() + " now");
            // A setter may yet add it.
            needsSecondPass = needsSecondPass || !property;
            if (!property || !isRestorable(*property, m_mode))
                continue;
            const PropertyHooks& hooks = PropertyData::of(*property).hooks;
            const bool mayRefuse = (hooks.set || hooks.validate) && m_mode != AccessMode::Field;
            if (isLastPass && needsSecondPass && !isScalar(*child.type)) {
                Value temporary;
                const ObjectRef now = memberValue(object, *property, m_mode, temporary);
                m_root.checkAlive();
                if (child.form == TreeForm::Reference || matches(m_root, child, now, m_mode))
                    continue;
            }
            try {
                const bool wrote = changeMember(
                    object, *property, [&](ObjectRef member) { return write(member, child); });
                changed = changed || wrote;
                needsSecondPass = needsSecondPass || (wrote && mayRefuse);
            } catch (const Failure&) {
                if (isLastPass || !mayRefuse)
                    throw;
                needsSecondPass = true;
                // It may have failed because a getter or a validator moved the object.
                m_setterCalls += m_copies == 0 ? 1 : 0;
            }
        }
        if (isLastPass || !needsSecondPass)
            break;
    }
    return changed;
}

} // namespace inspeqt::detail
