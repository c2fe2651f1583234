#include "widgets/styling/desk.h"

#include <inspeqt/editorregistry.h>

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QCalendarWidget>
#include <QDateTime>
#include <QFile>
#include <QHeaderView>
#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QScrollBar>

using namespace inspeqt;
using namespace styling;

namespace {

const QString classSheet =
    u"QMainWindow{background:#222} QLabel{color:#fff} QLineEdit{background:#111;color:#eee}"_s;

/// Null if the package is neither unpacked nor installed. Its pictures are left out, since they are
/// in a resource for Python.
QString qdarkstyle(const QString& variant)
{
    for (const QString& root : {QStringLiteral(IQ_UNPACKED_PACKAGES), QString()}) {
        QFile file(
            u"%1/usr/lib/python3/dist-packages/qdarkstyle/%2/%2style.qss"_s.arg(root, variant));
        if (file.open(QIODevice::ReadOnly))
            return QString::fromUtf8(file.readAll())
                .replace(QRegularExpression(u"url\\([^)]*\\)"_s), u"none"_s);
    }
    return {};
}

/// Each sheet, with the colour that the rows must get; none for the palette's.
void addSheets()
{
    QTest::addColumn<QString>("sheet");
    QTest::addColumn<QString>("ground");
    QTest::addColumn<bool>("isOnApplication");
    QTest::addColumn<bool>("isLate");
    int sheetCount = 0;
    const auto add = [&](const char* name, const QString& sheet, const char* ground) {
        ++sheetCount;
        for (const bool isOnApplication : {true, false}) {
            for (const bool isLate : {false, true}) {
                // The first sheets are set in all four ways, and the others in two.
                if (sheetCount > 2 && isOnApplication == isLate)
                    continue;
                QTest::addRow("%s %s %s", name, isOnApplication ? "app" : "parent",
                              isLate ? "late" : "early")
                    << sheet << QString::fromLatin1(ground) << isOnApplication << isLate;
            }
        }
    };
    add("classes", classSheet, "#222222");
    add("qdark", qdarkstyle(u"dark"_s), "#19232d");
    add("qlight", qdarkstyle(u"light"_s), "#fafafa");
    add("widget", u"QWidget{background:#303438;color:#ddd}"_s, "#303438");
    add("star",
        u"*{background:#402030;color:#fde;padding:5px;margin:2px;border:2px solid red;font-size:15px}"_s,
        "#402030");
    add("padded",
        u"QLineEdit{padding:8px;border:2px solid blue;min-height:30px;font-size:22px}"
        "QTreeView::item,QListView::item,QHeaderView::section{padding:12px}"
        "QPushButton,QToolButton{min-width:120px} QMenu{background:#000;color:#fff}"
        "QScrollBar{width:30px;background:#f00} QAbstractItemView{border:5px solid green}"_s,
        "");
    add("text", u"QWidget{color:#eee}"_s, "");
    add("ground", u"QWidget{background:#202020}"_s, "#202020");
    add("whitefields", u"QMainWindow{background:#222} QLineEdit{background:#fff;color:#000}"_s,
        "#222222");
    add("gradient",
        u"QMainWindow{background:qlineargradient(x1:0,y1:0,x2:0,y2:1,stop:0 #202040,stop:1 "
        u"#404060)}"
        "QLabel{color:#fff} QLineEdit,QTreeView{background:transparent}"_s,
        "#303050");
}

void setSheet(Desk& desk, const QString& sheet)
{
    QFETCH(const bool, isOnApplication);
    if (isOnApplication)
        qApp->setStyleSheet(sheet);
    else
        desk.window.setStyleSheet(sheet);
    Desk::settle();
}

/// Shows the desk under the sheet of the current data row. False if that sheet is absent.
bool showStyled(Desk& desk)
{
    QFETCH(const QString, sheet);
    QFETCH(const bool, isLate);
    if (isLate)
        desk.show();
    setSheet(desk, sheet);
    desk.show();
    return !sheet.isNull();
}

QLineEdit& searchOf(const QWidget& owner)
{
    return *owner.findChild<QLineEdit*>(QString(), Qt::FindDirectChildrenOnly);
}

QImage insideOf(const QWidget& widget)
{
    return pixelsOf(widget, widget.rect() - QMargins(3, 3, 3, 3));
}

void checkBars(const QWidget& owner, const QColor& ground)
{
    QCOMPARE(groundOf(pixelsOf(owner, {0, 0, owner.width(), 4})), ground);
    for (const QLabel* label : owner.findChildren<QLabel*>()) {
        if (label->isVisible() && !label->text().isEmpty()) {
            QCOMPARE(groundOf(pixelsOf(*label)), ground);
            IQ_VERIFY_LEGIBLE(pixelsOf(*label));
        }
    }
    for (const QAbstractButton* button : owner.findChildren<QAbstractButton*>()) {
        if (button->isVisible() && button->isEnabled() && !button->text().isEmpty())
            IQ_VERIFY_LEGIBLE(insideOf(*button));
    }
    QLineEdit& search = searchOf(owner);
    const int unit = owner.fontMetrics().height();
    QVERIFY(search.height() < 2 * unit);
    IQ_VERIFY_LEGIBLE(pixelsOf(search, {5, 4, unit, search.height() - 8}));
    search.setText(u"Hall"_s);
    keepGrab(search, u"search"_s);
    IQ_VERIFY_LEGIBLE(pixelsOf(search, {2 * unit, 4, unit, search.height() - 8}));
    search.clear();
    Desk::settle();
}

void checkField(const QWidget& viewport, const QRect& cell)
{
    QLineEdit* field = Bench::field();
    QVERIFY(field && field->parent() == &viewport);
    Desk::settle();
    QVERIFY(cell.contains(field->geometry()));
    QVERIFY(field->fontMetrics().height() <= field->height());
    Bench::type(u"Porch"_s);
    IQ_VERIFY_LEGIBLE(pixelsOf(*field, {2, 2, field->cursorPosition() * 4, field->height() - 4}));
    keepGrab(*viewport.window(), u"typing"_s);
    Bench::key(Qt::Key_Escape);
}

} // namespace

