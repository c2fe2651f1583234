#pragma once

#include "formats/schema/validator.h"

namespace inspeqt::detail::schema {

/// One rule applied to one value. The functions that recurse leave all wording to those that do
/// not, which keeps their stack frames small.
class Validator::Evaluation
{
public:
    Evaluation(Validator& validator, const Rule& rule, const Question& question, Verdict& verdict)
        : m_validator(validator)
        , m_rule(rule)
        , m_question(question)
        , m_verdict(verdict)
    {
        if (m_question.value.kind() == JsonKind::Array ? rule.unevaluatedItems
                                                       : rule.unevaluatedProperties)
            m_question.tracksChildren = true;
    }

    void run();

private:
    using Kind = Fault::Kind;

    struct Child
    {
        JsonView value;
        std::size_t position;
    };

    JsonView value() const { return m_question.value; }
    bool isOver() const
    {
        return !m_verdict.isValid && (!m_question.explains || m_validator.isFull(m_verdict));
    }

    void fail(FunctionRef<Fault()> wording);
    void failWith(FunctionRef<std::string()> cause);
    /// False if the value is of a wrong kind, after which other problems would be noise.
    bool checkOwn();
    void checkKeys();
    void noteUncheckedParts();
    Verdict test(const Rule* rule);
    /// A part that fails still counts as having evaluated its members, so that they are not
    /// reported as unknown too.
    void require(const Rule* rule);
    void checkBranches(const Rules& branches);
    void failAsAmbiguous(std::size_t count);
    void failAsUnfitting(const Rules& branches);
    void checkNegation();
    const Rule* consequence();

    template <class Visit>
    void forEachChild(Visit visit);
    void failAt(const Child& child, FunctionRef<Fault()> wording);
    void addOfChild(Problem&& problem, const Child& child);
    /// Takes over how certain the verdict on a child is.
    void takeUnchecked(const Verdict& verdict, const Child& child);
    void checkElementsTogether();
    void checkChildren();
    void checkMember(const Child& member);
    std::optional<bool> matchesKey(const Pattern& pattern, const Child& member,
                                   const std::string& key);
    void checkName(const Child& member, const std::string& key);
    void checkChild(const Rule* rule, const Child& child);
    void failAsUnexpected(const Child& child);
    void checkContains();
    void checkUnevaluated();

    Validator& m_validator;
    const Rule& m_rule;
    Question m_question;
    Verdict& m_verdict;
};

} // namespace inspeqt::detail::schema
