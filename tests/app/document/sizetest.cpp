#include "app/programfixture.h"
#include "app/windowfixture.h"

class ManyProblemsTest : public ProgramFixture
{
    Q_OBJECT

private Q_SLOTS:
    void anEditIsJudgedPastTheProblemsThatAreListed()
    {
        writeFile(path("s.json"), "{\"items\": {\"multipleOf\": 2}}");
        writeFile(path("a.json"), '[' + QByteArray("1,").repeated(1100) + "2]");
        IQ_VERIFY_EXIT(run({"set", "a.json", "[1100]=3", "--schema", "s.json"}), 1,
                       "[1100]: 3 is not a multiple of 2");
        IQ_VERIFY_EXIT(run({"set", "a.json", "[0]=2", "--schema", "s.json"}), 0, "");
    }

    void eachCommandPrintsAHundredAndACount()
    {
        QByteArray table = "---,Count\n";
        for (int row = 0; row < 500; ++row)
            table += 'r' + QByteArray::number(row) + ",many\n";
        writeFile(path("t.csv"), table);
        const char* type = "--type=SpawnWave";
        for (const Run& ended : {run({"get", "t.csv", "r0.count", type}),
                                 run({"list", "t.csv", type}), run({"set", "t.csv", type}),
                                 run({"run", "t.csv", "1", type}), run({"check", "t.csv", type})}) {
            QCOMPARE(ended.errors.count("].count: "), 100);
            QVERIFY2(ended.errors.contains("500"), ended.errors.right(300).constData());
        }
        QCOMPARE(run({"check", "t.csv", type, "--all"}).errors.count("].count: "), 500);
    }

    void aTablesProblemsAreCountedOnce()
    {
        writeFile(path("t.csv"), "---,n\n" + QByteArray("a,1\n").repeated(301));
        const Run ended = run({"check", "t.csv"});
        QCOMPARE(ended.errors.count("is repeated"), 100);
        QVERIFY2(ended.status == 1 && ended.errors.count("300") == 1
                     && ended.errors.contains("--all"),
                 ended.errors.right(300).constData());
    }

    void checkCountsAllThatBreaksASchema()
    {
        writeFile(path("s.json"), "{\"items\": {\"multipleOf\": 2}}");
        writeFile(path("a.json"), '[' + QByteArray("1,").repeated(1100) + "2]");
        const Run ended = run({"check", "a.json", "--schema", "s.json"});
        QCOMPARE(ended.errors.count("multiple"), 100);
        QVERIFY(ended.status == 1 && ended.errors.contains("first 100 of 1100"));
        QCOMPARE(run({"check", "a.json", "--schema", "s.json", "--all"}).errors.count('\n'), 1100);
    }
};

class LargeFileTest : public WindowFixture
{
    Q_OBJECT

private Q_SLOTS:
    void aMendedFaultLeavesTheList()
    {
        openText(u"a.json"_s, "{\"a\": 1, \"a\": 2" + QByteArray(4 << 20, ' ') + '}');
        IQ_AWAIT(problems().contains(u"duplicate"));
        IQ_VERIFY_OK(panel().handle("").removeKey("a (duplicate)"));
        IQ_AWAIT(problems().isEmpty());
    }
};

IQ_TEST_CLASS(ManyProblemsTest);
IQ_TEST_CLASS(LargeFileTest);
#include "sizetest.moc"
