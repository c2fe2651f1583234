#include "edit/drafts/sourcewriter.h"

#include "edit/targets/rules.h"
#include "edit/write/session.h"
#include "edit/write/specifiercheck.h"
#include "types/access.h"
#include "values/matching.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// Returns Due::unit. It stops at a pointer, behind which a write goes on in place, and at a map,
/// which has no tree that leaves entries out.
std::size_t unitOf(const ResolvedPath& resolved)
{
    std::size_t unit = resolved.path.size();
    for (std::size_t level = unit; level-- > 0;) {
        const Type& type = *resolved.levels[level].value.type();
        if (type.kind() == TypeKind::Pointer || isKeyed(type))
            break;
        const Property* property = resolved.levels[level].property;
        if (property && (property->hasSetter() || PropertyData::of(*property).hooks.validate))
            unit = level;
    }
    return unit;
}

/// Puts `leaf` into `tree`, at the end of `resolved`. `tree` stands for the value at `level`.
void graft(ValueTree& tree, const ResolvedPath& resolved, std::size_t level, ValueTree leaf)
{
    if (level == resolved.path.size()) {
        leaf.property = tree.property;
        tree = std::move(leaf);
        return;
    }
    const ObjectRef value = resolved.levels[level].value;
    const ResolvedPath::Level& next = resolved.levels[level + 1];
    const ValueTree blank = ValueTree::of(TreeForm::Keep, *next.value.type());
    std::size_t child = 0;
    if (next.property) {
        tree.form = TreeForm::Members;
        child = static_cast<std::size_t>(
            std::ranges::find(tree.children, next.property, &ValueTree::property)
            - tree.children.begin());
        if (child == tree.children.size())
            tree.children.emplace_back(blank).property = next.property;
    } else if (isHolder(*value.type())) {
        tree.form = TreeForm::Held;
        tree.alternative = static_cast<std::uint32_t>(alternativeOf(value));
        tree.children.resize(1, blank);
    } else {
        tree.form = TreeForm::Elements;
        tree.children.resize(containerSize(value), blank);
        child = resolved.path[level].index;
    }
    graft(tree.children[child], resolved, level + 1, std::move(leaf));
}

} // namespace

void withSource(const Target& source, const Path& path, FunctionRef<void(const Root&)> use)
{
    if (!withTarget(source, path, use))
        throw Failure(absenceKind({&source, 1}), "the source is not there");
}

SourceWriter::SourceWriter(const EditSession& session, Identities ids, Path place,
                           const ReferenceTable& references)
    : m_session(session)
    , m_target(HandleData::of(session.handle({})).targets().front())
    , m_ids(std::move(ids))
    , m_place(std::move(place))
    , m_references(references)
{
}

Path SourceWriter::pathOf(const IdPath& place) const
{
    if (std::optional<Path> path = m_ids.pathOf(place))
        return std::move(*path);
    std::span<const Id> known = place;
    while (!m_ids.pathOf(known))
        known = known.first(known.size() - 1);
    throw Failure(ResultKind::Conflict, pathText(m_ids.pathOf(known).value_or(Path())),
                  "a setter or a hook of the source has removed or replaced what was edited here");
}

void SourceWriter::read(const Path& path,
                        FunctionRef<void(const Root&, const ResolvedPath&)> use) const
{
    withSource(m_target, path,
               [&](const Root& root) { use(root, walk(root, path, AccessMode::Stored)); });
}

std::size_t SourceWriter::sizeAt(const IdPath& container) const
{
    std::size_t size = 0;
    read(pathOf(container), [&](const Root&, const ResolvedPath& resolved) {
        size = containerSize(resolved.value());
    });
    return size;
}

PropertyHandle SourceWriter::handleAt(const Path& path) const
{
    return HandleData::make(HandleData::of(m_session.handle({})).session, path);
}

ValueTree SourceWriter::resolve(const Write& write, const Path& path, bool& isComplete) const
{
    const auto locate = [&](const IdPath& inPlace) -> std::optional<Path> {
        const IdPath target = withSteps(m_place, inPlace);
        if (!startsWith(target, write.place))
            return m_ids.pathOf(target);
        const std::optional<Path> rest =
            write.value.ids.pathOf(std::span(target).subspan(write.place.size()));
        return rest ? std::optional(withSteps(path, *rest)) : std::nullopt;
    };
    ValueTree tree = write.value.tree;
    tree.property = nullptr;
    isComplete = m_references.decode(tree, locate) && isComplete;
    return tree;
}

std::optional<SourceWriter::Due> SourceWriter::prepare(const Write& write, bool& isComplete) const
{
    Due due{&write, {}, pathOf(write.place), 0};
    due.tree = resolve(write, due.path, isComplete);
    bool isDue = false;
    read(due.path, [&](const Root& root, const ResolvedPath& resolved) {
        if (classOf(resolved.value().type()) != classOf(due.tree.type))
            throw Failure(ResultKind::Conflict, pathText(due.path), changedTypeCause);
        if (matches(root, due.tree, resolved.value(), AccessMode::Stored))
            return;
        const bool isTemplate = m_target.isTemplate();
        if (const std::string cause = write.isLocked && !root.object.isConst()
                ? std::string()
                : whyNotEditable(resolved, isTemplate, Conditions::Ignored);
            !cause.empty())
            throw Failure(ResultKind::ReadOnly, pathText(due.path), cause);
        // The children of anything larger were checked as they were edited.
        const bool isLimited = isScalar(*due.tree.type) && !write.isLocked;
        SpecifierCheck{isLimited ? Purpose::Paste : Purpose::Load, AccessMode::Stored, isTemplate}
            .run(root, resolved, due.tree);
        isDue = !matches(root, due.tree, resolved.value(), AccessMode::Stored);
        due.unit = unitOf(resolved);
    });
    return isDue ? std::optional(std::move(due)) : std::nullopt;
}

