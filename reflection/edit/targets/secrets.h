#pragma once

// What is secret. A `PasswordField`, from a property, a type, a metadata provider or a schema,
// covers all that is inside its value. Whatever shows, lists, searches or copies values asks here,
// and messages go through concealer.h.

#include "values/valuetree.h"
#include "values/walk.h"

#include <inspeqt/propertyhandle.h>

namespace inspeqt::detail {

/// What plain text has in the place of a secret.
inline constexpr std::string_view secretMask = "********";

/// Marks the secrets of one object by their paths, as a schema does.
class SecretSource
{
public:
    struct Answer
    {
        bool isSecret = false;
        /// The value is one, or may have one inside.
        bool mayHoldSecret = false;
        /// The source itself names the path's last key, which therefore gives nothing away.
        bool isDeclared = false;
    };

    SecretSource() = default;
    SecretSource(const SecretSource&) = delete;
    SecretSource& operator=(const SecretSource&) = delete;
    virtual ~SecretSource() = default;

    /// True while it marks nothing.
    virtual bool isEmpty() const = 0;
    /// Without an object, the answer holds for any values that one could have.
    virtual Answer at(std::span<const PathStep> path, ObjectRef object) const = 0;
    /// Whether a member of this name is, anywhere, a secret or the holder of one.
    virtual Answer named(const std::string& name) const = 0;
};

/// Null unless the target has a source that marks something.
IQ_REFLECTION_EXPORT const SecretSource* secretSourceOf(const TargetData* target);
/// Whether providedMetadata() may have something to say.
bool hasProvider(const TargetData& target);

/// For the specifiers that metadataAt() gives.
IQ_REFLECTION_EXPORT bool isSecret(const Metadata& metadata);
IQ_REFLECTION_EXPORT Metadata asSecret(const Metadata& metadata);
/// Whether the type, or anything that it may own, is declared secret.
IQ_REFLECTION_EXPORT bool mayHoldSecret(const Type& type);

// Each of these is true if it holds in any of the objects.

IQ_REFLECTION_EXPORT bool isSecret(const PropertyHandle& handle);
/// The value is a secret, or has one inside now.
IQ_REFLECTION_EXPORT bool hasSecretInside(const PropertyHandle& handle);
/// The path spells a secret, as that of an entry in a secret map does.
IQ_REFLECTION_EXPORT bool hasSecretPath(const PropertyHandle& handle);

/// Whether one value is secret. A walk takes it along from each value to its parts.
class IQ_REFLECTION_EXPORT Secrecy
{
public:
    /// Of a root of this type.
    explicit Secrecy(const Type& type, const TargetData* provider = nullptr);
    /// Of the trail's end.
    explicit Secrecy(const ResolvedPath& resolved);

    bool isSecret() const { return m_isSecret; }
    /// False if nothing in a value of this type can be secret here.
    bool mayCover(const Type& type) const;

    /// Of a part. `step` is called only if a provider has to be asked.
    Secrecy at(FunctionRef<PathStep()> step, const Type& part,
               const Property* property = nullptr) const;
    Secrecy ofMember(const Type& owner, const Property& property) const;
    /// Of `tree.children[index]`, where this is of `tree`.
    Secrecy ofChild(const ValueTree& tree, std::size_t index) const;
    /// Whether the step into this container spells a secret.
    bool hidesKey(const Type& container, const PathStep& step) const;

private:
    bool isMarked(const Type& type, const Property* property) const;

    const TargetData* m_provider;
    /// Kept only for a provider.
    Path m_path;
    bool m_isSecret = false;
};

// In these, `secrecy` is that of the tree's top.

/// Adds the text of each secret scalar.
void collectSecrets(const ValueTree& tree, const Secrecy& secrecy, std::vector<std::string>& texts);
/// Removes the members, elements and entries that are secret.
IQ_REFLECTION_EXPORT void dropSecrets(ValueTree& tree, const Secrecy& secrecy);
/// Puts the mask in the place of each secret. The tree is then good only for its text.
void maskSecrets(ValueTree& tree, const Secrecy& secrecy);

} // namespace inspeqt::detail
