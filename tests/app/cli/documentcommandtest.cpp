#include "app/programfixture.h"

#include <QJsonDocument>
#include <QUrl>

namespace {

/// So that the JSON here needs no escapes.
QByteArray json(QByteArray text)
{
    return text.replace('\'', '"');
}

} // namespace

/// The subcommands on files that have no C++ type, on tables, and with scripts.
class DocumentCommandTest : public ProgramFixture
{
    Q_OBJECT

    void writeRange()
    {
        QDir(m_folder->path()).mkpath(u"my schemas"_s);
        writeFile(path("my schemas/unit.json"),
                  json("{'type': 'integer', 'minimum': 0, 'default': 1}"));
        writeFile(
            path("my schemas/range.json"),
            json("{'properties': {'low': {'$ref': 'unit.json'}, 'high': {'$ref': 'unit.json'}, "
                 "'mode': {'enum': ['open', 'closed']}}, "
                 "'if': {'properties': {'mode': {'const': 'closed'}}}, "
                 "'then': {'required': ['high']}}"));
    }

    static QFileInfoList corpus(const QString& folder, const QStringList& names = {})
    {
        return QDir(QStringLiteral(IQ_CORPUS "/") + folder).entryInfoList(names, QDir::Files);
    }

private Q_SLOTS:
    void anyJsonIsListedReadAndSet()
    {
        const QByteArray text =
            json("// top\r\n{\t'editor.tabSize': 4, 'ids': [1.0, 18082433625958885247,],}");
        writeFile(path("a.json"), text);
        QCOMPARE(run({"list", "a.json"}).output,
                 json("['editor.tabSize']\t4\nids[0]\t1.0\nids[1]\t18082433625958885247\n"));
        IQ_VERIFY_EXIT(run({"check", "a.json"}), 0, "");
        IQ_VERIFY_EXIT(run({"set", "a.json", "[\"editor.tabSize\"]=2"}), 0, "");
        IQ_VERIFY_EXIT(run({"set", "a.json", "absent=2"}), 1, "=(NAME=VALUE)");
        QCOMPARE(contentsOf(path("a.json")), QByteArray(text).replace(": 4", ": 2"));
    }

    void checkTellsOfDuplicateKeysAndOfATypeThatIsNotLoaded()
    {
        writeFile(path("a.json"), json("{'a': 1, 'a': 2}"));
        IQ_VERIFY_EXIT(run({"check", "a.json"}), 1, "a.json: a: ");
        writeFile(path("a.json"), json("{'$type': 'game::Door', 'open': true}"));
        IQ_VERIFY_EXIT(run({"check", "a.json"}), 1, "--module");
        QCOMPARE(get("a.json", "open"), "true\n");
        writeFile(path("s.json"), "{}");
        IQ_VERIFY_EXIT(run({"check", "a.json", "--schema", "s.json"}), 0, "only the schema");
        IQ_VERIFY_EXIT(run({"check", "a.json", "--schema", "none"}), 1, "--module");
        for (const char* name : {"::game::Door", "Door<int>", "Box<a::B, 2>::Lid", "struct Door"}) {
            writeFile(path("a.json"), json("{'$type': '"_ba + name + "'}"));
            IQ_VERIFY_EXIT(run({"check", "a.json"}), 1, "--module");
        }
        writeFile(path("a.json"), json("{'$type': 'Game.Door, Assembly-CSharp'}"));
        IQ_VERIFY_EXIT(run({"check", "a.json"}), 0, "");
    }

