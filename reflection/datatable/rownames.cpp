#include "datatable/rownames.h"

#include <utility>

namespace inspeqt::detail {

std::shared_ptr<const std::string> RowNames::share(std::string name)
{
    const std::lock_guard lock(m_mutex);
    if (m_names.size() > 2 * m_sizeInUse)
        dropUnused();
    Names& known = m_names[name];
    std::erase_if(known, [](const std::weak_ptr<Name>& each) { return each.expired(); });
    for (const std::weak_ptr<Name>& each : known) {
        if (const std::shared_ptr<Name> shared = each.lock(); shared && shared->arrivals.empty())
            return {shared, &shared->text};
    }
    const auto made = std::make_shared<Name>(Name{std::move(name), {}});
    known.push_back(made);
    return {made, &made->text};
}

void RowNames::rename(const std::string& from, const std::string& to)
{
    const std::lock_guard lock(m_mutex);
    if (const auto waiting = m_names.find(to); waiting != m_names.end()) {
        for (const std::weak_ptr<Name>& each : waiting->second) {
            if (const std::shared_ptr<Name> name = each.lock())
                name->arrivals.emplace_back(from, to);
        }
    }
    const auto old = m_names.extract(from);
    if (old.empty())
        return;
    for (const std::weak_ptr<Name>& each : old.mapped()) {
        const std::shared_ptr<Name> name = each.lock();
        if (!name)
            continue;
        if (!name->arrivals.empty() && name->arrivals.back() == std::pair(to, from))
            name->arrivals.pop_back();
        else
            name->text = to;
        m_names[name->text].push_back(name);
    }
}

void RowNames::dropUnused()
{
    for (auto& [text, names] : m_names)
        std::erase_if(names, [](const std::weak_ptr<Name>& each) { return each.expired(); });
    std::erase_if(m_names, [](const auto& entry) { return entry.second.empty(); });
    m_sizeInUse = m_names.size();
}

} // namespace inspeqt::detail
