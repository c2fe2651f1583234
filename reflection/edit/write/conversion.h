#pragma once

// Turns C++ values into the trees that assign them.

#include "values/objectgraph.h"
#include "values/valuetree.h"

namespace inspeqt::detail {

/// Returns the tree that assigns `source` at `resolved`, converting where the types differ and
/// nothing is lost but a real's last digits. A null source unsets. Throws Failure.
ValueTree treeFromValue(const Root& root, const ResolvedPath& resolved, ObjectRef source);

/// Returns the tree that makes a reference of this type point at `pointee`. Throws Failure.
ValueTree treeFromPointee(const Root& root, const Type& pointer, Pointee pointee);

/// Returns the tree that gives the holder at `resolved` a default `content`, with those members of
/// its present content that have the same name and type.
ValueTree treeForContentType(const Root& root, const ResolvedPath& resolved, const Type& content);

/// For CopyOptions::locate: finds pointees in the graph's root.
std::function<std::optional<Path>(ObjectRef)> locatorIn(ObjectGraph& graph);

} // namespace inspeqt::detail
