#include "formats/tables/tablesaving.h"

#include "base/failure.h"
#include "base/names.h"
#include "base/quotedtext.h"
#include "edit/targets/concealer.h"
#include "formats/json/jsontree.h"
#include "values/text/formulas.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// How often cells are spelled anew before the save gives up.
constexpr int mostRespellings = 3;

bool isBlank(const CellSyntax& syntax)
{
    return !syntax.hasChildren() && trimmed(syntax.text).empty();
}

class TableSaver
{
public:
    TableSaver(const TableFile& file, TableFormat format, const std::set<CellId>& respelled)
        : m_file(file)
        , m_converts(format != file.format)
        , m_cells(file, format, respelled, m_written.warnings)
    {
        m_written.format = format;
    }

    WrittenTable write()
    {
        nameColumns();
        const std::shared_ptr<const SourceTable> source = m_converts ? emptyTable() : m_file.source;
        const std::unique_ptr<TableWriter> writer =
            source->rewriter(std::span(m_written.headers).subspan(source->headers.size()));
        forEachRow(m_file, [&](const TableRow& row) { writer->add(editOf(row)); });
        m_written.text = std::make_shared<std::string>(writer->finish());
        return std::move(m_written);
    }

private:
    bool isJson() const { return m_written.format == TableFormat::Json; }

    std::shared_ptr<const SourceTable> emptyTable() const
    {
        if (isJson())
            return emptyJsonTable();
        const std::string& header = m_file.source->nameHeader;
        const bool isUnreals =
            m_file.format == TableFormat::Json && (header.empty() || header == "Name");
        return emptyCsvTable(isUnreals ? std::string(nameMarker) : header,
                             m_written.format == TableFormat::Tsv ? '\t' : ',',
                             m_file.headerTest());
    }

    void nameColumns()
    {
        m_written.columns = m_cells.columns();
        for (const std::size_t column : m_written.columns)
            m_written.headers.push_back(m_file.columns[column].header);
        // Two columns may have one header, but two members of an object cannot have one key.
        if (isJson() && m_converts)
            m_file.renameRepeats(m_written.headers, nameMarker);
        const std::size_t kept = m_converts ? 0 : m_file.source->headers.size();
        // What the shortest cells of a new text take.
        std::uint64_t rowBytes = 0;
        for (const std::string& header : std::span(m_written.headers).subspan(kept)) {
            noteGuard({}, header, "the header " + excerpt(header));
            rowBytes += !isJson() ? 1 : m_file.isTyped ? 0 : header.size() + 8;
        }
        // Each row has its name, and with no type every member too.
        const std::uint64_t rows = m_converts ? m_file.table.rowCount() : 0;
        const std::uint64_t members = 1 + (m_file.isTyped ? 0 : m_written.columns.size());
        checkTableSize(
            {.textBytes = rowBytes * rows, .jsonValues = isJson() ? (1 + members) * rows : 0});
    }

    RowEdit editOf(const TableRow& row)
    {
        const std::optional<std::size_t> source = m_file.originalSourceOf(row);
        m_old.cells.clear();
        if (source)
            m_file.source->read(*source, m_old);

        RowEdit edit;
        edit.isCopy = row.original != 0;
        edit.source = m_converts ? std::nullopt : source;
        edit.cells = m_cells.of(row, m_old.cells);
        const bool keepsName = source && !edit.isCopy
            && m_file.keepsName(*source, row, m_old.name.text) && !wouldBeEmpty(edit);
        if (!keepsName || m_converts)
            edit.name = keepsName && m_file.source->hasNames ? m_old.name.text : row.name;

        if (edit.name) {
            checkText(CellSyntax::of(CellSyntax::Kind::Text, *edit.name), {});
            noteGuard({{PathStep::Kind::String, row.name, 0}}, *edit.name, "the name");
        }
        for (const auto& [index, syntax] : edit.cells) {
            const std::size_t column = m_written.columns[index];
            checkText(syntax, m_file.columns[column].header);
            if (syntax.kind == CellSyntax::Kind::Text && !isJson() && isGuardedInFile(syntax.text))
                noteGuard(m_file.pathOf(row, column), syntax.text, "the text");
        }
        m_written.names.push_back(hashOf(edit.name ? *edit.name : m_old.name.text));
        m_written.isRewritten.push_back(!edit.cells.empty() || !edit.source);
        return edit;
    }

