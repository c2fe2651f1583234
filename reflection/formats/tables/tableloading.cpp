// loadRows(): makes the table's rows from the text, and records their faults.

#include "base/names.h"
#include "base/quotedtext.h"
#include "formats/tables/rowreader.h"

namespace inspeqt::detail {
namespace {

using Place = TableFault::Place;

/// The rows of a text with no row type lie side by side, in one allocation.
struct RowOfText final : TableRow
{
    ObjectRef object() const override { return {static_cast<void*>(&row), *type}; }

    const Type* type = nullptr;
    mutable TextRow row;
};

class TableLoader
{
public:
    explicit TableLoader(TableFile& file)
        : m_file(file)
        , m_rows(*RowStore::of(file.table))
    {
        if (file.isTyped)
            m_reader.emplace(file);
        else
            m_textRows = std::make_shared<std::vector<RowOfText>>(file.source->rowCount());
    }

    void load(std::uint32_t index)
    {
        m_index = index;
        m_reader ? m_file.source->read(index, m_source) : m_file.source->skim(index, m_source);
        if (!m_source.fault.empty())
            note({Place::Row, 0, {{}, m_source.fault}});
        std::shared_ptr<TableRow> row = m_reader ? typedRow(*m_reader) : textRow();
        row->name = m_source.name.text;
        row->id = m_file.firstId + index;

        const bool isMissing = trimmed(row->name).empty();
        const TableRow* owner = isMissing ? nullptr : m_rows.find(row->name);
        if (isMissing || owner) {
            const auto first =
                owner ? static_cast<std::uint32_t>(owner->id - m_file.firstId) : index;
            m_unnamed.emplace_back(index, first);
            if (m_file.source->hasNames)
                m_file.faults.push_back({Place::Name, index, 0, first});
        }
        m_rows.insert(index, std::move(row));
    }

    /// Names the rows whose name is missing or repeated. Which names are free is known only now.
    void finish()
    {
        std::vector<std::uint32_t> repeats(m_unnamed.empty() ? 0 : m_rows.size());
        m_file.substituteNames.reserve(m_unnamed.size());
        for (const auto& [index, first] : m_unnamed) {
            const std::string stem = first == index
                ? "Row_" + std::to_string(index + 1)
                : m_rows.at(index).name + '_' + std::to_string(++repeats[first] + 1);
            m_rows.rename(index, m_rows.freeName(stem));
            m_file.substituteNames.emplace_back(index, hashOf(m_rows.at(index).name));
        }
    }

private:
    std::shared_ptr<TableRow> textRow()
    {
        for (const RowCell& cell : m_source.cells) {
            if (std::optional<RowFault> error = errorValueIn(cell))
                note(std::move(*error));
        }
        RowOfText& made = (*m_textRows)[m_index];
        made.type = m_file.rowType;
        made.row = TextRow(m_file.source, m_index);
        return {m_textRows, &made};
    }

    std::shared_ptr<TableRow> typedRow(const RowReader& reader)
    {
        // findColumns() has taken the samples of CSV already.
        if (!m_file.source->delimiter)
            m_file.takeSamples(m_source.cells);
        std::vector<RowFault> faults;
        std::shared_ptr<TableRow> row = reader.read(m_source.cells, m_rows, faults);
        for (RowFault& fault : faults)
            fault.detail.isUnknown ? noteUnknown(fault) : note(std::move(fault));
        const CapturedRow image(m_file, row->object());
        const std::size_t first = m_file.fingerprints.size();
        m_file.fingerprints.resize(first + m_file.columnOf.size());
        for (const auto& [property, index] : m_file.columnOf) {
            const TableColumn& column = m_file.columns[index];
            m_file.fingerprints[first + column.ordinal] = image.fingerprint(column);
        }
        return row;
    }

    void note(RowFault fault)
    {
        if (fault.place != Place::Row)
            checkTableSize({.badCells = ++m_badCells});
        auto cause = static_cast<std::uint32_t>(m_file.causes.size());
        // Many rows have the same number of cells, or the same word for none.
        if (fault.detail.path.empty() && m_causes.size() < mostSharedCauses)
            cause = m_causes.try_emplace(fault.detail.cause, cause).first->second;
        if (cause == m_file.causes.size())
            m_file.causes.push_back(std::move(fault.detail));
        m_file.faults.push_back(
            {fault.place, m_index, static_cast<std::uint32_t>(fault.column), cause});
    }

    /// An unknown member is reported once for its column.
    void noteUnknown(const RowFault& fault)
    {
        if (!m_unknown.emplace(fault.column, fault.detail.cause).second)
            return;
        checkTableSize({.badCells = ++m_badCells});
        m_file.remarks.push_back({"the column " + excerpt(m_file.columns[fault.column].header)
                                  + " has an unknown member, first on line "
                                  + std::to_string(m_file.source->lineOf(m_index)) + ": "
                                  + fault.detail.cause + "; it is kept as it is"});
    }

    static constexpr std::size_t mostSharedCauses = 100'000;

    TableFile& m_file;
    RowStore& m_rows;
    std::optional<RowReader> m_reader;
    std::shared_ptr<std::vector<RowOfText>> m_textRows;
    std::uint32_t m_index = 0;
    SourceRow m_source;
    /// Each row that needs a substitute name, and the first row with its name, or itself if none.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> m_unnamed;
    std::size_t m_badCells = 0;
    std::unordered_map<std::string, std::uint32_t> m_causes;
    std::set<std::pair<std::size_t, std::string>> m_unknown;
};

} // namespace

void loadRows(TableFile& file, RowTicker tick)
{
    const std::size_t count = file.source->rowCount();
    file.table = DataTable(*file.rowType);
    file.firstId = RowStore::takeIds(count);
    if (file.isTyped) {
        // Besides its struct, a row has a name, an id and a place in the index.
        constexpr std::size_t overhead = 192;
        checkTableSize({.rowBytes = std::uint64_t{count}
                            * (file.rowType->size() + sizeof(std::uint64_t) * file.columnOf.size()
                               + overhead)});
        file.defaults.emplace(file, Value(*file.rowType).ref());
        file.fingerprints.reserve(count * file.columnOf.size());
    }
    RowStore::of(file.table)->reserve(count);
    TableLoader loader(file);
    for (std::uint32_t index = 0; index < count; ++index) {
        tick();
        loader.load(index);
    }
    loader.finish();
}

} // namespace inspeqt::detail
