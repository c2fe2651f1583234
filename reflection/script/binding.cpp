#include "script/binding.h"

#include "base/failure.h"
#include "base/names.h"
#include "edit/write/conversion.h"
#include "edit/write/valuewriter.h"
#include "types/access.h"
#include "types/copy.h"
#include "types/reach.h"
#include "types/scalars.h"
#include "types/specifierkeys.h"
#include "values/text/spellednumber.h"

namespace inspeqt::detail {
namespace {

using Follows = Parameter::Follows;
using Takes = Parameter::Takes;

Failure wrongType(std::string_view recipient, const std::string& wanted, ObjectRef value)
{
    const ObjectRef content = innermost(value);
    const std::string actual = !value ? "None" : (content ? content : value).type()->name();
    return Failure(std::string(recipient) + " takes " + wanted + ", not " + actual);
}

/// The value itself as a `type`, or what it holds; null if it is neither.
ObjectRef viewAs(ObjectRef value, const Type& type)
{
    for (std::size_t depth = 0; value && depth < maxDepth; ++depth) {
        if (const ObjectRef same = value.castTo(type))
            return same;
        value = isHolder(*value.type()) ? contentOf(value) : ObjectRef();
    }
    return {};
}

/// Whether a value of one scalar type can mean the same in another.
bool scalarConverts(const Type& from, const Type& to)
{
    const std::string_view units = from.metadata().value(keys::Units);
    if (!units.empty() && units != to.metadata().value(keys::Units))
        return false;
    switch (to.kind()) {
    case TypeKind::Real:
        return isNumber(from);
    case TypeKind::Integer:
        return from.kind() == TypeKind::Integer || from.kind() == TypeKind::Enum
            || spelledNumberOps(from);
    case TypeKind::Enum:
        return from.kind() == TypeKind::Integer && to.isFlags();
    default:
        return from.kind() == to.kind();
    }
}

Value convertedScalar(ObjectRef value, const Type& type)
{
    if (type.kind() == TypeKind::String)
        return makeString(type, loadString(value));
    return value.type()->kind() == TypeKind::Real ? makeNumber(type, loadReal(value))
                                                  : makeNumber(type, loadInteger(value));
}

/// Invalid if the holder cannot take the value.
Value convertedHolder(ObjectRef value, const Type& type)
{
    Value holder(type);
    const ObjectRef content = innermost(value);
    const bool isUnset = !content || isHolder(*content.type());
    if (!holder.isValid() || (isUnset && type.kind() != TypeKind::Variant))
        return holder;
    if (hasOwnership(type, Ownership::Borrowed)) {
        const ObjectRef pointee = viewAs(value, *type.elementType());
        if (!pointee || (pointee.isConst() && !shapeOf(type).holder->holdsConst))
            return {};
        shapeOf(type).holder->point(holder.ref().address(), pointee.address());
        return holder;
    }
    const Root root{holder.ref()};
    const Result written = tryRun([&] {
        const ValueTree tree = treeFromValue(root, walk(root, {}), value);
        ValueWriter writer(root, AccessMode::Stored);
        writer.modify({}, [&](ObjectRef whole) { return writer.write(whole, tree); });
    });
    return written ? std::move(holder) : Value();
}

struct Binder
{
    ObjectRef bind(std::size_t index)
    {
        if (!isBound[index]) {
            binding.arguments[index] = argumentFor(function.parameters[index], index);
            isBound[index] = true;
        }
        return binding.arguments[index];
    }

    ObjectRef keep(Value value) { return binding.copies.emplace_front(std::move(value)).ref(); }

    ObjectRef argumentFor(const Parameter& parameter, std::size_t index)
    {
        const Type* leader =
            parameter.follows == Follows::Nothing ? nullptr : bind(parameter.leader).type();
        const Type* wanted = wantedType(parameter, leader);
        const std::optional<GivenArgument> given =
            index < count ? provide(index, wanted) : std::nullopt;
        if (!given)
            return defaultFor(parameter);
        if (given->isLiteral && !parameter.takesLiteral
            && (parameter.isOut() || parameter.isWildcard()))
            throw Failure(parameter.name + " takes a property, not a literal");

        ObjectRef value = given->value;
        if (parameter.takes > Takes::Anything)
            value = container(parameter, value, leader);
        else if (wanted)
            value = single(parameter, *given, *wanted);
        else if (!value)
            throw wrongType(parameter.name, "a value", value);
        if (parameter.passing == Passing::In || !value.isConst())
            return value;
        throw Failure(ResultKind::ReadOnly,
                      parameter.name + " may be changed by the call, but the argument is const");
    }

    ObjectRef defaultFor(const Parameter& parameter)
    {
        const ObjectRef value = parameter.makeDefault ? keep(parameter.makeDefault()) : ObjectRef();
        if (!parameter.isOptional || (parameter.makeDefault && !value))
            throw Failure("the argument " + parameter.name
                          + " is missing: " + function.self->signature());
        return value;
    }

