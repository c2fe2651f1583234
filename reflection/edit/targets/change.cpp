#include "edit/targets/changedata.h"

namespace inspeqt {

Change detail::ChangeData::make(ChangeData data)
{
    Change change;
    change.d = std::make_shared<const ChangeData>(std::move(data));
    return change;
}

Change::Change()
{
    static const auto nothing = std::make_shared<const detail::ChangeData>();
    d = nothing;
}

const std::string& Change::path() const
{
    return d->event.path;
}

ChangeKind Change::kind() const
{
    return d->event.kind;
}

bool Change::isPreview() const
{
    return d->isPreview;
}

bool Change::isUndo() const
{
    return d->isUndo;
}

const std::vector<Target>& Change::targets() const
{
    return d->targets;
}

Value Change::oldValue(std::size_t target) const
{
    return target < d->oldValues.size() ? d->oldValues[target] : Value();
}

Value Change::newValue(std::size_t target) const
{
    return target < d->newValues.size() ? d->newValues[target] : Value();
}

std::size_t Change::index() const
{
    return d->event.index;
}

std::size_t Change::newIndex() const
{
    return d->event.newIndex;
}

const std::string& Change::key() const
{
    return d->event.key;
}

const std::string& Change::newKey() const
{
    return d->event.newKey;
}

} // namespace inspeqt
