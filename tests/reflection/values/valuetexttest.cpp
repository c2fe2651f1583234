#include "support/history.h"

#include <random>

using namespace core;
using namespace inspeqt;

class ValueTextTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void readsAndWrites_data()
    {
        QTest::addColumn<QByteArray>("path");
        QTest::addColumn<QByteArray>("given");
        QTest::addColumn<QByteArray>("written");
        const auto row = [](const char* path, const char* given, const char* written = nullptr) {
            QTest::addRow("%s=%s", path, given)
                << QByteArray(path) << QByteArray(given) << QByteArray(written ? written : given);
        };
        row("on", " TRUE ", "true");
        row("tiny", "-128");
        row("big", "-9223372036854775808");
        row("big", "9007199254740993.0", "9007199254740993");
        row("big", "1.5e3", "1500");
        row("huge", "0xFFFFFFFFFFFFFFFF", "18446744073709551615");
        row("single", "0.1");
        row("single", "+.25", "0.25");
        row("single", "100000");
        row("single", "3.4028235e+38");
        row("single", "1e-45");
        row("real", "-0");
        row("real", "0.000125");
        row("real", "5e-324");
        row("real", "-inf");
        row("real", "NaN", "nan");
        row("wide", "0.1");
        row("text", R"( "a", (b) )");
        row("file", "a b/ü.png");
        row("delay", "250");
        row("falloff", "Falloff::Back", "Back");
        row("falloff", "inverse square", "Quadratic");
        row("falloff", "Square", "Quadratic");
        row("falloff", "7");
        row("access", "Read | Write", "Both");
        row("access", "Write|Top|16");
        row("access", "0");
        row("position", "(y=5)", "(x=1,y=5)");
        row("position", "( 3 , 4 )", "(x=3,y=4)");
        row("position", "(X=7,)", "(x=7,y=2)");
        row("pair", "(first=1,second=bare words)", R"((first=1,second="bare words"))");
        row("row", "(7,8,9)");
        row("switches", "(true,false)");
        row("pile", "(1,2)");
        row("queue", "(\"a,b\",\"q\\\"\\\\\\n\\t\",\"\\377\\000\",\"None\",\"\")");
        row("queue", "(\"\\x41\\u00e9\")", R"(("Aé"))");
        row("queue", "(x<(y>(1)),z)", "(\"x<(y>(1))\",\"z\")");
        row("chain", R"(((name="a"),(count=2)))", R"(((name="a",count=1),(name="",count=2)))");
        row("tags", R"((("b",2),(a,1)))", R"((("a",1),("b",2)))");
        row("ids", "(30,4,-200)", "(-200,4,30)");
        row("cells", R"((((x=1,y=2),"a")))");
        row("weights", "((Back,0.5),(None,1))");
        row("limit", "0");
        row("limit", "None");
        row("note", "hello", R"("hello")");
        row("note", R"("None")");
        row("mode", "Some(None)");
        row("choice", "int(5)");
        row("choice", "5", "int(5)");
        row("choice", "string(\"a)b\")", "std::string(\"a)b\")");
        row("choice", "Vec(x=1)", "core::Vec(x=1,y=0)");
        row("choice", "Vec((x=1))", "core::Vec(x=1,y=0)");
        row("choice", "std::map<int, int>(((1,2)))");
        row("choice", "None", "std::monostate()");
        row("shape", "Tube(height=3)", R"(core::Cylinder(label="",radius=1,height=3))");
        row("shapes", "(None,Sphere())", R"((None,core::Sphere(label="",radius=1)))");
    }

    void readsAndWrites()
    {
        QFETCH(QByteArray, path);
        QFETCH(QByteArray, given);
        QFETCH(QByteArray, written);
        Everything all;
        History edit(all);
        IQ_VERIFY_OK(edit[path.constData()].setText(given.constData()));
        IQ_COMPARE_TEXT(edit[path.constData()].text(), written.constData());

        // The whole object's text makes an equal object, and undo makes the first one again.
        Everything copy;
        IQ_VERIFY_OK(History(copy)[""].setText(edit[""].text()));
        QVERIFY(Value::copyOf(&copy) == Value::copyOf(&all));
        if (edit.canUndo())
            IQ_VERIFY_OK(edit.undo());
        IQ_COMPARE_TEXT(edit[""].text(), Value(typeOf<Everything>()).text());
    }

    void refusesAndSaysWhere_data()
    {
        QTest::addColumn<QByteArray>("path");
        QTest::addColumn<QByteArray>("given");
        QTest::addColumn<QByteArray>("message");
        const auto row = [](const char* path, const QByteArray& given, const char* message) {
            QTest::addRow("%s=%.40s", path, given.constData())
                << QByteArray(path) << given << QByteArray(message);
        };
        row("on", "yes", R"(on: "yes" is neither true nor false)");
        row("tiny", "128", "tiny: 128 is outside the range of int8, -128 to 127");
        row("huge", "-1", "outside the range");
        row("huge", "18446744073709551616", "outside the range");
        row("huge", "1e999999999", "outside the range");
        row("big", "1.5", "not a whole number");
        row("big", "10e+-1", "not a number");
        row("big", "1e99999999999", "outside the range");
        row("big", "", "not a number");
        row("single", "1e39", "outside the range of float");
        row("single", "0,25", "not a number");
        row("falloff", "Cubic", "it has Back, None, Linear, Quadratic");
        row("position", "(z=1)", R"(position: core::Vec has no property "z")");
        row("position", "(x=1,x=2)", "x is given twice");
        row("position", "(1,2,3)", "has 2 members");
        row("position", "(x=1", "a ) is missing");
        row("position", "(x=1)2", "follows the closing bracket");
        row("row", "(7,8)", "row: the array has exactly 3 elements");
        row("items", "((count=1),(count=x))", "items[1].count: ");
        row("queue", "(\"a)", "the quote is not closed");
        row("tags", "((a,1),(a,2))", R"("a" is given twice)");
        row("tags", "(a,1)", "(key,value)");
        row("spots", "((x=nan))", "nan cannot be a key");
        row("choice", "float(1)", "not one of the variant's types");
        row("shape", "Cone()", R"(the type "Cone" is not loaded)");
        row("shape", "core::Vec()", "does not derive from core::Shape");
        row("shape", "core::Shape()", "not allowed");
        row("unknown", "()", "TypeBuilder");
        row("numbers", QByteArray(100'000, '('), "more than 512 levels");
        row("items[7].name", "x", "items[7]: the array has 0 elements");
        row("position.z", "1", R"(position.z: core::Vec has no property "z")");
        row("shape.label", "x", "shape.label: shape is null");
        row("tags[\"x\"]", "1", "no such key");
        row("on.off", "1", "has no parts");
        row("items[1", "1", "expected ] at column 8");
        row("a..b", "1", "expected a name at column 3");
    }

    void refusesAndSaysWhere()
    {
        QFETCH(QByteArray, path);
        QFETCH(QByteArray, given);
        QFETCH(QByteArray, message);
        Everything all;
        History edit(all);
        IQ_VERIFY_FAILS(edit[path.constData()].setText(given.constData()), message.constData());
        QVERIFY(edit.isSilent());
        IQ_COMPARE_TEXT(edit[""].text(), Value(typeOf<Everything>()).text());
    }

    void aRefusalHasItsKind()
    {
        const auto kindOf = [](const char* member, const std::string& text) {
            Everything all;
            return History(all)[member].setText(text).kind();
        };
        QCOMPARE(kindOf("position", "(x=1"), Result::Kind::InvalidText);
        QCOMPARE(kindOf("items", "((count=x))"), Result::Kind::InvalidText);
        QCOMPARE(kindOf("position", "(z=1)"), Result::Kind::NotFound);
        QCOMPARE(kindOf("shape", "Cone()"), Result::Kind::NotFound);
        QCOMPARE(kindOf("numbers", std::string(1000, '(')), Result::Kind::TooLarge);
    }

    void realsReadBackToTheSameBits()
    {
        std::mt19937_64 random(1);
        Everything all;
        const History edit(all);
        for (int i = 0; i < 2000; ++i) {
            const Value real = Value::of(std::bit_cast<double>(random()));
            const Value single =
                Value::of(std::bit_cast<float>(static_cast<std::uint32_t>(random())));
            IQ_VERIFY_OK(edit["real"].setText(real.text()));
            IQ_VERIFY_OK(edit["single"].setText(single.text()));
            QVERIFY(Value::of(all.real) == real && Value::of(all.single) == single);
        }
    }

    void pathsReachEveryKindOfKey()
    {
        Everything all;
        all.tags[R"(a "b"].c)"] = 1;
        all.byId[-42].count = 2;
        all.cells[{1, 2}] = "cell";
        all.weights[Falloff::Back] = 4;
        all.spare = Item{"s", 5};
        all.choice = Vec{6, 7};
        const History edit(all);
        IQ_COMPARE_TEXT(edit["tags[\"a \\\"b\\\"].c\"]"].text(), "1");
        IQ_COMPARE_TEXT(edit["byId[-42].count"].text(), "2");
        IQ_COMPARE_TEXT(edit["cells[(y=2, x=1)]"].text(), "cell");
        IQ_COMPARE_TEXT(edit["weights[Back]"].text(), "4");
        IQ_COMPARE_TEXT(edit[R"(["spare"]["count"])"].text(), "5");
        IQ_COMPARE_TEXT(edit["choice.y"].text(), "7");
        IQ_COMPARE_TEXT(edit["cells"].entry(edit["cells"].keys().at(0)).path(), "cells[(x=1,y=2)]");
        IQ_COMPARE_TEXT(edit["byId[#0].count"].parent().key().text(), "-42");
    }
};

IQ_TEST_CLASS(ValueTextTest);
#include "valuetexttest.moc"
