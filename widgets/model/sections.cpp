#include "model/sections.h"

#include "base/names.h"
#include "types/specifierkeys.h"

#include <algorithm>

namespace inspeqt::detail {

namespace {

/// Values come first, then prioritised categories, the other categories, and the minor groups.
void putInOrder(Rows& rows, const std::vector<std::string>& prioritized)
{
    const auto rank = [&](const std::unique_ptr<Row>& row) -> std::ptrdiff_t {
        if (row->kind != Row::Kind::Section)
            return -1;
        if (row->group != Row::Group::Category)
            return std::ssize(prioritized) + 1;
        return std::ranges::find(prioritized, row->key) - prioritized.begin();
    };
    if (!std::ranges::is_sorted(rows, {}, rank))
        std::ranges::sort(rows, {},
                          [&](const auto& row) { return std::pair(rank(row), row->position); });
    for (const auto& row : rows)
        putInOrder(row->children, prioritized);
}

/// It has no descriptor that could be freed before the heading is listed again.
std::unique_ptr<Row> headingToggleOf(Row& heading, PlacedRow& member)
{
    std::unique_ptr<Row> toggle =
        member.row ? std::move(member.row) : memberRow(*member.property, member.property->name());
    toggle->parent = &heading;
    toggle->ownLabel = toggle->label();
    toggle->type = &typeOf<bool>();
    toggle->property = toggle->toggle = nullptr;
    return toggle;
}

} // namespace

std::vector<std::string> classCategories(const Type& type, std::string_view key)
{
    std::vector<std::string> all = type.metadata().list(key);
    std::ranges::transform(all, all.begin(), tidyCategory);
    for (const Type* base : type.bases())
        std::ranges::copy(classCategories(*base, key), std::back_inserter(all));
    return all;
}

Sections::Sections(Row& owner, const Type& type)
    : m_owner(owner)
    , m_collapsed(classCategories(type, keys::AutoCollapseCategories))
{
}

void Sections::add(PlacedRow member)
{
    // Members of one category mostly stand together.
    if (!member.category.empty() && (!m_latest || m_latest->key != member.category))
        m_latest = &section(member.category, *member.translationType);
    Row* parent = member.category.empty() ? &m_owner : m_latest;
    // The root has no heading, and a heading has room for one box.
    if (member.isHeadingToggle && parent->parent && !parent->headingToggle) {
        parent->headingToggle = headingToggleOf(*parent, member);
        return;
    }
    if (member.isAdvanced)
        parent = &minorSection(*parent, Row::Group::Advanced);
    if (!member.row && parent != &m_owner && parent->children.empty()) {
        parent->plans.push_back({{parent, true}, member.property});
        return;
    }
    if (!member.row)
        member.row = memberRow(*member.property, member.property->name());
    adopt(*parent, childrenOf(*parent), std::move(member.row));
}

Rows& Sections::childrenOf(Row& parent)
{
    if (&parent == &m_owner)
        return m_rows;
    for (const RowPlan& plan : std::exchange(parent.plans, {}))
        adopt(parent, parent.children, memberRow(*plan.property, plan.property->name()));
    return parent.children;
}

void Sections::addUnset(std::unique_ptr<Row> row)
{
    Row& group = minorSection(m_owner, Row::Group::Unset);
    group.opensAtFirst = m_owner.kind == Row::Kind::Root;
    adopt(group, group.children, std::move(row));
}

void Sections::setIcon(const std::string& category, const QIcon& icon)
{
    if (const auto found = m_sections.find(category); found != m_sections.end())
        found->second->icon = icon;
}

Rows Sections::take(const std::vector<std::string>& prioritized)
{
    putInOrder(m_rows, prioritized);
    return std::move(m_rows);
}

Row& Sections::newSection(Row& parent, std::string key)
{
    Row& row = adopt(parent, childrenOf(parent), makeRow(Row::Kind::Section, std::move(key)));
    row.isListed = true;
    return row;
}

Row& Sections::section(const std::string& category, const Type& translationType)
{
    Row*& found = m_sections[category];
    if (!found) {
        const std::size_t bar = category.rfind('|');
        found = &newSection(
            bar == std::string::npos ? m_owner : section(category.substr(0, bar), translationType),
            category);
        found->type = &translationType;
        found->opensAtFirst = std::ranges::find(m_collapsed, category) == m_collapsed.end();
    }
    return *found;
}

Row& Sections::minorSection(Row& parent, Row::Group group)
{
    Row*& found = m_minorSections[{&parent, group}];
    if (!found) {
        found = &newSection(parent, group == Row::Group::Advanced ? "|advanced" : "|unset");
        found->group = group;
    }
    return *found;
}

} // namespace inspeqt::detail
