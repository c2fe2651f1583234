// findColumns(): matches columns to properties or infers their types, and finds decimal marks.

#include "base/failure.h"
#include "base/names.h"
#include "base/quotedtext.h"
#include "formats/binding/jsonreading.h"
#include "formats/tables/csvlayout.h"
#include "formats/tables/inference.h"
#include "formats/tables/strayrows.h"
#include "formats/tables/tablefile.h"
#include "types/layout.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

void remark(TableFile& file, std::string cause)
{
    file.remarks.push_back({std::move(cause)});
}

bool isSaved(const Property& property)
{
    return !whyNotStored(property);
}

bool holdsNumber(const Type& type)
{
    return type.kind() == TypeKind::Optional ? holdsNumber(*type.elementType()) : isNumber(type);
}

void matchColumns(TableFile& file)
{
    const Type& type = *file.rowType;
    // A column with a property's very name goes before one that is only like it.
    for (std::size_t i = 0; i < file.columns.size(); ++i) {
        if (const Property* property = type.findProperty(file.columns[i].header);
            property && isSaved(*property))
            file.columnOf.emplace(property, i);
    }
    for (std::size_t i = 0; i < file.columns.size(); ++i) {
        TableColumn& column = file.columns[i];
        const Property* property = matchProperty(type, column.header);
        std::string cause;
        if (!property)
            cause = "is unknown: " + type.name() + " has no such property";
        else if (!isSaved(*property))
            cause = "is not read, because files do not hold " + property->name();
        else if (const std::size_t first = file.columnOf.emplace(property, i).first->second;
                 first != i)
            cause = "is not read, because the column " + excerpt(file.columns[first].header)
                + " is " + property->name() + " already";
        else
            column.property = property;
        if (!column.property)
            remark(file,
                   "the column " + excerpt(column.header) + ' ' + cause + "; it is kept as it is");
    }
    const std::string& first = file.source->nameHeader;
    if (const Property* property = matchProperty(type, first);
        property && !namesRows(first) && isSaved(*property) && !file.columnOf.contains(property)) {
        remark(file,
               "the column " + excerpt(first) + " holds the rows' names, so " + property->name()
                   + " is not read from it; put a column of names, headed ---, before it");
    }
}

struct ColumnNumbers
{
    MarkEvidence evidence;
    bool hasNumbers = true;
    /// The first number whose point may group thousands, and its row.
    std::string ambiguousNumber;
    std::size_t ambiguousRow = 0;
};

/// Reads all rows for each column's decimal marks and sample. It also makes the type guesses, as if
/// the file had decimal points.
std::vector<ColumnNumbers> surveyNumbers(TableFile& file, std::vector<TypeGuess>& guesses,
                                         RowTicker tick)
{
    std::vector<ColumnNumbers> columns(file.columns.size());
    for (std::size_t i = 0; file.isTyped && i < columns.size(); ++i)
        columns[i].hasNumbers =
            file.columns[i].property && holdsNumber(file.columns[i].property->type());
    SourceRow row;
    StrayRows strayRows(*file.source);
    for (std::size_t index = 0; index < file.source->rowCount(); ++index) {
        tick();
        file.source->read(index, row);
        strayRows.add(row);
        file.takeSamples(row.cells);
        for (const auto& [i, cell] : row.cells) {
            if (!file.isTyped)
                guesses[i].add(cell, DecimalMark::Point);
            if (columns[i].hasNumbers && !cell.text.empty() && cell.text != "None")
                columns[i].hasNumbers = columns[i].evidence.add(trimmed(cell.text)) || file.isTyped;
            if (columns[i].evidence.hasAmbiguousPoint && columns[i].ambiguousNumber.empty()) {
                columns[i].ambiguousNumber = trimmed(cell.text);
                columns[i].ambiguousRow = index;
            }
        }
    }
    for (std::string& cause : strayRows.remarks())
        remark(file, std::move(cause));
    return columns;
}