    void aSchemaComesFromTheOptionOrFromTheFile()
    {
        writeRange();
        writeFile(path("a.json"), json("{'mode': 'open', 'low': -1}"));
        IQ_VERIFY_EXIT(run({"check", "a.json"}), 0, "");
        IQ_VERIFY_EXIT(run({"check", "a.json", "--schema", "my schemas/range.json"}), 1,
                       "a.json: low: ");
        IQ_VERIFY_EXIT(run({"check", "a.json", "--schema", "absent.json"}), 1, "absent.json");
        for (const QByteArray& reference :
             {"./my schemas/range.json"_ba, "my%20schemas/range.json#"_ba,
              QUrl::fromLocalFile(path("my schemas/range.json")).toEncoded()}) {
            writeFile(path("a.json"),
                      json("{'$schema': '" + reference + "', 'mode': 'open', 'low': -1}"));
            IQ_VERIFY_EXIT(run({"check", "a.json"}), 1, "a.json: low: ");
        }
    }

    void aFragmentChoosesASubschema()
    {
        writeRange();
        writeFile(path("my schemas/all.json"),
                  json("{'$defs': {'a b': {'$anchor': 'range', '$ref': 'range.json'}}}"));
        const auto check = [&](const char* fragment, const char* low) {
            writeFile(path("a.json"),
                      json("{'$schema': 'my schemas/all.json#"_ba + fragment
                           + "', 'mode': 'open', 'low': " + low + '}'));
            return run({"check", "a.json"});
        };
        IQ_VERIFY_EXIT(check("/$defs/a%20b", "-1"), 1, "a.json: low: ");
        IQ_VERIFY_EXIT(check("range", "-1"), 1, "a.json: low: ");
        IQ_VERIFY_EXIT(check("range", "1"), 0, "");
        IQ_VERIFY_EXIT(check("", "-1"), 0, "");
        IQ_VERIFY_EXIT(check("/nope", "1"), 1, "there is no \"nope\"");
    }

    void aSchemaIsCheckedAgainstTheBuiltInMetaSchema()
    {
        for (const QByteArray draft : {"http://json-schema.org/draft-07/schema#",
                                       "https://json-schema.org/draft/2020-12/schema"}) {
            writeFile(path("s.json"), json("{'$schema': '" + draft + "', 'not': {'minItems': 1}}"));
            IQ_VERIFY_EXIT(run({"check", "s.json"}), 0, "");
            writeFile(path("s.json"), contentsOf(path("s.json")).replace(": 1", ": -1"));
            IQ_VERIFY_EXIT(run({"check", "s.json"}), 1, "not.minItems: ");
        }
    }

    void aLinkedFileFindsWhatLiesBesideItsTarget()
    {
#ifdef Q_OS_WIN
        QSKIP("QFile::link() makes a shortcut here");
#endif
        writeRange();
        writeFile(path("my schemas/a.json"),
                  json("{'$schema': 'range.json', 'mode': 'open', 'low': -1}"));
        QVERIFY(QFile::link(path("my schemas/a.json"), path("a.json")));
        QVERIFY(QFile::link(path("my schemas/range.json"), path("s.json")));
        IQ_VERIFY_EXIT(run({"check", "a.json"}), 1, "low: ");
        IQ_VERIFY_EXIT(run({"check", "a.json", "--schema", "s.json"}), 1, "low: ");
    }

    void aSaveByRootKeepsTheOwner()
    {
        if (QFileInfo(path("level.json")).ownerId() != 0)
            QSKIP("only root can give a file away");
        QCOMPARE(QProcess::execute(u"chown"_s, {u"1234:5678"_s, path("level.json")}), 0);
        IQ_VERIFY_EXIT(run({"set", "level.json", "seed=2"}), 0, "");
        QCOMPARE(QFileInfo(path("level.json")).ownerId(), 1234U);
        QCOMPARE(QFileInfo(path("level.json")).groupId(), 5678U);
    }

    void noTextEmptiesACell()
    {
        writeFile(path("t.csv"), "---,stack,x\na,5,1\nb,,1\n");
        IQ_VERIFY_EXIT(run({"set", "t.csv", "a.stack="}), 0, "");
        QCOMPARE(contentsOf(path("t.csv")), "---,stack,x\na,,1\nb,,1\n");
    }

