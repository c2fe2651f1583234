#include "edit/handles/handledata.h"
#include "support/history.h"
#include "support/types/workshop.h"

#include <inspeqt/json.h>
#include <inspeqt/script.h>

#include <deque>

using namespace core;
using namespace inspeqt;
using workshop::Gauge;
using workshop::Shelf;

namespace {

/// Two gauges with a mutex each. It counts the uses that are not under the right one alone.
struct Plant
{
    struct Mutex
    {
        void lock() { plant->faults += std::exchange(plant->held, this) ? 1 : 0; }
        void unlock()
        {
            plant->held = nullptr;
            plant->highestSeen = std::max(plant->highestSeen, gauge->m_level);
        }
        Plant* plant = nullptr;
        const Gauge* gauge = nullptr;
    };

    Plant()
    {
        for (std::size_t i = 0; i < 2; ++i) {
            mutexes[i] = {this, &gauges[i]};
            gauges[i].onUse = [this, i](const Gauge&) { faults += held == &mutexes[i] ? 0 : 1; };
            parts[i] = Target::borrow(gauges[i]);
            parts[i].setGuard(mutexes[i]);
        }
        group = Target::group({{"a", parts[0]}, {"b", parts[1]}});
    }

    std::array<Gauge, 2> gauges;
    std::array<Mutex, 2> mutexes;
    std::array<Target, 2> parts;
    Target group;
    const Mutex* held = nullptr;
    int faults = 0;
    /// The highest level that another thread could have seen.
    int highestSeen = 0;
};

Target providing(Shelf& shelf, std::map<std::string, Metadata, std::less<>> answers)
{
    Target target = Target::borrow(shelf);
    target.setMetadataProvider([answers = std::move(answers)](const MetadataQuery& query) {
        const auto found = answers.find(query.path);
        return found == answers.end() ? Metadata() : found->second;
    });
    return target;
}

} // namespace

class TargetTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void eachPartIsSavedAndLoadedUnderItsOwnGuard()
    {
        Plant plant;
        plant.gauges[0].m_level = 1;
        plant.gauges[1].m_level = 2;
        const std::string text = toJson(plant.group);
        plant.gauges[0].m_level = plant.gauges[1].m_level = 0;
        IQ_VERIFY_OK(fromJson(text, plant.group));
        QVERIFY(plant.gauges[0].m_level == 1 && plant.gauges[1].m_level == 2);
        QCOMPARE(plant.faults, 0);
    }

    void aLoadThatOnePartRefusesChangesNone()
    {
        Plant plant;
        IQ_VERIFY_FAILS(fromJson("{\"a\": {\"level\": 5}, \"b\": {\"level\": -1}}", plant.group),
                        "b.level: it cannot be negative");
        QCOMPARE(plant.gauges[0].m_level, 0);
        QCOMPARE(plant.faults, 0);
    }

    void aButtonRunsUnderItsPartsGuard()
    {
        Plant plant;
        History edit(std::vector{plant.group});
        IQ_VERIFY_OK(callInEditor(edit["b"], *editorFunctions(edit["b"]).at(0)));
        IQ_VERIFY_OK(Script("peak = level + 1").run(edit["b"]));
        QCOMPARE(plant.gauges[1].m_peak, 2);
        IQ_VERIFY_OK(edit.undo());
        IQ_VERIFY_OK(edit.undo());
        QCOMPARE(plant.gauges[1].m_level, 0);
        QCOMPARE(plant.faults, 0);
    }

    void aScriptThatNeedsTwoMutexesIsRefused()
    {
        Plant plant;
        History edit(std::vector{plant.group});
        IQ_VERIFY_FAILS(Script("a.level = b.level + 1").run(edit.session),
                        "give the group a guard");
        QVERIFY(edit.isSilent());
        QCOMPARE(plant.faults, 0);
    }

    void aPartOfAnInnerGroupHasItsOwnGuard()
    {
        Plant plant;
        History edit(std::vector{Target::group({{"inner", plant.group}})});
        IQ_VERIFY_OK(edit["inner.b.level"].setValue(3));
        IQ_VERIFY_OK(edit.undo());
        QCOMPARE(plant.faults, 0);
    }

    void noOtherThreadSeesAScriptThatFails()
    {
        Plant plant;
        History edit(std::vector{plant.parts[0]});
        IQ_VERIFY_FAILS(Script("level = 9; peak = 1 / (level - 9)").run(edit.session), "zero");
        QCOMPARE(plant.highestSeen, 0);
    }

    void aScriptOnATablesRowReachesThatRow()
    {
        DataTable table(typeOf<Gauge>());
        IQ_VERIFY_OK(table.addRow("tank"));
        History edit(std::vector{detail::subtarget(table.target(), detail::parsePath("tank"))});
        IQ_VERIFY_OK(callInEditor(edit[""], *editorFunctions(edit[""]).at(0)));
        IQ_VERIFY_OK(Script("peak = level + 1").run(edit.session));
        QCOMPARE(table.findRow<Gauge>("tank")->m_peak, 2);
    }

    void aScriptOnAGroupFollowsPartsThatMove()
    {
        std::deque<Gauge> places(1);
        int staleUses = 0;
        places[0].onUse = [&](const Gauge& gauge) {
            staleUses += &gauge == &places.back() ? 0 : 1;
            if (gauge.m_level == static_cast<int>(places.size()))
                places.push_back(gauge);
        };
        History edit(
            std::vector{Target::group({{"a", Target::resolve([&] { return &places.back(); })}})});
        IQ_VERIFY_OK(Script("a.level = 1; a.pump(); a.peak = a.level").run(edit.session));
        QVERIFY(places.size() == 3 && places.back().m_peak == 2);
        IQ_VERIFY_OK(edit.undo());
        QVERIFY(places.back().m_level == 0 && places.back().m_peak == 0);
        QCOMPARE(staleUses, 0);
    }

    void anObjectIsNeverUsedWhereItWas()
    {
        for (int moment = 1; moment < 40; ++moment) {
            std::deque<Gauge> places(1);
            int uses = 0;
            int staleUses = 0;
            places[0].onUse = [&](const Gauge& gauge) {
                staleUses += &gauge == &places.back() ? 0 : 1;
                if (++uses == moment)
                    places.push_back(gauge);
            };
            History edit(std::vector{Target::resolve([&] { return &places.back(); })});
            edit["level"].setValue(1);
            edit[""].setText("(level=2,peak=3)");
            while (edit.canUndo())
                edit.undo();
            QVERIFY2(staleUses == 0, std::to_string(moment).c_str());
        }
    }

    void aDragThatLosesItsObjectCanBeUndoneAndRedone()
    {
        Shelf shelf;
        bool isOpen = true;
        Target target = Target::borrow(shelf);
        target.setGuard([&](const auto& work) {
            if (isOpen)
                work();
        });
        History edit(std::vector{target});
        IQ_VERIFY_OK(edit["speed"].setValue(1, EditPhase::Preview));
        isOpen = false;
        IQ_VERIFY_FAILS(edit["speed"].setValue(2), "guard");
        isOpen = true;
        QVERIFY(edit.canUndo());
        IQ_VERIFY_OK(edit.undo());
        QCOMPARE(shelf.speed, 40);
        IQ_VERIFY_OK(edit.redo());
        QCOMPARE(shelf.speed, 1);
    }

    void aResetKeepsToAProvidersLimits()
    {
        Shelf shelf;
        shelf.speed = 5;
        History edit(std::vector{providing(shelf, {{"speed", {{"ClampMax", "10"}}}})});
        IQ_VERIFY_OK(edit["speed"].resetToDefault());
        QCOMPARE(shelf.speed, 10);
        QVERIFY(!edit["speed"].differsFromDefault());
        shelf.speed = 5;
        IQ_VERIFY_OK(edit[""].resetToDefault());
        QCOMPARE(shelf.speed, 10);
    }

    void newElementsKeepToAProvidersOptionsAndLimits()
    {
        Shelf shelf;
        History edit(std::vector{providing(shelf,
                                           {{"ports", {{"Option", "COM1"}, {"Option", "COM4"}}},
                                            {"gears[2]", {{"ClampMin", "5"}}},
                                            {"bins", {{"Option", "7"}}}})});
        IQ_VERIFY_FAILS(edit["ports"].insertKey("COM9"), "not one of the options");
        IQ_VERIFY_OK(edit["ports"].append());
        IQ_VERIFY_OK(edit["ports"].append());
        QCOMPARE(shelf.ports, std::set<std::string>({"COM1", "COM4"}));
        IQ_VERIFY_OK(edit["gears"].append());
        QCOMPARE(shelf.gears.back(), 5);
        IQ_VERIFY_OK(edit["bins"].insertKey("c"));
        QCOMPARE(shelf.bins.at("c"), 7);
    }

    void whatAProviderLocksIsNotRemoved()
    {
        Shelf shelf;
        const Metadata locked{{"ReadOnly", ""}};
        History edit(
            std::vector{providing(shelf, {{"gears[1]", locked}, {"bins[\"a\"]", locked}})});
        for (const Result& result :
             {edit["gears"].remove(1), edit["gears"].move(1, 0), edit["gears"].resize(1),
              edit["gears"].clear(), edit["gears"].setText("(1)"), edit["bins"].removeKey("a"),
              edit["bins"].clear(), edit["bins"].setText("()")})
            IQ_VERIFY_FAILS(result, "read-only");
        QVERIFY(edit.isSilent());
        IQ_VERIFY_OK(edit["bins"].removeKey("b"));
    }
};

IQ_TEST_CLASS(TargetTest);

#include "targettest.moc"
