#include "script/effects.h"

#include "edit/targets/rules.h"
#include "edit/write/specifiercheck.h"
#include "types/access.h"
#include "types/copy.h"
#include "types/reach.h"
#include "types/specifierkeys.h"
#include "values/matching.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

bool leavesObject(const ResolvedPath& resolved)
{
    return std::any_of(resolved.levels.begin(), resolved.levels.end() - 1,
                       [](const ResolvedPath::Level& level) {
                           return hasOwnership(*level.value.type(), Ownership::Borrowed)
                               || hasOwnership(*level.value.type(), Ownership::Weak);
                       });
}

/// Returns the resolved value for writing; null where it is a key or lies behind an accessor.
ObjectRef inPlace(const Root& root, const ResolvedPath& resolved)
{
    if (keyedLevel(resolved) || resolved.levels.back().isTemporary)
        return {};
    bool mayBeShared = false;
    for (std::size_t i = resolved.levels.size() - 1;
         i > 0 && resolved.levels[i - 1].value.type()->kind() != TypeKind::Pointer; --i) {
        const Property* property = resolved.levels[i].property;
        if (property
            && !(readsInPlace(*property, AccessMode::Shown)
                 && writesInPlace(*property, AccessMode::Stored)))
            return {};
        mayBeShared = mayBeShared || !property;
    }
    ObjectRef value = resolved.value();
    if (mayBeShared) {
        // Reading does not detach Qt's containers, but walking as for a write does.
        ValueWriter(root, AccessMode::Stored).modify(resolved.path, [&](ObjectRef writable) {
            value = writable;
            return false;
        });
    }
    return value;
}

std::unique_ptr<UndoStep> openUndoStep(ScriptTransaction& transaction, const ResolvedPath& resolved)
{
    transaction.flush();
    Plan plan{resolved.path, nullptr, {}};
    plan.isCall = true;
    plan.isUndoable = !isFlaggedOnPath(resolved, keys::NonTransactional);
    return std::make_unique<UndoStep>(transaction.target(), transaction.root(), std::move(plan));
}

ValueTree snapshotAt(const ScriptTransaction& transaction, const Path& path)
{
    SnapshotOptions options;
    options.packs = options.keepsIdentity = options.keepsWholes = true;
    return captureSnapshot(transaction.root(), transaction.walk(path, AccessMode::Stored).value(),
                           AccessMode::Stored, options);
}

/// Whether it matters which of the value's elements is which, and a snapshot of a copy can say so.
/// It cannot where a pointer may lead into that copy.
bool needsIdentities(const ResolvedPath& resolved)
{
    const Type& type = *resolved.value().type();
    const auto isArrayOfMore = [](const Type& array) {
        return array.kind() == TypeKind::Array
            && mayOwn(array, [](const Type& owned) { return hasBytesOutsideFields(owned); });
    };
    const auto isRaw = [](const Type& owned) { return hasOwnership(owned, Ownership::Borrowed); };
    return !keyedLevel(resolved) && mayOwn(type, isArrayOfMore) && !mayOwn(type, isRaw);
}

} // namespace

void CallEffects::record(ScriptTransaction& transaction, const Path& path)
{
    if (transaction.root().object.isConst())
        return;
    addRecording(transaction, transaction.place());
    ResolvedPath resolved = transaction.walk(path);
    walkIntoContents(resolved);
    if (leavesObject(resolved))
        addRecording(transaction, resolved.path);
}

void CallEffects::addRecording(ScriptTransaction& transaction, const Path& path)
{
    if (std::ranges::none_of(m_recordings, [&](const Recording& recording) {
            return recording.transaction == &transaction && recording.undoStep->path() == path;
        }))
        m_recordings.push_back({&transaction, openUndoStep(transaction, transaction.walk(path)),
                                PathShape(transaction.root(), path)});
}

ObjectRef CallEffects::lendObject(ScriptTransaction& transaction, const Path& path)
{
    ResolvedPath resolved = transaction.walk(path);
    walkIntoContents(resolved);
    transaction.checkEditable(resolved);
    record(transaction, resolved.path);
    const ObjectRef object = inPlace(transaction.root(), resolved);
    return object ? object : lendCopy(transaction, resolved);
}

ObjectRef CallEffects::lendArgument(ScriptTransaction& transaction, const Path& path)
{
    const ResolvedPath resolved = transaction.walk(path);
    // One that is read-only may be passed, as long as the function leaves it as it is.
    const Result editable = tryRun([&] { transaction.checkEditable(resolved); });
    if (resolved.value().type()->kind() == TypeKind::Opaque)
        transaction.check(editable);
    watch(transaction, resolved.path);
    const ObjectRef value = editable ? inPlace(transaction.root(), resolved) : ObjectRef();
    return value ? value : lendCopy(transaction, resolved);
}

