#include "formats/schema/exactvalue.h"

#include <algorithm>

namespace inspeqt::detail::schema {

namespace {

std::int64_t readExponent(std::string_view text)
{
    constexpr std::int64_t largest = std::int64_t{1} << 56;
    std::int64_t exponent = 0;
    for (const char character : text) {
        if (character >= '0' && character <= '9')
            exponent = std::min(largest, exponent * 10 + (character - '0'));
    }
    return text.starts_with('-') ? -exponent : exponent;
}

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

void appendCanonical(std::string& out, JsonView value);

void appendCanonicalString(std::string& out, const std::string& text)
{
    out.append("\"").append(std::to_string(text.size())).append(":").append(text);
}

void appendCanonicalObject(std::string& out, JsonView object)
{
    std::vector<std::pair<std::string, JsonView>> members;
    for (const JsonView member : object) {
        if (!member.isOverridden())
            members.emplace_back(member.key(), member);
    }
    std::sort(members.begin(), members.end(),
              [](const auto& a, const auto& b) { return a.first < b.first; });
    out += '{';
    for (const auto& [key, member] : members) {
        appendCanonicalString(out, key);
        appendCanonical(out, member);
    }
    out += '}';
}

void appendCanonical(std::string& out, JsonView value)
{
    switch (value.kind()) {
    case JsonKind::Number:
        out += ExactNumber(value.spelling()).canonicalText();
        break;
    case JsonKind::String:
        appendCanonicalString(out, value.string());
        break;
    case JsonKind::Array:
        out += '[';
        for (const JsonView element : value)
            appendCanonical(out, element);
        out += ']';
        break;
    case JsonKind::Object:
        appendCanonicalObject(out, value);
        break;
    default:
        out += value.spelling();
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
    bool isFraction = false;
    for (std::size_t i = 0; i < spelling.size(); ++i) {
        const char character = spelling[i];
        if (character == 'e' || character == 'E') {
            m_exponent += readExponent(spelling.substr(i + 1));
            break;
        }
        m_exponent -= isFraction ? 1 : 0;
        if (character == '.')
            isFraction = true;
        else if (character != '0' || !m_digits.empty())
            m_digits += character;
    }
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

std::string canonicalText(JsonView value)
{
    std::string text;
    appendCanonical(text, value);
    return text;
}

} // namespace inspeqt::detail::schema
