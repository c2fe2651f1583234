#include "support/bench.h"
#include "support/dropping.h"

#include <QCalendarWidget>
#include <QFileDialog>
#include <QFontDialog>
#include <QMimeData>
#include <QQuaternion>
#include <QTemporaryDir>
#include <QTimeEdit>
#include <QUuid>

using namespace inspeqt;

namespace {

class QtPoster : public QObject
{
    Q_OBJECT
    Q_PROPERTY(QByteArray bytes MEMBER bytes)
    Q_PROPERTY(QChar letter MEMBER letter)
    Q_PROPERTY(QUrl url MEMBER url)
    Q_PROPERTY(QUuid id MEMBER id)
    Q_PROPERTY(QKeySequence keys MEMBER keys)
    Q_PROPERTY(QLocale locale MEMBER locale)
    Q_PROPERTY(QDate date MEMBER date)
    Q_PROPERTY(QDateTime moment MEMBER moment)
    Q_PROPERTY(QColor color MEMBER color)
    Q_PROPERTY(QBrush brush MEMBER brush)
    Q_PROPERTY(QFont font MEMBER font)
    Q_PROPERTY(QRect rect MEMBER rect)
    Q_PROPERTY(QQuaternion turn MEMBER turn)
    Q_PROPERTY(QImage image MEMBER image)

public:
    QByteArray bytes = QByteArray::fromHex("00ff");
    QChar letter = u'a';
    QUrl url;
    QUuid id;
    QKeySequence keys;
    QLocale locale = QLocale::c();
    QDate date = {2024, 2, 28};
    QDateTime moment = QDateTime::fromString(u"2024-02-28T13:05:00+02:00"_s, Qt::ISODate);
    QColor color;
    QBrush brush = Qt::red;
    QFont font;
    QRect rect = {1, 2, 30, 40};
    QQuaternion turn;
    QImage image;
};

template <class Control>
Control* inPopup()
{
    const QWidget* popup = QApplication::activePopupWidget();
    return popup ? popup->findChild<Control*>() : nullptr;
}

QImage filled(const QColor& color)
{
    QImage image(200, 100, QImage::Format_RGB32);
    image.fill(color);
    return image;
}

bool shows(Bench& bench, std::string_view path, const QColor& color)
{
    const QRect cell = bench.view().visualRect(bench.row(path).siblingAtColumn(1));
    const QImage picture = bench.view().viewport()->grab(cell).toImage();
    for (int x = 0; x < picture.width(); ++x) {
        if (picture.pixelColor(x, picture.height() / 2) == color)
            return true;
    }
    return false;
}

} // namespace

class QtValueTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs); }

    void binaryBytesAreTypedInHexadecimal()
    {
        QtPoster poster;
        Bench bench(poster);
        bench.enter("bytes", u"0 1f"_s);
        QVERIFY(bench.error("bytes").contains(u"two hexadecimal digits"));
        Bench::key(Qt::Key_Escape);
        bench.enter("bytes", u"01 FE"_s);
        QCOMPARE(poster.bytes, QByteArray::fromHex("01fe"));
        bench.click(bench.buttonPoint("bytes"));
        bench.enter("bytes", u"01"_s);
        QCOMPARE(poster.bytes, "01");
    }

    void aCharacterIsOneLetter()
    {
        QtPoster poster;
        Bench bench(poster);
        bench.enter("letter", u"xy"_s);
        QCOMPARE(poster.letter, u'a');
        Bench::key(Qt::Key_Backspace);
        Bench::key(Qt::Key_Return);
        QCOMPARE(poster.letter, u'x');
    }

    void aRegionsRowFollowsItsBounds()
    {
        QWidget widget;
        QWidget child(&widget);
        child.show();
        Bench bench(widget);
        const auto picture = [&] {
            const QRect row =
                bench.view().visualRect(bench.row("childrenRegion").siblingAtColumn(1));
            return bench.view().viewport()->grab(row).toImage();
        };
        const QImage before = picture();
        QCOMPARE(picture(), before);
        child.resize(12, 34);
        QVERIFY(picture() != before);
    }

    void aBadDateStaysInItsField()
    {
        QtPoster poster;
        Bench bench(poster);
        bench.enter("date", u"2023-02-29"_s);
        QVERIFY(Bench::field());
        QCOMPARE(Bench::field()->text(), u"2023-02-29"_s);
        QCOMPARE(poster.date, QDate(2024, 2, 28));
    }

    void theCalendarPreviewsAndEscapeTakesItBack()
    {
        QtPoster poster;
        Bench bench(poster);
        for (const Qt::Key last : {Qt::Key_Escape, Qt::Key_Return}) {
            QCOMPARE(poster.date, QDate(2024, 2, 28));
            bench.click(bench.buttonPoint("date"));
            QVERIFY(inPopup<QCalendarWidget>());
            Bench::key(Qt::Key_Right);
            QCOMPARE(poster.date, QDate(2024, 2, 29));
            Bench::key(last);
            QVERIFY(!QApplication::activePopupWidget());
        }
        QCOMPARE(poster.date, QDate(2024, 2, 29));
        QCOMPARE(bench.stack().count(), 1);
    }

    void aPickedTimeKeepsEachObjectsDayAndZone()
    {
        QtPoster a;
        QtPoster b;
        b.moment = QDateTime::fromString(u"2001-01-01T00:00:00Z"_s, Qt::ISODate);
        Bench bench(a, b);
        bench.click(bench.buttonPoint("moment"));
        QVERIFY(inPopup<QTimeEdit>());
        inPopup<QTimeEdit>()->setFocus();
        Bench::key(Qt::Key_Up);
        Bench::key(Qt::Key_Return);
        QCOMPARE(a.moment.toString(Qt::ISODate), u"2024-02-28T14:05:00+02:00"_s);
        QCOMPARE(b.moment.toString(Qt::ISODate), u"2001-01-01T14:05:00Z"_s);
        QCOMPARE(bench.stack().count(), 1);
    }

    void eachObjectGetsAnIdentifierOfItsOwn()
    {
        QtPoster a;
        QtPoster b;
        Bench bench(a, b);
        bench.click(bench.buttonPoint("id"));
        QVERIFY(!a.id.isNull() && !b.id.isNull() && a.id != b.id);
    }

    void aShortcutIsRecordedOrTyped()
    {
        QtPoster poster;
        Bench bench(poster);
        bench.click(bench.buttonPoint("keys"));
        Bench::key(Qt::Key_K, Qt::ControlModifier);
        QTRY_VERIFY(!QApplication::activePopupWidget());
        QCOMPARE(poster.keys, QKeySequence(Qt::CTRL | Qt::Key_K));
        QCOMPARE(bench.stack().count(), 1);

        bench.click(bench.buttonPoint("keys"));
        Bench::key(Qt::Key_J);
        Bench::key(Qt::Key_Escape);
        QCOMPARE(poster.keys, QKeySequence(Qt::CTRL | Qt::Key_K));
        bench.enter("keys", u"Alt+F5"_s);
        QCOMPARE(poster.keys, QKeySequence(Qt::ALT | Qt::Key_F5));
    }

    void aLocaleIsFoundByNameAndKeepsItsNumberOptions()
    {
        QtPoster poster;
        poster.locale.setNumberOptions(QLocale::RejectGroupSeparator);
        Bench bench(poster);
        bench.enter("locale", u"de_AT"_s);
        QCOMPARE(poster.locale.name(), u"de_AT"_s);
        QCOMPARE(poster.locale.numberOptions(), QLocale::RejectGroupSeparator);
    }

    void anInvalidColorIsNotBlackButCanBecomeIt()
    {
        QtPoster poster;
        Bench bench(poster);
        QVERIFY(!shows(bench, "color", Qt::black));
        bench.enter("color", u"black"_s);
        QCOMPARE(poster.color, QColor(Qt::black));
        bench.stack().undo();
        QVERIFY(!poster.color.isValid());
    }

    void aSolidBrushIsEditedAsItsColor()
    {
        QtPoster poster;
        Bench bench(poster);
        QVERIFY(shows(bench, "brush", Qt::red));
        bench.enter("brush", u"#00ff0080"_s);
        QCOMPARE(poster.brush, QBrush(QColor(0, 255, 0, 128)));
    }

    void aFontsSizeIsTypedInItsOwnUnit()
    {
        QtPoster poster;
        Bench bench(poster);
        bench.enter("font", u"10.5"_s);
        QCOMPARE(poster.font.pointSizeF(), 10.5);
        poster.font.setPixelSize(12);
        bench.enter("font", u"20"_s);
        QCOMPARE(poster.font.pixelSize(), 20);
    }

    void theFontDialogChangesOnlyWhatWasChosen()
    {
        QtPoster a;
        QtPoster b;
        a.font.setFamily(u"Not Installed"_s);
        b.font.setPointSize(31);
        Bench bench(a, b);
        bench.click(bench.buttonPoint("font"));
        auto* dialog = bench.panel.findChild<QFontDialog*>();
        QVERIFY(dialog);
        QFont chosen = dialog->currentFont();
        chosen.setUnderline(true);
        dialog->setCurrentFont(chosen);
        dialog->accept();
        QVERIFY(a.font.underline() && b.font.underline());
        QCOMPARE(a.font.family(), u"Not Installed"_s);
        QCOMPARE(b.font.pointSize(), 31);
        QCOMPARE(bench.stack().count(), 1);
    }

    void rectanglesAndRotationsAreRowsOfNumbers()
    {
        QtPoster poster;
        Bench bench(poster);
        bench.enter("rect", u"5"_s);
        QCOMPARE(poster.rect, QRect(5, 2, 30, 40));
        bench.enter("turn", u"90"_s);
        QVERIFY(qFuzzyCompare(poster.turn, QQuaternion::fromAxisAndAngle(1, 0, 0, 90)));
    }

    void aWidgetsPolicyAndCursorAreChosenInTheirRows()
    {
        QWidget widget;
        Bench bench(widget);
        bench.click(bench.valuePoint("sizePolicy", 0.75));
        Bench::clickChoice(u"Fixed"_s);
        QCOMPARE(widget.sizePolicy(), QSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed));
        bench.click(bench.valuePoint("cursor"));
        Bench::clickChoice(u"Wait Cursor"_s);
        QCOMPARE(widget.cursor().shape(), Qt::WaitCursor);
    }

    void aDroppedFileBecomesAUrl()
    {
        QtPoster poster;
        Bench bench(poster);
        dropFile(bench, "url", u"/notes/a b.txt"_s);
        QCOMPARE(poster.url, QUrl::fromLocalFile(u"/notes/a b.txt"_s));
    }

    void anImageIsPreviewedReplacedClearedAndRestored()
    {
        const QTemporaryDir folder;
        QVERIFY(filled(Qt::blue).save(folder.filePath(u"blue.png"_s)));
        QtPoster poster;
        poster.image = filled(Qt::green);
        Bench bench(poster);
        QVERIFY(shows(bench, "image", Qt::green));
        dropFile(bench, "image", folder.filePath(u"blue.png"_s));
        QVERIFY(shows(bench, "image", Qt::blue));
        bench.click(bench.buttonPoint("image"));
        QVERIFY(poster.image.isNull());
        bench.stack().setIndex(0);
        QCOMPARE(poster.image, filled(Qt::green));
    }

    void aFileThatIsNoImageIsNamedAndChangesNothing()
    {
        const QTemporaryDir folder;
        QFile file(folder.filePath(u"empty.png"_s));
        QVERIFY(file.open(QIODevice::WriteOnly));
        QtPoster poster;
        poster.image = filled(Qt::green);
        Bench bench(poster);
        dropFile(bench, "image", file.fileName());
        QVERIFY(bench.error("image").startsWith(u"empty.png cannot be read"));
        QCOMPARE(poster.image, filled(Qt::green));
    }

    void anIconIsChosenFromAFile()
    {
        const QTemporaryDir folder;
        QVERIFY(filled(Qt::blue).save(folder.filePath(u"blue.png"_s)));
        QWidget widget;
        Bench bench(widget);
        bench.panel.setBaseDirectory(folder.path());
        QVERIFY(bench.panel.editProperty("windowIcon"));
        const auto* dialog = bench.panel.findChild<QFileDialog*>();
        QVERIFY(dialog && dialog->focusWidget());
        QTest::keyClicks(dialog->focusWidget(), u"blue.png"_s);
        QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
        QCOMPARE(widget.windowIcon().availableSizes(), QList{QSize(200, 100)});
        QVERIFY(shows(bench, "windowIcon", Qt::blue));
    }
};

IQ_TEST_CLASS(QtValueTest);

#include "qtvaluetest.moc"
