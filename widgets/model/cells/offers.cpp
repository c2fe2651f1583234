#include "model/cells/offers.h"

#include "model/values.h"
#include "types/specifierkeys.h"
#include "types/typedata.h"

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

} // namespace inspeqt::detail
