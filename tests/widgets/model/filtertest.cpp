#include "support/bench.h"
#include "support/types/inputsubjects.h"

#include <QLabel>

using namespace inspeqt;
using namespace input;

namespace {

void finishSearch(const Bench& bench)
{
    QTRY_VERIFY_WITH_TIMEOUT(!bench.panel.isSearching(), 120000);
    QCoreApplication::processEvents();
}

/// Types the text and presses the key, and lets the filters have their say.
void typeAnd(const Bench& bench, const QString& text, Qt::Key key)
{
    Bench::type(text);
    Bench::key(key);
    finishSearch(bench);
}

bool says(const Bench& bench, const QString& words)
{
    return std::ranges::any_of(bench.panel.findChildren<QLabel*>(), [&](const QLabel* label) {
        return label->isVisible() && label->text().contains(words);
    });
}

void showModified(Bench& bench)
{
    bench.panel.setValueFilters(Inspector::ModifiedValues);
    finishSearch(bench);
}

} // namespace

class FilterTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void noFilterTakesTheRowInUse_data()
    {
        QTest::addColumn<QString>("filter");
        for (const char* name : {"modified", "mixed", "words", "host"})
            QTest::newRow(name) << QString::fromLatin1(name);
    }
    void noFilterTakesTheRowInUse()
    {
        QFETCH(const QString, filter);
        Stage stage;
        Stage other;
        stage.position.x = 77;
        stage.name = "77";
        Bench bench(stage);
        if (filter == u"modified") {
            showModified(bench);
        } else if (filter == u"mixed") {
            bench.select(stage, other);
            bench.panel.setValueFilters(Inspector::MixedValues);
        } else if (filter == u"words") {
            bench.panel.setSearchText(u"77"_s);
            connect(&bench.panel, &Inspector::propertyChanged, &bench.panel, &Inspector::refresh);
        } else {
            bench.panel.setPropertyFilter(&PropertyHandle::differsFromDefault);
        }
        finishSearch(bench);
        QVERIFY(bench.panel.editProperty("position"));
        typeAnd(bench, u"0"_s, Qt::Key_Tab);
        typeAnd(bench, u"9"_s, Qt::Key_Return);
        QCOMPARE(stage.position, Vec({0, 9}));
        IQ_COMPARE_TEXT(stage.name, "77");
    }

    void aRowThatNoLongerMatchesGoesOnceTheUserHasLeftIt()
    {
        Stage stage;
        stage.position.x = 1;
        stage.name = "a";
        Bench bench(stage);
        showModified(bench);
        QVERIFY(bench.panel.editProperty("position"));
        typeAnd(bench, u"0"_s, Qt::Key_Return);
        IQ_COMPARE_TEXT(bench.panel.currentProperty(), "position");
        Bench::key(Qt::Key_Down);
        QTRY_COMPARE(bench.shownLabels(), QStringList({u"Place"_s, u"Name"_s}));
    }

    void aSecondSpaceTicksTheSameBox()
    {
        Stage stage;
        stage.isLit = stage.isWet = true;
        Bench bench(stage);
        showModified(bench);
        bench.click(bench.labelPoint("isLit"));
        typeAnd(bench, {}, Qt::Key_Space);
        typeAnd(bench, {}, Qt::Key_Space);
        QVERIFY(stage.isLit && stage.isWet);
    }

    void tabGoesOnFromAKeyThatNoLongerMatches()
    {
        Stage stage;
        stage.scores = {{"needle", 1}, {"other", 2}};
        stage.note = "needle";
        Bench bench(stage);
        bench.panel.setSearchText(u"needle"_s);
        finishSearch(bench);
        bench.click(bench.labelPoint("scores[\"needle\"]"));
        typeAnd(bench, u"z"_s, Qt::Key_Tab);
        typeAnd(bench, u"9"_s, Qt::Key_Return);
        QCOMPARE(stage.scores, (std::map<std::string, int>{{"other", 2}, {"z", 9}}));
        IQ_COMPARE_TEXT(stage.note, "needle");
    }

    void keysMeantForARowThatWentReachNoOther()
    {
        Stage stage;
        stage.scores = {{"a", 1}, {"b", 2}};
        Bench bench(stage);
        QVERIFY(bench.panel.editProperty("scores[\"a\"]"));
        Bench::type(u"4"_s);
        stage.scores.erase("a");
        bench.panel.refresh();
        typeAnd(bench, u"5"_s, Qt::Key_Return);
        QCOMPARE(stage.scores, (std::map<std::string, int>{{"b", 2}}));
    }

    void textThatAwaitsCorrectionOutlivesASearch()
    {
        Stage stage;
        Bench bench(stage);
        bench.enter("depth", u"12o"_s);
        bench.panel.setSearchText(u"note"_s);
        finishSearch(bench);
        QVERIFY(bench.panel.editProperty("depth"));
        QCOMPARE(Bench::field()->text(), u"12o"_s);
    }

    void textThatAwaitsCorrectionKeepsItsCategoryUntilItIsLeft()
    {
        Stage stage;
        Bench bench(stage);
        bench.enter("depth", u"12o"_s);
        bench.panel.setCategoryFilter({u"Notes"_s});
        QVERIFY(!bench.panel.commitPendingEdit());
        bench.enter("depth", u"12"_s);
        bench.click(bench.labelPoint("note"));
        QTRY_COMPARE(bench.labels(), QStringList(u"Notes"_s));
    }

    void everyWordCounts()
    {
        Stage stage;
        QStringList words;
        for (int i = 0; i < 100; ++i)
            words += u"w%1w"_s.arg(i);
        stage.name = words.first(99).join(u' ').toStdString();
        stage.note = words.join(u' ').toStdString();
        Bench bench(stage);
        bench.panel.setSearchText(words.join(u' '));
        finishSearch(bench);
        QCOMPARE(bench.shownLabels(), QStringList({u"Notes"_s, u"Note"_s}));
    }

    void aSearchForTooManyWordsIsRefused()
    {
        Stage stage;
        Bench bench(stage);
        QString text;
        for (int i = 0; i < 2000; ++i)
            text += u"%1 "_s.arg(i);
        bench.panel.setSearchText(text);
        finishSearch(bench);
        QCOMPARE(bench.shownLabels(), QStringList());
        QVERIFY(says(bench, u"words"_s));
    }

    void theEndOfALongKeyIsSearched()
    {
        Stage stage;
        stage.scores[std::string(2000, 'x') + "needle"] = 1;
        Bench bench(stage);
        bench.panel.setSearchText(u"needle"_s);
        finishSearch(bench);
        QCOMPARE(bench.shownLabels().size(), 3);
    }

    void aSearchThatStoppedEarlySaysSoAfterAnEditToo()
    {
        Stage stage;
        stage.lights.resize(5100);
        Bench bench;
        bench.dropModelTester();
        bench.select(stage);
        bench.panel.setSearchText(u"power"_s);
        finishSearch(bench);
        bench.enter("lights[0].power", u"1"_s);
        QVERIFY(says(bench, u"Only the first"_s));
    }
};

IQ_TEST_CLASS(FilterTest);

#include "filtertest.moc"
