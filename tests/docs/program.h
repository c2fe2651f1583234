#pragma once

#include <QString>
#include <QStringList>

/// What one run of `inspeqt` gave.
struct ProgramRun
{
    /// -1 if it did not start, crashed or hung.
    int status = -1;
    QString output;
    QString errors;
};

/// Runs `inspeqt` in `folder`, with no display. Double quotes in `arguments` group words.
ProgramRun runProgram(const QString& folder, const QString& arguments);
