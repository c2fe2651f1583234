#include "reflection/script/bench.h"

using namespace inspeqt;
using namespace stage;

class WildcardTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aWildcardServesEveryType_data()
    {
        addScripts({
            {"arrayAdd(ids, twice(21)); ids[length(ids) - 1]", "42"},
            {"arrayAdd(ids, ids[0])", "2"},
            {"arrayAdd(points, {x = 1, y = 70}); arrayAdd(points, position); points",
             "((x=1,y=50),(x=0,y=0))"},
            {"arrayAdd(digits, 12); digits", "(9)"},
            {"arrayAdd(odds, 3); odds", "(3)"},
            {"arrayAdd(sorted, 5); arrayAdd(sorted, 2); sorted", "(2,5)"},
            {"arrayFind(ids, 2) * 10 + arrayFind(history, 6)", "9"},
            {"arrayRemove(ids, 0); ids", "(2)"},
            {"length(\"café\") + length(stock) + marks.size()", "6"},
            {"mapAdd(stock, 'a \"b', 1); mapAdd(stock, 'bulb', 4); stock",
             "((\"a \\\"b\",1),(\"bulb\",4))"},
            {"mapFind(stock, 'bulb') + 1", "4"},
            {"mapFind(stock, 'fuse')", "None"},
            {"mapFind(stock, 'bulb', count) && !mapFind(stock, 'fuse', count) ? count : 0", "3"},
            {"mapKeys(stock)[0]", "bulb"},
            {"mapKeys(stock, names); names", "(\"bulb\")"},
            {"names = mapKeys(stock)", "(\"bulb\")"},
            {"mapRemove(stock, 'bulb') && !mapRemove(stock, 'bulb')", "true"},
            {"setAdd(marks, 4) && !setAdd(marks, 4) && setContains(marks, 4)", "true"},
            {"setRemove(marks, 1); setContains(marks, 1)", "false"},
            {"setUnion(marks, {7})", "(1,7)"},
            {"setUnion(marks, others, marks); marks", "(1,2,3)"},
            {"extra = makeInstancedStruct(Point{x = 2}); extra.shift(); extra.x", "3"},
            {"push(3, ids); push(12, digits); ids[2] + digits[0]", "12"},
            {"probe(stock) + probe(power)", "std::map<std::string, int>float"},
            {"pair(ids, digits); twoSets(marks, 1, others, 2)", ""},
        });
    }
    void aWildcardServesEveryType() { checkAnswer(); }

    void aRefusalNamesItsCause_data()
    {
        addScripts({
            {"arrayAdd(ids, \"x\")", "column 1: arrayAdd: item takes int, not std::string"},
            {"arrayAdd(ids, power)", "item takes int, not float"},
            {"arrayAdd(ids, 3000000000)", "item takes int: "},
            {"arrayAdd(points, ids)", "item takes stage::Point, not std::vector<int>"},
            {"arrayAdd(points, {z = 1})", "the braces are no stage::Point"},
            {"arrayAdd(count, 1)", "array takes an array, not int"},
            {"arrayAdd(ids)", "the argument item is missing"},
            {"arrayAdd(history, 1)", "history: it is read-only"},
            {"arrayAdd(ids, 1); arrayAdd(odds, 2)", "only odd numbers"},
            {"arrayRemove(ids, 2)", "the array has 2 elements"},
            {"arrayRemove(ids, -1)", "an index counts from 0"},
            {"mapAdd(stock, 1, 1)", "key takes std::string, not int"},
            {"mapAdd(stock, 'a', 'b')", "value takes int, not std::string"},
            {"mapFind(stock, 'bulb', name)", "value takes int, not std::string"},
            {"mapFind(stock, 'bulb', serial)", "serial: it is read-only"},
            {"mapKeys(stock, ids)", "keys takes an array of std::string, not std::vector<int>"},
            {"setUnion(marks, ids)", "b takes a set of int, not std::vector<int>"},
            {"makeInstancedStruct(count)", "value takes a reflected struct, not int"},
            {"length(count)", "has no length"},
            {"push(1, history)", "history: it is read-only"},
            {"push(2, odds)", "only odd numbers"},
            {"probe(1)", "value takes a property, not a literal"},
            {"pair(ids, names)", "b takes an array of int, not std::vector<std::string>"},
            {"twoSets(marks, 1, others, 'a')", "y takes int, not std::string"},
            {"careless(1)", "its thunk takes number as float, but it is int"},
        });
    }
    void aRefusalNamesItsCause() { checkRefusal(); }

    void theMostRecentPropertyComesWithItsAddressAndContainer()
    {
        Bench bench;
        IQ_VERIFY_OK(bench.run("probe(position.y)"));
        QCOMPARE(Tools::sighting.property, typeOf<Point>().findProperty("y"));
        QCOMPARE(Tools::sighting.address, &bench.lamp.position.y);
        QCOMPARE(Tools::sighting.container, &bench.lamp.position);

        IQ_VERIFY_OK(bench.run("probe(ids[1])"));
        QCOMPARE(Tools::sighting.property->containerPtrToValuePtr<int>(&bench.lamp.ids[1]),
                 Tools::sighting.address);
    }

    void membersThatAreNotReflectedSurvive()
    {
        Bench bench;
        bench.lamp.points = {{1, 0, 11}, {2, 0, 22}};
        IQ_VERIFY_OK(bench.run("arrayRemove(points, 0); push({x = 3}, points)"));
        QCOMPARE(bench.lamp.points.at(0).secret, 22);
        QCOMPARE(bench.lamp.points.at(1).secret, 99);
        IQ_VERIFY_OK(bench.records.at(0).undo());
        QCOMPARE(bench.lamp.points.at(0).secret, 11);
    }

    void theLibraryCanBeCalledFromCpp()
    {
        std::vector<double> reals;
        QCOMPARE(callFunction<int>(nullptr, "arrayAdd", reals, 2).value(), 0);
        QCOMPARE(reals, std::vector{2.0});
        IQ_VERIFY_FAILS(callFunction(nullptr, "arrayAdd", reals, "x"), "double, not std::string");
        IQ_VERIFY_FAILS(callFunction(nullptr, "arrayAdd", std::as_const(reals), 1), "const");

        const std::map<Mode, std::string> words{{Mode::Fast, "go"}};
        IQ_COMPARE_TEXT(callFunction<std::string>(nullptr, "mapFind", words, Mode::Fast).value(),
                        "go");
        const auto made =
            callFunction<InstancedStruct>(nullptr, "makeInstancedStruct", Point{4, 5});
        QCOMPARE(made.value().as<Point>()->y, 5);

        const ParameterBlock block(*findFunction("arrayAdd"));
        IQ_VERIFY_OK(block.set("array", reals));
        IQ_VERIFY_OK(block.set("item", 0.5));
        IQ_VERIFY_OK(processEvent(nullptr, block.function(), block.ref()));
        QCOMPARE(reals, (std::vector{2.0, 0.5}));
    }
};

IQ_TEST_CLASS(WildcardTest);
#include "wildcardtest.moc"
