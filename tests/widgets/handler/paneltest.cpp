// The handler behind the panel and the grid.

#include "support/bench.h"
#include "widgets/handler/scene.h"

#include <inspeqt/tableeditor.h>

#include <QClipboard>
#include <QGuiApplication>
#include <QTableView>

using namespace inspeqt;
using namespace scene;

namespace {

class SetLevel : public QUndoCommand
{
public:
    SetLevel(Dial& dial, int level)
        : m_dial(dial)
        , m_level(level)
    {
    }
    void redo() override { std::swap(m_dial.m_level, m_level); }
    void undo() override { redo(); }

private:
    Dial& m_dial;
    int m_level;
};

} // namespace

class PanelHandlerTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aSetterThatPushesCommandsLeavesNoneAfterACancelledDrag()
    {
        QUndoStack stack;
        Dial dial;
        dial.onSet = [&](int level) { stack.push(new SetLevel(dial, level)); };
        Bench bench(dial);
        const auto dragAndCancel = [&] {
            const QPoint end = bench.dragFrom(bench.valuePoint("level"), {100, 0});
            Bench::key(Qt::Key_Escape);
            bench.release(end);
        };
        dragAndCancel();
        QVERIFY(stack.count() > 2);
        stack.clear();

        Inspector& panel = bench.panel;
        panel.setUndoStack(&stack);
        panel.setEditHandler([&](const EditRequest& request) {
            if (request.phase() == EditPhase::Commit)
                dial.setLevel(*request.newValue().as<int>());
            return EditAnswer::done();
        });
        dragAndCancel();
        QVERIFY(stack.count() == 0 && dial.m_level == 10);
        bench.release(bench.dragFrom(bench.valuePoint("level"), {100, 0}));
        QVERIFY(stack.count() == 1 && dial.m_level > 10);
        QCOMPARE(bench.text("level"), QString::number(dial.m_level));
        stack.undo();
        QTRY_COMPARE(bench.text("level"), u"10"_s);
    }

    void aHostsCommandsServeThePanel()
    {
        QUndoStack stack;
        Room room;
        Bench bench(room);
        Inspector& panel = bench.panel;

        panel.setUndoStack(&stack);
        panel.setEditHandler([&](const EditRequest& request) {
            if (request.phase() != EditPhase::Commit)
                return EditAnswer::proceed();
            stack.push(new EditCommand(request));
            return EditAnswer::done();
        });

        int commits = 0;
        connect(&panel, &Inspector::propertyChanged,
                [&](const Change& change) { commits += change.isPreview() ? 0 : 1; });
        const QPoint end = bench.dragFrom(bench.valuePoint("heat"), {60, 0});
        const int dragged = room.heat;
        bench.release(end);
        QVERIFY(dragged > 20 && room.heat == dragged && stack.count() == 1 && commits == 1);
        bench.click(bench.resetPoint("heat"));
        QVERIFY(room.heat == 20 && stack.count() == 2);
        bench.select();
        bench.select(room);
        stack.undo();
        QCOMPARE(bench.text("heat"), QString::number(dragged));
        QCOMPARE(commits, 3);
        bench.enter("doors", u"6"_s);
        QCOMPARE(stack.undoText(), u"Set Doors"_s);
    }

    void anEditInAnswerToAnUndoPushesNothing()
    {
        QUndoStack stack;
        Room room;
        Bench bench(room);
        bench.panel.setEditHandler(pushing(stack, EditAnswer::proceed()));
        bench.enter("heat", u"60"_s);
        connect(&bench.panel, &Inspector::propertyChanged, [&](const Change& change) {
            if (change.path() == "heat")
                bench.panel.handle("lamp.x").setValue(room.heat);
        });
        stack.undo();
        stack.redo();
        QVERIFY(stack.count() == 1 && room.lamp.x == 60);
    }

    void aRefusalShowsAtTheRow()
    {
        Room room;
        Bench bench(room);
        bench.panel.setEditHandler([](const EditRequest&) { return EditAnswer::refuse("locked"); });
        bench.enter("heat", u"60"_s);
        QCOMPARE(bench.error("heat"), u"locked"_s);
        bench.release(bench.dragFrom(bench.valuePoint("doors"), {60, 0}));
        QGuiApplication::clipboard()->setText(u"(x=1,y=2)"_s);
        bench.click(bench.labelPoint("lamp"));
        Bench::key(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(bench.error("lamp").contains(u"locked"));
        QVERIFY(room == Room());
    }

    void thePanelFollowsAnElementThatTheHostHasMoved()
    {
        Room room;
        Bench bench(room);
        bench.panel.setEditHandler([&](const EditRequest&) {
            room.crates.erase(room.crates.begin());
            return EditAnswer::done();
        });
        bench.click(bench.labelPoint("crates[2].mass"));
        IQ_VERIFY_OK(bench.panel.handle("crates").remove(0));
        QCOMPARE(bench.view().currentIndex().data(Inspector::PathRole).toString(),
                 u"crates[1].mass"_s);
    }

    void aHandlerMayChangeTheSelectionInMidDrag()
    {
        Room a;
        Room b;
        Bench bench(a);
        int previews = 0;
        bench.panel.setEditHandler([&](const EditRequest& request) {
            if (request.phase() == EditPhase::Preview && ++previews == 3)
                bench.panel.setObject(&b);
            return EditAnswer::proceed();
        });
        bench.release(bench.dragFrom(bench.valuePoint("heat"), {100, 0}));
        QVERIFY(previews == 3 && a == Room() && b == Room() && bench.stack().count() == 0);
    }

    void theGridsBlockEditsAreOneCommandEach()
    {
        QUndoStack stack;
        Room room;
        TableEditor grid;
        Inspector panel;
        grid.setEditHandler(pushing(stack, EditAnswer::proceed()));
        grid.setInspector(&panel);
        grid.setTable(&room, "crates");
        QVERIFY(grid.showCell("[2].name"));
        QGuiApplication::clipboard()->setText(u"x\t7\ny\t8\n"_s);
        IQ_VERIFY_OK(grid.paste());
        QVERIFY(room.crates.size() == 4 && room.crates[3] == (Crate{"y", 8}));
        QCOMPARE(grid.model()->rowCount(), 4);
        grid.selectRows({0, 1});
        IQ_VERIFY_OK(panel.handle("mass").setValue(5));
        IQ_VERIFY_OK(grid.duplicateRows());
        QCOMPARE(grid.selectedRows(), (std::vector<std::size_t>{1, 3}));
        IQ_VERIFY_OK(grid.removeRows());
        QVERIFY(stack.count() == 4 && grid.undoStack()->count() == 0);
        stack.setIndex(0);
        QVERIFY(room == Room());

        panel.setEditHandler([](const EditRequest&) { return EditAnswer::refuse("locked"); });
        IQ_VERIFY_FAILS(grid.addRow(), "locked");
        QVERIFY(room == Room());
    }

    void theGridShowsAPendingCellAndItsRefusal()
    {
        Room room;
        TableEditor grid;
        std::vector<EditRequest> requests;
        grid.setEditHandler(keeping(requests, EditAnswer::later()));
        grid.setTable(&room, "crates");
        grid.show();
        QVERIFY(QTest::qWaitForWindowExposed(&grid));
        const QModelIndex cell = grid.model()->index(1, 2);
        const auto picture = [&] {
            QCoreApplication::processEvents();
            auto* view = grid.findChild<QTableView*>();
            return view->viewport()->grab(view->visualRect(cell)).toImage();
        };
        const QImage before = picture();
        grid.handle("[1].mass").setValue(44);
        const QImage pending = picture();
        QVERIFY(pending != before);
        requests.at(0).answer(EditAnswer::proceed());
        QTRY_COMPARE(cell.data().toString(), u"44"_s);
        QVERIFY(picture() != pending && picture() != before);

        grid.handle("[1].mass").setValue(45);
        requests.at(1).answer(EditAnswer::refuse("too heavy"));
        QTRY_COMPARE(cell.data(TableEditor::ErrorRole).toString(), u"too heavy"_s);
    }
};

IQ_TEST_CLASS(PanelHandlerTest);

#include "paneltest.moc"
