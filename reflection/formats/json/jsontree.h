#pragma once

// JSON text as a tree that knows nothing of types. Nothing is converted or copied: each value is a
// span of the text, so numbers keep their spelling, and members their order and their repeats.

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace inspeqt::detail {

enum class JsonKind : std::uint8_t { Null, Bool, Number, String, Array, Object };

inline bool isContainerKind(JsonKind kind)
{
    return kind == JsonKind::Array || kind == JsonKind::Object;
}

/// Nodes lie in the order of the text, so that a container's first child comes right after it.
struct JsonNode
{
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    /// A member's key; for any other value, `begin`.
    std::uint32_t start = 0;
    /// The index of the first node that is not inside this one.
    std::uint32_t next = 0;
};

/// A value takes 16 bytes, and about three times that while its container is edited and saved.
inline constexpr std::size_t maxJsonValues = 32'000'000;

class JsonValue;

class JsonTree
{
public:
    /// Is called with the number of bytes read so far, and may throw.
    using Progress = std::function<void(std::size_t)>;

    static constexpr std::size_t progressInterval = std::size_t{1} << 20;

    /// Borrows `text`, which is UTF-8 and may have a BOM, comments and trailing commas. Throws
    /// Failure, which gives the line and the column.
    explicit JsonTree(std::string_view text, const Progress& progress = nullptr);
    JsonTree(const JsonTree&) = delete;
    JsonTree& operator=(const JsonTree&) = delete;

    std::string_view text() const { return m_text; }
    JsonValue root() const;
    std::size_t valueCount() const { return m_nodes.size(); }
    /// Returns the line of a byte, counting from 1.
    std::size_t lineAt(std::size_t offset) const;
    /// "line 3, column 7: "
    std::string placeOf(std::size_t offset) const;
    /// The members whose key is given again later in their object, in the order of the text.
    std::vector<JsonValue> overriddenMembers() const;
    bool repeatsKeys() const { return !m_aliases.empty(); }

private:
    friend class JsonValue;
    class Builder;

    std::string_view m_text;
    std::vector<JsonNode> m_nodes;
    /// The names of the overridden members, by node.
    std::map<std::uint32_t, std::string> m_aliases;
    /// The line at the start of each block of the text.
    mutable std::vector<std::uint32_t> m_blockLines;
};

/// One value of a tree, which must outlive it. It is also the range of its elements or members.
class JsonValue
{
public:
    class Iterator
    {
    public:
        Iterator(const JsonTree* tree, std::uint32_t index)
            : m_tree(tree)
            , m_index(index)
        {
        }
        JsonValue operator*() const { return {m_tree, m_index}; }
        Iterator& operator++()
        {
            m_index = m_tree->m_nodes[m_index].next;
            return *this;
        }
        bool operator==(const Iterator&) const = default;

    private:
        const JsonTree* m_tree;
        std::uint32_t m_index;
    };

    /// No value.
    JsonValue() = default;
    JsonValue(const JsonTree* tree, std::uint32_t index)
        : m_tree(tree)
        , m_index(index)
    {
    }

    explicit operator bool() const { return m_tree != nullptr; }
    bool operator==(const JsonValue&) const = default;
    const JsonTree* tree() const { return m_tree; }
    std::uint32_t index() const { return m_index; }
    JsonKind kind() const;
    std::size_t offset() const { return node().begin; }
    std::size_t endOffset() const { return node().end; }
    /// A member starts at its key.
    std::size_t startOffset() const { return node().start; }
    std::size_t line() const { return m_tree->lineAt(offset()); }

    /// The value, and a member's key, exactly as the text spells them.
    std::string_view spelling() const { return span(node().begin, node().end); }
    std::string_view keySpelling() const;
    /// A string, and a member's key, without quotes and escapes.
    std::string string() const;
    std::string key() const;
    /// What paths call a member: its key or, if a later one has that too, a name that is free.
    std::string name() const;
    /// The same without a copy, unless the key has escapes.
    std::string_view key(std::string& buffer) const;
    std::string_view name(std::string& buffer) const;
    bool isOverridden() const { return m_tree->m_aliases.contains(m_index); }

    Iterator begin() const { return {m_tree, m_index + 1}; }
    Iterator end() const { return {m_tree, node().next}; }
    /// Counts the elements or members.
    std::size_t size() const;
    /// The member of this name; no value if there is none, or this is no object.
    JsonValue find(std::string_view name) const;
    /// Returns the path from the root to this value.
    std::string path() const;

private:
    const JsonNode& node() const { return m_tree->m_nodes[m_index]; }
    std::string_view span(std::uint32_t from, std::uint32_t to) const
    {
        return m_tree->m_text.substr(from, to - from);
    }

    const JsonTree* m_tree = nullptr;
    std::uint32_t m_index = 0;
};

/// Appends UTF-8 as a JSON string. Half of a surrogate pair, which JSON can hold, is read and
/// written as the three bytes that UTF-8 would give it.
void appendJsonString(std::string& json, std::string_view text);
/// Whether the text is UTF-8, apart from such halves.
bool canJsonHold(std::string_view text);

/// Each throws Failure past its limit.
void checkJsonSize(std::size_t bytes);
void checkJsonDepth(std::size_t levels);
/// The text must be JSON. It is parsed only if it may have too many values to be read again.
void checkJsonValueCount(std::string_view text);

} // namespace inspeqt::detail
