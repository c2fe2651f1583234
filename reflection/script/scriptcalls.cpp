// Calls reflected functions for conditions and scripts.

#include "script/calls.h"
#include "script/effects.h"
#include "script/scriptmachine.h"
#include "types/access.h"

#include <list>

namespace inspeqt::detail {
namespace {

struct Callee
{
    const FunctionData* function = nullptr;
    StackValue object;
};

ObjectRef objectIn(const StackValue& stackValue)
{
    return innermost(stackValue.source).mostDerived();
}

/// The object's own functions come before the global ones.
Callee findCallee(Machine& machine, const Machine::Call& call)
{
    StackValue object = call.object ? *call.object : machine.self();
    const ObjectRef whole = objectIn(object);
    const Function* function = whole ? whole.type()->findFunction(call.name) : nullptr;
    if (!function && !call.object)
        function = findFunction(call.name);
    return {function ? &FunctionData::of(*function) : nullptr, std::move(object)};
}

/// Returns what hands the arguments on the machine's stack to a Binding.
auto stackArguments(Machine& machine, std::span<StackValue> stackValues)
{
    return [&machine, stackValues](std::size_t index, const Type* wanted) {
        const StackValue& stackValue = stackValues[index];
        return std::optional(GivenArgument{machine.typed(stackValue, wanted), !stackValue.source});
    };
}

/// Runs `work`, which returns what the function did, and names the function in a failure.
StackValue resultOf(Machine& machine, const FunctionData& function, FunctionRef<Value()> work)
{
    Value returned;
    try {
        returned = work();
    } catch (const ExpressionError&) {
        throw;
    } catch (...) {
        const Result failed = callFailure(function);
        throw Failure(failed.kind(), failed.message());
    }
    if (returned.isValid())
        return StackValue::of(machine.keep(std::move(returned)));
    return function.result ? StackValue() : StackValue::nothing();
}

/// Returns how many steps of the path lead to the innermost container, optional or variant that
/// stores its value, and so may move or destroy it. Empty if none does, or a pointer comes after
/// it.
std::optional<std::size_t> stepsToStorage(const ResolvedPath& resolved)
{
    for (std::size_t steps = resolved.path.size(); steps-- > 0;) {
        const Type& type = *resolved.levels[steps].value.type();
        if (type.kind() == TypeKind::Pointer)
            break;
        if (isContainer(type) || isHolder(type))
            return steps;
    }
    return std::nullopt;
}

/// One call from a script, whose arguments may be properties of the object.
class ScriptCall final : public ArgumentSource
{
public:
    ScriptCall(ScriptMachine& machine, const FunctionData& function,
               std::span<StackValue> stackValues)
        : m_machine(machine)
        , m_function(function)
        , m_stackValues(stackValues)
        , m_binding(function, stackValues.size(), stackArguments(machine, stackValues))
        , m_uses(stackValues.size(), Use::None)
    {
    }

    Value run(StackValue& object, Dispatch dispatch)
    {
        m_machine.detachStack();
        locatePointees();
        void* context = contextFor(m_function, prepareObject(object));
        if (!m_function.isPure())
            recordPointees();
        // A custom thunk is promised the very address, and its container.
        for (std::size_t i = 0; !m_function.hasCustomThunk && i < m_stackValues.size(); ++i) {
            if (mayMoveArgument(i, object))
                passCopy(i);
        }
        Value returned;
        m_effects.run([&] {
            returned = callBound(m_function, context, m_binding.arguments, this, dispatch);
        });
        for (const OutCopy& out : m_outCopies) {
            if (out.value != out.original)
                out.transaction->check(out.transaction->handle(out.path).setValue(out.value));
        }
        return returned;
    }

    SourceProperty sourcePropertyOf(std::size_t index) const override
    {
        if (index >= m_stackValues.size())
            return {};
        const StackValue& stackValue = m_stackValues[index];
        if (!stackValue.property || stackValue.source.type() != m_binding.arguments[index].type())
            return {};
        if (!stackValue.place)
            return {stackValue.property, stackValue.container};
        // Lending the argument may have detached what it is in.
        const ResolvedPath resolved =
            m_machine.transactionOf(*stackValue.place).walk(stackValue.place->path);
        const ResolvedPath::Level& owner = resolved.levels[resolved.levels.size() - 2];
        if (owner.isTemporary)
            return {};
        return {stackValue.property,
                resolved.levels[0].value.isConst() ? constRef(owner.value) : owner.value};
    }

