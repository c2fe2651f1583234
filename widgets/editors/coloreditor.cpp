// Editor = "Color": a swatch that opens the picker, and a field in hexadecimal.

#include "editors/builtineditors.h"
#include "editors/colorpicker.h"
#include "model/cells/celldata.h"
#include "model/cells/colortext.h"
#include "model/cells/components.h"
#include "model/messages.h"
#include "model/values.h"
#include "types/specifierkeys.h"

namespace inspeqt::detail {
namespace {

/// The selected objects' colours, as they were when this was made.
class Colors
{
public:
    explicit Colors(const EditorContext& context)
        : m_components(context, channelNames)
        , m_hasAlpha(m_components.count() == 4 && !context.metadata().flag(keys::HideAlphaChannel))
        , m_texts(m_components.read())
    {
    }

    std::size_t count() const { return m_texts.size(); }
    bool hasAlpha() const { return m_hasAlpha; }

    /// Whether the objects differ in a channel that is shown.
    bool isMixed(std::size_t channel) const
    {
        const auto differs = [&](const Components::Texts& texts) {
            return texts[channel] != m_texts.front()[channel];
        };
        return channel < channelCount() && std::ranges::any_of(m_texts, differs);
    }

    /// How many times brighter than full an HDR colour is; else 1.
    double intensity(std::size_t object) const
    {
        return std::max({1.0, stored(object, 0), stored(object, 1), stored(object, 2)});
    }

    /// With its intensity taken out.
    Rgba color(std::size_t object) const
    {
        Rgba found;
        for (std::size_t channel = 0; channel < channelCount(); ++channel)
            found.channels[channel] = stored(object, channel) / gain(object, channel);
        return found;
    }

    /// Gives each object what `change` makes of its color(). Its intensity stays, and a channel
    /// that comes back as it was keeps its exact value.
    Result write(FunctionRef<Rgba(const Rgba&)> change, EditPhase phase) const
    {
        std::vector<Components::Texts> objects = m_texts;
        for (std::size_t object = 0; object < count(); ++object) {
            const Rgba before = color(object);
            const Rgba after = change(before);
            for (std::size_t channel = 0; channel < channelCount(); ++channel) {
                if (std::abs(after.channels[channel] - before.channels[channel]) < 1e-9)
                    continue;
                objects[object][channel] =
                    textFor(after.channels[channel] * gain(object, channel) * full(channel),
                            m_components.property(channel).type());
            }
        }
        return m_components.write(objects, phase);
    }

private:
    std::size_t channelCount() const { return m_hasAlpha ? 4 : 3; }

    double full(std::size_t channel) const
    {
        return fullChannel(m_components.property(channel).type());
    }

    double stored(std::size_t object, std::size_t channel) const
    {
        return numberIn(m_texts[object][channel]) / full(channel);
    }

    double gain(std::size_t object, std::size_t channel) const
    {
        return channel == Rgba::alpha ? 1 : intensity(object);
    }

