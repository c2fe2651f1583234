// Turns the subschemas that the root leads to into rules.

#include "formats/binding/jsonreading.h"
#include "formats/schema/assertions.h"
#include "formats/schema/references.h"
#include "formats/schema/secrecy.h"
#include "formats/schema/violations.h"
#include "values/text/scalartext.h"

#include <algorithm>

namespace inspeqt::detail::schema {

namespace {

/// A rule takes about 750 bytes, and a pattern several thousand.
constexpr std::size_t mostRules = std::size_t{1} << 20;
constexpr std::size_t mostPatterns = 50'000;

/// The annotations that editing uses.
constexpr std::string_view noteKeywords[] = {
    "title",    "description", "markdownDescription", "default",    "examples",         "format",
    "readOnly", "writeOnly",   "deprecated",          "x-category", "contentMediaType", "x-units"};

/// The first draft that has the keyword.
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

/// The values that a keyword can restrict.
TypeSet subjectsOf(std::string_view keyword)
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

/// The links from a rule to those that apply to the same value.
std::vector<const Rule**> sameValueLinks(Rule& rule)
{
    std::vector<const Rule**> links = {&rule.negated, &rule.condition, &rule.whenTrue,
                                       &rule.whenFalse};
    for (Rules* list : {&rule.allOf, &rule.anyOf, &rule.oneOf}) {
        for (const Rule*& link : *list)
            links.push_back(&link);
    }
    for (Dependency& dependency : rule.dependencies)
        links.push_back(&dependency.rule);
    std::erase_if(links, [](const Rule** link) { return !*link; });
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
        ruleAt(m_references.addRoot(std::move(text)));
        // A reference may name an identifier in a file that only a later one brings in.
        for (bool hasProgressed = true; hasProgressed;) {
            for (; !m_unread.empty(); m_unread.pop_front())
                read(*m_unread.front().first, m_unread.front().second);
            hasProgressed =
                std::erase_if(m_links, [this](Link& link) { return connect(link); }) > 0;
        }
        std::unordered_set<std::string> reported;
        for (const Link& link : m_links) {
            const std::string reference = link.site.json.string();
            const std::string cause =
                "the reference " + quote(reference) + " is not resolved: " + link.failure;
            if (reported.insert(reference).second)
                warn(link.site, cause);
            link.rule->allOf[link.index] = uncheckedRule(placed(link.site, cause));
        }
        // Cutting adds rules.
        for (std::size_t i = 0, count = m_data.rules.size(); i < count; ++i)
            cutCycles(m_data.rules[i], 0);
        for (Rule& rule : m_data.rules)
            rule.isAlias = rule.isAlias && rule.unchecked.empty();
        markSecrets(m_data.rules);
        return m_outcome;
    }

private:
    /// A reference, whose place in `allOf` is null until it is resolved.
    struct Link
    {
        Rule* rule;
        std::size_t index;
        Site site;
        std::string failure;
    };

    static std::string placed(Site site, const std::string& cause)
    {
        const SchemaFile& file = *site.resource->file;
        return (file.path.empty() ? "" : file.path + ", ") + "line "
            + std::to_string(site.json.line()) + ": " + cause;
    }

    /// Adds a warning that names the file and the line, unless it is there already, and returns it.
    std::string warn(Site site, const std::string& cause)
    {
        std::string warning = placed(site, cause);
        if (m_warnings.insert(warning).second)
            m_outcome.addWarning({{}, warning, ResultKind::Unchecked});
        return warning;
    }

    /// The rule then passes no value of these types without a word.
    static void leaveUnchecked(Rule& rule, TypeSet types, const std::string& remark)
    {
        rule.unchecked.push_back(
            {types, std::make_shared<const Fault>(uncheckedFault(": in the schema, " + remark))});
    }

    const Rule* uncheckedRule(const std::string& remark)
    {
        Rule& rule = newRule();
        leaveUnchecked(rule, allTypes, remark);
        return &rule;
    }

    Rule& newRule()
    {
        if (m_data.rules.size() == mostRules)
            throw SchemaTooLarge("a schema may have at most " + std::to_string(mostRules)
                                 + " subschemas");
        return m_data.rules.emplace_back();
    }

    /// For a rule by which evaluation enters its resource.
    void checkDialect(Rule& rule, Site site)
    {
        const JsonValue dialect = site.resource->unknownDialect;
        if (!dialect || !m_inUnknownDialect.insert(&rule).second)
            return;
        leaveUnchecked(
            rule, allTypes,
            warn({dialect, site.resource}, "the dialect that \"$schema\" names is not supported"));
    }

