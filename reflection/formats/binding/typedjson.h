#pragma once

// Between JSON and a ValueTree. docs/file-format.md describes the format.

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

/// The step to the entry with this key. Its text is the key's value text.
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

/// A polymorphic pointer's content that is no struct has no room for a "$type", and is wrapped as a
/// variant's is.
inline bool namesContentOutside(const Type& holder, const Type& content)
{
    return isPolymorphicPointer(holder) && content.kind() != TypeKind::Struct;
}

/// Whether loading one of its properties may change another.
bool runsUserCode(const Type& type);

/// How a text that will be saved again is read: it may keep what an object cannot.
struct DocumentReading
{
    JsonMisfits misfits = JsonMisfits::Fail;
    /// The members that count as misfits, by path, each with the cause.
    std::map<std::string, std::string> refused;
    /// Is told about how many bytes have been read. It may throw LoadAborted.
    JsonTree::Progress progress;
    bool tracesOrigin = true;
};

struct TypedContent
{
    /// Unfit for loading if `outcome` is a failure.
    ValueTree tree;
    /// Only where it is traced.
    SourceMap origin;
    /// The first fault, and as warnings all else that was found.
    Result outcome;
};

/// Checks all of the text against the type. Throws for a later version of the format, and for
/// an object past its ObjectLimit.
TypedContent readTyped(JsonValue root, const Type& type, const DocumentReading* document = nullptr);

/// Parts of a tree.
using TreeParts = std::unordered_set<const ValueTree*>;

/// The JSON of a captured value, for writeJson(). What has not changed since `origin` was linked is
/// as the text has it or leaves it out, unless it is among the `toRewrite`. Adds a warning to
/// `outcome` for each thing that a file cannot hold.
JsonSlot typedDocument(const ValueTree& tree, const SourceMap& origin, const TreeParts& toRewrite,
                       Result& outcome);
/// The same for a value that no text has.
JsonItem typedItem(const ValueTree& tree);

/// Reads into the target's object, and adds the content's warnings.
Result loadContent(TypedContent& content, const Target& target);
/// Runs `work`, which may throw, and hands its outcome on as toJson() does.
std::string reportedText(Result* outcome, const Target& target,
                         FunctionRef<std::string(Result&)> work);

} // namespace inspeqt::detail
