// The rows of a struct: which members show, in what order, and in which sections.

#include "edit/handledata.h"
#include "editors/components.h"
#include "editors/registrydata.h"
#include "expression/condition.h"
#include "rows/listing.h"
#include "rows/values.h"
#include "types/layout.h"
#include "types/names.h"

#include <limits>

namespace inspeqt::detail {

namespace {

struct Member
{
    std::unique_ptr<Row> row;
    std::string category;
    /// The class whose translations name the category.
    const Type* context = nullptr;
    bool namesCategory = false;
    bool isAdvanced = false;
    double priority = std::numeric_limits<double>::max();
};

/// "A | B" is "A|B".
std::string tidyCategory(std::string_view category)
{
    const std::size_t bar = category.find('|');
    std::string head(trimmed(category.substr(0, bar)));
    if (bar == std::string_view::npos)
        return head;
    const std::string rest = tidyCategory(category.substr(bar + 1));
    return head.empty() || rest.empty() ? head + rest : head + '|' + rest;
}

/// The categories that a class or its bases list under `key`.
std::vector<std::string> classCategories(const Type& type, std::string_view key)
{
    std::vector<std::string> all = type.metadata().list(key);
    std::ranges::transform(all, all.begin(), tidyCategory);
    for (const Type* base : type.bases())
        std::ranges::copy(classCategories(*base, key), std::back_inserter(all));
    return all;
}

bool isInCategory(std::string_view category, std::string_view outer)
{
    return category.starts_with(outer)
        && (category.size() == outer.size() || category[outer.size()] == '|');
}

/// The bool that is the property's whole `EditCondition`, if that asks to be shown inline.
const Property* inlineToggleOf(const Metadata& metadata, const Type& owner)
{
    std::string_view name = trimmed(metadata.value("EditCondition"));
    if (name.starts_with('!'))
        name = trimmed(name.substr(1));
    const Property* toggle = name.empty() ? nullptr : owner.findProperty(name);
    if (!toggle && name.starts_with("m_"))
        toggle = owner.findProperty(name.substr(2));
    return toggle && toggle->type().kind() == TypeKind::Bool
            && toggle->metadata().flag("InlineEditConditionToggle")
        ? toggle
        : nullptr;
}

/// The member that `HideAlphaChannel` takes out of a colour; else null.
const Property* hiddenAlpha(const Type& type, const PropertyHandle& handle)
{
    if (!handle.metadata().flag("HideAlphaChannel"))
        return nullptr;
    const std::vector<const Property*> channels = Components::membersOf(type);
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
            && !overrides.over(other->metadata()).flag("Hidden");
    });
}

/// Builds the sections of one struct.
class Sections
{
public:
    Sections(Row& owner, const Type& type)
        : m_owner(owner)
        , m_collapsed(classCategories(type, "AutoCollapseCategories"))
    {
    }

    void add(Member member)
    {
        Row* parent =
            member.category.empty() ? &m_owner : &section(member.category, *member.context);
        if (member.isAdvanced)
            parent = &advanced(*parent);
        adopt(*parent, childrenOf(*parent), std::move(member.row));
    }

    Rows take(const std::vector<std::string>& prioritized)
    {
        putInOrder(m_rows, prioritized);
        return std::move(m_rows);
    }

private:
    Rows& childrenOf(Row& parent) { return &parent == &m_owner ? m_rows : parent.children; }

    Row& newSection(Row& parent, std::string key)
    {
        Row& row = adopt(parent, childrenOf(parent), std::make_unique<Row>());
        row.kind = Row::Kind::Section;
        row.key = std::move(key);
        row.isListed = true;
        return row;
    }

    Row& section(const std::string& category, const Type& context)
    {
        Row*& found = m_sections[category];
        if (!found) {
            const std::size_t bar = category.rfind('|');
            found = &newSection(
                bar == std::string::npos ? m_owner : section(category.substr(0, bar), context),
                category);
            found->type = &context;
            found->opensAtFirst = std::ranges::find(m_collapsed, category) == m_collapsed.end();
        }
        return *found;
    }

    Row& advanced(Row& parent)
    {
        Row*& found = m_advanced[&parent];
        if (!found) {
            found = &newSection(parent, "|advanced");
            found->group = Row::Group::Advanced;
        }
        return *found;
    }

