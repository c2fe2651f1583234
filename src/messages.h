#pragma once

#include <inspeqt/result.h>

#include <QCoreApplication>
#include <QStringList>

#include <cstdio>

namespace app {

inline inspeqt::Result failure(const QString& cause)
{
    return inspeqt::Result::failure(cause.toStdString());
}

/// The failure, if it is one, and then the warnings.
inline QStringList messagesOf(const inspeqt::Result& result)
{
    QStringList problems;
    if (!result)
        problems += QString::fromStdString(result.message());
    for (const std::string& warning : result.warnings())
        problems += QString::fromStdString(warning);
    return problems;
}

/// The first few names, for the end of a message.
inline QString listed(QStringList names)
{
    constexpr qsizetype limit = 30;
    if (names.size() > limit)
        names = names.first(limit) << QStringLiteral("...");
    return names.isEmpty() ? QCoreApplication::translate("app", "none") : names.join(u", ");
}

/// Writes one line to standard error. Without a subject, such as a file, the program stands first.
inline void printError(const QString& message, const QString& subject = {})
{
    std::fprintf(stderr, "%s: %s\n", subject.isEmpty() ? "inspeqt" : qPrintable(subject),
                 qPrintable(message));
}

/// Prints each problem, and returns whether the result is a success.
inline bool report(const QString& subject, const inspeqt::Result& result)
{
    for (const QString& problem : messagesOf(result))
        printError(problem, subject);
    return static_cast<bool>(result);
}

} // namespace app
