#include "widgets/extending/helpers.h"

#include <QScrollArea>
#include <QScrollBar>
#include <QVBoxLayout>

#include <set>

using namespace extending;
using namespace inspeqt;

namespace {

/// Two panels in one scroll area.
struct Column
{
    Column()
    {
        auto* column = new QWidget;
        auto* layout = new QVBoxLayout(column);
        for (Inspector* panel : {upper, lower}) {
            panel->setBars(Inspector::TitleBar);
            panel->setSizedToRows(true);
            layout->addWidget(panel);
        }
        layout->addStretch();
        area.setWidgetResizable(true);
        area.setWidget(column);

        upper->setObject(&lamp);
        lower->setObject(&strip);
        area.resize(420, 300);
        area.show();
        area.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&area));
    }

    static QTreeView& viewOf(const Inspector* panel) { return *panel->findChild<QTreeView*>(); }
    /// Whether the last row ends where the view does.
    static bool fits(const Inspector* panel)
    {
        const QTreeView& view = viewOf(panel);
        const QModelIndex last = view.indexAt({9, view.viewport()->height() - 1});
        return last.isValid() && !view.indexBelow(last).isValid()
            && view.visualRect(last).bottom() + 1 == view.height()
            && view.verticalScrollBar()->maximum() == 0 && !view.verticalScrollBar()->isVisible();
    }
    bool showsCurrentRow(const Inspector* panel) const
    {
        const QTreeView& view = viewOf(panel);
        const QRect row = view.visualRect(view.currentIndex());
        const int top = view.viewport()->mapTo(area.viewport(), row.topLeft()).y();
        return top >= 0 && top + row.height() <= area.viewport()->height();
    }

    Lamp lamp;
    Strip strip;
    QScrollArea area;
    Inspector* upper = new Inspector;
    Inspector* lower = new Inspector;
};

} // namespace

class SizedPanelTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void theHeightFollowsFoldingSearchAndProblems()
    {
        const Column column;
        Inspector* panel = column.upper;
        QTRY_VERIFY(Column::fits(panel) && Column::fits(column.lower));
        const int atFirst = panel->height();
        panel->expand("steps");
        QTRY_VERIFY(panel->height() > atFirst && Column::fits(panel));
        panel->collapse("steps");
        QTRY_COMPARE(panel->height(), atFirst);
        panel->setProblems({Result::failure("power", "too much"), Result::failure("", "broken")});
        QTRY_VERIFY(panel->height() > atFirst && Column::fits(panel));
        panel->setProblems({});
        QTRY_COMPARE(panel->height(), atFirst);
        panel->setSearchText(u"texture"_s);
        QTRY_VERIFY(panel->height() < atFirst / 3 && Column::fits(panel));
        panel->setSizedToRows(false);
        QCOMPARE(panel->sizePolicy().verticalPolicy(), QSizePolicy::Preferred);
    }

    void theOuterAreaFollowsTheCurrentRow()
    {
        const Column column;
        QVERIFY(column.lower->showProperty("levels[700]"));
        QVERIFY(column.showsCurrentRow(column.lower));
        column.lower->setFocus();
        for (int i = 0; i < 3; ++i)
            Bench::key(Qt::Key_Down);
        QVERIFY(column.showsCurrentRow(column.lower));
        Bench::key(Qt::Key_PageDown);
        QVERIFY(column.lower->currentProperty().starts_with("levels[71"));
        QVERIFY(column.showsCurrentRow(column.lower));
        QVERIFY(column.upper->editProperty("power"));
        QVERIFY(column.showsCurrentRow(column.upper));
        QTRY_VERIFY(Column::fits(column.lower));
    }

    void theWheelScrollsTheOuterArea()
    {
        const Column column;
        QTRY_VERIFY(column.area.verticalScrollBar()->maximum() > 0);
        QWidget* viewport = Column::viewOf(column.upper).viewport();
        QWheelEvent wheel({50, 50}, viewport->mapToGlobal(QPointF(50, 50)), {}, {0, -120}, {}, {},
                          Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(viewport, &wheel);
        QVERIFY(column.area.verticalScrollBar()->value() > 0);
    }

    void onlyRowsInTheAreaAreRead()
    {
        std::set<std::string> read;
        Column column;
        for (Inspector* panel : {column.upper, column.lower})
            panel->editors().addDecorator(
                [&](EditorCell& cell) { read.insert(cell.handle().path()); });
        column.lower->showProperty("levels[450]");
        QTRY_VERIFY(Column::fits(column.lower));
        QVERIFY2(read.size() < 60, qPrintable(QString::number(read.size())));
        read.clear();
        column.upper->refresh();
        column.lower->refresh();
        column.area.grab();
        QVERIFY(read.contains("levels[450]") && !read.contains("power") && read.size() < 15);

        column.strip.levels[10] = 5;
        read.clear();
        column.area.verticalScrollBar()->setValue(column.lower->y() + 200);
        QTRY_VERIFY(read.contains("levels[10]"));
    }
};

IQ_TEST_CLASS(SizedPanelTest);

#include "sizedpaneltest.moc"
