#include "support/history.h"

#include <random>

using namespace core;
using namespace inspeqt;

class ContainerTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void eachOperationNotifiesOnceAndUndoesExactly_data()
    {
        QTest::addColumn<QByteArray>("path");
        for (const char* path : {"numbers", "pile"})
            QTest::newRow(path) << QByteArray(path);
    }

    void eachOperationNotifiesOnceAndUndoesExactly()
    {
        QFETCH(QByteArray, path);
        Everything all;
        all.numbers = all.pile.items = {4, 5, 6};
        History edit(all);
        const PropertyHandle list = edit[path.constData()];
        QVERIFY(list.remove(1) && list.move(1, 0) && list.duplicate(0) && list.insert(1)
                && list.resize(5) && list.clear());
        QCOMPARE(edit.changes.size(), 6U);
        QVERIFY(edit.changes[1].kind() == ChangeKind::Move && edit.changes[1].index() == 1
                && edit.changes[1].newIndex() == 0);
        for (const char* expected :
             {"(6,0,6,4,0)", "(6,0,6,4)", "(6,6,4)", "(6,4)", "(4,6)", "(4,5,6)"}) {
            IQ_VERIFY_OK(edit.undo());
            IQ_COMPARE_TEXT(list.text(), expected);
        }
        QVERIFY(edit.changes.size() == 12 && edit.changes.back().kind() == ChangeKind::Insert);
    }

    void aBadIndexChangesNothing()
    {
        Everything a;
        Everything b;
        a.numbers = {1, 2, 3};
        b.numbers = {1};
        History edit(a, b);
        QCOMPARE(edit["numbers"].size(), 1U);
        IQ_VERIFY_FAILS(edit["numbers"].remove(2), "numbers[2]: the array has 1 element");
        IQ_VERIFY_FAILS(edit["numbers"].insert(2), "numbers[2]");
        IQ_VERIFY_FAILS(edit["numbers"].move(0, 1), "numbers[1]");
        IQ_VERIFY_FAILS(edit["numbers"].resize(std::size_t(1) << 31), "at most");
        IQ_VERIFY_FAILS(edit["row"].append(), "size is fixed");
        IQ_VERIFY_FAILS(edit["on"].append(), "has no elements");
        QVERIFY(edit.isSilent() && a.numbers.size() == 3);
        IQ_VERIFY_OK(edit["numbers"].append());
        QVERIFY(a.numbers.size() == 4 && b.numbers.size() == 2);
    }

    void whatWasRemovedComesBackWhole()
    {
        Everything all;
        const Item item{"a", 1, "secret"};
        all.items = {item, item};
        all.chain = {item};
        all.byId[1] = item;
        all.spare = item;
        all.shapes.push_back(std::make_unique<Sphere>());
        const Shape* shape = all.shapes[0].get();
        History edit(all);
        QVERIFY(edit["items"].remove(0) && edit["items"].setText("()") && edit["chain"].clear()
                && edit["shapes"].remove(0));
        QVERIFY(edit["byId"].renameKey("1", "2") && edit["byId"].setText("((3,()))")
                && edit["spare"].setText("None"));
        for (int round = 0; round < 2; ++round) {
            while (edit.canUndo())
                IQ_VERIFY_OK(edit.undo());
            for (const Item* back : {&all.items.at(0), &all.items.at(1), &all.chain.front(),
                                     &all.byId.at(1), &all.spare.value()})
                IQ_COMPARE_TEXT(back->secret, "secret");
            QCOMPARE(all.shapes.at(0).get(), shape);
            while (edit.canRedo())
                IQ_VERIFY_OK(edit.redo());
        }
    }

    void elementsWithNoAddressAreEdited()
    {
        Everything all;
        all.switches = {false, false};
        History edit(all);
        QVERIFY(edit["switches[1]"].setValue(true) && edit["switches"].move(1, 0)
                && edit["switches"].duplicate(0));
        IQ_COMPARE_TEXT(edit["switches"].text(), "(true,true,false)");
        QVERIFY(edit.undo() && edit.undo() && edit.undo());
        IQ_COMPARE_TEXT(edit["switches"].text(), "(false,false)");
    }

    void aSetterMayRefuseAnOperation()
    {
        Machine machine;
        History edit(machine);
        IQ_VERIFY_OK(edit["points"].resize(3));
        QCOMPARE(machine.calls, 1);
        IQ_VERIFY_FAILS(edit["points"].insert(0), "points: the value was refused");
        QVERIFY(machine.points().size() == 3 && edit.records.size() == 1);
        QVERIFY(edit.undo() && machine.points().empty());
    }

    void aKeyInUseIsRefused()
    {
        Everything all;
        all.tags = {{"a", 1}, {"b", 2}};
        all.words = {"x", "y"};
        History edit(all);
        IQ_VERIFY_FAILS(edit["tags"].renameKey("a", "b"), R"(already has the key "b")");
        IQ_VERIFY_FAILS(edit["tags"].insertKey("a"), "already has");
        IQ_VERIFY_FAILS(edit["tags"].removeKey("c"), "no such key");
        IQ_VERIFY_FAILS(edit["words[\"x\"]"].setText("y"), "already has");
        IQ_VERIFY_OK(edit["tags"].renameKey("a", "a"));
        QVERIFY(edit.isSilent());
        IQ_VERIFY_OK(edit["tags"].renameKey("a", "c d"));
        IQ_COMPARE_TEXT(edit["tags"].text(), R"((("b",2),("c d",1)))");
        QVERIFY(edit.changes.at(0).kind() == ChangeKind::Rename
                && edit.changes[0].newKey() == "c d");
    }

    void aPartOfAKeyIsEditedByRenamingAtTheGesturesEnd()
    {
        Everything all;
        all.spots = {{1, 2}};
        History edit(all);
        const PropertyHandle x = edit["spots[(x=1,y=2)].x"];
        IQ_VERIFY_OK(x.setValue(4, EditPhase::Preview));
        IQ_VERIFY_OK(x.setValue(5, EditPhase::Preview));
        QVERIFY(all.spots.contains({1, 2}));
        IQ_VERIFY_OK(x.commitPreview());
        QVERIFY(all.spots.contains({5, 2}) && edit.undo() && all.spots.contains({1, 2}));
    }

    void appendFindsAFreeKeyOfAnyType()
    {
        Everything all;
        const History edit(all);
        for (const char* path : {"tags", "byId", "cells", "weights", "words", "ids", "spots"}) {
            for (int i = 0; i < 4; ++i)
                IQ_VERIFY_OK(edit[path].append());
            QCOMPARE(edit[path].size(), 4U);
        }
        IQ_VERIFY_FAILS(edit["weights"].append(), "no key left");
        QVERIFY((edit["tags"].keys(1, 2) == std::vector<std::string>{"key2", "key3"}));
    }

    void aRecordNeverLandsOnAnotherElement()
    {
        Everything all;
        all.items = {{"a"}, {"b"}};
        History edit(all);
        IQ_VERIFY_OK(edit["items[1].name"].setText("edited"));
        all.items.insert(all.items.begin(), Item{"host"});
        IQ_VERIFY_FAILS(edit.undo(), "items: its size has changed from 2 to 3");
        QVERIFY(edit.records[0].isObsolete() && all.items[1].name == "a"
                && all.items[2].name == "edited");

        all.shape = std::make_unique<Sphere>();
        IQ_VERIFY_OK(edit["shape.radius"].setValue(5));
        all.shape = std::make_unique<Cylinder>();
        IQ_VERIFY_FAILS(edit.undo(), "shape: what it holds has been replaced");
    }

    void randomEditsUndoToTheStartAndRedoToTheEnd()
    {
        for (unsigned seed = 0; seed < 20; ++seed) {
            std::mt19937 random(seed);
            Everything all;
            Scene scene;
            History edit = seed % 2 ? History(all) : History(scene);
            const std::string start = edit[""].text();
            for (int i = 0; i < 150; ++i)
                editAtRandom(edit[""], random);
            const std::string end = edit[""].text();
            QVERIFY(edit.records.size() > 20);
            while (edit.canUndo())
                IQ_COMPARE_TEXT(edit.undo().message(), "");
            IQ_COMPARE_TEXT(edit[""].text(), start);
            while (edit.canRedo())
                IQ_COMPARE_TEXT(edit.redo().message(), "");
            IQ_COMPARE_TEXT(edit[""].text(), end);
        }
    }

