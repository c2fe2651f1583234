// JsonDocument: loads a text as a typed object or as untyped JSON, and attaches its schema.

#include <inspeqt/json.h>

#include "edit/targets/concealer.h"
#include "edit/targets/targetdata.h"
#include "formats/binding/jsonreading.h"
#include "formats/binding/typedfile.h"
#include "formats/json/jsontypes.h"
#include "formats/json/jsonwriter.h"
#include "formats/schema/editing/jsonschemaprovider.h"
#include "formats/schema/schemasecrets.h"
#include "types/specifierkeys.h"

namespace inspeqt {

using namespace detail;

namespace {

constexpr std::size_t mostListedRepeats = 100;

/// A text and its parse tree, which the document's values point into.
struct Source
{
    Source(std::shared_ptr<const std::string> given, const JsonTree::Progress& progress)
        : text(std::move(given))
        , tree(*text, progress)
    {
    }

    const std::shared_ptr<const std::string> text;
    const JsonTree tree;
};

/// The root of an untyped document. Whoever keeps it alive during a call keeps its text alive too.
struct UntypedFile
{
    std::shared_ptr<const Source> source;
    JsonSlot root;
};

/// Tells the caller how far a load has come, and ends the load if the caller says so.
class JsonProgress
{
public:
    JsonProgress(std::string_view text, const JsonLoadOptions& options)
        : m_report(options.progress)
        , m_state{0, text.size()}
        , m_seemsTyped(options.type || text.substr(0, 200).find(keyword::type) != std::string::npos)
    {
    }

    // Parsing is a small part of making a typed object.
    void parsed(std::size_t bytes) { reach(m_seemsTyped ? bytes / 10 : bytes); }
    void read(std::size_t bytes) { reach(m_state.total / 10 + bytes / 2); }
    void finish() { reach(m_state.total); }

private:
    void reach(std::size_t done)
    {
        m_state.done = std::max(m_state.done, done);
        if (m_report && !m_report(m_state))
            throw LoadAborted(ResultKind::Cancelled, "loading was cancelled");
    }

    const std::function<bool(const LoadProgress&)>& m_report;
    LoadProgress m_state;
    bool m_seemsTyped;
};

/// Returns the class that a document names, which must be `expected` or derive from it. Null if the
/// document is untyped.
const Type* documentType(JsonValue root, const Type* expected)
{
    if (!expected) {
        const Type* named = findType(stringMember(root, keyword::type));
        return named && named->kind() == TypeKind::Struct ? named : nullptr;
    }
    expect(root, JsonKind::Object, "an object");
    const JsonValue member = root.find(keyword::type);
    if (!member || keywordText(member) == expected->name())
        return expected;
    return &findSubclass(*expected, keywordText(member));
}

/// Whether a string that starts with a dollar sign has an escape, as "$schema" or "$type" may.
bool hasEscapedKeyword(std::string_view text)
{
    for (std::size_t at = 0; (at = text.find("\"$", at)) != std::string_view::npos; ++at) {
        const std::size_t end = text.find_first_of("\"\\", at + 1);
        if (end != std::string_view::npos && text.substr(end).starts_with("\\u"))
            return true;
    }
    return text.find("\"\\u0024") != std::string_view::npos;
}

/// Guesses, by searching it, whether a text that does not parse may hold a secret.
bool mayHaveSecrets(std::string_view text, const Type* expected, const JsonSchema& given)
{
    const std::size_t key = text.find(R"("$type")");
    const std::size_t start = key == std::string_view::npos ? key : text.find('"', key + 7);
    const Type* type = start == std::string_view::npos
        ? nullptr
        : findType(text.substr(start + 1, text.find('"', start + 1) - start - 1));
    return (type && mayHoldSecret(*type)) || (expected && mayHoldSecret(*expected))
        || schema::hasSecrets(given) || text.find(R"("$schema")") != std::string_view::npos
        || hasEscapedKeyword(text);
}

void warnOfRepeats(const JsonTree& tree, Result& outcome)
{
    const std::vector<JsonValue> members = tree.overriddenMembers();
    for (std::size_t i = 0; i < std::min(members.size(), mostListedRepeats); ++i) {
        Path path = parsePath(members[i].path());
        path.back() = PathStep::member(members[i].key());
        outcome.addWarning({pathText(path),
                            "duplicate key (line " + std::to_string(members[i].line())
                                + "); each is kept, and the last one counts",
                            ResultKind::Duplicate});
    }
    if (members.size() > mostListedRepeats)
        outcome.addWarning(
            {{},
             "there are more duplicate keys: " + std::to_string(members.size()) + " in all",
             ResultKind::Omitted});
}

} // namespace

struct JsonDocument::Data
{
    void setSchema(const JsonSchema& given)
    {
        using Secrets = schema::SchemaSecrets;
        jsonSchema = given;
        if (untyped && !provider) {
            provider = std::make_shared<JsonSchemaProvider>();
            target = withSchema(target, provider);
        }
        if (provider)
            provider->setSchema(given);
        const auto secrets =
            std::make_shared<Secrets>(untyped ? Secrets::Layout::Untyped : Secrets::Layout::Typed);
        secrets->setSchema(given);
        schema::setSecrets(target, secrets);
    }

