#include "reflection/random/boardedits.h"

#include <inspeqt/reflection.h>
#include <inspeqt/script.h>

using namespace inspeqt;

namespace boards {
namespace {

using Call = std::function<Result(const PropertyHandle&)>;

Edit editAt(const std::string& path, const std::string& what, Call call)
{
    return {path + ": " + what, [path, call = std::move(call)](const EditSession& session) {
                return call(session.handle(path));
            }};
}

std::string elementOf(const std::string& path, std::size_t index)
{
    return path + '[' + std::to_string(index) + ']';
}

Items::iterator at(Items& list, std::size_t index)
{
    return list.begin() + static_cast<std::ptrdiff_t>(index);
}

template <class T>
Edit set(T& member, const std::string& path, const T& value)
{
    member = value;
    return editAt(path, "set",
                  [value](const PropertyHandle& handle) { return handle.setValue(value); });
}

} // namespace

Editor::Editor(unsigned seed, bool makesTwins)
    : m_random(seed)
    , m_makesTwins(makesTwins)
{
}

int Editor::newWeight()
{
    // They never repeat, and come in no order.
    return static_cast<int>(++m_made * 7919LL % 999'983);
}

Item Editor::newItem()
{
    Item item;
    item.name = newName();
    item.weight = newWeight();
    item.id = item.serial = ++m_made;
    return item;
}

Board Editor::newBoard()
{
    Board board;
    Items ranked;
    for (Items* list : {&board.items, &ranked, &board.samples}) {
        for (std::size_t i = 2 + below(4); i > 0; --i)
            list->push_back(newItem());
    }
    for (Item* parent : {&board.items[0], &board.items[1], &ranked[0]})
        parent->children = {newItem(), newItem()};
    if (m_makesTwins) {
        Item& twin = board.items.emplace_back(Item(board.items.back()));
        twin.id = twin.serial = ++m_made;
    }
    board.setRanked(std::move(ranked));
    board.count = static_cast<int>(board.samples.size());
    board.named = {{newName(), newItem()}, {newName(), newItem()}};
    return board;
}

void Editor::number(Boards& model)
{
    forEachItem(model, [this](Item& item) { item.id = item.id == 0 ? ++m_made : item.id; });
}

Edit Editor::setWeight(Items& list, const std::string& path, std::size_t index)
{
    return set(list[index].weight, elementOf(path, index) + ".weight", newWeight());
}

Edit Editor::setCount(Board& board, const std::string& path, int count)
{
    ++Board::batch;
    Edit edit = editAt(path + ".count", "set " + std::to_string(count),
                       [count](const PropertyHandle& handle) { return handle.setValue(count); });
    edit.isRefused = !board.setCount(count);
    return edit;
}

Edit Editor::remove(Items& list, const std::string& path, std::size_t index)
{
    list.erase(at(list, index));
    return editAt(elementOf(path, index), "remove",
                  [index](const PropertyHandle& item) { return item.parent().remove(index); });
}

Edit Editor::press(Board& board, const std::string& path, std::string_view button)
{
    const std::size_t index = button == "load" ? 0 : 1;
    std::invoke(index == 0 ? &Board::load : &Board::reverse, board);
    return editAt(path, std::string(button), [index](const PropertyHandle& owner) -> Result {
        return callInEditor(owner, *editorFunctions(owner).at(index));
    });
}

Edit Editor::append(Items& list, const std::string& path)
{
    Item item = newItem();
    item.serial = 0;
    list.push_back(item);
    return editAt(path, "append",
                  [item](const PropertyHandle& array) { return array.append(Value::of(item)); });
}

Edit Editor::duplicate(Items& list, const std::string& path, std::size_t index, bool isSorted)
{
    Item copy = list[index];
    copy.original = copy.original == 0 ? copy.id : copy.original;
    copy.id = 0;
    const bool staysTwin = m_makesTwins && !isSorted;
    if (!staysTwin) {
        copy.name = newName();
        copy.weight = newWeight();
    }
    list.insert(at(list, index + 1), copy);
    const std::string text = "(name=" + copy.name + ",weight=" + std::to_string(copy.weight) + ')';
    return {elementOf(path, index) + ": duplicate", [=](const EditSession& session) {
                return session.transact("Duplicate", [&] {
                    const PropertyHandle array = session.handle(path);
                    const Result done = array.duplicate(index);
                    return done ? array.element(index + 1).setText(text) : done;
                });
            }};
}

Edit Editor::assign(Items& list, const std::string& path)
{
    const std::size_t kept = list.size();
    list.resize(kept + below(3) - (kept > 0 ? 1 : 0));
    std::string text;
    for (std::size_t i = 0; i < list.size(); ++i) {
        list[i].name = i < kept ? list[i].name : newName();
        list[i].weight = newWeight();
        text += (i > 0 ? ",(name=\"" : "(name=\"") + list[i].name
            + "\",weight=" + std::to_string(list[i].weight) + ')';
    }
    return editAt(path, "assign " + std::to_string(list.size()),
                  [text](const PropertyHandle& array) { return array.setText('(' + text + ')'); });
}

Edit Editor::drag(Items& list, const std::string& path, std::size_t index, bool isSorted)
{
    const bool isCancelled = below(2) == 0;
    std::vector<int> weights{newWeight()};
    // After a preview that sorts, the path leads to another item.
    if (!isSorted)
        weights.push_back(newWeight());
    list[index].weight = isCancelled ? list[index].weight : weights.back();
    return editAt(elementOf(path, index) + ".weight", isCancelled ? "drag and cancel" : "drag",
                  [=](const PropertyHandle& handle) {
                      for (const int weight : weights) {
                          if (Result shown = handle.setValue(weight, EditPhase::Preview); !shown)
                              return shown;
                      }
                      return isCancelled ? handle.cancelPreview() : handle.commitPreview();
                  });
}

Edit Editor::editList(Items& list, const std::string& path, bool isSorted)
{
    if (list.empty())
        return append(list, path);
    const std::size_t index = below(list.size());
    const std::size_t other = below(list.size());
    switch (below(13)) {
    case 0:
        return set(list[index].name, elementOf(path, index) + ".name", newName());
    case 1:
    case 2:
        return remove(list, path, index);
    case 3:
        return append(list, path);
    case 4:
        return duplicate(list, path, index, isSorted);
    case 5:
        return assign(list, path);
    case 6:
        return drag(list, path, index, isSorted);
    case 7: {
        const Item moved = list[index];
        list.erase(at(list, index));
        list.insert(at(list, other), moved);
        return editAt(path, "move " + std::to_string(index) + " to " + std::to_string(other),
                      [=](const PropertyHandle& array) { return array.move(index, other); });
    }
    case 8: {
        const std::size_t size = m_makesTwins && !isSorted ? index + other : index;
        list.resize(size);
        return editAt(path, "resize " + std::to_string(size), [size](const PropertyHandle& array) {
            return size == 0 ? array.clear() : array.resize(size);
        });
    }
    case 9:
        if (!m_makesTwins || isSorted)
            return append(list, path);
        list.emplace(at(list, index));
        return editAt(elementOf(path, index), "insert",
                      [index](const PropertyHandle& item) { return item.parent().insert(index); });
    case 10:
        return editList(list[index].children, elementOf(path, index) + ".children", false);
    default:
        return setWeight(list, path, index);
    }
}

Edit Editor::editMap(std::map<std::string, Item>& map, const std::string& path)
{
    const std::string newKey = newName();
    if (map.empty() || below(4) == 0) {
        Item& item = map[newKey] = newItem();
        item.serial = 0;
        return editAt(path, "add " + newKey, [newKey, item](const PropertyHandle& handle) {
            return handle.insertKey(newKey, Value::of(item));
        });
    }
    const std::string key = std::next(map.begin(), static_cast<int>(below(map.size())))->first;
    const std::string entry = path + "[\"" + key + "\"]";
    switch (below(4)) {
    case 0:
        map.erase(key);
        return editAt(path, "remove " + key,
                      [key](const PropertyHandle& handle) { return handle.removeKey(key); });
    case 1:
        map[newKey] = map[key];
        map.erase(key);
        return editAt(entry, "rename " + newKey,
                      [newKey](const PropertyHandle& item) { return item.key().setText(newKey); });
    case 2:
        return editList(map[key].children, entry + ".children", false);
    default:
        return set(map[key].weight, entry + ".weight", newWeight());
    }
}

Edit Editor::edit(Boards& model)
{
    const std::size_t part = below(4) / 3;
    Board& board = model[part];
    const std::string path = part == 0 ? "a" : "b";
    const std::size_t kind = below(12);
    if (kind < 3) {
        Items given = board.ranked;
        Edit edit = !given.empty() && below(8) == 0
            ? set(given[0].weight, path + ".ranked[0].weight", Board::refusedWeight)
            : editList(given, path + ".ranked", true);
        edit.isRefused = !board.setRanked(std::move(given));
        return edit;
    }
    if (kind < 5)
        return editMap(board.named, path + ".named");
    if (kind == 5)
        return setCount(board, path, static_cast<int>(below(8)) - 1);
    if (kind == 6 && !board.samples.empty())
        return setWeight(board.samples, path + ".samples", below(board.samples.size()));
    if (kind == 7 && !m_makesTwins)
        return press(board, path, below(2) == 0 ? "load" : "reverse");
    return editList(board.items, path + ".items", false);
}

std::string Editor::meddle(Items& list, std::size_t ways)
{
    const std::size_t index = below(list.size() + 1);
    const std::string place = elementOf({}, index);
    const std::size_t way = index == list.size() ? 3 : below(ways);
    if (way >= ways)
        return ": nothing";
    if (way == 0) {
        list[index].weight = newWeight();
        return place + ": set the weight";
    }
    if (way == 1) {
        const std::size_t other = below(list.size());
        std::swap(list[index], list[other]);
        return place + ": swap with " + std::to_string(other);
    }
    if (way == 2)
        return place + ".children" + meddle(list[index].children, 5);
    if (way == 3)
        list.insert(at(list, index), newItem());
    else
        list.erase(at(list, index));
    return place + (way == 3 ? ": insert" : ": remove");
}

std::string Editor::meddle(Boards& boards)
{
    const std::size_t part = below(4) / 3;
    Board& board = boards[part];
    const std::string path = part == 0 ? "a" : "b";
    switch (below(6)) {
    case 0: {
        Items given = board.ranked;
        const std::string what = meddle(given, 5);
        board.setRanked(std::move(given));
        return path + ".ranked" + what;
    }
    case 1:
        return path + ".samples" + meddle(board.samples, 2);
    case 2:
        if (board.named.empty() || below(3) == 0) {
            board.named[newName()] = newItem();
            return path + ".named: add";
        }
        if (below(2) == 0) {
            board.named.erase(board.named.begin());
            return path + ".named: remove the first";
        }
        board.named.begin()->second.weight = newWeight();
        return path + ".named: set the first one's weight";
    default:
        return path + ".items" + meddle(board.items, 5);
    }
}

} // namespace boards
