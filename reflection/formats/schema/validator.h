#pragma once

#include "formats/schema/validationresult.h"

#include <map>

namespace inspeqt::detail::schema {

/// Validates values, on one thread. It caches its results for text that has not been edited, so it
/// must not outlive the schema or that text. Its calls may throw Failure.
class Validator
{
public:
    /// It lists no more problems than `mostProblems`, and then says that there are more.
    explicit Validator(std::size_t mostProblems = JsonSchema::usualMostProblems)
        : m_mostProblems(mostProblems)
    {
    }

    /// Returns the problems in text order, unchecked places included. None gives a secret away.
    std::vector<Result> problems(const SchemaNode& node, JsonView value);
    bool accepts(const SchemaNode& node, JsonView value);

    // These three evaluate the value's top levels first, and the rest only if those do not decide.

    /// Gives the same answer as accepts().
    bool fits(const SchemaNode& node, JsonView value);
    /// False too where a part of the subschema was not resolved.
    bool surelyFits(const SchemaNode& node, JsonView value);
    /// Returns the index of the branch that the value fits, or else of the nearest.
    std::size_t branchFor(const SchemaNodes& branches, JsonView value);

    Matcher& matcher() { return m_matcher; }

private:
    class Evaluation;

    /// A value to evaluate, and how.
    struct Query
    {
        JsonView value;
        /// The address of its text or, if it has been edited, a stand-in.
        const void* identity = nullptr;
        bool isPristine = false;
        bool isInEditedParent = false;
        /// Without this, the first problem ends the evaluation and no message is made.
        bool collectsProblems = false;
        /// Whether to record the evaluated children, for the `unevaluated…` keywords.
        bool tracksChildren = false;
        /// How many more levels to look into.
        std::size_t levelsLeft = CountRange::unlimited;
    };

    struct Key
    {
        const void* identity;
        const SchemaNode* node;
        std::size_t options;

        bool operator==(const Key&) const = default;
    };
    struct KeyHash
    {
        std::size_t operator()(const Key& key) const;
    };
    using Memo = std::unordered_map<Key, ValidationResult, KeyHash>;

    Query rootQuery(JsonView value);
    Query childQuery(JsonView child, std::size_t position, const Query& parent);
    ValidationResult evaluate(const SchemaNode* node, const Query& query);
    /// Whether it has more problems than may be listed, or kept in memory.
    bool isFull(const ValidationResult& result) const
    {
        constexpr std::size_t mostProblemBytes = std::size_t{1} << 30;
        return result.problems.size() > m_mostProblems || result.problemBytes > mostProblemBytes;
    }
    ValidationResult evaluateShallow(const SchemaNode& node, JsonView value);
    ValidationResult evaluateLazily(const SchemaNode& node, JsonView value);

    std::size_t m_mostProblems;
    Matcher m_matcher;
    Memo m_pristineMemo;
    /// These two are cleared by each public call.
    Memo m_callMemo;
    std::map<std::pair<const void*, std::size_t>, char> m_standIns;
    std::size_t m_steps = 0;
    std::size_t m_depth = 0;
};

} // namespace inspeqt::detail::schema
