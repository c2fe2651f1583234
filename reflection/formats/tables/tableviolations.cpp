// violationsOf(): checks the table's JSON form against a schema.

#include "edit/targets/concealer.h"
#include "formats/tables/csvlayout.h"
#include "formats/tables/tablesaving.h"

#include <algorithm>

namespace inspeqt::detail {
namespace {

/// From a path in the JSON form, such as `[4].Xp`, to the table's own: `["yew"].xp`.
Path pathInTable(const TableFile& file, const WrittenTable& written, const Path& inJson)
{
    if (inJson.empty() || inJson[0].kind != PathStep::Kind::Index
        || inJson[0].index >= file.rows().size())
        return inJson;
    const TableRow& row = file.rows().at(inJson[0].index);
    Path path{{PathStep::Kind::String, row.name, 0}};
    if (inJson.size() == 1)
        return path;
    const std::string& key = inJson[1].text;
    const auto header = std::ranges::find(written.headers, key);
    if (header == written.headers.end() && namesRows(key))
        return path;
    // With a row type, a key may have several spellings.
    const auto column = file.columnOf.find(matchProperty(*file.rowType, key));
    if (header != written.headers.end())
        path = file.pathOf(
            row, written.columns[static_cast<std::size_t>(header - written.headers.begin())]);
    else if (file.isTyped && column != file.columnOf.end())
        path = file.pathOf(row, column->second);
    else
        path.push_back(inJson[1]);
    path.insert(path.end(), inJson.begin() + 2, inJson.end());
    return path;
}

} // namespace

std::vector<Result> violationsOf(const TableFile& file, const Target& target,
                                 const JsonSchema& schema, std::size_t most)
{
    const WrittenTable written = writeTable(file, TableFormat::Json);
    std::vector<Result> found = schema.validate(*written.text, most);
    for (Result& problem : found) {
        const Path path = pathInTable(file, written, parsePath(problem.path()));
        problem =
            concealed(Result::failure(problem.kind(), pathText(path), problem.cause()), target);
    }
    return found;
}

} // namespace inspeqt::detail
