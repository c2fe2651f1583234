#pragma once

// Fields with presence, repeated fields and maps. Include <inspeqt/adapters/protobuf.h>.

#include <inspeqt/adapters/detail/protobufmessage.h>

#include <array>

namespace inspeqt::detail::proto {

class OptionalValue final : public DynamicValue
{
public:
    explicit OptionalValue(Slot slot)
        : m_slot(std::move(slot))
    {
    }

    void assign(DynamicValue& other) override
    {
        if (other.alternative())
            m_slot.copyFrom(static_cast<OptionalValue&>(other).m_slot);
        else
            m_slot.clear();
    }

    std::optional<std::size_t> alternative() override
    {
        const bool isSet = m_slot.reflection().HasField(m_slot.owner->read(), m_slot.field);
        return isSet ? std::optional<std::size_t>(0) : std::nullopt;
    }

    DynamicChild content() override { return m_slot.get(); }
    Result setContent(ObjectRef value) override { return m_slot.set(value, isRestoring()); }

    void emplace(std::optional<std::size_t> alternative) override
    {
        m_slot.clear();
        if (alternative)
            m_slot.create();
    }

private:
    Slot m_slot;
};

/// What is taken from it is the same field of a message that belongs to nothing else.
class RepeatedValue : public DynamicValue
{
public:
    explicit RepeatedValue(Slot slot)
        : m_slot(std::move(slot))
    {
    }

    void assign(DynamicValue& other) override
    {
        const Slot& from = static_cast<RepeatedValue&>(other).m_slot;
        m_slot.clear();
        append(m_slot, from, 0, from.count());
    }

    std::size_t size() override { return static_cast<std::size_t>(m_slot.count()); }
    DynamicChild element(std::size_t index) override { return at(index).get(); }
    Result setElement(std::size_t index, ObjectRef value) override
    {
        return at(index).set(value, isRestoring());
    }

    std::any takeElements(std::size_t index, std::size_t count) override
    {
        Slot taken = MessageValue::create(*m_slot.type->owner)->slot(*m_slot.type);
        const int first = static_cast<int>(index);
        const int end = static_cast<int>(index + count);
        append(taken, m_slot, first, end);
        rotate(first, end);
        truncate(m_slot.count() - (end - first));
        return taken;
    }

    void putElements(std::size_t index, std::any taken) override
    {
        const int end = m_slot.count();
        if (const auto* from = std::any_cast<Slot>(&taken))
            append(m_slot, *from, 0, from->count());
        else
            m_slot.at(end).create();
        rotate(static_cast<int>(index), end);
    }

protected:
    Slot at(std::size_t index) const { return m_slot.at(static_cast<int>(index)); }

    void swap(int a, int b) const
    {
        m_slot.reflection().SwapElements(m_slot.owner->edit(), m_slot.field, a, b);
    }

    void truncate(int size) const
    {
        while (m_slot.count() > size)
            m_slot.reflection().RemoveLast(m_slot.owner->edit(), m_slot.field);
    }

    Slot m_slot;

private:
    static void append(const Slot& to, const Slot& from, int first, int end)
    {
        for (int i = first; i < end; ++i)
            to.at(to.count()).copyFrom(from.at(i));
    }

    /// Moves the elements from `first` up to `middle` to the end.
    void rotate(int first, int middle) const
    {
        const int end = m_slot.count();
        if (first == middle || middle == end)
            return;
        for (auto [low, high] : {std::pair(first, middle), {middle, end}, {first, end}}) {
            while (low < --high)
                swap(low++, high);
        }
    }
};

/// Reflection shows a map only as a list of entries in no order, of which the last with a key
/// counts.
class MapValue final : public RepeatedValue
{
public:
    using RepeatedValue::RepeatedValue;

    void assign(DynamicValue& other) override
    {
        m_indexedCount = -1;
        RepeatedValue::assign(other);
    }

    std::size_t size() override
    {
        // A generated class parses into a real map, so it has no key twice.
        const bool isGenerated =
            m_slot.reflection().GetMessageFactory() == pb::MessageFactory::generated_factory();
        return isGenerated ? RepeatedValue::size() : index().size();
    }

    DynamicChild child(const std::string& key) override
    {
        const int position = find(key);
        return position < 0 ? DynamicChild() : part(position, "value").get();
    }

    Result setChild(const std::string& key, ObjectRef value) override
    {
        return part(find(key), "value").set(value, isRestoring());
    }

    void visitKeys(const std::string* first,
                   const std::function<bool(const std::string&)>& visit) override
    {
        auto entry = first ? index().lower_bound(*first) : index().begin();
        while (entry != m_index.end() && visit(entry->first))
            ++entry;
    }

    std::any takeEntry(const std::string& key) override
    {
        dropOverridden();
        const int position = m_index.at(key);
        const int last = m_slot.count() - 1;
        m_indexedCount = -1;
        swap(position, last);
        std::any taken = takeElements(static_cast<std::size_t>(last), 1);
        m_index.erase(key);
        if (position < last)
            m_index[keyAt(m_slot, position)] = position;
        m_indexedCount = last;
        return taken;
    }

