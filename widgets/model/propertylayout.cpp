// PropertyLayout: the public calls with which the host changes the rows of a struct.

#include "base/names.h"
#include "model/listing.h"
#include "model/memberlist.h"
#include "model/values.h"

namespace inspeqt {

const PropertyHandle& PropertyLayout::handle() const
{
    return d->ownerHandle;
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

void PropertyLayout::setIcon(std::string_view name, const QIcon& icon)
{
    if (const auto member = d->find(name); member != d->members.end())
        member->row->icon = icon;
}

void PropertyLayout::setCategoryIcon(std::string_view category, const QIcon& icon)
{
    d->categoryIcons[detail::tidyCategory(category)] = icon;
}

void PropertyLayout::setHeadingToggle(std::string_view name)
{
    if (const auto member = d->find(name); member != d->members.end())
        member->isHeadingToggle = member->row->isValue() && *member->row->type == typeOf<bool>();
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
