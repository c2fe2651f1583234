#pragma once

#include "expression/parser.h"

namespace inspeqt::detail {

struct ExpressionToken
{
    enum class Kind { End, Literal, Name, Symbol };

    Kind kind = Kind::End;
    /// As it stands in the text.
    std::string_view source;
    std::size_t column = 1;
    Expression literal;
};

/// Only a script has comments, `++` and `+=`: in a number field, `1--2` is 3.
enum class Syntax { Expression, Script };

/// Cuts an expression into tokens. It borrows the text.
class ExpressionLexer
{
public:
    ExpressionLexer(std::string_view text, Syntax syntax)
        : m_text(text)
        , m_syntax(syntax)
    {
    }

    /// Throws ExpressionError.
    ExpressionToken next();

private:
    char peek(std::size_t ahead = 0) const;
    void advance(std::size_t bytes = 1);
    void skipSpace();
    std::string digits(int base);
    Expression number();
    std::string unit();
    Expression string();
    void symbol();

    std::string_view m_text;
    Syntax m_syntax;
    std::size_t m_position = 0;
    std::size_t m_column = 1;
};

} // namespace inspeqt::detail
