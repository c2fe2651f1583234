// How loading and saving grow with the size of a file.

#include "heap.h"
#include "report.h"
#include "subjects.h"

#include <inspeqt/editsession.h>
#include <inspeqt/json.h>
#include <inspeqt/tabledocument.h>

#include <rapidjson/document.h>

using namespace inspeqt;

namespace bench {
namespace {

constexpr int smallCount = 10'000;

std::string jsonOf(int count)
{
    return toJson(Store{makeItems(count), {}});
}

std::string csvOf(int count)
{
    std::string text = "---,label,count,weight,isRare\n";
    int row = 0;
    for (const Item& item : makeItems(count)) {
        text += "row" + std::to_string(row++) + ',' + item.label + ',' + std::to_string(item.count)
            + ',' + Value::of(item.weight).text() + (item.isRare ? ",True\n" : ",False\n");
    }
    return text;
}

void succeed(const Result& result)
{
    require(static_cast<bool>(result), result.message());
}

/// Loads the text, edits one value and saves.
template <class Document, class Options, class Save>
void benchGrowth(const std::string& name, std::string (*textOf)(int), const Options& options,
                 std::string_view path, Save save)
{
    const std::string texts[] = {textOf(10 * smallCount), textOf(smallCount)};
    const auto load = [&](const std::string& text) {
        Document document;
        return timed([&] { succeed(document.load(text, options)); });
    };
    const auto editAndSave = [&](const std::string& text) {
        Document document;
        succeed(document.load(text, options));
        succeed(EditSession({document.target()}).handle(path).setValue(12'345));
        return timed([&] { require(save(document).size() > text.size(), "the edit is missing"); });
    };
    const std::vector<Seconds> times =
        medians(5,
                {[&] { return load(texts[0]); }, [&] { return load(texts[1]); },
                 [&] { return editAndSave(texts[0]); }, [&] { return editAndSave(texts[1]); }});
    reportAtMost("Load 100,000 records, " + name, times[0], "10,000", times[1], 12);
    reportAtMost("Save them", times[2], "10,000", times[3], 12);
    const auto peak = [&](const std::string& text) {
        return heapUseOf([&] { editAndSave(text); }).peakMegabytes;
    };
    reportAmount("Their peak memory, against 10,000", peak(texts[0]) / peak(texts[1]), "x", 12);
}

void benchLargeFile()
{
    constexpr int count = 480'000;
    const std::string text = jsonOf(count);
    const double megabytes = static_cast<double>(text.size()) / 1e6;
    const Trial ours = [&] {
        JsonDocument document;
        return timed([&] { succeed(document.load(text, {.typing = JsonTyping::Untyped})); });
    };
    const Trial peer = [&] {
        rapidjson::Document document;
        return timed([&] { require(!document.Parse(text.c_str()).HasParseError(), "RapidJSON"); });
    };
    const std::vector<Seconds> times = medians(5, {ours, peer});
    const std::string name = "Open " + std::to_string(std::lround(megabytes)) + " MB of JSON";
    reportAtMost(name, times[0], "RapidJSON's DOM", times[1], 5);
    reportAmount(name + ": memory", heapUseOf([&] { ours(); }).peakMegabytes, " MB",
                 std::floor(2 * megabytes + 24 * 5 * count / 1e6));
}

/// A million rows of a name and four cells, 28 MB.
std::string longTable()
{
    std::string text = "---,Kind,Count,Weight,Rare\n";
    for (int row = 0; row < 1'000'000; ++row) {
        text += 'r' + std::to_string(row) + ",axe," + std::to_string(row % 9973) + ','
            + std::to_string(row % 100) + ".25," + (row % 2 == 0 ? "true\n" : "false\n");
    }
    return text;
}

/// The least that a program does to hold a table.
std::vector<std::vector<std::string>> splitIntoCells(std::string_view text)
{
    std::vector<std::vector<std::string>> rows(1);
    for (std::size_t start = 0, end = 0; end < text.size(); ++end) {
        if (text[end] != ',' && text[end] != '\n')
            continue;
        rows.back().emplace_back(text.substr(start, end - start));
        if (text[end] == '\n')
            rows.emplace_back();
        start = end + 1;
    }
    return rows;
}

void getFromTable(const std::string& text, std::string_view path, std::string_view expected)
{
    TableDocument document;
    succeed(document.load(text));
    require(EditSession({document.target()}).handle(path).text() == expected, "another cell");
}

void benchLongTable()
{
    const std::string text = longTable();
    const auto get = [&] { getFromTable(text, "r999999.Weight", "99.25"); };
    const std::vector<Seconds> times = medians(
        3,
        {[&] { return timed(get); }, [&] { return timed([&] { keep(splitIntoCells(text)); }); }});
    // A third of what release 1.0 took, which was about 30 times the peer's time.
    reportAtMost("Get a cell of a million rows", times[0], "splitting them into strings", times[1],
                 10);
    reportAmount("Its peak memory, against the file's size",
                 heapUseOf(get).peakMegabytes * 1e6 / static_cast<double>(text.size()), "x", 8);
}

void benchAbsentCells()
{
    const auto peakWith = [](int columns, int rows) {
        std::string text = "---";
        for (int column = 0; column < columns; ++column)
            text += ",c" + std::to_string(column);
        for (int row = 0; row < rows; ++row)
            text += "\nr" + std::to_string(row) + ",1";
        // The first load makes the row type, which is kept.
        const auto get = [&] { getFromTable(text, "r0.c0", "1"); };
        get();
        return heapUseOf(get).peakMegabytes;
    };
    const auto costOfRows = [&](int columns) {
        return peakWith(columns, 90'000) - peakWith(columns, 45'000);
    };
    reportAmount("Memory for rows of two cells under 2,000 headers, against 3",
                 costOfRows(2000) / costOfRows(2), "x", 1.1);
}

} // namespace

void benchFiles()
{
    const auto saveJson = [](const JsonDocument& document) { return document.toText(); };
    const auto saveCsv = [](const TableDocument& document) { return document.toText(); };
    benchGrowth<JsonDocument>("typed JSON", jsonOf, JsonLoadOptions(), "items[7].count", saveJson);
    benchGrowth<JsonDocument>("any JSON", jsonOf, JsonLoadOptions{.typing = JsonTyping::Untyped},
                              "items[7].count", saveJson);
    benchGrowth<TableDocument>("typed CSV", csvOf, TableLoadOptions{.rowType = &typeOf<Item>()},
                               "[\"row7\"].count", saveCsv);
    benchGrowth<TableDocument>("any CSV", csvOf, TableLoadOptions(), "[\"row7\"].count", saveCsv);
    benchLargeFile();
    benchLongTable();
    benchAbsentCells();
}

} // namespace bench
