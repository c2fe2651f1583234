#pragma once

#include <inspeqt/result.h>

#include <QString>

namespace app {

/// Something that is wrong in a document: its path, its cause and its kind.
struct Problem : inspeqt::Result::Warning
{
    /// More than 1 for a last line that counts the problems which a list leaves out.
    std::size_t count = 1;

    QString text() const { return QString::fromStdString(message()); }
    bool operator==(const Problem&) const = default;
};

using Problems = std::vector<Problem>;

/// Returns the sum of their counts.
std::size_t countOf(const Problems& problems);
Problems problemsIn(std::vector<inspeqt::Result> failures);
/// Returns the failure, if it is one, and then the warnings.
Problems problemsIn(const inspeqt::Result& result);

} // namespace app
