#pragma once

#include "formats/schema/editing/choices.h"
#include "values/schemaprovider.h"

namespace inspeqt::detail {

/// The schema provider of one untyped document. Until it is given a schema it has no effect.
class JsonSchemaProvider final : public SchemaProvider
{
public:
    void setSchema(const JsonSchema& schema);

    bool isEmpty() const override { return m_schema.isNull(); }
    Metadata metadata(const ResolvedPath& resolved) const override;
    std::vector<std::string> options(const ResolvedPath& resolved) const override;
    bool allowsContent(const ResolvedPath& resolved, const Type& content) const override;
    void checkWrite(const ResolvedPath& resolved, const ValueTree& tree) const override;
    std::optional<ValueTree> readText(const ResolvedPath& resolved,
                                      std::string_view text) const override;
    std::optional<ValueTree> defaultValue(const ResolvedPath& resolved) const override;
    std::optional<ValueTree> newContent(const ResolvedPath& resolved,
                                        const Type& content) const override;
    std::optional<ValueTree> newChild(const ResolvedPath& resolved,
                                      const PathStep& step) const override;
    std::vector<Member> members(const ResolvedPath& resolved) const override;
    std::vector<Form> forms(const ResolvedPath& resolved) const override;
    ValueTree inForm(const ResolvedPath& resolved, std::size_t index) const override;
    std::vector<Result> problems(const Root& root) const override;

private:
    /// The value at the end of a resolved path, with its schemas.
    struct Place
    {
        JsonView value;
        /// The subschemas that its parent gives it, and those plus the branches that it takes.
        schema::ApplicableSchemas declared;
        schema::ApplicableSchemas effective;
        std::string title;
    };

    Place locate(const ResolvedPath& resolved) const;
    std::vector<schema::Choice> choicesAt(const Place& place) const;
    std::string titleOf(const schema::ApplicableSchemas& object, const std::string& key) const;

    JsonSchema m_schema;
    std::unique_ptr<schema::Validator> m_validator;
    /// How many of a subschema's properties have each title.
    mutable std::unordered_map<const schema::SchemaNode*, std::unordered_map<std::string, int>>
        m_titleUses;
};

} // namespace inspeqt::detail
