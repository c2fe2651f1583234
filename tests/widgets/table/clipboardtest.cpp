#include "widgets/table/sheet.h"

#include <QClipboard>

using namespace goods;
using namespace inspeqt;

class ClipboardTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aBlockFromASpreadsheetIsOneStep()
    {
        Sheet sheet;
        sheet.click(at("sword", "damage"));
        Sheet::paste(u"20\t4.5\tEpic\r\n30\t2\tRarity::Common\r\n"_s);
        QCOMPARE(sheet.item("sword").weight, 4.5);
        QCOMPARE(sheet.item("bow").rarity, Rarity::Common);
        QCOMPARE(Sheet::copy(), u"20\t4.5\tEpic\n30\t2\tCommon\n"_s);
        QCOMPARE(sheet.stack().count(), 1);
        sheet.stack().undo();
        QCOMPARE(Sheet::copy(), u"12\t3.5\tRare\n7\t1.25\tEpic\n"_s);
    }

    void aRefusalNamesTheCellAndWritesNothing()
    {
        Sheet sheet;
        sheet.click(at("bow", "damage"));
        Sheet::paste(u"20\t4\n30\t2\n40\theavy\n"_s);
        QVERIFY2(sheet.status().startsWith(at("NewRow", "weight")), qPrintable(sheet.status()));
        QVERIFY(sheet.status().contains(u"heavy"_s));
        QCOMPARE(sheet.item("bow").damage, 7);
        QCOMPARE(sheet.items.rowCount(), 3U);
        QCOMPARE(sheet.stack().count(), 0);
    }

    void aRefusalAtACellKeepsItsKind()
    {
        Sheet sheet;
        sheet.showShop("sold");
        QVERIFY(sheet.grid.showCell("[1].damage"));
        const Result cause = sheet.grid.handle("[1].damage").setText("3");
        QGuiApplication::clipboard()->setText(u"3"_s);
        const Result pasted = sheet.grid.paste();
        QVERIFY(!pasted);
        QCOMPARE(pasted.path(), std::string("[1].damage"));
        QCOMPARE(pasted.kind(), cause.kind());
    }

    void aValueThatIsNotOfferedIsNotFound()
    {
        std::vector<Parcel> parcels(1);
        Sheet sheet;
        QVERIFY(sheet.grid.setTable(&parcels));
        QVERIFY(sheet.grid.showCell("[0].rarity"));
        QGuiApplication::clipboard()->setText(u"Epic"_s);
        const Result pasted = sheet.grid.paste();
        QCOMPARE(pasted.kind(), Result::Kind::NotFound);
        QCOMPARE(pasted.path(), std::string("[0].rarity"));
    }

    void textBeyondTheLastColumnIsRefused()
    {
        Sheet sheet;
        sheet.click(at("bow", "level"));
        Sheet::paste(u"1\t2\n"_s);
        QVERIFY(sheet.status().contains(u"beyond the last column"_s));
        QVERIFY(!sheet.item("bow").level);
    }

    void oneValueFillsTheSelection()
    {
        Sheet sheet;
        sheet.select(at("sword", "damage"), at("apple", "weight"));
        Sheet::paste(u"8"_s);
        QCOMPARE(Sheet::copy(), u"8\t8\n8\t8\n8\t8\n"_s);
    }

    void textStaysText_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cell");
        for (const QString& formula : {u"=1+1"_s, u"+1"_s, u"-x"_s, u"@a"_s, u"'=1"_s})
            QTest::newRow(qPrintable(formula)) << formula << u'\'' + formula;
        QTest::newRow("apostrophe") << u"'tis"_s << u"'tis"_s;
        QTest::newRow("breaks") << u"a\tb\n\"c\""_s << u"\"a\tb\n\"\"c\"\"\""_s;
    }
    void textStaysText()
    {
        QFETCH(QString, text);
        QFETCH(QString, cell);
        Sheet sheet;
        sheet.item("sword").title = text.toStdString();
        sheet.click(at("sword", "title"));
        const QString copied = Sheet::copy();
        QCOMPARE(copied, cell + u'\n');
        Bench::key(Qt::Key_Down);
        Sheet::paste(copied);
        QCOMPARE(sheet.item("bow").title, text.toStdString());
    }

    void namesAreGuardedAndNumbersAreNot()
    {
        Sheet sheet;
        sheet.items.renameRow("sword", "=sword");
        sheet.item("=sword").weight = -2;
        sheet.grid.refresh();
        sheet.select(at("=sword"), at("=sword", "weight"));
        QCOMPARE(Sheet::copy(), u"'=sword\tLong sword\t12\t-2\n"_s);
    }

    void numbersUseTheLocalesMark()
    {
        Sheet sheet;
        sheet.grid.setLocale(QLocale(QLocale::German));
        sheet.click(at("bow", "weight"));
        QCOMPARE(Sheet::copy(), u"1,25\n"_s);
        Sheet::paste(u"0,75\n"_s);
        QCOMPARE(sheet.item("bow").weight, 0.75);
    }

    void aWholeTableGoesIntoAnEmptyOne()
    {
        Sheet sheet;
        Bench::key(Qt::Key_A, Qt::ControlModifier);
        const QString copied = Sheet::copy();
        DataTable empty(typeOf<Item>());
        sheet.grid.setTable(&empty);
        QCOMPARE(sheet.headers().size(), 11);
        Sheet::paste(copied);
        QCOMPARE(EditSession({empty.target()}).handle("").text(),
                 EditSession({sheet.items.target()}).handle("").text());
        QCOMPARE(sheet.grid.selectedRows().size(), 3U);
        sheet.grid.clear();
    }

    void linesThatWereSortedFindTheirRows()
    {
        Sheet sheet;
        sheet.click(at("sword"));
        Sheet::paste(u"apple\tA\nspear\tP\nsword\tS\naxe\tX\n"_s);
        QCOMPARE(sheet.names(), QStringList({u"sword"_s, u"spear"_s, u"apple"_s, u"axe"_s}));
        QCOMPARE(sheet.item("sword").title + sheet.item("spear").title + sheet.item("apple").title,
                 "SPA");
        sheet.stack().undo();
        QCOMPARE(sheet.names(), QStringList({u"sword"_s, u"bow"_s, u"apple"_s}));
    }

    void aNameInUseElsewhereIsRefused()
    {
        Sheet sheet;
        sheet.click(at("bow"));
        Sheet::paste(u"sword\tOther\n"_s);
        QVERIFY(sheet.status().startsWith(at("sword")));
        QCOMPARE(sheet.stack().count(), 0);
    }

    void aPasteFollowsTheOrderOnShow()
    {
        Sheet sheet;
        sheet.clickHeader(u"Name"_s);
        sheet.click(at("apple", "damage"));
        Sheet::paste(u"1\n2\n3\n"_s);
        QCOMPARE(sheet.item("apple").damage, 1);
        QCOMPARE(sheet.item("sword").damage, 3);
    }

    void aPastedCellUnlocksAnother()
    {
        Sheet sheet;
        sheet.click(at("bow", "limit"));
        Sheet::paste(u"5\tTRUE\n6\tFALSE\n"_s);
        QCOMPARE(sheet.item("bow").limit, 5);
        QCOMPARE(sheet.item("apple").limit, 6);
        QVERIFY(!sheet.item("apple").stacks);
        sheet.click(at("bow", "limit"));
        Sheet::paste(u"7\n8\n"_s);
        QVERIFY(sheet.status().startsWith(at("apple", "limit")));
        QCOMPARE(sheet.item("bow").limit, 5);
    }

    void aPasswordIsNeitherShownCopiedFoundNorLost()
    {
        Sheet sheet;
        sheet.showShop("accounts");
        QVERIFY(!sheet.text(u"[0].secret"_s).contains(u"hunter"_s));
        sheet.click(u"[0].secret"_s);
        QCOMPARE(Sheet::copy(), u""_s);
        sheet.click(u"[0]"_s);
        const QString copied = Sheet::copy();
        QVERIFY2(copied.startsWith(u"ann\t\t1\t"_s), qPrintable(copied));
        Sheet::paste(QString(copied).replace(u"ann"_s, u"amy"_s));
        QCOMPARE(sheet.shop.accounts[0].user, "amy");
        Bench::key(Qt::Key_X, Qt::ControlModifier);
        QCOMPARE(sheet.shop.accounts[0].user, "");
        QCOMPARE(sheet.shop.accounts[0].secret, "hunter2");
        sheet.grid.setSearchText(u"hunter"_s);
        QTRY_COMPARE(sheet.grid.model()->rowCount(), 0);
    }

    void fillDownCopiesTheTopOfEachColumn()
    {
        Sheet sheet;
        sheet.select(at("sword", "title"), at("apple", "damage"));
        sheet.item("sword").title = "'=x";
        Bench::key(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(sheet.item("apple").title, "'=x");
        QCOMPARE(sheet.item("bow").damage, 12);
        QCOMPARE(sheet.stack().count(), 1);
        sheet.click(at("bow", "tags"));
        Bench::key(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(sheet.item("bow").tags, sheet.item("sword").tags);
    }

    void rowsApartAreFilledButARaggedSelectionIsNot()
    {
        Sheet sheet;
        sheet.click(at("sword", "damage"));
        sheet.click(at("apple", "damage"), Qt::ControlModifier);
        QVERIFY(sheet.grid.fillDown());
        QCOMPARE(sheet.item("bow").damage, 7);
        QCOMPARE(sheet.item("apple").damage, 12);
        sheet.click(at("bow", "weight"), Qt::ControlModifier);
        QVERIFY(!sheet.grid.fillDown());
    }

    void deleteEmptiesTextAndResetsNumbers()
    {
        Sheet sheet;
        sheet.select(at("sword", "title"), at("bow", "limit"));
        Bench::key(Qt::Key_Delete);
        QCOMPARE(Sheet::copy(), u"\t1\t0.5\tCommon\t10\n\t1\t0.5\tCommon\t10\n"_s);
        QCOMPARE(sheet.stack().count(), 1);
    }

    void aBlockOverSeveralObjectsIsOneRecord()
    {
        Sheet sheet;
        std::vector<UndoRecord> records;
        sheet.grid.setUndoSink([&](const UndoRecord& record) { records.push_back(record); });
        sheet.grid.setTargets(
            {Target::borrow(sheet.item("bow")), Target::borrow(sheet.shop.shelf[0])});
        sheet.click(u"[0].damage"_s);
        Sheet::paste(u"1\n2\n3\n"_s);
        QVERIFY(records.empty());
        Sheet::paste(u"1\n2\n"_s);
        QCOMPARE(records.size(), 1U);
        QCOMPARE(sheet.item("bow").damage + sheet.shop.shelf[0].damage, 3);
        QVERIFY(records.front().undo());
        QCOMPARE(Sheet::copy(), u"7\n12\n"_s);
    }
};

IQ_TEST_CLASS(ClipboardTest);

#include "clipboardtest.moc"
