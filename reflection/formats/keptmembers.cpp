#include "formats/keptmembers.h"

#include "edit/changedata.h"
#include "expression/path.h"

#include <inspeqt/editsession.h>

namespace inspeqt::detail {

namespace {

KeptMembers* find(KeptMembers& root, const Path& path)
{
    KeptMembers* kept = &root;
    for (const PathStep& step : path) {
        const auto found = kept->children.find(
            step.kind == PathStep::Kind::Index ? std::to_string(step.index) : step.text);
        if (found == kept->children.end())
            return nullptr;
        kept = &found->second;
    }
    return kept;
}

bool isOfKind(const KeptMembers& kept, TypeKind kind)
{
    return kept.type && kept.type->kind() == kind;
}

KeptMembers detach(KeptMembers& container, const std::string& name)
{
    auto node = container.children.extract(name);
    return node ? std::move(node.mapped()) : KeptMembers();
}

/// Closes or opens the gap at `index` of an array.
enum class Gap { Close, Open };
void renumber(KeptMembers& array, std::size_t index, Gap gap)
{
    if (!isOfKind(array, TypeKind::Array))
        return;
    for (auto& [name, kept] : std::exchange(array.children, {})) {
        auto position = static_cast<std::size_t>(std::stoull(name));
        if (position >= index)
            position = gap == Gap::Open ? position + 1 : position - 1;
        array.children.emplace(std::to_string(position), std::move(kept));
    }
}

KeptMembers takeOut(KeptMembers& container, std::size_t index, const std::string& key)
{
    KeptMembers kept =
        detach(container, isOfKind(container, TypeKind::Array) ? std::to_string(index) : key);
    renumber(container, index, Gap::Close);
    return kept;
}

void putIn(KeptMembers& container, std::size_t index, const std::string& key, KeptMembers&& kept)
{
    renumber(container, index, Gap::Open);
    container.attach(isOfKind(container, TypeKind::Array) ? std::to_string(index) : key,
                     std::move(kept));
}

KeptMembers popHistory(KeptMembers& kept)
{
    if (kept.history.empty())
        return {};
    KeptMembers last = std::move(kept.history.back());
    kept.history.pop_back();
    return last;
}

/// Drops what has no place left in the live value.
void prune(KeptMembers& kept, const PropertyHandle& value)
{
    const Type* type = value.contentType();
    if (type != kept.type) {
        kept.members.clear();
        // A new class takes over the members that it has in common with the old one.
        if (!type || type->kind() != TypeKind::Struct || !isOfKind(kept, TypeKind::Struct))
            kept.children.clear();
    }
    for (auto& [name, child] : kept.children) {
        if (name == KeptMembers::entryKey)
            continue;
        const PropertyHandle part = isOfKind(kept, TypeKind::Struct) ? value.member(name)
            : isOfKind(kept, TypeKind::Array) ? value.element(std::stoull(name))
                                              : value.entry(name);
        prune(child, part);
    }
}

void followAssignment(KeptMembers& kept, const Change& change, const Target& target)
{
    if (!change.isUndo()) {
        kept.history.push_back({kept.type, kept.members, kept.children, {}});
        prune(kept, EditSession({target}).handle(change.path()));
    } else if (!kept.history.empty()) {
        KeptMembers before = popHistory(kept);
        kept.members = std::move(before.members);
        kept.children = std::move(before.children);
    }
}

} // namespace

const KeptMembers& KeptMembers::child(std::string_view name) const
{
    static const KeptMembers none;
    const auto found = children.find(name);
    return found == children.end() ? none : found->second;
}

void KeptMembers::attach(std::string name, KeptMembers&& kept)
{
    if (!kept.isEmpty() || !kept.history.empty())
        children.insert_or_assign(std::move(name), std::move(kept));
}

void KeptMembers::follow(const Change& change, const Target& target)
{
    const std::string& home = ChangeData::of(change).event.homePath;
    KeptMembers* kept = change.isPreview() ? nullptr : find(*this, parsePath(home));
    if (!kept)
        return;

    switch (change.kind()) {
    case ChangeKind::Assign:
        followAssignment(*kept, change, target);
        break;
    case ChangeKind::Insert:
        putIn(*kept, change.index(), change.key(),
              change.isUndo() ? popHistory(*kept) : KeptMembers());
        break;
    case ChangeKind::Remove:
        if (KeptMembers removed = takeOut(*kept, change.index(), change.key()); !change.isUndo())
            kept->history.push_back(std::move(removed));
        break;
    case ChangeKind::Move:
    case ChangeKind::Rename:
        putIn(*kept, change.newIndex(), change.newKey(),
              takeOut(*kept, change.index(), change.key()));
        break;
    }
}

} // namespace inspeqt::detail
