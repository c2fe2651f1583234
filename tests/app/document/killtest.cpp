#include "app/document/tracedsave.h"
#include "app/programfixture.h"

#include <QRandomGenerator>

/// Kills the program while it saves. INSPEQT_TEST_KILLS sets how many writes of each kind of file
/// are cut short.
class KillTest : public ProgramFixture
{
    Q_OBJECT

    /// Where the outcome of `inspeqt set` is known in advance.
    struct Save
    {
        QString file;
        QStringList arguments;
        QByteArray before;
        QByteArray after;
    };

    static void addFiles()
    {
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QString>("edit");
        // Larger than Qt's buffer, and smaller, since those reach the disk by different calls.
        const QByteArray filler(100'000, 'x');
        QTest::newRow("typed") << QByteArray("level.json") << sampleText() << u"name=New Quay"_s;
        QTest::newRow("untyped") << QByteArray(
            "any.json") << QByteArray("{\"name\": \"Old Harbour\", \"rest\": \"" + filler + "\"}")
                                 << u"name=New Quay"_s;
        QTest::newRow("table") << QByteArray(
            "ports.csv") << QByteArray("Name,title\nfirst,Old Harbour\nsecond," + filler + "\n")
                               << u"first.title=New Quay"_s;
    }

    Save fetchSave() const
    {
        QFETCH(const QByteArray, name);
        QFETCH(const QByteArray, before);
        QFETCH(const QString, edit);
        const QString file = path(name.constData());
        return {file,
                {u"set"_s, file, edit},
                before,
                QByteArray(before).replace("Old Harbour", "New Quay")};
    }

    std::unique_ptr<TracedSave> begin(const Save& save) const
    {
        writeFile(save.file, save.before);
        return std::make_unique<TracedSave>(m_folder->path(), save.arguments);
    }

private Q_SLOTS:
    void aKillAfterAnySystemCallLeavesTheOldFileOrTheNew_data() { addFiles(); }
    void aKillAfterAnySystemCallLeavesTheOldFileOrTheNew()
    {
        const Save save = fetchSave();
        int oldFiles = 0;
        int newFiles = 0;
        for (int calls = 0;; ++calls) {
            const std::unique_ptr<TracedSave> program = begin(save);
            if (!program->isTraced())
                QSKIP("it takes ptrace");
            for (int call = 0; call < calls; ++call)
                program->step();
            if (!program->isAlive())
                break;
            program->kill();
            const QByteArray left = contentsOf(save.file);
            QVERIFY2(left == save.before || left == save.after,
                     QByteArray::number(calls).constData());
            ++(left == save.before ? oldFiles : newFiles);
        }
        // The last run was left to finish, beside whatever the others left behind.
        QCOMPARE(contentsOf(save.file), save.after);
        QVERIFY(oldFiles > 0 && newFiles > 0);
        qInfo("%d kills left the old file, and %d the new", oldFiles, newFiles);
    }

    void aKillInsideTheWriteLeavesTheOldFile_data() { addFiles(); }
    void aKillInsideTheWriteLeavesTheOldFile()
    {
        const Save save = fetchSave();
        const int kills = std::max(qEnvironmentVariableIntValue("INSPEQT_TEST_KILLS"), 5);
        QRandomGenerator random(1);
        for (int kill = 0; kill < kills; ++kill) {
            const std::unique_ptr<TracedSave> program = begin(save);
            if (!program->isTraced())
                QSKIP("it takes ptrace");
            const qint64 part = random.bounded(qint64{1}, qint64{save.after.size()});
            program->writeUpTo(part);
            QCOMPARE(program->bytesWritten(), part);
            program->kill();
            QCOMPARE(contentsOf(save.file), save.before);
        }
        qInfo("%d kills, each with a part of the new file written, left the old file", kills);
    }
};

IQ_TEST_CLASS(KillTest);
#include "killtest.moc"
