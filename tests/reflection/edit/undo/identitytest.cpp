// Undo knows its element or writes nothing, and pointers stay with what they point at.

#include "support/history.h"
#include "support/types/layers.h"

#include <mutex>

using core::History;
using namespace inspeqt;
using namespace layers;

class IdentityTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void undoAfterTheHostSwapsElementsWritesNothing_data()
    {
        QTest::addColumn<int>("opacity");
        QTest::newRow("its own value") << 50;
        QTest::newRow("the value of the other") << 7;
    }

    void undoAfterTheHostSwapsElementsWritesNothing()
    {
        QFETCH(int, opacity);
        Picture picture;
        History edit(picture);
        IQ_VERIFY_OK(edit["layers[0].opacity"].setValue(opacity));
        std::swap(picture.layers[0], picture.layers[1]);
        const Sheets before = picture.layers;
        IQ_VERIFY_FAILS(edit.undo(), "layers[0]: it has been moved or replaced since the edit");
        QVERIFY(picture.layers == before && edit.records[0].isObsolete());
    }

    void anUndoThatNoLongerFitsIsAConflict()
    {
        Wave wave;
        wave.layers = skyAndTree();
        History edit(wave);
        IQ_VERIFY_OK(edit["layers[0].opacity"].setValue(50));
        wave.layers.pop_back();
        const Result refused = edit.undo();
        QVERIFY(refused.kind() == Result::Kind::Conflict && refused.path() == "layers");
        QVERIFY(edit.records[0].undo().kind() == Result::Kind::Conflict);
    }

    void aDraftThatNoLongerFitsIsAConflict()
    {
        Wave wave;
        wave.layers = skyAndTree();
        Draft draft(Target::borrow(wave));
        IQ_VERIFY_OK(EditSession({draft.target()}).handle("layers[1].opacity").setValue(50));
        wave.layers.pop_back();
        const Result refused = draft.apply();
        QVERIFY(refused.kind() == Result::Kind::Conflict && refused.path() == "layers");
    }

    void aHookThatThrowsInAnUndoIsAWarningAtItsPath()
    {
        Fragile fragile;
        History edit(fragile);
        IQ_VERIFY_OK(edit["level"].setValue(1));
        fragile.isBroken = true;
        const Result::Warning expected{"level", "its hook failed: the device is off",
                                       Result::Kind::Exception};
        QVERIFY(edit.undo().warningDetails() == std::vector{expected});
    }

    void aReadOnlySessionSaysSoInItsKind()
    {
        Wave wave;
        wave.layers = skyAndTree();
        History edit(wave);
        edit.session.setReadOnly(true);
        QVERIFY(edit["layers[0].opacity"].setValue(1).kind() == Result::Kind::ReadOnly);
    }

    void redoKnowsItsElementToo()
    {
        Picture picture;
        History edit(picture);
        QVERIFY(edit["layers[0].opacity"].setValue(50) && edit.undo());
        std::swap(picture.layers[0], picture.layers[1]);
        IQ_VERIFY_FAILS(edit.redo(), "moved or replaced");
        QCOMPARE(picture.layers[0].opacity, 7);
    }

    void anElementIsKnownByTheValueThatWasLeftOrByTheRest()
    {
        Picture picture;
        History edit(picture);
        IQ_VERIFY_OK(edit["layers[0].opacity"].setValue(50));
        picture.layers[0].name = "dusk";
        IQ_VERIFY_OK(edit.undo());
        IQ_VERIFY_OK(edit["layers[0].opacity"].setValue(60));
        picture.layers[0].opacity = 61;
        IQ_VERIFY_OK(edit.undo());
        QVERIFY(picture.layers[0] == Sheet({"dusk", 100, {1}}));

        IQ_VERIFY_OK(edit["layers[0].opacity"].setValue(70));
        picture.layers[0] = {"moon", 1, {}};
        IQ_VERIFY_FAILS(edit.undo(), "moved or replaced");
    }

    void numbersPointersAndLargeElementsAreKnownToo()
    {
        Picture picture;
        picture.numbers = {1, 2};
        picture.rows.assign(2, std::vector<int>(10'000));
        picture.rows[1].back() = 1;
        for (int i = 0; i < 2; ++i)
            picture.boxed.push_back(std::make_unique<Sheet>(Sheet{"twin", 5 * i, {i}}));
        History edit(picture);
        QVERIFY(edit["rows[0][5000]"].setValue(3) && edit.undo() && edit.redo());
        QVERIFY(edit["rows[1][5000]"].setValue(3) && edit["numbers[0]"].setValue(5)
                && edit["boxed[0].opacity"].setValue(5));
        std::swap(picture.boxed[0], picture.boxed[1]);
        std::swap(picture.numbers[0], picture.numbers[1]);
        std::swap(picture.rows[0], picture.rows[1]);
        for (const char* place : {"boxed[0]: it has", "numbers[0]: it has", "rows[1]: it has"})
            IQ_VERIFY_FAILS(edit.undo(), place);
    }

    void anAxisIsItsPosition()
    {
        Picture picture;
        History edit(picture);
        IQ_VERIFY_OK(edit["position[0]"].setValue(1));
        picture.position = {4, 5, 6};
        IQ_VERIFY_OK(edit.undo());
        QCOMPARE(picture.position[0], 0.0F);
    }

    void anOperationTakesBackOnlyItsOwnElement()
    {
        const std::function<Result(const PropertyHandle&)> operations[] = {
            [](const PropertyHandle& array) { return array.append(); },
            [](const PropertyHandle& array) { return array.resize(4); },
            [](const PropertyHandle& array) { return array.move(1, 0); },
            [](const PropertyHandle& array) { return array.setText("((opacity=1),())"); }};
        for (const auto& operate : operations) {
            Picture picture;
            History edit(picture);
            IQ_VERIFY_OK(operate(edit["layers"]));
            std::swap(picture.layers.front(), picture.layers.back());
            const Sheets before = picture.layers;
            IQ_VERIFY_FAILS(edit.undo(), "since the edit");
            QVERIFY(picture.layers == before);
        }
    }

    void aTransactionOnEqualElementsIsUndone()
    {
        Picture picture;
        picture.dots.resize(3);
        History edit(picture);
        IQ_VERIFY_OK(edit.session.transact("Fill", [&] {
            for (const char* path : {"dots[0].x", "dots[1].x", "dots[0].y", "dots[1].y"})
                edit[path].setValue(1);
            return Result();
        }));
        IQ_VERIFY_OK(edit.undo());
        QVERIFY(picture.dots == std::vector<Dot>(3));
        IQ_VERIFY_OK(edit.redo());
    }

    void aDragEndsWhenTheHostMovesItsElement()
    {
        Picture picture;
        History edit(picture);
        IQ_VERIFY_OK(edit["layers[0].opacity"].setValue(50, EditPhase::Preview));
        std::swap(picture.layers[0], picture.layers[1]);
        IQ_VERIFY_FAILS(edit["layers[0].opacity"].setValue(51, EditPhase::Preview), "moved");
        QVERIFY(!edit["layers[0].opacity"].cancelPreview().warnings().empty());
        QCOMPARE(picture.layers[0].opacity, 7);
    }

    void aPointerIntoAnotherPartFollows()
    {
        Picture picture;
        Cursor cursor{&picture.layers[1], {}};
        std::mutex mutex;
        std::vector<NamedTarget> parts{{"picture", Target::borrow(picture)},
                                       {"cursor", Target::borrow(cursor)}};
        for (const bool isGuarded : {false, true}) {
            for (std::size_t i = 0; isGuarded && i < parts.size(); ++i)
                parts[i].target.setGuard(mutex);
            History edit({Target::group(parts)});
            IQ_VERIFY_OK(edit["cursor.at"].setText("None"));
            IQ_VERIFY_OK(edit["picture.layers"].resize(50));
            QVERIFY(edit.undo() && edit.undo() && cursor.at == &picture.layers[1]);
            picture.layers.shrink_to_fit();
            cursor.at = &picture.layers[1];
            IQ_VERIFY_OK(edit["picture.layers"].insert(0));
            QCOMPARE(cursor.at, &picture.layers[2]);
            IQ_VERIFY_FAILS(edit["picture.layers"].remove(2), "while cursor.at points at it");
            QVERIFY(edit.undo() && cursor.at == &picture.layers[1]);
        }
    }

    void elementsStayWhileAPartWithAnotherGuardPointsAtThem()
    {
        Picture picture;
        Cursor cursor{&picture.layers[1], {}};
        std::array<std::mutex, 2> mutexes;
        std::vector<NamedTarget> parts{{"picture", Target::borrow(picture)},
                                       {"cursor", Target::borrow(cursor)}};
        parts[0].target.setGuard(mutexes[0]);
        parts[1].target.setGuard(mutexes[1]);
        History edit({Target::group(parts)});
        IQ_VERIFY_FAILS(edit["picture.layers"].append(), "cursor.at, which has another guard");
        QVERIFY(edit["picture.layers[0].opacity"].setValue(1) && edit["picture.dots"].append());
        cursor.at = nullptr;
        IQ_VERIFY_OK(edit["picture.layers"].append());
    }

    void aForgottenObjectIsKnownToBeGone()
    {
        auto layer = std::make_unique<Sheet>();
        Cursor cursor{layer.get(), {layer.get()}};
        History edit(cursor);
        QVERIFY(edit["at"].setText("None") && edit["seen"].remove(0));
        Target::forget(*layer);
        layer.reset();
        IQ_VERIFY_FAILS(edit.undo(), "seen[0]: what it pointed at no longer exists");
        QVERIFY(!edit.undo().warnings().empty() && !cursor.at);
    }

    void aWatcherFollowsWhatIsAssigned()
    {
        Watched watched;
        const std::shared_ptr<Sheet> old = watched.holder.layer;
        watched.watcher = old;
        History edit(watched);
        Holder given;
        given.layer->name = "new";
        given.inner = given.layer;
        IQ_VERIFY_OK(edit["holder"].setValue(given));
        QVERIFY(watched.holder.layer != old && watched.holder.layer != given.layer);
        QCOMPARE(watched.watcher.lock(), watched.holder.layer);
        QCOMPARE(watched.holder.inner.lock(), watched.holder.layer);
        IQ_VERIFY_OK(edit.undo());
        QVERIFY(watched.holder.layer == old && watched.watcher.lock() == old);
    }

    void aWatcherIsInNobodysWay()
    {
        Watched watched;
        watched.shared = {std::make_shared<Sheet>(), std::make_shared<Sheet>()};
        watched.watcher = watched.shared[0];
        History edit(watched);
        QVERIFY(edit["shared"].remove(0) && edit.undo());
        QCOMPARE(watched.watcher.lock(), watched.shared[0]);
    }

    void aPointerStaysWithAnObjectThatASetterSorts()
    {
        Watched watched;
        watched.sorted.push_back(std::make_unique<Sheet>(skyAndTree()[0]));
        const Sheet* sky = watched.active = watched.sorted[0].get();
        History edit(watched);
        IQ_VERIFY_OK(edit["sorted"].append());
        QVERIFY(watched.sorted[1].get() == sky && watched.active == sky);
        IQ_VERIFY_OK(edit.undo());
        QVERIFY(watched.sorted.size() == 1 && watched.sorted[0].get() == sky
                && watched.active == sky);
    }
};

IQ_TEST_CLASS(IdentityTest);
#include "identitytest.moc"
