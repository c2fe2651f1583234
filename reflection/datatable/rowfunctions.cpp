// The tables' generic functions. Each takes any table, so each has a custom thunk.

#include "datatable/rowfunctions.h"

#include "base/failure.h"
#include "edit/write/keyedits.h"
#include "script/functiondata.h"
#include "types/access.h"
#include "values/text/scalartext.h"

#include <inspeqt/datatable.h>
#include <inspeqt/functionbuilder.h>
#include <inspeqt/runtimetype.h>

namespace inspeqt::detail {

Failure missingRow(std::string_view name)
{
    return Failure(ResultKind::NotFound, "the table has no row " + excerpt(name));
}

void checkIsRow(const Type& rowType, std::string_view name, const Type& given)
{
    if (given != rowType)
        throw Failure("the row " + excerpt(name) + " is of type " + given.name()
                      + ", but the table's rows are of type " + rowType.name());
}

void checkRowsFit(const Type& rowType, const Type& into)
{
    if (!rowType.inherits(into))
        throw Failure("the table's rows are of type " + rowType.name() + ", not " + into.name());
}

namespace {

[[noreturn]] void notATable(const Type* type)
{
    throw Failure("expected a DataTable, found " + (type ? type->name() : "None"));
}

/// Null for a table with no row type.
const RowStore* rowsOf(ObjectRef table)
{
    const RowStore* rows = RowStore::of(innermost(table));
    if (!rows && !table.as<const DataTable>())
        notATable(table.type());
    return rows;
}

/// Null for a table with no row type. A change goes through a handle, so that undo has the very
/// row.
const Type* rowTypeOf(const PropertyHandle& table)
{
    const Type* rows = table.contentType();
    if (rows ? !hasNamedRows(*rows) : table.type() != &typeOf<DataTable>())
        notATable(rows ? rows : table.type());
    return rows ? rows->valueType() : nullptr;
}

void checkHasRow(const PropertyHandle& table, const std::string& name)
{
    if (!rowTypeOf(table) || !table.entry(name).isValid())
        throw missingRow(name);
}

IQ_DEFINE_FUNCTION(execAddRow)
{
    IQ_GET_HANDLE(table);
    IQ_GET(std::string, name);
    IQ_GET_WILDCARD(given);
    IQ_FINISH;
    const ObjectRef row = innermost(given).mostDerived();
    const Type* rowType = rowTypeOf(table);
    if (!rowType) {
        if (DataTable first; frame.check(first.addRow(name, row)))
            frame.check(table.setValue(first));
    } else if (!row) {
        frame.check(table.insertKey(name));
    } else {
        checkIsRow(*rowType, name, *row.type());
        frame.check(table.insertKey(name, Value::copyOf(row)));
    }
}

IQ_DEFINE_FUNCTION(execFindRow)
{
    IQ_GET_WILDCARD(table);
    IQ_GET(std::string, name);
    IQ_GET_WILDCARD(row);
    IQ_FINISH;
    const RowStore* rows = rowsOf(table);
    const TableRow* found = rows ? rows->find(name) : nullptr;
    if (row && rows)
        checkRowsFit(rows->rowType(), *row.type());
    if (row && found)
        copyRow(rows, name, row);
    if (row)
        IQ_RESULT(Value) = Value::of(found != nullptr);
    else if (found)
        IQ_RESULT(Value) = Value::copyOf(found->object());
    else
        throw missingRow(name);
}

IQ_DEFINE_FUNCTION(execGetRowList)
{
    IQ_GET_WILDCARD(table);
    IQ_GET_WILDCARD(list);
    IQ_FINISH;
    const RowStore* rows = rowsOf(table);
    if (list) {
        copyRows(rows, list);
    } else if (rows) {
        IQ_RESULT(Value) = Value(arrayOf(rows->rowType()));
        copyRows(rows, IQ_RESULT(Value).ref());
    } else {
        frame.fail("the table has no row type yet");
    }
}

IQ_DEFINE_FUNCTION(execGetRowNames)
{
    IQ_GET_WILDCARD(table);
    IQ_FINISH;
    if (const RowStore* rows = rowsOf(table))
        IQ_RESULT(std::vector<std::string>) = rows->names();
}

IQ_DEFINE_FUNCTION(execRemoveRow)
{
    IQ_GET_HANDLE(table);
    IQ_GET(std::string, name);
    IQ_FINISH;
    checkHasRow(table, name);
    frame.check(table.removeKey(name));
}

IQ_DEFINE_FUNCTION(execRenameRow)
{
    IQ_GET_HANDLE(table);
    IQ_GET(std::string, name);
    IQ_GET(std::string, newName);
    IQ_FINISH;
    checkHasRow(table, name);
    frame.check(table.renameKey(name, newName));
}

} // namespace

void registerTableFunctions()
{
    using Name = const std::string&;
    const std::string table = "CustomStructureParam = table";
    addBuiltIn<void(Wildcard&, Name, const Wildcard&)>(
        "addRow", &execAddRow, {"table", "name", "[row]"},
        R"(CustomStructureParam = "table, row", AutoCreateRefTerm = row)",
        "Appends a copy of the row, or a default row.");
    addBuiltIn<Value(const Wildcard&, Name, Wildcard&)>(
        "findRow", &execFindRow, {"table", "name", "[row]"},
        R"(CustomStructureParam = "table, row", Pure)",
        "The row. Given a place for it, whether it was found.");
    addBuiltIn<Value(const Wildcard&, Wildcard&)>(
        "getRowList", &execGetRowList, {"table", "[rows]"},
        R"(CustomStructureParam = "table, rows", Pure)",
        "Returns the rows as an array, or stores them in one.");
    addBuiltIn<std::vector<std::string>(const Wildcard&)>("getRowNames", &execGetRowNames,
                                                          {"table"}, table + ", Pure",
                                                          "The names of the rows, in order.");
    addBuiltIn<void(Wildcard&, Name)>("removeRow", &execRemoveRow, {"table", "name"}, table,
                                      "Removes the row.");
    addBuiltIn<void(Wildcard&, Name, Name)>("renameRow", &execRenameRow,
                                            {"table", "name", "newName"}, table,
                                            "Renames the row, which keeps its place.");
}

} // namespace inspeqt::detail
