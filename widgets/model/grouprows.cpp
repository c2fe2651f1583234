// The rows of a group: a section for each part, and the host's actions.

#include "base/names.h"
#include "model/cells/registrydata.h"
#include "model/listing.h"
#include "model/values.h"
#include "types/specifierkeys.h"

namespace inspeqt::detail {

namespace {

/// A category within a part is a subcategory of the part.
void nameWithin(const std::string& part, const Rows& rows)
{
    for (const auto& row : rows) {
        if (row->isCategory()) {
            row->key = part + '|' + row->key;
            nameWithin(part, row->children);
        }
    }
}

/// Null unless the part is to be shown.
std::unique_ptr<Row> partSection(Row& group, const Property& part, const InspectorContext& context)
{
    auto section = makeRow(Row::Kind::Section, part.name());
    section->parent = &group;
    section->steps = {PathStep::member(part.name())};
    section->type = &part.type();
    section->ownLabel = translated(part.type(), inWords(part.name()));
    section->opensAtFirst = section->isListed = true;
    const Contents contents = contentsOf(section->handle());
    if (contents.hasOverrides)
        section->overrides = overridesOf(section->handle());
    if (contents.types.empty() || section->overrides.flag(keys::Hidden)
        || (context.propertyFilter && !context.propertyFilter(section->handle())))
        return nullptr;
    if (context.sectionActions)
        section->editor = editorFor(SpecialRow::GroupPartHeading);
    section->children = listContents(*section, contents, context);
    nameWithin(section->key, section->children);
    return section;
}

} // namespace

std::vector<SectionAction> sectionActionsFor(const PropertyHandle& handle,
                                             const InspectorContext& context)
{
    if (!context.sectionActions || context.session.isReadOnly())
        return {};
    return context.sectionActions(handle);
}

Rows listGroupParts(Row& row, const Contents& contents, const InspectorContext& context)
{
    // Sections are listed with their owner, and what a part holds may change.
    row.isVolatile = true;
    Rows rows;
    for (const Property& part : contents.types.front()->properties()) {
        if (std::unique_ptr<Row> section = partSection(row, part, context))
            adopt(row, rows, std::move(section));
    }
    if (row.kind == Row::Kind::Root && !sectionActionsFor(row.handle(), context).empty()) {
        Row& additions = adopt(row, rows, makeRow(Row::Kind::Custom, "|add"));
        additions.editor = editorFor(SpecialRow::GroupFooter);
    }
    return rows;
}

} // namespace inspeqt::detail
