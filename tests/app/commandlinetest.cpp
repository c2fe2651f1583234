#include "files.h"
#include "support/testsuite.h"

#include <QDir>
#include <QImage>
#include <QProcess>
#include <QStringEncoder>
#include <QTemporaryDir>

using namespace Qt::StringLiterals;

/// Passes for a run with this exit status whose standard error holds `part`.
#define IQ_VERIFY_EXIT(expression, expected, part)                                                 \
    do {                                                                                           \
        const Run ended = (expression);                                                            \
        QVERIFY2(ended.status == (expected), ended.errors.constData());                            \
        QVERIFY2(ended.errors.contains(part), ended.errors.constData());                           \
    } while (false)

/// Runs the real program, with no display, in a folder that holds the sample as level.json.
class CommandLineTest : public QObject
{
    Q_OBJECT

    struct Run
    {
        int status;
        QByteArray output;
        QByteArray errors;
    };

    Run run(std::initializer_list<const char*> arguments) const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const QString& name : {u"DISPLAY"_s, u"WAYLAND_DISPLAY"_s, u"QT_QPA_PLATFORM"_s})
            environment.remove(name);
        QStringList words;
        for (const char* argument : arguments)
            words += QString::fromUtf8(argument);

        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_folder->path());
        process.start(QStringLiteral(IQ_PROGRAM), words, QIODevice::ReadOnly | QIODevice::Text);
        const bool hasExited =
            process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
        return {hasExited ? process.exitCode() : -1, process.readAllStandardOutput(),
                process.readAllStandardError()};
    }

    QString path(const char* name) const { return m_folder->filePath(QString::fromUtf8(name)); }
    QByteArray get(const char* file, const char* property) const
    {
        return run({"get", file, property}).output;
    }

    std::optional<QTemporaryDir> m_folder;

