// Views of one object agree.

#include "support/bench.h"
#include "widgets/handler/scene.h"

#include <inspeqt/tableeditor.h>

#include <QSignalSpy>

#include <thread>

using namespace inspeqt;
using namespace scene;

namespace {

/// Counts the times that a view has told of other values.
struct Onlooker : QSignalSpy
{
    explicit Onlooker(QAbstractItemModel* model)
        : QSignalSpy(model, &QAbstractItemModel::dataChanged)
    {
    }
};

void settleViews()
{
    for (int turn = 0; turn < 5; ++turn)
        QCoreApplication::processEvents();
}

} // namespace

class TwoViewsTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aSecondPanelFollowsADragAndItsUndo()
    {
        Room room;
        Bench other(room);
        Bench bench(room);
        const QModelIndex shown = other.row("heat").siblingAtColumn(1);
        const QSignalSpy told(&other.panel, &Inspector::propertyChanged);
        settleViews();
        Onlooker updates(other.view().model());
        const QPoint end = bench.dragFrom(bench.valuePoint("heat"), {60, 0});
        QTRY_VERIFY(!updates.isEmpty());
        QVERIFY(room.heat > 20);
        QTRY_COMPARE(shown.data().toString(), QString::number(room.heat));
        bench.release(end);
        bench.select();
        settleViews();
        updates.clear();
        bench.stack().undo();
        QTRY_VERIFY(!updates.isEmpty());
        QCOMPARE(shown.data().toString(), u"20"_s);
        QVERIFY(told.isEmpty() && other.stack().count() == 0);
    }

    void aPanelFollowsTheElementsThatASessionMoves()
    {
        Room room;
        Bench bench(room);
        bench.click(bench.labelPoint("crates[2].mass"));
        Watched(room).handle("crates").remove(0);
        QTRY_COMPARE(bench.view().currentIndex().data(Inspector::PathRole).toString(),
                     u"crates[1].mass"_s);
    }

    void aWholeAndItsElementAgreeBothWays()
    {
        Room room;
        Bench whole(room);
        whole.row("crates[1].mass");
        Bench part(room.crates[1]);
        TableEditor grid;
        grid.setTable(&room, "crates");
        grid.show();
        settleViews();
        Onlooker inWhole(whole.view().model());
        Onlooker inPart(part.view().model());
        Onlooker inGrid(grid.model());
        part.panel.handle("mass").setValue(8);
        QTRY_VERIFY(!inWhole.isEmpty() && !inGrid.isEmpty());
        inPart.clear();
        grid.handle("[1].mass").setValue(9);
        QTRY_VERIFY(!inPart.isEmpty());
    }

    void aGridFollowsThePanelsRows()
    {
        Room room;
        Bench bench(room);
        TableEditor grid;
        grid.setTable(&room, "crates");
        grid.selectRows({2});
        bench.panel.handle("crates").remove(0);
        QTRY_COMPARE(grid.model()->rowCount(), 2);
        QCOMPARE(grid.selectedRows(), std::vector<std::size_t>{1});
        bench.stack().undo();
        grid.refresh();
        settleViews();
        QCOMPARE(grid.selectedRows(), std::vector<std::size_t>{2});
    }

    void aPanelOnAnotherObjectReadsNothing()
    {
        std::array<Dial, 2> dials;
        Bench other(dials[1]);
        Watched session(dials[0]);
        settleViews();
        dials[1].reads = 0;
        for (int level = 0; level < 20; ++level) {
            session.handle("level").setValue(level);
            QCoreApplication::sendPostedEvents();
        }
        QCOMPARE(dials[1].reads, 0);
    }

    void anyThreadMayAskViewsToRefresh()
    {
        Room room;
        Bench bench(room);
        settleViews();
        Onlooker updates(bench.view().model());
        room.heat = 1;
        std::thread([&] { refreshViews(&room); }).join();
        QTRY_VERIFY(!updates.isEmpty());
        updates.clear();
        room.heat = 2;
        std::thread([] { refreshViews(); }).join();
        QTRY_VERIFY(!updates.isEmpty());
    }
};

IQ_TEST_CLASS(TwoViewsTest);

#include "twoviewstest.moc"
