#pragma once

// Checks that a path still leads to the value that an edit wrote.

#include "edit/undo/fingerprint.h"
#include "values/walk.h"

namespace inspeqt::detail {

/// Elements of an array, from `index` on.
struct ElementRange
{
    std::size_t index = 0;
    std::size_t count = 0;
};

/// The size of each container, the identity of each pointee and the fingerprint of each element
/// along a path. While they hold, the path still means what it meant.
class PathShape
{
public:
    PathShape() = default;
    /// `range` is what an operation would take out of the array at the path's end, or move.
    PathShape(const Root& root, const Path& path, ElementRange range = {});

    /// Throws Failure, which says what the host has changed, unless `now` has the same sizes and
    /// pointees.
    void checkSameAs(const PathShape& now, const Path& path) const;
    /// Throws Failure unless each element is recognised. `other` is the shape on the other side of
    /// the edit. Those in `known` are passed over, and the others join it.
    void checkElements(const Root& root, const Path& path, const PathShape& other,
                       std::set<std::string>& known) const;
    bool hasElements() const { return !m_elements.empty(); }
    /// Whether the range, if there is one that matters, holds the elements with this fingerprint.
    bool hasRange(const Fingerprint& fingerprint) const;
    /// How many of the path's steps could be walked.
    std::size_t depth() const { return m_levels.size() - (m_isWhole ? 1 : 0); }
    /// Keeps what it knows of the first `depth` steps.
    void truncate(std::size_t depth);
    /// Forgets what has no bearing on where the path leads: the sizes of containers that it enters
    /// by key, and, unless `keepsEnd`, the size of what it ends at and what a named value holds.
    void keepRouteOnly(const Path& path, bool keepsEnd);
    /// The lengths of the paths to its elements, the outermost first.
    std::vector<std::size_t> elementDepths() const;
    /// In how many children the innermost element is another in `now`. None if they do not compare.
    std::optional<std::size_t> changedChildren(const PathShape& now) const;
    /// Whether no pointer that owns nothing lies on the path, after that many steps.
    bool isOwnedBelow(std::size_t depth) const;

    /// Compares the sizes and the pointees.
    bool operator==(const PathShape& other) const { return m_levels == other.m_levels; }

private:
    struct Level
    {
        const Type* own = nullptr;
        const Type* type = nullptr; ///< Of what a holder holds.
        std::size_t size = 0;
        /// A path in the root, or else an address, which these two tell from a reused one.
        std::string pointee;
        std::weak_ptr<const void> owner;
        std::shared_ptr<const Lifetime> lifetime;

        bool holdsSameAs(const Level& other) const;
        bool operator==(const Level& other) const
        {
            return size == other.size && holdsSameAs(other);
        }
    };
    struct Element
    {
        /// That of its array, or of the unique pointer that owns it.
        std::size_t level = 0;
        Fingerprint fingerprint;
    };

    void noteLevel(const Root& root, const ResolvedPath::Level& walked);
    bool recognises(const ResolvedPath& resolved, const Element& element,
                    const PathShape& other) const;
    bool recognisesRange(ObjectRef array) const;

    std::vector<Level> m_levels;
    std::vector<Element> m_elements;
    /// False if the path led nowhere.
    bool m_isWhole = true;
    ElementRange m_range;
    Fingerprint m_rangeFingerprint;
};

/// Returns the fingerprint of one element; of several, one that holds only while none of them
/// changes.
Fingerprint fingerprintOfRange(ObjectRef array, ElementRange range);

} // namespace inspeqt::detail
