#include "support/bench.h"
#include "support/types/subjects.h"

#include <QClipboard>
#include <QScopeGuard>
#include <QScrollBar>
#include <QSignalSpy>

using namespace inspeqt;
using namespace subjects;

namespace {

using Ints = std::vector<int>;

} // namespace

class ContainerTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void eachOperationNotifiesOnceAndUndoesExactly()
    {
        Rig rig;
        Bench bench(rig);
        int changes = 0;
        connect(&bench.panel, &Inspector::propertyChanged, [&] { ++changes; });
        bench.click(bench.buttonPoint("ids[1]"));
        QCOMPARE(rig.ids, (Ints{4, 6}));
        bench.click(bench.labelPoint("ids[1]"));
        Bench::key(Qt::Key_Up, Qt::AltModifier);
        QCOMPARE(rig.ids, (Ints{6, 4}));
        IQ_COMPARE_TEXT(bench.panel.currentProperty(), "ids[0]");
        bench.row("ids");
        QVERIFY(bench.pickFromMenu(u"Clear"_s));
        QVERIFY(rig.ids.empty());
        QCOMPARE(changes, 3);
        for (const Ints& expected : {Ints{6, 4}, Ints{4, 6}, Ints{4, 5, 6}}) {
            bench.stack().undo();
            QCOMPARE(rig.ids, expected);
            QCOMPARE(bench.labels(bench.row("ids")).size(), std::ssize(expected));
        }
        QCOMPARE(changes, 6);
    }

    void elementsAreAddedInsertedDuplicatedAndDeleted()
    {
        Rig rig;
        Bench bench(rig);
        bench.click(bench.buttonPoint("ids"));
        QVERIFY(bench.panel.isExpanded("ids"));
        bench.click(bench.labelPoint("ids[1]"));
        Bench::key(Qt::Key_D, Qt::ControlModifier);
        Bench::key(Qt::Key_Insert);
        QCOMPARE(rig.ids, (Ints{4, 5, 0, 5, 6, 0}));
        Bench::key(Qt::Key_Delete);
        Bench::key(Qt::Key_Delete);
        QCOMPARE(rig.ids, (Ints{4, 5, 6, 0}));
        QCOMPARE(bench.text("ids"), u"4 elements"_s);
    }

    void foldingFollowsADraggedElement()
    {
        Rig rig;
        Bench bench(rig);
        QVERIFY(bench.panel.showProperty("wheels[2].name"));
        const QPoint first = bench.labelPoint("wheels[0]") - QPoint(0, 10);
        const QPoint last = bench.labelPoint("wheels[2]");
        bench.release(bench.dragFrom(last, first - last));
        QCOMPARE(bench.text("wheels[0]"), u"R x0.5"_s);
        QVERIFY(bench.view().isExpanded(bench.row("wheels[0]")));
        QVERIFY(!bench.view().isExpanded(bench.row("wheels[1]")));
        QVERIFY(!bench.view().isExpanded(bench.row("wheels[2]")));
        bench.stack().undo();
        QVERIFY(!bench.panel.isExpanded("wheels[0]"));
        QVERIFY(bench.panel.isExpanded("wheels[2]"));
    }

    void tabAfterShrinkingLandsOnARowThatExists()
    {
        Rig rig;
        rig.points.resize(8);
        Bench bench(rig);
        QVERIFY(bench.panel.showProperty("points[7].x"));
        QVERIFY(bench.panel.editProperty("points"));
        Bench::type(u"2"_s);
        Bench::key(Qt::Key_Tab);
        QCOMPARE(rig.points.size(), 2);
        QVERIFY(bench.panel.handle(bench.panel.currentProperty()).isValid());
        QVERIFY(bench.panel.isAncestorOf(QApplication::focusWidget()));
    }

    void anEditIsDroppedWhenASetterRemovesItsElement()
    {
        Trail trail;
        Bench bench(trail);
        QVERIFY(bench.panel.editProperty("points[7].x"));
        Bench::type(u"9"_s);
        IQ_VERIFY_OK(bench.panel.handle("length").setValue(2));
        QVERIFY(bench.view().hasFocus());
        QVERIFY(bench.panel.currentProperty().starts_with("points"));
        QVERIFY(bench.panel.handle(bench.panel.currentProperty()).isValid());
        QCOMPARE(trail.points, std::vector<Triple>(2));
    }

    void anEditIsDroppedWhenTheHostRemovesItsElementUnannounced()
    {
        Trail trail;
        Bench bench(trail);
        QVERIFY(bench.panel.editProperty("points[7].x"));
        Bench::type(u"9"_s);
        trail.setLength(2);
        Bench::key(Qt::Key_Return);
        QCOMPARE(bench.shownLabels().last(), u"1"_s);
        QCOMPARE(trail.points, std::vector<Triple>(2));
    }

    void anEditNeverLandsOnAnElementThatMovedIn()
    {
        Rig rig;
        Bench bench(rig);
        QVERIFY(bench.panel.editProperty("ids[1]"));
        Bench::type(u"9"_s);
        IQ_VERIFY_OK(bench.panel.handle("ids").remove(0));
        QVERIFY(bench.panel.commitPendingEdit());
        QCOMPARE(rig.ids, (Ints{5, 6}));
    }

    void aHugeArrayCostsOnlyItsVisibleRows()
    {
        Rig rig;
        rig.points.resize(100000);
        Bench bench;
        bench.dropModelTester();
        int cells = 0;
        bench.panel.editors().addWhere([&](const EditorContext&) { return ++cells < 0; }, {});
        bench.select(rig);
        const auto restoreLocale = qScopeGuard([usual = QLocale()] { QLocale::setDefault(usual); });
        QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates));
        QCOMPARE(bench.text("points"), u"100,000 elements"_s);
        QCOMPARE(bench.labels(bench.row("points")).size(), 100);
        QCOMPARE(bench.labels(bench.row("points")).last(), u"[99000..99999]"_s);
        bench.enter("points[99999].z", u"7"_s);
        QCoreApplication::processEvents();
        QCOMPARE(rig.points.back().z, 7.0F);
        QVERIFY(bench.view().viewport()->rect().contains(bench.valuePoint("points[99999].z")));
        QVERIFY2(cells < 1000, qPrintable(QString::number(cells)));
    }

    void rangesNestAndGoToIndexFindsItsWay()
    {
        Rig rig;
        rig.ids.resize(2000001);
        Bench bench;
        bench.dropModelTester();
        bench.select(rig);
        bench.click(bench.labelPoint("ids"));
        QCOMPARE(bench.labels(bench.row("ids")),
                 QStringList({u"[0..999999]"_s, u"[1000000..1999999]"_s, u"[2000000..2000000]"_s}));
        Bench::key(Qt::Key_G, Qt::ControlModifier);
        Bench::type(u"1234567"_s);
        Bench::key(Qt::Key_Return);
        IQ_COMPARE_TEXT(bench.panel.currentProperty(), "ids[1234567]");
    }

    void aLargeMapHasRangesToo()
    {
        Rig rig;
        for (int key = 0; key < 2500; ++key)
            rig.spares[2 * key];
        Bench bench;
        bench.dropModelTester();
        bench.select(rig);
        bench.enter("spares[4998].friction", u"3"_s);
        QCOMPARE(rig.spares.at(4998).friction, 3.0F);
        QCOMPARE(bench.row("spares[4998]").parent().data().toString(), u"[2000..2499]"_s);
        bench.click(bench.buttonPoint("spares[4000]"));
        QVERIFY(!rig.spares.contains(4000));
        QCOMPARE(bench.row("spares[4002]").row(), 0);
    }

    void aReadOnlyArrayRefusesEverythingButLooking()
    {
        Rig rig;
        rig.locked = {1, 2};
        Bench bench(rig);
        bench.click(bench.buttonPoint("locked"));
        bench.click(bench.resetPoint("locked"));
        QGuiApplication::clipboard()->setText(u"(7)"_s);
        Bench::key(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(!bench.pickFromMenu(u"Add"_s));
        QVERIFY(!bench.panel.editProperty("locked[0]"));
        bench.click(bench.buttonPoint("locked[0]"));
        Bench::key(Qt::Key_Delete);
        bench.release(bench.dragFrom(bench.labelPoint("locked[0]"), {0, 40}));
        bench.release(bench.dragFrom(bench.valuePoint("locked[0]"), {40, 0}));
        QCOMPARE(rig.locked, (Ints{1, 2}));
        bench.row("locked");
        Bench::key(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(), u"(1,2)"_s);
    }

    void aFixedArrayOffersOnlyItsValues()
    {
        Rig rig;
        Bench bench(rig);
        bench.enter("fixed[0]", u"8"_s);
        for (const QString& item : {u"Insert"_s, u"Duplicate"_s, u"Delete"_s, u"Move Down"_s})
            QVERIFY(!bench.pickFromMenu(item));
        QCOMPARE(rig.fixed, (Ints{8, 2}));
    }

    void renamingOntoAnotherKeyIsRefused()
    {
        Rig rig;
        Bench bench(rig);
        bench.click(bench.labelPoint("scores[\"a\"]"));
        Bench::type(u"b"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(rig.scores, (std::map<std::string, int>{{"a", 1}, {"b", 2}}));
        QVERIFY(!bench.error("scores[\"a\"]").isEmpty());
    }

    void aRenamedEntryStaysOpenAndCurrent()
    {
        Rig rig;
        rig.spares = {{1, {"one"}}, {2, {"two"}}};
        Bench bench(rig);
        QVERIFY(bench.panel.showProperty("spares[1].name"));
        bench.click(bench.valuePoint("spares[1]"));
        Bench::key(Qt::Key_F2);
        Bench::type(u"9"_s);
        Bench::key(Qt::Key_Return);
        IQ_COMPARE_TEXT(rig.spares.at(9).name, "one");
        IQ_COMPARE_TEXT(bench.panel.currentProperty(), "spares[9]");
        QVERIFY(bench.panel.isExpanded("spares[9]"));
    }

    void tabGoesOnFromARenamedKey()
    {
        Rig rig;
        Bench bench(rig);
        bench.click(bench.labelPoint("scores[\"b\"]"));
        Bench::type(u"c"_s);
        Bench::key(Qt::Key_Tab);
        QCOMPARE(Bench::field()->selectedText(), u"2"_s);
        Bench::key(Qt::Key_Backtab, Qt::ShiftModifier);
        Bench::type(u"d"_s);
        Bench::key(Qt::Key_Backtab, Qt::ShiftModifier);
        QCOMPARE(Bench::field()->selectedText(), u"1"_s);
    }

    void mapsAndSetsAddWithOneClick()
    {
        Rig rig;
        Bench bench(rig);
        for (const char* path : {"gears", "gears", "tags", "groups"})
            bench.click(bench.buttonPoint(path));
        QCOMPARE(rig.gears.size(), 2);
        QCOMPARE(rig.groups.size(), 1);
        const QString entry = bench.panel.model()
                                  ->index(0, 0, bench.row("tags"))
                                  .data(Inspector::PathRole)
                                  .toString();
        bench.enter(entry.toStdString(), u"red"_s);
        QCOMPARE(rig.tags, std::set<std::string>{"red"});
    }

    void anEnumKeyIsChosenFromAList()
    {
        Rig rig;
        rig.gears = {{Direction::Stop, 3}};
        Bench bench(rig);
        bench.click(bench.labelPoint("gears[Stop]"));
        Bench::clickChoice(u"Fast"_s);
        QCOMPARE(rig.gears, (std::map<Direction, int>{{Direction::Fast, 3}}));
    }

    void qtContainersAreEditedWithoutTouchingTheirCopies()
    {
        Rig rig;
        rig.groups = {{u"a b"_s, {1, 2}}};
        const auto copy = rig.groups;
        Bench bench(rig);
        bench.enter("groups[\"a b\"][1]", u"5"_s);
        QCOMPARE(rig.groups.first(), QList<int>({1, 5}));
        QCOMPARE(copy.first(), QList<int>({1, 2}));
    }

    void aContainerMayBeTheObjectItself()
    {
        QList<QString> names = {u"a"_s};
        Bench bench(names);
        bench.click(bench.buttonPoint(""));
        bench.enter("[1]", u"b"_s);
        QCOMPARE(names, QStringList({u"a"_s, u"b"_s}));
    }

    void aNumberKeyIsRenamedOnceAtTheEndOfADrag()
    {
        Rig rig;
        rig.spares = {{1, {"one"}}, {3, {"three"}}};
        Bench bench(rig);
        bench.release(bench.dragFrom(bench.labelPoint("spares[1]"), {60, 0}, 60));
        QCOMPARE(rig.spares.size(), 2);
        IQ_COMPARE_TEXT(rig.spares.rbegin()->second.name, "one");
        QCOMPARE(bench.stack().count(), 1);
    }

    void severalObjectsShowTheElementsThatAllHave()
    {
        Rig a;
        Rig b;
        b.ids = {4, 9};
        b.scores = {{"b", 2}, {"c", 3}};
        Bench bench(a, b);
        QCOMPARE(bench.text("ids"), u"Mixed"_s);
        QCOMPARE(bench.labels(bench.row("ids")), QStringList({u"0"_s, u"1"_s}));
        QCOMPARE(bench.labels(bench.row("scores")), QStringList({u"b"_s}));
        bench.click(bench.buttonPoint("scores[\"b\"]"));
        QCOMPARE(a.scores, (std::map<std::string, int>{{"a", 1}}));
        QCOMPARE(b.scores, (std::map<std::string, int>{{"c", 3}}));
    }

    void foldingAndScrollingSurviveAnotherSelection()
    {
        Rig rig;
        Rig shorter;
        Form form;
        rig.wheels.resize(80);
        Bench bench(rig);
        QVERIFY(bench.panel.showProperty("wheels[60].friction"));
        const int position = bench.view().verticalScrollBar()->value();
        QVERIFY(position > 0);
        bench.select(form);
        bench.select(shorter);
        bench.select(rig);
        IQ_VERIFY_OK(bench.panel.handle("wheels").append());
        QCoreApplication::processEvents();
        QVERIFY(bench.panel.isExpanded("wheels[60]"));
        QCOMPARE(bench.view().verticalScrollBar()->value(), position);
    }
};

IQ_TEST_CLASS(ContainerTest);

#include "containertest.moc"
