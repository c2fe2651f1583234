#include <inspeqt/draft.h>

#include "edit/applyedits.h"
#include "edit/conversion.h"
#include "edit/draftdata.h"
#include "edit/group.h"
#include "edit/handledata.h"
#include "edit/session.h"
#include "edit/standin.h"
#include "edit/writepass.h"
#include "expression/capture.h"
#include "types/access.h"
#include "types/copy.h"
#include "types/layout.h"

#include <algorithm>

namespace inspeqt {
namespace detail {
namespace {

ValueTree treeOf(ObjectRef object, View view, const Path& place = {})
{
    CopyOptions options;
    options.view = view;
    options.copiesEverySharedPointee = true;
    return captureCopy(object, place, options);
}

/// What could be written of the trail's end. Pointers to like places in two objects give one tree.
ValueTree treeAt(const Root& root, const Trail& trail)
{
    ObjectGraph graph(root);
    CopyOptions options;
    options.copiesEverySharedPointee = true;
    options.locate = locatorIn(graph);
    return captureCopy(trail.value(), trail.path, options);
}

/// An object of the source as a value of its copy's type, which has no place for the properties
/// that only this one object has. It may live in `standIn`.
ObjectRef asOriginal(ObjectRef object, Value& standIn)
{
    const Type& type = *classOf(object.type());
    if (isGroup(type))
        throw Failure("a group inside a group cannot be copied");
    if (!isQObject(type) || lifecycle(type).construct)
        return {object.address(), type};
    standIn = standInFor(object);
    return standIn.ref();
}

/// Writes past setters and hooks.
void writeFields(const std::shared_ptr<Value>& object, const ValueTree& tree)
{
    const Root root{object->ref(), nullptr, object};
    WritePass pass(root, walk(root, {}, View::Field), View::Field, Writer::Manner::Force, nullptr);
    pass.run([&](Writer& writer, ObjectRef value) { return writer.write(value, tree); });
}

std::shared_ptr<Value> newLike(ObjectRef object)
{
    const Type& type = *object.type();
    auto made = std::make_shared<Value>(lifecycle(type).copyConstruct ? Value::copyOf(object)
                                                                      : Value(type));
    if (!made->isValid())
        throw Failure("a " + type.name()
                      + " cannot be copied: no default constructor of it is reflected");
    return made;
}

/// `copy`, with what the host has said of `source`.
Target standingFor(const Target& copy, const Target& source, std::weak_ptr<DraftData> draft)
{
    TargetData data = *TargetData::of(copy);
    const TargetData& original = *TargetData::of(source);
    data.settings = original.settings;
    data.isTemplate = original.isTemplate;
    data.guide = original.guide;
    data.draft = std::move(draft);
    return TargetData::make(std::move(data));
}

} // namespace

struct DraftData : std::enable_shared_from_this<DraftData>
{
    /// The source, or one part of a source that is a group.
    struct Piece
    {
        Path place;
        /// The source as it was when last taken in.
        std::shared_ptr<Value> base;
        std::shared_ptr<Value> copy;
        Target target;
    };
    enum class Changes { Kept, Dropped };

    Result takeIn(Changes changes);
    void takeIn(const Target& from, const Path& place, Changes changes, std::vector<Piece>& taken);
    std::vector<TreeEdit> merge(const Piece& piece, View view, ValueTree& theirs) const;
    std::vector<TreeEdit> editsFor(const Piece& piece, ObjectRef other) const;
    std::vector<std::string> changedPaths() const;
    bool isChanged(const Path& path) const;
    Result apply(const EditSession& session) const;
    bool tell(DraftEvent event);

