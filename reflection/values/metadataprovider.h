#pragma once

// Specifiers that belong to a place in one object, and not to a type or a property.

#include "values/path.h"

#include <inspeqt/objectref.h>

namespace inspeqt::detail {

/// Marks the secrets of one object by their paths, as a schema does.
class SecretSource
{
public:
    struct Answer
    {
        bool isSecret = false;
        /// The value is a secret, or may have one inside.
        bool mayHoldSecret = false;
        /// The schema itself names the path's last key, so showing that key gives nothing away.
        bool isDeclared = false;
    };

    SecretSource() = default;
    SecretSource(const SecretSource&) = delete;
    SecretSource& operator=(const SecretSource&) = delete;
    virtual ~SecretSource() = default;

    /// True while it marks nothing.
    virtual bool isEmpty() const = 0;
    /// With a null `object`, the answer holds for any values that the object could have.
    virtual Answer at(std::span<const PathStep> path, ObjectRef object) const = 0;
    /// Whether a member of this name, at any path, is a secret or holds one.
    virtual Answer named(const std::string& name) const = 0;
};

/// Gives the specifiers that the host's callback, or a SecretSource, adds at a path.
class IQ_REFLECTION_EXPORT MetadataProvider
{
public:
    /// `property` is null unless the path ends at a member.
    virtual Metadata providedAt(std::span<const PathStep> path, const Type& type,
                                const Property* property) const = 0;
    /// Null unless there is a source that marks something.
    virtual const SecretSource* secretSource() const = 0;
    /// Whether the host has set a callback, which may say anything of any path.
    virtual bool hasCallback() const = 0;

protected:
    ~MetadataProvider() = default;
};

/// As secretSource(), for a provider that may be null.
inline const SecretSource* secretSourceOf(const MetadataProvider* provider)
{
    return provider ? provider->secretSource() : nullptr;
}

} // namespace inspeqt::detail
