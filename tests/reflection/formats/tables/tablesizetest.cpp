#include "support/tablechecks.h"

#include <random>

using namespace inspeqt;
using namespace armoury;

namespace {

std::string repeated(std::string_view text, std::size_t count)
{
    std::string all;
    all.reserve(text.size() * count);
    while (count-- > 0)
        all += text;
    return all;
}

} // namespace

class TableSizeTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void absentCellsDoNotCount()
    {
        // Rows times columns are past the limit of cells.
        std::string text = "---";
        for (int i = 0; i < 16'000; ++i)
            text += ",c" + std::to_string(i);
        for (int i = 0; i < 7000; ++i)
            text += "\nr" + std::to_string(i) + ",1";
        const Sheet sheet(text);
        IQ_VERIFY_OK(sheet.loaded);
        IQ_COMPARE_TEXT(sheet.cell("r6999", "c0").text(), "1");
        IQ_COMPARE_TEXT(sheet.cell("r6999", "c15999").text(), "");
        IQ_VERIFY_FAILS(sheet.document.save(TableFormat::Json).outcome, "longer than 512 MiB");
    }

    void aLoadTellsOfAHundredProblemsAndCountsTheRest()
    {
        const Sheet sheet("---,n\n" + repeated("a,1\n", 1001));
        QCOMPARE(sheet.loaded.warnings().size(), 101U);
        IQ_COMPARE_TEXT(sheet.loaded.warnings().back(), "there are 1000 problems in all");
        QCOMPARE(sheet.document.problems().size(), 1000U);
        QCOMPARE(sheet.document.problems(5).size(), 6U);
        QCOMPARE(sheet.document.problemCount(), 1000U);
    }

    void aLongConversionIsOneArray()
    {
        std::string text = "---,n,at\n";
        for (int i = 0; i < 3000; ++i)
            text += 'r' + std::to_string(i) + ",1,(X=2)\n";
        const std::string converted = Sheet(text).document.toText(TableFormat::Json);
        QCOMPARE(QByteArray::fromStdString(converted).count("\n\t},\n\t{\n\t\t\"Name\""), 2999);
        IQ_COMPARE_TEXT(
            Sheet(converted, nullptr, TableFormat::Json).document.toText(TableFormat::Csv), text);
    }

    void aLargeCellIsEditedAndSaved()
    {
        const Sheet sheet("---\tlist\na\t(" + repeated("1,", 5000) + "2)\n");
        QCOMPARE(sheet.cell("a", "list").size(), 5001U);
        IQ_VERIFY_OK(sheet.edit["a.list[5000]"].setText("3"));
        IQ_COMPARE_TEXT(sheet.document.toText(), "---\tlist\na\t(" + repeated("1,", 5000) + "3)\n");
    }

    void rowsAreFoundByNameAfterAnyChanges()
    {
        DataTable table(typeOf<Spell>());
        std::set<std::string> names;
        std::minstd_rand random(1);
        for (int step = 0; step < 20'000; ++step) {
            const std::string name = std::to_string(random() % 300);
            QCOMPARE(static_cast<bool>(table.findRow(name)), names.contains(name));
            IQ_VERIFY_OK(names.erase(name) ? table.removeRow(name)
                                           : table.addRow(*names.insert(name).first));
        }
        QCOMPARE(table.rowCount(), names.size());
    }
};

IQ_TEST_CLASS(TableSizeTest);
#include "tablesizetest.moc"
