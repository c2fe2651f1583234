#include "hosts.h"
#include "support/bench.h"

#include <inspeqt/tableeditor.h>

#include <QTableView>

using namespace inspeqt;

class BagPanelTest : public QObject
{
    Q_OBJECT

    static PropertyBag chest(int gold = 5)
    {
        PropertyBag bag("Chest");
        bag.addValue("name", "old", "Category = Look");
        bag.addValue("gold", gold, "Category = Loot");
        bag.addValue("locked", false, "Category = Loot");
        return bag;
    }

    static void settle()
    {
        for (int round = 0; round < 3; ++round)
            QCoreApplication::processEvents();
    }

    static QStringList headers(const TableEditor& grid)
    {
        QStringList labels;
        for (int column = 1; column < grid.model()->columnCount(); ++column)
            labels += grid.model()->headerData(column, Qt::Horizontal).toString();
        return labels;
    }

private Q_SLOTS:
    void thePanelFollowsTheBagByItself()
    {
        auto bag = std::make_unique<PropertyBag>(chest());
        Bench bench;
        bench.panel.setTargets({bag->target()});
        settle();
        QCOMPARE(bench.shownLabels(),
                 (QStringList{u"Look"_s, u"Name"_s, u"Loot"_s, u"Gold"_s, u"Locked"_s}));
        bag->remove("name");
        bag->addValue("weight", 2.5);
        bag->setSpecifier("gold", "DisplayName", "Coins");
        settle();
        QCOMPARE(bench.shownLabels(),
                 (QStringList{u"Loot"_s, u"Coins"_s, u"Locked"_s, u"Chest"_s, u"Weight"_s}));
        QCOMPARE(bench.panel.categories(), (QStringList{u"Loot"_s, u"Chest"_s}));
        bag.reset();
        settle();
        QCOMPARE(bench.panel.model()->rowCount(), 0);
    }

    void typedTextAndTheCurrentRowStay_data()
    {
        QTest::addColumn<int>("change");
        const char* names[] = {"added", "removed",  "limited", "recategorised",
                               "moved", "replaced", "churned"};
        for (int i = 0; i < 7; ++i)
            QTest::newRow(names[i]) << i;
    }

