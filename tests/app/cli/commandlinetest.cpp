#include "app/programfixture.h"

#include <QImage>
#include <QStringEncoder>

class CommandLineTest : public ProgramFixture
{
    Q_OBJECT

private Q_SLOTS:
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
        IQ_VERIFY_EXIT(run({"run", "level.json"}), 2, "run FILE SCRIPT");
        IQ_VERIFY_EXIT(run({"convert", "a.csv", "b.xlsx"}), 2, ".json");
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
            IQ_VERIFY_EXIT(run({"new", type, "-o", "new.json", "--force"}), 0, "");
            IQ_VERIFY_EXIT(run({"check", "new.json"}), 0, "");
        }
        QCOMPARE(get("new.json", "period"), "4000\n");
    }

    void newReplacesAFileOnlyByForce()
    {
        IQ_VERIFY_EXIT(run({"new", "Road", "-o", "level.json"}), 1, "exists already");
        QCOMPARE(contentsOf(path("level.json")), sampleText());
        IQ_VERIFY_EXIT(run({"new", "Road", "-o", "level.json", "--force"}), 0, "");
        QCOMPARE(get("level.json", "lanes"), "2\n");
    }

    void theOtherCommandsReplaceTheirOutput()
    {
        writeFile(path("t.csv"), "---,x\na,1\n");
        writeFile(path("out.json"), "old");
        IQ_VERIFY_EXIT(run({"convert", "t.csv", "out.json"}), 0, "");
        QCOMPARE(get("out.json", "[0].x"), "1\n");
        IQ_VERIFY_EXIT(run({"set", "level.json", "seed=2", "-o", "out.json"}), 0, "");
        QCOMPARE(get("out.json", "seed"), "2\n");
        IQ_VERIFY_EXIT(run({"run", "level.json", "seed = 3", "-o", "out.json"}), 0, "");
        QCOMPARE(get("out.json", "seed"), "3\n");
        IQ_VERIFY_EXIT(run({"get", "level.json", "seed", "--force"}), 2, "--force");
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

    void onlyAClassThatIsNotLoadedSuggestsAModule()
    {
        const char* hint = "--module loads more types";
        writeFile(path("a.json"), "{\"$type\": \"Level\", \"lights\": [{\"$type\": \"Laser\"}]}");
        IQ_VERIFY_EXIT(run({"check", "a.json"}), 1, hint);
        writeFile(path("a.json"), "{\"$type\": \"Level\", \"waves\": [{\"creature\": \"Laser\"}]}");
        const Run enumerator = run({"check", "a.json"});
        IQ_VERIFY_EXIT(enumerator, 1, "waves[0].creature: ");
        QVERIFY(!enumerator.errors.contains(hint));
    }

    void typeServesAFileThatNamesNone()
    {
        writeFile(path("a.json"), "{\"width\": 7}");
        QCOMPARE(run({"list", "a.json"}).output, "width\t7\n");
        QCOMPARE(run({"get", "a.json", "lanes", "--type", "Road"}).output, "2\n");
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

    void anUneditedSaveIsByteForByte_data()
    {
        QTest::addColumn<QByteArray>("encoding");
        QTest::addColumn<QByteArray>("bytes");
        // Long enough that characters lie across the blocks in which a file is read.
        const QString text = u"[\""_s + u"é港😀"_s.repeated(100000) + u"\"]\r\n"_s;
        for (const char* name : {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"}) {
            QTest::addRow("%s", name) << QByteArray(name) << QByteArray(QStringEncoder(name)(text));
            QTest::addRow("%s marked", name)
                << "ISO-8859-1"_ba
                << QByteArray(QStringEncoder(name, QStringConverter::Flag::WriteBom)(text));
        }
        QTest::addRow("Latin-1") << "ISO-8859-1"_ba << "[\"\x81\xFF\"]"_ba;
        QTest::addRow("one sign spelled in two ways")
            << "Shift_JIS"_ba << "[\"\x87\x90\x81\xE0\"]"_ba;
    }

    void anUneditedSaveIsByteForByte()
    {
        QFETCH(const QByteArray, encoding);
        QFETCH(const QByteArray, bytes);
        if (!QStringEncoder(encoding.constData()).isValid())
            QSKIP("this Qt does not know the encoding");
        writeFile(path("a.json"), bytes);
        IQ_VERIFY_EXIT(run({"set", "a.json", "-o", "b.json", "--encoding", encoding.constData()}),
                       0, "");
        QVERIFY(contentsOf(path("b.json")) == bytes);
    }

    void bytesThatAreNoTextAreRefusedAtTheirLine()
    {
        for (const QByteArray& bytes : {"[1,\n\"\xFF\"]"_ba, "[1]\n// \xE2\x82"_ba, "[1,\n\0]"_ba,
                                        "\xFF\xFE[\0]\0\n\0 "_ba}) {
            writeFile(path("a.json"), bytes);
            IQ_VERIFY_EXIT(run({"check", "a.json"}), 1, "line 2: the file is not UTF-");
        }
        writeFile(path("a.json"), "\xFF\xFE\"\0\0\xD8\"\0"_ba);
        IQ_VERIFY_EXIT(run({"check", "a.json"}), 1, "--encoding");
    }

    void aFullDiskLeavesTheOldFile()
    {
#ifndef Q_OS_UNIX
        QSKIP("it takes a shell's ulimit");
#endif
        const QString script = u"ulimit -f 1; \"$0\" set \"$1\" seed=2 2>/dev/null"_s;
        QCOMPARE(QProcess::execute(
                     u"sh"_s, {u"-c"_s, script, QStringLiteral(IQ_PROGRAM), path("level.json")}),
                 1);
        QCOMPARE(contentsOf(path("level.json")), sampleText());
        QCOMPARE(QDir(m_folder->path()).entryList(QDir::Files), QStringList{u"level.json"_s});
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
        writeFile(path("half.so"), contentsOf(QStringLiteral(IQ_MODULE)).first(5000));
        IQ_VERIFY_EXIT(run({"check", "level.json", "--module", "half.so"}), 1, "half.so: ");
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
