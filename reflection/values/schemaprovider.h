#pragma once

// The type of an untyped document says only that it is JSON. Its schema says the rest through this
// interface, so that the core and the panel do not depend on JSON Schema.

#include "values/valuetree.h"
#include "values/walk.h"

#include <inspeqt/result.h>

namespace inspeqt::detail {

/// Describes the values of one object by their paths. Each call is about the value at `resolved`,
/// only reads, and may throw Failure.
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
        /// The form allows a single value, so it needs no editor.
        bool isConstant = false;
    };

    SchemaProvider() = default;
    SchemaProvider(const SchemaProvider&) = delete;
    SchemaProvider& operator=(const SchemaProvider&) = delete;
    virtual ~SchemaProvider() = default;

    /// True while there is no schema. A Root then leaves the provider out.
    virtual bool isEmpty() const { return false; }

    /// Returns specifiers, which override the type's own.
    virtual Metadata metadata(const ResolvedPath& resolved) const = 0;
    /// Returns the choices to offer for a string.
    virtual std::vector<std::string> options(const ResolvedPath& resolved) const = 0;
    /// Whether the variant may be given this type.
    virtual bool allowsContent(const ResolvedPath& resolved, const Type& content) const = 0;
    /// Throws Failure if the tree may not be written there.
    virtual void checkWrite(const ResolvedPath& resolved, const ValueTree& tree) const = 0;

    /// Returns the value for typed text, where the schema reads it differently from value text.
    virtual std::optional<ValueTree> readText(const ResolvedPath& resolved,
                                              std::string_view text) const = 0;
    /// Returns the schema's default, if it has one.
    virtual std::optional<ValueTree> defaultValue(const ResolvedPath& resolved) const = 0;
    /// Returns the initial value for a variant that is given this type.
    virtual std::optional<ValueTree> newContent(const ResolvedPath& resolved,
                                                const Type& content) const = 0;
    /// Returns the initial value for a new element or entry of the container.
    virtual std::optional<ValueTree> newChild(const ResolvedPath& resolved,
                                              const PathStep& step) const = 0;

    /// The members that are described, in the order of their description.
    virtual std::vector<Member> members(const ResolvedPath& resolved) const = 0;
    /// Empty where there is nothing to choose.
    virtual std::vector<Form> forms(const ResolvedPath& resolved) const = 0;
    /// Returns the value converted to one of forms(), keeping as much of it as fits.
    virtual ValueTree inForm(const ResolvedPath& resolved, std::size_t index) const = 0;

    /// Validates the whole object, and returns a failure for each problem.
    virtual std::vector<Result> problems(const Root& root) const = 0;
};

} // namespace inspeqt::detail
