#include "formats/schema/editing/jsonschemaprovider.h"

#include "base/failure.h"
#include "edit/targets/secrets.h"
#include "formats/json/jsontypes.h"
#include "formats/schema/editing/coercion.h"
#include "formats/schema/editing/initialvalue.h"
#include "formats/schema/jsontext.h"
#include "types/specifierkeys.h"

#include <algorithm>

namespace inspeqt::detail {

using namespace schema;

namespace {

using Entries = std::vector<Metadata::Entry>;

ValueTree treeOf(const std::string& json)
{
    return documentTree(JsonTree(json).root());
}

void addText(Entries& entries, const char* key, std::string text)
{
    if (!text.empty())
        entries.push_back({key, std::move(text)});
}

std::string toolTipOf(const ApplicableSchemas& schemas)
{
    std::string text = schemas.text("description");
    if (text.empty())
        text = schemas.text("markdownDescription");
    const auto addLine = [&text](const std::string& line) {
        text += (text.empty() ? "" : "\n") + line;
    };
    if (isTrue(schemas.annotation("deprecated")))
        addLine("Deprecated.");
    if (isTrue(schemas.annotation("readOnly")))
        addLine("Not meant to be changed by hand.");
    return text;
}

Entries labelsOf(const ApplicableSchemas& schemas, std::string title)
{
    Entries entries;
    addText(entries, keys::DisplayName, std::move(title));
    addText(entries, keys::ToolTip, toolTipOf(schemas));
    addText(entries, keys::Category, schemas.text("x-category"));
    return entries;
}

/// The range is the slider's only: a clamp would change a number that is to be refused.
void addNumberKeys(Entries& entries, const ApplicableSchemas& schemas)
{
    if (const Bound* lower = schemas.lowerBound())
        entries.push_back({keys::UIMin, std::string(lower->spelling)});
    if (const Bound* upper = schemas.upperBound())
        entries.push_back({keys::UIMax, std::string(upper->spelling)});
    if (const Bound* step = schemas.multipleOf())
        entries.push_back({keys::Delta, std::string(step->spelling)});
    else if ((schemas.types() & typesOf(JsonKind::Number)) == integerBit)
        entries.push_back({keys::Delta, "1"});
    addText(entries, keys::Units, schemas.text("x-units"));
}

void addTextKeys(Entries& entries, const ApplicableSchemas& schemas)
{
    static const std::unordered_map<std::string, const char*> keys = {
        {"textarea", keys::MultiLine},       {"multiline", keys::MultiLine},
        {"markdown", keys::MultiLine},       {"html", keys::MultiLine},
        {"path", keys::FilePathFilter},      {"file", keys::FilePathFilter},
        {"file-path", keys::FilePathFilter}, {"directory", keys::Directory},
        {"directory-path", keys::Directory}};
    std::string format = schemas.text("format");
    if (const auto found = keys.find(format); found != keys.end())
        entries.push_back({found->second, {}});
    else if (schemas.text("contentMediaType").starts_with("text/"))
        entries.push_back({keys::MultiLine, {}});
    addText(entries, keys::Format, std::move(format));
}

/// Whether a value that may be put at the path would be, or have, a secret.
bool mayHoldSecret(const ResolvedPath& resolved, const Path& path)
{
    const SecretSource* source = secretSourceOf(resolved.provider);
    return source && source->at(path, {}).mayHoldSecret;
}

/// Whether the subschemas that always apply forbid every scalar of this kind.
bool rulesOut(const ApplicableSchemas& schemas, JsonKind kind)
{
    ApplicableSchemas always;
    for (const ApplicableSchemas::Entry& entry : schemas.entries()) {
        if (entry.isUnconditional && entry.node->types != 0)
            always.add(entry);
    }
    return !isContainerKind(kind) && always.types() != 0 && !(always.types() & typesOf(kind));
}

} // namespace

void JsonSchemaProvider::setSchema(const JsonSchema& schema)
{
    m_validator = schema.isNull() ? nullptr : std::make_unique<Validator>();
    m_titleUses.clear();
    m_schema = schema;
}

JsonSchemaProvider::Place JsonSchemaProvider::locate(const ResolvedPath& resolved) const
{
    Place place;
    place.declared = ApplicableSchemas(SchemaData::rootOf(m_schema));
    for (std::size_t level = 0; !place.declared.isEmpty();) {
        place.value = JsonView::of(resolved.levels[level].value);
        if (!place.value)
            break;
        place.effective = place.declared;
        place.effective.follow(place.value, *m_validator);
        while (level < resolved.path.size()
               && resolved.path[level].kind == PathStep::Kind::Contents)
            ++level;
        if (level == resolved.path.size())
            return place;
        const PathStep& step = resolved.path[level++];
        if (place.value.kind() == JsonKind::Array) {
            place.declared = place.effective.element(step.index);
            place.title.clear();
        } else {
            place.declared = place.effective.member(step.text, m_validator->matcher());
            place.title = titleOf(place.effective, step.text);
        }
    }
    return {};
}

/// Returns a member's title, unless several members share it by way of one definition, which would
/// hide which is which.
std::string JsonSchemaProvider::titleOf(const ApplicableSchemas& object,
                                        const std::string& key) const
{
    for (const ApplicableSchemas::Entry& entry : object.entries()) {
        const SchemaNode* property = entry.node->property(key);
        std::string title = ApplicableSchemas(property).text("title");
        if (title.empty())
            continue;
        auto& uses = m_titleUses[entry.node];
        if (uses.empty()) {
            for (const auto& sibling : entry.node->properties)
                ++uses[ApplicableSchemas(sibling.second).text("title")];
        }
        if (property->annotation("title") || uses[title] == 1)
            return title;
    }
    return {};
}

std::vector<Choice> JsonSchemaProvider::choicesAt(const Place& place) const
{
    return place.value ? choicesFor(place.effective, place.value, m_validator->matcher())
                       : std::vector<Choice>();
}

Metadata JsonSchemaProvider::metadata(const ResolvedPath& resolved) const
{
    Place place = locate(resolved);
    if (!place.value)
        return {};
    Entries entries = labelsOf(place.effective, std::move(place.title));
    if (place.value.kind() == JsonKind::Number)
        addNumberKeys(entries, place.effective);
    else if (place.value.kind() == JsonKind::String)
        addTextKeys(entries, place.effective);
    if (!isContainerKind(place.value.kind()) && arePlainOptions(choicesAt(place), place.value))
        entries.push_back({keys::GetOptions, {}});
    return Metadata(std::move(entries));
}

std::vector<std::string> JsonSchemaProvider::options(const ResolvedPath& resolved) const
{
    const Place place = locate(resolved);
    std::vector<std::string> texts;
    for (const Choice& choice : choicesAt(place)) {
        if (choice.value && choice.value.kind() == place.value.kind()
            && !isContainerKind(place.value.kind()))
            texts.push_back(place.value.kind() == JsonKind::String ? choice.value.string()
                                                                   : jsonText(choice.value));
    }
    return texts;
}

bool JsonSchemaProvider::allowsContent(const ResolvedPath& resolved, const Type& content) const
{
    const Place place = locate(resolved);
    const std::optional<JsonKind> kind = kindOf(content);
    return !place.value || !kind || *kind == place.value.kind() || !rulesOut(place.declared, *kind);
}

void JsonSchemaProvider::checkWrite(const ResolvedPath& resolved, const ValueTree& tree) const
{
    const ValueTree& content = tree.form == TreeForm::Held ? tree.children.front() : tree;
    const std::optional<JsonKind> kind = content.type ? kindOf(*content.type) : std::nullopt;
    if (!kind || isContainerKind(*kind))
        return;
    const Place place = locate(resolved);
    if (!place.value)
        return;
    // Another kind's initial value passes even if it is invalid, or the kind could never change.
    if (*kind != place.value.kind() && !rulesOut(place.declared, *kind)
        && (content.form == TreeForm::Keep
            || documentText(content) == initialValue(place.declared, *m_validator, typesOf(*kind))))
        return;

    const Value scalar = content.value.isValid() ? content.value : Value(*content.type);
    for (const auto& [node, isUnconditional] : place.declared.entries()) {
        if (!isUnconditional || node->types == 0)
            continue;
        const std::optional<Violation> violation =
            assertionViolation(*node, JsonView::of(scalar.ref()), m_validator->matcher());
        if (violation && violation->kind != Violation::Kind::Unchecked)
            throw Failure(violation->causeFor(mayHoldSecret(resolved, resolved.path)));
    }
}

std::optional<ValueTree> JsonSchemaProvider::readText(const ResolvedPath& resolved,
                                                      std::string_view text) const
{
    const Place place = locate(resolved);
    if (!place.value || resolved.value().type() != &jsonItemType())
        return std::nullopt;
    return coerceText(text, resolved.value(), place.declared);
}

std::optional<ValueTree> JsonSchemaProvider::defaultValue(const ResolvedPath& resolved) const
{
    const Place place = locate(resolved);
    const JsonValue given = place.effective.annotation("default");
    if (!given)
        return std::nullopt;
    // 1.0 is at its default of 1, and keeps its spelling.
    const bool isAtDefault = given.kind() == JsonKind::Number
        && place.value.kind() == JsonKind::Number
        && canonicalText(given) == canonicalText(place.value);
    ValueTree tree = documentTree(isAtDefault ? place.value : given);
    if (tree.type == resolved.value().type())
        return tree;
    if (tree.children.front().type == resolved.value().type())
        return std::move(tree.children.front());
    return std::nullopt;
}

std::optional<ValueTree> JsonSchemaProvider::newContent(const ResolvedPath& resolved,
                                                        const Type& content) const
{
    const Place place = locate(resolved);
    const std::optional<JsonKind> kind = kindOf(content);
    if (!place.value || !kind || *kind == place.value.kind()
        || resolved.value().type() != &jsonItemType())
        return std::nullopt;
    return treeOf(initialValue(place.declared, *m_validator, typesOf(*kind)));
}

std::optional<ValueTree> JsonSchemaProvider::newChild(const ResolvedPath& resolved,
                                                      const PathStep& step) const
{
    const Place place = locate(resolved);
    if (!place.value)
        return std::nullopt;
    const ApplicableSchemas child = place.value.kind() == JsonKind::Array
        ? place.effective.element(step.index)
        : place.effective.member(step.text, m_validator->matcher());
    if (child.isEmpty() || child.types() == 0)
        return std::nullopt;
    return treeOf(initialValue(child, *m_validator));
}

std::vector<SchemaProvider::Member> JsonSchemaProvider::members(const ResolvedPath& resolved) const
{
    const Place place = locate(resolved);
    std::vector<Member> members;
    if (place.value.kind() != JsonKind::Object)
        return members;
    for (const std::string& key : place.effective.memberNames()) {
        const ApplicableSchemas member = place.effective.member(key, m_validator->matcher());
        const bool isPresent = static_cast<bool>(place.value.find(key));
        if (!isPresent && member.types() == 0)
            continue;
        Entries entries = labelsOf(member, titleOf(place.effective, key));
        if (const JsonValue given = member.annotation("default")) {
            const Path path = withStep(resolved.path, PathStep::member(key));
            const bool isHidden = !isContainerKind(given.kind()) && mayHoldSecret(resolved, path);
            entries.push_back(
                {keys::Default, isHidden ? std::string(secretMask) : describeValue(given)});
        }
        members.push_back(
            {key, Metadata(std::move(entries)), isPresent, place.effective.requiresMember(key)});
    }
    return members;
}

std::vector<SchemaProvider::Form> JsonSchemaProvider::forms(const ResolvedPath& resolved) const
{
    const Place place = locate(resolved);
    const std::vector<Choice> choices = choicesAt(place);
    std::vector<Form> forms;
    // The name of a form may spell the value.
    const auto tells = [](const Choice& choice) {
        return choice.value && choice.value.kind() != JsonKind::Null;
    };
    if (Secrecy(resolved).isSecret()
        || (std::ranges::any_of(choices, tells) && isContainerKind(place.value.kind())
            && mayHoldSecret(resolved, resolved.path)))
        return forms;
    if (!arePlainOptions(choices, place.value)) {
        for (const Choice& choice : choices)
            forms.push_back({choice.label, choice.toolTip, choice.isCurrent,
                             choice.value && !isContainerKind(choice.value.kind())});
    }
    return forms;
}

ValueTree JsonSchemaProvider::inForm(const ResolvedPath& resolved, std::size_t index) const
{
    const Place place = locate(resolved);
    const std::vector<Choice> choices = choicesAt(place);
    if (index >= choices.size())
        throw Failure("it has no such form");
    return treeOf(schema::inForm(place.declared, choices, index, place.value, *m_validator));
}

std::vector<Result> JsonSchemaProvider::problems(const Root& root) const
{
    std::vector<Result> problems;
    const Result outcome = tryRun([&] {
        if (const SchemaNode* node = SchemaData::rootOf(m_schema))
            problems = m_validator->problems(*node, JsonView::of(root.object));
    });
    return outcome ? problems : std::vector{outcome};
}

} // namespace inspeqt::detail
