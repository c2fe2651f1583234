#include "support/bench.h"
#include "widgets/hosts/subjects.h"

#include <QAction>

using namespace hosts;
using namespace inspeqt;

class SinkTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void eachCommitIsOneAppliedRecord()
    {
        Light light;
        Bench bench(light);
        std::vector<float> seen;
        bench.panel.setUndoSink([&](const UndoRecord&) { seen.push_back(light.power); });
        bench.enter("power", u"60"_s);
        bench.release(bench.dragFrom(bench.valuePoint("power"), {40, 0}));
        QCOMPARE(seen, std::vector({60.0F, light.power}));
        QCOMPARE(bench.stack().count(), 0);

        bench.panel.setUndoSink({});
        bench.enter("power", u"1"_s);
        QCOMPARE(bench.stack().count(), 1);
    }

    void theUndoKeyGoesToTheHostsAction()
    {
        Light light;
        Bench bench(light);
        bench.enter("power", u"60"_s);
        bench.panel.setUndoSink([](const UndoRecord&) {});
        int undos = 0;
        connect(bench.panel.addAction(u"Undo"_s, QKeySequence::Undo), &QAction::triggered,
                [&] { ++undos; });
        Bench::key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(bench.panel.editProperty("tint"));
        Bench::key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(undos, 2);
        QCOMPARE(light.power, 60.0F);
    }

    void theUndoKeyReachesAParentWithNoAction()
    {
        struct Window : QWidget
        {
            void keyPressEvent(QKeyEvent* event) override
            {
                undos += event->matches(QKeySequence::Undo);
            }
            int undos = 0;
        } window;
        Light light;
        Inspector panel(&window);
        panel.setObject(&light);
        panel.setUndoSink([](const UndoRecord&) {});
        window.show();
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window));
        panel.setFocus();
        Bench::key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(panel.editProperty("tint"));
        Bench::key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(window.undos, 2);
    }

    void thePanelFollowsTheHostsUndoAfterANewSelection()
    {
        Light light;
        Bench bench(light);
        UndoRecord record;
        bench.panel.setUndoSink([&](const UndoRecord& made) { record = made; });
        IQ_VERIFY_OK(bench.panel.handle("cascades").append());
        bench.select(light);
        QVERIFY(bench.panel.showProperty("cascades[0]"));
        int undos = 0;
        connect(&bench.panel, &Inspector::propertyChanged,
                [&](const Change& change) { undos += change.isUndo(); });
        IQ_VERIFY_OK(record.undo());
        QCOMPARE(undos, 1);
        QVERIFY(!bench.shownLabels().contains(u"0"_s));
    }
};

IQ_TEST_CLASS(SinkTest);

#include "sinktest.moc"
