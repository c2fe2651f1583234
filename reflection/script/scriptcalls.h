#pragma once

// Calls reflected functions for conditions and scripts. Each returns nothing where no function has
// the name.

#include "expression/machine.h"

namespace inspeqt::detail {

class ScriptMachine;

/// For a condition: it refuses a function that is neither const nor `Pure`.
std::optional<StackValue> callPure(Machine& machine, const Machine::Call& call);

std::optional<StackValue> callFromScript(ScriptMachine& machine, const Machine::Call& call);

} // namespace inspeqt::detail
