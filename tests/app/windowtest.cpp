#include "documentview.h"
#include "files.h"
#include "mainwindow.h"
#include "sample/level.h"
#include "support/testsuite.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSettings>
#include <QTemporaryDir>
#include <QTimer>

using namespace app;
using namespace Qt::StringLiterals;

/// Drives the window by its keys and buttons. It starts with the sample open, as level.json.
class WindowTest : public QObject
{
    Q_OBJECT

    QString path(const QString& name = u"level.json"_s) const { return m_folder->filePath(name); }
    inspeqt::Inspector& panel() const { return m_window->currentView()->inspector(); }
    const harbour::Level& level() const
    {
        return *m_window->currentView()->file().target().object().as<harbour::Level>();
    }

    void startWindow()
    {
        m_window = std::make_unique<MainWindow>(ReadOptions(), m_settings.get());
        m_window->show();
        activate();
    }

    void activate() const
    {
        m_window->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get(), 60000));
    }

    void press(const QKeySequence& keys) const
    {
        activate();
        QTest::keyClick(m_window->windowHandle(), keys[0].key(), keys[0].keyboardModifiers());
    }

    /// Leaves the editor open.
    void type(const char* property, const QString& text) const
    {
        activate();
        QVERIFY(panel().editProperty(property));
        QTest::keyClicks(QApplication::focusWidget(), text);
    }

    void enter(const char* property, const QString& text) const
    {
        type(property, text);
        press(Qt::Key_Return);
    }

    /// Clicks through the menu bar and its menus, by the starts of the items' texts.
    void choose(const QStringList& texts) const
    {
        QMenu* menu = nullptr;
        for (const QString& text : texts) {
            const QList<QAction*> actions = menu ? menu->actions() : m_window->menuBar()->actions();
            const auto found = std::find_if(actions.begin(), actions.end(), [&](QAction* action) {
                return action->iconText().startsWith(text);
            });
            QVERIFY2(found != actions.end(), qPrintable(text));
            if (menu) {
                menu->setActiveAction(*found);
                if (!(*found)->menu())
                    QTest::keyClick(menu, Qt::Key_Return);
            } else {
                QMenuBar* bar = m_window->menuBar();
                QTest::mouseClick(bar, Qt::LeftButton, {}, bar->actionGeometry(*found).center());
            }
            menu = (*found)->menu();
        }
    }

    /// Queues what to do in the next modal dialog.
    template <class Dialog, class Act>
    void whenAsked(const Act& act)
    {
        m_answers.emplace_back([act](QDialog* dialog) {
            if (auto* expected = qobject_cast<Dialog*>(dialog))
                return act(*expected);
            dialog->reject();
            QFAIL(dialog->metaObject()->className());
        });
    }

    void answer(QMessageBox::StandardButton button, const QString& part)
    {
        whenAsked<QMessageBox>([button, part](QMessageBox& box) {
            const QString text = box.text();
            QTest::mouseClick(box.button(button), Qt::LeftButton);
            QVERIFY2(text.contains(part), qPrintable(text));
        });
    }

    void answerWithFile(const QString& file)
    {
        whenAsked<QFileDialog>([file](QFileDialog& dialog) {
            auto* name = dialog.findChild<QLineEdit*>(u"fileNameEdit"_s);
            // A file that is selected in the list would win over the name.
            dialog.findChild<QListView*>(u"listView"_s)->clearSelection();
            name->setText(file);
            QTest::keyClick(name, Qt::Key_Return);
        });
    }

    void attendToDialog()
    {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (!dialog)
            return;
        if (m_answers.empty()) {
            dialog->reject();
            QFAIL("a dialog came that was not expected");
        }
        const std::function<void(QDialog*)> act = std::move(m_answers.front());
        m_answers.pop_front();
        act(dialog);
    }

    std::optional<QTemporaryDir> m_folder;
    std::unique_ptr<QSettings> m_settings;
    std::unique_ptr<MainWindow> m_window;
    std::deque<std::function<void(QDialog*)>> m_answers;
    QTimer m_attendant;