#define IQ_SHOW_STYLED(desk)                                                                       \
    if (!showStyled(desk))                                                                         \
    QSKIP("python3-qdarkstyle is absent")

class StyleSheetTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void barsAndRowsTakeTheHostsColors_data() { addSheets(); }
    void barsAndRowsTakeTheHostsColors()
    {
        QFETCH(const QString, ground);
        Desk desk;
        IQ_SHOW_STYLED(desk);
        const QWidget& rows = *desk.view().viewport();
        const QColor wanted =
            ground.isEmpty() ? QApplication::palette().window().color() : QColor(ground);
        const QRect label = desk.cell("power", 0);
        desk.cell("name", 0);
        keepGrab(desk.window, u"window"_s);
        QCOMPARE(groundOf(pixelsOf(rows, label)), wanted);
        QCOMPARE(rows.geometry().topLeft(), QPoint());
        checkBars(*desk.panel, wanted);
        checkBars(*desk.table, wanted);
        const int unit = desk.view().fontMetrics().height();
        for (const char* path : {"name", "power", "beam", "notes", "serial"}) {
            IQ_VERIFY_LEGIBLE(pixelsOf(rows, desk.cell(path, 0) - QMargins(4, 0, 0, 0)));
            const QPoint corner = desk.cell(path, 1).topLeft();
            IQ_VERIFY_LEGIBLE(pixelsOf(rows, {corner + QPoint(6, 6), QSize(3 * unit, unit)}));
        }
        for (const char* path : {"isBaked", "samples", "serial"}) {
            const QRect row = desk.cell(path, 0) | desk.cell(path, 1);
            IQ_VERIFY_LEGIBLE(pixelsOf(rows, row - QMargins(4, row.height() - unit, 4, 0)));
        }
    }

    void theGridIsLegible_data() { addSheets(); }
    void theGridIsLegible()
    {
        Desk desk;
        IQ_SHOW_STYLED(desk);
        QTableView& grid = desk.grid();
        IQ_VERIFY_LEGIBLE(insideOf(*grid.horizontalHeader()));
        for (int column = 0; column < 3; ++column) {
            const QRect cell = grid.visualRect(grid.model()->index(1, column));
            IQ_VERIFY_LEGIBLE(pixelsOf(*grid.viewport(), cell - QMargins(3, 3, 3, 3)));
        }
        for (const QScrollBar* bar : {grid.verticalScrollBar(), grid.horizontalScrollBar()}) {
            QVERIFY(bar->isVisible());
            QVERIFY(std::min(bar->width(), bar->height()) < grid.fontMetrics().height());
            QVERIFY(contrastIn(pixelsOf(*bar)) > 1.5);
        }
        QVERIFY(desk.table->editCell("[1].name"));
        checkField(*grid.viewport(), grid.visualRect(grid.currentIndex()));
    }

    void fieldsStayInTheirRows_data() { addSheets(); }
    void fieldsStayInTheirRows()
    {
        Desk desk;
        IQ_SHOW_STYLED(desk);
        const QRect name = desk.cell("name", 1);
        QVERIFY(desk.panel->editProperty("name"));
        checkField(*desk.view().viewport(), name);

        QVERIFY(desk.panel->editProperty("notes"));
        Desk::settle();
        auto* box = qobject_cast<QPlainTextEdit*>(QApplication::focusWidget());
        QVERIFY(box);
        Bench::type(u"Porch"_s);
        keepGrab(desk.window, u"notes"_s);
        IQ_VERIFY_LEGIBLE(pixelsOf(*box->viewport(), {0, 0, 20, box->fontMetrics().height()}));
        QVERIFY(desk.view()
                    .visualRect(desk.view().currentIndex().siblingAtColumn(1))
                    .contains(box->geometry()));
    }

    void aListShowsEveryChoice_data() { addSheets(); }
    void aListShowsEveryChoice()
    {
        Desk desk;
        IQ_SHOW_STYLED(desk);
        QVERIFY(desk.panel->editProperty("beam"));
        Desk::settle();
        QWidget* popup = QApplication::activePopupWidget();
        QVERIFY(popup);
        keepGrab(*popup, u"list"_s);
        const QListWidget& list = *popup->findChild<QListWidget*>();
        QCOMPARE(list.count(), 3);
        for (int line = 0; line < list.count(); ++line) {
            const QRect rect = list.visualItemRect(list.item(line));
            QVERIFY(list.viewport()->rect().contains(rect));
            IQ_VERIFY_LEGIBLE(pixelsOf(*list.viewport(), rect));
        }
        auto& search = *popup->findChild<QLineEdit*>();
        QCOMPARE(search.height(), 0);
        QTest::keyClicks(&search, u"las"_s);
        Desk::settle();
        keepGrab(*popup, u"narrowed"_s);
        IQ_VERIFY_LEGIBLE(insideOf(search));
        QTest::keyClick(&search, Qt::Key_Return);
        QCOMPARE(desk.lamp.beam, Beam::Laser);
    }

    void theColorPickerIsLegible_data() { addSheets(); }
    void theColorPickerIsLegible()
    {
        Desk desk;
        IQ_SHOW_STYLED(desk);
        const QRect cell = desk.cell("tint", 1);
        QTest::mouseClick(desk.view().viewport(), Qt::LeftButton, {},
                          {cell.left() + 12, cell.center().y()});
        Desk::settle();
        QWidget* popup = QApplication::activePopupWidget();
        QVERIFY(popup);
        keepGrab(*popup, u"picker"_s);
        const QLineEdit& hex = *popup->findChild<QLineEdit*>();
        IQ_VERIFY_LEGIBLE(insideOf(hex));
        QVERIFY(hex.height() >= hex.fontMetrics().height());
        for (const QAbstractButton* button : popup->findChildren<QAbstractButton*>()) {
            QVERIFY(!button->geometry().intersects(hex.geometry()));
            if (!button->text().isEmpty())
                IQ_VERIFY_LEGIBLE(insideOf(*button));
        }
    }

    void removingTheSheetLeavesNoTrace_data() { addSheets(); }
    void removingTheSheetLeavesNoTrace()
    {
        const auto look = [](Desk& desk) {
            desk.view().setFocus();
            Desk::settle();
            return desk.window.grab().toImage();
        };
        QImage plain;
        {
            Desk desk;
            desk.show();
            plain = look(desk);
            keepGrab(desk.window, u"plain"_s);
        }
        Desk desk;
        IQ_SHOW_STYLED(desk);
        setSheet(desk, {});
        const QImage after = look(desk);
        keepGrab(desk.window, u"removed"_s);
        QCOMPARE(after, plain);
    }

    void aPendingEditIsMarked_data() { addSheets(); }
    void aPendingEditIsMarked()
    {
        std::vector<EditRequest> requests;
        Desk desk;
        IQ_SHOW_STYLED(desk);
        desk.panel->setEditHandler([&](const EditRequest& request) {
            requests.push_back(request);
            return EditAnswer::later();
        });
        const QRect cell = desk.cell("name", 1);
        const QRect edge(cell.left() + 8, cell.bottom() - 5, 60, 6);
        const QImage before = pixelsOf(*desk.view().viewport(), edge);
        QVERIFY(desk.panel->editProperty("name"));
        Bench::type(u"Porch"_s);
        Bench::key(Qt::Key_Return);
        Desk::settle();
        keepGrab(desk.window, u"pending"_s);
        const QImage after = pixelsOf(*desk.view().viewport(), edge);
        QVERIFY(after != before);
        QVERIFY(contrastIn(after) > 1.6);
    }

    void theHostsOwnEditorStaysInItsRow_data() { addSheets(); }
    void theHostsOwnEditorStaysInItsRow()
    {
        Desk desk;
        desk.panel->editors().addForType(typeOf<float>(), [](EditorCell& cell) {
            cell.addWidget([](const EditorContext&) { return new QLineEdit(u"40"_s); });
        });
        IQ_SHOW_STYLED(desk);
        const QRect cell = desk.cell("power", 1);
        const QLineEdit* editor = desk.view().viewport()->findChild<QLineEdit*>();
        QVERIFY(editor);
        keepGrab(desk.window, u"own"_s);
        QVERIFY(cell.contains(editor->geometry()));
    }

    void theCalendarIsLegible()
    {
        for (const QString& sheet : {classSheet, qdarkstyle(u"dark"_s)}) {
            QObject event;
            event.setProperty("start", QDateTime(QDate(2020, 5, 17), QTime(9, 30)));
            Bench bench;
            bench.panel.setObject(&event);
            bench.panel.setStyleSheet(sheet);
            Desk::settle();
            bench.click(bench.buttonPoint("start"));
            Desk::settle();
            QWidget* popup = QApplication::activePopupWidget();
            QVERIFY(popup && popup->findChild<QCalendarWidget*>());
            keepGrab(*popup, u"calendar%1"_s.arg(sheet.size()));
            const QTableView& days = *popup->findChild<QTableView*>();
            IQ_VERIFY_LEGIBLE(insideOf(days));
            QVERIFY(days.verticalHeader()->length() <= days.viewport()->height());
            IQ_VERIFY_LEGIBLE(insideOf(
                *popup->findChild<QAbstractSpinBox*>(QString(), Qt::FindDirectChildrenOnly)));
        }
    }

    void aDisabledPanelKeepsTheHostsColors()
    {
        Desk desk;
        qApp->setStyleSheet(classSheet);
        desk.show();
        const QRect label = desk.cell("power", 0);
        desk.cell("name", 0);
        const double enabled = contrastIn(pixelsOf(*desk.view().viewport(), label));
        desk.window.centralWidget()->setEnabled(false);
        Desk::settle();
        keepGrab(desk.window, u"disabled"_s);
        const QImage disabled = pixelsOf(*desk.view().viewport(), label);
        QCOMPARE(groundOf(disabled), QColor(0x22, 0x22, 0x22));
        QVERIFY(contrastIn(disabled) > 2 && contrastIn(disabled) < enabled);
    }

    void oneSheetReplacesAnotherWhileTyping()
    {
        Desk desk;
        qApp->setStyleSheet(classSheet);
        desk.show();
        QVERIFY(desk.panel->editProperty("name"));
        Bench::type(u"Porch"_s);
        qApp->setStyleSheet(
            u"QMainWindow{background:#fed} QLineEdit{background:#ffe;min-height:40px}"_s);
        Desk::settle();
        QCOMPARE(groundOf(pixelsOf(*Bench::field())), QColor(0xFF, 0xFF, 0xEE));
        QVERIFY(Bench::field()->height() < 40);
        Bench::key(Qt::Key_Return);
        QCOMPARE(desk.lamp.name, "Porch");
    }

    void aHiddenPanelFollowsTheSheet()
    {
        Desk desk;
        desk.window.setStyleSheet(classSheet);
        desk.show();
        desk.window.hide();
        desk.window.setStyleSheet(u"QMainWindow{background:#fed}"_s);
        desk.show();
        QCOMPARE(groundOf(pixelsOf(*desk.panel)), QColor(0xFF, 0xEE, 0xDD));
    }

    void aPanelFollowsItsNewParent()
    {
        Desk desk;
        desk.show();
        QMainWindow dark;
        dark.setStyleSheet(classSheet);
        dark.setCentralWidget(desk.panel);
        QCOMPARE(dark.grab().toImage().pixelColor(2, 2), QColor(0x22, 0x22, 0x22));
    }

    void aPanelThatIsAWindowTakesTheColorOfMainWindows()
    {
        const Desk remover;
        qApp->setStyleSheet(classSheet);
        Lamp lamp;
        const Bench bench(lamp);
        QCOMPARE(groundOf(pixelsOf(bench.panel)), QColor(0x22, 0x22, 0x22));
    }

    void theDocumentedSelectorsChooseTheColors()
    {
        Desk desk;
        desk.window.setStyleSheet(
            u"inspeqt--Inspector, inspeqt--TableEditor {"
            "    background: #20242c; color: #e8e8e8;"
            "    selection-background-color: #c06000; selection-color: white }"
            "inspeqt--Inspector QLineEdit { background: #101218; color: #ffe0a0 }"
            "QLabel#inspeqtError { color: #ff80c0 }"
            "QLabel#inspeqtWarning { color: #e0e000 }"
            "inspeqt--Inspector, inspeqt--Inspector * { font-size: 20px }"_s);
        desk.window.resize(1000, 1100);
        desk.show();
        keepGrab(desk.window, u"selectors"_s);
        QCOMPARE(desk.view().font().pixelSize(), 20);
        QCOMPARE(groundOf(pixelsOf(*desk.table, {0, 0, 100, 4})), QColor(0x20, 0x24, 0x2C));
        const std::map<QRgb, int> colors = histogramOf(pixelsOf(desk.view()));
        for (const QRgb color : {0xFF20242CU, 0xFFE8E8E8U, 0xFFC06000U, 0xFF101218U, 0xFFFFE0A0U,
                                 0xFFFF80C0U, 0xFFE0E000U})
            QVERIFY2(colors.contains(color), qPrintable(QColor(color).name()));
    }
};

IQ_TEST_CLASS(StyleSheetTest);

#include "stylesheettest.moc"
