#pragma once

// Works out which rows lie under a row. The rows made here point at their parent, but are not yet
// its children. Sections come filled.

#include "model/inspectorcontext.h"
#include "model/row.h"

namespace inspeqt::detail {

/// A container with more elements than this shows them in nested ranges.
inline constexpr std::size_t rangeSize = 1000;

/// `contents` is what the row's handle holds now. The category filter is not applied.
Rows listChildren(Row& row, const Contents& contents, const InspectorContext& context);
/// The members that all the types have, in sections where that is due.
Rows listMembers(Row& row, const Contents& contents, const InspectorContext& context);
/// Gives elements or entries their overrides, and hides them or puts them in sections as those say.
Rows applyOverrides(Row& row, const Type& container, Rows rows);
/// The rows for what the row's handle holds, whatever that is. It may throw.
Rows listContents(Row& row, const Contents& contents, const InspectorContext& context);

/// A section for each part that all the groups have.
Rows listGroupParts(Row& row, const Contents& contents, const InspectorContext& context);
/// What the host offers for a part, or for the group. Each refreshes the panel once it has run.
std::vector<SectionAction> sectionActionsFor(const PropertyHandle& handle,
                                             const InspectorContext& context);

/// Whether an `EditCondition` is true in any object.
bool holdsSomewhere(std::string_view condition, const PropertyHandle& owner);

/// The nearest class that all of `types` are or derive from; the first, if there is none.
const Type& commonBase(const std::vector<const Type*>& types);

/// Appends the categories among the rows, each followed by those within it.
void collectCategories(const Rows& rows, Categories& categories);
/// Takes out of the root's rows those that the category filter hides.
void applyCategoryFilter(Rows& rows, const QStringList& filter);

/// Tells without listing whether a row has children.
bool canUnfold(const Row& row);

/// The steps of the handle as rows spell them; empty if it leads nowhere.
std::optional<Path> rowSteps(const PropertyHandle& handle);
/// A path as far as it leads, as rows spell it, and the rest of it.
struct PartialPath
{
    Path found;
    Path beyond;
};
/// Empty if the path does not parse, or there is no object.
std::optional<PartialPath> resolvePartly(const PropertyHandle& from, std::string_view path);

struct ElementPosition
{
    std::size_t position = 0;
    /// The first entry of its range, where finding the position has passed that.
    std::optional<PathStep> rangeStart;
};
/// Finds the element or entry at `step` in the container.
ElementPosition placeIn(const PropertyHandle& container, const PathStep& step);

} // namespace inspeqt::detail
