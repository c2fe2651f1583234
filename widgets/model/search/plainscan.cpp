#include "model/search/plainscan.h"

#include "base/names.h"
#include "edit/handles/handledata.h"
#include "model/buttons.h"
#include "model/cells/registrydata.h"
#include "model/summary.h"
#include "model/values.h"
#include "types/access.h"
#include "types/layout.h"
#include "types/specifierkeys.h"
#include "values/text/scalartext.h"

namespace inspeqt::detail {

namespace {

/// The words by which a member's row, and the sections that it may be in, are found.
QString searchableNames(const Property& property)
{
    const Type& context = property.declaringType();
    QString names = translated(context, property.displayName()) + u'\n'
        + QString::fromStdString(property.name()) + u'\n';
    const QString category = fromBytes(property.metadata().value(keys::Category));
    for (const QString& name : category.split(u'|', Qt::SkipEmptyParts))
        names += translated(context, name.trimmed().toStdString()) + u'\n';
    return names;
}

bool couldBeInNumber(const QString& word, const NumberField& field, const QLocale& locale)
{
    const QString suffix = QString::fromStdString(field.suffix());
    const QString signs = QStringLiteral("+-.eE°") + locale.decimalPoint();
    return std::ranges::all_of(word, [&](QChar c) { return c.isDigit() || signs.contains(c); })
        || (QStringLiteral("-nan° -inf° ") + suffix).contains(word, Qt::CaseInsensitive);
}

} // namespace

bool hasOwnText(const Metadata& metadata)
{
    return metadata.contains(keys::Editor)
        && !equalsIgnoringCase(metadata.value(keys::Editor), "Vector");
}

PlainScan::PlainScan(const PropertyHandle& element, const InspectorContext& subject)
    : m_subject(subject)
{
    plan(m_element, element);
}

PlainScan::Node::Text PlainScan::textOf(const Type& type, const Metadata& metadata)
{
    using Text = Node::Text;
    if (isPassword(metadata))
        return Text::None;
    if (!isScalar(type))
        return metadata.contains(keys::TitleProperty) ? Text::Other : Text::None;
    if (namingEnum(type, metadata))
        return Text::Enum;
    if (isNumber(type))
        return TypeData::of(type).spelling ? Text::Other : Text::Number;
    return type.kind() == TypeKind::Bool ? Text::Bool : Text::String;
}

void PlainScan::plan(Node& node, const PropertyHandle& value)
{
    const Type* type = value.type();
    node.metadata = value.metadata();
    const bool isPlainStruct = type && type->kind() == TypeKind::Struct
        && layoutsFor(*type, m_subject.editors).empty() && !hasOwnText(node.metadata)
        && buttonsOf(*type).empty();
    m_isPossible = m_isPossible && (isPlainStruct || (type && isScalar(*type)));
    if (!m_isPossible)
        return;
    node.text = textOf(*type, node.metadata);
    if (node.text == Node::Text::Number)
        node.number = numberField(*type, node.metadata, m_subject.locale);
    if (!isPlainStruct)
        return;
    for (const Property& property : type->properties()) {
        m_names += searchableNames(property);
        plan(node.members.emplace_back(Node{&property}), value.member(memberKey(*type, property)));
    }
}

bool PlainScan::mayShow(const QString& word) const
{
    return mayShow(m_element, word);
}

bool PlainScan::mayShow(const Node& node, const QString& word) const
{
    return ownTextMayShow(node, word)
        || std::ranges::any_of(node.members, [&](const Node& each) { return mayShow(each, word); });
}

bool PlainScan::ownTextMayShow(const Node& node, const QString& word) const
{
    if (node.text == Node::Text::Number)
        return couldBeInNumber(word, *node.number, m_subject.locale);
    if (node.text == Node::Text::Bool)
        return QStringView(u"true false").contains(word, Qt::CaseInsensitive);
    return node.text != Node::Text::None;
}

void PlainScan::narrowTo(const QStringList& words)
{
    narrow(m_element, words);
}

void PlainScan::narrow(Node& node, const QStringList& words) const
{
    if (std::ranges::none_of(words,
                             [&](const QString& word) { return ownTextMayShow(node, word); }))
        node.text = Node::Text::None;
    for (Node& member : node.members)
        narrow(member, words);
    std::erase_if(node.members, [](const Node& member) {
        return member.text == Node::Text::None && member.members.empty();
    });
}

std::optional<QString> PlainScan::valuesOf(const PropertyHandle& array, std::size_t first,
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

void PlainScan::append(Node& node, ObjectRef value, std::string& text) const
{
    const auto inFull = [&] {
        return searchableText(value, node.metadata, m_subject.locale).toStdString();
    };
    switch (node.text) {
    case Node::Text::None:
        break;
    case Node::Text::Number: {
        const std::string number = scalarText(value);
        text.append(number).append(1, '\n').append(node.number->restText(number));
        text.append(node.number->suffix()).push_back('\n');
        break;
    }
    case Node::Text::Bool:
    case Node::Text::String:
        text.append(scalarText(value)).push_back('\n');
        break;
    case Node::Text::Enum: {
        std::string& known = node.enumTexts[loadInteger(value).bits()];
        if (known.empty())
            known = inFull();
        text += known;
        break;
    }
    case Node::Text::Other:
        text += inFull();
        break;
    }
    for (Node& member : node.members) {
        const Property& property = *member.property;
        Value temporary;
        append(member,
               readProperty(property, ownerAddress(property, value), AccessMode::Shown, temporary),
               text);
    }
}

} // namespace inspeqt::detail
