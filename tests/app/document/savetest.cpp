#include "app/document/tracedsave.h"
#include "app/programfixture.h"

#include <QDataStream>

#include <grp.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace {

constexpr const char* accessAcl = "system.posix_acl_access";
constexpr const char* defaultAcl = "system.posix_acl_default";
constexpr uid_t somebody = 4321;

/// An ACL as the kernel holds it, which names one user. Each digit is a set of rights.
QByteArray aclOf(int owner, int user, int group, int mask, int other)
{
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream.setByteOrder(QDataStream::LittleEndian);
    stream << quint32{2};
    for (const auto& [tag, rights] :
         {std::pair{1, owner}, {2, user}, {4, group}, {16, mask}, {32, other}})
        stream << quint16(tag) << quint16(rights) << (tag == 2 ? quint32{somebody} : ~quint32{0});
    return bytes;
}

} // namespace

/// Runs the program in a folder that holds a.json, with the usual umask.
class SaveFixture : public ProgramFixture
{
    Q_OBJECT

protected:
    /// In the script, `inspeqt` is the program. `launcher` may start the shell.
    Run shell(const char* script, const QStringList& launcher = {}) const
    {
        return run({}, [&](QProcess& process) {
            QStringList words = launcher;
            words << u"sh"_s << u"-ec"_s
                  << u"inspeqt() { \"$0\" \"$@\"; }; "_s + QString::fromUtf8(script)
                  << QStringLiteral(IQ_PROGRAM);
            process.setProgram(words.takeFirst());
            process.setArguments(words);
        });
    }

    QStringList entries() const
    {
        return QDir(m_folder->path()).entryList(QDir::Files | QDir::Hidden | QDir::System);
    }

    const QByteArray m_text = "{\"a\": 1, \"b\": 1}";
    const QByteArray m_edited = "{\"a\": 2, \"b\": 1}";

private:
    mode_t m_umask = 0;

private Q_SLOTS:
    void init()
    {
        m_umask = umask(022);
        m_folder.emplace();
        writeFile(path("a.json"), m_text);
    }

    void cleanup()
    {
        // Qt cannot remove every name.
        shell("chmod -R u+w .; rm -rf ./*");
        umask(m_umask);
    }
};

/// A save writes the file that was read.
class SavePathTest : public SaveFixture
{
    Q_OBJECT

private Q_SLOTS:
    void aRelativeLinkInALinkedFolderLeadsWhereTheSystemSays()
    {
        IQ_VERIFY_EXIT(shell("mkdir -p repo/app repo/common common; ln -s repo/app app;"
                             "ln -s ../common/c.json repo/app/c.json; ln -s app/c.json chain.json;"
                             "cp a.json repo/common/c.json; echo other >common/c.json"),
                       0, "");
        for (const char* name : {"app/c.json", "chain.json", "app/../common/c.json"}) {
            writeFile(path("repo/common/c.json"), m_text);
            IQ_VERIFY_EXIT(run({"set", name, "a=2"}), 0, "");
            QCOMPARE(contentsOf(path("repo/common/c.json")), m_edited);
            QCOMPARE(contentsOf(path("common/c.json")), "other\n");
        }
        QVERIFY(QFileInfo(path("repo/app/c.json")).isSymLink());
    }

    void aSchemaIsFoundByTheSameRules()
    {
        IQ_VERIFY_EXIT(
            shell("mkdir -p repo/app; ln -s repo/app app; echo true >s.json;"
                  "echo false >repo/s.json; inspeqt check a.json --schema app/../s.json"),
            1, "a.json: ");
    }

