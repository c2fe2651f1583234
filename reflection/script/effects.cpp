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

bool leadsElsewhere(const ResolvedPath& resolved)
{
    return std::any_of(resolved.levels.begin(), resolved.levels.end() - 1,
                       [](const ResolvedPath::Level& level) {
                           return hasOwnership(*level.value.type(), Ownership::Borrowed)
                               || hasOwnership(*level.value.type(), Ownership::Weak);
                       });
}

/// The value at the trail's end, for writing; null where it is a key or lies behind an accessor.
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
        // Reading does not detach Qt's containers, and the way to a write does.
        ValueWriter(root, AccessMode::Stored).modify(resolved.path, [&](ObjectRef writable) {
            value = writable;
            return false;
        });
    }
    return value;
}

std::unique_ptr<UndoStep> openStep(ScriptTransaction& editor, const ResolvedPath& resolved)
{
    editor.flush();
    Plan plan{resolved.path, nullptr, {}};
    plan.isCall = true;
    plan.isUndoable = !isFlaggedOnPath(resolved, keys::NonTransactional);
    return std::make_unique<UndoStep>(editor.target(), editor.root(), std::move(plan));
}

ValueTree snapshotAt(const ScriptTransaction& editor, const Path& path)
{
    SnapshotOptions options;
    options.packs = options.keepsIdentity = options.keepsWholes = true;
    return captureSnapshot(editor.root(), editor.walk(path, AccessMode::Stored).value(),
                           AccessMode::Stored, options);
}

/// Whether it matters which of the value's elements is which, and a snapshot of a copy can say so.
/// It cannot where a pointer may lead into that copy.
bool needsIdentities(const ResolvedPath& resolved)
{
    const Type& type = *resolved.value().type();
    const auto isArrayOfMore = [](const Type& array) {
        return array.kind() == TypeKind::Array
            && mayOwn(array, [](const Type& part) { return mayHaveUnreflected(part); });
    };
    const auto isRaw = [](const Type& part) { return hasOwnership(part, Ownership::Borrowed); };
    return !keyedLevel(resolved) && mayOwn(type, isArrayOfMore) && !mayOwn(type, isRaw);
}

} // namespace

void CallEffects::record(ScriptTransaction& editor, const Path& path)
{
    if (editor.root().object.isConst())
        return;
    addRecording(editor, editor.place());
    ResolvedPath resolved = editor.walk(path);
    walkIntoContents(resolved);
    if (leadsElsewhere(resolved))
        addRecording(editor, resolved.path);
}

void CallEffects::addRecording(ScriptTransaction& editor, const Path& path)
{
    if (std::ranges::none_of(m_recordings, [&](const Recording& recording) {
            return recording.editor == &editor && recording.step->path() == path;
        }))
        m_recordings.push_back(
            {&editor, openStep(editor, editor.walk(path)), PathShape(editor.root(), path)});
}

ObjectRef CallEffects::lendObject(ScriptTransaction& editor, const Path& path)
{
    ResolvedPath resolved = editor.walk(path);
    walkIntoContents(resolved);
    editor.checkEditable(resolved);
    record(editor, resolved.path);
    const ObjectRef object = inPlace(editor.root(), resolved);
    return object ? object : lendCopy(editor, resolved);
}

ObjectRef CallEffects::lendArgument(ScriptTransaction& editor, const Path& path)
{
    const ResolvedPath resolved = editor.walk(path);
    // One that is read-only may be passed, as long as the function leaves it as it is.
    const Result editable = guarded([&] { editor.checkEditable(resolved); });
    if (resolved.value().type()->kind() == TypeKind::Opaque)
        editor.check(editable);
    watch(editor, resolved.path);
    const ObjectRef value = editable ? inPlace(editor.root(), resolved) : ObjectRef();
    return value ? value : lendCopy(editor, resolved);
}

ObjectRef CallEffects::lendCopy(ScriptTransaction& editor, const ResolvedPath& resolved)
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
    m_copies.push_back({&editor, resolved.path, std::move(copy), std::move(original), isComplete});
    return m_copies.back().value.ref();
}

void CallEffects::watch(ScriptTransaction& editor, const Path& path)
{
    const ResolvedPath resolved = editor.walk(path);
    const bool isWatched = std::ranges::any_of(m_watches, [&](const Watch& other) {
        return other.editor == &editor && startsWith(resolved.path, other.step->path());
    });
    if (!isWatched && !editor.root().object.isConst() && !keyedLevel(resolved))
        m_watches.push_back(
            {&editor, openStep(editor, resolved), snapshotAt(editor, resolved.path), {}});
}

void CallEffects::run(FunctionRef<void()> call)
{
    try {
        call();
    } catch (...) {
        const Result collected = guarded([this] { collect(); });
        if (const Result first = currentFailure({}); !collected)
            throw Failure(first.kind(), first.message() + "; and then " + collected.message());
        throw;
    }
    collect();
    for (Watch& each : m_watches) {
        if (each.after)
            redo(each);
    }
    for (const Copy& copy : m_copies) {
        if (copy.value != copy.original)
            giveBack(copy);
    }
}

void CallEffects::giveBack(const Copy& copy)
{
    ScriptTransaction& editor = *copy.editor;
    const ResolvedPath resolved = editor.walk(copy.path);
    // An assignment goes by position.
    if (!needsIdentities(resolved))
        return editor.check(editor.handle(copy.path).setValue(copy.value));
    SnapshotOptions options;
    options.keepsIdentity = true;
    options.packs = options.keepsWholes = copy.isComplete;
    Watch watch{&editor,
                openStep(editor, resolved),
                {},
                captureSnapshot(editor.root(), copy.value.ref(), AccessMode::Stored, options)};
    redo(watch);
}

void CallEffects::collect()
{
    // The recordings must reach the transaction, whatever becomes of an argument.
    Result trouble;
    for (Watch& each : m_watches) {
        const auto takeBack = [&] {
            ValueTree now = snapshotAt(*each.editor, each.step->path());
            if (now == each.before)
                return;
            each.step->takeBack(each.editor->root(), each.editor->warnings());
            each.after = std::move(now);
        };
        if (const Result result = each.editor->repin() ? guarded(takeBack) : Result(); !result)
            trouble = result;
    }
    for (Recording& recording : m_recordings) {
        ScriptTransaction& editor = *recording.editor;
        const Path& path = recording.step->path();
        // Where the pointer has changed, the path leads to another object than it did.
        if (!editor.repin() || (!path.empty() && PathShape(editor.root(), path) != recording.shape))
            continue;
        recording.step->adopt(editor.root());
        editor.add(std::move(recording.step)).close(editor.root());
    }
    if (!trouble)
        throw Failure(trouble.kind(), trouble.message());
}

void CallEffects::redo(Watch& watch)
{
    ScriptTransaction& editor = *watch.editor;
    const ResolvedPath resolved = editor.walk(watch.step->path(), AccessMode::Stored);
    editor.checkEditable(resolved);
    const auto write = [&] {
        SpecifierCheck{Purpose::Edit, AccessMode::Stored, editor.target().isTemplate(), {}, false}
            .run(editor.root(), resolved, *watch.after);
        watch.step->retarget(std::move(*watch.after));
        UndoStep& step = editor.add(std::move(watch.step));
        step.apply(editor.root(), editor.warnings());
        step.close(editor.root());
    };
    editor.check(guarded(write, [&] { return pathText(resolved.path); }));
}

} // namespace inspeqt::detail
