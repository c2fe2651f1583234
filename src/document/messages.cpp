#include "document/messages.h"

#include <cerrno>
#include <cstdio>
#include <functional>

namespace app {

using inspeqt::Result;

namespace {

/// Prints the first `most` of `size` messages, which stand for `count` problems. Returns whether
/// all the problems were printed.
bool printFirst(std::size_t most, std::size_t size, std::size_t count, const QString& subject,
                const std::function<QString(std::size_t)>& messageAt)
{
    // One more takes no more room than a count, and it may be the count of a list that came short.
    const bool isWhole = size == 0 || size - 1 <= most;
    for (std::size_t i = 0; i < (isWhole ? size : most); ++i)
        printError(messageAt(i), subject);
    if (!isWhole)
        printError(Tr::tr("these are the first %1 of %2").arg(most).arg(count), subject);
    return isWhole && count == size;
}

} // namespace

Result failure(const QString& cause, Result::Kind kind)
{
    return Result::failure(kind, {}, cause.toStdString());
}

Result systemFailure()
{
    return failure(qt_error_string(errno));
}

QStringList messagesOf(const Result& result)
{
    QStringList problems;
    if (!result)
        problems += QString::fromStdString(result.message());
    for (const std::string& warning : result.warnings())
        problems += QString::fromStdString(warning);
    return problems;
}

QString listed(QStringList names)
{
    constexpr qsizetype limit = 30;
    if (names.size() > limit)
        names = names.first(limit) << QStringLiteral("...");
    return names.isEmpty() ? Tr::tr("none") : names.join(u", ");
}

void printError(const QString& message, const QString& subject)
{
    std::fprintf(stderr, "%s: %s\n", subject.isEmpty() ? "inspeqt" : qPrintable(subject),
                 qPrintable(message));
}

bool printErrors(const QStringList& messages, const QString& subject)
{
    const auto size = static_cast<std::size_t>(messages.size());
    return printFirst(usualMostPrinted, size, size, subject,
                      [&](std::size_t i) { return messages[static_cast<qsizetype>(i)]; });
}

bool printErrors(const Problems& problems, const QString& subject, std::size_t most)
{
    return printFirst(most, problems.size(), countOf(problems), subject,
                      [&](std::size_t i) { return problems[i].text(); });
}

bool report(const QString& subject, const Result& result)
{
    const std::vector<std::string>& warnings = result.warnings();
    // A failure with warnings is the first of their list.
    const std::size_t failures = result ? 0 : 1;
    const std::size_t size = failures + warnings.size();
    printFirst(usualMostPrinted + (warnings.size() == usualMostPrinted + 1 ? failures : 0), size,
               size, subject, [&](std::size_t i) {
                   return QString::fromStdString(i < failures ? result.message()
                                                              : warnings[i - failures]);
               });
    return static_cast<bool>(result);
}

} // namespace app
