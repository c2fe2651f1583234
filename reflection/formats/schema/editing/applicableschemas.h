#pragma once

// All the subschemas that apply to one value, found from those of its parent.

#include "formats/schema/validator.h"

namespace inspeqt::detail::schema {

class ApplicableSchemas
{
public:
    struct Entry
    {
        const SchemaNode* node;
        /// False if it applies only through a branch or a condition, here or further out.
        bool isUnconditional;
    };

    ApplicableSchemas() = default;
    /// Starts with one subschema, which applies unconditionally.
    explicit ApplicableSchemas(const SchemaNode* node) { add({node, true}); }

    /// Adds a subschema and all of its `allOf`. Unconditional ones must come first.
    void add(Entry entry);
    /// Adds the branches, `then` or `else`, and dependent schemas that apply to this value.
    void follow(JsonView value, Validator& validator);

    ApplicableSchemas member(const std::string& key, Matcher& matcher) const;
    ApplicableSchemas element(std::size_t index) const;

    /// The most specific first.
    const std::vector<Entry>& entries() const { return m_entries; }
    bool isEmpty() const { return m_entries.empty(); }
    bool contains(const SchemaNode* node) const { return m_present.contains(node); }

    /// Returns the first annotation of this name.
    JsonValue annotation(std::string_view keyword) const;
    /// The same as text; empty unless it is a string.
    std::string text(std::string_view keyword) const
    {
        return JsonView(annotation(keyword)).string();
    }

    /// Returns the types that every subschema allows.
    TypeSet types() const;
    /// The first `enum` or `const`; null if there is none.
    const ValueList* values() const;
    /// Each returns the tightest bound; null if there is none.
    const Bound* lowerBound() const { return tightestBound(false); }
    const Bound* upperBound() const { return tightestBound(true); }
    /// Returns the last `multipleOf`; null if there is none.
    const Bound* multipleOf() const;
    bool requiresMember(const std::string& key) const;
    /// The members that `properties` or `required` name, in order, each once.
    std::vector<std::string> memberNames() const;
    /// Whether a value passes each subschema's own type, enum, range, length and pattern.
    bool admits(JsonView value, Matcher& matcher) const;
    /// Whether a value is valid by every subschema, its children included.
    bool accepts(JsonView value, Validator& validator) const;

private:
    using Entries = std::vector<Entry>;
    /// Where no entry applies to the child, the first `unevaluated` keyword does.
    ApplicableSchemas ofChild(Entries entries, const SchemaNode* SchemaNode::* unevaluated) const;
    const Bound* tightestBound(bool isUpper) const;

    Entries m_entries;
    std::unordered_set<const SchemaNode*> m_present;
};

} // namespace inspeqt::detail::schema
