#include "formats/schema/editing/initialvalue.h"

#include "formats/json/jsontypes.h"
#include "formats/schema/jsontext.h"
#include "values/text/scalartext.h"

#include <algorithm>
#include <cmath>

namespace inspeqt::detail::schema {

namespace {

/// A schema may require itself, or a million elements. Validation then reports what is left out.
constexpr std::size_t mostInitialLevels = 8;
constexpr std::size_t mostInitialValues = 1000;

double realOf(const Bound& bound)
{
    return static_cast<double>(
        loadReal(parseScalar(bound.spelling, jsonType(JsonKind::Number)).ref()));
}

std::string textSample(const std::string& format)
{
    static const std::unordered_map<std::string, std::string> samples = {
        {"date", "2000-01-01"},
        {"time", "00:00:00Z"},
        {"date-time", "2000-01-01T00:00:00Z"},
        {"duration", "PT0S"},
        {"color", "#000000"},
        {"color-hex", "#000000"},
        {"ipv4", "0.0.0.0"},
        {"ipv6", "::"},
        {"uuid", "00000000-0000-0000-0000-000000000000"}};
    const auto found = samples.find(format);
    return '"' + (found == samples.end() ? "" : found->second) + '"';
}

/// Without a `type`, the other keywords tell what the author had in mind.
TypeSet impliedTypes(const ApplicableSchemas& schemas)
{
    for (const auto& [node, isUnconditional] : schemas.entries()) {
        if (!node->properties.empty() || !node->required.empty() || node->additionalProperties
            || !node->patternProperties.empty())
            return typesOf(JsonKind::Object);
        if (node->items || !node->prefixItems.empty())
            return typesOf(JsonKind::Array);
        if (!node->bounds.empty())
            return typesOf(JsonKind::Number);
    }
    const auto restrictsText = [](const ApplicableSchemas::Entry& entry) {
        return entry.node->pattern || entry.node->length.isLimited()
            || entry.node->annotation("format");
    };
    // What is typed over a null chooses its own kind.
    if (schemas.types() == allTypes && std::ranges::none_of(schemas.entries(), restrictsText))
        return typesOf(JsonKind::Null);
    return allTypes;
}

class InitialValueBuilder
{
public:
    explicit InitialValueBuilder(Validator& validator)
        : m_validator(validator)
    {
    }

    std::string build(ApplicableSchemas schemas, TypeSet types)
    {
        m_budget -= m_budget > 0 ? 1 : 0;
        // The default may be of any branch, so it is tried before one is chosen, too.
        if (const JsonValue given = schemas.annotation("default"); fits(given, schemas, types))
            return jsonText(given);
        chooseBranches(schemas, types);
        if (const JsonValue given = statedValue(schemas, types))
            return jsonText(given);

        for (const TypeSet narrower : {schemas.types(), impliedTypes(schemas)})
            types = types & narrower ? types & narrower : types;
        if (types & typeBit(JsonKind::Number)
            && !(types & typeBit(JsonKind::String) && schemas.types() == allTypes))
            return number(schemas, types);
        if (types & typeBit(JsonKind::String))
            return text(schemas);
        if (types & integerBit)
            return number(schemas, types);
        if (types & typeBit(JsonKind::Bool))
            return "false";
        if (types & typeBit(JsonKind::Object))
            return object(schemas);
        return types & typeBit(JsonKind::Array) ? array(schemas) : "null";
    }

private:
    bool fits(JsonValue value, const ApplicableSchemas& schemas, TypeSet types)
    {
        return value && (typesOf(value.kind()) & types) && schemas.accepts(value, m_validator);
    }

