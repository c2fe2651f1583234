// The tables' generic functions. Each takes any table, so each has a custom thunk.

#include "tables/rowfunctions.h"

#include "expression/scalartext.h"
#include "types/access.h"
#include "types/failure.h"

#include <inspeqt/datatable.h>
#include <inspeqt/functionbuilder.h>
#include <inspeqt/runtimetype.h>

namespace inspeqt::detail {

std::string missingRowCause(std::string_view name)
{
    return "the table has no row " + excerpt(name);
}

std::string takenRowCause(std::string_view name)
{
    return "the table already has a row " + excerpt(name);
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

// THUNKS
void registerTableFunctions() {}

} // namespace inspeqt::detail
