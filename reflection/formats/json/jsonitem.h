#pragma once

// JSON that can be edited. A container starts as a span of a JsonTree, which must outlive every use
// of it, and copies a child into a JsonSlot only when that child is asked for.

#include "formats/json/jsontree.h"
#include "values/text/spellednumber.h"

#include <inspeqt/dynamic.h>

#include <memory>
#include <optional>
#include <variant>

namespace inspeqt::detail {

struct JsonSlot;

using JsonNull = DocumentNull;
using JsonNumber = DocumentNumber;

struct JsonKey
{
    std::string name;
};

/// How a container that the text does not have is written.
enum class JsonLayout : std::uint8_t { LikeNeighbours, OneLine, Lines };

/// One element or member: only its place in the tree, until it is given a slot. It is the size of a
/// pointer, because a container may have millions.
class JsonChild
{
public:
    explicit JsonChild(std::uint32_t node)
        : m_bits(std::uintptr_t{node} << 1 | 1)
    {
    }
    explicit JsonChild(JsonSlot&& slot);
    JsonChild(JsonChild&& other) noexcept;
    JsonChild& operator=(JsonChild&& other) noexcept;
    ~JsonChild();

    /// Null while it has none.
    JsonSlot* slot() const;
    std::uint32_t node() const { return static_cast<std::uint32_t>(m_bits >> 1); }

private:
    std::uintptr_t m_bits;
};

/// What arrays and objects have in common. A slot keeps its address for as long as it exists.
class JsonContainer
{
public:
    JsonContainer() = default;
    /// Starts with the children of `source`.
    explicit JsonContainer(JsonValue source);

    /// The container in the text whose layout this has; no value for a new one.
    JsonValue source() const { return m_source; }
    /// Makes an empty container that is laid out as `source` is.
    void adoptLayout(JsonValue source);
    JsonLayout layout() const { return m_layout; }
    void setLayout(JsonLayout layout) { m_layout = layout; }
    /// True until the container or a child is handed out for changing.
    bool isPristine() const { return m_source && !m_isTouched; }
    /// False until the children are first asked for; until then they are exactly those of source().
    bool isListed() const { return m_isListed; }

    std::size_t size() const { return children().size(); }
    const JsonSlot& at(std::size_t position) const;
    JsonSlot& change(std::size_t position);
    /// These two make no slot. slotAt() is null for a child that is still only in the text.
    const JsonSlot* slotAt(std::size_t position) const { return children()[position].slot(); }
    JsonValue originAt(std::size_t position) const;

    void insert(std::size_t position, JsonSlot&& slot);
    void append(JsonSlot&& slot) { insert(size(), std::move(slot)); }
    /// A child with no slot must be in the same tree as source().
    void append(JsonChild&& child);
    void erase(std::size_t position, std::size_t count);
    void move(std::size_t from, std::size_t to);
    /// Moves children into another container, whose own children are of the same text or of none.
    void transfer(std::size_t position, std::size_t count, JsonContainer& to, std::size_t place);

    /// For an object, the position of the member with this name; see JsonValue::name().
    std::optional<std::size_t> find(std::string_view name) const;
    void rename(std::size_t position, std::string name);

private:
    /// An open hash table of positions. Entries may be stale, so each hit is checked.
    struct Index
    {
        std::vector<std::uint32_t> buckets;
        std::size_t used = 0;
    };

    std::vector<JsonChild>& children() const;
    std::string_view nameAt(std::size_t position, std::string& buffer) const;
    void addToIndex(std::size_t position) const;
    void noteInserted(std::size_t position, std::size_t count);

    JsonValue m_source;
    const JsonTree* m_tree = nullptr;
    mutable std::vector<JsonChild> m_children;
    mutable std::unique_ptr<Index> m_index;
    mutable bool m_isListed = true;
    bool m_isTouched = false;
    JsonLayout m_layout = JsonLayout::LikeNeighbours;
};

struct JsonArray : JsonContainer
{
    using JsonContainer::JsonContainer;
};

struct JsonObject : JsonContainer
{
    using JsonContainer::JsonContainer;
};

/// A value of any kind.
struct JsonItem
{
    /// Copies a scalar. A container only refers to `source`, and so costs nothing.
    static JsonItem of(JsonValue source);

    JsonKind kind() const { return static_cast<JsonKind>(content.index()); }
    /// Null for a scalar.
    const JsonContainer* container() const;
    JsonContainer* container();
    /// Whether this is a scalar equal to `source`. Numbers are compared by their spelling.
    bool isScalarOf(JsonValue source) const;

    /// In the order of JsonKind.
    std::variant<JsonNull, bool, JsonNumber, std::string, JsonArray, JsonObject> content;
};

/// An editable element, member or root: its key, its value, and where it was in the text.
struct JsonSlot
{
    static JsonSlot of(JsonValue origin);
    /// Whether it is a member that the text has under the same name.
    bool hasOriginsKey() const;

    JsonKey key;
    JsonItem value;
    /// What it was in the text, which gives it its comments and spellings; no value for a new one.
    JsonValue origin;
};

} // namespace inspeqt::detail
