#pragma once

// Between JSON and a ValueTree. docs/file-format.md describes the format.

#include "expression/valuetext.h"
#include "formats/keptmembers.h"

namespace inspeqt::detail {

/// The keys that the format itself uses. A key of the user's that starts with `$` has it doubled.
namespace keyword {
inline constexpr std::string_view type = "$type";
inline constexpr std::string_view value = "$value";
inline constexpr std::string_view reference = "$ref";
inline constexpr std::string_view bytes = "$bytes";
} // namespace keyword

/// The step to the entry with this key. Its text is the key's value text.
inline PathStep entryStep(const ValueTree& key)
{
    const bool isString = key.type->kind() == TypeKind::String;
    return {isString ? PathStep::Kind::String : PathStep::Kind::Literal, treeText(key), 0};
}

struct TypedContent
{
    /// Unfit for loading if `outcome` is a failure.
    ValueTree tree;
    KeptMembers kept;
    /// The first fault, and as warnings all else that was found.
    Result outcome;
};

/// The class that a document names, which must be `expected` or derive from it. Without a name it
/// is `expected`, which may be null. Throws Failure.
const Type& documentType(JsonValue root, const Type* expected);

/// Checks all of the document against the type.
TypedContent readTyped(JsonValue root, const Type& type);

/// Adds a warning to `outcome` for each thing that is left out. Throws Failure past a limit.
std::string writeTyped(const ValueTree& tree, const KeptMembers& kept, std::string_view lineEnd,
                       Result& outcome);

} // namespace inspeqt::detail
