#pragma once

#include "expression/bytecode.h"
#include "expression/stackvalue.h"
#include "types/footprint.h"
#include "values/walk.h"

namespace inspeqt::detail {

/// The one evaluator: it runs a Program on an object. By itself it only reads, as conditions and
/// number fields need; scripts derive from it to write. Whatever is thrown while it runs, by a
/// getter too, leaves it as an ExpressionError.
class Machine
{
public:
    struct Call
    {
        const std::string& name;
        /// Null unless the call is written `object.name()`.
        StackValue* object = nullptr;
        std::span<StackValue> arguments;
    };
    /// Calls a reflected function that changes nothing. Empty if there is none of that name.
    using PureCaller = std::optional<StackValue> (*)(Machine& machine, const Call& call);
    /// Functions belong to a later layer, which registers its caller here.
    static void setPureCaller(PureCaller caller);

    /// `self` may be null.
    explicit Machine(ObjectRef self, Arithmetic arithmetic = Arithmetic::Program);
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    virtual ~Machine() = default;

    /// Returns the last statement's value, which borrows from the machine and from the object.
    StackValue run(const Program& program);
    bool truth(const Program& program) { return m_calculation.truth(run(program)); }
    Number number(const Program& program) { return m_calculation.number(run(program)); }

    /// Returns the item as a C++ value; null for `None`. `wanted`, which may be null, gives braces
    /// and bare enumerators their type. Nothing is converted to it.
    ObjectRef typed(const StackValue& item, const Type* wanted);
    /// Keeps a value for as long as the machine lives.
    ObjectRef keep(Value value);
    /// Returns the value of `this`.
    virtual StackValue self();

protected:
    /// Returns the event's parameter of this name, if there is one.
    virtual std::optional<StackValue> parameter(const std::string&) { return std::nullopt; }
    /// Empty where no reflected function has the name.
    virtual std::optional<StackValue> callReflected(const Call& call);
    virtual void assign(const StackValue& target, const StackValue& value);
    /// Sets the `place` of a pointer that has none to its pointee's, if the object owns the
    /// pointee.
    virtual void locate(StackValue&) {}
    /// Is called for each item before it is pushed.
    virtual void observe(const StackValue&) {}
    /// Reads a stale item again from its place.
    virtual void refresh(StackValue&) {}

    /// Must be called before anything that may change or move what the stack refers to.
    void detachStack();
    /// Returns the value at the end of a resolved path, which the machine keeps alive.
    StackValue valueAt(ResolvedPath resolved);

private:
    /// Returns the position of the next instruction.
    std::size_t execute(const Program& program, std::size_t position);
    StackValue evaluate(const Program& program, const Instruction& instruction);
    StackValue pop();
    std::vector<StackValue> pop(std::size_t count);

    StackValue named(const std::string& name);
    std::optional<StackValue> findMember(StackValue& owner, const std::string& name);
    StackValue member(StackValue owner, const std::string& name);
    StackValue indexed(StackValue owner, const StackValue& key, const Instruction& instruction);
    StackValue stepInto(StackValue& owner, ObjectRef object, const PathStep& step);
    StackValue called(const Call& call);
    StackValue braces(const std::string& typeName, std::span<const StackValue> items);
    StackValue assigned(StackValue target, StackValue value, const Instruction& instruction);

    /// Counts memory that the statement keeps until its end against a script's budget.
    void hold(const Footprint& more);
    /// The value text of an item in braces, from which a copy of it will be made.
    std::string textInBraces(const StackValue& item);

    CallScope m_scope;
    ObjectRef m_self;
    Calculation m_calculation;
    std::vector<StackValue> m_stack;
    /// Items of the stack borrow from these.
    std::forward_list<Value> m_temporaries;
    std::forward_list<ResolvedPath> m_resolvedPaths;
    Footprint m_held;
    /// The length of the strings on the stack.
    std::size_t m_stackedText = 0;
};

} // namespace inspeqt::detail
