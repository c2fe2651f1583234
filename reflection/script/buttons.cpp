#include "edit/rules.h"
#include "expression/valuetext.h"
#include "script/calls.h"
#include "script/effects.h"
#include "types/access.h"

#include <algorithm>

namespace inspeqt {
namespace detail {
namespace {

ObjectRef ownerAt(Trail& trail)
{
    walkIntoContents(trail);
    return trail.value().mostDerived();
}

/// A const function only looks, so a read-only panel may call it.
bool mayChange(const Function& function)
{
    return !function.isConst() && !FunctionData::of(function).isPure();
}

ObjectRef slotIn(ObjectRef block, std::string_view name)
{
    const Property* property = block.type()->findProperty(name);
    void* address = property ? property->containerPtrToValuePtr(block) : nullptr;
    return address ? contentOfSlot({address, property->type()}) : ObjectRef();
}

RunData::Answer answerIn(const FunctionData& function, ObjectRef block)
{
    const ObjectRef returned = slotIn(block, returnValueName);
    const auto textOf = [](ObjectRef value, TextLevel level) {
        return value ? valueText(value, level) : "None";
    };
    std::string outs;
    for (const Parameter& parameter : function.parameters) {
        if (parameter.isOut())
            outs += (outs.empty() ? "(" : ",") + parameter.name + '='
                + textOf(slotIn(block, parameter.name), TextLevel::Nested);
    }
    if (outs.empty() && !function.result)
        return {};
    if (outs.empty())
        return {true, Value::copyOf(returned), textOf(returned, TextLevel::Top)};
    if (function.result)
        outs += ',' + std::string(returnValueName) + '=' + textOf(returned, TextLevel::Nested);
    return {true, Value::copyOf(returned), outs + ')'};
}

RunData::Answer press(Editor& editor, const Path& path, const Function& function, Value block)
{
    Trail trail = editor.walk(path);
    ObjectRef owner = ownerAt(trail);
    CallEffects effects;
    if (mayChange(function))
        owner = effects.lendObject(editor, path);
    else
        effects.record(editor, path);
    effects.run([&] { editor.check(processEvent(owner, function, block.ref())); });
    return answerIn(FunctionData::of(function), block.ref());
}

} // namespace
} // namespace detail

using namespace detail;

std::vector<const Function*> editorFunctions(const PropertyHandle& owner)
{
    std::optional<Functions> common;
    const Type* last = nullptr;
    const Result found = visitTrails(owner, [&](const Root&, Trail& trail) {
        const Type* type = ownerAt(trail).type();
        if (std::exchange(last, type) == type)
            return true;
        if (!common)
            common = type->functions();
        std::erase_if(*common, [&](const Function* function) {
            return !function->metadata().flag("CallInEditor")
                || !type->inherits(*function->declaringType());
        });
        return !common->empty();
    });
    return found && common ? std::move(*common) : Functions();
}

Result canCallInEditor(const PropertyHandle& owner, const Function& function)
{
    Result result = visitTrails(owner, [&](const Root&, Trail& trail) {
        const ObjectRef object = ownerAt(trail);
        if (!function.isStatic() && !object.type()->inherits(*function.declaringType()))
            throw Failure("it is no function of " + object.type()->name());
        checkCondition(function.metadata(), object, "called");
        return true;
    });
    if (result && mayChange(function))
        result = owner.editability();
    return result ? result : Result::failure(function.name(), result.message());
}

RunResult callInEditor(const PropertyHandle& owner, const Function& function, ObjectRef parameters)
{
    if (const Result allowed = canCallInEditor(owner, function); !allowed)
        return RunData::make(allowed);
    bool hasRun = false;
    const auto work = [&](Editor& editor, const Path& path) -> std::optional<RunData::Answer> {
        if (std::exchange(hasRun, true) && function.isStatic())
            return std::nullopt;
        Value block = parameters ? Value::copyOf(parameters) : Value(function.parameterType());
        if (!block.isValid())
            throw Failure(function.name(), "its parameters cannot be copied");
        return press(editor, path, function, std::move(block));
    };
    return RunData::forEachObject(owner, function.displayName(), work);
}

} // namespace inspeqt
