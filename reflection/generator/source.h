#pragma once

// The header that is being read, and the errors and warnings about it.

#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace inspeqt::generator {

/// Thrown where a declaration, or the whole file, cannot be read any further.
struct Fault
{
    std::size_t offset = 0;
    std::string message;
};

struct Diagnostic
{
    std::size_t offset = 0;
    bool isError = true;
    std::string message;

    auto operator<=>(const Diagnostic&) const = default;
};

/// A header's text as the compiler sees it, with its diagnostics.
class Source
{
public:
    Source(std::string path, std::string_view bytes);

    const std::string& path() const { return m_path; }
    /// With no byte order mark, every line end as \n, and continued lines joined.
    std::string_view text() const { return m_text; }
    /// Of an offset into text(), as an editor counts: from 1, and in characters.
    std::size_t line(std::size_t offset) const;
    std::size_t column(std::size_t offset) const;

    void report(Diagnostic diagnostic) { m_diagnostics.push_back(std::move(diagnostic)); }
    void error(std::size_t offset, std::string message)
    {
        report({offset, true, std::move(message)});
    }
    bool hasErrors() const;
    /// As `file:line:column: error: message`, in the order of the file.
    void printDiagnostics(std::ostream& stream) const;

private:
    std::string m_path;
    std::string m_text;
    std::vector<std::size_t> m_lineStarts{0};
    std::vector<Diagnostic> m_diagnostics;
};

} // namespace inspeqt::generator
