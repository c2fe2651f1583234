#include "programfixture.h"
#include "windowfixture.h"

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
