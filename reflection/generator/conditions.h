#pragma once

// The tool does not know which macros are defined. It reads every branch of an #if, and repeats the
// directives round what it writes for a branch.

#include "generator/source.h"

#include <map>

namespace inspeqt::generator {

/// One branch of one #if. 0 is the file itself.
using BranchId = std::size_t;

/// A preprocessor line as tokens, without its #.
struct Directive
{
    std::size_t offset = 0;
    std::vector<std::string_view> words;
    /// As it was written, without comments.
    std::string text;
};

class Conditions
{
public:
    /// Follows a directive of any kind. Throws a Fault for one that is out of place.
    void apply(const Directive& directive);
    /// Throws a Fault if an #if is still open.
    void finish() const;

    BranchId current() const { return m_current; }
    /// True inside `#if 0`.
    bool isSkipping() const { return m_branches[m_current].isDead; }

    /// True if `inner` is `outer` or lies in it.
    bool contains(BranchId outer, BranchId inner) const;
    /// True if one of the two is compiled whenever the other is.
    bool overlap(BranchId a, BranchId b) const { return contains(a, b) || contains(b, a); }
    /// Returns a branch that is taken when both are. It may be a copy of `inner` inside `outer`.
    BranchId both(BranchId outer, BranchId inner);
    /// The branches that lead to `inner` and not to `outer`, the outermost first. Those that are
    /// always taken, as an include guard is, are left out.
    std::vector<BranchId> between(BranchId outer, BranchId inner) const;
    /// The #if, and each #elif or #else down to the branch.
    std::vector<std::string> directives(BranchId branch) const;
    /// Reports a condition that might have another answer in the generated file than in its place.
    void checkRepeatable(BranchId branch, Source& source) const;

private:
    struct Branch
    {
        Directive directive;
        BranchId parent = 0;
        BranchId previous = 0; ///< The branch before it in the same #if, or 0.
        bool isDead = false;
        bool isCertain = false;
        bool closesChain = false; ///< No later branch of the same #if can be taken.
    };

    void open(const Directive& directive, BranchId parent, BranchId previous);
    void noteChange(const Directive& directive);

    std::vector<Branch> m_branches{1};
    BranchId m_current = 0;
    std::size_t m_depth = 0;
    std::map<std::pair<BranchId, BranchId>, BranchId> m_copies;
    /// Where each macro is last defined or undefined.
    std::map<std::string_view, std::size_t> m_changes;
};

/// Scopes and conditions that nest deeper than this are refused.
inline constexpr std::size_t maxNesting = 256;

} // namespace inspeqt::generator
