#include "formats/tables/jsonform.h"

#include "base/failure.h"
#include "base/names.h"
#include "formats/tables/inference.h"
#include "values/text/scalartext.h"
#include "values/text/spellednumber.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

using Kind = CellSyntax::Kind;

const Type& contentTypeOf(const Type& type)
{
    return type.kind() == TypeKind::Optional ? *type.elementType() : type;
}

bool holdsPairs(const Type& type)
{
    return type.kind() == TypeKind::Array && type.elementType()->kind() == TypeKind::Array
        && *type.elementType()->elementType() == pairTextType();
}

/// That of a member or of an element; null if the type has no such part.
const Type* partType(const Type& type, const CellSyntax& part)
{
    if (type.kind() != TypeKind::Struct)
        return type.kind() == TypeKind::Array ? type.elementType() : nullptr;
    const Property* member = type.findProperty(part.key);
    return member ? &member->type() : nullptr;
}

CellSyntax emptyFormOf(const Type& type)
{
    if (type.kind() == TypeKind::Array)
        return CellSyntax::of(holdsPairs(type) ? Kind::Record : Kind::List);
    return type.kind() == TypeKind::String && !isMixedText(type) ? CellSyntax::of(Kind::Text)
                                                                 : CellSyntax();
}

CellSyntax scalarFormOf(const CellSyntax& piece, const Type& type)
{
    const std::string_view text = trimmed(piece.text);
    if (type.kind() == TypeKind::Bool)
        return CellSyntax::of(Kind::Bool, truthOf(text) == true ? "true" : "false");
    if (isNumber(type)) {
        // What JSON cannot spell, such as 007, stays text.
        std::string plain = toPlainNumber(spelledNumberOps(type), text);
        return isPlainNumber(plain) ? CellSyntax::of(Kind::Number, std::move(plain))
                                    : CellSyntax::of(Kind::Text, std::string(text));
    }
    if (isMixedText(type) && piece.kind != Kind::Text && isPlainNumber(piece.text))
        return CellSyntax::of(Kind::Number, piece.text);
    if (isMixedText(type) && piece.kind != Kind::Text && (text == "true" || text == "false"))
        return CellSyntax::of(Kind::Bool, std::string(text));
    return CellSyntax::of(Kind::Text, piece.text);
}

CellSyntax partsFormOf(const CellSyntax& piece, const Type& type)
{
    const bool isMap = holdsPairs(type) && isListOfPairs(piece);
    CellSyntax json =
        CellSyntax::of(isMap || type.kind() == TypeKind::Struct ? Kind::Record : piece.kind);
    std::set<std::string_view> keys;
    for (const CellSyntax& part : piece.parts) {
        // An object cannot have a member with no key, or a key twice.
        if (!isMap && json.kind == Kind::Record
            && (part.key.empty() || !keys.insert(part.key).second))
            return CellSyntax::of(Kind::Text, nestedText(piece));
        const Type* own = isMap ? nullptr : partType(type, part);
        json.parts.push_back(
            jsonFormOf(isMap ? part.parts[1] : part, own ? *own : mixedTextType()));
        json.parts.back().key = isMap ? part.parts[0].text : part.key;
    }
    return json;
}

} // namespace

CellSyntax jsonFormOf(const CellSyntax& cell, const Type& type)
{
    if (cell.kind == Kind::Empty)
        return emptyFormOf(type);
    if (type.kind() == TypeKind::Optional && cell.isBare() && trimmed(cell.text) == "None")
        return {};
    const Type& content = contentTypeOf(type);
    if (cell.hasParts())
        return partsFormOf(cell, content);
    return isScalar(content) ? scalarFormOf(cell, content)
                             : partsFormOf(parseBrackets(cell.text), content);
}

CellSyntax jsonFormOf(const CellSyntax& cell)
{
    if (cell.kind != Kind::Text && truthOf(cell.text))
        return scalarFormOf(cell, typeOf<bool>());
    return jsonFormOf(cell, cell.kind == Kind::Empty ? typeOf<std::string>() : mixedTextType());
}

CellSyntax cellFormOf(CellSyntax json, const Type* type)
{
    // With no type to tell, an empty list is known from an empty struct by having no brackets.
    if (json.kind == Kind::List && json.parts.empty() && type && type->kind() == TypeKind::Array)
        return {};
    if (json.kind == Kind::Empty && type && contentTypeOf(*type).kind() == TypeKind::Array)
        return CellSyntax::of(Kind::Word, "None");
    for (CellSyntax& part : json.parts) {
        const Type* own = type ? partType(contentTypeOf(*type), part) : nullptr;
        if (json.kind == Kind::List && part.parts.empty())
            continue;
        std::string key = std::move(part.key);
        part = cellFormOf(std::move(part), own);
        part.key = std::move(key);
    }
    return json;
}

std::string excerptOf(const CellSyntax& json)
{
    if (json.hasParts()) {
        const bool isList = json.kind == Kind::List;
        return json.parts.empty() ? (isList ? "[]" : "{}") : isList ? "an array" : "an object";
    }
    constexpr std::size_t longestNumber = 40;
    if (json.kind == Kind::Text || json.text.size() > longestNumber)
        return (json.kind == Kind::Text ? "" : "the number ") + excerpt(json.text);
    return json.kind == Kind::Empty ? "null" : json.text;
}

std::optional<JsonDifference> differenceOf(const CellSyntax& before, const CellSyntax& after)
{
    if (before.kind != after.kind || before.text != after.text
        || !std::ranges::equal(before.parts, after.parts, {}, &CellSyntax::key, &CellSyntax::key)) {
        JsonDifference found{{}, excerptOf(before), excerptOf(after)};
        if (found.before == found.after)
            found.after = "another";
        return found;
    }
    for (std::size_t i = 0; i < before.parts.size(); ++i) {
        if (std::optional<JsonDifference> found = differenceOf(before.parts[i], after.parts[i])) {
            found->path.insert(found->path.begin(),
                               before.kind == Kind::List ? PathStep::element(i)
                                                         : PathStep::member(before.parts[i].key));
            return found;
        }
    }
    return std::nullopt;
}

} // namespace inspeqt::detail
