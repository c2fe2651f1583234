#include "widgets/table/sheet.h"

#include <QClipboard>

#include <random>

using namespace inspeqt;

namespace {

/// One thing that a user might do next.
void act(Sheet& sheet, std::mt19937& random)
{
    const auto below = [&](int end) {
        return static_cast<int>(random() % static_cast<unsigned>(end));
    };
    const auto among = [&]<class T>(std::initializer_list<T> all) {
        return all.begin()[below(static_cast<int>(all.size()))];
    };
    const auto point = [&] { return QPoint(below(sheet.view().viewport()->width()), below(150)); };
    const auto held = [&] {
        return among({Qt::NoModifier, Qt::NoModifier, Qt::ShiftModifier, Qt::ControlModifier});
    };
    const int choice = below(100);
    if (QWidget* popup = QApplication::activePopupWidget()) {
        QTest::keyClick(popup->focusWidget() ? popup->focusWidget() : popup,
                        among({Qt::Key_Down, Qt::Key_Return, Qt::Key_Escape}));
    } else if (choice < 20 || !QApplication::focusWidget()) {
        sheet.click(point(), held());
    } else if (choice < 25) {
        QTest::mouseDClick(sheet.view().viewport(), Qt::LeftButton, {}, point());
    } else if (choice < 32) {
        const QPoint end = point();
        sheet.drag(point(), end);
        sheet.release(end);
    } else if (choice < 60) {
        Bench::key(among({Qt::Key_Up, Qt::Key_Down, Qt::Key_Left, Qt::Key_Right, Qt::Key_Tab,
                          Qt::Key_Return, Qt::Key_Escape, Qt::Key_F2, Qt::Key_Space, Qt::Key_Delete,
                          Qt::Key_Insert}),
                   held());
    } else if (choice < 72) {
        Bench::type(among({u"7"_s, u"x"_s, u"("_s}));
    } else if (choice < 88) {
        Bench::key(among({Qt::Key_C, Qt::Key_V, Qt::Key_X, Qt::Key_D, Qt::Key_Z, Qt::Key_A}),
                   Qt::ControlModifier);
    } else if (choice < 91) {
        sheet.grid.sortByColumn(below(12) - 1, among({Qt::AscendingOrder, Qt::DescendingOrder}));
    } else if (choice < 94) {
        sheet.grid.setSearchText(among({u""_s, u""_s, u"o"_s}));
    } else if (choice < 96) {
        sheet.grid.setCategoryFilter(among({QStringList(), QStringList(u"Look"_s)}));
    } else if (choice < 98) {
        sheet.panel.editProperty("title");
    } else {
        sheet.grid.duplicateRows();
    }
    QCoreApplication::processEvents();
}

} // namespace

class RandomHandsTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void whateverIsDoneCanBeUndone_data()
    {
        QTest::addColumn<QString>("array");
        QTest::newRow("a DataTable") << QString();
        QTest::newRow("an array") << u"shelf"_s;
        QTest::newRow("an array behind accessors") << u"stock"_s;
    }
    void whateverIsDoneCanBeUndone()
    {
        QFETCH(QString, array);
        Sheet sheet;
        if (!array.isEmpty())
            sheet.showShop(array.toStdString());
        QGuiApplication::clipboard()->clear();
        const std::string start = sheet.grid.handle("").text();
        std::mt19937 random(
            static_cast<unsigned>(qEnvironmentVariableIntValue("IQ_SEED") + array.size()));
        for (int step = 0; step < 150; ++step)
            act(sheet, random);
        sheet.grid.commitPendingEdit();
        QVERIFY(sheet.stack().count() > 0);
        sheet.stack().setIndex(0);
        QCOMPARE(sheet.grid.handle("").text(), start);
    }
};

IQ_TEST_CLASS(RandomHandsTest);

#include "randomhandstest.moc"
