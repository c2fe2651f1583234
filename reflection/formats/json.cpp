#include <inspeqt/json.h>

#include "edit/load.h"
#include "edit/targetdata.h"
#include "expression/capture.h"
#include "formats/typedjson.h"
#include "types/failure.h"

#include <algorithm>
#include <cstdio>

namespace inspeqt {

using namespace detail;

namespace {

Result attempt(FunctionRef<Result()> work)
{
    try {
        return work();
    } catch (...) {
        return currentFailure({});
    }
}

Result loadContent(TypedContent& content, const Target& target)
{
    if (!content.outcome)
        return content.outcome;
    Result outcome = loadTree(target, std::move(content.tree));
    for (const std::string& warning : content.outcome.warnings())
        outcome.addWarning(warning);
    return outcome;
}

/// What a saved file takes over from the one that was loaded.
struct Heritage
{
    KeptMembers kept;
    std::string_view lineEnd = "\n";
    bool hadComments = false;
};

std::string save(ObjectRef object, const Heritage& heritage, Result* outcome)
{
    std::string text;
    const Result result = attempt([&] {
        if (!object)
            return Result::failure("there is no object to save");
        if (object.mostDerived().type()->kind() == TypeKind::Opaque)
            return Result::failure(object.type()->name() + " is not reflected");
        Result warnings;
        if (heritage.hadComments)
            warnings.addWarning("the file's comments are not saved");
        text = writeTyped(captureForFile({object.mostDerived()}), heritage.kept, heritage.lineEnd,
                          warnings);
        return warnings;
    });
    if (outcome)
        *outcome = result;
    else if (const std::string message = result.message(); !message.empty())
        std::fprintf(stderr, "inspeqt::toJson: %s\n", message.c_str());
    return text;
}

Value makeRoot(const Type& type)
{
    if (type.kind() != TypeKind::Struct)
        throw Failure(type.name() + " is not a reflected struct or class");
    Value object(type);
    if (!object.isValid())
        throw Failure(type.name() + " is abstract, or has no default constructor");
    return object;
}

} // namespace

std::string toJson(ObjectRef object, Result* outcome)
{
    return save(object, {}, outcome);
}

Result fromJson(std::string_view text, ObjectRef object)
{
    return fromJson(text, Target::borrowRef(object));
}

Result fromJson(std::string_view text, const Target& target)
{
    return attempt([&] {
        const ObjectRef object = target.object();
        if (!object)
            return Result::failure("there is no object to read into");
        if (object.isConst())
            return Result::failure("the object is const");
        const ObjectRef whole = object.mostDerived();
        if (whole.type()->kind() == TypeKind::Opaque)
            return Result::failure(whole.type()->name() + " is not reflected");
        const JsonTree json(text);
        TypedContent content = readTyped(json.root(), *whole.type());
        return loadContent(content, target);
    });
}

struct JsonDocument::Data
{
    void make(const Type& type)
    {
        object = std::make_shared<Value>(makeRoot(type));
        target = TargetData::make(object->ref(), object);
    }

    /// The kept members are spans of these two.
    std::string text;
    std::optional<JsonTree> json;
    Heritage heritage;
    /// Shared, so that a weak pointer inside the object can point at the whole.
    std::shared_ptr<Value> object;
    Target target;
};

JsonDocument::JsonDocument() = default;
JsonDocument::JsonDocument(JsonDocument&& other) noexcept = default;
JsonDocument& JsonDocument::operator=(JsonDocument&& other) noexcept = default;
JsonDocument::~JsonDocument() = default;

Result JsonDocument::create(const Type& type)
{
    return attempt([&] {
        if (type.metadata().flag("Abstract"))
            return Result::failure(type.name() + " is abstract");
        auto fresh = std::make_unique<Data>();
        fresh->make(type);
        d = std::move(fresh);
        return Result();
    });
}

Result JsonDocument::load(std::string text, const Type* type)
{
    return attempt([&] {
        auto fresh = std::make_unique<Data>();
        fresh->text = std::move(text);
        const JsonTree& json = fresh->json.emplace(fresh->text);
        fresh->make(documentType(json.root(), type));

        TypedContent content = readTyped(json.root(), *fresh->object->type());
        Result outcome = loadContent(content, fresh->target);
        if (outcome) {
            const bool hasCrLf = fresh->text.find("\r\n") != std::string::npos;
            fresh->heritage = {std::move(content.kept), hasCrLf ? "\r\n" : "\n",
                               json.hasComments()};
            d = std::move(fresh);
        }
        return outcome;
    });
}

Target JsonDocument::target() const
{
    return d ? d->target : Target();
}

void JsonDocument::follow(const Change& change)
{
    const std::vector<Target>& changed = change.targets();
    if (d && std::find(changed.begin(), changed.end(), d->target) != changed.end())
        d->heritage.kept.follow(change, d->target);
}

std::string JsonDocument::toJson(Result* outcome) const
{
    return d ? save(d->object->ref(), d->heritage, outcome) : save({}, {}, outcome);
}

} // namespace inspeqt
