#include "rows/plainscan.h"

#include "edit/handledata.h"
#include "editors/registrydata.h"
#include "expression/scalartext.h"
#include "rows/buttons.h"
#include "rows/values.h"
#include "types/access.h"
#include "types/layout.h"
#include "types/names.h"

namespace inspeqt::detail {

namespace {

/// The words by which a member's row, and the sections that it may be in, are found.
QString searchableNames(const Property& property)
{
    const Type& context = property.declaringType();
    QString names = translated(context, property.displayName()) + u'\n'
        + QString::fromStdString(property.name()) + u'\n';
    const QString category = fromBytes(property.metadata().value("Category"));
    for (const QString& name : category.split(u'|', Qt::SkipEmptyParts))
        names += translated(context, name.trimmed().toStdString()) + u'\n';
    return names;
}

} // namespace

bool hasOwnText(const Metadata& metadata)
{
    return metadata.contains("Editor") && !equalsIgnoringCase(metadata.value("Editor"), "Vector");
}

PlainScan::PlainScan(const PropertyHandle& element, const Subject& subject)
    : m_subject(subject)
{
    plan(m_element, element);
}

void PlainScan::plan(Node& node, const PropertyHandle& value)
{
    const Type* type = value.type();
    if (type && isScalar(*type)) {
        node.metadata = value.metadata();
        if (isNumber(*type) && !namingEnum(*type, node.metadata) && !isPassword(node.metadata))
            node.number = numberField(*type, node.metadata, m_subject.locale);
        if (node.number)
            m_suffixes += QString::fromStdString(node.number->suffix()) + u'\n';
        else
            m_holdsOnlyNumbers = false;
        return;
    }
    m_isPossible = m_isPossible && type && type->kind() == TypeKind::Struct
        && layoutsFor(*type, m_subject.editors).empty() && !hasOwnText(value.metadata())
        && buttonsOf(*type).empty();
    if (!m_isPossible)
        return;
    node.metadata = value.metadata();
    m_holdsOnlyNumbers = m_holdsOnlyNumbers && !node.metadata.contains("TitleProperty");
    for (const Property& property : type->properties()) {
        m_names += searchableNames(property);
        plan(node.members.emplace_back(Node{&property}), value.member(memberKey(*type, property)));
    }
}

std::optional<QString> PlainScan::valuesOf(const PropertyHandle& array, std::size_t first,
                                           std::size_t count) const
{
    std::string text;
    bool isPlain = true;
    const Result read = visitTrails(array, [&](const Root&, Trail& trail) {
        walkIntoContents(trail);
        isPlain = trail.value().type()->kind() == TypeKind::Array;
        const std::size_t end = isPlain ? std::min(first + count, containerSize(trail.value())) : 0;
        ArrayCursor cursor;
        for (std::size_t index = first; index < end; ++index) {
            Value temporary;
            append(m_element, readElement(trail.value(), index, temporary, &cursor), text);
        }
        return isPlain;
    });
    return read && isPlain ? std::optional(QString::fromStdString(text)) : std::nullopt;
}

void PlainScan::append(const Node& node, ObjectRef value, std::string& text) const
{
    if (node.number) {
        const std::string number = scalarText(value);
        text.append(number).append(1, '\n').append(node.number->restText(number));
        text.append(node.number->suffix()).append(1, '\n');
    } else {
        text += searchableText(value, node.metadata, m_subject.locale).toStdString();
    }
    for (const Node& member : node.members) {
        const Property& property = *member.property;
        Value temporary;
        append(member,
               readProperty(property, ownerAddress(property, value), View::Shown, temporary), text);
    }
}

} // namespace inspeqt::detail
