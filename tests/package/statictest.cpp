// This program is linked from the libraries' object files, as one that takes Inspeqt static is.

#include "support/testsuite.h"

#include <inspeqt/tabledocument.h>
#include <inspeqt/tableeditor.h>

#include <QAbstractItemModel>

using namespace inspeqt;

class StaticTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aTableDocumentIsEditedInATableEditor()
    {
        TableDocument document;
        IQ_VERIFY_OK(document.load("---,damage\nsword,12\naxe,15\n"));
        Inspector panel;
        TableEditor grid;
        grid.setInspector(&panel);
        IQ_VERIFY_OK(grid.setTable(document.target()));
        grid.show();
        QCOMPARE(grid.model()->rowCount(), 2);
        QVERIFY(grid.showCell("axe.damage"));
        IQ_VERIFY_OK(grid.handle("axe.damage").setText("16"));
        IQ_COMPARE_TEXT(document.toText(), "---,damage\nsword,12\naxe,16\n");
    }
};

IQ_TEST_CLASS(StaticTest);
#include "statictest.moc"