    Components m_components;
    bool m_hasAlpha;
    std::vector<Components::Texts> m_texts;
};

Result showPicker(const EditorContext& context, const Rgba& color, bool hasAlpha,
                  std::function<Result(const ColorPicker&)> preview)
{
    auto* picker = new ColorPicker(color, hasAlpha ? ColorPicker::WithAlpha : ColorPicker::Opaque,
                                   context.view());
    QObject::connect(
        picker, &ColorPicker::edited, picker,
        [context, picker, write = std::move(preview)] { context.report(write(*picker)); });
    QObject::connect(picker, &ColorPicker::canceled, picker,
                     [context] { context.report(context.handle().cancelPreview()); });
    context.showPopup(picker);
    return {};
}

Result openColorPicker(const EditorContext& context)
{
    const Colors colors(context);
    if (colors.count() == 0)
        return context.handle().status();
    return showPicker(
        context, colors.color(0), colors.hasAlpha(), [colors](const ColorPicker& picker) {
            return colors.write([&](const Rgba& own) { return picker.appliedTo(own); },
                                EditPhase::Preview);
        });
}

Result checkColorText(std::string_view text)
{
    if (Rgba().withHex(fromBytes(text)))
        return {};
    return refusal(Tr::tr("This is not a color. Try #FF8000 or orange."),
                   Result::Kind::InvalidText);
}

Result writeHex(const EditorContext& context, std::span<const std::string> typed, EditPhase phase)
{
    const QString text = typed.empty() ? QString() : QString::fromStdString(typed.front());
    const Colors colors(context);
    // Channels that differ by less than the digits can tell must not stay apart.
    const Rgba exact = Rgba().withHex(text).value_or(Rgba());
    std::vector<std::size_t> mixed;
    for (std::size_t channel = 0; channel < Rgba::channelsIn(text); ++channel) {
        if (colors.isMixed(channel))
            mixed.push_back(channel);
    }
    const auto change = [&](const Rgba& own) {
        Rgba changed = own.withHex(text).value_or(own);
        for (const std::size_t channel : mixed)
            changed.channels[channel] = exact.channels[channel];
        return changed;
    };
    return colors.write(change, phase);
}

/// Where the objects differ, the first few colours share the swatch. One that is translucent is
/// shown solid as well.
void paintColors(QList<QColor> colors, const PaintContext& target)
{
    if (colors.size() == 1 && colors.front().alpha() < 255)
        colors.prepend(QColor(colors.front().rgb()));
    paintSwatch(target.painter, target.rect, colors, target.palette);
}

void addSwatch(EditorCell& cell, QList<QColor> colors, CellPart::Action pick)
{
    cell.addPainted(std::bind_front(paintColors, std::move(colors)))
        .setStretch(0.33)
        .setToolTip(Tr::tr("Pick a color"))
        .setAction(std::move(pick));
}

std::optional<Rgba> colorInText(const PropertyHandle& handle)
{
    return Rgba().withHex(fromBytes(handle.value<std::string>().value_or(std::string())));
}

Result openTextPicker(const EditorContext& context)
{
    const Rgba color = colorInText(context.handle()).value_or(Rgba());
    const bool hasAlpha = color.channels[Rgba::alpha] < 1;
    return showPicker(context, color, hasAlpha, [context, color](const ColorPicker& picker) {
        return context.handle().setValue(picker.appliedTo(color).hex().toStdString(),
                                         EditPhase::Preview);
    });
}

} // namespace

void addColorTextSwatch(EditorCell& cell)
{
    const Rgba color = colorInText(cell.handle()).value_or(Rgba{{0, 0, 0, 0}});
    addSwatch(cell, {color.toColor()}, openTextPicker);
}

void editColor(EditorCell& cell)
{
    constexpr qsizetype mostStripes = 4;
    const Colors colors(cell);
    QList<QColor> stripes;
    std::vector<std::string> hexes;
    for (std::size_t object = 0; object < colors.count(); ++object) {
        const Rgba color = colors.color(object);
        hexes.push_back(color.hex().toStdString());
        if (stripes.size() < mostStripes && !stripes.contains(color.toColor()))
            stripes.push_back(color.toColor());
    }

    addSwatch(cell, std::move(stripes), openColorPicker);
    CellPart field = cell.addField(typeOf<std::string>(), {}, hexes,
                                   std::bind_front(writeHex, EditorContext(cell)));
    field.setValidator(checkColorText);
    if (std::ranges::any_of(std::array<std::size_t, 4>{0, 1, 2, 3},
                            std::bind_front(&Colors::isMixed, &colors))) {
        CellData::partOf(field.setText({})).isMixed = true;
    } else if (!hexes.empty() && colors.intensity(0) > 1) {
        field.setText(QStringLiteral("%1 ×%2").arg(
            QString::fromStdString(hexes.front()),
            cell.view()->locale().toString(colors.intensity(0), 'g', 3)));
    }
}

void addColorEditor(EditorRegistry& registry)
{
    registry.addNamed("Color", editColor, Components::areAtLeast(3));
}

} // namespace inspeqt::detail
