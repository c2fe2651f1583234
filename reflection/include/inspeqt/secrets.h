#pragma once

#include <inspeqt/script.h>

namespace inspeqt {

/// The same outcome with no secret of the target in its paths, its cause or its warnings. What the
/// library returns is like that already; this is for a host's own messages, and for those that came
/// before a schema or a metadata provider said what is secret.
IQ_REFLECTION_EXPORT Result withoutSecrets(const Result& result, const Target& target);

/// What a console may show and keep of a script that it has run.
struct MaskedRun
{
    /// Its texts have a mask for each secret, and for whatever was worked out from one.
    RunResult result;
    /// The script read or wrote a secret, or its source may spell one. Neither echo nor keep that.
    bool isSourceSecret = false;
};

/// Runs the script as Script::run() does.
///     const MaskedRun run = runMasked(Script(line), panel.handle(""));
///     if (!run.isSourceSecret)
///         history.push_back(line);
IQ_REFLECTION_EXPORT MaskedRun runMasked(const Script& script, const PropertyHandle& self);

} // namespace inspeqt
