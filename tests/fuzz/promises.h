#pragma once

// What the fuzzers and the seeded properties both check. Each throws std::logic_error.

#include <inspeqt/tabledocument.h>

namespace fuzz {

void expect(bool promise, const std::string& what);
void expectSuccess(const inspeqt::Result& outcome, const std::string& what);
void expectSame(const std::string& found, const std::string& wanted, const std::string& what);

/// Saving in this format is refused with a cause, or gives a text that opens with the same rows and
/// values. JSON with no row type must also come back from a spreadsheet as it was. It returns
/// whether the table was saved.
bool checkSavedTable(const inspeqt::TableDocument& document, inspeqt::TableFormat format);

} // namespace fuzz
