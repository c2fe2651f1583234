#pragma once

// Takes secrets out of messages. Parsers, setters and validators need not know what is secret:
// whatever they say passes through here on its way out of an edit, an undo, a load or a save.

#include "edit/targets/secrets.h"

namespace inspeqt::detail {

/// What is known of some messages besides their own paths.
struct MessageContext
{
    /// What a message is about if it has no path.
    Path subject = {};
    /// The secrets that were on their way into the object when the failure came.
    std::vector<std::string> given = {};
    /// They are a parser's, so that they may quote any piece of a value's text.
    bool isOfText = false;
};

/// The same outcome, with each path cut short before a secret key, and each cause free of secrets.
/// It is called inside the object's guard.
IQ_REFLECTION_EXPORT Result concealed(const Result& result, const Root& root,
                                      const MessageContext& context = {});
/// These take the guard, and only if there is a message and the object may have a secret.
IQ_REFLECTION_EXPORT Result concealed(const Result& result, const Target& target,
                                      const MessageContext& context = {});
/// The subject is the handle's value.
IQ_REFLECTION_EXPORT Result concealed(const Result& result, const PropertyHandle& handle,
                                      MessageContext context = {});
/// For the outcome of typing into the handle's value. An editor reads that text itself, and may
/// refuse it before it comes to an edit.
IQ_REFLECTION_EXPORT Result concealedTyping(const Result& result, const PropertyHandle& handle);

/// Whether there may be a secret at or under the path, whether or not a value is there now.
IQ_REFLECTION_EXPORT bool mayHoldSecretAt(const Target& target, const Path& path);
/// For a failure that may quote a secret, though its place is not known.
IQ_REFLECTION_EXPORT Result withoutQuotes(const Result& result);

/// Adds the secrets in a tree that is to be written at the trail's end.
void addGivenSecrets(const ValueTree& tree, const ResolvedPath& resolved,
                     std::vector<std::string>& given);
/// The texts of the secrets at and under the trail's end.
std::vector<std::string> secretsAt(const Root& root, const ResolvedPath& resolved);
/// Whether the text has the secret in it; a short one only as a word of its own.
bool spells(std::string_view text, std::string_view secret);

} // namespace inspeqt::detail
