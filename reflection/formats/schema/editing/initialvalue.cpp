#include "formats/schema/editing/initialvalue.h"

#include "formats/json/jsontypes.h"
#include "formats/schema/jsontext.h"
#include "values/text/scalartext.h"

#include <algorithm>
#include <cmath>

namespace inspeqt::detail::schema {

namespace {

/// A schema may require itself, or a million elements. What is left out is flagged.
constexpr std::size_t deepestSkeleton = 8;
constexpr std::size_t largestSkeleton = 1000;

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
TypeSet impliedTypes(const Description& description)
{
    for (const auto& [rule, isUnconditional] : description.entries()) {
        if (!rule->properties.empty() || !rule->required.empty() || rule->additionalProperties
            || !rule->patternProperties.empty())
            return typesOf(JsonKind::Object);
        if (rule->items || !rule->prefixItems.empty())
            return typesOf(JsonKind::Array);
        if (!rule->bounds.empty())
            return typesOf(JsonKind::Number);
    }
    const auto speaksOfText = [](const Description::Entry& entry) {
        return entry.rule->pattern || entry.rule->length.isLimited() || entry.rule->note("format");
    };
    // What is typed over a null chooses its own kind.
    if (description.types() == allTypes
        && std::ranges::none_of(description.entries(), speaksOfText))
        return typesOf(JsonKind::Null);
    return allTypes;
}

class Builder
{
public:
    explicit Builder(Validator& validator)
        : m_validator(validator)
    {
    }

    std::string build(Description description, TypeSet types)
    {
        m_budget -= m_budget > 0 ? 1 : 0;
        // The default may be of any branch, so it is tried before one is chosen, too.
        if (const JsonValue given = description.note("default"); fits(given, description, types))
            return jsonText(given);
        chooseBranches(description, types);
        if (const JsonValue given = statedValue(description, types))
            return jsonText(given);

        for (const TypeSet narrower : {description.types(), impliedTypes(description)})
            types = types & narrower ? types & narrower : types;
        if (types & typeBit(JsonKind::Number)
            && !(types & typeBit(JsonKind::String) && description.types() == allTypes))
            return number(description, types);
        if (types & typeBit(JsonKind::String))
            return text(description);
        if (types & integerBit)
            return number(description, types);
        if (types & typeBit(JsonKind::Bool))
            return "false";
        if (types & typeBit(JsonKind::Object))
            return object(description);
        return types & typeBit(JsonKind::Array) ? array(description) : "null";
    }

private:
    bool fits(JsonValue value, const Description& description, TypeSet types)
    {
        return value && (typesOf(value.kind()) & types) && description.accepts(value, m_validator);
    }

    static void chooseBranches(Description& description, TypeSet types)
    {
        for (std::size_t next = 0; next < description.entries().size();) {
            const Rule& rule = *description.entries()[next++].rule;
            for (const Rules* branches : {&rule.oneOf, &rule.anyOf}) {
                const auto isChosen = [&](const Rule* branch) {
                    return description.contains(branch);
                };
                if (branches->empty() || std::ranges::any_of(*branches, isChosen))
                    continue;
                const TypeSet open = types & description.types();
                const auto merit = [open](const Rule* branch) {
                    const TypeSet left = Description(branch).types() & open;
                    return left == 0 ? 0 : left == typesOf(JsonKind::Null) ? 1 : 2;
                };
                description.add({*std::ranges::max_element(*branches, {}, merit), false});
            }
        }
    }

    JsonValue statedValue(const Description& description, TypeSet types)
    {
        if (const JsonValue given = description.note("default"); fits(given, description, types))
            return given;
        if (const ValueList* list = description.values()) {
            for (const JsonValue value : list->values) {
                if (fits(value, description, types))
                    return value;
            }
        }
        return {};
    }

    bool admits(const Description& description, const std::string& json)
    {
        const JsonTree tree(json);
        return description.admits(tree.root(), m_validator.matcher());
    }

    std::string text(const Description& description)
    {
        std::string plain = textSample(description.text("format"));
        const JsonValue examples = description.note("examples");
        if (examples && !admits(description, plain)) {
            for (const JsonValue example : examples) {
                if (fits(example, description, typesOf(JsonKind::String)))
                    return jsonText(example);
            }
        }
        return plain;
    }

    /// The number nearest to 0 that is allowed, and a round one where a bound is exclusive.
    std::string number(const Description& description, TypeSet types)
    {
        if (admits(description, "0"))
            return "0";
        const Bound* lower = description.lowerBound();
        const Bound* upper = description.upperBound();
        const Bound* near = lower && lower->number >= ExactNumber() ? lower : upper;
        if (!near)
            return "0";
        double step = description.multipleOf() ? realOf(*description.multipleOf()) : 0;
        std::string edge(near->spelling);
        if (step == 0 && admits(description, edge))
            return edge;

        step = (step > 0 ? step : 1) * (near->isUpper ? -1 : 1);
        const double count = std::ceil(realOf(*near) / step);
        std::vector<double> candidates = {count * step, (count + 1) * step};
        if (lower && upper && (types & typeBit(JsonKind::Number)))
            candidates.push_back(realOf(*lower) / 2 + realOf(*upper) / 2);
        for (const double candidate : candidates) {
            if (std::isfinite(candidate) && admits(description, scalarText(&candidate)))
                return scalarText(&candidate);
        }
        return edge;
    }

    bool hasRoom() const { return m_depth <= deepestSkeleton && m_budget > 0; }

    std::string object(const Description& description)
    {
        ObjectText members;
        ++m_depth;
        for (const std::string& key : description.memberNames()) {
            if (hasRoom() && description.requiresMember(key))
                members.set(key, build(description.member(key, m_validator.matcher()), allTypes));
        }
        --m_depth;
        return members.json();
    }

    std::string array(const Description& description)
    {
        std::size_t size = 0;
        for (const Description::Entry& entry : description.entries())
            size = std::max(size, entry.rule->itemCount.least);
        std::vector<std::string> elements;
        ++m_depth;
        for (std::size_t i = 0; i < size && hasRoom(); ++i)
            elements.push_back(build(description.element(i), allTypes));
        --m_depth;
        return jsonArray(elements);
    }

    Validator& m_validator;
    std::size_t m_depth = 0;
    std::size_t m_budget = largestSkeleton;
};

} // namespace

std::string skeleton(Description description, Validator& validator, TypeSet types)
{
    return Builder(validator).build(std::move(description), types);
}

} // namespace inspeqt::detail::schema
