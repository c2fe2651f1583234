#pragma once

// Colours as value text, whose numbers mean nothing without the value of a full channel.

#include <inspeqt/type.h>

#include <set>

namespace inspeqt::detail {

/// 1, 255 or 65535.
double fullChannel(const Type& channel);
/// The same for a type that is edited as a colour; 0 for any other.
double colorScale(const Type& type, const Metadata& metadata);

/// Those of the colours that some text was copied from; none where that is not known.
using ColorScales = std::set<double>;
/// Adds those of the colours that a value of this type is or may hold.
void addColorScales(const Type& type, const Metadata& metadata, ColorScales& scales);

struct ConvertedColor
{
    std::string text;
    /// It was brighter than the type can hold.
    bool losesIntensity = false;
};

/// The value text that gives a value of `type` the colour that `text` gives another type. None if
/// either is no colour, or if the text serves as it is.
std::optional<ConvertedColor> convertColor(std::string_view text, const ColorScales& source,
                                           const Type& type, const Metadata& metadata);

} // namespace inspeqt::detail
