// Metadata: the specifiers of a type, a property or a function.

#include "base/characters.h"
#include "base/names.h"

#include "base/realtext.h"

#include <inspeqt/metadata.h>

namespace inspeqt {

Metadata::Metadata(std::vector<Entry> entries)
{
    if (!entries.empty())
        m_entries = std::make_shared<const std::vector<Entry>>(std::move(entries));
}

const Metadata::Entry* Metadata::find(std::string_view key) const
{
    for (const Entry& entry : entries()) {
        if (entry.key.size() == key.size() && detail::equalsIgnoringCase(entry.key, key))
            return &entry;
    }
    return nullptr;
}

bool Metadata::contains(std::string_view key) const
{
    return find(key) != nullptr;
}

std::string_view Metadata::value(std::string_view key) const
{
    const Entry* entry = find(key);
    return entry ? std::string_view(entry->value) : std::string_view();
}

bool Metadata::flag(std::string_view key) const
{
    const Entry* entry = find(key);
    return entry && !detail::equalsIgnoringCase(entry->value, "false");
}

std::optional<double> Metadata::number(std::string_view key) const
{
    std::string_view text = detail::trimmed(value(key));
    detail::takeOneOf(text, "+");
    double number = 0;
    if (detail::readReal(text, number) != std::errc())
        return std::nullopt;
    return number;
}

std::vector<std::string> Metadata::list(std::string_view key) const
{
    std::vector<std::string> items;
    std::string_view rest = value(key);
    while (!rest.empty()) {
        const std::size_t comma = rest.find(',');
        if (const std::string_view item = detail::trimmed(rest.substr(0, comma)); !item.empty())
            items.emplace_back(item);
        rest = comma == std::string_view::npos ? std::string_view() : rest.substr(comma + 1);
    }
    return items;
}

std::span<const Metadata::Entry> Metadata::entries() const&
{
    return m_entries ? std::span<const Entry>(*m_entries) : std::span<const Entry>();
}

Metadata Metadata::withFallback(const Metadata& fallback) const
{
    if (isEmpty() || fallback.isEmpty())
        return isEmpty() ? fallback : *this;
    std::vector<Entry> merged = *m_entries;
    for (const Entry& entry : fallback.entries()) {
        if (!contains(entry.key))
            merged.push_back(entry);
    }
    return Metadata(std::move(merged));
}

} // namespace inspeqt
