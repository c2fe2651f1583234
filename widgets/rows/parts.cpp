// The rows of a group: a section for each part, and the host's actions.

#include "editors/celldata.h"
#include "rows/listing.h"
#include "rows/values.h"
#include "types/names.h"

namespace inspeqt::detail {

namespace {

std::vector<SectionAction> actionsOf(const EditorCell& cell)
{
    const EditorHost* host = ContextData::of(cell).livingHost();
    return sectionActionsFor(cell.handle(), host->subject(), cell.view());
}

CellPart addButton(EditorCell& cell, const SectionAction& action)
{
    return cell.addButton(action.text, [run = action.run](const EditorContext&) { return run(); })
        .setEnabled(true);
}

void editHeading(EditorCell& cell)
{
    for (const SectionAction& action : actionsOf(cell)) {
        if (action.glyph != CellGlyph::None)
            addButton(cell, action).setGlyph(action.glyph);
    }
}

void editAdditions(EditorCell& cell)
{
    const std::vector<SectionAction> actions = actionsOf(cell);
    if (actions.size() == 1) {
        addButton(cell, actions.front()).setStretch(1);
        return;
    }
    std::vector<CellChoice> choices;
    choices.reserve(actions.size());
    for (const SectionAction& action : actions)
        choices.push_back({action.text, action.run});
    cell.addChoice(Inspector::tr("Add…"), [choices] { return choices; }).setEnabled(true);
}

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
std::unique_ptr<Row> partSection(Row& group, const Property& part, const Subject& subject)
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
    if (contents.types.empty() || section->overrides.flag("Hidden")
        || (subject.propertyFilter && !subject.propertyFilter(section->handle())))
        return nullptr;
    if (subject.sectionActions)
        section->editor = editHeading;
    section->children = listContents(*section, contents, subject);
    nameWithin(section->key, section->children);
    return section;
}

} // namespace

std::vector<SectionAction> sectionActionsFor(const PropertyHandle& handle, const Subject& subject,
                                             QWidget* view)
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

Rows listParts(Row& row, const Contents& contents, const Subject& subject)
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
