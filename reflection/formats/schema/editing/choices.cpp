#include "formats/schema/editing/choices.h"

#include "base/characters.h"
#include "base/names.h"
#include "formats/schema/editing/initialvalue.h"
#include "formats/schema/jsontext.h"

#include <algorithm>

namespace inspeqt::detail::schema {

namespace {

/// Branches of branches are listed with them, down to this level and up to this many.
constexpr std::size_t deepestBranch = 3;
constexpr std::size_t mostNestedChoices = 200;

std::string labelOf(JsonValue value)
{
    return value.kind() == JsonKind::String ? value.string() : jsonText(value);
}

std::string labelOf(const ValueList& list)
{
    std::string label;
    for (std::size_t i = 0; i < std::min<std::size_t>(list.values.size(), 4); ++i)
        label += (i > 0 ? ", " : "") + (i < 3 ? labelOf(list.values[i]) : "...");
    return label;
}

const SchemaNodes* branchesOf(const SchemaNode& node)
{
    return node.oneOf.size() > 1 ? &node.oneOf : node.anyOf.size() > 1 ? &node.anyOf : nullptr;
}

/// The members whose values tell an object's forms apart.
std::vector<std::pair<std::string, const ValueList*>> tagsOf(const ApplicableSchemas& form)
{
    std::vector<std::pair<std::string, const ValueList*>> tags;
    for (const ApplicableSchemas::Entry& entry : form.entries()) {
        for (const auto& [key, node] : entry.node->properties) {
            const ValueList* list = ApplicableSchemas(node).values();
            if (list && !list->values.empty() && (list->values.size() == 1 || isTagName(key)))
                tags.emplace_back(key, list);
        }
    }
    return tags;
}

std::string typeLabel(const ApplicableSchemas& form)
{
    static constexpr const char* names[] = {"Null",   "Boolean", "Number",
                                            "String", "Array",   "Object"};
    const TypeSet types = form.types();
    std::vector<std::string> words;
    for (unsigned kind = 0; kind < std::size(names) && types != allTypes; ++kind) {
        if (types & typesOf(static_cast<JsonKind>(kind)))
            words.emplace_back(types & typeBit(static_cast<JsonKind>(kind)) ? names[kind]
                                                                            : "Integer");
    }
    const std::string format = form.text("format");
    return joinAlternatives(words) + (format.empty() || words.empty() ? "" : " (" + format + ')');
}

/// Empty for a branch that only adds a constraint.
std::string branchLabel(const ApplicableSchemas& form)
{
    if (std::string title = form.text("title"); !title.empty())
        return title;
    const ValueList* list = form.values();
    if (list && list->values.size() == 1)
        return labelOf(list->values.front());
    if (const auto tags = tagsOf(form); !tags.empty()) {
        const auto& [key, values] = tags.front();
        return (values->types == typesOf(JsonKind::String) ? "" : key + ": ") + labelOf(*values);
    }
    for (const ApplicableSchemas::Entry& entry : form.entries()) {
        if (const std::string& name = entry.node->name; !name.empty())
            return inWords(name.substr(0, name.find('.')));
    }
    if (list && !list->values.empty())
        return labelOf(*list);
    std::string required;
    for (const std::string& key : form.memberNames()) {
        if (form.requiresMember(key) && required.size() < 40)
            required += (required.empty() ? "With " : ", ") + key;
    }
    return required.empty() ? typeLabel(form) : required;
}

void addBranches(std::vector<Choice>& choices, const SchemaNodes& branches,
                 const SchemaNodes& outer)
{
    for (const SchemaNode* branch : branches) {
        SchemaNodes chain = outer;
        chain.push_back(branch);
        const ApplicableSchemas form(branch);
        const SchemaNodes* inner = nullptr;
        for (const ApplicableSchemas::Entry& entry : form.entries())
            inner = inner ? inner : branchesOf(*entry.node);
        if (inner && form.memberNames().empty() && chain.size() < deepestBranch
            && choices.size() < mostNestedChoices) {
            addBranches(choices, *inner, chain);
        } else if (form.types() != 0) {
            const ValueList* list = form.values();
            choices.push_back(
                {branchLabel(form), form.text("description"), std::move(chain),
                 list && list->values.size() == 1 ? list->values.front() : JsonValue()});
        }
    }
}

std::vector<Choice> branchChoices(const SchemaNodes& branches, const ApplicableSchemas& schemas)
{
    std::vector<Choice> choices;
    addBranches(choices, branches, {});
    if (std::ranges::all_of(choices, [](const Choice& choice) { return choice.label.empty(); }))
        return {};
    std::unordered_map<std::string, int> uses;
    bool hasCurrent = false;
    for (Choice& choice : choices) {
        if (choice.label.empty() && !choice.value)
            choice.label = "Other";
        if (const int use = ++uses[choice.label]; use > 1)
            choice.label += " (" + std::to_string(use) + ')';
        choice.isCurrent =
            !hasCurrent && std::ranges::all_of(choice.branches, [&](const SchemaNode* branch) {
                return schemas.contains(branch);
            });
        hasCurrent = hasCurrent || choice.isCurrent;
    }
    return choices;
}

ApplicableSchemas schemasOf(const SchemaNodes& branches, ApplicableSchemas schemas = {})
{
    for (const SchemaNode* branch : branches)
        schemas.add({branch, false});
    return schemas;
}

} // namespace

std::vector<Choice> choicesFor(const ApplicableSchemas& schemas, JsonView value, Matcher& matcher)
{
    std::vector<Choice> choices;
    for (const ApplicableSchemas::Entry& entry : schemas.entries()) {
        if (const SchemaNodes* branches = branchesOf(*entry.node)) {
            choices = branchChoices(*branches, schemas);
        } else if (!entry.node->valueLists.empty()) {
            for (const JsonValue option : entry.node->valueLists.front().values) {
                if (schemas.admits(option, matcher))
                    choices.push_back({labelOf(option), {}, {}, option});
            }
        }
        if (choices.size() > 1)
            break;
        choices.clear();
    }
    std::string present;
    for (Choice& choice : choices) {
        if (!choice.value)
            continue;
        if (present.empty() && choice.value.kind() == value.kind())
            present = canonicalText(value);
        choice.isCurrent =
            (choice.isCurrent || choice.branches.empty()) && canonicalText(choice.value) == present;
    }
    return choices;
}

bool arePlainOptions(const std::vector<Choice>& choices, JsonView value)
{
    return !choices.empty()
        && (value.kind() == JsonKind::String || value.kind() == JsonKind::Number)
        && std::ranges::all_of(choices, [&](const Choice& choice) {
               return choice.value && choice.value.kind() == value.kind()
                   && choice.label == labelOf(choice.value);
           });
}

std::string inForm(const ApplicableSchemas& declared, const std::vector<Choice>& choices,
                   std::size_t index, JsonView value, Validator& validator)
{
    const Choice& chosen = choices[index];
    if (chosen.isCurrent || chosen.value)
        return jsonText(chosen.isCurrent ? value : chosen.value);
    const ApplicableSchemas effective = schemasOf(chosen.branches, declared);
    const ApplicableSchemas form = schemasOf(chosen.branches);
    const std::vector<std::string> names = form.memberNames();
    const bool mayStayObject =
        value.kind() == JsonKind::Object && (effective.types() & typesOf(JsonKind::Object));
    std::string fresh =
        initialValue(effective, validator, mayStayObject ? typesOf(JsonKind::Object) : allTypes);
    if (!fresh.starts_with('{'))
        return fresh;

    const auto current = std::ranges::find(choices, true, &Choice::isCurrent);
    const std::vector<std::string> oldNames = current == choices.end()
        ? std::vector<std::string>()
        : schemasOf(current->branches).memberNames();
    Matcher& matcher = validator.matcher();
    ObjectText members;
    std::unordered_set<std::string> written;
    const auto write = [&](const std::string& key, const std::string& text) {
        if (written.insert(key).second)
            members.set(key, text);
    };
    for (const JsonView member : mayStayObject ? value : JsonView()) {
        const std::string key = member.key();
        const bool isWanted = isOneOf(key, names) || effective.requiresMember(key);
        const ApplicableSchemas inner = effective.member(key, matcher);
        if (member.isOverridden() || inner.types() == 0 || (!isWanted && isOneOf(key, oldNames)))
            continue;
        const bool stays = !isOneOf(key, names) || inner.admits(member, matcher);
        write(key, stays ? jsonText(member) : initialValue(inner, validator));
    }
    for (const auto& [key, tag] : tagsOf(form))
        write(key, jsonText(tag->values.front()));
    const JsonTree least(fresh);
    for (const JsonValue member : least.root())
        write(member.key(), jsonText(member));
    // With none of its own members, the object could not be told from one of another form.
    if (!names.empty() && std::ranges::none_of(names, [&](const std::string& key) {
            return written.contains(key);
        }))
        write(names.front(), initialValue(effective.member(names.front(), matcher), validator));
    return members.json();
}

} // namespace inspeqt::detail::schema
