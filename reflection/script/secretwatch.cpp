#include "script/secretwatch.h"

#include "base/characters.h"
#include "edit/targets/concealer.h"
#include "types/reach.h"
#include "values/capture.h"
#include "values/text/scalartext.h"
#include "values/text/valuetext.h"

#include <algorithm>
#include <set>

namespace inspeqt::detail {
namespace {

using Names = std::set<std::string>;

/// Returns the words and the quoted keys of the source. It uses no lexer, as the source may not
/// compile.
Names namesIn(std::string_view source)
{
    Names names;
    const auto isInName = [](char byte) { return isDigit(byte) || startsName(byte); };
    for (std::size_t start = 0; start < source.size(); ++start) {
        const std::string_view rest = source.substr(start);
        if (rest[0] == '"' || rest[0] == '\'')
            names.emplace(rest.substr(1, rest.find(rest[0], 1) - 1));
        const auto length =
            static_cast<std::size_t>(std::ranges::find_if_not(rest, isInName) - rest.begin());
        if (length == 0)
            continue;
        // A property may be spelled as its member is in the class.
        const std::string_view name = rest.substr(0, length);
        names.emplace(name);
        names.emplace(name.starts_with("m_") ? name.substr(2)
                                             : name.substr(0, name.find_last_not_of('_') + 1));
        start += length - 1;
    }
    return names;
}

enum class Containers { Count, DoNotCount };

bool hasSecretNamed(const Type& type, const Names& names, Containers containers)
{
    for (const Property& property : type.properties()) {
        if (names.contains(property.name())
            && (Secrecy(type).ofMember(type, property).isSecret()
                || (containers == Containers::Count
                    && mayHoldSecret(property.type(), UnknownMembers::AsWhenNew))))
            return true;
    }
    return std::ranges::any_of(type.functions(), [&](const Function* function) {
        return names.contains(function->name()) && mayHoldSecret(function->parameterType());
    });
}

/// Whether the value has a secret that its type does not tell of, in a dynamic struct.
bool hasDynamicSecret(const Root& root, const ResolvedPath& resolved)
{
    const Type& type = *resolved.value().type();
    const auto isUntold = [](const Type& part) {
        return isDynamicStruct(part) && declaredTypeOf(part) == part;
    };
    bool hasNone = !mayOwn(type, isUntold);
    if (!hasNone)
        tryRun([&] { hasNone = secretsAt(root, resolved).empty(); });
    return !hasNone;
}

bool anyNameIsSecret(const Names& names, const Root& root, const ResolvedPath& resolved,
                     Containers containers)
{
    const Secrecy secrecy(resolved);
    const Type& self = *resolved.value().type();
    const SecretSource* source = secretSourceOf(resolved.provider);
    for (const std::string& name : names) {
        const Property* own = self.findProperty(name);
        const SecretSource::Answer answer = source ? source->named(name) : SecretSource::Answer();
        if ((own && secrecy.ofMember(self, *own).isSecret()) || answer.isSecret
            || (containers == Containers::Count && answer.mayHoldSecret))
            return true;
    }
    const auto isNamedIn = [&](const Type& type) {
        return hasSecretNamed(type, names, containers);
    };
    return secrecy.isSecret() || mayOwn(self, isNamedIn, UnknownMembers::AsWhenNew)
        || hasDynamicSecret(root, resolved);
}

bool spellsSecret(std::string_view text, const Root& root, const ResolvedPath& resolved)
{
    return std::ranges::any_of(secretsAt(root, resolved), [&](const std::string& secret) {
        const std::string quoted = quote(secret);
        return containsSecret(text, secret)
            || containsSecret(text, quoted.substr(1, quoted.size() - 2));
    });
}

} // namespace

void SecretWatch::noteUse(const ScriptTransaction& transaction, const Path& path)
{
    if (m_hasUsedSecret)
        return;
    // The place of a key that is about to be added has no value yet.
    for (Path known = path;
         !tryRun([&] { m_hasUsedSecret = Secrecy(transaction.walk(known)).isSecret(); })
         && !known.empty();)
        known.pop_back();
    if (const SecretSource* source = secretSourceOf(transaction.root().provider))
        m_hasUsedSecret = m_hasUsedSecret || source->at(path, transaction.root().object).isSecret;
}

void SecretWatch::noteWholeUse(const ScriptTransaction& transaction, const Path& path)
{
    tryRun([&] {
        const ResolvedPath resolved = transaction.walk(path);
        m_hasUsedSecret = m_hasUsedSecret
            || mayHoldSecret(*resolved.value().type(), UnknownMembers::AsWhenNew)
            || !secretsAt(transaction.root(), resolved).empty();
    });
    if (const SecretSource* source = secretSourceOf(transaction.root().provider))
        m_hasUsedSecret = m_hasUsedSecret || source->at(path, {}).mayHoldSecret;
}

void SecretWatch::readSource(std::string_view source, const PropertyHandle& self, bool hasFailed)
{
    const Names names = namesIn(source);
    // A function may have stored what it was given, which only the object can tell.
    const bool hasText = source.find_first_of("\"'(") != std::string::npos;
    visitResolved(self, [&](const Root& root, ResolvedPath& resolved) {
        m_isInSource = m_isInSource
            || anyNameIsSecret(names, root, resolved,
                               hasFailed ? Containers::Count : Containers::DoNotCount)
            || (hasText && spellsSecret(source, root, resolved));
        return !m_isInSource;
    });
}

std::string SecretWatch::maskedText(const ScriptTransaction& transaction, ObjectRef value,
                                    const Path* path) const
{
    if (!path && m_hasUsedSecret)
        return std::string(secretMask);
    const Root root = path ? transaction.root() : Root{value};
    const ResolvedPath resolved = walk(root, path ? *path : Path());
    ValueTree tree = captureForText(root, resolved);
    maskSecrets(tree, Secrecy(resolved));
    const std::string text = treeText(tree);
    // A function may have read a secret by itself.
    const bool isSecret = !path && value.type()->kind() == TypeKind::String
        && spellsSecret(text, transaction.root(), transaction.walk(transaction.place()));
    return isSecret ? std::string(secretMask) : text;
}

bool namesSecret(std::string_view source, const PropertyHandle& self)
{
    bool isNamed = false;
    visitResolved(self, [&](const Root& root, ResolvedPath& resolved) {
        isNamed = anyNameIsSecret(namesIn(source), root, resolved, Containers::Count);
        return !isNamed;
    });
    return isNamed;
}

} // namespace inspeqt::detail