    void aStreamThatHoldsOtherOutputIsNotReplaced()
    {
        IQ_VERIFY_EXIT(shell("echo old >log; ln -s /dev/stdout out"), 0, "");
        for (const QByteArray name : {"/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "out"}) {
            const QByteArray script = "inspeqt set a.json a=2 -o " + name + " >>log";
            IQ_VERIFY_EXIT(shell(script.constData()), 1, "stream");
            QCOMPARE(contentsOf(path("log")), "old\n");
        }
        IQ_VERIFY_EXIT(shell("inspeqt set a.json a=2 -o /dev/stdout >>empty"), 1, "stream");
        IQ_VERIFY_EXIT(shell("{ echo first; inspeqt set a.json -o /dev/stdout; } >log"), 1,
                       "stream");
        QCOMPARE(contentsOf(path("log")), "first\n");
        IQ_VERIFY_EXIT(shell("inspeqt set a.json a=2 -o /dev/stdout >new.json"), 0, "");
        QCOMPARE(contentsOf(path("new.json")), m_edited);
    }

    void aNameThatMeansTwoSchemasThroughALinkFailsTheCheck()
    {
        IQ_VERIFY_EXIT(shell("mkdir real v; ln -s ../real/d.json ../real/r.json v;"
                             "echo '{\"$schema\": \"s.json\"}' >real/d.json;"
                             "echo '{\"$ref\": \"s.json\"}' >real/r.json;"
                             "echo '{\"$ref\": \"v/r.json\"}' >top.json;"
                             "echo false >real/s.json; echo true >v/s.json"),
                       0, "");
        const auto checkAll = [&](int status, const char* part) {
            IQ_VERIFY_EXIT(run({"check", "v/d.json"}), status, part);
            IQ_VERIFY_EXIT(run({"check", "a.json", "--schema", "v/r.json"}), status, part);
            IQ_VERIFY_EXIT(run({"check", "a.json", "--schema", "top.json"}), status, part);
        };
        checkAll(1, "v/s.json and ");
        checkAll(1, "real/s.json, which differ");
        writeFile(path("real/s.json"), "true\n");
        checkAll(0, "");
        IQ_VERIFY_EXIT(shell("echo '{\"$ref\": \"u.json\"}' | tee v/s.json >real/s.json;"
                             "echo true >v/u.json; echo false >real/u.json"),
                       0, "");
        IQ_VERIFY_EXIT(run({"check", "v/d.json"}), 1, "real/u.json, which differ");
    }

    void aDanglingLinkGetsItsFileAndALoopIsRefused()
    {
        IQ_VERIFY_EXIT(shell("mkdir d; ln -s ../made.json d/link.json; ln -s loop loop"), 0, "");
        IQ_VERIFY_EXIT(run({"set", "a.json", "a=2", "-o", "d/link.json"}), 0, "");
        QCOMPARE(contentsOf(path("made.json")), m_edited);
        IQ_VERIFY_EXIT(run({"set", "a.json", "-o", "loop"}), 1, "symbolic links");
    }

    void aNameNeedNotBeUtf8()
    {
        const Run ended = shell("n=$(printf 'caf\\351'); mkdir $n; mv a.json $n/$n.json;"
                                "ln -s $n/$n.json link.json; inspeqt set link.json a=2; cd $n;"
                                "echo true >$n; inspeqt set $n.json b=3 --schema $n -o $n.out;"
                                "cat $n.json $n.out; ls -A . .. | wc -l");
        QCOMPARE(ended.output, m_edited + "{\"a\": 2, \"b\": 3}8\n");
    }

    void aLeadingColonNamesAFile()
    {
        IQ_VERIFY_EXIT(shell("mv a.json :a.json; echo true >:s.json"), 0, "");
        IQ_VERIFY_EXIT(run({"set", ":a.json", "a=2", "--schema", ":s.json"}), 0, "");
        QCOMPARE(contentsOf(path("./:a.json")), m_edited);
        IQ_VERIFY_EXIT(run({"get", ":/harbour.json", "name"}), 1, "No such file");
    }

#ifdef IQ_MODULE
    void aModuleMayHaveAnyName()
    {
        IQ_VERIFY_EXIT(shell("n=:$(printf '\\351'); mkdir $n; cp '" IQ_MODULE "' $n/$n.so;"
                             "inspeqt schema robot::Level --module $n/$n.so"),
                       0, "");
    }
#endif

    void aFailureGivesTheSystemsReason()
    {
        IQ_VERIFY_EXIT(shell("ulimit -f 1; inspeqt new Level -o b.json"), 1, "File too large");
        IQ_VERIFY_EXIT(run({"set", "a.json", "-o", "a.json/b"}), 1, "Not a directory");
        IQ_VERIFY_EXIT(shell("inspeqt list a.json >/dev/full"), 1, "No space left");
        QCOMPARE(entries(), QStringList{u"a.json"_s});
    }

    void aFullOrReadOnlyDiskIsNamed()
    {
        const QStringList apart = {u"unshare"_s, u"-Urm"_s};
        if (shell("mkdir d; mount -t tmpfs none d", apart).status != 0)
            QSKIP("it takes a mount namespace");
        IQ_VERIFY_EXIT(shell("mount -t tmpfs -o size=4k none d; cp a.json d;"
                             "inspeqt set d/a.json a=2",
                             apart),
                       1, "No space left");
        IQ_VERIFY_EXIT(shell("mount -t tmpfs -r none d; inspeqt set a.json -o d/a.json", apart), 1,
                       "Read-only file system");
    }
};

/// A save lets nobody read what they could not.
class SaveAccessTest : public SaveFixture
{
    Q_OBJECT

