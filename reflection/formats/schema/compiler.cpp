// Compiles each subschema that can be reached from the root into a SchemaNode.

#include "formats/binding/jsonreading.h"
#include "formats/schema/assertions.h"
#include "formats/schema/references.h"
#include "formats/schema/schemasecrets.h"
#include "formats/schema/violations.h"
#include "values/text/scalartext.h"

#include <algorithm>

namespace inspeqt::detail::schema {

namespace {

/// A subschema takes about 750 bytes, and a pattern several thousand.
constexpr std::size_t mostNodes = std::size_t{1} << 20;
constexpr std::size_t mostPatterns = 50'000;

/// The annotations that editing uses.
constexpr std::string_view annotationKeywords[] = {
    "title",    "description", "markdownDescription", "default",    "examples",         "format",
    "readOnly", "writeOnly",   "deprecated",          "x-category", "contentMediaType", "x-units"};

/// Returns the first draft that has the keyword.
Draft introductionOf(std::string_view keyword)
{
    static const std::unordered_map<std::string_view, Draft> later = {
        {"const", Draft::Six},
        {"contains", Draft::Six},
        {"propertyNames", Draft::Six},
        {"if", Draft::Seven},
        {"minContains", Draft::Of2019},
        {"maxContains", Draft::Of2019},
        {"dependentRequired", Draft::Of2019},
        {"dependentSchemas", Draft::Of2019},
        {"unevaluatedItems", Draft::Of2019},
        {"unevaluatedProperties", Draft::Of2019},
        {"$recursiveRef", Draft::Of2019},
        {"$dynamicRef", Draft::Of2020},
        {"prefixItems", Draft::Of2020}};
    const auto found = later.find(keyword);
    return found == later.end() ? Draft::Four : found->second;
}

/// Returns the types of the values that a keyword can restrict.
TypeSet typesRestrictedBy(std::string_view keyword)
{
    constexpr std::pair<std::string_view, JsonKind> stems[] = {
        {"imum", JsonKind::Number},    {"multipleOf", JsonKind::Number},
        {"ropert", JsonKind::Object},  {"required", JsonKind::Object},
        {"depend", JsonKind::Object},  {"Length", JsonKind::String},
        {"pattern", JsonKind::String}, {"tems", JsonKind::Array},
        {"ontains", JsonKind::Array}};
    for (const auto& [stem, kind] : stems) {
        if (keyword.find(stem) != std::string_view::npos)
            return typesOf(kind);
    }
    return allTypes;
}

/// Returns the links from a node to those that apply to the same value.
std::vector<const SchemaNode**> sameValueLinks(SchemaNode& node)
{
    std::vector<const SchemaNode**> links = {&node.notSchema, &node.ifSchema, &node.thenSchema,
                                             &node.elseSchema};
    for (SchemaNodes* list : {&node.allOf, &node.anyOf, &node.oneOf}) {
        for (const SchemaNode*& link : *list)
            links.push_back(&link);
    }
    for (Dependency& dependency : node.dependencies)
        links.push_back(&dependency.node);
    std::erase_if(links, [](const SchemaNode** link) { return !*link; });
    return links;
}

class Compiler
{
public:
    Compiler(SchemaData& data, const JsonSchema::FileReader& reader)
        : m_data(data)
        , m_references(data.files, reader)
    {
    }

    Result run(std::string text)
    {
        nodeAt(m_references.addRoot(std::move(text)));
        // A reference may name an identifier in a file that only a later one brings in.
        for (bool hasProgressed = true; hasProgressed;) {
            for (; !m_unread.empty(); m_unread.pop_front())
                read(*m_unread.front().first, m_unread.front().second);
            hasProgressed =
                std::erase_if(m_links, [this](Link& link) { return connect(link); }) > 0;
        }
        std::unordered_set<std::string> reported;
        for (const Link& link : m_links) {
            const std::string reference = link.location.json.string();
            const std::string cause =
                "the reference " + quote(reference) + " is not resolved: " + link.failure;
            if (reported.insert(reference).second)
                warn(link.location, cause);
            link.node->allOf[link.index] = uncheckedNode(placed(link.location, cause));
        }
        // Cutting adds subschemas.
        for (std::size_t i = 0, count = m_data.nodes.size(); i < count; ++i)
            cutCycles(m_data.nodes[i], 0);
        for (SchemaNode& node : m_data.nodes)
            node.isAlias = node.isAlias && node.unchecked.empty();
        markSecrets(m_data.nodes);
        return m_outcome;
    }

private:
    /// A reference, whose place in `allOf` is null until it is resolved.
    struct Link
    {
        SchemaNode* node;
        std::size_t index;
        Location location;
        std::string failure;
    };

