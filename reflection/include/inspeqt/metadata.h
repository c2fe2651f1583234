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
    /// One specifier.
    struct Entry
    {
        std::string key;
        std::string value; ///< Unquoted; empty for a bare key.
    };

    /// No specifiers.
    Metadata() = default;
    /// The keys are not checked.
    explicit Metadata(std::vector<Entry> entries);
    /// The same from a list.
    ///     Metadata limits{{"ClampMin", "0"}, {"ReadOnly", ""}};
    Metadata(std::initializer_list<Entry> entries)
        : Metadata(std::vector<Entry>(entries))
    {
    }

    /// True where there is no entry.
    bool isEmpty() const { return !m_entries; }
    /// Whether the key is present, whatever its value.
    bool contains(std::string_view key) const;
    /// Empty when the key is absent or bare. The text lives as long as any copy of this object.
    std::string_view value(std::string_view key) const;
    /// True when the key is present and its value is not `false`.
    bool flag(std::string_view key) const;
    /// Empty when the key is absent or its value is no number.
    std::optional<double> number(std::string_view key) const;
    /// The value's comma-separated items, trimmed.
    std::vector<std::string> list(std::string_view key) const;
    /// In the order given. They live as long as any copy of this object.
    std::span<const Entry> entries() const&;
    /// A temporary gives copies.
    std::vector<Entry> entries() const&& { return {entries().begin(), entries().end()}; }

    /// These specifiers, and those of `fallback` whose keys are absent here.
    Metadata withFallback(const Metadata& fallback) const;

private:
    const Entry* find(std::string_view key) const;

    std::shared_ptr<const std::vector<Entry>> m_entries;
};

} // namespace inspeqt
