#pragma once

// What a rule finds of a value, and how that is put in words.

#include "expression/path.h"
#include "formats/schema/rule.h"

namespace inspeqt::detail::schema {

/// A verdict keeps no more problems than this.
inline constexpr std::size_t mostProblems = 1000;

struct Problem
{
    enum class Kind {
        Type,       ///< `expected` has what would do.
        Value,      ///< An enum or a const; so has this.
        Missing,    ///< `expected` has the member.
        Unexpected, ///< A member or an element that may not be there.
        Other,
    };

    Kind kind = Kind::Other;
    std::string cause;
    std::vector<std::string> expected = {};
    /// From the value with the problem up to that of the verdict: the steps, and their positions.
    Path steps = {};
    std::vector<std::size_t> positions = {};
};

struct Verdict
{
    void add(Problem problem);
    void markEvaluated(std::size_t position);
    /// Takes over which children `other` has evaluated, and whether it is certain.
    void takeAnnotations(const Verdict& other);

    bool isValid = true;
    /// False if it is valid only for all that is known: a part of the schema was not resolved, or a
    /// part of the value was not looked at.
    bool isCertain = true;
    std::vector<Problem> problems;
    /// The elements or members that a keyword has dealt with, where `unevaluated…` will ask.
    std::vector<bool> evaluated;
};

/// A scalar as it is written, cut short; or "an object", "an array".
std::string described(JsonView value);
/// "a", "a or b", "a, b or c", and for many "a, b, … or 12 more".
std::string listed(const std::vector<std::string>& items);

/// How a value breaks the rule's own type, enum, range, length or pattern; empty if it does not.
std::optional<Problem> ownProblem(const Rule& rule, JsonView value, Matcher& matcher);
/// The same as a yes or no, which is cheaper.
bool satisfiesOwn(const Rule& rule, JsonView value, Matcher& matcher);
/// "it has 1 element, and needs at least 2"
std::string countCause(std::size_t count, CountRange range, std::string_view one,
                       std::string_view many);
/// For a member that the rule does not know; it suggests a known one that is spelled nearly alike.
std::string unexpectedCause(const Rule& rule, const std::string& key);
std::string negationCause(const Rule& negated, JsonView value);
std::string undecidedCause(const Pattern& pattern);

/// Of the failed branches of an `anyOf` or a `oneOf`, the one that the value was most likely meant
/// for.
std::size_t nearestBranch(const std::vector<Verdict>& branches);
/// What to tell of a value that fits none of them.
std::vector<Problem> branchProblems(std::vector<Verdict> branches, JsonView value);

/// In the order of the document.
std::vector<Result> toResults(std::vector<Problem> problems);

} // namespace inspeqt::detail::schema
