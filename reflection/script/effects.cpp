#include "script/effects.h"

#include "edit/targets/rules.h"
#include "edit/write/specifiercheck.h"
#include "types/access.h"
#include "types/copy.h"
#include "types/reach.h"
#include "values/matching.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

bool leadsElsewhere(const Trail& trail)
{
    return std::any_of(trail.levels.begin(), trail.levels.end() - 1, [](const Trail::Level& level) {
        return hasOwnership(*level.value.type(), Ownership::Borrowed)
            || hasOwnership(*level.value.type(), Ownership::Weak);
    });
}

/// The value at the trail's end, for writing; null where it is a key or lies behind an accessor.
ObjectRef inPlace(const Root& root, const Trail& trail)
{
    if (keyedLevel(trail) || trail.levels.back().isTemporary)
        return {};
    bool mayBeShared = false;
    for (std::size_t i = trail.levels.size() - 1;
         i > 0 && trail.levels[i - 1].value.type()->kind() != TypeKind::Pointer; --i) {
        const Property* property = trail.levels[i].property;
        if (property
            && !(readsInPlace(*property, View::Shown) && writesInPlace(*property, View::Stored)))
            return {};
        mayBeShared = mayBeShared || !property;
    }
    ObjectRef value = trail.value();
    if (mayBeShared) {
        // Reading does not detach Qt's containers, and the way to a write does.
        Writer(root, View::Stored).modify(trail.path, [&](ObjectRef writable) {
            value = writable;
            return false;
        });
    }
    return value;
}

std::unique_ptr<Step> openStep(Editor& editor, const Trail& trail)
{
    editor.flush();
    Plan plan{trail.path, nullptr, {}};
    plan.isCall = true;
    plan.isUndoable = !isFlaggedOnPath(trail, "NonTransactional");
    return std::make_unique<Step>(editor.target(), editor.root(), std::move(plan));
}

ValueTree snapshotAt(const Editor& editor, const Path& path)
{
    SnapshotOptions options;
    options.packs = options.keepsIdentity = options.keepsWholes = true;
    return captureSnapshot(editor.root(), editor.walk(path, View::Stored).value(), View::Stored,
                           options);
}

/// Whether it matters which of the value's elements is which, and a snapshot of a copy can say so.
/// It cannot where a pointer may lead into that copy.
bool needsIdentities(const Trail& trail)
{
    const Type& type = *trail.value().type();
    const auto isArrayOfMore = [](const Type& array) {
        return array.kind() == TypeKind::Array
            && mayOwn(array, [](const Type& part) { return mayHaveUnreflected(part); });
    };
    const auto isRaw = [](const Type& part) { return hasOwnership(part, Ownership::Borrowed); };
    return !keyedLevel(trail) && mayOwn(type, isArrayOfMore) && !mayOwn(type, isRaw);
}

} // namespace

void CallEffects::record(Editor& editor, const Path& path)
{
    if (editor.root().object.isConst())
        return;
    addRecording(editor, editor.place());
    Trail trail = editor.walk(path);
    walkIntoContents(trail);
    if (leadsElsewhere(trail))
        addRecording(editor, trail.path);
}

void CallEffects::addRecording(Editor& editor, const Path& path)
{
    if (std::ranges::none_of(m_recordings, [&](const Recording& recording) {
            return recording.editor == &editor && recording.step->path() == path;
        }))
        m_recordings.push_back(
            {&editor, openStep(editor, editor.walk(path)), PathShape(editor.root(), path)});
}

ObjectRef CallEffects::lendObject(Editor& editor, const Path& path)
{
    Trail trail = editor.walk(path);
    walkIntoContents(trail);
    editor.checkEditable(trail);
    record(editor, trail.path);
    const ObjectRef object = inPlace(editor.root(), trail);
    return object ? object : lendCopy(editor, trail);
}

ObjectRef CallEffects::lendArgument(Editor& editor, const Path& path)
{
    const Trail trail = editor.walk(path);
    // One that is read-only may be passed, as long as the function leaves it as it is.
    const Result editable = guarded([&] { editor.checkEditable(trail); });
    if (trail.value().type()->kind() == TypeKind::Opaque)
        editor.check(editable);
    watch(editor, trail.path);
    const ObjectRef value = editable ? inPlace(editor.root(), trail) : ObjectRef();
    return value ? value : lendCopy(editor, trail);
}

ObjectRef CallEffects::lendCopy(Editor& editor, const Trail& trail)
{
    const Property* property = trail.levels.back().property;
    Value copy = property && PropertyData::of(*property).hooks.copy
        ? copyForSetter(*property, trail.value())
        : completeCopyOf(trail.value());
    const bool isComplete = copy.isValid();
    if (!isComplete)
        copy = Value::copyOf(trail.value());
    if (!copy.isValid())
        throw Failure(pathText(trail.path) + " can neither be written in place nor be copied");
    Value original = copy;
    m_copies.push_back({&editor, trail.path, std::move(copy), std::move(original), isComplete});
    return m_copies.back().value.ref();
}

void CallEffects::watch(Editor& editor, const Path& path)
{
    const Trail trail = editor.walk(path);
    const bool isWatched = std::ranges::any_of(m_watches, [&](const Watch& other) {
        return other.editor == &editor && startsWith(trail.path, other.step->path());
    });
    if (!isWatched && !editor.root().object.isConst() && !keyedLevel(trail))
        m_watches.push_back({&editor, openStep(editor, trail), snapshotAt(editor, trail.path), {}});
}

void CallEffects::run(FunctionRef<void()> call)
{
    try {
        call();
    } catch (...) {
        const Result collected = guarded([this] { collect(); });
        if (!collected)
            throw Failure(currentFailure({}).message() + "; and then " + collected.message());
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
    Editor& editor = *copy.editor;
    const Trail trail = editor.walk(copy.path);
    // An assignment goes by position.
    if (!needsIdentities(trail))
        return editor.check(editor.handle(copy.path).setValue(copy.value));
    SnapshotOptions options;
    options.keepsIdentity = true;
    options.packs = options.keepsWholes = copy.isComplete;
    Watch watch{&editor,
                openStep(editor, trail),
                {},
                captureSnapshot(editor.root(), copy.value.ref(), View::Stored, options)};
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
        Editor& editor = *recording.editor;
        const Path& path = recording.step->path();
        // Where the pointer has changed, the path leads to another object than it did.
        if (!editor.repin() || (!path.empty() && PathShape(editor.root(), path) != recording.shape))
            continue;
        recording.step->adopt(editor.root());
        editor.add(std::move(recording.step)).close(editor.root());
    }
    if (!trouble)
        throw Failure(trouble.message());
}

void CallEffects::redo(Watch& watch)
{
    Editor& editor = *watch.editor;
    const Trail trail = editor.walk(watch.step->path(), View::Stored);
    editor.checkEditable(trail);
    const auto write = [&] {
        Review{Purpose::Edit, View::Stored, editor.target().isTemplate(), {}, false}.run(
            editor.root(), trail, *watch.after);
        watch.step->retarget(std::move(*watch.after));
        Step& step = editor.add(std::move(watch.step));
        step.apply(editor.root(), editor.warnings());
        step.close(editor.root());
    };
    editor.check(guarded(write, [&] { return pathText(trail.path); }));
}

} // namespace inspeqt::detail
