#include "formats/tables/tablefile.h"
#include "formats/unreflected.h"
#include "tables/piecewriter.h"
#include "types/failure.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

bool pointsOutside(const ValueTree& tree)
{
    return (tree.form == ValueTree::Form::Reference && !tree.referencePath())
        || std::any_of(tree.children.begin(), tree.children.end(), pointsOutside);
}

bool lacksEntries(const ValueTree& tree)
{
    return (tree.form == ValueTree::Form::Entries && tree.isIncomplete)
        || std::any_of(tree.children.begin(), tree.children.end(), lacksEntries);
}

class TableSaver
{
public:
    TableSaver(const TableFile& file, TableFormat format, Result& warnings)
        : m_file(file)
        , m_format(format)
        , m_converts(format != file.format)
        , m_given(file.source->headers.size())
        , m_warnings(warnings)
    {
    }

    std::string save()
    {
        chooseColumns();
        std::unique_ptr<SourceTable> empty;
        if (m_converts && m_format == TableFormat::Json)
            empty = emptyJsonTable();
        else if (m_converts)
            empty = readCsvTable("---\n", m_format == TableFormat::Tsv ? '\t' : ',', nullptr);
        const SourceTable& source = empty ? *empty : *m_file.source;
        const std::unique_ptr<TableWriter> writer = source.rewriter(addedHeaders());
        forEachRow(
            [&](const TableRow& row, const RowImage& image) { writer->add(editOf(row, image)); });
        std::string text = writer->finish();
        if (std::string misreading = source.misreadingOf(text); !misreading.empty())
            m_warnings.addWarning(std::move(misreading));
        return text;
    }

private:
    void forEachRow(FunctionRef<void(const TableRow&, const RowImage&)> visit) const
    {
        m_file.rows().forEach(0, [&](const TableRow& row) {
            try {
                visit(row, RowImage(m_file, row.value.ref()));
            } catch (...) {
                const Result failure = currentFailure({});
                const std::string& inner = failure.path();
                throw Failure(rowPath(row.name) + (inner.empty() || inner[0] == '[' ? "" : ".")
                                  + inner,
                              failure.cause());
            }
            return true;
        });
    }

    bool isEdited(std::optional<std::size_t> source, std::size_t column,
                  const RowImage& image) const
    {
        return source ? m_file.isEdited(*source, column, image)
                      : image.fingerprint(column) != m_file.blank->fingerprint(column);
    }

    /// A property that the text lacks gets a column once some row has a value for it.
    void chooseColumns()
    {
        const bool isBlankText = m_given == 0 && m_file.ids.empty();
        std::vector<bool> isNeeded(m_file.columns.size(), isBlankText);
        if (m_given < isNeeded.size() && !isBlankText) {
            forEachRow([&](const TableRow& row, const RowImage& image) {
                const std::optional<std::size_t> source = m_file.patternOf(row);
                for (std::size_t i = m_given; i < isNeeded.size(); ++i)
                    isNeeded[i] = isNeeded[i] || isEdited(source, i, image);
            });
        }
        for (std::size_t i = 0; i < isNeeded.size(); ++i) {
            if (i < m_given || (isNeeded[i] && (m_converts || m_file.table.rowCount() > 0)))
                m_columns.push_back(i);
        }
    }

    std::vector<std::string> addedHeaders() const
    {
        std::vector<std::string> headers;
        std::set<std::string> keys;
        for (std::size_t i = m_converts ? 0 : m_given; i < m_columns.size(); ++i) {
            std::string& header = headers.emplace_back(m_file.columns[m_columns[i]].header);
            // Two columns may have one header, but two members of an object cannot have one key.
            while (m_format == TableFormat::Json && !keys.insert(header).second)
                header += '_' + std::to_string(i + 2);
        }
        return headers;
    }

