#include "edit/targets/secrets.h"

#include "edit/handles/visiting.h"
#include "types/access.h"
#include "types/layout.h"
#include "types/reach.h"
#include "types/specifierkeys.h"
#include "values/capture.h"
#include "values/children.h"
#include "values/text/scalartext.h"
#include "values/text/valuetext.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

using Kind = PathStep::Kind;

constexpr std::string_view secretKey = keys::PasswordField;

PathStep stepToChild(const ValueTree& tree, std::size_t index)
{
    if (tree.form == TreeForm::Held)
        return PathStep::contents();
    if (tree.form == TreeForm::Elements)
        return PathStep::element(index);
    const TreeChildren entries(tree);
    const std::size_t position = index / entries.stride();
    const ValueTree& key = entries.key(position);
    if (key.form == TreeForm::Reference)
        return {Kind::Position, {}, position};
    return key.value.isValid() ? keyStep(key.value.ref(), position)
                               : PathStep{Kind::Literal, treeText(key, TextLevel::Nested), 0};
}

Secrecy atLevel(const Secrecy& outer, const ResolvedPath& resolved, std::size_t level)
{
    return outer.at([&] { return resolved.path[level - 1]; }, *resolved.levels[level].value.type(),
                    resolved.levels[level].property);
}

bool hasSecretIn(const ValueTree& tree, const Secrecy& secrecy)
{
    for (std::size_t i = 0; i < tree.children.size() && !secrecy.isSecret(); ++i) {
        if (hasSecretIn(tree.children[i], secrecy.ofChild(tree, i)))
            return true;
    }
    return secrecy.isSecret();
}

} // namespace

bool isSecret(const Metadata& metadata)
{
    return metadata.flag(secretKey);
}

Metadata asSecret(const Metadata& metadata)
{
    if (isSecret(metadata))
        return metadata;
    return Metadata(std::vector{Metadata::Entry{std::string(secretKey), {}}})
        .withFallback(metadata);
}

bool mayHoldSecret(const Type& type, UnknownMembers unknown)
{
    const auto marksSecret = [](const Type& part) {
        return isSecret(part.metadata())
            || std::ranges::any_of(part.properties(), [](const Property& property) {
                   return isSecret(property.metadata());
               });
    };
    return mayOwn(type, marksSecret, unknown);
}

bool isSecret(const PropertyHandle& handle)
{
    return holdsInAny(handle, Skip::SameField, [](const Visit& visit) {
        const Secrecy secrecy(visit.resolved);
        const ObjectRef content = innermost(visit.resolved.value());
        const auto inside = [] { return PathStep::contents(); };
        return secrecy.isSecret() || (content && secrecy.at(inside, *content.type()).isSecret());
    });
}

bool hasSecretInside(const PropertyHandle& handle)
{
    return holdsInAny(handle, Skip::Nothing, [](const Visit& visit) {
        const Secrecy secrecy(visit.resolved);
        return secrecy.mayCover(*visit.resolved.value().type())
            && hasSecretIn(captureForText(visit.root, visit.resolved), secrecy);
    });
}

bool hasSecretPath(const PropertyHandle& handle)
{
    return holdsInAny(handle, Skip::SameField, [](const Visit& visit) {
        const ResolvedPath& resolved = visit.resolved;
        Secrecy secrecy(*resolved.levels[0].value.type(), resolved.provider);
        for (std::size_t i = 0; i < resolved.path.size(); ++i) {
            if (resolved.path[i].kind != Kind::Key
                && secrecy.hidesKey(*resolved.levels[i].value.type(), resolved.path[i]))
                return true;
            secrecy = atLevel(secrecy, resolved, i + 1);
        }
        return false;
    });
}

Secrecy::Secrecy(const Type& type, const MetadataProvider* provider)
    : m_provider(provider)
    , m_isSecret(isMarked(type, nullptr))
{
}

Secrecy::Secrecy(const ResolvedPath& resolved)
    : Secrecy(*resolved.levels[0].value.type(), resolved.provider)
{
    for (std::size_t level = 1; level < resolved.levels.size(); ++level)
        *this = atLevel(*this, resolved, level);
}

