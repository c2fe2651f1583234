#include "edit/undo/patch.h"

#include "base/failure.h"
#include "edit/undo/alignment.h"
#include "types/layout.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// Looks from `next` on first, since snapshots list members in one order. Null if there is none.
ValueTree* findMember(ValueTree& tree, const Property* property, std::size_t& next)
{
    for (std::size_t tried = 0; tried < tree.children.size(); ++tried) {
        ValueTree& member = tree.children[next++ % tree.children.size()];
        if (isSameMember(member.property, property))
            return &member;
    }
    return nullptr;
}

/// Whether a snapshot follows a shared pointer depends on how many owners that has, and snapshots
/// are among them.
void followShared(ValueTree& tree, const void* pointee, Recapture recapture)
{
    if (tree.form != TreeForm::Reference || !pointee || pointeeOf(tree) != pointee)
        return;
    ValueTree held = recapture(tree.value.ref());
    held.property = tree.property;
    tree = std::move(held);
}

class Replacement final : public Patch
{
public:
    Replacement(ValueTree& before, ValueTree& after)
        : m_trees{std::move(before), std::move(after)}
    {
        for (ValueTree& tree : m_trees) {
            if (tree.form == TreeForm::Held && !isReference(*tree.type))
                tree.children[0].isReplacement = true;
        }
    }

    void apply(ValueTree& now, Patching& patching) const override
    {
        Retained<Property> property = std::move(now.property);
        now = copyOfSnapshot(m_trees[patching.to()]);
        now.property = std::move(property);
    }

    bool needsValue() const override { return false; }
    bool displaces(std::span<const PathStep> path, bool) const override { return !path.empty(); }

    void visit(Path& path, Direction direction, Visitor visitor) const override
    {
        const std::size_t to = direction == Direction::Forward ? 1 : 0;
        if (m_trees[to].form != TreeForm::Keep)
            visitor(path, &m_trees[1 - to], &m_trees[to]);
    }

private:
    std::array<ValueTree, 2> m_trees;
};

class MembersPatch final : public Patch
{
public:
    static std::unique_ptr<Patch> between(ValueTree& before, ValueTree& after,
                                          const DiffScope& scope)
    {
        std::unique_ptr<MembersPatch> patch;
        std::size_t next = 0;
        for (ValueTree& member : before.children) {
            const Retained<Property> property = member.property;
            ValueTree absent;
            ValueTree* partner = findMember(after, property, next);
            const DiffScope inner = scope.isOnPath && !scope.written.empty()
                ? scope.inside(PathStep::member(memberKey(*before.type, *property)))
                : scope;
            std::unique_ptr<Patch> child =
                Patch::between(member, partner ? *partner : absent, inner);
            if (!child)
                continue;
            if (!patch)
                patch = std::make_unique<MembersPatch>(*before.type);
            patch->m_members.push_back({property, std::move(child)});
        }
        return patch;
    }

    explicit MembersPatch(const Type& type)
        : m_type(&type)
    {
    }

    void apply(ValueTree& now, Patching& patching) const override
    {
        if (now.form != TreeForm::Members) {
            now.form = TreeForm::Members;
            now.type = m_type;
        }
        std::vector<ValueTree> named;
        std::size_t next = 0;
        for (const Member& member : m_members) {
            ValueTree* tree = findMember(now, member.property, next);
            if (!tree || !patching.keepsRest) {
                tree = &named.emplace_back(tree ? std::move(*tree) : ValueTree());
                tree->property = member.property;
            }
            patching.path.push_back(PathStep::member(memberKey(*m_type, *member.property)));
            member.patch->apply(*tree, patching);
            patching.path.pop_back();
        }
        if (!patching.keepsRest)
            now.children.clear();
        std::ranges::move(named, std::back_inserter(now.children));
    }

    bool needsValue() const override
    {
        return std::ranges::any_of(m_members,
                                   [](const Member& member) { return member.patch->needsValue(); });
    }

    bool displaces(std::span<const PathStep> path, bool isAssignment) const override
    {
        return std::ranges::any_of(m_members, [&](const Member& member) {
            if (path.empty())
                return isAssignment && member.patch->displaces(path, true);
            return path.front().text == memberKey(*m_type, *member.property)
                && member.patch->displaces(path.subspan(1), isAssignment);
        });
    }

    Members members() const override
    {
        Members all;
        for (const Member& member : m_members)
            all.emplace(member.property, member.patch.get());
        return all;
    }

    bool forgetMembers(std::string_view flag) override
    {
        std::erase_if(m_members, [&](const Member& member) {
            return member.property->metadata().flag(flag) || !member.patch->forgetMembers(flag);
        });
        return !m_members.empty();
    }

    void visit(Path& path, Direction direction, Visitor visitor) const override
    {
        for (const Member& member : m_members) {
            path.push_back(PathStep::member(memberKey(*m_type, *member.property)));
            member.patch->visit(path, direction, visitor);
            path.pop_back();
        }
    }

private:
    struct Member
    {
        Retained<Property> property;
        std::unique_ptr<Patch> patch;
    };

