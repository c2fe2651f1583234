#include "support/bench.h"
#include "widgets/hosts/subjects.h"

using namespace hosts;
using namespace inspeqt;

class ResolveTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void editsAndUndoFollowAnObjectThatMoves()
    {
        World world;
        Recorded session({world.lights.target(1)});
        IQ_VERIFY_OK(session.handle("power").setValue(60));
        world.lights.add(7);
        IQ_COMPARE_TEXT(session.handle("power").text(), "60");
        IQ_VERIFY_OK(session.records[0].undo());
        QCOMPARE(world.lights.find(1)->power, 40.0F);
    }

    void aSetterMayMoveItsOwnObject()
    {
        Pool<Probe> pool;
        int next = 2;
        pool.add(1).onWrite = [&] { pool.add(next++); };
        Recorded session({pool.target(1)});
        IQ_VERIFY_OK(session.handle("gain").setValue(3));
        QCOMPARE(pool.find(1)->m_gain, 3.0F);
        IQ_VERIFY_OK(session.records.at(0).undo());
        QCOMPARE(pool.find(1)->m_gain, 1.0F);
    }

    void aRecordWaitsForAnAbsentObject()
    {
        World world;
        Recorded session({world.lights.target(1)});
        IQ_VERIFY_OK(session.handle("power").setValue(60));
        const Light taken = world.lights.take(1);
        IQ_VERIFY_FAILS(session.handle("power").setValue(1), "absent");
        IQ_VERIFY_FAILS(session.records[0].undo(), "absent");
        QVERIFY(!session.records[0].isObsolete());
        world.lights.add(1, taken);
        IQ_VERIFY_OK(session.records[0].undo());
        QCOMPARE(world.lights.find(1)->power, 40.0F);
    }

    void undoServesThoseThatAreThereAndTheOthersLater()
    {
        World world;
        Recorded session({world.transforms.target(1), world.transforms.target(2)});
        IQ_VERIFY_OK(session.handle("x").setValue(5));
        const Transform taken = world.transforms.take(2);
        const Result partly = session.records[0].undo();
        IQ_VERIFY_OK(partly);
        QCOMPARE(partly.warnings().size(), 1U);
        QCOMPARE(world.transforms.find(1)->x, 0.0F);
        world.transforms.add(2, taken);
        IQ_VERIFY_OK(session.records[0].undo());
        QCOMPARE(world.transforms.find(2)->x, 0.0F);
    }

    void aRecordNeverLandsOnAnotherType()
    {
        Light light;
        Transform transform;
        ObjectRef found = &light;
        Recorded session({Target::resolve([&] { return found; })});
        IQ_VERIFY_OK(session.handle({}).setText("(power=1)"));
        found = &transform;
        IQ_VERIFY_FAILS(session.records[0].undo(), "replaced");
    }

    void rowsComeWhenTheObjectDoes()
    {
        World world;
        Bench bench;
        bench.panel.setTargets({world.lights.target(2)});
        QVERIFY(bench.labels().isEmpty());
        world.lights.add(2).power = 7;
        bench.panel.refresh();
        QCOMPARE(bench.text("power"), u"7"_s);
        const Light taken = world.lights.take(2);
        bench.panel.refresh();
        QVERIFY(bench.labels().isEmpty());
        world.lights.add(2, taken);
        bench.panel.refresh();
        QCOMPARE(bench.text("power"), u"7"_s);
    }

    void theStackKeepsACommandWhoseObjectIsAbsent()
    {
        World world;
        Bench bench;
        bench.panel.setTargets({world.lights.target(1)});
        bench.enter("power", u"60"_s);
        const Light taken = world.lights.take(1);
        bench.stack().undo();
        QCOMPARE(bench.stack().count(), 1);
        world.lights.add(1, taken);
        bench.stack().redo();
        bench.stack().undo();
        QCOMPARE(world.lights.find(1)->power, 40.0F);
    }

    void resetFollowsThePrefabAsItIsNow()
    {
        Light prefab{100, "red", {1, 2}};
        Light light = prefab;
        Target target = Target::borrow(light);
        target.setDefaults(Target::borrow(std::as_const(prefab)));
        const EditSession session({target});
        QVERIFY(!session.handle({}).differsFromDefault());
        prefab.power = 80;
        prefab.cascades.push_back(3);
        QVERIFY(session.handle("power").differsFromDefault());
        QVERIFY(session.handle("cascades").differsFromDefault());
        IQ_VERIFY_OK(session.handle({}).resetToDefault());
        QCOMPARE(light.power, 80.0F);
        QCOMPARE(light.cascades, prefab.cascades);

        target.setDefaults({});
        IQ_VERIFY_OK(session.handle("power").resetToDefault());
        QCOMPARE(light.power, 40.0F);
    }

    void theArrowAndTheFilterFollowThePrefab()
    {
        Light prefab{100, "red", {}};
        Light light{40, "red", {}};
        Target target = Target::borrow(light);
        target.setDefaults(Target::borrow(prefab));
        Bench bench;
        bench.panel.setTargets({target});
        bench.panel.setValueFilters(Inspector::ModifiedValues);
        QTRY_COMPARE(bench.shownLabels(), QStringList({u"Beam"_s, u"Power"_s}));
        bench.click(bench.resetPoint("power"));
        QCOMPARE(light.power, 100.0F);
    }
};

IQ_TEST_CLASS(ResolveTest);

#include "resolvetest.moc"
