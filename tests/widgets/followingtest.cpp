#include "fixture.h"
#include "inputsubjects.h"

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
