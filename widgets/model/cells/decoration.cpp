#include "model/cells/decoration.h"

#include "base/failure.h"
#include "edit/handles/handledata.h"
#include "model/cells/registrydata.h"
#include "model/listing.h"
#include "model/values.h"
#include "types/specifierkeys.h"

#include <algorithm>

namespace inspeqt::detail {

namespace {

/// In heights of a field, for a decorator's field or list that does not say.
constexpr double decorationFieldWidth = 4;

/// `metadata` is in force for the row's value.
QIcon iconFor(const Row& row, const Metadata& metadata, const InspectorContext& context)
{
    if (!row.icon.isNull())
        return row.icon;
    // An element does not repeat the icon of its container.
    const bool isElement = row.kind == Row::Kind::Element || row.kind == Row::Kind::Entry;
    const Metadata& own = isElement ? row.overrides : metadata;
    if (own.contains(keys::Icon) || !row.isValue())
        return findIcon(own.value(keys::Icon), context);
    const Type* type = isHolder(*row.type) ? row.handle().contentType() : row.type.get();
    return type ? findIcon(type->metadata().value(keys::Icon), context) : QIcon();
}

/// It stands after a key or another box in the label's column, and Tab finds it there.
void addHeadingToggle(CellData& data, Row& row, EditorHost& host)
{
    const Row& toggle = *row.headingToggle;
    const PropertyHandle& handle = toggle.handle();
    if (!handle.isValid())
        return;
    ContextData context = host.contextOf(row);
    context.handle = handle;
    context.type = toggle.type;
    context.metadata = handle.metadata();
    context.isEditable = !handle.isReadOnly();
    const auto position =
        std::ranges::find_if_not(data.parts, &PartData::isLeading) - data.parts.begin();
    PartData& box = CellData::partOf(
        data.cellFor(context.publish()).addCheckBox(handle).setToolTip(toggle.label()));
    box.isLeading = box.isHeadingToggle = true;
    std::rotate(data.parts.begin() + position, data.parts.end() - 1, data.parts.end());
}

void makeDecoration(PartData& part, int decorator)
{
    part.decorator = decorator;
    part.isLeading = false;
    if (part.stretch <= 0)
        return;
    part.stretch = 0;
    if (part.kind != PartLook::Kind::Label && part.kind != PartLook::Kind::Button)
        part.width = part.kind == PartLook::Kind::Painted ? 1 : decorationFieldWidth;
}

/// One that throws adds nothing, and its message is shown under the row.
void runDecorators(CellData& data, const EditorContext& context, const EditorRegistry& own)
{
    int index = 0;
    for (const EditorFunction& decorate : decoratorsOf(own)) {
        const std::size_t first = data.parts.size();
        data.nesting = 0;
        EditorCell cell = data.cellFor(context);
        if (const Result ran = tryRun([&] { decorate(cell); }); !ran) {
            data.parts.erase(data.parts.begin() + static_cast<std::ptrdiff_t>(first),
                             data.parts.end());
            data.note = QString::fromStdString(ran.cause());
        }
        for (std::size_t i = first; i < data.parts.size(); ++i)
            makeDecoration(data.parts[i], index);
        ++index;
    }
}

} // namespace

std::shared_ptr<CellData> buildDecoratedCell(Row& row, EditorHost& host)
{
    const InspectorContext& panel = host.inspectorContext();
    findHeadingToggle(row, panel);
    std::shared_ptr<CellData> data = CellData::build(row, host);
    const std::optional<EditorContext> context = data->rowContext;
    if (data->icon.isNull() && !row.call)
        data->icon = iconFor(row, context ? context->metadata() : row.overrides, panel);
    const auto decorate = [&] {
        if (row.headingToggle)
            addHeadingToggle(*data, row, host);
        if (context && !row.button())
            runDecorators(*data, *context, panel.editors);
    };
    if (context || row.headingToggle)
        tryRun([&] { readTogether(row.handle(), decorate); });
    return data;
}

QIcon iconOf(const Row& row, const InspectorContext& context)
{
    const bool hasOwnValue = row.isValue() || row.isGroupPart();
    return iconFor(row, hasOwnValue ? row.handle().metadata() : row.overrides, context);
}

} // namespace inspeqt::detail
