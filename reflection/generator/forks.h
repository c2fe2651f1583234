#pragma once

// Each branch of an #if may begin a declaration that ends after the #endif, as two heads of one
// class do. The scanner gets a whole declaration for each branch.

#include "generator/tokens.h"

#include <optional>
#include <span>

namespace inspeqt::generator {

class Forks
{
public:
    /// The tokens of one branch of an #if.
    struct Branch
    {
        BranchId id = 0;
        std::span<const Token> tokens;
    };

    /// If the branches, none of them empty, begin an annotated declaration and do not end it, keeps
    /// a copy of them. Returns the `fork` for the first token of the first, which alone must stay.
    std::optional<std::size_t> add(std::span<const Branch> branches);

    /// Gives each branch of each fork its own copy of the rest of the declaration. Throws a Fault.
    std::vector<Token> expand(std::vector<Token> tokens, Conditions& conditions) const;

private:
    struct Expander;
    struct Fork
    {
        std::vector<std::pair<BranchId, std::vector<Token>>> branches;
        /// How many brackets each leaves open.
        int depth = 0;
    };

    std::vector<Fork> m_forks;
};

/// How many more brackets the tokens open than they close.
int depthOf(std::span<const Token> tokens);

} // namespace inspeqt::generator
