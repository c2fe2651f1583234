// keepLayout(): the layout is detected from the first rows, so an edit to those can change it.

#include "base/failure.h"
#include "base/names.h"
#include "formats/tables/csvlayout.h"

namespace inspeqt::detail {
namespace {

/// Puts quotes round each cell of the first rows that has `other` in it.
void quoteCellsWith(std::string& text, const CsvLayout& layout, char other)
{
    const std::string_view whole = text;
    DelimitedReader reader(whole.substr(layout.firstOffset), layout.delimiter);
    std::string start;
    std::size_t done = 0;
    std::string buffer;
    for (std::size_t rows = 0; rows < layoutSampleRows && reader.next();) {
        bool isEmpty = true;
        for (const Field& field : reader.fields()) {
            isEmpty = isEmpty && trimmed(field.text(buffer)).empty();
            if (field.isQuoted || field.spelling.find(other) == std::string_view::npos)
                continue;
            const auto at = static_cast<std::size_t>(field.spelling.data() - whole.data());
            start += whole.substr(done, at - done);
            appendField(start, contentOf(field, buffer), layout.delimiter, Quoting::Always);
            done = at + field.spelling.size();
        }
        rows += isEmpty ? 0 : 1;
    }
    text.replace(0, done, start);
}

/// Writes the marker above the names, unless something else stands there.
void markHeader(std::string& text, const CsvLayout& layout)
{
    DelimitedReader reader(std::string_view(text).substr(layout.firstOffset), layout.delimiter,
                           DelimitedReader::StrayQuotes::Keep, layout.firstLine);
    while (reader.next() && reader.line() < layout.headerLine) {}
    if (layout.nameField >= reader.fields().size())
        return;
    const Field& field = reader.fields()[layout.nameField];
    if (trimmed(field.text()).empty())
        text.replace(static_cast<std::size_t>(field.spelling.data() - text.data()),
                     field.spelling.size(), nameMarker);
}

} // namespace

void keepLayout(std::string& text, const CsvLayout& wanted, const HeaderTest& isProperty)
{
    const auto found = [&] { return findLayout(text, wanted.delimiter, isProperty); };
    const auto refuse = [](const std::string& what) {
        throw Failure("with these rows, the file would open with " + what);
    };
    CsvLayout layout = found();
    for (int others = 2; others > 0 && layout.delimiter != wanted.delimiter; --others) {
        quoteCellsWith(text, wanted, layout.delimiter);
        layout = found();
    }
    if (layout.delimiter != wanted.delimiter)
        refuse(std::string("another delimiter; give it the first line sep=") + wanted.delimiter);

    if (layout.headerLine != wanted.headerLine || layout.nameField != wanted.nameField) {
        markHeader(text, wanted);
        layout = found();
    }
    const std::string advice =
        "; on line " + std::to_string(wanted.headerLine) + ", write --- above the rows' names";
    if (layout.delimiter != wanted.delimiter || layout.headerLine != wanted.headerLine)
        refuse("line " + std::to_string(layout.headerLine) + " as its header" + advice);
    if (layout.nameField != wanted.nameField)
        refuse("names from column " + std::to_string(layout.nameField + 1) + advice);
}

} // namespace inspeqt::detail
