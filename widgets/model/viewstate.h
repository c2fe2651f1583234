#pragma once

// What a panel remembers by path, such as folds and favourites, and how that follows edits.

#include <inspeqt/change.h>

#include <QByteArray>

#include <map>
#include <set>

namespace inspeqt::detail {

/// Maps a row's id to its new one after an insert, a remove, a move or a rename.
class PathRemap
{
public:
    /// `path` is the change's, as rows spell it, and `container` the type there.
    PathRemap(const Change& change, std::string path, const Type& container);

    const Change& change() const { return m_change; }
    /// The path of the element or entry that the change was about.
    std::string elementPath() const;

    /// The row's id afterwards; empty if the row went.
    std::optional<std::string> follow(const std::string& id) const;

private:
    std::optional<std::size_t> followIndex(std::size_t index) const;

    Change m_change;
    std::string m_path;
    /// The entry's path before and after; both empty for an array.
    std::string m_entry;
    std::string m_newEntry;
};

/// The rows that the user has folded or unfolded, by id.
using Folds = std::map<std::string, bool>;

void follow(Folds& folds, const PathRemap& remap);
void follow(std::set<std::string>& ids, const PathRemap& remap);

/// What is remembered for the objects of one type.
struct TypeState
{
    /// The favourites that went with an element, until an undo or a redo brings that back.
    struct Removal
    {
        std::string element;
        bool isUndo = false;
        std::vector<std::string> favorites = {};
    };

    void followFavorites(const PathRemap& remap);

    Folds folds;
    std::vector<std::string> favorites;
    /// The id of the row at the top, and how many of its pixels are above the edge.
    std::string topRow;
    int topOffset = 0;
    /// The rows below which ids may spell secret keys. Those ids are not saved.
    std::set<std::string> secretKeyOwners;
    /// The latest comes last. They are not saved.
    std::vector<Removal> removals;
};

struct ViewState
{
    QByteArray save() const;
    /// Empty unless `bytes` came from save().
    static std::optional<ViewState> load(const QByteArray& bytes);

    /// By type name.
    std::map<std::string, TypeState> types;
    /// The labels' share of the width.
    double split = 0.4;
};

} // namespace inspeqt::detail
