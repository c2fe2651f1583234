#include "reflection/qt/annotated.h"
#include "reflection/qt/editing.h"
#include "reflection/qt/showing.h"

#include <inspeqt/json.h>

#include <QSemaphore>
#include <QThread>
#include <QTimer>

#include <mutex>
#include <thread>

using namespace inspeqt;
using Qt::StringLiterals::operator""_s;

namespace threaded {

/// Counts the uses that come from a thread other than its own.
class Motor : public QObject
{
    Q_OBJECT
    Q_CLASSINFO("inspeqt:stop", "CallInEditor")
    Q_PROPERTY(int speed READ speed WRITE setSpeed RESET stop NOTIFY speedChanged)
    Q_PROPERTY(int turns MEMBER turns)
    Q_PROPERTY(QObject* partner MEMBER partner)

public:
    int speed() const
    {
        noteUse();
        return m_speed;
    }
    void setSpeed(int speed)
    {
        noteUse();
        m_speed = speed;
        Q_EMIT speedChanged();
    }
    Q_INVOKABLE void stop() { setSpeed(0); }
    int lastSpeed() const { return m_speed; }

    int turns = 0;
    QObject* partner = nullptr;
    mutable std::atomic<int> strayUses = 0;

Q_SIGNALS:
    void speedChanged();

private:
    void noteUse() const { strayUses += QThread::currentThread() != thread() ? 1 : 0; }

    std::atomic<int> m_speed = 1;
};

/// A thread with an event loop. It deletes the objects that it has made.
class Worker : public QThread
{
public:
    Worker()
    {
        m_context.moveToThread(this);
        start();
        call([] {});
    }
    ~Worker() override { end(); }

    template <class T>
    T& make()
    {
        T* made = nullptr;
        call([&] { made = new T; });
        connect(this, &QThread::finished, made, &QObject::deleteLater);
        return *made;
    }
    void call(const std::function<void()>& work)
    {
        QMetaObject::invokeMethod(&m_context, work, Qt::BlockingQueuedConnection);
    }
    void post(const std::function<void()>& work)
    {
        QMetaObject::invokeMethod(&m_context, work, Qt::QueuedConnection);
    }
    void block()
    {
        QSemaphore entered;
        post([&] {
            entered.release();
            m_gate.acquire();
        });
        entered.acquire();
    }
    void unblock()
    {
        m_gate.release();
        call([] {});
    }
    void end()
    {
        m_gate.release();
        quit();
        wait();
    }

private:
    QObject m_context;
    QSemaphore m_gate;
};

} // namespace threaded

using threaded::Motor;
using threaded::Worker;

class OwnThreadTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void init() { QTest::failOnWarning(QRegularExpression(u"."_s)); }

    void aWorkersTimerGoesOnAfterAnEditAndItsUndo()
    {
        std::atomic<int> ticks = 0;
        Worker worker;
        auto& timer = worker.make<QTimer>();
        connect(&timer, &QTimer::timeout, &timer, [&] { ++ticks; });
        worker.call([&] { timer.start(2); });
        Editing editing(timer);
        IQ_VERIFY_OK(editing["interval"].setValue(1));
        ticks = 0;
        QTRY_VERIFY(ticks > 2);
        IQ_VERIFY_OK(editing.undoAll());
        ticks = 0;
        QTRY_VERIFY(ticks > 2);
        QCOMPARE(editing["interval"].value<int>(), 2);
    }

    void everyUseThroughAPointerIsOnItsThread()
    {
        Worker worker;
        auto& motor = worker.make<Motor>();
        Motor outer;
        outer.partner = &motor;
        Editing editing(outer);
        const PropertyHandle partner = editing["partner"];
        IQ_VERIFY_OK(editing["partner.speed"].setValue(5));
        IQ_VERIFY_OK(callInEditor(partner, *editorFunctions(partner).at(0)));
        QCOMPARE(motor.lastSpeed(), 0);
        IQ_VERIFY_OK(editing["partner.speed"].setValue(6));
        IQ_VERIFY_OK(editing["partner.speed"].resetToDefault());
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(motor.lastSpeed(), 1);
        IQ_VERIFY_OK(fromJson(toJson(motor), motor));
        QCOMPARE(motor.strayUses.load(), 0);
    }

    void anAnnotatedPropertyIsWrittenThereToo()
    {
        Worker worker;
        auto& boiler = worker.make<Boiler>();
        QThread* writer = nullptr;
        connect(&boiler, &Boiler::targetChanged, [&] { writer = QThread::currentThread(); });
        IQ_VERIFY_OK(Editing(boiler)["target"].setValue(30));
        QCOMPARE(writer, &worker);
    }

    void whatTheWorkerChangesItselfIsNoPartOfAnEdit()
    {
        Worker worker;
        auto& motor = worker.make<Motor>();
        const auto turn = [&] { ++motor.turns; };
        connect(&motor, &Motor::speedChanged, &motor, turn, Qt::QueuedConnection);
        Editing editing(motor);
        IQ_VERIFY_OK(editing["speed"].setValue(5));
        worker.call([] {});
        IQ_VERIFY_OK(editing.undoAll());
        worker.call([] {});
        QCOMPARE(motor.turns, 2);
    }

    void aBusyThreadRefusesAndNothingHappensLater()
    {
        Worker worker;
        auto& motor = worker.make<Motor>();
        Motor outer;
        outer.partner = &motor;
        Editing editing(outer);
        IQ_VERIFY_OK(editing["partner.speed"].setValue(5));
        worker.block();
        IQ_VERIFY_FAILS(Editing(motor)["speed"].setValue(6), "does not answer");
        IQ_VERIFY_FAILS(editing.undoAll(), "does not answer");
        worker.unblock();
        QCOMPARE(motor.lastSpeed(), 5);
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(motor.lastSpeed(), 1);
    }

    void aPanelCatchesUpWhenTheThreadAnswers()
    {
        Worker worker;
        auto& motor = worker.make<Motor>();
        worker.block();
        const Showing showing(motor);
        worker.unblock();
        QTRY_COMPARE(showing["speed"], u"1"_s);
        QCOMPARE(motor.strayUses.load(), 0);
    }

    void aThreadWithNoEventLoopRefusesUntilItEnds()
    {
        std::unique_ptr<Motor> motor;
        QSemaphore made;
        QSemaphore gate;
        std::thread thread([&] {
            motor = std::make_unique<Motor>();
            made.release();
            gate.acquire();
        });
        made.acquire();
        const Result refused = Editing(*motor)["speed"].setValue(4);
        gate.release();
        thread.join();
        IQ_VERIFY_FAILS(refused, "no event loop");
        QCOMPARE(motor->strayUses.load(), 0);
        IQ_VERIFY_OK(Editing(*motor)["speed"].setValue(4));
    }

    void anObjectThatIsDeletedWhileTheEditWaitsIsLeftAlone()
    {
        /// Deletes the object in place of handing it the call for its thread.
        struct Deleter : QObject
        {
            bool eventFilter(QObject* object, QEvent* event) override
            {
                if (event->type() != QEvent::MetaCall)
                    return false;
                delete object;
                return true;
            }
        };
        Worker worker;
        auto& motor = worker.make<Motor>();
        auto& deleter = worker.make<Deleter>();
        const Editing editing(motor);
        worker.call([&] { motor.installEventFilter(&deleter); });
        IQ_VERIFY_FAILS(editing["speed"].setValue(5), "no longer exists");
    }

    void aDraftIsAppliedThere()
    {
        Worker worker;
        auto& motor = worker.make<Motor>();
        Draft draft(Target::borrow(motor));
        IQ_VERIFY_OK(EditSession({draft.target()}).handle("speed").setValue(7));
        IQ_VERIFY_OK(draft.apply());
        QCOMPARE(motor.lastSpeed(), 7);
        QCOMPARE(motor.strayUses.load(), 0);
    }

    void aGuardServesAThreadWithNoEventLoop()
    {
        Motor motor;
        QSemaphore gate;
        const std::unique_ptr<QThread> thread(QThread::create([&] { gate.acquire(); }));
        motor.moveToThread(thread.get());
        thread->start();
        const auto end = qScopeGuard([&] {
            gate.release();
            thread->wait();
        });
        std::mutex mutex;
        Target target = Target::borrow(motor);
        target.setGuard(mutex);
        IQ_VERIFY_OK(EditSession({target}).handle("speed").setValue(4));
        QCOMPARE(motor.lastSpeed(), 4);
    }

    void anObjectWhoseThreadHasEndedIsUsedFromHere()
    {
        Worker worker;
        Motor motor;
        motor.moveToThread(&worker);
        const Showing showing(motor);
        worker.end();
        IQ_VERIFY_OK(showing.panel.handle("speed").setValue(3));
        QCOMPARE(motor.lastSpeed(), 3);
    }

    void aRunningTimerWaitsForItsThreadToStart()
    {
        QThread thread;
        auto* timer = new QTimer;
        timer->start(1000);
        timer->moveToThread(&thread);
        connect(&thread, &QThread::finished, timer, &QObject::deleteLater);
        const Result early = Editing(*timer)["interval"].setValue(5);
        thread.start();
        const Result later = Editing(*timer)["interval"].setValue(5);
        thread.quit();
        thread.wait();
        IQ_VERIFY_FAILS(early, "running timer");
        IQ_VERIFY_OK(later);
    }

    void aSetterMayWaitForTheCallersThread()
    {
        Worker worker;
        auto& motor = worker.make<Motor>();
        QObject listener;
        int heard = 0;
        connect(
            &motor, &Motor::speedChanged, &listener, [&] { ++heard; },
            Qt::BlockingQueuedConnection);
        IQ_VERIFY_OK(Editing(motor)["speed"].setValue(5));
        QCOMPARE(heard, 1);
    }

    void anObjectMayMoveWhileItIsShown()
    {
        Worker worker;
        auto& motor = *new Motor;
        connect(&worker, &QThread::finished, &motor, &QObject::deleteLater);
        const Showing showing(motor);
        motor.moveToThread(&worker);
        worker.call([&] { motor.setSpeed(8); });
        QTRY_COMPARE(showing["speed"], u"8"_s);
        IQ_VERIFY_OK(showing.panel.handle("speed").setValue(9));
        worker.call([&] { motor.setProperty("load", 2); });
        QTRY_COMPARE(showing["load"], u"2"_s);
        QCOMPARE(motor.strayUses.load(), 0);
    }

    void aSetterMayDeleteItsObjectThere()
    {
        Worker worker;
        auto& motor = worker.make<Motor>();
        connect(&motor, &Motor::speedChanged, [&] { delete &motor; });
        IQ_VERIFY_FAILS(Editing(motor)["speed"].setValue(5), "no longer exists");
    }
};

IQ_TEST_CLASS(OwnThreadTest);
#include "ownthreadtest.moc"