    QByteArray nameOf(const char* file) const { return path(file).toUtf8(); }

    QByteArray modeOf(const char* file) const
    {
        struct stat status = {};
        stat(nameOf(file).constData(), &status);
        return QByteArray::number(status.st_mode & 07777, 8);
    }

    bool setAttribute(const char* file, const char* name, const QByteArray& value) const
    {
        return setxattr(nameOf(file).constData(), name, value.constData(),
                        static_cast<std::size_t>(value.size()), 0)
            == 0;
    }

    QByteArray attributeOf(const char* file, const char* name) const
    {
        char value[256];
        const ssize_t size = getxattr(nameOf(file).constData(), name, value, sizeof value);
        return {value, std::max<ssize_t>(size, 0)};
    }

    /// As a user who is not root, and has one group.
    Run runAsUser(std::initializer_list<const char*> arguments) const
    {
        return run(arguments, [](QProcess& process) {
            process.setChildProcessModifier([] {
                if (setgroups(0, nullptr) != 0 || setgid(somebody) != 0 || setuid(somebody) != 0)
                    _exit(99);
            });
        });
    }

    bool canChangeUser() const
    {
        return shell("chown -R 4321:4321 .").status == 0 && runAsUser({"--version"}).status == 0;
    }

private Q_SLOTS:
    void theAclAndTheAttributesStay()
    {
        const QByteArray acl = aclOf(6, 4, 0, 4, 0);
        if (!setAttribute("a.json", accessAcl, acl) || !setAttribute("a.json", "user.tag", "red"))
            QSKIP("this file system has no ACLs or attributes");
        IQ_VERIFY_EXIT(run({"set", "a.json", "a=2"}), 0, "");
        QCOMPARE(attributeOf("a.json", accessAcl), acl);
        QCOMPARE(attributeOf("a.json", "user.tag"), "red");
        IQ_VERIFY_EXIT(run({"set", "a.json", "-o", "b.json"}), 0, "");
        QCOMPARE(modeOf("b.json"), "600");
    }

    void aFoldersDefaultAclIsOnlyForNewFiles()
    {
        IQ_VERIFY_EXIT(shell("chmod 640 a.json"), 0, "");
        if (!setAttribute(".", defaultAcl, aclOf(7, 6, 4, 6, 0)))
            QSKIP("this file system has no ACLs");
        IQ_VERIFY_EXIT(run({"set", "a.json", "a=2"}), 0, "");
        QCOMPARE(attributeOf("a.json", accessAcl), "");
        QCOMPARE(modeOf("a.json"), "640");
        IQ_VERIFY_EXIT(run({"set", "a.json", "-o", "copy.json"}), 0, "");
        QCOMPARE(attributeOf("copy.json", accessAcl), aclOf(6, 0, 4, 4, 0));
        IQ_VERIFY_EXIT(run({"new", "Road", "-o", "new.json"}), 0, "");
        QCOMPARE(attributeOf("new.json", accessAcl), aclOf(6, 6, 4, 6, 0));
    }

    void aCopyIsNoMoreReadableThanItsSource_data()
    {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QByteArray>("old");
        QTest::addColumn<QByteArray>("expected");
        for (const char* row : {"600 - 600", "640 - 640", "666 - 644", "444 - 644", "600 644 600",
                                "640 666 660", "644 600 600", "644 664 664"}) {
            const QByteArrayList modes = QByteArray(row).split(' ');
            QTest::newRow(row) << modes[0] << modes[1] << modes[2];
        }
    }

