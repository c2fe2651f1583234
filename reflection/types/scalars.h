#pragma once

// Reads, makes and compares bools, numbers, enums and strings of any reflected type.

#include "types/typedata.h"

namespace inspeqt::detail {

/// Any integer from -(2^64 - 1) to 2^64 - 1, so that signed and unsigned values compare exactly.
struct IQ_REFLECTION_EXPORT Integer
{
    bool isNegative = false;
    std::uint64_t magnitude = 0;

    static Integer fromSigned(std::int64_t value);
    /// Two's complement.
    std::uint64_t bits() const { return isNegative ? 0 - magnitude : magnitude; }
    long double toReal() const;
    std::string text() const;

    bool operator==(const Integer&) const = default;
    bool operator<(const Integer& other) const;
};

/// The range of a bool, an integer or an enum's underlying type.
IQ_REFLECTION_EXPORT Integer minimumOf(const Type& type);
IQ_REFLECTION_EXPORT Integer maximumOf(const Type& type);

IQ_REFLECTION_EXPORT Integer loadInteger(ObjectRef value);
/// Takes integers too.
IQ_REFLECTION_EXPORT long double loadReal(ObjectRef value);
IQ_REFLECTION_EXPORT std::string loadString(ObjectRef value);

/// Each makes a value of the type, or throws Failure if the number does not fit it. A real is
/// rounded to a narrower real; an integer type takes only a whole one.
Value makeNumber(const Type& type, Integer number);
Value makeNumber(const Type& type, long double number);
IQ_REFLECTION_EXPORT Value makeString(const Type& type, std::string_view text);

/// Bit for bit, except that all nans are equal.
bool scalarsEqual(const Type& type, const void* a, const void* b);

} // namespace inspeqt::detail
