#include "messages.h"
#include "support/bench.h"

#include <inspeqt/tableeditor.h>

using namespace inspeqt;
using namespace messages;

class ProtobufPanelTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aMessageIsEditedByHand()
    {
        scene::Node node = level();
        Bench bench;
        Inspector& panel = bench.panel;
        panel.setObject(&node);
        panel.expandAll();
        IQ_COMPARE_TEXT(bytesOf(node), bytesOf(level()));
        bench.enter("children[0].children[0].name", u"knob"_s);
        IQ_COMPARE_TEXT(node.children(0).children(0).name(), "knob");
        bench.enter("labels[10]", u"X"_s);
        IQ_COMPARE_TEXT(node.labels().at(10), "X");
        bench.click(bench.resetPoint("children[1].power"));
        QVERIFY(!node.children(1).has_power());
        bench.enter("id", u"xyz"_s);
        QVERIFY(bench.error("id").contains(u"hexadecimal"_s));
        Bench::key(Qt::Key_Escape);
        bench.stack().setIndex(0);
        IQ_COMPARE_TEXT(bytesOf(node), bytesOf(level()));
    }

    void searchFindsAValueInADynamicMessage()
    {
        const Loaded loaded(sceneSource(), "scene.Node");
        QVERIFY(loaded.message->ParseFromString(bytesOf(level())));
        Bench bench(*loaded.message);
        bench.panel.setSearchText(u"wall"_s);
        QTRY_VERIFY(!bench.panel.isSearching());
        QCOMPARE(bench.labels(bench.panel.model()->index(0, 0)), QStringList{u"Prefab"_s});
    }

    void theGridShowsARepeatedField()
    {
        scene::Node node = level();
        TableEditor grid;
        IQ_VERIFY_OK(grid.setTable(&node, "children"));
        grid.show();
        QCOMPARE(grid.model()->rowCount(), 3);
        QTRY_VERIFY(grid.showCell("[1].name"));
        grid.selectRows({1});
        IQ_VERIFY_OK(grid.duplicateRows());
        IQ_COMPARE_TEXT(textOf(node.children(2)), textOf(level().children(1)));
        grid.undoStack()->undo();
        IQ_COMPARE_TEXT(bytesOf(node), bytesOf(level()));
    }
};

IQ_TEST_CLASS(ProtobufPanelTest);
#include "protobufpaneltest.moc"
