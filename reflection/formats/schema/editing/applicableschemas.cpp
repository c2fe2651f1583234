#include "formats/schema/editing/applicableschemas.h"

#include "base/characters.h"

#include <algorithm>

namespace inspeqt::detail::schema {

namespace {

const Bound* tightest(const std::vector<Description::Entry>& entries, bool isUpper)
{
    const Bound* found = nullptr;
    for (const Description::Entry& entry : entries) {
        for (const Bound& bound : entry.rule->bounds) {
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

} // namespace

void Description::add(Entry entry)
{
    if (!entry.rule || !m_present.insert(entry.rule).second)
        return;
    m_entries.push_back(entry);
    for (const Rule* part : entry.rule->allOf)
        add({part, entry.isUnconditional});
}

Description Description::of(const Entries& entries)
{
    Description description;
    for (const bool isUnconditional : {true, false}) {
        for (const Entry& entry : entries) {
            if (entry.isUnconditional == isUnconditional)
                description.add(entry);
        }
    }
    return description;
}

void Description::follow(JsonView value, Validator& validator)
{
    // The entries grow on the way.
    for (std::size_t next = 0; next < m_entries.size();) {
        const Rule& rule = *m_entries[next++].rule;
        for (const Rules* branches : {&rule.oneOf, &rule.anyOf}) {
            if (!branches->empty())
                add({(*branches)[validator.branchFor(*branches, value)], false});
        }
        if (rule.condition)
            add({validator.fits(*rule.condition, value) ? rule.whenTrue : rule.whenFalse, false});
        for (const Dependency& dependency : rule.dependencies) {
            if (dependency.rule && value.find(dependency.key))
                add({dependency.rule, false});
        }
    }
}

Description Description::member(const std::string& key, Matcher& matcher) const
{
    Entries found;
    for (const auto& [rule, isUnconditional] : m_entries) {
        const std::size_t before = found.size();
        if (const Rule* own = rule->property(key))
            found.push_back({own, isUnconditional});
        for (const auto& [pattern, inner] : rule->patternProperties) {
            if (pattern && matcher.search(*pattern, key).value_or(false))
                found.push_back({inner, isUnconditional});
        }
        if (found.size() == before && rule->additionalProperties)
            found.push_back({rule->additionalProperties, isUnconditional});
    }
    for (const Entry& entry : m_entries) {
        if (found.empty() && entry.rule->unevaluatedProperties)
            found.push_back({entry.rule->unevaluatedProperties, false});
    }
    return of(found);
}

Description Description::element(std::size_t index) const
{
    Entries found;
    for (const auto& [rule, isUnconditional] : m_entries) {
        if (const Rule* item = rule->item(index))
            found.push_back({item, isUnconditional});
    }
    for (const Entry& entry : m_entries) {
        if (found.empty() && entry.rule->unevaluatedItems)
            found.push_back({entry.rule->unevaluatedItems, false});
    }
    return of(found);
}

JsonValue Description::note(std::string_view keyword) const
{
    for (const Entry& entry : m_entries) {
        if (const JsonValue found = entry.rule->note(keyword))
            return found;
    }
    return {};
}

TypeSet Description::types() const
{
    TypeSet types = allTypes;
    for (const Entry& entry : m_entries) {
        types &= entry.rule->types;
        for (const ValueList& list : entry.rule->valueLists)
            types &= list.types;
    }
    return types;
}

const ValueList* Description::values() const
{
    for (const Entry& entry : m_entries) {
        if (!entry.rule->valueLists.empty())
            return &entry.rule->valueLists.front();
    }
    return nullptr;
}

const Bound* Description::lowerBound() const
{
    return tightest(m_entries, false);
}

const Bound* Description::upperBound() const
{
    return tightest(m_entries, true);
}

const Bound* Description::multipleOf() const
{
    const Bound* last = nullptr;
    for (const Entry& entry : m_entries)
        last = entry.rule->multipleOf ? &*entry.rule->multipleOf : last;
    return last;
}

bool Description::requiresMember(const std::string& key) const
{
    return std::ranges::any_of(
        m_entries, [&](const Entry& entry) { return isOneOf(key, entry.rule->required); });
}

std::vector<std::string> Description::memberNames() const
{
    std::vector<std::string> names;
    std::unordered_set<std::string_view> seen;
    const auto note = [&](const std::string& key) {
        if (seen.insert(key).second)
            names.push_back(key);
    };
    for (const Entry& entry : m_entries) {
        for (const auto& property : entry.rule->properties)
            note(property.first);
    }
    for (const Entry& entry : m_entries)
        std::ranges::for_each(entry.rule->required, note);
    return names;
}

bool Description::admits(JsonView value, Matcher& matcher) const
{
    return std::ranges::all_of(m_entries, [&](const Entry& entry) {
        return satisfiesOwn(*entry.rule, value, matcher).value_or(true);
    });
}

bool Description::accepts(JsonView value, Validator& validator) const
{
    return std::ranges::all_of(
        m_entries, [&](const Entry& entry) { return validator.accepts(*entry.rule, value); });
}

} // namespace inspeqt::detail::schema
