#pragma once

// The syntax that value text and table cells share: lists in brackets, whose items are quoted
// strings, bare words and other lists. What an item means is up to the class that derives from it.

#include "base/characters.h"

#include <string>
#include <string_view>

namespace inspeqt::detail {

/// A cursor in a text, which it borrows. All of it throws Failure, with no path.
class BracketReader
{
public:
    /// It decides where a word ends, and the wording of a missing comma.
    enum class Dialect {
        Cell,      ///< A word may have quotes and brackets of its own: `NSLOCTEXT("a", "b")`.
        ValueText, ///< The same, with a limit on depth, and a type's name may have brackets in
                   ///< `<>`.
        Untyped,   ///< A word has neither, and JSON's brackets make lists too.
    };

    BracketReader(std::string_view text, Dialect dialect)
        : m_text(text)
        , m_dialect(dialect)
    {
    }

    /// Skips white space, and returns the next character; NUL at the end.
    char peek()
    {
        while (m_at < m_text.size() && isWhiteSpace(m_text[m_at]))
            ++m_at;
        return m_at < m_text.size() ? m_text[m_at] : '\0';
    }
    /// Goes past `character` if it is next.
    bool take(char character);
    void expect(char character);
    /// Fails if any text is left. The message says that it follows `what`.
    void expectEnd(const char* what) const;
    std::string_view rest() const { return m_text.substr(m_at); }

    /// Reads up to the first of `stops` that is not inside the word, and trims the result. Unless
    /// the dialect is Untyped, `stops` must include `)`.
    std::string_view readWord(std::string_view stops);
    /// Goes past the opening bracket at the cursor, and returns it. readItems() must follow.
    char openList();
    /// Calls `readItem()` at each item, and goes past `close`. The last item may have a comma.
    template <class ReadItem>
    void readItems(char close, const ReadItem& readItem)
    {
        while (!take(close)) {
            readItem();
            if (!take(',') && peek() != close)
                refuseSeparator(close);
        }
        --m_depth;
    }

protected:
    std::string_view m_text;
    std::size_t m_at = 0;
    /// The number of lists that are open.
    std::size_t m_depth = 0;

private:
    [[noreturn]] void refuseSeparator(char close) const;
    std::size_t templateLength();

    Dialect m_dialect;
    /// Where the last search for the end of a type's name stopped, so that none is repeated.
    std::size_t m_nameEnd = 0;
};

/// Returns the position of the bracket in value text's `Name(...)`, or npos if the text does not
/// start so. The name may have commas and brackets of its own in `<>`.
std::size_t typeNameEnd(std::string_view text);

} // namespace inspeqt::detail
