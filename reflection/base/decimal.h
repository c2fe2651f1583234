#pragma once

// Prints, rounds and adds doubles, taking each for the shortest decimal that reads back to it.

#include <string>
#include <string_view>

namespace inspeqt::detail {

/// Returns the shortest text. Only a very large or very small number has an exponent.
std::string decimalText(double number);
std::string fixedText(double number, int decimals);
/// Returns NaN if the text is not a number.
double readDouble(std::string_view text);

double roundedToDigits(double number, int significantDigits);
/// The largest power of ten that is not above `number`, which is positive.
double powerOfTenBelow(double number);

/// Adds as on paper: 0.1 and 0.2 give 0.3.
double decimalSum(double a, double b);
/// Returns a short decimal if one lies within the rounding errors of a product or a quotient; else
/// `number`. `scale` is the largest magnitude that the calculation went through.
double withoutNoise(double number, double scale = 0);

} // namespace inspeqt::detail
