#include "app/windowfixture.h"
#include "document/files/filepath.h"
#include "document/files/safewrite.h"

#include <QProcess>
#include <QProgressDialog>
#include <QPushButton>

/// What the window does when files change behind its back, take long, or are left unsaved.
class DiskTest : public WindowFixture
{
    Q_OBJECT

    static QByteArray named(const char* name) { return sampleText().replace("Old Harbour", name); }

    QStringList backups() const
    {
        return QDir(path(u"recovery"_s)).entryList({u"*.unsaved"_s}, QDir::Files);
    }

    /// A window that is destroyed without being closed leaves what a crash leaves.
    void crashAndRecover()
    {
        IQ_AWAIT(!backups().isEmpty());
        startWindow();
        m_window->recover();
    }

private Q_SLOTS:
    void aChangedFileIsReloadedAndTheViewStays()
    {
        panel().setCategoryFilter({u"World"_s, u"Scenery"_s});
        QVERIFY(panel().showProperty("roads[1].width"));
        writeFile(path(), named("Theirs"));
        IQ_AWAIT(text("name") == "Theirs");
        QVERIFY(!m_window->isWindowModified());
        QCOMPARE(panel().categoryFilter().size(), 2);
        QVERIFY(panel().isExpanded("roads[1]"));
        IQ_COMPARE_TEXT(panel().currentProperty(), "roads[1].width");
    }

    void eachAtomicReplacementIsNoticed()
    {
        for (const char* name : {"First", "Other"}) {
            IQ_VERIFY_OK(writeBytes(path(), {named(name)}));
            IQ_AWAIT(text("name") == name);
        }
    }

    void unsavedEditsStayUntilTheUserChoosesToReload()
    {
        type("name", u"Mine"_s);
        writeFile(path(), named("Theirs"));
        IQ_AWAIT(notices().contains(u"changed on disk"));
        QCOMPARE(text("name"), "Mine");
        clickNotice(u"Reload"_s);
        QCOMPARE(text("name"), "Theirs");
        QVERIFY(!m_window->isWindowModified());
        QVERIFY(backups().isEmpty());
    }

    void whoeverKeepsTheirEditsIsNotAskedAgain()
    {
        enter("name", u"Mine"_s);
        writeFile(path(), named("Theirs"));
        IQ_AWAIT(notices().contains(u"changed on disk"));
        clickNotice(u"Keep Mine"_s);
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path()), named("Mine"));
    }

    void savingLooksAtTheFileOnceMore()
    {
        enter("name", u"Mine"_s);
        writeFile(path(), named("Theirs"));
        answer(QMessageBox::Cancel, u"changed on disk"_s);
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path()), named("Theirs"));
        answer(QMessageBox::Save, u"changed on disk"_s);
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path()), named("Mine"));
        QVERIFY(notices().isEmpty());
    }

    void aChangeWhileTheQuestionIsOpenIsAskedAboutToo()
    {
        enter("name", u"Mine"_s);
        writeFile(path(), named("Theirs"));
        whenAsked<QMessageBox>([this](QMessageBox& box) {
            writeFile(path(), named("Later"));
            QTest::mouseClick(box.button(QMessageBox::Save), Qt::LeftButton);
        });
        answer(QMessageBox::Cancel, u"changed on disk"_s);
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path()), named("Later"));
    }

    void aDeletedFileIsWrittenAgainOnceTheUserKnows()
    {
        enter("name", u"Mine"_s);
        QVERIFY(QFile::remove(path()));
        IQ_AWAIT(notices().contains(u"no longer on disk"));
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path()), named("Mine"));
    }

