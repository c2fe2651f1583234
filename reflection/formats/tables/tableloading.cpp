#include "expression/scalartext.h"
#include "formats/tables/tablefile.h"
#include "tables/rowloader.h"
#include "types/characters.h"
#include "types/failure.h"
#include "types/names.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

using Form = ValueTree::Form;
using Place = TableFault::Place;

/// What a spreadsheet saves in the place of a formula that failed.
bool isErrorValue(std::string_view cell)
{
    static constexpr std::string_view errors[] = {
        "#DIV/0!", "#ERROR!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!"};
    return cell.starts_with('#') && isOneOf(cell, errors);
}

class TableLoader
{
public:
    explicit TableLoader(TableFile& file)
        : m_file(file)
        , m_rows(*RowStore::of(file.table))
        , m_loader(*file.rowType)
    {
    }

    void load(std::size_t index)
    {
        m_index = index;
        m_file.source->read(index, m_source);
        if (!m_source.fault.empty())
            m_file.faults.push_back({Place::Row, m_source.fault, index, 0, {}});

        std::shared_ptr<TableRow> row = m_rows.makeRow(m_source.name);
        const std::size_t faultCount = m_file.faults.size();
        if (!write(*row, {0, m_source.cells.size()})) {
            m_file.faults.resize(faultCount);
            writeCellByCell(*row);
        }
        const RowImage image(m_file, row->value.ref());
        for (std::size_t column = 0; column < m_file.columns.size(); ++column)
            m_file.fingerprints.push_back(image.fingerprint(column));
        m_file.ids.push_back(row->id);

        if (trimmed(row->name).empty() || m_rows.find(row->name))
            m_unnamed.emplace_back(index, std::move(row));
        else
            m_rows.insert(m_rows.size(), std::move(row));
    }

    /// Which names are free is known only once all are in.
    void finish()
    {
        std::unordered_map<std::string, std::size_t> repeats;
        for (auto& [index, row] : m_unnamed) {
            const bool isMissing = trimmed(row->name).empty();
            std::string cause = isMissing ? "the row has no name" : repeatCause(row->name);
            row->name = m_rows.freeName(isMissing ? "Row_" + std::to_string(index + 1)
                                                  : row->name + '_'
                                                + std::to_string(++repeats[row->name] + 1));
            if (m_file.source->hasNames)
                m_file.faults.push_back({Place::Name, std::move(cause), index, 0, {}});
            m_file.substitutes.emplace(index, row->name);
            m_rows.insert(index, std::move(row));
        }
        const auto rank = [](const TableFault& fault) {
            return fault.place == Place::Table ? 0 : fault.row + 1;
        };
        std::stable_sort(
            m_file.faults.begin(), m_file.faults.end(),
            [&](const TableFault& a, const TableFault& b) { return rank(a) < rank(b); });
    }

private:
    struct Columns
    {
        std::size_t first;
        std::size_t end;
    };

    std::string repeatCause(const std::string& name) const
    {
        const std::size_t first = *m_file.sourceOf(*m_rows.find(name));
        return "the row name " + excerpt(name) + " is repeated from line "
            + std::to_string(m_file.source->lineOf(first));
    }

    ValueTree readCell(std::size_t index)
    {
        TableColumn& column = m_file.columns[index];
        const Piece& piece = *m_source.cells[index];
        if (column.sample.empty())
            column.sample = trimmed(piece.text);
        std::vector<CellFault> faults;
        ValueTree tree = readPiece(piece, column.property->type(), column.style, faults);
        tree.property = column.property;
        if (faults.empty() && piece.kind == Piece::Kind::Cell && isErrorValue(piece.text)) {
            m_file.faults.push_back(
                {Place::Value,
                 excerpt(piece.text) + " is a spreadsheet's error value, and is read as text",
                 m_index,
                 index,
                 {}});
        }
        for (CellFault& fault : faults) {
            if (!fault.isUnknown) {
                m_file.faults.push_back(
                    {Place::Text, std::move(fault.cause), m_index, index, std::move(fault.path)});
            } else if (!m_unknown.contains({index, fault.cause})) {
                m_file.faults.push_back({Place::Table,
                                         "the column " + excerpt(column.header)
                                             + " has an unknown member, first on line "
                                             + std::to_string(m_file.source->lineOf(m_index)) + ": "
                                             + fault.cause + "; it is kept as it is",
                                         0,
                                         0,
                                         {}});
                m_newlyUnknown.emplace_back(index, std::move(fault.cause));
                m_unknown.insert(m_newlyUnknown.back());
            }
        }
        return tree;
    }

    Result write(TableRow& row, Columns columns)
    {
        m_newlyUnknown.clear();
        ValueTree tree = ValueTree::of(Form::Members, *m_file.rowType);
        tree.children.reserve(columns.end - columns.first);
        for (std::size_t i = columns.first; i < columns.end; ++i) {
            if (m_file.columns[i].property && m_source.cells[i])
                tree.children.push_back(readCell(i));
        }
        Result result = m_loader.load(row.value.ref(), std::move(tree));
        for (std::size_t i = 0; result && i < result.warnings().size(); ++i)
            noteWarning(result.warnings()[i]);
        return result;
    }

    /// After a refusal, so that it costs only the cell that was refused.
    void writeCellByCell(TableRow& row)
    {
        for (const auto& unknown : m_newlyUnknown)
            m_unknown.erase(unknown);
        row.value = Value(*m_file.rowType);
        for (std::size_t i = 0; i < m_source.cells.size(); ++i) {
            if (const Result result = write(row, {i, i + 1}); !result)
                m_file.faults.push_back({Place::Value, result.cause(), m_index, i, {}});
        }
    }

    /// A warning is "path: cause", from the row.
    void noteWarning(const std::string& warning)
    {
        for (std::size_t end = warning.find(": "); end != std::string::npos;
             end = warning.find(": ", end + 1)) {
            Path path;
            if (!guarded([&] { path = parsePath(warning.substr(0, end)); }) || path.empty())
                continue;
            const auto column = m_file.columnOf.find(m_file.rowType->findProperty(path[0].text));
            if (column == m_file.columnOf.end())
                break;
            m_file.faults.push_back({Place::Value,
                                     warning.substr(end + 2),
                                     m_index,
                                     column->second,
                                     {path.begin() + 1, path.end()}});
            return;
        }
        m_file.faults.push_back({Place::Row, warning, m_index, 0, {}});
    }

    TableFile& m_file;
    RowStore& m_rows;
    RowLoader m_loader;
    std::size_t m_index = 0;
    SourceRow m_source;
    std::vector<std::pair<std::size_t, std::shared_ptr<TableRow>>> m_unnamed;
    /// An unknown member is reported once for its column.
    std::set<std::pair<std::size_t, std::string>> m_unknown;
    std::vector<std::pair<std::size_t, std::string>> m_newlyUnknown;
};

} // namespace

void loadRows(TableFile& file, RowTicker tick)
{
    file.table = DataTable(*file.rowType);
    file.blank.emplace(file, Value(*file.rowType).ref());
    RowStore::of(file.table)->reserve(file.source->rowCount());
    file.ids.reserve(file.source->rowCount());
    file.fingerprints.reserve(file.source->rowCount() * file.columns.size());
    TableLoader loader(file);
    for (std::size_t index = 0; index < file.source->rowCount(); ++index) {
        tick();
        loader.load(index);
    }
    loader.finish();
}

} // namespace inspeqt::detail
