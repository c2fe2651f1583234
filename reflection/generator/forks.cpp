#include "generator/forks.h"

#include <algorithm>

namespace inspeqt::generator {
namespace {

/// Forks inside forks multiply. This many tokens may be added to a header.
constexpr std::size_t mostCopiedTokens = 2'000'000;

/// Whether the tokens end inside an annotated declaration, past its annotation.
bool endsInAnnotatedDeclaration(std::span<const Token> tokens)
{
    bool isAnnotated = false;
    bool hasBegun = false;
    int depth = 0;
    for (const Token& token : tokens) {
        depth += token.opens() - token.closes();
        if (depth == 0 && token.isAny({";", "}"}))
            isAnnotated = hasBegun = false;
        else if (token.isAnnotation() && !token.isAny({"IQ_META", "IQ_PARAM"}))
            isAnnotated = true;
        else if (isAnnotated && depth == 0 && !token.closes())
            hasBegun = true;
    }
    return isAnnotated && (hasBegun || depth > 0);
}

} // namespace

int depthOf(std::span<const Token> tokens)
{
    int depth = 0;
    for (const Token& token : tokens)
        depth += token.opens() - token.closes();
    return depth;
}

struct Forks::Expander
{
    /// Adds the tokens to the output, as they stand when `context` is taken.
    void add(std::span<const Token> tokens, BranchId context, std::size_t nesting)
    {
        for (std::size_t i = 0; i < tokens.size();) {
            if (!tokens[i].fork) {
                output.push_back(tokens[i]);
                output.back().branch = conditions.both(context, tokens[i++].branch);
                continue;
            }
            const Fork& fork = forks[*tokens[i].fork];
            const std::span<const Token> after = tokens.subspan(i + lengthAt(tokens[i]));
            const std::span<const Token> rest = after.first(restLength(after, fork.depth));
            copied += rest.size() * (fork.branches.size() - 1);
            if (copied > mostCopiedTokens || nesting == maxNesting) {
                throw Fault{tokens[i].offset,
                            "too many declarations begin in several branches of an #if"};
            }
            for (const auto& [id, start] : fork.branches) {
                std::vector<Token> whole = start;
                whole.insert(whole.end(), rest.begin(), rest.end());
                add(whole, conditions.both(context, id), nesting + 1);
            }
            i += lengthAt(tokens[i]) + rest.size();
        }
    }

    /// How many tokens belong together from this one on.
    std::size_t lengthAt(const Token& token) const
    {
        return token.fork ? forks[*token.fork].branches.front().second.size() : 1;
    }

    /// How many of the tokens it takes to end a declaration that has `depth` brackets open.
    std::size_t restLength(std::span<const Token> tokens, int depth) const
    {
        const auto isSeparator = [&](std::size_t i) {
            return i < tokens.size() && tokens[i].isAny({";", ","});
        };
        std::size_t least = 0;
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            least = std::max(least, i + lengthAt(tokens[i]));
            depth += tokens[i].opens() - tokens[i].closes();
            if (depth > 0 || i + 1 < least)
                continue;
            if (depth < 0)
                return i;
            const bool goesOn =
                isSeparator(i + 1) || (isSeparator(i + 2) && tokens[i + 1].isWord());
            if (tokens[i].is(";") || (tokens[i].is("}") && !goesOn))
                return i + 1;
        }
        return tokens.size();
    }

    const std::vector<Fork>& forks;
    Conditions& conditions;
    std::vector<Token> output = {};
    std::size_t copied = 0;
};

std::optional<std::size_t> Forks::add(std::span<const Branch> branches)
{
    if (branches.size() < 2)
        return std::nullopt;
    const int depth = depthOf(branches.front().tokens);
    const auto isAlike = [depth](const Branch& branch) { return depthOf(branch.tokens) == depth; };
    if (depth < 0 || !std::ranges::all_of(branches, isAlike)
        || std::ranges::none_of(branches, endsInAnnotatedDeclaration, &Branch::tokens))
        return std::nullopt;
    Fork& fork = m_forks.emplace_back(Fork{{}, depth});
    for (const Branch& branch : branches)
        fork.branches.emplace_back(branch.id,
                                   std::vector(branch.tokens.begin(), branch.tokens.end()));
    return m_forks.size() - 1;
}

std::vector<Token> Forks::expand(std::vector<Token> tokens, Conditions& conditions) const
{
    if (m_forks.empty())
        return tokens;
    Expander expander{m_forks, conditions};
    expander.add(tokens, 0, 0);
    return std::move(expander.output);
}

} // namespace inspeqt::generator
