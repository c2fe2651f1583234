#pragma once

// Records which element is which. A draft keeps this beside its copy, and beside the source as it
// was when it was copied, so that it never has to tell elements apart by their values.

#include "values/path.h"

#include <map>
#include <memory>
#include <optional>
#include <set>

namespace inspeqt::detail {

/// Names a child wherever it moves: the step that first led to it, or a newId().
using Id = PathStep;
/// The ids along a path.
using IdPath = std::vector<Id>;

Id newId();
bool isNewId(const Id& id);

/// Orders steps, ids, and paths of either.
struct StepLess
{
    bool operator()(const PathStep& a, const PathStep& b) const;
    bool operator()(const Path& a, const Path& b) const;
};
using IdSet = std::set<Id, StepLess>;
template <class T>
using IdMap = std::map<Id, T, StepLess>;

/// The ids of the children of one value, and of theirs. It is empty until something comes, goes or
/// moves there.
class Identities
{
public:
    Identities() = default;
    Identities(const Identities& other);
    Identities(Identities&&) = default;
    Identities& operator=(const Identities& other);
    Identities& operator=(Identities&&) = default;
    ~Identities() = default;

    static const Identities& none();
    bool isEmpty() const { return !order && names.empty() && children.empty() && !isLost; }
    /// True if the ids alone show that both name every child alike.
    bool agreesWith(const Identities& other) const;
    Id idOf(const PathStep& step) const;
    /// Returns the step that now leads to the child. None if it is known to be gone.
    std::optional<PathStep> stepOf(const Id& id) const;
    IdPath idsOf(std::span<const PathStep> path) const;
    /// None also where the path passes through a value that is lost.
    std::optional<Path> pathOf(std::span<const Id> ids) const;

    const Identities& inside(const Id& id) const;
    const Identities& at(std::span<const Id> ids) const;
    /// As at(), for writing. It makes what is missing.
    Identities& edit(std::span<const Id> ids);
    Identities& edit(const Id& id) { return edit({&id, 1}); }
    /// Gives the child `id` the ids that its sibling has inside.
    void addDuplicate(const Id& id, const Id& sibling);

    /// The ids of an array's elements.
    std::optional<std::vector<Id>> order;
    /// The ids of a map's entries, or of what a holder holds, where that is not the step itself.
    std::map<PathStep, Id, StepLess> names;
    /// Those of children that are gone stay, for undo.
    IdMap<std::unique_ptr<Identities>> children;
    /// This value is a duplicate of that sibling.
    std::optional<Id> original;
    /// Other code has changed the value so that its children cannot be told apart any more.
    bool isLost = false;
    /// The elements that the host may have moved or replaced. A copy does not have these.
    IdSet unsure;

private:
    /// Where the last search of `order` ended, as searches tend to come in order.
    mutable std::size_t m_cursor = 0;
};

/// Changes to Identities, which can be taken back and made again.
class IdLog
{
public:
    /// Puts `added` in place of `count` elements, in an array that has `size` before that.
    void splice(Identities& root, const IdPath& array, std::size_t size, std::size_t index,
                std::size_t count, std::vector<Id> added);
    void name(Identities& root, const IdPath& owner, const PathStep& step, Id id);
    void lose(Identities& root, const IdPath& value);

    bool isEmpty() const { return m_changes.empty(); }
    void append(IdLog later);
    /// Takes back the changes, and forgets them.
    void takeBack(Identities& root);
    /// Makes the changes again, in Identities that are as they were before them.
    void replay(Identities& root) const;
    /// As replay(), in any state in which each array has the size and the elements that the change
    /// found. Otherwise it changes nothing, and returns false. It records into `log`, which must be
    /// empty.
    bool replayIfFitting(Identities& root, IdLog& log) const;
    /// Replays only the changes to entries and holders, which fit any state.
    void replayNames(Identities& root, IdLog& log) const;
    IdLog reversed() const;

    /// The elements that the changes add to an array, in the order of the changes.
    std::vector<Id> addedTo(const IdPath& array) const;
    /// The id that the changes leave at a step of a map or a holder, if they change it.
    std::optional<Id> lastName(const IdPath& owner, const PathStep& step) const;

private:
    struct Change
    {
        enum class Kind { Splice, Name, Lose, Find };

        Kind kind = Kind::Splice;
        IdPath owner;
        /// For a splice, the first element.
        PathStep step;
        std::vector<Id> before;
        std::vector<Id> after;
        /// Of the array before a splice.
        std::size_t size = 0;
    };

    void add(Identities& root, Change change);
    static void make(Identities& root, const Change& change);
    static Change reversed(Change change);

    std::vector<Change> m_changes;
};

} // namespace inspeqt::detail
