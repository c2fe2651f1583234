#include "expression/parser.h"

#include "expression/lexer.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace inspeqt::detail {
namespace {

using Kind = Expression::Kind;
using Token = ExpressionToken;

struct OperatorSyntax
{
    Operator op;
    std::string_view spelling;
    /// As a binary operator: higher binds tighter, and 0 is none.
    int precedence;
    bool isPrefix = false;
};

constexpr OperatorSyntax operators[] = {
    {Operator::Not, "!", 0, true},
    {Operator::Complement, "~", 0, true},
    {Operator::Multiply, "*", 10},
    {Operator::Divide, "/", 10},
    {Operator::Remainder, "%", 10},
    {Operator::Add, "+", 9, true},
    {Operator::Subtract, "-", 9, true},
    {Operator::ShiftLeft, "<<", 8},
    {Operator::ShiftRight, ">>", 8},
    {Operator::Less, "<", 7},
    {Operator::LessOrEqual, "<=", 7},
    {Operator::Greater, ">", 7},
    {Operator::GreaterOrEqual, ">=", 7},
    {Operator::Equal, "==", 6},
    {Operator::NotEqual, "!=", 6},
    {Operator::BitAnd, "&", 5},
    {Operator::BitXor, "^", 4},
    {Operator::BitOr, "|", 3},
    {Operator::And, "&&", 2},
    {Operator::Or, "||", 1},
};

const OperatorSyntax* findOperator(std::string_view symbol)
{
    const auto* const found = std::ranges::find(operators, symbol, &OperatorSyntax::spelling);
    return found == std::end(operators) ? nullptr : found;
}

[[noreturn]] void refuseDepth(std::size_t column)
{
    throw ExpressionError(column,
                          "the expression nests deeper than " + std::to_string(maxExpressionDepth)
                              + " levels",
                          Result::Kind::TooLarge);
}

void addOperand(Expression& parent, Expression&& operand)
{
    parent.height = std::max(parent.height, operand.height + 1);
    if (parent.height > maxExpressionDepth)
        refuseDepth(parent.column);
    parent.operands.push_back(std::move(operand));
}

/// Makes `tree` the first operand of a new root.
void wrap(Expression& tree, Kind kind, std::size_t column, Operator op = Operator::None)
{
    Expression root{.kind = kind, .op = op, .column = column};
    addOperand(root, std::move(tree));
    tree = std::move(root);
}

class ExpressionParser
{
public:
    ExpressionParser(std::string_view text, Syntax syntax)
        : m_lexer(text, syntax)
        , m_token(m_lexer.next())
        , m_syntax(syntax)
    {
    }

    Expression statements()
    {
        Expression tree{.kind = Kind::Sequence};
        while (m_token.kind != Token::Kind::End) {
            if (accept(";"))
                continue;
            tree.operands.push_back(expression());
            if (m_token.kind != Token::Kind::End && !isAt(";"))
                unexpected(R"(an operator or ";")");
        }
        return tree;
    }

    Expression whole()
    {
        Expression tree = expression();
        if (isAt("="))
            throw ExpressionError(m_token.column, R"("=" does not compare; write "==")");
        if (m_token.kind != Token::Kind::End)
            unexpected("an operator");
        return tree;
    }

private:
    void advance() { m_token = m_lexer.next(); }

    bool isAt(std::string_view symbol) const
    {
        return m_token.kind == Token::Kind::Symbol && m_token.source == symbol;
    }

    bool accept(std::string_view symbol)
    {
        const bool found = isAt(symbol);
        if (found)
            advance();
        return found;
    }

    void expect(std::string_view symbol)
    {
        if (!accept(symbol))
            unexpected('"' + std::string(symbol) + '"');
    }

    [[noreturn]] void unexpected(const std::string& wanted) const
    {
        if (m_token.kind == Token::Kind::End)
            throw ExpressionError(m_token.column, wanted + " is missing at the end");
        const bool isString = m_token.literal.kind == Kind::String;
        throw ExpressionError(
            m_token.column,
            "expected " + wanted + ", not "
                + (isString ? "a string" : '"' + std::string(m_token.source) + '"'));
    }

    const OperatorSyntax* currentOperator() const
    {
        return m_token.kind == Token::Kind::Symbol ? findOperator(m_token.source) : nullptr;
    }

    Expression nested(Expression (ExpressionParser::*rule)())
    {
        if (++m_depth > maxExpressionDepth)
            refuseDepth(m_token.column);
        Expression tree = (this->*rule)();
        --m_depth;
        return tree;
    }

    Expression expression() { return nested(&ExpressionParser::assignment); }

    /// The operator of `+=` and its kin, or None for `=`.
    std::optional<Operator> currentAssignment() const
    {
        const std::string_view symbol = m_token.source;
        if (m_syntax != Syntax::Script || m_token.kind != Token::Kind::Symbol
            || !symbol.ends_with('=') || currentOperator())
            return std::nullopt;
        const OperatorSyntax* syntax = findOperator(symbol.substr(0, symbol.size() - 1));
        return syntax ? syntax->op : Operator::None;
    }

    Expression assignment()
    {
        Expression tree = conditional();
        if (const std::optional<Operator> op = currentAssignment()) {
            wrap(tree, Kind::Assign, m_token.column, *op);
            advance();
            addOperand(tree, expression());
        }
        return tree;
    }

    bool isAtIncrement() const { return isAt("++") || isAt("--"); }

    static void increment(Expression& tree, const Token& token)
    {
        wrap(tree, Kind::Assign, token.column,
             token.source == "++" ? Operator::Add : Operator::Subtract);
        addOperand(tree, {.kind = Kind::Integer, .integer = 1});
    }