    static std::string placed(Location location, const std::string& cause)
    {
        const SchemaFile& file = *location.resource->file;
        return (file.path.empty() ? "" : file.path + ", ") + "line "
            + std::to_string(location.json.line()) + ": " + cause;
    }

    /// Adds a warning that names the file and the line, unless it is there already, and returns it.
    std::string warn(Location location, const std::string& cause)
    {
        std::string warning = placed(location, cause);
        if (m_warnings.insert(warning).second)
            m_outcome.addWarning({{}, warning, ResultKind::Unchecked});
        return warning;
    }

    /// Makes the node report each value of these types as unchecked.
    static void leaveUnchecked(SchemaNode& node, TypeSet types, const std::string& remark)
    {
        node.unchecked.push_back(
            {types,
             std::make_shared<const Violation>(uncheckedViolation(": in the schema, " + remark))});
    }

    const SchemaNode* uncheckedNode(const std::string& remark)
    {
        SchemaNode& node = newNode();
        leaveUnchecked(node, allTypes, remark);
        return &node;
    }

    SchemaNode& newNode()
    {
        if (m_data.nodes.size() == mostNodes)
            throw SchemaTooLarge("a schema may have at most " + std::to_string(mostNodes)
                                 + " subschemas");
        return m_data.nodes.emplace_back();
    }

    /// Marks a node by which evaluation enters a resource, if that is of an unknown dialect.
    void checkDialect(SchemaNode& node, Location location)
    {
        const JsonValue dialect = location.resource->unknownDialect;
        if (!dialect || !m_inUnknownDialect.insert(&node).second)
            return;
        leaveUnchecked(node, allTypes,
                       warn({dialect, location.resource},
                            "the dialect that \"$schema\" names is not supported"));
    }

    SchemaNode* nodeAt(Location location)
    {
        if (location.json.kind() != JsonKind::Bool)
            expect(location.json, JsonKind::Object, "a schema");
        location.scope = m_references.scopeIn(location);
        SchemaNode*& node = m_nodes[location.scope][location.json.spelling().data()];
        if (!node) {
            node = &newNode();
            m_unread.emplace_back(node, location);
            m_locations.emplace(node, location);
        }
        return node;
    }

    /// Returns the node of a nested subschema. If `json` is no schema, only it is left unchecked,
    /// and not the whole keyword that it is in.
    const SchemaNode* nodeInside(Location outer, JsonValue json)
    {
        try {
            return nodeAt(outer.child(json));
        } catch (const Failure& failure) {
            return uncheckedNode(warn(outer.child(json), withoutWhatWasFound(failure.what())));
        }
    }

    SchemaNodes nodesIn(Location list)
    {
        expect(list.json, JsonKind::Array, "an array of schemas");
        SchemaNodes nodes;
        for (const JsonValue element : list.json)
            nodes.push_back(nodeInside(list, element));
        return nodes;
    }

    /// Null if the pattern is not supported. `owner` then leaves values of this kind unchecked.
    const Pattern* patternOf(const std::string& source, Location location, SchemaNode& owner,
                             JsonKind kind)
    {
        if (m_data.patterns.size() == mostPatterns && !m_data.patterns.contains(source))
            throw SchemaTooLarge("a schema may have at most " + std::to_string(mostPatterns)
                                 + " different patterns");
        try {
            return &m_data.patterns.try_emplace(source, source).first->second;
        } catch (const Failure& failure) {
            leaveUnchecked(
                owner, typesOf(kind),
                warn(location,
                     "the pattern " + excerpt(source) + " is not supported: " + failure.what()));
            return nullptr;
        }
    }

