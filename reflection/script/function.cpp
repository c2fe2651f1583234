// Function's accessors, and the struct of its parameters.

#include "base/failure.h"
#include "base/names.h"
#include "script/functiondata.h"
#include "types/specifierkeys.h"
#include "values/text/valuetext.h"

#include <inspeqt/runtimetype.h>

#include <algorithm>

namespace inspeqt {
namespace detail {
namespace {

/// Invalid where there is none, or it cannot be made.
Value defaultOf(const Parameter& parameter)
{
    Value value;
    if (parameter.makeDefault)
        tryRun([&] { value = parameter.makeDefault(); });
    return value;
}

const Type& makeBlockType(const FunctionData& function)
{
    RuntimeStructBuilder block(function.name);
    for (const Parameter& parameter : function.parameters) {
        const bool isBorrowed = parameter.isWildcard() || !lifecycle(*parameter.type).construct;
        RuntimeFieldBuilder field = isBorrowed ? block.field<ObjectRef>(parameter.name)
                                               : block.field(parameter.name, *parameter.type);
        for (const Metadata::Entry& entry : parameter.metadata.entries())
            field.specifier(entry.key, entry.value);
        if (Value initial = defaultOf(parameter); initial.isValid() && !isBorrowed)
            field.defaultValue(std::move(initial));
    }
    if (function.result)
        block.field(returnValueName, *function.result, keys::VisibleAnywhere);
    // Whatever would fail here has failed the registration of the function.
    static_cast<void>(block.build());
    return block.type();
}

std::string declarationOf(const Parameter& parameter)
{
    static constexpr const char* wildcards[] = {"", "any", "array", "map", "set"};
    std::string text = parameter.isWildcard() ? wildcards[static_cast<int>(parameter.takes)]
                                              : parameter.type->name();
    text += (parameter.isOut() ? "& " : " ") + parameter.name;
    if (const Value initial = defaultOf(parameter); initial.isValid()) {
        std::string shown = "...";
        tryRun([&] { shown = valueText(initial.ref(), TextLevel::Nested); });
        return text + " = " + shown;
    }
    return parameter.isOptional ? '[' + text + ']' : text;
}

} // namespace

const Function& FunctionData::publish(std::unique_ptr<FunctionData> data, const Type* owner)
{
    auto* function = new Function;
    data->self = function;
    data->owner = owner;
    data->category = data->metadata.value(keys::Category);
    if (data->category.empty() && owner)
        data->category = unqualified(owner->name());
    function->m_shortcut = data->shortcut;
    function->m_receiver = data->receiver == Receiver::None ? nullptr : owner;
    function->m_changesReceiver = data->receiver == Receiver::Mutable;
    function->d = data.release();
    return *function;
}

const Parameter* FunctionData::findParameter(std::string_view parameter) const
{
    const auto found = std::ranges::find(parameters, parameter, &Parameter::name);
    return found == parameters.end() ? nullptr : &*found;
}

} // namespace detail

const std::string& Function::name() const
{
    return d->name;
}

std::string Function::displayName() const
{
    const std::string_view given = d->metadata.value(keys::DisplayName);
    return given.empty() ? detail::inWords(d->name) : std::string(given);
}

const std::string& Function::category() const
{
    return d->category;
}

const Metadata& Function::metadata() const
{
    return d->metadata;
}

const Type* Function::declaringType() const
{
    return d->owner;
}

std::string Function::signature() const
{
    std::string text = isStatic() && d->owner ? "static " : "";
    text += !d->result ? "void" : d->result == &typeOf<Value>() ? "any" : d->result->name();
    text += ' ' + d->name + '(';
    for (const detail::Parameter& parameter : d->parameters)
        text += (&parameter == d->parameters.data() ? "" : ", ") + detail::declarationOf(parameter);
    return text + (isConst() ? ") const" : ")");
}

bool Function::isStatic() const
{
    return d->receiver == detail::Receiver::None;
}

bool Function::isConst() const
{
    return d->receiver == detail::Receiver::Const;
}

PropertyList Function::parameters() const
{
    auto list = std::make_shared<std::vector<const Property*>>();
    for (const Property& property : parameterType().properties()) {
        if (list->size() < d->parameters.size())
            list->push_back(&property);
    }
    return PropertyList(std::move(list));
}

bool Function::isOut(const Property& parameter) const
{
    const detail::Parameter* found = d->findParameter(parameter.name());
    return found && found->isOut();
}

bool Function::isWildcard(const Property& parameter) const
{
    const detail::Parameter* found = d->findParameter(parameter.name());
    return found && found->isWildcard();
}

bool Function::isOptional(const Property& parameter) const
{
    const detail::Parameter* found = d->findParameter(parameter.name());
    return found && found->isOptional;
}

const Type* Function::returnType() const
{
    return d->result;
}

const Type& Function::parameterType() const
{
    std::call_once(d->blockOnce, [this] { d->block = &detail::makeBlockType(*d); });
    return *d->block;
}

} // namespace inspeqt
