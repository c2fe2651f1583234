#include "expression/arithmetic.h"

#include "base/decimal.h"
#include "base/failure.h"
#include "base/names.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace inspeqt::detail {
namespace {

constexpr std::uint64_t allBits = std::numeric_limits<std::uint64_t>::max();
constexpr Integer integerOne{false, 1};
constexpr const char* overflow = "the result does not fit in 64 bits";

Integer signedAs(bool isNegative, std::uint64_t magnitude)
{
    return {isNegative && magnitude != 0, magnitude};
}

Integer required(const std::optional<Integer>& result)
{
    if (!result)
        throw Failure(overflow);
    return *result;
}

Integer wholeOperand(Operator op, const Number& number)
{
    if (const Integer* integer = std::get_if<Integer>(&number))
        return *integer;
    throw Failure('"' + std::string(spelling(op)) + "\" takes whole numbers, not "
                  + decimalText(toDouble(number)));
}

/// Infinities and nans may pass through a calculation, but none may arise in it.
double checked(double result, std::span<const Number> operands)
{
    const auto isFinite = [](const Number& number) { return std::isfinite(toDouble(number)); };
    if (std::isfinite(result) || !std::ranges::all_of(operands, isFinite))
        return result;
    throw Failure(std::isnan(result) ? "the result is not a number" : "the result is out of range");
}

Integer shifted(Operator op, Integer number, Integer count)
{
    if (count.isNegative || count.magnitude > 63)
        throw Failure("a shift is by 0 to 63 bits, not " + count.text());
    if (op == Operator::ShiftLeft)
        return required(exactProduct(number, {false, std::uint64_t{1} << count.magnitude}));
    if (number.isNegative)
        return {true, ((number.magnitude - 1) >> count.magnitude) + 1};
    return {false, number.magnitude >> count.magnitude};
}

/// In two's complement, with the sign as a 65th bit.
Integer combinedBits(Operator op, Integer a, Integer b)
{
    const auto combine = [op](std::uint64_t x, std::uint64_t y) {
        return op == Operator::BitAnd ? x & y : op == Operator::BitOr ? x | y : x ^ y;
    };
    const std::uint64_t bits = combine(a.bits(), b.bits());
    if (combine(a.isNegative, b.isNegative) == 0)
        return {false, bits};
    if (bits == 0)
        throw Failure(overflow);
    return {true, 0 - bits};
}

std::optional<Integer> quotient(Integer a, Integer b, Arithmetic arithmetic)
{
    std::uint64_t whole = a.magnitude / b.magnitude;
    const std::uint64_t rest = a.magnitude % b.magnitude;
    if (arithmetic == Arithmetic::Calculator && rest != 0) {
        // From here on a double has no room for a fraction, and soon none for the whole part.
        if (whole < std::uint64_t{1} << 52U)
            return std::nullopt;
        whole += rest >= b.magnitude - rest ? 1 : 0;
    }
    return signedAs(a.isNegative != b.isNegative, whole);
}

std::optional<Integer> integerResult(Operator op, Integer a, Integer b, Arithmetic arithmetic)
{
    switch (op) {
    case Operator::Add:
        return exactSum(a, b);
    case Operator::Subtract:
        return exactSum(a, negated(b));
    case Operator::Multiply:
        return exactProduct(a, b);
    case Operator::Divide:
        return quotient(a, b, arithmetic);
    default:
        return signedAs(a.isNegative, a.magnitude % b.magnitude);
    }
}

double realResult(Operator op, double a, double b, Arithmetic arithmetic)
{
    const bool isCalculator = arithmetic == Arithmetic::Calculator;
    if (op == Operator::Add || op == Operator::Subtract) {
        const double addend = op == Operator::Add ? b : -b;
        return isCalculator ? decimalSum(a, addend) : a + addend;
    }
    if (op == Operator::Remainder)
        return isCalculator ? withoutNoise(std::fmod(a, b), a) : std::fmod(a, b);
    const double result = op == Operator::Multiply ? a * b : a / b;
    return isCalculator && std::abs(b) != 1 ? withoutNoise(result) : result;
}

Number preferInteger(const Number& number)
{
    const double* real = std::get_if<double>(&number);
    const std::optional<Integer> whole = real ? toInteger(*real) : std::nullopt;
    return whole ? Number(*whole) : number;
}

using Arguments = std::span<const Number>;

Number smaller(const Number& a, const Number& b)
{
    return std::is_lt(compareNumbers(b, a)) ? b : a;
}

Number larger(const Number& a, const Number& b)
{
    return std::is_gt(compareNumbers(b, a)) ? b : a;
}

Number power(const Number& base, const Number& exponent)
{
    const Integer* factor = std::get_if<Integer>(&base);
    const Integer* count = std::get_if<Integer>(&exponent);
    if (factor && count && !count->isNegative && count->magnitude < 64) {
        std::optional<Integer> product = integerOne;
        for (std::uint64_t i = 0; product && i < count->magnitude; ++i)
            product = exactProduct(*product, *factor);
        if (product)
            return *product;
    }
    return std::pow(toDouble(base), toDouble(exponent));
}

Number absolute(const Number& number)
{
    if (const Integer* integer = std::get_if<Integer>(&number))
        return Integer{false, integer->magnitude};
    return std::abs(toDouble(number));
}

struct MathsFunction
{
    enum class Nature {
        Exact,    ///< It gives one of its arguments, or nearly.
        Rounding, ///< It leaves an integer as it is, and makes one of a real.
        Inexact,
        Periodic, ///< Its error goes with its argument, not its result: `sin(pi)` is not quite 0.
    };