    void aSchemaThatIsOutOfReachFailsOnlyTheCheck_data()
    {
        QTest::addColumn<QByteArray>("members");
        QTest::addColumn<QByteArray>("cause");
        QTest::newRow("remote") << "'$schema': 'https://example.invalid/s.json'"_ba << "network"_ba;
        QTest::newRow("missing") << "'$schema': 'absent.json'"_ba << "absent.json: No such"_ba;
        QTest::newRow("folder") << "'$schema': '.'"_ba << "not a plain file"_ba;
        QTest::newRow("no JSON") << "'$schema': 'notes.txt'"_ba << "notes.txt: line 1"_ba;
        QTest::newRow("empty") << "'$schema': ''"_ba << "not a path"_ba;
        QTest::newRow("number") << "'$schema': 7"_ba << "not a path"_ba;
        QTest::newRow("escaped") << "'$sch\\u0065ma': 7"_ba << "not a path"_ba;
        QTest::newRow("fragment") << "'$schema': '#/nope'"_ba << "names no file"_ba;
        QTest::newRow("draft 03") << "'$schema': 'http://json-schema.org/draft-03/schema#'"_ba
                                  << "network"_ba;
        QTest::newRow("typed") << "'$type': 'Level', '$schema': {}"_ba << "not a path"_ba;
    }

    void aSchemaThatIsOutOfReachFailsOnlyTheCheck()
    {
        QFETCH(const QByteArray, members);
        QFETCH(const QByteArray, cause);
        writeFile(path("notes.txt"), "some words");
        writeFile(path("a.json"), json('{' + members + ", 'seed': 1}"));
        IQ_VERIFY_EXIT(run({"check", "a.json"}), 1, cause);
        const Run without = run({"check", "a.json", "--schema", "none"});
        QCOMPARE(without.errors, "");
        QCOMPARE(without.status, 0);
        IQ_VERIFY_EXIT(run({"set", "a.json", "seed=2"}), 0, "");
        QCOMPARE(get("a.json", "seed"), "2\n");
    }

    void aSchemaWithAHoleStillLetsAFileBeEdited()
    {
        writeFile(path("s.json"), json("{'properties': {'far': {'$ref': 'gone.json'}}}"));
        writeFile(path("a.json"), json("{'$schema': 's.json'}"));
        IQ_VERIFY_EXIT(run({"check", "a.json"}), 0, "gone.json");
        IQ_VERIFY_EXIT(run({"set", "a.json", "far=1"}), 0, "gone.json");
        QCOMPARE(get("a.json", "far"), "1\n");
    }

    void aValueThatReachesAHoleFailsTheCheck()
    {
        writeFile(path("s.json"), json("{'properties': {'far': {'$ref': 'gone.json'}}}"));
        writeFile(path("a.json"), json("{'$schema': 's.json', 'far': 1}"));
        IQ_VERIFY_EXIT(run({"check", "a.json"}), 1, "far: it cannot be checked");
        IQ_VERIFY_EXIT(run({"set", "a.json", "far=2"}), 0, "");
    }

    void aFileThatIsMerelyNamedIsNotQuoted()
    {
        writeFile(path("key.txt"), "sesame opens it");
        writeFile(path("key.json"), json("{'type': 'sesame', 'key': 'sesame'}"));
        writeFile(path("whole.json"), json("{'$ref': 'key.txt'}"));
        writeFile(path("part.json"), json("{'$ref': 'key.json#/key'}"));
        for (const char* name : {"key.txt", "key.json", "whole.json", "part.json"}) {
            writeFile(path("a.json"), json("{'$schema': '"_ba + name + "'}"));
            const Run checked = run({"check", "a.json"});
            QVERIFY2(checked.status == 1 && !checked.errors.contains("sesame"),
                     checked.errors.constData());
        }
    }

