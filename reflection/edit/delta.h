#pragma once

#include "edit/operations.h"
#include "expression/capture.h"

namespace inspeqt::detail {

/// How many values of each sibling are recorded when a setter or a hook runs. What such code does
/// to a larger sibling is not undone.
inline constexpr std::size_t siblingBudget = 4096;
/// The same for the property whose setter is called, which may sort or filter what it is given.
inline constexpr std::size_t setterBudget = 100'000;

/// One value before and after an edit. Where there are setters it is kept twice: as the getters
/// give it, to hand to the setters, and as the fields hold it, in case the two are not inverses.
class Delta
{
public:
    /// Records the value as it is now. Throws Failure.
    Delta(const Root& root, const Trail& trail, const MemberBudget& budget);

    /// Records it again, and forgets the members that are the same.
    void finish(const Root& root);
    /// Takes in a later, finished delta of the same value.
    void extend(Delta later);
    /// Forgets the members, at any depth, that have the specifier.
    void forgetMembers(std::string_view flag);
    bool isEmpty() const;

    const Path& path() const { return m_path; }
    /// What the value should be once the edit has been replayed in this direction.
    const ValueTree& tree(View view, Direction direction) const;

private:
    ValueTree& at(View view, Direction direction);
    void prune(View view);

    Path m_path;
    MemberBudget m_budget;
    std::array<ValueTree, 4> m_trees;
};

/// The size of each container and the identity of each pointee along a path. While it is unchanged,
/// the path still means what it meant.
class PathShape
{
public:
    PathShape() = default;
    PathShape(const Root& root, const Path& path);

    /// Throws Failure, which says what the host has changed.
    void checkStillHolds(const Root& root, const Path& path) const;
    bool operator==(const PathShape&) const = default;

private:
    struct Level
    {
        const Type* own = nullptr;
        const Type* type = nullptr; ///< Of what a holder holds.
        std::size_t size = 0;
        std::string pointee;

        bool operator==(const Level&) const = default;
    };

    std::vector<Level> m_levels;
};

} // namespace inspeqt::detail
