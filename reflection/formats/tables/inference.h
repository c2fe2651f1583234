#pragma once

// Infers the type of a column from its cells, for a table with no row type.

#include "datatable/textrow.h"
#include "values/text/celltypes.h"

#include <set>
#include <unordered_map>

namespace inspeqt::detail {

/// Collects the cells of a column, or one member of each, and gives the type that fits them all.
class TypeGuess
{
public:
    /// Throws Failure for a number that is ambiguous; the guess is then text.
    void add(const CellSyntax& syntax, DecimalMark mark);
    void makeText() { m_seen |= Text | Code; }
    /// Whether any list has had an element.
    bool hasElements() const { return m_elementCount > 0; }
    /// Whether it has seen a number such as 1.234, whose value depends on the decimal mark.
    bool dependsOnMark() const { return m_hasAmbiguousNumber; }
    /// `rows` is how many cells could have been added.
    TextColumn column(const std::string& name, std::size_t rows, const NumberStyle& style) const;

private:
    enum Seen : unsigned {
        Bool = 1,
        Integer = 2,
        Real = 4,
        Text = 8,
        /// Digits that are no number of JSON's, such as 007, so that the others are none either.
        Code = 16,
        List = 32,
        Record = 64,
        /// `()`, which may be either.
        Brackets = 128,
        None = 256,
        /// A list that is not just a word in brackets.
        SureList = 512,
        /// Nothing after the `=`, which is how Unreal writes an empty array.
        Omitted = 1024,
        /// A list that is not one of keys and values.
        NoPairs = 2048,
        /// A number with a decimal comma or digit groups.
        Marked = 4096,
    };

    /// Where a guess stands in its column.
    struct Place
    {
        const std::string& name;
        /// How many values there would be if none were empty.
        std::size_t total;
        std::size_t depth;
        const NumberStyle& style;
    };

    void addValue(const CellSyntax& syntax, std::size_t depth, std::size_t& members);
    void addWord(std::string_view text, bool isJson);
    void addList(const CellSyntax& syntax, std::size_t depth, std::size_t& members);
    void addRecord(const CellSyntax& syntax, std::size_t depth, std::size_t& members);
    const Type& typeWithin(const Place& place) const;
    const Type& contentType(const Place& place) const;
    const Type* structType(const Place& place) const;
    const Type& textType() const;

    unsigned m_seen = 0;
    bool m_hasAmbiguousNumber = false;
    /// How many values were not empty, and how many of those were numbers.
    std::size_t m_count = 0;
    std::size_t m_numbers = 0;
    /// The first few different words of whole cells.
    std::set<std::string, std::less<>> m_words;
    /// A true or a false, as it is spelled.
    std::string m_truth;
    /// A list's elements, and how many there were.
    std::unique_ptr<TypeGuess> m_element;
    std::size_t m_elementCount = 0;
    std::vector<std::pair<std::string, std::unique_ptr<TypeGuess>>> m_members;
    std::unordered_map<std::string, TypeGuess*> m_membersByKey;
    /// How many members the records had together.
    std::size_t m_memberCount = 0;
    /// For a whole column, its members at all depths.
    std::size_t m_allMembers = 0;
};

/// Whether the syntax is a map as Unreal writes one: `(("Gold",1),("Wood",2))`.
bool isListOfPairs(const CellSyntax& syntax);
/// Quotes the words of a list that would otherwise pass for an aside, such as `(laughs)`.
void keepAsList(CellSyntax& cell);

} // namespace inspeqt::detail
