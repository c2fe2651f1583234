#include "reflection/formats/jsonchecks.h"

#include <bit>
#include <cmath>
#include <limits>
#include <random>

using namespace inspeqt;
using namespace files;

class RoundTripTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void laysOutAFileForPeople()
    {
        const Item item{"rope", 3};
        IQ_COMPARE_TEXT(toJson(item),
                        "{\n"
                        "  \"$type\": \"files::Item\",\n"
                        "  \"name\": \"rope\",\n"
                        "  \"count\": 3\n"
                        "}\n");
        IQ_COMPARE_TEXT(toJson(&item), toJson(item));
    }

    void integersNeverPassThroughADouble()
    {
        Scalars from;
        from.tiny = -128;
        from.low = std::numeric_limits<std::int64_t>::min() + 1;
        from.high = std::numeric_limits<std::uint64_t>::max();
        from.delay = std::chrono::milliseconds(9007199254740993);
        Scalars to;
        IQ_ROUND_TRIP(from, to);
        IQ_VERIFY_HOLDS(toJson(from), R"("high": 18446744073709551615)");
        QCOMPARE(to.tiny, from.tiny);
        QCOMPARE(to.low, from.low);
        QCOMPARE(to.high, from.high);
        QCOMPARE(to.delay.count(), from.delay.count());
    }

    void realsKeepEveryBit()
    {
        using Limits = std::numeric_limits<double>;
        std::vector<double> values = {
            -0.0, 0.1, Limits::max(), Limits::lowest(), Limits::min(), Limits::denorm_min()};
        std::mt19937_64 random(1);
        while (values.size() < 500) {
            if (const auto value = std::bit_cast<double>(random()); std::isfinite(value))
                values.push_back(value);
        }
        for (const double value : values) {
            Scalars from;
            from.real = value;
            from.single = static_cast<float>(std::fmod(value, 1e30));
            from.wide = static_cast<long double>(value) / 3;
            Scalars to;
            IQ_VERIFY_OK(fromJson(toJson(from), to));
            QCOMPARE(std::bit_cast<std::uint64_t>(to.real), std::bit_cast<std::uint64_t>(value));
            QCOMPARE(std::bit_cast<std::uint32_t>(to.single),
                     std::bit_cast<std::uint32_t>(from.single));
            QVERIFY(to.wide == from.wide);
        }
    }

    void longDoublesKeepTheEndsOfTheirRange()
    {
        using Limits = std::numeric_limits<long double>;
        for (const long double value :
             {Limits::denorm_min(), Limits::min() / 3, Limits::lowest()}) {
            Scalars from;
            from.wide = value;
            Scalars to;
            IQ_VERIFY_OK(fromJson(toJson(from), to));
            QVERIFY(to.wide == value);
        }
        Scalars to;
        IQ_VERIFY_FAILS(fromJson("{\"wide\": 1e-9999}", to), "outside the range");
        IQ_VERIFY_OK(fromJson("{\"wide\": -0.0e-9999}", to));
        QVERIFY(to.wide == 0 && std::signbit(to.wide));
    }

    void realsThatJsonLacksAreStrings()
    {
        Scalars from;
        from.single = std::numeric_limits<float>::quiet_NaN();
        from.real = -std::numeric_limits<double>::infinity();
        from.wide = std::numeric_limits<long double>::max();
        IQ_VERIFY_HOLDS(compact(toJson(from)), R"("single":"nan","real":"-inf")");
        Scalars to;
        IQ_ROUND_TRIP(from, to);
        QVERIFY(std::isnan(to.single));
        QVERIFY(to.real == from.real);
        QVERIFY(to.wide == from.wide);
    }

    void stringsKeepEveryByte()
    {
        std::string controls;
        for (char character = 0; character < 40; ++character)
            controls += character;
        for (const std::string& text : {controls, std::string("\\\"\\"), std::string("caf\xE9"),
                                        std::string("\xED\xB0\x80"), std::string("日本 😀 /*")}) {
            Scalars from;
            from.text = text;
            Scalars to;
            IQ_ROUND_TRIP(from, to);
            IQ_COMPARE_TEXT(to.text, text);
        }
    }

    void enumsGoByNameAndKeepUnnamedValues()
    {
        Scalars from;
        from.mode = Mode::Off;
        from.rights = static_cast<Rights>(3);
        IQ_VERIFY_HOLDS(compact(toJson(from)), R"("mode":"Off","rights":"Read|Write")");

        from.mode = static_cast<Mode>(-7);
        for (const int bits : {0, 3, 128, 130}) {
            from.rights = static_cast<Rights>(bits);
            Scalars to;
            IQ_ROUND_TRIP(from, to);
            QVERIFY(to.mode == from.mode);
            QVERIFY(to.rights == from.rights);
        }
    }

    void mapsAreObjectsOrPairs()
    {
        Containers from;
        from.named = {{"$type", 1}, {"$$", 2}, {"a b", 3}, {"", 4}};
        from.numbered = {{20, "b"}, {3, "a"}};
        from.cells = {{{1, 2}, 3}};
        from.ids = {5, -1};
        from.bits = {true, false};
        from.triple = {7, 8, 9};
        const std::string json = compact(toJson(from));
        IQ_VERIFY_HOLDS(json, R"("named":{"":4,"$$$":2,"$$type":1,"ab":3})");
        IQ_VERIFY_HOLDS(json, R"("numbered":[[3,"a"],[20,"b"]],"cells":[[{"x":1,"y":2},3]])");
        Containers to;
        to.named = {{"old", 1}};
        IQ_ROUND_TRIP(from, to);
        QVERIFY(to.named == from.named && to.numbered == from.numbered && to.ids == from.ids);
        QVERIFY(to.bits == from.bits && to.triple == from.triple);
        QCOMPARE(to.cells.at({1, 2}), 3);
    }

    void mapKeysNeedNotBeUtf8()
    {
        Containers from;
        from.named = {{"\xFF", 1}, {"$a", 2}, {std::string("a\0b", 3), 3}};
        Containers to;
        IQ_ROUND_TRIP(from, to);
        QVERIFY(to.named == from.named);
    }

    void nestedOptionalsKeepTheirThreeStates()
    {
        using Nested = std::optional<std::optional<int>>;
        for (const Nested& state : {Nested(), Nested(std::in_place), Nested(0)}) {
            Containers from;
            from.nested = state;
            Containers to;
            to.nested = 5;
            IQ_ROUND_TRIP(from, to);
            QVERIFY(to.nested == state);
        }
    }

    void aVariantNamesItsAlternative()
    {
        Containers from;
        from.choice = Cell{1, 2};
        IQ_VERIFY_HOLDS(compact(toJson(from)),
                        R"("choice":{"$type":"files::Cell","$value":{"x":1,"y":2}})");
        Containers to;
        IQ_ROUND_TRIP(from, to);
        QCOMPARE(std::get<Cell>(to.choice).y, 2);
        from.choice = std::monostate();
        IQ_ROUND_TRIP(from, to);
        QCOMPARE(to.choice.index(), std::size_t{0});
    }

    void aPolymorphicValueKeepsItsClass()
    {
        Store from;
        from.sign = std::make_unique<Square>();
        from.sign->label = "open";
        Store to;
        to.sign = std::make_unique<Circle>();
        IQ_ROUND_TRIP(from, to);
        QCOMPARE(to.sign->corners(), 4);
        IQ_COMPARE_TEXT(to.sign->label, "open");
        IQ_VERIFY_HOLDS(toJson(*from.sign), R"("$type": "files::Square")");
    }

    void pointersIntoTheDocumentPointIntoTheCopy()
    {
        Store from;
        from.items = {{"a", 1}, {"b", 2}};
        from.favourite = &from.items[1];
        from.watcher = from.second = from.first = std::make_shared<Item>(Item{"shared", 3});
        const std::string json = compact(toJson(from));
        IQ_VERIFY_HOLDS(json, R"("favourite":{"$ref":"items[1]"})");
        IQ_VERIFY_HOLDS(json, R"("second":{"$ref":"first"},"watcher":{"$ref":"first"})");
        Store to;
        IQ_ROUND_TRIP(from, to);
        QCOMPARE(to.favourite, &to.items[1]);
        QVERIFY(to.first != from.first && to.first == to.second && to.watcher.lock() == to.first);
        QCOMPARE(to.first->count, 3);
    }

    void aPointerOutOfTheDocumentIsReportedAndNotSaved()
    {
        Item outsider{"outsider", 1};
        Store store;
        store.favourite = &outsider;
        Result report;
        const std::string json = toJson(store, &report);
        QVERIFY(report);
        IQ_VERIFY_HOLDS(report.message(), "favourite: the pointer leads out");
        QVERIFY(json.find("outsider") == std::string::npos);
        IQ_VERIFY_OK(fromJson(json, store));
        QCOMPARE(store.favourite, &outsider);
    }

    void aGetterWithoutASetterDoesNotDrift()
    {
        Gauge from;
        from.serial = 7;
        Gauge to;
        to.amount = 5;
        IQ_ROUND_TRIP(from, to);
        QCOMPARE(to.amount, 1.0F);
        QCOMPARE(to.serial, 7);
    }

    void aTransientPropertyIsNotSaved()
    {
        QVERIFY(toJson(Store()).find("visits") == std::string::npos);
    }

    void aGetterThatThrowsFailsTheSave()
    {
        Gauge gauge;
        gauge.isBroken = true;
        Result report;
        IQ_COMPARE_TEXT(toJson(gauge, &report), "");
        QVERIFY(!report);
        IQ_VERIFY_HOLDS(report.message(), "limit: the gauge is broken");
    }

    void whatIsTooDeepToReadIsNotWritten()
    {
        Chain from;
        Chain* last = &from;
        const auto grow = [&last](int links) {
            for (int i = 0; i < links; ++i)
                last = (last->next = std::make_unique<Chain>()).get();
        };
        grow(200);
        Chain to;
        IQ_ROUND_TRIP(from, to);
        IQ_COMPARE_TEXT(toJson(to), toJson(from));

        grow(400);
        Result report;
        IQ_COMPARE_TEXT(toJson(from, &report), "");
        QVERIFY(!report);
        IQ_VERIFY_HOLDS(report.message(), "512");
    }
};

IQ_TEST_CLASS(RoundTripTest);
#include "roundtriptest.moc"
