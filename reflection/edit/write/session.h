#pragma once

// The state behind an EditSession and an UndoRecord.

#include "base/scopedvalue.h"
#include "edit/handles/handledata.h"
#include "edit/targets/targetdata.h"
#include "edit/undo/undostep.h"

#include <inspeqt/editsession.h>

namespace inspeqt::detail {

using Steps = std::vector<std::unique_ptr<UndoStep>>;

/// One object, as a planner sees it. Nothing has been written yet.
struct PlanContext
{
    const Root& root;
    /// To the handle's value, in the Shown mode.
    ResolvedPath resolved;
    /// Among the living targets.
    std::size_t index = 0;
    bool isTemplate = false;
    Result& warnings;
    const TargetData* target = nullptr;
};

/// Checks an edit against one object, and throws Failure to refuse it. No plan means no change.
using Planner = std::function<std::optional<Plan>(PlanContext&)>;

struct EditRequest
{
    /// The undo label starts with this, as in "Add to".
    std::string_view verb;
    Path path;
    EditPhase phase = EditPhase::Commit;
    Planner planner;
    /// If set, the targets to edit; see HandleData.
    TargetSubset only = {};
};

/// The pipeline: validate, record, write, read back, undo entry, notify.
struct SessionData : std::enable_shared_from_this<SessionData>
{
    Result edit(EditRequest request);
    /// A quicker edit() for a preview of texts, one for each target. None if it wrote nothing, and
    /// edit() must be asked.
    std::optional<Result> continueScrub(const Path& path, std::span<const std::string> texts);
    Result commitGesture();
    Result cancelGesture();
    Result transact(std::string_view label, const std::function<Result()>& edits);
    /// Makes a step that is already applied a part of the transaction under way.
    void addStep(std::unique_ptr<UndoStep> step) { m_steps.push_back(std::move(step)); }
    /// As addStep(), for every step that another session has made so far.
    void takeSteps(SessionData& other, Result& warnings);
    void notify(const std::vector<Change>& changes, Result& warnings);

    std::vector<Target> targets;
    std::function<void(const UndoRecord&)> sink;
    std::function<void(const Change&)> listener;
    bool isReadOnly = false;
    bool defersPreviews = false;
    /// True while user code is being called by the pipeline, or by a record.
    bool isWriting = false;
    int transactionDepth = 0;

private:
    struct Planned
    {
        Target target;
        /// Keeps a shared object alive.
        std::shared_ptr<const void> owner;
        Plan plan;
    };

    /// The steps on one object that a later edit may go on with.
    struct OpenSteps
    {
        /// By the text of their paths. A table's object may have thousands.
        std::unordered_multimap<std::string, UndoStep*> byPath;
        bool areSelfContained = true;
    };

    std::span<const Target> targetsOf(const EditRequest& request) const;
    std::vector<Planned> plan(const EditRequest& request, std::string& label,
                              Result& warnings) const;
    std::optional<Plan> planFor(const EditRequest& request, PlanContext& context) const;
    std::vector<UndoStep*> execute(std::vector<Planned>& planned, Result& warnings);
    UndoStep* openStepFor(const Planned& planned, Result& warnings);
    UndoStep* scrubbedStep(std::size_t index, const Path& path) const;
    std::optional<ChangeData> overwriteFields(const Path& path, std::span<const std::string> texts);
    /// Pauses or resumes the open steps with an element on their path, round the host's turn.
    void forOpenElementSteps(void (UndoStep::*call)(const Root&));
    void closeSteps(Result& warnings);
    /// Undoes and forgets the steps from `first` on, and returns them.
    Steps rollBack(std::size_t first, Result& warnings);
    void finish(Result& warnings);
    bool isInGesture(const Path& path) const;

    /// The gesture or the transaction that is under way.
    Steps m_steps;
    std::unordered_map<const TargetData*, OpenSteps> m_openSteps;
    std::vector<Path> m_gesturePaths;
    std::string m_label;
    /// The last preview of a gesture that writes only at its end.
    std::optional<EditRequest> m_deferred;
    int m_notificationDepth = 0;
};

struct RecordData
{
    static UndoRecord make(std::shared_ptr<RecordData> data);
    static RecordData& of(const UndoRecord& record) { return *record.d; }
    Result replay(Direction direction);

    std::string label;
    Steps steps;
    std::vector<Change> changes;
    std::weak_ptr<SessionData> session;
    ReplayWrapper around;
    bool isObsolete = false;
    bool isReplaying = false;
};

/// Sends a request for the handle's path through its session.
Result edit(const PropertyHandle& handle, EditRequest request);

std::vector<Target> livingAmong(std::span<const Target> targets);
Result busyFailure(const std::string& path);
/// Throws Failure unless one handle can stand for values of both types.
void checkSameType(const Type& one, const Type& other);
/// Why none of the targets has an object.
std::string absenceCause(std::span<const Target> targets);
/// ObjectGone if all their objects have been destroyed; Other if one may return, or was never set.
ResultKind absenceKind(std::span<const Target> targets);

} // namespace inspeqt::detail
