// Compiles a Script, and runs it on each object of a handle.

#include "base/characters.h"
#include "edit/targets/concealer.h"
#include "script/binding.h"
#include "script/scriptmachine.h"
#include "script/secretwatch.h"
#include "values/text/valuetext.h"

#include <inspeqt/secrets.h>

namespace inspeqt {
namespace detail {

struct ScriptData
{
    static const ScriptData& of(const Script& script) { return *script.d; }
    /// `watcher` may be null.
    static RunResult runOnEach(const Script& script, const PropertyHandle& self,
                               const std::shared_ptr<SecretWatch>& watcher);

    /// In a script of several lines, the column is that of its line.
    std::string describe(const ExpressionError& error) const
    {
        std::size_t line = 1;
        std::size_t column = 1;
        std::size_t characters = 1;
        for (std::size_t i = 0; i < source.size() && characters < error.column(); ++i) {
            if (isContinuation(source[i]))
                continue;
            const bool endsLine = source[i] == '\n' || (source[i] == '\r' && source[i + 1] != '\n');
            line += endsLine ? 1 : 0;
            column = endsLine ? 1 : column + 1;
            ++characters;
        }
        const std::size_t firstBreak = source.find_first_of("\r\n");
        if (line == 1 && source.find_first_not_of(" \t\r\n", firstBreak) == std::string::npos)
            return error.what();
        return "line " + std::to_string(line) + ", column " + std::to_string(column) + ": "
            + std::string(error.cause());
    }

    /// Runs the program, and hands `use` the value of its last statement. Throws Failure.
    void run(ScriptMachine& machine, FunctionRef<void(const StackValue&)> use) const
    {
        try {
            const StackValue last = machine.run(program);
            try {
                use(last);
            } catch (const Failure& failure) {
                throw ExpressionError(last.column, failure.what(), failure.kind());
            }
        } catch (const ExpressionError& error) {
            throw Failure(error.kind(), describe(error));
        }
    }

    std::string source;
    Program program;
    Result status;
};

namespace {

RunData::Answer answerOf(ScriptMachine& machine, const StackValue& stackValue,
                         const ScriptTransaction& own, const SecretWatch* watch)
{
    if (stackValue.form == StackValue::Form::Nothing)
        return {};
    const ObjectRef value = machine.typed(stackValue, nullptr);
    if (!value)
        return {true, {}, "None"};
    if (watch)
        return {
            true, Value::copyOf(value),
            watch->maskedText(own, value, stackValue.place ? &stackValue.place->path : nullptr)};
    if (!stackValue.place || isScalar(*value.type()))
        return {true, Value::copyOf(value), valueText(value)};
    const ScriptTransaction& transaction = machine.transactionOf(*stackValue.place);
    return {true, Value::copyOf(value),
            treeText(captureForText(transaction.root(), transaction.walk(stackValue.place->path)))};
}

} // namespace

RunResult ScriptData::runOnEach(const Script& given, const PropertyHandle& self,
                                const std::shared_ptr<SecretWatch>& watcher)
{
    // A function that it calls may destroy the script, or drop the handle.
    const std::shared_ptr<const ScriptData> script = given.d;
    const PropertyHandle kept = self; // NOLINT(performance-unnecessary-copy-initialization)
    if (script->status && isRouted(kept)) {
        HandleCall call{"Run Script", {}, script->source, namesSecret(script->source, kept)};
        return RunData::offer(kept, {EditOperation::RunScript}, std::move(call),
                              [copy = given, watcher](const PropertyHandle& direct) {
                                  return runOnEach(copy, direct, watcher);
                              });
    }
    SecretWatch* const watch = watcher.get();
    const auto work = [&](ScriptTransaction& transaction, const Path& path) {
        const ScopedValue<int> depth = enterCall();
        ScriptMachine machine(transaction, path, watch, nullptr);
        std::optional<RunData::Answer> answer;
        script->run(machine, [&](const StackValue& last) {
            answer = answerOf(machine, last, transaction, watch);
        });
        return answer;
    };
    RunResult outcome = script->status ? RunData::forEachObject(kept, "Run Script", work)
                                       : RunData::make(script->status);
    if (outcome)
        return outcome;
    // A message may quote any piece of the source.
    const bool isSecret = namesSecret(script->source, kept) || (watch && watch->isSourceSecret());
    return RunData::make(concealed(isSecret ? withoutQuotes(outcome) : Result(outcome), kept));
}

void runEventScript(const Script& script, Frame& frame)
{
    const ObjectRef result = frame.result();
    const auto work = [&](ScriptTransaction& transaction, const Path& self) {
        ScriptMachine machine(transaction, self, nullptr, &frame);
        ScriptData::of(script).run(machine, [&](const StackValue& last) {
            if (result && last.form == StackValue::Form::Nothing)
                throw Failure("the script must end with the value to return");
            if (result)
                assignConverted(result, machine.typed(last, result.type()), "the result");
            else if (last.form == StackValue::Form::Pending)
                machine.typed(last, nullptr);
        });
        return std::optional(RunData::Answer());
    };
    const EditSession session({Target::borrow(frame.object())});
    if (const RunResult outcome = RunData::forEachObject(session.handle({}), {}, work); !outcome)
        throw Failure(outcome.kind(), outcome.message());
}

} // namespace detail

using namespace detail;

Script::Script(std::string_view source)
{
    auto data = std::make_shared<ScriptData>();
    data->source = withoutByteOrderMark(source);
    try {
        const Expression tree = parseScript(data->source);
        refuseUnits(tree);
        data->program = compile(tree);
    } catch (const ExpressionError& error) {
        data->status = Result::failure(error.kind(), {}, data->describe(error));
    }
    d = std::move(data);
}

const std::string& Script::source() const
{
    return d->source;
}

Result Script::status() const
{
    return d->status;
}

RunResult Script::run(const EditSession& session) const
{
    return run(session.handle({}));
}

RunResult Script::run(const PropertyHandle& self) const
{
    return ScriptData::runOnEach(*this, self, nullptr);
}

MaskedRun runMasked(const Script& script, const PropertyHandle& self)
{
    // A function that it calls may destroy the script, or drop the handle.
    const std::pair<Script, PropertyHandle> kept(script, self);
    const auto watch = std::make_shared<SecretWatch>();
    RunResult result = ScriptData::runOnEach(kept.first, kept.second, watch);
    watch->readSource(kept.first.source(), kept.second, !result);
    return {std::move(result), watch->isSourceSecret()};
}

} // namespace inspeqt
