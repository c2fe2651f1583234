#pragma once

// Takes secrets out of messages. Parsers, setters and validators need not know what is secret:
// whatever they say passes through here on its way out of an edit, an undo, a load or a save.

#include "edit/targets/secrets.h"

namespace inspeqt::detail {

/// What the caller knows about a result's messages.
struct MessageContext
{
    /// The path to assume for a message that has none.
    Path defaultPath = {};
    /// The secrets that were being written when the failure came.
    std::vector<std::string> given = {};
    /// The messages come from a parser, so they may quote any fragment of the value's text.
    bool isOfText = false;
};

/// Returns the result with each path cut short before a secret key, and with the secrets in each
/// cause masked. Call it inside the object's guard.
IQ_REFLECTION_EXPORT Result concealed(const Result& result, const Root& root,
                                      const MessageContext& context = {});
/// These overloads take the guard themselves, and only if there is a message and the object may
/// have a secret.
IQ_REFLECTION_EXPORT Result concealed(const Result& result, const Target& target,
                                      const MessageContext& context = {});
/// Messages with no path are taken to be about the handle's value.
IQ_REFLECTION_EXPORT Result concealed(const Result& result, const PropertyHandle& handle,
                                      MessageContext context = {});
/// For the result of typing into an editor, which may refuse the text before any edit is made.
IQ_REFLECTION_EXPORT Result concealedTyping(const Result& result, const PropertyHandle& handle);

/// Whether there may be a secret at or under the path, whether or not a value is there now.
IQ_REFLECTION_EXPORT bool mayHoldSecretAt(const Target& target, const Path& path);
/// Masks all quoted text in a failure whose place is unknown, as any of it may be a secret.
IQ_REFLECTION_EXPORT Result withoutQuotes(const Result& result);

/// Adds to `given` the secrets in a tree that is to be written at `resolved`.
void addGivenSecrets(const ValueTree& tree, const ResolvedPath& resolved,
                     std::vector<std::string>& given);
/// Returns the texts of the secrets in the value at `resolved`.
std::vector<std::string> secretsAt(const Root& root, const ResolvedPath& resolved);
/// Whether the text contains the secret. A short secret counts only as a whole word.
bool containsSecret(std::string_view text, std::string_view secret);

} // namespace inspeqt::detail
