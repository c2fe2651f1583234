// toJson() and fromJson(), and the steps that they share with JsonDocument.

#include <inspeqt/json.h>

#include "base/failure.h"
#include "datatable/deadhandles.h"
#include "edit/targets/concealer.h"
#include "edit/targets/targetdata.h"
#include "edit/write/load.h"
#include "formats/binding/typedjson.h"
#include "formats/json/jsonwriter.h"
#include "values/capture.h"

#include <cstdio>

namespace inspeqt {

using namespace detail;

namespace detail {

Result loadContent(TypedContent& content, const Target& target)
{
    content.outcome = concealed(content.outcome, target);
    if (!content.outcome)
        return content.outcome;
    Result outcome = loadTree(target, std::move(content.tree));
    outcome.addWarnings(content.outcome);
    for (const Result& dead : outcome ? deadRowHandles(target) : std::vector<Result>())
        outcome.addWarning(dead.toWarning());
    return outcome;
}

std::string reportedText(Result* outcome, const Target& target,
                         FunctionRef<std::string(Result&)> work)
{
    std::string text;
    Result result;
    const Result told = tryRun([&] {
        Result warnings;
        const Result written = tryRun([&] { text = work(warnings); });
        result = concealed(written ? warnings : written, target);
    });
    if (!told) {
        text.clear();
        result = told;
    }
    if (outcome)
        *outcome = result;
    else if (const std::string message = result.message(); !message.empty())
        std::fprintf(stderr, "inspeqt::toJson: %s\n", message.c_str());
    return text;
}

} // namespace detail

namespace {

/// Registers the script functions. It is here because a linker keeps this file for any use of JSON.
[[maybe_unused]] const bool hasFunctions = (registerJsonFunctions(), true);

const Type& reflectedTypeOf(ObjectRef object)
{
    const Type& type = *object.mostDerived().type();
    if (type.kind() == TypeKind::Opaque)
        throw Failure(type.name() + " is not reflected");
    if (isUntyped(type) && !isDynamic(type))
        throw Failure("an untyped document is read and saved by its JsonDocument");
    return type;
}

} // namespace

std::string toJson(ObjectRef object, Result* outcome)
{
    return reportedText(outcome, Target::borrow(object), [&](Result& warnings) {
        if (!object)
            throw Failure("there is no object to save");
        reflectedTypeOf(object);
        return writeJson(typedDocument(captureForFile({object.mostDerived()}), {}, {}, warnings));
    });
}

std::string toJson(const Target& target, Result* outcome)
{
    return reportedText(outcome, target, [&](Result& warnings) {
        withTarget(target, {}, [](const Root& root) { reflectedTypeOf(root.object); });
        return writeJson(typedDocument(captureTarget(target), {}, {}, warnings));
    });
}

Result fromJson(std::string_view text, ObjectRef object)
{
    return fromJson(text, Target::borrow(object));
}

Result fromJson(std::string_view text, const Target& target)
{
    try {
        const Type* type = nullptr;
        const auto inspect = [&type](const Root& root) {
            if (root.object.isConst())
                throw Failure(ResultKind::ReadOnly, "the object is const");
            type = &reflectedTypeOf(root.object);
        };
        if (!withTarget(target, {}, inspect))
            return Result::failure(ResultKind::ObjectGone, {}, "there is no object to read into");
        std::optional<JsonTree> json;
        if (const Result parsed = tryRun([&] { json.emplace(text); }); !parsed)
            return mayHoldSecretAt(target, {}) ? withoutQuotes(parsed) : parsed;
        TypedContent content = readTyped(json->root(), *type, nullptr, target);
        return loadContent(content, target);
    } catch (...) {
        return currentFailure({});
    }
}

} // namespace inspeqt
