#include "document/problems.h"

#include "document/messages.h"

namespace app {

std::size_t countOf(const Problems& problems)
{
    std::size_t count = 0;
    for (const Problem& problem : problems)
        count += problem.count;
    return count;
}

void append(Problems& problems, std::vector<inspeqt::Result> failures)
{
    problems.reserve(problems.size() + failures.size());
    for (inspeqt::Result& each : failures) {
        problems.push_back({each.path(), QString::fromStdString(each.message())});
        each = {}; // So that a long list is not held twice.
    }
}

Problems problemsIn(const inspeqt::Result& result)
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

qsizetype endOfPath(QStringView text, QChar separator)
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

} // namespace app
