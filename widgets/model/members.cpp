// The rows of a struct: which members show, in what order, and in which sections.

#include "base/names.h"
#include "edit/handles/handledata.h"
#include "expression/condition.h"
#include "model/buttons.h"
#include "model/cells/registrydata.h"
#include "model/listing.h"
#include "model/sections.h"
#include "model/values.h"
#include "types/layout.h"
#include "types/specifierkeys.h"

#include <inspeqt/script.h>

namespace inspeqt::detail {

namespace {

bool isInCategory(std::string_view category, std::string_view outer)
{
    return category.starts_with(outer)
        && (category.size() == outer.size() || category[outer.size()] == '|');
}

/// The bool that is the property's whole `EditCondition`, if that asks to be shown inline.
const Property* inlineToggleOf(const Metadata& metadata, const Type& owner)
{
    std::string_view name = trimmed(metadata.value(keys::EditCondition));
    if (name.starts_with('!'))
        name = trimmed(name.substr(1));
    const Property* toggle = name.empty() ? nullptr : owner.findProperty(name);
    if (!toggle && name.starts_with("m_"))
        toggle = owner.findProperty(name.substr(2));
    return toggle && toggle->type().kind() == TypeKind::Bool
            && toggle->metadata().flag(keys::InlineEditConditionToggle)
        ? toggle
        : nullptr;
}

/// The member that `HideAlphaChannel` takes out of a colour; else null.
const Property* hiddenAlpha(const Type& type, const PropertyHandle& handle)
{
    if (!handle.metadata().flag(keys::HideAlphaChannel))
        return nullptr;
    const std::vector<const Property*> channels = numberMembersOf(type);
    if (channels.size() != 4)
        return nullptr;
    const auto named = std::ranges::find_if(channels, [](const Property* channel) {
        return equalsIgnoringCase(channel->name(), "a")
            || equalsIgnoringCase(channel->name(), "alpha");
    });
    return named != channels.end() ? *named : channels.back();
}

bool isCommon(const Property& property, const std::string& key, std::span<const Type* const> types,
              const Metadata& overrides)
{
    return std::ranges::all_of(types.subspan(1), [&](const Type* type) {
        const Property* other = type->findProperty(key);
        return other && other->type() == property.type()
            && !overrides.withFallback(other->metadata()).flag(keys::Hidden);
    });
}

/// Works out a member's category and priority. `outer` is any `ShowOnlyInnerProperties` owner.
PlacedRow placed(const Metadata& metadata, std::string_view category, const Type& translationType,
                 const PlacedRow* outer)
{
    PlacedRow member{nullptr, tidyCategory(category), &translationType,
                     metadata.contains(keys::Category),
                     metadata.flag(keys::AdvancedDisplay) || (outer && outer->isAdvanced)};
    member.priority =
        metadata.number(keys::DisplayPriority).value_or(outer ? outer->priority : member.priority);
    if (outer && (outer->namesCategory || !member.namesCategory)) {
        member.category = outer->category;
        member.translationType = outer->translationType;
        member.namesCategory = outer->namesCategory;
    }
    return member;
}

} // namespace

bool holdsSomewhere(std::string_view condition, const PropertyHandle& owner)
{
    bool holds = false;
    visitResolved(owner, [&](const Root&, ResolvedPath& resolved) {
        walkIntoContents(resolved);
        // A condition that cannot be evaluated hides nothing; the row then tells why.
        if (!evaluateCondition(condition, resolved.value(), holds))
            holds = true;
        return !holds;
    });
    return holds;
}

/// Collects, sorts and lays out the members of one struct before they go into sections.
struct MemberList
{
    void collect(std::span<const Type* const> types, const PropertyHandle& handle,
                 const Path& steps, const PlacedRow* outer);
    void collectButtons(const PropertyHandle& handle, const Path& steps, const PlacedRow* outer);
    void sortByPriority();
    void arrange(const Type& type);
    bool isShown(const Metadata& metadata, const PropertyHandle& handle);
    bool passesFilter(const PropertyHandle& handle, const std::string& key);
    bool namesSeveralCategories() const;

    std::vector<PlacedRow>::iterator find(std::string_view name)
    {
        return std::ranges::find_if(members, [&](const PlacedRow& m) {
            return m.row->key == name || (m.row->call && m.row->call->function().name() == name);
        });
    }
    Row& append(Row::Kind kind, std::string_view name, std::string_view category)
    {
        if (const auto old = find(name); old != members.end())
            members.erase(old);
        PlacedRow& member = members.emplace_back();
        member.row = makeRow(kind, std::string(name));
        member.category = tidyCategory(category);
        member.namesCategory = !member.category.empty();
        member.translationType = &ownerType;
        return *member.row;
    }

