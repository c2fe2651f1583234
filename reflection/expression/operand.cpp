#include "expression/operand.h"

#include "base/characters.h"
#include "base/decimal.h"
#include "base/failure.h"
#include "types/access.h"
#include "types/copy.h"
#include "values/text/scalartext.h"
#include "values/text/spellednumber.h"

namespace inspeqt::detail {
namespace {

bool isNull(const Operand& operand)
{
    return std::holds_alternative<std::nullptr_t>(operand.value);
}

bool isNumeric(const Operand& operand)
{
    return std::holds_alternative<Number>(operand.value)
        || std::holds_alternative<bool>(operand.value);
}

std::partial_ordering order(const Operand& a, const Operand& b, bool needsOrder)
{
    if (isNull(a) || isNull(b))
        return isNull(b) <=> isNull(a);
    const bool ofTwoEnums = a.enumType && b.enumType && a.enumType != b.enumType;
    if (isNumeric(a) && isNumeric(b) && !ofTwoEnums)
        return compareNumbers(a.toNumber(), b.toNumber());
    if (a.value.index() == b.value.index()) {
        if (const std::string* text = std::get_if<std::string>(&a.value))
            return *text <=> std::get<std::string>(b.value);
        if (const ObjectRef* object = std::get_if<ObjectRef>(&a.value); object && !needsOrder) {
            const bool isSame = object->address() == std::get<ObjectRef>(b.value).address();
            return isSame ? std::partial_ordering::equivalent : std::partial_ordering::unordered;
        }
    }
    throw Failure(a.description() + " cannot be compared with " + b.description());
}

/// A number in a document with no types is an integer if it is written as one.
std::optional<Integer> spelledInteger(ObjectRef real)
{
    std::optional<Integer> whole;
    if (const SpelledNumberOps* ops = spelledNumberOps(*real.type());
        ops && ops->whole != SpelledNumberOps::Whole::Real) {
        if (const std::string text = plainScalarText(real); isSpelledWhole(text))
            tryRun([&] { whole = parseInteger(text); });
    }
    return whole;
}

/// What an empty variant holds. JSON's null is the only struct in a document with no types.
bool standsForNone(const Type& type)
{
    return type.kind() == TypeKind::Struct
        && (TypeData::of(type).isUntyped || type == typeOf<std::monostate>());
}

bool isPointer(const Operand& operand)
{
    const ObjectRef* object = std::get_if<ObjectRef>(&operand.value);
    return object && object->type()->kind() == TypeKind::Pointer;
}

} // namespace

Operand Operand::of(ObjectRef object)
{
    const Type& type = *object.type();
    switch (type.kind()) {
    case TypeKind::Bool:
        return {loadInteger(object).magnitude != 0};
    case TypeKind::Integer:
        return {Number(loadInteger(object))};
    case TypeKind::Enum:
        return {Number(loadInteger(object)), &type};
    case TypeKind::Real:
        if (const std::optional<Integer> whole = spelledInteger(object))
            return {Number(*whole)};
        // A float counts as the decimal that the panel shows, so that `power == 0.1` can hold.
        if (type.size() < sizeof(double))
            return {Number(readDouble(scalarText(object)))};
        return {Number(static_cast<double>(loadReal(object)))};
    case TypeKind::String:
        return {loadString(object)};
    default:
        return {object};
    }
}

Operand Operand::content() const
{
    const ObjectRef* object = std::get_if<ObjectRef>(&value);
    if (!object || !isHolder(*object->type()))
        return *this;
    const ObjectRef inner = innermost(*object);
    return inner && !standsForNone(*inner.type()) ? of(inner) : Operand{nullptr};
}

std::string Operand::description() const
{
    if (const ObjectRef* object = std::get_if<ObjectRef>(&value))
        return "a value of type " + object->type()->name();
    if (enumType)
        return "a value of type " + enumType->name();
    if (isNull(*this))
        return "an unset value";
    if (std::holds_alternative<bool>(value))
        return "a bool";
    return isNumeric(*this) ? "a number" : "a string";
}

bool Operand::toBool() const
{
    if (isNull(*this))
        return false;
    if (isNumeric(*this))
        return toDouble(toNumber()) != 0;
    const ObjectRef* object = std::get_if<ObjectRef>(&value);
    if (!object || !isHolder(*object->type()))
        throw Failure(description() + " is neither true nor false");
    if (object->type()->kind() == TypeKind::Variant)
        return content().toBool();
    return static_cast<bool>(contentOf(*object));
}

Number Operand::toNumber() const
{
    const Operand plain = content();
    if (const bool* truth = std::get_if<bool>(&plain.value))
        return Integer{false, *truth ? 1U : 0U};
    if (const Number* number = std::get_if<Number>(&plain.value))
        return *number;
    throw Failure(plain.description() + " is not a number");
}

std::size_t Operand::length() const
{
    const Operand plain = content();
    if (const std::string* text = std::get_if<std::string>(&plain.value))
        return countCharacters(*text);
    const ObjectRef* object = std::get_if<ObjectRef>(&plain.value);
    if (!object || !isContainer(*object->type()))
        throw Failure(plain.description() + " has no length");
    return containerSize(*object);
}

bool compareOperands(Operator op, const Operand& left, const Operand& right)
{
    const bool isEquality = op == Operator::Equal || op == Operator::NotEqual;
    const bool byIdentity = isEquality && (isPointer(left) || isPointer(right));
    const Operand a = left.content();
    const Operand b = right.content();
    const ObjectRef* x = std::get_if<ObjectRef>(&a.value);
    const ObjectRef* y = std::get_if<ObjectRef>(&b.value);
    if (isEquality && !byIdentity && x && y && x->type() == y->type()
        && x->type()->kind() != TypeKind::Opaque)
        return valuesEqual(*x->type(), x->address(), y->address()) == (op == Operator::Equal);
    const std::partial_ordering found = order(a, b, !byIdentity);
    switch (op) {
    case Operator::Less:
        return std::is_lt(found);
    case Operator::LessOrEqual:
        return std::is_lteq(found);
    case Operator::Greater:
        return std::is_gt(found);
    case Operator::GreaterOrEqual:
        return std::is_gteq(found);
    default:
        return std::is_eq(found) == (op == Operator::Equal);
    }
}

} // namespace inspeqt::detail
