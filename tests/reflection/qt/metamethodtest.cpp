#include "support/testsuite.h"

#include <inspeqt/qttypes.h>
#include <inspeqt/reflection.h>

#include <QSpinBox>

using namespace inspeqt;
using namespace Qt::StringLiterals;

class Tally : public QObject
{
    Q_OBJECT
    Q_PROPERTY(int total MEMBER total)
    Q_PROPERTY(QList<int> marks MEMBER marks)
    Q_CLASSINFO("inspeqt:add", "CallInEditor, Category = Counting")

public:
    enum Way { Up, Down };
    Q_ENUM(Way)

    Q_INVOKABLE int add(int amount = 1) { return total += amount; }
    Q_INVOKABLE QString describe(int) const { return u"number"_s; }
    Q_INVOKABLE QString describe(const QString& text) const { return text; }
    Q_INVOKABLE void read(int& value) const { value = total; }
    Q_INVOKABLE void step(Tally::Way way) { total += way == Up ? 1 : -1; }
    Q_INVOKABLE QVariant echo(const QVariant& value) const { return value; }

    int total = 0;
    QList<int> marks;

Q_SIGNALS:
    void rang();

private Q_SLOTS:
    void hidden() {}
};

class SteppedBox : public QSpinBox
{
    Q_OBJECT
    Q_CLASSINFO("inspeqt:stepUp", "CallInEditor")
};

struct Span
{
    Q_GADGET
    Q_PROPERTY(int length MEMBER length)

public:
    Q_INVOKABLE void stretch(int factor) { length *= factor; }
    int length = 2;
};

class MetaMethodTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void publicSlotsAndInvokablesAreFunctions()
    {
        const Type& type = typeOf<Tally>();
        QVERIFY(type.findFunction("read"));
        IQ_COMPARE_TEXT(type.findFunction("read")->signature(), "void read(int& value) const");
        QVERIFY(!type.findFunction("rang") && !type.findFunction("hidden"));

        Tally tally;
        QCOMPARE(callFunction<int>(static_cast<QObject*>(&tally), "add", 4).value(), 4);
        QCOMPARE(callFunction<int>(&tally, "add").value(), 5);
        int value = 0;
        IQ_VERIFY_OK(callFunction(&tally, "read", value));
        QCOMPARE(value, 5);
        IQ_VERIFY_FAILS(callFunction(&tally, "add", "x"), "amount takes int, not std::string");

        Span span;
        IQ_VERIFY_OK(callFunction(&span, "stretch", 3));
        QCOMPARE(span.length, 6);
    }

    void aScriptChoosesAmongOverloads()
    {
        Tally tally;
        const RunResult result = Script("step(Down); describe(total) + describe('!') + echo('?')")
                                     .run(EditSession({Target::borrow(tally)}));
        IQ_VERIFY_OK(result);
        IQ_COMPARE_TEXT(result.text(), "number!?");
        QCOMPARE(tally.total, -1);
    }

    void aWildcardLeavesASharedListAlone()
    {
        Tally tally;
        const QList<int> shared = tally.marks = {1};
        IQ_VERIFY_OK(
            Script("arrayAdd(marks, 2); read(marks[0])").run(EditSession({Target::borrow(tally)})));
        QCOMPARE(tally.marks, (QList{0, 2}));
        QCOMPARE(shared, QList{1});
    }

    void classInfoMakesAButtonOfAnyMethod()
    {
        Tally tally;
        const auto own = editorFunctions(EditSession({Target::borrow(tally)}).handle(""));
        QCOMPARE(own.size(), 1U);
        IQ_COMPARE_TEXT(own[0]->category(), "Counting");

        SteppedBox box;
        EditSession session({Target::borrow(box)});
        UndoRecord record;
        session.setUndoSink([&record](const UndoRecord& made) { record = made; });
        const auto inherited = editorFunctions(session.handle(""));
        QCOMPARE(inherited.size(), 1U);
        IQ_VERIFY_OK(callInEditor(session.handle(""), *inherited[0]));
        QCOMPARE(box.value(), 1);
        IQ_VERIFY_OK(record.undo());
        QCOMPARE(box.value(), 0);
    }
};

IQ_TEST_CLASS(MetaMethodTest);
#include "metamethodtest.moc"
