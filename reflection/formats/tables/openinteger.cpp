#include "formats/tables/openinteger.h"

#include "expression/scalartext.h"
#include "types/failure.h"
#include "types/typedata.h"

#include <cmath>
#include <variant>

namespace inspeqt::detail {
namespace {

/// A whole number within the range of 64 bits is never the double.
using Number = std::variant<std::int64_t, double>;

long double loadNumber(const void* value)
{
    return std::visit([](auto held) { return static_cast<long double>(held); }, as<Number>(value));
}

void storeNumber(void* value, long double number)
{
    if (std::trunc(number) == number && number >= -0x1p63L && number < 0x1p63L)
        as<Number>(value) = static_cast<std::int64_t>(number);
    else
        as<Number>(value) = static_cast<double>(number);
}

std::string_view loadText(const void* value, std::string& buffer)
{
    buffer = std::visit([](auto held) { return scalarText(&held); }, as<Number>(value));
    return buffer;
}

void storeText(void* value, std::string_view text)
{
    // Digits alone are never rounded: too many of them are refused.
    const bool isWhole = text.find_first_not_of("+-0123456789") == std::string_view::npos
        || guarded([&] { parseInteger(text); });
    if (isWhole)
        as<Number>(value) =
            as<std::int64_t>(parseScalar(text, describeOwned<std::int64_t>()).ref().address());
    else
        storeNumber(value, loadReal(parseScalar(text, describeOwned<double>()).ref()));
}

const Type& makeType()
{
    static constexpr NumberOps number{64, true, "", nullptr, nullptr, loadNumber, storeNumber};
    static constexpr StringOps spelling{loadText, storeText};
    TypeData& data = TypeData::edit(TypeData::create());
    data.name = "number";
    data.shape.kind = TypeKind::Real;
    data.shape.size = sizeof(Number);
    data.shape.alignment = alignof(Number);
    data.shape.number = &number;
    data.spelling = &spelling;
    data.identical = [](const void* a, const void* b) {
        std::string first;
        std::string second;
        return as<Number>(a) == as<Number>(b) || loadText(a, first) == loadText(b, second);
    };
    Lifecycle& life = data.lifecycle;
    life.construct = [](void* storage) { ::new (storage) Number(); };
    life.destroy = [](void* value) { std::destroy_at(static_cast<Number*>(value)); };
    life.copyConstruct = [](void* to, const void* from) { ::new (to) Number(as<Number>(from)); };
    life.moveConstruct = [](void* to, void* from) { ::new (to) Number(as<Number>(from)); };
    life.copyAssign = [](void* to, const void* from) { as<Number>(to) = as<Number>(from); };
    life.moveAssign = [](void* to, void* from) { as<Number>(to) = as<Number>(from); };
    data.setKind(TypeKind::Real);
    return *data.self;
}

} // namespace

const Type& openIntegerType()
{
    static const Type& type = makeType();
    return type;
}

} // namespace inspeqt::detail
