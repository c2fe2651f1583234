#pragma once

#include <inspeqt/result.h>

#include <QString>

namespace app {

/// Something that is wrong in a document.
struct Problem
{
    /// Empty for the document as a whole.
    std::string path;
    /// It starts with the path.
    QString message;
    /// More than 1 for a last line that counts the problems which a list leaves out.
    std::size_t count = 1;

    bool operator==(const Problem&) const = default;
};

using Problems = std::vector<Problem>;

std::size_t countOf(const Problems& problems);

void append(Problems& problems, std::vector<inspeqt::Result> failures);
/// The failure, if it is one, and then the warnings.
Problems problemsIn(const inspeqt::Result& result);

/// Where `separator` first stands after the property path that starts `text`; -1 if it does not.
/// A key in the path may hold the separator too.
qsizetype endOfPath(QStringView text, QChar separator);

} // namespace app
