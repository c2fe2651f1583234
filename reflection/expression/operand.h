#pragma once

#include "expression/arithmetic.h"

namespace inspeqt::detail {

/// A value in the middle of an evaluation. Its conversions throw Failure.
struct Operand
{
    /// Anything but a scalar is an ObjectRef, even a pointer, optional or variant that holds one.
    std::variant<std::nullptr_t, bool, Number, std::string, ObjectRef> value;
    /// The enum that a number belongs to, whose enumerators may stand beside it unqualified.
    const Type* enumType = nullptr;

    /// Reads a scalar, and borrows anything else.
    static Operand of(ObjectRef object);

    /// What a pointer, an optional or a variant holds, or null; anything else as it is.
    Operand content() const;
    /// For a message: "a number", "a Lamp".
    std::string description() const;

    /// A number is true unless it is 0, and a pointer or an optional if it is set.
    bool toBool() const;
    Number toNumber() const;
    /// The elements of a container, or the characters of a string.
    std::size_t length() const;
};

/// For the six comparisons. An unset value is less than any other, as in `std::optional`.
bool compareOperands(Operator op, const Operand& left, const Operand& right);

} // namespace inspeqt::detail
