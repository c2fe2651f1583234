// The patch of an array of plain data. It keeps whole elements as bytes, so it need not know which
// went where.

#include "edit/undo/patch.h"
#include "values/packedarray.h"

#include <algorithm>
#include <cstring>

namespace inspeqt::detail {
namespace {

class PackedPatch final : public Patch
{
public:
    PackedPatch(const ValueTree& before, const ValueTree& after)
        : m_layout(before.snapshot->layout)
        , m_sizes{PackedArray(before).size(), PackedArray(after).size()}
    {
        if (m_sizes[0] == m_sizes[1])
            noteChanges(PackedArray(before), PackedArray(after));
        else
            noteSplice(PackedArray(before), PackedArray(after));
    }

    void apply(ValueTree& now, Patching& patching) const override
    {
        if (now.form != TreeForm::Packed)
            return patching.misfit("it cannot be read");
        const PackedArray array(now);
        if (!patching.checkSize(m_sizes[patching.from()], array.size()))
            return;
        std::vector<std::byte> bytes = array.bytes();
        if (m_sizes[0] == m_sizes[1] ? change(bytes, array, isPositional(*now.type), patching)
                                     : splice(bytes, patching))
            now.snapshot = packedTree(*now.type, m_layout, std::move(bytes)).snapshot;
    }

    bool displaces(std::span<const PathStep> path, bool isAssignment) const override
    {
        if (path.empty())
            return isAssignment && reflectedSize() < m_layout->size;
        const Segment& first = m_segments.front();
        return m_segments.size() > 1 || m_sizes[0] != m_sizes[1]
            || first.index != path.front().index || first.bytes[0].size() != m_layout->size;
    }

private:
    /// Elements from `index` on, before the edit and after it.
    struct Segment
    {
        std::size_t index;
        std::array<std::vector<std::byte>, 2> bytes;
    };

    bool isIdentical(const std::byte* a, const std::byte* b) const
    {
        return std::memcmp(a, b, m_layout->size) == 0;
    }

    std::size_t reflectedSize() const
    {
        std::size_t size = 0;
        for (const PackedLayout::Field& field : m_layout->fields)
            size += field.size;
        return size;
    }

    /// The first element from `index` on that differs in any byte.
    std::size_t nextDifferent(const PackedArray& a, const PackedArray& b, std::size_t index,
                              std::size_t end) const
    {
        constexpr std::size_t block = 256;
        while (index + block <= end
               && std::memcmp(a.at(index), b.at(index), block * m_layout->size) == 0)
            index += block;
        while (index < end && isIdentical(a.at(index), b.at(index)))
            ++index;
        return index;
    }

    /// Between the first and the last change, equal elements may have changed places too.
    void noteChanges(const PackedArray& before, const PackedArray& after)
    {
        const std::size_t size = before.size();
        // A gap of this many bytes costs no more than another segment.
        constexpr std::size_t shortGap = 64;
        std::vector<std::pair<std::size_t, std::size_t>> ranges;
        std::size_t end = 0;
        for (std::size_t i = nextDifferent(before, after, 0, size); i < size;
             i = nextDifferent(before, after, i + 1, size)) {
            if (!m_layout->equal(before.at(i), after.at(i)))
                end = i + 1;
            if (!ranges.empty() && (i - ranges.back().second) * m_layout->size <= shortGap)
                ranges.back().second = i + 1;
            else if (end > 0)
                ranges.emplace_back(i, i + 1);
        }
        for (const auto& [first, last] : ranges) {
            const std::size_t stop = std::min(last, end);
            if (first < stop)
                m_segments.push_back({first,
                                      {std::vector(before.at(first), before.at(stop)),
                                       std::vector(after.at(first), after.at(stop))}});
        }
    }

