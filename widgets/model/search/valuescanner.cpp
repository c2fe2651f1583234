#include "model/search/valuescanner.h"

#include "edit/handles/handledata.h"
#include "model/cells/offers.h"
#include "model/messages.h"
#include "model/summary.h"
#include "model/values.h"
#include "types/scalars.h"
#include "types/specifierkeys.h"
#include "types/typedata.h"
#include "values/text/scalartext.h"

namespace inspeqt::detail {

ValueScanner::ValueScanner(const Type& type, Metadata metadata, const QLocale& locale)
    : m_metadata(std::move(metadata))
    , m_locale(locale)
{
    if (isPassword(m_metadata))
        return;
    if (!isScalar(type)) {
        m_form = m_metadata.contains(keys::TitleProperty) ? Form::Title : Form::None;
    } else if (namingEnum(type, m_metadata)) {
        m_form = Form::Enum;
    } else if (isNumber(type) && !TypeData::of(type).spelling) {
        m_form = Form::Number;
        m_number = numberField(type, m_metadata, locale);
        m_units = unitsAfterNumber(*m_number);
    } else {
        m_form = type.kind() == TypeKind::Bool ? Form::Bool : Form::Verbatim;
    }
}

bool ValueScanner::mayShow(const QString& word) const
{
    if (m_form == Form::Bool)
        return QStringView(u"true false").contains(word, Qt::CaseInsensitive);
    if (m_form != Form::Number)
        return m_form != Form::None;
    const QString signs = QStringLiteral("+-.eE°") + m_locale.decimalPoint();
    return std::ranges::all_of(word, [&](QChar c) { return c.isDigit() || signs.contains(c); })
        || QString::fromStdString("-nan° -inf° " + m_units).contains(word, Qt::CaseInsensitive);
}

void ValueScanner::append(ObjectRef value, std::string& text)
{
    switch (m_form) {
    case Form::None:
        return;
    case Form::Bool:
    case Form::Verbatim:
        text += scalarText(value);
        break;
    case Form::Number: {
        const std::string stored = scalarText(value);
        text.append(stored).append(1, '\n').append(m_number->restText(stored)).append(m_units);
        break;
    }
    case Form::Enum: {
        std::string& known = m_enumTexts[loadInteger(value).bits()];
        if (known.empty())
            known = scalarText(value) + '\n' + summaryOf(value, m_metadata, m_locale).toStdString();
        text += known;
        break;
    }
    case Form::Title:
        text += summaryOf(value, m_metadata, m_locale).toStdString();
        break;
    }
    text += '\n';
}

QString searchableText(const PropertyHandle& handle, const QLocale& locale)
{
    std::string text;
    const auto add = [&](const QString& line) { text += line.toStdString() + '\n'; };
    visitResolved(handle, [&](const Root&, ResolvedPath& resolved) {
        const bool isIndirect = isHolder(*resolved.value().type());
        walkIntoContents(resolved);
        const Type& type = *resolved.value().type();
        if (isScalar(type)) {
            const Metadata metadata = metadataAt(resolved);
            ValueScanner(type, metadata, locale).append(resolved.value(), text);
            if (const auto option =
                    heldAmong(describedOptions(resolved, metadata), resolved.value()))
                text += option->label + '\n';
        } else if (isHolder(type)) {
            add(noneText());
            if (type.kind() == TypeKind::Optional)
                add(Tr::tr("Not set"));
        } else if (type.kind() == TypeKind::Struct) {
            if (const Metadata metadata = metadataAt(resolved);
                metadata.contains(keys::TitleProperty) && !isPassword(metadata))
                add(summaryOf(resolved.value(), metadata, locale, &resolved));
            if (isIndirect)
                add(typeLabel(type));
        }
        return true;
    });
    return QString::fromStdString(text);
}

QStringList searchWords(const QString& text)
{
    return text.simplified().split(u' ', Qt::SkipEmptyParts);
}

} // namespace inspeqt::detail
