#pragma once

// Small functions on names: labels from identifiers, trimming, comparing and counting in words.

#include <inspeqt/detail/export.h>

#include <string>
#include <string_view>
#include <typeinfo>

namespace inspeqt::detail {

/// "maxSpeed" and "max_speed" are "Max Speed"; "bHidden" is "Hidden"; "useHDRSky" is "Use HDR Sky".
IQ_REFLECTION_EXPORT std::string inWords(std::string_view name);
/// "scene::Range<geo::Point>" is "Range<geo::Point>".
IQ_REFLECTION_EXPORT std::string_view unqualified(std::string_view typeName);
/// The name of T in source code, from `typeid(T*)`.
std::string pointeeName(const std::type_info& pointerType);

/// For ASCII letters only.
IQ_REFLECTION_EXPORT bool equalsIgnoringCase(std::string_view a, std::string_view b);
IQ_REFLECTION_EXPORT std::string_view trimmed(std::string_view text);
/// "Light | Shadow" is "Light|Shadow". Empty parts are left out.
IQ_REFLECTION_EXPORT std::string tidyCategory(std::string_view text);
IQ_REFLECTION_EXPORT bool isIdentifier(std::string_view text);
/// "1 element", "3 elements".
IQ_REFLECTION_EXPORT std::string counted(std::size_t count, std::string_view one,
                                         std::string_view many);

} // namespace inspeqt::detail
