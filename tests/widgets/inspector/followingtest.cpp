#include "support/bench.h"
#include "support/types/inputsubjects.h"

#include <inspeqt/draft.h>
#include <inspeqt/script.h>

using namespace inspeqt;
using namespace input;

namespace {

Stage threeLights()
{
    Stage stage;
    stage.lights = {{10}, {11}, {12}};
    return stage;
}

/// The values in the section of favourites.
QStringList pinned(const Bench& bench)
{
    const QAbstractItemModel& model = *bench.panel.model();
    const QModelIndex section = model.index(0, 0);
    QStringList values;
    for (int i = 0; section.data() == u"Favorites"_s && i < model.rowCount(section); ++i)
        values += model.index(i, 1, section).data().toString();
    return values;
}

} // namespace

class FollowingTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aPinFollowsItsElement()
    {
        Stage stage = threeLights();
        Bench bench(stage);
        bench.panel.addFavorite("lights[0].power");
        const PropertyHandle lights = bench.panel.handle("lights");
        IQ_VERIFY_OK(lights.move(0, 2));
        QVERIFY(bench.panel.isFavorite("lights[2].power"));
        IQ_VERIFY_OK(lights.insert(0));
        IQ_VERIFY_OK(lights.remove(1));
        for (int undone = 0; undone <= 3; ++undone) {
            QCOMPARE(pinned(bench), QStringList(u"10"_s));
            bench.stack().undo();
        }
    }

    void aPinGoesWithItsElementAndComesBackWithIt()
    {
        Stage stage = threeLights();
        Bench bench(stage);
        bench.panel.addFavorite("lights[0].power");
        IQ_VERIFY_OK(bench.panel.handle("lights").remove(0));
        IQ_VERIFY_OK(bench.panel.handle("lights").remove(0));
        QCOMPARE(pinned(bench), QStringList());
        bench.stack().undo();
        QCOMPARE(pinned(bench), QStringList());
        bench.stack().undo();
        QCOMPARE(pinned(bench), QStringList(u"10"_s));
    }

    void aPinFollowsWhatTheHostDoes_data()
    {
        QTest::addColumn<QList<int>>("powers");
        QTest::addColumn<int>("index");
        QTest::newRow("swap") << QList{11, 10, 12} << 0;
        QTest::newRow("insert") << QList{9, 10, 11, 12} << 2;
        QTest::newRow("remove another") << QList{11, 12} << 0;
        QTest::newRow("edit") << QList{10, 20, 12} << 1;
        QTest::newRow("edit to a twin") << QList{10, 12, 12} << 1;
        QTest::newRow("edit all") << QList{20, 21, 22} << 1;
        QTest::newRow("edit and insert") << QList{9, 10, 20, 12} << 2;
        QTest::newRow("remove") << QList{10, 12} << -1;
        QTest::newRow("remove and append") << QList{10, 12, 13} << -1;
    }
    void aPinFollowsWhatTheHostDoes()
    {
        QFETCH(const QList<int>, powers);
        QFETCH(const int, index);
        for (const std::size_t others : {0U, 100U}) {
            Stage stage = threeLights();
            stage.lights.resize(3 + others);
            Bench bench(stage);
            bench.panel.addFavorite("lights[1].power");
            stage.lights.erase(stage.lights.begin(), stage.lights.begin() + 3);
            for (qsizetype i = 0; i < powers.size(); ++i)
                stage.lights.insert(stage.lights.begin() + i, {powers[i]});
            bench.panel.refresh();
            QCOMPARE(pinned(bench),
                     index < 0 ? QStringList() : QStringList(QString::number(powers[index])));
            QVERIFY(index < 0
                    || bench.panel.isFavorite("lights[" + std::to_string(index) + "].power"));
        }
    }

    void aPinFollowsAnElementThatTheHostMovesAndEdits()
    {
        Stage stage;
        stage.lights = {{10, 1}, {11, 2}};
        Bench bench(stage);
        bench.panel.setPollInterval(1);
        bench.panel.addFavorite("lights[0].power");
        stage.lights = {{21, 2}, {20, 1}};
        QTRY_COMPARE(pinned(bench), QStringList(u"20"_s));
    }

    void aPinFollowsAnotherSessionAndAWholeAssignment()
    {
        Stage stage = threeLights();
        Bench bench(stage);
        bench.panel.addFavorite("lights[0].power");
        IQ_VERIFY_OK(EditSession({Target::borrow(stage)}).handle("lights").move(0, 1));
        bench.select(stage);
        QCOMPARE(pinned(bench), QStringList(u"10"_s));
        const PropertyHandle lights = bench.panel.handle("lights");
        IQ_VERIFY_OK(lights.setText("((power=12),(power=11),(power=10))"));
        QCOMPARE(pinned(bench), QStringList(u"10"_s));
        IQ_VERIFY_OK(lights.setText("((power=12),(power=11))"));
        QCOMPARE(pinned(bench), QStringList());
        bench.stack().undo();
        QCOMPARE(pinned(bench), QStringList(u"10"_s));
    }

    void aPinFollowsEachMoveOnceHoweverOftenTheHostRefreshes()
    {
        Stage stage = threeLights();
        Bench bench(stage);
        bench.panel.addFavorite("lights[0].power");
        const auto connection =
            connect(&bench.stack(), &QUndoStack::indexChanged, &bench.panel, &Inspector::refresh);
        const PropertyHandle lights = bench.panel.handle("lights");
        IQ_VERIFY_OK(lights.move(0, 2));
        QVERIFY(bench.panel.isFavorite("lights[2].power"));
        IQ_VERIFY_OK(
            Script("arrayRemove(lights, 0); arrayRemove(lights, 0)").run(bench.panel.handle("")));
        QCOMPARE(pinned(bench), QStringList(u"10"_s));
        bench.stack().setIndex(0);
        QVERIFY(bench.panel.isFavorite("lights[0].power"));
        disconnect(connection);
        std::swap(stage.lights[0], stage.lights[2]);
        IQ_VERIFY_OK(lights.insert(0));
        QCOMPARE(pinned(bench), QStringList(u"10"_s));
    }

    void aPinTellsTwinsApart()
    {
        Stage stage;
        stage.lights.resize(3);
        Bench bench(stage);
        bench.panel.addFavorite("lights[0].power");
        IQ_VERIFY_OK(bench.panel.handle("lights").move(0, 2));
        stage.lights[2].power = 5;
        bench.panel.refresh();
        QCOMPARE(pinned(bench), QStringList(u"5"_s));
    }

    void aPinFollowsADraftsRevert()
    {
        Stage stage = threeLights();
        Draft draft(Target::borrow(stage));
        Bench bench;
        bench.panel.setTargets({draft.target()});
        bench.panel.addFavorite("lights[0].power");
        IQ_VERIFY_OK(bench.panel.handle("lights").move(0, 2));
        IQ_VERIFY_OK(draft.revert());
        QTRY_COMPARE(pinned(bench), QStringList(u"10"_s));
    }

    void aPinFollowsARenamedKey()
    {
        Stage stage;
        stage.scores = {{"a", 1}};
        Bench bench(stage);
        bench.panel.addFavorite("scores[\"a\"]");
        IQ_VERIFY_OK(bench.panel.handle("scores").renameKey("a", "b"));
        QCOMPARE(pinned(bench), QStringList(u"1"_s));
    }

    void aLockOnProportionsFollowsItsElement()
    {
        Stage stage = threeLights();
        Bench bench(stage);
        bench.click(bench.buttonPoint("lights[0].size"));
        IQ_VERIFY_OK(bench.panel.handle("lights").move(0, 1));
        bench.enter("lights[0].size", u"2"_s);
        bench.enter("lights[1].size", u"2"_s);
        QCOMPARE(stage.lights[0].size, Vec({2, 2}));
        QCOMPARE(stage.lights[1].size, Vec({2, 4}));
    }

    void aNewEntrysKeyIsOpened()
    {
        Stage stage;
        stage.scores = {{"a", 1}, {"z", 2}};
        Bench bench(stage);
        bench.click(bench.buttonPoint("scores"));
        Bench::type(u"m"_s);
        Bench::key(Qt::Key_Tab);
        Bench::type(u"7"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(stage.scores, (std::map<std::string, int>{{"a", 1}, {"m", 7}, {"z", 2}}));
    }

    void aSetsNewElementIsOpened()
    {
        Stage stage;
        stage.ids = {5};
        Bench bench(stage);
        bench.click(bench.labelPoint("ids"));
        Bench::key(Qt::Key_Return, Qt::ControlModifier);
        Bench::type(u"8"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(stage.ids, (std::set{5, 8}));
    }

    void anArraysNewElementIsCurrentAndAddsTheNext()
    {
        Stage stage = threeLights();
        Bench bench(stage);
        bench.click(bench.labelPoint("lights"));
        for (const char* path : {"lights[3]", "lights[4]"}) {
            Bench::key(Qt::Key_Return, Qt::ControlModifier);
            IQ_COMPARE_TEXT(bench.panel.currentProperty(), path);
        }
    }

    void aReferenceListsAllThatItCanPointAt()
    {
        Stage stage;
        stage.lights.resize(10001);
        Bench bench;
        bench.dropModelTester();
        bench.select(stage);
        bench.click(bench.labelPoint("key"));
        QTest::sendKeyEvent(QTest::Click, &bench.view(), Qt::Key_L, u"lights[10000]"_s, {});
        Bench::key(Qt::Key_Return);
        QCOMPARE(stage.key, &stage.lights.back());
    }
};

IQ_TEST_CLASS(FollowingTest);

#include "followingtest.moc"
