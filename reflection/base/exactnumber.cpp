#include "base/exactnumber.h"

#include "base/characters.h"

#include <algorithm>
#include <charconv>

namespace inspeqt::detail {
namespace {

/// One step of long division. Both are decimal digits, and `remainder` is one digit the longer.
void bringDown(std::string& remainder, char digit, const std::string& divisor)
{
    remainder.erase(0, 1);
    remainder += digit;
    while (remainder.front() != '0' || remainder.compare(1, divisor.size(), divisor) >= 0) {
        int borrow = 0;
        for (std::size_t i = remainder.size(); i-- > 0;) {
            const int difference = remainder[i] - (i > 0 ? divisor[i - 1] : '0') - borrow;
            borrow = difference < 0 ? 1 : 0;
            remainder[i] = static_cast<char>('0' + difference + 10 * borrow);
        }
    }
}

} // namespace

ExactNumber::ExactNumber(std::string_view spelling)
    : m_isNegative(spelling.starts_with('-'))
{
    spelling.remove_prefix(m_isNegative ? 1 : 0);
    if (spelling.empty() || spelling.front() > '9') {
        m_class = spelling.starts_with('I') ? Class::Infinite : Class::NotANumber;
        return;
    }
    m_digits = takeDigits(spelling);
    const std::string_view fraction = takeOneOf(spelling, ".") ? takeDigits(spelling) : "";
    m_digits.append(fraction).erase(0, m_digits.find_first_not_of('0'));
    m_exponent = readExponent(spelling).value_or(0) - std::ssize(fraction);
    for (; m_digits.ends_with('0'); ++m_exponent)
        m_digits.pop_back();
    if (m_digits.empty())
        *this = ExactNumber();
}

int ExactNumber::sign() const
{
    if (m_class == Class::Finite && m_digits.empty())
        return 0;
    return m_isNegative ? -1 : 1;
}

bool ExactNumber::isDivisor() const
{
    return m_class == Class::Finite && sign() > 0 && m_digits.size() <= 1000;
}

bool ExactNumber::isMultipleOf(const ExactNumber& divisor) const
{
    if (sign() == 0)
        return true;
    if (m_class != Class::Finite || m_exponent < divisor.m_exponent)
        return false;
    std::string remainder(divisor.m_digits.size() + 1, '0');
    for (const char digit : m_digits)
        bringDown(remainder, digit, divisor.m_digits);
    // Zeros bring only twos and fives, of which the divisor has fewer than four for each digit.
    const auto useful = static_cast<std::int64_t>(4 * divisor.m_digits.size());
    for (std::int64_t zeros = std::min(m_exponent - divisor.m_exponent, useful); zeros > 0; --zeros)
        bringDown(remainder, '0', divisor.m_digits);
    return remainder.find_first_not_of('0') == std::string::npos;
}

std::optional<std::uint64_t> ExactNumber::magnitude() const
{
    if (!isInteger() || m_exponent >= 20)
        return std::nullopt;
    const std::string digits =
        '0' + m_digits + std::string(static_cast<std::size_t>(m_exponent), '0');
    std::uint64_t value = 0;
    const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return read.ec == std::errc() ? std::optional(value) : std::nullopt;
}

std::string ExactNumber::canonicalText() const
{
    if (m_class == Class::NotANumber)
        return "NaN";
    const std::string prefix = m_isNegative ? "-" : "+";
    if (m_class == Class::Infinite)
        return prefix + "Infinity";
    return prefix + m_digits + 'e' + std::to_string(m_exponent);
}

std::partial_ordering ExactNumber::operator<=>(const ExactNumber& other) const
{
    if (m_class == Class::NotANumber || other.m_class == Class::NotANumber)
        return std::partial_ordering::unordered;
    if (sign() != other.sign())
        return sign() <=> other.sign();
    const ExactNumber& a = m_isNegative ? other : *this;
    const ExactNumber& b = m_isNegative ? *this : other;
    if (a.m_class != b.m_class)
        return a.m_class <=> b.m_class;
    const auto order =
        a.m_exponent + std::ssize(a.m_digits) <=> b.m_exponent + std::ssize(b.m_digits);
    return std::is_neq(order) ? order : a.m_digits.compare(b.m_digits) <=> 0;
}

} // namespace inspeqt::detail
