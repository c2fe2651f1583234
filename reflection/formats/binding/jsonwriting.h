#pragma once

// Makes the single values and containers of a typed file. Where a function is given the `source`
// that the text had in that place, the result keeps its spelling, layout and comments.

#include "formats/json/jsonitem.h"

#include <inspeqt/value.h>

#include <algorithm>

namespace inspeqt::detail {

inline JsonSlot slotOf(std::string_view key, JsonItem value, JsonValue source = {})
{
    return {{std::string(key)}, std::move(value), source};
}

/// Returns the key that a file has for this name: a leading `$` is doubled. userKey() undoes it.
std::string fileKey(const std::string& name);
/// Returns a member of a struct or a map. It keeps the key of `source`, which may be a former name.
JsonSlot userMember(const std::string& name, JsonItem value, JsonValue source);
/// Returns an object with one of the format's own keys, such as `{"$ref": text}`.
JsonItem keywordObject(std::string_view key, std::string text, JsonValue source);
/// Returns the JSON of a bool, a number, a string or an enum.
JsonItem scalarItem(const Value& value, JsonValue source);

/// Builds an array or an object from new children and from those of the text.
class ContainerBuilder
{
public:
    /// It takes the layout of `source`, if that is of the same kind.
    ContainerBuilder(JsonKind kind, JsonLayout layout, JsonValue source)
        : m_item(kind == JsonKind::Object ? JsonItem{JsonObject()} : JsonItem{JsonArray()})
    {
        if (source && source.kind() == kind)
            m_item.container()->adoptLayout(source);
        m_item.container()->setLayout(layout);
    }

    JsonValue source() const { return m_item.container()->source(); }
    /// Returns the source's member with one of the format's own keys, if it has one.
    JsonValue find(std::string_view key) const { return source() ? source().find(key) : source(); }

    void add(JsonSlot slot)
    {
        const JsonValue origin = slot.origin;
        add(JsonChild(std::move(slot)), origin);
    }

    /// Adds an unchanged element, which is copied from the text with its neighbours.
    void addAsItIs(JsonValue element)
    {
        if (source() && element.startOffset() == element.offset())
            add(JsonChild(element.index()), element);
        else
            add(slotOf({}, JsonItem::of(element), element));
    }

    /// Adds unchanged children. Later new ones are not placed after these.
    void addAsTheyAre(const std::vector<JsonValue>& children)
    {
        const std::size_t place = m_place;
        for (const JsonValue child : children)
            add(JsonSlot::of(child));
        m_place = place;
    }

    /// Puts those of the text in the text's order, and each other after the one added before it.
    void sortAsInText() { std::sort(m_order.begin(), m_order.end()); }

    JsonItem finish()
    {
        for (const auto& entry : m_order)
            m_item.container()->append(std::move(m_children[entry.second]));
        return std::move(m_item);
    }

private:
    void add(JsonChild child, JsonValue origin)
    {
        if (origin)
            m_place = origin.offset();
        m_order.emplace_back(m_place, m_children.size());
        m_children.push_back(std::move(child));
    }

    JsonItem m_item;
    std::vector<JsonChild> m_children;
    std::vector<std::pair<std::size_t, std::size_t>> m_order;
    std::size_t m_place = 0;
};

} // namespace inspeqt::detail
