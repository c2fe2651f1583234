// Target: making one, its settings and its identity. targetaccess.cpp reaches its object.

#include "edit/handles/handledata.h"
#include "edit/targets/group.h"
#include "edit/targets/partguards.h"
#include "edit/targets/secrets.h"
#include "types/layout.h"
#include "values/lifetime.h"

namespace inspeqt {
namespace detail {
namespace {

class SharedLifetime final : public Lifetime
{
public:
    explicit SharedLifetime(const std::shared_ptr<const void>& owner)
        : m_owner(owner)
    {
    }
    bool isAlive() const override { return !m_owner.expired(); }

private:
    std::weak_ptr<const void> m_owner;
};

/// Null for a part that is gone, and for one that exists only as an accessor's copy.
ObjectRef addressOfSubtarget(const TargetData& part)
{
    ObjectRef found;
    tryRun([&] {
        withTarget(part.whole, part.prefix, [&](const Root& root) {
            ResolvedPath resolved = walk(root, part.prefix);
            walkIntoContents(resolved);
            if (!resolved.levels.back().isTemporary)
                found = resolved.value().castTo(declaredTypeOf(*resolved.value().type()));
        });
    });
    return found;
}

} // namespace

Target TargetData::make(TargetData data)
{
    Target target;
    target.d = std::make_shared<const TargetData>(std::move(data));
    return target;
}

ObjectRef TargetData::current() const
{
    if (group) {
        group->relist();
        return group->structOf(reachableParts(*this));
    }
    if (find) {
        ObjectRef found;
        const Result looked = tryRun([&] { found = find().mostDerived(); });
        if (!looked || !lookupFailure.empty())
            lookupFailure = looked ? "" : "the object could not be found: " + looked.cause();
        return found ? found : ObjectRef();
    }
    if (isGone())
        return {};
    return isQObject(*object.type()) ? object.mostDerived() : object;
}

Metadata TargetData::providedAt(std::span<const PathStep> path, const Type& type,
                                const Property* property) const
{
    Metadata metadata;
    if (const auto provider = settings->provider)
        metadata = (*provider)({pathText(path), current(), type, property});
    if (const SecretSource* source = secretSource(); source && source->at(path, current()).isSecret)
        metadata = metadata.withFallback(asSecret({}));
    const Target part = group && !path.empty() ? group->part(path[0].text) : Target();
    if (const TargetData* data = TargetData::of(part)) {
        metadata = metadata.withFallback(
            data->providedAt(path.subspan(1), type, path.size() > 1 ? property : nullptr));
    }
    return metadata;
}

const SecretSource* TargetData::secretSource() const
{
    const SecretSource* source = settings->secrets.get();
    return source && !source->isEmpty() ? source : nullptr;
}

Target subtarget(const Target& whole, Path path)
{
    if (!TargetData::of(whole) || path.empty())
        return whole;
    TargetData data = *TargetData::of(whole);
    if (data.prefix.empty())
        data.whole = whole;
    std::ranges::move(path, std::back_inserter(data.prefix));
    return TargetData::make(std::move(data));
}

const Path& pathInWhole(const Target& target, const Path& path, Path& buffer)
{
    const Path& prefix = TargetData::of(target)->prefix;
    if (prefix.empty())
        return path; // NOLINT(bugprone-return-const-ref-from-parameter): it spares a copy
    buffer.reserve(prefix.size() + path.size());
    buffer.assign(prefix.begin(), prefix.end());
    buffer.insert(buffer.end(), path.begin(), path.end());
    return buffer;
}

Target withSchema(const Target& target, std::shared_ptr<const SchemaProvider> schema)
{
    if (!TargetData::of(target))
        return {};
    TargetData data = *TargetData::of(target);
    data.schema = std::move(schema);
    return TargetData::make(std::move(data));
}

} // namespace detail

Target::Target(ObjectRef object, const std::shared_ptr<const void>& owner)
{
    if (!object)
        return;
    detail::TargetData data;
    data.object = object.castTo(detail::declaredTypeOf(*object.type())).mostDerived();
    data.owner = owner;
    if (owner.use_count() > 0)
        data.lifetime = std::make_shared<detail::SharedLifetime>(owner);
    else
        data.lifetime = detail::borrowedLifetime(data.object);
    d = std::make_shared<const detail::TargetData>(std::move(data));
}

void Target::forgetObject(ObjectRef object)
{
    if (object)
        detail::forgetBorrowed(object);
}

Target Target::resolve(std::function<ObjectRef()> find)
{
    if (!find)
        return {};
    detail::TargetData data;
    data.find = std::move(find);
    return detail::TargetData::make(std::move(data));
}

Target Target::group(std::function<std::vector<NamedTarget>()> list)
{
    if (!list)
        return {};
    detail::TargetData data;
    data.group = std::make_shared<detail::Group>();
    data.group->list = std::move(list);
    return detail::TargetData::make(std::move(data));
}

Target Target::group(std::vector<NamedTarget> parts)
{
    return group([parts = std::move(parts)] { return parts; });
}

void Target::setDefaults(const Target& defaults)
{
    if (d)
        d->settings->defaults = defaults;
}

void Target::setGuard(std::function<void(const std::function<void()>&)> guard)
{
    setGuard(std::move(guard), nullptr);
}

void Target::setGuard(std::function<void(const std::function<void()>&)> guard, const void* lock)
{
    if (!d)
        return;
    const auto made = std::make_shared<detail::Guard>();
    made->run = std::move(guard);
    made->lock = lock ? lock : made.get();
    d->settings->guard = made->run ? made : nullptr;
}

void Target::setMetadataProvider(std::function<Metadata(const MetadataQuery&)> provider)
{
    using Provider = decltype(provider);
    if (d)
        d->settings->provider =
            provider ? std::make_shared<Provider>(std::move(provider)) : nullptr;
}

Target Target::asTemplate() const
{
    if (!d)
        return {};
    detail::TargetData data = *d;
    data.isTemplate = true;
    return detail::TargetData::make(std::move(data));
}

bool Target::isTemplate() const
{
    return d && d->isTemplate;
}

bool Target::isAlive() const
{
    if (d && !d->prefix.empty())
        return d->whole.isAlive();
    return d && (d->find ? static_cast<bool>(object()) : !d->isGone());
}

ObjectRef Target::object() const
{
    if (d && !d->prefix.empty())
        return detail::addressOfSubtarget(*d);
    if (!d || d->lifetime)
        return d ? d->current() : ObjectRef();
    ObjectRef found;
    detail::tryRun([&] { detail::underGuard(d->settings->guard, [&] { found = d->current(); }); });
    return found;
}

bool Target::operator==(const Target& other) const
{
    if (d == other.d)
        return true;
    if (d && other.d && !d->prefix.empty() && !other.d->prefix.empty())
        return d->prefix == other.d->prefix && d->whole == other.d->whole;
    if ((d && d->group) || (other.d && other.d->group))
        return d && other.d && d->group == other.d->group;
    const ObjectRef mine = object();
    const ObjectRef theirs = other.object();
    return mine && mine.address() == theirs.address() && mine.type() == theirs.type();
}

} // namespace inspeqt
