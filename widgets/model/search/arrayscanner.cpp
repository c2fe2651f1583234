#include "model/search/arrayscanner.h"

#include "base/names.h"
#include "edit/handles/handledata.h"
#include "model/buttons.h"
#include "model/cells/offers.h"
#include "model/cells/registrydata.h"
#include "model/values.h"
#include "types/access.h"
#include "types/layout.h"
#include "types/specifierkeys.h"
#include "values/children.h"

namespace inspeqt::detail {

namespace {

/// The words by which a member's row, and the sections that it may be in, are found.
QString searchableNames(const Property& property)
{
    const Type& owner = property.declaringType();
    QString names = translated(owner, property.displayName()) + u'\n'
        + QString::fromStdString(property.name()) + u'\n';
    const QString category = fromBytes(property.metadata().value(keys::Category));
    for (const QString& name : category.split(u'|', Qt::SkipEmptyParts))
        names += translated(owner, name.trimmed().toStdString()) + u'\n';
    return names;
}

} // namespace

bool hasOwnText(const Metadata& metadata)
{
    return metadata.contains(keys::Editor)
        && !equalsIgnoringCase(metadata.value(keys::Editor), "Vector");
}

ArrayScanner::ArrayScanner(const PropertyHandle& element, const InspectorContext& context)
    : m_context(context)
{
    plan(m_element, element);
}

void ArrayScanner::plan(Node& node, const PropertyHandle& value)
{
    const Type* type = value.type();
    const Metadata metadata = value.metadata();
    const bool isPlainStruct = type && type->kind() == TypeKind::Struct && !isDynamicStruct(*type)
        && layoutsFor(*type, m_context.editors).empty() && !hasOwnText(metadata)
        && buttonsOf(*type).empty();
    m_isPossible = m_isPossible
        && (isPlainStruct || (type && isScalar(*type) && describedOptions(value).empty()));
    if (!m_isPossible)
        return;
    node.scanner.emplace(*type, metadata, m_context.locale);
    if (!isPlainStruct)
        return;
    for (const Property& property : type->properties()) {
        m_names += searchableNames(property);
        plan(node.members.emplace_back(Node{&property}), value.member(memberKey(*type, property)));
    }
}

bool ArrayScanner::mayShow(const Node& node, const QString& word)
{
    return (node.scanner && node.scanner->mayShow(word))
        || std::ranges::any_of(node.members, [&](const Node& each) { return mayShow(each, word); });
}

void ArrayScanner::narrow(Node& node, const QStringList& words)
{
    if (node.scanner && std::ranges::none_of(words, [&](const QString& word) {
            return node.scanner->mayShow(word);
        }))
        node.scanner.reset();
    for (Node& member : node.members)
        narrow(member, words);
    std::erase_if(node.members,
                  [](const Node& member) { return !member.scanner && member.members.empty(); });
}

std::optional<QString> ArrayScanner::valuesOf(const PropertyHandle& array, std::size_t first,
                                              std::size_t count)
{
    std::string text;
    bool isPlain = true;
    const Result read = visitResolved(array, [&](const Root&, ResolvedPath& resolved) {
        walkIntoContents(resolved);
        isPlain = resolved.value().type()->kind() == TypeKind::Array;
        const std::size_t end =
            isPlain ? std::min(first + count, containerSize(resolved.value())) : 0;
        ArrayCursor cursor;
        for (std::size_t index = first; index < end; ++index) {
            Value temporary;
            append(m_element, readElement(resolved.value(), index, temporary, &cursor), text);
        }
        return isPlain;
    });
    return read && isPlain ? std::optional(QString::fromStdString(text)) : std::nullopt;
}

void ArrayScanner::append(Node& node, ObjectRef value, std::string& text)
{
    if (node.scanner)
        node.scanner->append(value, text);
    for (Node& member : node.members) {
        Value temporary;
        append(member, memberValue(value, *member.property, AccessMode::Shown, temporary), text);
    }
}

} // namespace inspeqt::detail
