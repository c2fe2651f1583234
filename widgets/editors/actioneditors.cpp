// The cells of rows that do something and show no value: buttons, and the host's actions.

#include "editors/builtineditors.h"
#include "model/buttons.h"
#include "model/cells/celldata.h"
#include "model/cells/registrydata.h"
#include "model/listing.h"
#include "model/messages.h"
#include "types/specifierkeys.h"

namespace inspeqt::detail {

namespace {

/// A row under this one whose typed text awaits correction; else null.
const Row* unfinishedUnder(const Row& row)
{
    for (const auto& child : row.children) {
        if (child->problem && !child->problem->typedText.isNull())
            return child.get();
        if (const Row* found = unfinishedUnder(*child))
            return found;
    }
    return nullptr;
}

Result pressButton(const EditorContext& context)
{
    const Row* row = ContextData::of(context).row.get();
    if (!row)
        return {};
    if (const Row* unfinished = unfinishedUnder(*row))
        return refusal(Tr::tr("Correct “%1” first.").arg(unfinished->label()));
    // The function may remove its own row.
    return std::shared_ptr(row->call)->press();
}

std::vector<SectionAction> actionsOf(const EditorCell& cell)
{
    return sectionActionsFor(cell.handle(), ContextData::of(cell).livingHost()->inspectorContext());
}

CellPart addButton(EditorCell& cell, const SectionAction& action)
{
    return cell.addButton(action.text, [run = action.run](const EditorContext&) { return run(); })
        .setIcon(action.icon)
        .setEnabled(true);
}

void editButton(EditorCell& cell)
{
    const Row& row = *ContextData::of(cell).row.get();
    cell.addButton(row.label(), pressButton)
        .setIcon(row.icon.isNull()
                     ? cell.iconNamed(row.call->function().metadata().value(keys::Icon))
                     : row.icon)
        .setStretch(1)
        .setEnabled(static_cast<bool>(row.call->availability()));
    CellData& data = CellData::of(cell);
    data.label = data.canUnfold ? Tr::tr("Parameters") : QString();
    if (!row.call->answer().isEmpty())
        data.note = QStringLiteral("→ ") + row.call->answer();
}

void editHeading(EditorCell& cell)
{
    for (const SectionAction& action : actionsOf(cell)) {
        if (!action.icon.isNull())
            addButton(cell, action).setText({}).setToolTip(action.text);
        else if (action.glyph != CellGlyph::None)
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
        choices.push_back({.label = action.text, .apply = action.run, .icon = action.icon});
    cell.addChoice(Tr::tr("Add…"), [choices] { return choices; }).setEnabled(true);
}

} // namespace

void addActionEditors()
{
    editorFor(SpecialRow::Button) = editButton;
    editorFor(SpecialRow::GroupPartHeading) = editHeading;
    editorFor(SpecialRow::GroupFooter) = editAdditions;
}

} // namespace inspeqt::detail
