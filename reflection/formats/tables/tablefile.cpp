#include "formats/tables/tablefile.h"

#include "base/failure.h"
#include "base/names.h"
#include "datatable/cellwriter.h"
#include "types/access.h"
#include "types/copy.h"
#include "types/layout.h"
#include "values/capture.h"
#include "values/text/valuetext.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

std::optional<std::size_t> rowWithId(const TableFile& file, std::uint64_t id)
{
    if (id < file.firstId || id - file.firstId >= file.source->rowCount())
        return std::nullopt;
    return static_cast<std::size_t>(id - file.firstId);
}

bool precedes(const RowStore& rows, const TableRow& a, const TableRow& b)
{
    return a.block == b.block ? rows.indexOf(a) < rows.indexOf(b) : a.block->first < b.block->first;
}

} // namespace

std::uint64_t hashOf(std::string_view text)
{
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char c : text)
        hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
    return hash;
}

void CappedMessages::add(FunctionRef<Result()> make)
{
    if (count++ < most)
        first.push_back(make());
}

void CappedMessages::add(const Path& path, const std::string& cause)
{
    add([&] { return Result::failure(pathText(path), cause); });
}

std::vector<Result> CappedMessages::withCount(std::string_view what) const
{
    std::vector<Result> all = first;
    if (count > most)
        all.push_back(Result::failure(ResultKind::Omitted, {},
                                      "there are " + std::to_string(count) + ' ' + std::string(what)
                                          + " in all"));
    return all;
}

CapturedRow::CapturedRow(const TableFile& file, ObjectRef row)
    : m_tree(std::make_unique<const ValueTree>(captureForFile({row})))
    , m_members(file.columnOf.size())
{
    for (const ValueTree& member : m_tree->children) {
        if (const auto column = file.columnOf.find(member.property); column != file.columnOf.end())
            m_members[file.columns[column->second].ordinal] = &member;
    }
}

const ValueTree* CapturedRow::member(const TableColumn& column) const
{
    return column.property ? m_members[column.ordinal] : nullptr;
}

std::string comparedText(const ValueTree& cell)
{
    return treeText(cell, cell.type && isUntyped(*cell.type) ? TextLevel::Nested : TextLevel::Top);
}

std::uint64_t CapturedRow::fingerprint(const TableColumn& column) const
{
    const ValueTree* value = member(column);
    return value ? hashOf(comparedText(*value)) : 0;
}

const RowStore& TableFile::rows() const
{
    if (table.rowType() != rowType)
        throw Failure("the table's rows are no longer of type " + rowType->name());
    return *RowStore::of(table);
}

HeaderTest TableFile::headerTest() const
{
    if (!isTyped)
        return nullptr;
    return [type = rowType](std::string_view header) {
        return matchProperty(*type, header) != nullptr;
    };
}

void TableFile::takeSamples(const RowCells& cells)
{
    for (const auto& [column, cell] : cells) {
        if (columns[column].sample.empty())
            columns[column].sample = trimmed(cell.text);
    }
}

void TableFile::renameRepeats(std::vector<std::string>& headers, std::string_view reserved) const
{
    std::set<std::string> taken;
    for (const TableColumn& column : columns)
        taken.insert(column.header);
    std::set<std::string> seen{std::string(reserved)};
    for (std::size_t i = 0; i < headers.size(); ++i) {
        if (seen.insert(headers[i]).second)
            continue;
        headers[i] += '_' + std::to_string(i + 2);
        while (!taken.insert(headers[i]).second)
            headers[i] += '_';
    }
}

void TableFile::open(TableText text, const std::function<void(std::size_t)>& progress)
{
    checkTableSize({.textBytes = text->size()});
    source = format == TableFormat::Json
        ? readJsonTable(std::move(text), headerTest(), progress)
        : readCsvTable(std::move(text), format == TableFormat::Tsv ? '\t' : ',', headerTest());
}

std::optional<std::size_t> TableFile::sourceOf(const TableRow& row) const
{
    return rowWithId(*this, row.id);
}

std::optional<std::size_t> TableFile::originalSourceOf(const TableRow& row) const
{
    return rowWithId(*this, row.original != 0 ? row.original : row.id);
}

bool TableFile::isEdited(std::size_t row, std::size_t column, const CapturedRow& now) const
{
    const TableColumn& about = columns[column];
    return now.member(about)
        && (now.fingerprint(about) != fingerprints[row * columnOf.size() + about.ordinal]
            || accepted.contains({row, column}));
}

bool TableFile::isEdited(std::size_t row, std::size_t column, ObjectRef now) const
{
    const auto& own = as<TextRow>(now.address());
    if (own.rowIn(*source) == row && !own.held().contains(column))
        return false;
    const Property& property = *columns[column].property;
    const Value old = TextRow::valueOf(source->cellAt(row, column), property.type());
    Value temporary;
    return !valuesEqual(
        property.type(), old.ref().address(),
        readProperty(property, now.address(), AccessMode::Shown, temporary).address());
}

bool TableFile::keepsName(std::size_t index, const TableRow& row,
                          const std::string& sourceName) const
{
    const std::pair substitute(static_cast<std::uint32_t>(index), hashOf(row.name));
    if (!std::ranges::binary_search(substituteNames, substitute))
        return row.name == sourceName;
    if (trimmed(sourceName).empty())
        return true;
    // The name is read as a repeat only after the row that has it.
    const TableRow* owner = rows().find(sourceName);
    return owner && precedes(rows(), *owner, row);
}

Path TableFile::pathOf(const TableRow& row, std::size_t column) const
{
    const TableColumn& about = columns[column];
    return {{PathStep::Kind::String, row.name, 0},
            PathStep::member(about.property ? memberKey(*rowType, *about.property) : about.header)};
}

CellSyntax savedCell(const TableFile& file, std::size_t column, const ValueTree& value,
                     std::optional<std::size_t> source, const CellSyntax* old, TableFormat format)
{
    const TableColumn& about = file.columns[column];
    CellWriteRequest request;
    request.style = about.style;
    request.isJson = format == TableFormat::Json;
    request.isConversion = format != file.format;
    request.mark = request.isConversion ? DecimalMark::Point : about.mark;
    request.old = old;
    request.defaults = file.defaults ? file.defaults->member(about) : nullptr;
    request.dropsFaults = source && file.accepted.contains({*source, column});
    request.sample = about.sample;
    return writeCell(value, request);
}

} // namespace inspeqt::detail
