#include "values/text/cellreader.h"

#include "base/characters.h"
#include "base/failure.h"
#include "base/names.h"
#include "types/access.h"
#include "types/layout.h"
#include "types/specifierkeys.h"
#include "values/text/celltypes.h"
#include "values/text/scalartext.h"
#include "values/text/spellednumber.h"
#include "values/text/valuetext.h"
#include "values/walk.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

using Form = ValueTree::Form;
using Kind = CellSyntax::Kind;

/// "EAccess::Read|EAccess::Write" is "Read|Write". A file's prefix need not be the C++ name.
std::string withoutEnumPrefixes(std::string_view text)
{
    std::string names;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find('|', start), text.size());
        const std::string_view term = text.substr(start, end - start);
        const std::size_t colons = term.rfind("::");
        names.append(start == 0 ? "" : "|")
            .append(colons == std::string_view::npos ? term : term.substr(colons + 2));
        start = end + 1;
    }
    return names;
}

Value readBool(std::string_view text, const Type& type)
{
    std::optional<bool> truth = truthOf(text);
    if (truth && TypeData::of(type).spelling)
        return parseScalar(text, type);
    if (equalsIgnoringCase(text, "yes") || equalsIgnoringCase(text, "no"))
        truth = text.size() == 3;
    return parseScalar(!truth ? text : *truth ? "true" : "false", type);
}

class CellReader
{
public:
    CellReader(const CellStyle& style, std::vector<CellFault>& faults)
        : m_style(style)
        , m_faults(faults)
    {
    }

    ValueTree read(const CellSyntax& piece, const Type& type)
    {
        try {
            return readOrThrow(piece, type);
        } catch (const Failure& failure) {
            m_faults.push_back({m_path, failure.what(), failure.kind()});
            return ValueTree::of(Form::Keep, type);
        }
    }

private:
    ValueTree readAt(PathStep step, const CellSyntax& piece, const Type& type)
    {
        m_path.push_back(std::move(step));
        ValueTree tree = read(piece, type);
        m_path.pop_back();
        return tree;
    }

    ValueTree readOrThrow(const CellSyntax& piece, const Type& type)
    {
        if (m_style.isInferred && isMixedText(type))
            return ValueTree::scalar(spelledCell(type, piece));
        if (type.kind() == TypeKind::String && (!piece.hasParts() || m_style.isInferred))
            return ValueTree::scalar(
                makeString(type, piece.hasParts() ? nestedText(piece) : piece.text));
        if (type.kind() == TypeKind::Optional)
            return optional(piece, type);
        if (!piece.hasParts() && trimmed(piece.text).empty())
            return empty(type);
        if (isScalar(type))
            return ValueTree::scalar(scalar(piece, type));
        if (isHolder(type) || type.kind() == TypeKind::Opaque)
            return parseValueText(piece.hasParts() ? nestedText(piece) : piece.text, type);
        if (!piece.hasParts())
            return readOrThrow(parseBrackets(piece.text), type);
        if (type.kind() == TypeKind::Struct)
            return members(piece, type);
        if (piece.kind == Kind::Record && type.kind() != TypeKind::Map && !piece.parts.empty())
            throwInvalidText("expected a list, found " + excerpt(nestedText(piece)));
        return type.kind() == TypeKind::Array ? elements(piece, type) : entries(piece, type);
    }

    static ValueTree empty(const Type& type)
    {
        if (isKeyed(type))
            return ValueTree::of(Form::Entries, type);
        if (type.kind() == TypeKind::Array && shapeOf(type).array->erase)
            return ValueTree::of(Form::Elements, type);
        return ValueTree::of(type.kind() == TypeKind::Pointer ? Form::None : Form::Keep, type);
    }

    Value scalar(const CellSyntax& piece, const Type& type) const
    {
        if (piece.hasParts())
            throwInvalidText("expected one " + type.name() + ", found "
                             + excerpt(nestedText(piece)));
        const std::string_view text = trimmed(piece.text);
        if (m_style.isInferred && TypeData::of(type).spelling)
            return spelledCell(type, piece);
        if (type.kind() == TypeKind::Bool)
            return readBool(text, type);
        if (type.kind() == TypeKind::Enum)
            return parseScalar(withoutEnumPrefixes(text), type);
        // Within brackets a comma parts values, so numbers have a point there in every country.
        if (piece.kind == Kind::Word || piece.kind == Kind::Number)
            return parseScalar(text, type);
        return parseScalar(fromPlainNumber(spelledNumberOps(type), plainNumber(text, m_style.mark)),
                           type);
    }

