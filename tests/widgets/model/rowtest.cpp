#include "support/bench.h"
#include "support/types/subjects.h"

#include <QClipboard>
#include <QSignalSpy>
#include <QTextDocument>

using namespace inspeqt;
using namespace subjects;

namespace {

struct Ranked
{
    int a = 0;
    int b = 0;
    int c = 0;
};

QString plain(const QVariant& richText)
{
    QTextDocument document;
    document.setHtml(richText.toString());
    return document.toPlainText();
}

} // namespace

class RowTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void placementSpecifiersShapeTheRows()
    {
        Lamp lamp;
        Bench bench(lamp);
        QCOMPARE(bench.panel.categories(),
                 QStringList({u"Shape"_s, u"Light"_s, u"Light|Shadow"_s, u"Debug"_s}));
        QCOMPARE(bench.shownLabels(),
                 QStringList({u"Shape"_s, u"Range"_s, u"X"_s, u"Y"_s, u"Z"_s, u"Light"_s,
                              u"Switched On"_s, u"Power"_s, u"Shadow"_s, u"Cast Shadows"_s,
                              u"Shadow Bias"_s, u"Advanced"_s, u"Debug"_s}));
        QCOMPARE(bench.row("size.y").data(Inspector::PathRole).toString(), u"size.y"_s);
        QCOMPARE(bench.row("size.y").parent().data(Inspector::PathRole).toString(), QString());
        QVERIFY(bench.panel.showProperty("samples"));
        QVERIFY(!bench.panel.showProperty("cache"));
        QVERIFY(!bench.panel.showProperty("slot"));
        QVERIFY(!bench.panel.showProperty("no such["));
    }

    void aPriorityMovesItsRowButNotItsSection()
    {
        TypeBuilder<Ranked> builder("Ranked");
        builder.field("a", &Ranked::a, "Category = First");
        builder.field("b", &Ranked::b, "Category = Second");
        builder.field("c", &Ranked::c, "Category = Second, DisplayPriority = 1");
        IQ_VERIFY_OK(builder.registerType());
        Ranked ranked;
        const Bench bench(ranked);
        QCOMPARE(bench.shownLabels(),
                 QStringList({u"First"_s, u"A"_s, u"Second"_s, u"C"_s, u"B"_s}));
    }

    void aConditionDisablesOrHidesItsRows()
    {
        Lamp lamp;
        Bench bench(lamp);
        QVERIFY(!bench.panel.editProperty("shadowBias"));
        QVERIFY(!bench.panel.showProperty("cascades"));
        bench.click(bench.valuePoint("castShadows", 0.02));
        bench.enter("shadowBias", u"2"_s);
        bench.enter("cascades", u"3"_s);
        QCOMPARE(lamp.shadowBias, 2.0F);
        QCOMPARE(lamp.cascades, 3);
    }

    void anInlineToggleSitsOnTheRowThatItEnables()
    {
        Lamp lamp;
        Bench bench(lamp);
        QVERIFY(!bench.panel.showProperty("hasRange"));
        bench.click({bench.view().fontMetrics().height() * 9 / 4, bench.labelPoint("range").y()});
        QVERIFY(lamp.hasRange);
        bench.enter("range", u"4"_s);
        QCOMPARE(lamp.range, 4.0F);
    }

    void aColorUnfoldsOnlyOnRequestAndWithoutItsHiddenAlpha()
    {
        Poster poster;
        Bench bench(poster);
        bench.panel.expandAll();
        QVERIFY(!bench.panel.isExpanded("ink"));
        QCOMPARE(bench.labels(bench.row("ink")), QStringList({u"R"_s, u"G"_s, u"B"_s}));
    }

    void anUnknownTypeHasAReadOnlyRow()
    {
        Lamp lamp;
        Bench bench(lamp);
        QVERIFY(bench.text("driver").contains(u"Unknown"_s));
        QVERIFY(!bench.panel.editProperty("driver"));
    }

    void differentClassesShowWhatTheyShare()
    {
        Cylinder cylinder;
        Cuboid cuboid;
        Bench bench(cylinder, cuboid);
        QCOMPARE(bench.shownLabels(), QStringList({u"Shape"_s, u"Height"_s}));
        bench.enter("height", u"6"_s);
        QCOMPARE(cylinder.height, 6.0F);
        QCOMPARE(cuboid.height, 6.0F);
    }

    void aClickFoldsASectionAndArrowKeysUnfoldIt()
    {
        Form form;
        Bench bench(form);
        bench.click(bench.view().visualRect(bench.panel.model()->index(0, 0)).center());
        QCOMPARE(bench.shownLabels(), QStringList({u"Form"_s}));
        Bench::key(Qt::Key_Right);
        Bench::key(Qt::Key_Right);
        IQ_COMPARE_TEXT(bench.panel.currentProperty(), "x");
        Bench::key(Qt::Key_End);
        Bench::key(Qt::Key_Right);
        QVERIFY(bench.panel.isExpanded("login"));
        Bench::key(Qt::Key_Left);
        QVERIFY(!bench.panel.isExpanded("login"));
    }

    void theArrowResetsToTheDefault()
    {
        Lamp lamp;
        lamp.power = 70;
        lamp.frame = 9;
        Bench bench(lamp);
        bench.click(bench.resetPoint("power"));
        bench.click(bench.resetPoint("frame"));
        QCOMPARE(lamp.power, 40.0F);
        QCOMPARE(lamp.frame, 9);
    }

    void aCategoryIsCopiedPastedAndResetAsOne()
    {
        Lamp source;
        Lamp lamp;
        source.power = 70;
        source.samples = 8;
        source.size.x = 5;
        Bench bench(source);
        bench.view().setCurrentIndex(bench.row("power").parent());
        QVERIFY(bench.pickFromMenu(u"Copy"_s));
        bench.select(lamp);
        bench.view().setCurrentIndex(bench.row("power").parent());
        QVERIFY(bench.pickFromMenu(u"Paste"_s));
        QCOMPARE(lamp.power, 70.0F);
        QCOMPARE(lamp.samples, 8);
        QCOMPARE(lamp.size.x, 0.0F);
        QVERIFY(bench.pickFromMenu(u"Reset to Default"_s));
        QCOMPARE(lamp.power, 40.0F);
        QCOMPARE(lamp.samples, 4);
        QCOMPARE(bench.stack().count(), 2);
    }

    void structsAndPathsGoThroughTheClipboard()
    {
        Rig rig;
        Bench bench(rig);
        bench.click(bench.labelPoint("wheels[0]"));
        Bench::key(Qt::Key_C, Qt::ControlModifier);
        Bench::key(Qt::Key_Down);
        Bench::key(Qt::Key_V, Qt::ControlModifier);
        IQ_COMPARE_TEXT(rig.wheels[1].name, "P");
        QVERIFY(bench.pickFromMenu(u"Copy Path"_s));
        QCOMPARE(QGuiApplication::clipboard()->text(), u"wheels[1]"_s);
        QVERIFY(bench.pickFromMenu(u"Paste"_s));
        QVERIFY(!bench.error("wheels[1]").isEmpty());
    }

    void aTooltipGivesCommentTypeRangeAndPath()
    {
        Lamp lamp;
        Bench bench(lamp);
        const QString tip = plain(bench.row("power").data(Qt::ToolTipRole));
        for (const QString& part :
             {u"How bright it is."_s, u"float"_s, u"0 to 100 W"_s, u"power"_s})
            QVERIFY2(tip.contains(part), qPrintable(tip));
    }

    void aTooltipTellsOfAnEditorThatNoRegistryHas()
    {
        Crate crate;
        Bench bench(crate);
        QVERIFY(plain(bench.row("isOpen").data(Qt::ToolTipRole)).contains(u"Togle"_s));
        bench.panel.editors().addNamed("togle", [](EditorCell& cell) { cell.addLabel({}); });
        QVERIFY(!plain(bench.row("isOpen").data(Qt::ToolTipRole)).contains(u"Togle"_s));
    }

    void markupInATooltipStaysText()
    {
        Form form;
        Rig rig;
        rig.scores = {{"<img src=x>", 1}};
        Bench bench(form);
        QVERIFY(plain(bench.row("title").data(Qt::ToolTipRole)).contains(u"<b>the</b>"_s));
        bench.select(rig);
        QCOMPARE(plain(bench.row("scores[\"<img src=x>\"]").data(Qt::ToolTipRole))
                     .count(u"<img src=x>"_s),
                 2);
    }

    void aFavoriteIsPinnedOnTopForItsType()
    {
        Lamp lamp;
        Lamp other;
        Bench bench(lamp);
        bench.row("samples");
        QVERIFY(bench.pickFromMenu(u"Add to Favorites"_s));
        bench.select(other);
        QCOMPARE(bench.shownLabels().mid(0, 3),
                 QStringList({u"Favorites"_s, u"Samples"_s, u"Shape"_s}));
        const QModelIndex pinned =
            bench.panel.model()->index(0, 1, bench.panel.model()->index(0, 0));
        bench.click(bench.view().visualRect(pinned).center());
        Bench::type(u"16"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(other.samples, 16);
        QVERIFY(!bench.panel.categories().contains(u"Favorites"_s));
        bench.panel.removeFavorite("samples");
        QVERIFY(!bench.panel.isFavorite("samples"));
        QCOMPARE(bench.shownLabels().first(), u"Shape"_s);
    }

    void aReadOnlyPanelOpensNoEditor()
    {
        Form form;
        Bench bench;
        bench.panel.setReadOnly(true);
        bench.select(form);
        QVERIFY(!bench.panel.editProperty("x"));
        bench.click(bench.valuePoint("isOn", 0.02));
        QVERIFY(!form.isOn);
        QVERIFY(!bench.panel.handle("x").setValue(5));
    }

    void aRefreshAnnouncesOnlyTheRowsThatDiffer()
    {
        Form form;
        Bench bench(form);
        const QSignalSpy changed(bench.panel.model(), &QAbstractItemModel::dataChanged);
        const QSignalSpy reset(bench.panel.model(), &QAbstractItemModel::modelReset);
        bench.panel.refresh();
        QCOMPARE(changed.count(), 0);
        form.z = 8;
        bench.panel.refresh();
        QCOMPARE(changed.count(), 1);
        QCOMPARE(changed[0][0].toModelIndex().data(Inspector::PathRole).toString(), u"z"_s);
        QCOMPARE(reset.count(), 0);
    }
};

IQ_TEST_CLASS(RowTest);

#include "rowtest.moc"
