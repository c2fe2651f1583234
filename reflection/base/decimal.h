#pragma once

// Doubles as people write them: each stands for the shortest decimal that reads back to it.

#include <string>
#include <string_view>

namespace inspeqt::detail {

/// The shortest text, with an exponent only where the number is very large or very small.
std::string decimalText(double number);
std::string fixedText(double number, int decimals);
/// Not a number if the text is none.
double readDouble(std::string_view text);

double roundedToDigits(double number, int significantDigits);
/// The largest power of ten that is not above `number`, which is positive.
double powerOfTenBelow(double number);

/// 0.1 and 0.2 give 0.3.
double decimalSum(double a, double b);
/// A short decimal, if one lies within the rounding errors of a product or a quotient; else
/// `number`. `scale` is the largest magnitude that the calculation went through.
double withoutNoise(double number, double scale = 0);

} // namespace inspeqt::detail
