#include "edit/rules.h"

#include "edit/handledata.h"
#include "expression/condition.h"
#include "types/failure.h"
#include "types/names.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

bool isAmong(std::string_view key, std::span<const std::string_view> keys)
{
    return std::any_of(keys.begin(), keys.end(),
                       [&](auto other) { return equalsIgnoringCase(key, other); });
}

template <class Keeps>
Metadata filtered(const Metadata& metadata, Keeps keeps)
{
    const auto entries = metadata.entries();
    const auto isKept = [&](const Metadata::Entry& entry) { return keeps(entry.key); };
    if (std::all_of(entries.begin(), entries.end(), isKept))
        return metadata;
    std::vector<Metadata::Entry> kept;
    std::copy_if(entries.begin(), entries.end(), std::back_inserter(kept), isKept);
    return Metadata(std::move(kept));
}

/// A vector or a colour, whose components take the number specifiers of the whole.
bool isSmallTuple(const Type& type)
{
    const PropertyList properties = type.properties();
    return properties.size() <= 4
        && std::all_of(properties.begin(), properties.end(),
                       [](const Property& p) { return isNumber(p.type()); });
}

} // namespace

void checkCondition(const Property& property, ObjectRef owner)
{
    const std::string_view condition = property.metadata().value("EditCondition");
    if (condition.empty())
        return;
    bool holds = false;
    if (const Result result =
            evaluateCondition(condition, owner.castTo(property.declaringType()), holds);
        !result)
        throw Failure("its EditCondition fails: " + result.message());
    if (!holds)
        throw Failure("it can be edited only when " + std::string(condition));
}

Metadata partMetadata(const Metadata& outer, const Type& part)
{
    static constexpr std::string_view ofTheTypeAlone[] = {"DisplayName", "Category", "FormerName"};
    return outer.over(filtered(part.metadata(),
                               [](std::string_view key) { return !isAmong(key, ofTheTypeAlone); }));
}

Metadata memberMetadata(const Metadata& outer, const Type& owner, const Property& property)
{
    static constexpr std::string_view numberKeys[] = {
        "ClampMin",       "ClampMax", "UIMin", "UIMax",        "Delta",
        "SliderExponent", "Multiple", "Units", "DisplayUnits", "Decimals"};
    Metadata metadata = property.metadata();
    if (!outer.isEmpty() && isSmallTuple(owner))
        metadata = metadata.over(
            filtered(outer, [](std::string_view key) { return isAmong(key, numberKeys); }));
    return partMetadata(metadata, property.type());
}

Metadata metadataAt(const Trail& trail)
{
    Metadata metadata = partMetadata({}, *trail.levels[0].value.type());
    for (std::size_t i = 1; i < trail.levels.size(); ++i) {
        const Trail::Level& level = trail.levels[i];
        if (level.property)
            metadata = memberMetadata(metadata, *trail.levels[i - 1].value.type(), *level.property);
        else
            metadata =
                partMetadata(trail.path[i - 1].kind == PathStep::Kind::Key ? Metadata() : metadata,
                             *level.value.type());
    }
    return metadata;
}

const char* lockReason(const Metadata& metadata, bool isTemplate)
{
    for (const std::string_view key :
         {"ReadOnly", "VisibleAnywhere", "VisibleDefaultsOnly", "VisibleInstanceOnly"}) {
        if (metadata.flag(key))
            return "it is read-only";
    }
    if (metadata.flag(isTemplate ? "EditInstanceOnly" : "EditDefaultsOnly"))
        return isTemplate ? "it is read-only on a template" : "it is read-only on an instance";
    return nullptr;
}

void checkEditable(const Trail& trail, bool isTemplate)
{
    if (trail.levels[0].value.isConst())
        throw Failure("it is read-only, because the object is const");
    // What is const or has no setter cannot be changed, but what it points at can.
    const char* obstacle = nullptr;
    const Property* lastProperty = nullptr;
    for (std::size_t i = 1; i < trail.levels.size(); ++i) {
        const Trail::Level& level = trail.levels[i];
        const Type& outer = *trail.levels[i - 1].value.type();
        if (outer.kind() == TypeKind::Pointer && !level.isTemporary)
            obstacle = nullptr;
        if (isHolder(outer) && level.value.isConst())
            obstacle = "it is read-only, because it is const";
        const bool isKey =
            outer.kind() == TypeKind::Set || trail.path[i - 1].kind == PathStep::Kind::Key;
        if (isKey && lastProperty && lastProperty->metadata().flag("ReadOnlyKeys"))
            throw Failure("its keys are read-only");
        if (!level.property)
            continue;
        lastProperty = level.property;
        if (const char* reason = lockReason(level.property->metadata(), isTemplate))
            throw Failure(reason);
        checkCondition(*level.property, trail.levels[i - 1].value);
        if (!level.property->isWritable())
            obstacle = level.property->hasGetter() ? "it is read-only, because it has no setter"
                                                   : "it is read-only, because it is const";
    }
    if (obstacle)
        throw Failure(obstacle);
    if (trail.value().type()->kind() == TypeKind::Opaque)
        throw Failure(trail.value().type()->name()
                      + " is not reflected: annotate it and include its header, or register it "
                        "with TypeBuilder");
}

bool isFlaggedOnPath(const Trail& trail, std::string_view key)
{
    return std::any_of(trail.levels.begin(), trail.levels.end(), [&](const Trail::Level& level) {
        return level.value.type()->metadata().flag(key)
            || (level.property
                && (level.property->metadata().flag(key)
                    || level.property->declaringType().metadata().flag(key)));
    });
}

bool isAllowedClass(const Type& type, const Metadata& metadata)
{
    const auto isKindOf = [&](const std::string& name) {
        const Type* base = findType(name);
        return (base && type.inherits(*base)) || unqualified(type.name()) == name;
    };
    const auto passes = [&](std::string_view key) {
        const std::vector<std::string> names = metadata.list(key);
        return names.empty() || std::any_of(names.begin(), names.end(), isKindOf);
    };
    return !type.metadata().flag("Abstract") && passes("AllowedClasses") && passes("BaseStruct");
}

std::optional<std::size_t> keyedLevel(const Trail& trail)
{
    for (std::size_t i = 0; i < trail.path.size(); ++i) {
        if (trail.levels[i].value.type()->kind() == TypeKind::Set)
            return i;
        if (trail.path[i].kind == PathStep::Kind::Key)
            return i - 1;
    }
    return std::nullopt;
}

} // namespace inspeqt::detail
