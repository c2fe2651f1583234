#include "values/text/bracketreader.h"

#include "base/characters.h"
#include "base/failure.h"
#include "base/names.h"
#include "base/quotedtext.h"

namespace inspeqt::detail {
namespace {

void checkNesting(std::size_t depth)
{
    if (depth > maxDepth)
        throw Failure(ResultKind::TooLarge,
                      "the text nests more than " + std::to_string(maxDepth) + " levels deep");
}

std::string expectation(char wanted, std::string_view rest)
{
    return std::string("expected ") + wanted + ", found "
        + (rest.empty() ? "the end" : excerpt(rest));
}

} // namespace

bool BracketReader::take(char character)
{
    const bool isThere = peek() == character;
    m_at += isThere ? 1 : 0;
    return isThere;
}

void BracketReader::expect(char character)
{
    if (!take(character))
        throwInvalidText(expectation(character, rest()));
}

void BracketReader::expectEnd(const char* what) const
{
    if (m_at < m_text.size())
        throwInvalidText(excerpt(rest()) + " follows " + what);
}

std::string_view BracketReader::readWord(std::string_view stops)
{
    const std::size_t start = m_at;
    const bool isValueText = m_dialect == Dialect::ValueText;
    // The commas in `std::map<int, int>(...)` end no word.
    const std::size_t nameLength = isValueText ? typeNameEnd(rest()) : notFound;
    for (std::size_t open = 0; m_at < m_text.size();) {
        const char c = m_text[m_at];
        const bool isInName = c == ',' && nameLength != notFound && m_at - start < nameLength;
        if (open == 0 && !isInName && stops.find(c) != notFound)
            break;
        if (m_dialect == Dialect::Untyped) {
            ++m_at;
        } else if (c == '"') {
            unquote(m_text, m_at);
        } else {
            open += c == '(' ? 1 : 0;
            open -= c == ')' ? 1 : 0;
            if (c == '(' && isValueText)
                checkNesting(open);
            m_at += c == '<' && !isValueText ? templateLength() : 1;
        }
    }
    return trimmed(m_text.substr(start, m_at - start));
}

/// In a cell, returns the length of the `<...>` at the cursor if it ends a type's name; else 1.
std::size_t BracketReader::templateLength()
{
    if (m_nameEnd <= m_at)
        m_nameEnd = std::min(m_text.find_first_of("()\"=", m_at), m_text.size());
    return m_text.substr(m_nameEnd - 1).starts_with(">(") ? m_nameEnd - m_at : 1;
}

char BracketReader::openList()
{
    checkNesting(++m_depth);
    return m_text[m_at++];
}

void BracketReader::refuseSeparator(char close) const
{
    if (m_dialect == Dialect::Untyped)
        throwInvalidText(expectation(close, rest()));
    throwInvalidText(rest().empty() ? "a ) is missing in " + excerpt(m_text)
                                    : "a comma is missing before " + excerpt(rest()));
}

std::size_t typeNameEnd(std::string_view text)
{
    int angles = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        angles += text[at] == '<' ? 1 : text[at] == '>' ? -1 : 0;
        if (text[at] == '"' || (angles <= 0 && (text[at] == '(' || text[at] == ',')))
            return text[at] == '(' ? at : notFound;
    }
    return notFound;
}

} // namespace inspeqt::detail