    void noneSetsTheFilesOwnSchemaAside()
    {
        writeFile(path("none"), "false");
        writeFile(path("a.json"), json("{'$schema': 'none'}"));
        IQ_VERIFY_EXIT(run({"check", "a.json"}), 1, "a.json: ");
        IQ_VERIFY_EXIT(run({"check", "a.json", "--schema", "none"}), 0, "");
        IQ_VERIFY_EXIT(run({"check", "a.json", "--schema", "./none"}), 1, "a.json: ");
    }

    void aTextThatCouldNotBeReadAgainIsNotSaved()
    {
        writeFile(path("t.json"), json("[{'Name': 'a', 'x': 'b\\u0000c'}]"));
        IQ_VERIFY_EXIT(run({"convert", "t.json", "t.csv"}), 1, "t.csv: ");
        QVERIFY(!QFile::exists(path("t.csv")));
    }

    void setValidatesOnceAtTheEnd()
    {
        writeRange();
        const QByteArray text = json("{'$schema': 'my schemas/range.json', 'mode': 'open'}");
        writeFile(path("a.json"), text);
        IQ_VERIFY_EXIT(run({"set", "a.json", "mode=ajar"}), 1, "mode: ");
        IQ_VERIFY_EXIT(run({"set", "a.json", "mode=closed"}), 1, "high");
        QCOMPARE(contentsOf(path("a.json")), text);
        IQ_VERIFY_EXIT(run({"set", "a.json", "mode=closed", "high=9"}), 0, "");
        QCOMPARE(contentsOf(path("a.json")),
                 QByteArray(text).replace("\"open\"", json("'closed', 'high': 9")));
    }

    void anInvalidFileCanBeMendedOneValueAtATime()
    {
        writeRange();
        writeFile(path("a.json"),
                  json("{'$schema': 'my schemas/range.json', 'low': -1, 'high': -1}"));
        IQ_VERIFY_EXIT(run({"set", "a.json", "low=0"}), 0, "high: ");
        QCOMPARE(get("a.json", "low"), "0\n");
    }

    void aProblemThatHasOnlyMovedIsNotNew_data()
    {
        QTest::addColumn<QByteArray>("script");
        QTest::addColumn<int>("status");
        const auto add = [](const char* script, int status) {
            QTest::newRow(script) << json(script) << status;
        };
        add("arrayRemove(l, 0)", 0);
        add("l = {'c', l[0], l[1]}", 0);
        add("l = {l[1], l[0]}", 0);
        add("arrayRemove(o, 0); o[0].n = 7", 0);
        add("o[1].n = 7", 0);
        add("arrayRemove(u, 0)", 0);
        add("arrayRemove(l, 0); arrayAdd(l, l[0])", 1);
        add("arrayRemove(o, 0); o[0].n = 10", 1);
        add("t[0].n = 1; t[1].n = 10", 1);
        add("arrayRemove(t, 0); t[0].n = 10", 1);
    }

    void aProblemThatHasOnlyMovedIsNotNew()
    {
        QFETCH(const QByteArray, script);
        QFETCH(const int, status);
        writeFile(path("s.json"),
                  json("{'properties': {'l': {'items': {'type': 'string'}}, 'u': {'uniqueItems': "
                       "true}}, 'additionalProperties': {'items': {'required': ['id'], "
                       "'if': {'properties': {'n': {'const': 10}}, 'required': ['n']}, "
                       "'then': {'required': ['why']}}}}"));
        writeFile(path("a.json"),
                  json("{'l': ['a', 1, 'b'], 'u': [1, 2, 2], 'o': [{'id': 1}, {'n': 1}], "
                       "'t': [{'id': 1, 'n': 10}, {'id': 2, 'n': 1}]}"));
        IQ_VERIFY_EXIT(
            run({"run", "a.json", script.constData(), "-o", "out.json", "--schema", "s.json"}),
            status, status == 0 ? "" : "break the schema");
        QCOMPARE(QFile::exists(path("out.json")), status == 0);
    }

