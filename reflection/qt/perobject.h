#pragma once

// A table that is keyed by QObjects, and forgets those that are destroyed.

#include <QPointer>

#include <unordered_map>

namespace inspeqt::detail {

/// A value for each QObject. An object never gets that of an earlier one at its address.
template <class T>
class PerObject
{
public:
    T& operator[](QObject& object)
    {
        if (m_entries.size() > 2 * m_living) {
            std::erase_if(m_entries, [](const auto& each) { return each.second.first.isNull(); });
            m_living = m_entries.size();
        }
        auto& entry = m_entries.try_emplace(&object).first->second;
        if (!entry.first)
            entry = {&object, T()};
        return entry.second;
    }

private:
    std::unordered_map<const QObject*, std::pair<QPointer<QObject>, T>> m_entries;
    std::size_t m_living = 0;
};

} // namespace inspeqt::detail
