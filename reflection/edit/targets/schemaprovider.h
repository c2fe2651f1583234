#pragma once

// A document's type says only that it is JSON. Its schema says the rest, through this interface, so
// that the pipeline and the panel know nothing of schemas.

#include "values/valuetree.h"
#include "values/walk.h"

#include <inspeqt/result.h>

namespace inspeqt::detail {

/// Describes the values of one object by where they are. Each call is about the value at the end of
/// the trail, reads only, and may throw Failure.
class SchemaProvider
{
public:
    /// A member that an object may have.
    struct Member
    {
        std::string key;
        Metadata metadata;
        bool isPresent = false;
        bool isRequired = false;
    };
    /// One of the shapes that a value may take.
    struct Form
    {
        std::string label;
        std::string toolTip;
        bool isCurrent = false;
        /// The form is one value, which needs no editor.
        bool isConstant = false;
    };

    SchemaProvider() = default;
    SchemaProvider(const SchemaProvider&) = delete;
    SchemaProvider& operator=(const SchemaProvider&) = delete;
    virtual ~SchemaProvider() = default;

    /// True while it has nothing to say. Roots and trails then have no guide.
    virtual bool isEmpty() const { return false; }

    /// Specifiers, which go over the type's own.
    virtual Metadata metadata(const ResolvedPath& resolved) const = 0;
    /// The texts that a string is offered.
    virtual std::vector<std::string> options(const ResolvedPath& resolved) const = 0;
    /// Whether the variant may be given this type.
    virtual bool allowsContent(const ResolvedPath& resolved, const Type& content) const = 0;
    /// Throws Failure if the tree may not be written there.
    virtual void review(const ResolvedPath& resolved, const ValueTree& tree) const = 0;

    /// What typed text means, where that is not its usual reading.
    virtual std::optional<ValueTree> readText(const ResolvedPath& resolved,
                                              std::string_view text) const = 0;
    /// A tree for the trail's last value.
    virtual std::optional<ValueTree> defaultValue(const ResolvedPath& resolved) const = 0;
    /// What the variant starts with when it is given this type.
    virtual std::optional<ValueTree> newContent(const ResolvedPath& resolved,
                                                const Type& content) const = 0;
    /// What a new element or entry of the container starts with.
    virtual std::optional<ValueTree> newPart(const ResolvedPath& resolved,
                                             const PathStep& step) const = 0;

    /// The members that are described, in the order of their description.
    virtual std::vector<Member> members(const ResolvedPath& resolved) const = 0;
    /// Empty where there is nothing to choose.
    virtual std::vector<Form> forms(const ResolvedPath& resolved) const = 0;
    /// The value in one of forms(), with as much of the present one as fits.
    virtual ValueTree inForm(const ResolvedPath& resolved, std::size_t index) const = 0;

    /// What is wrong with the whole object now, each with its path.
    virtual std::vector<Result> problems(const Root& root) const = 0;
};

} // namespace inspeqt::detail
