#include "values/text/spellednumber.h"

#include "base/failure.h"
#include "base/realtext.h"
#include "types/typefactory.h"
#include "values/text/scalartext.h"

#include <inspeqt/dynamic.h>

#include <charconv>
#include <cmath>
#include <limits>

namespace inspeqt::detail {

namespace {

template <class T>
TypeData& internDocumentType(const char* name, TypeKind kind, const NumberOps* number)
{
    Shape shape = shapeOf<T, void>();
    shape.kind = kind;
    shape.number = number;
    shape.lifecycle = &lifecycleOf<T>;
    TypeData& data = TypeData::edit(intern(shape));
    data.name = name;
    data.isUntyped = data.hasNullDefault = true;
    return data;
}

const Type& makeDocumentNumberType()
{
    static constexpr SpelledNumberOps number{
        {64, true, "", nullptr, nullptr,
         [](const void* value) { return numberOfText(as<DocumentNumber>(value).spelling); },
         [](void* value, long double real) {
             as<DocumentNumber>(value).spelling = textOfNumber(real);
         }}};
    static constexpr StringOps spelling{[](const void* value, std::string&) -> std::string_view {
                                            return as<DocumentNumber>(value).spelling;
                                        },
                                        [](void* value, std::string_view text) {
                                            as<DocumentNumber>(value).spelling = asJsonNumber(text);
                                        }};
    TypeData& data = internDocumentType<DocumentNumber>("number", TypeKind::Real, &number);
    addCopyFunctions<DocumentNumber>(data.lifecycle);
    data.spelling = &spelling;
    data.identical = [](const void* a, const void* b) {
        return as<DocumentNumber>(a).spelling == as<DocumentNumber>(b).spelling;
    };
    return *data.self;
}

} // namespace

const Type& documentNullType()
{
    static const Type& type =
        *internDocumentType<DocumentNull>("null", TypeKind::Struct, nullptr).self;
    return type;
}

const Type& documentNumberType()
{
    static const Type& type = makeDocumentNumberType();
    return type;
}

const SpelledNumberOps* spelledNumberOps(const Type& type)
{
    return type.kind() == TypeKind::Real && TypeData::of(type).spelling
        ? static_cast<const SpelledNumberOps*>(shapeOf(type).number)
        : nullptr;
}

std::string toPlainNumber(const SpelledNumberOps* ops, std::string_view spelling)
{
    return ops && ops->toPlain ? ops->toPlain(spelling) : std::string(spelling);
}

std::string fromPlainNumber(const SpelledNumberOps* ops, std::string_view plain)
{
    return ops && ops->fromPlain ? ops->fromPlain(plain) : std::string(plain);
}

std::string plainScalarText(ObjectRef value)
{
    if (value.type()->kind() == TypeKind::Bool)
        return loadInteger(value).magnitude ? "true" : "false";
    return toPlainNumber(spelledNumberOps(*value.type()), scalarText(value));
}

bool isSpelledWhole(std::string_view plain)
{
    return plain.find_first_of(".eE") == std::string_view::npos;
}

long double numberOfText(std::string_view plain)
{
    const char* end = plain.data() + plain.size();
    const std::size_t first = plain.starts_with('-') ? 1 : 0;
    const long double sign = first == 1 ? -1 : 1;
    std::uint64_t whole = 0;
    if (const auto read = std::from_chars(plain.data() + first, end, whole);
        read.ec == std::errc() && read.ptr == end)
        return sign * static_cast<long double>(whole);
    double real = 0;
    if (readReal(plain, real) == std::errc())
        return real;
    const bool isTiny = plain.find('-', 1) != std::string_view::npos
        || (plain.find_first_of("eE") == std::string_view::npos
            && plain.substr(first).starts_with('0'));
    return sign * (isTiny ? 0 : std::numeric_limits<long double>::infinity());
}

std::string textOfNumber(long double number)
{
    const long double size = std::fabs(number);
    if (!(size <= std::numeric_limits<double>::max()))
        throw Failure("a JSON number must be finite");
    const auto real = static_cast<double>(number);
    return size < 0x1p64L && std::trunc(number) == number
        ? Integer{number < 0, static_cast<std::uint64_t>(size)}.text()
        : scalarText(&real);
}

std::string asJsonNumber(std::string_view text)
{
    if (isPlainNumber(text))
        return std::string(text);
    if (Integer whole; tryRun([&] { whole = parseInteger(text); }))
        return whole.text();
    return textOfNumber(loadReal(parseScalar(text, typeOf<double>()).ref()));
}

} // namespace inspeqt::detail