    void prepareWrite(std::size_t index) override
    {
        if (!placeOf(index) || m_uses[index] == Use::Address)
            return;
        const Parameter& parameter = m_function.parameters[index];
        if (std::exchange(m_uses[index], Use::Address) == Use::Handle)
            throw Failure("its thunk takes " + parameter.name + " both as a handle and by address");
        ScriptTransaction& transaction = m_machine.transactionOf(*placeOf(index));
        ObjectRef& argument = m_binding.arguments[index];
        const std::optional<Path> path = pathOf(index);
        if (path && parameter.passing == Passing::In)
            m_effects.watch(transaction, *path);
        else if (path)
            argument = m_effects.lendArgument(transaction, *path).castTo(*argument.type());
    }

    std::optional<PropertyHandle> handleTo(std::size_t index) override
    {
        // A recording would count the handle's edits a second time.
        if (!placeOf(index) || m_uses[index] == Use::Address || m_effects.isRecording()
            || !m_function.parameters[index].isOut())
            return std::nullopt;
        m_uses[index] = Use::Handle;
        return m_machine.transactionOf(*placeOf(index)).handle(pathOf(index).value());
    }

private:
    enum class Use { None, Address, Handle };

    struct OutCopy
    {
        ScriptTransaction* transaction;
        Path path;
        Value value;
        Value original;
    };

    const ValuePlace* placeOf(std::size_t index) const
    {
        return index < m_stackValues.size() && m_stackValues[index].place
            ? &*m_stackValues[index].place
            : nullptr;
    }

    /// Returns the path of the very value that was bound; empty if that is a converted copy.
    std::optional<Path> pathOf(std::size_t index) const
    {
        const ScriptTransaction& transaction = m_machine.transactionOf(*placeOf(index));
        ResolvedPath resolved = transaction.walk(placeOf(index)->path);
        while (!resolved.value().castTo(*m_binding.arguments[index].type())) {
            if (!isHolder(*resolved.value().type()) || !contentOf(resolved.value()))
                return std::nullopt;
            resolved.path.push_back(PathStep::contents());
            resolved = transaction.walk(resolved.path);
        }
        return std::move(resolved.path);
    }

    /// In `f(last())`, what the pointer leads to is passed, and may be a part of the object.
    void locatePointees()
    {
        for (std::size_t i = 0; i < m_stackValues.size(); ++i) {
            if (m_binding.arguments[i].type()->kind() != TypeKind::Pointer)
                m_machine.locate(m_stackValues[i]);
        }
    }

    /// Whether the function may write to what stores the argument, as in `append(ids, ids[0])`.
    bool mayMoveArgument(std::size_t index, const StackValue& object) const
    {
        const ValuePlace* place = placeOf(index);
        const Type& type = *m_binding.arguments[index].type();
        if (!place || !lifecycle(type).copyConstruct || type.kind() == TypeKind::Pointer
            || type.kind() == TypeKind::Opaque || shapeOf(type).dynamic)
            return false;
        const ScriptTransaction& transaction = m_machine.transactionOf(*place);
        const std::optional<Path> path = pathOf(index);
        const std::optional<std::size_t> steps =
            path ? stepsToStorage(transaction.walk(*path)) : std::nullopt;
        if (!steps)
            return false;
        const auto hasStorage = [&](const std::optional<ValuePlace>& written) {
            return written && written->parameter == place->parameter
                && startsWith(std::span(*path).first(*steps), transaction.walk(written->path).path);
        };
        for (std::size_t i = 0; i < m_stackValues.size(); ++i) {
            if (i != index && m_function.parameters[i].isOut()
                && hasStorage(m_stackValues[i].place))
                return true;
        }
        // A class may well keep the address of a struct that it may change.
        const bool hasIdentity =
            m_function.parameters[index].isOut() && type.kind() == TypeKind::Struct;
        return m_function.receiver == Receiver::Mutable && !m_function.isPure() && !hasIdentity
            && hasStorage(object.place);
    }

