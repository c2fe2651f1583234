// Calls whose arguments are the members of a struct.

#include "base/failure.h"
#include "edit/targets/targetdata.h"
#include "script/calls.h"
#include "types/access.h"
#include "values/text/scalartext.h"

namespace inspeqt {
namespace detail {

struct ParameterBlockData
{
    const Function& function;
    Value block;
    /// What wildcards refer to, where the caller's value would not last.
    std::map<std::string, Value, std::less<>> kept;
};

namespace {

ObjectRef memberOf(ObjectRef block, std::string_view name)
{
    const Property* property = block ? block.type()->findProperty(name) : nullptr;
    if (!property)
        return {};
    if (!readsInPlace(*property, AccessMode::Field))
        throw Failure(std::string(name) + " has no address, which a parameter needs");
    const ObjectRef member(PropertyData::of(*property).address(ownerAddress(*property, block)),
                           property->type());
    return block.isConst() ? constRef(member) : member;
}

class BlockSource final : public ArgumentSource
{
public:
    BlockSource(const FunctionData& function, ObjectRef block, const Binding& binding)
        : m_function(function)
        , m_block(block)
        , m_binding(binding)
    {
    }

    SourceProperty sourcePropertyOf(std::size_t index) const override
    {
        const std::string& name = m_function.parameters[index].name;
        const ObjectRef member = memberOf(m_block, name);
        const ObjectRef argument = m_binding.arguments[index];
        if (!member || member.address() != argument.address() || member.type() != argument.type())
            return {};
        return {m_block.type()->findProperty(name), m_block};
    }

private:
    const FunctionData& m_function;
    ObjectRef m_block;
    const Binding& m_binding;
};

void checkBlock(const FunctionData& function, ObjectRef block)
{
    if (!block)
        return;
    if (block.type()->kind() != TypeKind::Struct)
        throw Failure("its parameters must be a reflected struct, not " + block.type()->name());
    for (const Property& member : block.type()->properties()) {
        if (!function.findParameter(member.name())
            && !(function.result && member.name() == returnValueName))
            throw Failure(ResultKind::NotFound,
                          "it has no parameter " + member.name() + ": "
                              + function.self->signature());
    }
}

void callWithBlock(const FunctionData& function, ObjectRef object, ObjectRef block)
{
    void* context = contextFor(function, object);
    checkBlock(function, block);
    const auto provide = [&](std::size_t index, const Type*) -> std::optional<GivenArgument> {
        const ObjectRef value = contentOfSlot(memberOf(block, function.parameters[index].name));
        return value ? std::optional(GivenArgument{value}) : std::nullopt;
    };
    const Binding binding(function, function.parameters.size(), provide);
    BlockSource source(function, block, binding);
    const ObjectRef result = block.isConst() ? ObjectRef() : memberOf(block, returnValueName);
    if (result && result.type() == function.result && !function.hasCustomThunk && !function.isEvent)
        return callInto(function, context, binding.arguments, result.address(), &source);
    storeResult(result, callBound(function, context, binding.arguments, &source), returnValueName);
}

/// Throws Failure unless the function has the parameter.
ObjectRef slotOf(ParameterBlockData& data, std::string_view name)
{
    if (!FunctionData::of(data.function).findParameter(name))
        throw Failure(ResultKind::NotFound, "it has no parameter " + excerpt(name));
    return memberOf(data.block.ref(), name);
}

} // namespace

ObjectRef contentOfSlot(ObjectRef slot)
{
    if (slot.type() == &typeOf<ObjectRef>())
        return as<ObjectRef>(slot.address());
    return slot.type() == &typeOf<Value>() ? as<Value>(slot.address()).ref() : slot;
}

} // namespace detail

using namespace detail;

Result processEvent(ObjectRef object, const Function& function, ObjectRef parameters)
{
    try {
        callWithBlock(FunctionData::of(function), object, parameters);
        return {};
    } catch (...) {
        return callFailure(FunctionData::of(function));
    }
}

ParameterBlock::ParameterBlock(const Function& function)
    : d(std::make_shared<ParameterBlockData>(
          ParameterBlockData{function, Value(function.parameterType()), {}}))
{
}

const Function& ParameterBlock::function() const
{
    return d->function;
}

ObjectRef ParameterBlock::ref() const
{
    return d->block.ref();
}

Target ParameterBlock::target() const
{
    return TargetData::make(ref(), d);
}

ObjectRef ParameterBlock::get(std::string_view parameter) const
{
    return contentOfSlot(memberOf(ref(), parameter));
}

ObjectRef ParameterBlock::returnValue() const
{
    return get(returnValueName);
}

Result ParameterBlock::lend(std::string_view parameter, ObjectRef value) const
{
    const auto work = [&] {
        const ObjectRef slot = slotOf(*d, parameter);
        if (slot.type() == &typeOf<ObjectRef>())
            as<ObjectRef>(slot.address()) = value;
        else
            assignConverted(slot, value, parameter);
    };
    return tryRun(work, [this] { return d->function.name(); });
}

Result ParameterBlock::give(std::string_view parameter, ObjectRef value) const
{
    const auto keep = [&] {
        if (value && slotOf(*d, parameter).type() == &typeOf<ObjectRef>())
            value =
                (d->kept[std::string(parameter)] = convertedCopy(value, *value.type(), parameter))
                    .ref();
    };
    const Result kept = tryRun(keep, [this] { return d->function.name(); });
    return kept ? lend(parameter, value) : kept;
}

} // namespace inspeqt
