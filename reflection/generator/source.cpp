#include "generator/source.h"

#include "base/characters.h"

#include <algorithm>
#include <ostream>
#include <set>

namespace inspeqt::generator {

Source::Source(std::string path, std::string_view bytes)
    : m_path(std::move(path))
{
    bytes = detail::withoutByteOrderMark(bytes);
    m_text.reserve(bytes.size());
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        if (bytes[i] != '\r' && bytes[i] != '\n') {
            m_text += bytes[i];
            continue;
        }
        if (bytes.substr(i).starts_with("\r\n"))
            ++i;
        const std::size_t last = m_text.find_last_not_of(" \t");
        if (last != std::string::npos && last >= m_lineStarts.back() && m_text[last] == '\\')
            m_text.resize(last);
        else
            m_text += '\n';
        m_lineStarts.push_back(m_text.size());
    }
}

std::size_t Source::line(std::size_t offset) const
{
    return static_cast<std::size_t>(std::ranges::upper_bound(m_lineStarts, offset)
                                    - m_lineStarts.begin());
}

std::size_t Source::column(std::size_t offset) const
{
    const std::size_t start = m_lineStarts[line(offset) - 1];
    return detail::countCharacters(text().substr(start, offset - start)) + 1;
}

bool Source::hasErrors() const
{
    return std::ranges::any_of(m_diagnostics, &Diagnostic::isError);
}

void Source::printDiagnostics(std::ostream& stream) const
{
    for (const Diagnostic& diagnostic : std::set(m_diagnostics.begin(), m_diagnostics.end())) {
        stream << m_path << ':' << line(diagnostic.offset) << ':' << column(diagnostic.offset)
               << (diagnostic.isError ? ": error: " : ": warning: ") << diagnostic.message << '\n';
    }
}

} // namespace inspeqt::generator
