// Answers that come later.

#include "support/bench.h"
#include "widgets/handler/scene.h"

#include <QLabel>

#include <thread>

using namespace inspeqt;
using namespace scene;

class LateTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aValueIsPendingUntilItsAnswer()
    {
        Room room;
        Watched session(room);
        std::vector<EditRequest> requests;
        int notices = 0;
        session.setEditHandler(keeping(requests, EditAnswer::later()));
        session.setAnswerNotifier([&] { ++notices; });
        IQ_VERIFY_OK(session.handle("lamp.x").setValue(4));
        QVERIFY(session.hasPendingEdits() && room.lamp.x == 0);
        QVERIFY(session.handle("lamp.x").isPending() && session.handle("lamp").isPending());
        QVERIFY(!session.handle("lamp.y").isPending() && !session.handle("heat").isPending());
        QCOMPARE(Watched(room).handle("lamp.x").pendingTexts(), std::vector<std::string>{"4"});

        std::thread([&] { requests.at(0).answer(EditAnswer::proceed()); }).join();
        requests.at(0).answer(EditAnswer::refuse("twice"));
        QCOMPARE(notices, 1);
        IQ_VERIFY_OK(session.processAnswers());
        QVERIFY(room.lamp.x == 4 && !session.handle("lamp").isPending());
        QCOMPARE(session.records.size(), 1U);
    }

    void aDroppedRequestIsRefused()
    {
        Room room;
        Watched session(room);
        std::vector<EditRequest> requests;
        session.setEditHandler(keeping(requests, EditAnswer::later()));
        session.handle("heat").setValue(30);
        requests.clear();
        IQ_VERIFY_FAILS(session.processAnswers(), "heat: the program gave no answer");
        QVERIFY(!session.handle("heat").isPending());
        session.setEditHandler([](const EditRequest&) { return EditAnswer::later(); });
        IQ_VERIFY_FAILS(session.handle("heat").setValue(30), "no answer");
    }

    void theLastEditWinsInAnyOrder()
    {
        for (const std::size_t first : {0U, 1U}) {
            Room room;
            Watched session(room);
            std::vector<EditRequest> requests;
            session.setEditHandler(keeping(requests, EditAnswer::later()));
            session.handle("steps[1]").setValue(8);
            // It is the present value, and still an edit.
            session.handle("steps[1]").setValue(2);
            QCOMPARE(session.handle("steps[1]").pendingTexts(), std::vector<std::string>{"2"});
            for (const std::size_t each : {first, 1 - first}) {
                requests.at(each).answer(EditAnswer::proceed());
                IQ_VERIFY_OK(session.processAnswers());
            }
            QCOMPARE(room.steps[1], 2);
            QVERIFY(!session.hasPendingEdits());
        }
    }

    void aLateEditNeverHitsAnotherElement()
    {
        for (const bool isSwapped : {false, true}) {
            Room room;
            Watched session(room);
            std::vector<EditRequest> requests;
            session.setEditHandler(keeping(requests, EditAnswer::later()));
            session.handle("crates[0].mass").setValue(9);
            session.handle("crates").remove(0);
            if (isSwapped)
                std::swap(room.crates[0], room.crates[1]);
            else
                room.crates.erase(room.crates.begin());
            const Room before = room;
            for (const EditRequest& request : std::vector(requests)) {
                request.answer(EditAnswer::proceed());
                QCOMPARE(session.processAnswers().kind(), Result::Kind::Conflict);
            }
            QVERIFY(room == before);
        }
    }

    void severalAdditionsMayWait()
    {
        Room room;
        Watched session(room);
        std::vector<EditRequest> requests;
        session.setEditHandler(keeping(requests, EditAnswer::later()));
        session.handle("crates").append();
        session.handle("crates").append();
        for (const EditRequest& request : requests)
            request.answer(EditAnswer::proceed());
        IQ_VERIFY_OK(session.processAnswers());
        QCOMPARE(room.crates.size(), 5U);
    }

    void anAnswerWaitsForPreviewsThatWouldBuryIt()
    {
        Room room;
        Watched session(room);
        std::vector<EditRequest> commits;
        session.setEditHandler([&](const EditRequest& request) {
            return request.phase() == EditPhase::Commit
                ? keeping(commits, EditAnswer::later())(request)
                : EditAnswer::proceed();
        });
        const PropertyHandle heat = session.handle("heat");
        heat.setValue(30);
        heat.setValue(70, EditPhase::Preview);
        commits.at(0).answer(EditAnswer::proceed());
        session.processAnswers();
        QCOMPARE(room.heat, 70);
        heat.cancelPreview();
        session.processAnswers();
        QCOMPARE(room.heat, 30);
    }

    void aDeviceGetsPreviewsAsText()
    {
        Room mirror;
        Bench bench(mirror);
        std::vector<EditRequest> requests;
        bench.panel.setEditHandler(keeping(requests, EditAnswer::later()));
        std::vector<bool> previews;
        connect(&bench.panel, &Inspector::propertyChanged,
                [&](const Change& change) { previews.push_back(change.isPreview()); });
        const auto serve = [&] {
            for (const EditRequest& request : std::exchange(requests, {})) {
                mirror.heat = std::stoi(request.newText());
                request.answer(EditAnswer::done());
            }
            QCoreApplication::processEvents();
        };
        const QPoint end = bench.dragFrom(bench.valuePoint("heat"), {40, 0});
        QVERIFY(requests.size() > 2 && mirror.heat == 20);
        serve();
        bench.release(end);
        QCOMPARE(requests.size(), 1U);
        IQ_COMPARE_TEXT(requests[0].oldText(), "20");
        QVERIFY(bench.panel.handle("heat").isPending());
        serve();
        QVERIFY(!bench.panel.handle("heat").isPending());
        QCOMPARE(bench.text("heat"), QString::number(mirror.heat));
        QCOMPARE(previews, (std::vector{true, false}));
    }

    void aRefusalShowsAtTheRow()
    {
        Room room;
        Bench bench(room);
        std::vector<EditRequest> requests;
        bench.panel.setEditHandler(keeping(requests, EditAnswer::later()));
        bench.enter("heat", u"60"_s);
        bench.panel.handle("lamp.y").setValue(2);
        std::thread([&] {
            for (const EditRequest& request : requests)
                request.answer(EditAnswer::refuse("the oven is off"));
        }).join();
        QTRY_COMPARE(bench.error("heat"), u"the oven is off"_s);
        QVERIFY(bench.error("lamp").contains(u"the oven is off"));
        QCOMPARE(bench.text("heat"), u"20"_s);
    }

    void anAnswerFindsItsObjectAfterTheSelectionHasChanged()
    {
        Room a;
        Room b;
        Bench bench(a);
        std::vector<EditRequest> requests;
        bench.panel.setEditHandler(keeping(requests, EditAnswer::later()));
        bench.enter("heat", u"60"_s);
        bench.enter("doors", u"6"_s);
        bench.select(b);
        QVERIFY(!bench.panel.handle("heat").isPending());
        requests.at(0).answer(EditAnswer::proceed());
        requests.at(1).answer(EditAnswer::refuse("jammed"));
        QTRY_COMPARE(a.heat, 60);
        QVERIFY(b == Room() && bench.stack().count() == 1);
        QVERIFY(bench.error("doors").isEmpty());
        QVERIFY(std::ranges::any_of(bench.panel.findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text() == u"doors: jammed";
        }));
    }

    void aHandlerMayChangeTheSelectionAndAnswerLater()
    {
        Room room;
        Bench bench(room);
        std::vector<EditRequest> requests;
        bench.panel.setEditHandler([&](const EditRequest& request) {
            requests.push_back(request);
            bench.panel.clear();
            return EditAnswer::later();
        });
        bench.enter("heat", u"60"_s);
        requests.at(0).answer(EditAnswer::proceed());
        QTRY_COMPARE(room.heat, 60);
    }

    void nothingIsPendingOnceItsSessionIsGone()
    {
        Room room;
        std::vector<EditRequest> requests;
        {
            Watched session(room);
            session.setEditHandler(keeping(requests, EditAnswer::later()));
            session.handle("heat").setValue(30);
        }
        QVERIFY(!Watched(room).handle("heat").isPending());
    }

    void anAnswerMayOutliveThePanelAndTheObject()
    {
        std::vector<EditRequest> requests;
        Room room;
        PropertyHandle kept;
        {
            auto doomed = std::make_shared<Room>();
            Bench bench;
            bench.panel.setEditHandler(keeping(requests, EditAnswer::later()));
            bench.panel.setTargets({doomed});
            bench.enter("heat", u"60"_s);
            doomed.reset();
            requests.at(0).answer(EditAnswer::proceed());
            QCoreApplication::processEvents();
            QCOMPARE(bench.stack().count(), 0);
            bench.select(room);
            bench.enter("heat", u"60"_s);
            kept = bench.panel.handle("doors");
        }
        requests.at(1).answer(EditAnswer::proceed());
        QCoreApplication::processEvents();
        QVERIFY(!kept.setValue(8) && room == Room());
        QVERIFY(!Watched(room).handle("heat").isPending());
    }
};

IQ_TEST_CLASS(LateTest);

#include "latetest.moc"
