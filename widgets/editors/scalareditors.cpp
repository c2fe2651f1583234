// The editors for bools, numbers, strings, enums and flags.

#include "editors/builtineditors.h"
#include "model/cells/celldata.h"
#include "model/cells/offers.h"
#include "model/messages.h"
#include "model/summary.h"
#include "model/values.h"
#include "types/scalars.h"
#include "types/specifierkeys.h"

#include <QWidget>

#include <bit>

namespace inspeqt::detail {

namespace {

/// The value text of an integer or an enum with these bits.
std::string textOfBits(const Type& type, std::uint64_t bits)
{
    const std::uint64_t sign = minimumOf(type).magnitude;
    bits &= bitsOf(type);
    return (bits & sign) != 0 ? std::to_string(static_cast<std::int64_t>(bits | ~bitsOf(type)))
                              : std::to_string(bits);
}

CellChoice choiceFor(const Type& names, const Enumerator& enumerator)
{
    return {.label = translated(names, enumerator.displayName()),
            .apply = {},
            .name = QString::fromStdString(enumerator.name),
            .toolTip = translated(names, std::string(enumerator.metadata.value(keys::ToolTip)))};
}

std::vector<CellChoice> enumChoices(const EditorContext& context)
{
    const Type& type = context.type();
    const std::vector<std::uint64_t> values = integerBits(context.handle());
    std::vector<CellChoice> choices;
    for (const Enumerator& enumerator : offeredEnumerators(type, context.metadata())) {
        const auto bits = static_cast<std::uint64_t>(enumerator.value);
        CellChoice& choice = choices.emplace_back(choiceFor(type, enumerator));
        choice.state =
            checkedIf(!values.empty() && std::ranges::count(values, bits) == std::ssize(values));
        choice.apply = [handle = context.handle(), text = textOfBits(type, bits)] {
            return handle.setText(text);
        };
    }
    return choices;
}

Qt::CheckState flagState(const std::vector<std::uint64_t>& values, std::uint64_t flag)
{
    const auto hasAll = [flag](std::uint64_t bits) {
        return flag == 0 ? bits == 0 : (bits & flag) == flag;
    };
    if (!values.empty() && std::ranges::all_of(values, hasAll))
        return Qt::Checked;
    return std::ranges::any_of(values, [flag](std::uint64_t bits) { return (bits & flag) != 0; })
        ? Qt::PartiallyChecked
        : Qt::Unchecked;
}

/// Each object keeps its other bits. The flag 0 stands for none at all.
Result toggleFlag(const EditorContext& context, std::uint64_t flag)
{
    std::vector<std::uint64_t> values = integerBits(context.handle());
    const bool wasSet = flagState(values, flag) == Qt::Checked;
    values.resize(context.handle().targets().size());
    std::vector<std::string> texts;
    texts.reserve(values.size());
    for (const std::uint64_t bits : values)
        texts.push_back(textOfBits(context.type(),
                                   flag == 0    ? 0
                                       : wasSet ? bits & ~flag
                                                : bits | flag));
    return context.handle().setTexts(texts);
}

std::vector<CellChoice> flagChoices(const EditorContext& context)
{
    const std::vector<std::uint64_t> values = integerBits(context.handle());
    const std::uint64_t mask = bitsOf(context.type());
    std::vector<CellChoice> choices;
    const auto add = [&](CellChoice choice, std::uint64_t flag) {
        choice.state = flagState(values, flag);
        choice.apply = [context, flag] { return toggleFlag(context, flag); };
        choices.push_back(std::move(choice));
    };
    if (const Type* names = namingEnum(context.type(), context.metadata())) {
        for (const Enumerator& enumerator : offeredEnumerators(*names, context.metadata()))
            add(choiceFor(*names, enumerator), static_cast<std::uint64_t>(enumerator.value) & mask);
    } else {
        for (int bit = 0; bit < std::popcount(mask); ++bit)
            add({Tr::tr("Bit %1").arg(bit), {}}, std::uint64_t(1) << bit);
    }
    return choices;
}

std::vector<CellChoice> optionChoices(const EditorContext& context)
{
    const PropertyHandle& handle = context.handle();
    const auto current = scalarTexts(handle);
    const bool isString = context.type().kind() == TypeKind::String;
    std::vector<std::string> options = handle.options();
    if (mayBeNone(context.type()) && !context.metadata().flag(keys::NoClear))
        options.emplace(options.begin());
    const QString emptyLabel = mayBeNone(context.type()) ? noneText() : QStringLiteral("\"\"");
    std::vector<CellChoice> choices;
    for (const std::string& option : options) {
        choices.push_back(
            {option.empty() ? emptyLabel : oneLine(option), [handle, option, isString] {
                 return isString ? handle.setValue(option) : handle.setText(option);
             }});
        choices.back().name = fromBytes(option);
        if (std::ranges::all_of(current, [&](const auto& text) { return text == option; }))
            choices.back().state = Qt::Checked;
    }
    return choices;
}

/// The bits of a typed number or name.
std::optional<std::uint64_t> bitsOfWord(const EditorContext& context, const QString& word)
{
    bool isNumber = false;
    const int base = word.contains(u'x', Qt::CaseInsensitive) ? 16 : 10;
    const std::uint64_t number = word.startsWith(u'-')
        ? static_cast<std::uint64_t>(word.toLongLong(&isNumber, base))
        : word.toULongLong(&isNumber, base);
    if (isNumber)
        return number;
    const Type* names = namingEnum(context.type(), context.metadata());
    for (int bit = 0; !names && bit < 64; ++bit) {
        if (word == Tr::tr("Bit %1").arg(bit))
            return std::uint64_t(1) << bit;
    }
    for (const Enumerator& enumerator :
         names ? names->enumerators() : std::span<const Enumerator>()) {
        const CellChoice choice = choiceFor(*names, enumerator);
        if (word.compare(choice.name, Qt::CaseInsensitive) == 0
            || word.compare(choice.label, Qt::CaseInsensitive) == 0)
            return static_cast<std::uint64_t>(enumerator.value);
    }
    return std::nullopt;
}

/// Sets the whole value from what was typed into a list: a name, a number, or flags joined by "|".
Result writeTyped(const EditorContext& context, std::span<const std::string> texts, EditPhase phase)
{
    const QString typed = texts.empty() ? QString() : fromBytes(texts.front());
    const PropertyHandle& handle = context.handle();
    const bool isFlags = takesFlags(context.type(), context.metadata());
    const bool isNone = typed.compare(noneText(), Qt::CaseInsensitive) == 0;
    if (isNone && handle.type() && handle.type()->kind() == TypeKind::Optional)
        return handle.setValue(std::nullopt, phase);
    if (isNone && isFlags)
        return handle.setText("0", phase);
    std::uint64_t bits = 0;
    for (const QString& word : isFlags ? typed.split(u'|') : QStringList(typed)) {
        const std::optional<std::uint64_t> found = bitsOfWord(context, word.trimmed());
        const std::uint64_t beyond = found.value_or(0) & ~bitsOf(context.type());
        if (!found || (beyond != 0 && beyond != ~bitsOf(context.type()))
            || !offersBits(context.type(), context.metadata(), *found))
            return noSuchChoice(word);
        bits |= *found;
    }
    return handle.setText(textOfBits(context.type(), bits), phase);
}

/// Shows the value in a list's box, and lets value text that is no choice's name be typed.
void describeList(const EditorCell& cell, CellPart list)
{
    const PropertyHandle& handle = cell.handle();
    CellData::partOf(list).isMixed = handle.isMixed();
    if (handle.contentType())
        list.setText(summaryOf(handle, cell.view()->locale()));
    else
        list.setPlaceholder(Tr::tr("Not set"));
    if (!cell.metadata().contains(keys::GetOptions))
        list.setWriter(std::bind_front(writeTyped, EditorContext(cell)));
}

void editFlags(EditorCell& cell)
{
    describeList(cell, cell.addChecklist({}, std::bind_front(flagChoices, EditorContext(cell))));
}

void editEnum(EditorCell& cell)
{
    if (takesFlags(cell.type(), cell.metadata()))
        editFlags(cell);
    else if (cell.type().enumerators().empty())
        cell.addField(cell.handle());
    else
        describeList(cell, cell.addChoice({}, std::bind_front(enumChoices, EditorContext(cell))));
}

void editOptions(EditorCell& cell)
{
    CellPart list = cell.addChoice({}, std::bind_front(optionChoices, EditorContext(cell)));
    describeList(cell, mayBeNone(cell.type()) ? list.setPlaceholder(noneText()) : list);
}

} // namespace

void addScalarEditors(EditorRegistry& registry)
{
    registry.addForKind(TypeKind::Bool, [](EditorCell& cell) { cell.addCheckBox(cell.handle()); });
    for (const TypeKind kind : {TypeKind::Integer, TypeKind::Real, TypeKind::String})
        registry.addForKind(kind, [](EditorCell& cell) { cell.addField(cell.handle()); });
    registry.addForKind(TypeKind::Enum, editEnum);
    const auto isBitmask = [](const EditorContext& context) {
        const Metadata& metadata = context.metadata();
        return context.type().kind() == TypeKind::Integer
            && (metadata.flag(keys::Bitmask) || metadata.contains(keys::BitmaskEnum));
    };
    registry.addWhere(isBitmask, editFlags);
    const auto hasOptions = [](const EditorContext& context) {
        return isScalar(context.type()) && context.metadata().contains(keys::GetOptions);
    };
    registry.addWhere(hasOptions, editOptions);
}

} // namespace inspeqt::detail
