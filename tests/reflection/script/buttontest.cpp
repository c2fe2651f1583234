#include "reflection/script/bench.h"

using namespace inspeqt;
using namespace stage;

class ButtonTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void theButtonsAreThoseThatEveryObjectHas()
    {
        Lamp lamp;
        Torch torch;
        Point point;
        std::string names;
        const EditSession lamps({Target::borrow(torch), Target::borrow(lamp)});
        for (const Function* function : editorFunctions(lamps.handle("")))
            names += function->displayName() + ',';
        IQ_COMPARE_TEXT(names, "Switch Off,Boost,Spend,Measure,");
        QCOMPARE(editorFunctions(lamps.handle("position")).size(), 1U);
        QVERIFY(
            editorFunctions(EditSession({Target::borrow(lamp), Target::borrow(point)}).handle(""))
                .empty());
    }

    void aPressOnEveryObjectIsOneUndoStep()
    {
        Bench bench(2);
        bench.other.power = 70;
        const RunResult result = callInEditor(bench.session.handle(""), lampFunction("switchOff"));
        IQ_VERIFY_OK(result);
        QVERIFY(result.size() == 2 && !result.hasValue());
        QCOMPARE(bench.other.serial, 8);
        QCOMPARE(bench.records.size(), 1U);
        IQ_COMPARE_TEXT(bench.records[0].label(), "Switch Off");

        IQ_VERIFY_OK(bench.records[0].undo());
        QVERIFY(bench.lamp.power == 40 && bench.other.power == 70 && bench.other.serial == 7);
        QCOMPARE(bench.lamp.ids, (std::vector{1, 2}));
        QCOMPARE(bench.lamp.uses, 1);
        IQ_VERIFY_OK(bench.records[0].redo());
        QCOMPARE(bench.other.ids, (std::vector{1, 2, 0}));
    }

    void listenersHearOfEachPropertyThatChanged()
    {
        Bench bench;
        IQ_VERIFY_OK(callInEditor(bench.session.handle(""), lampFunction("switchOff")));
        QCOMPARE(bench.paths, (std::vector<std::string>{"power", "ids", "serial", "uses"}));
        const Change first = bench.records.at(0).changes().at(0);
        QCOMPARE(*first.oldValue().as<float>(), 40.0F);

        bench.paths.clear();
        IQ_VERIFY_OK(
            callInEditor(bench.session.handle("position"), *typeOf<Point>().findFunction("shift")));
        QCOMPARE(bench.paths, std::vector<std::string>{"position.x"});
    }

    void aFailureOnOneObjectChangesNone()
    {
        Bench bench(2);
        bench.other.name = "broken";
        const std::vector<std::string> before = bench.state();
        IQ_VERIFY_FAILS(callInEditor(bench.session.handle(""), lampFunction("switchOff")),
                        "switchOff: the switch is stuck");
        QCOMPARE(bench.state(), before);
        QVERIFY(bench.records.empty() && bench.paths.empty());
    }

    void parametersAreEditedAsATargetAndResultsComeBack()
    {
        Bench bench(2);
        bench.other.power = 1;
        const ParameterBlock block(lampFunction("boost"));
        const PropertyHandle by = EditSession({block.target()}).handle("by");
        IQ_COMPARE_TEXT(by.text(), "5");
        IQ_VERIFY_OK(by.setText("50"));
        const RunResult result =
            callInEditor(bench.session.handle(""), block.function(), block.ref());
        IQ_COMPARE_TEXT(result.text(0), "60");
        QCOMPARE(*result.value(1).as<float>(), 21.0F);
        IQ_VERIFY_OK(by.resetToDefault());
        IQ_COMPARE_TEXT(by.text(), "5");
    }

    void aButtonThatOnlyLooksWorksWhenReadOnlyAndLeavesNoStep()
    {
        Bench bench;
        bench.session.setReadOnly(true);
        const PropertyHandle all = bench.session.handle("");
        IQ_COMPARE_TEXT(callInEditor(all, lampFunction("measure")).text(),
                        "(idCount=2,returnValue=7)");
        IQ_VERIFY_FAILS(callInEditor(all, lampFunction("boost")), "boost: it is read-only");
        QVERIFY(bench.records.empty());
    }

    void anEditConditionDisablesAButton()
    {
        Bench bench;
        const PropertyHandle all = bench.session.handle("");
        IQ_VERIFY_FAILS(canCallInEditor(all, lampFunction("spend")), "only when count > 0");
        bench.lamp.count = 1;
        IQ_VERIFY_OK(callInEditor(all, lampFunction("spend")));
        QVERIFY(!callInEditor(all, lampFunction("spend")));
    }

    void aButtonOfAStructBehindASetterGoesThroughThat()
    {
        Bench bench;
        IQ_VERIFY_OK(
            callInEditor(bench.session.handle("pivot"), *typeOf<Point>().findFunction("shift")));
        QCOMPARE(bench.lamp.pivot().x, 1);
        IQ_VERIFY_OK(bench.records.at(0).undo());
        QCOMPARE(bench.lamp.pivot().x, 0);
    }
};

IQ_TEST_CLASS(ButtonTest);
#include "buttontest.moc"
