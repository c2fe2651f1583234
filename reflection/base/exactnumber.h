#pragma once

// Decimal numbers of any length, for comparing and dividing them without rounding.

#include <inspeqt/detail/export.h>

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace inspeqt::detail {

/// A decimal number. It never passes through a double, so 0.3 is a multiple of 0.1.
class IQ_REFLECTION_EXPORT ExactNumber
{
public:
    ExactNumber() = default;
    /// `spelling` must be a decimal number with no `+` before it, `NaN` or `Infinity`.
    explicit ExactNumber(std::string_view spelling);

    bool isInteger() const { return m_class == Class::Finite && m_exponent >= 0; }
    /// Whether isMultipleOf() takes it: it is positive, and of at most 1,000 digits.
    bool isDivisor() const;
    bool isMultipleOf(const ExactNumber& divisor) const;
    /// Returns an integer's magnitude; empty for a fraction, and for more than 64 bits.
    std::optional<std::uint64_t> magnitude() const;
    /// Returns a text that all spellings of one number share.
    std::string canonicalText() const;

    std::partial_ordering operator<=>(const ExactNumber& other) const;

private:
    enum class Class : unsigned char { Finite, Infinite, NotANumber };

    int sign() const;

    /// With no zero at either end; empty for zero.
    std::string m_digits;
    /// The power of ten of the last digit.
    std::int64_t m_exponent = 0;
    bool m_isNegative = false;
    Class m_class = Class::Finite;
};

} // namespace inspeqt::detail