    /// Values come first, then prioritised categories, the other categories, and Advanced.
    static void putInOrder(Rows& rows, const std::vector<std::string>& prioritized)
    {
        const auto rank = [&](const std::unique_ptr<Row>& row) -> std::ptrdiff_t {
            if (row->kind != Row::Kind::Section)
                return -1;
            if (row->group == Row::Group::Advanced)
                return std::ssize(prioritized) + 1;
            return std::ranges::find(prioritized, row->key) - prioritized.begin();
        };
        if (!std::ranges::is_sorted(rows, {}, rank))
            std::ranges::sort(rows, {},
                              [&](const auto& row) { return std::pair(rank(row), row->position); });
        for (const auto& row : rows)
            putInOrder(row->children, prioritized);
    }

    Row& m_owner;
    std::vector<std::string> m_collapsed;
    Rows m_rows;
    std::map<std::string, Row*> m_sections;
    std::map<const Row*, Row*> m_advanced;
};

} // namespace

bool holdsSomewhere(std::string_view condition, const PropertyHandle& owner)
{
    bool holds = false;
    visitTrails(owner, [&](const Root&, Trail& trail) {
        walkIntoContents(trail);
        // A condition that cannot be evaluated hides nothing; the row then tells why.
        if (!evaluateCondition(condition, trail.value(), holds))
            holds = true;
        return !holds;
    });
    return holds;
}

/// The members of one struct on their way to becoming rows.
struct MemberList
{
    void collect(std::span<const Type* const> types, const PropertyHandle& handle,
                 const Path& steps, const Member* outer);
    void sortByPriority();
    void arrange(const Type& type);
    bool isShown(const Metadata& metadata, const PropertyHandle& handle, const std::string& key);
    bool namesSeveralCategories() const;

    std::vector<Member>::iterator find(std::string_view name)
    {
        return std::ranges::find_if(members, [&](const Member& m) { return m.row->key == name; });
    }
    Row& append(Row::Kind kind, std::string_view name, std::string_view category)
    {
        if (const auto old = find(name); old != members.end())
            members.erase(old);
        Member& member = members.emplace_back();
        member.row = std::make_unique<Row>();
        member.row->kind = kind;
        member.row->key = name;
        member.category = tidyCategory(category);
        member.namesCategory = !member.category.empty();
        member.context = &ownerType;
        return *member.row;
    }

    Row& owner;
    const Type& ownerType;
    const Subject& subject;
    bool hasOverrides = false;
    std::vector<Member> members = {};
};

bool MemberList::isShown(const Metadata& metadata, const PropertyHandle& handle,
                         const std::string& key)
{
    if (metadata.flag("Hidden"))
        return false;
    if (!subject.listsColumns && metadata.flag("EditConditionHides")
        && metadata.contains("EditCondition")) {
        owner.isVolatile = true;
        if (!holdsSomewhere(metadata.value("EditCondition"), handle))
            return false;
    }
    owner.isVolatile = owner.isVolatile || subject.propertyFilter;
    return !subject.propertyFilter || subject.propertyFilter(handle.member(key));
}

void MemberList::collect(std::span<const Type* const> types, const PropertyHandle& handle,
                         const Path& steps, const Member* outer)
{
    const Type& type = *types.front();
    const Property* alpha = hiddenAlpha(type, handle);
    std::vector<const Property*> toggles;
    for (const Property& property : type.properties()) {
        const std::string& key = memberKey(type, property);
        const Metadata overrides = hasOverrides ? overridesOf(handle.member(key)) : Metadata();
        const Metadata metadata = overrides.over(property.metadata());
        if (&property == alpha || !isCommon(property, key, types, overrides)
            || !isShown(metadata, handle, key))
            continue;
        const std::string_view category = overrides.value("Category");
        Member member{std::make_unique<Row>(),
                      tidyCategory(category.empty() ? property.category() : category),
                      &property.declaringType(), metadata.contains("Category"),
                      metadata.flag("AdvancedDisplay") || (outer && outer->isAdvanced)};
        member.priority =
            metadata.number("DisplayPriority").value_or(outer ? outer->priority : member.priority);
        if (outer && (outer->namesCategory || !member.namesCategory)) {
            member.category = outer->category;
            member.context = outer->context;
            member.namesCategory = outer->namesCategory;
        }
        Row& row = *member.row;
        row.kind = Row::Kind::Member;
        row.steps = steps;
        row.steps.push_back(PathStep::member(key));
        row.key = outer ? pathText(row.steps) : key;
        row.property = &property;
        row.type = &property.type();
        row.overrides = overrides;
        row.toggle = inlineToggleOf(metadata, type);
        if (row.toggle)
            toggles.push_back(row.toggle);

        if (metadata.flag("ShowOnlyInnerProperties") && row.type->kind() == TypeKind::Struct
            && steps.size() < 32)
            collect({&row.type, 1}, handle.member(key), row.steps, &member);
        else
            members.push_back(std::move(member));
    }
    // A toggle keeps its own row for as long as no other row carries it.
    std::erase_if(members, [&](const Member& member) {
        return std::ranges::find(toggles, member.row->property) != toggles.end();
    });
}

