#include "reflection/random/boardmodel.h"

#include <set>
#include <unordered_map>
#include <utility>

namespace boards {
namespace {

using Ids = std::vector<int>;
using Index = std::unordered_map<int, const Item*>;

void forEachItem(Item& item, const std::function<void(Item&)>& visit)
{
    visit(item);
    for (Item& child : item.children)
        forEachItem(child, visit);
}

Items listOf(const std::map<std::string, Item>& named)
{
    Items list;
    for (const auto& [key, item] : named)
        list.emplace_back(item).key = key;
    return list;
}

std::string textOf(const Item& item)
{
    return item.key + '(' + item.name + ',' + std::to_string(item.weight) + ") with serial "
        + std::to_string(item.serial);
}

std::string sizeDifference(std::size_t actual, std::size_t expected)
{
    return " has " + std::to_string(actual) + " items, not " + std::to_string(expected);
}

bool isSame(const Item& a, const Item& b)
{
    return a.name == b.name && a.weight == b.weight && a.serial == b.serial && a.key == b.key;
}

std::string difference(const Items& actual, const Items& expected)
{
    if (actual.size() != expected.size())
        return sizeDifference(actual.size(), expected.size());
    for (std::size_t i = 0; i < actual.size(); ++i) {
        const auto place = [i] { return '[' + std::to_string(i) + ']'; };
        if (!isSame(actual[i], expected[i]))
            return place() + " is " + textOf(actual[i]) + ", not " + textOf(expected[i]);
        if (const auto inner = difference(actual[i].children, expected[i].children); !inner.empty())
            return place() + ".children" + inner;
    }
    return {};
}

Index indexOf(const Items& items)
{
    Index index;
    for (const Item& item : items)
        index.emplace(item.id, &item);
    return index;
}

const Item* find(const Index& index, int id)
{
    const auto found = index.find(id);
    return found == index.end() ? nullptr : found->second;
}

/// The ids of those of `items` that `others` has too.
Ids orderAmong(const Items& items, const Items& others)
{
    const Index index = indexOf(others);
    Ids ids;
    for (const Item& item : items) {
        if (index.contains(item.id))
            ids.push_back(item.id);
    }
    return ids;
}

bool keepsOrder(const Items& a, const Items& b)
{
    return orderAmong(a, b) == orderAmong(b, a);
}

bool hasSameIds(const Items& a, const Items& b)
{
    return std::ranges::equal(a, b, {}, &Item::id, &Item::id);
}

/// One item of the result: as it was, and as each side has it.
struct Versions
{
    const Item* base;
    const Item* mine;
    const Item* theirs;
    int id;
};

class Merger
{
public:
    enum class Order { Free, ByWeight, ByKey };

    explicit Merger(const Merge& merge)
        : m_kind(merge.kind)
        , m_isInCopy(merge.isInCopy)
    {
    }

    /// Without `actual` it only looks for conflicts.
    std::string boards(Board* actual, const Board& base, const Board& mine, const Board& theirs)
    {
        const int count = value(base.count, mine.count, theirs.count);
        std::string fault = actual && actual->count != count ? "count differs" : "";
        const auto merge = [&](const char* name, Items Board::* member, Order order) {
            const std::string found = list(actual ? &(actual->*member) : nullptr, base.*member,
                                           mine.*member, theirs.*member, order);
            fault = fault.empty() && !found.empty() ? name + found : fault;
        };
        merge("items", &Board::items, Order::Free);
        merge("ranked", &Board::ranked, Order::ByWeight);
        merge("samples", &Board::samples, Order::Free);

        Items named = actual ? listOf(actual->named) : Items();
        const std::string found = list(actual ? &named : nullptr, listOf(base.named),
                                       listOf(mine.named), listOf(theirs.named), Order::ByKey);
        for (Item& item : named) {
            const std::string key = std::exchange(item.key, {});
            actual->named[key] = item;
        }
        return fault.empty() && !found.empty() ? "named" + found : fault;
    }

    bool hasConflict = false;

private:
    template <class T>
    static T value(const T& base, const T& mine, const T& theirs)
    {
        return mine == base ? theirs : mine;
    }

    static bool isEdited(const Item& was, const Item& now)
    {
        return !isSame(was, now) || !difference(was.children, now.children).empty();
    }

    std::vector<Versions> survivors(const Items& base, const Items& mine, const Items& theirs)
    {
        const Index inBase = indexOf(base);
        const Index inMine = indexOf(mine);
        const Index inTheirs = indexOf(theirs);
        std::vector<Versions> all;
        for (const Item& item : mine) {
            const bool isDuplicate = m_kind != Merge::Kind::Undo && !inBase.contains(item.id);
            const int id = isDuplicate ? item.original : item.id;
            const Item* was = find(inBase, id);
            const Item* other = find(inTheirs, id);
            if (was && other)
                all.push_back({was, &item, other, item.id});
            else if (!was && !other)
                all.push_back({&item, &item, &item, item.id});
            else if (was)
                hasConflict |= isDuplicate || isEdited(*was, item);
        }
        for (const Item& item : theirs) {
            if (const Item* was = find(inBase, item.id); !was)
                all.push_back({&item, &item, &item, item.id});
            else if (!inMine.contains(item.id))
                hasConflict |= m_kind != Merge::Kind::Undo && isEdited(*was, item);
        }
        return all;
    }

