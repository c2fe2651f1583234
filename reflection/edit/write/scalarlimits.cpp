#include "edit/write/scalarlimits.h"

#include "base/characters.h"
#include "base/failure.h"
#include "edit/targets/rules.h"
#include "edit/targets/secrets.h"
#include "types/specifierkeys.h"
#include "values/text/scalartext.h"

#include <algorithm>
#include <cmath>

namespace inspeqt::detail {
namespace {

std::optional<long double> realSpecifier(const Metadata& metadata, std::string_view key)
{
    if (!metadata.number(key))
        return std::nullopt;
    return loadReal(parseScalar(metadata.value(key), typeOf<long double>()).ref());
}

/// A bound on an integer type, rounded inwards, and exact even where a real could not be.
Integer integerBound(const Metadata& metadata, const Type& type, bool isLower)
{
    const std::string_view key = isLower ? keys::ClampMin : keys::ClampMax;
    const std::optional<long double> real = realSpecifier(metadata, key);
    if (!real || std::fabs(*real) >= 0x1p64L)
        return (real ? *real < 0 : isLower) ? minimumOf(type) : maximumOf(type);
    const long double whole = isLower ? std::ceil(*real) : std::floor(*real);
    const Integer bound = whole == *real
        ? parseInteger(metadata.value(key))
        : Integer{whole < 0, static_cast<std::uint64_t>(std::fabs(whole))};
    return std::clamp(bound, minimumOf(type), maximumOf(type));
}

Value limitInteger(const Value& value, const Metadata& metadata)
{
    const Type& type = *value.type();
    const Integer low = integerBound(metadata, type, true);
    const Integer high = integerBound(metadata, type, false);
    const Integer number = std::max(low, std::min(loadInteger(value.ref()), high));
    const double multiple = metadata.number(keys::Multiple).value_or(0);
    const auto step = multiple >= 1 && multiple < 0x1p63 ? static_cast<std::uint64_t>(multiple) : 1;
    const std::uint64_t excess = number.magnitude % step;
    if (excess == 0)
        return makeNumber(type, number);

    const Integer inner{number.isNegative && number.magnitude != excess, number.magnitude - excess};
    const Integer outer{number.isNegative, inner.magnitude + step};
    const bool innerFits = !(inner < low) && !(high < inner);
    const bool outerFits = outer.magnitude > inner.magnitude && !(outer < low) && !(high < outer);
    if (outerFits && (!innerFits || excess >= step - excess))
        return makeNumber(type, outer);
    return makeNumber(type, innerFits ? inner : number);
}

Value limitReal(const Value& value, const Metadata& metadata)
{
    const std::optional<long double> low = realSpecifier(metadata, keys::ClampMin);
    const std::optional<long double> high = realSpecifier(metadata, keys::ClampMax);
    long double number = loadReal(value.ref());
    if (std::isnan(number) && (low || high))
        throw Failure("nan is outside its range");
    if (high && number > *high)
        number = *high;
    if (low && number < *low)
        number = *low;
    const long double step = realSpecifier(metadata, keys::Multiple).value_or(0);
    if (step > 0 && std::isfinite(number)) {
        const long double slack = step * 1e-9L;
        long double count = std::round(number / step);
        count += (low && count * step < *low - slack) ? 1
            : (high && count * step > *high + slack)  ? -1
                                                      : 0;
        number = count == 0 ? 0 : count * step;
    }
    return makeNumber(*value.type(), number);
}

void checkLength(const Value& value, const Metadata& metadata)
{
    const std::optional<double> most = metadata.number(keys::MaxLength);
    if (!most)
        return;
    const std::size_t length = countCharacters(loadString(value.ref()));
    if (static_cast<double>(length) > *most) {
        throw Failure("the text has " + (isSecret(metadata) ? "too many" : std::to_string(length))
                      + " characters, and at most " + std::string(metadata.value(keys::MaxLength))
                      + " are allowed");
    }
}

void checkEnumerator(const Value& value, const Metadata& metadata)
{
    const Type& type = *value.type();
    const std::uint64_t bits = loadInteger(value.ref()).bits();
    for (const bool isValidList : {true, false}) {
        const std::vector<std::string> names =
            metadata.list(isValidList ? keys::ValidEnumValues : keys::InvalidEnumValues);
        bool isListed = false;
        std::uint64_t listedBits = 0;
        for (const Enumerator& enumerator : type.enumerators()) {
            if (std::find(names.begin(), names.end(), enumerator.name) != names.end()) {
                isListed = isListed || static_cast<std::uint64_t>(enumerator.value) == bits;
                listedBits |= static_cast<std::uint64_t>(enumerator.value);
            }
        }
        if (type.isFlags())
            isListed = isValidList ? (bits & ~listedBits) == 0 : (bits & listedBits) != 0;
        if (!names.empty() && isListed != isValidList)
            throw Failure((isSecret(metadata) ? "the value" : scalarText(value.ref()))
                          + " is not allowed here");
    }
}

void checkOptions(const Value& value, const Metadata& metadata)
{
    if (metadata.flag(keys::AllowOtherValues))
        return;
    const std::vector<std::string> options = listedOptions(metadata);
    const auto isIt = [&](const std::string& option) {
        bool isSame = false;
        tryRun([&] { isSame = parseScalar(option, *value.type()) == value; });
        return isSame;
    };
    if (!options.empty() && std::ranges::none_of(options, isIt))
        throw Failure(excerpt(scalarText(value.ref())) + " is not one of the options");
}

} // namespace

Value withinLimits(const Value& value, const Metadata& metadata)
{
    checkOptions(value, metadata);
    const TypeKind kind = value.type()->kind();
    if (kind == TypeKind::String)
        checkLength(value, metadata);
    else if (kind == TypeKind::Enum)
        checkEnumerator(value, metadata);
    else if (metadata.contains(keys::ClampMin) || metadata.contains(keys::ClampMax)
             || metadata.contains(keys::Multiple))
        return kind == TypeKind::Real ? limitReal(value, metadata) : limitInteger(value, metadata);
    return value;
}

} // namespace inspeqt::detail
