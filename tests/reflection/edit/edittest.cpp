#include "support/history.h"

#include <numeric>

using namespace core;
using namespace inspeqt;

class EditTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void eachObjectKeepsItsOtherMembers()
    {
        Everything a;
        Everything b;
        b.position = {4, 5};
        History edit(a, b);
        QVERIFY(edit["position.x"].isMixed() && edit["position"].isMixed()
                && !edit["on"].isMixed());
        QVERIFY(!edit["position.x"].value<float>() && edit["position.x"].text().empty());
        IQ_VERIFY_OK(edit["position.x"].setValue(9));
        QVERIFY((a.position == Vec{9, 2} && b.position == Vec{9, 5}));
        QCOMPARE(edit["position.x"].value<float>(), 9.0f);
        QVERIFY(!edit["position.x"].value<double>());

        QCOMPARE(edit.changes.size(), 1U);
        IQ_COMPARE_TEXT(edit.changes[0].path(), "position.x");
        IQ_COMPARE_TEXT(edit.changes[0].oldValue(1).text() + edit.changes[0].newValue(1).text(),
                        "49");
        IQ_COMPARE_TEXT(edit.records.at(0).label(), "Set Position X");
        IQ_VERIFY_OK(edit.undo());
        QVERIFY(a.position.x == 1 && b.position.x == 4 && edit.changes.back().isUndo());
        IQ_VERIFY_OK(edit.redo());
        QVERIFY(a.position.x == 9 && b.position.x == 9);
    }

    void aRefusalInOneObjectChangesNone()
    {
        Machine a;
        Machine b;
        b.ceiling = 20;
        History edit(a, b);
        IQ_VERIFY_FAILS(edit["rate"].setValue(50), "rate: too fast");
        QVERIFY(a.rate == 10 && b.rate == 10 && edit.isSilent());
    }

    void aChangeThatChangesNothingIsSilent()
    {
        Machine machine;
        History edit(machine);
        IQ_VERIFY_OK(edit["rate"].setText("10"));
        IQ_VERIFY_OK(edit["amount"].setText("101"));
        IQ_VERIFY_OK(edit["skew"].setValue(101));
        IQ_VERIFY_OK(edit[""].setText(edit[""].text()));
        IQ_VERIFY_OK(edit[""].resetToDefault());
        IQ_VERIFY_OK(edit["parts"].clear());
        QCOMPARE(machine.calls, 0);
        machine.level = 100;
        IQ_VERIFY_OK(edit["level"].setValue(500));
        QVERIFY(edit.isSilent() && machine.amount == 1 && machine.skew == 1);
    }

    void setValueTakesWhatFits()
    {
        Everything all;
        const History edit(all);
        IQ_VERIFY_OK(edit["tiny"].setValue(100.0));
        IQ_VERIFY_FAILS(edit["tiny"].setValue(1.5), "not whole");
        IQ_VERIFY_FAILS(edit["tiny"].setValue(200), "outside the range");
        IQ_VERIFY_FAILS(edit["big"].setValue(UINT64_MAX), "outside the range");
        IQ_VERIFY_FAILS(edit["single"].setValue(1e300), "outside the range");
        IQ_VERIFY_FAILS(edit["single"].setValue("1"), "it takes float, not std::string");
        IQ_VERIFY_FAILS(edit["falloff"].setValue(Access::Read), "it takes core::Falloff");
        IQ_VERIFY_FAILS(edit["delay"].setValue(std::chrono::seconds(1)), "it takes");
        IQ_VERIFY_OK(edit["single"].setValue(0.1));
        IQ_VERIFY_OK(edit["file"].setValue("a.png"));
        IQ_VERIFY_OK(edit["numbers"].setValue(std::vector{1, 2}));
        IQ_VERIFY_OK(edit["choice"].setValue("text"));
        IQ_VERIFY_OK(edit["shape"].setValue(Cylinder()));
        QVERIFY(all.tiny == 100 && all.single == 0.1f && all.file == "a.png"
                && all.numbers.size() == 2);
        IQ_COMPARE_TEXT(edit["choice"].value<std::string>().value(), "text");
        QCOMPARE(edit["shape"].contentType(), &typeOf<Cylinder>());
    }

    void unsetAndZeroAreDistinct()
    {
        Everything all;
        History edit(all);
        IQ_VERIFY_OK(edit["limit"].setValue(0));
        QCOMPARE(edit["limit"].value<float>(), 0.0f);
        IQ_VERIFY_OK(edit["limit"].setValue(std::nullopt));
        QVERIFY(!all.limit && !edit["limit"].value<float>());
        IQ_VERIFY_OK(edit.undo());
        QCOMPARE(all.limit, 0.0f);
    }

    void aGetterThatAddsIsShownButNeverStored()
    {
        Machine machine;
        History edit(machine);
        for (const char* name : {"amount", "skew"}) {
            QCOMPARE(edit[name].value<float>(), 101.0f);
            IQ_VERIFY_OK(edit[name].setValue(50));
            QCOMPARE(edit[name].value<float>(), 150.0f);
            const Result undone = edit.undo();
            QVERIFY(undone && undone.warnings().empty() && machine.amount == 1
                    && machine.skew == 1);
            IQ_VERIFY_OK(edit.redo());
            QCOMPARE(edit[name].value<float>(), 150.0f);
            IQ_VERIFY_OK(edit.undo());
        }
    }

    void aPartUnderAnAccessorIsSetBackWholeAndOnce()
    {
        Machine machine;
        History edit(machine);
        IQ_VERIFY_OK(edit["item.count"].setValue(5));
        QCOMPARE(machine.calls, 1);
        IQ_VERIFY_OK(edit.undo());
        QCOMPARE(machine.calls, 2);
        QCOMPARE(machine.item().count, 1);
        IQ_COMPARE_TEXT(machine.item().secret, "kept");
    }

    void undoRestoresWhatASetterDidToSiblings()
    {
        Machine machine;
        History edit(machine);
        IQ_VERIFY_OK(edit["limit"].setValue(30));
        QCOMPARE(machine.level, 30);
        IQ_VERIFY_OK(edit.undo());
        QVERIFY(machine.limit == 100 && machine.level == 80);
        IQ_VERIFY_OK(edit.redo());
        QVERIFY(machine.limit == 30 && machine.level == 30);
    }

    void undoLeavesWhatTheHostDidToSiblings()
    {
        Machine machine;
        History edit(machine);
        IQ_VERIFY_OK(edit["limit"].setValue(90));
        machine.code = "host";
        IQ_VERIFY_OK(edit.undo());
        IQ_COMPARE_TEXT(machine.code, "host");
    }

    void undoWritesTheFieldWhenTheSetterRefusesTheOldValue()
    {
        Machine machine;
        machine.rate = 500;
        History edit(machine);
        IQ_VERIFY_OK(edit["rate"].setValue(50));
        IQ_VERIFY_OK(edit.undo());
        QCOMPARE(machine.rate, 500);
    }

    void undoSaysWhatItCouldNotRestore()
    {
        struct Ratchet
        {
            int notch = 0;
        };
        TypeBuilder<Ratchet> builder("Ratchet");
        builder.property("notch", [](const Ratchet& r) { return r.notch; })
            .setter([](Ratchet& r, int n) { r.notch = std::max(r.notch, n); });
        IQ_VERIFY_OK(builder.registerType());
        Ratchet ratchet;
        History edit(ratchet);
        IQ_VERIFY_OK(edit["notch"].setValue(3));
        IQ_COMPARE_TEXT(edit.undo().message(), "notch: it could not be restored; it is 3");
    }

    void membersMayComeInAnOrderThatTheirSettersDislike()
    {
        Machine machine;
        IQ_VERIFY_OK(History(machine)[""].setText("(level=150,limit=200)"));
        QVERIFY(machine.level == 150 && machine.limit == 200);
    }

    void validatorsRefuseAndHooksFollow()
    {
        Machine machine;
        History edit(machine);
        IQ_VERIFY_FAILS(edit["code"].setText(""), "code: the value was refused");
        IQ_VERIFY_OK(edit["parts"].setText("(1,2)"));
        QCOMPARE(machine.total, 2);
        IQ_VERIFY_FAILS(edit["parts"].append(), "parts: two at most");
        IQ_VERIFY_FAILS(edit["parts"].setText("(7,8,9)"), "parts: two at most");
        QVERIFY((machine.parts == std::vector{1, 2} && machine.total == 2 && machine.code == "a"));
        IQ_VERIFY_OK(edit.undo());
        QVERIFY(machine.total == 0 && !edit.canUndo());
    }

    void aGestureIsOneRecord()
    {
        Item a{"a", 2};
        Item b{"b", 6};
        History edit(a, b);
        for (int count = 10; count < 60; ++count)
            IQ_VERIFY_OK(edit["count"].setValue(count, EditPhase::Preview));
        QVERIFY(a.count == 59 && edit.records.empty() && edit.changes.size() == 50
                && edit.changes.back().isPreview());
        IQ_VERIFY_OK(edit["count"].setValue(59));
        QVERIFY(edit.records.size() == 1 && !edit.changes.back().isPreview());
        IQ_VERIFY_OK(edit["count"].setValue(70, EditPhase::Preview));
        IQ_VERIFY_OK(edit["count"].commitPreview());
        IQ_VERIFY_OK(edit.undo());
        QCOMPARE(b.count, 59);
        IQ_VERIFY_OK(edit.undo());
        QVERIFY(a.count == 2 && b.count == 6);
    }

    void aGestureMaySpanPaths()
    {
        Vec point;
        History edit(point);
        for (int i = 1; i <= 3; ++i)
            QVERIFY(edit["x"].setValue(i, EditPhase::Preview)
                    && edit["y"].setValue(-i, EditPhase::Preview));
        IQ_VERIFY_OK(edit["x"].commitPreview());
        QCOMPARE(edit.records.size(), 1U);
        QVERIFY(edit.undo() && point == Vec());
        QVERIFY((edit.redo() && point == Vec{3, -3}));
    }

    void cancellingRestoresExactly()
    {
        Machine machine;
        History edit(machine);
        IQ_VERIFY_OK(edit["limit"].setValue(10, EditPhase::Preview));
        IQ_VERIFY_OK(edit["limit"].setValue(90, EditPhase::Preview));
        IQ_VERIFY_OK(edit["limit"].cancelPreview());
        QVERIFY(machine.limit == 100 && machine.level == 80 && edit.records.empty()
                && edit.changes.back().isPreview());
    }

    void whatTheHostChangesDuringAGestureIsNotTakenBack()
    {
        Machine machine;
        History edit(machine);
        IQ_VERIFY_OK(edit["limit"].setValue(10, EditPhase::Preview));
        machine.total = 50;
        IQ_VERIFY_OK(edit["limit"].setValue(5, EditPhase::Preview));
        machine.parts = {1, 2};
        IQ_VERIFY_OK(edit["limit"].commitPreview());
        IQ_VERIFY_OK(edit.undo());
        QVERIFY(machine.limit == 100 && machine.level == 80 && machine.total == 50
                && machine.parts.size() == 2);
    }

    void aGestureNeverLandsOnAnotherElement()
    {
        Everything all;
        all.numbers = {10, 20, 30};
        History edit(all);
        IQ_VERIFY_OK(edit["numbers[1]"].setValue(21, EditPhase::Preview));
        all.numbers.erase(all.numbers.begin());
        IQ_VERIFY_FAILS(edit["numbers[1]"].setValue(22, EditPhase::Preview), "size has changed");
        QCOMPARE(edit["numbers[1]"].cancelPreview().warnings().size(), 1U);
        QVERIFY((all.numbers == std::vector{21, 30} && edit.records.empty()));
    }

    void undoKnowsThatASetterReorderedALargeArray()
    {
        Wilful object;
        object.sorted.resize(5000);
        std::iota(object.sorted.begin(), object.sorted.end(), 1);
        const std::vector<int> start = object.sorted;
        History edit(object);
        QVERIFY(edit["sorted[0]"].setValue(99999) && edit["sorted"].append() && edit.undo()
                && edit.undo());
        QVERIFY(object.sorted == start);
    }

    void whatIsGivenOutlastsAnotherMembersHook()
    {
        Wilful object;
        const History edit(object);
        IQ_VERIFY_OK(edit[""].setText("(preset=3,quality=1)"));
        QCOMPARE(object.quality, 1);
        IQ_VERIFY_OK(edit[""].setText("(preset=4)"));
        QCOMPARE(object.quality, 40);
    }

    void whatCannotBeCopiedIsMovedThroughItsSetter()
    {
        Wilful object;
        for (const char* name : {"a", "b"})
            object.owned.push_back(std::make_unique<Item>(Item{name, 1, "secret"}));
        const Item* second = object.owned[1].get();
        History edit(object);
        IQ_VERIFY_OK(edit["owned"].remove(0));
        QCOMPARE(object.owned.at(0).get(), second);
        QVERIFY(edit.undo() && object.owned.at(0)->secret == "secret"
                && object.owned.at(1).get() == second);
        IQ_VERIFY_FAILS(edit["owned"].append(), "refused");
        QVERIFY(object.owned.size() == 2 && object.owned[1]->name == "b");
    }

    void aStructThatOnlyClaimsToBeCopyableIsEditedAndRead()
    {
        Wilful object;
        const History edit(object);
        IQ_VERIFY_OK(edit["crate"].setText("(items=((name=a)))"));
        IQ_COMPARE_TEXT(edit["crate"].value<Crate>().value().items.at(0)->name, "a");
    }

    void aRefusedPreviewLeavesTheLastOneAndARefusedCommitNone()
    {
        Machine a;
        Machine b;
        b.ceiling = 20;
        History edit(a, b);
        IQ_VERIFY_OK(edit["rate"].setValue(15, EditPhase::Preview));
        IQ_VERIFY_FAILS(edit["rate"].setValue(50, EditPhase::Preview), "too fast");
        QVERIFY(a.rate == 15 && b.rate == 15);
        IQ_VERIFY_FAILS(edit["rate"].setValue(50), "too fast");
        QVERIFY(a.rate == 10 && b.rate == 10 && edit.records.empty());
    }

    void anotherEditEndsAnAbandonedGesture()
    {
        Vec point;
        History edit(point);
        IQ_VERIFY_OK(edit["x"].setValue(1, EditPhase::Preview));
        IQ_VERIFY_OK(edit["y"].setValue(2));
        QCOMPARE(edit.records.size(), 2U);
    }

    void noPreviewWritesOnceAtTheEnd()
    {
        Machine machine;
        History edit(machine);
        for (int quality = 2; quality <= 9; ++quality)
            IQ_VERIFY_OK(edit["quality"].setValue(quality, EditPhase::Preview));
        QCOMPARE(machine.calls, 0);
        IQ_VERIFY_OK(edit["quality"].commitPreview());
        QVERIFY(machine.calls == 1 && machine.quality == 9 && edit.records.size() == 1);
    }

    void eachObjectMayGetItsOwnText()
    {
        Item a;
        Item b;
        const History edit(a, b);
        IQ_VERIFY_OK(edit["count"].setTexts(std::vector<std::string>{"3", "4"}));
        QVERIFY((edit["count"].texts() == std::vector<std::string>{"3", "4"}));
        IQ_VERIFY_FAILS(edit["count"].setTexts(std::vector<std::string>{"3"}), "for 2 objects");
    }

    void aTransactionIsOneRecordOrNothing()
    {
        Everything all;
        History edit(all);
        const auto fill = [&](const char* last) {
            return edit.session.transact("Fill", [&] {
                edit["items"].append();
                edit["items[0].name"].setText("a");
                edit["items"].insert(0);
                return edit["items[0].count"].setText(last);
            });
        };
        IQ_VERIFY_FAILS(fill("x"), "not a number");
        QVERIFY(all.items.empty() && edit.isSilent());
        IQ_VERIFY_OK(fill("7"));
        IQ_COMPARE_TEXT(edit.records.at(0).label(), "Fill");
        QVERIFY(edit.undo() && all.items.empty() && !edit.canUndo());
        IQ_VERIFY_OK(edit.redo());
        IQ_COMPARE_TEXT(edit["items"].text(), R"(((name="",count=7),(name="a",count=1)))");
    }

    void theDefaultIsTheOutermostOwners()
    {
        Everything all;
        all.items.push_back({"a", 5});
        all.numbers = {3};
        const History edit(all);
        QVERIFY(!edit["position.y"].differsFromDefault()
                && edit["items[0].count"].differsFromDefault());
        all.position = {};
        QVERIFY(edit["position"].differsFromDefault());
        IQ_VERIFY_OK(edit["position.y"].resetToDefault());
        IQ_VERIFY_OK(edit["items[0].count"].resetToDefault());
        QVERIFY((all.position == Vec{0, 2} && all.items[0].count == 1));
        IQ_VERIFY_FAILS(edit["numbers[0]"].resetToDefault(), "no default");
        IQ_VERIFY_OK(edit[""].resetToDefault());
        QVERIFY(all.items.empty() && !edit[""].differsFromDefault());
    }

    void aClassPickerKeepsCommonMembersAndUndoKeepsTheObject()
    {
        Everything all;
        History edit(all);
        QVERIFY(
            (edit["shape"].typeChoices() == std::vector{&typeOf<Sphere>(), &typeOf<Cylinder>()}));
        IQ_VERIFY_OK(edit["shape"].setText("Sphere(label=ball,radius=4)"));
        const Shape* sphere = all.shape.get();
        IQ_VERIFY_OK(edit["shape"].setContentType(&typeOf<Cylinder>()));
        IQ_COMPARE_TEXT(edit["shape"].text(), R"(core::Cylinder(label="ball",radius=4,height=2))");
        IQ_VERIFY_OK(edit.undo());
        QCOMPARE(all.shape.get(), sphere);
    }
};

IQ_TEST_CLASS(EditTest);
#include "edittest.moc"
