#include "sheet.h"

#include <inspeqt/tabledocument.h>

using namespace inspeqt;

namespace {

QString cell(const char* row, const char* column)
{
    return QString::fromUtf8("[\"%1\"].%2").arg(QString::fromUtf8(row), QString::fromUtf8(column));
}

} // namespace

/// The grid on a table that came from a file.
class TableFileTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aDuplicateHasAllTheCellsOfItsOriginal()
    {
        TableDocument document;
        IQ_VERIFY_OK(
            document.load("---,Notes,Weight\n\na,heavy,1.50\nb,light,2", {&typeOf<goods::Item>()}));
        Sheet sheet;
        IQ_VERIFY_OK(sheet.grid.setTable(document.target()));
        sheet.select(cell("a", "weight"), cell("b", "weight"));
        IQ_VERIFY_OK(sheet.grid.duplicateRows());
        sheet.click(cell("a_2", "weight"));
        IQ_VERIFY_OK(sheet.grid.duplicateRows());
        sheet.click(cell("b_2", "weight"));
        Sheet::paste(QStringLiteral("3"));
        IQ_COMPARE_TEXT(document.toText(),
                        "---,Notes,Weight\n\na,heavy,1.50\na_2,heavy,1.50\na_3,heavy,1.50\n"
                        "b,light,2\nb_2,light,3");
    }

    void inferredNumbersTakeFractionsAndEmptyCells()
    {
        TableDocument document;
        IQ_VERIFY_OK(document.load("---,n,x\na,1,0.5\nb,2,1.5\n"));
        Sheet sheet;
        IQ_VERIFY_OK(sheet.grid.setTable(document.target()));
        sheet.click(cell("a", "n"));
        Sheet::paste(QStringLiteral("2.5\t\n\t4\n"));
        IQ_COMPARE_TEXT(document.toText(), "---,n,x\na,2.5,\nb,,4\n");
        sheet.select(cell("a", "n"), cell("b", "x"));
        QCOMPARE(Sheet::copy(), QStringLiteral("2.5\t\n\t4\n"));
    }

    void noClickEmptiesANumber()
    {
        TableDocument document;
        IQ_VERIFY_OK(document.load("---,n\na,1\n"));
        Sheet sheet;
        IQ_VERIFY_OK(sheet.grid.setTable(document.target()));
        sheet.click(cell("a", "n"));
        sheet.click(sheet.point(cell("a", "n"), 0.85));
        IQ_COMPARE_TEXT(document.toText(), "---,n\na,1\n");
    }

    void longNumbersSortByAllTheirDigits()
    {
        TableDocument document;
        IQ_VERIFY_OK(document.load("---,Id\na,76561198000000002\nb,76561198000000001\n"));
        Sheet sheet;
        IQ_VERIFY_OK(sheet.grid.setTable(document.target()));
        sheet.clickHeader(QStringLiteral("Id"));
        QCOMPARE(sheet.names().join(u' '), QStringLiteral("b a"));
    }
};

IQ_TEST_CLASS(TableFileTest);
#include "tablefiletest.moc"
