#include "formats/schema/editing/applicableschemas.h"

#include "base/characters.h"

#include <algorithm>

namespace inspeqt::detail::schema {

void ApplicableSchemas::add(Entry entry)
{
    if (!entry.node || !m_present.insert(entry.node).second)
        return;
    m_entries.push_back(entry);
    for (const SchemaNode* inner : entry.node->allOf)
        add({inner, entry.isUnconditional});
}

ApplicableSchemas ApplicableSchemas::ofChild(Entries entries,
                                             const SchemaNode* SchemaNode::* unevaluated) const
{
    for (const Entry& entry : m_entries) {
        if (entries.empty() && entry.node->*unevaluated)
            entries.push_back({entry.node->*unevaluated, false});
    }
    ApplicableSchemas schemas;
    for (const bool isUnconditional : {true, false}) {
        for (const Entry& entry : entries) {
            if (entry.isUnconditional == isUnconditional)
                schemas.add(entry);
        }
    }
    return schemas;
}

void ApplicableSchemas::follow(JsonView value, Validator& validator)
{
    // The entries grow on the way.
    for (std::size_t next = 0; next < m_entries.size();) {
        const SchemaNode& node = *m_entries[next++].node;
        for (const SchemaNodes* branches : {&node.oneOf, &node.anyOf}) {
            if (!branches->empty())
                add({(*branches)[validator.branchFor(*branches, value)], false});
        }
        if (node.ifSchema)
            add({validator.fits(*node.ifSchema, value) ? node.thenSchema : node.elseSchema, false});
        for (const Dependency& dependency : node.dependencies) {
            if (dependency.node && value.find(dependency.key))
                add({dependency.node, false});
        }
    }
}

ApplicableSchemas ApplicableSchemas::member(const std::string& key, Matcher& matcher) const
{
    Entries found;
    for (const auto& [node, isUnconditional] : m_entries) {
        const std::size_t before = found.size();
        if (const SchemaNode* own = node->property(key))
            found.push_back({own, isUnconditional});
        for (const auto& [pattern, inner] : node->patternProperties) {
            if (pattern && matcher.search(*pattern, key).value_or(false))
                found.push_back({inner, isUnconditional});
        }
        if (found.size() == before && node->additionalProperties)
            found.push_back({node->additionalProperties, isUnconditional});
    }
    return ofChild(std::move(found), &SchemaNode::unevaluatedProperties);
}

ApplicableSchemas ApplicableSchemas::element(std::size_t index) const
{
    Entries found;
    for (const auto& [node, isUnconditional] : m_entries) {
        if (const SchemaNode* item = node->item(index))
            found.push_back({item, isUnconditional});
    }
    return ofChild(std::move(found), &SchemaNode::unevaluatedItems);
}

JsonValue ApplicableSchemas::annotation(std::string_view keyword) const
{
    for (const Entry& entry : m_entries) {
        if (const JsonValue found = entry.node->annotation(keyword))
            return found;
    }
    return {};
}

TypeSet ApplicableSchemas::types() const
{
    TypeSet types = allTypes;
    for (const Entry& entry : m_entries) {
        types &= entry.node->types;
        for (const ValueList& list : entry.node->valueLists)
            types &= list.types;
    }
    return types;
}

const ValueList* ApplicableSchemas::values() const
{
    for (const Entry& entry : m_entries) {
        if (!entry.node->valueLists.empty())
            return &entry.node->valueLists.front();
    }
    return nullptr;
}

const Bound* ApplicableSchemas::tightestBound(bool isUpper) const
{
    const Bound* found = nullptr;
    for (const Entry& entry : m_entries) {
        for (const Bound& bound : entry.node->bounds) {
            if (bound.isUpper != isUpper)
                continue;
            const auto order = !found ? std::partial_ordering::less
                : isUpper             ? bound.number <=> found->number
                                      : found->number <=> bound.number;
            if (std::is_lt(order) || (std::is_eq(order) && bound.isExclusive))
                found = &bound;
        }
    }
    return found;
}

const Bound* ApplicableSchemas::multipleOf() const
{
    const Bound* last = nullptr;
    for (const Entry& entry : m_entries)
        last = entry.node->multipleOf ? &*entry.node->multipleOf : last;
    return last;
}

bool ApplicableSchemas::requiresMember(const std::string& key) const
{
    return std::ranges::any_of(
        m_entries, [&](const Entry& entry) { return isOneOf(key, entry.node->required); });
}

std::vector<std::string> ApplicableSchemas::memberNames() const
{
    std::vector<std::string> names;
    std::unordered_set<std::string_view> seen;
    const auto addName = [&](const std::string& key) {
        if (seen.insert(key).second)
            names.push_back(key);
    };
    for (const Entry& entry : m_entries) {
        for (const auto& property : entry.node->properties)
            addName(property.first);
    }
    for (const Entry& entry : m_entries)
        std::ranges::for_each(entry.node->required, addName);
    return names;
}

bool ApplicableSchemas::admits(JsonView value, Matcher& matcher) const
{
    return std::ranges::all_of(m_entries, [&](const Entry& entry) {
        return passesAssertions(*entry.node, value, matcher).value_or(true);
    });
}

bool ApplicableSchemas::accepts(JsonView value, Validator& validator) const
{
    return std::ranges::all_of(
        m_entries, [&](const Entry& entry) { return validator.accepts(*entry.node, value); });
}

} // namespace inspeqt::detail::schema