    Expression conditional()
    {
        Expression tree = binary(1);
        if (isAt("?")) {
            wrap(tree, Kind::Conditional, m_token.column);
            advance();
            addOperand(tree, expression());
            expect(":");
            addOperand(tree, expression());
        }
        return tree;
    }

    Expression binary(int leastPrecedence)
    {
        Expression tree = prefix();
        while (const OperatorSyntax* syntax = currentOperator()) {
            if (syntax->precedence < leastPrecedence)
                break;
            wrap(tree, Kind::Binary, m_token.column, syntax->op);
            advance();
            ++m_depth;
            addOperand(tree, binary(syntax->precedence + 1));
            --m_depth;
        }
        return tree;
    }

    Expression preIncrement()
    {
        const Token token = m_token;
        advance();
        Expression tree = prefix();
        increment(tree, token);
        return tree;
    }

    Expression prefix()
    {
        if (isAtIncrement())
            return nested(&ExpressionParser::preIncrement);
        const OperatorSyntax* syntax = currentOperator();
        if (!syntax || !syntax->isPrefix)
            return postfix();
        const std::size_t column = m_token.column;
        advance();
        Expression tree = nested(&ExpressionParser::prefix);
        wrap(tree, Kind::Unary, column, syntax->op);
        return tree;
    }

    Expression postfix()
    {
        Expression tree = primary();
        for (;;) {
            if (accept(".") || accept("->")) {
                wrap(tree, Kind::Member, m_token.column);
                tree.text = name();
                arguments(tree, Kind::MemberCall);
            } else if (isAt("[")) {
                wrap(tree, Kind::Index, m_token.column);
                advance();
                addOperand(tree, expression());
                expect("]");
            } else if (isAtIncrement()) {
                increment(tree, m_token);
                tree.integer = 1;
                advance();
            } else {
                return tree;
            }
        }
    }

    Expression primary()
    {
        Expression tree;
        if (m_token.kind == Token::Kind::Literal) {
            tree = std::exchange(m_token.literal, {});
            advance();
        } else if (m_token.kind == Token::Kind::Name) {
            named(tree);
        } else if (accept("(")) {
            tree = expression();
            if (isAt(",") && m_syntax == Syntax::Script)
                throw ExpressionError(m_token.column,
                                      "a struct or a list stands in braces, as in {x = 1, y = 2}");
            expect(")");
        } else if (isAt("{")) {
            tree.column = m_token.column;
            braces(tree);
        } else if (isAt("[")) {
            // A path may start with a key.
            tree = {.kind = Kind::Name, .column = m_token.column, .text = "this"};
        } else {
            unexpected("a value");
        }
        return tree;
    }

    void named(Expression& tree)
    {
        tree.column = m_token.column;
        std::string word = name();
        if (word == "true" || word == "false") {
            tree.kind = Kind::Bool;
            tree.integer = word == "true" ? 1 : 0;
        } else if (word != "nullptr") {
            tree.kind = Kind::Name;
            tree.text = std::move(word);
            if (isAt("{"))
                braces(tree);
            else
                arguments(tree, Kind::Call);
        }
    }

    void braces(Expression& tree)
    {
        tree.kind = Kind::Braces;
        advance();
        while (!accept("}")) {
            addOperand(tree, nested(&ExpressionParser::item));
            if (!isAt("}"))
                expect(m_token.kind == Token::Kind::End ? "}" : ",");
        }
    }

    Expression item()
    {
        Expression tree = conditional();
        if ((tree.kind == Kind::Name || tree.kind == Kind::String) && accept("=")) {
            tree.kind = Kind::Field;
            addOperand(tree, conditional());
        }
        return tree;
    }

    std::string name()
    {
        std::string text;
        do {
            if (m_token.kind != Token::Kind::Name)
                unexpected("a name");
            text += text.empty() ? "" : "::";
            text += m_token.source;
            advance();
        } while (accept("::"));
        return text;
    }

    /// If brackets follow, makes `callee` a call of this kind.
    void arguments(Expression& callee, Kind kind)
    {
        if (!accept("("))
            return;
        callee.kind = kind;
        if (accept(")"))
            return;
        do {
            addOperand(callee, expression());
        } while (accept(","));
        expect(")");
    }

    ExpressionLexer m_lexer;
    Token m_token;
    Syntax m_syntax;
    std::size_t m_depth = 0;
};

} // namespace

ExpressionError::ExpressionError(std::size_t column, const std::string& cause, Result::Kind kind)
    : m_message(std::make_shared<std::string>("column " + std::to_string(column) + ": " + cause))
    , m_causeStart(m_message->size() - cause.size())
    , m_column(column)
    , m_kind(kind)
{
}

Expression parseExpression(std::string_view text)
{
    return ExpressionParser(text, Syntax::Expression).whole();
}

Expression parseScript(std::string_view text)
{
    return ExpressionParser(text, Syntax::Script).statements();
}

void refuseUnits(const Expression& tree)
{
    if (tree.hasUnit())
        throw ExpressionError(tree.column, "a number takes no unit here; leave out " + tree.text);
    for (const Expression& operand : tree.operands)
        refuseUnits(operand);
}

Result checkExpression(std::string_view text)
{
    try {
        refuseUnits(parseExpression(text));
        return {};
    } catch (const ExpressionError& error) {
        return Result::failure(error.kind(), {}, error.what());
    }
}

std::string_view spelling(Operator op)
{
    const auto* const found = std::ranges::find(operators, op, &OperatorSyntax::op);
    return found == std::end(operators) ? std::string_view() : found->spelling;
}

} // namespace inspeqt::detail
