#pragma once

// JSON values as JSON Schema compares them: numbers by their mathematical value, at any length, and
// objects whatever the order of their members.

#include "formats/json/jsonview.h"

#include <compare>

namespace inspeqt::detail::schema {

/// A decimal number. It never passes through a double, so 0.3 is a multiple of 0.1.
class ExactNumber
{
public:
    ExactNumber() = default;
    /// A JSON number, `NaN` or `Infinity`.
    explicit ExactNumber(std::string_view spelling);

    bool isInteger() const { return m_class == Class::Finite && m_exponent >= 0; }
    /// Whether isMultipleOf() takes it: it is positive, and of at most 1,000 digits.
    bool isDivisor() const;
    bool isMultipleOf(const ExactNumber& divisor) const;
    /// The same for all spellings of one number.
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

/// Two values are equal exactly if these texts are.
std::string canonicalText(JsonView value);

inline bool isContainerKind(JsonKind kind)
{
    return kind == JsonKind::Array || kind == JsonKind::Object;
}

} // namespace inspeqt::detail::schema
