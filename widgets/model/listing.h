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
/// Returns rows for the members that all of `contents.types` have, in their sections.
Rows listMembers(Row& row, const Contents& contents, const InspectorContext& context);
/// Sets `headingToggle` on the row of a struct that has not been listed.
void findHeadingToggle(Row& row, const InspectorContext& context);
/// Gives elements or entries the metadata provider's specifiers, which may hide or group them.
Rows applyOverrides(Row& row, const Type& container, Rows rows);
/// Returns the rows for a value of any kind. Unlike listChildren(), it may throw.
Rows listContents(Row& row, const Contents& contents, const InspectorContext& context);

/// A section for each part that all the groups have, or with `showsPartialRows` that any has.
Rows listGroupParts(Row& row, const Contents& contents, const InspectorContext& context);
/// Returns the host's actions for a part or for the whole group; none while read-only.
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

/// Returns the handle's path without the steps into holders; none if it leads nowhere.
std::optional<Path> rowSteps(const PropertyHandle& handle);
/// A path split into the steps that exist, spelled as by rowSteps(), and the rest.
struct PartialPath
{
    Path found;
    Path beyond;
};
/// Empty if the path does not parse, or there is no object.
std::optional<PartialPath> resolvePartly(const InspectorContext& context, std::string_view path);

struct ElementPosition
{
    std::size_t position = 0;
    /// The key of the first entry in the same range, if the walk has passed it.
    std::optional<PathStep> rangeStart;
};
/// Finds the element or entry at `step` in the container.
ElementPosition placeIn(const PropertyHandle& container, const PathStep& step);

} // namespace inspeqt::detail
