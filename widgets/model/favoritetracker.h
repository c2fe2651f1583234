#pragma once

#include "edit/undo/elementtracker.h"
#include "values/path.h"

#include <inspeqt/editsession.h>

namespace inspeqt::detail {

class PathRemap;

/// Keeps the favourites that lie in arrays on their elements in the first selected object, whoever
/// moves those.
class FavoriteTracker
{
public:
    /// Forgets the elements, unless the first object is the same as before.
    void select(const EditSession& session);
    void forget() { m_favorites.clear(); }

    /// Corrects the paths, takes out those whose elements are gone, and puts back those whose
    /// elements have returned.
    void update(const EditSession& session, std::vector<std::string>& favorites);

    /// Call these for the panel's own changes, with the path as rowSteps() spells it.
    void noteAssignment(const std::string& path);
    void noteOperation(const std::string& path, const PathRemap& remap);

private:
    struct Favorite
    {
        /// False if an element on the way is gone.
        bool find(const EditSession& session);

        Path steps;
        /// One for each step.
        std::vector<ElementTracker> trackers;
        bool isGone = false;
    };

    std::vector<Favorite> m_favorites;
    std::pair<const void*, const Type*> m_object;
};

} // namespace inspeqt::detail
