#include "model/row.h"

#include "edit/drafts/draftdata.h"
#include "edit/handles/handledata.h"
#include "model/buttons.h"
#include "model/messages.h"
#include "model/values.h"
#include "types/specifierkeys.h"

#include <algorithm>

namespace inspeqt::detail {

namespace {

/// In an id, parts the path from the name of a row that is no value. No path holds it unescaped.
constexpr char idSeparator = '\x1f';

QString sectionLabel(const Row& row)
{
    if (row.group == Row::Group::Advanced)
        return Tr::tr("Advanced");
    if (row.group == Row::Group::Favorites)
        return Tr::tr("Favorites");
    if (row.group == Row::Group::Unset)
        return Tr::tr("Not set (%L1)").arg(row.children.size());
    return translated(*row.type, row.key.substr(row.key.rfind('|') + 1));
}

} // namespace

RowRef::RowRef(Row* row)
{
    if (!row)
        return;
    if (!row->token)
        row->token = std::make_shared<Row*>(row);
    m_token = row->token;
}

Row* RowRef::get() const
{
    const std::shared_ptr<Row*> token = m_token.lock();
    return token ? *token : nullptr;
}

bool Row::isLeaf() const
{
    return kind == Kind::Custom || kind == Kind::Absent
        || (call && !hasParameterRows(call->function()))
        || (isValue() && (isScalar(*type) || type->kind() == TypeKind::Opaque));
}

Row* Row::button() const
{
    const Row* row = this;
    while (row && !row->call)
        row = row->parent;
    return const_cast<Row*>(row);
}

const PropertyHandle& Row::handle() const
{
    if (kind == Kind::Absent)
        return parent->handle();
    if (!knownHandle && call)
        knownHandle = call->parameters();
    if (!knownHandle)
        knownHandle = handleOnSome(descendAlong(parent->handle(), steps), holders);
    return *knownHandle;
}

Path Row::fullPath() const
{
    if (call)
        return {};
    Path all = parent ? parent->fullPath() : Path();
    all.insert(all.end(), steps.begin(), steps.end());
    return all;
}

std::string Row::path() const
{
    return hasPath() ? id() : std::string();
}

const std::string& Row::id() const
{
    if (knownId.empty() && parent)
        knownId = hasPath() ? pathText(fullPath()) : parent->id() + idSeparator + key;
    return knownId;
}

QString Row::label() const
{
    // A layout has the last word on a member. An entry's own label is only its key.
    if (const std::string name(overrides.value(keys::DisplayName));
        !name.empty() && (ownLabel.isNull() || kind != Kind::Member))
        return property ? translated(property->declaringType(), name) : oneLine(name);
    if (!ownLabel.isNull())
        return ownLabel;
    switch (kind) {
    case Kind::Section:
        return sectionLabel(*this);
    case Kind::Range:
        return QStringLiteral("[%1..%2]").arg(first).arg(first + count - 1);
    case Kind::Member:
        return property ? translated(property->declaringType(), property->displayName())
                        : QString::fromStdString(id());
    case Kind::Element:
    case Kind::Entry:
        return QString::number(first);
    case Kind::Button:
        return translated(*call->function().declaringType(), call->function().displayName());
    default:
        return {};
    }
}

bool Row::isChanged() const
{
    if (call || !showsDraft(handle()))
        return false;
    if (isValue() || isGroupPart())
        return isChangedInDraft(handle());
    return kind == Kind::Section
        && ((headingToggle && headingToggle->isChanged())
            || std::ranges::any_of(madeChildren(), &Row::isChanged));
}

int Row::depth() const
{
    if (!parent || !parent->parent)
        return 0;
    const bool isInTopSection = parent->kind == Kind::Section && !parent->parent->parent;
    return isInTopSection ? 0 : parent->depth() + 1;
}

bool Row::isWithin(std::string_view path) const
{
    return liesWithin(id(), path);
}

const Rows& Row::madeChildren(std::size_t wanted) const
{
    Row& self = const_cast<Row&>(*this);
    while (children.size() < wanted && hasPlansLeft()) {
        RowPlan& next = self.plans[children.size()];
        next.row = &adopt(self, self.children, memberRow(*next.property, next.property->name()));
        next.row->plan = &next;
    }
    return children;
}

std::unique_ptr<Row> makeRow(Row::Kind kind, std::string key)
{
    auto made = std::make_unique<Row>();
    made->kind = kind;
    made->key = std::move(key);
    return made;
}

std::unique_ptr<Row> memberRow(const Property& property, const std::string& key)
{
    auto row = makeRow(Row::Kind::Member, key);
    row->steps.push_back(PathStep::member(key));
    row->property = &property;
    row->type = &property.type();
    return row;
}

Row& adopt(Row& parent, Rows& list, std::unique_ptr<Row> child)
{
    child->parent = &parent;
    child->position = static_cast<int>(list.size());
    return *list.emplace_back(std::move(child));
}

bool liesWithin(std::string_view id, std::string_view path)
{
    if (!id.starts_with(path))
        return false;
    if (path.empty() || id.size() == path.size())
        return true;
    const char next = id[path.size()];
    return next == '.' || next == '[' || next == idSeparator;
}

std::optional<std::string> pathFrom(std::string_view start, std::string_view path)
{
    if (!liesWithin(path, start))
        return std::nullopt;
    path.remove_prefix(start.size());
    return std::string(path.substr(path.starts_with('.') ? 1 : 0));
}

PropertyHandle descendAlong(PropertyHandle handle, std::span<const PathStep> steps)
{
    for (const PathStep& step : steps)
        handle = descend(handle, step);
    return handle;
}

} // namespace inspeqt::detail
