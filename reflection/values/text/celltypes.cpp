#include "values/text/celltypes.h"

#include "base/characters.h"
#include "base/failure.h"
#include "base/names.h"
#include "types/typefactory.h"
#include "values/text/scalartext.h"
#include "values/text/spellednumber.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

std::string_view loadText(const void* value, std::string&)
{
    return as<std::string>(value);
}

template <class T>
TypeData& makeType(const char* name, TypeKind kind, const T& initial)
{
    TypeData& data = newTypeStoredAs<T>(name, kind);
    data.lifecycle.construct.bind([initial](void* to) { ::new (to) T(initial); });
    addCopyFunctions<T>(data.lifecycle);
    return data;
}

const Type& makeSpelledType(const char* name, TypeKind kind, const std::string& initial,
                            const NumberOps& number, const StringOps& spelling)
{
    TypeData& data = makeType(name, kind, initial);
    data.identical = [](const void* a, const void* b) {
        return as<std::string>(a) == as<std::string>(b);
    };
    data.shape.number = &number;
    data.spelling = &spelling;
    return *data.self;
}

/// `02134`, whose zero would be lost in a number of JSON's.
bool hasLeadingZero(std::string_view text)
{
    takeOneOf(text, "+-");
    return text.size() > 1 && text[0] == '0' && isDigit(text[1]);
}

bool isHexadecimal(std::string_view text)
{
    return text.find_first_of("xX") != std::string_view::npos
        && tryRun([&] { parseInteger(text); });
}

/// Where the column does not tell, a lone point starts a fraction, and a comma is refused.
std::string plainOf(std::string_view spelling, const NumberStyle& style)
{
    spelling = trimmed(spelling);
    if (isHexadecimal(spelling))
        return parseInteger(spelling).text();
    std::string plain =
        plainNumber(spelling, style.read == DecimalMark::Mixed ? DecimalMark::Unknown : style.read);
    return plain.starts_with('+') ? plain.substr(1) : plain;
}

/// What a cell is given when its value text is set. Throws Failure.
std::string spellingOf(std::string_view text, const NumberStyle& style)
{
    MarkEvidence marks;
    const bool isDecimal = marks.add(text);
    if (style.isJson && !(isDecimal && hasLeadingZero(text)))
        return asJsonNumber(text);
    if (!isDecimal && !isHexadecimal(text))
        throwInvalidText(excerpt(text) + " is not a number");
    if (style.isInBrackets && text.find(',') != std::string_view::npos)
        throwInvalidText(excerpt(text) + " cannot stand in brackets, where a comma parts values");
    // Whatever reads a file of decimal commas would misread a point.
    const bool isGroup = marks.hasAmbiguousPoint && style.hasGroups;
    std::string spelling(text);
    if (style.written == DecimalMark::Comma && !isGroup && std::ranges::count(text, '.') == 1
        && text.find(',') == std::string_view::npos) {
        std::ranges::replace(spelling, '.', ',');
        if (!MarkEvidence().add(spelling))
            spelling = markedNumber(asJsonNumber(text), style.written);
    }
    // It throws for a comma that could be read in two ways.
    plainOf(spelling, style);
    return spelling;
}

const Type& makeNumberType(const NumberStyle& style)
{
    // Both last as long as the type, which is never freed.
    auto& number = *new SpelledNumberOps{{64, true, "", nullptr, nullptr, nullptr, nullptr}};
    auto& spelling = *new StringOps{loadText, nullptr};
    number.whole = style.isWhole ? SpelledNumberOps::Whole::Kept : SpelledNumberOps::Whole::Real;
    number.toPlain.bind([style](std::string_view text) { return plainOf(text, style); });
    number.fromPlain.bind([style](std::string_view plain) {
        return markedNumber(std::string(plain), style.written);
    });
    number.takesAsTyped.bind([style](std::string_view typed) {
        MarkEvidence marks;
        const bool isOwnComma = style.written == DecimalMark::Comma
            || (style.hasGroups && marks.add(typed) && !marks.hasComma);
        return isHexadecimal(typed)
            || (marks.add(typed) && (isOwnComma || typed.find(',') == std::string_view::npos));
    });
    number.loadReal.bind([style](const void* value) {
        return numberOfText(plainOf(as<std::string>(value), style));
    });
    number.storeReal.bind([style](void* value, long double real) {
        as<std::string>(value) = markedNumber(textOfNumber(real), style.written);
    });
    spelling.store.bind([style](void* value, std::string_view text) {
        as<std::string>(value) = spellingOf(text, style);
    });
    return makeSpelledType("number", TypeKind::Real, "0", number, spelling);
}

const Type& makeBoolType(const std::string& sample)
{
    auto& number = *new NumberOps{1, false, "", nullptr, nullptr, nullptr, nullptr};
    auto& spelling = *new StringOps{loadText, nullptr};
    number.loadInteger = [](const void* value) -> std::uint64_t {
        return truthOf(trimmed(as<std::string>(value))).value_or(false) ? 1 : 0;
    };
    number.storeInteger.bind([sample](void* value, std::uint64_t truth) {
        as<std::string>(value) = truthLike(truth != 0, sample);
    });
    spelling.store.bind([sample](void* value, std::string_view text) {
        as<std::string>(value) = truthOf(text)
            ? std::string(text)
            : truthLike(loadInteger(parseScalar(text, typeOf<bool>()).ref()).magnitude != 0,
                        sample);
    });
    return makeSpelledType("bool", TypeKind::Bool, truthLike(false, sample), number, spelling);
}

const Type& makeMixedType()
{
    static constexpr StringOps text{
        [](const void* value, std::string&) -> std::string_view {
            return as<MixedText>(value).text;
        },
        [](void* value, std::string_view given) { as<MixedText>(value) = {std::string(given)}; }};
    TypeData& data = makeType<MixedText>("text", TypeKind::String, {});
    data.spelling = data.shape.string = &text;
    data.identical = [](const void* a, const void* b) {
        const auto& [first, firstKind] = as<MixedText>(a);
        const auto& [second, secondKind] = as<MixedText>(b);
        return first == second && (!firstKind || !secondKind || firstKind == secondKind);
    };
    return *data.self;
}

} // namespace

const Type& cellNumberType(const NumberStyle& style)
{
    return madeOnce(style, [&]() -> const Type& { return makeNumberType(style); });
}

const Type& cellBoolType(std::string_view sample)
{
    const std::string truth = truthLike(true, sample);
    return madeOnce(truth, [&]() -> const Type& { return makeBoolType(truth); });
}

const Type& mixedTextType()
{
    static const Type& type = makeMixedType();
    return type;
}

const Type& pairTextType()
{
    static const Type& type = makeMixedType();
    return type;
}

bool isMixedText(const Type& type)
{
    return type == mixedTextType() || type == pairTextType();
}

Value spelledCell(const Type& type, const CellSyntax& syntax)
{
    return constructValue(type, [&](void* storage) {
        using Mixed = MixedText::Kind;
        const bool isText = syntax.kind == CellSyntax::Kind::Text;
        if (!isMixedText(type))
            ::new (storage) std::string(syntax.text);
        else if (syntax.hasChildren())
            ::new (storage) MixedText{nestedText(syntax), Mixed::Brackets};
        else
            ::new (storage) MixedText{syntax.text, isText ? Mixed::String : Mixed::Bare};
    });
}

} // namespace inspeqt::detail