#ifdef Q_OS_UNIX
    void aPathIsFollowedAsTheSystemFollowsIt()
    {
        QVERIFY(QDir().mkpath(path(u"repo/app"_s)));
        QVERIFY(QFile::link(u"repo/app"_s, path(u"app"_s)));
        writeFile(path(u"repo/level.json"_s), named("Inner"));
        IQ_VERIFY_OK(m_window->open(path(u"app/../level.json"_s)));
        QCOMPARE(text("name"), "Inner");
        enter("name", u"Mine"_s);
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path(u"repo/level.json"_s)), named("Mine"));
        QCOMPARE(contentsOf(path()), sampleText());
    }

    void noCopyIsMoreReadableThanItsOriginal()
    {
        const QFile::Permissions shared = QFile::ReadGroup | QFile::ReadOther;
        QFile::setPermissions(path(), QFile::ReadOwner | QFile::WriteOwner);
        enter("name", u"Mine"_s);
        IQ_AWAIT(!backups().isEmpty());
        QVERIFY(!(QFile::permissions(path(u"recovery/"_s + backups().first())) & shared));
        answerWithFile(path(u"b.json"_s));
        press(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
        QCOMPARE(contentsOf(path(u"b.json"_s)), named("Mine"));
        QVERIFY(!(QFile::permissions(path(u"b.json"_s)) & shared));
    }

    void whatASaveHasToTellIsANotice()
    {
        QCOMPARE(QProcess::execute(u"ln"_s, {path(), path(u"twin.json"_s)}), 0);
        enter("name", u"Mine"_s);
        press(QKeySequence::Save);
        QVERIFY2(notices().contains(u"hard links"), qPrintable(notices()));
        QVERIFY(!m_window->isWindowModified());
    }

    void aNameThatIsNotUtf8IsRecovered()
    {
        const QString name = path(pathFromBytes("caf\xE9.json"));
        IQ_VERIFY_OK(writeBytes(name, {sampleText()}));
        IQ_VERIFY_OK(m_window->open(name));
        enter("name", u"Mine"_s);
        crashAndRecover();
        press(QKeySequence::Save);
        QFile saved;
        IQ_VERIFY_OK(openForReading(saved, name));
        QCOMPARE(saved.readAll(), named("Mine"));
        QVERIFY(std::filesystem::remove(path(u"caf"_s).toStdString() + "\xE9.json"));
    }
#endif

    void aDeletedFileCountsAsUnsavedUntilItReturns()
    {
        QVERIFY(QFile::remove(path()));
        IQ_AWAIT(notices().contains(u"no longer on disk"));
        QVERIFY(m_window->isWindowModified());
        writeFile(path(), named("Back"));
        IQ_AWAIT(text("name") == "Back");
        QVERIFY(!m_window->isWindowModified());
        QVERIFY(notices().isEmpty());
    }

    void aFileThatBreaksLeavesTheEarlierVersion()
    {
        writeFile(path(), "{\n<<<<<<< HEAD\n");
        IQ_AWAIT(notices().contains(u"line 2"));
        QCOMPARE(text("name"), "Old Harbour");
        answer(QMessageBox::Cancel, u"changed on disk"_s);
        press(QKeySequence::Save);
        writeFile(path(), named("Merged"));
        IQ_AWAIT(text("name") == "Merged");
    }

    void aTableIsReloadedToo()
    {
        openText(u"items.csv"_s, "---,damage\nsword,12\n");
        writeFile(path(u"items.csv"_s), "---,damage\nsword,12\nbow,8\n");
        IQ_AWAIT(text("[\"bow\"].damage") == "8");
    }

    void unsavedWorkIsRecoveredInItsEncoding()
    {
        ReadOptions options;
        options.encoding = u"ISO-8859-1"_s;
        openText(u"a.json"_s, "{\"name\": \"Caf\xE9\", \"size\": 1} // note", options);
        enter("size", u"2"_s);
        crashAndRecover();
        QCOMPARE(m_window->views().size(), std::size_t{1});
        QVERIFY(notices().contains(u"recovered"));
        QVERIFY(m_window->isWindowModified());
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path(u"a.json"_s)), "{\"name\": \"Caf\xE9\", \"size\": 2} // note");
        QVERIFY(backups().isEmpty());
    }

    void aTableThatNeverHadAFileIsRecovered()
    {
        ReadOptions options;
        options.type = u"SpawnWave"_s;
        options.isTable = true;
        IQ_VERIFY_OK(m_window->newDocument(options));
        IQ_VERIFY_OK(m_window->currentView()->editor().root().insertKey("dusk"));
        crashAndRecover();
        QCOMPARE(text("[\"dusk\"].creature"), "Moth");
    }

    void recoveryTellsOfAFileThatHasChangedSince()
    {
        enter("name", u"Mine"_s);
        IQ_AWAIT(!backups().isEmpty());
        writeFile(path(), named("Theirs"));
        crashAndRecover();
        QCOMPARE(text("name"), "Mine");
        QVERIFY(notices().contains(u"changed on disk"));
    }

    void aRunningProgramsWorkIsLeftToIt()
    {
        enter("name", u"Mine"_s);
        IQ_AWAIT(!backups().isEmpty());
        MainWindow other({nullptr, path(u"recovery"_s)});
        other.recover();
        QVERIFY(other.views().empty());
    }

    void undoneOrDiscardedWorkIsNotKept()
    {
        enter("name", u"Mine"_s);
        IQ_AWAIT(!backups().isEmpty());
        press(QKeySequence::Undo);
        IQ_AWAIT(backups().isEmpty());
        press(QKeySequence::Redo);
        IQ_AWAIT(!backups().isEmpty());
        answer(QMessageBox::Discard, u"level.json"_s);
        press(Qt::CTRL | Qt::Key_Q);
        QVERIFY(QDir(path(u"recovery"_s)).isEmpty());
    }

    void aCopyThatCannotBeReadStays()
    {
        QVERIFY(QDir().mkpath(path(u"recovery"_s)));
        writeFile(path(u"recovery/a.unsaved"_s), "scraps");
        m_window->recover();
        QVERIFY(notices().contains(u"a.unsaved"));
        QCOMPARE(contentsOf(path(u"recovery/a.unsaved"_s)), "scraps");
    }

    void aCopyFromALaterVersionIsLeftAlone()
    {
        const QByteArray copy = "{\"inspeqtRecovery\":2,\"encoding\":\"UTF-8\"}\n{}";
        QVERIFY(QDir().mkpath(path(u"recovery"_s)));
        writeFile(path(u"recovery/a.unsaved"_s), copy);
        m_window->recover();
        QVERIFY(notices().contains(u"a later version"));
        QCOMPARE(contentsOf(path(u"recovery/a.unsaved"_s)), copy);
    }

    void theUserIsToldWhenNoCopyCanBeKept()
    {
        writeFile(path(u"recovery"_s), "a file in the folder's place");
        enter("name", u"Mine"_s);
        IQ_AWAIT(notices().contains(u"would not survive a crash"));
    }

    void aLongLoadCanBeCancelled()
    {
#ifndef Q_OS_UNIX
        QSKIP("it takes a named pipe");
#endif
        const QString pipe = path(u"endless.json"_s);
        QCOMPARE(QProcess::execute(u"mkfifo"_s, {pipe}), 0);
        QProcess writer;
        writer.start(u"sh"_s,
                     {u"-c"_s, u"while printf %32768s; do sleep 0.01; done >\"$0\""_s, pipe});
        whenAsked<QProgressDialog>([](QProgressDialog& dialog) {
            QTest::mouseClick(dialog.findChild<QPushButton*>(), Qt::LeftButton);
        });
        IQ_VERIFY_FAILS(m_window->open(pipe), "cancelled");
        QCOMPARE(m_window->views().size(), std::size_t{1});
        writer.kill();
        writer.waitForFinished();
    }
};

IQ_TEST_CLASS(DiskTest);
#include "disktest.moc"
