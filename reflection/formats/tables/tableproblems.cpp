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
struct RowFaults
{
    bool remains(const TableFault& fault)
    {
        if (fault.place == Place::Row)
            return true;
        if (fault.place == Place::Name)
            return file.keepsName(index, row, source().name.text);
        if (!file.isTyped)
            return !file.isEdited(index, fault.column, row.object());
        if (!captured)
            captured.emplace(file, row.object());
        return !file.isEdited(index, fault.column, *captured)
            || (fault.place == Place::Text && isStillUnreadable(fault, *captured));
    }

    Result problem(const TableFault& fault, const Target& target)
    {
        Path path{{PathStep::Kind::String, row.name, 0}};
        std::string place = "line " + std::to_string(file.source->lineOf(index));
        const bool isOfName = fault.place == Place::Name;
        const Result::Kind kind = isOfName ? Result::Kind::Other : file.causes[fault.cause].kind;
        if (isOfName) {
            place += ", name column";
        } else if (fault.place != Place::Row) {
            const Path& inner = file.causes[fault.cause].path;
            path = file.pathOf(row, fault.column);
            path.insert(path.end(), inner.begin(), inner.end());
            place += ", column " + excerpt(file.columns[fault.column].header);
        }
        const Result safe = concealed(Result::failure(kind, pathText(path), causeOf(fault)), target,
                                      {.isOfText = fault.place == Place::Text});
        return Result::failure(kind, safe.path(), safe.cause() + " (" + place + ')');
    }

    const SourceRow& source()
    {
        if (!sourceRow)
            file.source->read(index, sourceRow.emplace());
        return *sourceRow;
    }

    std::string causeOf(const TableFault& fault)
    {
        if (fault.place != Place::Name)
            return file.causes[fault.cause].cause;
        if (fault.cause == fault.row)
            return "the row has no name";
        return "the row name " + excerpt(source().name.text) + " is repeated from line "
            + std::to_string(file.source->lineOf(fault.cause));
    }

    /// Whether the cell, as it would be saved now, still has the fault.
    bool isStillUnreadable(const TableFault& fault, const CapturedRow& image)
    {
        const TableColumn& column = file.columns[fault.column];
        const CellSyntax saved = savedCell(file, fault.column, *image.member(column), index,
                                           cellIn(source().cells, fault.column), file.format);
        std::vector<CellFault> faults;
        readCell(saved, column.property->type(), column.style, faults);
        return std::ranges::count(faults, file.causes[fault.cause].cause, &CellFault::cause) > 0;
    }

    const TableFile& file;
    std::size_t index;
    const TableRow& row;
    std::optional<CapturedRow> captured = {};
    std::optional<SourceRow> sourceRow = {};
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
            for (RowFaults own{file, index, *row}; fault != end; ++fault) {
                if (own.remains(*fault))
                    problems.add([&] { return own.problem(*fault, target); });
            }
        }
        fault = end;
    }
    return problems;
}

} // namespace inspeqt::detail
