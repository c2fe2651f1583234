#include "hands.h"
#include "live_tuning/tuningwindow.h"

#include <QComboBox>
#include <QTimer>

#include <mutex>
#include <thread>

namespace {

using tuning::Gimbal;

/// The window on a gimbal that is running.
struct Rig
{
    tuning::Controller pan() { return gimbal.copyOf(Gimbal::Pan).controller; }
    tuning::Controller tilt() { return gimbal.copyOf(Gimbal::Tilt).controller; }

    /// Edits, scrubs, searches, resets, undoes and redoes, while the loop runs.
    void useEverything()
    {
        hands.enter("proportional", u"3"_s);
        QWidget* rows = hands.view().viewport();
        const QPoint end = Hands::drag(rows, hands.valuePoint("setpoint"), {30, 0});
        QTest::mouseRelease(rows, Qt::LeftButton, {}, end);
        hands.click(hands.resetPoint("proportional"));
        hands.panel().setSearchText(u"torque"_s);
        QCOMPARE(hands.paths(), QStringList({u"torqueLimit"_s, u"torque"_s}));
        hands.panel().setSearchText({});
        hands.panel().setValueFilters(inspeqt::Inspector::ModifiedValues);
        QVERIFY(hands.paths().contains(u"setpoint"));
        hands.panel().setValueFilters({});
        QVERIFY(!hands.row("angle").data(Qt::ToolTipRole).isNull());
        for (const auto* name : {"Undo", "Undo", "Undo", "Redo"})
            hands.clickButton(QString::fromLatin1(name));
        QCOMPARE(pan().proportional, 3);
        QCOMPARE(pan().setpoint, 20);
    }

    Gimbal gimbal;
    tuning::TuningWindow window{gimbal};
    Hands hands{window};
};

} // namespace

class LiveTuningTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void theLoopFollowsTheSetpointAndThePanelFollowsTheLoop()
    {
        Rig rig;
        QVERIFY(rig.hands.panel().editProperty("motion"));
        Bench::clickChoice(u"Hold"_s);
        rig.hands.enter("setpoint", u"-75"_s);
        const QPersistentModelIndex angle = rig.hands.row("angle");
        QTRY_VERIFY_WITH_TIMEOUT(angle.data().toString().startsWith(u"-75"), 60'000);
        QCOMPARE(rig.hands.panel().undoStack()->count(), 2);
        QVERIFY(rig.hands.panel().handle("angle").isReadOnly());
    }

    void typedTextSurvivesWhileTheLoopWrites()
    {
        Rig rig;
        rig.hands.type("derivative", u"0."_s);
        for (int change = 0; change < 3; ++change) {
            const double before = rig.pan().angle;
            rig.gimbal.bump();
            QTRY_VERIFY(rig.pan().angle != before);
            rig.hands.panel().refresh();
        }
        Bench::type(u"3"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(rig.pan().derivative, 0.3);
    }

    void aWorkerAsksForRefreshesWhileThePanelMakesThem()
    {
        std::mutex mutex;
        tuning::Controller controller;
        inspeqt::Target target = inspeqt::Target::borrow(controller);
        target.setGuard(mutex);
        QWidget window;
        inspeqt::Inspector panel(&window);
        panel.resize(480, 600);
        panel.setTargets({target});
        Hands hands{window};
        const QPersistentModelIndex row = hands.row("proportional");
        std::thread worker([&] {
            for (int value = 1; value <= 987; ++value) {
                {
                    const std::scoped_lock lock(mutex);
                    controller.proportional = value;
                }
                panel.requestRefresh();
                std::this_thread::sleep_for(std::chrono::microseconds(200));
            }
        });
        const bool arrived =
            QTest::qWaitFor([&] { return row.data().toString().startsWith(u"987"); }, 60'000);
        worker.join();
        QVERIFY(arrived);
    }

    void editsObeyTheLimitsOfThePayloadThatIsMounted()
    {
        Rig rig;
        rig.hands.enter("setpoint", u"500"_s);
        QCOMPARE(rig.pan().setpoint, 170);
        QTest::keyClick(rig.window.findChild<QComboBox*>(), Qt::Key_End);
        QCOMPARE(rig.hands.panel().handle("setpoint").metadata().number("ClampMax"), 120);
        QCOMPARE(rig.pan().setpoint, 170);
        rig.hands.enter("setpoint", u"-500"_s);
        QCOMPARE(rig.pan().setpoint, -120);
        QCOMPARE(rig.hands.text("setpoint"), u"-120\u00B0"_s);
    }

    void eachAxisOfASelectionHasItsOwnLimits()
    {
        Rig rig;
        rig.hands.clickButton(u"Tune Tilt"_s);
        rig.hands.enter("torqueLimit", u"2"_s);
        QCOMPARE(rig.pan().torqueLimit, 2);
        QCOMPARE(rig.tilt().torqueLimit, 1.5);
        Bench::key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(rig.pan().torqueLimit, 1);
        QCOMPARE(rig.tilt().torqueLimit, 1);
    }

    void twoAxesUnderOneMutexDoNotDeadlock()
    {
        Rig rig;
        rig.hands.clickButton(u"Tune Tilt"_s);
        rig.useEverything();
        QCOMPARE(rig.tilt().proportional, 3);
    }

    void theGuardIsNeverNestedNorHeldAcrossASignalOrAnEvent()
    {
        int depth = 0;
        int entries = 0;
        int nestings = 0;
        int signalsInside = 0;
        int queriesOutside = 0;
        Rig rig;
        inspeqt::Inspector& panel = rig.hands.panel();
        inspeqt::Target target = panel.targets().front();
        target.setGuard([&](const std::function<void()>& work) {
            std::unique_lock lock(rig.gimbal.mutex(), std::defer_lock);
            if (++depth == 1)
                lock.lock();
            else
                ++nestings;
            ++entries;
            work();
            --depth;
        });
        target.setMetadataProvider([&](const inspeqt::MetadataQuery&) {
            queriesOutside += depth == 0 ? 1 : 0;
            return inspeqt::Metadata();
        });

        QTimer idle;
        const auto listen = [&](const auto* sender, auto... each) {
            (connect(sender, each, &idle, [&] { signalsInside += depth; }), ...);
        };
        listen(&idle, &QTimer::timeout);
        listen(&panel, &inspeqt::Inspector::propertyChanged, &inspeqt::Inspector::searchFinished);
        listen(panel.undoStack(), &QUndoStack::indexChanged);
        listen(panel.model(), &QAbstractItemModel::dataChanged, &QAbstractItemModel::rowsInserted,
               &QAbstractItemModel::rowsRemoved, &QAbstractItemModel::modelReset);
        idle.start(1);
        rig.useEverything();
        const QPersistentModelIndex angle = rig.hands.row("angle");
        const QString shown = angle.data().toString();
        rig.hands.clickButton(u"Bump"_s);
        QTRY_VERIFY(angle.data().toString() != shown);

        QVERIFY(entries > 0);
        QCOMPARE(nestings, 0);
        QCOMPARE(signalsInside, 0);
        QCOMPARE(queriesOutside, 0);
    }
};

IQ_TEST_CLASS(LiveTuningTest);

#include "livetuningtest.moc"