    void aRenamedRowKeepsItsOldProblem()
    {
        writeFile(path("s.json"), json("{'items': {'properties': {'Xp': {'maximum': 100}}}}"));
        writeFile(path("t.csv"), "---,Xp\nyew,500\nelm,5\n");
        const auto edit = [&](const char* script) {
            return run(
                {"run", "t.csv", json(script).constData(), "-o", "o.csv", "--schema", "s.json"});
        };
        IQ_VERIFY_EXIT(edit("renameRow(this, 'yew', 'old oak'); renameRow(this, 'elm', 'yew')"), 0,
                       "");
        QCOMPARE(contentsOf(path("o.csv")), "---,Xp\nold oak,500\nyew,5\n");
        IQ_VERIFY_EXIT(edit("this['yew'].Xp = 5; this['elm'].Xp = 500"), 1, "break the schema");
    }

    void savedFilesSatisfyTheirTypesSchema()
    {
        const Run printed = run({"schema", "Level"});
        QCOMPARE(printed.status, 0);
        QVERIFY(QJsonDocument::fromJson(printed.output).isObject());
        writeFile(path("s.json"), printed.output);
        IQ_VERIFY_EXIT(run({"check", "level.json", "--schema", "s.json"}), 0, "");
        writeFile(path("a.json"), json("{'sunIntensity': 'high'}"));
        IQ_VERIFY_EXIT(run({"check", "a.json", "--schema", "s.json"}), 1, "sunIntensity: ");
        IQ_VERIFY_EXIT(run({"schema", "Ghost"}), 1, "Ghost");
    }

    void runPrintsTheLastValueAndSavesOnlyWhenAsked()
    {
        const char* script = "sunIntensity = sunIntensity / 2 + 1; sunIntensity";
        QCOMPARE(run({"run", "level.json", script}).output, "31\n");
        QCOMPARE(run({"run", "level.json", script, "-o", "out.json"}).output, "31\n");
        QCOMPARE(contentsOf(path("level.json")), sampleText());
        QCOMPARE(contentsOf(path("out.json")),
                 sampleText().replace("\"sunIntensity\": 60", "\"sunIntensity\": 31"));
    }

    void theSamplesFunctionsRun()
    {
        QCOMPARE(run({"run", "level.json", "countCreatures(Hard)"}).output, "28\n");
        QCOMPARE(run({"run", "level.json", "setTimeOfDay(12); sunIntensity"}).output, "100\n");
        QCOMPARE(run({"run", "level.json", "roads[2].reverse(); roads[2].pointAt(10)"}).output,
                 "(x=150,y=-28)\n");
        QCOMPARE(run({"run", "level.json", "lightDarkRoads(30)", "-o", "lit.json"}).output, "3\n");
        QCOMPARE(get("lit.json", "lights[5].road.name"), "North Pier\n");
    }

    void theSamplesWeatherIsSavedWithItsType()
    {
        IQ_VERIFY_EXIT(run({"set", "level.json", "weather=Rain(rate=9)"}), 0, "");
        QVERIFY(contentsOf(path("level.json")).contains("\"$type\": \"harbour::Rain\""));
        QCOMPARE(get("level.json", "weather.rate"), "9\n");
        IQ_VERIFY_EXIT(run({"set", "level.json", "weather=Slope()"}), 1, "weather: ");
    }

    void aScriptThatFailsSavesNothing()
    {
        IQ_VERIFY_EXIT(run({"run", "level.json", "seed = 2; 1 / 0", "-o", "out.json"}), 1,
                       "column 13");
        QVERIFY(!QFile::exists(path("out.json")));
    }

    void aTableIsListedReadAndSet()
    {
        writeFile(path("t.csv"), "---;damage;code\r\nsword;12;007\r\nbow;8;A1\r\n");
        QCOMPARE(run({"list", "t.csv"}).output,
                 json("['sword'].damage\t12\n['sword'].code\t007\n['bow'].damage\t8\n['bow']."
                      "code\tA1\n"));
        IQ_VERIFY_EXIT(run({"set", "t.csv", "[\"bow\"].damage=9"}), 0, "");
        QCOMPARE(contentsOf(path("t.csv")), "---;damage;code\r\nsword;12;007\r\nbow;9;A1\r\n");
        QCOMPARE(run({"run", "t.csv", "this[\"bow\"].damage * 2"}).output, "18\n");
    }

