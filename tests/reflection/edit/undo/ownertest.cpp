// What cannot be copied is not lost, and no pointer to what is gone is followed or brought back.

#include "support/history.h"
#include "support/types/owners.h"

using core::History;
using namespace inspeqt;
using namespace layers;
using namespace owners;

namespace {

void destroy(std::unique_ptr<Polygon>& polygon)
{
    Target::forget(*polygon);
    polygon.reset();
}

bool hasWarning(const Result& result, std::string_view part)
{
    return std::ranges::any_of(result.warnings(), [&](const std::string& warning) {
        return warning.find(part) != std::string::npos;
    });
}

} // namespace

class OwnerTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void aSilentRefusalOfAStructLeavesItAsItWas()
    {
        Piles piles;
        History edit(piles);
        for (const char* path : {"pile.boxes", "spare.boxes"}) {
            const auto boxes = [&]() -> Boxes& {
                return path[0] == 'p' || !piles.spare ? piles.pile.boxes : piles.spare->boxes;
            };
            for (const Sheet& layer : skyAndTree())
                boxes().push_back(std::make_unique<Sheet>(layer));
            IQ_VERIFY_FAILS(edit[path].append(), "refused");
            QVERIFY(boxes().size() == 2 && Sheets({*boxes()[0], *boxes()[1]}) == skyAndTree());
            QVERIFY(edit[path].clear() && edit.undo());
            QVERIFY(boxes().size() == 2 && *boxes()[1] == skyAndTree()[1]);
        }
        piles.mask.bits = std::make_unique<int>(5);
        IQ_VERIFY_FAILS(edit["mask.rank"].setValue(3), "refused");
        QVERIFY(piles.mask.rank == 0 && piles.mask.bits);
        QVERIFY(edit["mask.rank"].setValue(2) && edit["mask.rank"].setValue(0) && piles.mask.bits);
    }

    void whatHasNoFieldAndNoCopyIsNotRebuiltInPart()
    {
        struct Masks
        {
            std::vector<Mask> all;
        };
        TypeBuilder<Masks> builder("HiddenMasks");
        builder.property("all", [](const Masks& masks) -> const auto& { return masks.all; })
            .setter([](Masks& masks, std::vector<Mask> all) { masks.all = std::move(all); });
        IQ_VERIFY_OK(builder.registerType());
        Masks masks;
        masks.all.push_back({1, std::make_unique<int>(1)});
        IQ_VERIFY_FAILS(History(masks)["all"].append(), "not reflected");
        QVERIFY(masks.all.size() == 1 && masks.all[0].bits);
    }

    void aFunctionOfAValueBehindASetterRemovesItsOwnElement()
    {
        Game game;
        History edit(game);
        IQ_VERIFY_OK(Script("deck.draw()").run(edit[""]));
        QVERIFY(game.deck.sheets == Sheets{skyAndTree()[1]});
        IQ_VERIFY_OK(edit.undo());
        QVERIFY(game.deck.sheets == skyAndTree());
    }

    void aFunctionReordersItsArgumentBehindASetter()
    {
        Game game;
        History edit(game);
        IQ_VERIFY_OK(Script("flip(deck.sheets)").run(edit[""]));
        QVERIFY(game.deck.sheets == Sheets({skyAndTree()[1], skyAndTree()[0]}));
        QVERIFY(edit.undo() && game.deck.sheets == skyAndTree());
        Draft draft(Target::borrow(game));
        IQ_VERIFY_OK(Script("flip(deck.sheets); deck.draw()").run(EditSession({draft.target()})));
        IQ_VERIFY_OK(draft.apply());
        QVERIFY(game.deck.sheets == Sheets{skyAndTree()[0]});
    }

    void siblingsOfEachKindComeBackWhole()
    {
        const Sheets sheets = skyAndTree();
        Mixer mixer;
        for (const Sheet& sheet : sheets) {
            IQ_VERIFY_OK(mixer.rows.addRow(sheet.name));
            *mixer.rows.findRow<Sheet>(sheet.name) = sheet;
        }
        History edit(mixer);
        QVERIFY(edit["isOn"].setValue(false) && edit.undo() && edit.redo());
        const Result undone = edit.undo();
        QVERIFY(undone && undone.warnings().empty());
        QVERIFY(mixer.flags == Mixer().flags && mixer.tags == Mixer().tags);
        QVERIFY(std::ranges::equal(mixer.pair, sheets) && mixer.maybe == sheets[0]);
        QVERIFY(mixer.either == Mixer().either);
        QVERIFY(*mixer.rows.findRow<Sheet>("sky") == sheets[0]);
        QCOMPARE(edit["rows"].keys(), std::vector<std::string>({"sky", "tree"}));
    }

    void aPointerIntoAnotherPartFollowsAScriptAndADraft()
    {
        Picture picture;
        Cursor cursor{&picture.layers[1], {}};
        const Target group = Target::group(std::vector<NamedTarget>{
            {"picture", Target::borrow(picture)}, {"cursor", Target::borrow(cursor)}});
        History edit{std::vector{group}};
        IQ_VERIFY_OK(Script("arrayAdd(picture.layers, picture.layers[0])").run(edit[""]));
        QCOMPARE(cursor.at, &picture.layers[1]);
        Draft draft(group);
        const EditSession copy({draft.target()});
        IQ_VERIFY_OK(edit["picture.layers"].resize(20));
        IQ_VERIFY_OK(copy.handle("picture.layers").insert(0));
        IQ_VERIFY_OK(draft.apply());
        QCOMPARE(cursor.at, &picture.layers[2]);
    }

    void aClassThatFreesWhatItHoldsIsNotCopied()
    {
        Buffers buffers;
        buffers.all.push_back(std::make_unique<Buffer>());
        buffers.all.push_back(std::make_unique<NamedBuffer>());
        History edit(buffers);
        QVERIFY(edit["level"].setValue(1) && edit["all[1].size"].setValue(4));
        QVERIFY(edit["all"].duplicate(1) && edit["all"].duplicate(0));
        QCOMPARE(buffers.all[3]->size, 4);
    }

    void aListThatAGetterCopiesGetsNoDeadPointerBack()
    {
        struct Crowd
        {
            std::vector<Figure*> figures;
        };
        TypeBuilder<Crowd> builder("Crowd");
        builder.property("figures", [](const Crowd& crowd) { return crowd.figures; })
            .setter([](Crowd& crowd, std::vector<Figure*> all) { crowd.figures = std::move(all); });
        IQ_VERIFY_OK(builder.registerType());
        auto polygon = std::make_unique<Polygon>();
        Crowd crowd{{polygon.get()}};
        History edit(crowd);
        QVERIFY(edit["figures"].remove(0) && edit.undo() && edit.redo());
        destroy(polygon);
        IQ_VERIFY_FAILS(edit.undo(), "figures[0]: what it pointed at no longer exists");
        QVERIFY(crowd.figures.empty());
    }

    void aDeadKeyDoesNotComeBack()
    {
        auto polygon = std::make_unique<Polygon>();
        Polygon other;
        Roster roster;
        roster.marked = {polygon.get(), &other};
        History edit(roster);
        IQ_VERIFY_OK(Script("unmark()").run(edit[""]));
        destroy(polygon);
        QVERIFY(hasWarning(edit.undo(), "marked: it could not be restored"));
        QVERIFY(roster.marked == std::set<Figure*>{&other});
    }

    void anOwnCopyBringsNoDeadPointerBack()
    {
        auto polygon = std::make_unique<Polygon>();
        Roster roster;
        roster.parties = {{{polygon.get()}, 7}};
        History edit(roster);
        IQ_VERIFY_OK(Script("disband()").run(edit[""]));
        destroy(polygon);
        QVERIFY(hasWarning(edit.undo(), "parties[0].members[0]"));
        QVERIFY(roster.parties.at(0).serial == 7 && !roster.parties[0].members.at(0));
    }

    void aDraftLetsGoOfWhatIsGone()
    {
        for (const auto use : {&Draft::pull, &Draft::revert}) {
            auto polygon = std::make_unique<Polygon>();
            Polygon other;
            Roster roster;
            roster.figures = {polygon.get(), &other};
            Draft draft(Target::borrow(roster));
            roster.figures = {&other};
            destroy(polygon);
            IQ_VERIFY_OK((draft.*use)());
            QCOMPARE(EditSession({draft.target()}).handle("figures").size(), 1U);
        }
    }

    void aDraftGivesTheSourceNoDeadPointer()
    {
        auto copied = std::make_unique<Polygon>();
        auto added = std::make_unique<Polygon>();
        Roster roster;
        roster.figures = {copied.get()};
        roster.marked = {copied.get()};
        roster.parties.resize(1);
        Draft draft(Target::borrow(roster));
        History edit{std::vector{draft.target()}};
        IQ_VERIFY_OK(edit["round"].setValue(1));
        IQ_VERIFY_OK(edit["parties[0].members"].append(Value::of<Figure*>(added.get())));
        roster.figures.clear();
        roster.marked.clear();
        destroy(copied);
        destroy(added);
        IQ_COMPARE_TEXT(edit["figures[0]"].text(), "None");
        IQ_VERIFY_OK(draft.apply());
        QVERIFY(roster.round == 1 && roster.figures.empty() && roster.marked.empty());
        QVERIFY(roster.parties[0].members == std::vector<Figure*>{nullptr});
    }

    void aGestureThatFailsAsAnotherEditEndsItIsReported()
    {
        struct Dial
        {
            int level = 0;
            int other = 0;
        };
        TypeBuilder<Dial> builder("StuckDial");
        builder.field("level", &Dial::level, "NoPreview").setter([](Dial&, int) {
            return Result::failure("it is stuck");
        });
        builder.field("other", &Dial::other);
        IQ_VERIFY_OK(builder.registerType());
        Dial dial;
        History edit(dial);
        IQ_VERIFY_OK(edit["level"].setValue(1, EditPhase::Preview));
        QVERIFY(hasWarning(edit["other"].setValue(1), "level: it is stuck"));
        IQ_VERIFY_OK(edit["level"].setValue(1, EditPhase::Preview));
        QVERIFY(hasWarning(edit.session.transact("Nothing", [] { return Result(); }), "stuck"));
    }

    void aDragThatUndoCannotCancelIsReported()
    {
        Picture picture;
        History edit(picture);
        IQ_VERIFY_OK(edit["numbers"].append());
        IQ_VERIFY_OK(edit["layers[0].opacity"].setValue(50, EditPhase::Preview));
        std::swap(picture.layers[0], picture.layers[1]);
        QVERIFY(hasWarning(edit.undo(), "cannot be taken back"));
    }
};

IQ_TEST_CLASS(OwnerTest);
#include "ownertest.moc"
