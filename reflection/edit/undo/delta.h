#pragma once

// Records one value before an edit, and keeps only what the edit changed.

#include "edit/undo/patch.h"
#include "values/capture.h"

namespace inspeqt::detail {

/// What an edit does to one value, whatever its size. Where there are setters it is kept twice: as
/// the getters give it, to hand to the setters, and as the fields hold it, in case the two are not
/// inverses. Calls throw Failure.
class Delta
{
public:
    enum class Cause {
        Assignment, ///< The ValueWriter gives it a value.
        Call,       ///< A function changes it.
        Setter,     ///< It is a struct whose setter or hook runs, and may change any member.
    };
    struct Options
    {
        Cause cause = Cause::Assignment;
        /// For Setter: the whole path that is written, and whether that is by an assignment.
        Path written = {};
        bool isAssignment = true;
        /// For Setter: the one member that can change, with those of its `oneOf`, if that is known.
        const Property* only = nullptr;
    };
    /// The trees to write in order to undo or redo it.
    struct Values
    {
        const ValueTree& in(AccessMode mode) const
        {
            return mode == AccessMode::Field ? field : stored;
        }

        ValueTree stored;
        ValueTree field;
        /// The members that the edit left alone, as they are now.
        ValueTree rest = {};
    };

    /// Records the value as it is now.
    Delta(const Root& root, const ResolvedPath& resolved, Options options);

    /// Compares it again, and keeps only what differs. `earlier` is a finished delta of the same
    /// value, which this one takes in.
    void finish(const Root& root, const Delta* earlier = nullptr);
    /// Notes what the other members hold, so that a replay can keep setters from changing them.
    void noteRest(const Root& root);
    /// Forgets the members, at any depth, that have the specifier.
    void forgetMembers(std::string_view flag);
    bool isEmpty() const
    {
        return m_isFinished && !m_patches[0] && !m_patches[1] && m_lost.empty();
    }

    /// Returns the trees to write. Throws if the host has changed the value so that the delta does
    /// not fit, unless there are `misfits` to list the places in. Before finish(), it returns the
    /// value that was recorded.
    Values values(const Root& root, Direction direction,
                  std::vector<Result::Warning>* misfits) const;
    /// After a replay: returns a warning for each value that it did not bring back.
    std::vector<Result::Warning> unrestored(const Root& root, const Values& values,
                                            Direction direction) const;

    const Path& path() const { return m_path; }
    /// Null if nothing differs as the getters show it.
    const Patch* patch() const { return m_patches[0].get(); }
    /// Returns the members of a struct that it has recorded.
    std::vector<const Property*> members() const;

private:
    /// A read-only number or text, which may tell of a change that undo cannot reach.
    struct Indicator
    {
        Retained<Property> property;
        std::array<Value, 2> values;
    };

    ValueTree capture(const Root& root, ObjectRef value, AccessMode mode,
                      FunctionRef<bool(const Property&)> isWanted) const;
    void finishMode(const Root& root, AccessMode mode, const Patch* earlier);
    void finishIndicators(const Root& root, const Delta* earlier);
    bool watchesOthers(const Type& type) const;
    std::vector<std::uint32_t> hashRest(ObjectRef object) const;
    ValueTree restAsItIs(const Root& root) const;
    ValueTree valueIn(const Root& root, AccessMode mode, Direction direction,
                      std::vector<Result::Warning>* misfits) const;

    Path m_path;
    Options m_options;
    SnapshotOptions m_snapshots;
    bool m_isFinished = false;
    /// For the Stored mode and for the Field mode.
    std::array<ValueTree, 2> m_before;
    std::array<std::unique_ptr<Patch>, 2> m_patches;
    std::vector<std::uint32_t> m_rest;
    std::vector<Indicator> m_indicators;
    /// Where an earlier delta could not be merged into this one, and why.
    std::vector<Result::Warning> m_lost;
};

} // namespace inspeqt::detail
