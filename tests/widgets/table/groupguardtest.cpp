#include "widgets/table/sheet.h"

#include <inspeqt/listing.h>
#include <inspeqt/script.h>
#include <inspeqt/typebuilder.h>

using namespace inspeqt;

namespace {

/// It counts the uses that are outside its guard.
struct Tank
{
    int level() const
    {
        faults += isLocked ? 0 : 1;
        return m_level;
    }
    void setLevel(int level)
    {
        faults += isLocked ? 0 : 1;
        m_level = level;
    }

    int m_level = 0;
    bool isLocked = false;
    mutable int faults = 0;
};

/// Two tanks, each behind a function of its own.
struct Station
{
    Station(int oil, int water)
        : tanks{Tank{oil}, Tank{water}}
        , group(Target::group({{"oil", guarded(tanks[0])}, {"water", guarded(tanks[1])}}))
    {
    }

    static Target guarded(Tank& tank)
    {
        Target target = Target::resolve([&tank] {
            tank.faults += tank.isLocked ? 0 : 1;
            return &tank;
        });
        target.setGuard([&tank](const auto& work) {
            tank.isLocked = true;
            work();
            tank.isLocked = false;
        });
        return target;
    }

    int faults() const { return tanks[0].faults + tanks[1].faults; }

    std::array<Tank, 2> tanks;
    Target group;
};

} // namespace

/// Groups whose parts have different guards.
class GroupGuardTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        TypeBuilder<Tank> tank("Tank");
        tank.property("level", &Tank::level).setter(&Tank::setLevel);
        IQ_VERIFY_OK(tank.registerType());
    }

    void whatNeedsBothPartsAtOnceIsRefused()
    {
        Station station(1, 2);
        const EditSession session({station.group});
        IQ_VERIFY_FAILS(Script("oil.level = water.level").run(session), "give the group a guard");
        IQ_VERIFY_FAILS(session.handle("").setText("(oil=(level=5),water=(level=6))"),
                        "give the group a guard");
        QVERIFY(station.tanks[0].m_level == 1 && station.tanks[1].m_level == 2);
        QCOMPARE(station.faults(), 0);
    }

    void valueTextReadsThePartsInTurn()
    {
        Station first(1, 2);
        Station second(1, 3);
        const Target outer = Target::group({{"inner", first.group}});
        IQ_COMPARE_TEXT(EditSession({outer}).handle("").text(),
                        "(inner=(oil=(level=1),water=(level=2)))");
        const PropertyHandle both = EditSession({first.group, second.group}).handle("");
        QVERIFY(both.isMixed());
        IQ_COMPARE_TEXT(both.texts().at(1), "(oil=(level=1),water=(level=3))");
        QCOMPARE(first.faults() + second.faults(), 0);
    }

    void aListingHasEachPart()
    {
        Station station(1, 2);
        std::string text;
        IQ_VERIFY_OK(appendListing(text, station.group));
        IQ_COMPARE_TEXT(text, "oil.level\t1\nwater.level\t2\n");
        QCOMPARE(station.faults(), 0);
    }

    void aGroupsProviderReachesNoOtherPart()
    {
        Station station(1, 2);
        station.group.setMetadataProvider(
            [](const MetadataQuery&) { return Metadata({{"ClampMax", "9"}}); });
        IQ_VERIFY_OK(EditSession({station.group}).handle("oil.level").setValue(20));
        QCOMPARE(station.tanks[0].m_level, 9);
        QCOMPARE(station.faults(), 0);
    }

    void anInnerGroupsPartIsEditedAndUndoneUnderItsGuard()
    {
        Station station(1, 2);
        EditSession session({Target::group({{"inner", station.group}})});
        std::optional<UndoRecord> record;
        session.setUndoSink([&](const UndoRecord& made) { record = made; });
        IQ_VERIFY_OK(session.handle("inner.water.level").setValue(5));
        IQ_VERIFY_OK(record.value().undo());
        QCOMPARE(station.tanks[1].m_level, 2);
        QCOMPARE(station.faults(), 0);
    }

    void thePanelShowsAndSearchesEachPart()
    {
        Station station(11, 77);
        Inspector panel;
        panel.setTargets({station.group});
        panel.show();
        QVERIFY(panel.showProperty("water.level"));
        panel.setSearchText(QStringLiteral("77"));
        QTRY_VERIFY(!panel.isSearching());
        QCOMPARE(panel.model()->rowCount(), 1);
        QCOMPARE(station.faults(), 0);
    }

    void theGridSortsCopiesAndSearchesEachPart()
    {
        Station first(11, 77);
        Station second(22, 55);
        Sheet sheet;
        sheet.grid.setTargets({first.group, second.group});
        const QAbstractItemModel& cells = *sheet.grid.model();
        const int water = cells.columnCount() - 1;
        sheet.grid.sortByColumn(water);
        QCOMPARE(cells.index(0, water).data().toString(), QStringLiteral("55"));

        sheet.select(QStringLiteral("[1].oil.level"), QStringLiteral("[0].water.level"));
        QCOMPARE(Sheet::copy(), QStringLiteral("22\t55\n11\t77\n"));

        sheet.grid.setSearchText(QStringLiteral("11 77"));
        QTRY_VERIFY(!sheet.grid.isSearching());
        QCOMPARE(cells.rowCount(), 1);
        QCOMPARE(cells.index(0, water).data().toString(), QStringLiteral("77"));
        QCOMPARE(first.faults() + second.faults(), 0);
    }
};

IQ_TEST_CLASS(GroupGuardTest);
#include "groupguardtest.moc"