ObjectRef CallEffects::lendCopy(ScriptTransaction& transaction, const ResolvedPath& resolved)
{
    const Property* property = resolved.levels.back().property;
    Value copy = property && PropertyData::of(*property).hooks.copy
        ? copyForSetter(*property, resolved.value())
        : completeCopyOf(resolved.value());
    const bool isComplete = copy.isValid();
    if (!isComplete)
        copy = Value::copyOf(resolved.value());
    if (!copy.isValid())
        throw Failure(pathText(resolved.path) + " can neither be written in place nor be copied");
    Value original = copy;
    m_copies.push_back(
        {&transaction, resolved.path, std::move(copy), std::move(original), isComplete});
    return m_copies.back().value.ref();
}

void CallEffects::watch(ScriptTransaction& transaction, const Path& path)
{
    const ResolvedPath resolved = transaction.walk(path);
    const bool isWatched = std::ranges::any_of(m_watches, [&](const Watch& other) {
        return other.transaction == &transaction
            && startsWith(resolved.path, other.undoStep->path());
    });
    if (!isWatched && !transaction.root().object.isConst() && !keyedLevel(resolved))
        m_watches.push_back({&transaction,
                             openUndoStep(transaction, resolved),
                             snapshotAt(transaction, resolved.path),
                             {}});
}

void CallEffects::run(FunctionRef<void()> call)
{
    try {
        call();
    } catch (...) {
        const Result collected = tryRun([this] { collect(); });
        if (const Result first = currentFailure({}); !collected)
            throw Failure(first.kind(), first.message() + "; and then " + collected.message());
        throw;
    }
    collect();
    for (Watch& each : m_watches) {
        if (each.after)
            applyAsEdit(each);
    }
    for (const Copy& copy : m_copies) {
        if (copy.value != copy.original)
            writeBack(copy);
    }
}

void CallEffects::writeBack(const Copy& copy)
{
    ScriptTransaction& transaction = *copy.transaction;
    const ResolvedPath resolved = transaction.walk(copy.path);
    // An assignment goes by position.
    if (!needsIdentities(resolved))
        return transaction.check(transaction.handle(copy.path).setValue(copy.value));
    SnapshotOptions options;
    options.keepsIdentity = true;
    options.packs = options.keepsWholes = copy.isComplete;
    Watch watch{&transaction,
                openUndoStep(transaction, resolved),
                {},
                captureSnapshot(transaction.root(), copy.value.ref(), AccessMode::Stored, options)};
    applyAsEdit(watch);
}

void CallEffects::collect()
{
    // The recordings must reach the transaction, whatever becomes of an argument.
    Result lastFailure;
    for (Watch& each : m_watches) {
        const auto takeBack = [&] {
            ValueTree now = snapshotAt(*each.transaction, each.undoStep->path());
            if (now == each.before)
                return;
            each.undoStep->takeBack(each.transaction->root(), each.transaction->warnings());
            each.after = std::move(now);
        };
        if (const Result result = each.transaction->repin() ? tryRun(takeBack) : Result(); !result)
            lastFailure = result;
    }
    for (Recording& recording : m_recordings) {
        ScriptTransaction& transaction = *recording.transaction;
        const Path& path = recording.undoStep->path();
        // Where the pointer has changed, the path leads to another object than it did.
        if (!transaction.repin()
            || (!path.empty() && PathShape(transaction.root(), path) != recording.shape))
            continue;
        recording.undoStep->adopt(transaction.root());
        transaction.add(std::move(recording.undoStep)).close(transaction.root());
    }
    if (!lastFailure)
        throw Failure(lastFailure.kind(), lastFailure.message());
}

void CallEffects::applyAsEdit(Watch& watch)
{
    ScriptTransaction& transaction = *watch.transaction;
    const ResolvedPath resolved = transaction.walk(watch.undoStep->path(), AccessMode::Stored);
    transaction.checkEditable(resolved);
    const auto write = [&] {
        SpecifierCheck{
            Purpose::Edit, AccessMode::Stored, transaction.target().isTemplate(), {}, false}
            .run(transaction.root(), resolved, *watch.after);
        watch.undoStep->retarget(std::move(*watch.after));
        UndoStep& undoStep = transaction.add(std::move(watch.undoStep));
        undoStep.apply(transaction.root(), transaction.warnings());
        undoStep.close(transaction.root());
    };
    transaction.check(tryRun(write, [&] { return pathText(resolved.path); }));
}

} // namespace inspeqt::detail