/// Returns the mark of a column whose own numbers do not show it.
DecimalMark likelyMark(const MarkEvidence& column, DecimalMark ofFile, char delimiter)
{
    // Where semicolons split the cells, that is because commas are taken for fractions.
    const bool expectsCommas =
        ofFile == DecimalMark::Comma || (ofFile == DecimalMark::Unknown && delimiter == ';');
    if (column.hasAmbiguousComma && column.hasAmbiguousPoint)
        return DecimalMark::Mixed;
    if (column.hasAmbiguousPoint)
        return ofFile == DecimalMark::Comma || ofFile == DecimalMark::Mixed ? DecimalMark::Mixed
                                                                            : DecimalMark::Point;
    if (expectsCommas && (column.hasAmbiguousComma || ofFile == DecimalMark::Comma))
        return DecimalMark::Comma;
    return ofFile == DecimalMark::Point && delimiter != ';' ? DecimalMark::Point
                                                            : DecimalMark::Unknown;
}

void remarkAmbiguousPoint(TableFile& file, std::size_t index, const ColumnNumbers& numbers)
{
    const TableColumn& column = file.columns[index];
    const std::string& number = numbers.ambiguousNumber;
    remark(file,
           "in the column " + excerpt(column.header) + ", on line "
               + std::to_string(file.source->lineOf(numbers.ambiguousRow)) + ", " + excerpt(number)
               + " is ambiguous: its point is read as a decimal mark, but among semicolons it may "
                 "be a thousands separator; write "
               + number + "0 or " + plainNumber(number, DecimalMark::Comma));
    file.remarks.back().column = index;
    file.remarks.back().unquoted = "in the column " + excerpt(column.header)
        + ", a number is ambiguous: among semicolons its point may be a thousands separator";
}

/// Returns the mark of the file as a whole.
DecimalMark chooseMarks(TableFile& file, std::vector<TypeGuess>& guesses, RowTicker tick)
{
    std::vector<ColumnNumbers> numbers = surveyNumbers(file, guesses, tick);
    const char delimiter = file.source->delimiter;
    MarkEvidence all;
    for (const ColumnNumbers& column : numbers)
        all.hasPoint = all.hasPoint || (column.hasNumbers && column.evidence.hasPoint);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        // Among numbers with points, "1,2" in a file of commas is a list.
        const bool isList =
            !file.isTyped && delimiter == ',' && all.hasPoint && numbers[i].evidence.hasComma;
        numbers[i].hasNumbers = numbers[i].hasNumbers && !isList;
        all.hasComma = all.hasComma || (numbers[i].hasNumbers && numbers[i].evidence.hasComma);
        if (isList) {
            guesses[i] = {};
            guesses[i].makeText();
        }
    }
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const MarkEvidence& own = numbers[i].evidence;
        TableColumn& column = file.columns[i];
        column.style.mark = own.mark() != DecimalMark::Unknown ? own.mark()
            : numbers[i].hasNumbers ? likelyMark(own, all.mark(), delimiter)
                                    : DecimalMark::Point;
        if (delimiter == ';' && all.mark() == DecimalMark::Unknown && numbers[i].hasNumbers
            && own.hasAmbiguousPoint && column.style.mark == DecimalMark::Point)
            remarkAmbiguousPoint(file, i, numbers[i]);
        const bool isOpen =
            column.style.mark == DecimalMark::Mixed || column.style.mark == DecimalMark::Unknown;
        column.mark = !isOpen                                     ? column.style.mark
            : all.mark() == DecimalMark::Comma                    ? DecimalMark::Comma
            : all.hasComma || (delimiter == ';' && !all.hasPoint) ? DecimalMark::Mixed
                                                                  : DecimalMark::Point;
        column.hasGroups =
            column.style.mark == DecimalMark::Comma ? own.hasAmbiguousPoint : own.hasAmbiguousComma;
        column.hasAmbiguousNumbers = own.hasAmbiguousPoint || own.hasAmbiguousComma;
        // Among words, 1.200 is a number only where a point cannot group thousands.
        if (!file.isTyped && !numbers[i].hasNumbers && (delimiter == ';' || all.hasComma)
            && guesses[i].dependsOnMark())
            guesses[i].makeText();
    }
    return all.mark();
}

