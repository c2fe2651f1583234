#pragma once

// Makes sure that an edit which is made later cannot hit another element.

#include "edit/undo/pathcheck.h"
#include "edit/write/objectplace.h"

#include <map>

namespace inspeqt::detail {

struct ElementMark;

/// Notes what a path means.
struct PathAnchor
{
    /// Notes the object as it is now.
    void take();
    /// Throws Failure unless the path still means the same.
    void check(bool comparesElements = true) const;

    Target target;
    Path path;
    ElementRange range;
    /// It is for an operation that depends on the size of the container at the path's end.
    bool countsChildren = false;
    std::optional<PathShape> shape = {};
    /// Set while its edit is pending, the outermost first.
    std::vector<std::shared_ptr<ElementMark>> marks = {};
};

/// An edit changes an element's fingerprint, but not which element it is. So the pending edits in
/// one element share a mark, which is renewed once for all of them.
class ElementMarks
{
public:
    using List = std::vector<std::shared_ptr<ElementMark>>;

    /// Gives the anchor the marks of its elements.
    void share(PathAnchor& anchor);
    /// Before a write: the marks of the elements on its path that are still where they were.
    List intactAlong(const Target& target, const Path& path);
    /// After that write.
    static void renew(const List& marks);
    /// After an assignment that came unannounced: renews the marks of the elements on its path that
    /// have changed no more than such assignments explain.
    void followAssignment(const Target& target, const Path& path);

private:
    /// Calls `visit` with each mark on the path, and the rest of the path.
    void
    visitAlong(const Target& target, const Path& path,
               FunctionRef<void(const std::shared_ptr<ElementMark>&, const std::string&)> visit);

    /// By the innermost place of each.
    std::multimap<ObjectPlace, std::weak_ptr<ElementMark>> m_marks;
};

} // namespace inspeqt::detail
