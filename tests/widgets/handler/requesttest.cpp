// What the handler is asked, and what comes of its answers, with no panel.

#include "support/testsuite.h"
#include "widgets/handler/scene.h"

#include <mutex>

using namespace inspeqt;
using namespace scene;

namespace {

using Action = std::function<Result(const EditSession&)>;

/// One edit of each kind, each of which changes a new Room.
std::vector<std::pair<EditOperation, Action>> everyKindOfEdit()
{
    using Op = EditOperation;
    using S = const EditSession&;
    const Function& warm = *typeOf<Room>().functions().front();
    return {
        {Op::Assign, [](S s) { return s.handle("heat").setValue(30); }},
        {Op::Assign, [](S s) { return s.handle("lamp").setText(std::string("(x=4)")); }},
        {Op::Assign, [](S s) { return s.handle("crates[1]").setValue(Crate{"z", 9}); }},
        {Op::Reset, [](S s) { return s.handle("doors").resetToDefault(); }},
        {Op::SetType, [](S s) { return s.handle("spare").setContentType(&typeOf<Crate>()); }},
        {Op::Insert, [](S s) { return s.handle("crates").insert(1); }},
        {Op::Insert, [](S s) { return s.handle("crates").append(Value::of(Crate{"d", 4})); }},
        {Op::Insert, [](S s) { return s.handle("stock").append(); }},
        {Op::Insert,
         [](S s) { return s.handle("stock").insertKey(std::string("x"), Value::of(3)); }},
        {Op::Duplicate, [](S s) { return s.handle("crates").duplicate(0); }},
        {Op::Remove, [](S s) { return s.handle("crates").remove(2); }},
        {Op::Remove, [](S s) { return s.handle("stock").remove(0); }},
        {Op::Move, [](S s) { return s.handle("crates").move(0, 2); }},
        {Op::RenameKey, [](S s) { return s.handle("stock").renameKey("nails", "pins"); }},
        {Op::Resize, [](S s) { return s.handle("steps").resize(6); }},
        {Op::Clear, [](S s) { return s.handle("crates").clear(); }},
        {Op::Call, [&warm](S s) -> Result { return callInEditor(s.handle({}), warm); }},
        {Op::RunScript, [](S s) -> Result { return Script("heat = 1; lamp.y = 2").run(s); }},
    };
}

Room newRoom()
{
    Room room;
    room.doors = 4;
    return room;
}

Result addAndName(const EditSession& session)
{
    return session.transact("Add Crate", [&] {
        Result result = session.handle("heat").setValue(0);
        if (result)
            result = session.handle("crates").append();
        return result ? session.handle("crates[3].name").setText("new") : result;
    });
}

} // namespace

class RequestTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aRefusalStopsEveryKindOfEdit()
    {
        for (const auto& [operation, action] : everyKindOfEdit()) {
            Room room = newRoom();
            Watched session(room);
            std::vector<EditRequest> requests;
            session.setEditHandler(keeping(requests, EditAnswer::refuse("locked")));
            IQ_VERIFY_FAILS(action(session), "locked");
            QCOMPARE(requests.size(), 1U);
            QCOMPARE(requests[0].operation(), operation);
            QCOMPARE(requests[0].phase(), EditPhase::Commit);
            QVERIFY(room == newRoom() && session.records.empty() && session.changes.empty());
        }
    }

    void everyKindIsMadeAsWithNoHandler()
    {
        for (const auto& [operation, action] : everyKindOfEdit()) {
            Room wanted = newRoom();
            Watched plain(wanted);
            IQ_VERIFY_OK(action(plain));

            Room room = newRoom();
            Watched session(room);
            session.setEditHandler([](const EditRequest&) { return EditAnswer::proceed(); });
            IQ_VERIFY_OK(action(session));
            QVERIFY(room == wanted);
            QCOMPARE(session.changes.size(), plain.changes.size());
            QCOMPARE(session.records.size(), 1U);
            QCOMPARE(session.records[0].label(), plain.records[0].label());
            IQ_VERIFY_OK(session.records[0].undo());
            QVERIFY(room == newRoom());
        }
    }

    void aRequestOfAnyKindIsAppliedAfterItsSessionIsGone()
    {
        for (const auto& [operation, action] : everyKindOfEdit()) {
            Room wanted = newRoom();
            IQ_VERIFY_OK(action(Watched(wanted)));
            Room room = newRoom();
            std::vector<EditRequest> requests;
            {
                Watched session(room);
                session.setEditHandler(keeping(requests, EditAnswer::done()));
                IQ_VERIFY_OK(action(session));
                QVERIFY(room == newRoom() && session.records.empty());
            }
            for (int round = 0; round < 2; ++round) {
                IQ_VERIFY_OK(requests.at(0).apply());
                QVERIFY(room == wanted);
                IQ_VERIFY_OK(requests.at(0).undo());
                QVERIFY(room == newRoom());
            }
        }
    }

    void itHasEachObjectsValuesAfterTheClamps()
    {
        Room a;
        Room b;
        b.heat = 40;
        Watched session(a, b);
        std::vector<EditRequest> requests;
        session.setEditHandler(keeping(requests, EditAnswer::done()));
        IQ_VERIFY_OK(session.handle("heat").setTexts(std::vector<std::string>{"900", "7"}));
        const EditRequest request = requests.at(0);
        IQ_COMPARE_TEXT(request.path(), "heat");
        IQ_COMPARE_TEXT(request.label(), "Set Heat");
        QVERIFY(request.targets() == session.targets());
        QCOMPARE(numberIn(request.newValue(0)), 500);
        QCOMPARE(numberIn(request.oldValue(1)), 40);
        IQ_COMPARE_TEXT(request.newText(1), "7");
        QVERIFY(!request.isSecret());

        a.lamp.y = 3;
        session.handle("lamp").setText("(x=4)");
        IQ_COMPARE_TEXT(requests.back().newText(), "(x=4,y=3)");
        session.handle("crates").remove(1);
        QCOMPARE(requests.back().index(), 1U);
        QVERIFY(requests.back().oldValue() == Value::of(Crate{"b", 2}));
        session.handle("crates").append(Value::of(Crate{"d", 4}));
        QCOMPARE(requests.back().index(), 3U);
        QVERIFY(requests.back().newValue() == Value::of(Crate{"d", 4}));
        session.handle("stock").renameKey("nails", "pins");
        IQ_COMPARE_TEXT(requests.back().path() + ' ' + requests.back().key() + ' '
                            + requests.back().newKey(),
                        "stock nails pins");
    }

    void whatAValidatorRefusesOrChangesNothingIsNotAsked()
    {
        Room room;
        Watched session(room);
        std::vector<EditRequest> requests;
        session.setEditHandler(keeping(requests, EditAnswer::done()));
        IQ_VERIFY_FAILS(session.handle("doors").setValue(3), "pairs");
        IQ_VERIFY_OK(session.handle("heat").setValue(20));
        IQ_VERIFY_OK(session.handle("crates").move(1, 1));
        QVERIFY(requests.empty());
    }

    void aRefusalDoesNotQuoteAPassword()
    {
        Room room;
        Watched session(room);
        session.setEditHandler([](const EditRequest& request) {
            return EditAnswer::refuse(request.isSecret() ? "weak: " + request.newText() : "plain");
        });
        const Result result = session.handle("code").setText("hunter22");
        IQ_VERIFY_FAILS(result, "weak");
        QVERIFY(result.message().find("hunter22") == std::string::npos);
    }

    void aGestureIsOneCommandWhoeverPreviews()
    {
        for (const std::string_view previewer : {"inspeqt", "nobody", "host"}) {
            Room a;
            Room b;
            QUndoStack stack;
            Watched session(a, b);
            int oldValue = 0;
            session.setEditHandler([&](const EditRequest& request) {
                if (request.phase() == EditPhase::Commit) {
                    oldValue = numberIn(request.oldValue(1));
                    stack.push(new EditCommand(request));
                    return EditAnswer::done();
                }
                if (request.phase() == EditPhase::Cancel || previewer == "inspeqt")
                    return EditAnswer::proceed();
                if (previewer == "host")
                    a.heat = b.heat = numberIn(request.newValue());
                return EditAnswer::done();
            });
            const PropertyHandle heat = session.handle("heat");
            const auto drag = [&] {
                for (const std::string text : {"30", "40", "50"})
                    heat.setTexts(std::vector{text, text}, EditPhase::Preview);
                return b.heat;
            };
            QCOMPARE(drag(), previewer == "nobody" ? 20 : 50);
            IQ_VERIFY_OK(heat.cancelPreview());
            QVERIFY(a.heat == 20 && b.heat == 20 && stack.count() == 0);

            drag();
            IQ_VERIFY_OK(heat.commitPreview());
            QVERIFY(a.heat == 50 && b.heat == 50 && session.records.empty());
            QCOMPARE(stack.count(), 1);
            QCOMPARE(oldValue, 20);
            QCOMPARE(numberIn(session.changes.back().oldValue()), 20);
            stack.undo();
            QVERIFY(a.heat == 20 && b.heat == 20);

            drag();
            heat.setValue(20, EditPhase::Preview);
            IQ_VERIFY_OK(heat.commitPreview());
            QVERIFY(a.heat == 20 && stack.index() == 0);
        }
    }

    void everyStepOfAScrubIsAskedAndMayBeRefused()
    {
        Room a;
        Room b;
        Watched session(a, b);
        std::vector<EditPhase> phases;
        session.setEditHandler([&](const EditRequest& request) {
            phases.push_back(request.phase());
            return numberIn(request.newValue()) > 45 ? EditAnswer::refuse("hot")
                                                     : EditAnswer::proceed();
        });
        const PropertyHandle heat = session.handle("heat");
        for (const std::string text : {"30", "40", "50"})
            QCOMPARE(bool(heat.setTexts(std::vector{text, text}, EditPhase::Preview)),
                     text != "50");
        QCOMPARE(b.heat, 40);
        IQ_VERIFY_OK(heat.commitPreview());
        QCOMPARE(b.heat, 40);
        QCOMPARE(phases.size(), 4U);
        QCOMPARE(session.records.size(), 1U);
    }

    void aRefusedCommitTakesThePreviewsBack()
    {
        Room room;
        Watched session(room);
        std::vector<EditRequest> requests;
        session.setEditHandler([&](const EditRequest& request) {
            requests.push_back(request);
            return request.phase() == EditPhase::Commit ? EditAnswer::refuse("no")
                                                        : EditAnswer::proceed();
        });
        session.handle("heat").setValue(30, EditPhase::Preview);
        IQ_VERIFY_FAILS(session.handle("heat").setValue(35), "heat: no");
        QCOMPARE(room.heat, 20);
        QCOMPARE(requests.back().phase(), EditPhase::Cancel);
        QCOMPARE(requests.back().id(), requests.front().id());
        QCOMPARE(numberIn(session.changes.back().newValue()), 20);
    }

    void aGestureDoesNotGoOnWithAnotherElement()
    {
        Room room;
        Watched session(room);
        QUndoStack stack;
        session.setEditHandler(pushing(stack, EditAnswer::done()));
        const PropertyHandle mass = session.handle("crates[0].mass");
        mass.setValue(9, EditPhase::Preview);
        std::swap(room.crates[0], room.crates[2]);
        QCOMPARE(mass.commitPreview().kind(), Result::Kind::Conflict);
        QVERIFY(room.crates[0].mass == 3 && stack.count() == 0);
    }

    void aListenersEditJoinsTheGesture()
    {
        Room room;
        Watched session(room);
        QUndoStack stack;
        session.setEditHandler(pushing(stack, EditAnswer::proceed()));
        session.setChangeListener([&](const Change& change) {
            if (change.path() == "lamp.x" && !change.isUndo())
                session.handle("lamp.y").setValue(room.lamp.x);
        });
        for (const int x : {1, 2, 3})
            session.handle("lamp.x").setValue(x, EditPhase::Preview);
        IQ_VERIFY_OK(session.handle("lamp.x").commitPreview());
        QVERIFY(room.lamp == (Spot{3, 3}));
        QCOMPARE(stack.count(), 1);
        stack.undo();
        QVERIFY(room.lamp == Spot());
    }

    void aTransactionIsOneRequest()
    {
        Room room;
        Watched session(room);
        std::vector<EditRequest> commits;
        session.setEditHandler([&](const EditRequest& request) {
            if (request.phase() != EditPhase::Commit)
                return EditAnswer::proceed();
            commits.push_back(request);
            return room == Room() ? EditAnswer::done(request.apply())
                                  : EditAnswer::refuse("written");
        });
        IQ_VERIFY_OK(addAndName(session));
        QCOMPARE(commits.size(), 1U);
        QCOMPARE(commits[0].operation(), EditOperation::Batch);
        IQ_COMPARE_TEXT(commits[0].label(), "Add Crate");
        IQ_COMPARE_TEXT(commits[0].edits().at(2).path(), "crates[3].name");
        IQ_COMPARE_TEXT(room.crates.at(3).name, "new");
        QCOMPARE(session.changes.size(), 3U);
        IQ_VERIFY_OK(commits[0].undo());
        QVERIFY(room == Room());
    }

    void aRefusalMidwayLeavesNothingHalfDone()
    {
        Room room;
        Watched session(room);
        std::vector<EditPhase> phases;
        session.setEditHandler([&](const EditRequest& request) {
            phases.push_back(request.phase());
            if (request.phase() == EditPhase::Preview && request.path() == "heat") {
                room.heat = numberIn(request.newValue());
                return EditAnswer::done();
            }
            return request.path().ends_with("name") ? EditAnswer::refuse("no")
                                                    : EditAnswer::proceed();
        });
        IQ_VERIFY_FAILS(addAndName(session), "crates[3].name: no");
        QVERIFY(room == Room() && session.records.empty() && session.changes.empty());
        QCOMPARE(phases.back(), EditPhase::Cancel);
        QCOMPARE(std::ranges::count(phases, EditPhase::Commit), 0);
    }

    void aTransactionWhoseStepsAreIgnoredIsStillRight()
    {
        Room room;
        Watched session(room);
        QUndoStack stack;
        session.setEditHandler(pushing(stack, EditAnswer::done()));
        IQ_VERIFY_OK(session.transact("There and Back", [&] {
            session.handle("heat").setValue(1);
            session.handle("doors").setValue(8);
            session.transact({}, [&] {
                session.handle("lamp.x").setValue(5);
                return Result::failure("not this");
            });
            return session.handle("heat").setValue(20);
        }));
        QVERIFY(room.heat == 20 && room.doors == 8 && room.lamp.x == 0 && stack.count() == 1);
        stack.undo();
        QVERIFY(!addAndName(session));
        QVERIFY(room == Room());
    }

    void aTransactionOfManyStepsIsOneCommand()
    {
        Room room;
        room.crates.resize(2'000);
        const Room before = room;
        Watched session(room);
        QUndoStack stack;
        session.setEditHandler(pushing(stack, EditAnswer::proceed()));
        IQ_VERIFY_OK(session.transact("Fill", [&] {
            for (std::size_t i = 0; i < room.crates.size(); ++i)
                session.handle("crates").element(i).member("mass").setValue(i + 10);
            return Result();
        }));
        QVERIFY(room.crates.back().mass == 2'009 && stack.count() == 1);
        stack.undo();
        QVERIFY(room == before);
    }

    void whatTheHostHasDoneIsAnnounced()
    {
        Room room;
        Watched session(room);
        session.setEditHandler([&](const EditRequest& request) {
            if (request.operation() == EditOperation::Move)
                std::swap(room.crates[request.index()], room.crates[request.newIndex()]);
            else if (request.path() == "heat")
                room.heat = numberIn(request.newValue()) + 1;
            return EditAnswer::done();
        });
        session.handle("doors").setValue(6);
        session.handle("heat").setValue(30);
        session.handle("crates").move(0, 1);
        QCOMPARE(session.changes.size(), 2U);
        QCOMPARE(numberIn(session.changes[0].newValue()), 31);
        QCOMPARE(session.changes[1].kind(), ChangeKind::Move);
    }

    void aButtonGivesItsAnswer()
    {
        Room room;
        Watched session(room);
        QUndoStack stack;
        session.setEditHandler(pushing(stack, EditAnswer::proceed()));
        const Function& warm = *typeOf<Room>().functions().front();
        IQ_COMPARE_TEXT(callInEditor(session.handle({}), warm).text(), "25");
        IQ_VERIFY_FAILS(
            session.transact("Both",
                             [&]() -> Result { return callInEditor(session.handle({}), warm); }),
            "a call cannot");
        QCOMPARE(room.heat, 25);
    }

    void undoIsNoEdit()
    {
        Room room;
        Watched session(room);
        session.handle("heat").setValue(30);
        session.setEditHandler([](const EditRequest&) { return EditAnswer::refuse("no"); });
        IQ_VERIFY_OK(session.records.at(0).undo());
        QCOMPARE(room.heat, 20);
    }

    void aHandlerMayThrowOrMisbehave()
    {
        Room room;
        std::mutex mutex;
        Target target = Target::borrow(room);
        target.setGuard(mutex);
        EditSession session({target});
        const PropertyHandle heat = session.handle("heat");
        session.setEditHandler([&](const EditRequest& request) -> EditAnswer {
            request.apply();
            const std::unique_lock lock(mutex, std::try_to_lock);
            throw std::runtime_error(lock ? "boom" : "it is inside the guard");
        });
        IQ_VERIFY_FAILS(heat.setValue(30), "boom");
        session.setEditHandler(
            [&](const EditRequest&) { return EditAnswer::done(heat.setValue(1)); });
        IQ_VERIFY_FAILS(heat.setValue(30), "apply()");
        QCOMPARE(room.heat, 20);
        session.setEditHandler([&](const EditRequest&) {
            session.setEditHandler({});
            return EditAnswer::proceed();
        });
        IQ_VERIFY_OK(heat.setValue(30));
        QCOMPARE(room.heat, 30);
    }

    void aSettersRefusalIsShownThoughTheCommandIgnoresIt()
    {
        Dial dial;
        dial.onSet = [](int) { throw std::runtime_error("stuck"); };
        Watched session(dial);
        QUndoStack stack;
        session.setEditHandler(pushing(stack, EditAnswer::proceed()));
        IQ_VERIFY_FAILS(session.handle("level").setValue(3), "stuck");
    }
};

IQ_TEST_CLASS(RequestTest);

#include "requesttest.moc"
