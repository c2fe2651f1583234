#pragma once

// Reads the names out of single declarations. Types are left to the compiler.

#include "generator/tokens.h"

#include <optional>

namespace inspeqt::generator {

/// A public base, as it is written.
struct BaseClause
{
    std::string spelling;
    /// The parts of its qualified name, without template arguments.
    std::vector<std::string> path;
    /// Every word in it, those of template arguments too.
    std::vector<std::string> words;
    std::size_t offset = 0;
    BranchId branch = 0;
};

/// What stands before the body of a class, a union or an enum.
struct TypeHead
{
    /// The parts of its name: several for `struct Outer::Inner`, none for an unnamed type.
    std::vector<std::string> path;
    std::size_t name = 0; ///< The token of its last part, or else the keyword.
    std::size_t body = 0; ///< The opening brace.
    std::vector<BaseClause> bases;
};

/// Empty unless a definition starts at the token.
std::optional<TypeHead> readTypeHead(const Tokens& tokens, std::size_t keyword);

struct Declarator
{
    std::size_t name = 0;
    std::size_t end = 0; ///< The comma or semicolon, or the last token of a function's head.
    bool isBitField = false;
    bool isReference = false;
    /// For a function, the bracket that opens its parameters.
    std::optional<std::size_t> parameters;
};

struct MemberDeclaration
{
    bool isStatic = false;
    /// Of a function, that it is a const one; else that `const` is among the type's words.
    bool isConst = false;
    std::vector<Declarator> declarators;
};

/// Empty unless data members or a named function are declared at the token.
std::optional<MemberDeclaration> readMember(const Tokens& tokens, std::size_t first);

/// The token of the name in a parameter's declaration; empty if it has none.
std::optional<std::size_t> parameterName(const Tokens& tokens, std::size_t first, std::size_t end);

/// True if the function can be called with no arguments.
bool needsNoArguments(const Tokens& tokens, std::size_t parameters);

/// The index of the next comma, semicolon or closing bracket that is not nested.
std::size_t endOfItem(const Tokens& tokens, std::size_t index);

} // namespace inspeqt::generator
