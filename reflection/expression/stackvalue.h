#pragma once

// The items on the machine's stack, and the operators on them. Errors are Failures, or
// ExpressionErrors where an item's own column is more exact.

#include "expression/operand.h"
#include "values/path.h"

namespace inspeqt::detail {

/// Where a value lives: under the object, or under one of an event's parameters.
struct ValuePlace
{
    std::string parameter;
    Path path;
};

struct StackValue
{
    enum class Form : unsigned char {
        Value,
        Nothing, ///< What a `void` function gives.
        /// A name that is no property, or an operation on one. What `Fast` or `None` means depends
        /// on the value that it comes to stand beside.
        Pending,
        /// Braces with no type; `text` is value text, to be read as the type that it is given to.
        Braces,
    };

    StackValue() = default;
    explicit StackValue(Operand value)
        : operand(std::move(value))
    {
    }
    StackValue(Form ownForm, std::string ownText)
        : form(ownForm)
        , text(std::move(ownText))
    {
    }
    /// Reads a scalar, and borrows anything else.
    static StackValue of(ObjectRef value);
    static StackValue nothing() { return {Form::Nothing, std::string()}; }

    Form form = Form::Value;
    Operator op = Operator::None;
    std::size_t column = 1;
    Operand operand;
    std::string text;
    /// The operands of a pending `op`.
    std::vector<StackValue> operands;

    /// What it was read from, with its own type. Null for a literal and for a calculated value.
    ObjectRef source;
    const Property* property = nullptr;
    ObjectRef container;
    std::optional<ValuePlace> place;
    /// User code has run since it was read, so only its place is still good.
    bool isStale = false;
    /// Its place is a key that the map does not have yet.
    bool isAbsent = false;
};

/// Throws the exception that is being handled as an ExpressionError at `column`, unless it is one.
[[noreturn]] void rethrowAtColumn(std::size_t column);

/// Applies operators to items, and resolves pending names once their enum is known.
class Calculation
{
public:
    /// `owner` is the type whose properties names could have been; null if there is none.
    Calculation(const Type* owner, Arithmetic arithmetic)
        : m_owner(owner)
        , m_arithmetic(arithmetic)
    {
    }

    Arithmetic arithmetic() const { return m_arithmetic; }

    /// Returns the value of an item. Bare names may be enumerators of `expected`.
    Operand resolve(const StackValue& item, const Type* expected = nullptr) const;
    bool truth(const StackValue& item) const;
    Number number(const StackValue& item) const;

    StackValue unary(Operator op, StackValue operand) const;
    StackValue binary(Operator op, StackValue left, StackValue right) const;

    /// Returns an item's value text, as it stands within braces.
    std::string nestedText(const StackValue& item) const;

private:
    Operand named(const std::string& name, const Type* expected) const;
    Operand applied(Operator op, const StackValue& operand, const Type* expected) const;
    Operand applied(Operator op, const StackValue& left, const StackValue& right,
                    const Type* expected) const;

    const Type* m_owner;
    Arithmetic m_arithmetic;
};

/// The enum whose bare enumerators may be given to a value of this type; null if there is none.
const Type* enumIn(const Type* type);
/// The enum whose bare enumerators may stand beside this operand, even while it is unset.
const Type* enumBeside(const Operand& operand);

/// A scalar as the C++ value that a literal would be; invalid for `None`.
Value valueOf(const Operand& scalar);

/// Makes a value from its value text. Throws Failure.
Value valueFromText(std::string_view text, const Type& type);

} // namespace inspeqt::detail
