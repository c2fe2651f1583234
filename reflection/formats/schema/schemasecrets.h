#pragma once

// What a schema makes secret: `writeOnly`, and the format `password`.

#include "edit/targets/secrets.h"
#include "formats/schema/validator.h"

#include <inspeqt/target.h>

namespace inspeqt::detail::schema {

/// Sets `isSecret` and `mayHoldSecret` in each subschema.
void markSecrets(std::deque<SchemaNode>& nodes);

/// The subschemas that may make one value secret. Unlike ApplicableSchemas it errs towards secrecy:
/// for a value that fits no branch, or that is not known, every branch counts.
class SecretNodes
{
public:
    /// Gives the value, or no value. It is asked only where a branch has to be chosen.
    using ValueGetter = FunctionRef<JsonView()>;

    /// Starts at the document's root.
    SecretNodes(const SchemaNode& root, Validator& validator, ValueGetter value);

    SecretNodes member(const std::string& key, ValueGetter value) const;
    /// With no index, it stands for any element.
    SecretNodes element(std::optional<std::size_t> index, ValueGetter value) const;
    /// Adds the other's subschemas, for a value that may be in either of two places.
    void unite(const SecretNodes& other);

    const SecretSource::Answer& answer() const { return m_answer; }

private:
    SecretNodes(const SecretNodes& outer, const SchemaNodes& nodes, ValueGetter value);
    void add(const SchemaNode* node, ValueGetter value);
    void addBranches(const SchemaNodes& branches, ValueGetter value);

    Validator* m_validator;
    SchemaNodes m_nodes;
    SecretSource::Answer m_answer;
};

/// Tells the pipeline which values of one document or table its schema makes secret.
class SchemaSecrets final : public SecretSource
{
public:
    /// How a path in the object leads through its JSON.
    enum class Layout { Untyped, Typed, Table };
    /// The keys in a table's JSON, by the names of the columns' properties.
    using Headers = std::unordered_map<std::string, std::string>;

    explicit SchemaSecrets(Layout layout);

    void setSchema(const JsonSchema& schema, Headers headers = {});

    bool isEmpty() const override { return !m_validator; }
    Answer at(std::span<const PathStep> path, ObjectRef object) const override;
    Answer named(const std::string& name) const override;

private:
    const std::string& headerOf(const std::string& name) const;
    SecretNodes inTypedValue(const SecretNodes& nodes, const PathStep& step) const;

    Layout m_layout;
    Headers m_headers;
    JsonSchema m_schema;
    /// Null while the schema has no secrets.
    std::unique_ptr<Validator> m_validator;
};

bool hasSecrets(const JsonSchema& schema);
/// Sets the source of secrets of the target and all its copies.
void setSecrets(const Target& target, std::shared_ptr<const SecretSource> secrets);

} // namespace inspeqt::detail::schema