    std::string list(Items* actual, const Items& base, const Items& mine, const Items& theirs,
                     Order order)
    {
        if (base.empty() && mine.empty() && theirs.empty())
            return !actual || actual->empty() ? "" : sizeDifference(actual->size(), 0);
        const std::vector<Versions> all = survivors(base, mine, theirs);
        std::string fault;
        if (actual && actual->size() != all.size())
            fault = sizeDifference(actual->size(), all.size());
        // Items that look alike are found in their order.
        std::multimap<std::pair<std::string, std::string>, Item*> unmatched;
        for (std::size_t i = 0; actual && i < actual->size(); ++i)
            unmatched.emplace(std::pair((*actual)[i].key, (*actual)[i].name), &(*actual)[i]);
        std::set<std::string> keys;
        for (const Versions& each : all) {
            Item wanted;
            wanted.name = value(each.base->name, each.mine->name, each.theirs->name);
            wanted.weight = value(each.base->weight, each.mine->weight, each.theirs->weight);
            wanted.key = value(each.base->key, each.mine->key, each.theirs->key);
            wanted.serial = each.theirs->serial;
            hasConflict |= order == Order::ByKey && !keys.insert(wanted.key).second;
            const auto [first, last] = unmatched.equal_range({wanted.key, wanted.name});
            Item* found = first == last ? nullptr : unmatched.extract(first).mapped();
            if (found) {
                found->id = each.id;
                found->original = each.mine->original;
                found->serial = m_isInCopy ? wanted.serial : found->serial;
            }
            const std::string inner = list(found ? &found->children : nullptr, each.base->children,
                                           each.mine->children, each.theirs->children, Order::Free);
            if (!actual || !fault.empty())
                continue;
            if (!found || !isSame(*found, wanted))
                fault = " lacks " + textOf(wanted) + (found ? ", and has " + textOf(*found) : "");
            else if (!inner.empty())
                fault = '[' + wanted.name + "].children" + inner;
        }
        if (actual && fault.empty() && !isInOrder(*actual, base, mine, theirs, order))
            fault = " is out of order";
        return fault;
    }

    bool isInOrder(const Items& actual, const Items& base, const Items& mine, const Items& theirs,
                   Order order) const
    {
        if (order == Order::ByKey)
            return true;
        // A pull writes past the setter, and may leave the copy unsorted.
        if (order == Order::ByWeight
            && !(hasSameIds(base, theirs) && difference(base, theirs).empty()
                 && std::ranges::is_sorted(mine, {}, &Item::weight)))
            return m_isInCopy || std::ranges::is_sorted(actual, {}, &Item::weight);
        if (hasSameIds(base, theirs))
            return hasSameIds(actual, mine);
        if (keepsOrder(base, mine))
            return keepsOrder(actual, theirs);
        return !keepsOrder(base, theirs) || keepsOrder(actual, mine);
    }

    Merge::Kind m_kind;
    bool m_isInCopy;
};

} // namespace

void forEachItem(Boards& boards, const std::function<void(Item&)>& visit)
{
    for (Board& board : boards) {
        for (Items* list : {&board.items, &board.ranked, &board.samples}) {
            for (Item& item : *list)
                forEachItem(item, visit);
        }
        for (auto& entry : board.named)
            forEachItem(entry.second, visit);
    }
}

std::string difference(const Boards& actual, const Boards& expected)
{
    for (std::size_t i = 0; i < actual.size(); ++i) {
        const Board& a = actual[i];
        const Board& b = expected[i];
        const std::pair<const char*, std::string> found[] = {
            {"count", a.count == b.count ? "" : " differs"},
            {"items", difference(a.items, b.items)},
            {"ranked", difference(a.ranked, b.ranked)},
            {"samples", difference(a.samples, b.samples)},
            {"named", difference(listOf(a.named), listOf(b.named))}};
        for (const auto& [name, fault] : found) {
            if (!fault.empty())
                return "board " + std::to_string(i) + ": " + name + fault;
        }
    }
    return {};
}

bool Merge::hasConflict() const
{
    Merger merger(*this);
    for (std::size_t i = 0; i < base.size(); ++i)
        merger.boards(nullptr, base[i], mine[i], theirs[i]);
    return merger.hasConflict;
}

std::string Merge::check(Boards& actual) const
{
    for (std::size_t i = 0; i < base.size(); ++i) {
        const std::string fault = Merger(*this).boards(&actual[i], base[i], mine[i], theirs[i]);
        if (!fault.empty())
            return "board " + std::to_string(i) + ": " + fault;
    }
    return {};
}

} // namespace boards
