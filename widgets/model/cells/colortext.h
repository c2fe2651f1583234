#pragma once

// Converts the value text of colours between types. A "scale" is the value of a full channel.

#include <inspeqt/type.h>

#include <set>

namespace inspeqt::detail {

/// Returns the scale of a channel's type: 1, 255 or 65535.
double fullChannel(const Type& channel);
/// Returns the scale of a type that is edited as a colour; 0 for any other.
double colorScale(const Type& type, const Metadata& metadata);

/// The scales of the colours that some text was copied from; empty if that is not known.
using ColorScales = std::set<double>;
/// Adds the scales of the colours that a value of this type is or may hold.
void addColorScales(const Type& type, const Metadata& metadata, ColorScales& scales);

struct ConvertedColor
{
    std::string text;
    /// It was brighter than the type can hold.
    bool losesIntensity = false;
};

/// Rewrites a colour's value text for `type`. None if either is no colour, or if the text serves as
/// it is.
std::optional<ConvertedColor> convertColor(std::string_view text, const ColorScales& source,
                                           const Type& type, const Metadata& metadata);

} // namespace inspeqt::detail
