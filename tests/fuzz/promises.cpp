#include "fuzz/promises.h"

#include <inspeqt/editsession.h>
#include <inspeqt/json.h>

#include <algorithm>
#include <set>
#include <stdexcept>

using namespace inspeqt;

namespace fuzz {
namespace {

bool hasParts(const Type* type)
{
    return type && (type->kind() == TypeKind::Struct || type->kind() == TypeKind::Array);
}

/// An empty cell is "", None or (), by what the others of its column are.
bool isEmpty(const PropertyHandle& cell)
{
    const Type* type = cell.contentType();
    if (type && type->kind() == TypeKind::Struct)
        return std::ranges::all_of(type->properties(), [&](const Property& member) {
            return isEmpty(cell.member(member.name()));
        });
    const std::string text = cell.text();
    return !cell.isValid() || text.empty() || text == "()" || text == "None";
}

/// A number such as 1.200, which is spelled anew once the cells that explained it are gone.
bool hasTwoReadings(const PropertyHandle& cell)
{
    const std::string text = cell.text();
    const std::size_t mark = text.find_last_of(".,");
    return cell.value<double>() && mark != std::string::npos && mark + 4 == text.size();
}

/// Compares cells with no type. `converts` lets a number or a bool be spelled as JSON does.
void expectSameCell(const PropertyHandle& found, const PropertyHandle& wanted, bool converts)
{
    if (found.text() == wanted.text() || (isEmpty(found) && isEmpty(wanted)))
        return;
    const std::string what = "another value at " + wanted.path();
    const Type* type = wanted.contentType();
    // The other cells decide whether text in brackets is taken apart, and pairs become an object.
    if (hasParts(type) != hasParts(found.contentType())) {
        const std::string text = hasParts(type) ? found.text() : wanted.text();
        return expect(text.find('(') != std::string::npos, what + ": " + text);
    }
    if (hasParts(type) && type->kind() != found.contentType()->kind())
        return expect(converts && type->kind() == TypeKind::Array, what);
    if (hasParts(type) && type->kind() == TypeKind::Struct) {
        for (const Property& member : type->properties())
            expectSameCell(found.member(member.name()), wanted.member(member.name()), converts);
    } else if (hasParts(type)) {
        expect(found.size() == wanted.size(), what);
        for (std::size_t i = 0; i < wanted.size(); ++i)
            expectSameCell(found.element(i), wanted.element(i), converts);
    } else if (!converts && hasTwoReadings(wanted)) {
        expect(found.value<double>() == wanted.value<double>(), what + ": " + found.text());
    } else if (!converts) {
        expectSame(found.text(), wanted.text(), what);
    } else if (const std::optional<bool> truth = wanted.value<bool>()) {
        expectSame(found.text(), *truth ? "true" : "false", what);
    } else {
        double number = 0;
        EditSession({Target::borrow(number)}).handle("").setText(found.text());
        expect(wanted.value<double>().value_or(0) == number, what + ": " + found.text());
    }
}

void expectSameRows(const TableDocument& found, const TableDocument& wanted)
{
    const DataTable& table = wanted.table();
    expect(found.table().rowCount() == table.rowCount(), "another number of rows");
    const bool hasProblems = wanted.problemCount() > 0;
    const bool converts = found.format() == TableFormat::Json && wanted.format() != found.format();
    const PropertyHandle foundRows = EditSession({found.target()}).handle("");
    const PropertyHandle wantedRows = EditSession({wanted.target()}).handle("");
    for (std::size_t i = 0; i < table.rowCount(); ++i) {
        // A missing or repeated name is a problem, and is shown as one that is free.
        if (!hasProblems)
            expectSame(found.table().rowName(i), table.rowName(i), "another name");
        const PropertyHandle foundRow = foundRows.entry(found.table().rowName(i));
        const PropertyHandle wantedRow = wantedRows.entry(table.rowName(i));
        if (wanted.isTyped() && !hasProblems)
            expectSame(foundRow.text(), wantedRow.text(), "other values");
        if (wanted.isTyped() || foundRow.text() == wantedRow.text())
            continue;
        // A column whose header is missing or repeated is named after its place.
        const PropertyList columns = table.rowType()->properties();
        const PropertyList foundColumns = found.table().rowType()->properties();
        const bool goesByPlace = columns.size() == foundColumns.size()
            && wanted.format() != TableFormat::Json && found.format() != TableFormat::Json;
        for (std::size_t at = 0; at < columns.size(); ++at) {
            const PropertyHandle cell =
                foundRow.member((goesByPlace ? foundColumns : columns)[at].name());
            if (cell.isValid() || !hasProblems)
                expectSameCell(cell, wantedRow.member(columns[at].name()), converts);
        }
    }
}

/// Each row's members but for its name, in the order of their keys.
std::string cellsOfJson(const std::string& text)
{
    JsonDocument document;
    expectSuccess(document.load(text, {.typing = JsonTyping::Untyped}), "this is no JSON");
    const PropertyHandle rows = EditSession({document.target()}).handle("");
    std::string all;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        std::set<std::string> members;
        for (const std::string& key : rows.element(i).keys()) {
            const PropertyHandle value = rows.element(i).entry(key);
            if (key != "Name" && key != "---")
                members.insert(key + ' ' + value.contentType()->name() + ' ' + value.text() + '\n');
        }
        for (const std::string& member : members)
            all += member;
    }
    return all;
}

} // namespace

void expect(bool promise, const std::string& what)
{
    if (!promise)
        throw std::logic_error(what);
}

void expectSuccess(const Result& outcome, const std::string& what)
{
    expect(static_cast<bool>(outcome), what + ": " + outcome.message());
}

void expectSame(const std::string& found, const std::string& wanted, const std::string& what)
{
    if (found != wanted)
        throw std::logic_error(what + "\n found: " + found + "\nwanted: " + wanted);
}

bool checkSavedTable(const TableDocument& document, TableFormat format)
{
    const SavedTable saved = document.save(format);
    if (!saved.outcome) {
        expect(saved.text.empty() && !saved.outcome.cause().empty(), "a refusal has no cause");
        expect(!saved.changesValues || !saved.outcome.warnings().empty(), "no value is named");
        return false;
    }
    try {
        TableDocument reopened;
        const Type* rowType = document.isTyped() ? document.table().rowType() : nullptr;
        expectSuccess(reopened.load(saved.text, {.rowType = rowType, .format = format}),
                      "it does not load");
        expectSameRows(reopened, document);
        const std::string own =
            document.format() == TableFormat::Json && format != document.format()
            ? document.save(TableFormat::Json).text
            : std::string();
        if (!rowType && own.find("\"Name\"") != std::string::npos && document.problemCount() == 0)
            expectSame(cellsOfJson(reopened.save(TableFormat::Json).text), cellsOfJson(own),
                       "other JSON comes back");
    } catch (const std::logic_error& error) {
        throw std::logic_error(error.what() + ("\nin the saved table:\n" + saved.text));
    }
    return true;
}

} // namespace fuzz
