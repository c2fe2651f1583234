#include "hands.h"
#include "settings_dialog/clockwindow.h"

#include <QLabel>
#include <QListWidget>
#include <QPointer>
#include <QTemporaryDir>

namespace {

/// The clock, with its dialog open.
struct Desk
{
    Desk()
    {
        clock.show();
        QTRY_COMPARE(QApplication::activeWindow(), &clock);
        clock.showSettings();
        QTRY_COMPARE(QApplication::activeWindow(), &dialog);
    }

    QListWidgetItem* category(const QString& name) const
    {
        return dialog.findChild<QListWidget*>()->findItems(name, Qt::MatchExactly).value(0);
    }
    void choose(const QString& name) const
    {
        const QListWidget* list = category(name)->listWidget();
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualItemRect(category(name)).center());
    }
    bool isMarked(std::string_view path) const
    {
        return hands.row(path).data(inspeqt::Inspector::ChangedRole).toBool();
    }
    QString status() const
    {
        return dialog.findChild<QLabel*>({}, Qt::FindDirectChildrenOnly)->text();
    }
    void undoInTheClock()
    {
        clock.activateWindow();
        QTRY_COMPARE(QApplication::activeWindow(), &clock);
        QTest::keyClick(&clock, Qt::Key_Z, Qt::ControlModifier);
    }

    QTemporaryDir folder;
    QString file = folder.filePath(u"new/settings.json"_s);
    desk::ClockWindow clock{file};
    const desk::Settings& settings = clock.settings();
    QDialog& dialog = *clock.findChild<QDialog*>();
    Hands hands{dialog};
};

} // namespace

class SettingsDialogTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void theListChoosesTheCategory()
    {
        const Desk desk;
        desk.choose(u"World"_s);
        QVERIFY(desk.hands.row("cities").isValid());
        QVERIFY(!desk.hands.row("size").isValid());
        desk.choose(u"All"_s);
        QVERIFY(desk.hands.row("size").isValid());
    }

    void anEditIsMarkedAndWaitsForApply()
    {
        const Desk desk;
        desk.hands.enter("cities[1].name", u"Mombasa"_s);
        QVERIFY(desk.dialog.isVisible());
        QVERIFY(desk.isMarked("cities[1].name") && !desk.isMarked("cities[0].name"));
        QVERIFY(desk.category(u"World"_s)->font().bold());
        QVERIFY(!desk.category(u"Face"_s)->font().bold());
        QCOMPARE(desk.settings.cities[1].name, u"Nairobi"_s);

        desk.hands.clickButton(u"Apply"_s);
        QCOMPARE(desk.settings.cities[1].name, u"Mombasa"_s);
        QVERIFY(!desk.isMarked("cities[1].name"));
        QVERIFY(!desk.category(u"World"_s)->font().bold());
    }

    void typingTheOldValueTakesTheMarkAway()
    {
        const Desk desk;
        desk.hands.enter("size", u"200"_s);
        desk.hands.enter("size", u"180"_s);
        QVERIFY(!desk.isMarked("size"));
        QCOMPARE(desk.status(), QString());
    }

    void oneUndoTakesBackAllOfAnApply()
    {
        Desk desk;
        desk.hands.enter("size", u"200"_s);
        IQ_VERIFY_OK(desk.hands.panel().handle("cities").remove(0));
        desk.hands.type("cities[0].name", u"Mombasa"_s);
        desk.hands.clickButton(u"Apply"_s);
        QCOMPARE(desk.settings.size, 200);
        QCOMPARE(desk.settings.cities[0].name, u"Mombasa"_s);

        desk.undoInTheClock();
        QCOMPARE(desk.settings.size, 180);
        QCOMPARE(desk.settings.cities.size(), 3U);
        QCOMPARE(desk.hands.text("cities[1].name"), u"Nairobi"_s);
        QVERIFY(!desk.isMarked("size"));
    }

    void changesFromElsewhereArePulledAndKept()
    {
        Desk desk;
        desk.hands.enter("size", u"200"_s);
        desk.hands.type("cities[0].name", u"Por"_s);
        QTest::mouseDClick(&desk.clock, Qt::LeftButton);
        Bench::type(u"to"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(desk.hands.text("style"), u"Digital"_s);
        QVERIFY(!desk.isMarked("style") && desk.isMarked("size"));

        desk.hands.clickButton(u"Apply"_s);
        QCOMPARE(desk.settings.cities[0].name, u"Porto"_s);
        desk.undoInTheClock();
        QCOMPARE(desk.settings.size, 180);
        QCOMPARE(desk.settings.style, desk::Style::Digital);
    }

    void aRefusedApplyWritesNothingAndKeepsTheEdits()
    {
        const Desk desk;
        const QString picture = desk.folder.filePath(u"dial.png"_s);
        QVERIFY(desk.dialog.grab().save(picture));
        desk.hands.enter("size", u"200"_s);
        desk.hands.enter("picture", picture);
        QVERIFY(QFile::remove(picture));
        desk.choose(u"Face"_s);
        desk.hands.clickButton(u"OK"_s);

        QVERIFY(desk.dialog.isVisible());
        QVERIFY2(desk.status().startsWith(u"picture: "), qPrintable(desk.status()));
        IQ_COMPARE_TEXT(desk.hands.panel().currentProperty(), "picture");
        QCOMPARE(desk.settings.size, 180);
        QVERIFY(desk.isMarked("size") && desk.isMarked("picture"));
    }

    void textThatIsRefusedKeepsTheDialogOpen()
    {
        const Desk desk;
        desk.hands.type("size", u"big"_s);
        desk.hands.clickButton(u"OK"_s);
        QVERIFY(desk.dialog.isVisible());
        QVERIFY(!desk.hands.row("size").data(inspeqt::Inspector::ErrorRole).toString().isEmpty());
    }

    void revertDropsEditsAndTheOpenEditor_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::newRow("good") << u"300"_s;
        QTest::newRow("refused") << u"big"_s;
    }
    void revertDropsEditsAndTheOpenEditor()
    {
        QFETCH(QString, typed);
        const Desk desk;
        desk.hands.enter("cities[0].name", u"Porto"_s);
        desk.hands.type("size", typed);
        desk.hands.clickButton(u"Revert"_s);
        QVERIFY(!Bench::field());
        QCOMPARE(desk.hands.text("size"), u"180 px"_s);
        QCOMPARE(desk.hands.row("size").data(inspeqt::Inspector::ErrorRole).toString(), QString());

        desk.hands.view().setFocus();
        Bench::key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(desk.hands.text("cities[0].name"), u"Lisbon"_s);
        desk.hands.clickButton(u"Apply"_s);
        QVERIFY(!QFile::exists(desk.file));
    }

    void escapeLeavesTheFieldAndThenTheDialog()
    {
        const Desk desk;
        desk.hands.enter("size", u"200"_s);
        desk.hands.type("size", u"300"_s);
        Bench::key(Qt::Key_Escape);
        QVERIFY(desk.dialog.isVisible());
        Bench::key(Qt::Key_Escape);
        QVERIFY(!desk.dialog.isVisible());
        QCOMPARE(desk.hands.panel().handle("size").value<int>(), 180);
    }

    void aClockMayGoWhileTextIsBeingTyped()
    {
        auto desk = std::make_unique<Desk>();
        desk->hands.type("size", u"250"_s);
        const QPointer<QLineEdit> field = Bench::field();
        QVERIFY(field);
        desk.reset();
        QVERIFY(!field);
    }

    void okSavesForTheNextStart()
    {
        const Desk desk;
        desk.hands.type("size", u"250"_s);
        desk.hands.clickButton(u"OK"_s);
        QVERIFY(!desk.dialog.isVisible());
        QCOMPARE(desk::ClockWindow(desk.file).settings().size, 250);
    }

    void aDamagedFileIsReportedAndNotOverwritten()
    {
        const QTemporaryDir folder;
        QFile file(folder.filePath(u"settings.json"_s));
        QVERIFY(file.open(QIODevice::ReadWrite | QIODevice::Unbuffered)
                && file.write("{ size") > 0);
        desk::ClockWindow clock(file.fileName());
        clock.show();
        QVERIFY(Hands::takeMessage().contains(u"line 1"));
        QTest::mouseDClick(&clock, Qt::LeftButton);
        QCOMPARE(clock.settings().style, desk::Style::Digital);
        QCOMPARE(QFileInfo(file.fileName()).size(), 6);
    }
};

IQ_TEST_CLASS(SettingsDialogTest);

#include "settingsdialogtest.moc"
