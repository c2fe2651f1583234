// problemsOf(): reports the faults of the load that no edit has mended since.

#include "base/quotedtext.h"
#include "edit/targets/concealer.h"
#include "formats/tables/tablefile.h"
#include "types/layout.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

using Place = TableFault::Place;

/// The faults of one row. It looks at the row and at its text only when it must.
class RowFaults
{
public:
    RowFaults(const TableFile& file, std::size_t index, const TableRow& row)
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
            return m_file.keepsName(m_index, m_row, source().name.text);
        if (!m_file.isTyped)
            return !m_file.isEdited(m_index, fault.column, m_row.object());
        if (!m_image)
            m_image.emplace(m_file, m_row.object());
        return !m_file.isEdited(m_index, fault.column, *m_image)
            || (fault.place == Place::Text && isStillUnreadable(fault, *m_image));
    }

    Result problem(const TableFault& fault, const Target& target)
    {
        Path path{{PathStep::Kind::String, m_row.name, 0}};
        std::string place = "line " + std::to_string(m_file.source->lineOf(m_index));
        const bool isOfName = fault.place == Place::Name;
        const Result::Kind kind = isOfName ? Result::Kind::Other : m_file.causes[fault.cause].kind;
        if (isOfName) {
            place += ", name column";
        } else if (fault.place != Place::Row) {
            const Path& inner = m_file.causes[fault.cause].path;
            path = m_file.pathOf(m_row, fault.column);
            path.insert(path.end(), inner.begin(), inner.end());
            place += ", column " + excerpt(m_file.columns[fault.column].header);
        }
        const Result safe = concealed(Result::failure(kind, pathText(path), causeOf(fault)), target,
                                      {.isOfText = fault.place == Place::Text});
        return Result::failure(kind, safe.path(), safe.cause() + " (" + place + ')');
    }

private:
    const SourceRow& source()
    {
        if (!m_source)
            m_file.source->read(m_index, m_source.emplace());
        return *m_source;
    }

    std::string causeOf(const TableFault& fault)
    {
        if (fault.place != Place::Name)
            return m_file.causes[fault.cause].cause;
        if (fault.cause == fault.row)
            return "the row has no name";
        return "the row name " + excerpt(source().name.text) + " is repeated from line "
            + std::to_string(m_file.source->lineOf(fault.cause));
    }

    /// Whether the cell, as it would be saved now, still has the fault.
    bool isStillUnreadable(const TableFault& fault, const CapturedRow& image)
    {
        const TableColumn& column = m_file.columns[fault.column];
        const CellSyntax saved = savedCell(m_file, fault.column, *image.member(column), m_index,
                                           cellIn(source().cells, fault.column), m_file.format);
        std::vector<CellFault> faults;
        readCell(saved, column.property->type(), column.style, faults);
        return std::ranges::count(faults, m_file.causes[fault.cause].cause, &CellFault::cause) > 0;
    }

    const TableFile& m_file;
    std::size_t m_index;
    const TableRow& m_row;
    std::optional<CapturedRow> m_image;
    std::optional<SourceRow> m_source;
};

bool quotesSecret(const TableFile& file, const TableRemark& remark, const Target& target)
{
    const Property* property =
        remark.unquoted.empty() ? nullptr : file.columns[remark.column].property;
    return property
        && mayHoldSecretAt(target,
                           {{PathStep::Kind::String, {}, 0},
                            PathStep::member(memberKey(*file.rowType, *property))});
}

} // namespace

CappedMessages problemsOf(const TableFile& file, const Target& target, std::size_t most)
{
    std::vector<const TableRow*> rows(file.faults.empty() ? 0 : file.source->rowCount());
    file.rows().forEach(0, [&](const TableRow& row) {
        if (const std::optional<std::size_t> source =
                rows.empty() ? std::nullopt : file.sourceOf(row))
            rows[*source] = &row;
        return !rows.empty();
    });

    CappedMessages problems{most};
    for (const TableRemark& remark : file.remarks) {
        problems.add([&] {
            return Result::failure(quotesSecret(file, remark, target) ? remark.unquoted
                                                                      : remark.cause);
        });
    }
    for (auto fault = file.faults.begin(); fault != file.faults.end();) {
        const std::uint32_t index = fault->row;
        const auto end = std::find_if(fault, file.faults.end(),
                                      [&](const TableFault& other) { return other.row != index; });
        if (const TableRow* row = rows[index]) {
            for (RowFaults own(file, index, *row); fault != end; ++fault) {
                if (own.remains(*fault))
                    problems.add([&] { return own.problem(*fault, target); });
            }
        }
        fault = end;
    }
    return problems;
}

} // namespace inspeqt::detail