    std::string_view name;
    Nature nature;
    double (*ofReal)(double) = nullptr;
    std::size_t arity = 1;
    Number (*ofNumbers)(Arguments) = nullptr;
};

using enum MathsFunction::Nature;

constexpr MathsFunction functions[] = {
    {"abs", Exact, nullptr, 1, [](Arguments x) { return absolute(x[0]); }},
    {"min", Exact, nullptr, 2, [](Arguments x) { return smaller(x[0], x[1]); }},
    {"max", Exact, nullptr, 2, [](Arguments x) { return larger(x[0], x[1]); }},
    {"clamp", Exact, nullptr, 3, [](Arguments x) { return smaller(larger(x[0], x[1]), x[2]); }},
    {"pow", Inexact, nullptr, 2, [](Arguments x) { return power(x[0], x[1]); }},
    {"hypot", Inexact, nullptr, 2,
     [](Arguments x) { return Number(std::hypot(toDouble(x[0]), toDouble(x[1]))); }},
    {"atan2", Inexact, nullptr, 2,
     [](Arguments x) { return Number(std::atan2(toDouble(x[0]), toDouble(x[1]))); }},
    {"floor", Rounding, [](double x) { return std::floor(x); }},
    {"ceil", Rounding, [](double x) { return std::ceil(x); }},
    {"round", Rounding, [](double x) { return std::round(x); }},
    {"trunc", Rounding, [](double x) { return std::trunc(x); }},
    {"sqrt", Inexact, [](double x) { return std::sqrt(x); }},
    {"cbrt", Inexact, [](double x) { return std::cbrt(x); }},
    {"exp", Inexact, [](double x) { return std::exp(x); }},
    {"log", Inexact, [](double x) { return std::log(x); }},
    {"log2", Inexact, [](double x) { return std::log2(x); }},
    {"log10", Inexact, [](double x) { return std::log10(x); }},
    {"sin", Periodic, [](double x) { return std::sin(x); }},
    {"cos", Periodic, [](double x) { return std::cos(x); }},
    {"tan", Periodic, [](double x) { return std::tan(x); }},
    {"asin", Inexact, [](double x) { return std::asin(x); }},
    {"acos", Inexact, [](double x) { return std::acos(x); }},
    {"atan", Inexact, [](double x) { return std::atan(x); }},
    {"degrees", Inexact, [](double x) { return x * 180 / std::numbers::pi; }},
    {"radians", Inexact, [](double x) { return x * std::numbers::pi / 180; }},
};

const MathsFunction* findFunction(std::string_view name)
{
    const auto* const found = std::ranges::find(functions, name, &MathsFunction::name);
    return found == std::end(functions) ? nullptr : found;
}

} // namespace

double toDouble(const Number& number)
{
    if (const Integer* integer = std::get_if<Integer>(&number))
        return static_cast<double>(integer->toReal());
    return std::get<double>(number);
}

std::optional<Integer> toInteger(double number)
{
    if (!(std::abs(number) < 0x1p64) || std::trunc(number) != number)
        return std::nullopt;
    return Integer{number < 0, static_cast<std::uint64_t>(std::abs(number))};
}

Integer negated(Integer number)
{
    return signedAs(!number.isNegative, number.magnitude);
}

