// Gathers edits into gestures and transactions. editanswers.cpp asks about their ends.

#include "edit/write/editrouter.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

void addNewWarnings(Result& to, const Result& from)
{
    std::set<std::string> known(to.warnings().begin(), to.warnings().end());
    for (const Result::Warning& warning : from.warningDetails()) {
        if (known.insert(warning.message()).second)
            to.addWarning(warning);
    }
}

bool isValueEdit(const OfferedEdit& offered)
{
    return !offered.places.empty();
}

} // namespace

EditRouter::EditRouter(SessionData& session)
    : m_session(session)
{
}

Result EditRouter::busy(const std::string& path) const
{
    return m_session.isAsking
        ? Result::failure(path, "an edit handler cannot start an edit; call EditRequest::apply()")
        : busyFailure(path);
}

OfferedEdit* EditRouter::earlierEdit(const HandleEdit& edit) const
{
    if (!m_group || m_group->isTransaction)
        return nullptr;
    const std::string path = pathText(edit.path);
    const auto hasSameTargets = [&](const HandleEdit& other) {
        return other.only == edit.only || (other.only && edit.only && *other.only == *edit.only);
    };
    for (auto each = m_group->edits.rbegin(); each != m_group->edits.rend(); ++each) {
        // Every operation of a listener counts, but only the last name that a key was given.
        const bool isReplaceable = isValueEdit(*each) || !each->edit.joinsGesture;
        if (isReplaceable && pathText(each->edit.path) == path && hasSameTargets(each->edit))
            return &*each;
    }
    return nullptr;
}

Result EditRouter::describe(HandleEdit edit, std::optional<OfferedEdit>& offered) const
{
    const std::string path = pathText(edit.path);
    const OfferedEdit* earlier = earlierEdit(edit);
    // A device may take the previews at any time, so that its elements never look the same twice.
    if (Result intact = earlier ? earlier->checkAnchors(!hasPending()) : Result(); !intact)
        return intact;
    Result warnings;
    const auto work = [&] {
        const ScopedValue writing(m_session.isWriting, true);
        offered.emplace(m_session, std::move(edit), warnings);
        if (earlier)
            offered->keepOldValues(*earlier);
        offered->takeAnchors();
    };
    Result result = tryRun(work, [&] { return std::string(path); });
    result.addWarnings(warnings);
    return result;
}

std::optional<OfferedEdit> EditRouter::store(OfferedEdit offered)
{
    m_group->paths.insert(pathText(offered.edit.path));
    OfferedEdit* earlier = earlierEdit(offered.edit);
    if (earlier && offered.replaces(*earlier) && (isValueEdit(offered) || !isValueEdit(*earlier)))
        return std::exchange(*earlier, std::move(offered));
    m_group->edits.push_back(std::move(offered));
    return std::nullopt;
}

Result EditRouter::edit(HandleEdit edit)
{
    if (m_session.isWriting)
        return busy(pathText(edit.path));
    const bool isInTransaction = m_group && m_group->isTransaction;
    const bool isCommit = edit.phase == EditPhase::Commit;
    const bool isAside = isCommit && m_group && !isInTransaction
        && (edit.call || !earlierEdit(edit) || earlierEdit(edit)->edit.joinsGesture);
    // What a listener does in answer to a preview is a part of the gesture; any other edit ends it.
    edit.joinsGesture = isAside && m_session.isNotifying();
    if (edit.call && (isInTransaction || edit.joinsGesture)) {
        return Result::failure(pathText(edit.path),
                               "with an edit handler, a call cannot be a part of another edit");
    }
    Result earlier;
    if (isAside && !edit.joinsGesture)
        addAsWarnings(earlier, commitGesture());
    const bool ends = isCommit && !isInTransaction && !edit.joinsGesture;

    std::optional<OfferedEdit> offered;
    Result checked = describe(std::move(edit), offered);
    checked.addWarnings(earlier);
    if (!checked || !offered) {
        if (ends)
            checked.addWarnings(cancelGesture());
        return checked;
    }
    Result result;
    if (isInTransaction) {
        result = tryStep(std::move(*offered));
    } else if (!ends) {
        result = preview(std::move(*offered));
    } else {
        if (!m_group)
            m_group = newGroup(offered->label);
        store(std::move(*offered));
        result = commit(close());
    }
    addNewWarnings(result, checked);
    return result;
}

Result EditRouter::preview(OfferedEdit offered)
{
    const bool isFirst = !earlierEdit(offered.edit);
    if (offered.parts.empty() && !isFirst)
        offered.mayPreview = false;
    if (isFirst && offered.isUnchanged && !hasPendingCommit(offered))
        return {};
    if (!m_group)
        m_group = newGroup(offered.label);
    const Group group = m_group;
    if (!offered.edit.joinsGesture && (m_session.defersPreviews || !offered.mayPreview)) {
        store(std::move(offered));
        return {};
    }
    if (isFirst)
        group->watch(offered);
    offered.takeContainers();
    const Request request = newRequest(group, EditPhase::Preview, {&offered, 1});
    request->preview = offered.edit;
    group->wasPreviewed = true;
    dropPendingPreviews();
    const EditAnswer answer = ask(request);

    // It is stored first, because a listener may end the gesture.
    const std::size_t count = group->edits.size();
    std::optional<OfferedEdit> replaced = store(std::move(offered));
    Result result = concludePreview(request, answer);
    if (m_group == group && !result) {
        if (OfferedEdit* refused = replaced ? earlierEdit(replaced->edit) : nullptr;
            refused && replaced)
            *refused = std::move(*replaced);
        else if (count > 0)
            group->edits.pop_back();
        else
            group->edits.back().isRefused = true;
    }
    if (std::exchange(m_wantsCancel, false))
        result.addWarnings(cancelGesture());
    return result;
}