    Row& owner;
    const Type& ownerType;
    const InspectorContext& context;
    bool hasOverrides = false;
    /// Whether rows may be left as RowPlans. Layouts and overrides need real rows.
    bool mayPlan = false;
    std::vector<PlacedRow> members = {};
};

bool MemberList::isShown(const Metadata& metadata, const PropertyHandle& handle)
{
    if (metadata.flag(keys::Hidden))
        return false;
    if (!context.listsColumns && metadata.flag(keys::EditConditionHides)
        && metadata.contains(keys::EditCondition)) {
        owner.isVolatile = true;
        return holdsSomewhere(metadata.value(keys::EditCondition), handle);
    }
    return true;
}

bool MemberList::passesFilter(const PropertyHandle& handle, const std::string& key)
{
    if (!context.propertyFilter || owner.button())
        return true;
    owner.isVolatile = true;
    return context.propertyFilter(handle.member(key));
}

void MemberList::collect(std::span<const Type* const> types, const PropertyHandle& handle,
                         const Path& steps, const PlacedRow* outer)
{
    const Type& type = *types.front();
    const Property* alpha = hiddenAlpha(type, handle);
    std::vector<const Property*> toggles;
    for (const Property& property : type.properties()) {
        const std::string& key = memberKey(type, property);
        const Metadata overrides = hasOverrides ? overridesOf(handle.member(key)) : Metadata();
        const Metadata metadata = overrides.withFallback(property.metadata());
        if (&property == alpha || !isCommon(property, key, types, overrides)
            || (owner.call && !outer && !isEntered(owner.call->function(), property))
            || !isShown(metadata, handle) || !passesFilter(handle, key))
            continue;
        const std::string_view category = overrides.value(keys::Category);
        PlacedRow member = placed(metadata, category.empty() ? property.category() : category,
                                  property.declaringType(), outer);
        member.property = &property;
        const Property* toggle = inlineToggleOf(metadata, type);
        if (toggle)
            toggles.push_back(toggle);
        if (mayPlan && !outer && !toggle && isScalar(property.type()) && &key == &property.name()) {
            members.push_back(std::move(member));
            continue;
        }
        member.row = memberRow(property, key);
        Row& row = *member.row;
        row.overrides = overrides;
        row.toggle = toggle;
        if (outer) {
            row.steps.insert(row.steps.begin(), steps.begin(), steps.end());
            row.key = pathText(row.steps);
        }
        if (metadata.flag(keys::ShowOnlyInnerProperties) && row.type->kind() == TypeKind::Struct
            && steps.size() < 32)
            collect({&row.type, 1}, handle.member(key), row.steps, &member);
        else
            members.push_back(std::move(member));
    }
    if (!context.listsColumns && !buttonsOf(type).empty() && !owner.button())
        collectButtons(handle, steps, outer);
    // A toggle keeps its own row for as long as no other row carries it.
    std::erase_if(members, [&](const PlacedRow& member) {
        return std::ranges::find(toggles, member.property) != toggles.end();
    });
}

void MemberList::collectButtons(const PropertyHandle& handle, const Path& steps,
                                const PlacedRow* outer)
{
    for (const Function* function : editorFunctions(handle)) {
        if (!isShown(function->metadata(), handle))
            continue;
        PlacedRow member =
            placed(function->metadata(), function->category(), *function->declaringType(), outer);
        member.row = makeRow(Row::Kind::Button);
        Row& row = *member.row;
        row.steps = withStep(steps, PathStep::member(function->name()));
        row.key = pathText(steps) + '|' + function->signature();
        row.call = ButtonState::of(*function, handle, context);
        row.editor = editorFor(SpecialRow::Button);
        row.opensAtFirst = hasParameterRows(*function);
        members.push_back(std::move(member));
    }
}

/// Within each section; the sections stay in the order in which they are first named.
void MemberList::sortByPriority()
{
    if (std::ranges::is_sorted(members, {}, &PlacedRow::priority))
        return;
    const bool hasSections = owner.kind == Row::Kind::Root || namesSeveralCategories();
    std::map<std::string, std::size_t> firstInCategory;
    std::size_t position = 0;
    for (PlacedRow& member : members) {
        firstInCategory.emplace(member.category, hasSections ? position : 0);
        member.position = position++;
    }
    std::ranges::sort(members, {}, [&](const PlacedRow& member) {
        return std::tuple(firstInCategory.at(member.category), member.priority, member.position);
    });
}

void MemberList::arrange(const Type& type)
{
    PropertyLayout layout(*this);
    for (const auto& function : layoutsFor(type, context.editors)) {
        owner.isVolatile = true;
        function(layout);
    }
}

bool MemberList::namesSeveralCategories() const
{
    const auto first = std::ranges::find_if(members, &PlacedRow::namesCategory);
    return std::any_of(first, members.end(), [&](const PlacedRow& member) {
        return member.namesCategory && member.category != first->category;
    });
}

Rows applyOverrides(Row& row, const Type& container, Rows rows)
{
    Sections sections(row, container);
    for (std::unique_ptr<Row>& each : rows) {
        const Metadata overrides = each->overrides = overridesOf(each->handle());
        if (!overrides.flag(keys::Hidden)) {
            // Elements stay in their order.
            sections.add(
                {std::move(each),
                 isKeyed(container) ? tidyCategory(overrides.value(keys::Category)) : std::string(),
                 &container});
        }
    }
    return sections.take({});
}

Rows listMembers(Row& row, const Contents& contents, const InspectorContext& context)
{
    const std::vector<const Type*>& types = contents.types;
    const Type& type = commonBase(types);
    MemberList list{row, type, context, contents.hasOverrides};
    list.mayPlan =
        row.takesPlans && !contents.hasOverrides && layoutsFor(type, context.editors).empty();
    list.members.reserve(types.front()->properties().size());
    list.collect(types, row.handle(), {}, nullptr);
    for (const Type* each : types) {
        for (const std::string& hidden : classCategories(*each, keys::HideCategories)) {
            std::erase_if(list.members, [&](const PlacedRow& member) {
                return isInCategory(member.category, hidden);
            });
        }
    }
    list.sortByPriority();
    list.arrange(type);

    const bool isTop = row.kind == Row::Kind::Root;
    const bool hasSections = isTop || list.namesSeveralCategories();
    Sections sections(row, type);
    for (PlacedRow& member : list.members) {
        if (!hasSections || (!isTop && !member.namesCategory))
            member.category.clear();
        sections.add(std::move(member));
    }
    return sections.take(classCategories(type, keys::PrioritizeCategories));
}

const Type& commonBase(const std::vector<const Type*>& types)
{
    std::vector<const Type*> candidates = {types.front()};
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const Type& candidate = *candidates[i];
        if (std::ranges::all_of(types, [&](const Type* type) { return type->inherits(candidate); }))
            return candidate;
        std::ranges::copy(candidate.bases(), std::back_inserter(candidates));
    }
    return *types.front();
}

} // namespace inspeqt::detail