/// Within each section; the sections stay in the order in which they are first named.
void MemberList::sortByPriority()
{
    if (std::ranges::is_sorted(members, {}, &Member::priority))
        return;
    const bool hasSections = owner.kind == Row::Kind::Root || namesSeveralCategories();
    std::map<std::string, int> firstInCategory;
    int position = 0;
    for (const Member& member : members) {
        firstInCategory.emplace(member.category, hasSections ? position : 0);
        member.row->position = position++;
    }
    std::ranges::sort(members, {}, [&](const Member& member) {
        return std::tuple(firstInCategory.at(member.category), member.priority,
                          member.row->position);
    });
}

void MemberList::arrange(const Type& type)
{
    PropertyLayout layout(*this);
    for (const auto& function : layoutsFor(type, subject.editors)) {
        owner.isVolatile = true;
        function(layout);
    }
}

bool MemberList::namesSeveralCategories() const
{
    const auto first = std::ranges::find_if(members, &Member::namesCategory);
    return std::any_of(first, members.end(), [&](const Member& member) {
        return member.namesCategory && member.category != first->category;
    });
}

Rows applyOverrides(Row& row, const Type& container, Rows rows)
{
    Sections sections(row, container);
    for (std::unique_ptr<Row>& each : rows) {
        const Metadata overrides = each->overrides = overridesOf(each->handle());
        if (!overrides.flag("Hidden")) {
            // Elements stay in their order.
            sections.add(
                {std::move(each),
                 isKeyed(container) ? tidyCategory(overrides.value("Category")) : std::string(),
                 &container});
        }
    }
    return sections.take({});
}

Rows listMembers(Row& row, const Contents& contents, const Subject& subject)
{
    const std::vector<const Type*>& types = contents.types;
    const Type& type = commonBase(types);
    MemberList list{row, type, subject, contents.hasOverrides};
    list.collect(types, row.handle(), {}, nullptr);
    for (const Type* each : types) {
        for (const std::string& hidden : classCategories(*each, "HideCategories")) {
            std::erase_if(list.members, [&](const Member& member) {
                return isInCategory(member.category, hidden);
            });
        }
    }
    list.sortByPriority();
    list.arrange(type);

    const bool isTop = row.kind == Row::Kind::Root;
    const bool hasSections = isTop || list.namesSeveralCategories();
    Sections sections(row, type);
    for (Member& member : list.members) {
        if (!hasSections || (!isTop && !member.namesCategory))
            member.category.clear();
        sections.add(std::move(member));
    }
    return sections.take(classCategories(type, "PrioritizeCategories"));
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
    PropertyHandle value = handle();
    for (const detail::PathStep& step : detail::parsePath(path))
        value = detail::descend(value, step);
    const std::optional<detail::Path> steps = detail::rowSteps(value);
    if (!steps || !value.isValid())
        return;
    detail::Row& row = d->append(detail::Row::Kind::Member, path, category);
    row.steps.assign(steps->begin() + std::ssize(d->owner.fullPath()), steps->end());
    row.type = value.type();
    row.property = value.property();
    row.overrides = detail::overridesOf(value);
}

void PropertyLayout::addRow(std::string_view name, std::string_view category, CellEditor editor)
{
    detail::Row& row = d->append(detail::Row::Kind::Custom, name, category);
    row.ownLabel = detail::translated(d->ownerType, std::string(name));
    row.editor = std::move(editor);
}

} // namespace inspeqt
