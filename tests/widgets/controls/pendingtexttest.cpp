#include "support/bench.h"
#include "support/types/inputsubjects.h"

#include <inspeqt/draft.h>

#include <QPushButton>

using namespace inspeqt;
using namespace input;

namespace {

/// A panel on a draft, with a button that takes the focus as any does.
struct Dialog
{
    Dialog()
    {
        bench.panel.setTargets({draft.target()});
        ok.show();
        QObject::connect(&ok, &QPushButton::clicked, [this] { applied = draft.apply(); });
    }

    void clickOk()
    {
        ok.setFocus(Qt::MouseFocusReason);
        QTest::mouseClick(&ok, Qt::LeftButton);
    }

    Stage stage;
    Draft draft{Target::borrow(stage)};
    Result applied;
    Bench bench;
    QPushButton ok{u"OK"_s, &bench.panel};
};

} // namespace

class PendingTextTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void okFailsWhileTextAwaitsCorrection()
    {
        Dialog dialog;
        dialog.bench.enter("name", u"a"_s);
        QVERIFY(dialog.bench.panel.editProperty("depth"));
        Bench::type(u"12o"_s);
        for (int click = 0; click < 2; ++click) {
            dialog.clickOk();
            QVERIFY(!dialog.applied && dialog.stage.name.empty());
            QVERIFY(Bench::field());
            QCOMPARE(Bench::field()->text(), u"12o"_s);
        }
        Bench::type(u"12"_s);
        dialog.clickOk();
        IQ_VERIFY_OK(dialog.applied);
        QCOMPARE(dialog.stage.depth, 12);
    }

    void textLeftAtAnotherRowCountsUntilEscapeDropsIt()
    {
        Dialog dialog;
        dialog.bench.enter("depth", u"12o"_s);
        dialog.bench.enter("name", u"a"_s);
        QVERIFY(!dialog.bench.panel.commitPendingEdit());
        dialog.clickOk();
        QVERIFY(!dialog.applied);
        Bench::key(Qt::Key_Escape);
        dialog.clickOk();
        IQ_VERIFY_OK(dialog.applied);
    }

    void okFailsIfItsClickHasTheValueRefused()
    {
        Dialog dialog;
        QVERIFY(dialog.bench.panel.editProperty("depth"));
        Bench::type(u"500"_s);
        dialog.clickOk();
        QVERIFY(!dialog.applied);
        QVERIFY(dialog.bench.error("depth").contains(u"too deep"_s));
        dialog.clickOk();
        IQ_VERIFY_OK(dialog.applied);
    }

    void arraysOfMixedSizesEachStartFromTheirOwn()
    {
        Stage a;
        Stage b;
        a.lights.resize(2);
        b.lights.resize(5);
        Bench bench(a, b);
        bench.enter("lights", u"+=1"_s);
        QCOMPARE(b.lights.size(), 6);
        bench.enter("lights", u"3"_s);
        QCOMPARE(b.lights.size(), 3);
        QCOMPARE(bench.stack().count(), 2);
    }

    void colorsThatDifferByLessThanAByteTakeTheirCommonText()
    {
        Paints a;
        Paints b;
        a.reals.r = 0.501F;
        b.reals.r = 0.502F;
        Bench bench(a, b);
        bench.enter("reals", u"#800000"_s);
        QVERIFY(!bench.panel.handle("reals").isMixed());
    }

    void thePickerGivesAllTheAlphaThatItStartedFrom()
    {
        Paints a;
        Paints b;
        a.bytes.a = 0x80;
        Bench bench(a, b);
        bench.click(bench.valuePoint("bytes", 0.15));
        QApplication::activePopupWidget()->findChild<QLineEdit*>()->setFocus(Qt::TabFocusReason);
        Bench::type(u"#00000080"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(b.bytes, a.bytes);
    }

    void theClockGivesAllTheTimeThatItStartedFrom()
    {
        Entry a;
        Entry b;
        a.time = QTime(0, 30);
        Bench bench(a, b);
        QVERIFY(bench.panel.editProperty("time"));
        Bench::key(Qt::Key_F4);
        Bench::type(u"0"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(b.time, QTime(0, 30));
    }

    void retypingWhatTheHostHasSinceChangedWritesIt()
    {
        Entry entry;
        Bench bench(entry);
        QVERIFY(bench.panel.editProperty("ratio"));
        entry.ratio = 7;
        Bench::type(u"1"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(entry.ratio, 1.0);
    }

    void aFactorLeavesWhatIsNotSet()
    {
        Entry a;
        Entry b;
        a.limit = 2;
        Bench bench(a, b);
        bench.enter("limit", u"*=2"_s);
        QCOMPARE(a.limit, 4.0);
        QVERIFY(!b.limit);
    }

    void aDragCountsItsStepsFromEachObjectsValue()
    {
        Entry a;
        Entry b;
        b.offset = 0.2;
        b.ratio = 1.23;
        Bench bench(a, b);
        for (const char* path : {"offset", "ratio"})
            bench.release(bench.dragFrom(bench.valuePoint(path), {8, 0}, 8));
        QCOMPARE(a.offset, 0.6);
        QCOMPARE(b.offset, 0.7);
        QCOMPARE(b.ratio, 1.43);
    }
};

IQ_TEST_CLASS(PendingTextTest);

#include "pendingtexttest.moc"