private:
    /// Many of these are refused, which must do no harm either.
    static void editAtRandom(PropertyHandle handle, std::mt19937& random)
    {
        const auto below = [&](std::size_t count) { return count == 0 ? 0 : random() % count; };
        for (int depth = 0; handle.contentType() && (depth == 0 || below(3) != 0); ++depth) {
            const PropertyList members = handle.contentType()->properties();
            if (!members.empty())
                handle = handle.member(members[below(members.size())].name());
            else if (const auto keys = handle.keys(); !keys.empty())
                handle = handle.entry(keys[below(keys.size())]);
            else if (handle.size() > 0)
                handle = handle.element(below(handle.size()));
        }
        const std::size_t size = handle.size();
        const std::vector<const Type*> choices = handle.typeChoices();
        const char* const homes[] = {"&nodes[", "&guarded[", "&library["};
        const std::function<Result()> edits[] = {
            [&] { return handle.append(); },
            [&] { return handle.append(); },
            [&] { return handle.insert(below(size + 1)); },
            [&] { return handle.duplicate(below(size)); },
            [&] { return handle.remove(below(size)); },
            [&] { return handle.move(below(size), below(size)); },
            [&] { return handle.setText(std::to_string(below(100))); },
            [&] { return handle.key().setText(std::to_string(below(5))); },
            [&] { return handle.setText(homes[below(3)] + std::to_string(below(3)) + ']'); },
            [&] {
                return handle.setContentType(choices.empty() ? nullptr
                                                             : choices[below(choices.size())]);
            },
            [&] { return below(4) == 0 ? handle.resetToDefault() : Result(); },
        };
        for (int attempt = 0; attempt < 4 && !edits[below(std::size(edits))](); ++attempt) {}
    }
};

IQ_TEST_CLASS(ContainerTest);
#include "containertest.moc"
