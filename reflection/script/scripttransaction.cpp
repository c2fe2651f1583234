#include "script/scripttransaction.h"

#include "edit/targets/partguards.h"
#include "edit/targets/rules.h"
#include "types/editbudget.h"

namespace inspeqt {
namespace detail {

ScriptTransaction::ScriptTransaction(SessionData& session, Target target, Result& warnings,
                                     Path place)
    : m_session(session)
    , m_target(std::move(target))
    , m_place(std::move(place))
    , m_warnings(warnings)
{
    m_own->targets = {m_target};
    m_own->isReadOnly = session.isReadOnly;
    m_own->transactionDepth = 1;
    repin();
}

ScriptTransaction::~ScriptTransaction()
{
    flush();
    // A thunk may have kept a handle, whose edits nothing would record any more.
    m_own->isReadOnly = true;
}

const Root& ScriptTransaction::root() const
{
    if (!*m_pin)
        throw Failure(ResultKind::ObjectGone, "the object no longer exists");
    return m_pin->root();
}

bool ScriptTransaction::repin()
{
    return static_cast<bool>(m_pin.emplace(m_target, m_place));
}

ResolvedPath ScriptTransaction::walk(const Path& path, AccessMode mode) const
{
    return detail::walk(root(), path, mode);
}

PropertyHandle ScriptTransaction::handle(Path path) const
{
    return HandleData::make(m_own, std::move(path));
}

void ScriptTransaction::check(const Result& result) const
{
    if (!result)
        throw Failure(result.kind(), result.message());
    m_warnings.addWarnings(result);
}

void ScriptTransaction::checkEditable(const ResolvedPath& resolved) const
{
    const auto work = [&] {
        if (m_own->isReadOnly)
            throw Failure(ResultKind::ReadOnly, "it is read-only");
        detail::checkEditable(resolved, m_target.isTemplate());
    };
    check(tryRun(work, [&] { return pathText(resolved.path); }));
}

void ScriptTransaction::flush()
{
    m_session.takeSteps(*m_own, m_warnings);
}

UndoStep& ScriptTransaction::add(std::unique_ptr<UndoStep> undoStep)
{
    flush();
    UndoStep& added = *undoStep;
    m_session.addStep(std::move(undoStep));
    return added;
}

RunResult
RunData::forEachObject(const PropertyHandle& handle, std::string_view label,
                       FunctionRef<std::optional<Answer>(ScriptTransaction&, const Path&)> work)
{
    // User code may drop the handle.
    const HandleData data = HandleData::of(handle);
    if (!data.problem || !data.session)
        return make(handle.status());
    SessionData& session = *data.session;
    std::vector<Answer> answers;
    Result warnings;
    const std::vector<Target> targets(data.targets().begin(), data.targets().end());
    const auto onEach = [&] {
        const ScopedValue writing(session.isWriting, true);
        const EditBudget budget(EditBudget::Spender::Script);
        Path buffer;
        for (const Target& each : targets) {
            const TargetData& own = *TargetData::of(each);
            const Target& target = own.prefix.empty() ? each : own.whole;
            const Path& path = pathInWhole(each, data.path, buffer);
            const Path place = guardedPlace(target, path);
            withTarget(target, place, [&](const Root&) {
                ScriptTransaction transaction(session, target, warnings, place);
                if (std::optional<Answer> answer = work(transaction, path))
                    answers.push_back(std::move(*answer));
            });
        }
        if (answers.empty())
            throw Failure(absenceKind(targets), absenceCause(targets));
        return Result();
    };
    // The inner transaction takes a failure back before the guard is let go.
    Result result = session.transact(label, [&] {
        Result done;
        underCommonGuard(targets, [&] { done = session.transact({}, onEach); });
        return done;
    });
    result.addWarnings(warnings);
    return make(result, std::move(answers));
}

RunResult RunData::offer(const PropertyHandle& handle, EditArguments arguments, HandleCall call,
                         std::function<RunResult(const PropertyHandle&)> run)
{
    const auto outcome = std::make_shared<RunResult>();
    call.run = [outcome, run = std::move(run)](const PropertyHandle& direct) {
        *outcome = run(direct);
        return Result(*outcome);
    };
    HandleEdit request;
    request.arguments = std::move(arguments);
    request.call = std::make_shared<const HandleCall>(std::move(call));
    const Result result = edit(handle, std::move(request));
    RunResult made = result ? *outcome : RunResult();
    static_cast<Result&>(made) = result;
    return made;
}

RunResult RunData::make(const Result& result, std::vector<Answer> answers)
{
    RunResult made;
    static_cast<Result&>(made) = result;
    if (result)
        made.d = std::make_shared<const RunData>(RunData{std::move(answers)});
    return made;
}

} // namespace detail

std::size_t RunResult::size() const
{
    return d ? d->answers.size() : 0;
}

bool RunResult::hasValue(std::size_t object) const
{
    return object < size() && d->answers[object].hasValue;
}

Value RunResult::value(std::size_t object) const
{
    return object < size() ? d->answers[object].value : Value();
}

std::string RunResult::text(std::size_t object) const
{
    return object < size() ? d->answers[object].text : std::string();
}

} // namespace inspeqt
