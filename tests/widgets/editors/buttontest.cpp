#include "support/bench.h"
#include "support/types/buttonsubjects.h"

using namespace buttons;
using namespace inspeqt;

class Counter : public QObject
{
    Q_OBJECT
    Q_CLASSINFO("inspeqt:add", "CallInEditor")
    Q_PROPERTY(int count MEMBER count)

public:
    Q_INVOKABLE int add(int amount) { return count += amount; }

    int count = 0;
};

class ButtonTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void buttonsFollowThePropertiesOfTheirCategory()
    {
        Heater heater;
        Bench bench(heater);
        QCOMPARE(bench.shownLabels(),
                 QStringList({u"Heat"_s, u"Power"_s, u"Switch Off"_s, u"Boost"_s, u"Factor"_s,
                              u"Extras"_s, u"Care"_s, u"Factor"_s, u"Fuses"_s, u"Describe"_s}));
        QVERIFY(bench.row("switchOff").data(Qt::ToolTipRole).toString().contains(u"Cuts"_s));
        bench.panel.setCategoryFilter({u"Care"_s});
        QCOMPARE(bench.shownLabels(),
                 QStringList({u"Care"_s, u"Factor"_s, u"Fuses"_s, u"Describe"_s}));
    }

    void aClickRunsOnEveryObjectAsOneStep()
    {
        Heater a;
        Heater b;
        b.power = 30;
        Bench bench(a, b);
        bench.click(bench.valuePoint("boost"));
        QCOMPARE(std::pair(a.power, b.power), std::pair(20, 60));
        QCOMPARE(bench.text("boost"), u"20; 60"_s);
        QCOMPARE(bench.stack().count(), 1);
        bench.stack().undo();
        QCOMPARE(std::pair(a.power, b.power), std::pair(10, 30));
    }

    void aParameterIsNoEditOfTheObject()
    {
        Heater heater;
        Bench bench(heater);
        int changes = 0;
        connect(&bench.panel, &Inspector::propertyChanged, [&] { ++changes; });
        bench.enter("boost.factor", u"5"_s);
        QCOMPARE(bench.text("boost.factor"), u"5"_s);
        QCOMPARE(bench.row("boost.factor").data(Inspector::PathRole).toString(), QString());
        QCOMPARE(std::tuple(changes, bench.stack().count(), heater.m_factor), std::tuple(0, 0, 7));
        Bench::key(Qt::Key_R, Qt::ControlModifier);
        QCOMPARE(heater.power, 50);
    }

    void aContainerParameterHasItsCommands()
    {
        Heater heater;
        Bench bench(heater);
        bench.click(bench.buttonPoint("boost.extras"));
        bench.enter("boost.extras[0]", u"3"_s);
        Bench::key(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(bench.view().currentIndex().data().toString(), u"1"_s);
        bench.click(bench.valuePoint("boost"));
        QCOMPARE(heater.power, 26);
    }

    void aClickTakesTheParameterThatIsBeingTyped()
    {
        Heater heater;
        Bench bench(heater);
        const QPoint button = bench.valuePoint("boost");
        QVERIFY(bench.panel.editProperty("boost.factor"));
        Bench::type(u"lots"_s);
        bench.click(button);
        QCOMPARE(heater.power, 10);
        QVERIFY(bench.error("boost").contains(u"Factor"_s));
        QVERIFY(bench.panel.editProperty("boost.factor"));
        Bench::type(u"3"_s);
        bench.click(button);
        QCOMPARE(heater.power, 30);
    }

    void aFailureShowsAndChangesNothing()
    {
        Heater a;
        Heater b;
        b.power = 600;
        Bench bench(a, b);
        bench.click(bench.valuePoint("boost"));
        QVERIFY(bench.error("boost").contains(u"too hot"_s));
        QCOMPARE(std::tuple(a.power, b.power, bench.stack().count()), std::tuple(10, 600, 0));
    }

    void searchFindsButtonsAndKeepsTheirParameters()
    {
        Heater heater;
        Bench bench(heater);
        bench.enter("boost.factor", u"5"_s);
        bench.panel.setSearchText(u"blow"_s);
        QTRY_VERIFY(!bench.panel.isSearching());
        QCOMPARE(bench.shownLabels().count(u"Blow"_s), 20);
        bench.panel.setSearchText({});
        QCOMPARE(bench.text("boost.factor"), u"5"_s);
        bench.panel.setValueFilters(Inspector::ModifiedValues);
        QTRY_VERIFY(!bench.panel.isSearching());
        QCOMPARE(bench.shownLabels(), QStringList());
    }

    void aNestedStructsButtonWorksByKey()
    {
        Heater heater;
        Bench bench(heater);
        QVERIFY(bench.panel.editProperty("fuses[1].blow"));
        QVERIFY(heater.fuses[1].isWhole);
        Bench::key(Qt::Key_Space);
        QVERIFY(heater.fuses[0].isWhole && !heater.fuses[1].isWhole);
        Bench::key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(heater.fuses[1].isWhole);
    }

    void aButtonIsDisabledByItsConditionAndByReadOnly()
    {
        Heater heater;
        Bench bench(heater);
        bench.panel.setReadOnly(true);
        bench.click(bench.valuePoint("switchOff"));
        QVERIFY(!bench.panel.editProperty("boost.factor"));
        bench.click(bench.valuePoint("describe"));
        QCOMPARE(bench.text("describe"), u"10 W"_s);
        bench.panel.setReadOnly(false);
        QVERIFY(bench.panel.editProperty("boost.factor"));
        bench.click(bench.valuePoint("switchOff"));
        QCOMPARE(heater.power, 0);
        QCOMPARE(bench.row("switchOff").data(Qt::AccessibleDescriptionRole).toString(),
                 u"button, disabled"_s);
    }

    void aListenerMayChangeTheSelectionDuringAPress()
    {
        Heater heater;
        Bench bench(heater);
        connect(&bench.panel, &Inspector::propertyChanged, &bench.panel, &Inspector::clear);
        bench.click(bench.valuePoint("boost"));
        QCOMPARE(heater.power, 20);
        QCOMPARE(bench.shownLabels(), QStringList());
    }

    void anInvokableMethodIsAButton()
    {
        Counter counter;
        Bench bench(counter);
        bench.enter("add.amount", u"4"_s);
        bench.click(bench.valuePoint("add"));
        QCOMPARE(bench.text("add"), u"4"_s);
        bench.stack().undo();
        QCOMPARE(counter.count, 0);
    }
};

IQ_TEST_CLASS(ButtonTest);

#include "buttontest.moc"
