#include "support/bench.h"
#include "widgets/hosts/subjects.h"

#include <QTimer>

#include <mutex>

using namespace hosts;
using namespace inspeqt;

namespace {

using Paths = std::vector<std::string>;
using Keys = std::map<std::string, int>;

Result set(const Draft& draft, std::string_view path, std::string_view text)
{
    return EditSession({draft.target()}).handle(path).setText(text);
}

} // namespace

class DraftTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void editsStayInTheCopyUntilApplied()
    {
        Settings settings;
        settings.chosen = &settings.points[1];
        Draft draft(Target::borrow(settings));
        QVERIFY(!draft.isChanged());
        IQ_VERIFY_OK(set(draft, "lamp.power", "1"));
        IQ_VERIFY_OK(set(draft, "chosen.x", "9"));
        QCOMPARE(settings.lamp->power, 40.0F);
        QCOMPARE(settings.points[1].x, 2.0F);
        QCOMPARE(draft.changedPaths(), Paths({"points[1].x", "lamp.power"}));

        const Light* lamp = settings.lamp.get();
        IQ_VERIFY_OK(draft.apply());
        QCOMPARE(lamp->power, 1.0F);
        QCOMPARE(settings.chosen, &settings.points[1]);
        QCOMPARE(settings.chosen->x, 9.0F);
        QVERIFY(!draft.isChanged());
    }

    void onlyChangedPathsAreAppliedAsOneRecord()
    {
        Settings settings;
        Draft draft(Target::borrow(settings));
        IQ_VERIFY_OK(set(draft, "name", "long"));
        IQ_VERIFY_OK(set(draft, "points[0].x", "5"));
        IQ_VERIFY_OK(EditSession({draft.target()}).handle("keys").removeKey("a"));
        settings.points[0].y = 6;
        settings.keys["c"] = 3;
        UndoRecord record;
        IQ_VERIFY_OK(draft.apply(&record));
        QCOMPARE(settings.length, 4);
        QCOMPARE(settings.points[0].x, 5.0F);
        QCOMPARE(settings.points[0].y, 6.0F);
        QCOMPARE(settings.keys, Keys({{"b", 2}, {"c", 3}}));

        IQ_VERIFY_OK(record.undo());
        IQ_COMPARE_TEXT(settings.name, "a");
        QCOMPARE(settings.points[0].x, 1.0F);
        QCOMPARE(settings.keys.size(), 3U);
        IQ_VERIFY_OK(draft.apply(&record));
        QVERIFY(record.isObsolete());
    }

    void theOrderOfEditsDoesNotMatter()
    {
        Settings settings;
        Draft draft(Target::borrow(settings));
        for (const auto& [path, text] : {std::pair("high", "90"),
                                         {"low", "50"},
                                         {"saves", "true"},
                                         {"minutes", "9"},
                                         {"saves", "false"}})
            IQ_VERIFY_OK(set(draft, path, text));
        IQ_VERIFY_OK(draft.apply());
        QCOMPARE(settings.low, 50);
        QCOMPARE(settings.minutes, 9);
    }

    void aRefusalAppliesNothing()
    {
        Settings settings;
        Draft draft(Target::borrow(settings));
        IQ_VERIFY_OK(set(draft, "name", "b"));
        IQ_VERIFY_OK(set(draft, "high", "90"));
        settings.ceiling = 50;
        IQ_VERIFY_FAILS(draft.apply(), "high");
        IQ_COMPARE_TEXT(settings.name, "a");
        QCOMPARE(draft.changedPaths(), Paths({"name", "high"}));
    }

    void anEditNeverLandsOnAnotherElement()
    {
        Settings settings;
        Draft draft(Target::borrow(settings));
        IQ_VERIFY_OK(set(draft, "points[0].x", "5"));
        settings.points.erase(settings.points.begin());
        IQ_VERIFY_FAILS(draft.apply(), "points: it has been resized");
        QCOMPARE(settings.points[0].x, 2.0F);
        IQ_VERIFY_OK(draft.pull());
        IQ_VERIFY_OK(draft.apply());
        QCOMPARE(settings.points[0].x, 5.0F);
    }

    void pullTakesOtherChangesAndKeepsItsOwn()
    {
        Settings settings;
        Draft draft(Target::borrow(settings));
        Bench bench;
        bench.panel.setTargets({draft.target()});
        bench.enter("high", u"20"_s);
        settings.high = 30;
        settings.low = 3;
        IQ_VERIFY_OK(draft.pull());
        QCOMPARE(bench.text("high"), u"20"_s);
        QCOMPARE(bench.text("low"), u"3"_s);
        QCOMPARE(draft.changedPaths(), Paths({"high"}));
    }

    void changedRowsAreMarked()
    {
        Settings settings;
        Draft draft(Target::borrow(settings));
        Bench bench;
        bench.panel.setTargets({draft.target()});
        const auto isMarked = [&](std::string_view path) {
            return bench.row(path).data(Inspector::ChangedRole).toBool();
        };
        const auto edge = [&] {
            const int y = bench.labelPoint("points[0].x").y();
            return bench.view().viewport()->grab().toImage().pixel(1, y);
        };
        const QRgb plain = edge();
        bench.enter("points[0].x", u"5"_s);
        QVERIFY(isMarked("points[0].x") && isMarked("points"));
        QVERIFY(!isMarked("points[0].y") && !isMarked("lamp"));
        QVERIFY(edge() != plain);
        bench.enter("points[0].x", u"1"_s);
        QVERIFY(!isMarked("points"));
        bench.enter("points[0].x", u"5"_s);
        IQ_VERIFY_OK(draft.apply());
        QCOMPARE(edge(), plain);
    }

    void applyCommitsTheOpenEditorAndRevertCancelsIt()
    {
        Settings settings;
        Draft draft(Target::borrow(settings));
        Bench bench;
        bench.panel.setTargets({draft.target()});
        QVERIFY(bench.panel.editProperty("name"));
        Bench::type(u"typed"_s);
        IQ_VERIFY_OK(draft.apply());
        IQ_COMPARE_TEXT(settings.name, "typed");

        bench.enter("high", u"20"_s);
        bench.enter("high", u"30"_s);
        QVERIFY(bench.panel.editProperty("name"));
        Bench::type(u"dropped"_s);
        IQ_VERIFY_OK(draft.revert());
        QVERIFY(!Bench::field());
        bench.stack().undo();
        QVERIFY(!draft.isChanged());
        QCOMPARE(bench.text("name"), u"typed"_s);
    }

    void textThatIsRefusedStopsApply()
    {
        Settings settings;
        Draft draft(Target::borrow(settings));
        Bench bench;
        bench.panel.setTargets({draft.target()});
        bench.enter("name", u"b"_s);
        QVERIFY(bench.panel.editProperty("high"));
        Bench::type(u"many"_s);
        IQ_VERIFY_FAILS(draft.apply(), "typed");
        IQ_COMPARE_TEXT(settings.name, "a");
    }

    void aGroupHasADraft()
    {
        World world;
        Draft draft(world.entity(2));
        IQ_VERIFY_OK(set(draft, "transform.x", "5"));
        world.lights.add(2);
        IQ_VERIFY_OK(draft.pull());
        IQ_VERIFY_OK(set(draft, "light.power", "6"));
        QCOMPARE(draft.changedPaths(), Paths({"transform.x", "light.power"}));
        UndoRecord record;
        IQ_VERIFY_OK(draft.apply(&record));
        QCOMPARE(world.lights.find(2)->power, 6.0F);
        IQ_VERIFY_OK(record.undo());
        QCOMPARE(world.transforms.find(2)->x, 0.0F);
    }

    void aPlainQObjectHasADraftOfItsProperties()
    {
        QTimer timer;
        timer.start(60'000);
        Draft draft(Target::borrow(timer));
        IQ_VERIFY_OK(draft.status());
        QVERIFY(!draft.isChanged());
        IQ_VERIFY_FAILS(set(draft, "active", "false"), "read-only");

        Bench bench;
        bench.panel.setTargets({draft.target()});
        QVERIFY(bench.panel.categories().contains(u"QTimer"_s));
        bench.enter("interval", u"70000"_s);
        QCOMPARE(timer.interval(), 60'000);
        timer.setSingleShot(true);
        UndoRecord record;
        IQ_VERIFY_OK(draft.apply(&record));
        QVERIFY(timer.interval() == 70'000 && timer.isSingleShot() && !draft.isChanged());
        QVERIFY(bench.panel.handle("singleShot").value<bool>() == true);
        IQ_VERIFY_OK(record.undo());
        QCOMPARE(timer.interval(), 60'000);
    }

    void aGroupWithTwoMutexesIsShownSearchedAndApplied()
    {
        std::array<std::mutex, 2> mutexes;
        Transform transform;
        Light light;
        std::vector<NamedTarget> parts = {{"transform", Target::borrow(transform)},
                                          {"light", Target::borrow(light)}};
        parts[0].target.setGuard(mutexes[0]);
        parts[1].target.setGuard(mutexes[1]);
        Draft draft(Target::group(parts));
        Bench bench;
        bench.panel.setTargets({draft.target()});
        bench.panel.setSearchText(u"white"_s);
        QTRY_VERIFY(!bench.panel.isSearching());
        QCOMPARE(bench.panel.model()->rowCount(), 1);
        bench.enter("light.tint", u"red"_s);
        IQ_VERIFY_OK(draft.apply());
        IQ_COMPARE_TEXT(light.tint, "red");
    }

    void anAnnotatedQObjectHasADraft()
    {
        Options options;
        options.setObjectName(u"kept"_s);
        options.setProperty("extra", 1);
        Draft draft(Target::borrow(options));
        IQ_VERIFY_OK(draft.status());
        IQ_VERIFY_OK(set(draft, "size", "2"));
        QCOMPARE(options.size, 1);
        QCOMPARE(draft.changedPaths(), Paths({"size"}));
        IQ_VERIFY_OK(draft.apply());
        QCOMPARE(options.size, 2);
        QCOMPARE(options.objectName(), u"kept"_s);
    }

    void anAbsentSourceLosesNoEdit()
    {
        World world;
        IQ_VERIFY_FAILS(Draft(world.lights.target(2)).status(), "not there");
        Draft draft(world.lights.target(1));
        IQ_VERIFY_OK(set(draft, "power", "6"));
        world.lights.take(1);
        IQ_VERIFY_FAILS(draft.apply(), "not there");
        world.lights.add(1);
        IQ_VERIFY_OK(draft.apply());
        QCOMPARE(world.lights.find(1)->power, 6.0F);
    }
};

IQ_TEST_CLASS(DraftTest);

#include "drafttest.moc"
