#include "rows/rowtext.h"

#include "edit/group.h"
#include "edit/handledata.h"
#include "expression/capture.h"
#include "expression/scalartext.h"
#include "expression/valuetext.h"
#include "rows/values.h"
#include "types/failure.h"
#include "types/names.h"

#include <inspeqt/inspector.h>

namespace inspeqt::detail {

namespace {

QString controlName(const Type& type)
{
    switch (type.kind()) {
    case TypeKind::Bool:
        return Inspector::tr("check box");
    case TypeKind::Integer:
    case TypeKind::Real:
        return Inspector::tr("number field");
    case TypeKind::String:
        return Inspector::tr("text field");
    case TypeKind::Enum:
    case TypeKind::Variant:
    case TypeKind::Pointer:
        return Inspector::tr("drop-down list");
    case TypeKind::Optional:
        return Inspector::tr("optional %1").arg(controlName(*type.elementType()));
    default:
        return Inspector::tr("group");
    }
}

QString rangeText(const Metadata& metadata)
{
    const auto end = [&](std::string_view clamp, std::string_view slider) {
        return fromBytes(metadata.value(metadata.contains(clamp) ? clamp : slider));
    };
    const QString low = end("ClampMin", "UIMin");
    const QString high = end("ClampMax", "UIMax");
    if (low.isEmpty() && high.isEmpty())
        return {};
    const QString range = low.isEmpty() ? Inspector::tr("up to %1").arg(high)
        : high.isEmpty()                ? Inspector::tr("from %1").arg(low)
                                        : Inspector::tr("%1 to %2").arg(low, high);
    return (range + u' ' + fromBytes(metadata.value("Units"))).trimmed();
}

QString escaped(const QString& text)
{
    return text.toHtmlEscaped().replace(u'\n', QLatin1String("<br>"));
}

/// A pointer to something that the property does not own.
bool isLink(const Type* type, const Metadata& metadata)
{
    return type && isReference(*type) && !metadata.flag("Instanced");
}

/// Drops passwords, and the contents of what members only point at: a paste would write those
/// into whatever the other object points at.
void dropUncopied(ValueTree& tree)
{
    std::erase_if(tree.children, [&](const ValueTree& child) {
        if (tree.form != ValueTree::Form::Members || !child.property)
            return false;
        const Type& type = child.property->type();
        const Metadata metadata = child.property->metadata().over(type.metadata());
        return isPassword(metadata)
            || (child.form == ValueTree::Form::Held && isLink(&type, metadata));
    });
    for (ValueTree& child : tree.children)
        dropUncopied(child);
}

Result copyValue(const PropertyHandle& handle, TextLevel level, std::string& text)
{
    if (isPassword(handle.metadata()))
        return Result::failure(Inspector::tr("A password is not copied.").toStdString());
    if (handle.isMixed())
        return Result::failure(Inspector::tr("The objects' values differ.").toStdString());
    if (isLink(handle.type(), handle.metadata()) && handle.contentType()) {
        text = '&' + quote(handle.referencePath().value_or(handle.path()));
        return {};
    }
    return visitTrails(handle, [&](const Root& root, Trail& trail) {
        ValueTree tree = captureForText(root, trail);
        dropUncopied(tree);
        text = treeText(tree, level);
        return false;
    });
}

/// The names of the owner's members that have rows in a section.
std::vector<std::string> membersIn(const Row& section)
{
    std::vector<std::string> names;
    for (const Row* row : valuesIn(section)) {
        if (row->steps.empty())
            continue;
        const std::string& name = row->steps.front().text;
        if (names.empty() || names.back() != name)
            names.push_back(name);
        if (row->toggle && row->steps.size() == 1
            && std::ranges::find(names, row->toggle->name()) == names.end())
            names.push_back(row->toggle->name());
    }
    return names;
}

/// A section whose rows are members of one struct. Any other is copied and pasted as one value.
bool listsMembers(const Row& row)
{
    if (row.kind != Row::Kind::Section)
        return false;
    return !row.isPart() || (row.type->kind() == TypeKind::Struct && !isGroup(*row.type));
}

} // namespace

QString valueTextOf(const Row& row, const QLocale& locale)
{
    if (!row.isValue())
        return QStringLiteral("");
    if (isReference(*row.type)) {
        if (const std::optional<std::string> path = row.handle().referencePath())
            return referenceText(*path);
    }
    return summaryOf(row.handle(), locale);
}

QString spokenDescription(const Row& row, const QLocale& locale)
{
    if (!row.isValue())
        return row.kind == Row::Kind::Custom ? QString() : Inspector::tr("section");
    QStringList parts = {valueTextOf(row, locale), controlName(*row.type)};
    if (row.handle().isReadOnly())
        parts += Inspector::tr("read-only");
    if (row.isChanged())
        parts += Inspector::tr("changed");
    if (row.problem)
        parts += row.problem->message;
    return parts.join(QLatin1String(", "));
}

QString toolTipOf(const Row& row)
{
    if (row.isPart())
        return plainToolTip(fromBytes(row.handle().metadata().value("ToolTip")));
    if (!row.isValue())
        return {};
    const Metadata metadata = row.handle().metadata();
    QString tip = QLatin1String("<qt><b>") + escaped(row.label()) + QLatin1String("</b>");
    if (const std::string doc(metadata.value("ToolTip"));
        !doc.empty() && (row.property || row.overrides.contains("ToolTip")))
        tip += QLatin1String("<br>")
            + escaped(row.property ? translated(row.property->declaringType(), doc)
                                   : fromBytes(doc));
    tip += QLatin1String("<table style='margin-top:4px'>");
    const auto addLine = [&](const QString& name, const QString& value) {
        if (!value.isEmpty()) {
            tip += QStringLiteral("<tr><td><i>%1</i>&nbsp;&nbsp;</td><td>%2</td></tr>")
                       .arg(escaped(name), escaped(value));
        }
    };
    addLine(Inspector::tr("Type"), QString::fromStdString(row.type->name()));
    addLine(Inspector::tr("Range"), rangeText(metadata));
    if (hasPublicPath(row))
        addLine(Inspector::tr("Path"), oneLine(row.path()));
    addLine(Inspector::tr("Read-only"), QString::fromStdString(row.handle().editability().cause()));
    return tip + QLatin1String("</table></qt>");
}

QString plainToolTip(const QString& text)
{
    return text.isEmpty() ? text : QLatin1String("<qt>") + escaped(text) + QLatin1String("</qt>");
}

bool hasPublicPath(const Row& row)
{
    const bool isInSet = row.kind == Row::Kind::Entry && row.ownLabel.isNull();
    return row.isValue() && !row.steps.empty() && !(isInSet && isPassword(row.handle().metadata()));
}

std::vector<const Row*> valuesIn(const Row& section)
{
    std::vector<const Row*> values;
    for (const auto& child : section.children) {
        if (child->isValue())
            values.push_back(child.get());
        else if (child->kind == Row::Kind::Section)
            std::ranges::copy(valuesIn(*child), std::back_inserter(values));
    }
    return values;
}

Result copyText(const Row& row, std::string& text)
{
    if (!listsMembers(row))
        return copyValue(row.handle(), TextLevel::Top, text);
    text.clear();
    for (const std::string& name : membersIn(row)) {
        const PropertyHandle member = row.handle().member(name);
        std::string value;
        if (member.isValid() && member.type()->kind() != TypeKind::Opaque
            && copyValue(member, TextLevel::Nested, value))
            text += (text.empty() ? "" : ",") + name + '=' + value;
    }
    text = '(' + text + ')';
    return {};
}

Result pasteInto(const Row& row, std::string_view text)
{
    // The paste may remove the row, and its handle with it.
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
    const PropertyHandle handle = row.handle();
    if (row.isValue() && isLink(row.type, handle.metadata()) && !trimmed(text).starts_with('&')
        && !equalsIgnoringCase(trimmed(text), "None")) {
        return Result::failure(
            Inspector::tr("A reference takes only a copied reference, or None.").toStdString());
    }
    if (!listsMembers(row))
        return pasteText(handle, text);

    const std::vector<std::string> names = membersIn(row);
    std::string own;
    const Result parsed = visitTrails(handle, [&](const Root&, Trail& trail) {
        walkIntoContents(trail);
        ValueTree tree = parseValueText(text, *trail.value().type(), {}, trail.value());
        std::erase_if(tree.children, [&](const ValueTree& member) {
            return !member.property
                || std::ranges::find(names, member.property->name()) == names.end();
        });
        if (tree.children.empty())
            throw Failure(Inspector::tr("The text has no value for this section.").toStdString());
        own = treeText(tree);
        return false;
    });
    return parsed ? pasteText(handle, own) : parsed;
}

} // namespace inspeqt::detail