    Rule* ruleAt(Site site)
    {
        if (site.json.kind() != JsonKind::Bool)
            expect(site.json, JsonKind::Object, "a schema");
        site.scope = m_references.scopeIn(site);
        Rule*& rule = m_rules[site.scope][site.json.spelling().data()];
        if (!rule) {
            rule = &newRule();
            m_unread.emplace_back(rule, site);
            m_sites.emplace(rule, site);
        }
        return rule;
    }

    /// What is no schema costs only itself, and not the keyword that it is in.
    const Rule* ruleInside(Site outer, JsonValue json)
    {
        try {
            return ruleAt(outer.child(json));
        } catch (const Failure& failure) {
            return uncheckedRule(warn(outer.child(json), withoutWhatWasFound(failure.what())));
        }
    }

    Rules rulesIn(Site list)
    {
        expect(list.json, JsonKind::Array, "an array of schemas");
        Rules rules;
        for (const JsonValue element : list.json)
            rules.push_back(ruleInside(list, element));
        return rules;
    }

    /// Null if it is not supported. `owner` then leaves values of the kind `subject` unchecked.
    const Pattern* patternOf(const std::string& source, Site site, Rule& owner, JsonKind subject)
    {
        if (m_data.patterns.size() == mostPatterns && !m_data.patterns.contains(source))
            throw SchemaTooLarge("a schema may have at most " + std::to_string(mostPatterns)
                                 + " different patterns");
        try {
            return &m_data.patterns.try_emplace(source, source).first->second;
        } catch (const Failure& failure) {
            leaveUnchecked(
                owner, typesOf(subject),
                warn(site,
                     "the pattern " + excerpt(source) + " is not supported: " + failure.what()));
            return nullptr;
        }
    }

    bool connect(Link& link)
    {
        try {
            const std::string reference = link.site.json.string();
            const Site target = m_references.resolve(link.site);
            Rule* rule = ruleAt(target);
            if (target.resource != link.site.resource)
                checkDialect(*rule, target);
            if (rule->name.empty())
                rule->name = reference.substr(reference.find_last_of("/#") + 1);
            link.rule->allOf[link.index] = rule;
            return true;
        } catch (const Failure& failure) {
            link.failure = withoutWhatWasFound(failure.what());
            return false;
        }
    }

    void read(Rule& rule, Site site)
    {
        rule.types = site.json.spelling() == "false" ? 0 : allTypes;
        const Draft draft = site.resource->draft;
        if (site.json == site.resource->root)
            checkDialect(rule, site);
        rule.judgesSpelling = draft == Draft::Four;
        rule.containsEvaluates = draft >= Draft::Of2020;
        const bool standsAlone = site.resource->referenceStandsAlone && site.json.find("$ref");
        std::size_t keywords = 0;
        for (const JsonValue value : site.json) {
            const std::string key = value.key();
            const auto* note = std::ranges::find(noteKeywords, key);
            if (note != std::end(noteKeywords)) {
                rule.notes.emplace_back(*note, value);
                continue;
            }
            if (standsAlone ? key != "$ref" : draft < introductionOf(key))
                continue;
            try {
                if (readAssertion(rule, key, value, site.json)
                    || readForChildren(rule, key, value, site)
                    || readForSameValue(rule, key, site.child(value)))
                    ++keywords;
            } catch (const Failure& failure) {
                const std::string cause =
                    quote(key) + " is ignored: " + withoutWhatWasFound(failure.what());
                leaveUnchecked(rule, subjectsOf(key), warn(site.child(value), cause));
            }
        }
        rule.isAlias = keywords == 1 && rule.allOf.size() == 1 && rule.properties.empty();
    }

    /// Draft 03 has `"required": true` in the member's own schema. That concerns the owner, so an
    /// object that lacks the member reaches the faulty keyword too.
    void doubtAbsence(Rule& owner, Site member)
    {
        const JsonValue flag = member.json.find("required");
        if (!isTrue(flag))
            return;
        Rule& presence = newRule();
        presence.required = {member.json.key()};
        Rule& doubt = newRule();
        doubt.condition = &presence;
        doubt.whenFalse = uncheckedRule(warn(
            member.child(flag), quote("required") + " is ignored: expected an array of names"));
        owner.allOf.push_back(&doubt);
    }