private Q_SLOTS:
    void init()
    {
        m_folder.emplace();
        writeFile(path("level.json"), sampleText());
    }

    void printsHelpAndVersion()
    {
        const Run help = run({"--help"});
        QCOMPARE(help.status, 0);
        QVERIFY(help.output.contains("inspeqt set FILE"));
        QVERIFY(run({"--version"}).output.startsWith("inspeqt "));
    }

    void wrongUsageGivesStatusTwo()
    {
        IQ_VERIFY_EXIT(run({"--frobnicate"}), 2, "frobnicate");
        IQ_VERIFY_EXIT(run({"get", "level.json"}), 2, "get FILE PATH");
        IQ_VERIFY_EXIT(run({"new", "Level"}), 2, "-o FILE");
        IQ_VERIFY_EXIT(run({"check", "level.json", "-o", "x"}), 2, "-o does not go with");
        IQ_VERIFY_EXIT(run({"set", "level.json", "name"}), 2, "PATH=TEXT");
        IQ_VERIFY_EXIT(run({"set", "level.json", "name=a", "-o", ""}), 2, "empty");
        IQ_VERIFY_EXIT(run({"--theme", "pink"}), 2, "light or dark");
        IQ_VERIFY_EXIT(run({"list", "level.json", "--encoding", "runes"}), 2, "runes");
    }

    void anArgumentThatIsNotUtf8IsRefused()
    {
#ifndef Q_OS_UNIX
        QSKIP("arguments are UTF-16 here");
#endif
        // QProcess passes only text, so a shell makes the byte.
        const QString script = u"\"$0\" set \"$1\" name=$(printf '\\351') 2>/dev/null"_s;
        QCOMPARE(QProcess::execute(
                     u"sh"_s, {u"-c"_s, script, QStringLiteral(IQ_PROGRAM), path("level.json")}),
                 2);
        QCOMPARE(contentsOf(path("level.json")), sampleText());
    }

    void badInputGivesStatusOne()
    {
        writeFile(path("broken.json"), "{\n  \"name\" 1}");
        IQ_VERIFY_EXIT(run({"list", "absent.json"}), 1, "absent.json: ");
        IQ_VERIFY_EXIT(run({"list", "."}), 1, "folder");
        IQ_VERIFY_EXIT(run({"list", "broken.json"}), 1, "broken.json: line 2, column 10");
        IQ_VERIFY_EXIT(run({"get", "level.json", "lights[7]"}), 1, "lights[7]: ");
        IQ_VERIFY_EXIT(run({"list", "level.json", "--category", "Moon"}), 1, "Sun");
        IQ_VERIFY_EXIT(run({"new", "Ghost", "-o", "a.json"}), 1, "harbour::Level");
        IQ_VERIFY_EXIT(run({"new", "Light", "-o", "a.json"}), 1, "abstract");
        IQ_VERIFY_EXIT(run({"new", "Level", "-o", "absent/a.json"}), 1, "cannot be saved");
        QVERIFY(!QFile::exists(path("a.json")));
    }

    void refusesAHugeFileWithoutReadingIt()
    {
        QVERIFY(QFile::resize(path("level.json"), qint64{513} << 20));
        IQ_VERIFY_EXIT(run({"check", "level.json"}), 1, "larger than 512 MB");
    }

    void theSampleIsCleanAndSavesAsItIs()
    {
        const Run checked = run({"check", "level.json"});
        QCOMPARE(checked.errors, "");
        QCOMPARE(checked.status, 0);
        QCOMPARE(run({"set", "level.json", "-o", "copy.json"}).status, 0);
        QCOMPARE(contentsOf(path("copy.json")), sampleText());
    }

    void newWritesTheDefaults()
    {
        for (const char* type : {"harbour::Level", "Road", "Beacon"}) {
            IQ_VERIFY_EXIT(run({"new", type, "-o", "new.json"}), 0, "");
            IQ_VERIFY_EXIT(run({"check", "new.json"}), 0, "");
        }
        QCOMPARE(get("new.json", "period"), "4000\n");
    }

    void listPrintsEachLeafOnOneLine()
    {
        const QByteArray lines = run({"list", "level.json"}).output;
        QVERIFY2(lines.startsWith("name\tOld Harbour\nsize.x\t240\n"), lines.constData());
        for (const char* line :
             {"\nlights[2].sectors[0]\tfalse\n", "\nroads[1].speedLimit\tNone\n",
              "\nloot[\"bulb\"]\t0.25\n", "\nseed\t18082433625958885247\n", "\nterrain.rise\t4.5\n",
              "prologue.\\nKeep", "\nroads[0].surface\t", "\npassword\t********\n"})
            QVERIFY2(lines.contains(line), line);
        QVERIFY(!lines.contains("low-tide"));
        QCOMPARE(lines.count('\t'), lines.count('\n'));
    }

    void listKeepsToACategoryAndItsSubcategories()
    {
        const QByteArray lines = run({"list", "level.json", "--category", "Release"}).output;
        QVERIFY(lines.startsWith("notes\t"));
        QVERIFY(lines.contains("\nisPrivate\ttrue\n"));
        QVERIFY(!lines.contains("sunIntensity"));
    }

    void setGoesThroughClampsAndSetters()
    {
        IQ_VERIFY_EXIT(run({"set", "level.json", "roads[1].lanes=9", "name=a=b 港"}), 0, "");
        QCOMPARE(get("level.json", "roads[1].lanes"), "6\n");
        QCOMPARE(get("level.json", "roads[1].width"), "15\n");
        QCOMPARE(get("level.json", "name"), "a=b 港\n");
    }

    void setIsAllOrNothing()
    {
        IQ_VERIFY_EXIT(run({"set", "level.json", "seed=2", "name="}), 1, "a level needs a name");
        IQ_VERIFY_EXIT(run({"set", "level.json", "seed=2", "shadowBias=1", "-o", "out.json"}), 1,
                       "shadowBias: ");
        QCOMPARE(contentsOf(path("level.json")), sampleText());
        QCOMPARE(QDir(m_folder->path()).entryList(QDir::Files), QStringList{u"level.json"_s});
    }

    void setKeepsALinkAndPermissions()
    {
#ifdef Q_OS_WIN
        QSKIP("QFile::link() makes a shortcut here");
#endif
        QFile::setPermissions(path("level.json"), QFile::ReadOwner | QFile::WriteOwner);
        const QFile::Permissions permissions = QFile::permissions(path("level.json"));
        QVERIFY(QFile::link(path("level.json"), path("link.json")));
        IQ_VERIFY_EXIT(run({"set", "link.json", "seed=2"}), 0, "");
        QCOMPARE(get("level.json", "seed"), "2\n");
        QCOMPARE(QFile::permissions(path("level.json")), permissions);
    }

    void unknownKeysAreReportedAndSurviveASave()
    {
        writeFile(path("a.json"), "{\"$type\": \"Level\", \"waves\": [{\"boss\": 1.50}]}");
        IQ_VERIFY_EXIT(run({"check", "a.json"}), 1, "a.json: waves[0].boss: ");
        IQ_VERIFY_EXIT(run({"set", "a.json", "waves[0].count=3"}), 0, "waves[0].boss: ");
        QVERIFY(contentsOf(path("a.json")).contains("\"boss\": 1.50"));
    }

    void checkListsEveryProblem()
    {
        writeFile(path("a.json"),
                  "{\"$type\": \"Level\", \"seed\": -1, \"waves\": [{\"count\": []}]}");
        IQ_VERIFY_EXIT(run({"check", "a.json"}), 1, "a.json: seed: ");
        IQ_VERIFY_EXIT(run({"check", "a.json"}), 1, "a.json: waves[0].count: ");
    }

    void typeServesAFileThatNamesNone()
    {
        writeFile(path("a.json"), "{\"width\": 7}");
        IQ_VERIFY_EXIT(run({"list", "a.json"}), 1, "--type");
        QCOMPARE(run({"get", "a.json", "width", "--type", "Road"}).output, "7\n");
    }

    void aFileKeepsTheEncodingThatItsMarkNames()
    {
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE,
                                    QStringConverter::Utf16BE, QStringConverter::Utf32LE}) {
            const auto encoded = [encoding](const QByteArray& text) -> QByteArray {
                QStringEncoder encoder(encoding, QStringConverter::Flag::WriteBom);
                return encoder(QString::fromUtf8(text));
            };
            writeFile(path("a.json"), encoded(sampleText()));
            IQ_VERIFY_EXIT(run({"set", "a.json", "name=Café"}), 0, "");
            QCOMPARE(contentsOf(path("a.json")),
                     encoded(sampleText().replace("Old Harbour", "Café")));
        }
    }

    void anotherEncodingMustBeNamed()
    {
        const QByteArray text = sampleText().replace("Old Harbour", "Caf\xE9");
        writeFile(path("a.json"), text);
        IQ_VERIFY_EXIT(run({"get", "a.json", "name"}), 1, "--encoding");
        QCOMPARE(run({"get", "a.json", "name", "--encoding", "ISO-8859-1"}).output, "Café\n");
        IQ_VERIFY_EXIT(run({"set", "a.json", "name=港", "--encoding", "ISO-8859-1"}), 1, "lacks");
        QCOMPARE(contentsOf(path("a.json")), text);
    }

    void aModuleBringsItsTypes()
    {
#ifndef IQ_MODULE
        QSKIP("modules need shared libraries");
#else
        IQ_VERIFY_EXIT(run({"new", "Level", "-o", "r.json", "--module", IQ_MODULE}), 0, "");
        IQ_VERIFY_EXIT(run({"check", "r.json"}), 1, "robot::Level");
        IQ_VERIFY_EXIT(
            run({"--module", IQ_MODULE, "set", "r.json", "charge=500", "limits[\"a=b\"]=2"}), 0,
            "");
        IQ_VERIFY_EXIT(run({"set", "r.json", "drain=1", "--module", IQ_MODULE}), 1, "transient");
        QCOMPARE(run({"list", "r.json", "--module", IQ_MODULE, "--module", IQ_MODULE}).output,
                 "charge\t100\ncodes\t********\nlimits[\"a=b\"]\t2\ndrain\t0\n");
        IQ_VERIFY_EXIT(run({"check", "level.json", "--module", IQ_PLAIN_LIBRARY}), 1, "no type");
#endif
    }

    void aModuleThatDoesNotLoadIsNamed()
    {
        IQ_VERIFY_EXIT(run({"check", "level.json", "--module", "absent.so"}), 1, "absent.so: ");
        IQ_VERIFY_EXIT(run({"check", "level.json", "--module", "level.json"}), 1, "level.json: ");
    }

    void aScreenshotNeedsNoDisplayAndShowsTheOptions()
    {
        const auto shoot = [this](const char* option, const char* theme = "light") {
            QFile::remove(path("a.png"));
            run({option, "--theme", theme, "--screenshot", "a.png"});
            return QImage(path("a.png"));
        };
        const QImage plain = shoot("level.json");
        QVERIFY(!plain.isNull());
        QVERIFY(plain.scaled(1, 1, {}, Qt::SmoothTransformation).pixelColor(0, 0).lightness()
                > 200);
        const QImage dark = shoot("level.json", "dark");
        QVERIFY(dark.scaled(1, 1, {}, Qt::SmoothTransformation).pixelColor(0, 0).lightness() < 80);

        const QImage sample = shoot("--search=");
        QCOMPARE(shoot("--search="), sample);
        for (const char* option : {"--category=Sun", "--search=flicker", "--expand"}) {
            const QImage changed = shoot(option);
            QVERIFY2(changed.size() == sample.size() && changed != sample, option);
        }
    }

    void aScreenshotOfWhatCannotBeShownFails()
    {
        IQ_VERIFY_EXIT(run({"absent.json", "--screenshot", "a.png"}), 1, "absent.json: ");
        IQ_VERIFY_EXIT(run({"--category", "Moon", "--screenshot", "a.png"}), 1, "Moon");
        IQ_VERIFY_EXIT(run({"--screenshot", "absent/a.png"}), 1, "absent/a.png: ");
        QVERIFY(!QFile::exists(path("a.png")));
    }

    void theWindowSaysThatItNeedsADisplay()
    {
#ifndef Q_OS_LINUX
        QSKIP("there is always a display here");
#endif
        IQ_VERIFY_EXIT(run({"level.json"}), 1, "no display");
    }
};

IQ_TEST_CLASS(CommandLineTest);
#include "commandlinetest.moc"
