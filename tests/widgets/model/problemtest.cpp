#include "support/bench.h"
#include "support/types/buttonsubjects.h"

#include <QLabel>

using namespace buttons;
using namespace inspeqt;

namespace {

bool counts(const QModelIndex& row, const QString& text)
{
    return row.data(Qt::AccessibleDescriptionRole).toString().contains(text);
}

} // namespace

class ProblemTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aProblemShowsAtItsRowAndIsCountedAbove()
    {
        Heater heater;
        heater.fuses.resize(2500);
        Bench bench;
        bench.dropModelTester();
        bench.select(heater);
        const int oneLine = bench.view().visualRect(bench.row("power")).height();
        bench.panel.setProblems({Result::failure("[\"power\"]", "too low"),
                                 Result::failure("fuses[1].isWhole", "odd"),
                                 Result::failure("fuses[2400]", "old")});
        QCOMPARE(bench.error("power"), u"too low"_s);
        QVERIFY(bench.view().visualRect(bench.row("power")).height() > oneLine);
        const QModelIndex fuses = bench.row("fuses");
        QVERIFY(counts(fuses, u"2 problems inside"_s));
        QVERIFY(counts(fuses.parent(), u"2 problems inside"_s));
        QVERIFY(!counts(bench.panel.model()->index(1, 0, fuses), u"problem"_s));
        QVERIFY(counts(bench.panel.model()->index(2, 0, fuses), u"1 problem inside"_s));
    }

    void aProblemWithNoRowGoesToTheNearestValue()
    {
        Heater heater;
        Bench bench(heater);
        bench.panel.setProblems(
            {Result::failure("fuses[1].amps", "unknown"), Result::failure("colour", "unknown")});
        QCOMPARE(bench.error("fuses[1]"), u"fuses[1].amps: unknown"_s);
        QVERIFY(std::ranges::any_of(bench.panel.findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text() == u"colour: unknown";
        }));
    }

    void problemsFollowElementsAndEndWithAnEdit()
    {
        Heater heater;
        Bench bench(heater);
        bench.panel.setProblems({Result::failure("power", "a"), Result::failure("factor", "b"),
                                 Result::failure("fuses[1]", "c")});
        bench.enter("power", u"11"_s);
        QVERIFY(bench.panel.handle("fuses").remove(0));
        QCOMPARE(bench.error("power") + bench.error("factor") + bench.error("fuses[0]"), u"bc"_s);
        bench.select(heater);
        QCOMPARE(bench.error("factor"), QString());
    }

    void f8GoesFromProblemToProblem()
    {
        Heater heater;
        Bench bench(heater);
        bench.panel.setProblems(
            {Result::failure("power", "a"), Result::failure("fuses[9].isWhole", "b")});
        bench.row("fuses");
        bench.view().setFocus();
        Bench::key(Qt::Key_F8);
        QCOMPARE(bench.panel.currentProperty(), "fuses[9].isWhole");
        Bench::key(Qt::Key_F8);
        QCOMPARE(bench.panel.currentProperty(), "power");
    }
};

IQ_TEST_CLASS(ProblemTest);

#include "problemtest.moc"
