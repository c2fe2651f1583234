#include "support/bench.h"
#include "widgets/hosts/subjects.h"

#include <inspeqt/json.h>

#include <QClipboard>
#include <QGuiApplication>

using namespace hosts;
using namespace inspeqt;

class GroupTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aPartIsASectionAndAPathStep()
    {
        World world;
        Bench bench;
        bench.panel.setTargets({world.entity(1)});
        QCOMPARE(bench.labels(), QStringList({u"Transform"_s, u"Light"_s}));
        QCOMPARE(bench.panel.categories(),
                 QStringList({u"transform"_s, u"light"_s, u"light|Beam"_s, u"light|Shadow"_s}));
        bench.enter("light.power", u"60"_s);
        QCOMPARE(world.lights.find(1)->power, 60.0F);
        bench.panel.setCategoryFilter({u"transform"_s});
        QCOMPARE(bench.shownLabels(), QStringList({u"Transform"_s, u"X"_s, u"Y"_s}));
    }

    void aSelectionHasThePartsThatAllHave()
    {
        World world;
        world.transforms.find(2)->x = 3;
        Bench bench;
        bench.panel.setTargets({world.entity(1), world.entity(2)});
        QCOMPARE(bench.labels(), QStringList({u"Transform"_s}));
        QVERIFY(!bench.panel.handle("light.power").setValue(1));
        QCOMPARE(bench.text("transform.x"), u"Mixed"_s);
        bench.enter("transform.x", u"9"_s);
        QCOMPARE(world.transforms.find(1)->x, 9.0F);
        QCOMPARE(world.transforms.find(2)->x, 9.0F);
        QCOMPARE(bench.stack().count(), 1);

        world.lights.add(2);
        bench.panel.refresh();
        QCOMPARE(bench.labels(), QStringList({u"Transform"_s, u"Light"_s}));
    }

    void theListIsAskedAtEachUse()
    {
        Light light;
        float weight = 2;
        std::vector<NamedTarget> parts = {{"spot light", Target::borrow(light)}};
        Bench bench;
        bench.panel.setTargets({Target::group([&] { return parts; })});
        parts.insert(parts.begin(), {"weight", Target::borrow(weight)});
        bench.enter("weight", u"5"_s);
        QCOMPARE(weight, 5.0F);
        IQ_VERIFY_OK(bench.panel.handle({}).member("spot light").member("power").setValue(1));
        QCOMPARE(light.power, 1.0F);
    }

    void undoSurvivesAPartsRemovalAndReturn_data()
    {
        QTest::addColumn<QByteArray>("path");
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("member") << QByteArray("light.power") << QByteArray("60");
        QTest::newRow("part") << QByteArray("light") << QByteArray("(power=60)");
        QTest::newRow("group") << QByteArray() << QByteArray("(light=(power=60))");
    }
    void undoSurvivesAPartsRemovalAndReturn()
    {
        QFETCH(QByteArray, path);
        QFETCH(QByteArray, text);
        World world;
        Recorded session({world.entity(1)});
        IQ_VERIFY_OK(session.handle(path.toStdString()).setText(text.toStdString()));
        const Light taken = world.lights.take(1);
        IQ_VERIFY_FAILS(session.records[0].undo(), "absent");
        world.lights.add(1, taken);
        world.transforms.take(1);
        IQ_VERIFY_OK(session.records[0].undo());
        QCOMPARE(world.lights.find(1)->power, 40.0F);
    }

    void groupsNest()
    {
        World world;
        Bench bench;
        bench.panel.setTargets(
            {Target::group({{"one", world.entity(1)}, {"two", world.entity(2)}})});
        bench.enter("one.light.power", u"6"_s);
        const Light taken = world.lights.take(1);
        QCOMPARE(taken.power, 6.0F);
        bench.stack().undo();
        QCOMPARE(bench.stack().count(), 1);
    }

    void aPartThatIsAQObjectIsWatched()
    {
        QObject object;
        Bench bench;
        bench.panel.setTargets({Target::group({{"node", Target::borrow(object)}})});
        QCoreApplication::processEvents();
        object.setProperty("mass", 3);
        QTRY_VERIFY(bench.shownLabels().contains(u"Mass"_s));
    }

    void searchLooksInsideParts()
    {
        World world;
        Bench bench;
        bench.panel.setTargets({world.entity(1)});
        bench.panel.setSearchText(u"white"_s);
        QTRY_COMPARE(bench.shownLabels(), QStringList({u"Light"_s, u"Beam"_s, u"Tint"_s}));
    }

    void aSectionIsCopiedAndPasted()
    {
        World world;
        *world.transforms.find(1) = {3, 4};
        Bench bench;
        bench.panel.setTargets({world.entity(1)});
        QVERIFY(bench.panel.showProperty("transform"));
        QVERIFY(bench.pickFromMenu(u"Copy"_s));
        QCOMPARE(QGuiApplication::clipboard()->text(), u"(x=3,y=4)"_s);
        bench.panel.setTargets({world.entity(2)});
        QVERIFY(bench.panel.showProperty("transform"));
        QVERIFY(bench.pickFromMenu(u"Paste"_s));
        IQ_COMPARE_TEXT(bench.panel.handle({}).text(), "(transform=(x=3,y=4))");
    }

    void aGroupIsSavedAndLoaded()
    {
        World world;
        world.lights.find(1)->power = 5;
        world.lights.add(2);
        IQ_VERIFY_OK(fromJson(toJson(world.entity(1)), world.entity(2)));
        QCOMPARE(world.lights.find(2)->power, 5.0F);
    }

    void defaultsComeFromAGroupOrFromThePart()
    {
        World world;
        world.lights.add(2);
        world.lights.find(1)->power = 5;
        Transform origin{8, 8};
        Target transform = world.transforms.target(2);
        transform.setDefaults(Target::borrow(origin));
        Target entity =
            Target::group({{"transform", transform}, {"light", world.lights.target(2)}});
        entity.setDefaults(Target::group({{"light", world.lights.target(1)}}));
        Recorded session({entity});
        QVERIFY(session.handle({}).differsFromDefault());
        IQ_VERIFY_OK(session.handle({}).resetToDefault());
        QCOMPARE(world.lights.find(2)->power, 5.0F);
        QCOMPARE(world.transforms.find(2)->x, 8.0F);
        QCOMPARE(session.records.size(), 1U);
        QVERIFY(!session.handle({}).differsFromDefault());
    }

    void theHostsActionsAddAndRemoveParts()
    {
        World world;
        Bench bench;
        bench.panel.setSectionActions([&](const PropertyHandle& section) {
            const auto toggle = [&] {
                world.lights.find(1) ? void(world.lights.take(1)) : void(world.lights.add(1));
                return Result();
            };
            std::vector<SectionAction> actions;
            if (section.path() == "light")
                actions.push_back({u"Remove"_s, toggle, CellGlyph::Remove});
            if (section.path().empty() && !world.lights.find(1))
                actions.push_back({u"Add Light"_s, toggle});
            return actions;
        });
        bench.panel.setTargets({world.entity(1)});
        QVERIFY(bench.panel.showProperty("light"));
        bench.view().setFocus();
        Bench::key(Qt::Key_Return);
        QVERIFY(world.lights.find(1));

        bench.click(bench.resetPoint("light"));
        QVERIFY(!world.lights.find(1));
        QVERIFY(!bench.panel.showProperty("light"));
        bench.click(bench.view().visualRect(bench.panel.model()->index(1, 1)).center());
        QVERIFY(bench.panel.showProperty("light"));

        bench.panel.setReadOnly(true);
        QVERIFY(!bench.pickFromMenu(u"Remove"_s));
        bench.panel.setReadOnly(false);
        QVERIFY(bench.pickFromMenu(u"Remove"_s));
        QVERIFY(!world.lights.find(1));
    }
};

IQ_TEST_CLASS(GroupTest);

#include "grouptest.moc"