    /// A line with no name and no cells is no row.
    bool wouldBeEmpty(const RowEdit& edit) const
    {
        return !isJson() && trimmed(m_old.name.text).empty()
            && std::ranges::all_of(edit.cells, isBlank, &RowCell::syntax)
            && std::ranges::all_of(m_old.cells, [&](const RowCell& cell) {
                   return isBlank(cell.syntax) || !edit.source || cellIn(edit.cells, cell.column);
               });
    }

    void noteGuard(const Path& path, const std::string& text, const std::string& what)
    {
        if (!isJson() && isGuardedInFile(text)) {
            m_written.guarded.add(
                path, what + " is saved with a ' before it, so that no spreadsheet runs it");
        }
    }

    /// The writer would refuse it too, but knows the row only by its place in a batch.
    void checkText(const CellSyntax& syntax, const std::string& member) const
    {
        if (!isJson())
            return;
        if (!canJsonHold(syntax.text) || !canJsonHold(syntax.key)) {
            throw Failure(member.empty() ? "" : pathText(Path{PathStep::member(member)}),
                          "JSON cannot hold text that is not UTF-8");
        }
        for (const CellSyntax& child : syntax.children)
            checkText(child, member);
    }

    const TableFile& m_file;
    bool m_converts;
    WrittenTable m_written;
    SavedCells m_cells;
    SourceRow m_old;
};

/// Adds the messages to `to` as warnings, with their secrets taken out.
void addConcealed(Result& to, const CappedMessages& messages, const Target& target,
                  const char* what)
{
    for (const Result& message : messages.withCount(what)) {
        const bool isOfCell = !message.path().empty();
        to.addWarning(
            (isOfCell ? concealed(message, target, {.isOfText = true}) : message).toWarning());
    }
}

} // namespace

void forEachRow(const TableFile& file, FunctionRef<void(const TableRow&)> visit)
{
    file.rows().forEach(0, [&](const TableRow& row) {
        try {
            visit(row);
        } catch (const std::bad_alloc&) {
            throw;
        } catch (...) {
            const Result failure = currentFailure({});
            const std::string& inner = failure.path();
            throw Failure(failure.kind(),
                          rowPath(row.name) + (inner.empty() || inner[0] == '[' ? "" : ".") + inner,
                          failure.cause());
        }
        return true;
    });
}

WrittenTable writeTable(const TableFile& file, TableFormat format,
                        const std::set<CellId>& respelled)
{
    return TableSaver(file, format, respelled).write();
}

SavedTable saveTable(const TableFile& file, const Target& target, TableFormat format,
                     ValueChanges changes, Result& notes)
{
    std::set<CellId> respelled;
    WrittenTable written;
    ReadBack found;
    for (int attempt = 0; attempt <= mostRespellings; ++attempt) {
        written = {};
        written = writeTable(file, format, respelled);
        const bool isUnedited = format == file.format && *written.text == file.source->text()
            && std::ranges::count(written.isRewritten, true) == 0;
        found = isUnedited ? ReadBack() : readBack(file, written);
        const std::size_t before = respelled.size();
        respelled.merge(found.misread);
        if (respelled.size() == before)
            break;
    }

    SavedTable saved;
    saved.changesValues = found.changes.count > 0;
    if (saved.changesValues && changes == ValueChanges::Refuse) {
        saved.outcome = Result::failure("the saved text would not give back "
                                        + counted(found.changes.count, "value", "values"));
    } else {
        saved.text = std::move(*written.text);
        saved.outcome = concealed(written.warnings, target);
        addConcealed(notes, written.guarded, target, "such cells");
        saved.notes = notes.warnings();
    }
    addConcealed(saved.outcome, found.changes, target, "such values");
    return saved;
}

} // namespace inspeqt::detail
