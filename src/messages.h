#pragma once

#include <inspeqt/result.h>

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

/// Where `separator` first stands after the property path that starts `text`; -1 if it does not.
/// A key in the path may hold the separator too.
inline qsizetype endOfPath(QStringView text, QChar separator)
{
    int depth = 0;
    bool isQuoted = false;
    for (qsizetype i = 0; i < text.size(); ++i) {
        if (isQuoted && text[i] == u'\\')
            ++i;
        else if (text[i] == u'"')
            isQuoted = !isQuoted;
        else if (!isQuoted && (text[i] == u'[' || text[i] == u']'))
            depth += text[i] == u'[' ? 1 : -1;
        else if (!isQuoted && depth == 0 && text[i] == separator)
            return i;
    }
    return -1;
}

/// Something that is wrong in a document.
struct Problem
{
    /// Empty for the document as a whole.
    std::string path;
    /// It starts with the path.
    QString message;

    bool operator==(const Problem&) const = default;
};

using Problems = std::vector<Problem>;

inline void append(Problems& problems, const std::vector<inspeqt::Result>& failures)
{
    for (const inspeqt::Result& each : failures)
        problems.push_back({each.path(), QString::fromStdString(each.message())});
}

/// The failure, if it is one, and then the warnings.
inline Problems problemsIn(const inspeqt::Result& result)
{
    Problems problems;
    for (const QString& message : messagesOf(result)) {
        // Words before the colon, such as "line 3", are no path.
        const qsizetype end = endOfPath(message, u':');
        const bool hasPath = end > 0 && endOfPath(message, u' ') > end;
        problems.push_back({hasPath ? message.first(end).toStdString() : "", message});
    }
    return problems;
}

} // namespace app
