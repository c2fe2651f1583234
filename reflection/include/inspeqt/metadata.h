#pragma once

#include <inspeqt/detail/export.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace inspeqt {

/// The specifiers of a type, a property or an enumerator. Keys ignore case. Copies are cheap.
class IQ_REFLECTION_EXPORT Metadata
{
public:
    struct Entry
    {
        std::string key;
        std::string value; ///< Unquoted; empty for a bare key.
    };

    Metadata() = default;
    explicit Metadata(std::vector<Entry> entries);
    ///     Metadata limits{{"ClampMin", "0"}, {"ReadOnly", ""}};
    Metadata(std::initializer_list<Entry> entries)
        : Metadata(std::vector<Entry>(entries))
    {
    }

    bool isEmpty() const { return !m_entries; }
    bool contains(std::string_view key) const;
    /// Empty when the key is absent or bare. The text lives as long as any copy of this object.
    std::string_view value(std::string_view key) const;
    /// True when the key is present and its value is not `false`.
    bool flag(std::string_view key) const;
    /// Empty when the key is absent or its value is no number.
    std::optional<double> number(std::string_view key) const;
    /// The value's comma-separated items, trimmed.
    std::vector<std::string> list(std::string_view key) const;
    std::span<const Entry> entries() const;

    /// These specifiers, and those of `fallback` whose keys are absent here.
    Metadata over(const Metadata& fallback) const;

private:
    const Entry* find(std::string_view key) const;

    std::shared_ptr<const std::vector<Entry>> m_entries;
};

} // namespace inspeqt