    std::shared_ptr<const Source> source;
    /// At most one of these two is set.
    std::unique_ptr<TypedFile> typed;
    std::shared_ptr<UntypedFile> untyped;
    Target target;
    std::string unknownTypeName;
    JsonSchema jsonSchema;
    /// Every untyped document has one, so that a schema reaches the targets already handed out.
    std::shared_ptr<JsonSchemaProvider> provider;
};

JsonDocument::JsonDocument() = default;
JsonDocument::JsonDocument(JsonDocument&& other) noexcept = default;
JsonDocument& JsonDocument::operator=(JsonDocument&& other) noexcept = default;
JsonDocument::~JsonDocument() = default;

Result JsonDocument::create(const Type& type)
{
    return tryRun([&] {
        if (type.metadata().flag(keys::Abstract))
            throw Failure(type.name() + " is abstract");
        auto fresh = std::make_unique<Data>();
        fresh->typed = std::make_unique<TypedFile>(type);
        fresh->target = fresh->typed->target();
        fresh->setSchema(d ? d->jsonSchema : JsonSchema());
        d = std::move(fresh);
    });
}

Result JsonDocument::load(std::string text, const JsonLoadOptions& options)
{
    JsonProgress progress(text, options);
    const JsonSchema given = d ? d->jsonSchema : JsonSchema();
    try {
        auto fresh = std::make_unique<Data>();
        const auto kept = std::make_shared<const std::string>(std::move(text));
        const Result parsed = tryRun([&] {
            fresh->source = std::make_shared<const Source>(
                kept, [&](std::size_t bytes) { progress.parsed(bytes); });
        });
        if (!parsed)
            return mayHaveSecrets(*kept, options.type, given) ? withoutQuotes(parsed) : parsed;
        const JsonValue root = fresh->source->tree.root();
        const bool mayBeTyped = options.typing == JsonTyping::Automatic;
        Result outcome;
        if (const Type* type = mayBeTyped ? documentType(root, options.type) : nullptr) {
            fresh->typed = std::make_unique<TypedFile>(*type);
            outcome = fresh->typed->load(root, options.misfits,
                                         [&](std::size_t bytes) { progress.read(bytes); });
            fresh->target = fresh->typed->target();
        } else {
            fresh->untyped =
                std::make_shared<UntypedFile>(UntypedFile{fresh->source, JsonSlot::of(root)});
            fresh->target =
                TargetData::make({&fresh->untyped->root.value, jsonItemType()}, fresh->untyped);
            fresh->unknownTypeName = mayBeTyped ? stringMember(root, keyword::type) : "";
        }
        warnOfRepeats(fresh->source->tree, outcome);
        fresh->setSchema(given);
        outcome = concealed(outcome, fresh->target);
        if (outcome) {
            progress.finish();
            d = std::move(fresh);
        }
        return outcome;
    } catch (...) {
        return currentFailure({});
    }
}

Target JsonDocument::target() const
{
    return d ? d->target : Target();
}

const Type* JsonDocument::type() const
{
    return d && d->typed ? &d->typed->type() : nullptr;
}

std::string JsonDocument::unknownTypeName() const
{
    return d ? d->unknownTypeName : std::string();
}

std::string JsonDocument::schemaReference() const
{
    if (!d || !d->source)
        return {};
    return stringMember(d->untyped ? JsonView(d->untyped->root) : d->source->tree.root(),
                        "$schema");
}

void JsonDocument::setSchema(const JsonSchema& schema)
{
    if (!d)
        d = std::make_unique<Data>();
    d->setSchema(schema);
}

std::vector<Result> JsonDocument::problems() const
{
    if (!d || d->jsonSchema.isNull())
        return {};
    if (d->provider)
        return d->provider->problems({{&d->untyped->root.value, jsonItemType()}});
    if (!d->typed)
        return {};
    Result saving;
    const std::string text = toText(&saving);
    std::vector<Result> found = saving ? d->jsonSchema.validate(text) : std::vector{saving};
    for (Result& problem : found)
        problem = concealed(problem, d->target);
    return found;
}

void JsonDocument::follow(const Change& change)
{
    if (d && d->typed)
        d->typed->follow(change);
}

std::string JsonDocument::toText(Result* outcome) const
{
    return reportedText(outcome, target(), [this](Result& warnings) {
        if (d && d->typed)
            return d->typed->text(warnings);
        if (!d || !d->untyped)
            throw Failure("there is no object to save");
        return writeJson(d->untyped->root);
    });
}

} // namespace inspeqt
