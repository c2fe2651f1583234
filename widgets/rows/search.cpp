#include "rows/search.h"

#include "edit/handledata.h"
#include "rows/buttons.h"
#include "rows/document.h"
#include "rows/listing.h"
#include "rows/plainscan.h"
#include "rows/values.h"
#include "types/access.h"

namespace inspeqt::detail {

namespace {

constexpr qsizetype mostWords = 63;
constexpr std::size_t fewestToScan = 16;

/// The words by which a row is found, its value aside. A position is not one.
QString namesOf(const Row& row)
{
    if (row.kind == Row::Kind::Section)
        return row.group == Row::Group::Category ? row.label() : QString();
    if (row.call)
        return row.label() + u'\n' + QString::fromStdString(row.call->function().name());
    if (row.kind == Row::Kind::Member && row.property)
        return row.label() + u'\n' + QString::fromStdString(row.property->name());
    return row.overrides.contains("DisplayName") ? row.label() + u'\n' + row.ownLabel
                                                 : row.ownLabel;
}

bool couldBeInNumber(const QString& word, const QString& suffixes)
{
    const auto isInNumber = [](QChar c) {
        return c.isDigit() || QStringView(u"+-.,eE°").contains(c);
    };
    return std::ranges::all_of(word, isInNumber)
        || (QLatin1String("-nan -inf ") + suffixes).contains(word, Qt::CaseInsensitive);
}

Matches& nodeFor(Matches& root, const Row& row)
{
    return row.parent ? nodeFor(root, *row.parent).children[row.key] : root;
}

} // namespace

Search::Search(const Subject& subject, Query query, std::function<QString(Row&)> editorText)
    : m_subject(subject)
    , m_query(std::move(query))
    , m_editorText(std::move(editorText))
{
    m_query.words = m_query.words.mid(0, mostWords);
    m_allWords = (Words(1) << m_query.words.size()) - 1;
    m_root.knownHandle = subject.session.handle({});
    m_root.children = listChildren(m_root, contentsOf(m_root.handle()), subject);
    applyCategoryFilter(m_root.children, subject.categoryFilter);
    m_stack.push_back({&m_root});
}

void Search::run(QDeadlineTimer deadline)
{
    while (!m_stack.empty() && !deadline.hasExpired()) {
        Frame& frame = m_stack.back();
        if (m_matchCount >= matchLimit) {
            m_stack.clear();
        } else if (frame.next < frame.row->children.size()) {
            visit(*frame.row->children[frame.next++], frame.found);
        } else {
            if (frame.isFallback && frame.matchesBefore == m_matchCount)
                addMatch(*frame.row);
            frame.row->children.clear();
            m_stack.pop_back();
        }
    }
}

void Search::visit(Row& row, Words inherited)
{
    // In a document, an object with no default may have members that have one.
    const bool passes = passesFilters(row);
    if (!passes && !(row.isValue() && isUntyped(*row.type) && contentsOf(row.handle()).hasGuide))
        return;
    const Words inNames = m_allWords ? wordsIn(namesOf(row)) : 0;
    Words own = inNames;
    if (row.isValue() && own != m_allWords)
        own |= wordsIn(searchableText(row.handle(), m_subject.locale));
    if (row.isValue() && own != m_allWords && !row.isLeaf() && !isUntyped(*row.type)
        && hasOwnText(row.handle().metadata()))
        own |= wordsIn(m_editorText(row));
    const bool hasAllWords = (own | inherited) == m_allWords;

    // With a value filter the innermost rows that pass are the matches. Without one, a row under a
    // match shows anyway, and is worth opening for only if it has every word itself.
    bool isFallback = false;
    if (m_query.filters)
        isFallback = passes && hasAllWords && row.isValue();
    else if (inherited == m_allWords ? own == m_allWords : hasAllWords)
        addMatch(row);

    if (descend(row, inherited | inNames))
        m_stack.push_back({&row, 0, inherited | inNames, isFallback, m_matchCount});
    else if (isFallback)
        addMatch(row);
}

bool Search::passesFilters(const Row& row) const
{
    if (row.call || row.kind == Row::Kind::Absent)
        return !m_query.filters;
    if (!row.isValue())
        return true;
    const PropertyHandle& handle = row.handle();
    return (!m_query.filters.testFlag(Inspector::ModifiedValues) || handle.differsFromDefault())
        && (!m_query.filters.testFlag(Inspector::MixedValues) || handle.isMixed());
}

/// Lists the row's children, unless nothing there can be a match.
bool Search::descend(Row& row, Words found)
{
    if (row.kind == Row::Kind::Section)
        return true;
    if (!canUnfold(row))
        return false;
    const Contents contents = contentsOf(row.handle());
    if (contents.most > 0) {
        if (m_query.filters && found == m_allWords && !contents.hasGuide)
            return false;
        const Words needed = found == m_allWords ? m_allWords : m_allWords & ~found;
        if ((needed & ~wordsUnder(row, contents)) != 0)
            return false;
    }
    if (row.isValue() && isReference(*row.type)) {
        // What lies in the same object is found where it lives.
        if (row.handle().referencePath())
            return false;
        bool isNew = true;
        visitTrails(row.handle(), [&](const Root&, Trail& trail) {
            const ObjectRef pointee = innermost(trail.value());
            isNew = m_pointees.emplace(pointee.address(), pointee.type()).second;
            return false;
        });
        if (!isNew)
            return false;
    }
    row.children = listChildren(row, contents, m_subject);
    return true;
}

Search::Words Search::wordsIn(const QString& text) const
{
    Words found = 0;
    for (qsizetype i = 0; i < m_query.words.size(); ++i) {
        if (text.contains(m_query.words[i], Qt::CaseInsensitive))
            found |= Words(1) << i;
    }
    return found;
}

/// The words that may be somewhere in a range or a small array. Reading its values in one go
/// costs a fraction of making a row for each.
Search::Words Search::wordsUnder(const Row& row, const Contents& contents) const
{
    const bool isRange = row.kind == Row::Kind::Range;
    const std::size_t first = isRange ? row.first : 0;
    const std::size_t count = isRange ? row.count : contents.fewest;
    if (contents.isUntyped) {
        const bool isPlain = contents.type() && !contents.hasGuide && !contents.hasOverrides;
        const auto texts = isPlain ? textsUnder(row.handle(), first, count) : std::nullopt;
        return texts ? wordsIn(*texts) : m_allWords;
    }
    if (!contents.type() || contents.type()->kind() != TypeKind::Array || count < fewestToScan
        || contents.hasOverrides)
        return m_allWords;
    const PlainScan scan(row.handle().element(first), m_subject);
    if (!scan.isPossible())
        return m_allWords;
    Words words = wordsIn(scan.names());
    // A search for a name need not read a million numbers.
    Words possible = scan.holdsOnlyNumbers() ? 0 : m_allWords;
    for (qsizetype i = 0; i < m_query.words.size(); ++i)
        possible |= Words(couldBeInNumber(m_query.words[i], scan.suffixes())) << i;
    if (count > rangeSize || (possible & ~words) == 0)
        return words | possible;
    const std::optional<QString> values = scan.valuesOf(row.handle(), first, count);
    return values ? words | wordsIn(*values) : m_allWords;
}

void Search::addMatch(const Row& row)
{
    nodeFor(*m_matches, row).showsAll = true;
    ++m_matchCount;
}

} // namespace inspeqt::detail