    bool connect(Link& link)
    {
        try {
            const std::string reference = link.location.json.string();
            const Location target = m_references.resolve(link.location);
            SchemaNode* node = nodeAt(target);
            if (target.resource != link.location.resource)
                checkDialect(*node, target);
            if (node->name.empty())
                node->name = reference.substr(reference.find_last_of("/#") + 1);
            link.node->allOf[link.index] = node;
            return true;
        } catch (const Failure& failure) {
            link.failure = withoutWhatWasFound(failure.what());
            return false;
        }
    }

    void read(SchemaNode& node, Location location)
    {
        node.types = location.json.spelling() == "false" ? 0 : allTypes;
        const Draft draft = location.resource->draft;
        if (location.json == location.resource->root)
            checkDialect(node, location);
        node.isIntegerBySpelling = draft == Draft::Four;
        node.containsEvaluates = draft >= Draft::Of2020;
        const bool standsAlone = location.resource->refHidesSiblings && location.json.find("$ref");
        std::size_t keywords = 0;
        for (const JsonValue value : location.json) {
            const std::string key = value.key();
            const auto* keyword = std::ranges::find(annotationKeywords, key);
            if (keyword != std::end(annotationKeywords)) {
                node.annotations.emplace_back(*keyword, value);
                continue;
            }
            if (standsAlone ? key != "$ref" : draft < introductionOf(key))
                continue;
            try {
                if (readAssertion(node, key, value, location.json)
                    || readForChildren(node, key, value, location)
                    || readForSameValue(node, key, location.child(value)))
                    ++keywords;
            } catch (const Failure& failure) {
                const std::string cause =
                    quote(key) + " is ignored: " + withoutWhatWasFound(failure.what());
                leaveUnchecked(node, typesRestrictedBy(key), warn(location.child(value), cause));
            }
        }
        node.isAlias = keywords == 1 && node.allOf.size() == 1 && node.properties.empty();
    }

    /// Draft 03 has `"required": true` in the member's own schema. That concerns the owner, so an
    /// object that lacks the member reaches the faulty keyword too.
    void checkDraft3Required(SchemaNode& owner, Location member)
    {
        const JsonValue flag = member.json.find("required");
        if (!isTrue(flag))
            return;
        SchemaNode& presence = newNode();
        presence.required = {member.json.key()};
        SchemaNode& check = newNode();
        check.ifSchema = &presence;
        check.elseSchema = uncheckedNode(warn(
            member.child(flag), quote("required") + " is ignored: expected an array of names"));
        owner.allOf.push_back(&check);
    }

    bool readForChildren(SchemaNode& node, const std::string& key, JsonValue value, Location owner)
    {
        static const std::unordered_map<std::string_view, const SchemaNode * SchemaNode::*> single =
            {{"items", &SchemaNode::items},
             {"contains", &SchemaNode::contains},
             {"unevaluatedItems", &SchemaNode::unevaluatedItems},
             {"additionalProperties", &SchemaNode::additionalProperties},
             {"propertyNames", &SchemaNode::propertyNames},
             {"unevaluatedProperties", &SchemaNode::unevaluatedProperties}};
        const Location location = owner.child(value);
        if (key == "prefixItems" || (key == "items" && value.kind() == JsonKind::Array)) {
            node.prefixItems = nodesIn(location);
        } else if (const auto found = single.find(key); found != single.end()) {
            node.*found->second = nodeAt(location);
        } else if (key == "additionalItems") {
            if (const JsonValue items = owner.json.find("items");
                items && items.kind() == JsonKind::Array)
                node.items = nodeAt(location);
        } else if (key == "pattern") {
            node.pattern = patternOf(keywordText(value), location, node, JsonKind::String);
        } else if (key == "properties" || key == "patternProperties") {
            expect(value, JsonKind::Object, "an object");
            for (const JsonValue member : value) {
                const SchemaNode* inner = nodeInside(location, member);
                if (key != "properties") {
                    node.patternProperties.emplace_back(
                        patternOf(member.key(), location.child(member), node, JsonKind::Object),
                        inner);
                } else if (!member.isOverridden()) {
                    node.propertyIndex.emplace(member.key(), node.properties.size());
                    node.properties.emplace_back(member.key(), inner);
                    checkDraft3Required(node, location.child(member));
                }
            }
        } else {
            return false;
        }
        return true;
    }