std::optional<Integer> exactSum(Integer a, Integer b)
{
    if (a.magnitude < b.magnitude)
        std::swap(a, b);
    if (a.isNegative != b.isNegative)
        return signedAs(a.isNegative, a.magnitude - b.magnitude);
    if (b.magnitude > allBits - a.magnitude)
        return std::nullopt;
    return Integer{a.isNegative, a.magnitude + b.magnitude};
}

std::optional<Integer> exactProduct(Integer a, Integer b)
{
    if (a.magnitude != 0 && b.magnitude > allBits / a.magnitude)
        return std::nullopt;
    return signedAs(a.isNegative != b.isNegative, a.magnitude * b.magnitude);
}

std::partial_ordering compareNumbers(const Number& a, const Number& b)
{
    const Number left = preferInteger(a);
    const Number right = preferInteger(b);
    const Integer* x = std::get_if<Integer>(&left);
    const Integer* y = std::get_if<Integer>(&right);
    if (x && y)
        return (*y < *x ? 1 : 0) <=> (*x < *y ? 1 : 0);
    // The largest integers round to 2^64, which is beyond them all.
    const double largest = std::nextafter(0x1p64, 0.0);
    return (x ? std::clamp(toDouble(left), -largest, largest) : toDouble(left))
        <=> (y ? std::clamp(toDouble(right), -largest, largest) : toDouble(right));
}

Number calculate(Operator op, const Number& operand)
{
    if (op == Operator::Add)
        return operand;
    if (op == Operator::Complement)
        return negated(required(exactSum(wholeOperand(op, operand), integerOne)));
    if (const Integer* integer = std::get_if<Integer>(&operand))
        return negated(*integer);
    return -toDouble(operand);
}

Number calculate(Operator op, const Number& a, const Number& b, Arithmetic arithmetic)
{
    const bool isCalculator = arithmetic == Arithmetic::Calculator;
    const Number both[] = {isCalculator ? preferInteger(a) : a,
                           isCalculator ? preferInteger(b) : b};
    if (isCalculator && op == Operator::BitXor)
        throw Failure("for a power, write pow(2, 8)");
    if (op == Operator::ShiftLeft || op == Operator::ShiftRight)
        return shifted(op, wholeOperand(op, both[0]), wholeOperand(op, both[1]));
    if (op == Operator::BitAnd || op == Operator::BitOr || op == Operator::BitXor)
        return combinedBits(op, wholeOperand(op, both[0]), wholeOperand(op, both[1]));
    if ((op == Operator::Divide || op == Operator::Remainder) && toDouble(b) == 0)
        throw Failure("division by zero");

    const Integer* x = std::get_if<Integer>(&both[0]);
    const Integer* y = std::get_if<Integer>(&both[1]);
    if (x && y) {
        const std::optional<Integer> exact = integerResult(op, *x, *y, arithmetic);
        if (exact || !isCalculator)
            return required(exact);
    }
    return checked(realResult(op, toDouble(a), toDouble(b), arithmetic), both);
}

std::optional<double> findConstant(std::string_view name)
{
    if (equalsIgnoringCase(name, "pi") || name == "π")
        return std::numbers::pi;
    if (name == "tau")
        return 2 * std::numbers::pi;
    return std::nullopt;
}

std::vector<std::string_view> mathsFunctionNames()
{
    std::vector<std::string_view> names;
    for (const MathsFunction& function : functions)
        names.push_back(function.name);
    return names;
}

bool isMathsFunction(std::string_view name)
{
    return findFunction(name) != nullptr;
}

Number callMathsFunction(std::string_view name, std::span<const Number> arguments,
                         Arithmetic arithmetic)
{
    const MathsFunction& function = *findFunction(name);
    if (arguments.size() != function.arity) {
        throw Failure('"' + std::string(name) + "\" takes "
                      + counted(function.arity, "argument", "arguments") + ", not "
                      + std::to_string(arguments.size()));
    }
    if (function.nature == Rounding && std::holds_alternative<Integer>(arguments[0]))
        return arguments[0];
    const double first = toDouble(arguments[0]);
    const Number result =
        function.ofReal ? Number(function.ofReal(first)) : function.ofNumbers(arguments);
    if (function.nature == Exact || std::holds_alternative<Integer>(result))
        return result;
    const double real = checked(toDouble(result), arguments);
    if (function.nature == Rounding)
        return preferInteger(real);
    if (arithmetic == Arithmetic::Program)
        return real;
    return withoutNoise(real, function.nature == Periodic ? std::min(std::abs(first), 100.0) : 0);
}

} // namespace inspeqt::detail