    void passCopy(std::size_t index)
    {
        ObjectRef& argument = m_binding.arguments[index];
        if (!m_function.parameters[index].isOut()) {
            argument = m_machine.keep(Value::copyOf(argument));
            return;
        }
        ScriptTransaction& transaction = m_machine.transactionOf(*placeOf(index));
        const ResolvedPath resolved = transaction.walk(pathOf(index).value());
        const Value copy = Value::copyOf(resolved.value());
        if (!copy.isValid())
            return;
        OutCopy& out = m_outCopies.emplace_back(OutCopy{&transaction, resolved.path, copy, copy});
        argument = out.value.ref().castTo(*argument.type());
        m_uses[index] = Use::Address;
    }

    ObjectRef prepareObject(StackValue& object)
    {
        if (m_function.isPure() || m_function.receiver == Receiver::Const)
            return objectIn(object);
        if (m_function.receiver == Receiver::None) {
            // It may know the object in another way. A custom thunk has its frame for that.
            if (!m_function.hasCustomThunk)
                m_effects.record(m_machine.transactionOf({}));
            return {};
        }
        m_machine.locate(object);
        m_effects.record(m_machine.transactionOf({}));
        return object.place
            ? m_effects.lendObject(m_machine.transactionOf(*object.place), object.place->path)
            : objectIn(object);
    }

    /// A function may write through any pointer that it is given.
    void recordPointees()
    {
        for (std::size_t i = 0; i < m_stackValues.size(); ++i) {
            const Type& type = *m_binding.arguments[i].type();
            if (m_function.parameters[i].isWildcard() || type.kind() != TypeKind::Pointer
                || shapeOf(type).holder->holdsConst || !contentOf(m_binding.arguments[i]))
                continue;
            m_machine.locate(m_stackValues[i]);
            if (const ValuePlace* place = placeOf(i)) {
                ScriptTransaction& transaction = m_machine.transactionOf(*place);
                ResolvedPath resolved = transaction.walk(place->path);
                walkIntoContents(resolved);
                transaction.checkEditable(resolved);
                m_effects.record(transaction, place->path);
            }
        }
    }

    ScriptMachine& m_machine;
    const FunctionData& m_function;
    std::span<StackValue> m_stackValues;
    Binding m_binding;
    std::vector<Use> m_uses;
    CallEffects m_effects;
    std::list<OutCopy> m_outCopies;
};

StackValue callDefault(ScriptMachine& machine, const Machine::Call& call)
{
    const FunctionData& event = FunctionData::of(machine.event()->function());
    std::vector<StackValue> own;
    for (std::size_t i = 0; call.arguments.empty() && i < event.parameters.size(); ++i)
        own.push_back(*machine.parameter(event.parameters[i].name));
    StackValue object = machine.self();
    return resultOf(machine, event, [&] {
        return ScriptCall(machine, event, own.empty() ? call.arguments : own)
            .run(object, Dispatch::Default);
    });
}

} // namespace

std::optional<StackValue> callPure(Machine& machine, const Machine::Call& call)
{
    const Callee callee = findCallee(machine, call);
    if (!callee.function)
        return std::nullopt;
    const auto provide = stackArguments(machine, call.arguments);
    const FunctionData& function = chooseOverload(*callee.function, call.arguments.size(), provide);
    return resultOf(machine, function, [&] {
        if (!function.isPure() && function.receiver != Receiver::Const)
            throw Failure("a condition may call only a function that is const or Pure");
        for (std::size_t i = 0; i < std::min(call.arguments.size(), function.parameters.size());
             ++i) {
            if (function.parameters[i].passing != Passing::In)
                throw Failure("a condition cannot let it write " + function.parameters[i].name);
        }
        const Binding binding(function, call.arguments.size(), provide);
        return callBound(function, contextFor(function, objectIn(callee.object)),
                         binding.arguments);
    });
}

std::optional<StackValue> callFromScript(ScriptMachine& machine, const Machine::Call& call)
{
    if (machine.event() && !call.object && call.name == "callDefault")
        return callDefault(machine, call);
    Callee callee = findCallee(machine, call);
    if (!callee.function)
        return std::nullopt;
    const FunctionData& function = chooseOverload(*callee.function, call.arguments.size(),
                                                  stackArguments(machine, call.arguments));
    return resultOf(machine, function, [&] {
        return ScriptCall(machine, function, call.arguments)
            .run(callee.object, Dispatch::Overridable);
    });
}

} // namespace inspeqt::detail
