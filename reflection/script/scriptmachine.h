#pragma once

// Runs compiled scripts.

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
    ScriptMachine(ScriptTransaction& transaction, Path self);

    /// Makes the script the override of an event's call.
    void serve(Frame& event) { m_event = &event; }
    /// Null outside an override.
    Frame* event() const { return m_event; }

    /// `watch` may be null.
    void reportTo(SecretWatch* watch) { m_watch = watch; }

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
    SecretWatch* m_watch = nullptr;
    Frame* m_event = nullptr;
    /// A pointer that is passed in cannot be changed, but its pointee can.
    std::forward_list<Value> m_pointers;
    std::map<std::string, ScriptTransaction> m_parameters;
};

/// Counts one level of scripts and overrides on this thread, and throws Failure past the limit.
class CallDepth
{
public:
    CallDepth();
    CallDepth(const CallDepth&) = delete;
    CallDepth& operator=(const CallDepth&) = delete;
    ~CallDepth();
};

/// Runs a script as the override of the frame's event. Throws Failure.
void runEventScript(const Script& script, Frame& frame);

} // namespace inspeqt::detail
