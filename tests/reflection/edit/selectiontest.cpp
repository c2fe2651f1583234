// Large selections take short cuts. Each must give what the long way gives, which is the one that
// resolved targets take.

#include "support/history.h"

using namespace core;
using namespace inspeqt;

namespace {

using Texts = std::vector<std::string>;

template <class T>
struct Crowd
{
    enum class Way { Short, Long };
    Crowd(Way way, std::size_t count)
        : objects(count)
        , edit(targets(way))
    {
    }

    std::vector<Target> targets(Way way)
    {
        std::vector<Target> all;
        all.reserve(objects.size());
        for (T& object : objects)
            all.push_back(way == Way::Short ? Target::borrow(object)
                                            : Target::resolve([&object] { return &object; }));
        return all;
    }

    /// All that the listener has been told.
    std::string log() const
    {
        std::string told;
        for (const Change& change : edit.changes) {
            told += change.path() + (change.isPreview() ? " preview" : " commit");
            for (std::size_t i = 0; i < change.targets().size(); ++i) {
                const T* object = change.targets()[i].object().template as<T>();
                told += ' ' + std::to_string(object - objects.data()) + ':'
                    + change.oldValue(i).text() + '>' + change.newValue(i).text();
            }
            told += '\n';
        }
        return told;
    }

    std::vector<T> objects;
    History edit;
};

std::string allThatIsRead(const PropertyHandle& handle)
{
    std::string read = handle.status().message() + '|' + handle.editability().message() + '|'
        + handle.text() + '|' + std::to_string(handle.size()) + (handle.isMixed() ? " mixed" : "")
        + (handle.differsFromDefault() ? " modified" : "") + '|'
        + (handle.contentType() ? handle.contentType()->name() : "");
    for (const std::string& text : handle.texts())
        read += '|' + text;
    return read;
}

/// Drags through the steps and ends in each way, and returns all that could be seen of it.
template <class T>
std::string dragLog(typename Crowd<T>::Way way, const char* path, const std::vector<Texts>& steps)
{
    std::string seen;
    for (const auto end : {&PropertyHandle::commitPreview, &PropertyHandle::cancelPreview}) {
        Crowd<T> selection(way, steps.front().size());
        History& edit = selection.edit;
        const auto note = [&](const Result& result) {
            seen += result.message() + allThatIsRead(edit[path]) + '\n';
        };
        for (const Texts& texts : steps)
            note(edit[path].setTexts(texts, EditPhase::Preview));
        note((edit[path].*end)());
        while (edit.canUndo())
            note(edit.undo());
        while (edit.canRedo())
            note(edit.redo());
        seen += selection.log();
    }
    return seen;
}

template <class T>
void compareDrags(const char* path, const std::vector<Texts>& steps)
{
    using Way = typename Crowd<T>::Way;
    IQ_COMPARE_TEXT(dragLog<T>(Way::Short, path, steps), dragLog<T>(Way::Long, path, steps));
}

} // namespace

class SelectionTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void oneObjectThatDiffersIsSeenWhereverItStands_data()
    {
        QTest::addColumn<QByteArray>("path");
        QTest::addColumn<QByteArray>("text");
        for (const auto& [path, text] :
             {std::pair("on", "true"), std::pair("single", "-0"), std::pair("wide", "0.1"),
              std::pair("text", "a"), std::pair("file", "a"), std::pair("delay", "6"),
              std::pair("falloff", "Back"), std::pair("bits", "2"), std::pair("position.y", "3"),
              std::pair("pair.second", "a"), std::pair("row[1]", "9"), std::pair("numbers", "(1)"),
              std::pair("limit", "1"), std::pair("shape", "Sphere(radius=2)")})
            QTest::newRow(path) << QByteArray(path) << QByteArray(text);
    }

    void oneObjectThatDiffersIsSeenWhereverItStands()
    {
        QFETCH(QByteArray, path);
        QFETCH(QByteArray, text);
        using Many = Crowd<Everything>;
        for (std::size_t odd = 0; odd < 4; ++odd) {
            Many quick(Many::Way::Short, 4);
            const EditSession slow(quick.targets(Many::Way::Long));
            IQ_VERIFY_OK(History(quick.objects[odd])[path.data()].setText(text.data()));
            for (PropertyHandle at = quick.edit[path.data()]; at.isValid(); at = at.parent()) {
                QVERIFY(at.isMixed() && at.differsFromDefault());
                IQ_COMPARE_TEXT(allThatIsRead(at), allThatIsRead(slow.handle(at.path())));
            }
        }
    }

    void oneObjectThatIsLockedLocksAll()
    {
        std::array<Ruled, 3> objects;
        objects[0].shadows = objects[1].shadows = true;
        IQ_VERIFY_FAILS(History(objects[0], objects[1], objects[2])["bias"].editability(),
                        "only when shadows");
        IQ_VERIFY_FAILS(
            History(objects[0], objects[1], std::as_const(objects[2]))["size"].editability(),
            "const");
        const History mixed({Target::borrow(objects[0]), Target::borrow(objects[1]),
                             Target::borrow(objects[2]).asTemplate()});
        IQ_VERIFY_FAILS(mixed["forInstances"].editability(), "on a template");
    }

    void aMemberOfAVirtualBaseIsFoundInEach()
    {
        Left alone;
        Diamond whole;
        Diamond other;
        whole.name = "whole";
        QCOMPARE(History(alone, other, whole)["name"].texts(), Texts({"named", "named", "whole"}));
    }

    void aDragEndsAsItDoesTheLongWay()
    {
        const std::vector<Texts> steps{{"2", "2", "3"}, {"3", "3", "3"},    {"3", "3", "3"},
                                       {"9", "x", "9"}, {"-4", "200", "7"}, {"1", "8", "1"}};
        compareDrags<Item>("count", steps);
        compareDrags<Item>("name", steps);
        compareDrags<Item>("count", {{"1", "2"}, {"1", "3"}, {"4", "4"}, {"5", "1"}, {"1", "1"}});
        compareDrags<Everything>("position.x", steps);
        compareDrags<Everything>("bits", steps);
        compareDrags<Everything>("delay", steps);
        for (const char* path : {"size", "scale.y", "cursor", "bias", "serial"})
            compareDrags<Ruled>(path, steps);
        for (const char* path : {"amount", "level", "rate", "quality", "item.count"})
            compareDrags<Machine>(path, steps);
        compareDrags<Wilful>("preset", steps);
    }

    void anObjectMayDieInMidDrag()
    {
        auto first = std::make_shared<Item>();
        const auto second = std::make_shared<Item>();
        const auto third = std::make_shared<Item>();
        History edit({Target(first), Target(second), Target(third)});
        for (const char* text : {"2", "3"})
            IQ_VERIFY_OK(edit["count"].setTexts(Texts(3, text), EditPhase::Preview));
        first.reset();
        IQ_VERIFY_FAILS(edit["count"].setTexts(Texts(3, "4"), EditPhase::Preview), "2 objects");
        IQ_VERIFY_OK(edit["count"].setTexts(Texts{"5", "6"}, EditPhase::Preview));
        IQ_VERIFY_OK(edit["count"].commitPreview());
        QVERIFY(second->count == 5 && third->count == 6);
        QVERIFY(edit.undo() && second->count == 1 && third->count == 1);
    }

    void aDragWritesInsideTheLockAndTellsOutsideIt()
    {
        struct Lock
        {
            void lock() { seenAtLock = item.count, isHeld = true; }
            void unlock() { writes += item.count != seenAtLock ? 1 : 0, isHeld = false; }
            const Item& item;
            int seenAtLock = 0;
            int writes = 0;
            bool isHeld = false;
        };
        std::array<Item, 2> items;
        Lock lock{items[1]};
        std::vector targets{Target::borrow(items[0]), Target::borrow(items[1])};
        for (Target& target : targets)
            target.setGuard(lock);
        EditSession session(targets);
        int toldUnlocked = 0;
        session.setChangeListener([&](const Change&) { toldUnlocked += lock.isHeld ? 0 : 1; });
        for (const char* text : {"2", "3", "4"})
            IQ_VERIFY_OK(session.handle("count").setTexts(Texts(2, text), EditPhase::Preview));
        QVERIFY(lock.writes == 3 && toldUnlocked == 3);
    }
};

IQ_TEST_CLASS(SelectionTest);
#include "selectiontest.moc"
