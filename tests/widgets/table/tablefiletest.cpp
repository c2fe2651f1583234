#include "widgets/table/sheet.h"

#include <inspeqt/tabledocument.h>

using namespace inspeqt;

namespace {

QString cell(const char* row, const char* column)
{
    return QString::fromUtf8("[\"%1\"].%2").arg(QString::fromUtf8(row), QString::fromUtf8(column));
}

void enter(const Sheet& sheet, const QString& path, const QString& text)
{
    sheet.click(path);
    Bench::type(text);
    Bench::key(Qt::Key_Return);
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

    void aTypedNumberIsShownAndSavedAsItWasTyped()
    {
        TableDocument document;
        IQ_VERIFY_OK(document.load("---,Zip,Version\na,90210,1.50\n"));
        Sheet sheet;
        IQ_VERIFY_OK(sheet.grid.setTable(document.target()));
        QCOMPARE(sheet.text(cell("a", "Version")), u"1.50"_s);
        enter(sheet, cell("a", "Zip"), u"02134"_s);
        enter(sheet, cell("a", "Version"), u"2.10"_s);
        QCOMPARE(sheet.text(cell("a", "Zip")), u"02134"_s);
        IQ_COMPARE_TEXT(document.toText(), "---,Zip,Version\na,02134,2.10\n");
    }

    void arithmeticAndDragsKeepAColumnOfWholeNumbersWhole()
    {
        TableDocument document;
        IQ_VERIFY_OK(document.load("---,n,x\na,17,17\nb,37,0.5\nc,100,1\n"));
        Sheet sheet;
        IQ_VERIFY_OK(sheet.grid.setTable(document.target()));
        sheet.select(cell("a", "n"), cell("b", "x"));
        Bench::type(u"*=1.1"_s);
        Bench::key(Qt::Key_Return);
        IQ_COMPARE_TEXT(document.toText(), "---,n,x\na,19,18.7\nb,41,0.55\nc,100,1\n");

        sheet.click(cell("c", "n"));
        const QPoint start = sheet.point(cell("c", "n"), 0.2);
        sheet.drag(start, start + QPoint(37, 0));
        sheet.release(start + QPoint(37, 0));
        bool isWhole = false;
        QVERIFY(sheet.text(cell("c", "n")).toInt(&isWhole) > 100 && isWhole);

        enter(sheet, cell("a", "n"), u"2.5"_s);
        enter(sheet, cell("a", "n"), u"*=1.1"_s);
        QCOMPARE(sheet.text(cell("a", "n")), u"2.75"_s);
    }

    void aColumnOfDecimalCommasIsCalculatedWith()
    {
        TableDocument document;
        IQ_VERIFY_OK(document.load("Id;x\na;1,50\nb;1.234\nc;0,5\nd;0,5\n"));
        Sheet sheet;
        IQ_VERIFY_OK(sheet.grid.setTable(document.target()));
        QCOMPARE(sheet.text(cell("a", "x")), u"1,50"_s);
        sheet.click(cell("a", "x"));
        QCOMPARE(Sheet::copy(), u"1.50\n"_s);
        sheet.clickHeader(u"X"_s);
        QCOMPARE(sheet.names().join(u' '), u"c d a b"_s);
        enter(sheet, cell("a", "x"), u"*=3"_s);
        enter(sheet, cell("b", "x"), u"/=1000"_s);
        enter(sheet, cell("c", "x"), u"2,50"_s);
        sheet.click(cell("d", "x"));
        Bench::key(Qt::Key_F2);
        Bench::key(Qt::Key_Up, Qt::AltModifier);
        Bench::key(Qt::Key_Return);
        IQ_COMPARE_TEXT(document.toText(), "Id;x\na;4,5\nb;1,2340\nc;2,50\nd;1,5\n");
    }

    void numbersAmongWordsSortAsNumbers()
    {
        TableDocument document;
        IQ_VERIFY_OK(document.load("---,n\na,n/a\nb,-2\nc,-10\nd,0.5\n"));
        Sheet sheet;
        IQ_VERIFY_OK(sheet.grid.setTable(document.target()));
        sheet.clickHeader(u"N"_s);
        QCOMPARE(sheet.names().join(u' '), u"c b d a"_s);
    }

    void aTickIsWrittenAsItsColumnsAreAndDeleteEmptiesIt()
    {
        TableDocument document;
        IQ_VERIFY_OK(document.load("Id;On;At\na;WAHR;(X=1)\nb;WAHR;(X=2)\n"));
        Sheet sheet;
        IQ_VERIFY_OK(sheet.grid.setTable(document.target()));
        sheet.click(sheet.point(cell("a", "On"), 0.6));
        Bench::key(Qt::Key_Space);
        sheet.select(cell("b", "At"), cell("b", "At"));
        Bench::key(Qt::Key_Left, Qt::ShiftModifier);
        Bench::key(Qt::Key_Delete);
        IQ_COMPARE_TEXT(document.toText(), "Id;On;At\na;FALSCH;(X=1)\nb;;\n");
    }

    void noClickEmptiesANumberOrABox()
    {
        TableDocument document;
        IQ_VERIFY_OK(document.load("---,n,on\na,1,true\n"));
        Sheet sheet;
        IQ_VERIFY_OK(sheet.grid.setTable(document.target()));
        for (const char* column : {"on", "n"}) {
            sheet.click(sheet.point(cell("a", column), 0.6));
            sheet.click(sheet.point(cell("a", column), 0.85));
        }
        IQ_COMPARE_TEXT(document.toText(), "---,n,on\na,1,true\n");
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
