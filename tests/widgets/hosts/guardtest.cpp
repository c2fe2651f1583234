#include "support/bench.h"
#include "widgets/hosts/subjects.h"

#include <atomic>
#include <mutex>
#include <thread>

using namespace hosts;
using namespace inspeqt;

namespace {

/// Stands for a lock, and counts each use that breaks a promise.
struct Watch
{
    auto guardOf(const Probe* owner)
    {
        return [this, owner](const std::function<void()>& work) {
            faults += held ? 1 : 0;
            held = owner;
            work();
            held = nullptr;
        };
    }

    const Probe* held = nullptr;
    int faults = 0;
};

} // namespace

class GuardTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void everyAccessIsInsideOneGuard_data()
    {
        QTest::addColumn<QString>("kind");
        for (const char* kind : {"single", "several", "group", "parts", "draft"})
            QTest::newRow(kind) << QString::fromLatin1(kind);
    }
    void everyAccessIsInsideOneGuard()
    {
        QFETCH(QString, kind);
        Watch watch;
        std::array<Probe, 3> probes;
        std::vector<Target> targets;
        for (Probe& probe : probes) {
            Probe* const owner = kind == u"group" && &probe != &probes[2] ? probes.data() : &probe;
            probe.onAccess = [&watch, owner] { watch.faults += watch.held == owner ? 0 : 1; };
            targets.push_back(Target::resolve([&probe] {
                probe.onAccess();
                return &probe;
            }));
            targets.back().setGuard(watch.guardOf(&probe));
        }
        targets[0].setDefaults(targets[2]);
        targets.resize(kind == u"single" || kind == u"draft" ? 1 : 2);
        const std::string path = kind == u"group" || kind == u"parts" ? "a.gain" : "gain";
        if (path != "gain")
            targets = {Target::group({{"a", targets[0]}, {"b", targets[1]}})};
        if (kind == u"group")
            targets[0].setGuard(watch.guardOf(probes.data()));
        Draft draft(kind == u"draft" ? targets[0] : Target());

        Bench bench;
        const auto outside = [&] { watch.faults += watch.held ? 1 : 0; };
        connect(&bench.panel, &Inspector::propertyChanged, outside);
        connect(&bench.panel, &Inspector::searchFinished, outside);
        connect(bench.panel.model(), &QAbstractItemModel::dataChanged, outside);
        connect(bench.panel.model(), &QAbstractItemModel::rowsRemoved, outside);
        connect(&bench.stack(), &QUndoStack::indexChanged, outside);
        bench.panel.setTargets(draft.status() ? std::vector{draft.target()} : targets);
        bench.enter(path, u"5"_s);
        bench.release(bench.dragFrom(bench.valuePoint(path), {40, 0}));
        bench.row(path).data(Qt::ToolTipRole);
        QVERIFY(bench.pickFromMenu(u"Reset to Default"_s));
        bench.panel.setSearchText(u"gain"_s);
        QTRY_VERIFY(!bench.panel.isSearching());
        bench.stack().undo();
        bench.stack().undo();
        bench.panel.refresh();
        bench.panel.grab();
        if (draft.status())
            IQ_VERIFY_OK(draft.apply());
        QCOMPARE(probes[0].m_gain, 5.0F);
        QCOMPARE(watch.faults, 0);
    }

    void targetsWithOneMutexAreEditedUnderOneLock()
    {
        struct
        {
            void lock() { ++locks; }
            void unlock() {}
            int locks = 0;
        } mutex;
        std::array<Probe, 2> probes;
        std::vector targets = {Target::borrow(probes[0]), Target::borrow(probes[1])};
        for (Target& target : targets)
            target.setGuard(mutex);
        Recorded session(targets);
        IQ_VERIFY_OK(session.handle("gain").setValue(2));
        QCOMPARE(mutex.locks, 1);
        IQ_VERIFY_OK(session.records[0].undo());
        QCOMPARE(mutex.locks, 2);
    }

    void aSetterThatThrowsLeavesTheMutexFree()
    {
        std::mutex mutex;
        Probe probe;
        probe.onWrite = [] { throw std::runtime_error("no"); };
        Target target = Target::borrow(probe);
        target.setGuard(mutex);
        IQ_VERIFY_FAILS(EditSession({target}).handle("gain").setValue(2), "no");
        QVERIFY(std::unique_lock(mutex, std::try_to_lock).owns_lock());
    }

    void aGuardThatDeclinesLosesNoRecord()
    {
        Probe probe;
        bool isBusy = false;
        Target target = Target::borrow(probe);
        target.setGuard([&](const auto& work) {
            if (!isBusy)
                work();
        });
        Recorded session({target});
        IQ_VERIFY_OK(session.handle("gain").setValue(2));
        isBusy = true;
        IQ_VERIFY_FAILS(session.handle("gain").setValue(3), "guard");
        IQ_VERIFY_FAILS(session.records[0].undo(), "guard");
        isBusy = false;
        IQ_VERIFY_OK(session.records[0].undo());
        QCOMPARE(probe.m_gain, 1.0F);
    }

    void aWorkerMayResizeWhatIsShown()
    {
        std::mutex mutex;
        Probe probe;
        Target target = Target::borrow(probe);
        target.setGuard([&](const auto& work) {
            const std::scoped_lock lock(mutex);
            work();
        });
        Bench bench;
        bench.panel.setTargets({target});
        bench.panel.expand("samples");
        std::atomic<bool> stops = false;
        std::thread worker([&] {
            while (!stops) {
                std::this_thread::yield();
                const std::scoped_lock lock(mutex);
                probe.samples = std::vector(static_cast<std::size_t>(++probe.steps % 9), 1);
            }
        });
        int failures = 0;
        for (int i = 1; i <= 30; ++i) {
            failures += bench.panel.handle("gain").setValue(i) ? 0 : 1;
            bench.panel.grab();
        }
        stops = true;
        worker.join();
        QCOMPARE(failures, 0);
        QCOMPARE(probe.m_gain, 30.0F);
    }
};

IQ_TEST_CLASS(GuardTest);

#include "guardtest.moc"
