#include "fuzz/promises.h"
#include "reflection/random/randomedits.h"
#include "support/testsuite.h"
#include "support/types/fixtures.h"

#include <inspeqt/editsession.h>

#include <rapidcheck.h>

using namespace core;
using namespace inspeqt;

namespace {

enum class Saving { InPlace, Converted };

} // namespace

/// A refusal keeps these promises too, so each also asks for a share of saves.
class TablePropertyTest : public QObject
{
    Q_OBJECT

    static void check(Saving saving, double leastShare);

private Q_SLOTS:
    void aSaveReopensAsWhatWasSaved() { check(Saving::InPlace, 0.9); }
    void aConversionKeepsItsValues() { check(Saving::Converted, 0.7); }
};

namespace {

using Words = std::vector<std::string>;

const std::string& oneOfThese(const Words& words)
{
    return words[pick(words.size())];
}

/// A column draws most of its cells from one family, so that it is not always one of text.
std::string randomCell(const std::vector<Words>& families, std::size_t family)
{
    return oneOfThese(families[pick(8) == 7 ? pick(families.size()) : family % families.size()]);
}

std::string randomCsv(const Words& headers)
{
    static const std::vector<Words> families = {
        {"1", "-2", "37", "", "9007199254740993"},
        {"1.50", "0.5", "1.234", "1e3", "1,200"},
        {"1,5", "2,50", "1,234", "1.200"},
        {"TRUE", "false", "WAHR", ""},
        {"axe", "x;y", "a,b", "n/a", "007", "'-5", "+10 HP", "=A1", "12\"", "a\nb", "None", " 5"},
        {"(X=1,Y=2.50)", "(X=2)", "(X=3,Tag=a,L=(1,2))", "(S[0]=3,S[2]=4)", "", "()"},
        {"(a,b)", "(c)", "(\"x y\",\"1\")", "(1,2)", ""},
        {"((\"Gold\", 1),(\"Wood\", 2))", "((Iron,0.5))", "((X=1),(X=2,Y=a))"}};
    const std::string delimiter = oneOfThese({",", ";", "\t"});
    const std::string lineEnd = oneOfThese({"\n", "\r\n"});
    const auto field = [&](const std::string& text) {
        if (text.find_first_of(delimiter + "\"\n ") == std::string::npos)
            return text;
        std::string quoted = "\"";
        for (const char c : text)
            quoted.append(c == '"' ? 2 : 1, c);
        return quoted + '"';
    };
    std::string text = oneOfThese({"", "", "Weapons" + lineEnd, "\xEF\xBB\xBF"})
        + oneOfThese({"---", "Name", "Item", ""});
    std::vector<std::size_t> columns(pick(4) + 1);
    for (std::size_t& family : columns) {
        family = pick(families.size());
        text += delimiter + field(oneOfThese(headers));
    }
    for (std::size_t row = pick(5); row > 0; --row) {
        text += lineEnd + (pick(8) == 7 ? lineEnd : "")
            + (pick(8) == 7 ? oneOfThese({"", "r1", "Name"}) : 'r' + std::to_string(row));
        for (std::size_t i = 0; i < columns.size() && pick(20) < 19; ++i)
            text += delimiter + field(randomCell(families, columns[i]));
    }
    return text + oneOfThese({lineEnd, ""});
}

std::string randomJson()
{
    static const std::vector<Words> families = {
        {"1", "-2", "1.50", "null", "1e3"},
        {"true", "false", "null"},
        {R"("axe")", R"("a,b")", R"("=A1")", R"("")", R"("-5 HP")", R"(" x")"},
        {R"("12")", R"("true")", R"x("(1,2)")x", R"("None")", R"("1,5")", "7", "null"},
        {"[]", "[1,2]", "[1,null]", R"(["a","b c"])", R"([["Gold",1]])", "[[]]"},
        {"{}", R"({"x":1})", R"({"x":null,"y":"a"})", R"({"a[0]":1,"l":[],"s":{}})"}};
    std::vector<std::size_t> columns(pick(3) + 1);
    for (std::size_t& family : columns)
        family = pick(families.size());
    std::string text = "[";
    for (std::size_t row = pick(4); row > 0; --row) {
        text += R"({"Name":"r)" + std::to_string(row) + '"';
        for (std::size_t i = 0; i < columns.size() && pick(20) < 19; ++i)
            text += ",\"c" + std::to_string(i) + "\":" + randomCell(families, columns[i]);
        text += row > 1 ? "},\n" : "}";
    }
    return text + ']';
}

/// Returns whether the table was saved.
bool checkTable(const std::string& text, const TableLoadOptions& options, Saving saving)
{
    RC_LOG() << text << '\n';
    TableDocument document;
    // Its only line may be empty.
    RC_PRE(static_cast<bool>(document.load(text, options)));
    if (saving == Saving::InPlace || pick(2) == 1)
        editAtRandom(EditSession({document.target()}).handle(""), Alphabet::Text);
    const std::size_t step = saving == Saving::InPlace ? 0 : pick(2) + 1;
    const auto format = (static_cast<std::size_t>(options.format) + step) % 3;
    return fuzz::checkSavedTable(document, static_cast<TableFormat>(format));
}

} // namespace

void TablePropertyTest::check(Saving saving, double leastShare)
{
    double tried = 0;
    double saved = 0;
    checkProperty([&] {
        const std::size_t kind = pick(4);
        TableLoadOptions options{.format = kind == 1 ? TableFormat::Json : TableFormat::Csv};
        Words headers{"A", "B", "Tags (a;b)", "x,y", "Name", "", "=H"};
        if (kind == 3) {
            options.rowType = &typeOf<Vec>();
            headers = {"x", "y", "Notes"};
        }
        saved += checkTable(kind == 1 ? randomJson() : randomCsv(headers), options, saving);
        ++tried;
    });
    QVERIFY2(saved >= leastShare * tried, qPrintable(QString::number(saved / tried)));
}

IQ_TEST_CLASS(TablePropertyTest);
#include "tablepropertytest.moc"
