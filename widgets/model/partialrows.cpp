#include "model/partialrows.h"

#include "edit/handles/visiting.h"
#include "model/inspectorcontext.h"

#include <algorithm>
#include <unordered_map>

namespace inspeqt::detail {

ObjectsByType::ObjectsByType(const PropertyHandle& handle)
{
    std::unordered_map<const Type*, std::size_t> indexes;
    visitDistinct(handle, Skip::Nothing, [&](const Visit& visit) {
        walkIntoContents(visit.resolved);
        const auto [known, isNew] =
            indexes.try_emplace(visit.resolved.value().type(), m_types.size());
        if (isNew) {
            m_types.push_back(known->first);
            m_positions.emplace_back();
        }
        m_positions[known->second].push_back(m_targets.size());
        m_targets.push_back(visit.target);
        return true;
    });
}

TargetSubset ObjectsByType::holdersOf(const std::vector<std::size_t>& types)
{
    if (types.size() == m_types.size())
        return nullptr;
    TargetSubset& subset = m_subsets[types];
    if (subset)
        return subset;
    std::vector<std::size_t> positions;
    for (const std::size_t type : types)
        positions.insert(positions.end(), m_positions[type].begin(), m_positions[type].end());
    std::ranges::sort(positions);
    auto holders = std::make_shared<std::vector<Target>>();
    holders->reserve(positions.size());
    for (const std::size_t position : positions)
        holders->push_back(m_targets[position]);
    subset = std::move(holders);
    return subset;
}

bool areSameObjects(const TargetSubset& one, const TargetSubset& other)
{
    return one == other || (one && other && *one == *other);
}

PropertyHandle InspectorContext::handleAt(std::string_view path) const
{
    PropertyHandle all = session.handle(path);
    if (!showsPartialRows || all.isValid())
        return all;
    // As in the rows, the first object that has the name decides its type.
    const Type* wanted = nullptr;
    auto holders = std::make_shared<std::vector<Target>>();
    for (const Target& target : all.targets()) {
        const Type* own =
            handleOnSome(all, std::make_shared<std::vector<Target>>(1, target)).type();
        if (own && (!wanted || own == wanted)) {
            wanted = own;
            holders->push_back(target);
        }
    }
    return holders->empty() ? all : handleOnSome(all, std::move(holders));
}

} // namespace inspeqt::detail
