#include "types/scalars.h"

#include "base/failure.h"
#include "types/wrapping.h"

#include <cmath>

namespace inspeqt::detail {

Integer Integer::fromSigned(std::int64_t value)
{
    const auto bits = static_cast<std::uint64_t>(value);
    return {value < 0, value < 0 ? 0 - bits : bits};
}

long double Integer::toReal() const
{
    const auto real = static_cast<long double>(magnitude);
    return isNegative ? -real : real;
}

std::string Integer::text() const
{
    return (isNegative ? "-" : "") + std::to_string(magnitude);
}

bool Integer::operator<(const Integer& other) const
{
    if (isNegative != other.isNegative)
        return isNegative;
    return isNegative ? magnitude > other.magnitude : magnitude < other.magnitude;
}

Integer minimumOf(const Type& type)
{
    const NumberOps& ops = *shapeOf(type).number;
    return ops.isSigned ? Integer{true, std::uint64_t(1) << (ops.bits - 1)} : Integer();
}

Integer maximumOf(const Type& type)
{
    const NumberOps& ops = *shapeOf(type).number;
    return {false, ~std::uint64_t(0) >> (64 - ops.bits + (ops.isSigned ? 1 : 0))};
}

Integer loadInteger(ObjectRef value)
{
    const NumberOps& ops = *shapeOf(*value.type()).number;
    const std::uint64_t bits = ops.loadInteger(value.address());
    return ops.isSigned ? Integer::fromSigned(static_cast<std::int64_t>(bits))
                        : Integer{false, bits};
}

long double loadReal(ObjectRef value)
{
    const NumberOps& ops = *shapeOf(*value.type()).number;
    return ops.loadReal ? ops.loadReal(value.address()) : loadInteger(value).toReal();
}

std::string loadString(ObjectRef value)
{
    std::string buffer;
    return std::string(shapeOf(*value.type()).string->load(value.address(), buffer));
}

Value makeNumber(const Type& type, Integer number)
{
    // Where a long double is a double, it would round what such a type holds exactly.
    if (const StringOps* spelling = TypeData::of(type).spelling) {
        Value value(type);
        spelling->store(value.ref().address(), number.text());
        return value;
    }
    if (type.kind() == TypeKind::Real)
        return makeNumber(type, number.toReal());
    number.isNegative = number.isNegative && number.magnitude != 0;
    if (number < minimumOf(type) || maximumOf(type) < number) {
        throw Failure(number.text() + " is outside the range of " + type.name() + ", "
                      + minimumOf(type).text() + " to " + maximumOf(type).text());
    }
    if (const Type* inner = wrappedType(type))
        return wrapped(type, makeNumber(*inner, number));
    Value value(type);
    shapeOf(type).number->storeInteger(value.ref().address(), number.bits());
    return value;
}

Value makeNumber(const Type& type, long double number)
{
    if (type.kind() != TypeKind::Real) {
        if (std::isnan(number) || std::trunc(number) != number)
            throw Failure("the number is not whole, and " + type.name() + " takes no other");
        if (std::fabs(number) >= 0x1p64L)
            throw Failure("the number is outside the range of " + type.name());
        return makeNumber(type, Integer{number < 0, static_cast<std::uint64_t>(std::fabs(number))});
    }
    if (const Type* inner = wrappedType(type))
        return wrapped(type, makeNumber(*inner, number));
    const NumberOps& ops = *shapeOf(type).number;
    Value value(type);
    ops.storeReal(value.ref().address(), number);
    if (std::isfinite(number) && !std::isfinite(ops.loadReal(value.ref().address())))
        throw Failure("the number is outside the range of " + type.name());
    return value;
}

Value makeString(const Type& type, std::string_view text)
{
    if (const Type* inner = wrappedType(type))
        return wrapped(type, makeString(*inner, text));
    Value value(type);
    shapeOf(type).string->store(value.ref().address(), text);
    return value;
}

bool scalarsEqual(const Type& type, const void* a, const void* b)
{
    if (const auto identical = TypeData::of(type).identical)
        return identical(a, b);
    const Shape& shape = shapeOf(type);
    if (shape.string) {
        std::string first;
        std::string second;
        return shape.string->load(a, first) == shape.string->load(b, second);
    }
    if (shape.number->loadInteger)
        return shape.number->loadInteger(a) == shape.number->loadInteger(b);
    const long double x = shape.number->loadReal(a);
    const long double y = shape.number->loadReal(b);
    return std::isnan(x) ? std::isnan(y) : x == y && std::signbit(x) == std::signbit(y);
}

} // namespace inspeqt::detail
