#include "support/bench.h"
#include "support/types/subjects.h"

using namespace inspeqt;
using namespace subjects;

class NumberTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void lookingAtANumberWritesNothing_data()
    {
        QTest::addColumn<QLocale>("locale");
        QTest::newRow("German") << QLocale(QLocale::German, QLocale::Germany);
        QTest::newRow("English") << QLocale(QLocale::English, QLocale::UnitedStates);
    }
    void lookingAtANumberWritesNothing()
    {
        QFETCH(const QLocale, locale);
        Numbers n;
        n.speed = -12.3456789012;
        Bench bench(n);
        bench.panel.setLocale(locale);
        const QPoint elsewhere = bench.labelPoint("clip");
        bench.click(bench.valuePoint("speed"));
        QCOMPARE(Bench::field()->selectedText(),
                 u"-12"_s + locale.decimalPoint() + u"3456789012"_s);
        bench.click(elsewhere);
        QVERIFY(!Bench::field());
        bench.enter("speed", {});
        QVERIFY(n.speed == -12.3456789012);
        QVERIFY(n.calls.empty());
        QCOMPARE(bench.stack().count(), 0);
    }

    void digitsThatAreNotShownAreKept()
    {
        Numbers n;
        Bench bench(n);
        bench.enter("scale", u"0.000125"_s);
        QVERIFY(n.scale == 0.000125);
        QVERIFY(bench.panel.editProperty("scale"));
        QCOMPARE(Bench::field()->text(), u"0.000125"_s);
    }

    void eitherDecimalMarkIsUnderstood()
    {
        Numbers n;
        Bench bench(n);
        bench.panel.setLocale(QLocale(QLocale::French, QLocale::France));
        for (const QString& typed : {u"0,25"_s, u"0.25"_s, u".25"_s}) {
            n.clip = 1;
            bench.enter("clip", typed);
            QCOMPARE(n.clip, 0.25F);
        }
        QCOMPARE(bench.text("clip"), u"0,25"_s);
    }

    void integersAreExactAtTheEndsOfTheirRange()
    {
        Numbers n;
        Bench bench(n);
        bench.enter("huge", u"18446744073709551615"_s);
        bench.enter("tiny", u"-128"_s);
        QCOMPARE(n.huge, UINT64_MAX);
        QCOMPARE(n.tiny, -128);
        bench.enter("tiny", u"300"_s);
        QCOMPARE(n.tiny, -128);
        QVERIFY(!bench.error("tiny").isEmpty());
    }

    void unitsAndArithmeticAreWorkedOut()
    {
        Numbers n;
        Bench bench(n);
        bench.enter("length", u"1m + 20cm"_s);
        QCOMPARE(n.length, 120.0);
        QCOMPARE(bench.text("length"), u"120 cm"_s);
        bench.enter("scale", u"2*pi"_s);
        QCOMPARE(n.scale, 6.283185307179586);
    }

    void aRelativeEditStartsFromEachObjectsOwnValue()
    {
        Numbers a;
        Numbers b;
        b.level = 10;
        Bench bench(a, b);
        QCOMPARE(bench.text("level"), u"Mixed"_s);
        bench.enter("level", u"+=5"_s);
        QCOMPARE(a.level, 85);
        QCOMPARE(b.level, 15);
        QCOMPARE(bench.stack().count(), 1);
    }

    void settingOneComponentKeepsEachObjectsOthers()
    {
        Numbers a;
        Numbers b;
        a.pos = {1, 2, 3};
        b.pos = {4, 5, 6};
        Bench bench(a, b);
        bench.enter("pos.x", u"9"_s);
        QVERIFY((a.pos == Triple{9, 2, 3}));
        QVERIFY((b.pos == Triple{9, 5, 6}));
        QCOMPARE(bench.text("pos.x"), u"9"_s);
        QCOMPARE(bench.text("pos.y"), u"Mixed"_s);
    }

    void aGetterDecidesWhatIsShown()
    {
        Numbers n;
        Bench bench(n);
        QCOMPARE(bench.text("amount"), u"101"_s);
        bench.enter("amount", u"7"_s);
        bench.stack().undo();
        QCOMPARE(n.amount, 1.0F);
    }

    void aDragOverTwoObjectsIsOneUndoStep()
    {
        Numbers a;
        Numbers b;
        a.opacity = 0.2F;
        b.opacity = 0.6F;
        Bench bench(a, b);
        const QPoint end = bench.dragFrom(bench.valuePoint("opacity", 0.05), {300, 0}, 50);
        QCOMPARE(a.opacity, 1.0F);
        bench.release(end);
        QCOMPARE(b.opacity, 1.0F);
        QCOMPARE(bench.stack().count(), 1);
        bench.stack().undo();
        QCOMPARE(a.opacity, 0.2F);
        QCOMPARE(b.opacity, 0.6F);
    }

    void aDragOverManyObjectsShowsItsRowAtOnceAndTheOthersSoon()
    {
        std::vector<Numbers> objects(200);
        std::vector<Target> targets(objects.size());
        std::ranges::transform(objects, targets.begin(),
                               [](Numbers& n) { return Target::borrow(n); });
        Bench bench;
        bench.panel.setTargets(targets);
        const QPoint start = bench.valuePoint("limit");
        QStringList repainted;
        const QObject listener;
        connect(
            bench.panel.model(), &QAbstractItemModel::dataChanged, &listener,
            [&](const QModelIndex& row) { repainted += row.data(Inspector::PathRole).toString(); });
        const QPoint end = bench.dragFrom(start, {-150, 0}, 1);
        QVERIFY(repainted.contains(u"limit"_s));
        // The setter has lowered the level.
        QVERIFY(objects.back().level < 80);
        QTRY_VERIFY(repainted.contains(u"level"_s));
        bench.release(end);
        QCOMPARE(bench.stack().count(), 1);
    }

    void twoDragsAreTwoUndoSteps()
    {
        Numbers n;
        Bench bench(n);
        bench.release(bench.dragFrom(bench.valuePoint("clip"), {40, 0}));
        const float first = n.clip;
        bench.release(bench.dragFrom(bench.valuePoint("clip"), {40, 0}));
        QVERIFY(first > 1 && n.clip > first);
        Bench::key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(n.clip, first);
    }

    void commitPendingEditEndsADrag()
    {
        Numbers n;
        Bench bench(n);
        const QPoint end = bench.dragFrom(bench.valuePoint("clip"), {40, 0});
        const float reached = n.clip;
        QVERIFY(bench.panel.commitPendingEdit());
        QCOMPARE(bench.stack().count(), 1);
        bench.moveTo(end + QPoint(30, 0));
        bench.release(end + QPoint(30, 0));
        QCOMPARE(n.clip, reached);
        QCOMPARE(bench.stack().count(), 1);
        QVERIFY(!Bench::field());
    }

    void escapeTakesADragBack()
    {
        Numbers n;
        Bench bench(n);
        const QPoint end = bench.dragFrom(bench.valuePoint("level"), {40, 0});
        QVERIFY(n.level != 80);
        Bench::key(Qt::Key_Escape);
        bench.release(end);
        QCOMPARE(n.level, 80);
        QCOMPARE(bench.stack().count(), 0);
        QVERIFY(!Bench::field());
    }

    void shiftDragsFasterAndCtrlSlower()
    {
        Numbers n;
        Bench bench(n);
        const auto travel = [&](Qt::KeyboardModifiers modifiers) {
            n.clip = 0;
            bench.release(bench.dragFrom(bench.valuePoint("clip"), {100, 0}, 10, modifiers));
            return n.clip;
        };
        const float normal = travel({});
        QVERIFY(travel(Qt::ShiftModifier) > 5 * normal);
        QVERIFY(travel(Qt::ControlModifier) < normal / 5);
    }

    void withNoPreviewADragWritesOnceAtItsEnd()
    {
        Numbers n;
        Bench bench(n);
        const QRect cell = bench.view().visualRect(bench.row("costly").siblingAtColumn(1));
        const QPoint middle = bench.dragFrom(bench.valuePoint("costly"), {30, 0});
        const QImage halfway = bench.view().viewport()->grab(cell).toImage();
        bench.moveTo(middle + QPoint(50, 0));
        QVERIFY(bench.view().viewport()->grab(cell).toImage() != halfway);
        QVERIFY(n.calls.empty());
        bench.release(middle + QPoint(50, 0));
        QCOMPARE(n.calls.size(), 1);
        QVERIFY(n.costly > 0);
    }

    void aDragSurvivesARefreshFromItsSetter()
    {
        Numbers n;
        Bench bench(n);
        n.afterSet = [&] { bench.panel.refresh(); };
        bench.release(bench.dragFrom(bench.valuePoint("speed"), {100, 0}));
        QVERIFY(n.calls.size() >= 10);
        QVERIFY(std::ranges::is_sorted(n.calls));
        QCOMPARE(bench.stack().count(), 1);
        QVERIFY(bench.view().hasFocus());
    }

    void arrowKeysStepAndMakeOneUndoStep()
    {
        Numbers n;
        Bench bench(n);
        QVERIFY(bench.panel.editProperty("level"));
        Bench::key(Qt::Key_Up);
        Bench::key(Qt::Key_Up, Qt::ShiftModifier);
        QCOMPARE(n.level, 91);
        QCOMPARE(Bench::field()->text(), u"91"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(bench.stack().count(), 1);

        QVERIFY(bench.panel.editProperty("level"));
        Bench::key(Qt::Key_Down);
        Bench::key(Qt::Key_Escape);
        QCOMPARE(n.level, 91);
        QCOMPARE(bench.stack().count(), 1);
    }

    void undoRestoresWhatASetterClamped()
    {
        Numbers n;
        Bench bench(n);
        bench.enter("limit", u"30"_s);
        QCOMPARE(bench.text("level"), u"30"_s);
        bench.stack().undo();
        QCOMPARE(n.limit, 100);
        QCOMPARE(n.level, 80);
    }
};

IQ_TEST_CLASS(NumberTest);

#include "numbertest.moc"
