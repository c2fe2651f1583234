#include "formats/schema/editing/coercion.h"

#include "base/failure.h"
#include "formats/json/jsontypes.h"
#include "formats/schema/jsontext.h"
#include "values/text/valuetext.h"

#include <algorithm>

namespace inspeqt::detail::schema {

namespace {

struct Candidate
{
    ValueTree tree;
    JsonKind kind;
};

/// Parses value text as it would be read over `item`. With no item, the spelling gives the kind.
std::optional<Candidate> read(std::string_view text, ObjectRef item = {})
{
    ValueTree tree;
    if (!tryRun([&] { tree = parseValueText(text, jsonItemType(), {}, item); }))
        return std::nullopt;
    const std::optional<JsonKind> kind = kindOf(*tree.children.front().type);
    return kind ? std::optional(Candidate{std::move(tree), *kind}) : std::nullopt;
}

bool fits(const Candidate& candidate, const ApplicableSchemas& schemas)
{
    bool isAccepted = false;
    tryRun([&] {
        const std::string json = documentText(candidate.tree);
        Validator validator;
        isAccepted = schemas.accepts(JsonTree(json).root(), validator);
    });
    return isAccepted;
}

bool restrictsTypes(const ApplicableSchemas& schemas)
{
    return schemas.types() != allTypes
        || std::ranges::any_of(schemas.entries(), [](const ApplicableSchemas::Entry& entry) {
               return !entry.node->oneOf.empty() || !entry.node->anyOf.empty();
           });
}

/// `12` is a number, or else a string; `number(12)` and `None` are never strings.
std::vector<Candidate> candidatesBySpelling(std::string_view text)
{
    std::vector<Candidate> candidates;
    if (std::optional<Candidate> spelled = read(text))
        candidates.push_back(std::move(*spelled));
    const bool isWord = !candidates.empty()
        && (candidates[0].kind == JsonKind::Number || candidates[0].kind == JsonKind::Bool)
        && documentText(candidates[0].tree) == text;
    if (std::optional<Candidate> string = isWord ? read(jsonString(text)) : std::nullopt)
        candidates.push_back(std::move(*string));
    return candidates;
}

} // namespace

std::optional<ValueTree> coerceText(std::string_view text, ObjectRef item,
                                    const ApplicableSchemas& schemas)
{
    if (!restrictsTypes(schemas))
        return std::nullopt;
    const auto isAllowed = [&](JsonKind kind) { return (schemas.types() & typesOf(kind)) != 0; };
    const std::optional<Candidate> usual = read(text, item);
    if (usual && isAllowed(usual->kind) && (isContainerKind(usual->kind) || fits(*usual, schemas)))
        return std::nullopt;

    const JsonKind usualKind = usual ? usual->kind : JsonView::of(item).kind();
    std::vector<Candidate> others = candidatesBySpelling(text);
    std::erase_if(others, [&](const Candidate& candidate) {
        return candidate.kind == usualKind || !isAllowed(candidate.kind);
    });
    const auto fitting = std::ranges::find_if(
        others, [&](const Candidate& candidate) { return fits(candidate, schemas); });
    if (fitting != others.end())
        return std::move(fitting->tree);
    // Where none fits, one of an allowed kind at least gets the problem that matters.
    if (!others.empty() && !isAllowed(usualKind))
        return std::move(others.front().tree);
    return std::nullopt;
}

} // namespace inspeqt::detail::schema