    bool readForChildren(Rule& rule, const std::string& key, JsonValue value, Site owner)
    {
        static const std::unordered_map<std::string_view, const Rule * Rule::*> single = {
            {"items", &Rule::items},
            {"contains", &Rule::contains},
            {"unevaluatedItems", &Rule::unevaluatedItems},
            {"additionalProperties", &Rule::additionalProperties},
            {"propertyNames", &Rule::propertyNames},
            {"unevaluatedProperties", &Rule::unevaluatedProperties}};
        const Site site = owner.child(value);
        if (key == "prefixItems" || (key == "items" && value.kind() == JsonKind::Array)) {
            rule.prefixItems = rulesIn(site);
        } else if (const auto found = single.find(key); found != single.end()) {
            rule.*found->second = ruleAt(site);
        } else if (key == "additionalItems") {
            if (const JsonValue items = owner.json.find("items");
                items && items.kind() == JsonKind::Array)
                rule.items = ruleAt(site);
        } else if (key == "pattern") {
            rule.pattern = patternOf(keywordText(value), site, rule, JsonKind::String);
        } else if (key == "properties" || key == "patternProperties") {
            expect(value, JsonKind::Object, "an object");
            for (const JsonValue member : value) {
                const Rule* inner = ruleInside(site, member);
                if (key != "properties") {
                    rule.patternProperties.emplace_back(
                        patternOf(member.key(), site.child(member), rule, JsonKind::Object), inner);
                } else if (!member.isOverridden()) {
                    rule.propertyIndex.emplace(member.key(), rule.properties.size());
                    rule.properties.emplace_back(member.key(), inner);
                    doubtAbsence(rule, site.child(member));
                }
            }
        } else {
            return false;
        }
        return true;
    }

    bool readForSameValue(Rule& rule, const std::string& key, Site site)
    {
        static const std::unordered_map<std::string_view, const Rule * Rule::*> single = {
            {"not", &Rule::negated},
            {"if", &Rule::condition},
            {"then", &Rule::whenTrue},
            {"else", &Rule::whenFalse}};
        if (const auto found = single.find(key); found != single.end()) {
            rule.*found->second = ruleAt(site);
        } else if (key == "$ref" || key == "$dynamicRef" || key == "$recursiveRef") {
            expect(site.json, JsonKind::String, "a string");
            m_links.push_back({&rule, rule.allOf.size(), site, {}});
            rule.allOf.push_back(nullptr);
        } else if (key == "allOf") {
            for (const Rule* part : rulesIn(site))
                rule.allOf.push_back(part);
        } else if (key == "anyOf" || key == "oneOf") {
            if (site.json.kind() == JsonKind::Array && site.json.begin() == site.json.end())
                throw Failure("expected at least one schema");
            (key == "anyOf" ? rule.anyOf : rule.oneOf) = rulesIn(site);
        } else if (key == "dependencies" || key == "dependentRequired"
                   || key == "dependentSchemas") {
            expect(site.json, JsonKind::Object, "an object");
            for (const JsonValue member : site.json) {
                if (member.kind() == JsonKind::Array)
                    rule.dependencies.push_back({member.key(), readNames(member), nullptr});
                else
                    rule.dependencies.push_back({member.key(), {}, ruleInside(site, member)});
            }
        } else {
            return false;
        }
        return true;
    }

    /// Gives the length of the longest chain of rules for one value that starts here.
    std::size_t cutCycles(Rule& rule, std::size_t depth)
    {
        const auto [entry, isNew] = m_heights.try_emplace(&rule, 0);
        std::size_t& known = entry->second;
        if (depth + known > maxDepth)
            throw Failure(ResultKind::TooLarge,
                          "its references and combinations nest deeper than "
                              + std::to_string(maxDepth) + " levels");
        if (!isNew)
            return known;
        std::size_t height = 1;
        for (const Rule** link : sameValueLinks(rule)) {
            if (const auto found = m_heights.find(*link);
                found != m_heights.end() && found->second == 0) {
                *link = uncheckedRule(
                    warn(m_sites.at(&rule), "a reference that leads back to itself is ignored"));
            }
            height = std::max(height, 1 + cutCycles(const_cast<Rule&>(**link), depth + 1));
        }
        return known = height;
    }

    SchemaData& m_data;
    References m_references;
    Result m_outcome;
    std::unordered_set<const Rule*> m_inUnknownDialect;
    std::unordered_set<std::string> m_warnings;
    /// By their scope, and by where their text starts.
    std::unordered_map<const Scope*, std::unordered_map<const char*, Rule*>> m_rules;
    std::unordered_map<const Rule*, Site> m_sites;
    std::deque<std::pair<Rule*, Site>> m_unread;
    std::vector<Link> m_links;
    /// 0 for a rule that is being visited.
    std::unordered_map<const Rule*, std::size_t> m_heights;
};

} // namespace

} // namespace inspeqt::detail::schema

namespace inspeqt::detail {

Result SchemaData::compile(std::string text, const JsonSchema::FileReader& reader)
{
    return schema::Compiler(*this, reader).run(std::move(text));
}

} // namespace inspeqt::detail
