#include "reflection/script/bench.h"

using namespace inspeqt;
using namespace stage;

namespace {

struct Dimmer
{
    Lamp lamp;
    int level = 0;
    int locked = 0;
};

std::string completions(std::string_view source)
{
    const Bench bench;
    std::string joined;
    for (const Completion& completion : completeScript(bench.session.handle(""), source))
        joined += std::string(source.substr(0, completion.start)) + completion.text + '\n';
    return joined;
}

} // namespace

class LanguageTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aScriptGivesItsLastValueAsOneUndoStep_data()
    {
        addScripts({
            {"power = power * 2 + 1; power", "81"},
            {"power = 1000", "100"},
            {"count += 5; count *= 2; count <<= 1; count--; ++count", "20"},
            {"count++", "0"},
            {"count = big = 3; count + big;", "6"},
            {"big = 9007199254740993; big + 2", "9007199254740995"},
            {"name = name + '-' + \"lamp\"", "desk-lamp"},
            {"mode = Fast; mode == Fast ? Mode::Slow : Mode::Off", "Slow"},
            {"mode = count ? Slow : Fast", "Fast"},
            {"layers |= Sky | Props; layers &= ~World", "Props|Sky"},
            {"limit = 4; limit += 1; limit", "5"},
            {"limit = 4; limit = None", "None"},
            {"choice == None && !choice && (choice = 2) != None", "true"},
            {"position.y = 2; position = {x = count + 1}", "(x=1,y=2)"},
            {"position = Point{x = 3}; position == {x = 3, y = 0}", "true"},
            {"ids = {4, 5, 6}; ids[2] = ids[0]; ids", "(4,5,4)"},
            {"stock[\"fuse\"] = 2; stock.bulb += stock[\"fuse\"]", "5"},
            {"[\"count\"] = 2; this->count", "2"},
            {"points = {{x = 1}}; aim = points[0]; aim->x = 8; points[0].x", "8"},
            {"pivot.x = 3; pivot.shift(2); pivot.x", "5"},
            {"false && (count = 1); true || (count = 2); count", "0"},
            {"count + (count = 5)", "5"},
            {"count = 1; count = 0", "0"},
            {"// a note\r\ncount = 2; // more\r\ncount", "2"},
            {"\xEF\xBB\xBF"
             "count",
             "0"},
            {"", ""},
            {"twice(21) + square(2) + mix(1)", "47.5"},
            {"Lamp::greet() + greet(name)", "hello youhello desk"},
            {"setMode(Slow); mode", "Slow"},
            {"setMode(Slow)", ""},
            {"distance({x = 4})", "4"},
            {"split(42, count, position.y); count * 100 + position.y", "402"},
            {"split(990, position.y, count); position.y", "50"},
            {"split(70, serial, count)", "true"},
            {"position.x = 1; flip(position); position", "(x=0,y=1)"},
            {"points = {{}, {}}; points[1].shift(); last().y = 70; points[1]", "(x=1,y=50)"},
            {"points = {{}}; points[0].x = grow(); points[0].x", "9"},
            {"count = 1; boost(); ids[0] = 5; hit(2); count = count + 1", "4"},
        });
    }
    void aScriptGivesItsLastValueAsOneUndoStep() { checkAnswer(); }

    void anOperandKeepsTheValueThatItHad_data()
    {
        addScripts({
            {"(count = 1) + (count = 2)", "3"},
            {"++count * 10 + ++count", "12"},
            {"mix(count = 1, count = 2)", "3"},
            {"(power = 1000) + (power = 1)", "101"},
            {"(stock['new'] = 1) + (stock['new'] = 2)", "3"},
            {"limit = 1; limit + (limit = 5)", "6"},
            {"limit == (limit = 5)", "false"},
        });
    }
    void anOperandKeepsTheValueThatItHad() { checkAnswer(); }

    void aCallMayMoveWhatIsInUse_data()
    {
        addScripts({
            {"points = {{x = 4}}; regrow(points[0], count)", "4"},
            {"points = {{x = 4}}; regrow(position, points[0].y); points", "((x=0,y=50))"},
            {"points = {{x = 4}}; refill(points, points[0]); points", "((x=4,y=50),(x=4,y=0))"},
            {"points = {{x = 4}}; refill(points, last()); points", "((x=4,y=50),(x=4,y=0))"},
            {"points = {{x = 4}}; last() == (grow() ? points[0] : position)", "true"},
            {"points = {{x = 4}}; regrow(last(), grow() ? count : count)", "4"},
            {"points = {{}, {}}; last() == last() && last() != points[0]", "true"},
            {"points = {{}}; aimAt(points[0]); aim == points[0]", "true"},
        });
    }
    void aCallMayMoveWhatIsInUse() { checkAnswer(); }

    void aScriptThatFailsChangesNothing_data()
    {
        addScripts({
            {"count = 1; count / 0", "column 18: division by zero"},
            {"count = 1; cuont", "column 12: stage::Lamp has no property \"cuont\""},
            {"cuont; count = 1", "column 1: stage::Lamp has no property \"cuont\""},
            {"cuont = 1", "column 1: stage::Lamp has no property \"cuont\""},
            {"count = 1;\n  launch()", "line 2, column 3: there is no function \"launch\""},
            {"count = 1; serial = 2", "column 19: serial: it is read-only"},
            {"count = 3000000000", "column 7: count: "},
            {"count = 0.5", "column 7: count: "},
            {"count = 'a'", "it takes int, not std::string"},
            {"big = 9223372036854775807; big * 4", "column 32: the result does not fit in 64 bits"},
            {"-9223372036854775808 - 1", "column 22: the result does not fit in 64 bits"},
            {"mode = Quick",
             "column 8: \"Quick\" is neither a property nor a value of stage::Mode"},
            {"points = {{}, {}, {}}; refill(points, points[2])", "the array has 2 elements"},
            {"ids[5] = 1", "the array has 2 elements"},
            {"1 = 2", "column 3: only a property or a part of one can be assigned"},
            {"pi = 3", "column 4: only a property of the object"},
            {"count = 1 count", "column 11: expected an operator or \";\""},
            {"position = (x=1,y=2)", "stands in braces"},
            {"position = {x = 1", "\"}\" is missing at the end"},
            {"count = setMode(Slow)", "column 9: the function returns nothing"},
            {"changes", "has no property \"changes\""},
            {"setSorted(ids)", "there is no function"},
            {"position.launch()", "stage::Point has no function \"launch\""},
            {"aim.shift()", "an unset value has no functions"},
            {"twice('a')", "column 1: twice: value takes int, not std::string"},
            {"boost(); setMode(Fast); refuse()", "column 25: refuse: not today"},
            {"name = 'broken'; switchOff()", "switchOff: the switch is stuck"},
            {"split(42, count, serial)", "serial: it is read-only"},
            {"split(42, 1, count)", "tens takes a property, not a literal"},
            {"split(42, big, count)", "tens takes int, not int64"},
        });
    }
    void aScriptThatFailsChangesNothing() { checkRefusal(); }

    void nestingPastTheLimitIsRefused()
    {
        for (const char* part : {"(", "count=", "++", "{", "Point{x=", "twice("})
            IQ_VERIFY_FAILS(Script(QByteArray(part).repeated(50000).toStdString()).status(),
                            "deeper than 200 levels");
        IQ_COMPARE_TEXT(Bench().answer(QByteArray("++count;").repeated(2000).toStdString()),
                        "2000");
    }

    void oneScriptRunsOnEveryObjectOrOnNone()
    {
        Bench bench(2);
        bench.lamp.count = 1;
        const Script script("big = 6 / count");
        IQ_VERIFY_FAILS(script.run(bench.session), "division by zero");
        QCOMPARE(bench.lamp.big, 0);

        bench.other.count = 2;
        const RunResult result = script.run(bench.session);
        QCOMPARE(result.size(), 2U);
        QCOMPARE(*result.value(0).as<std::int64_t>(), 6);
        IQ_COMPARE_TEXT(result.text(1), "3");
        QCOMPARE(bench.records.size(), 1U);
    }

    void aHandleChoosesWhatThisIs()
    {
        const Bench bench;
        IQ_COMPARE_TEXT(
            Script("y = 4; shift(); sum()").run(bench.session.handle("position")).text(), "5");
        IQ_VERIFY_FAILS(Script("1").run(bench.session.handle("nowhere")), "nowhere");
        QVERIFY(!Script("1").run(PropertyHandle()));
    }

    void aReadOnlyObjectCanOnlyBeAsked()
    {
        Bench bench;
        bench.session.setReadOnly(true);
        const Lamp lamp;
        for (const EditSession& session : {bench.session, EditSession({Target::borrow(lamp)})}) {
            IQ_COMPARE_TEXT(Script("isBright() || arrayFind(ids, 2) == 1").run(session).text(),
                            "true");
            for (const char* source : {"count = 1", "boost()", "position.shift()", "flip(position)",
                                       "arrayAdd(ids, 1)", "split(11, count, count)"})
                IQ_VERIFY_FAILS(Script(source).run(session), "read-only");
        }
        QCOMPARE(lamp.count + bench.lamp.count, 0);
    }

    void aWriteThroughAnOutParameterRunsTheHookOnce()
    {
        const Bench bench;
        IQ_VERIFY_OK(bench.run("split(42, watched, count)"));
        QCOMPARE(bench.lamp.changes, 1);
    }

    void aCallThroughAPointerOutOfTheObjectIsUndone()
    {
        Bench bench;
        Point outside;
        bench.lamp.aim = &outside;
        IQ_VERIFY_OK(bench.run("aim->shift(4)"));
        QCOMPARE(outside.x, 4);
        IQ_VERIFY_OK(bench.records.at(0).undo());
        QCOMPARE(outside.x, 0);
    }

    void aConditionCallsOnlyWhatChangesNothing()
    {
        TypeBuilder<Dimmer> type("stage::Dimmer");
        type.field("lamp", &Dimmer::lamp);
        type.field("level", &Dimmer::level,
                   "EditCondition = \"lamp.isBright() && setContains(lamp.marks, square(1))\"");
        type.field("locked", &Dimmer::locked, "EditCondition = \"lamp.boost()\"");
        IQ_VERIFY_OK(type.registerType());
        Dimmer dimmer;
        const EditSession session({Target::borrow(dimmer)});
        QVERIFY(session.handle("level").isReadOnly());
        dimmer.lamp.power = 60;
        IQ_VERIFY_OK(session.handle("level").editability());
        IQ_VERIFY_FAILS(session.handle("locked").editability(), "const or Pure");
        QCOMPARE(dimmer.lamp.power, 60.0F);
    }

    void completionOffersWhatMayStandThere()
    {
        IQ_COMPARE_TEXT(completions("1 + POW"), "1 + power\n1 + pow\n");
        IQ_COMPARE_TEXT(completions("arrayA"), "arrayAdd\n");
        IQ_COMPARE_TEXT(completions("position."),
                        "position.x\nposition.y\nposition.shift\nposition.sum\n");
        IQ_COMPARE_TEXT(completions("twice(this->pivot.sh"), "twice(this->pivot.shift\n");
        IQ_COMPARE_TEXT(completions("mode = Sl"), "mode = Slow\n");
        IQ_COMPARE_TEXT(completions("Mode::F"), "Mode::Fast\n");
        IQ_COMPARE_TEXT(completions("Lamp::g"), "Lamp::greet\n");
        IQ_COMPARE_TEXT(completions("stock['b"), "stock[\"bulb\"\n");
        for (const char* source :
             {"name = \"po", "12", "nothing.", "last().", "]].", "::", "ids[9]."})
            IQ_COMPARE_TEXT(completions(source), "");
    }

    void completionOffersEveryKey()
    {
        std::map<std::string, int> stock;
        for (int i = 0; i < 1500; ++i)
            stock["part" + std::to_string(i)] = i;
        const EditSession session({Target::borrow(stock)});
        QCOMPARE(completeScript(session.handle(""), "this[\"par").size(), 1500U);
    }
};

IQ_TEST_CLASS(LanguageTest);
#include "languagetest.moc"
