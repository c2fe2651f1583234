#include "support/bench.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QPainter>
#include <QThread>

#include <atomic>
#include <thread>

using namespace inspeqt;

namespace live {

class Sensor : public QObject
{
    Q_OBJECT
    Q_PROPERTY(int level READ level WRITE setLevel NOTIFY levelChanged)
    Q_PROPERTY(int silent MEMBER silent)
    Q_PROPERTY(QColor color MEMBER color)
    Q_PROPERTY(live::Sensor* backup MEMBER backup NOTIFY backupChanged)

public:
    int level() const
    {
        ++reads;
        isReadElsewhere = isReadElsewhere || QThread::currentThread() != qApp->thread();
        return m_level;
    }
    void setLevel(int level)
    {
        m_level = level;
        Q_EMIT levelChanged();
    }

    int silent = 0;
    QColor color = Qt::red;
    Sensor* backup = nullptr;
    mutable std::atomic<int> reads = 0;
    mutable std::atomic<bool> isReadElsewhere = false;

Q_SIGNALS:
    void levelChanged();
    void backupChanged();

private:
    std::atomic<int> m_level = 0;
};

struct Meter
{
    int value = 0;
    std::vector<int> samples = {1};
    mutable int reads = 0;
    mutable int sampleReads = 0;
};

struct Rack
{
    std::vector<Meter> meters = std::vector<Meter>(100);
};

/// Counts the events of one type in the whole program.
class Events : public QObject
{
public:
    explicit Events(QEvent::Type type)
        : m_type(type)
    {
        qApp->installEventFilter(this);
    }
    int count = 0;

protected:
    bool eventFilter(QObject*, QEvent* event) override
    {
        count += event->type() == m_type ? 1 : 0;
        return false;
    }

private:
    QEvent::Type m_type;
};

/// What the panel last told its view of a row, without the refresh that Bench's calls make.
class Announced : public QObject
{
public:
    Announced(Bench& bench, std::string_view path)
    {
        const QPersistentModelIndex cell = bench.row(path).siblingAtColumn(1);
        QCoreApplication::processEvents();
        connect(bench.panel.model(), &QAbstractItemModel::dataChanged, this,
                [this, cell](const QModelIndex&, const QModelIndex& last) {
                    if (last == cell)
                        text = cell.data().toString();
                });
    }
    QString text;
};

/// Waits until a counter of reads shows that several more polls have been made.
template <class Counter>
void awaitPolls(const Counter& reads)
{
    for (int poll = 0; poll < 5; ++poll) {
        const int before = reads;
        QVERIFY(QTest::qWaitFor([&] { return reads > before; }));
    }
}

/// Lets the event loop run for as long as another panel takes to poll several times.
void awaitPollsElsewhere()
{
    Meter meter;
    Inspector witness;
    witness.setObject(&meter);
    witness.setPollInterval(1);
    witness.show();
    awaitPolls(meter.reads);
}

} // namespace live

using namespace live;

class LiveTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        TypeBuilder<Meter> meter("live::Meter");
        meter.property("value", [](const Meter& it) { return ++it.reads, it.value; });
        meter.property("samples", [](const Meter& it) { return ++it.sampleReads, it.samples; });
        IQ_VERIFY_OK(meter.registerType());
        TypeBuilder<Rack> rack("live::Rack");
        rack.field("meters", &Rack::meters);
        IQ_VERIFY_OK(rack.registerType());
    }

    void aNotifySignalUpdatesItsRow()
    {
        Sensor sensor;
        Bench bench(sensor);
        Announced level(bench, "level");
        sensor.setLevel(7);
        QTRY_COMPARE(level.text, u"7"_s);
        QCOMPARE(bench.stack().count(), 0);
    }

    void aNestedObjectIsFollowedOnceUnfoldedAndWhenReplaced()
    {
        Sensor first;
        Sensor second;
        Sensor sensor;
        sensor.backup = &first;
        Bench bench(sensor);
        Announced level(bench, "backup.level");
        first.setLevel(1);
        QTRY_COMPARE(level.text, u"1"_s);
        sensor.setProperty("backup", QVariant::fromValue(&second));
        QTRY_COMPARE(level.text, u"0"_s);
        second.setLevel(2);
        QTRY_COMPARE(level.text, u"2"_s);
    }

    void dynamicPropertiesComeChangeAndGo()
    {
        Sensor sensor;
        Bench bench(sensor);
        sensor.setProperty("depth", 1);
        QTRY_VERIFY(bench.shownLabels().contains(u"Depth"_s));
        Announced depth(bench, "depth");
        sensor.setProperty("depth", 2);
        QTRY_COMPARE(depth.text, u"2"_s);
        sensor.setProperty("depth", {});
        QTRY_VERIFY(!bench.shownLabels().contains(u"Depth"_s));
    }

    void aWorkersSignalsAreCoalescedAndTheLastIsShown()
    {
        Sensor sensor;
        Bench bench(sensor);
        bench.dropModelTester();
        Announced level(bench, "level");
        sensor.reads = 0;
        std::thread([&] {
            for (int i = 1; i <= 10000; ++i)
                sensor.setLevel(i);
        }).join();
        QTRY_COMPARE(QString(level.text).remove(u','), u"10000"_s);
        QVERIFY2(sensor.reads < 100, qPrintable(QString::number(sensor.reads)));
        QVERIFY(!sensor.isReadElsewhere);
    }

    void aWorkersSignalsDoNotFillTheEventQueue()
    {
        Sensor sensor;
        Bench bench(sensor);
        Events calls(QEvent::MetaCall);
        std::thread([&] {
            for (int i = 0; i < 10000; ++i)
                sensor.setLevel(i);
        }).join();
        QCoreApplication::processEvents();
        QVERIFY2(calls.count > 0 && calls.count < 10, qPrintable(QString::number(calls.count)));
    }

    void aPanelMayComeAndGoWhileAWorkerSignals()
    {
        Sensor sensor;
        std::atomic<bool> isDone = false;
        std::thread worker([&] {
            for (int i = 0; !isDone; ++i)
                sensor.setLevel(i);
        });
        for (int round = 0; round < 10; ++round) {
            Inspector panel;
            panel.setObject(&sensor);
            panel.show();
            QCoreApplication::processEvents();
        }
        isDone = true;
        worker.join();
        QVERIFY(sensor.reads > 0);
        QVERIFY(!sensor.isReadElsewhere);
    }

    void anObjectThatLeftTheSelectionIsNotHeard()
    {
        Sensor old;
        Sensor shown;
        Bench bench(old);
        bench.select(shown);
        awaitPollsElsewhere();
        shown.reads = 0;
        old.setLevel(1);
        awaitPollsElsewhere();
        QCOMPARE(shown.reads.load(), 0);
    }

    void anUpdateLeavesTypedTextAlone()
    {
        Sensor sensor;
        Bench bench(sensor);
        bench.panel.setPollInterval(1);
        QVERIFY(bench.panel.editProperty("level"));
        Bench::type(u"12"_s);
        sensor.setLevel(99);
        awaitPolls(sensor.reads);
        QCOMPARE(Bench::field()->text(), u"12"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(sensor.level(), 12);
    }

    void whatHasNoSignalIsPolledOnlyOnRequest()
    {
        Sensor sensor;
        Bench bench(sensor);
        Announced silent(bench, "silent");
        awaitPollsElsewhere();
        sensor.silent = 4;
        awaitPollsElsewhere();
        QCOMPARE(bench.panel.pollInterval(), 0);
        QCOMPARE(silent.text, QString());
        bench.panel.setPollInterval(1);
        QTRY_COMPARE(silent.text, u"4"_s);
    }

    void aPollReadsOnlyTheRowsInView()
    {
        Rack rack;
        Bench bench(rack);
        bench.dropModelTester();
        bench.panel.expandAll();
        bench.panel.setPollInterval(1);
        const Meter& first = rack.meters.front();
        Meter& last = rack.meters.back();
        awaitPolls(first.reads);
        last.reads = last.sampleReads = 0;
        last.samples = {1, 2, 3};
        awaitPolls(first.reads);
        QCOMPARE(last.reads + last.sampleReads, 0);

        const qsizetype rows = bench.shownLabels().size();
        bench.view().scrollToBottom();
        QTRY_COMPARE(bench.shownLabels().size(), rows + 2);
    }

    void aHiddenPanelDoesNotPoll()
    {
        Meter meter;
        Bench bench(meter);
        bench.panel.setPollInterval(1);
        awaitPolls(meter.reads);
        bench.panel.hide();
        meter.reads = meter.sampleReads = 0;
        awaitPollsElsewhere();
        QCOMPARE(meter.reads + meter.sampleReads, 0);
        bench.panel.show();
        awaitPolls(meter.reads);
    }

    void aPanelBehindADockTabOrMinimizedDoesNotPoll()
    {
        Meter meter;
        QMainWindow window;
        QDockWidget details(&window);
        QDockWidget other(&window);
        Inspector panel;
        details.setWidget(&panel);
        window.addDockWidget(Qt::LeftDockWidgetArea, &details);
        window.tabifyDockWidget(&details, &other);
        window.resize(500, 500);
        window.show();
        panel.setObject(&meter);
        panel.setPollInterval(1);
        for (const bool byTab : {true, false}) {
            details.raise();
            awaitPolls(meter.reads);
            byTab ? other.raise() : window.showMinimized();
            awaitPollsElsewhere();
            meter.reads = 0;
            awaitPollsElsewhere();
            QCOMPARE(meter.reads, 0);
        }
    }

    void anIdlePanelPaintsNothingUntilASwatchChanges()
    {
        Sensor sensor;
        Bench bench(sensor);
        QColor ink = Qt::red;
        bench.panel.editors().addForKind(TypeKind::String, [&](EditorCell& cell) {
            cell.addPainted([&](const PaintContext& it) { it.painter.fillRect(it.rect, ink); });
        });
        bench.panel.setPollInterval(1);
        awaitPolls(sensor.reads);
        Events paints(QEvent::Paint);
        awaitPolls(sensor.reads);
        QCOMPARE(paints.count, 0);
        ink = Qt::blue;
        QTRY_VERIFY(paints.count > 0);
    }

    void aDeletedObjectTakesItsRowsAwayAndItsUndoIsHarmless()
    {
        auto doomed = std::make_unique<Sensor>();
        Bench bench(*doomed);
        bench.enter("level", u"5"_s);
        awaitPollsElsewhere();
        doomed.reset();
        QTRY_COMPARE(bench.labels(), QStringList());
        bench.stack().undo();
        QCOMPARE(bench.stack().count(), 0);
    }

    void theRestOfASelectionOutlivesOneObject()
    {
        auto doomed = std::make_unique<Sensor>();
        Sensor other;
        other.setLevel(1);
        Bench bench(*doomed, other);
        bench.enter("silent", u"5"_s);
        Announced level(bench, "level");
        doomed.reset();
        QTRY_COMPARE(level.text, u"1"_s);
        bench.stack().undo();
        QCOMPARE(other.silent, 0);
    }

    void aPollFindsThatASharedObjectIsGone()
    {
        auto meter = std::make_shared<Meter>();
        Bench bench;
        bench.panel.setObject(meter);
        bench.panel.setPollInterval(1);
        awaitPolls(meter->reads);
        meter.reset();
        QTRY_COMPARE(bench.labels(), QStringList());
        QCOMPARE(bench.panel.categories(), QStringList());
    }
};

IQ_TEST_CLASS(LiveTest);

#include "livetest.moc"
