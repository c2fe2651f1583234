#pragma once

// Insertions, removals, moves and renames in a container.

#include "edit/targets/changedata.h"
#include "edit/undo/pathcheck.h"
#include "edit/write/valuewriter.h"

namespace inspeqt::detail {

enum class Direction { Forward, Back };

inline Direction opposite(Direction direction)
{
    return direction == Direction::Forward ? Direction::Back : Direction::Forward;
}

/// A change to the shape of one container. It keeps what it takes out, moved out whole, so that the
/// opposite direction can put the very same elements back.
class Operation
{
public:
    virtual ~Operation() = default;

    /// What apply() will do to the paths under the container at `path`.
    virtual std::vector<Relocation> relocations(const Path& path, Direction direction) const = 0;
    /// Returns false if the container is not such that it applies. Throws Failure.
    virtual bool apply(ValueWriter& writer, ObjectRef container, Direction direction) = 0;
    virtual void describe(ChangeData::Event& event, Direction direction) const = 0;
    virtual bool changesSize() const { return false; }
    /// The elements of an array that apply() will take out or move.
    virtual ElementRange affectedRange(Direction) const { return {}; }

    /// It inserts a copy of the element or the entry before the new one.
    bool isDuplicate = false;
};

/// The trees that each new element is given: `stored` through its setters, then `fields` directly.
struct ElementContents
{
    ValueTree stored;
    ValueTree fields;
};

std::unique_ptr<Operation> insertElements(std::size_t index, std::size_t count,
                                          ElementContents contents);
std::unique_ptr<Operation> removeElements(std::size_t index, std::size_t count);
/// Also for a map whose entries can be moved.
std::unique_ptr<Operation> moveElement(TypeKind container, std::size_t from, std::size_t to);

/// A key of a map or a set, and the step that names it.
struct EntryKey
{
    Value value;
    PathStep step;
};

/// `position` is for a map whose entries can be moved; without one the entry comes last.
std::unique_ptr<Operation> insertEntry(EntryKey key, ElementContents contents,
                                       std::optional<std::size_t> position = {});
std::unique_ptr<Operation> removeEntries(std::vector<EntryKey> keys);
std::unique_ptr<Operation> renameEntry(EntryKey from, EntryKey to);

/// A key as PropertyHandle::keys() gives it.
std::string keyText(const PathStep& step);

} // namespace inspeqt::detail
