#include "studio.h"

#include <QRandomGenerator>

namespace {

/// One command of the editor, or one edit through the panel. Either may be refused.
void doSomething(Studio& studio, QRandomGenerator& random)
{
    level::Document& document = studio.document;
    const auto below = [&random](int end) { return random.bounded(end); };
    const auto anyEntity = [&] { return EntityId(random.bounded(1U, 24U)); };
    const auto anyKind = [&]() -> auto& {
        return document.world().kinds()[random.bounded(2U, 6U)];
    };
    const auto at = [&](const char* path) { return studio.hands.panel().handle(path); };
    const std::vector<std::function<void()>> choices = {
        [&] { document.select({anyEntity()}); },
        [&] { document.select({anyEntity(), anyEntity(), anyEntity()}); },
        [&] { document.addEntity(document.prefabNames().at(below(7)), {1, 2}); },
        [&] { document.duplicateSelection(); },
        [&] { document.removeSelection(); },
        [&] { document.addComponent(anyKind()); },
        [&] { document.removeComponent(anyKind()); },
        [&] { document.previewMove({below(5), 1}), document.commitMove(); },
        [&] { at("transform.position.x").setValue(below(9)); },
        [&] { at("shape.color.r").setValue(random.generateDouble()); },
        [&] { at("light.radius").setValue(below(9)); },
        [&] { at("trigger.target").setValue(anyEntity()); },
        [&] { at("patrol.waypoints").append(); },
        [&] { at("patrol.waypoints").remove(0); },
        [&] { at(anyKind().name.c_str()).resetToDefault(); },
        [&] { at("").resetToDefault(); },
    };
    choices[random.bounded(static_cast<quint32>(choices.size()))]();
}

} // namespace

class LevelHistoryTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aDragUpdatesThePanelAndIsOneStep()
    {
        Studio studio;
        studio.select(crate);
        studio.select(gateLamp, Qt::ControlModifier);
        studio.hands.enter("transform.position.x", u"1"_s);
        studio.drag(crate, {2, 1});
        QCOMPARE(studio.hands.text("transform.position.x"), u"3 m"_s);
        studio.drop();
        QCOMPARE(studio.position(gateLamp), QPointF(3, 6));
        QCOMPARE(studio.steps(), 2U);
        Studio::undo();
        QCOMPARE(studio.position(crate), QPointF(1, -4));
        QCOMPARE(studio.hands.text("transform.position.x"), u"1 m"_s);
    }

    void escapeCancelsADrag()
    {
        Studio studio;
        studio.drag(crate, {2, 1});
        QCOMPARE(studio.position(crate), QPointF(-3, -3));
        Bench::key(Qt::Key_Escape);
        QTest::mouseMove(studio.canvas().viewport(), studio.mouse + QPoint(40, 0));
        studio.drop();
        QCOMPARE(studio.position(crate), QPointF(-5, -4));
        QCOMPARE(studio.steps(), 0U);
    }

    void aScrubIsOneRecordAndTheUndoKeyGoesToTheHost()
    {
        const Studio studio;
        studio.select(gateLamp);
        QWidget* rows = studio.hands.view().viewport();
        const QPoint end = Hands::drag(rows, studio.hands.valuePoint("light.radius"), {60, 0});
        QVERIFY(studio.find<Light>(gateLamp)->radius > 4);
        QCOMPARE(studio.steps(), 0U);
        QTest::mouseRelease(rows, Qt::LeftButton, {}, end);
        QCOMPARE(studio.steps(), 1U);
        QCOMPARE(studio.hands.panel().undoStack()->count(), 0);

        QVERIFY(studio.hands.view().hasFocus());
        Studio::undo();
        QCOMPARE(studio.steps(), 0U);
        QCOMPARE(studio.hands.text("light.radius"), u"4 m"_s);
    }

    void undoDuringAScrubLeavesNoStrayValue()
    {
        Studio studio;
        const std::string original = studio.document.world().save();
        studio.drag(gateLamp, {1, 0});
        studio.drop();
        QWidget* rows = studio.hands.view().viewport();
        const QPoint end =
            Hands::drag(rows, studio.hands.valuePoint("transform.position.x"), {60, 0});
        Studio::undo();
        QTest::mouseRelease(rows, Qt::LeftButton, {}, end);
        while (studio.steps() > 0)
            IQ_VERIFY_OK(studio.document.undo());
        IQ_COMPARE_TEXT(studio.document.world().save(), original);
    }

    void oneHistoryTakesBackAndRepeatsEveryKindOfStep()
    {
        Studio studio;
        const std::vector<std::function<void()>> steps = {
            [&] { studio.hands.clickButton(u"+ Crate"_s); },
            [&] { studio.hands.enter("shape.size.x", u"2"_s); },
            [&] { studio.addComponent(u"Add Light"_s); },
            [&] { studio.hands.enter("light.radius", u"7"_s); },
            [&] { studio.removeComponent("light"); },
            [&] { studio.drag(watchman, {1, 0}), studio.drop(); },
            [&] { studio.hands.enter("patrol.waypoints[1].y", u"3"_s); },
            [&] { Bench::key(Qt::Key_D, Qt::ControlModifier); },
            [&] { studio.select(watchman), Bench::key(Qt::Key_Delete); },
        };
        std::vector<std::string> states = {studio.document.world().save()};
        for (const auto& step : steps) {
            step();
            QCOMPARE(studio.steps(), states.size());
            states.push_back(studio.document.world().save());
        }
        for (std::size_t i = steps.size(); i-- > 0;) {
            Studio::undo();
            IQ_COMPARE_TEXT(studio.document.world().save(), states[i]);
        }
        QVERIFY(!studio.window.isWindowModified());
        for (std::size_t i = 1; i < states.size(); ++i) {
            Studio::redo();
            IQ_COMPARE_TEXT(studio.document.world().save(), states[i]);
        }
    }

    void anEditAndItsUndoFindAComponentThatHasMoved()
    {
        Studio studio;
        studio.select(pondLamp);
        studio.hands.enter("light.radius", u"9"_s);
        const auto address = reinterpret_cast<std::uintptr_t>(studio.find<Light>(pondLamp));

        // The pool grows and loses its first light while the editor is open.
        studio.hands.type("light.brightness", u"0.25"_s);
        level::AnyPool& lights = *studio.document.world().kinds()[3].pool;
        lights.remove(gateLamp);
        for (const EntityId id : studio.document.world().entities())
            lights.add(id);
        QVERIFY(reinterpret_cast<std::uintptr_t>(studio.find<Light>(pondLamp)) != address);
        Bench::key(Qt::Key_Return);
        QCOMPARE(studio.find<Light>(pondLamp)->brightness, 0.25F);

        Studio::undo();
        Studio::undo();
        QCOMPARE(studio.find<Light>(pondLamp)->radius, 5.0F);
        QCOMPARE(studio.find<Light>(gateLamp)->radius, Light().radius);
    }

    void anyMixOfStepsIsUndoneAndRedoneExactly()
    {
        Studio studio;
        QRandomGenerator random(1);
        std::vector<std::string> states = {studio.document.world().save()};
        for (int turn = 0; turn < 200; ++turn) {
            const std::size_t before = studio.steps();
            if (const int roll = random.bounded(8); roll < 3) {
                const auto replayed = roll < 2 ? studio.document.undo() : studio.document.redo();
                IQ_COMPARE_TEXT(replayed.message(), "");
            } else if (doSomething(studio, random); studio.steps() > before) {
                states.resize(before + 1);
                states.push_back(studio.document.world().save());
            }
            QVERIFY2(studio.document.world().save() == states[studio.steps()],
                     QByteArray::number(turn));
            studio.hands.panel().refresh();
        }
        QVERIFY(studio.steps() > 10);
        while (studio.steps() > 0) {
            IQ_COMPARE_TEXT(studio.document.undo().message(), "");
            QVERIFY(studio.document.world().save() == states[studio.steps()]);
        }
    }
};

IQ_TEST_CLASS(LevelHistoryTest);

#include "levelhistorytest.moc"
