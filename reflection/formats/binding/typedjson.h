#pragma once

// Converts between the JSON of a typed file and a ValueTree. docs/file-format.md has the format.

#include "formats/binding/sourcemap.h"
#include "formats/json/jsonitem.h"
#include "values/text/valuetext.h"

#include <inspeqt/json.h>

#include <unordered_set>

namespace inspeqt::detail {

/// The keys that the format itself uses. A key of the user's that starts with `$` has it doubled.
namespace keyword {
inline constexpr std::string_view type = "$type";
inline constexpr std::string_view value = "$value";
inline constexpr std::string_view reference = "$ref";
inline constexpr std::string_view bytes = "$bytes";
inline constexpr std::string_view version = "$version";
} // namespace keyword

/// Returns the step to the entry with this key. Its text is the key's value text.
inline PathStep entryStep(const ValueTree& key)
{
    const bool isString = key.type->kind() == TypeKind::String;
    return {isString ? PathStep::Kind::String : PathStep::Kind::Literal, treeText(key), 0};
}

/// Looks through pointers, optionals and variants.
inline const ValueTree& innermostOf(const ValueTree& tree)
{
    return tree.form == ValueTree::Form::Held ? innermostOf(tree.children.front()) : tree;
}

/// Whether the content is written as `{"$type": ..., "$value": ...}`, like a variant's. That is so
/// for a polymorphic pointer's content that is no struct, and has no room for a "$type".
inline bool namesContentOutside(const Type& holder, const Type& content)
{
    return isPolymorphicPointer(holder) && content.kind() != TypeKind::Struct;
}

/// Whether the type has a setter or a change hook, so that loading one property may change another.
bool runsUserCode(const Type& type);

/// The options for reading a document, whose text may keep what an object cannot.
struct DocumentReadOptions
{
    JsonMisfits misfits = JsonMisfits::Fail;
    /// The members that count as misfits, by path, each with the cause.
    std::map<std::string, std::string> refused;
    /// Is told about how many bytes have been read. It may throw LoadAborted.
    JsonTree::Progress progress;
    bool buildsSourceMap = true;
};

/// What readTyped() makes of a text.
struct TypedContent
{
    /// Unfit for loading if `outcome` is a failure.
    ValueTree tree;
    /// Empty unless the DocumentReadOptions asks for it.
    SourceMap sourceMap;
    /// The first error, with every other problem as a warning.
    Result outcome;
};

/// Checks all of the text against the type. Throws for a later version of the format, and for
/// an object past its ObjectLimit. A dynamic struct has the members that it has in `destination`,
/// and else those of a new one.
TypedContent readTyped(JsonValue root, const Type& type,
                       const DocumentReadOptions* document = nullptr,
                       const Target& destination = {});

/// Some of the nodes of one ValueTree.
using TreeNodes = std::unordered_set<const ValueTree*>;

/// Returns the JSON of a captured value, for writeJson(). What has not changed since the source map
/// was linked is as the text has it or leaves it out, unless it is in `toRewrite`. Adds a warning
/// to `outcome` for each thing that a file cannot hold.
JsonSlot typedDocument(const ValueTree& tree, const SourceMap& sourceMap,
                       const TreeNodes& toRewrite, Result& outcome);
/// The same for a value that no text has.
JsonItem typedItem(const ValueTree& tree);

/// Writes the content into the target's object, and returns the warnings of both steps.
Result loadContent(TypedContent& content, const Target& target);
/// Returns the text that `work` makes; empty if it throws. The failure or the warnings go to
/// `outcome` without their secrets, or else to standard error.
std::string reportedText(Result* outcome, const Target& target,
                         FunctionRef<std::string(Result&)> work);

} // namespace inspeqt::detail
