#include "edit/delta.h"

#include "types/access.h"
#include "types/failure.h"
#include "types/reach.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

using Form = ValueTree::Form;

bool hasSetterOverField(const Property& property)
{
    return property.hasSetter() && PropertyData::of(property).hasField();
}

bool viewsMayDiffer(const Trail& trail)
{
    return std::any_of(trail.levels.begin(), trail.levels.end(),
                       [](const Trail::Level& level) {
                           return level.property && hasSetterOverField(*level.property);
                       })
        || mayOwn(*trail.value().type(), [](const Type& type) {
               if (type.kind() != TypeKind::Struct)
                   return false;
               const PropertyList properties = type.properties();
               return std::any_of(properties.begin(), properties.end(), hasSetterOverField);
           });
}

/// Form::Keep if the path is not there in this view, or cannot be read.
ValueTree tryCapture(const Root& root, const Path& path, View view, const MemberBudget& budget)
{
    ValueTree tree;
    guarded([&] { tree = captureSnapshot(root, walk(root, path, view).value(), view, budget); });
    return tree;
}

void dropSameParts(ValueTree& before, ValueTree& after)
{
    if (before.form != Form::Members || after.form != Form::Members
        || classOf(before.type) != classOf(after.type)) {
        if (before == after)
            before.form = after.form = Form::Keep;
        return;
    }
    // Either may lack a member that was over the budget. One with no "before" cannot be undone.
    std::unordered_map<const Property*, ValueTree*> earlier;
    for (ValueTree& member : before.children)
        earlier.emplace(member.property, &member);
    for (ValueTree& member : after.children) {
        if (const auto partner = earlier.find(member.property); partner != earlier.end())
            dropSameParts(*partner->second, member);
        else
            member.form = Form::Keep;
    }
    for (ValueTree* tree : {&before, &after}) {
        std::erase_if(tree->children,
                      [](const ValueTree& member) { return member.form == Form::Keep; });
        tree->children.shrink_to_fit();
        if (tree->children.empty())
            tree->form = Form::Keep;
    }
}

/// Makes `base` say what `top` says, and what it said itself where `top` is silent.
void overlay(ValueTree& base, ValueTree top)
{
    if (base.form != Form::Members || top.form != Form::Members) {
        if (top.form != Form::Keep)
            base = std::move(top);
        return;
    }
    for (ValueTree& member : top.children) {
        const auto twin =
            std::find_if(base.children.begin(), base.children.end(),
                         [&](const ValueTree& other) { return other.property == member.property; });
        if (twin == base.children.end())
            base.children.push_back(std::move(member));
        else
            overlay(*twin, std::move(member));
    }
}

void dropFlagged(ValueTree& tree, std::string_view flag)
{
    if (tree.form != Form::Members)
        return;
    std::erase_if(tree.children,
                  [&](const ValueTree& member) { return member.property->metadata().flag(flag); });
    for (ValueTree& member : tree.children)
        dropFlagged(member, flag);
}

/// The trail to as much of the path as is there.
Trail walkAsFarAsPossible(const Root& root, std::span<const PathStep> path)
{
    for (; !path.empty(); path = path.first(path.size() - 1)) {
        try {
            return walk(root, path, View::Stored);
        } catch (const Failure&) {
            root.checkAlive();
        }
    }
    return walk(root, {});
}

} // namespace

Delta::Delta(const Root& root, const Trail& trail, const MemberBudget& budget)
    : m_path(trail.path)
    , m_budget(budget)
{
    const bool needsFields = viewsMayDiffer(trail);
    try {
        at(View::Stored, Direction::Back) =
            captureSnapshot(root, trail.value(), View::Stored, m_budget);
    } catch (const Failure& failure) {
        throw Failure(pathText(m_path),
                      "its old value cannot be kept for undo: "
                          + currentFailure(failure.path()).message());
    }
    if (needsFields)
        at(View::Field, Direction::Back) = tryCapture(root, m_path, View::Field, m_budget);
}

void Delta::finish(const Root& root)
{
    for (const View view : {View::Stored, View::Field}) {
        if (at(view, Direction::Back).form == Form::Keep)
            continue;
        at(view, Direction::Forward) = tryCapture(root, m_path, view, m_budget);
        prune(view);
    }
}

void Delta::extend(Delta later)
{
    for (const View view : {View::Stored, View::Field}) {
        ValueTree& before = at(view, Direction::Back);
        overlay(before, std::exchange(before, std::move(later.at(view, Direction::Back))));
        overlay(at(view, Direction::Forward), std::move(later.at(view, Direction::Forward)));
        prune(view);
    }
}

void Delta::forgetMembers(std::string_view flag)
{
    for (ValueTree& tree : m_trees)
        dropFlagged(tree, flag);
    prune(View::Stored);
    prune(View::Field);
}

void Delta::prune(View view)
{
    dropSameParts(at(view, Direction::Back), at(view, Direction::Forward));
    for (const Direction direction : {Direction::Back, Direction::Forward}) {
        if (at(view, direction).form == Form::Keep)
            at(view, direction) = {};
    }
}

bool Delta::isEmpty() const
{
    return std::all_of(m_trees.begin(), m_trees.end(),
                       [](const ValueTree& tree) { return tree.form == Form::Keep; });
}

const ValueTree& Delta::tree(View view, Direction direction) const
{
    return m_trees[(view == View::Field ? 2U : 0U) + (direction == Direction::Forward ? 1U : 0U)];
}

ValueTree& Delta::at(View view, Direction direction)
{
    return const_cast<ValueTree&>(tree(view, direction));
}

PathShape::PathShape(const Root& root, const Path& path)
{
    const Trail trail = walkAsFarAsPossible(root, path);
    m_levels.reserve(trail.levels.size());
    for (const Trail::Level& step : trail.levels) {
        const Type& type = *step.value.type();
        Level& level = m_levels.emplace_back();
        level.own = classOf(&type);
        if (isContainer(type))
            level.size = containerSize(step.value);
        if (!isHolder(type))
            continue;
        const ObjectRef content = contentOf(step.value);
        level.type = classOf(content.type());
        level.size = alternativeOf(step.value);
        if (!content || !isReference(type))
            continue;
        // What the root owns may move, and is known by its path.
        ObjectGraph graph(root);
        const Path* home =
            hasOwnership(type, Ownership::Borrowed) ? graph.homeOf(content) : nullptr;
        level.pointee = home ? '&' + pathText(*home)
                             : std::to_string(reinterpret_cast<std::uintptr_t>(content.address()));
    }
}

void PathShape::checkStillHolds(const Root& root, const Path& path) const
{
    const PathShape now(root, path);
    if (now == *this)
        return;
    const auto [was, is] =
        std::mismatch(m_levels.begin(), m_levels.end(), now.m_levels.begin(), now.m_levels.end());
    const auto depth = static_cast<std::size_t>(was - m_levels.begin());
    const std::string place = pathText(std::span(path).first(std::min(depth, path.size())));
    const std::string since = " since the edit";
    if (was == m_levels.end() || is == now.m_levels.end())
        throw Failure(place,
                      (is == now.m_levels.end() ? "it has been removed" : "it has been added")
                          + since);
    if (was->own == is->own && was->type == is->type && was->pointee == is->pointee) {
        throw Failure(place,
                      "its size has changed from " + std::to_string(was->size) + " to "
                          + std::to_string(is->size) + since);
    }
    throw Failure(place, "what it holds has been replaced" + since);
}

} // namespace inspeqt::detail