    void typedTextAndTheCurrentRowStay()
    {
        QFETCH(int, change);
        PropertyBag bag = chest();
        Bench bench(bag);
        QVERIFY(bench.panel.editProperty("gold"));
        Bench::type(u"4"_s);
        if (change == 0) {
            bag.addValue("trap", true, "Category = Loot");
            bag.move("trap", 0);
        } else if (change == 1) {
            bag.remove("name");
        } else if (change == 2) {
            bag.setSpecifier("gold", "ClampMax", "41");
        } else if (change == 3) {
            bag.setSpecifier("gold", "Category", "Money");
        } else if (change == 4) {
            bag.move("locked", 0);
        } else if (change == 5) {
            bag.clear();
            bag = PropertyBag(chest(6));
        }
        for (int i = 0; change == 6 && i < 200; ++i) {
            bag.setSpecifier("gold", "ToolTip", std::to_string(i));
            settle();
        }
        settle();
        IQ_COMPARE_TEXT(bench.panel.currentProperty(), "gold");
        QVERIFY(Bench::field());
        Bench::type(u"2"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(*bag.find<int>("gold"), change == 2 ? 41 : 42);
    }

    void textTypedForARemovedPropertyGoesNowhere()
    {
        PropertyBag bag = chest();
        Bench bench(bag);
        QVERIFY(bench.panel.editProperty("gold"));
        Bench::type(u"4"_s);
        bag.addValue("gold", "none", "Category = Loot");
        settle();
        Bench::type(u"2"_s);
        Bench::key(Qt::Key_Return);
        IQ_COMPARE_TEXT(bag.value("gold").text(), "none");
        QCOMPARE(bench.stack().count(), 0);
    }

    void aDragIsOneStepThoughTheSetterGivesNewSpecifiers()
    {
        PropertyBag bag;
        int limit = 10;
        bag.add<int>(
            "limit", [&] { return limit; },
            [&](int v) {
                limit = v;
                bag.setSpecifier("limit", "ToolTip", std::to_string(v));
                bag.setSpecifier("count", "ClampMax", std::to_string(v));
            });
        bag.addValue("count", 1);
        Bench bench(bag);
        bench.release(bench.dragFrom(bench.valuePoint("limit"), {80, 0}));
        QVERIFY(limit > 15);
        QCOMPARE(bench.stack().count(), 1);
        bench.stack().undo();
        QCOMPARE(limit, 10);
    }

    void nestedBagsUnfoldAndAreSearched()
    {
        hosts::Map map;
        map.layers.resize(1);
        map.layers[0].custom.addBag("physics")->addValue("friction", 0.25);
        map.objects.push_back(chest(777));
        map.objects.emplace_back().addValue("hinge", 778);
        Bench bench(map);
        bench.enter("layers[0].custom.physics.friction", u"0.5"_s);
        IQ_COMPARE_TEXT(map.layers[0].custom.value("physics").text(), "(friction=0.5)");
        map.layers[0].custom.find<PropertyBag>("physics")->addValue("bounce", 1);
        settle();
        QVERIFY(bench.shownLabels().contains(u"Bounce"_s));
        bench.panel.collapseAll();
        for (const auto& [word, label] : {std::pair(u"777"_s, u"Gold"_s),
                                          {u"778"_s, u"Hinge"_s},
                                          {u"frict"_s, u"Friction"_s}}) {
            bench.panel.setSearchText(word);
            QTRY_VERIFY(!bench.panel.isSearching());
            QVERIFY2(bench.shownLabels().contains(label), qPrintable(word));
        }
    }

    void aBagCanShowOnlyItsInnerProperties()
    {
        PropertyBag bag("Door");
        PropertyBag* custom = bag.addBag("custom", "ShowOnlyInnerProperties, Category = Custom");
        custom->addValue("key", "brass");
        Bench bench(bag);
        custom->addValue("creaks", true);
        settle();
        QCOMPARE(bench.shownLabels(), (QStringList{u"Custom"_s, u"Key"_s, u"Creaks"_s}));
    }

    void theModifiedFilterAndTheResetArrowUseItsDefaults()
    {
        PropertyBag bag = chest();
        Bench bench(bag);
        bench.enter("gold", u"9"_s);
        bench.click(bench.resetPoint("gold"));
        QCOMPARE(*bag.find<int>("gold"), 5);
        bag.setValue("name", "new");
        bench.panel.setTargets({bag.target()});
        bench.panel.setValueFilters(Inspector::ModifiedValues);
        QTRY_VERIFY(!bench.panel.isSearching());
        QCOMPARE(bench.shownLabels(), (QStringList{u"Look"_s, u"Name"_s}));
    }

    void aSelectionShowsWhatIsCommonAndOnRequestTheRest()
    {
        std::vector<hosts::Layer> layers(2);
        layers[0].custom.addValue("depth", 1);
        layers[1].custom.addValue("depth", 2);
        layers[1].custom.addValue("tint", 3);
        Bench bench(layers[0], layers[1]);
        bench.enter("custom.depth", u"7"_s);
        QCOMPARE(*layers[0].custom.find<int>("depth"), 7);
        QCOMPARE(*layers[1].custom.find<int>("depth"), 7);
        QVERIFY(!bench.panel.showProperty("custom.tint"));
        bench.panel.setPartialRowsShown(true);
        QVERIFY(bench.row("custom.tint").data(Inspector::PartialRole).toBool());
        bench.enter("custom.tint", u"8"_s);
        QCOMPARE(*layers[1].custom.find<int>("tint"), 8);
        QVERIFY(!layers[0].custom.contains("tint"));
    }

    void choicesHaveLabels()
    {
        PropertyBag bag;
        bag.addValue("rate", 1e-7);
        bag.addValue("step", 0.5);
        bag.setOptions("rate",
                       [] { return std::vector<PropertyOption>{{1e-7, "Slow"}, {2.0, "Fast"}}; });
        bag.setOptions("step", [] { return std::vector{1e-7, 0.5}; });
        Bench bench(bag);
        QCOMPARE(bench.text("rate"), u"Slow"_s);
        bench.click(bench.valuePoint("rate"));
        Bench::clickChoice(u"Fast"_s);
        QCOMPARE(*bag.find<double>("rate"), 2.0);
        QCOMPARE(std::stod(bench.panel.handle("step").options().front()), 1e-7);
    }

    void theGridHasAColumnForEachCommonProperty()
    {
        hosts::Map map;
        map.objects.push_back(chest(1));
        map.objects.push_back(chest(2));
        map.objects[1].addValue("trap", true);
        for (const bool asArray : {true, false}) {
            map.objects[0].remove("trap");
            TableEditor grid;
            if (asArray)
                IQ_VERIFY_OK(grid.setTable(&map, "objects"));
            else
                grid.setTargets({map.objects[0].target(), map.objects[1].target()});
            grid.show();
            QVERIFY(QTest::qWaitForWindowActive(&grid));
            QCOMPARE(headers(grid), (QStringList{u"Name"_s, u"Gold"_s, u"Locked"_s}));
            QVERIFY(grid.editCell("[1].gold"));
            Bench::type(u"31"_s);
            Bench::key(Qt::Key_Return);
            QCOMPARE(*map.objects[1].find<int>("gold"), 31);
            map.objects[0].addValue("trap", false);
            settle();
            QVERIFY(headers(grid).contains(u"Trap"_s));
            grid.setSearchText(u"31"_s);
            QTRY_VERIFY(!grid.isSearching());
            QCOMPARE(grid.model()->rowCount(), 1);
            grid.undoStack()->undo();
            QCOMPARE(*map.objects[1].find<int>("gold"), 2);
        }
    }

    void aRowShowsThatItsEditIsPending()
    {
        PropertyBag bag = chest();
        Bench bench(bag);
        std::optional<EditRequest> asked;
        bench.panel.setEditHandler([&](const EditRequest& request) {
            asked = request;
            return EditAnswer::later();
        });
        const auto look = [&] {
            settle();
            const QRect cell = bench.view().visualRect(bench.row("gold"));
            const int width = bench.view().viewport()->width();
            return bench.view()
                .viewport()
                ->grab({0, cell.top(), width * 3 / 4, cell.height()})
                .toImage();
        };
        bench.enter("gold", u"9"_s);
        const QImage pending = look();
        QCOMPARE(*bag.find<int>("gold"), 5);
        QVERIFY(bench.panel.editProperty("gold"));
        QCOMPARE(Bench::field()->text(), u"9"_s);
        Bench::key(Qt::Key_Escape);
        asked->answer(EditAnswer::proceed());
        QVERIFY(look() != pending);
        QCOMPARE(*bag.find<int>("gold"), 9);

        // The old value takes a pending one back.
        bench.enter("gold", u"7"_s);
        const EditRequest first = *asked;
        bench.enter("gold", u"9"_s);
        IQ_COMPARE_TEXT(asked->newText(), "9");
        first.answer(EditAnswer::proceed());
        asked->answer(EditAnswer::proceed());
        settle();
        QCOMPARE(*bag.find<int>("gold"), 9);
    }

    void anIdlePanelReadsNothing()
    {
        int reads = 0;
        PropertyBag bag;
        bag.add<PropertyBag>(
            "made",
            [&] {
                ++reads;
                return chest();
            },
            [](const PropertyBag&) {});
        bag.addValue("held", std::vector{chest()});
        Bench bench(bag);
        bench.panel.expandAll();
        for (int round = 0; round < 10; ++round)
            settle();
        const int before = reads;
        settle();
        QCOMPARE(reads, before);
    }
};

IQ_TEST_CLASS(BagPanelTest);
#include "bagpaneltest.moc"