    void aCopyIsNoMoreReadableThanItsSource()
    {
        QFETCH(const QByteArray, source);
        QFETCH(const QByteArray, old);
        QFETCH(const QByteArray, expected);
        writeFile(path("t.csv"), "---,x\na,1\n");
        chmod(nameOf("t.csv").constData(), source.toUInt(nullptr, 8));
        for (const char* command :
             {"inspeqt set t.csv -o out.json", "inspeqt convert t.csv out.json"}) {
            QFile::remove(path("out.json"));
            if (old != "-") {
                writeFile(path("out.json"), "");
                chmod(nameOf("out.json").constData(), old.toUInt(nullptr, 8));
            }
            IQ_VERIFY_EXIT(shell(command), 0, "");
            QCOMPARE(modeOf("out.json"), expected);
        }
    }

    void aScreenshotIsACopyToo()
    {
        IQ_VERIFY_EXIT(shell("chmod 600 a.json; inspeqt a.json --screenshot a.png"), 0, "");
        QCOMPARE(modeOf("a.png"), "600");
    }

    void theNewFileIsAtNoMomentMoreOpen()
    {
        IQ_VERIFY_EXIT(shell("chmod 600 a.json"), 0, "");
        for (const char* output : {"a.json", "b.json"}) {
            TracedSave program(m_folder->path(),
                               {u"set"_s, path("a.json"), u"a=2"_s, u"-o"_s, path(output)});
            if (!program.isTraced())
                QSKIP("it takes ptrace");
            int looks = 0;
            while (program.step()) {
                for (int descriptor = 3; descriptor < 20; ++descriptor) {
                    const QString link = u"/proc/%1/fd/%2"_s.arg(program.process()).arg(descriptor);
                    struct stat file = {};
                    if (stat(qPrintable(link), &file) == 0 && file.st_size == m_text.size()) {
                        QCOMPARE(file.st_mode & 077, 0U);
                        ++looks;
                    }
                }
            }
            QVERIFY(looks > 0);
            QCOMPARE(program.finish(), 0);
        }
    }

    void anotherGroupDoesNotInheritTheRightsOfOneThatCannotBeKept()
    {
        if (!canChangeUser())
            QSKIP("it takes root");
        IQ_VERIFY_EXIT(shell("chgrp 5678 a.json; chmod 660 a.json"), 0, "");
        IQ_VERIFY_EXIT(runAsUser({"set", "a.json", "-o", "b.json"}), 0, "");
        QCOMPARE(modeOf("b.json"), "600");
        IQ_VERIFY_EXIT(runAsUser({"set", "a.json", "a=2"}), 0, "group 5678");
        QCOMPARE(modeOf("a.json"), "600");
    }

    void aTeamsFileStaysOpenToTheTeam()
    {
        if (!canChangeUser())
            QSKIP("it takes root");
        IQ_VERIFY_EXIT(shell("chown 1234 a.json; chmod 660 a.json"), 0, "");
        IQ_VERIFY_EXIT(runAsUser({"set", "a.json", "a=2"}), 0, "now belongs to you");
        QCOMPARE(modeOf("a.json"), "660");
    }

    void aCopyIsNotGivenToAnOwnerWhoMayNotReadItsSource()
    {
        if (shell("chmod 600 a.json; cp a.json b.json; chown 4321 b.json").status != 0)
            QSKIP("it takes root");
        IQ_VERIFY_EXIT(run({"set", "a.json", "-o", "b.json"}), 0, "closed to");
        QCOMPARE(QFileInfo(path("b.json")).ownerId(), geteuid());
    }

    void aReadOnlyFileOrFolderIsLeftAlone()
    {
        if (!canChangeUser())
            QSKIP("it takes root");
        for (const char* script : {"chmod 444 a.json", "chmod 644 a.json; chmod 555 ."}) {
            IQ_VERIFY_EXIT(shell(script), 0, "");
            IQ_VERIFY_EXIT(runAsUser({"set", "a.json", "a=2"}), 1, "Permission denied");
            QCOMPARE(contentsOf(path("a.json")), m_text);
        }
    }
};

/// A save loses nothing that another program has written since the file was read.
class SaveRaceTest : public SaveFixture
{
    Q_OBJECT

