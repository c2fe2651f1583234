#pragma once

#include <inspeqt/change.h>

#include <QByteArray>

#include <map>

namespace inspeqt::detail {

/// Tells where a row is after elements have come, gone, moved or been renamed.
class Displacement
{
public:
    /// `container` is the type at the change's path.
    Displacement(const Change& change, const Type& container);

    /// The row's id afterwards; empty if the row went.
    std::optional<std::string> follow(const std::string& id) const;

private:
    std::optional<std::size_t> followIndex(std::size_t index) const;

    Change m_change;
    /// The entry's path before and after; both empty for an array.
    std::string m_entry;
    std::string m_newEntry;
};

/// The rows that the user has folded or unfolded, by id.
using Folds = std::map<std::string, bool>;

void follow(Folds& folds, const Displacement& displacement);

/// What is remembered for the objects of one type.
struct TypeState
{
    Folds folds;
    std::vector<std::string> favorites;
    /// The id of the row at the top, and how many of its pixels are above the edge.
    std::string topRow;
    int topOffset = 0;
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