    void aTypeChecksATablesCells()
    {
        writeFile(path("t.csv"), "---,Creature,COUNT\ndusk,Bat,many\n");
        IQ_VERIFY_EXIT(run({"check", "t.csv"}), 0, "");
        IQ_VERIFY_EXIT(run({"check", "t.csv", "--type", "SpawnWave"}), 1,
                       "t.csv: [\"dusk\"].count: ");
        IQ_VERIFY_EXIT(run({"set", "t.csv", "[\"dusk\"].count=1", "--type", "SpawnWave"}), 0, "");
        QCOMPARE(contentsOf(path("t.csv")), "---,Creature,COUNT\ndusk,Bat,1\n");
    }

    void aCategoryChoosesATablesColumns()
    {
        IQ_VERIFY_EXIT(run({"new", "Beacon", "-o", "t.csv"}), 0, "");
        writeFile(path("t.csv"), contentsOf(path("t.csv")) + "north\n");
        const QByteArray lines =
            run({"list", "t.csv", "--type", "Beacon", "--category", "Beam"}).output;
        QVERIFY2(lines.startsWith("[\"north\"].spread\t0.25\n") && !lines.contains("power"),
                 lines.constData());
    }

    void jsonIsATableWhenAskedOrConverted()
    {
        writeFile(path("t.csv"), "\xEF\xBB\xBF---,damage\nsword,12\n");
        IQ_VERIFY_EXIT(run({"convert", "t.csv", "t.json"}), 0, "");
        QVERIFY(contentsOf(path("t.json")).startsWith('['));
        QCOMPARE(get("t.json", "[0].Name"), "sword\n");
        QCOMPARE(run({"get", "t.json", "[\"sword\"].damage", "--table"}).output, "12\n");
        IQ_VERIFY_EXIT(run({"convert", "t.json", "back.csv"}), 0, "");
        QCOMPARE(get("back.csv", "[\"sword\"].damage"), "12\n");
        IQ_VERIFY_EXIT(run({"set", "t.json", "-o", "no.csv"}), 1, "--table");
    }

    void aConversionThatChangesValuesNeedsForce()
    {
        writeFile(path("t.json"), "[{\"Name\": \"sword\", \"code\": \"12\", \"text\": \"=1\"}]");
        const Run refused = run({"convert", "t.json", "t.csv"});
        QCOMPARE(refused.status, 1);
        QVERIFY(refused.errors.contains("[\"sword\"].code: \"12\" would come back as 12"));
        QVERIFY(refused.errors.contains("--force") && !QFile::exists(path("t.csv")));
        IQ_VERIFY_EXIT(run({"convert", "t.json", "t.csv", "--force"}), 0,
                       "[\"sword\"].text: the text is saved with a '");
        QCOMPARE(contentsOf(path("t.csv")), "---,code,text\nsword,12,'=1\n");
    }

    void realFilesAreSavedByteForByte()
    {
        const QFileInfoList files = corpus(u"json"_s) + corpus(u"tables"_s, {u"*.csv"_s});
        if (files.isEmpty())
            QSKIP("there is no corpus");
        for (const QFileInfo& file : files) {
            const QByteArray copy = "copy." + file.suffix().toUtf8();
            IQ_VERIFY_EXIT(run({"set", qUtf8Printable(file.filePath()), "-o", copy.constData()}), 0,
                           "");
            QVERIFY2(contentsOf(path(copy.constData())) == contentsOf(file.filePath()),
                     qPrintable(file.fileName()));
        }
    }
};

IQ_TEST_CLASS(DocumentCommandTest);
#include "documentcommandtest.moc"
