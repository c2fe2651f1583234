#include "expression/lexer.h"

#include "base/characters.h"
#include "base/failure.h"
#include "base/quotedtext.h"
#include "base/realtext.h"

#include <charconv>

namespace inspeqt::detail {
namespace {

bool isDigitOf(int base, char c)
{
    return isDigit(c) ? c < '0' + base : base == 16 && toLower(c) >= 'a' && toLower(c) <= 'f';
}

} // namespace

ExpressionToken ExpressionLexer::next()
{
    skipSpace();
    ExpressionToken token;
    token.column = m_column;
    const std::size_t start = m_position;
    if (start == m_text.size())
        return token;

    if (isDigit(peek()) || (peek() == '.' && isDigit(peek(1)))) {
        token.kind = ExpressionToken::Kind::Literal;
        token.literal = number();
    } else if (peek() == '"' || peek() == '\'') {
        token.kind = ExpressionToken::Kind::Literal;
        token.literal = string();
    } else if (startsName(peek())) {
        token.kind = ExpressionToken::Kind::Name;
        while (startsName(peek()) || isDigit(peek()))
            advance();
    } else {
        token.kind = ExpressionToken::Kind::Symbol;
        symbol();
    }
    token.literal.column = token.column;
    token.source = m_text.substr(start, m_position - start);
    return token;
}

char ExpressionLexer::peek(std::size_t ahead) const
{
    return m_position + ahead < m_text.size() ? m_text[m_position + ahead] : '\0';
}

void ExpressionLexer::advance(std::size_t bytes)
{
    for (; bytes > 0 && m_position < m_text.size(); --bytes) {
        ++m_position;
        if (!isContinuation(peek()))
            ++m_column;
    }
}

void ExpressionLexer::skipSpace()
{
    for (;;) {
        while (isWhiteSpace(peek()))
            advance();
        if (m_syntax != Syntax::Script || peek() != '/' || peek(1) != '/')
            return;
        while (m_position < m_text.size() && peek() != '\n' && peek() != '\r')
            advance();
    }
}

std::string ExpressionLexer::digits(int base)
{
    std::string found;
    while (isDigitOf(base, peek())
           || (!found.empty() && peek() == '\'' && isDigitOf(base, peek(1)))) {
        if (peek() != '\'')
            found += peek();
        advance();
    }
    return found;
}

Expression ExpressionLexer::number()
{
    const std::size_t column = m_column;
    int base = 10;
    if (peek() == '0' && (peek(1) == 'x' || peek(1) == 'X') && isDigitOf(16, peek(2)))
        base = 16;
    else if (peek() == '0' && peek(1) == 'b' && isDigitOf(2, peek(2)))
        base = 2;
    advance(base == 10 ? 0 : 2);

    std::string text = digits(base);
    const std::size_t wholeDigits = text.size();
    if (base == 10 && peek() == '.') {
        advance();
        text += '.' + digits(10);
    }
    const std::size_t signLength = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if (base == 10 && (peek() == 'e' || peek() == 'E') && isDigit(peek(1 + signLength))) {
        text += m_text.substr(m_position, 1 + signLength);
        advance(1 + signLength);
        text += digits(10);
    }

    const char* end = text.data() + text.size();
    const bool isWhole = text.size() == wholeDigits;
    Expression literal{.kind = isWhole ? Expression::Kind::Integer : Expression::Kind::Real};
    if ((isWhole ? std::from_chars(text.data(), end, literal.integer, base).ec
                 : readReal(text, literal.real))
        != std::errc())
        throw ExpressionError(
            column, isWhole ? "the number does not fit in 64 bits" : "the number is out of range");
    literal.text = unit();
    return literal;
}

std::string ExpressionLexer::unit()
{
    std::size_t spaces = 0;
    while (m_syntax != Syntax::Script && isWhiteSpace(peek(spaces)))
        ++spaces;
    if (!startsName(peek(spaces)))
        return {};
    advance(spaces);
    const std::size_t start = m_position;
    while (startsName(peek()))
        advance();
    // `3m/s` is a speed, while `3m/scale` divides.
    for (const std::string_view per : {"/s", "/h"}) {
        const char after = peek(per.size());
        if (m_text.substr(m_position).starts_with(per) && !startsName(after) && !isDigit(after))
            advance(per.size());
    }
    return std::string(m_text.substr(start, m_position - start));
}

Expression ExpressionLexer::string()
{
    std::size_t end = m_position + 1;
    while (end < m_text.size() && m_text[end] != peek())
        end += m_text[end] == '\\' ? 2U : 1U;
    if (end >= m_text.size())
        throw ExpressionError(m_column, "the string has no closing quote");
    Expression literal{.kind = Expression::Kind::String};
    try {
        end = m_position;
        literal.text = unquote(m_text, end);
    } catch (const Failure& failure) {
        throw ExpressionError(m_column, failure.what());
    }
    advance(end - m_position);
    return literal;
}

void ExpressionLexer::symbol()
{
    for (const std::string_view change :
         {"<<=", ">>=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "++", "--"}) {
        if (m_syntax == Syntax::Script && m_text.substr(m_position).starts_with(change))
            return advance(change.size());
    }
    for (const std::string_view pair :
         {"::", "->", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||"}) {
        if (m_text.substr(m_position).starts_with(pair))
            return advance(2);
    }
    advance();
}

} // namespace inspeqt::detail