    Retained<Type> m_type;
    std::vector<Member> m_members;
};

/// A change inside what a pointer, an optional or a variant goes on holding.
class ContentPatch final : public Patch
{
public:
    static std::unique_ptr<Patch> between(ValueTree& before, ValueTree& after,
                                          const DiffScope& scope)
    {
        const Type* type = classOf(before.children[0].type);
        std::unique_ptr<Patch> content = Patch::between(before.children[0], after.children[0],
                                                        scope.inside(PathStep::contents()));
        return content ? std::make_unique<ContentPatch>(before, type, std::move(content)) : nullptr;
    }

    ContentPatch(ValueTree& holder, const Type* contentType, std::unique_ptr<Patch> content)
        : m_contentType(contentType)
        , m_alternative(holder.alternative)
        , m_shared(std::move(holder.value))
        , m_content(std::move(content))
    {
    }

    void apply(ValueTree& now, Patching& patching) const override
    {
        const void* shared = m_shared.isValid() ? pointerAddress(m_shared.ref()) : nullptr;
        followShared(now, shared, patching.recapture);
        if (now.form != TreeForm::Held || classOf(now.children[0].type) != m_contentType
            || now.alternative != m_alternative || (shared && pointeeOf(now) != shared))
            return patching.misfit(replacedContentCause);
        patching.path.push_back(PathStep::contents());
        m_content->apply(now.children[0], patching);
        patching.path.pop_back();
    }

    bool displaces(std::span<const PathStep> path, bool isAssignment) const override
    {
        return m_content->displaces(path.subspan(path.empty() ? 0 : 1), isAssignment);
    }

private:
    const Type* m_contentType;
    std::uint32_t m_alternative;
    Value m_shared;
    std::unique_ptr<Patch> m_content;
};

bool holdSameObject(const ValueTree& a, const ValueTree& b)
{
    return classOf(a.children[0].type) == classOf(b.children[0].type)
        && a.alternative == b.alternative && pointeeOf(a) == pointeeOf(b);
}

} // namespace

DiffScope DiffScope::inside(const PathStep& step) const
{
    if (!isOnPath || written.empty())
        return *this;
    return written.front() == step ? DiffScope{written.subspan(1), true, isAssignment, recapture}
                                   : elsewhere();
}

DiffScope DiffScope::elsewhere() const
{
    return {{}, false, false, recapture};
}

void Patching::misfit(const std::string& cause) const
{
    if (!misfits)
        throw Failure(ResultKind::Conflict, pathText(path), cause);
    misfits->push_back(
        {pathText(path), cause + ", so it could not be restored", ResultKind::Conflict});
}

bool Patching::check(bool fits, const char* cause) const
{
    if (!fits)
        misfit(cause);
    return fits;
}

bool Patching::checkSize(std::size_t expected, std::size_t size) const
{
    if (size != expected)
        misfit(changedSizeCause(expected, size));
    return size == expected;
}

bool Patching::checkElement(const Fingerprint& known, const Fingerprint* other, std::size_t index,
                            std::size_t size, FunctionRef<Fingerprint(std::size_t)> fingerprintAt,
                            bool isPositional)
{
    // Each element that the host has changed is held against all the others.
    constexpr std::size_t mostComparisons = 4'000'000;
    std::size_t asked = 0;
    const auto counted = [&](std::size_t at) {
        ++asked;
        return fingerprintAt(at);
    };
    const auto areEqual = [](std::size_t, std::size_t) { return false; };
    const bool isFound = isRecognised(known, other, index, {size, counted, areEqual, isPositional});
    comparisons += asked > 1 ? asked : 0;
    if (isFound)
        return check(asked <= 1 || comparisons - asked <= mostComparisons,
                     "too many of its elements have changed since the edit");
    path.push_back(PathStep::element(index));
    misfit(unrecognisedCause);
    path.pop_back();
    return false;
}

std::unique_ptr<Patch> Patch::between(ValueTree& before, ValueTree& after, const DiffScope& scope)
{
    if (before.form == TreeForm::Keep)
        return nullptr;
    if (before.form == TreeForm::Held && isReference(*before.type))
        followShared(after, pointeeOf(before), scope.recapture);
    if (before.form == after.form && classOf(before.type) == classOf(after.type)) {
        if (before.form == TreeForm::Members)
            return MembersPatch::between(before, after, scope);
        if (before.form == TreeForm::Packed)
            return packedPatch(before, after);
        if (before.form == TreeForm::Elements || before.form == TreeForm::Entries)
            return sequencePatch(before, after, scope);
        if (before.form == TreeForm::Held && holdSameObject(before, after)
            && (scope.isOnPath || !looksReplaced(before, after)))
            return ContentPatch::between(before, after, scope);
    }
    // What was not followed before is known only by its address.
    const bool isSamePointer = before.form == TreeForm::Reference && pointeeOf(before)
        && pointeeOf(before) == pointeeOf(after);
    return isSamePointer || before == after ? nullptr
                                            : std::make_unique<Replacement>(before, after);
}

} // namespace inspeqt::detail
