#include "support/bench.h"
#include "support/dropping.h"
#include "support/types/richsubjects.h"

#include <QFileDialog>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QTemporaryDir>

using namespace rich;

namespace {

QString makeImage(const QTemporaryDir& folder, const QString& name, const QColor& color,
                  int side = 8)
{
    QImage image(side, side, QImage::Format_RGB32);
    image.fill(color);
    return image.save(folder.filePath(name), "PNG") ? folder.filePath(name) : QString();
}

QFileDialog* browse(Bench& bench, std::string_view path)
{
    bench.click(bench.buttonPoint(path));
    return bench.panel.findChild<QFileDialog*>();
}

void chooseIn(QFileDialog& dialog, const QString& name)
{
    QVERIFY(dialog.focusWidget());
    QTest::keyClicks(dialog.focusWidget(), name);
    QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
}

} // namespace

class TextEditorTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs); }

    void aDroppedFileIsStoredRelativeToTheBaseDirectory()
    {
        const QTemporaryDir folder;
        const QTemporaryDir elsewhere;
        Prop prop;
        Bench bench(prop);
        bench.panel.setBaseDirectory(folder.path());
        dropFile(bench, "albedo", makeImage(folder, u"brick wall é.png"_s, Qt::red));
        IQ_COMPARE_TEXT(prop.albedo, "brick wall é.png");
        dropFile(bench, "cache", elsewhere.path());
        IQ_COMPARE_TEXT(prop.cache.generic_string(), elsewhere.path().toStdString());
        QCOMPARE(bench.stack().count(), 2);
    }

    void aDropMustSuitTheProperty()
    {
        const QTemporaryDir folder;
        const QString image = makeImage(folder, u"a.png"_s, Qt::red);
        Prop prop;
        Bench bench(prop);
        dropFile(bench, "mesh", image);
        dropFile(bench, "cache", image);
        dropFile(bench, "albedo", folder.path());
        QCOMPARE(bench.stack().count(), 0);
        dropFile(bench, "mesh", folder.filePath(u"SHIP.GLTF"_s));
        QVERIFY(prop.mesh.ends_with("/SHIP.GLTF"));
    }

    void browsingOffersTheFilterAndStoresTheChoice()
    {
        const QTemporaryDir folder;
        Prop prop;
        Bench bench(prop);
        bench.panel.setBaseDirectory(folder.path());
        QFileDialog* dialog = browse(bench, "mesh");
        QVERIFY(dialog);
        QCOMPARE(dialog->nameFilters(), QStringList{u"Meshes (*.obj *.gltf)"_s});
        chooseIn(*dialog, u"ship.obj"_s);
        IQ_COMPARE_TEXT(prop.mesh, "ship.obj");
        QCOMPARE(bench.stack().count(), 1);
    }

    void aFileDialogWhoseObjectDiesWritesNothing()
    {
        auto prop = std::make_shared<Prop>();
        Bench bench;
        bench.panel.setObject(prop);
        const QPointer<QFileDialog> dialog = browse(bench, "mesh");
        QVERIFY(dialog);
        prop.reset();
        chooseIn(*dialog, u"ship.obj"_s);
        QTRY_VERIFY(!dialog || !dialog->isVisible());
        QCOMPARE(bench.stack().count(), 0);
    }

    void theThumbnailFollowsItsFile()
    {
        const QTemporaryDir folder;
        Prop prop;
        prop.albedo = makeImage(folder, u"a.png"_s, Qt::red).toStdString();
        Bench bench(prop);
        const QRect spot(bench.valuePoint("albedo", 0.04), QSize(1, 1));
        const auto shown = [&] {
            return bench.view().viewport()->grab(spot).toImage().pixelColor(0, 0);
        };
        QTRY_COMPARE(shown(), QColor(Qt::red));
        makeImage(folder, u"a.png"_s, Qt::blue, 300);
        QTRY_COMPARE(shown(), QColor(Qt::blue));
    }

    void linesKeepTheirEndsAndTheirOddCharacters()
    {
        const std::string original = "\xEF\xBB\xBF"
                                     "a\xC2\xA0"
                                     "b\r\nc\xFF\r\nd\xE2\x80\xA8"
                                     "e\n\tf\r\n";
        Prop prop;
        prop.notes = original;
        Bench bench(prop);
        QVERIFY(bench.panel.editProperty("notes"));
        Bench::key(Qt::Key_Return);
        QCOMPARE(bench.stack().count(), 0);

        QVERIFY(bench.panel.editProperty("notes"));
        Bench::key(Qt::Key_Home, Qt::ControlModifier);
        Bench::type(u"x"_s);
        Bench::key(Qt::Key_Return, Qt::ShiftModifier);
        Bench::key(Qt::Key_End, Qt::ControlModifier);
        Bench::type(u"y"_s);
        IQ_COMPARE_TEXT(prop.notes, original);
        Bench::key(Qt::Key_Return);
        IQ_COMPARE_TEXT(prop.notes, "x\r\n" + original + "y");
        QCOMPARE(bench.stack().count(), 1);
    }

    void escapeDropsTypedLines()
    {
        Prop prop;
        Bench bench(prop);
        bench.click(bench.valuePoint("notes"));
        QVERIFY(qobject_cast<QPlainTextEdit*>(QApplication::focusWidget()));
        Bench::type(u"draft"_s);
        Bench::key(Qt::Key_Escape);
        QVERIFY(bench.panel.commitPendingEdit());
        IQ_COMPARE_TEXT(prop.notes, "");
    }

    void typedLinesAreCommittedByTabBySavingAndByANewSelection()
    {
        Prop prop;
        Prop other;
        Bench bench(prop);
        const auto typeNotes = [&](const QString& text) {
            QVERIFY(bench.panel.editProperty("notes"));
            Bench::type(text);
        };
        typeNotes(u"one"_s);
        Bench::key(Qt::Key_Tab);
        IQ_COMPARE_TEXT(prop.notes, "one");
        IQ_COMPARE_TEXT(bench.panel.currentProperty(), "secret");
        typeNotes(u"two"_s);
        QVERIFY(bench.panel.commitPendingEdit());
        IQ_COMPARE_TEXT(prop.notes, "two");
        bench.stack().undo();
        QVERIFY(bench.panel.editProperty("notes"));
        Bench::key(Qt::Key_End);
        Bench::type(u"!"_s);
        bench.select(other);
        IQ_COMPARE_TEXT(prop.notes, "one!");
        IQ_COMPARE_TEXT(other.notes, "");
    }

    void refusedLinesComeBackForCorrection()
    {
        Sign sign;
        Bench bench(sign);
        bench.enter("caption", u"long work"_s);
        QVERIFY(bench.error("caption").contains(u"full stop"_s));
        bench.click(bench.labelPoint("costly"));
        QTRY_VERIFY(!bench.panel.findChild<QPlainTextEdit*>());
        QVERIFY(bench.panel.editProperty("caption"));
        Bench::key(Qt::Key_End);
        Bench::type(u"."_s);
        Bench::key(Qt::Key_Return);
        IQ_COMPARE_TEXT(sign.caption, "long work.");
    }

    void aPasswordIsMaskedEvenIfItIsMultiLine()
    {
        Prop prop;
        Bench bench(prop);
        QVERIFY(!bench.text("secret").contains(u"hunter"_s));
        QVERIFY(bench.panel.editProperty("secret"));
        QVERIFY(Bench::field());
        QCOMPARE(Bench::field()->echoMode(), QLineEdit::Password);
        Bench::type(u"open sesame"_s);
        Bench::key(Qt::Key_Return);
        IQ_COMPARE_TEXT(prop.secret, "open sesame");
    }
};

IQ_TEST_CLASS(TextEditorTest);
#include "texteditortest.moc"
