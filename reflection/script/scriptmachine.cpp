#include "script/scriptmachine.h"

#include "script/calls.h"
#include "script/secretwatch.h"
#include "types/access.h"
#include "types/editbudget.h"
#include "types/reach.h"
#include "values/objectgraph.h"
#include "values/text/valuetext.h"

namespace inspeqt::detail {
namespace {

/// Whether two different containers hold the same types, as a list and a vector of int do.
bool isOtherContainerOfSame(const Type& a, const Type& b)
{
    return a != b && isContainer(a) && isContainer(b) && a.elementType() == b.elementType()
        && (a.elementType() || (a.keyType() == b.keyType() && a.valueType() == b.valueType()));
}

Value pointerTo(ObjectRef value, const Type& pointerType)
{
    const ObjectRef pointee = innermost(value).mostDerived().castTo(*pointerType.elementType());
    if (!pointee)
        throw Failure(ResultKind::ObjectGone, "what the pointer led to no longer exists");
    Value pointer(pointerType);
    shapeOf(pointerType).holder->point(pointer.ref().address(), pointee.address());
    return pointer;
}

Result write(const PropertyHandle& handle, const Type& type, ObjectRef value)
{
    if (!value)
        return handle.setValue(nullptr);
    if (hasOwnership(type, Ownership::Borrowed) && !isReference(*value.type()))
        return pointAt(handle, Target::borrow(innermost(value)));
    if (!isReference(*value.type()))
        EditBudget::check(footprintOf(value));
    if (isOtherContainerOfSame(type, *value.type()))
        return handle.setText(valueText(value));
    const Value copy = Value::copyOf(value);
    if (!copy.isValid())
        throw Failure("a " + value.type()->name() + " cannot be copied");
    return handle.setValue(copy);
}

} // namespace

ScopedValue<int> enterCall()
{
    thread_local int depth = 0;
    if (depth == maxCallDepth)
        throw Failure(ResultKind::TooLarge, std::string(tooDeep));
    return {depth, depth + 1};
}

ScriptMachine::ScriptMachine(ScriptTransaction& transaction, Path self, SecretWatch* watch,
                             Frame* event)
    : Machine(transaction.walk(self).value())
    , m_transaction(transaction)
    , m_self(std::move(self))
    , m_watch(watch)
    , m_event(event)
{
}

ScriptTransaction& ScriptMachine::transactionOf(const ValuePlace& place)
{
    return place.parameter.empty() ? m_transaction : m_parameters.at(place.parameter);
}

StackValue ScriptMachine::stackValueOf(const ValuePlace& place)
{
    StackValue stackValue = valueAt(transactionOf(place).walk(place.path));
    stackValue.place = place;
    return stackValue;
}

StackValue ScriptMachine::self()
{
    return stackValueOf({{}, m_self});
}

std::optional<StackValue> ScriptMachine::parameter(const std::string& name)
{
    const FunctionData* event = m_event ? &FunctionData::of(m_event->function()) : nullptr;
    const Parameter* found = event ? event->findParameter(name) : nullptr;
    if (!found)
        return std::nullopt;
    if (!m_parameters.contains(name)) {
        ObjectRef value = FrameAccess::given(
            *m_event)[static_cast<std::size_t>(found - event->parameters.data())];
        if (!found->isOut() && isReference(*value.type()))
            value = m_pointers.emplace_front(Value::copyOf(value)).ref();
        else if (!found->isOut())
            value = constRef(value);
        m_parameters.try_emplace(name, m_transaction.session(), Target::borrow(value),
                                 m_transaction.warnings());
    }
    return stackValueOf({name, {}});
}

void ScriptMachine::locate(StackValue& pointer)
{
    if (pointer.place || !pointer.source || !isReference(*pointer.source.type()))
        return;
    const ObjectRef pointee = contentOf(pointer.source);
    ObjectGraph graph(m_transaction.root());
    if (const Path* home = pointee ? graph.homeOf(pointee) : nullptr)
        pointer.place = ValuePlace{{}, *home};
}

void ScriptMachine::observe(const StackValue& stackValue)
{
    if (m_watch && stackValue.place)
        m_watch->noteUse(transactionOf(*stackValue.place), stackValue.place->path);
}

void ScriptMachine::refresh(StackValue& stackValue)
{
    StackValue fresh = stackValueOf(*stackValue.place);
    // A pointer that a function gave has its pointee's place, and must stay a pointer.
    const Type* was = stackValue.source.type();
    if (was && hasOwnership(*was, Ownership::Borrowed) && fresh.source.type() != was)
        fresh = StackValue::of(keep(pointerTo(fresh.source, *was)));
    fresh.column = stackValue.column;
    stackValue = std::move(fresh);
}

void ScriptMachine::repin()
{
    m_transaction.repin();
    for (auto& entry : m_parameters) {
        entry.second.flush();
        entry.second.repin();
    }
}

void ScriptMachine::assign(const StackValue& target, const StackValue& value)
{
    if (!target.place)
        throw Failure("only a property of the object, or a part of one, can be assigned");
    ScriptTransaction& transaction = transactionOf(*target.place);
    if (m_watch)
        m_watch->noteWholeUse(transaction, target.place->path);
    const PropertyHandle handle = transaction.handle(target.place->path);
    const Type* type = target.isAbsent ? handle.parent().contentType()->valueType()
                                       : transaction.walk(target.place->path).value().type();
    detachStack();
    if (target.isAbsent) {
        const ObjectRef given = typed(value, type);
        transaction.check(handle.parent().insertKey(keyText(target.place->path.back()),
                                                    given ? Value::copyOf(given) : Value(*type)));
    } else if (value.form == StackValue::Form::Braces) {
        transaction.check(handle.setText(value.text));
    } else {
        const Type* beside = target.operand.enumType;
        transaction.check(write(handle, *type, typed(value, beside ? beside : type)));
    }
    repin();
}

std::optional<StackValue> ScriptMachine::callReflected(const Call& call)
{
    for (const StackValue& argument : call.arguments) {
        if (m_watch && argument.place && call.name != "length" && call.name != "size")
            m_watch->noteWholeUse(transactionOf(*argument.place), argument.place->path);
    }
    std::optional<StackValue> result = callFromScript(*this, call);
    repin();
    return result;
}

} // namespace inspeqt::detail