    RowEdit editOf(const TableRow& row, const RowImage& image)
    {
        const std::optional<std::size_t> source = m_file.patternOf(row);
        m_old.cells.clear();
        if (source)
            m_file.source->read(*source, m_old);
        else
            m_unreflected.check(image.tree(), {{PathStep::Kind::String, row.name, 0}});
        m_old.cells.resize(m_file.columns.size());

        RowEdit edit;
        edit.isCopy = row.original != 0;
        const bool keepsName = source && !edit.isCopy && m_file.keepsName(*source, row, m_old.name);
        if (!m_converts)
            edit.source = source;
        if (!keepsName || m_converts)
            edit.name = keepsName && m_file.source->hasNames ? m_old.name : row.name;

        std::vector<bool> isWritten(m_columns.size(), !edit.source);
        for (std::size_t i = 0; edit.source && i < m_columns.size(); ++i)
            isWritten[i] = isEdited(source, m_columns[i], image);
        const bool hasEdits =
            std::find(isWritten.begin(), isWritten.end(), true) != isWritten.end();
        // An empty cell does not say "the default" for every type, so a row that grows is filled.
        const bool fillsGaps =
            m_format != TableFormat::Json && (hasEdits || m_columns.size() > m_given);
        for (std::size_t i = 0; (hasEdits || fillsGaps) && i < m_columns.size(); ++i) {
            const bool isGap = fillsGaps && !m_old.cells[m_columns[i]];
            edit.cells.push_back(isWritten[i] || isGap ? cellOf(row, image, m_columns[i])
                                                       : std::nullopt);
        }
        return edit;
    }

    std::optional<Piece> cellOf(const TableRow& row, const RowImage& image, std::size_t column)
    {
        const ValueTree* value = image.member(column);
        const std::optional<Piece>& old = m_old.cells[column];
        if (!value && old && old->kind == Piece::Kind::Empty && m_format == TableFormat::Json)
            return Piece::of(Piece::Kind::Text);
        if (!value)
            return old;
        if (lacksEntries(*value)) {
            m_warnings.addWarning(rowPath(row.name) + '.' + value->property->name()
                                  + ": entries whose keys a file cannot hold are not saved");
        }
        if (pointsOutside(*value)) {
            m_warnings.addWarning(rowPath(row.name) + '.' + value->property->name()
                                  + ": a pointer that leads out of its row is not saved");
        }
        const std::optional<std::size_t> source = m_file.patternOf(row);
        // What a setter refused is no part of the value, and must not be lost for that.
        if (m_converts && source && old && m_refused.contains({*source, column})
            && !m_file.isEdited(*source, column, image))
            return old;
        return savedCell(m_file, column, *value, source, old, m_format);
    }

    static std::set<std::pair<std::size_t, std::size_t>> refusedCells(const TableFile& file)
    {
        std::set<std::pair<std::size_t, std::size_t>> cells;
        for (const TableFault& fault : file.faults) {
            if (fault.place == TableFault::Place::Value)
                cells.emplace(fault.row, fault.column);
        }
        return cells;
    }

    const TableFile& m_file;
    TableFormat m_format;
    bool m_converts;
    /// How many columns the text has.
    std::size_t m_given;
    Result& m_warnings;
    UnreflectedCheck m_unreflected{m_warnings};
    std::set<std::pair<std::size_t, std::size_t>> m_refused = refusedCells(m_file);
    /// Those that are saved.
    std::vector<std::size_t> m_columns;
    SourceRow m_old;
};

} // namespace

Piece savedCell(const TableFile& file, std::size_t column, const ValueTree& value,
                std::optional<std::size_t> source, const std::optional<Piece>& old,
                TableFormat format)
{
    const TableColumn& about = file.columns[column];
    PieceRequest request;
    request.style = about.style;
    request.isJson = format == TableFormat::Json;
    request.isConversion = format != file.format;
    request.mark = request.isConversion ? DecimalMark::Point : about.mark;
    request.old = old ? &*old : nullptr;
    request.blank = file.blank->member(column);
    request.dropsFaults = source && file.accepted.contains({*source, column});
    request.sample = about.sample;
    return writePiece(value, request);
}

std::string saveTable(const TableFile& file, TableFormat format, Result& warnings)
{
    return TableSaver(file, format, warnings).save();
}

} // namespace inspeqt::detail