    ValueTree optional(const CellSyntax& piece, const Type& type)
    {
        if (piece.kind == Kind::Empty
            || (piece.isBare() && equalsIgnoringCase(trimmed(piece.text), "None")))
            return ValueTree::of(Form::None, type);
        const bool isSome = piece.text.starts_with("Some(") && piece.text.ends_with(')');
        const bool isQuoted = piece.text.starts_with('"') && piece.text.ends_with('"');
        // JSON has no bare text, so there only a string's own text is exempt.
        const bool mayBeSpelled = piece.isBare()
            || (piece.kind == Kind::Text && type.elementType()->kind() != TypeKind::String);
        if (mayBeSpelled && (isSome || isQuoted))
            return parseValueText(piece.text, type);
        ValueTree content = read(piece, *type.elementType());
        return content.form == Form::Keep ? ValueTree::of(Form::Keep, type)
                                          : ValueTree::held(type, std::move(content));
    }

    ValueTree members(const CellSyntax& piece, const Type& type)
    {
        ValueTree tree = ValueTree::of(Form::Members, type);
        for (std::size_t i = 0; i < piece.parts.size(); ++i) {
            const CellSyntax& part = piece.parts[i];
            const Property* property = propertyOfPart(type, part, i);
            if (!property) {
                m_faults.push_back({m_path,
                                    type.name() + " has "
                                        + (part.key.empty() ? counted(type.properties().size(),
                                                                      "member", "members")
                                                            : "no property " + excerpt(part.key)),
                                    ResultKind::NotFound, true});
                continue;
            }
            if (std::erase_if(tree.children,
                              [&](const ValueTree& given) { return given.property == property; }))
                m_faults.push_back(
                    {m_path, property->name() + " is given twice", ResultKind::InvalidText});
            tree.children.push_back(
                readAt(PathStep::member(memberKey(type, *property)), part, property->type()));
            tree.children.back().property = property;
        }
        return tree;
    }

    ValueTree elements(const CellSyntax& piece, const Type& type)
    {
        ValueTree tree = ValueTree::of(Form::Elements, type);
        tree.children.reserve(piece.parts.size());
        for (const CellSyntax& part : piece.parts)
            tree.children.push_back(
                readAt(PathStep::element(tree.children.size()), part, *type.elementType()));
        if (piece.isIndexed && !shapeOf(type).array->erase) {
            const Value whole(type);
            while (whole.isValid() && tree.children.size() < containerSize(whole.ref()))
                tree.children.push_back(ValueTree::of(Form::Keep, *type.elementType()));
        }
        return tree;
    }

    ValueTree entries(const CellSyntax& piece, const Type& type)
    {
        ValueTree tree = ValueTree::of(Form::Entries, type);
        const Type* mapped = type.valueType();
        const bool isKeyedByName = piece.kind == Kind::Record;
        for (const CellSyntax& part : piece.parts) {
            if (mapped && !isKeyedByName && (part.kind != Kind::List || part.parts.size() != 2))
                throwInvalidText("an entry is written (key,value), not "
                                 + excerpt(nestedText(part)));
            const CellSyntax name = CellSyntax::of(Kind::Word, part.key);
            const CellSyntax& key = isKeyedByName ? name : mapped ? part.parts[0] : part;
            tree.children.push_back(readOrThrow(key, *type.keyType()));
            if (mapped) {
                PathStep step =
                    keyStep(makeKey(tree.children.back()).ref(), tree.children.size() / 2);
                tree.children.push_back(
                    readAt(std::move(step), isKeyedByName ? part : part.parts[1], *mapped));
            }
        }
        return tree;
    }

    const CellStyle& m_style;
    std::vector<CellFault>& m_faults;
    Path m_path;
};

} // namespace

ValueTree readCell(const CellSyntax& piece, const Type& type, const CellStyle& style,
                   std::vector<CellFault>& faults)
{
    return CellReader(style, faults).read(piece, type);
}

std::string foldedName(std::string_view name)
{
    constexpr std::string_view noBreakSpace = "\xC2\xA0";
    std::string folded;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const char c = name[i];
        if (name.substr(i).starts_with(noBreakSpace))
            ++i;
        else if (std::string_view(" \t\r\n_-").find(c) == std::string_view::npos)
            folded += toLower(c);
    }
    return folded;
}

const Property* matchProperty(const Type& type, std::string_view name)
{
    if (const Property* property = findStoredProperty(type, name))
        return property;
    const std::string folded = foldedName(name);
    if (folded.empty())
        return nullptr;
    const PropertyList properties = type.properties();
    const auto isNamed = [&](const std::string& other) { return foldedName(other) == folded; };
    for (const Property& property : properties) {
        if (isNamed(property.name()))
            return &property;
    }
    for (const Property& property : properties) {
        const std::vector<std::string> formerNames = property.metadata().list(keys::FormerName);
        // Unreal starts the name of each bool with a b.
        const bool isBool = property.type().kind() == TypeKind::Bool;
        if (isNamed(property.displayName()) || (isBool && isNamed('b' + property.name()))
            || std::any_of(formerNames.begin(), formerNames.end(), isNamed))
            return &property;
    }
    return nullptr;
}

const Property* propertyOfPart(const Type& type, const CellSyntax& part, std::size_t index)
{
    if (!part.key.empty())
        return matchProperty(type, part.key);
    const PropertyList properties = type.properties();
    return index < properties.size() ? &properties[index] : nullptr;
}

} // namespace inspeqt::detail
