#pragma once

#include "rows/row.h"
#include "rows/subject.h"

#include <QDeadlineTimer>

#include <map>
#include <set>

namespace inspeqt::detail {

class PlainScan;

/// The rows that a search has found, as a tree of their keys and their ancestors'.
struct Matches
{
    std::map<std::string, Matches> children;
    /// All that lies under the row shows, whether it matches or not.
    bool showsAll = false;
};

struct Query
{
    bool isEmpty() const { return words.isEmpty() && !filters; }

    QStringList words;
    Inspector::ValueFilters filters;
};

/// Looks through every row of a subject, folded or not, a slice of time at a go. It lists rows of
/// its own and keeps only those on the way down, so the objects may change between slices.
class Search
{
public:
    static constexpr int matchLimit = 5000;

    /// `editorText` gives the words that a row's editor shows.
    Search(const Subject& subject, Query query, std::function<QString(Row&)> editorText);

    void run(QDeadlineTimer deadline);
    bool isDone() const { return m_stack.empty(); }
    int matchCount() const { return m_matchCount; }
    /// It grows while the search runs.
    std::shared_ptr<const Matches> matches() const { return m_matches; }

private:
    /// One bit for each word.
    using Words = std::uint64_t;

    struct Frame
    {
        Row* row = nullptr;
        std::size_t next = 0;
        /// Those found in the labels on the way here.
        Words found = 0;
        /// Whether the row is a match unless something under it is.
        bool isFallback = false;
        int matchesBefore = 0;
    };

    void visit(Row& row, Words inherited);
    bool passesFilters(const Row& row) const;
    bool descend(Row& row, Words found);
    Words wordsIn(const QString& text) const;
    std::optional<PlainScan> plainScanOf(const Row& row, const Contents& contents) const;
    bool mayHold(const Row& row, const Contents& contents, PlainScan& scan, Words words) const;
    bool mayHold(const Row& row, const Contents& contents, Words words) const;
    bool mayHold(const std::optional<QString>& text, Words words) const;
    void dropElementsWithout(Words words, Row& row, PlainScan& scan) const;
    void addMatch(const Row& row);

    const Subject& m_subject;
    Query m_query;
    std::function<QString(Row&)> m_editorText;
    Words m_allWords = 0;
    Row m_root;
    std::vector<Frame> m_stack;
    std::shared_ptr<Matches> m_matches = std::make_shared<Matches>();
    int m_matchCount = 0;
    /// What references have led to, so that each is searched once.
    std::set<std::pair<const void*, const Type*>> m_pointees;
};

} // namespace inspeqt::detail
