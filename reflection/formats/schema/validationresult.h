#pragma once

// The result of applying one subschema to a value and its children.

#include "formats/schema/violations.h"
#include "values/path.h"

#include <map>

namespace inspeqt::detail::schema {

/// A violation, with its path from the value that is being evaluated. The results of all the values
/// on that path hold it, so its copies share their data.
class Problem
{
public:
    explicit Problem(Violation violation);
    explicit Problem(std::shared_ptr<const Violation> violation);

    const Violation& violation() const { return *m_violation; }
    /// Returns another violation at the same place.
    Problem withViolation(Violation violation) const;
    /// Makes it a problem of the parent, in which its value is at this step and position.
    void prependStep(PathStep step, std::size_t position);

    std::size_t depth() const { return m_depth; }
    Path path() const;
    /// About how many bytes it takes.
    std::size_t footprint() const;
    /// Returns the position among its siblings of the step after `depth` others.
    std::size_t positionAt(std::size_t depth) const;
    std::uint64_t placeHash() const { return m_placeHash; }
    bool isAt(const Problem& other) const { return m_placeHash == other.m_placeHash; }
    /// Compares places in the text; a container comes before its contents.
    bool isBefore(const Problem& other) const;

private:
    struct Step
    {
        PathStep step;
        std::size_t position;
        std::shared_ptr<const Step> next;
    };

    std::shared_ptr<const Violation> m_violation;
    std::shared_ptr<const Step> m_first;
    std::size_t m_depth = 0;
    std::uint64_t m_placeHash = 0;
};

/// Sets one flag of `declared` or `evaluated`, which grows as needed.
void mark(std::vector<bool>& marks, std::size_t position);

struct ValidationResult
{
    /// Each problem counts once, and a value is of a wrong type only once.
    void add(Problem problem);
    /// Moves from `others`.
    void addAll(std::vector<Problem>& others);
    /// Makes the result uncertain. A keyword is reported once, where it is first reached.
    void addUnchecked(Problem problem);

    /// Takes over which children `other` has evaluated or declared, and what it left unchecked.
    void takeAnnotations(const ValidationResult& other);

    bool isValid = true;
    /// False if it is valid only for all that is known: a part of the schema was not resolved, or a
    /// part of the value was not looked at.
    bool isCertain = true;
    std::vector<Problem> problems;
    /// The sum of their footprints.
    std::size_t problemBytes = 0;
    /// The places that an unresolved or unsupported part of the schema has left unchecked.
    std::vector<Problem> unchecked;
    /// By position, the members that `properties` names. Only set while problems are collected.
    std::vector<bool> declared;
    /// By position, the children that a keyword has evaluated. Only set if `unevaluated…` needs it.
    std::vector<bool> evaluated;
    /// Indexes the first `problems` by their place hash, once there are many. add() maintains it.
    std::multimap<std::uint64_t, std::size_t> byPlace;
};

} // namespace inspeqt::detail::schema
