#pragma once

// What is secret. A `PasswordField`, from a property, a type, a metadata provider or a schema,
// covers all that is inside its value. Whatever shows, lists, searches or copies values asks here,
// and messages go through concealer.h.

#include "types/reach.h"
#include "values/valuetree.h"
#include "values/walk.h"

#include <inspeqt/propertyhandle.h>

namespace inspeqt::detail {

/// The text that is shown in place of a secret.
inline constexpr std::string_view secretMask = "********";

/// Whether specifiers from metadataAt() mark a secret.
IQ_REFLECTION_EXPORT bool isSecret(const Metadata& metadata);
IQ_REFLECTION_EXPORT Metadata asSecret(const Metadata& metadata);
/// Whether the type, or anything that it may own, is declared secret.
IQ_REFLECTION_EXPORT bool mayHoldSecret(const Type& type,
                                        UnknownMembers unknown = UnknownMembers::Anything);

// Each of these is true if it holds in any of the objects.

IQ_REFLECTION_EXPORT bool isSecret(const PropertyHandle& handle);
/// The value is a secret, or has one inside now.
IQ_REFLECTION_EXPORT bool hasSecretInside(const PropertyHandle& handle);
/// The path contains a secret, as the key of an entry in a secret map is.
IQ_REFLECTION_EXPORT bool hasSecretPath(const PropertyHandle& handle);

/// Whether one value is secret. A walk derives the Secrecy of each child from that of its parent.
class IQ_REFLECTION_EXPORT Secrecy
{
public:
    /// For a root object of this type.
    explicit Secrecy(const Type& type, const MetadataProvider* provider = nullptr);
    /// For the value at `resolved`.
    explicit Secrecy(const ResolvedPath& resolved);

    bool isSecret() const { return m_isSecret; }
    /// False if nothing in a value of this type can be secret here.
    bool mayCover(const Type& type) const;

    /// Returns that of a child. `step` is called only if a provider has to be asked.
    Secrecy at(FunctionRef<PathStep()> step, const Type& part,
               const Property* property = nullptr) const;
    Secrecy ofMember(const Type& owner, const Property& property) const;
    /// Returns that of `tree.children[index]`, where this is that of `tree`.
    Secrecy ofChild(const ValueTree& tree, std::size_t index) const;
    /// Whether the key that `step` names in this container is itself secret.
    bool hidesKey(const Type& container, const PathStep& step) const;

private:
    bool isMarked(const Type& type, const Property* property) const;

    const MetadataProvider* m_provider;
    /// Kept only for a provider.
    Path m_path;
    bool m_isSecret = false;
};

// In these, `secrecy` is that of the tree's root.

/// Adds the text of each secret scalar.
void collectSecrets(const ValueTree& tree, const Secrecy& secrecy, std::vector<std::string>& texts);
/// Removes the members, elements and entries that are secret.
IQ_REFLECTION_EXPORT void dropSecrets(ValueTree& tree, const Secrecy& secrecy);
/// Puts the mask in the place of each secret. The tree is then good only for its text.
void maskSecrets(ValueTree& tree, const Secrecy& secrecy);

} // namespace inspeqt::detail
