#include "expression/condition.h"
#include "expression/parser.h"
#include "support/testsuite.h"

#include <inspeqt/reflection.h>

#include <atomic>
#include <thread>

using namespace inspeqt;
using namespace inspeqt::detail;

namespace conditions {

enum class Gait { Back = -1, Slow, Fast, None };
enum class Plane : std::uint64_t { World = 1, Props = 2, Sky = 1ULL << 63U };

struct Wheel
{
    double radius = 0.5;
};

struct Cart
{
    bool on = true;
    int count = 3;
    float power = 0.1F;
    std::int64_t least = INT64_MIN;
    std::uint64_t most = UINT64_MAX;
    std::string name = "café";
    Gait gait = Gait::Fast;
    Plane layers = Plane{1ULL | 1ULL << 63U};
    int mask = 2;
    std::optional<int> limit = 0;
    std::optional<Gait> wish;
    std::unique_ptr<Wheel> spare = std::make_unique<Wheel>();
    Wheel* borrowed = nullptr;
    std::vector<Wheel> wheels{{1}, {2}};
    std::map<std::string, int> loot{{"a b", 7}};
    std::map<Gait, int> speeds{{Gait::Back, 4}};
};

} // namespace conditions

using namespace conditions;

class ConditionTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        TypeBuilder<Gait> gait("conditions::Gait");
        gait.enumerator("Back", Gait::Back);
        gait.enumerator("Slow", Gait::Slow);
        gait.enumerator("Fast", Gait::Fast);
        gait.enumerator("None", Gait::None);
        IQ_VERIFY_OK(gait.registerType());
        TypeBuilder<Plane> layer("conditions::Plane", "Flags");
        layer.enumerator("World", Plane::World);
        layer.enumerator("Props", Plane::Props);
        layer.enumerator("Sky", Plane::Sky);
        IQ_VERIFY_OK(layer.registerType());
        TypeBuilder<Wheel> wheel("conditions::Wheel");
        wheel.field("radius", &Wheel::radius);
        IQ_VERIFY_OK(wheel.registerType());

        TypeBuilder<Cart> cart("conditions::Cart");
        cart.field("on", &Cart::on);
        cart.field("count", &Cart::count);
        cart.field("power", &Cart::power);
        cart.field("least", &Cart::least);
        cart.field("most", &Cart::most);
        cart.field("name", &Cart::name);
        cart.field("gait", &Cart::gait);
        cart.field("layers", &Cart::layers);
        cart.field("mask", &Cart::mask, "Bitmask, BitmaskEnum = \"conditions::Plane\"");
        cart.field("limit", &Cart::limit);
        cart.field("wish", &Cart::wish);
        cart.field("spare", &Cart::spare);
        cart.field("borrowed", &Cart::borrowed);
        cart.field("wheels", &Cart::wheels);
        cart.field("loot", &Cart::loot);
        cart.field("speeds", &Cart::speeds);
        cart.property("copies", [](const Cart& owner) { return owner.wheels; });
        cart.property("broken", [](const Cart&) -> int { throw std::runtime_error("no signal"); });
        IQ_VERIFY_OK(cart.registerType());
    }

    void aFailureHasItsKind()
    {
        const Cart cart;
        const auto kindOf = [&](const std::string& expression) {
            bool isTrue = false;
            return evaluateCondition(expression, &cart, isTrue).kind();
        };
        QCOMPARE(kindOf("count +"), Result::Kind::InvalidText);
        QCOMPARE(kindOf("spare.width > 1"), Result::Kind::NotFound);
        QCOMPARE(kindOf("broken"), Result::Kind::Exception);
        QCOMPARE(kindOf(std::string(1000, '(')), Result::Kind::TooLarge);
    }

    void holds_data()
    {
        QTest::addColumn<QByteArray>("expression");
        for (const char* expression : {
                 "1 + 2 * 3 == 7 && (1 + 2) * 3 == 9 && 10 - 3 - 2 == 5",
                 "1 << 2 + 1 == 8 && (1 | 2 ^ 3 & 4) == 3 && (6 & 2 == 2) == 0",
                 "true || false && false",
                 "(false ? 1 : true ? 2 : 3) == 2",
                 "7 / 2 == 3 && -7 / 2 == -3 && -7 % 2 == -1 && 7 / 2.0 == 3.5",
                 "-7 >> 1 == -4 && ~0 == -1 && (-1 & 0xFF) == 0b1111'1111",
                 ".5 == 0.5f && 1e3 == 1'000u",
                 "least == -9223372036854775808 && least < most && most - 1 != most",
                 "most > -1 && most + least == 9223372036854775807",
                 "most < 18446744073709551616.0 && 9007199254740993 > 9007199254740992.0",
                 "abs(sin(pi)) < 1e-9 && sqrt(16) == 4 && pow(3, 40) == 12157665459056928801",
                 "min(count, 2) == 2 && clamp(count, 5, 9) == 5 && floor(2.7) == 2",
                 "on && !!count && m_count == 3 && count_ == 3 && this->count == 3",
                 "power == 0.1 && !(power > 0.1)",
                 "name == \"café\" && name != '' && name < \"d\" && length(name) == 4",
                 "gait == Fast && Fast == gait && gait != Gait::Slow && gait > Back",
                 "gait == conditions::Gait::Fast && gait != None && Gait::Back == -1",
                 "layers & Sky && !(layers & Plane::Props) && (World | Props) & layers",
                 "(layers & ~Sky) == World && layers == (World | Sky)",
                 "mask & Props && !(mask & Plane::World)",
                 "limit && limit == 0 && limit != None && limit + 1 == 1",
                 "!wish && wish == nullptr && wish != Fast",
                 "spare && !borrowed && borrowed == nullptr && spare != borrowed",
                 "spare->radius == 0.5 && spare.radius == 0.5 && spare == spare",
                 "wheels[count - 2].radius == 2 && copies[0].radius == 1",
                 "loot[\"a b\"] == 7 && speeds[Back] == 4",
                 "wheels.size() == 2 && !loot.empty()",
                 "!(borrowed && borrowed.radius > 1) && (on || broken) && (on ? 1 : 1 / 0)",
             })
            QTest::newRow(expression) << QByteArray(expression);
    }

    void holds()
    {
        QFETCH(QByteArray, expression);
        const Cart cart;
        bool result = false;
        IQ_VERIFY_OK(evaluateCondition(expression.toStdString(), &cart, result));
        QVERIFY(result);
        IQ_VERIFY_OK(evaluateCondition("!(" + expression.toStdString() + ")", &cart, result));
        QVERIFY(!result);
    }

    void anErrorNamesItsColumnAndCause_data()
    {
        QTest::addColumn<QByteArray>("expression");
        QTest::addColumn<QByteArray>("message");
        const auto row = [](const char* expression, const char* message) {
            QTest::newRow(message) << QByteArray(expression) << QByteArray(message);
        };
        row("count >", "column 8: a value is missing at the end");
        row("(count", "column 7: \")\" is missing at the end");
        row("count = 3", "column 7: \"=\" does not compare; write \"==\"");
        row("\"é\" == #", "column 8: expected a value, not \"#\"");
        row("name == \"abc", "column 9: the string has no closing quote");
        row("count > 2m", "column 9: a number takes no unit here; leave out m");
        row("18446744073709551616", "column 1: the number does not fit in 64 bits");
        row("most + 1", "column 6: the result does not fit in 64 bits");
        row("least * least", "column 7: the result does not fit in 64 bits");
        row("1e308 * 10", "column 7: the result is out of range");
        row("count / 0", "column 7: division by zero");
        row("power % 0.0", "column 7: division by zero");
        row("1 << 64", "column 3: a shift is by 0 to 63 bits, not 64");
        row("sqrt(-1)", "column 1: the result is not a number");
        row("sqrt(1, 2)", "column 1: \"sqrt\" takes 1 argument, not 2");
        row("launch()", "column 1: there is no function \"launch\"");
        row("on && cuont", "column 7: conditions::Cart has no property \"cuont\"");
        row("gait == Quick", "is neither a property nor a value of conditions::Gait");
        row("gait == Plane::World", "cannot be compared with a value of type conditions::Plane");
        row("name > 1", "column 6: a string cannot be compared with a number");
        row("name", "column 1: a string is neither true nor false");
        row("borrowed.radius", "column 10: an unset value has no members");
        row("wheels[7].radius", "column 7: the array has 2 elements");
        row("!broken", "column 2: no signal");
    }

    void anErrorNamesItsColumnAndCause()
    {
        QFETCH(QByteArray, expression);
        QFETCH(QByteArray, message);
        const Cart cart;
        bool result = true;
        IQ_VERIFY_FAILS(evaluateCondition(expression.toStdString(), &cart, result),
                        message.toStdString());
        QVERIFY(!result);
    }

    void nestingPastTheLimitIsRefused()
    {
        const auto repeated = [](const char* part, qsizetype count) {
            return QByteArray(part).repeated(count).toStdString();
        };
        IQ_VERIFY_OK(checkExpression(repeated("(", 150) + "1" + repeated(")", 150)));
        IQ_VERIFY_OK(checkExpression(repeated("a || ", 150) + "a"));
        for (const char* part : {"(", "-", "1+", "a.", "f(", "a[", "a?b:", "1|1*("})
            IQ_VERIFY_FAILS(checkExpression(repeated(part, 100000)), "deeper than 200 levels");
    }

    void aCachedConditionFollowsItsObjectOnEveryThread()
    {
        std::atomic<int> wrong = 0;
        const auto work = [&wrong] {
            Cart cart;
            for (cart.count = 0; cart.count < 5000; ++cart.count) {
                bool isEven = false;
                bool isItself = false;
                evaluateCondition("count % 2 == 0", &cart, isEven);
                evaluateCondition("count == " + std::to_string(cart.count), &cart, isItself);
                wrong += isEven == (cart.count % 2 == 0) && isItself ? 0 : 1;
            }
        };
        std::thread other(work);
        work();
        other.join();
        QCOMPARE(wrong.load(), 0);
    }
};

IQ_TEST_CLASS(ConditionTest);
#include "conditiontest.moc"
