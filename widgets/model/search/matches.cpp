#include "model/search/matches.h"

#include <algorithm>

namespace inspeqt::detail {

namespace {

void merge(Matches& into, const Matches& from)
{
    into.showsAll = into.showsAll || from.showsAll;
    for (const auto& [key, child] : from.children)
        merge(into.children[key], child);
}

} // namespace

void Matches::add(std::span<const std::string> keys)
{
    Matches* node = this;
    for (const std::string& key : keys)
        node = &node->children[key];
    node->showsAll = true;
}

void Matches::keep(const Row& row, const Matches* before)
{
    Matches* node = this;
    for (const std::string& key : keysOf(row)) {
        node = &node->children[key];
        if (before) {
            const auto found = before->children.find(key);
            before = found != before->children.end() ? &found->second : nullptr;
        }
        node->showsAll = node->showsAll || (before && before->showsAll);
    }
    if (before)
        merge(*node, *before);
    else
        node->showsAll = true;
}

std::vector<std::string> keysOf(const Row& row)
{
    std::vector<std::string> keys;
    for (const Row* above = &row; above->parent; above = above->parent)
        keys.push_back(above->key);
    std::ranges::reverse(keys);
    return keys;
}

} // namespace inspeqt::detail