/// Makes the guesses that the survey has not made, or has made with the wrong mark.
void completeGuesses(TableFile& file, std::vector<TypeGuess>& guesses, RowTicker tick)
{
    std::vector<bool> isDue(guesses.size());
    for (std::size_t i = 0; i < guesses.size(); ++i) {
        isDue[i] = !file.source->delimiter
            || (guesses[i].dependsOnMark() && file.columns[i].style.mark != DecimalMark::Point);
        if (isDue[i])
            guesses[i] = {};
    }
    if (std::ranges::count(isDue, true) == 0)
        return;
    SourceRow row;
    for (std::size_t index = 0; index < file.source->rowCount(); ++index) {
        tick();
        file.source->read(index, row);
        for (const auto& [i, cell] : row.cells) {
            try {
                if (isDue[i])
                    guesses[i].add(cell, file.columns[i].style.mark);
            } catch (const Failure& failure) {
                const std::string start = "the column " + excerpt(file.columns[i].header)
                    + " is read as text, because on line "
                    + std::to_string(file.source->lineOf(index)) + ' ';
                file.remarks.push_back(
                    {start + failure.what(), start + "a number is ambiguous", i});
            }
        }
    }
}

void inferColumns(TableFile& file, std::vector<TypeGuess>& guesses, RowTicker tick)
{
    completeGuesses(file, guesses, tick);
    std::vector<TextColumn> fields;
    std::vector<std::string> names = file.source->headers;
    file.renameRepeats(names, "");
    for (const std::string& name : names) {
        const TableColumn& column = file.columns[fields.size()];
        if (name != column.header && !column.header.empty())
            remark(file,
                   "the column " + excerpt(column.header)
                       + " is there twice; the later one is known as " + excerpt(name));
        NumberStyle style{.isJson = true};
        if (file.source->delimiter)
            style = {column.style.mark, column.mark, column.hasGroups};
        fields.push_back(guesses[fields.size()].column(name, file.source->rowCount(), style));
    }
    file.rowType = &TextRow::typeFor(fields);
    const PropertyList properties = file.rowType->properties();
    for (std::size_t i = 0; i < properties.size(); ++i) {
        file.columns[i].property = &properties[i];
        file.columns[i].style.isInferred = true;
        file.columns[i].hasElements = guesses[i].hasElements();
        file.columnOf.emplace(&properties[i], i);
    }
}

} // namespace

void findColumns(TableFile& file, RowTicker tick)
{
    for (const std::string& cause : file.source->remarks)
        remark(file, cause);
    for (const std::string& header : file.source->headers)
        file.columns.emplace_back().header = header;
    if (file.isTyped)
        matchColumns(file);
    std::vector<TypeGuess> guesses(file.isTyped ? 0 : file.columns.size());
    const DecimalMark mark =
        file.source->delimiter ? chooseMarks(file, guesses, tick) : DecimalMark::Point;
    if (!file.isTyped)
        inferColumns(file, guesses, tick);

    for (const Property& property : file.rowType->properties()) {
        if (!isSaved(property) || !file.columnOf.emplace(&property, file.columns.size()).second)
            continue;
        TableColumn& column = file.columns.emplace_back();
        column.header = memberKey(*file.rowType, property);
        column.property = &property;
        column.mark = mark;
    }
    std::size_t ordinal = 0;
    for (TableColumn& column : file.columns)
        column.ordinal = column.property ? ordinal++ : 0;
}

} // namespace inspeqt::detail
