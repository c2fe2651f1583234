#include "formats/schema/editing/coercion.h"

#include "base/failure.h"
#include "formats/json/jsontypes.h"
#include "formats/schema/jsontext.h"
#include "values/text/valuetext.h"

#include <algorithm>

namespace inspeqt::detail::schema {

namespace {

struct Reading
{
    ValueTree tree;
    JsonKind kind;
};

/// Without an item, the spelling gives the kind.
std::optional<Reading> read(std::string_view text, ObjectRef item = {})
{
    ValueTree tree;
    if (!guarded([&] { tree = parseValueText(text, jsonItemType(), {}, item); }))
        return std::nullopt;
    const std::optional<JsonKind> kind = kindOf(*tree.children.front().type);
    return kind ? std::optional(Reading{std::move(tree), *kind}) : std::nullopt;
}

bool fits(const Reading& reading, const Description& description)
{
    bool isAccepted = false;
    const Result checked = guarded([&] {
        const std::string json = documentText(reading.tree);
        const JsonTree tree(json);
        Validator validator;
        isAccepted = description.accepts(tree.root(), validator);
    });
    return checked && isAccepted;
}

bool speaksOfKinds(const Description& description)
{
    return description.types() != allTypes
        || std::ranges::any_of(description.entries(), [](const Description::Entry& entry) {
               return !entry.rule->oneOf.empty() || !entry.rule->anyOf.empty();
           });
}

/// `12` is a number, or else a string; `number(12)` and `None` are never strings.
std::vector<Reading> readingsBySpelling(std::string_view text)
{
    std::vector<Reading> readings;
    if (std::optional<Reading> spelled = read(text))
        readings.push_back(std::move(*spelled));
    const bool isWord = !readings.empty()
        && (readings[0].kind == JsonKind::Number || readings[0].kind == JsonKind::Bool)
        && documentText(readings[0].tree) == text;
    if (std::optional<Reading> string = isWord ? read(jsonString(text)) : std::nullopt)
        readings.push_back(std::move(*string));
    return readings;
}

} // namespace

std::optional<ValueTree> readAsDescribed(std::string_view text, ObjectRef item,
                                         const Description& description)
{
    if (!speaksOfKinds(description))
        return std::nullopt;
    const auto isAllowed = [&](JsonKind kind) {
        return (description.types() & typesOf(kind)) != 0;
    };
    const std::optional<Reading> usual = read(text, item);
    if (usual && isAllowed(usual->kind)
        && (isContainerKind(usual->kind) || fits(*usual, description)))
        return std::nullopt;

    const JsonKind usualKind = usual ? usual->kind : JsonView::of(item).kind();
    std::vector<Reading> others = readingsBySpelling(text);
    std::erase_if(others, [&](const Reading& reading) {
        return reading.kind == usualKind || !isAllowed(reading.kind);
    });
    const auto fitting = std::ranges::find_if(
        others, [&](const Reading& reading) { return fits(reading, description); });
    if (fitting != others.end())
        return std::move(fitting->tree);
    // Where none fits, one of an allowed kind at least gets the problem that matters.
    if (!others.empty() && !isAllowed(usualKind))
        return std::move(others.front().tree);
    return std::nullopt;
}

} // namespace inspeqt::detail::schema
