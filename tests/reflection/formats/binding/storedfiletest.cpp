#include "reflection/formats/binding/storedtypes.h"
#include "reflection/formats/jsonchecks.h"

#include <inspeqt/tabledocument.h>

#include <limits>

using namespace inspeqt;
using namespace stored;

namespace {

std::string sample(const char* name)
{
    QFile file(QStringLiteral(IQ_STORED_FILES "/version1/") + QLatin1StringView(name));
    return file.open(QFile::ReadOnly) ? file.readAll().toStdString() : std::string();
}

std::unique_ptr<Tug> makeTug()
{
    auto tug = std::make_unique<Tug>();
    tug->Vessel::name = "Ada";
    tug->name = "T1";
    tug->pull = 40;
    return tug;
}

/// What each sample holds.
Berth makeBerth()
{
    using Limits = std::numeric_limits<double>;
    Berth berth;
    berth.open = true;
    berth.lowest = std::numeric_limits<std::int64_t>::min();
    berth.highest = std::numeric_limits<std::uint64_t>::max();
    berth.depth = 0.1F;
    berth.readings = {-0.0,
                      1e300,
                      Limits::denorm_min(),
                      Limits::infinity(),
                      -Limits::infinity(),
                      Limits::quiet_NaN()};
    berth.wide = 0.1L;
    berth.text = " \"Kai\", \\ 港\n\t\x01";
    berth.formula = "=A1";
    berth.chart = "charts/north.png";
    berth.delay = std::chrono::milliseconds(250);
    berth.tides = {Tide::Ebb, Tide::Flood, static_cast<Tide>(7)};
    berth.shown = static_cast<Signals>(11);
    berth.place = {1.5F, -2};
    berth.pair = {1, "one"};
    berth.size = {3, 4};
    berth.bits = {true, false};
    berth.route = {{1, 2}, {3, 4}};
    berth.fees = {{"$type", 1}, {"a b", 2}};
    berth.byNumber = {{-1, "out"}, {2, ""}};
    berth.byPlace = {{{1, 2}, Tide::Slack}};
    berth.tags = {"None", "deep"};
    berth.set = 0;
    berth.unset.reset();
    berth.nested.emplace();
    berth.choices = {std::monostate(),
                     true,
                     1,
                     std::int64_t{2},
                     std::uint8_t{3},
                     0.5,
                     std::string("a"),
                     Point{5, 6},
                     std::vector{7},
                     std::map<std::string, float>{{"k", 8.0F}}};
    berth.owned = std::make_unique<Point>(Point{9, 10});
    berth.vessels.push_back(makeTug());
    berth.vessels.push_back(nullptr);
    berth.cargo = InstancedStruct::of(Point{11, 12});
    return berth;
}

void checkBerth(const Berth* found)
{
    QVERIFY(found);
    const Value wanted = Value::of(makeBerth());
    IQ_COMPARE_TEXT(Value::copyOf(found).text(), wanted.text());
    QVERIFY(Value::copyOf(found) == wanted);
}

void checkTable(const char* name, TableFormat format)
{
    TableDocument document;
    const Result loading =
        document.load(sample(name), {.rowType = &typeOf<Berth>(), .format = format});
    IQ_COMPARE_TEXT(loading.message(), "");
    QCOMPARE(document.table().getRowNames(), (std::vector<std::string>{"north", "-1"}));
    checkBerth(document.table().findRow("north").as<Berth>());
    IQ_COMPARE_TEXT(Value::copyOf(document.table().findRow("-1")).text(),
                    Value::of(Berth()).text());
}

std::string markedAs(const std::string& version)
{
    return "{\"$type\": \"stored::Point\", \"x\": 1, \"$version\": " + version + "}";
}

} // namespace

/// What a release has saved opens for ever. The samples are never written again: if one of these
/// tests fails, the code is wrong.
class StoredFileTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void typedJsonOfVersion1LoadsWhole()
    {
        Harbour harbour;
        IQ_COMPARE_TEXT(fromJson(sample("harbour.json"), harbour).message(), "");
        checkBerth(&harbour.berth);
        IQ_COMPARE_TEXT(harbour.bytes, "caf\xE9");
        QVERIFY(harbour.byBytes == (std::map<std::string, int>{{"\xFF", 1}}));
        const auto* pilot = dynamic_cast<const Tug*>(harbour.pilot.get());
        QVERIFY(pilot && pilot->pull == 40);
        QCOMPARE(harbour.onDuty, harbour.pilot);
        QCOMPARE(harbour.watched.lock(), harbour.pilot);
        QCOMPARE(harbour.next, &harbour.berth.route.back());
        QCOMPARE(harbour.buoys.getRowNames(), (std::vector<std::string>{"red", "green"}));
        IQ_COMPARE_TEXT(Value::copyOf(harbour.nearest.row()).text(), "(x=3,y=4)");
    }

    void csvTableOfVersion1LoadsWhole() { checkTable("berths.csv", TableFormat::Csv); }
    void jsonTableOfVersion1LoadsWhole() { checkTable("berths.json", TableFormat::Json); }

    void valueTextOfVersion1ReadsWhole()
    {
        Berth berth;
        IQ_VERIFY_OK(EditSession({Target::borrow(berth)}).handle("").setText(sample("berth.txt")));
        checkBerth(&berth);
    }

    void aFileMayNameVersion1()
    {
        Point point;
        IQ_COMPARE_TEXT(fromJson(markedAs("1"), point).message(), "");
        QCOMPARE(point.x, 1.0F);
    }

    void aLaterVersionIsRefused()
    {
        const std::string refusal = "format version 2, and this Inspeqt reads only version 1";
        Point point;
        IQ_VERIFY_FAILS(fromJson(markedAs("2"), point), refusal);
        QCOMPARE(point.x, 0.0F);
        IQ_VERIFY_FAILS(fromJson(markedAs("\"1.1\""), point), "format version \"1.1\", and");
        IQ_VERIFY_FAILS(JsonDocument().load(markedAs("2"), {.misfits = JsonMisfits::Keep}),
                        refusal);
        IQ_VERIFY_FAILS(TableDocument().load(markedAs("2"), {.format = TableFormat::Json}),
                        refusal);
    }

    void untypedJsonMayUseTheKeyForItself()
    {
        IQ_COMPARE_TEXT(JsonDocument().load("{\"$version\": 2}").message(), "");
    }
};

IQ_TEST_CLASS(StoredFileTest);
#include "storedfiletest.moc"
