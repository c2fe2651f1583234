#pragma once

#include <QString>

#include <string>

namespace inspeqt {

/// A problem that the host has found at a path, for Inspector::setDiagnostics().
struct Diagnostic
{
    /// From the mildest to the worst.
    enum Severity { Note, Warning, Error };

    Severity severity = Error;
    /// Empty for the object as a whole.
    std::string path;
    /// Plain text.
    QString message;
};

} // namespace inspeqt
