// What RowModel says of a row, role by role.

#include "inspector/rowmodel.h"
#include "model/cells/decoration.h"
#include "model/listing.h"
#include "model/rowtext.h"
#include "types/typedata.h"

namespace inspeqt::detail {

namespace {

QVariant checkState(const Row& row)
{
    const Type* type =
        row.isValue() && isUntyped(*row.type) ? row.handle().contentType() : row.type.get();
    if (!row.isValue() || !type || type->kind() != TypeKind::Bool)
        return {};
    const std::optional<bool> value = row.handle().value<bool>();
    if (!value)
        return Qt::PartiallyChecked;
    return *value ? Qt::Checked : Qt::Unchecked;
}

QVariant severityOf(const Row& row, const ProblemIndex& marks)
{
    ProblemCount count = marks.countAt(row);
    count += marks.countUnder(row);
    if (row.problem)
        ++count.bySeverity[row.problem->severity];
    const std::optional<Diagnostic::Severity> worst = count.worst();
    return worst ? QVariant(static_cast<int>(*worst)) : QVariant();
}

} // namespace

QVariant RowModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const auto busy = markBusy();
    const Row& row = rowAt(index);
    switch (role) {
    case Qt::DisplayRole:
    case Qt::AccessibleTextRole:
        return index.column() == 0 ? row.label() : valueTextOf(row, m_context.locale);
    case Qt::AccessibleDescriptionRole:
        return spokenDescription(row, m_context.locale, m_context.marks);
    case Qt::ToolTipRole:
        return toolTipOf(row, m_context);
    case Qt::CheckStateRole:
        if (index.column() == 1)
            return checkState(row);
        findHeadingToggle(rowAt(index), m_context);
        return row.headingToggle ? checkState(*row.headingToggle) : QVariant();
    case Qt::DecorationRole: {
        const QIcon icon = index.column() > 0 ? QIcon()
            : row.cell && !row.call           ? QIcon(row.cell->icon)
                                              : iconOf(row, m_context);
        return icon.isNull() ? QVariant() : QVariant(icon);
    }
    case Inspector::SeverityRole:
        return severityOf(row, m_context.marks);
    case Inspector::PartialRole:
        return row.isPartial();
    case Inspector::PathRole:
        return QString::fromStdString(row.path());
    case Inspector::ErrorRole:
        return row.problem ? row.problem->message : m_context.marks.at(row);
    case Inspector::ChangedRole:
        return row.isChanged();
    default:
        return {};
    }
}

QVariant RowModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return section == 0 ? Inspector::tr("Property") : Inspector::tr("Value");
}

} // namespace inspeqt::detail
