#pragma once

// What DataTable's calls and the scripts' functions share. `rows` is null for a table with no type.

#include "base/failure.h"
#include "datatable/rowstore.h"

namespace inspeqt::detail {

void registerTableTypes();
void registerTableFunctions();

/// Returns the failure for a name that no row has.
Failure missingRow(std::string_view name);

// All of these throw Failure.

void checkIsRow(const Type& rowType, std::string_view name, const Type& given);
/// Rows may be copied into their own struct, or into a base of it.
void checkRowsFit(const Type& rowType, const Type& into);
void copyRow(const RowStore* rows, std::string_view name, ObjectRef into);
void copyRows(const RowStore* rows, ObjectRef into);

} // namespace inspeqt::detail