    Target source;
    Target target;
    std::vector<Piece> pieces;
    std::set<std::string> rearranged;
    Result status;
    std::vector<std::weak_ptr<const DraftWatcher>> watchers;
};

void DraftData::takeIn(const Target& from, const Path& place, Changes changes,
                       std::vector<Piece>& taken)
{
    const auto old = std::ranges::find(pieces, place, &Piece::place);
    const bool isPresent = withTarget(source, place, [&](const Root& root) {
        Value standIn;
        const ObjectRef object = asOriginal(walk(root, place).value(), standIn);
        const bool isKnown = old != pieces.end() && old->copy->type() == object.type();
        Piece piece = isKnown ? *old : Piece{place, newLike(object), newLike(object), {}};
        const ValueTree theirs = treeOf(object, View::Field);
        ValueTree merged = theirs;
        if (isKnown && changes == Changes::Kept)
            merge(piece, View::Field, merged);
        writeFields(piece.copy, merged);
        writeFields(piece.base, theirs);
        if (!isKnown)
            piece.target = standingFor(TargetData::make(piece.copy->ref(), piece.copy), from,
                                       weak_from_this());
        taken.push_back(std::move(piece));
    });
    if (!isPresent)
        throw Failure("the source is not there");
}

Result DraftData::takeIn(Changes changes)
{
    const TargetData* data = TargetData::of(source);
    std::vector<Piece> taken;
    const auto work = [&] {
        if (!data || !data->group)
            return takeIn(source, {}, changes, taken);
        for (const NamedTarget& part : partsOf(source)) {
            if (part.target.isAlive())
                takeIn(part.target, {PathStep::member(part.name)}, changes, taken);
        }
        // What was changed in a part that is absent waits for it.
        for (const Piece& piece : pieces) {
            if (changes == Changes::Kept && isChanged(piece.place)
                && std::ranges::find(taken, piece.place, &Piece::place) == taken.end())
                taken.push_back(piece);
        }
    };
    Result result = guarded([&] { underCommonGuard({&source, 1}, work); });
    if (!result) {
        status = pieces.empty() ? result : status;
        return result;
    }
    status = {};
    pieces = std::move(taken);
    if (!data->group) {
        target = pieces.front().target;
    } else if (!TargetData::of(target)) {
        const auto list = [weak = weak_from_this()] {
            std::vector<NamedTarget> parts;
            if (const auto draft = weak.lock()) {
                for (const Piece& piece : draft->pieces)
                    parts.push_back({piece.place.front().text, piece.target});
            }
            return parts;
        };
        target = standingFor(Target::group(list), source, weak_from_this());
    }
    return result;
}

/// A tree in the Field view is for the copy, and any other for the source.
std::vector<TreeEdit> DraftData::merge(const Piece& piece, View view, ValueTree& theirs) const
{
    const Path place = view == View::Field ? Path() : piece.place;
    const auto wasRearranged = [&](const Path& inPiece) {
        Path path = piece.place;
        path.insert(path.end(), inPiece.begin(), inPiece.end());
        return rearranged.contains(pathText(path));
    };
    return mergeTrees(treeOf(piece.base->ref(), view, place),
                      treeOf(piece.copy->ref(), view, place), theirs, wasRearranged);
}

std::vector<TreeEdit> DraftData::editsFor(const Piece& piece, ObjectRef other) const
{
    if (other.type() != piece.copy->type())
        throw Failure(pathText(piece.place), "its type has changed in the source");
    ValueTree theirs = treeOf(other, View::Stored, piece.place);
    std::vector<TreeEdit> edits = merge(piece, View::Stored, theirs);
    for (TreeEdit& each : edits)
        each.path.insert(each.path.begin(), piece.place.begin(), piece.place.end());
    return edits;
}

std::vector<std::string> DraftData::changedPaths() const
{
    std::vector<std::string> paths;
    for (const Piece& piece : pieces) {
        withTarget(target, piece.place, [&](const Root&) {
            for (const TreeEdit& each : editsFor(piece, piece.base->ref()))
                paths.push_back(pathText(each.path));
        });
    }
    return paths;
}

bool DraftData::isChanged(const Path& path) const
{
    return std::ranges::any_of(pieces, [&](const Piece& piece) {
        const bool isInside =
            piece.place.empty() || (!path.empty() && path.front().text == piece.place.front().text);
        if (!isInside && !path.empty())
            return false;
        const auto rest = std::span(path).subspan(isInside ? piece.place.size() : 0);
        const Root before{piece.base->ref()};
        const Root after{piece.copy->ref()};
        bool differs = false;
        const auto compare = [&](const Root&) {
            const Trail now = walk(after, rest, View::Stored);
            if (const Property* property = now.levels.back().property;
                property && !property->isWritable())
                return;
            differs = true; // Stands if the base has no such path.
            const Trail was = walk(before, rest, View::Stored);
            const Type& type = *now.value().type();
            if (&type != was.value().type()
                || (isContainer(type) && containerSize(now.value()) != containerSize(was.value())))
                return;
            differs = !valuesEqual(type, now.value().address(), was.value().address())
                && !(treeAt(after, now) == treeAt(before, was));
        };
        guarded([&] { withTarget(target, piece.place, compare); });
        return differs;
    });
}

Result DraftData::apply(const EditSession& session) const
{
    std::vector<TreeEdit> edits;
    for (const Piece& piece : pieces) {
        if (!isChanged(piece.place))
            continue;
        const bool isPresent = withTarget(source, piece.place, [&](const Root& root) {
            Value standIn;
            const ObjectRef object = asOriginal(walk(root, piece.place).value(), standIn);
            std::ranges::move(editsFor(piece, object), std::back_inserter(edits));
        });
        if (!isPresent)
            throw Failure("the source is not there");
    }
    return applyEdits(session, std::move(edits));
}

bool DraftData::tell(DraftEvent event)
{
    std::erase_if(watchers, [](const auto& watcher) { return watcher.expired(); });
    bool isAgreed = true;
    for (const auto& weak : std::vector(watchers)) {
        if (const auto watcher = weak.lock())
            isAgreed = (*watcher)(event) && isAgreed;
    }
    return isAgreed;
}

void watchDraft(const Target& target, const std::shared_ptr<const DraftWatcher>& watcher)
{
    const TargetData* data = TargetData::of(target);
    if (const auto draft = data ? data->draft.lock() : nullptr)
        draft->watchers.push_back(watcher);
}

void noteRearranged(const Target& target, std::string path)
{
    if (const auto draft = TargetData::of(target)->draft.lock())
        draft->rearranged.insert(std::move(path));
}

bool showsDraft(const PropertyHandle& handle)
{
    const HandleData& data = HandleData::of(handle);
    return std::ranges::any_of(data.targets(), [](const Target& target) {
        return !TargetData::of(target)->draft.expired();
    });
}

bool isChangedInDraft(const PropertyHandle& handle)
{
    const HandleData& data = HandleData::of(handle);
    Path buffer;
    return std::ranges::any_of(data.targets(), [&](const Target& target) {
        const auto draft = TargetData::of(target)->draft.lock();
        return draft && draft->isChanged(pathInWhole(target, data.path, buffer));
    });
}

} // namespace detail

using namespace detail;

Draft::Draft(const Target& source)
    : d(std::make_shared<DraftData>())
{
    d->source = source;
    d->takeIn(DraftData::Changes::Dropped);
}

Result Draft::status() const
{
    return d->status;
}

Target Draft::target() const
{
    return d->target;
}

bool Draft::isChanged(std::string_view path) const
{
    bool isIt = false;
    guarded([&] { isIt = d->isChanged(parsePath(path)); });
    return isIt;
}

std::vector<std::string> Draft::changedPaths() const
{
    std::vector<std::string> paths;
    guarded([&] { paths = d->changedPaths(); });
    return paths;
}

Result Draft::apply(UndoRecord* record)
{
    // A watcher or a setter may destroy this Draft.
    const std::shared_ptr<DraftData> draft = d;
    if (record)
        *record = {};
    if (!draft->status)
        return draft->status;
    if (!draft->tell(DraftEvent::Applying))
        return Result::failure("the text that is being typed was refused");

    EditSession session({draft->source});
    if (record)
        session.setUndoSink([record](const UndoRecord& made) { *record = made; });
    // The inner transaction takes a failure back before the guard is let go.
    Result result = session.transact("Apply", [&] {
        Result written;
        underCommonGuard({&draft->source, 1}, [&] {
            written = session.transact({}, [&] { return draft->apply(session); });
        });
        return written;
    });
    if (!result)
        return result;
    if (const Result taken = draft->takeIn(DraftData::Changes::Dropped); !taken)
        result.addWarning(taken.message());
    draft->tell(DraftEvent::Updated);
    return result;
}

Result Draft::pull()
{
    const std::shared_ptr<DraftData> draft = d;
    Result result = draft->takeIn(DraftData::Changes::Kept);
    draft->tell(DraftEvent::Updated);
    return result;
}

Result Draft::revert()
{
    const std::shared_ptr<DraftData> draft = d;
    draft->tell(DraftEvent::Reverting);
    Result result = draft->takeIn(DraftData::Changes::Dropped);
    if (result)
        ++TargetData::of(draft->target)->era;
    draft->tell(DraftEvent::Updated);
    return result;
}

} // namespace inspeqt
