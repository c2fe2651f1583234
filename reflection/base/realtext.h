#pragma once

// Reals from text, in any locale. Apple's standard library has no std::from_chars for them, and
// GCC's refuses a subnormal long double.

#include <inspeqt/detail/export.h>

#include <charconv>
#include <string_view>

namespace inspeqt::detail {

/// Reads all of the text, in the syntax of std::from_chars. `value` changes only on success. The
/// error is `result_out_of_range` for a number that would round to zero or to infinity.
template <class Real>
IQ_REFLECTION_EXPORT std::errc readReal(std::string_view text, Real& value,
                                        std::chars_format format = std::chars_format::general);

} // namespace inspeqt::detail
