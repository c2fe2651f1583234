#include "model/cells/offers.h"

#include "base/failure.h"
#include "edit/handles/optionqueries.h"
#include "edit/handles/visiting.h"
#include "edit/targets/secrets.h"
#include "model/values.h"
#include "types/specifierkeys.h"
#include "types/typedata.h"
#include "values/text/scalartext.h"

#include <set>

namespace inspeqt::detail {

std::vector<Enumerator> offeredEnumerators(const Type& names, const Metadata& metadata)
{
    const std::vector<std::string> valid = metadata.list(keys::ValidEnumValues);
    const std::vector<std::string> invalid = metadata.list(keys::InvalidEnumValues);
    const auto isListed = [&](const std::vector<std::string>& list, std::int64_t value) {
        return std::ranges::any_of(names.enumerators(), [&](const Enumerator& alias) {
            return alias.value == value && std::ranges::find(list, alias.name) != list.end();
        });
    };
    std::vector<Enumerator> found;
    std::set<std::int64_t> seen;
    for (const Enumerator& enumerator : names.enumerators()) {
        if (!enumerator.metadata.flag(keys::Hidden)
            && (valid.empty() || isListed(valid, enumerator.value))
            && (invalid.empty() || !isListed(invalid, enumerator.value))
            && seen.insert(enumerator.value).second)
            found.push_back(enumerator);
    }
    return found;
}

bool takesFlags(const Type& type, const Metadata& metadata)
{
    return type.isFlags() || type.kind() == TypeKind::Integer || metadata.flag(keys::Bitmask);
}

bool offersBits(const Type& type, const Metadata& metadata, std::uint64_t bits)
{
    const Type* names = namingEnum(type, metadata);
    if (!names || names->enumerators().empty())
        return true;
    const std::uint64_t mask = bitsOf(type);
    std::uint64_t flags = 0;
    for (const Enumerator& enumerator : offeredEnumerators(*names, metadata)) {
        const auto own = static_cast<std::uint64_t>(enumerator.value);
        if (((own ^ bits) & mask) == 0)
            return true;
        if ((own & ~bits & mask) == 0)
            flags |= own;
    }
    return takesFlags(type, metadata) && (bits & mask & ~flags) == 0;
}

bool mayBeNone(const Type& type)
{
    return TypeData::of(type).options && type.kind() == TypeKind::String;
}

Value valueOfOption(const PropertyOption& option, const Type& type)
{
    Value value;
    tryRun([&] { value = parseScalar(option.value, type); });
    return value;
}

std::vector<PropertyOption> describedOptions(const ResolvedPath& resolved, const Metadata& metadata)
{
    // A schema and a type that knows its own options give bare values, and may give very many.
    const Type& type = *resolved.value().type();
    const bool isBare = resolved.schema || TypeData::of(type).options;
    if (!isScalar(type) || !metadata.contains(keys::GetOptions) || isPassword(metadata)
        || (isBare && !metadata.contains(keys::OptionDetails)))
        return {};
    std::vector<PropertyOption> options;
    tryRun([&] { options = optionsAt(resolved).value_or(std::vector<PropertyOption>()); });
    std::erase_if(options, [](const PropertyOption& option) {
        return option.label.empty() && option.icon.empty();
    });
    return options;
}

std::vector<PropertyOption> describedOptions(const PropertyHandle& handle)
{
    return ofFirst(handle, [](const Root&, ResolvedPath& resolved) {
        walkIntoContents(resolved);
        return describedOptions(resolved, metadataAt(resolved));
    });
}

std::optional<PropertyOption> heldAmong(const std::vector<PropertyOption>& options, ObjectRef value)
{
    const std::string held = options.empty() ? std::string() : scalarText(value);
    for (const PropertyOption& option : options) {
        const Value offered = valueOfOption(option, *value.type());
        if (offered.isValid() && scalarText(offered.ref()) == held)
            return option;
    }
    return std::nullopt;
}

std::optional<PropertyOption> heldAmong(const std::vector<PropertyOption>& options,
                                        const PropertyHandle& handle)
{
    if (options.empty() || handle.isMixed() || isSecret(handle))
        return std::nullopt;
    return ofFirst(handle, [&](const Root&, ResolvedPath& resolved) {
        walkIntoContents(resolved);
        return isScalar(*resolved.value().type()) ? heldAmong(options, resolved.value())
                                                  : std::nullopt;
    });
}

} // namespace inspeqt::detail
