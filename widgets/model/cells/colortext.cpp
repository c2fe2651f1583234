#include "model/cells/colortext.h"

#include "base/names.h"
#include "model/cells/components.h"
#include "model/cells/rgba.h"
#include "model/values.h"
#include "types/specifierkeys.h"
#include "types/typedata.h"

#include <inspeqt/qttypes.h>

#include <QRegularExpression>

#include <cmath>

namespace inspeqt::detail {

namespace {

/// One member in a colour's value text.
struct Channel
{
    QString name;
    QString digits;
};

/// Red, green, blue and perhaps alpha. Other names go by their order, if `takesAnyNames`.
std::vector<Channel> channelsIn(std::string_view text, bool takesAnyNames)
{
    static const QRegularExpression brackets(QStringLiteral(R"(^\s*[\w:]*\s*\(([^()]*)\)\s*$)"));
    std::vector<Channel> members;
    for (const QString& member : brackets.match(fromBytes(text)).captured(1).split(u','))
        members.push_back(
            {member.section(u'=', 0, 0).trimmed(), member.section(u'=', 1).trimmed()});

    std::vector<Channel> channels = pickByNames(members, channelNames, &Channel::name);
    if (channels.empty() && takesAnyNames)
        channels = std::move(members);
    const auto isNumber = [](const Channel& channel) {
        bool isRead = false;
        channel.digits.toDouble(&isRead);
        return isRead;
    };
    if (channels.size() < 3 || channels.size() > 4 || !std::ranges::all_of(channels, isNumber))
        channels.clear();
    return channels;
}

/// Text from elsewhere is in the scale of what it is pasted on, unless its numbers tell another.
double scaleShownBy(const std::vector<Channel>& channels, double own)
{
    // Whole numbers up to this are likelier an intensity than a very dark colour.
    constexpr double brightest = 16;
    double largest = 0;
    for (const Channel& channel : channels) {
        const double number = channel.digits.toDouble();
        if (channel.digits.contains(u'.') || number != std::floor(number))
            return 1;
        largest = std::max(largest, number);
    }
    const double alpha = channels.size() == 4 ? channels.back().digits.toDouble() : 0;
    if (largest > 65535)
        return own;
    if (alpha == 65535 || (alpha != 1 && largest > brightest * 257))
        return 65535;
    if (largest > 255)
        return own;
    if ((alpha == 1 && largest <= brightest) || (channels.size() == 3 && largest == 1))
        return 1;
    const bool showsBytes = alpha > 1 || largest == 255 || (alpha != 1 && largest > brightest);
    return showsBytes && (own == 1 || largest == 255) ? 255 : own;
}

void addScales(const Type& type, const Metadata& metadata, ColorScales& scales,
               std::set<const Type*>& seen)
{
    if (const double scale = colorScale(type, metadata); scale > 0) {
        scales.insert(scale);
        return;
    }
    if (isScalar(type) || !seen.insert(&type).second)
        return;
    for (const Type* child : {type.elementType(), type.valueType()}) {
        if (child)
            addScales(*child, metadata.withFallback(child->metadata()), scales, seen);
    }
    for (const Type* child : type.alternatives())
        addScales(*child, metadata.withFallback(child->metadata()), scales, seen);
    for (const Property& member : type.properties())
        addScales(member.type(), member.metadata().withFallback(member.type().metadata()), scales,
                  seen);
}

} // namespace

double fullChannel(const Type& channel)
{
    if (channel.kind() == TypeKind::Real)
        return 1;
    return channel == typeOf<std::uint16_t>() ? 65535 : 255;
}

double colorScale(const Type& type, const Metadata& metadata)
{
    if (type.kind() != TypeKind::Struct
        || (type != typeOf<QColor>() && !equalsIgnoringCase(metadata.value(keys::Editor), "Color")))
        return 0;
    const std::vector<const Property*> members = Components::membersOf(type, channelNames);
    return members.size() == 3 || members.size() == 4 ? fullChannel(members.front()->type()) : 0;
}

void addColorScales(const Type& type, const Metadata& metadata, ColorScales& scales)
{
    std::set<const Type*> seen;
    addScales(type, metadata, scales, seen);
}

std::optional<ConvertedColor> convertColor(std::string_view text, const ColorScales& source,
                                           const Type& type, const Metadata& metadata)
{
    const double own = colorScale(type, metadata);
    const bool isKnown = source.size() == 1;
    std::vector<Channel> channels = own > 0 ? channelsIn(text, isKnown) : std::vector<Channel>();
    if (channels.empty())
        return std::nullopt;
    const double scale = isKnown ? *source.begin() : scaleShownBy(channels, own);
    const auto isMember = [&](const Channel& channel) {
        return type.findProperty(channel.name.toStdString()) != nullptr;
    };
    if (scale == own && std::ranges::all_of(channels, isMember))
        return std::nullopt;

    const std::vector<const Property*> members = Components::membersOf(type, channelNames);
    channels.resize(std::min({channels.size(), members.size(),
                              std::size_t(metadata.flag(keys::HideAlphaChannel) ? 3 : 4)}));
    double intensity = 1;
    for (std::size_t i = 0; i < Rgba::alpha && own > 1; ++i)
        intensity = std::max(intensity, channels[i].digits.toDouble() / scale);
    std::string converted;
    for (std::size_t i = 0; i < channels.size(); ++i) {
        const Type& channel = members[i]->type();
        double share = numberIn(channels[i].digits.toStdString()) / scale;
        if (own > 1)
            share = std::clamp(share / (i == Rgba::alpha ? 1 : intensity), 0.0, 1.0);
        converted += (i == 0 ? '(' : ',') + members[i]->name() + '='
            + textFor(share * fullChannel(channel), channel);
    }
    return ConvertedColor{converted + ')', intensity > 1};
}

} // namespace inspeqt::detail