    void putEntry(const std::string& key, std::size_t, std::any taken) override
    {
        const auto* from = std::any_cast<Slot>(&taken);
        const bool isNew = !from;
        if (!isRestoring() && (isNew || keyAt(*from, 0) != key) && !isValidUtf8(key))
            throw std::runtime_error("a protobuf string must be UTF-8");
        const int position = m_slot.count();
        putElements(static_cast<std::size_t>(position), std::move(taken));
        if (isNew)
            part(position, "value").create();
        const Slot name = part(position, "key");
        withAccessors(name.field, [&]<class T>(const Accessors<T>& use) {
            T parsed{};
            if constexpr (std::is_same_v<T, std::string>)
                parsed = key;
            else if constexpr (std::is_same_v<T, bool>)
                parsed = key == "true";
            else if constexpr (std::is_integral_v<T>)
                std::from_chars(key.data(), key.data() + key.size(), parsed);
            name.write(std::move(parsed), use);
        });
        if (m_indexedCount == position)
            m_index[key] = m_indexedCount++;
    }

private:
    struct Order
    {
        bool operator()(const std::string& a, const std::string& b) const
        {
            if (!isNumeric)
                return a < b;
            const bool isNegative = a.starts_with('-');
            if (isNegative != b.starts_with('-'))
                return isNegative;
            const std::string& low = isNegative ? b : a;
            const std::string& high = isNegative ? a : b;
            return low.size() == high.size() ? low < high : low.size() < high.size();
        }

        bool isNumeric;
    };
    using Index = std::map<std::string, int, Order>;

    static const Field* keyField(const Slot& map) { return map.field->message_type()->map_key(); }

    static std::string keyAt(const Slot& map, int position)
    {
        const pb::Message& entry =
            map.reflection().GetRepeatedMessage(map.owner->read(), map.field, position);
        const Field* const field = keyField(map);
        return withAccessors(field, [&]<class T>(const Accessors<T>& use) -> std::string {
            T key = (entry.GetReflection()->*use.get)(entry, field);
            if constexpr (std::is_same_v<T, std::string>)
                return key;
            else if constexpr (std::is_same_v<T, bool>)
                return key ? "true" : "false";
            else
                return std::to_string(key);
        });
    }

    Slot part(int position, const std::string& name) const
    {
        return m_slot.at(position).message()->slot(name);
    }

    const Index& index()
    {
        if (const int count = m_slot.count(); m_indexedCount != count) {
            m_index.clear();
            for (int position = 0; position < count; ++position)
                m_index[keyAt(m_slot, position)] = position;
            m_indexedCount = count;
        }
        return m_index;
    }

    /// Returns -1 if it is absent. Most calls look up a key or two, which is not worth an index.
    int find(const std::string& key)
    {
        constexpr int mostScans = 4;
        if (m_indexedCount < 0 && ++m_scans <= mostScans)
            return scan(key);
        const auto found = index().find(key);
        return found == m_index.end() ? -1 : found->second;
    }

    /// Rows ask for the same keys again and again, so it tries first where a key was last found.
    int scan(const std::string& key) const
    {
        struct Hint
        {
            std::pair<const void*, int> map;
            int position;
        };
        thread_local std::array<Hint, 512> hints{};
        Hint& hint = hints[std::hash<std::string>()(key) % hints.size()];
        const std::pair<const void*, int> map(&m_slot.owner->read(), m_slot.count());
        if (hint.map == map && hint.position >= 0 && keyAt(m_slot, hint.position) == key)
            return hint.position;
        hint = {map, map.second - 1};
        while (hint.position >= 0 && keyAt(m_slot, hint.position) != key)
            --hint.position;
        return hint.position;
    }

    void dropOverridden()
    {
        if (index().size() == RepeatedValue::size())
            return;
        int kept = 0;
        for (int position = 0; position < m_slot.count(); ++position) {
            if (m_index.at(keyAt(m_slot, position)) == position)
                swap(kept++, position);
        }
        truncate(kept);
        index();
    }

    Index m_index{Order{keyField(m_slot)->cpp_type() != Field::CPPTYPE_STRING
                        && keyField(m_slot)->cpp_type() != Field::CPPTYPE_BOOL}};
    int m_indexedCount = -1;
    int m_scans = 0;
};

/// Null for a scalar without presence.
inline std::shared_ptr<DynamicValue> openField(const Slot& slot)
{
    if (slot.field->is_map())
        return std::make_shared<MapValue>(slot);
    if (slot.field->is_repeated())
        return std::make_shared<RepeatedValue>(slot);
    return slot.field->has_presence() ? std::make_shared<OptionalValue>(slot) : nullptr;
}

inline DynamicChild MessageValue::child(const std::string& name)
{
    if (!m_type.fields.contains(name))
        return {};
    const Slot field = slot(name);
    std::shared_ptr<DynamicValue> value = openField(field);
    return value ? DynamicChild(std::move(value)) : field.scalar();
}

} // namespace inspeqt::detail::proto
