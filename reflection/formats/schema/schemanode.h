#pragma once

// A compiled schema. References are resolved in it, and the drafts' differences are gone.

#include "base/exactnumber.h"
#include "formats/json/jsonview.h"
#include "formats/schema/patterns/pattern.h"

#include <inspeqt/jsonschema.h>

#include <deque>
#include <unordered_map>
#include <unordered_set>

namespace inspeqt::detail::schema {

/// A bit for each JsonKind, where that of Number stands for the numbers that are not whole.
using TypeSet = unsigned;
constexpr TypeSet typeBit(JsonKind kind)
{
    return 1U << static_cast<unsigned>(kind);
}
inline constexpr TypeSet integerBit = 1U << 6;
inline constexpr TypeSet allTypes = (1U << 7) - 1;
/// Returns the set of every value of this kind: for Number, the integers too.
constexpr TypeSet typesOf(JsonKind kind)
{
    return typeBit(kind) | (kind == JsonKind::Number ? integerBit : 0);
}

/// Whether a member of this name usually says which form its object has.
inline bool isTagName(std::string_view key)
{
    return key == "type" || key == "$type" || key == "kind";
}

/// An `enum` or a `const`.
struct ValueList
{
    std::vector<JsonValue> values;
    std::unordered_set<std::string> canonical;
    TypeSet types = 0;
};

struct Bound
{
    ExactNumber number;
    std::string_view spelling;
    bool isUpper = false;
    bool isExclusive = false;
};

struct CountRange
{
    static constexpr std::size_t unlimited = static_cast<std::size_t>(-1);

    bool contains(std::size_t count) const { return count >= least && count <= most; }
    bool isLimited() const { return least > 0 || most != unlimited; }

    std::size_t least = 0;
    std::size_t most = unlimited;
};

struct Violation;
struct SchemaNode;
using SchemaNodes = std::vector<const SchemaNode*>;

/// One entry of `dependencies`, `dependentRequired` or `dependentSchemas`.
struct Dependency
{
    std::string key;
    std::vector<std::string> required;
    const SchemaNode* node = nullptr;
};

/// A keyword or a reference that could not be understood or resolved.
struct UncheckedKeyword
{
    /// The types of the values that it would have restricted.
    TypeSet types = allTypes;
    std::shared_ptr<const Violation> violation;
};

/// One compiled subschema. The nodes that apply to one and the same value form no cycle.
struct SchemaNode
{
    /// Returns an annotation, such as "title"; no value if it is absent.
    JsonValue annotation(std::string_view keyword) const
    {
        for (const auto& [key, value] : annotations) {
            if (key == keyword)
                return value;
        }
        return {};
    }
    const SchemaNode* property(const std::string& key) const
    {
        const auto found = propertyIndex.find(key);
        return found == propertyIndex.end() ? nullptr : properties[found->second].second;
    }
    /// Returns the subschema for the element at `index`; null if there is none.
    const SchemaNode* item(std::size_t index) const
    {
        return index < prefixItems.size() ? prefixItems[index] : items;
    }

    /// The last part of the reference that leads here, if one does.
    std::string name;
    std::vector<std::pair<std::string_view, JsonValue>> annotations;
    std::vector<UncheckedKeyword> unchecked;
    /// It has no keyword but the one subschema or `$ref` in `allOf`.
    bool isAlias = false;
    bool isSecret = false;
    /// It, or a subschema that it leads to, is secret.
    bool mayHoldSecret = false;

    /// None for the schema `false`.
    TypeSet types = allTypes;
    /// In draft 04, 1.0 is no integer.
    bool isIntegerBySpelling = false;
    std::vector<ValueList> valueLists;
    std::vector<Bound> bounds;
    std::optional<Bound> multipleOf;
    CountRange length;
    const Pattern* pattern = nullptr;

    CountRange itemCount;
    SchemaNodes prefixItems;
    const SchemaNode* items = nullptr;
    const SchemaNode* contains = nullptr;
    CountRange containsCount{1};
    /// Since 2020-12, `unevaluatedItems` passes over the elements that `contains` matches.
    bool containsEvaluates = true;
    bool hasUniqueItems = false;
    const SchemaNode* unevaluatedItems = nullptr;

    CountRange memberCount;
    std::vector<std::string> required;
    std::vector<std::pair<std::string, const SchemaNode*>> properties;
    std::unordered_map<std::string, std::size_t> propertyIndex;
    /// The pattern is null if it is not supported.
    std::vector<std::pair<const Pattern*, const SchemaNode*>> patternProperties;
    const SchemaNode* additionalProperties = nullptr;
    const SchemaNode* propertyNames = nullptr;
    std::vector<Dependency> dependencies;
    const SchemaNode* unevaluatedProperties = nullptr;

    /// It holds the targets of references too.
    SchemaNodes allOf;
    SchemaNodes anyOf;
    SchemaNodes oneOf;
    const SchemaNode* notSchema = nullptr;
    const SchemaNode* ifSchema = nullptr;
    const SchemaNode* thenSchema = nullptr;
    const SchemaNode* elseSchema = nullptr;
};

/// The text of a schema file, of which subschemas keep spans.
struct SchemaFile
{
    SchemaFile(std::string where, std::string content)
        : path(std::move(where))
        , text(std::move(content))
        , tree(text)
    {
    }

    /// Empty for the schema that was loaded.
    std::string path;
    std::string text;
    JsonTree tree;
};

} // namespace inspeqt::detail::schema

namespace inspeqt::detail {

struct SchemaData
{
    /// The schema must not be null.
    static const SchemaData& of(const JsonSchema& schema) { return *schema.d; }
    /// Null for no schema.
    static const schema::SchemaNode* rootOf(const JsonSchema& schema)
    {
        return schema.d ? &schema.d->nodes.front() : nullptr;
    }

    /// Fills an empty object, and returns the warnings. Throws Failure or SchemaTooLarge.
    Result compile(std::string text, const JsonSchema::FileReader& reader);

    std::deque<schema::SchemaFile> files;
    std::deque<schema::SchemaNode> nodes;
    std::unordered_map<std::string, schema::Pattern> patterns;
};

} // namespace inspeqt::detail