    void noteSplice(const PackedArray& before, const PackedArray& after)
    {
        const std::size_t common = std::min(m_sizes[0], m_sizes[1]);
        const std::size_t start = nextDifferent(before, after, 0, common);
        std::size_t tail = 0;
        while (start + tail < common
               && isIdentical(before.at(m_sizes[0] - tail - 1), after.at(m_sizes[1] - tail - 1)))
            ++tail;
        m_segments.push_back({start,
                              {std::vector(before.at(start), before.at(m_sizes[0] - tail)),
                               std::vector(after.at(start), after.at(m_sizes[1] - tail))}});
    }

    bool splice(std::vector<std::byte>& bytes, Patching& patching) const
    {
        const Segment& segment = m_segments.front();
        const std::vector<std::byte>& old = segment.bytes[patching.from()];
        const std::size_t start = segment.index * m_layout->size;
        for (std::size_t offset = 0; offset < old.size(); offset += m_layout->size) {
            if (!patching.check(m_layout->equal(&old[offset], &bytes[start + offset]),
                                changedElementsCause))
                return false;
        }
        const auto first = bytes.begin() + static_cast<std::ptrdiff_t>(start);
        const std::vector<std::byte>& wanted = segment.bytes[patching.to()];
        bytes.insert(bytes.erase(first, first + static_cast<std::ptrdiff_t>(old.size())),
                     wanted.begin(), wanted.end());
        return true;
    }

    Fingerprint elementFingerprint(const std::byte* element) const
    {
        Fingerprint fingerprint;
        for (std::size_t i = 0; i < m_layout->fields.size(); ++i) {
            Hasher hasher;
            hasher.addBytes(element + m_layout->fields[i].offset, m_layout->fields[i].size);
            fingerprint.addChild(i, hasher.result());
        }
        return fingerprint;
    }

    void copyChangedFields(std::byte* element, const std::byte* old, const std::byte* wanted) const
    {
        for (const auto [offset, size] : m_layout->fields) {
            if (std::memcmp(old + offset, wanted + offset, size) != 0)
                std::memcpy(element + offset, wanted + offset, size);
        }
    }

    /// Whether they differ only in what is reflected, and so are one element.
    bool isEditedInPlace(const std::byte* old, const std::byte* wanted) const
    {
        std::vector<std::byte> edited(old, old + m_layout->size);
        copyChangedFields(edited.data(), old, wanted);
        return isIdentical(edited.data(), wanted);
    }

    bool change(std::vector<std::byte>& bytes, const PackedArray& array, bool isPositional,
                Patching& patching) const
    {
        const auto fingerprintAt = [&](std::size_t index) {
            return elementFingerprint(array.at(index));
        };
        for (const Segment& segment : m_segments) {
            for (std::size_t i = 0; i < segment.bytes[0].size() / m_layout->size; ++i) {
                const std::byte* old = &segment.bytes[patching.from()][i * m_layout->size];
                const std::byte* wanted = &segment.bytes[patching.to()][i * m_layout->size];
                std::byte* element = &bytes[(segment.index + i) * m_layout->size];
                if (isIdentical(old, wanted))
                    continue;
                const bool isInPlace = !isIdentical(element, old) && isEditedInPlace(old, wanted);
                if (!isInPlace && m_layout->equal(element, old)) {
                    std::memcpy(element, wanted, m_layout->size);
                    continue;
                }
                if (!patching.check(isInPlace, changedElementsCause))
                    return false;
                const Fingerprint other = elementFingerprint(wanted);
                if (!isPositional
                    && !patching.checkElement(elementFingerprint(old), &other, segment.index + i,
                                              array.size(), fingerprintAt))
                    return false;
                copyChangedFields(element, old, wanted);
            }
        }
        return true;
    }

    std::shared_ptr<const PackedLayout> m_layout;
    std::array<std::size_t, 2> m_sizes;
    std::vector<Segment> m_segments;
};

} // namespace

std::unique_ptr<Patch> packedPatch(const ValueTree& before, const ValueTree& after)
{
    return PackedArray(before) == PackedArray(after) ? nullptr
                                                     : std::make_unique<PackedPatch>(before, after);
}

} // namespace inspeqt::detail