private Q_SLOTS:
    void initTestCase()
    {
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        // Queued, so that it also runs inside a dialog which an answer has opened.
        connect(&m_attendant, &QTimer::timeout, this, &WindowTest::attendToDialog,
                Qt::QueuedConnection);
        m_attendant.start(10);
    }

    void init()
    {
        // The off-screen platform remarks on what it cannot do.
        QTest::failOnWarning(QRegularExpression(u"^(?!This plugin does not support)"_s));
        m_folder.emplace();
        m_settings = std::make_unique<QSettings>(path(u"settings.ini"_s), QSettings::IniFormat);
        writeFile(path(), sampleText());
        startWindow();
        IQ_VERIFY_OK(m_window->open(path()));
    }

    void cleanup()
    {
        m_window.reset();
        m_settings.reset();
        QVERIFY2(std::exchange(m_answers, {}).empty(), "an expected dialog did not come");
    }

    void undoAndRedoMoveTheModifiedMark()
    {
        enter("sunIntensity", u"25"_s);
        QCOMPARE(level().sunIntensity, 25.0F);
        QVERIFY(m_window->isWindowModified());
        press(QKeySequence::Undo);
        QCOMPARE(level().sunIntensity, 60.0F);
        QVERIFY(!m_window->isWindowModified());
        press(QKeySequence::Redo);
        QCOMPARE(level().sunIntensity, 25.0F);
        QVERIFY(m_window->isWindowModified());
    }

    void savingCommitsTheTextBeingTyped()
    {
        type("name", u"New Quay"_s);
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path()), sampleText().replace("Old Harbour", "New Quay"));
        QVERIFY(!m_window->isWindowModified());
    }

    void textThatIsRefusedStopsTheSave()
    {
        enter("name", u"New Quay"_s);
        type("sunIntensity", u"bright"_s);
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path()), sampleText());
        QVERIFY(m_window->isWindowModified());
    }

    void aFailedSaveKeepsTheEdits()
    {
        enter("name", u"New Quay"_s);
        QVERIFY(QFile::remove(path()) && QDir().mkdir(path()));
        answer(QMessageBox::Ok, u"was not saved"_s);
        press(QKeySequence::Save);
        IQ_COMPARE_TEXT(level().name, "New Quay");
        QVERIFY(m_window->isWindowModified());
    }

    void asksOnceBeforeDroppingComments()
    {
        const QByteArray text = "// mine\n" + sampleText();
        writeFile(path(u"a.json"_s), text);
        IQ_VERIFY_OK(m_window->open(path(u"a.json"_s)));
        answer(QMessageBox::Cancel, u"comments"_s);
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path(u"a.json"_s)), text);
        answer(QMessageBox::Save, u"comments"_s);
        press(QKeySequence::Save);
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path(u"a.json"_s)), sampleText());
    }

    void closingAsksAboutUnsavedChanges()
    {
        type("name", u"New Quay"_s);
        answer(QMessageBox::Cancel, u"level.json"_s);
        press(Qt::CTRL | Qt::Key_Q);
        QVERIFY(m_window->isVisible());
        QCOMPARE(contentsOf(path()), sampleText());
        answer(QMessageBox::Save, u"level.json"_s);
        press(Qt::CTRL | Qt::Key_Q);
        QVERIFY(!m_window->isVisible());
        QVERIFY(contentsOf(path()).contains("New Quay"));
    }

    void discardingLeavesTheFile()
    {
        enter("name", u"New Quay"_s);
        answer(QMessageBox::Discard, u"level.json"_s);
        press(Qt::CTRL | Qt::Key_W);
        QVERIFY(!m_window->currentView());
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path()), sampleText());
    }

    void aNewDocumentAsksWhereToBeSaved()
    {
        whenAsked<QInputDialog>([](QInputDialog& dialog) {
            auto* types = dialog.findChild<QListView*>();
            QTest::keyClicks(types, u"harbour::Road"_s);
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        press(QKeySequence::New);
        enter("width", u"9"_s);
        answerWithFile(path(u"road"_s));
        press(QKeySequence::Save);
        QVERIFY(contentsOf(path(u"road.json"_s)).contains("\"width\": 9"));
        QVERIFY(m_window->windowTitle().startsWith(u"road.json"));
    }

    void saveAsLeavesTheOldFile()
    {
        enter("name", u"New Quay"_s);
        answerWithFile(path(u"b.json"_s));
        press(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
        QCOMPARE(contentsOf(path()), sampleText());
        QVERIFY(contentsOf(path(u"b.json"_s)).contains("New Quay"));
    }

    void eachFileHasOneTabAndItsOwnHistory()
    {
        enter("name", u"First"_s);
        writeFile(path(u"b.json"_s), sampleText());
        answerWithFile(path(u"b.json"_s));
        press(QKeySequence::Open);
        press(QKeySequence::Undo);
        IQ_COMPARE_TEXT(level().name, "Old Harbour");
        IQ_VERIFY_OK(m_window->open(path(u"./level.json"_s)));
        QCOMPARE(m_window->views().size(), std::size_t{2});
        IQ_COMPARE_TEXT(level().name, "First");
    }

    void theNextWindowKnowsRecentFilesAndTheTheme()
    {
        choose({u"View"_s, u"Dark"_s});
        applyTheme(Theme::Light);
        startWindow();
        QVERIFY(currentTheme() == Theme::Dark);
        choose({u"File"_s, u"Open Recent"_s, QDir::toNativeSeparators(path())});
        QVERIFY(m_window->currentView());
        IQ_COMPARE_TEXT(level().name, "Old Harbour");
    }

    void aShortcutFiltersByCategory()
    {
        press(Qt::CTRL | Qt::Key_2);
        QCOMPARE(panel().categoryFilter(), QStringList{u"Sun"_s});
        press(Qt::CTRL | Qt::Key_0);
        QVERIFY(panel().categoryFilter().isEmpty());
    }

    void aProblemLeadsToItsRow()
    {
        writeFile(path(u"a.json"_s), "{\"$type\": \"Level\", \"waves\": [{}, {\"a: b\": 1}]}");
        IQ_VERIFY_OK(m_window->open(path(u"a.json"_s)));
        auto* problems = m_window->currentView()->findChild<QListView*>(u"problems"_s);
        QCOMPARE(problems->model()->rowCount(), 1);
        const QPoint row = problems->visualRect(problems->model()->index(0, 0)).center();
        QTest::mouseClick(problems->viewport(), Qt::LeftButton, {}, row);
        IQ_COMPARE_TEXT(panel().currentProperty(), "waves[1]");
    }

    void aFileThatCannotBeReadIsNeverOverwritten()
    {
        const QByteArray text = "{\"$type\": \"Level\", \"seed\": [], \"name\": 1}";
        writeFile(path(u"a.json"_s), text);
        IQ_VERIFY_FAILS(m_window->open(path(u"a.json"_s)), "seed: ");
        auto* problems = m_window->currentView()->findChild<QListView*>(u"problems"_s);
        QCOMPARE(problems->model()->rowCount(), 2);
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path(u"a.json"_s)), text);

        writeFile(path(u"a.json"_s), sampleText());
        IQ_VERIFY_OK(m_window->open(path(u"a.json"_s)));
        IQ_COMPARE_TEXT(level().name, "Old Harbour");
    }

    void unknownKeysReturnWithUndo()
    {
        writeFile(path(u"a.json"_s), "{\"$type\": \"Level\", \"waves\": [{\"boss\": true}]}");
        IQ_VERIFY_OK(m_window->open(path(u"a.json"_s)));
        IQ_VERIFY_OK(panel().handle("waves").remove(0));
        press(QKeySequence::Save);
        QVERIFY(!contentsOf(path(u"a.json"_s)).contains("boss"));
        press(QKeySequence::Undo);
        press(QKeySequence::Save);
        QVERIFY(contentsOf(path(u"a.json"_s)).contains("\"boss\": true"));
    }
};

IQ_TEST_CLASS(WindowTest);
#include "windowtest.moc"
