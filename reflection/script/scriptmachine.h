#pragma once

// Runs compiled scripts.

#include "base/scopedvalue.h"
#include "expression/machine.h"
#include "script/scripttransaction.h"

#include <inspeqt/frame.h>

namespace inspeqt::detail {

class SecretWatch;

/// The expression machine, extended to assign through the edit pipeline and to call any reflected
/// function.
class ScriptMachine final : public Machine
{
public:
    /// `self` leads from the transaction's object to the script's `this`.
    /// `watch` may be null. With an `event`, the script is the override of that call.
    ScriptMachine(ScriptTransaction& transaction, Path self, SecretWatch* watch, Frame* event);

    /// Null outside an override.
    Frame* event() const { return m_event; }

    ScriptTransaction& transactionOf(const ValuePlace& place);
    StackValue self() override;
    std::optional<StackValue> parameter(const std::string& name) override;
    void locate(StackValue& pointer) override;
    using Machine::detachStack;

private:
    std::optional<StackValue> callReflected(const Call& call) override;
    void assign(const StackValue& target, const StackValue& value) override;
    void observe(const StackValue& stackValue) override;
    void refresh(StackValue& stackValue) override;

    StackValue stackValueOf(const ValuePlace& place);
    void repin();

    ScriptTransaction& m_transaction;
    Path m_self;
    SecretWatch* m_watch;
    Frame* m_event;
    /// A pointer that is passed in cannot be changed, but its pointee can.
    std::forward_list<Value> m_pointers;
    std::map<std::string, ScriptTransaction> m_parameters;
};

/// Counts one level of scripts and overrides on this thread while the result lives. Throws Failure
/// past the limit.
[[nodiscard]] ScopedValue<int> enterCall();

/// These two call a reflected function, and return nothing where none has the name. The first is
/// for a condition: it refuses a function that is neither const nor `Pure`.
std::optional<StackValue> callPure(Machine& machine, const Machine::Call& call);
std::optional<StackValue> callFromScript(ScriptMachine& machine, const Machine::Call& call);

/// Runs a script as the override of the frame's event. Throws Failure.
void runEventScript(const Script& script, Frame& frame);

} // namespace inspeqt::detail
