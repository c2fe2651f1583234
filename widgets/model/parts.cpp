// The rows of a group: a section for each part, and the host's actions.

#include "base/names.h"
#include "model/listing.h"
#include "model/roweditors.h"
#include "model/values.h"
#include "types/specifierkeys.h"

#include <QPointer>

namespace inspeqt::detail {

namespace {

/// A category within a part is a subcategory of the part.
void nameWithin(const std::string& part, const Rows& rows)
{
    for (const auto& row : rows) {
        if (row->kind == Row::Kind::Section && row->group == Row::Group::Category) {
            row->key = part + '|' + row->key;
            nameWithin(part, row->children);
        }
    }
}

/// Null unless the part is to be shown.
std::unique_ptr<Row> partSection(Row& group, const Property& part, const InspectorContext& subject)
{
    auto section = std::make_unique<Row>();
    section->kind = Row::Kind::Section;
    section->parent = &group;
    section->key = part.name();
    section->steps = {PathStep::member(part.name())};
    section->type = &part.type();
    section->ownLabel = translated(part.type(), inWords(part.name()));
    section->opensAtFirst = section->isListed = true;
    const Contents contents = contentsOf(section->handle());
    if (contents.hasOverrides)
        section->overrides = overridesOf(section->handle());
    if (contents.types.empty() || section->overrides.flag(keys::Hidden)
        || (subject.propertyFilter && !subject.propertyFilter(section->handle())))
        return nullptr;
    if (subject.sectionActions)
        section->editor = editHeading;
    section->children = listContents(*section, contents, subject);
    nameWithin(section->key, section->children);
    return section;
}

} // namespace

std::vector<SectionAction> sectionActionsFor(const PropertyHandle& handle,
                                             const InspectorContext& subject, QWidget* view)
{
    if (!subject.sectionActions || subject.session.isReadOnly())
        return {};
    std::vector<SectionAction> actions = subject.sectionActions(handle);
    std::erase_if(actions, [](const SectionAction& action) { return !action.run; });
    const QPointer<Inspector> panel = qobject_cast<Inspector*>(view->parentWidget());
    for (SectionAction& action : actions) {
        action.run = [panel, run = std::move(action.run)] {
            // The action may remove its own section, and this function with it.
            const auto [kept, work] = std::pair(panel, run);
            Result result = work();
            if (kept)
                kept->refresh();
            return result;
        };
    }
    return actions;
}

Rows listParts(Row& row, const Contents& contents, const InspectorContext& subject)
{
    // Sections are listed with their owner, and what a part holds may change.
    row.isVolatile = true;
    Rows rows;
    for (const Property& part : contents.types.front()->properties()) {
        if (std::unique_ptr<Row> section = partSection(row, part, subject))
            adopt(row, rows, std::move(section));
    }
    if (row.kind == Row::Kind::Root && subject.sectionActions && !subject.session.isReadOnly()
        && !subject.sectionActions(row.handle()).empty()) {
        Row& additions = adopt(row, rows, std::make_unique<Row>());
        additions.kind = Row::Kind::Custom;
        additions.key = "|add";
        additions.editor = editAdditions;
    }
    return rows;
}

} // namespace inspeqt::detail
