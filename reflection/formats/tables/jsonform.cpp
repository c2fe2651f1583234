#include "formats/tables/jsonform.h"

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

/// Returns the type of a member or of an element; null if the type has no such child.
const Type* childType(const Type& type, const CellSyntax& child)
{
    if (type.kind() != TypeKind::Struct)
        return type.kind() == TypeKind::Array ? type.elementType() : nullptr;
    const Property* member = type.findProperty(child.key);
    return member ? &member->type() : nullptr;
}

CellSyntax emptyFormOf(const Type& type)
{
    if (type.kind() == TypeKind::Array)
        return CellSyntax::of(holdsPairs(type) ? Kind::Record : Kind::List);
    return type.kind() == TypeKind::String && !isMixedText(type) ? CellSyntax::of(Kind::Text)
                                                                 : CellSyntax();
}

CellSyntax scalarFormOf(const CellSyntax& syntax, const Type& type)
{
    const std::string_view text = trimmed(syntax.text);
    if (type.kind() == TypeKind::Bool)
        return CellSyntax::of(Kind::Bool, truthOf(text) == true ? "true" : "false");
    if (isNumber(type)) {
        // What JSON cannot spell, such as 007, stays text.
        std::string plain = toPlainNumber(spelledNumberOps(type), text);
        return isPlainNumber(plain) ? CellSyntax::of(Kind::Number, std::move(plain))
                                    : CellSyntax::of(Kind::Text, std::string(text));
    }
    if (isMixedText(type) && syntax.kind != Kind::Text && isPlainNumber(syntax.text))
        return CellSyntax::of(Kind::Number, syntax.text);
    if (isMixedText(type) && syntax.kind != Kind::Text && (text == "true" || text == "false"))
        return CellSyntax::of(Kind::Bool, std::string(text));
    return CellSyntax::of(Kind::Text, syntax.text);
}

CellSyntax containerFormOf(const CellSyntax& syntax, const Type& type)
{
    const bool isMap = holdsPairs(type) && isListOfPairs(syntax);
    CellSyntax json =
        CellSyntax::of(isMap || type.kind() == TypeKind::Struct ? Kind::Record : syntax.kind);
    std::set<std::string_view> keys;
    for (const CellSyntax& child : syntax.children) {
        // An object cannot have a member with no key, or a key twice.
        if (!isMap && json.kind == Kind::Record
            && (child.key.empty() || !keys.insert(child.key).second))
            return CellSyntax::of(Kind::Text, nestedText(syntax));
        const Type* own = isMap ? nullptr : childType(type, child);
        json.children.push_back(
            jsonFormOf(isMap ? child.children[1] : child, own ? *own : mixedTextType()));
        json.children.back().key = isMap ? child.children[0].text : child.key;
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
    if (cell.hasChildren())
        return containerFormOf(cell, content);
    return isScalar(content) ? scalarFormOf(cell, content)
                             : containerFormOf(parseBrackets(cell.text), content);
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
    if (json.kind == Kind::List && json.children.empty() && type && type->kind() == TypeKind::Array)
        return {};
    if (json.kind == Kind::Empty && type && contentTypeOf(*type).kind() == TypeKind::Array)
        return CellSyntax::of(Kind::Word, "None");
    for (CellSyntax& child : json.children) {
        const Type* own = type ? childType(contentTypeOf(*type), child) : nullptr;
        if (json.kind == Kind::List && child.children.empty())
            continue;
        std::string key = std::move(child.key);
        child = cellFormOf(std::move(child), own);
        child.key = std::move(key);
    }
    return json;
}

std::string excerptOf(const CellSyntax& json)
{
    if (json.hasChildren()) {
        const bool isList = json.kind == Kind::List;
        return json.children.empty() ? (isList ? "[]" : "{}") : isList ? "an array" : "an object";
    }
    constexpr std::size_t longestNumber = 40;
    if (json.kind == Kind::Text || json.text.size() > longestNumber)
        return (json.kind == Kind::Text ? "" : "the number ") + excerpt(json.text);
    return json.kind == Kind::Empty ? "null" : json.text;
}

std::optional<JsonDifference> differenceOf(const CellSyntax& before, const CellSyntax& after)
{
    if (before.kind != after.kind || before.text != after.text
        || !std::ranges::equal(before.children, after.children, {}, &CellSyntax::key,
                               &CellSyntax::key)) {
        JsonDifference found{{}, excerptOf(before), excerptOf(after)};
        if (found.before == found.after)
            found.after = "another";
        return found;
    }
    for (std::size_t i = 0; i < before.children.size(); ++i) {
        if (std::optional<JsonDifference> found =
                differenceOf(before.children[i], after.children[i])) {
            found->path.insert(found->path.begin(),
                               before.kind == Kind::List
                                   ? PathStep::element(i)
                                   : PathStep::member(before.children[i].key));
            return found;
        }
    }
    return std::nullopt;
}

} // namespace inspeqt::detail
