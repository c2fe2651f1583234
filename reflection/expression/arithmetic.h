#pragma once

// The language's operators and functions on numbers. Errors are Failures with no path.

#include "expression/parser.h"
#include "types/scalars.h"

#include <compare>
#include <variant>

namespace inspeqt::detail {

using Number = std::variant<Integer, double>;

enum class Arithmetic {
    /// As in C++, except that integers never wrap: `1/2` is 0.
    Program,
    /// As on paper, for number fields: `1/2` is 0.5, `0.1 + 0.2` is 0.3, and an integer that grows
    /// too large becomes a real.
    Calculator,
};

double toDouble(const Number& number);
/// Empty unless the number is whole and in Integer's range.
std::optional<Integer> toInteger(double number);

Integer negated(Integer number);
/// Both are empty on overflow.
std::optional<Integer> exactSum(Integer a, Integer b);
std::optional<Integer> exactProduct(Integer a, Integer b);

/// Exact, also between an integer and a real.
std::partial_ordering compareNumbers(const Number& a, const Number& b);
/// For `+`, `-` and `~`.
Number calculate(Operator op, const Number& operand);
/// For the arithmetic and bitwise operators.
Number calculate(Operator op, const Number& a, const Number& b, Arithmetic arithmetic);

/// `pi` and `tau`.
std::optional<double> findConstant(std::string_view name);
std::vector<std::string_view> mathsFunctionNames();
bool isMathsFunction(std::string_view name);
Number callMathsFunction(std::string_view name, std::span<const Number> arguments,
                         Arithmetic arithmetic);

} // namespace inspeqt::detail
