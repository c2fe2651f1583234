#include "reflection/edit/drafts/canvases.h"
#include "support/testsuite.h"

#include <inspeqt/draft.h>
#include <inspeqt/json.h>
#include <inspeqt/reflection.h>
#include <inspeqt/script.h>

using namespace canvases;
using namespace inspeqt;

namespace {

using Numbers = std::vector<int>;

/// As "sky100:1": the name, the opacity and the pixels.
std::string textOf(const CanvasLayer& layer)
{
    return layer.name + std::to_string(layer.opacity) + ':' + std::to_string(layer.pixels);
}

std::string textOf(const std::vector<CanvasLayer>& layers)
{
    std::string text;
    for (const CanvasLayer& layer : layers)
        text += (text.empty() ? "" : " ") + textOf(layer);
    return text;
}

/// A canvas, and a draft of it with its undo records.
struct Drafted
{
    explicit Drafted(const std::function<void(Canvas&)>& prepare = [](Canvas&) {})
        : draft((prepare(canvas), Target::borrow(canvas)))
    {
        session.setUndoSink([this](const UndoRecord& record) { records.push_back(record); });
    }
    PropertyHandle operator[](std::string_view path) const { return session.handle(path); }
    Result press(std::size_t button) const
    {
        return callInEditor((*this)[""], *editorFunctions((*this)[""]).at(button));
    }
    std::string layers() const { return textOf(canvas.layers); }

    Canvas canvas;
    Draft draft;
    EditSession session{{draft.target()}};
    std::vector<UndoRecord> records;
};

void makeTwins(Canvas& canvas)
{
    canvas.layers = {{"a", 1, 1}, {"a", 1, 2}, {"a", 1, 3}};
}

} // namespace

class DraftElementTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void anEditedElementIsNotTakenForARemovedOne()
    {
        Drafted d;
        IQ_VERIFY_OK(d["layers"].remove(0));
        IQ_VERIFY_OK(d["layers[0].opacity"].setValue(8));
        QVERIFY(d.draft.isChanged("layers[0].opacity") && !d.draft.isChanged("layers[0].name"));
        IQ_VERIFY_OK(d.draft.apply());
        IQ_COMPARE_TEXT(d.layers(), "tree8:2");
    }

    void twinsAreKnownByTheOperations()
    {
        Drafted d(makeTwins);
        IQ_VERIFY_OK(d["layers"].move(2, 0));
        QCOMPARE(d.draft.changedPaths(), std::vector<std::string>{"layers"});
        IQ_VERIFY_OK(d["layers"].remove(1));
        IQ_VERIFY_OK(d.draft.apply());
        IQ_COMPARE_TEXT(d.layers(), "a1:3 a1:2");
    }

    void anEditedTwinIsRefusedWhenTheHostHasRemovedOne()
    {
        Drafted d(makeTwins);
        IQ_VERIFY_OK(d["layers[0].opacity"].setValue(8));
        d.canvas.layers.erase(d.canvas.layers.begin());
        IQ_VERIFY_FAILS(d.draft.apply(), "cannot be recognised");
        IQ_VERIFY_FAILS(d.draft.pull(), "cannot be recognised");
        IQ_COMPARE_TEXT(d.layers(), "a1:2 a1:3");
    }

    void bothSidesAppendAndEdit()
    {
        Drafted d;
        IQ_VERIFY_OK(d["layers"].append());
        d.canvas.layers.push_back({"sea", 3, 3});
        d.canvas.layers[0].opacity = 5;
        IQ_VERIFY_OK(d.draft.apply());
        IQ_COMPARE_TEXT(d.layers(), "sky5:1 tree7:2 sea3:3 0:0");
    }

    void anEditFollowsTheElementThatTheHostMoved()
    {
        Drafted d;
        IQ_VERIFY_OK(d["layers[0].opacity"].setValue(50));
        std::swap(d.canvas.layers[0], d.canvas.layers[1]);
        IQ_VERIFY_OK(d.draft.apply());
        IQ_COMPARE_TEXT(d.layers(), "tree7:2 sky50:1");
    }

    void aValueThatBothHaveSetIsTheDrafts()
    {
        Drafted d;
        IQ_VERIFY_OK(d["layers[0].opacity"].setValue(50));
        d.canvas.layers[0].opacity = 60;
        IQ_VERIFY_OK(d.draft.apply());
        IQ_COMPARE_TEXT(d.layers(), "sky50:1 tree7:2");
    }

    void anEditNeverLandsOnAReplacement()
    {
        Drafted d;
        IQ_VERIFY_OK(d["layers[0].opacity"].setValue(50));
        d.canvas.layers[0] = {"sea", 3, 3};
        IQ_VERIFY_FAILS(d.draft.apply(), "layers");
        IQ_COMPARE_TEXT(d.layers(), "sea3:3 tree7:2");
    }

    void whatTheHostHasEditedIsNotRemoved()
    {
        Drafted d;
        IQ_VERIFY_OK(d["layers"].clear());
        d.canvas.layers[0].opacity = 5;
        IQ_VERIFY_FAILS(d.draft.apply(), "edited there");
        IQ_COMPARE_TEXT(d.layers(), "sky5:1 tree7:2");
        IQ_VERIFY_OK(d.draft.pull());
        IQ_VERIFY_OK(d.draft.apply());
        IQ_COMPARE_TEXT(d.layers(), "");
    }

    void anAssignmentAndAResetGoByPosition()
    {
        Drafted d;
        IQ_VERIFY_OK(d["layers"].setText("((name=tree,opacity=7))"));
        IQ_VERIFY_OK(d.draft.apply());
        IQ_COMPARE_TEXT(d.layers(), "tree7:1");
        IQ_VERIFY_OK(d["layers"].remove(0));
        IQ_VERIFY_OK(d["layers"].append(Value::of(CanvasLayer{"sky", 100, 0})));
        IQ_VERIFY_OK(d["layers[0].opacity"].setValue(1));
        IQ_VERIFY_OK(d["layers[0].opacity"].resetToDefault());
        IQ_VERIFY_OK(d.draft.apply());
        IQ_COMPARE_TEXT(d.layers(), "sky100:0");
    }

    void aPreviewGivesBackWhatAnEarlierOneTook()
    {
        Drafted d;
        IQ_VERIFY_OK(d["layers"].setText("()", EditPhase::Preview));
        IQ_VERIFY_OK(d["layers"].setText("((name=a),(name=b))"));
        IQ_VERIFY_OK(d["layers"].setText("()", EditPhase::Preview));
        IQ_VERIFY_OK(d["layers"].cancelPreview());
        IQ_VERIFY_OK(d.draft.apply());
        IQ_COMPARE_TEXT(d.layers(), "a100:1 b7:2");
    }

    void undoAfterAPullBringsBackTheSameElement()
    {
        Drafted d;
        IQ_VERIFY_OK(d["layers"].remove(0));
        d.canvas.layers[1].opacity = 8;
        IQ_VERIFY_OK(d.draft.pull());
        IQ_VERIFY_OK(d.records[0].undo());
        QVERIFY(!d.draft.isChanged());
        IQ_VERIFY_OK(d["layers"].move(0, 1));
        IQ_VERIFY_OK(d.draft.apply());
        IQ_COMPARE_TEXT(d.layers(), "tree8:2 sky100:1");
    }

    void undoAfterAPullTellsTwinsApart()
    {
        Drafted d(makeTwins);
        IQ_VERIFY_OK(d["layers"].move(0, 2));
        IQ_VERIFY_OK(d["layers"].remove(0));
        d.canvas.gears[0] = 8;
        IQ_VERIFY_OK(d.draft.pull());
        IQ_VERIFY_OK(d.records[1].undo());
        IQ_VERIFY_OK(d.records[0].undo());
        QVERIFY(!d.draft.isChanged());
    }

    void aSetterOrAHookThatSortsIsFollowed()
    {
        Drafted d;
        IQ_VERIFY_OK(d["sorted"].setText("((name=z,opacity=8),(name=y,opacity=9))"));
        IQ_VERIFY_OK(d["queue[0].opacity"].setValue(9));
        IQ_VERIFY_OK(d["queue[0].opacity"].setValue(8));
        IQ_VERIFY_OK(d["stops[0]"].setValue(9));
        d.canvas.setSorted({{"a", 1, 1}, {"b", 2, 2}, {"yes", 3, 3}});
        d.canvas.setStops({1, 3, 5});
        IQ_VERIFY_OK(d.draft.apply());
        IQ_COMPARE_TEXT(textOf(d.canvas.sorted), "y9:2 yes3:3 z8:1");
        IQ_COMPARE_TEXT(textOf(d.canvas.queue), "c3:3 b8:2 a9:1");
        QCOMPARE(d.canvas.stops, Numbers({3, 5, 9}));
    }

    void aSetterGetsTheValuesThatGoTogether()
    {
        Drafted d;
        IQ_VERIFY_OK(d["shares"].setText("(60,40)"));
        IQ_VERIFY_OK(d.draft.apply());
        QCOMPARE(d.canvas.shares, Numbers({60, 40}));
        IQ_VERIFY_OK(d["shares"].setText("(30,30,40)"));
        IQ_VERIFY_OK(d.draft.apply());
        QCOMPARE(d.canvas.shares, Numbers({30, 30, 40}));
    }

    void aSiblingThatASetterResizesIsResizedOnce()
    {
        Drafted d;
        IQ_VERIFY_OK(d["length"].setValue(4));
        IQ_VERIFY_OK(d["wave[3]"].setValue(5));
        d.canvas.wave[0] = 6;
        IQ_VERIFY_OK(d.draft.apply());
        QCOMPARE(d.canvas.wave, Numbers({6, 8, 1, 5}));
    }

    void aSetterMayNotCutOffWhatTheHostAdded()
    {
        Drafted d;
        IQ_VERIFY_OK(d["length"].setValue(1));
        d.canvas.wave.push_back(9);
        IQ_VERIFY_FAILS(d.draft.apply(), "wave");
        QCOMPARE(d.canvas.wave, Numbers({7, 8, 9}));
    }

    void aButtonIsFollowed()
    {
        Drafted d;
        IQ_VERIFY_OK(d.press(0));
        IQ_VERIFY_OK(d.draft.apply());
        IQ_COMPARE_TEXT(d.layers(), "tree6:2");
    }

    void aButtonThatCannotBeFollowedIsRefusedUntilUndone()
    {
        Drafted d;
        IQ_VERIFY_OK(d["layers[0].opacity"].setValue(50));
        IQ_VERIFY_OK(d.press(1));
        IQ_VERIFY_FAILS(d.draft.apply(), "which element is which");
        IQ_COMPARE_TEXT(d.layers(), "sky100:1 tree7:2");
        IQ_VERIFY_OK(d.records[1].undo());
        IQ_VERIFY_OK(d.draft.apply());
        IQ_COMPARE_TEXT(d.layers(), "sky50:1 tree7:2");
    }

    void aScriptIsFollowed()
    {
        Drafted d([](Canvas& canvas) { canvas.layers.push_back({"sea", 3, 3}); });
        IQ_VERIFY_OK(
            Script("arrayRemove(layers, 0); layers[0].opacity = 8; flip(layers)").run(d.session));
        IQ_VERIFY_OK(d.draft.apply());
        IQ_COMPARE_TEXT(d.layers(), "sea3:3 tree8:2");
    }

    void aWriteToTheCopyItselfIsFollowed()
    {
        Drafted d;
        std::vector<CanvasLayer>& layers = d.draft.target().object().as<Canvas>()->layers;
        layers.erase(layers.begin());
        IQ_VERIFY_OK(d.draft.apply());
        IQ_COMPARE_TEXT(d.layers(), "tree7:2");
    }

    void entriesThatExchangeKeysStayWhole()
    {
        Drafted d;
        for (const auto& [from, to] : {std::pair("a", "key"), {"b", "a"}, {"key", "b"}})
            IQ_VERIFY_OK(d["named"].renameKey(from, to));
        d.canvas.named["a"].opacity = 5;
        IQ_VERIFY_OK(d.draft.apply());
        QCOMPARE(d.canvas.named.size(), 2U);
        IQ_COMPARE_TEXT(textOf({d.canvas.named["a"], d.canvas.named["b"]}), "tree7:2 sky5:1");
    }

    void aKeyThatBothHaveAddedIsRefused()
    {
        Drafted d;
        IQ_VERIFY_OK(d["named"].insertKey("c"));
        d.canvas.named["c"] = {"sea", 3, 3};
        IQ_VERIFY_FAILS(d.draft.apply(), "named[\"c\"]");
        IQ_COMPARE_TEXT(textOf(d.canvas.named["c"]), "sea3:3");
    }

    void anEntryThatTheHostRemovedDoesNotReturn()
    {
        Drafted d;
        IQ_VERIFY_OK(d["named[\"a\"].opacity"].setValue(5));
        d.canvas.named.erase("a");
        IQ_VERIFY_FAILS(d.draft.apply(), "gone");
        QCOMPARE(d.canvas.named.size(), 1U);
    }

    void aTablesRowsAreDuplicatedRenamedAndMoved()
    {
        Drafted d([](Canvas& canvas) {
            canvas.table.addRow("a", CanvasLayer{"sky", 100, 1});
            canvas.table.addRow("b", CanvasLayer{"tree", 7, 2});
            canvas.table.findRow<CanvasLayer>("a")->pixels = 1;
            canvas.table.findRow<CanvasLayer>("b")->pixels = 2;
        });
        IQ_VERIFY_OK(d["table"].duplicate(0));
        IQ_VERIFY_OK(d["table"].renameKey("a_2", "copy"));
        IQ_VERIFY_OK(d["table"].renameKey("b", "c"));
        IQ_VERIFY_OK(d["table"].move(2, 0));
        IQ_VERIFY_OK(d["table[\"a\"].opacity"].setValue(5));
        IQ_VERIFY_OK(d.draft.apply());
        QCOMPARE(d["table"].keys(), std::vector<std::string>({"c", "a", "copy"}));
        IQ_COMPARE_TEXT(textOf(*d.canvas.table.findRow<CanvasLayer>("c")), "tree7:2");
        IQ_COMPARE_TEXT(textOf(*d.canvas.table.findRow<CanvasLayer>("a")), "sky5:1");
        QCOMPARE(d.canvas.table.findRow<CanvasLayer>("copy")->opacity, 100);
    }

    void setsAndNumbersAreMerged()
    {
        Drafted d;
        IQ_VERIFY_OK(d["tags"].renameKey("x", "y"));
        IQ_VERIFY_OK(d["tags"].insertKey("z"));
        IQ_VERIFY_OK(d["gears[2]"].setValue(9));
        IQ_VERIFY_OK(d["gears"].append());
        IQ_VERIFY_OK(d["axis[0]"].setValue(5));
        d.canvas.tags.insert("z");
        d.canvas.gears = {4, 1, 2, 3};
        d.canvas.axis = {0, 1, 0};
        IQ_VERIFY_OK(d.draft.apply());
        QCOMPARE(d.canvas.tags, std::set<std::string>({"y", "z"}));
        QCOMPARE(d.canvas.gears, Numbers({4, 1, 2, 9, 0}));
        QVERIFY((d.canvas.axis == std::array{5, 1, 0}));
    }

    void aNumberThatTheHostMayHaveMovedIsRefused()
    {
        Drafted d;
        IQ_VERIFY_OK(d["gears[0]"].setValue(9));
        d.canvas.gears = {2, 1, 3};
        IQ_VERIFY_FAILS(d.draft.apply(), "gears");
    }

    void pointersFollowTheirElements()
    {
        Drafted d([](Canvas& canvas) {
            canvas.layers.reserve(3);
            canvas.current = &canvas.layers[1];
        });
        IQ_VERIFY_OK(d["layers"].insert(0));
        QCOMPARE(d.draft.changedPaths(), std::vector<std::string>{"layers"});
        QVERIFY(!d.draft.isChanged("current"));
        d.canvas.current = d.canvas.layers.data();
        IQ_VERIFY_OK(d.draft.apply());
        IQ_COMPARE_TEXT(textOf(*d.canvas.current), "sky100:1");

        IQ_VERIFY_OK(d["layers"].append(Value::of(CanvasLayer{"sea", 3, 0})));
        IQ_VERIFY_OK(d["current"].setText("&layers[3]"));
        IQ_VERIFY_OK(d["layers"].remove(1));
        IQ_VERIFY_OK(d.draft.apply());
        IQ_COMPARE_TEXT(d.layers(), "0:0 tree7:2 sea3:0");
        QCOMPARE(d.canvas.current, &d.canvas.layers[2]);
    }

    void ownedObjectsKeepTheirAddresses()
    {
        Drafted d([](Canvas& canvas) {
            for (const CanvasLayer& layer : canvas.layers) {
                canvas.owned.push_back(std::make_unique<CanvasLayer>(layer));
                canvas.shared.push_back(std::make_shared<CanvasLayer>(layer));
            }
            canvas.favorite = canvas.shared[0];
        });
        const CanvasLayer* owned = d.canvas.owned[1].get();
        const auto shared = d.canvas.shared;
        for (const char* list : {"owned", "shared"}) {
            IQ_VERIFY_OK(d[list].remove(0));
            IQ_VERIFY_OK(d[list].element(0).member("opacity").setValue(8));
        }
        IQ_VERIFY_OK(d.draft.apply());
        QVERIFY(d.canvas.owned.size() == 1 && d.canvas.owned[0].get() == owned);
        QVERIFY(d.canvas.shared == std::vector{shared[1]} && d.canvas.favorite == shared[0]);
        IQ_COMPARE_TEXT(textOf({*owned, *shared[0], *shared[1]}), "tree8:2 sky100:1 tree8:2");
    }

    void anObjectThatIsMadeAnewIsNew()
    {
        Drafted d;
        IQ_VERIFY_OK(d["mask"].setValue(std::nullopt));
        IQ_VERIFY_OK(d["mask"].setText("(name=other,opacity=2)"));
        IQ_VERIFY_OK(d.draft.apply());
        IQ_COMPARE_TEXT(textOf(d.canvas.mask.value_or(CanvasLayer())), "other2:0");
    }

    void theSourceNeverPointsIntoTheCopy()
    {
        std::array<Canvas, 2> canvases;
        Draft draft(Target::group(
            {{"a", Target::borrow(canvases[0])}, {"b", Target::borrow(canvases[1])}}));
        const EditSession session({draft.target()});
        const ObjectRef group = draft.target().object();
        CanvasLayer* layer =
            group.type()->findProperty("b")->containerPtrToValuePtr<Canvas>(group)->layers.data();
        IQ_VERIFY_OK(session.handle("a.current").setValue(layer));
        IQ_VERIFY_FAILS(draft.apply(), "a.current");
        QVERIFY(!canvases[0].current);
    }

    void aDocumentWithNoTypesIsMerged()
    {
        JsonDocument document;
        IQ_VERIFY_OK(
            document.load("{\"a\": [{\"n\": \"x\"}, {\"n\": \"y\", \"v\": 1}], \"b\": 1}"));
        const EditSession source({document.target()});
        Draft draft(document.target());
        const EditSession session({draft.target()});
        IQ_VERIFY_OK(session.handle("a").remove(0));
        IQ_VERIFY_OK(session.handle("a[0].v").setText("2"));
        IQ_VERIFY_OK(session.handle("").renameKey("b", "c"));
        IQ_VERIFY_OK(source.handle("a").move(0, 1));
        IQ_VERIFY_OK(source.handle("b").setValue(5));
        IQ_VERIFY_OK(draft.apply());
        QCOMPARE(source.handle("a").size(), 1U);
        IQ_COMPARE_TEXT(source.handle("a[0].v").text(), "2");
        QCOMPARE(source.handle("").keys(), std::vector<std::string>({"a", "c"}));
        IQ_COMPARE_TEXT(source.handle("c").text(), "5");
    }

    void aRefusedPullChangesNoPart()
    {
        std::array<Canvas, 2> canvases;
        Draft draft(Target::group(
            {{"a", Target::borrow(canvases[0])}, {"b", Target::borrow(canvases[1])}}));
        const EditSession session({draft.target()});
        IQ_VERIFY_OK(session.handle("b.layers[0].opacity").setValue(50));
        canvases[0].layers[0].opacity = 5;
        canvases[1].layers[0] = {"sea", 3, 3};
        IQ_VERIFY_FAILS(draft.pull(), "b.layers");
        IQ_COMPARE_TEXT(session.handle("a.layers[0].opacity").text(), "100");
    }
};

IQ_TEST_CLASS(DraftElementTest);

#include "draftelementtest.moc"
