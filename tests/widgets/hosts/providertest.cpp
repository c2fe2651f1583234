#include "support/bench.h"
#include "widgets/hosts/subjects.h"

using namespace hosts;
using namespace inspeqt;

namespace {

using Said = std::map<std::string, std::vector<Metadata::Entry>, std::less<>>;

void provide(Target& target, const Said& said)
{
    target.setMetadataProvider([&said](const MetadataQuery& query) {
        const auto found = said.find(query.path);
        return found == said.end() ? Metadata() : Metadata(found->second);
    });
}

template <class T>
Target described(T& object, const Said& said)
{
    Target target = Target::borrow(object);
    provide(target, said);
    return target;
}

} // namespace

class ProviderTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void editsObeyLimitsAsTheyAreNow()
    {
        Light light;
        Said said = {{"power", {{"ClampMax", "50"}}}};
        const EditSession session({described(light, said)});
        IQ_VERIFY_OK(session.handle("power").setValue(99));
        QCOMPARE(light.power, 50.0F);
        said["power"] = {{"ClampMax", "70"}};
        IQ_VERIFY_OK(session.handle({}).setText("(power=99)"));
        QCOMPARE(light.power, 70.0F);
        IQ_VERIFY_OK(session.handle("power").setValue(-1));
        QCOMPARE(light.power, 0.0F);
    }

    void eachTargetHasItsOwnLimits()
    {
        std::array<Light, 2> lights;
        const Said said = {{"power", {{"ClampMax", "50"}}}};
        const EditSession session({described(lights[0], said), Target::borrow(lights[1])});
        IQ_VERIFY_OK(session.handle("power").setValue(99));
        QCOMPARE(lights[0].power, 50.0F);
        QCOMPARE(lights[1].power, 99.0F);
    }

    void readOnlyIsGivenAndTakenAway()
    {
        Settings settings;
        Said said = {{"points[1]", {{"ReadOnly", ""}}}, {"length", {{"ReadOnly", "false"}}}};
        const EditSession session({described(settings, said)});
        IQ_VERIFY_FAILS(session.handle("points[1].x").setValue(9), "read-only");
        IQ_VERIFY_FAILS(session.handle("points").setText("((x=1),(x=9))"), "read-only");
        IQ_VERIFY_OK(session.handle("points[0].x").setValue(9));
        IQ_VERIFY_OK(session.handle("length").setValue(9));
        said[""] = {{"ReadOnly", ""}};
        QVERIFY(session.handle("name").isReadOnly());
    }

    void optionsAreAListAndTheOnlyValues()
    {
        Light light;
        const Said said = {{"tint", {{"Option", "white"}, {"Option", "red, dark"}}}};
        Bench bench;
        bench.panel.setTargets({described(light, said)});
        IQ_VERIFY_FAILS(bench.panel.handle("tint").setText("blue"), "options");
        bench.click(bench.valuePoint("tint"));
        QCOMPARE(Bench::choices(), QStringList({u"white"_s, u"red, dark"_s}));
        Bench::clickChoice(u"red, dark"_s);
        IQ_COMPARE_TEXT(light.tint, "red, dark");
    }

    void thePanelFollowsANewAnswer()
    {
        Light light;
        Said said;
        Target target = Target::borrow(light);
        Bench bench;
        bench.panel.setTargets({target});
        provide(target, said);
        bench.panel.refresh();
        said = {{"power", {{"DisplayName", "Watts"}, {"ToolTip", "At the socket"}}},
                {"tint", {{"Hidden", ""}}},
                {"cascades", {{"Category", "Beam"}}}};
        bench.panel.setPollInterval(1);
        QTRY_COMPARE(bench.shownLabels(), QStringList({u"Beam"_s, u"Watts"_s, u"Cascades"_s}));
        QVERIFY(bench.row("power").data(Qt::ToolTipRole).toString().contains(u"At the socket"));
        bench.panel.setSearchText(u"watts"_s);
        QTRY_COMPARE(bench.shownLabels(), QStringList({u"Beam"_s, u"Watts"_s}));
    }

    void entriesAreNamedHiddenAndPutInSections()
    {
        std::map<int, int> levels = {{1, 1}, {2, 2}, {3, 3}};
        const Said said = {{"[1]", {{"DisplayName", "First"}, {"Category", "Early"}}},
                           {"[2]", {{"Hidden", ""}}}};
        Bench bench;
        bench.panel.setTargets({described(levels, said)});
        QCOMPARE(bench.shownLabels(), QStringList({u"Value"_s, u"3"_s, u"Early"_s, u"First"_s}));
        bench.enter("[1]", u"7"_s);
        QCOMPARE(levels[1], 7);
    }

    void aSummaryLeavesOutWhatIsHidden()
    {
        Settings settings;
        settings.points[0] = {3, 4};
        const Said said = {{"points[0].x", {{"Hidden", ""}}}};
        Bench bench;
        bench.panel.setTargets({described(settings, said)});
        QCOMPARE(bench.text("points[0]"), u"4"_s);
    }

    void anEditorIsChosen()
    {
        Light light;
        const Said said = {{"power", {{"Editor", "Off"}}}};
        Bench bench;
        bench.panel.editors().addNamed("Off", [](EditorCell& cell) {
            cell.addButton(u"Off"_s,
                           [](const EditorContext& it) { return it.handle().setValue(0); })
                .setStretch(1);
        });
        bench.panel.setTargets({described(light, said)});
        bench.click(bench.valuePoint("power"));
        QCOMPARE(light.power, 0.0F);
    }

    void aGroupsProviderComesBeforeItsParts()
    {
        Light light;
        const Said ofPart = {{"power", {{"ClampMin", "10"}, {"ClampMax", "20"}}}};
        const Said ofGroup = {{"light.power", {{"ClampMax", "30"}}}};
        Target group = Target::group({{"light", described(light, ofPart)}});
        provide(group, ofGroup);
        const PropertyHandle power = EditSession({group}).handle("light.power");
        IQ_VERIFY_OK(power.setValue(99));
        QCOMPARE(light.power, 30.0F);
        IQ_VERIFY_OK(power.setValue(1));
        QCOMPARE(light.power, 10.0F);
    }
};

IQ_TEST_CLASS(ProviderTest);

#include "providertest.moc"