    static void chooseBranches(ApplicableSchemas& schemas, TypeSet types)
    {
        for (std::size_t next = 0; next < schemas.entries().size();) {
            const SchemaNode& node = *schemas.entries()[next++].node;
            for (const SchemaNodes* branches : {&node.oneOf, &node.anyOf}) {
                const auto isChosen = [&](const SchemaNode* branch) {
                    return schemas.contains(branch);
                };
                if (branches->empty() || std::ranges::any_of(*branches, isChosen))
                    continue;
                const TypeSet open = types & schemas.types();
                const auto merit = [open](const SchemaNode* branch) {
                    const TypeSet left = ApplicableSchemas(branch).types() & open;
                    return left == 0 ? 0 : left == typesOf(JsonKind::Null) ? 1 : 2;
                };
                schemas.add({*std::ranges::max_element(*branches, {}, merit), false});
            }
        }
    }

    JsonValue statedValue(const ApplicableSchemas& schemas, TypeSet types)
    {
        if (const JsonValue given = schemas.annotation("default"); fits(given, schemas, types))
            return given;
        if (const ValueList* list = schemas.values()) {
            for (const JsonValue value : list->values) {
                if (fits(value, schemas, types))
                    return value;
            }
        }
        return {};
    }

    bool admits(const ApplicableSchemas& schemas, const std::string& json)
    {
        return schemas.admits(JsonTree(json).root(), m_validator.matcher());
    }

    std::string text(const ApplicableSchemas& schemas)
    {
        std::string plain = textSample(schemas.text("format"));
        const JsonValue examples = schemas.annotation("examples");
        if (examples && !admits(schemas, plain)) {
            for (const JsonValue example : examples) {
                if (fits(example, schemas, typesOf(JsonKind::String)))
                    return jsonText(example);
            }
        }
        return plain;
    }

    /// The number nearest to 0 that is allowed, and a round one where a bound is exclusive.
    std::string number(const ApplicableSchemas& schemas, TypeSet types)
    {
        if (admits(schemas, "0"))
            return "0";
        const Bound* lower = schemas.lowerBound();
        const Bound* upper = schemas.upperBound();
        const Bound* near = lower && lower->number >= ExactNumber() ? lower : upper;
        if (!near)
            return "0";
        double step = schemas.multipleOf() ? realOf(*schemas.multipleOf()) : 0;
        std::string edge(near->spelling);
        if (step == 0 && admits(schemas, edge))
            return edge;

        step = (step > 0 ? step : 1) * (near->isUpper ? -1 : 1);
        const double count = std::ceil(realOf(*near) / step);
        std::vector<double> candidates = {count * step, (count + 1) * step};
        if (lower && upper && (types & typeBit(JsonKind::Number)))
            candidates.push_back(realOf(*lower) / 2 + realOf(*upper) / 2);
        for (const double candidate : candidates) {
            if (std::isfinite(candidate) && admits(schemas, scalarText(&candidate)))
                return scalarText(&candidate);
        }
        return edge;
    }

    bool hasRoom() const { return m_depth <= mostInitialLevels && m_budget > 0; }

    std::string object(const ApplicableSchemas& schemas)
    {
        ObjectText members;
        ++m_depth;
        for (const std::string& key : schemas.memberNames()) {
            if (hasRoom() && schemas.requiresMember(key))
                members.set(key, build(schemas.member(key, m_validator.matcher()), allTypes));
        }
        --m_depth;
        return members.json();
    }

    std::string array(const ApplicableSchemas& schemas)
    {
        std::size_t size = 0;
        for (const ApplicableSchemas::Entry& entry : schemas.entries())
            size = std::max(size, entry.node->itemCount.least);
        std::vector<std::string> elements;
        ++m_depth;
        for (std::size_t i = 0; i < size && hasRoom(); ++i)
            elements.push_back(build(schemas.element(i), allTypes));
        --m_depth;
        return jsonArray(elements);
    }

    Validator& m_validator;
    std::size_t m_depth = 0;
    std::size_t m_budget = mostInitialValues;
};

} // namespace

std::string initialValue(ApplicableSchemas schemas, Validator& validator, TypeSet types)
{
    return InitialValueBuilder(validator).build(std::move(schemas), types);
}

} // namespace inspeqt::detail::schema