    bool readForSameValue(SchemaNode& node, const std::string& key, Location location)
    {
        static const std::unordered_map<std::string_view, const SchemaNode * SchemaNode::*> single =
            {{"not", &SchemaNode::notSchema},
             {"if", &SchemaNode::ifSchema},
             {"then", &SchemaNode::thenSchema},
             {"else", &SchemaNode::elseSchema}};
        if (const auto found = single.find(key); found != single.end()) {
            node.*found->second = nodeAt(location);
        } else if (key == "$ref" || key == "$dynamicRef" || key == "$recursiveRef") {
            expect(location.json, JsonKind::String, "a string");
            m_links.push_back({&node, node.allOf.size(), location, {}});
            node.allOf.push_back(nullptr);
        } else if (key == "allOf") {
            for (const SchemaNode* inner : nodesIn(location))
                node.allOf.push_back(inner);
        } else if (key == "anyOf" || key == "oneOf") {
            if (location.json.kind() == JsonKind::Array
                && location.json.begin() == location.json.end())
                throw Failure("expected at least one schema");
            (key == "anyOf" ? node.anyOf : node.oneOf) = nodesIn(location);
        } else if (key == "dependencies" || key == "dependentRequired"
                   || key == "dependentSchemas") {
            expect(location.json, JsonKind::Object, "an object");
            for (const JsonValue member : location.json) {
                if (member.kind() == JsonKind::Array)
                    node.dependencies.push_back({member.key(), readNames(member), nullptr});
                else
                    node.dependencies.push_back({member.key(), {}, nodeInside(location, member)});
            }
        } else {
            return false;
        }
        return true;
    }

    /// Replaces each link that closes a cycle by an unchecked node. Returns the length of the
    /// longest chain of nodes for one value that starts here.
    std::size_t cutCycles(SchemaNode& node, std::size_t depth)
    {
        const auto [entry, isNew] = m_heights.try_emplace(&node, 0);
        std::size_t& known = entry->second;
        if (depth + known > maxDepth)
            throw Failure(ResultKind::TooLarge,
                          "its references and combinations nest deeper than "
                              + std::to_string(maxDepth) + " levels");
        if (!isNew)
            return known;
        std::size_t height = 1;
        for (const SchemaNode** link : sameValueLinks(node)) {
            if (const auto found = m_heights.find(*link);
                found != m_heights.end() && found->second == 0) {
                *link = uncheckedNode(warn(m_locations.at(&node),
                                           "a reference that leads back to itself is ignored"));
            }
            height = std::max(height, 1 + cutCycles(const_cast<SchemaNode&>(**link), depth + 1));
        }
        return known = height;
    }

    SchemaData& m_data;
    References m_references;
    Result m_outcome;
    std::unordered_set<const SchemaNode*> m_inUnknownDialect;
    std::unordered_set<std::string> m_warnings;
    /// By their scope, and by where their text starts.
    std::unordered_map<const Scope*, std::unordered_map<const char*, SchemaNode*>> m_nodes;
    std::unordered_map<const SchemaNode*, Location> m_locations;
    std::deque<std::pair<SchemaNode*, Location>> m_unread;
    std::vector<Link> m_links;
    /// 0 for a subschema that is being visited.
    std::unordered_map<const SchemaNode*, std::size_t> m_heights;
};

} // namespace

} // namespace inspeqt::detail::schema

namespace inspeqt::detail {

Result SchemaData::compile(std::string text, const JsonSchema::FileReader& reader)
{
    return schema::Compiler(*this, reader).run(std::move(text));
}

} // namespace inspeqt::detail
