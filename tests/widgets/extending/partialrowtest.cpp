#include "widgets/extending/helpers.h"

using namespace extending;
using namespace inspeqt;

namespace {

bool isPartial(Bench& bench, std::string_view path)
{
    return bench.row(path).data(Inspector::PartialRole).toBool();
}

} // namespace

class PartialRowTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void anEditChangesThoseThatHaveItInOneStep()
    {
        Circle small;
        Circle large;
        large.radius = 5;
        Polygon polygon;
        Bench bench(polygon, small, large);
        QVERIFY(!bench.row("radius").isValid());
        bench.panel.setPartialRowsShown(true);
        QVERIFY(isPartial(bench, "radius") && !isPartial(bench, "name"));
        QCOMPARE(bench.text("radius"), u"Mixed"_s);
        QVERIFY(bench.row("radius").data(Qt::ToolTipRole).toString().contains(u"2 of the 3"));
        bench.enter("radius", u"+=1"_s);
        QCOMPARE(small.radius * 10 + large.radius, 26.0F);
        QCOMPARE(bench.stack().count(), 1);
        bench.stack().undo();
        QCOMPARE(small.radius * 10 + large.radius, 15.0F);
        QCOMPARE(bench.panel.handle("radius").targets().size(), 2U);
        bench.panel.setPartialRowsShown(false);
        QVERIFY(!bench.row("radius").isValid());
    }

    void aDragIsOneStepAndCanBeCancelled()
    {
        std::array<Circle, 2> circles;
        Polygon polygon;
        Bench bench(circles[0], polygon, circles[1]);
        bench.panel.setPartialRowsShown(true);
        QPoint end = bench.dragFrom(bench.valuePoint("radius"), {60, 0});
        QVERIFY(circles[0].radius > 1 && circles[1].radius == circles[0].radius);
        Bench::key(Qt::Key_Escape);
        bench.release(end);
        QCOMPARE(circles[1].radius, 1.0F);
        end = bench.dragFrom(bench.valuePoint("radius"), {60, 0});
        bench.release(end);
        QVERIFY(circles[1].radius > 1);
        QCOMPARE(bench.stack().count(), 1);
    }

    void whatAClassHidesOrHoldsAsAnotherTypeIsLeftAlone()
    {
        Circle circle;
        Polygon polygon;
        Bench bench(circle, polygon);
        bench.panel.setPartialRowsShown(true);
        bench.enter("layer", u"3"_s);
        QCOMPARE(circle.layer * 10 + polygon.layer, 3);
        bench.enter("size", u"4"_s);
        QCOMPARE(circle.size, 4);
        QCOMPARE(polygon.size, "big");
        bench.panel.editors().addLayout(typeOf<Polygon>(),
                                        [](PropertyLayout& layout) { layout.hide("corners"); });
        QVERIFY(!bench.row("corners").isValid());
    }

    void containersSearchProblemsAndFavoritesWork()
    {
        Circle circle;
        Polygon polygon;
        Bench bench(circle, polygon);
        bench.panel.setPartialRowsShown(true);
        bench.panel.setProblems({Result::failure("corners[1].x", "outside")});
        QCOMPARE(bench.error("corners[1].x"), u"outside"_s);
        QVERIFY(isPartial(bench, "corners[1].x"));
        bench.row("corners[0]");
        QVERIFY(bench.pickFromMenu(u"Delete"_s));
        QCOMPARE(polygon.corners.size(), 1U);
        QCOMPARE(bench.error("corners[0].x"), u"outside"_s);
        bench.panel.addFavorite("corners");
        QCOMPARE(bench.labels(bench.panel.model()->index(0, 0)), QStringList(u"Corners"_s));
        bench.panel.setSearchText(u"radius"_s);
        QTRY_VERIFY(!bench.panel.isSearching());
        QCOMPARE(bench.shownLabels(), (QStringList{u"Shape"_s, u"Radius"_s}));
    }

    void dynamicPropertiesComeAndGoUnderTypedText()
    {
        std::array<QObject, 3> objects;
        objects[1].setProperty("hp", 1);
        Bench bench(objects[0], objects[1], objects[2]);
        bench.panel.setPartialRowsShown(true);
        bench.enter("hp", u"2"_s);
        QCOMPARE(objects[1].property("hp"), 2);
        QVERIFY(!objects[0].property("hp").isValid());

        QVERIFY(bench.panel.editProperty("hp"));
        Bench::type(u"7"_s);
        objects[2].setProperty("hp", 1);
        bench.panel.refresh();
        Bench::key(Qt::Key_Return);
        QCOMPARE(objects[1].property("hp").toInt() + objects[2].property("hp").toInt(), 14);
        objects[0].setProperty("hp", 7);
        QVERIFY(!isPartial(bench, "hp"));
    }

    void aRowGoesWithItsLastObject()
    {
        auto circle = std::make_shared<Circle>();
        Polygon polygon;
        Bench bench;
        bench.panel.setPartialRowsShown(true);
        bench.panel.setTargets({Target(circle), Target::borrow(polygon)});
        QVERIFY(bench.panel.editProperty("radius"));
        circle.reset();
        QVERIFY(!bench.row("radius").isValid());
        QVERIFY(bench.row("corners").isValid() && !isPartial(bench, "corners"));
    }

    void aPartThatOnlySomeGroupsHaveIsASection()
    {
        std::array<Circle, 3> circles;
        std::array<Fog, 2> fogs;
        const auto entity = [&](std::size_t i) {
            std::vector<NamedTarget> parts = {{"shape", Target::borrow(circles[i])}};
            if (i > 0)
                parts.push_back({"fog", Target::borrow(fogs[i - 1])});
            return Target::group(parts);
        };
        Bench bench;
        bench.panel.setPartialRowsShown(true);
        bench.panel.setTargets({entity(0), entity(1), entity(2)});
        QVERIFY(isPartial(bench, "fog") && !isPartial(bench, "shape"));
        QVERIFY(bench.panel.editProperty("fog.enabled"));
        Bench::key(Qt::Key_Space);
        bench.enter("fog.density", u"3"_s);
        QCOMPARE(fogs[0].density + fogs[1].density, 6.0F);
        QCOMPARE(bench.stack().count(), 2);
    }
};

IQ_TEST_CLASS(PartialRowTest);

#include "partialrowtest.moc"
