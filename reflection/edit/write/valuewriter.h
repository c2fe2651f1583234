#pragma once

// Writes trees into live objects.

#include "edit/write/pointerfixup.h"
#include "values/valuetree.h"

namespace inspeqt::detail {

/// Keeps what writes take out of an object, moved out whole, for when a later write wants something
/// in the same place again. That is how undo brings back the members that are not reflected.
using RemovedValues = std::map<std::string, std::vector<Value>>;

/// What a write leaves to be done once the object is whole again.
struct WriteLog
{
    /// A property whose validator or change hook has still to run.
    struct Changed
    {
        Path owner;
        const Property* property = nullptr;
        bool needsValidation = false;
    };

    std::vector<Relocation> relocations;
    /// Pointers to set by path. What they name may not exist until the write is over.
    std::vector<Link> references;
    std::vector<Changed> changed;
    /// Structs that had to be made anew from their properties, and have other members besides.
    std::vector<std::string> remade;
};

/// The one piece of code that changes users' objects. It writes only what differs: in place, or
/// under an accessor into a copy that is then set back. Every call throws Failure.
class ValueWriter
{
public:
    enum class Manner {
        Edit,  ///< Validators and setters may refuse.
        Load,  ///< Setters may refuse.
        Force, ///< Where a setter refuses, the field is written.
    };
    /// A value that is New has nothing worth keeping, and is made from the tree's whole copy.
    enum class Age { Old, New };
    using Change = FunctionRef<bool(ObjectRef)>;

    ValueWriter(const Root& root, AccessMode mode, Manner manner = Manner::Load,
                RemovedValues* removedValues = nullptr);

    /// Lets `change` alter the value at a canonical path. Both return whether anything changed.
    bool modify(const Path& path, Change change);

    // These are for use inside modify(), on the value that it hands over.
    bool write(ObjectRef value, const ValueTree& tree);
    bool writeElement(ObjectRef array, std::size_t index, const ValueTree& tree, Age age,
                      ArrayCursor* cursor = nullptr);
    bool writeEntry(ObjectRef map, const void* key, const PathStep& step, const ValueTree& tree,
                    Age age);
    const Path& path() const { return m_path; }

    std::size_t setterCalls() const { return m_setterCalls; }
    AccessMode mode() const { return m_mode; }
    void setMode(AccessMode mode) { m_mode = mode; }
    WriteLog& log() { return m_log; }

private:
    bool descend(ObjectRef value, const Path& path, Change change);
    bool at(PathStep step, FunctionRef<bool()> work);
    /// Runs `change` on an element, an entry or the content of `parent`.
    bool inChild(const Type& parent, ObjectRef child, Change change);
    bool changeMember(ObjectRef object, const Property& property, Change change);
    bool changeCopy(ObjectRef object, const Property& property, Change change);
    bool changeMoveOnly(ObjectRef object, const Property& property, Change change);
    void validate(const Property& property, void* owner, ObjectRef value) const;
    void setBack(void* owner, const Property& property, Value& copy);
    /// Finds `value` again, `up` steps above the present path, if a setter has run since.
    void refresh(ObjectRef& value, std::size_t& seenCalls, std::ptrdiff_t up = 0) const;

    bool writeAs(Age age, ObjectRef value, const ValueTree& tree);
    bool writeStruct(ObjectRef object, const ValueTree& tree);
    bool writeMembers(ObjectRef object, const ValueTree& tree);
    bool writeElements(ObjectRef array, const ValueTree& tree);
    bool writePacked(ObjectRef array, const ValueTree& tree);
    /// Moves the elements to where a snapshot has them, and leaves the others after those.
    void arrange(ObjectRef array, const ValueTree& tree, std::vector<Age>& ages);
    /// Where each of the tree's elements is in the array, if it is there.
    std::vector<std::size_t> findElements(ObjectRef array, const ValueTree& tree,
                                          std::vector<Age>& ages) const;
    /// Appends the elements that earlier writes removed here, and finds among them what `sources`
    /// lacks.
    void findAmongRemoved(ObjectRef array, const ValueTree& tree,
                          std::vector<std::size_t>& sources);
    static void appendElement(ObjectRef array);
    bool resize(ObjectRef array, std::size_t size, bool keepsRemoved = true);
    bool writeValueAt(ObjectRef map, const void* key, const ValueTree& tree, Age age);
    bool writeEntries(ObjectRef container, const ValueTree& tree);
    bool removeEntriesBut(ObjectRef container, const std::vector<Value>& keys);
    Age addEntry(ObjectRef container, const Value& key, const ValueTree& keyTree);
    bool writeHolder(ObjectRef holder, const ValueTree& tree);
    bool writeReference(ObjectRef pointer, const ValueTree& tree);
    Age replaceContent(ObjectRef holder, const ValueTree& tree);

    void noteGone(PathStep step);
    std::vector<Value>& removedHere();

    Root m_root;
    AccessMode m_mode;
    Manner m_manner;
    RemovedValues m_ownRemovedValues;
    RemovedValues* m_removedValues;
    WriteLog m_log;
    Path m_path;
    Age m_age = Age::Old;
    /// How many accessors' copies the present value is inside.
    int m_copies = 0;
    /// Counts setter calls on the object itself; after each, any address may be stale.
    std::size_t m_setterCalls = 0;
};

/// Calls the property's validator, which it must have, and throws its refusal as a Failure.
void askValidator(const Property& property, void* owner, ObjectRef value);
/// Returns an empty container, an unset holder or the like, to move things into.
Value makeSpare(const Type& type);
/// Moves a value out. Invalid, with nothing taken, if the type cannot be moved.
Value moveOut(ObjectRef value);
void moveBack(ObjectRef value, Value& taken);

} // namespace inspeqt::detail
