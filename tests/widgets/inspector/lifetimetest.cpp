#include "support/bench.h"
#include "support/types/subjects.h"

#include <QTimer>
#include <thread>

using namespace inspeqt;
using namespace subjects;

class LifetimeTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aCommandOutlivesItsPanel()
    {
        Form form;
        QUndoStack stack;
        {
            Bench bench(form);
            bench.panel.setUndoStack(&stack);
            bench.enter("x", u"7"_s);
        }
        stack.undo();
        QCOMPARE(form.x, 1);
        stack.redo();
        QCOMPARE(form.x, 7);
    }

    void thePanelOutlivesTheHostsStack()
    {
        Form form;
        Bench bench(form);
        {
            QUndoStack stack;
            bench.panel.setUndoStack(&stack);
        }
        bench.enter("x", u"7"_s);
        QCOMPARE(bench.stack().count(), 1);
    }

    void undoIsAnnouncedAfterTheSelectionHasChanged()
    {
        Form a;
        Form b;
        Bench bench(a);
        bench.enter("x", u"7"_s);
        bench.select(b);
        std::vector<std::string> paths;
        connect(&bench.panel, &Inspector::propertyChanged,
                [&](const Change& change) { paths.push_back(change.path()); });
        bench.stack().undo();
        QCOMPARE(a.x, 1);
        QCOMPARE(paths, std::vector<std::string>{"x"});
    }

    void anObsoleteCommandIsDropped()
    {
        Rig rig;
        Bench bench(rig);
        bench.enter("ids[1]", u"9"_s);
        rig.ids.erase(rig.ids.begin());
        bench.stack().undo();
        QCOMPARE(rig.ids, (std::vector<int>{9, 6}));
        QCOMPARE(bench.stack().count(), 0);
    }

    void theHostMayEditWhenItHearsOfAnUndo()
    {
        Form form;
        Bench bench(form);
        bench.enter("x", u"7"_s);
        connect(&bench.panel, &Inspector::propertyChanged, [&](const Change& change) {
            if (change.path() == "x")
                IQ_VERIFY_OK(bench.panel.handle("z").setValue(2 * form.x));
        });
        bench.stack().undo();
        bench.stack().redo();
        QCOMPARE(form.z, 14);
        QCOMPARE(bench.stack().count(), 1);
    }

    void aListClosesWhenItsObjectDies()
    {
        auto choices = std::make_shared<Choices>();
        Bench bench;
        bench.panel.setObject(choices);
        QVERIFY(bench.panel.editProperty("mesh"));
        QVERIFY(QApplication::activePopupWidget());
        choices.reset();
        QTRY_VERIFY(!QApplication::activePopupWidget());
        QTRY_COMPARE(bench.labels(), QStringList());
    }

    void aChoiceForADeadObjectWritesNothing()
    {
        Choices choices;
        Bench bench(choices);
        QVERIFY(bench.panel.editProperty("mesh"));
        Target::forget(choices);
        Bench::clickChoice(u"mesh 3"_s);
        IQ_COMPARE_TEXT(choices.mesh, "mesh 0");
        QCOMPARE(bench.stack().count(), 0);
    }

    void aForgottenObjectLeavesAnIdlePanel()
    {
        Lamp lamp;
        Bench bench(lamp);
        Target::forget(lamp);
        QCOMPARE(bench.panel.categories(), QStringList());
        QCOMPARE(bench.panel.model()->rowCount(), 0);
    }

    void aDeletedQObjectLeavesTheSelection()
    {
        auto timer = std::make_unique<QTimer>();
        Bench bench;
        bench.panel.setObject(timer.get());
        QCOMPARE(bench.panel.targets().size(), 1);
        timer.reset();
        QVERIFY(bench.panel.targets().empty());
    }

    void aWorkersRequestsAreCoalesced()
    {
        auto moody = std::make_shared<Moody>();
        Bench bench;
        bench.dropModelTester();
        bench.panel.setObject(moody);
        const auto flood = [&] {
            std::thread([&] {
                for (int i = 0; i < 1000; ++i)
                    bench.panel.requestRefresh();
            }).join();
        };
        int reads = 0;
        moody->onRead = [&, gui = std::this_thread::get_id()] {
            reads += std::this_thread::get_id() == gui ? 1 : 1000;
        };
        flood();
        QCOMPARE(reads, 0);
        QCoreApplication::processEvents();
        QVERIFY(reads > 0 && reads < 50);
        flood();
        moody.reset();
        QCoreApplication::processEvents();
        QCOMPARE(bench.labels(), QStringList());
    }

    void aSetterMayChangeTheSelectionDuringADrag()
    {
        Numbers n;
        Form form;
        Bench bench(n);
        n.afterSet = [&] { bench.panel.setObject(&form); };
        bench.release(bench.dragFrom(bench.valuePoint("speed"), {60, 0}));
        QCOMPARE(bench.labels(), QStringList({u"Form"_s}));
        QCOMPARE(form.x, 1);
        QCOMPARE(bench.stack().count(), 0);
        QCOMPARE(n.speed, 200.0);
    }

    void aGetterMayChangeTheSelection()
    {
        Moody moody;
        Form form;
        Bench bench(moody);
        moody.onRead = [&] { bench.panel.setObject(&form); };
        bench.panel.refresh();
        QTRY_COMPARE(bench.labels(), QStringList({u"Form"_s}));
    }

    void aGetterThatThrowsGivesAnErrorRow()
    {
        Moody moody;
        moody.onRead = [] { throw std::runtime_error("no sensor"); };
        Bench bench(moody);
        QVERIFY(bench.shownLabels().contains(u"Status"_s));
        const QModelIndex value =
            bench.panel.model()->index(0, 1, bench.panel.model()->index(0, 0));
        QVERIFY(value.data().toString().contains(u"no sensor"_s));
        bench.enter("angle", u"5"_s);
        QCOMPARE(moody.angle, 5);
    }

    void aPanelThatIsDestroyedWritesNothing()
    {
        Form form;
        {
            Bench bench(form);
            QVERIFY(bench.panel.editProperty("x"));
            Bench::type(u"7"_s);
        }
        QCOMPARE(form.x, 1);
    }
};

IQ_TEST_CLASS(LifetimeTest);

#include "lifetimetest.moc"
