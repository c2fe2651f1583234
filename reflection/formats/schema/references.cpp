#include "formats/schema/references.h"

#include "base/characters.h"
#include "base/failure.h"
#include "formats/schema/uri.h"
#include "values/text/scalartext.h"

#include <algorithm>

namespace inspeqt::detail::schema {

namespace {

constexpr std::size_t mostFiles = 4096;
/// These two are for all of a schema's files together.
constexpr std::size_t mostText = std::size_t{64} << 20;
constexpr std::size_t mostValues = 4'000'000;
/// A subschema is compiled once for each scope in which it is reached.
constexpr std::size_t mostScopes = 256;

void readDraft(Resource& resource)
{
    static constexpr std::pair<std::string_view, Draft> names[] = {
        {"draft-03", Draft::Four},  {"draft-04", Draft::Four},  {"draft-06", Draft::Six},
        {"draft-07", Draft::Seven}, {"2019-09", Draft::Of2019}, {"2020-12", Draft::Of2020}};
    const std::string address = stringMember(resource.root, "$schema");
    // An address with no draft in it stands for the latest. Draft 03 has keywords of its own.
    bool isSupported = address.find("json-schema.org/schema") != notFound;
    for (const auto& [name, draft] : names) {
        if (address.find(name) != notFound) {
            resource.draft = draft;
            isSupported = name != "draft-03" && address.find("json-schema.org/") != notFound;
        }
    }
    if (const JsonValue dialect = resource.root.find("$schema"))
        resource.unknownDialect = isSupported ? JsonValue() : dialect;
    // A schema that names no draft tells its age by where it keeps its definitions.
    if (resource.draft != Draft::Unnamed)
        resource.refHidesSiblings = resource.draft <= Draft::Seven;
    else if (resource.root.find("$defs"))
        resource.refHidesSiblings = false;
}

} // namespace

std::string withoutWhatWasFound(const std::string& cause)
{
    return cause.substr(0, cause.find(", found "));
}

Location Location::child(JsonValue value) const
{
    const auto found = resource->inner.find(value.offset());
    return {value, found == resource->inner.end() ? resource : found->second, scope};
}

Location References::addRoot(std::string text)
{
    const Resource& root = addFile({}, std::move(text), nullptr);
    return {root.root, &root, &*m_scopes.emplace().first};
}

Resource& References::addFile(std::string path, std::string text, const Resource* referrer)
{
    if (m_textSize + text.size() > mostText)
        throw SchemaTooLarge("a schema's files may have at most " + std::to_string(mostText >> 20)
                             + " MiB in all");
    try {
        m_files.emplace_back(std::move(path), std::move(text));
    } catch (const Failure& failure) {
        throw Failure(failure.kind(), withoutWhatWasFound(failure.what()));
    }
    const SchemaFile& file = m_files.back();
    m_textSize += file.text.size();
    m_valueCount += file.tree.valueCount();
    if (m_valueCount > mostValues)
        throw SchemaTooLarge("a schema's files may have at most " + std::to_string(mostValues)
                             + " values in all");
    const JsonValue root = file.tree.root();
    if (root.kind() != JsonKind::Object && root.kind() != JsonKind::Bool)
        throw Failure(ResultKind::InvalidText, "it is no schema: that is an object, true or false");
    Resource& resource =
        addResource({&file, root, file.path, referrer ? referrer->draft : Draft::Unnamed,
                     !referrer || referrer->refHidesSiblings});
    m_byPath.emplace(file.path, &resource);
    scan(root, &resource);
    return resource;
}

Resource& References::addResource(Resource resource)
{
    readDraft(resource);
    return m_resources.emplace_back(std::move(resource));
}

/// Records the object's `$id` and anchors, and returns the resource that its members are in.
Resource* References::noteIdentifiers(JsonValue object, Resource* resource)
{
    const bool isRoot = object.offset() == resource->root.offset();
    std::string id = stringMember(object, "$id");
    if (id.empty()
        && (resource->draft == Draft::Four || (isRoot && resource->draft == Draft::Unnamed)))
        id = stringMember(object, "id");
    if (!isRoot && resource->refHidesSiblings && object.find("$ref"))
        id.clear();

    const std::size_t hash = std::min(id.size(), id.find('#'));
    if (hash > 0) {
        std::string base = resolveUri(resource->base, id.substr(0, hash));
        if (!isRoot) {
            Resource& inner = addResource({resource->file,
                                           object,
                                           {},
                                           resource->draft,
                                           resource->refHidesSiblings,
                                           resource->unknownDialect});
            resource->inner.emplace(object.offset(), &inner);
            resource = &inner;
        }
        m_byAddress.emplace(base, resource);
        resource->base = std::move(base);
    }
    for (const std::string& anchor :
         {id.substr(std::min(id.size(), hash + 1)), stringMember(object, "$anchor"),
          stringMember(object, "$dynamicAnchor")}) {
        if (!anchor.empty())
            resource->anchors.emplace(anchor, object);
    }
    if (const std::string name = stringMember(object, "$dynamicAnchor"); !name.empty())
        resource->dynamicAnchors.emplace(name, object);
    if (isTrue(object.find("$recursiveAnchor")) && object.offset() == resource->root.offset())
        resource->dynamicAnchors.emplace("", object);
    return resource;
}

/// Finds the identifiers and anchors. Real schemas keep subschemas under keys of their own too, so
/// only data is passed over.
void References::scan(JsonValue json, Resource* resource)
{
    const bool isObject = json.kind() == JsonKind::Object;
    if (isObject)
        resource = noteIdentifiers(json, resource);
    for (const JsonValue child : json) {
        if (!isContainerKind(child.kind()))
            continue;
        const std::string key = isObject ? child.key() : std::string();
        if (isOneOf(key,
                    {"properties", "patternProperties", "definitions", "$defs", "dependencies",
                     "dependentSchemas"})) {
            for (const JsonValue named : child)
                scan(named, resource);
        } else if (!isOneOf(key, {"enum", "const", "default", "examples"})) {
            scan(child, resource);
        }
    }
}

const Resource& References::neighbour(const std::string& path, const Resource& referrer)
{
    if (const auto found = m_byPath.find(path); found != m_byPath.end())
        return *found->second;
    if (const auto found = m_unreadable.find(path); found != m_unreadable.end())
        throw Failure(found->second);
    if (m_files.size() >= mostFiles)
        throw SchemaTooLarge("a schema may have at most " + std::to_string(mostFiles) + " files");
    JsonSchema::File file{path, {}};
    Result reading = Result::failure("no way to read other files was given");
    if (const Result call = m_reader ? tryRun([&] { reading = m_reader(file); }) : Result(); !call)
        reading = call;
    if (!reading)
        throw Failure(m_unreadable[path] = reading.message());
    try {
        return addFile(path, std::move(file.text), &referrer);
    } catch (const Failure& failure) {
        m_unreadable[path] = failure.what();
        throw;
    }
}

const Resource& References::resourceAt(const Resource& from, const std::string& address)
{
    const std::string whole = resolveUri(from.base, address);
    if (const auto found = m_byAddress.find(whole); found != m_byAddress.end())
        return *found->second;
    if (std::optional<std::string> text = metaSchemaAt(whole))
        return *(m_byAddress[whole] = &addFile(whole, std::move(*text), nullptr));
    if (const std::optional<std::string> path = localPath(address, from.base, from.file->path))
        return neighbour(*path, from);
    throw Failure("it is no local file, and the network is not used");
}

Location References::follow(Location location, std::string_view pointer)
{
    while (!pointer.empty()) {
        std::string token(pointer.substr(1, pointer.find('/', 1) - 1));
        pointer.remove_prefix(token.size() + 1);
        for (std::size_t at = 0; (at = token.find('~', at)) != notFound; ++at)
            token.replace(at, 2, token[at + 1] == '1' ? "/" : "~");

        auto& children = m_children[location.json.spelling().data()];
        if (children.empty()) {
            const bool isObject = location.json.kind() == JsonKind::Object;
            for (const JsonValue child : location.json)
                children.insert_or_assign(isObject ? child.key() : std::to_string(children.size()),
                                          child);
        }
        const auto found = children.find(token);
        if (found == children.end())
            throw Failure("there is no " + excerpt(token));
        location = location.child(found->second);
    }
    return location;
}

Location References::resolveStatically(const Resource& from, const std::string& reference)
{
    const std::size_t hash = reference.find('#');
    const std::string address = reference.substr(0, hash);
    const Resource& resource = address.empty() ? from : resourceAt(from, address);
    const std::string fragment = hash == notFound ? "" : percentDecoded(reference.substr(hash + 1));
    if (fragment.empty() || fragment.front() == '/')
        return follow({resource.root, &resource}, fragment);
    const auto found = resource.anchors.find(fragment);
    if (found == resource.anchors.end())
        throw Failure("there is no anchor " + excerpt(fragment));
    return {found->second, &resource};
}

Location References::resolve(Location reference)
{
    const std::string text = reference.json.string();
    Location location = resolveStatically(*reference.resource, text);
    location.scope = reference.scope;
    const std::string keyword = reference.json.key();
    if (keyword == "$ref")
        return location;
    // It is dynamic only if it names a dynamic anchor in the first place.
    const std::string name =
        keyword == "$dynamicRef" ? stringMember(location.json, "$dynamicAnchor") : "";
    const auto outermost = location.scope->find(name);
    if (outermost == location.scope->end() || !location.resource->dynamicAnchors.contains(name)
        || !text.ends_with('#' + name) || (name.empty() && keyword == "$dynamicRef"))
        return location;
    return {outermost->second->dynamicAnchors.at(name), outermost->second, location.scope};
}

const Scope* References::scopeIn(Location location)
{
    const auto& anchors = location.resource->dynamicAnchors;
    if (anchors.empty())
        return location.scope;
    Scope scope = *location.scope;
    for (const auto& anchor : anchors)
        scope.emplace(anchor.first, location.resource);
    if (m_scopes.size() >= mostScopes && !m_scopes.contains(scope))
        throw SchemaTooLarge("the dynamic anchors combine in more than "
                             + std::to_string(mostScopes) + " ways");
    return &*m_scopes.insert(std::move(scope)).first;
}

} // namespace inspeqt::detail::schema
