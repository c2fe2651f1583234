// Late answers, where other things have happened to the object in the meantime.

#include "support/bench.h"
#include "widgets/handler/scene.h"

#include <inspeqt/json.h>
#include <inspeqt/propertybag.h>

using namespace inspeqt;
using namespace scene;

namespace {

/// Puts off each commit.
struct Waiting : EditSession
{
    explicit Waiting(const Target& target)
        : EditSession({target})
    {
        setEditHandler(puttingOff(requests));
    }

    Result answer(std::size_t index, const EditAnswer& given = EditAnswer::proceed()) const
    {
        requests.at(index).answer(given);
        return processAnswers();
    }

    std::vector<EditRequest> requests;
};

/// Edits one value through both, and answers the newer edit first.
void checkNewerWins(const Target& one, const char* path, const Target& other, const char* otherPath)
{
    for (const bool hasHandler : {true, false}) {
        Waiting older(one);
        Waiting newer(other);
        if (!hasHandler)
            newer.setEditHandler({});
        const std::string text = hasHandler ? "7" : "8";
        IQ_VERIFY_OK(older.handle(path).setText("50"));
        QCOMPARE(newer.handle(otherPath).pendingTexts(), std::vector<std::string>{"50"});
        IQ_VERIFY_OK(newer.handle(otherPath).setText(text));
        if (hasHandler)
            IQ_VERIFY_OK(newer.answer(0));
        QVERIFY(!older.handle(path).isPending());
        IQ_VERIFY_OK(older.answer(0));
        QCOMPARE(older.handle(path).text(), text);
    }
}

} // namespace

class OverlapTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aFirstMemberIsAnotherObject()
    {
        Shelf shelf;
        Waiting outer(Target::borrow(shelf));
        Waiting inner(Target::borrow(shelf.corner));
        outer.handle("x").setValue(50);
        QVERIFY(!inner.handle("x").isPending());
        inner.handle("x").setValue(7);
        IQ_VERIFY_OK(inner.answer(0));
        IQ_VERIFY_OK(outer.answer(0));
        QVERIFY(shelf.x == 50 && shelf.corner.x == 7);
    }

    void aNewObjectAtAnOldAddressIsNotPending()
    {
        std::optional<Spot> place;
        Spot& old = place.emplace();
        Waiting whole(Target::borrow(old));
        Waiting group(Target::group({{"a", Target::borrow(old)}}));
        whole.handle("x").setValue(9);
        group.handle("a.y").setValue(9);
        Target::forget(old);
        Spot& fresh = place.emplace();
        QVERIFY(!Watched(fresh).handle("").isPending());
        QVERIFY(!whole.answer(0) && !group.answer(0) && fresh == Spot());
    }

    void theNewerEditWinsThroughAnotherGroup()
    {
        Spot spot;
        checkNewerWins(Target::group({{"a", Target::borrow(spot)}}), "a.x",
                       Target::group({{"b", Target::borrow(spot)}}), "b.x");
    }

    void theNewerEditWinsThroughABagsOwnTarget()
    {
        int level = 1;
        PropertyBag bag;
        bag.addValue("held", 1);
        bag.add<int>("level", [&] { return level; }, [&](int value) { level = value; });
        for (const char* name : {"held", "level"})
            checkNewerWins(Target::borrow(bag), name, bag.target(), name);
    }

    void theNewerEditWinsFromInsideOrOutside()
    {
        Room room;
        checkNewerWins(Target::borrow(room), "lamp.x", Target::borrow(room.lamp), "x");
        checkNewerWins(Target::borrow(room.crates[1]), "mass", Target::borrow(room),
                       "crates[1].mass");
    }

    void anEditWithNoHandlerCountsUnlessItIsTakenBack()
    {
        Room room;
        Waiting older(Target::borrow(room));
        const Watched plain(room);
        for (const char* path : {"heat", "lamp.x", "lamp.y"})
            older.handle(path).setValue(50);
        plain.handle("heat").setValue(room.heat);
        plain.handle("lamp.x").setValue(3, EditPhase::Preview);
        plain.handle("lamp.x").cancelPreview();
        plain.transact("Move", [&] { return plain.handle("lamp.y").setValue(4); });
        for (std::size_t i = 0; i < 3; ++i)
            IQ_VERIFY_OK(older.answer(i));
        QVERIFY(room.heat == 20 && room.lamp == Spot({50, 4}));
    }

    void aNewerValueForWhatHoldsTheObjectRefuses()
    {
        Shelf shelf;
        Waiting older(Target::borrow(shelf.corner));
        older.handle("y").setValue(50);
        IQ_VERIFY_OK(Watched(shelf).handle("").setText("(corner=(x=1,y=2))"));
        QCOMPARE(older.answer(0).kind(), Result::Kind::Conflict);
        QCOMPARE(shelf.corner.y, 2);
    }

    void otherKeysOfADocumentDoNotMatter()
    {
        JsonDocument document;
        IQ_VERIFY_OK(document.load("{\"a\":{\"x\":1},\"l\":[{\"t\":[1]},{\"t\":[1]}],\"n\":[1]}"));
        Waiting session(document.target());
        session.handle("a").insertKey("p");
        session.handle("a").insertKey("q");
        session.handle("a.x").setText("7");
        for (const char* path : {"n", "n", "l[0].t", "l[0].t"})
            session.handle(path).append();
        IQ_VERIFY_OK(EditSession({document.target()}).handle("").insertKey("new"));
        for (std::size_t i = 0; i < 7; ++i)
            IQ_VERIFY_OK(session.answer(i));
        IQ_COMPARE_TEXT(session.handle("a.x").text(), "7");
        for (const char* path : {"a", "n", "l[0].t"})
            QCOMPARE(session.handle(path).size(), 3U);
    }

    void aRaisedLimitLetsNoOtherValueThrough()
    {
        PropertyBag bag;
        bag.addValue("k", 1, "ClampMax=50");
        Waiting session(bag.target());
        session.handle("k").setText("900");
        IQ_COMPARE_TEXT(session.requests.at(0).newText(), "50");
        bag.setSpecifier("k", "ClampMax", "1000");
        QCOMPARE(session.requests.at(0).apply().kind(), Result::Kind::Conflict);
        QCOMPARE(session.answer(0).kind(), Result::Kind::Conflict);
        IQ_COMPARE_TEXT(bag.value("k").text(), "1");
    }

    void aMemberOfAnotherTypeIsLeftAlone()
    {
        for (const EditPhase phase : {EditPhase::Commit, EditPhase::Preview}) {
            PropertyBag bag;
            bag.addValue("k", 1);
            Waiting session(bag.target());
            const PropertyHandle handle = session.handle("k");
            handle.setText("9", phase);
            bag.addValue("k", "precious");
            if (phase == EditPhase::Commit) {
                QCOMPARE(session.answer(0).kind(), Result::Kind::Conflict);
            } else {
                QCOMPARE(handle.setText("10", phase).kind(), Result::Kind::Conflict);
                QCOMPARE(handle.commitPreview().kind(), Result::Kind::Conflict);
            }
            IQ_COMPARE_TEXT(bag.value("k").text(), "precious");
        }
    }

    void anEntryThatHasTakenOverAKeyIsLeftAlone()
    {
        Room room;
        room.stock = {{"a", 1}, {"b", 1}, {"c", 1}};
        Waiting session(Target::borrow(room));
        session.handle("stock").entry("a").setValue(50);
        session.handle("stock").removeKey("a");
        session.handle("stock").entry("c").setValue(3);
        const Watched plain(room);
        IQ_VERIFY_OK(plain.handle("stock").renameKey("a", "old"));
        IQ_VERIFY_OK(plain.handle("stock").renameKey("b", "a"));
        QCOMPARE(session.answer(0).kind(), Result::Kind::Conflict);
        QCOMPARE(session.answer(1).kind(), Result::Kind::Conflict);
        IQ_VERIFY_OK(session.answer(2));
        QVERIFY(room.stock == decltype(room.stock)({{"a", 1}, {"c", 3}, {"old", 1}}));
    }

    void aPasswordStaysMaskedOnceItsObjectIsGone()
    {
        auto room = std::make_shared<Room>();
        Waiting session{Target(room)};
        session.handle("code").setText("hunter2");
        room.reset();
        IQ_COMPARE_TEXT(session.answer(0, EditAnswer::refuse("hunter2 after opensesame")).message(),
                        "code: ******** after ********");
    }

    void anEditOfAnElementKeepsItsOtherEditsPending()
    {
        enum class Writer { Inspeqt, Host, OtherSession };
        for (const Writer writer : {Writer::Inspeqt, Writer::Host, Writer::OtherSession}) {
            Room room;
            room.crates = {{"a", 1}, {"a", 1}, {"c", 3}};
            Waiting session(Target::borrow(room));
            session.handle("crates[0].mass").setValue(5);
            session.handle("crates[0].name").setText("z");
            session.handle("crates[0].isOpen").setValue(true);
            session.handle("crates").remove(0);
            if (writer == Writer::Host) {
                room.crates[0] = {"z", 5};
            } else if (writer == Writer::OtherSession) {
                Watched(room).handle("crates[0].mass").setValue(5);
                Watched(room).handle("crates[0].name").setText("z");
            }
            for (const std::size_t i : {0U, 1U})
                IQ_VERIFY_OK(session.answer(
                    i, writer == Writer::Host ? EditAnswer::done() : EditAnswer::proceed()));
            IQ_VERIFY_OK(session.answer(2));
            QVERIFY(room.crates[0] == Crate({"z", 5, true}));
            IQ_VERIFY_OK(session.answer(3));
            QVERIFY(room.crates[0] == Crate({"a", 1}));
        }
    }

    void doneDoesNotVouchForAnElementThatHasMoved()
    {
        Room room;
        room.crates = {{"a", 1}, {"b", 5}};
        Waiting session(Target::borrow(room));
        session.handle("crates[0].mass").setValue(5);
        session.handle("crates[0].isOpen").setValue(true);
        room.crates = {{"b", 5}, {"a", 5}};
        IQ_VERIFY_OK(session.answer(0, EditAnswer::done()));
        QCOMPARE(session.answer(1).kind(), Result::Kind::Conflict);
    }

    void anAnswerReadsNoOtherRequestsElement()
    {
        const auto readsFor = [](std::size_t count) {
            Shelf shelf;
            shelf.spots.resize(count);
            int reads = 0;
            Target target = Target::borrow(shelf);
            target.setGuard([&](const std::function<void()>& work) {
                ++reads;
                work();
            });
            Waiting session(target);
            for (std::size_t i = 0; i < count; ++i)
                session.handle("spots").element(i).member("x").setValue(3);
            for (const EditRequest& request : session.requests)
                request.answer(EditAnswer::proceed());
            return session.processAnswers() && shelf.spots.back().x == 3 ? reads : -1;
        };
        const int few = readsFor(10);
        const int many = readsFor(100);
        QVERIFY(few > 0 && many > 0);
        QCOMPARE_LE(many, 11 * few);
    }

    void aDragOnAGroupWaitsForItsAnswer()
    {
        Room room;
        Bench bench;
        std::vector<EditRequest> requests;
        bench.panel.setTargets({Target::group({{"room", Target::borrow(room)}})});
        bench.panel.setEditHandler(puttingOff(requests));
        const QPoint end = bench.dragFrom(bench.valuePoint("room.heat"), {40, 0});
        const int dragged = room.heat;
        bench.release(end);
        QVERIFY(dragged > 20 && room.heat == 20 && requests.size() == 1);
        IQ_COMPARE_TEXT(requests[0].path(), "room.heat");
        QVERIFY(bench.panel.handle("room.heat").isPending());
        requests[0].answer(EditAnswer::proceed());
        QTRY_COMPARE(room.heat, dragged);
        bench.stack().undo();
        QCOMPARE(room.heat, 20);
    }

    void aPickerOnAGroupMakesOneCommandOrNone()
    {
        for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Escape}) {
            Shelf shelf;
            Bench bench;
            bench.panel.setTargets({Target::group({{"shelf", Target::borrow(shelf)}})});
            bench.panel.setEditHandler(pushing(bench.stack(), EditAnswer::proceed()));
            bench.click(bench.valuePoint("shelf.paint", 0.15));
            const QWidget* picker = QApplication::activePopupWidget();
            QVERIFY(picker);
            for (QWidget* child : picker->findChildren<QWidget*>()) {
                if (child->accessibleName() == u"Saturation and value")
                    QTest::mouseClick(child, Qt::LeftButton);
            }
            QCoreApplication::processEvents();
            const Paint picked = shelf.paint;
            QVERIFY(picked != Paint());
            Bench::key(key);
            QCOMPARE(bench.stack().count(), key == Qt::Key_Return ? 1 : 0);
            QVERIFY(shelf.paint == (key == Qt::Key_Return ? picked : Paint()));
            bench.stack().undo();
            QVERIFY(shelf.paint == Paint());
        }
    }

    void aHeadingsToggleShowsItsPendingValue()
    {
        PropertyBag bag;
        bag.addValue("on", false, "HeadingToggle,Category=Fog");
        bag.addValue("depth", 1, "Category=Fog");
        Bench bench(bag);
        std::vector<EditRequest> requests;
        bench.panel.setEditHandler(puttingOff(requests));
        for (const char* text : {"true", "false", "true"}) {
            bench.panel.editProperty("on");
            Bench::key(Qt::Key_Space);
            QCoreApplication::processEvents();
            QVERIFY(!requests.empty());
            IQ_COMPARE_TEXT(requests.back().newText(), text);
        }
        IQ_COMPARE_TEXT(bag.value("on").text(), "false");
        for (const EditRequest& request : requests)
            request.answer(EditAnswer::refuse("no fog"));
        QTRY_VERIFY(bench.error("on").contains(u"no fog"));
    }
};

IQ_TEST_CLASS(OverlapTest);

#include "overlaptest.moc"
