// EditSession's public functions. SessionData does the work.

#include "edit/write/session.h"

#include <set>

namespace inspeqt {

EditSession::EditSession(std::vector<Target> targets)
    : d(std::make_shared<detail::SessionData>())
{
    std::set<std::pair<const void*, const Type*>> seen;
    std::erase_if(targets, [&](const Target& target) {
        const detail::TargetData* data = detail::TargetData::of(target);
        if (!data || data->isGone())
            return true;
        // One that is absent may return.
        const ObjectRef object = target.object();
        return !seen.emplace(object ? object.address() : static_cast<const void*>(data),
                             object.type())
                    .second;
    });
    d->targets = std::move(targets);
}

std::vector<Target> EditSession::targets() const
{
    return detail::livingAmong(d->targets);
}

PropertyHandle EditSession::handle(std::string_view path) const
{
    detail::HandleData data{d, {}, {}};
    data.problem = detail::tryRun([&] { data.path = detail::parsePath(path); });
    return detail::HandleData::make(std::move(data));
}

bool EditSession::isReadOnly() const
{
    return d->isReadOnly;
}

void EditSession::setReadOnly(bool readOnly)
{
    d->isReadOnly = readOnly;
}

void EditSession::setUndoSink(std::function<void(const UndoRecord&)> sink)
{
    d->sink = std::move(sink);
}

void EditSession::setChangeListener(std::function<void(const Change&)> listener)
{
    d->listener = std::move(listener);
}

Result EditSession::transact(std::string_view label, const std::function<Result()>& edits) const
{
    return d->transact(label, edits);
}

} // namespace inspeqt
