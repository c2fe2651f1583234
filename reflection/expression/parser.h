#pragma once

// The parser of conditions, number fields and scripts. It uses no types, so the header tool
// compiles it in too.

#include <inspeqt/result.h>

#include <cstdint>
#include <exception>
#include <string_view>

namespace inspeqt::detail {

enum class Operator : unsigned char {
    None,
    Not,
    Complement,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    BitAnd,
    BitXor,
    BitOr,
    And,
    Or,
};

/// A node of the syntax tree.
struct Expression
{
    enum class Kind : unsigned char {
        Null,        ///< `nullptr`. `None` is a Name, since an enum may have it too.
        Bool,        ///< `integer` is 0 or 1.
        Integer,     ///< `integer`; `text` is its suffix.
        Real,        ///< `real`; `text` is its suffix.
        String,      ///< `text`, unquoted.
        Name,        ///< `text`, which may be qualified: `power`, `Mode::Fast`.
        Member,      ///< `operands[0].text`, also written with `->`.
        Index,       ///< `operands[0][operands[1]]`
        Call,        ///< `text(operands...)`
        MemberCall,  ///< `operands[0].text(the other operands...)`
        Unary,       ///< `op operands[0]`
        Binary,      ///< `operands[0] op operands[1]`
        Conditional, ///< `operands[0] ? operands[1] : operands[2]`
        Braces,      ///< `text{operands...}`; `text` names a type, or is empty.
        Field,       ///< `text = operands[0]`, in braces.
        Assign,      ///< `operands[0] op= operands[1]`; `integer` is 1 for `x++` and `x--`.
        Sequence,    ///< `operands[0]; operands[1]; ...`
    };

    /// Whether this is a number with a unit. C++'s `0.5f` and `1u` have none.
    bool hasUnit() const
    {
        return (kind == Kind::Integer || kind == Kind::Real) && !text.empty() && text != "f"
            && text != "u";
    }

    Kind kind = Kind::Null;
    Operator op = Operator::None;
    /// Of the operator, the name or the literal; in characters, from 1.
    std::size_t column = 1;
    /// The number of levels in this tree, itself included.
    std::size_t height = 1;
    std::uint64_t integer = 0;
    double real = 0;
    std::string text = {};
    std::vector<Expression> operands = {};
};

/// Brackets and operators that nest deeper than this are refused. Each operator of a chain such as
/// `a || b || c` is one level.
inline constexpr std::size_t maxExpressionDepth = 200;

/// What parsing and evaluation throw. `what()` is "column 7: cause".
class IQ_REFLECTION_EXPORT ExpressionError : public std::exception
{
public:
    ExpressionError(std::size_t column, const std::string& cause,
                    Result::Kind kind = Result::Kind::InvalidText);

    const char* what() const noexcept override { return m_message->c_str(); }
    std::size_t column() const { return m_column; }
    Result::Kind kind() const { return m_kind; }
    std::string_view cause() const { return std::string_view(*m_message).substr(m_causeStart); }

private:
    std::shared_ptr<const std::string> m_message;
    std::size_t m_causeStart;
    std::size_t m_column;
    Result::Kind m_kind;
};

/// Throws ExpressionError.
Expression parseExpression(std::string_view text);
/// The same for statements, which may assign and have `//` comments. The root is a Sequence.
Expression parseScript(std::string_view text);
/// Throws ExpressionError at the first number with a unit. Only number fields give those a meaning.
void refuseUnits(const Expression& tree);
/// Whether the text parses and has no units. A failure's cause is "column 7: ...".
IQ_REFLECTION_EXPORT Result checkExpression(std::string_view text);

/// As it is written, such as "<=".
IQ_REFLECTION_EXPORT std::string_view spelling(Operator op);

} // namespace inspeqt::detail
