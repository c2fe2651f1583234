#pragma once

// Makes failures from Qt's strings, and prints messages to standard error.

#include "document/problems.h"

#include <inspeqt/result.h>

#include <QCoreApplication>
#include <QStringList>

namespace app {

/// The translation context of the functions that are in no class.
struct Tr
{
    Q_DECLARE_TR_FUNCTIONS(app::Tr)
};

/// How many warnings or problems of one list are printed, before a line that counts them all.
inline constexpr std::size_t usualMostPrinted = 100;

inspeqt::Result failure(const QString& cause,
                        inspeqt::Result::Kind kind = inspeqt::Result::Kind::Other);
/// Returns a failure with the reason that is in errno.
inspeqt::Result systemFailure();

/// The failure, if it is one, and then the warnings.
QStringList messagesOf(const inspeqt::Result& result);

/// Joins the first thirty names, for the end of a message.
QString listed(QStringList names);

/// Writes one line to standard error. Without a subject, such as a file, the program stands first.
void printError(const QString& message, const QString& subject = {});

/// Each prints the first messages and a count, and returns false if it has left some out.
bool printErrors(const QStringList& messages, const QString& subject);
bool printErrors(const Problems& problems, const QString& subject,
                 std::size_t most = usualMostPrinted);

/// Prints the failure and the first warnings, and returns whether the result is a success.
bool report(const QString& subject, const inspeqt::Result& result);

} // namespace app