/// A provider overrides the property, and the property its type.
bool Secrecy::isMarked(const Type& type, const Property* property) const
{
    const bool hasOwnPath =
        m_path.empty() || (m_path.back().kind != Kind::Contents && m_path.back().kind != Kind::Key);
    if (m_provider && hasOwnPath) {
        const Metadata provided = m_provider->providedAt(m_path, type, property);
        if (provided.contains(secretKey))
            return detail::isSecret(provided);
    }
    const bool isOwn = property && property->metadata().contains(secretKey);
    return detail::isSecret(isOwn ? property->metadata() : type.metadata());
}

bool Secrecy::mayCover(const Type& type) const
{
    if (m_isSecret || isScalar(type))
        return m_isSecret;
    const SecretSource* source = secretSourceOf(m_provider);
    if (m_provider && (!source || m_provider->hasCallback()))
        return true;
    return (source && source->at(m_path, {}).mayHoldSecret) || mayHoldSecret(type);
}

Secrecy Secrecy::at(FunctionRef<PathStep()> step, const Type& part, const Property* property) const
{
    Secrecy inner = *this;
    if (m_provider)
        inner.m_path.push_back(step());
    inner.m_isSecret = m_isSecret || inner.isMarked(part, property);
    return inner;
}

Secrecy Secrecy::ofMember(const Type& owner, const Property& property) const
{
    return at([&] { return PathStep::member(memberKey(owner, property)); }, property.type(),
              &property);
}

Secrecy Secrecy::ofChild(const ValueTree& tree, std::size_t index) const
{
    const ValueTree& child = tree.children[index];
    if (tree.form == TreeForm::Members)
        return ofMember(*tree.type, *child.property);
    if (TreeChildren(tree).stride() == 2 && index % 2 == 0)
        return at([] { return PathStep{Kind::Key, {}, 0}; }, *child.type);
    return at([&] { return stepToChild(tree, index); }, *child.type);
}

bool Secrecy::hidesKey(const Type& container, const PathStep& step) const
{
    if (!isKeyed(container))
        return false;
    const Type& key = *container.keyType();
    if (mayHoldSecret(key))
        return true;
    if (container.kind() == TypeKind::Set)
        return at([&] { return step; }, key).isSecret();
    const SecretSource* source = m_isSecret ? secretSourceOf(m_provider) : nullptr;
    return source ? !source->at(withStep(m_path, step), {}).isDeclared : m_isSecret;
}

void collectSecrets(const ValueTree& tree, const Secrecy& secrecy, std::vector<std::string>& texts)
{
    if (secrecy.isSecret() && tree.form == TreeForm::Scalar && isScalar(*tree.type)
        && tree.type->kind() != TypeKind::Bool)
        texts.push_back(scalarText(tree.value.ref()));
    for (std::size_t i = 0; i < tree.children.size(); ++i)
        collectSecrets(tree.children[i], secrecy.ofChild(tree, i), texts);
}

void dropSecrets(ValueTree& tree, const Secrecy& secrecy)
{
    const std::size_t stride = TreeChildren(tree).stride();
    std::vector<ValueTree> kept;
    kept.reserve(tree.children.size());
    for (std::size_t first = 0; first < tree.children.size(); first += stride) {
        const std::size_t last = first + stride - 1;
        const Secrecy inner = secrecy.ofChild(tree, last);
        if (inner.isSecret()
            || (tree.form == TreeForm::Entries && mayHoldSecret(*tree.type->keyType())))
            continue;
        dropSecrets(tree.children[last], inner);
        std::ranges::move(std::span(tree.children).subspan(first, stride),
                          std::back_inserter(kept));
    }
    if (tree.form == TreeForm::Held && kept.empty())
        tree.form = TreeForm::Keep;
    tree.children = std::move(kept);
}

void maskSecrets(ValueTree& tree, const Secrecy& secrecy)
{
    if (secrecy.isSecret()) {
        const Property* property = tree.property;
        tree = ValueTree::scalar(Value::of(std::string(secretMask)));
        tree.property = property;
    }
    // A map's value is found by its key, so that goes last.
    for (std::size_t i = tree.children.size(); i-- > 0;)
        maskSecrets(tree.children[i], secrecy.ofChild(tree, i));
}

} // namespace inspeqt::detail