    /// It has read its file, and is stopped as it begins to write.
    std::unique_ptr<TracedSave> begin(const QStringList& arguments) const
    {
        return std::make_unique<TracedSave>(m_folder->path(), arguments);
    }

private Q_SLOTS:
    void initTestCase()
    {
        if (!TracedSave(QDir::tempPath(), {u"--version"_s}).isTraced())
            QSKIP("it takes ptrace");
    }

    void aChangeSinceTheReadStopsTheSave_data()
    {
        QTest::addColumn<QByteArray>("change");
        QTest::addColumn<QByteArray>("output");
        QTest::newRow("appended") << "echo >>a.json"_ba << "link.json"_ba;
        QTest::newRow("deleted") << "rm a.json"_ba << "link.json"_ba;
        QTest::newRow("replaced") << "echo 1 >c; mv c a.json"_ba << "link.json"_ba;
        QTest::newRow("link bent") << "ln -sf b.json link.json"_ba << "link.json"_ba;
        QTest::newRow("another spelling") << "echo >>a.json"_ba << "./a.json"_ba;
        QTest::newRow("same size and time")
            << "cp -p a.json c; tr 1 3 <c >a.json; touch -r c a.json; rm c"_ba << "a.json"_ba;
    }

    void aChangeSinceTheReadStopsTheSave()
    {
        QFETCH(const QByteArray, change);
        QFETCH(const QByteArray, output);
        IQ_VERIFY_EXIT(shell("ln -s a.json link.json; cp a.json b.json"), 0, "");
        const auto program =
            begin({u"set"_s, path("link.json"), u"a=2"_s, u"-o"_s, path(output.constData())});
        IQ_VERIFY_EXIT(shell(change.constData()), 0, "");
        const QByteArray theirs = contentsOf(path("a.json"));
        const QStringList files = entries();
        QCOMPARE(program->finish(), 1);
        QCOMPARE(contentsOf(path("a.json")), theirs);
        QCOMPARE(contentsOf(path("b.json")), m_text);
        QCOMPARE(entries(), files);
    }

    void ofTwoSavesAtOnceNeitherIsLostInSilence()
    {
        for (int calls = 0;; ++calls) {
            writeFile(path("a.json"), m_text);
            const auto first = begin({u"set"_s, path("a.json"), u"a=2"_s});
            const auto second = begin({u"set"_s, path("a.json"), u"b=2"_s});
            for (int call = 0; call < calls; ++call)
                first->step();
            const bool isLast = contentsOf(path("a.json")) != m_text;
            // Enough to finish, unless it waits for the first.
            for (int call = 0; call < 120; ++call)
                second->step();
            const bool hasFirst = first->finish() == 0;
            const bool hasSecond = second->finish() == 0;
            QVERIFY2(hasFirst != hasSecond, QByteArray::number(calls).constData());
            QCOMPARE(contentsOf(path("a.json")), hasFirst ? m_edited : "{\"a\": 1, \"b\": 2}"_ba);
            QCOMPARE(entries(), QStringList{u"a.json"_s});
            if (isLast)
                break;
        }
    }

    void aKillLeavesNothingThatOutlastsTheNextSave()
    {
        const auto program = begin({u"set"_s, path("a.json"), u"a=2"_s});
        // The last moment before the swap, when it holds the lock.
        while (entries().size() == 1 && program->step()) {}
        program->kill();
        IQ_VERIFY_EXIT(run({"set", "a.json", "a=2"}), 0, "");
        QCOMPARE(entries(), QStringList{u"a.json"_s});
    }

    void newLeavesAFileThatAppearsWhileItWrites()
    {
        const auto program = begin({u"new"_s, u"Road"_s, u"-o"_s, path("b.json")});
        writeFile(path("b.json"), "theirs");
        QCOMPARE(program->finish(), 1);
        QCOMPARE(contentsOf(path("b.json")), "theirs");
    }
};

IQ_TEST_CLASS(SavePathTest);
IQ_TEST_CLASS(SaveAccessTest);
IQ_TEST_CLASS(SaveRaceTest);
#include "savetest.moc"
