#pragma once

#include "edit/targets/schemaprovider.h"
#include "formats/schema/editing/forms.h"

namespace inspeqt::detail {

/// Guides the editing of one untyped document. Without a schema it says nothing.
class SchemaGuide final : public Guide
{
public:
    void setSchema(const JsonSchema& schema);

    bool isEmpty() const override { return m_schema.isNull(); }
    Metadata metadata(const Trail& trail) const override;
    std::vector<std::string> options(const Trail& trail) const override;
    bool allowsContent(const Trail& trail, const Type& content) const override;
    void review(const Trail& trail, const ValueTree& tree) const override;
    std::optional<ValueTree> readText(const Trail& trail, std::string_view text) const override;
    std::optional<ValueTree> defaultValue(const Trail& trail) const override;
    std::optional<ValueTree> newContent(const Trail& trail, const Type& content) const override;
    std::optional<ValueTree> newPart(const Trail& trail, const PathStep& step) const override;
    std::vector<Member> members(const Trail& trail) const override;
    std::vector<Form> forms(const Trail& trail) const override;
    ValueTree inForm(const Trail& trail, std::size_t index) const override;
    std::vector<Result> problems(const Root& root) const override;

private:
    /// The value at the end of a trail.
    struct Place
    {
        JsonView value;
        /// What its parent says of it, and that with the branches that it has taken.
        schema::Description declared;
        schema::Description whole;
        std::string title;
    };

    Place locate(const Trail& trail) const;
    std::vector<schema::Choice> choicesAt(const Place& place) const;
    std::string titleOf(const schema::Description& object, const std::string& key) const;

    JsonSchema m_schema;
    std::unique_ptr<schema::Validator> m_validator;
    /// How many of a rule's properties have each title.
    mutable std::unordered_map<const schema::Rule*, std::unordered_map<std::string, int>>
        m_titleUses;
};

} // namespace inspeqt::detail