Result EditRouter::concludePreview(const Request& request, const EditAnswer& answer)
{
    EditGroup& group = *request->group;
    const auto takeAnchors = [&] {
        for (std::size_t i = 0; m_group.get() == &group && i < group.edits.size(); ++i)
            group.edits[i].takeAnchors();
    };
    Result result = answer.result();
    if (answer.kind() == EditAnswer::Kind::Proceed && request->preview) {
        result = m_session.write(*request->preview, takeAnchors);
    } else if (answer.kind() == EditAnswer::Kind::Later) {
        group.mayHostHaveWritten = true;
        wait(request);
    } else if (answer.kind() == EditAnswer::Kind::Done) {
        const bool assigns =
            request->edits.empty() || EditData::of(request->edits.front()).isAssignment();
        if (assigns || group.edits.back().hasContainerChanged())
            request->changes = request->changesByHost();
        if (!request->changes.empty()) {
            group.mayHostHaveWritten = group.wasAnnounced = true;
            group.hasHostOperation = group.hasHostOperation || !assigns;
        }
        takeAnchors();
        request->announce(result);
    }
    return result;
}

Result EditRouter::tryStep(OfferedEdit offered)
{
    const Group group = m_group;
    const bool mayDiffer =
        group->hasUnwritten && group->paths.contains(pathText(offered.edit.path));
    if (offered.parts.empty() || (offered.isUnchanged && !mayDiffer && !hasPendingCommit(offered)))
        return {};
    offered.isUnchanged = false;
    const std::size_t watched = group->watches.size();
    group->watch(offered);
    offered.takeContainers();
    group->wasPreviewed = true;
    const EditAnswer answer = ask(newRequest(group, EditPhase::Preview, {&offered, 1}));
    m_wantsCancel = false;

    Result result = answer.result();
    if (answer.kind() == EditAnswer::Kind::Proceed)
        result = m_session.write(offered.edit);
    if (answer.kind() == EditAnswer::Kind::Proceed || !result) {
        group->watches.resize(watched);
    } else {
        group->hasUnwritten = group->mayHostHaveWritten = true;
        group->hasHostOperation = group->hasHostOperation || offered.hasContainerChanged();
    }
    if (result)
        store(std::move(offered));
    return result;
}

Result EditRouter::tryNested(const std::function<Result()>& edits)
{
    const Group group = m_group;
    const std::size_t first = group->edits.size();
    const std::size_t watched = group->watches.size();
    Result result = m_session.runTransaction({}, edits);
    if (result || first == group->edits.size())
        return result;
    // The steps that have been taken back are cancelled as a transaction of their own.
    const Group failed = newGroup(group->label);
    failed->id = group->id;
    failed->isTransaction = true;
    failed->wasPreviewed = failed->mayHostHaveWritten = group->hasUnwritten;
    const auto moveTail = [](auto& from, std::size_t start, auto& to) {
        const auto tail = from.begin() + static_cast<std::ptrdiff_t>(start);
        std::move(tail, from.end(), std::back_inserter(to));
        from.erase(tail, from.end());
    };
    moveTail(group->edits, first, failed->edits);
    moveTail(group->watches, watched, failed->watches);
    result.addWarnings(cancel(failed));
    return result;
}

Result EditRouter::transact(std::string_view label, const std::function<Result()>& edits)
{
    if (m_session.isWriting)
        return busy({});
    if (m_group && m_group->isTransaction)
        return tryNested(edits);
    Result earlier;
    addAsWarnings(earlier, commitGesture());
    // A listener may have begun another.
    addAsWarnings(earlier, cancelGesture());
    m_group = newGroup(std::string(label));
    m_group->isTransaction = true;
    Result result;
    const Result trial = m_session.runTransaction(label, [&] {
        if (const Result thrown = tryRun([&] { result = edits(); }); !thrown)
            result = thrown;
        return Result::failure("the trial is over");
    });
    const Group group = close();
    const Result steps = result;
    if (result)
        result = commit(group);
    else
        result.addWarnings(cancel(group));
    for (const Result* other : {&steps, &trial, &std::as_const(earlier)})
        addNewWarnings(result, *other);
    return result;
}

EditRouter::Group EditRouter::close()
{
    dropPendingPreviews();
    m_wantsCancel = false;
    return std::exchange(m_group, nullptr);
}

Result EditRouter::commitGesture()
{
    if (!m_group || m_group->isTransaction)
        return {};
    if (m_session.isWriting)
        return busy({});
    for (const OfferedEdit& each : m_group->edits) {
        if (Result intact = each.checkAnchors(!hasPending()); !intact) {
            intact.addWarnings(cancelGesture());
            return intact;
        }
    }
    return commit(close());
}

Result EditRouter::cancelGesture()
{
    if (!m_group || m_group->isTransaction)
        return {};
    if (m_session.isWriting) {
        m_wantsCancel = true;
        return m_session.isAsking ? Result() : busyFailure({});
    }
    const Group group = close();
    Result warnings = m_session.cancelWrites();
    warnings.addWarnings(cancel(group));
    return warnings;
}

void EditRouter::afterLastEdit(std::function<void(const PropertyHandle&)> work)
{
    if (m_group && !m_group->edits.empty())
        m_group->edits.back().afterwards = std::move(work);
}

void EditRouter::setPreviewsAside()
{
    if (!m_group || !m_session.hasWrites())
        return;
    // The gesture keeps its edits, and its next preview or its commit writes them again.
    Result unused;
    m_session.takeBackWrites(unused);
    for (OfferedEdit& each : m_group->edits)
        each.takeAnchors();
}

} // namespace inspeqt::detail
