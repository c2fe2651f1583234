#pragma once

// Keeps secrets out of what a console shows or stores of a script.

#include "script/scripttransaction.h"

namespace inspeqt::detail {

/// Notes whether a script uses, names or spells out a secret.
class SecretWatch
{
public:
    /// Told of each value that the script reaches.
    void noteUse(const ScriptTransaction& transaction, const Path& path);
    /// Told of each value that is assigned, or handed to a function, as a whole.
    void noteWholeUse(const ScriptTransaction& transaction, const Path& path);
    /// Looks for the object's secrets, and for their names, in the source.
    void readSource(std::string_view source, const PropertyHandle& self, bool hasFailed);

    /// Returns the script's result as value text, with secrets masked. `path` is null for a value
    /// that is not in the object.
    std::string maskedText(const ScriptTransaction& transaction, ObjectRef value,
                           const Path* path) const;
    bool isSourceSecret() const { return m_hasUsedSecret || m_isInSource; }

private:
    bool m_hasUsedSecret = false;
    bool m_isInSource = false;
};

/// Whether the source has the name of a secret in it, or of something that holds one.
bool namesSecret(std::string_view source, const PropertyHandle& self);

} // namespace inspeqt::detail
