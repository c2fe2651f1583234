#pragma once

// The instructions of the stack machine, and their compiler.

#include "expression/operand.h"

namespace inspeqt::detail {

/// `index` refers to a constant, to a name, or to the instruction that a jump goes to.
struct Instruction
{
    enum class Code : unsigned char {
        Constant,
        Name,
        Member,
        Index,
        Slot,       ///< As Index, but a map need not have the key yet.
        Call,       ///< With `count` arguments.
        MemberCall, ///< With an object and then `count` arguments.
        Unary,
        Binary,
        Truth,
        Jump,
        JumpUnless,
        ShortCircuit, ///< Jumps, and leaves the answer, if the left side of `op` decides it.
        Field,
        Braces, ///< With `count` items.
        Assign, ///< Leaves the old value if `count` is 1, and else the new one.
        Drop,
    };

    Code code = Code::Drop;
    Operator op = Operator::None;
    std::size_t index = 0;
    std::size_t count = 0;
    std::size_t column = 1;
};

/// Compiled code. It only jumps forward, so it always ends. It knows no types, and so serves any
/// object on any thread.
struct Program
{
    std::vector<Instruction> code;
    std::vector<Operand> constants;
    std::vector<std::string> names;
};

/// Throws ExpressionError.
Program compile(const Expression& tree);

} // namespace inspeqt::detail
