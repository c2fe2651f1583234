#include "support/bench.h"
#include "support/types/subjects.h"

#include <QAbstractButton>
#include <QLabel>
#include <QSignalSpy>

using namespace inspeqt;
using namespace subjects;

namespace {

QStringList search(Bench& bench, const QString& text)
{
    bench.panel.setSearchText(text);
    if (!QTest::qWaitFor([&] { return !bench.panel.isSearching(); }, 120000))
        return {u"still searching"_s};
    return bench.shownLabels();
}

void clickChip(Bench& bench, const QString& text)
{
    for (QAbstractButton* chip : bench.panel.findChildren<QAbstractButton*>()) {
        if (chip->text() == text && chip->isVisible())
            return QTest::mouseClick(chip, Qt::LeftButton);
    }
    QFAIL("There is no such chip.");
}

} // namespace

class SearchTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void matchesOpenTheirParentsUntilTheSearchIsCleared()
    {
        Rig rig;
        Bench bench(rig);
        QVERIFY(bench.panel.expand("ids"));
        const QStringList before = bench.shownLabels();
        bench.click(bench.labelPoint("ids"));
        Bench::key(Qt::Key_F, Qt::ControlModifier);
        Bench::type(u"fric"_s);
        QTRY_VERIFY(!bench.panel.isSearching());
        QCOMPARE(bench.shownLabels(),
                 QStringList({u"Lists"_s, u"Wheels"_s, u"0"_s, u"Friction"_s, u"1"_s, u"Friction"_s,
                              u"2"_s, u"Friction"_s}));
        Bench::key(Qt::Key_Escape);
        QCOMPARE(bench.shownLabels(), before);
    }

    void labelsNamesCategoriesKeysAndValuesAreSearched_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QStringList>("rows");
        QTest::newRow("label") << u"switched"_s << QStringList{u"Light"_s, u"Switched On"_s};
        QTest::newRow("name") << u"blit"_s << QStringList{u"Light"_s, u"Switched On"_s};
        QTest::newRow("category") << u"debug"_s << QStringList{u"Debug"_s, u"Frame"_s, u"Driver"_s};
        QTest::newRow("value") << u"40"_s << QStringList{u"Light"_s, u"Power"_s};
        QTest::newRow("folded") << u"samples"_s
                                << QStringList{u"Light"_s, u"Advanced"_s, u"Samples"_s};
        QTest::newRow("two words") << u" light  POW "_s << QStringList{u"Light"_s, u"Power"_s};
        QTest::newRow("hidden") << u"cache"_s << QStringList();
    }
    void labelsNamesCategoriesKeysAndValuesAreSearched()
    {
        QFETCH(const QString, text);
        QFETCH(const QStringList, rows);
        Lamp lamp;
        Bench bench(lamp);
        QCOMPARE(search(bench, text), rows);
    }

    void whatIsOnTheScreenIsFound()
    {
        Poster poster;
        Rig rig;
        Form form;
        rig.wheels.resize(40);
        rig.wheels[30].friction = 7;
        Bench bench(poster);
        QVERIFY(search(bench, u"ff00"_s).contains(u"Ink"_s));
        bench.select(rig);
        QCOMPARE(search(bench, u"x7"_s), QStringList({u"Lists"_s, u"Wheels"_s, u"30"_s}));
        bench.select(form);
        QCOMPARE(search(bench, u"not set"_s), QStringList({u"Form"_s, u"Nickname"_s}));
    }

    void aRefreshSearchesAgain()
    {
        Form form;
        Bench bench(form);
        QCOMPARE(search(bench, u"needle"_s), QStringList());
        form.title = "needle";
        bench.panel.refresh();
        QTRY_COMPARE(bench.shownLabels(), QStringList({u"Form"_s, u"Title"_s}));
    }

    void aMatchCanBeEditedWhereItIsFound()
    {
        Rig rig;
        rig.scores["needle"] = 3;
        Bench bench(rig);
        QCOMPARE(search(bench, u"needle"_s), QStringList({u"Tables"_s, u"Scores"_s, u"needle"_s}));
        bench.enter("scores[\"needle\"]", u"4"_s);
        QCOMPARE(rig.scores.at("needle"), 4);
    }

    void numbersAreFoundInALargeArray()
    {
        Rig rig;
        rig.points.resize(3000);
        rig.points[2500].y = 0.75F;
        Bench bench;
        bench.dropModelTester();
        bench.select(rig);
        bench.panel.setLocale(QLocale(QLocale::German));
        for (const QString& text : {u"0,75"_s, u"0.75"_s, u"y .75"_s})
            QCOMPARE(search(bench, text),
                     QStringList({u"Lists"_s, u"Points"_s, u"[2000..2999]"_s, u"2500"_s, u"Y"_s}));
    }

    void eachKindOfValueIsFoundInALargeArray_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("element");
        QTest::newRow("string") << u"NEEDLE"_s << u"15"_s;
        QTest::newRow("bool") << u"tru"_s << u"16"_s;
        QTest::newRow("enum") << u"very fine"_s << u"47"_s;
        QTest::newRow("number") << u"8125"_s << u"99"_s;
        QTest::newRow("name and value") << u"weight 8125"_s << u"99"_s;
    }
    void eachKindOfValueIsFoundInALargeArray()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, element);
        Cargo cargo;
        cargo.crates.resize(100);
        cargo.crates[15].label = "a needle";
        cargo.crates[16].isOpen = true;
        cargo.crates[47].quality = Quality::High;
        cargo.crates[99].weight = 0.8125;
        Bench bench(cargo);
        QCOMPARE(search(bench, text).size(), 4);
        QCOMPARE(bench.labels(bench.row("crates")), QStringList(element));
    }

    void aSearchStopsAtItsLimitAndSaysSo()
    {
        Rig rig;
        rig.ids.assign(20000, 77);
        Bench bench;
        bench.dropModelTester();
        bench.select(rig);
        QCOMPARE(search(bench, u"77"_s).last(), u"4999"_s);
        QVERIFY(std::ranges::any_of(bench.panel.findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text().startsWith(u"Only the first");
        }));
    }

    void aLongSearchGoesInSlices()
    {
        Rig rig;
        rig.wheels.resize(500000);
        rig.wheels.back().name = "needle";
        Bench bench;
        bench.dropModelTester();
        bench.select(rig);
        const QSignalSpy finished(&bench.panel, &Inspector::searchFinished);
        bench.panel.setSearchText(u"needle"_s);
        QVERIFY(bench.panel.isSearching());
        QTRY_COMPARE_WITH_TIMEOUT(finished.count(), 1, 120000);
        QCOMPARE(bench.shownLabels(),
                 QStringList({u"Lists"_s, u"Wheels"_s, u"[499000..499999]"_s, u"499999"_s,
                              u"Name"_s, u"Friction"_s}));
    }

    void theObjectMayChangeBetweenSlices()
    {
        Rig rig;
        rig.wheels.resize(500000);
        Bench bench;
        bench.dropModelTester();
        bench.select(rig);
        bench.panel.setSearchText(u"needle"_s);
        QVERIFY(bench.panel.isSearching());
        rig.wheels = {};
        rig.tags = {"needle"};
        QTRY_VERIFY(!bench.panel.isSearching());
        QCOMPARE(bench.shownLabels(), QStringList({u"Tables"_s, u"Tags"_s, u"0"_s}));
    }

    void theSearchCarriesOverToTheNextSelection()
    {
        Lamp lamp;
        Form form;
        Bench bench(lamp);
        QCOMPARE(search(bench, u"title"_s), QStringList());
        bench.select(form);
        QTRY_COMPARE(bench.shownLabels(), QStringList({u"Form"_s, u"Title"_s}));
    }

    void chipsFilterByCategory()
    {
        Lamp lamp;
        Bench bench(lamp);
        clickChip(bench, u"Light"_s);
        QCOMPARE(bench.labels(), QStringList({u"Light"_s}));
        QCOMPARE(bench.panel.categories().size(), 4);
        bench.panel.setCategoryFilter({u"Light|Shadow"_s});
        QCOMPARE(bench.shownLabels(),
                 QStringList({u"Light"_s, u"Shadow"_s, u"Cast Shadows"_s, u"Shadow Bias"_s}));
        clickChip(bench, u"All"_s);
        QCOMPARE(bench.labels(), QStringList({u"Shape"_s, u"Light"_s, u"Debug"_s}));
    }

    void theModifiedFilterFollowsEdits()
    {
        Lamp lamp;
        lamp.power = 1;
        Bench bench(lamp);
        clickChip(bench, u"Modified"_s);
        QTRY_COMPARE(bench.shownLabels(), QStringList({u"Light"_s, u"Power"_s}));
        IQ_VERIFY_OK(bench.panel.handle("size.y").setValue(2));
        QTRY_VERIFY(!bench.panel.isSearching());
        bench.click(bench.resetPoint("power"));
        QTRY_COMPARE(bench.shownLabels(), QStringList({u"Shape"_s, u"Y"_s}));
        lamp.size = {1, 0, 0};
        bench.panel.refresh();
        QTRY_COMPARE(bench.shownLabels(), QStringList({u"Shape"_s, u"X"_s}));
    }

    void theMixedFilterGoesDownToOneComponent()
    {
        Numbers a;
        Numbers b;
        b.pos.y = 1;
        Bench bench(a, b);
        clickChip(bench, u"Mixed"_s);
        QTRY_COMPARE(bench.shownLabels(), QStringList({u"Numbers"_s, u"Pos"_s, u"Y"_s}));
    }
};

IQ_TEST_CLASS(SearchTest);

#include "searchtest.moc"