bool SourceWriter::holds(const Write& write) const
{
    const Path path = pathOf(write.place);
    bool isSame = true;
    const ValueTree tree = resolve(write, path, isSame);
    read(path, [&](const Root& root, const ResolvedPath& resolved) {
        isSame = isSame && classOf(resolved.value().type()) == classOf(tree.type)
            && matches(root, tree, resolved.value(), AccessMode::Stored);
    });
    return isSame;
}

Result SourceWriter::run(const Path& path, bool isLocked, std::unique_ptr<Operation> operation,
                         ValueTree tree) const
{
    const auto planner = [&](PlanContext& context) -> std::optional<Plan> {
        if (!isLocked || context.root.object.isConst())
            checkEditable(context.resolved, context.isTemplate, Conditions::Ignored);
        context.resolved = walk(context.root, Path(context.resolved.path), AccessMode::Stored);
        return Plan{context.resolved.path, std::move(operation), std::move(tree)};
    };
    return edit(handleAt(path), {"Set", {}, EditPhase::Commit, planner});
}

void SourceWriter::track(const Path& path, Announce announce, FunctionRef<Result()> edit)
{
    std::optional<TrackedWrite> write;
    read(path, [&](const Root& root, const ResolvedPath&) {
        announce(write.emplace(m_ids, root, path, TrackedWrite::Options{false, true}), root);
    });
    if (!write)
        return;
    m_hasRunCode = write->isWatching();
    // An earlier write at this path may have been to another element.
    if (m_hasRunCode)
        closeSteps();
    if (const Result result = edit(); !result) {
        write->abandon();
        throw Failure(result);
    }
    if (m_hasRunCode)
        read(m_place, [&](const Root& root, const ResolvedPath&) { write->finish(root); });
}

void SourceWriter::assign(const Path& path, bool isLocked, const ValueTree& tree)
{
    track(
        path, [&](TrackedWrite& write, const Root& root) { write.assign(root, tree); },
        [&] { return run(path, isLocked, nullptr, tree); });
}

void SourceWriter::closeSteps() const
{
    m_session.transact({}, [] { return Result(); });
}

void SourceWriter::empty(const Write& write)
{
    const Type& type = *write.value.tree.type;
    if (type.kind() == TypeKind::Variant)
        return;
    // Where that is refused, the object that is there gets the new values.
    tryRun(
        [&] { assign(pathOf(write.place), write.isLocked, ValueTree::of(TreeForm::None, type)); });
    closeSteps();
}

void SourceWriter::writeAlone(const Write& write)
{
    bool isComplete = true;
    if (const std::optional<Due> due = prepare(write, isComplete))
        assign(due->path, write.isLocked, due->tree);
    if (!isComplete)
        throw Failure(ResultKind::Conflict, pathText(pathOf(write.place)),
                      "what it points at is not in the source");
}

void SourceWriter::writeTogether(std::span<const Due> writes)
{
    const Path unit = firstSteps(writes.front().path, writes.front().unit);
    ValueTree tree;
    read(unit, [&](const Root& root, const ResolvedPath& outer) {
        tree = ValueTree::of(TreeForm::Keep, *outer.value().type());
        for (const Due& due : writes)
            graft(tree, walk(root, due.path, AccessMode::Stored), unit.size(), due.tree);
    });
    // prepare() has found each value editable.
    assign(unit, true, tree);
}

std::vector<Result> SourceWriter::write(std::span<const Write> writes)
{
    std::vector<Result> failures;
    const auto attempt = [&](FunctionRef<void()> work) {
        if (Result result = tryRun(work); !result)
            failures.push_back(std::move(result));
    };
    std::vector<Due> batch;
    const auto flush = [&] {
        if (batch.size() == 1)
            attempt([&] { writeAlone(*batch.front().write); });
        else if (!batch.empty())
            attempt([&] { writeTogether(batch); });
        batch.clear();
    };
    for (const Write& each : writes) {
        if (!batch.empty()
            && !startsWith(each.place, std::span(batch[0].write->place).first(batch[0].unit)))
            flush();
        attempt([&] {
            bool isComplete = true;
            std::optional<Due> due = prepare(each, isComplete);
            const bool joins = due && isComplete && due->unit < due->path.size()
                && (batch.empty() || batch[0].unit == due->unit);
            if (joins) {
                batch.push_back(std::move(*due));
            } else if (due || !isComplete) {
                flush();
                writeAlone(each);
            }
        });
    }
    flush();
    return failures;
}

} // namespace inspeqt::detail
