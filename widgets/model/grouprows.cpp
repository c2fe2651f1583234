// The rows of a group: a section for each part, and the host's actions.

#include "base/names.h"
#include "model/cells/registrydata.h"
#include "model/listing.h"
#include "model/partialrows.h"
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

struct HeldPart
{
    const Property* property = nullptr;
    TargetSubset holders;
};

/// Each name that any of the groups has, once.
std::vector<HeldPart> partsOfAny(const PropertyHandle& groups)
{
    ObjectsByType objects(groups);
    std::vector<HeldPart> parts;
    std::map<std::string_view, std::vector<std::size_t>> typesWith;
    for (std::size_t i = 0; i < objects.types().size(); ++i) {
        for (const Property& part : objects.types()[i]->properties()) {
            std::vector<std::size_t>& types = typesWith[part.name()];
            if (types.empty())
                parts.push_back({&part, nullptr});
            types.push_back(i);
        }
    }
    for (HeldPart& part : parts)
        part.holders = objects.holdersOf(typesWith[part.property->name()]);
    return parts;
}

std::vector<HeldPart> partsToList(const Row& row, const Contents& contents,
                                  const InspectorContext& context)
{
    if (context.showsPartialRows && contents.types.size() > 1)
        return partsOfAny(row.handle());
    std::vector<HeldPart> parts;
    for (const Property& part : contents.types.front()->properties())
        parts.push_back({&part, nullptr});
    return parts;
}

/// Null unless the part is to be shown.
std::unique_ptr<Row> partSection(Row& group, const HeldPart& held, const InspectorContext& context)
{
    const Property& part = *held.property;
    auto section = makeRow(Row::Kind::Section, part.name());
    section->holders = held.holders;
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
    for (const HeldPart& part : partsToList(row, contents, context)) {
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
