// Editor = "Vector": two to four numbers on one line.

#include "controls/theme.h"
#include "editors/builtineditors.h"
#include "model/cells/components.h"
#include "model/messages.h"
#include "model/values.h"
#include "types/specifierkeys.h"

namespace inspeqt::detail {
namespace {

using Objects = std::vector<Components::Texts>;

/// The lock on a vector's proportions, which is kept with its row.
struct RatioLock
{
    static RatioLock of(const EditorContext& context)
    {
        return context.state(QStringLiteral("ratioLock")).value<RatioLock>();
    }
    void keep(const EditorContext& context) const
    {
        context.setState(QStringLiteral("ratioLock"), QVariant::fromValue(*this));
    }

    bool isOn = false;
    /// While the vectors are still as the lock `left` them, they are scaled from `start`. So
    /// rounding does not add up in a drag, and the proportions survive a pass through zero.
    Objects start = {};
    Objects left = {};
};

/// Makes `texts[axis]` equal to `value`, and scales the other components by as much.
Result scale(const Components& vector, Components::Texts& texts, std::size_t axis,
             const std::string& value)
{
    const bool isNull =
        std::ranges::all_of(texts, [](const auto& text) { return numberIn(text) == 0; });
    const bool hasRatio = numberIn(texts[axis]) != 0;
    const std::string formula = isNull ? "1*" + value : "*=" + value + '/' + texts[axis];
    for (std::size_t index = 0; index < texts.size(); ++index) {
        if (index == axis) {
            texts[index] = value;
        } else if (isNull || hasRatio) {
            const NumberField plain(vector.property(index).type(), {});
            if (Result result = plain.read(formula, std::string(texts[index]), texts[index]);
                !result)
                return result;
        }
    }
    return {};
}

/// The pipeline clamps each component alone, which would bend the proportions.
std::string clamped(const Metadata& metadata, const std::string& value)
{
    for (const auto& [key, side] : {std::pair(keys::ClampMin, -1), std::pair(keys::ClampMax, 1)}) {
        const std::optional<double> limit = metadata.number(key);
        if (limit && (numberIn(value) - *limit) * side > 0)
            return Value::of(*limit).text();
    }
    return value;
}

Result writeInProportion(const EditorContext& context, std::size_t axis,
                         std::span<const std::string> values, EditPhase phase)
{
    const Components vector(context);
    RatioLock lock = RatioLock::of(context);
    if (Objects present = vector.read(); present != lock.left)
        lock.start = std::move(present);
    if (lock.start.size() != values.size())
        return vector.handle(axis).setTexts(values, phase);

    Objects scaled = lock.start;
    for (std::size_t i = 0; i < scaled.size(); ++i) {
        const std::string value = clamped(vector.handle(axis).metadata(), values[i]);
        if (Result result = scale(vector, scaled[i], axis, value); !result)
            return result;
    }
    Result result = vector.write(scaled, phase);
    lock.left = vector.read();
    lock.keep(context);
    return result;
}

void addLockButton(EditorCell& cell, bool isOn)
{
    const auto toggle = [](const EditorContext& context) {
        RatioLock{!RatioLock::of(context).isOn}.keep(context);
        return Result();
    };
    cell.addButton(isOn ? Tr::tr("Unlock the proportions") : Tr::tr("Lock the proportions"), toggle)
        .setGlyph(isOn ? CellGlyph::Locked : CellGlyph::Unlocked)
        .setAccent(isOn ? Theme(*cell.view()).accent : QColor())
        .setWidth(0.75);
}

void editVector(EditorCell& cell)
{
    const Components vector(cell);
    const bool hasLock = cell.metadata().flag(keys::AllowPreserveRatio);
    const bool isLocked = hasLock && RatioLock::of(cell).isOn;
    for (std::size_t axis = 0; axis < vector.count(); ++axis) {
        const Property& member = vector.property(axis);
        CellPart field = cell.addField(vector.handle(axis));
        field.setAccent(axisColor(axis));
        field.setToolTip(translated(member.declaringType(), member.displayName()));
        if (isLocked)
            field.setWriter(std::bind_front(writeInProportion, EditorContext(cell), axis));
    }
    if (hasLock)
        addLockButton(cell, isLocked);
}

} // namespace

void addVectorEditor(EditorRegistry& registry)
{
    registry.addNamed("Vector", editVector, Components::areAtLeast(2));
}

} // namespace inspeqt::detail
