#include "app/document/scarcememory.h"
#include "app/programfixture.h"
#include "app/windowfixture.h"

#include <QScopeGuard>

namespace {

QByteArray largeTable()
{
    return "---,text,x\na," + QByteArray(200'000, 'a') + ",1\n";
}

QByteArray largeJson()
{
    return "{\"text\": \"" + QByteArray(200'000, 'a') + "\", \"x\": 1}";
}

} // namespace

class OutOfMemoryCommandTest : public ProgramFixture
{
    Q_OBJECT

    /// Has memory run out at ever later moments, until the command gets through.
    void starve(std::initializer_list<const char*> arguments, const QByteArray& output = {})
    {
        const QStringList files = QDir(m_folder->path()).entryList(QDir::Files | QDir::Hidden);
        const QByteArray before = contentsOf(path(arguments.begin()[1]));
        for (int number = 1;; number += 1 + number / 4) {
            const Run ended = run(arguments, [number](QProcess& process) {
                QProcessEnvironment variables = process.processEnvironment();
                variables.insert(u"LD_PRELOAD"_s, QStringLiteral(IQ_SCARCE_MEMORY));
                variables.insert(u"ASAN_OPTIONS"_s, u"verify_asan_link_order=0"_s);
                variables.insert(u"INSPEQT_TEST_FAILING_ALLOCATION"_s, QString::number(number));
                process.setProcessEnvironment(variables);
            });
            if (ended.status == 0) {
                QVERIFY(number > 1);
                QVERIFY(ended.output == output);
                return;
            }
            QVERIFY2(ended.status == 1 && ended.errors.contains("not enough memory"),
                     ended.errors.constData());
            QVERIFY(contentsOf(path(arguments.begin()[1])) == before);
            QCOMPARE(QDir(m_folder->path()).entryList(QDir::Files | QDir::Hidden), files);
        }
    }

private Q_SLOTS:
    void aCommandOnJsonEndsWithAMessageOrIsRight()
    {
        const QByteArray text(200'000, 'a');
        writeFile(path("a.json"), largeJson());
        starve({"get", "a.json", "text"}, text + '\n');
        starve({"list", "a.json"}, "text\t" + text + "\nx\t1\n");
        starve({"check", "a.json"});
        starve({"run", "a.json", "text + \"b\"", "-o", "b.json"}, text + "b\n");
        starve({"set", "a.json", "x=2"});
        QVERIFY(contentsOf(path("a.json")) == largeJson().replace("1}", "2}"));
    }

    void aCommandOnATableEndsWithAMessageOrIsRight()
    {
        writeFile(path("t.csv"), largeTable());
        starve({"convert", "t.csv", "t.json"});
        starve({"set", "t.csv", "a.x=2"});
        QVERIFY(contentsOf(path("t.csv")) == largeTable().replace(",1\n", ",2\n"));
    }
};

class OutOfMemoryWindowTest : public WindowFixture
{
    Q_OBJECT

    static auto starving(int number)
    {
        failLargeAllocationsFrom(number);
        return qScopeGuard([] { failLargeAllocationsFrom(0); });
    }

private Q_SLOTS:
    void aLoadThatRunsOutLeavesTheOtherTabs()
    {
        enter("name", u"Mine"_s);
        writeFile(path(u"t.csv"_s), largeTable());
        for (const int number : {1, 2}) {
            const auto guard = starving(number);
            IQ_VERIFY_FAILS(m_window->open(path(u"t.csv"_s)), "not enough memory");
            QVERIFY(problems().contains(u"not enough memory"));
        }
        IQ_VERIFY_OK(m_window->open(path()));
        press(QKeySequence::Save);
        QVERIFY(contentsOf(path()).contains("Mine"));
    }

    void aSaveThatRunsOutKeepsTheEdits()
    {
        openText(u"a.json"_s, largeJson());
        enter("x", u"2"_s);
        {
            const auto guard = starving(1);
            answer(QMessageBox::Ok, u"not enough memory"_s);
            press(QKeySequence::Save);
        }
        QVERIFY(contentsOf(path(u"a.json"_s)) == largeJson());
        press(QKeySequence::Save);
        QVERIFY(contentsOf(path(u"a.json"_s)) == largeJson().replace("1}", "2}"));
    }
};

IQ_TEST_CLASS(OutOfMemoryCommandTest);
IQ_TEST_CLASS(OutOfMemoryWindowTest);
#include "memorytest.moc"
