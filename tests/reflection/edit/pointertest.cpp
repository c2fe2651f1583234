#include "support/history.h"

using namespace core;
using namespace inspeqt;

class PointerTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void rawPointersFollowTheirElements_data()
    {
        QTest::addColumn<bool>("hasSetter");
        QTest::newRow("in place") << false;
        QTest::newRow("through a setter") << true;
    }

    void rawPointersFollowTheirElements()
    {
        QFETCH(bool, hasSetter);
        Scene scene;
        std::vector<Node>& nodes = hasSetter ? scene.guarded : scene.nodes;
        nodes = {{10}, {11}, {12}};
        scene.current = &nodes[1];
        nodes[2].next = &nodes[1];
        History edit(scene);
        const PropertyHandle list = edit[hasSetter ? "guarded" : "nodes"];
        QVERIFY(list.insert(0) && list.resize(40) && list.move(2, 0) && list.remove(1)
                && list.element(5).member("value").setValue(3));
        QVERIFY(scene.current == nodes.data() && nodes[2].next == nodes.data()
                && scene.current->value == 11);
        while (edit.canUndo())
            IQ_VERIFY_OK(edit.undo());
        QVERIFY(scene.current == &nodes[1] && nodes[2].next == &nodes[1]);
    }

    void anEditThroughAPointerMayChangeThatPointer()
    {
        Scene scene;
        scene.guarded = {{10}};
        History edit(scene);
        IQ_VERIFY_OK(edit["guarded[0].next"].setText("&guarded[0]"));
        QCOMPARE(scene.guarded[0].next, scene.guarded.data());
        IQ_VERIFY_OK(edit["guarded[0].next.next"].setText("None"));
        IQ_COMPARE_TEXT(edit.changes.back().path(), "guarded[0].next.next");
        IQ_COMPARE_TEXT(edit.undo().message(), "");
        QCOMPARE(scene.guarded[0].next, scene.guarded.data());
    }

    void aHookSeesPointersAlreadyMended()
    {
        Scene scene;
        scene.nodes = {{10}, {11}};
        scene.current = &scene.nodes[1];
        IQ_VERIFY_OK(History(scene)["nodes"].remove(0));
        QCOMPARE(scene.seen, 11);
    }

    void whatIsPointedAtCannotBeRemoved()
    {
        Scene scene;
        scene.nodes = {{10}, {11}};
        scene.named["a"].next = &scene.nodes[1];
        scene.current = &scene.named["a"];
        History edit(scene);
        IQ_VERIFY_FAILS(edit["nodes"].remove(1),
                        R"(nodes[1]: it cannot be removed while named["a"].next points at it)");
        IQ_VERIFY_FAILS(edit["nodes"].setText("((value=5))"), "cannot be removed");
        IQ_VERIFY_FAILS(edit["named"].clear(), "current points at it");
        QVERIFY(edit.isSilent() && scene.nodes[0].value == 10
                && scene.named["a"].next == &scene.nodes[1]);
        IQ_VERIFY_OK(edit["named"].renameKey("a", "b"));
        IQ_COMPARE_TEXT(edit["current"].text(), R"(&named["b"])");
        IQ_VERIFY_OK(edit[""].resetToDefault());
        QVERIFY(edit.undo() && scene.current == &scene.named.at("b")
                && scene.current->next == &scene.nodes.at(1));
    }

    void undoFindsAPointeeThatHasMovedSince()
    {
        Scene scene;
        scene.nodes = {{10}};
        scene.guarded = {{20, scene.nodes.data()}};
        scene.current = scene.nodes.data();
        History edit(scene);
        QVERIFY(edit["current"].setValue(nullptr) && edit["guarded"].remove(0)
                && edit["nodes"].resize(100));
        QVERIFY(edit.undo() && edit.undo() && edit.undo());
        QVERIFY(scene.current == scene.nodes.data()
                && scene.guarded.at(0).next == scene.nodes.data());
    }

    void aDuplicatePointsWhereItsOriginalDoes()
    {
        Scene scene;
        scene.nodes = {{10}, {11}};
        scene.nodes[0].next = &scene.nodes[1];
        scene.nodes[1].next = &scene.nodes[1];
        const History edit(scene);
        QVERIFY(edit["nodes"].duplicate(0) && edit["nodes"].duplicate(2));
        QVERIFY(scene.nodes[1].next == &scene.nodes[2] && scene.nodes[3].next == &scene.nodes[3]);
    }

    void aSharedPointeeLivesWhereItIsInstanced()
    {
        Scene scene;
        scene.library = {std::make_shared<Item>(Item{"a"}), std::make_shared<Item>(Item{"b"})};
        scene.favourite = scene.library[0];
        History edit(scene);
        IQ_COMPARE_TEXT(edit["favourite"].referencePath().value(), "library[0]");
        QVERIFY(!edit["library[0]"].referencePath());
        QVERIFY(edit["favourite"].setText("&library[1]")
                && edit["recent"].setValue(scene.library[0])
                && edit["favourite.count"].setValue(5));
        QVERIFY(scene.favourite == scene.library[1] && scene.recent.lock() == scene.library[0]
                && scene.library[1]->count == 5);

        Scene copy;
        IQ_VERIFY_OK(History(copy)[""].setText(edit[""].text()));
        QVERIFY(copy.favourite == copy.library.at(1) && copy.recent.lock() == copy.library[0]);

        QVERIFY(edit.undo() && edit.undo() && edit.undo());
        QVERIFY(scene.favourite == scene.library[0] && scene.library[1]->name == "b"
                && scene.recent.expired());
        IQ_VERIFY_OK(edit["library"].duplicate(0));
        QVERIFY(scene.library[1] != scene.library[0] && scene.library[1]->name == "a");
        IQ_VERIFY_FAILS(edit["favourite"].setText("&nodes"), "holds no core::Item");
    }

    void writingAWholeObjectLeavesWhatOthersShare()
    {
        const auto outside = std::make_shared<Item>(Item{"outside"});
        Scene scene;
        scene.favourite = outside;
        History edit(scene);
        IQ_VERIFY_OK(edit[""].setText("(favourite=(count=9))"));
        QVERIFY(outside->count == 1 && scene.favourite->count == 9
                && scene.favourite->name == "outside");
        QVERIFY(edit.undo() && scene.favourite == outside);
    }

    void whatSelectedObjectsShareIsEditedOnce()
    {
        Scene a;
        Scene b;
        a.layers = b.layers = std::make_shared<std::vector<int>>(std::vector{1, 2, 3});
        History edit(a, b);
        IQ_VERIFY_OK(edit["layers"].remove(0));
        IQ_COMPARE_TEXT(edit["layers"].text(), "(2,3)");
        QVERIFY(edit.undo() && a.layers->size() == 3);
    }

    void aRawPointerFollowsASharedPointeeThatIsReplacedAndBack()
    {
        const auto kept = std::make_shared<Item>();
        Scene scene;
        scene.library = {kept};
        scene.item = kept.get();
        History edit(scene);
        IQ_VERIFY_OK(edit["library"].setText("((count=7))"));
        QCOMPARE(scene.item, scene.library[0].get());
        QVERIFY(edit.undo() && scene.library[0] == kept && scene.item == kept.get());
    }

    void entriesThatPointAtEachOtherCanGoTogether()
    {
        Scene scene;
        scene.named["a"].next = &scene.named["b"];
        scene.named["b"].next = &scene.named["a"];
        History edit(scene);
        IQ_VERIFY_OK(edit["named"].clear());
        QVERIFY(edit.undo() && scene.named.at("a").next == &scene.named.at("b"));
    }

    void elementsThatKeysPointAtStayInPlace()
    {
        Selection selection;
        selection.items.resize(2);
        selection.chosen = {&selection.items[1]};
        const History edit(selection);
        IQ_VERIFY_FAILS(edit["items"].insert(0), "a key of chosen points at items[1]");
        QVERIFY(edit["items[1].count"].setValue(2) && edit["chosen"].clear()
                && edit["items"].insert(0));
    }

    void anObjectOfAnUnreflectedClassIsNotDuplicatedAsItsBase()
    {
        struct Secret : Sphere
        {
        };
        Everything all;
        all.shapes.push_back(std::make_unique<Secret>());
        IQ_VERIFY_FAILS(History(all)["shapes"].duplicate(0), "not reflected");
    }

    void aCycleEndsInAReference()
    {
        Node a{1};
        Node b{2, &a};
        a.next = &b;
        History edit(a);
        IQ_COMPARE_TEXT(edit[""].text(), R"((value=1,next=(value=2,next=&"")))");
        IQ_COMPARE_TEXT(edit["next.next"].referencePath().value(), "");
        IQ_VERIFY_OK(edit[""].setText(edit[""].text()));
        QVERIFY(edit.isSilent());
        IQ_VERIFY_OK(edit["next"].setText("(value=5)"));
        QCOMPARE(b.value, 5);

        Node c{5};
        a.next = &c;
        IQ_VERIFY_FAILS(edit.undo(), "has been replaced");
    }
};

IQ_TEST_CLASS(PointerTest);
#include "pointertest.moc"
