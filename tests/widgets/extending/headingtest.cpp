#include "widgets/extending/helpers.h"

using namespace extending;
using namespace inspeqt;

namespace {

QVariant boxOf(Bench& bench, std::string_view path)
{
    return bench.row(path).data(Qt::CheckStateRole);
}

/// On a top section, or on a row directly in one.
QPoint boxPoint(Bench& bench, std::string_view path)
{
    const int unit = bench.view().fontMetrics().height();
    return {2 * unit + unit / 8, bench.view().visualRect(bench.row(path)).center().y()};
}

} // namespace

class HeadingTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aCategorysBoxIsClickedAndUndone()
    {
        Lamp lamp;
        Bench bench(lamp);
        const QModelIndex heading = bench.row("castsShadow");
        QCOMPARE(heading.data().toString(), u"Shadow"_s);
        QVERIFY(!bench.labels(heading).contains(u"Casts Shadow"_s));
        bench.click(boxPoint(bench, "castsShadow"));
        QVERIFY(!lamp.castsShadow);
        QVERIFY(bench.view().isExpanded(heading));
        QCOMPARE(boxOf(bench, "castsShadow"), Qt::Unchecked);
        bench.stack().undo();
        QVERIFY(lamp.castsShadow);
    }

    void aFoldedStructHasItsBoxAndSpaceTicksIt()
    {
        Lamp lamp;
        Bench bench;
        bench.dropModelTester();
        bench.select(lamp);
        bench.click(boxPoint(bench, "fog"));
        QVERIFY(lamp.fog.enabled);
        QVERIFY(!bench.panel.isExpanded("fog"));
        QCOMPARE(bench.text("fog"), u"1"_s);
        Bench::key(Qt::Key_Space);
        QVERIFY(!lamp.fog.enabled);
        Bench::key(Qt::Key_Return);
        QVERIFY(bench.panel.isExpanded("fog") && !lamp.fog.enabled);
        QCOMPARE(bench.labels(bench.row("fog")), QStringList(u"Density"_s));
        QVERIFY(bench.panel.editProperty("fog.enabled"));
        Bench::key(Qt::Key_Space);
        QVERIFY(lamp.fog.enabled);
    }

    void aMixedBoxSetsAllInOneStep()
    {
        std::array<Lamp, 2> lamps;
        lamps[1].castsShadow = false;
        Bench bench(lamps[0], lamps[1]);
        QCOMPARE(boxOf(bench, "castsShadow"), Qt::PartiallyChecked);
        bench.click(boxPoint(bench, "castsShadow"));
        QVERIFY(lamps[0].castsShadow && lamps[1].castsShadow);
        bench.stack().undo();
        QVERIFY(lamps[0].castsShadow && !lamps[1].castsShadow);
        bench.panel.setReadOnly(true);
        bench.click(boxPoint(bench, "castsShadow"));
        QVERIFY(!lamps[1].castsShadow);
    }

    void aLayoutMakesOneAndASecondKeepsItsRow()
    {
        Lamp lamp;
        Bench bench(lamp);
        bench.panel.editors().addLayout(typeOf<Lamp>(), [](PropertyLayout& layout) {
            layout.setHeadingToggle("isBaked");
            layout.setHeadingToggle("power");
        });
        QCOMPARE(bench.row("isBaked").data().toString(), u"Is Baked"_s);
        QCOMPARE(bench.row("power").data().toString(), u"Power"_s);
        bench.panel.editors().addLayout(typeOf<Lamp>(), [](PropertyLayout& layout) {
            layout.setCategory("isBaked", "Baking");
            layout.setHeadingToggle("isBaked");
        });
        QCOMPARE(bench.row("isBaked").data().toString(), u"Baking"_s);
        bench.click(boxPoint(bench, "isBaked"));
        QVERIFY(lamp.isBaked);
    }

    void aPartOfAGroupHasItsBoxInItsSection()
    {
        Fog fog;
        Bench bench;
        bench.panel.setTargets({Target::group({{"fog", Target::borrow(fog)}})});
        QCOMPARE(bench.shownLabels(), (QStringList{u"Fog"_s, u"Density"_s}));
        bench.click(boxPoint(bench, "fog"));
        QVERIFY(fog.enabled);
    }

    void searchProblemsAndTheSectionsCommandsCoverTheBox()
    {
        Lamp lamp;
        lamp.castsShadow = false;
        Bench bench(lamp);
        bench.panel.setProblems({Result::failure("castsShadow", "costly")});
        QCOMPARE(bench.error("castsShadow"), u"costly"_s);
        bench.panel.setValueFilters(Inspector::ModifiedValues);
        QTRY_VERIFY(!bench.panel.isSearching());
        QCOMPARE(bench.shownLabels(), QStringList(u"Shadow"_s));
        bench.panel.setValueFilters({});
        bench.panel.setSearchText(u"castsShadow"_s);
        QTRY_VERIFY(!bench.panel.isSearching());
        QCOMPARE(bench.shownLabels(), QStringList(u"Shadow"_s));
        bench.panel.setSearchText({});
        bench.row("castsShadow");
        QVERIFY(bench.pickFromMenu(u"Copy"_s));
        QVERIFY(bench.pickFromMenu(u"Reset to Default"_s));
        QVERIFY(lamp.castsShadow);
        QVERIFY(bench.pickFromMenu(u"Paste"_s));
        QVERIFY(!lamp.castsShadow);
    }
};

IQ_TEST_CLASS(HeadingTest);

#include "headingtest.moc"