    static const Type* followedType(const Parameter& parameter, const Type& leader)
    {
        if (parameter.follows == Follows::Element)
            return leader.elementType();
        return parameter.follows == Follows::MapValue ? leader.valueType() : leader.keyType();
    }

    static TypeKind kindOf(Takes takes)
    {
        return takes == Takes::Array ? TypeKind::Array
            : takes == Takes::Map    ? TypeKind::Map
                                     : TypeKind::Set;
    }

    static const Type* wantedType(const Parameter& parameter, const Type* leader)
    {
        if (!parameter.isWildcard())
            return parameter.type;
        if (!leader)
            return nullptr;
        if (parameter.takes == Takes::Anything)
            return followedType(parameter, *leader);
        return leader->kind() == kindOf(parameter.takes) ? leader : nullptr;
    }

    ObjectRef single(const Parameter& parameter, const GivenArgument& given, const Type& wanted)
    {
        if (const ObjectRef same = viewAs(given.value, wanted))
            return same;
        if (parameter.isOut() && !given.isLiteral)
            throw wrongType(parameter.name, wanted.name(), given.value);
        return keep(convertedCopy(given.value, wanted, parameter.name));
    }

    static ObjectRef container(const Parameter& parameter, ObjectRef given, const Type* leader)
    {
        const TypeKind kind = kindOf(parameter.takes);
        std::string wanted = kind == TypeKind::Array ? "an array"
            : kind == TypeKind::Map                  ? "a map"
                                                     : "a set";
        const ObjectRef value = innermost(given);
        bool fits = value && value.type()->kind() == kind;
        if (leader) {
            const Type* followed = followedType(parameter, *leader);
            wanted += " of " + followed->name();
            if (kind == TypeKind::Map && leader->valueType())
                wanted += " to " + leader->valueType()->name();
            fits = fits
                && (kind == TypeKind::Map ? value.type()->keyType() == followed
                            && value.type()->valueType() == leader->valueType()
                                          : value.type()->elementType() == followed);
        }
        if (!fits)
            throw wrongType(parameter.name, wanted, given);
        return value;
    }

    const FunctionData& function;
    std::size_t count;
    ArgumentProvider provide;
    Binding& binding;
    std::vector<bool> isBound = std::vector<bool>(function.parameters.size());
};

} // namespace

Binding::Binding(const FunctionData& function, std::size_t count, ArgumentProvider provide)
    : arguments(function.parameters.size())
{
    if (count > arguments.size()) {
        throw Failure("it takes " + counted(arguments.size(), "argument", "arguments") + ", not "
                      + std::to_string(count) + ": " + function.self->signature());
    }
    Binder binder{function, count, provide, *this};
    for (std::size_t i = 0; i < arguments.size(); ++i)
        binder.bind(i);
}

const FunctionData& chooseOverload(const FunctionData& first, std::size_t count,
                                   ArgumentProvider provide)
{
    const FunctionData* best = &first;
    std::ptrdiff_t fewestCopies = PTRDIFF_MAX;
    for (const Function* next = first.nextOverload ? first.self : nullptr; next;) {
        const FunctionData& candidate = FunctionData::of(*next);
        tryRun([&] {
            const std::ptrdiff_t copies =
                std::ranges::distance(Binding(candidate, count, provide).copies);
            if (copies < fewestCopies) {
                best = &candidate;
                fewestCopies = copies;
            }
        });
        next = candidate.nextOverload;
    }
    return *best;
}

Value convertedCopy(ObjectRef value, const Type& type, std::string_view recipient)
{
    const ObjectRef content = innermost(value);
    Value copy;
    if (const ObjectRef same = viewAs(value, type)) {
        copy = Value::copyOf(same);
        if (!copy.isValid() || (type.kind() == TypeKind::Opaque && !lifecycle(type).copyConstruct))
            throw Failure(std::string(recipient) + ": a " + type.name() + " cannot be copied");
    } else if (isHolder(type)) {
        copy = convertedHolder(value, type);
    } else if (content && isScalar(type) && scalarConverts(*content.type(), type)) {
        if (const Result fits = tryRun([&] { copy = convertedScalar(content, type); }); !fits)
            throw Failure(fits.kind(),
                          std::string(recipient) + " takes " + type.name() + ": " + fits.cause());
    }
    if (!copy.isValid())
        throw wrongType(recipient, type.name(), value);
    return copy;
}

void storeResult(ObjectRef to, Value returned, std::string_view recipient)
{
    if (to && to.type() == &typeOf<Value>())
        as<Value>(to.address()) = std::move(returned);
    else if (to)
        assignConverted(to, returned.ref(), recipient);
}

void assignConverted(ObjectRef to, ObjectRef value, std::string_view recipient)
{
    const Type& type = *to.type();
    if (type == typeOf<Value>()) {
        as<Value>(to.address()) = Value::copyOf(value);
        return;
    }
    Value copy = convertedCopy(value, type, recipient);
    if (const auto move = lifecycle(type).moveAssign)
        move(to.address(), copy.ref().address());
    else
        assignValue(type, to.address(), copy.ref().address());
}

} // namespace inspeqt::detail
