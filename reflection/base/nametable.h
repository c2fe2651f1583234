#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

namespace inspeqt::detail {

/// A hash table from short names to pointers, which mostly needs one probe. It borrows the names.
template <class T>
class NameTable
{
public:
    /// With room for `count` names.
    explicit NameTable(std::size_t count = 0)
        : m_slots(std::bit_ceil(2 * count + 1))
        , m_mask(m_slots.size() - 1)
    {
    }

    /// False if the name is there already.
    bool insert(std::string_view name, const T* value)
    {
        Slot& slot = m_slots[indexOf(name)];
        if (slot.value)
            return false;
        slot = {name, digest(name), value};
        return true;
    }

    const T* find(std::string_view name) const { return m_slots[indexOf(name)].value; }

private:
    struct Slot
    {
        std::string_view name;
        std::uint64_t digest = 0;
        const T* value = nullptr;
    };

    static constexpr std::uint64_t mixer = 0x9e3779b97f4a7c15;

    template <class Word>
    static std::uint64_t load(const char* bytes)
    {
        Word word;
        std::memcpy(&word, bytes, sizeof word);
        return word;
    }

    /// Two names of the same length, up to eight bytes, never share a digest.
    static std::uint64_t digest(std::string_view name)
    {
        const char* bytes = name.data();
        const std::size_t size = name.size();
        if (size < 4) {
            return size == 0 ? 0
                             : load<std::uint8_t>(bytes) | load<std::uint8_t>(bytes + size / 2) << 8
                    | load<std::uint8_t>(bytes + size - 1) << 16;
        }
        if (size <= 8)
            return load<std::uint32_t>(bytes) | load<std::uint32_t>(bytes + size - 4) << 32;
        std::uint64_t sum = load<std::uint64_t>(bytes + size - 8);
        for (std::size_t at = 0; at + 8 < size; at += 8)
            sum = std::rotl(sum * mixer, 29) ^ load<std::uint64_t>(bytes + at);
        return sum;
    }

    /// The name's slot, or else the free one where it belongs.
    std::size_t indexOf(std::string_view name) const
    {
        const std::uint64_t own = digest(name);
        for (auto at = static_cast<std::size_t>((own ^ own >> 32) * mixer >> 32);; ++at) {
            const Slot& slot = m_slots[at & m_mask];
            if (!slot.value
                || (slot.digest == own && slot.name.size() == name.size()
                    && (name.size() <= 8 || slot.name == name)))
                return at & m_mask;
        }
    }

    std::vector<Slot> m_slots;
    std::size_t m_mask;
};

} // namespace inspeqt::detail
