#pragma once

#include "tables/piecereader.h"

#include <unordered_map>

namespace inspeqt::detail {

struct InferredField
{
    std::string name;
    const Type* type = nullptr;
    /// It is an optional number that a new row has set.
    bool startsAtZero = false;

    auto operator<=>(const InferredField&) const = default;
};

/// Finds the type that all the cells of a column, or the same part of each, fit.
class TypeGuess
{
public:
    /// Throws Failure for a number that is ambiguous; the guess is then text.
    void add(const Piece& piece, DecimalMark mark);
    void makeText() { m_seen |= Text; }
    /// `rows` is how many cells could have been added. Fewer make the type an optional. Numbers
    /// are one in any case, so that a cell can be emptied.
    InferredField column(const std::string& name, std::size_t rows) const;

private:
    enum Seen : unsigned {
        Bool = 1,
        Integer = 2,
        Real = 4,
        /// An integer that a double cannot hold.
        Wide = 8,
        Text = 16,
        List = 32,
        Record = 64,
        /// `()`, which may be either.
        Brackets = 128,
        None = 256,
        /// A list that is not just a word in brackets.
        SureList = 512,
        /// Nothing after the `=`, which is how Unreal writes an empty array.
        Omitted = 1024,
    };

    void addPart(const Piece& piece, std::size_t depth, std::size_t& members);
    void addWord(std::string_view text);
    void addNumber(std::string_view text);
    void addRecord(const Piece& piece, std::size_t depth, std::size_t& members);
    const Type& typeWithin(const std::string& name, std::size_t total, std::size_t depth) const;
    const Type& contentType(const std::string& name, std::size_t depth) const;

    unsigned m_seen = 0;
    /// How many said something.
    std::size_t m_count = 0;
    /// A list's elements, and how many there were.
    std::unique_ptr<TypeGuess> m_element;
    std::size_t m_elementCount = 0;
    std::vector<std::pair<std::string, std::unique_ptr<TypeGuess>>> m_members;
    std::unordered_map<std::string, TypeGuess*> m_membersByKey;
    /// For a whole column, its members at all depths.
    std::size_t m_allMembers = 0;
};

/// The same name and fields give the same type, because types are never freed.
const Type& inferredStruct(const std::string& name, const std::vector<InferredField>& fields);

} // namespace inspeqt::detail
