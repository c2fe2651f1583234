#pragma once

#include "formats/json/jsonitem.h"

#include <inspeqt/objectref.h>

#include <memory>

namespace inspeqt::detail {

/// A read-only view of a JSON value, parsed or edited, which makes no slots. It is valid until the
/// next edit, and is also the range of its elements or members.
class JsonView
{
public:
    class Iterator;

    /// No value.
    JsonView() = default;
    JsonView(JsonValue parsed);
    explicit JsonView(const JsonSlot& slot);
    explicit JsonView(const JsonItem& item);
    /// Returns a view of an untyped document's JsonItem or of its content; else no value.
    static JsonView of(ObjectRef value);

    explicit operator bool() const { return m_parsed || m_content; }
    JsonKind kind() const { return m_kind; }
    /// For null, a bool or a number.
    std::string_view spelling() const;
    std::string string() const;

    /// A member's key, and its name in paths. They differ only for a repeated key.
    std::string key() const;
    std::string name() const;
    /// Whether a later member has the same key. It is known of those that iteration gives.
    bool isOverridden() const { return m_isOverridden; }

    Iterator begin() const;
    Iterator end() const;
    std::size_t size() const;
    /// Null unless the children are to be asked of an edited container.
    const JsonContainer* container() const;
    /// The child at a position of an edited container.
    static JsonView childOf(const JsonContainer& container, std::size_t position);
    /// The last member with this key; no value if there is none, or this is no object.
    JsonView find(std::string_view key) const;

    /// Returns the parsed value if it is known that nothing in it has been edited; else no value.
    JsonValue pristine() const;

private:
    /// Whether edits may have changed which of an object's repeated keys counts.
    bool hasEditedRepeats() const;
    Iterator first() const;

    JsonValue m_parsed;
    /// One of JsonItem's alternatives.
    const void* m_content = nullptr;
    const JsonSlot* m_slot = nullptr;
    JsonKind m_kind = JsonKind::Null;
    bool m_isOverridden = false;
};

class JsonView::Iterator
{
public:
    JsonView operator*() const;
    Iterator& operator++();
    bool operator==(const Iterator& other) const
    {
        return m_position == other.m_position && m_parsed == other.m_parsed;
    }

private:
    friend class JsonView;

    const JsonContainer* m_container = nullptr;
    std::size_t m_position = 0;
    JsonValue::Iterator m_parsed{nullptr, 0};
    /// Which members are overridden, by position. Set where edits may have changed that.
    std::shared_ptr<const std::vector<bool>> m_overridden;
};

/// False for any other value than `true`, and for no value.
inline bool isTrue(JsonView value)
{
    return value.spelling() == "true";
}

/// Returns the member's text; empty if it is absent or no string.
inline std::string stringMember(JsonView object, std::string_view key)
{
    return object.find(key).string();
}

} // namespace inspeqt::detail
