#pragma once

// Random changes to boards: through a session, and by the host.

#include "reflection/random/boardmodel.h"

#include <inspeqt/editsession.h>

#include <random>

namespace boards {

/// One edit, which has been made in the model already.
struct Edit
{
    std::string description;
    std::function<inspeqt::Result(const inspeqt::EditSession&)> run;
    /// A setter will not have it.
    bool isRefused = false;
};

class Editor
{
public:
    /// Nobody can tell apart items that are equal in every property, once other code has moved
    /// them. So where there are such twins, only the pipeline's own operations move items.
    Editor(unsigned seed, bool makesTwins);

    std::size_t below(std::size_t end) { return m_random() % end; }
    /// With a name, a weight and a serial number of its own.
    Item newItem();
    Board newBoard();

    /// The boards are the parts `a` and `b` of the session's group.
    Edit edit(Boards& model);
    Edit setWeight(Items& list, const std::string& path, std::size_t index);
    Edit setCount(Board& board, const std::string& path, int count);
    Edit remove(Items& list, const std::string& path, std::size_t index);
    Edit press(Board& board, const std::string& path, std::string_view button);
    /// Gives ids to the items that an edit has made.
    void number(Boards& model);

    /// Changes the boards as a host does, and says how.
    std::string meddle(Boards& boards);

private:
    int newWeight();
    std::string newName() { return "n" + std::to_string(++m_made); }
    Edit editList(Items& list, const std::string& path, bool isSorted);
    Edit editMap(std::map<std::string, Item>& map, const std::string& path);
    Edit append(Items& list, const std::string& path);
    Edit duplicate(Items& list, const std::string& path, std::size_t index, bool isSorted);
    Edit assign(Items& list, const std::string& path);
    Edit drag(Items& list, const std::string& path, std::size_t index, bool isSorted);
    std::string meddle(Items& list, std::size_t ways);

    std::mt19937 m_random;
    bool m_makesTwins;
    int m_made = 0;
};

} // namespace boards