namespace inspeqt {

const PropertyHandle& PropertyLayout::handle() const
{
    return d->owner.handle();
}

void PropertyLayout::hide(std::string_view name)
{
    if (const auto member = d->find(name); member != d->members.end())
        d->members.erase(member);
}

void PropertyLayout::setLabel(std::string_view name, const QString& label)
{
    if (const auto member = d->find(name); member != d->members.end())
        member->row->ownLabel = label.isNull() ? QStringLiteral("") : label;
}

void PropertyLayout::setCategory(std::string_view name, std::string_view category)
{
    if (const auto member = d->find(name); member != d->members.end()) {
        member->category = detail::tidyCategory(category);
        member->namesCategory = true;
    }
}

void PropertyLayout::moveBefore(std::string_view name, std::string_view other)
{
    const auto moved = d->find(name);
    const auto place = d->find(other);
    if (moved == d->members.end() || place == d->members.end())
        return;
    moved->category = place->category;
    moved->namesCategory = place->namesCategory;
    moved->isAdvanced = place->isAdvanced;
    if (moved < place)
        std::rotate(moved, moved + 1, place);
    else
        std::rotate(place, moved, moved + 1);
}

void PropertyLayout::addProperty(std::string_view path, std::string_view category)
{
    const PropertyHandle value = detail::descendAlong(handle(), detail::parsePath(path));
    const std::optional<detail::Path> steps = detail::rowSteps(value);
    if (!steps || !value.isValid())
        return;
    detail::Row& row = d->append(detail::Row::Kind::Member, path, category);
    row.steps.assign(steps->begin() + std::ssize(d->owner.fullPath()), steps->end());
    row.type = value.type();
    row.property = value.property();
    row.overrides = detail::overridesOf(value);
}

void PropertyLayout::addRow(std::string_view name, std::string_view category, EditorFunction editor)
{
    detail::Row& row = d->append(detail::Row::Kind::Custom, name, category);
    row.ownLabel = detail::translated(d->ownerType, std::string(name));
    row.editor = std::move(editor);
}

} // namespace inspeqt
