#pragma once

// What differs between two snapshots of a value, and nothing else.

#include "edit/undo/fingerprint.h"
#include "edit/write/operations.h"

namespace inspeqt::detail {

/// Takes a snapshot of a value, as the ones at hand were taken.
using Recapture = FunctionRef<ValueTree(ObjectRef)>;

/// Where two snapshots are being compared.
struct DiffScope
{
    DiffScope inside(const PathStep& step) const;
    DiffScope elsewhere() const;
    /// Whether the ValueWriter has assigned this value, position by position.
    bool isAssigned() const { return isOnPath && isAssignment && written.empty(); }

    /// The rest of the way to what the edit wrote, while `isOnPath`.
    std::span<const PathStep> written;
    bool isOnPath = false;
    bool isAssignment = false;
    Recapture recapture;
};

/// The state of one Patch::apply().
struct Patching
{
    /// Index of the side that the value is on, and of the one that it is taken to.
    std::size_t from() const { return direction == Direction::Forward ? 0 : 1; }
    std::size_t to() const { return 1 - from(); }
    /// The host has changed the value at `path` so that the patch does not fit. Throws Failure
    /// unless there are `misfits`.
    void misfit(const std::string& cause) const;
    /// Returns `fits`, after a misfit if it is false.
    bool check(bool fits, const char* cause) const;
    /// The same for a container of another size. True if it has the one that is expected.
    bool checkSize(std::size_t expected, std::size_t size) const;
    /// As isRecognised(), with a misfit if it is not.
    bool checkElement(const Fingerprint& known, const Fingerprint* other, std::size_t index,
                      std::size_t size, FunctionRef<Fingerprint(std::size_t)> fingerprintAt,
                      bool isPositional = false);

    Direction direction = Direction::Forward;
    Recapture recapture;
    Path path;
    /// Where a child does not fit it is left as it is, and noted here.
    std::vector<Result::Warning>* misfits = nullptr;
    /// Whether members that the patch does not name stay in the tree.
    bool keepsRest = false;
    std::size_t comparisons = 0;
};

class Patch
{
public:
    using Members = std::map<const Property*, const Patch*, MemberOrder>;
    using Visitor = FunctionRef<void(const Path&, const ValueTree* from, const ValueTree* to)>;

    /// Returns the patch from `before` to `after`; null if they are equal. It may move from both.
    static std::unique_ptr<Patch> between(ValueTree& before, ValueTree& after,
                                          const DiffScope& scope);
    virtual ~Patch() = default;

    /// Turns a snapshot of the value as it is into one of the value as it should be.
    virtual void apply(ValueTree& now, Patching& patching) const = 0;
    /// False if apply() does not look at the snapshot.
    virtual bool needsValue() const { return true; }
    /// Whether what was at `path` is no longer there. With `isAssignment`, also whether elements
    /// inside it have changed places.
    virtual bool displaces(std::span<const PathStep> path, bool isAssignment) const = 0;

    /// A struct's members that differ.
    virtual Members members() const { return {}; }
    /// Forgets the members, at any depth, that have the specifier. False if nothing is left.
    virtual bool forgetMembers(std::string_view) { return true; }
    /// Visits each member that differs, or else the whole. The trees are null for a container.
    virtual void visit(Path& path, Direction, Visitor visitor) const
    {
        visitor(path, nullptr, nullptr);
    }
};

std::unique_ptr<Patch> sequencePatch(ValueTree& before, ValueTree& after, const DiffScope& scope);
std::unique_ptr<Patch> packedPatch(const ValueTree& before, const ValueTree& after);

} // namespace inspeqt::detail
