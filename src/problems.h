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

    bool operator==(const Problem&) const = default;
};

using Problems = std::vector<Problem>;

void append(Problems& problems, const std::vector<inspeqt::Result>& failures);
/// The failure, if it is one, and then the warnings.
Problems problemsIn(const inspeqt::Result& result);

/// Where `separator` first stands after the property path that starts `text`; -1 if it does not.
/// A key in the path may hold the separator too.
qsizetype endOfPath(QStringView text, QChar separator);

} // namespace app
