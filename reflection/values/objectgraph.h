#pragma once

// Finds what the pointers in an object point at. A value's home is the path by which the root owns
// it.

#include "values/walk.h"

namespace inspeqt::detail {

/// A raw or weak pointer under a root, and the thing under the same root that it points at.
struct Link
{
    Path slot;
    Path target;
    /// What the pointer held when it was last seen, if that is known.
    const void* address = nullptr;
    /// A weak pointer follows its pointee, and is in nobody's way when that is removed.
    bool isWeak = false;
    /// Set where the pointee has an allocation of its own, and so stays wherever its owner goes.
    ObjectRef allocated = {};
};

/// A raw pointer under a root to something that the root does not own.
struct OutsidePointer
{
    /// For a key, its container.
    Path slot;
    bool isKey = false;
    ObjectRef pointee;
};

/// Finds where the things that pointers point at live. A shared pointee lives at the first pointer
/// to it that is `Instanced`, or else at the first of all. It looks only when it is first asked,
/// and is good until the object changes.
class IQ_REFLECTION_EXPORT ObjectGraph
{
public:
    enum class Scope { Everything, Saved };
    enum class Slot { Value, Key };

    explicit ObjectGraph(const Root& root, Scope scope = Scope::Everything);

    /// The canonical path of the pointee; null if the root does not own it.
    const Path* homeOf(ObjectRef pointee);
    /// Whether the root owns the object. Unlike the other calls, it follows no raw pointer.
    bool owns(ObjectRef object);
    /// The pointers that are values, or those that are keys; a key's slot is its container.
    std::vector<Link> links(Slot kind);
    std::vector<OutsidePointer> outsidePointers();
    /// The paths of up to `limit` things that a pointer of this type could point at.
    std::vector<Path> candidates(const Type& pointer, std::size_t limit) const;

private:
    using Place = std::pair<const void*, const Type*>;

    struct Watcher
    {
        Slot kind;
        Link link;
        Place place;
    };

    const Root& root();
    const std::vector<Watcher>& watchers();
    void findPointers();
    void findHomes();
    void indexAll(const Type& type);

    Root m_root;
    Scope m_scope;
    bool m_isWidened = false;
    bool m_hasLooked = false;
    int m_searches = 0;
    std::set<const Type*> m_indexed;
    std::vector<Watcher> m_watchers;
    std::set<Place> m_allocated;
    std::map<Place, std::optional<Path>> m_homes;
};

/// Returns the first `length` steps of `resolved`, with a value behind a reference named by its
/// home.
Path homePath(const Root& root, const ResolvedPath& resolved, std::size_t length);

/// A pointer's new value: what it should point at, and for a shared one who owns that.
struct Pointee
{
    ObjectRef object;
    std::shared_ptr<const void> owner;
    /// The pointer that holds the object, if one does.
    ObjectRef holder;
};

/// Returns the object at `path`, as a pointer of this type would see it. Throws Failure.
Pointee findPointee(const Root& root, const Path& path, const Type& pointer);
/// Returns whether the pointer changed. Throws Failure if it cannot point there.
bool setPointee(ObjectRef pointer, const Pointee& pointee);
/// The address in a pointer. Unlike contentOf(), it is safe while the pointer dangles.
const void* pointerAddress(ObjectRef pointer);

} // namespace inspeqt::detail
