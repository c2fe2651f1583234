#pragma once

#include <inspeqt/editsession.h>
#include <inspeqt/function.h>

namespace inspeqt {

namespace detail {
struct RunData;
struct ScriptData;
} // namespace detail

/// The Result of a script or a button, with what it gave for each object.
class IQ_REFLECTION_EXPORT RunResult : public Result
{
public:
    /// A success with no values.
    RunResult() = default;

    /// The number of objects that it ran on; 0 after a failure.
    std::size_t size() const;
    /// False where the last statement gave nothing, as a call of a `void` function does.
    bool hasValue(std::size_t object = 0) const;
    /// A copy. Invalid where there is no value, it is `None`, or it cannot be copied.
    Value value(std::size_t object = 0) const;
    /// Value text; empty where there is no value. For a button with out parameters it is
    /// `(name=value,...)`, with `returnValue` last.
    std::string text(std::size_t object = 0) const;

private:
    friend struct detail::RunData;
    std::shared_ptr<const detail::RunData> d;
};

/// A script, compiled once. Copies are cheap. No call throws.
///     RunResult r = Script("power = power * 2 + 1; power").run(session);
///     print(r ? r.text() : r.message());    // 81, or "column 9: ..."
class IQ_REFLECTION_EXPORT Script
{
public:
    /// Compiles the source; see status().
    explicit Script(std::string_view source = {});

    /// As it was given.
    const std::string& source() const;
    /// Why it did not compile. Names are looked up when it runs.
    Result status() const;

    /// Runs on each object, through the pipeline. All that it changes, and that the functions which
    /// it calls change in the objects, is one undo step; after a failure nothing has changed.
    RunResult run(const EditSession& session) const;
    /// The same, with the handle's value as `this`. For a panel, pass `panel.handle("")`.
    RunResult run(const PropertyHandle& self) const;

private:
    friend struct detail::ScriptData;
    std::shared_ptr<const detail::ScriptData> d;
};

/// One way to go on with a script that is being typed.
struct Completion
{
    /// What the text names.
    enum class Kind { Property, Function, Enumerator, Key, Keyword };

    Kind kind = Kind::Property;
    /// Takes the place of the source from the byte `start` to its end.
    std::string text;
    std::size_t start = 0;
    /// A property's type or a function's signature.
    std::string description;
};

/// What may stand where `source`, the text before the cursor, ends: the candidates that start with
/// what has been typed, in any case. It calls getters, but no function, and writes nothing.
IQ_REFLECTION_EXPORT std::vector<Completion> completeScript(const PropertyHandle& self,
                                                            std::string_view source);

/// The `CallInEditor` functions that the handle's value has in every object, in order.
IQ_REFLECTION_EXPORT std::vector<const Function*> editorFunctions(const PropertyHandle& owner);

/// Why a button is disabled: its owner is read-only, or its `EditCondition` is false.
IQ_REFLECTION_EXPORT Result canCallInEditor(const PropertyHandle& owner, const Function& function);

/// Presses a button: calls the function on the handle's value in each object, or a static one once,
/// with its own copy of `parameters`, which are as for processEvent(). What it changes in the
/// objects is one undo step; if it fails for one of them, nothing has changed.
IQ_REFLECTION_EXPORT RunResult callInEditor(const PropertyHandle& owner, const Function& function,
                                            ObjectRef parameters = {});

} // namespace inspeqt
