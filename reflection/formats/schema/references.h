#pragma once

// Finds what a `$ref` names, by identifiers, anchors and pointers, and reads neighbouring files.

#include "formats/schema/rule.h"

#include <map>

namespace inspeqt::detail::schema {

/// A schema that names no draft gets the keywords of them all.
enum class Draft { Four, Six, Seven, Of2019, Of2020, Unnamed };

/// A part of a file within which references are relative to one address.
struct Resource
{
    const SchemaFile* file = nullptr;
    JsonValue root;
    std::string base;
    Draft draft = Draft::Unnamed;
    /// Before 2019-09, the keywords beside a `$ref` do not count.
    bool referenceStandsAlone = false;
    std::map<std::string, JsonValue> anchors;
    /// The resources directly inside, by the offset of their root.
    std::map<std::size_t, Resource*> inner;
};

/// A subschema, and the resource that it is in or is.
struct Site
{
    JsonValue json;
    const Resource* resource = nullptr;

    Site child(JsonValue value) const;
};

class References
{
public:
    References(std::deque<SchemaFile>& files, const JsonSchema::Reader& reader)
        : m_files(files)
        , m_reader(reader)
    {
    }

    /// Call it once, first. Throws Failure.
    Site addRoot(std::string text);
    /// Throws Failure, which says why the reference leads nowhere.
    Site resolve(const Resource& from, const std::string& reference);
    /// For `$dynamicRef` and `$recursiveRef`: the root schema's own anchor of that name wins.
    Site resolveDynamic(const Resource& from, const std::string& reference);

private:
    Resource& addFile(std::string path, std::string text, const Resource* referrer);
    Resource& addResource(Resource resource);
    void scan(JsonValue json, Resource* resource);
    Resource* noteIdentifiers(JsonValue object, Resource* resource);
    const Resource& resourceAt(const Resource& from, const std::string& address);
    const Resource& neighbour(const std::string& path, const Resource& referrer);
    Site follow(Site site, std::string_view pointer);

    std::deque<SchemaFile>& m_files;
    const JsonSchema::Reader& m_reader;
    std::deque<Resource> m_resources;
    std::map<std::string, const Resource*> m_byAddress;
    std::map<std::string, const Resource*> m_byPath;
    std::map<std::string, std::string> m_unreadable;
    /// The children of the containers that pointers pass through, by key or by index.
    std::unordered_map<const char*, std::unordered_map<std::string, JsonValue>> m_children;
};

} // namespace inspeqt::detail::schema
