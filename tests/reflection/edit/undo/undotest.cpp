// Undo and cancel bring back all that was there, at any size, and keep only what differs.

#include "support/history.h"
#include "support/types/layers.h"

#include <numeric>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
// NOLINTNEXTLINE(readability-identifier-naming): the sanitizers' own name
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
#elif defined(__GLIBC__)
#include <malloc.h>
#endif

using core::History;
using namespace inspeqt;
using namespace layers;

namespace {

std::optional<std::size_t> bytesInUse()
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    return __sanitizer_get_current_allocated_bytes();
#elif defined(__GLIBC__)
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return std::nullopt;
#endif
}

Sheets numberedSheets(int count)
{
    Sheets made;
    made.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i)
        made.push_back({"layer " + std::to_string(i), i, {i}});
    return made;
}

Wave waveOf(int count)
{
    Wave wave;
    wave.setCount(count);
    std::iota(wave.samples.begin(), wave.samples.end(), 1.0F);
    wave.layers = numberedSheets(std::min(count, 5000));
    for (int i = 0; i < 20; ++i)
        wave.named[i] = {"named", 1, {i}};
    return wave;
}

bool hasSameParts(const Wave& a, const Wave& b)
{
    return a.count == b.count && a.samples == b.samples && a.layers == b.layers
        && a.named == b.named;
}

/// A success with nothing to add.
Result clean(const Result& result)
{
    return result && !result.warnings().empty() ? Result::failure(result.warnings().front())
                                                : result;
}

Result press(const History& edit, const char* name)
{
    return callInEditor(edit[""], *edit[""].type()->findFunction(name));
}

} // namespace

class UndoTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void whatASetterDoesToASiblingIsUndoneAtAnySize_data()
    {
        QTest::addColumn<int>("size");
        for (const int size : {30, 5000, 150'000})
            QTest::addRow("%d", size) << size;
    }

    void whatASetterDoesToASiblingIsUndoneAtAnySize()
    {
        QFETCH(int, size);
        Wave wave = waveOf(size);
        const Wave before = wave;
        History edit(wave);
        IQ_VERIFY_OK(edit["count"].setValue(10));
        const Wave after = wave;
        for (int round = 0; round < 2; ++round) {
            IQ_VERIFY_OK(clean(edit.undo()));
            QVERIFY(hasSameParts(wave, before));
            IQ_VERIFY_OK(clean(edit.redo()));
            QVERIFY(hasSameParts(wave, after));
        }
        IQ_VERIFY_OK(clean(edit.undo()));
        for (const int count : {20, 3, 25})
            IQ_VERIFY_OK(edit["count"].setValue(count, EditPhase::Preview));
        IQ_VERIFY_OK(clean(edit["count"].cancelPreview()));
        QVERIFY(hasSameParts(wave, before));
    }

    void theSetterThatUndoCallsLosesNothingEither()
    {
        Wave wave = waveOf(30);
        History edit(wave);
        IQ_VERIFY_OK(edit["isMuted"].setValue(false));
        IQ_VERIFY_OK(clean(edit.undo()));
        QVERIFY(wave.isMuted && wave.samples == waveOf(30).samples);
    }

    void whatTheHostHasSetSinceIsLeftToTheSetter()
    {
        Wave wave = waveOf(30);
        History edit(wave);
        IQ_VERIFY_OK(edit["count"].setValue(40));
        wave.current = 35;
        IQ_VERIFY_OK(clean(edit.undo()));
        QCOMPARE(wave.current, 29);
    }

    void aSiblingThatTheHostHasResizedStopsUndo()
    {
        Wave wave = waveOf(30);
        History edit(wave);
        IQ_VERIFY_OK(edit["count"].setValue(10));
        wave.layers.push_back({"the host's", 1, {}});
        const Wave before = wave;
        IQ_VERIFY_FAILS(edit.undo(), "layers: its size has changed from 10 to 11");
        QVERIFY(hasSameParts(wave, before));
    }

    void aSetterWithNoSideEffectsHasItsSiblingsLeftUnread()
    {
        Wave wave;
        History edit(wave);
        IQ_VERIFY_OK(edit["gain"].setValue(3));
        IQ_VERIFY_OK(clean(edit.undo()));
        QVERIFY(wave.gain == 0 && wave.reads == 0);
        IQ_VERIFY_OK(edit["count"].setValue(3));
        QVERIFY(wave.reads > 0);
    }

    void elementsThatASetterSortsKeepTheirOwnMembers()
    {
        Ranking ranking;
        ranking.dots = {{1, 0, 11}, {2, 0, 12}, {2, 0, 13}};
        const Sheets layers = ranking.layers;
        const std::vector<Dot> dots = ranking.dots;
        History edit(ranking);
        IQ_VERIFY_OK(edit["layers[0].opacity"].setValue(70));
        IQ_VERIFY_OK(edit["layers"].insert(0));
        IQ_VERIFY_OK(edit["layers"].setText("((opacity=9),(opacity=1))"));
        IQ_VERIFY_OK(edit["dots[0].x"].setValue(5));
        IQ_VERIFY_OK(edit["dots"].append());
        const Sheets edited = ranking.layers;
        while (edit.canUndo())
            IQ_VERIFY_OK(clean(edit.undo()));
        QVERIFY(ranking.layers == layers && ranking.dots == dots);
        while (edit.canRedo())
            IQ_VERIFY_OK(clean(edit.redo()));
        QVERIFY(ranking.layers == edited && ranking.dots.back().serial == 11);
    }

    void elementsThatCannotBeCopiedAreMovedBack()
    {
        Ranking ranking;
        for (const int rank : {1, 2, 3})
            ranking.masks.push_back({rank, std::make_unique<int>(rank)});
        History edit(ranking);
        IQ_VERIFY_OK(edit["masks[0].rank"].setValue(9));
        IQ_VERIFY_OK(clean(edit.undo()));
        for (const Mask& mask : ranking.masks)
            QCOMPARE(*mask.bits, mask.rank);

        IQ_VERIFY_OK(edit["maskLimit"].setValue(2));
        IQ_VERIFY_FAILS(clean(edit.undo()),
                        "masks[2]: its members that are not reflected could not");
        QCOMPARE(ranking.masks.at(2).rank, 3);
    }

    void aDragStaysWithTheElementThatItsSetterMoves()
    {
        Ranking ranking;
        History edit(ranking);
        for (const int opacity : {60, 120, 70})
            IQ_VERIFY_OK(edit["layers[0].opacity"].setValue(opacity, EditPhase::Preview));
        IQ_VERIFY_OK(edit["layers[0].opacity"].commitPreview());
        QVERIFY(ranking.layers
                == Sheets({{"hill", 50, {3}}, {"tree", 70, {2}}, {"sky", 100, {1}}}));
        QCOMPARE(edit.records.size(), 1U);
        IQ_VERIFY_OK(clean(edit.undo()));
        QVERIFY(ranking.layers == Ranking().layers);
    }

    void whatAFunctionDoesToElementsIsUndoneWhole()
    {
        Picture picture;
        picture.dots = {{1, 5, 11}, {2, 6, 12}, {3, 7, 13}};
        const std::vector<Dot> dots = picture.dots;
        History edit(picture);
        for (const char* name : {"rotate", "shiftDots", "fadeLast"})
            IQ_VERIFY_OK(press(edit, name));
        picture.dots[1].y = 4;
        while (edit.canUndo())
            IQ_VERIFY_OK(clean(edit.undo()));
        QVERIFY(picture.layers == skyAndTree());
        QVERIFY(picture.dots == std::vector<Dot>({dots[0], {2, 4, 12}, dots[2]}));
    }

    void aScriptThatRemovesAnElementRemovesThatOne()
    {
        Picture picture;
        History edit(picture);
        IQ_VERIFY_OK(Script("arrayRemove(layers, 0)").run(edit[""]));
        QVERIFY(picture.layers == Sheets({skyAndTree()[1]}));
        IQ_VERIFY_OK(clean(edit.undo()));
        QVERIFY(picture.layers == skyAndTree());
    }

    void aRecordOfOneIntIsSmall()
    {
        if (!bytesInUse())
            QSKIP("The size of the heap is not known here");
        Ranking ranking;
        ranking.layers = numberedSheets(10'000);
        Picture picture;
        picture.layers = numberedSheets(20'000);
        picture.numbers.resize(1'000'000);
        History set(ranking);
        History pressed(picture);
        const auto edit = [&](int value) {
            return set["layers[9999].opacity"].setValue(value) && press(pressed, "fadeLast");
        };
        QVERIFY(edit(20'000));
        const std::size_t before = *bytesInUse();
        for (int i = 1; i <= 3; ++i)
            QVERIFY(edit(20'000 + i));
        QVERIFY2(*bytesInUse() < before + 6 * std::size_t(10'000),
                 std::to_string(*bytesInUse() - before).c_str());
    }

    void aRefusalLeavesWhatCannotBeCopiedAsItWas()
    {
        for (const auto& [path, member] :
             {std::pair("answering", &Shelves::answering),
              std::pair("throwing", &Shelves::throwing), std::pair("silent", &Shelves::silent)}) {
            Shelves shelves;
            Boxes& boxes = shelves.*member;
            for (const Sheet& layer : skyAndTree())
                boxes.push_back(std::make_unique<Sheet>(layer));
            const Sheet* sky = boxes[0].get();
            History edit(shelves);
            IQ_VERIFY_FAILS(edit[path].append(), "refused");
            QVERIFY(boxes.size() == 2 && Sheets({*boxes[0], *boxes[1]}) == skyAndTree());
            QVERIFY(edit.isSilent() && (member != &Shelves::answering || boxes[0].get() == sky));
        }
        Shelves shelves;
        for (const int rank : {1, 2})
            shelves.masks.push_back({rank, std::make_unique<int>(rank)});
        IQ_VERIFY_FAILS(History(shelves)["masks"].append(), "refused");
        QVERIFY(shelves.masks.size() == 2 && shelves.masks[1].bits && *shelves.masks[1].bits == 2);
    }

    void aDuplicateIsTheTypesOwnCopy()
    {
        Picture picture;
        picture.boxed.push_back(std::make_unique<Sheet>(picture.layers[0]));
        picture.dots = {{1, 2, 3}};
        History edit(picture);
        for (const char* path : {"layers", "boxed", "dots"})
            IQ_VERIFY_OK(edit[path].duplicate(0));
        QVERIFY(picture.layers[1] == picture.layers[0] && *picture.boxed[1] == picture.layers[0]
                && picture.dots[1] == picture.dots[0]);
    }

    void anAnnotatedClassIsCopiedWithItsPrivateMembers()
    {
        auto polygon = std::make_unique<Polygon>();
        polygon->label("roof");
        polygon->add({});
        Drawing drawing;
        drawing.figures.push_back(std::move(polygon));
        drawing.figures.push_back(std::make_unique<Collage>());
        History edit(drawing);
        QVERIFY(edit["figures[1].width"].setValue(4) && edit["figures"].duplicate(1)
                && edit["figures"].duplicate(0));
        QVERIFY(drawing.figures[1]->label() == "roof" && drawing.figures[1]->corners() == 2);
        QCOMPARE(edit["figures[3].width"].value<int>(), 4);
    }

    void aClassWithAConstructorIsCopiedOnceItIsVouchedFor()
    {
        struct Brush
        {
            Brush() { bristles = {1}; }
            int width = 0;
            std::vector<int> bristles;
        };
        struct Jar
        {
            std::vector<Brush> brushes{1};
        };
        TypeBuilder<Brush> brush("VouchedBrush");
        brush.field("width", &Brush::width);
        brush.copyable();
        TypeBuilder<Jar> builder("BrushJar");
        builder.field("brushes", &Jar::brushes);
        QVERIFY(brush.registerType() && builder.registerType());
        Jar jar;
        jar.brushes[0].bristles = {4, 5};
        IQ_VERIFY_OK(History(jar)["brushes"].duplicate(0));
        QVERIFY(jar.brushes.at(1).bristles == jar.brushes[0].bristles);
    }

    void undoSaysWhatItCouldNotBringBack()
    {
        struct Menu
        {
            int limit = 9;
            std::vector<int> items = {1, 2, 3};
        };
        TypeBuilder<Menu> builder("LimitedMenu");
        builder.field("limit", &Menu::limit).setter([](Menu& menu, int limit) {
            menu.limit = limit;
            menu.items.resize(std::min(menu.items.size(), static_cast<std::size_t>(limit)));
        });
        builder.property("count", [](const Menu& menu) { return menu.items.size(); });
        IQ_VERIFY_OK(builder.registerType());
        Menu menu;
        History edit(menu);
        IQ_VERIFY_OK(edit["limit"].setValue(5));
        IQ_VERIFY_OK(clean(edit.undo()));
        IQ_VERIFY_OK(edit["limit"].setValue(1));
        IQ_VERIFY_FAILS(clean(edit.undo()), "count: it could not be restored");
    }

    void aHookThatThrowsInUndoIsReported()
    {
        Fragile fragile;
        History edit(fragile);
        QVERIFY(edit["numbers"].append() && edit["level"].setValue(1));
        fragile.isBroken = true;
        IQ_VERIFY_FAILS(clean(edit.undo()), "level: its hook failed: the device is off");
        IQ_VERIFY_FAILS(clean(edit.undo()), "numbers: its hook failed: the device is off");
        QVERIFY(fragile.numbers.empty() && fragile.level == 0);
    }

    void aRollbackThatFailsIsReported()
    {
        Picture first;
        Picture second;
        first.numbers = second.numbers = {1};
        std::vector targets{Target::borrow(second), Target::borrow(first)};
        History edit{std::vector(targets)};
        IQ_VERIFY_OK(edit["numbers"].clear());
        // Both guards decline from the moment that one object has been undone.
        for (Target& target : targets) {
            target.setGuard([&](const auto& work) {
                if (first.numbers.empty())
                    work();
            });
        }
        const Result undone = edit.undo();
        IQ_VERIFY_FAILS(undone, "its guard did not let it be used");
        QVERIFY(first.numbers.size() == 1 && undone.warnings().size() == 1
                && undone.warnings()[0].starts_with("numbers: it was left undone"));
    }

    void aListOrAResolverThatThrowsIsNoAbsence()
    {
        Picture picture;
        bool listThrows = false;
        bool resolverThrows = false;
        const Target part = Target::resolve([&]() -> Picture* {
            return resolverThrows ? throw std::runtime_error("no pool") : &picture;
        });
        const Target group = Target::group([&]() -> std::vector<NamedTarget> {
            if (listThrows)
                throw std::runtime_error("no registry");
            return {{"picture", part}};
        });
        History edit{std::vector{group}};
        IQ_VERIFY_OK(edit["picture.numbers"].append());
        listThrows = true;
        IQ_VERIFY_FAILS(edit["picture.numbers"].append(), "no registry");
        IQ_VERIFY_FAILS(edit.records[0].undo(), "no registry");
        IQ_VERIFY_FAILS(edit[""].status(), "no registry");
        listThrows = false;
        resolverThrows = true;
        IQ_VERIFY_FAILS(edit[""].status(), "no pool");
        resolverThrows = false;
        IQ_VERIFY_OK(edit.records[0].undo());
    }

    void aLargeValueIsComparedWithItsDefault()
    {
        Tables tables;
        const History edit(tables);
        QVERIFY(!edit["table"].differsFromDefault());
        tables.table.values[19'000] = 2;
        QVERIFY(edit["table"].differsFromDefault() && edit["table.values"].differsFromDefault());
        QVERIFY(!edit["table.names"].differsFromDefault());
        tables.table.names[19'000] = "b";
        QVERIFY(edit["table.names"].differsFromDefault());

        Tables prefab = tables;
        Target instance = Target::borrow(tables);
        instance.setDefaults(Target::borrow(prefab));
        const History given{std::vector{instance}};
        QVERIFY(!given["table"].differsFromDefault());
        prefab.table.values[5] = 0;
        QVERIFY(given["table"].differsFromDefault() && given["table.values"].differsFromDefault());
    }
};

IQ_TEST_CLASS(UndoTest);
#include "undotest.moc"
