#include "formats/tables/tablefile.h"

#include "edit/concealer.h"
#include "expression/capture.h"
#include "expression/scalartext.h"
#include "expression/valuetext.h"
#include "types/failure.h"
#include "types/layout.h"
#include "types/names.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

using Place = TableFault::Place;

std::optional<std::size_t> indexIn(const std::vector<std::uint64_t>& ids, std::uint64_t id)
{
    const auto found = std::lower_bound(ids.begin(), ids.end(), id);
    if (found == ids.end() || *found != id)
        return std::nullopt;
    return static_cast<std::size_t>(found - ids.begin());
}

/// Whether the cell, as it would be saved now, still has the fault.
bool isStillUnreadable(const TableFile& file, const TableFault& fault, const RowImage& image,
                       const SourceRow& source)
{
    const TableColumn& column = file.columns[fault.column];
    const Piece saved = savedCell(file, fault.column, *image.member(fault.column), fault.row,
                                  source.cells[fault.column], file.format);
    std::vector<CellFault> faults;
    readPiece(saved, column.property->type(), column.style, faults);
    return std::any_of(faults.begin(), faults.end(),
                       [&](const CellFault& other) { return other.cause == fault.cause; });
}

/// Tells which faults of one row remain. It looks at the row only when it must.
class RowCheck
{
public:
    RowCheck(const TableFile& file, std::size_t index, const TableRow& row)
        : m_file(file)
        , m_index(index)
        , m_row(row)
    {
    }

    bool remains(const TableFault& fault)
    {
        if (fault.place == Place::Row)
            return true;
        if (fault.place == Place::Name)
            return m_file.keepsName(m_index, m_row, source().name);
        if (!m_image)
            m_image.emplace(m_file, m_row.value.ref());
        return !m_file.isEdited(m_index, fault.column, *m_image)
            || (fault.place == Place::Text && isStillUnreadable(m_file, fault, *m_image, source()));
    }

private:
    const SourceRow& source()
    {
        if (!m_source)
            m_file.source->read(m_index, m_source.emplace());
        return *m_source;
    }

    const TableFile& m_file;
    std::size_t m_index;
    const TableRow& m_row;
    std::optional<RowImage> m_image;
    std::optional<SourceRow> m_source;
};

bool quotesSecret(const TableFile& file, const TableFault& fault, const Target& target)
{
    const Property* property =
        fault.unquoted.empty() ? nullptr : file.columns[fault.column].property;
    return property
        && mayHoldSecretAt(target,
                           {{PathStep::Kind::String, {}, 0},
                            PathStep::member(memberKey(*file.rowType, *property))});
}

Result problemAt(const TableFile& file, const TableFault& fault, const TableRow& row,
                 const Target& target)
{
    Path path{{PathStep::Kind::String, row.name, 0}};
    std::string place = "line " + std::to_string(file.source->lineOf(fault.row));
    if (fault.place == Place::Text || fault.place == Place::Value) {
        const TableColumn& column = file.columns[fault.column];
        path.push_back(PathStep::member(memberKey(*file.rowType, *column.property)));
        path.insert(path.end(), fault.path.begin(), fault.path.end());
        place += ", column " + excerpt(column.header);
    } else if (fault.place == Place::Name) {
        place += ", name column";
    }
    const Result problem = concealed(Result::failure(pathText(path), fault.cause), target,
                                     {.isOfText = fault.place == Place::Text});
    return Result::failure(problem.path(), problem.cause() + " (" + place + ')');
}

} // namespace

RowImage::RowImage(const TableFile& file, ObjectRef row)
    : m_tree(std::make_unique<const ValueTree>(captureForFile({row})))
    , m_members(file.columns.size())
{
    for (const ValueTree& member : m_tree->children) {
        if (const auto column = file.columnOf.find(member.property); column != file.columnOf.end())
            m_members[column->second] = &member;
    }
}

std::uint64_t RowImage::fingerprint(std::size_t column) const
{
    if (!m_members[column])
        return 0;
    // FNV-1a. std::hash may have only 32 bits.
    std::uint64_t hash = 0xCBF29CE484222325;
    const std::string text = treeText(*m_members[column]);
    for (const char *c = text.data(), *end = c + text.size(); c != end; ++c)
        hash = (hash ^ static_cast<unsigned char>(*c)) * 0x100000001B3;
    return hash;
}

const RowStore& TableFile::rows() const
{
    if (table.rowType() != rowType)
        throw Failure("the table's rows are no longer of type " + rowType->name());
    return *RowStore::of(table);
}

std::optional<std::size_t> TableFile::sourceOf(const TableRow& row) const
{
    return indexIn(ids, row.id);
}

std::optional<std::size_t> TableFile::patternOf(const TableRow& row) const
{
    return indexIn(ids, row.original != 0 ? row.original : row.id);
}

bool TableFile::isEdited(std::size_t row, std::size_t column, const RowImage& now) const
{
    return now.member(column)
        && (now.fingerprint(column) != fingerprints[row * columns.size() + column]
            || accepted.contains({row, column}));
}

bool TableFile::keepsName(std::size_t index, const TableRow& row,
                          const std::string& sourceName) const
{
    const auto substitute = substitutes.find(index);
    if (substitute == substitutes.end() || substitute->second != row.name)
        return row.name == sourceName;
    // Once the row that had the name first has gone, there is nothing left to repeat.
    return trimmed(sourceName).empty() || rows().find(sourceName);
}

std::vector<Result> problemsOf(const TableFile& file, const Target& target)
{
    std::vector<const TableRow*> rows(file.faults.empty() ? 0 : file.ids.size());
    file.rows().forEach(0, [&](const TableRow& row) {
        if (const std::optional<std::size_t> source =
                rows.empty() ? std::nullopt : file.sourceOf(row))
            rows[*source] = &row;
        return !rows.empty();
    });

    std::vector<Result> problems;
    std::optional<RowCheck> check;
    const TableRow* checked = nullptr;
    for (const TableFault& fault : file.faults) {
        if (fault.place == Place::Table) {
            problems.push_back(
                Result::failure(quotesSecret(file, fault, target) ? fault.unquoted : fault.cause));
        } else if (const TableRow* row = rows[fault.row]) {
            if (std::exchange(checked, row) != row)
                check.emplace(file, fault.row, *row);
            if (check->remains(fault))
                problems.push_back(problemAt(file, fault, *row, target));
        }
    }
    return problems;
}

void checkTableSize(std::size_t rows, std::size_t columns, std::size_t rowBytes)
{
    constexpr std::size_t mostColumns = 16'384;
    constexpr std::uint64_t mostCells = 100'000'000;
    constexpr std::uint64_t mostBytes = std::uint64_t{4} << 30;
    if (columns > mostColumns)
        throw Failure("the table has more than " + std::to_string(mostColumns) + " columns");
    if (std::uint64_t{rows} * columns > mostCells)
        throw Failure("the table has more than " + std::to_string(mostCells) + " cells");
    if (std::uint64_t{rows} * rowBytes > mostBytes)
        throw Failure("the table's rows would take more than 4 GiB");
}

} // namespace inspeqt::detail
