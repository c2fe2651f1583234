#pragma once

#include "formats/schema/validationresult.h"

#include <map>

namespace inspeqt::detail::schema {

/// Applies rules to values, on one thread. It remembers what it has found of text that has not been
/// edited, so it must not outlive the rules or that text. Its calls may throw Failure.
class Validator
{
public:
    /// It lists no more problems than `mostProblems`, and then says that there are more.
    explicit Validator(std::size_t mostProblems = JsonSchema::usualMostProblems)
        : m_mostProblems(mostProblems)
    {
    }

    /// In the order of the text. None gives a secret away. What could not be checked is among
    /// them.
    std::vector<Result> problems(const Rule& rule, JsonView value);
    bool accepts(const Rule& rule, JsonView value);

    // These three look past the top of the value only where that does not decide.

    /// As accepts().
    bool fits(const Rule& rule, JsonView value);
    /// False too where a part of the rule was not resolved.
    bool surelyFits(const Rule& rule, JsonView value);
    /// The branch that the value fits, or else the nearest.
    std::size_t branchFor(const Rules& branches, JsonView value);

    Matcher& matcher() { return m_matcher; }

private:
    class Evaluation;

    /// A value, and what is asked of it.
    struct Question
    {
        JsonView value;
        /// The address of its text or, if it has been edited, a stand-in.
        const void* identity = nullptr;
        bool isPristine = false;
        bool isInEditedParent = false;
        /// Without this, the first problem ends the evaluation and none is put in words.
        bool explains = false;
        bool tracksChildren = false;
        /// How many more levels to look into.
        std::size_t reach = CountRange::unlimited;
    };

    struct Key
    {
        const void* identity;
        const Rule* rule;
        std::size_t manner;

        bool operator==(const Key&) const = default;
    };
    struct KeyHash
    {
        std::size_t operator()(const Key& key) const;
    };
    using Memo = std::unordered_map<Key, Verdict, KeyHash>;

    Question begin(JsonView value);
    Question about(JsonView child, std::size_t position, const Question& parent);
    Verdict evaluate(const Rule* rule, const Question& question);
    /// Whether it has more problems than may be listed, or kept in memory.
    bool isFull(const Verdict& verdict) const
    {
        constexpr std::size_t mostProblemBytes = std::size_t{1} << 30;
        return verdict.problems.size() > m_mostProblems || verdict.problemBytes > mostProblemBytes;
    }
    Verdict glance(const Rule& rule, JsonView value);
    Verdict judge(const Rule& rule, JsonView value);

    std::size_t m_mostProblems;
    Matcher m_matcher;
    Memo m_lasting;
    /// These last for one call.
    Memo m_passing;
    std::map<std::pair<const void*, std::size_t>, char> m_standIns;
    std::size_t m_steps = 0;
    std::size_t m_depth = 0;
};

} // namespace inspeqt::detail::schema
