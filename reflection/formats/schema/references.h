#pragma once

// Finds what a `$ref` names, by identifiers, anchors and pointers, and reads neighbouring files.

#include "formats/schema/schemanode.h"

#include <map>
#include <set>
#include <stdexcept>

namespace inspeqt::detail::schema {

/// A schema that names no draft gets the keywords of them all.
enum class Draft { Four, Six, Seven, Of2019, Of2020, Unnamed };

/// Ends the whole load, where a Failure only leaves one subschema unchecked.
struct SchemaTooLarge : std::runtime_error
{
    using std::runtime_error::runtime_error;
};

/// Returns "expected a number" for `expected a number, found "x"`. A document can name any file as
/// its schema, and what that holds may be private.
std::string withoutWhatWasFound(const std::string& cause);

/// If this is the address of a draft's meta-schema, returns the text of an equivalent schema: one
/// that checks that a value is a schema of that draft.
std::optional<std::string> metaSchemaAt(std::string_view address);

/// A schema resource: a file, or a subschema with an `$id`. Its references have one base address.
struct Resource
{
    const SchemaFile* file = nullptr;
    JsonValue root;
    std::string base;
    Draft draft = Draft::Unnamed;
    /// Before 2019-09, the keywords beside a `$ref` do not count.
    bool refHidesSiblings = false;
    /// The `$schema` in force here, if it names no draft that is supported.
    JsonValue unknownDialect = {};
    std::map<std::string, JsonValue> anchors = {};
    /// A `$recursiveAnchor` has the empty name.
    std::map<std::string, JsonValue> dynamicAnchors = {};
    /// The resources directly inside, by the offset of their root.
    std::map<std::size_t, Resource*> inner = {};
};

/// For each dynamic anchor, the first resource that had it on the way from the root.
using Scope = std::map<std::string, const Resource*>;

/// A subschema, the resource that it is in or is, and the scope in which it was reached.
struct Location
{
    JsonValue json;
    const Resource* resource = nullptr;
    const Scope* scope = nullptr;

    Location child(JsonValue value) const;
};

class References
{
public:
    References(std::deque<SchemaFile>& files, const JsonSchema::FileReader& reader)
        : m_files(files)
        , m_reader(reader)
    {
    }

    /// Call it once, first. Throws Failure.
    Location addRoot(std::string text);
    /// Returns the target of a `$ref`, `$dynamicRef` or `$recursiveRef` member. Throws Failure,
    /// which says why there is none.
    Location resolve(Location reference);
    /// Returns the scope inside a subschema. Equal scopes are one object. Throws SchemaTooLarge.
    const Scope* scopeIn(Location location);

private:
    Location resolveStatically(const Resource& from, const std::string& reference);
    Resource& addFile(std::string path, std::string text, const Resource* referrer);
    Resource& addResource(Resource resource);
    void scan(JsonValue json, Resource* resource);
    Resource* noteIdentifiers(JsonValue object, Resource* resource);
    const Resource& resourceAt(const Resource& from, const std::string& address);
    const Resource& neighbour(const std::string& path, const Resource& referrer);
    Location follow(Location location, std::string_view pointer);

    std::deque<SchemaFile>& m_files;
    const JsonSchema::FileReader& m_reader;
    std::deque<Resource> m_resources;
    std::set<Scope> m_scopes;
    std::size_t m_textSize = 0;
    std::size_t m_valueCount = 0;
    std::map<std::string, const Resource*> m_byAddress;
    std::map<std::string, const Resource*> m_byPath;
    std::map<std::string, std::string> m_unreadable;
    /// The children of the containers that pointers pass through, by key or by index.
    std::unordered_map<const char*, std::unordered_map<std::string, JsonValue>> m_children;
};

} // namespace inspeqt::detail::schema
