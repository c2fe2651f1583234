#pragma once

// What a rule finds of a value and of all that is in it.

#include "formats/schema/violations.h"
#include "values/path.h"

#include <map>

namespace inspeqt::detail::schema {

/// A fault, and the way to it from the value of a verdict. The verdicts of all the values on that
/// way hold it, so its copies share their parts.
class Problem
{
public:
    explicit Problem(Violation violation);
    explicit Problem(std::shared_ptr<const Violation> violation);

    const Violation& violation() const { return *m_violation; }
    /// Another fault at the same place.
    Problem withViolation(Violation violation) const;
    /// Makes it a problem of the parent, in which its value is at this step and position.
    void prependStep(PathStep step, std::size_t position);

    std::size_t depth() const { return m_depth; }
    Path path() const;
    /// About how many bytes it takes.
    std::size_t footprint() const;
    /// Of the step after `depth` others, among its siblings.
    std::size_t positionAt(std::size_t depth) const;
    std::uint64_t placeHash() const { return m_placeHash; }
    bool isAt(const Problem& other) const { return m_placeHash == other.m_placeHash; }
    /// In the text; a container comes before its contents.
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

struct ValidationResult
{
    /// Each problem counts once, and a value is of a wrong type only once.
    void add(Problem problem);
    /// Moves from `others`.
    void addAll(std::vector<Problem>& others);
    /// Makes it uncertain. A part of the schema is told of once, where it is first reached.
    void addUnchecked(Problem problem);
    void markEvaluated(std::size_t position);
    void markDeclared(std::size_t position);
    /// Takes over which children `other` has evaluated or declared, and what it left unchecked.
    void takeAnnotations(const ValidationResult& other);

    bool isValid = true;
    /// False if it is valid only for all that is known: a part of the schema was not resolved, or a
    /// part of the value was not looked at.
    bool isCertain = true;
    std::vector<Problem> problems;
    /// The sum of their footprints.
    std::size_t problemBytes = 0;
    /// Where it is uncertain for want of a part of the schema.
    std::vector<Problem> unchecked;
    /// The members that `properties` names, where problems are put in words.
    std::vector<bool> declared;
    /// The elements or members that a keyword has dealt with, where `unevaluated…` will ask.
    std::vector<bool> evaluated;
    /// The first of many `problems`, by their places. add() keeps it up.
    std::multimap<std::uint64_t, std::size_t> byPlace;
};

} // namespace inspeqt::detail::schema
