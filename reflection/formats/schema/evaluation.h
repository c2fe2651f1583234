#pragma once

#include "formats/schema/validator.h"

namespace inspeqt::detail::schema {

/// Applies one subschema to one value. The functions that recurse leave the making of messages to
/// those that do not, which keeps their stack frames small.
class Validator::Evaluation
{
public:
    Evaluation(Validator& validator, const SchemaNode& node, const Query& query,
               ValidationResult& result)
        : m_validator(validator)
        , m_node(node)
        , m_query(query)
        , m_result(result)
    {
        if (m_query.value.kind() == JsonKind::Array ? node.unevaluatedItems
                                                    : node.unevaluatedProperties)
            m_query.tracksChildren = true;
    }

    void run();

private:
    using Kind = Violation::Kind;

    struct Child
    {
        JsonView value;
        std::size_t position;
    };

    JsonView value() const { return m_query.value; }
    /// Whether the value has failed and no more problems are wanted.
    bool isOver() const
    {
        return !m_result.isValid && (!m_query.collectsProblems || m_validator.isFull(m_result));
    }

    void fail(FunctionRef<Violation()> wording);
    void failWith(FunctionRef<std::string()> cause);
    /// Checks the keywords that need no subschema. False if evaluation should stop, as it does for
    /// a wrong type, after which other problems would be noise.
    bool checkAssertions();
    void checkKeys();
    void reportUncheckedKeywords();
    /// Evaluates another subschema on the same value, without collecting problems.
    ValidationResult test(const SchemaNode* node);
    /// Applies another subschema to the same value. Even if it fails, it counts as having evaluated
    /// its members, so that they are not reported as unknown too.
    void require(const SchemaNode* node);
    void checkBranches(const SchemaNodes& branches);
    void failAsAmbiguous(std::size_t count);
    void failAsNoBranchFits(const SchemaNodes& branches);
    void checkNegation();
    /// Evaluates `if`, and returns the subschema that then applies; null if none surely does.
    const SchemaNode* thenOrElse();

    template <class Visit>
    void forEachChild(Visit visit);
    void failAt(const Child& child, FunctionRef<Violation()> wording);
    void addOfChild(Problem&& problem, const Child& child);
    /// Takes over what was left unchecked in a child.
    void takeUnchecked(const ValidationResult& result, const Child& child);
    void checkElementsTogether();
    void checkChildren();
    void checkMember(const Child& member);
    std::optional<bool> matchesKey(const Pattern& pattern, const Child& member,
                                   const std::string& key);
    void checkName(const Child& member, const std::string& key);
    void checkChild(const SchemaNode* node, const Child& child);
    void failAsUnexpected(const Child& child);
    void checkContains();
    void checkUnevaluated();

    Validator& m_validator;
    const SchemaNode& m_node;
    Query m_query;
    ValidationResult& m_result;
};

} // namespace inspeqt::detail::schema
