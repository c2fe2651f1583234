#include "widgets/table/sheet.h"

#include <inspeqt/typebuilder.h>

using namespace inspeqt;

namespace {

struct Chest
{
    DataTableRowHandle key;
    std::vector<DataTableRowHandle> loot;
};

} // namespace

/// Row handles that lead nowhere, in the panel and in the grid.
class DeadHandleTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        TypeBuilder<Chest> chest("Chest");
        chest.field("key", &Chest::key);
        chest.field("loot", &Chest::loot);
        IQ_VERIFY_OK(chest.registerType());
    }

    void thePanelMarksAHandleWhileItsRowIsGone()
    {
        DataTable items(typeOf<goods::Item>());
        QVERIFY(items.addRow("sword") && items.addRow("bow") && items.addRow("apple"));
        Chest chest{DataTableRowHandle(items, "bow"), {DataTableRowHandle(items, "sword")}};
        Bench bench(chest);
        QCOMPARE(bench.error("loot[0]"), QString());
        IQ_VERIFY_OK(items.removeRow("sword"));
        bench.panel.refresh();
        QCOMPARE(bench.error("loot[0]"), QStringLiteral("the table has no row \"sword\""));
        QCOMPARE(bench.error("key"), QString());
        IQ_VERIFY_OK(bench.panel.handle("loot[0]").setText("apple"));
        QTRY_COMPARE(bench.error("loot[0]"), QString());
    }

    void theGridMarksTheCellThatHoldsOne()
    {
        DataTable chests(typeOf<Chest>());
        Sheet sheet;
        IQ_VERIFY_OK(chests.addRow("oak",
                                   Chest{DataTableRowHandle(sheet.items, "bow"),
                                         {DataTableRowHandle(sheet.items, "club")}}));
        IQ_VERIFY_OK(sheet.grid.setTable(chests.target()));
        QCOMPARE(sheet.error(at("oak", "key")), QString());
        QCOMPARE(sheet.error(at("oak", "loot")), QStringLiteral("the table has no row \"club\""));
    }
};

IQ_TEST_CLASS(DeadHandleTest);
#include "deadhandletest.moc"
