// The editors for untyped JSON: each value is one row, whatever its kind.

#include "edit/handles/handledata.h"
#include "editors/qteditors.h"
#include "model/cells/celldata.h"
#include "model/cells/registrydata.h"
#include "model/messages.h"
#include "model/summary.h"
#include "model/untypedrows.h"
#include "model/values.h"
#include "types/access.h"
#include "types/specifierkeys.h"

#include <QWidget>

namespace inspeqt::detail {

namespace {

/// In heights of a field.
constexpr double kindPickerWidth = 1.4;

QString kindSymbol(const Type& kind)
{
    switch (kind.kind()) {
    case TypeKind::Bool:
        return QStringLiteral("t/f");
    case TypeKind::Real:
        return QStringLiteral("123");
    case TypeKind::String:
        return QStringLiteral("abc");
    case TypeKind::Array:
        return QStringLiteral("[ ]");
    case TypeKind::Map:
        return QStringLiteral("{ }");
    default:
        return QStringLiteral("null");
    }
}

std::vector<CellChoice> kindChoices(const PropertyHandle& handle)
{
    const Type* held = handle.contentType();
    std::vector<CellChoice> choices;
    for (const Type* kind : handle.typeChoices()) {
        choices.push_back({kindLabel(*kind),
                           [=] { return kind == held ? Result() : handle.setContentType(kind); },
                           checkedIf(kind == held), kindSymbol(*kind)});
    }
    return choices;
}

void addKindPicker(EditorCell& cell, const Type* kind)
{
    CellPart picker = cell.addChoice(kind ? kindSymbol(*kind) : QStringLiteral("…"),
                                     std::bind_front(kindChoices, cell.handle()));
    picker.setWidth(kindPickerWidth)
        .setToolTip(Tr::tr("Kind: %1").arg(kind ? kindLabel(*kind) : mixedText()));
    PartData& part = CellData::partOf(picker);
    part.isTag = true;
    part.isTabStop = false;
}

std::vector<CellChoice> formChoices(const PropertyHandle& handle)
{
    std::vector<CellChoice> choices;
    for (const SchemaProvider::Form& form : formsOf(handle)) {
        choices.push_back({oneLine(form.label),
                           [handle, index = choices.size(), isCurrent = form.isCurrent] {
                               return isCurrent ? Result() : chooseForm(handle, index);
                           },
                           checkedIf(form.isCurrent),
                           {},
                           fromBytes(form.toolTip)});
    }
    return choices;
}

/// False if the picker says all that there is to say of the value.
bool addFormPicker(EditorCell& cell, const std::vector<SchemaProvider::Form>& forms)
{
    const auto current = std::ranges::find_if(forms, &SchemaProvider::Form::isCurrent);
    const bool isKnown = current != forms.end();
    cell.addChoice(isKnown ? oneLine(current->label) : QString(),
                   std::bind_front(formChoices, cell.handle()))
        .setPlaceholder(Tr::tr("Choose…"));
    return !isKnown || !current->isConstant;
}

Result appendChild(const EditorContext& context)
{
    const PropertyHandle& handle = context.handle();
    Result added = handle.append();
    if (EditorHost* host = ContextData::of(context).livingHost(); added && host)
        host->showAdded(childAt(handle, handle.size() - 1), EditorHost::Focus::Key);
    return added;
}

QString additionText(const Type& container)
{
    return isKeyed(container) ? Tr::tr("Add Member") : Tr::tr("Add Element");
}

PartData& addDimLabel(EditorCell& cell, const QString& text)
{
    PartData& part = CellData::partOf(cell.addLabel(text).setStretch(1));
    part.isDimmed = true;
    return part;
}

/// Keeps a row in line with those that have a part there.
void addGap(EditorCell& cell, double heights)
{
    cell.addLabel({}).setWidth(heights);
}

void addPlusButton(EditorCell& cell, const QString& text, CellPart::Action action)
{
    CellData::partOf(cell.addButton(text, std::move(action)).setGlyph(CellGlyph::Add)).isTabStop =
        false;
}

/// What is typed in place of a null chooses the kind.
void addNullField(EditorCell& cell)
{
    const PropertyHandle& handle = cell.handle();
    cell.addField(typeOf<std::string>(), {}, std::vector<std::string>(handle.targets().size()),
                  std::bind_front(&PropertyHandle::setTexts, handle))
        .setPlaceholder(QStringLiteral("null"));
}

void addTextEditor(EditorCell& cell, const Type& string)
{
    const std::string text = cell.handle().value<std::string>().value_or(std::string());
    const std::string_view format = cell.metadata().value(keys::Format);
    ContextData data = ContextData::of(cell);
    if (text.find('\n') != std::string::npos)
        data.metadata = data.metadata.withFallback({{keys::MultiLine, ""}});
    if (format.starts_with("color") && !isPassword(data.metadata))
        addColorTextSwatch(cell);
    CellData::of(cell).cellFor(data.publish()).addContentEditor(string);

    PartData& last = CellData::of(cell).parts.back();
    if (last.isTyped() && !format.empty())
        last.placeholder = format == "date" ? QStringLiteral("YYYY-MM-DD")
            : format == "date-time"         ? QStringLiteral("YYYY-MM-DDThh:mm:ssZ")
            : format == "time"              ? QStringLiteral("hh:mm:ssZ")
                                            : oneLine(format);
    if (last.isTyped() && !last.isMasked && !last.canBrowse()
        && (format == "date" || format == "date-time")) {
        last.browse = [suffix = format == "date" ? "" : "T00:00:00Z"](
                          const EditorContext& context) { return pickDayOfText(context, suffix); };
        last.glyph = CellGlyph::More;
    }
}

void addScalarParts(EditorCell& cell, const Type& kind)
{
    if (kind.kind() == TypeKind::String) {
        addTextEditor(cell, kind);
    } else if (isScalar(kind)) {
        cell.addContentEditor(kind);
        if (kind.kind() == TypeKind::Bool)
            addDimLabel(cell, summaryOf(cell.handle(), cell.view()->locale()));
    } else {
        addNullField(cell);
    }
}

Result addAbsentMember(const EditorContext& context)
{
    const ContextData& data = ContextData::of(context);
    const Row* row = data.row.get();
    if (!row)
        return {};
    const std::string key = row->steps.front().text;
    Result added = context.handle().insertKey(key);
    if (added && data.livingHost())
        data.host->showAdded(context.handle().member(key), EditorHost::Focus::Value);
    return added;
}

void editAbsentMember(EditorCell& cell)
{
    const Metadata& metadata = ContextData::of(cell).row.get()->overrides;
    QString text = metadata.flag(keys::Required) ? Tr::tr("Required") : Tr::tr("Not set");
    if (metadata.contains(keys::Default))
        text = Tr::tr("%1 (default: %2)").arg(text, oneLine(metadata.value(keys::Default)));
    PartData& label = addDimLabel(cell, {});
    label.placeholder = text;
    if (!cell.isEditable())
        return;
    label.action = addAbsentMember;
    label.isFlat = true;
    label.isTabStop = false;
    addPlusButton(cell, Tr::tr("Add"), addAbsentMember);
}

void editRootForm(EditorCell& cell)
{
    addFormPicker(cell, formsOf(cell.handle()));
    addGap(cell, kindPickerWidth);
    addGap(cell, 1);
}

void editRootEnd(EditorCell& cell)
{
    CellData::of(cell).label = summaryOf(cell.handle(), cell.view()->locale());
    cell.addButton(additionText(cell.type()), appendChild).setStretch(1);
    addKindPicker(cell, &cell.type());
    addGap(cell, 1);
}

} // namespace

void editUntypedValue(EditorCell& cell)
{
    const Type* kind = cell.handle().contentType();
    const std::vector<SchemaProvider::Form> forms = formsOf(cell.handle());
    const bool needsEditor = forms.empty() || addFormPicker(cell, forms);
    if (!kind) {
        // Such as binary data, or an alias inside its own anchor.
        const Result read = visitResolved(cell.handle(), [](const Root&, ResolvedPath& resolved) {
            return static_cast<bool>(innermost(resolved.value()));
        });
        addDimLabel(cell, read ? QString() : fromBytes(read.cause())).isMixed = bool(read);
    } else if (isContainer(*kind)) {
        if (forms.empty())
            addDimLabel(cell, previewOf(cell.handle(), cell.view()->locale()));
        if (ContainerRights(cell.handle()).canAdd) {
            addPlusButton(cell, additionText(*kind), appendChild);
            CellData::of(cell).parts.back().isOnDemand = cell.handle().size() > 0;
        }
    } else if (needsEditor) {
        addScalarParts(cell, *kind);
    }
    addKindPicker(cell, kind);
}

void addUntypedEditors()
{
    editorFor(SpecialRow::AbsentMember) = editAbsentMember;
    editorFor(SpecialRow::RootForm) = editRootForm;
    editorFor(SpecialRow::RootFooter) = editRootEnd;
}

} // namespace inspeqt::detail
