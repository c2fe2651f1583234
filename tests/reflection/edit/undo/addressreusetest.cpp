// A new object at the address of a freed one is not taken for that one.

#include "support/history.h"

#include <array>

using core::History;
using namespace inspeqt;

namespace {

/// Each new one gets the lowest free slot, so addresses come back under any allocator.
struct Slotted
{
    static void* operator new(std::size_t);
    static void operator delete(void* address);
    static void* operator new(std::size_t, void* place) { return place; }
    static void operator delete(void*, void*) {}

    std::string name;
    int size = 1;
    int weight = 1;
    /// Not reflected.
    std::int64_t serial = 0;
};

struct ReusedSlot
{
    alignas(Slotted) std::array<std::byte, sizeof(Slotted)> bytes;
    bool isTaken;
};

std::array<ReusedSlot, 64> reusedSlots;

void* Slotted::operator new(std::size_t)
{
    const auto slot = std::ranges::find(reusedSlots, false, &ReusedSlot::isTaken);
    if (slot == reusedSlots.end())
        throw std::bad_alloc();
    slot->isTaken = true;
    return slot->bytes.data();
}

void Slotted::operator delete(void* address)
{
    for (ReusedSlot& slot : reusedSlots)
        slot.isTaken = slot.isTaken && slot.bytes.data() != address;
}

using SlottedList = std::vector<std::unique_ptr<Slotted>>;

std::unique_ptr<Slotted> slotted(std::string name, std::int64_t serial, int size = 1)
{
    return std::make_unique<Slotted>(Slotted{std::move(name), size, 1, serial});
}

std::string contentsOf(const SlottedList& list)
{
    std::string text;
    for (const auto& item : list)
        text += item->name + std::to_string(item->serial) + ' ';
    return text;
}

struct SlotRack
{
    SlottedList field;
    SlottedList hidden;
    std::unique_ptr<Slotted> lone;
    std::shared_ptr<Slotted> shared;
};

void rebuildField(SlotRack& rack)
{
    rack.field.clear();
    rack.field.push_back(slotted("c", 3));
    rack.field.push_back(slotted("d", 4));
}

} // namespace

class AddressReuseTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void initTestCase()
    {
        TypeBuilder<Slotted> item("Slotted");
        item.field("name", &Slotted::name);
        item.field("size", &Slotted::size);
        item.field("weight", &Slotted::weight);
        IQ_VERIFY_OK(item.registerType());

        TypeBuilder<SlotRack> rack("SlotRack");
        rack.field("field", &SlotRack::field);
        rack.field("lone", &SlotRack::lone);
        rack.field("shared", &SlotRack::shared);
        rack.property("hidden",
                      [](const SlotRack& self) -> const SlottedList& { return self.hidden; })
            .setter([](SlotRack& self, SlottedList list) { self.hidden = std::move(list); });
        rack.function("rebuild", [](SlotRack& self) { rebuildField(self); });
        rack.function("flip", [](SlotRack& self) { std::ranges::reverse(self.hidden); });
        rack.function("renew", [](SlotRack& self) {
            self.lone.reset();
            self.lone = slotted("b", 2, 5);
        });
        rack.function("grow", [](SlotRack& self) {
            for (Slotted* each : {self.lone.get(), self.field[0].get(), self.field[1].get()})
                each->size = each->weight = 7;
        });
        rack.function("label", [](SlotRack& self) {
            for (const auto& each : self.field)
                each->name += '!';
        });
        IQ_VERIFY_OK(rack.registerType());
    }

    void copiesForASetterAreNotTakenForEachOther_data()
    {
        QTest::addColumn<QString>("second");
        QTest::addColumn<QString>("script");
        QTest::newRow("removing") << "b" << "arrayRemove(hidden, 0)";
        QTest::newRow("reversing") << "b" << "flip()";
        QTest::newRow("reversing equal ones") << "a" << "flip()";
    }

    void copiesForASetterAreNotTakenForEachOther()
    {
        QFETCH(QString, second);
        QFETCH(QString, script);
        SlotRack rack;
        rack.hidden.push_back(slotted("a", 1));
        rack.hidden.push_back(slotted(second.toStdString(), 2));
        const std::string before = contentsOf(rack.hidden);
        History edit(rack);
        IQ_VERIFY_OK(Script(script.toStdString()).run(edit[""]));
        const std::string after = contentsOf(rack.hidden);
        QVERIFY(after != before);
        for (int round = 0; round < 2; ++round) {
            IQ_VERIFY_OK(edit.undo());
            QCOMPARE(contentsOf(rack.hidden), before);
            IQ_VERIFY_OK(edit.redo());
            QCOMPARE(contentsOf(rack.hidden), after);
        }
    }

    void elementsThatAFunctionMakesAnewComeBackWhole()
    {
        SlotRack rack;
        rack.field.push_back(slotted("a", 1));
        rack.field.push_back(slotted("b", 2));
        History edit(rack);
        IQ_VERIFY_OK(Script("rebuild()").run(edit[""]));
        IQ_VERIFY_OK(edit.undo());
        QCOMPARE(contentsOf(rack.field), "a1 b2 ");
        IQ_VERIFY_OK(edit.redo());
        QCOMPARE(contentsOf(rack.field), "c3 d4 ");
    }

    void aPointeeThatAFunctionMakesAnewComesBackWhole()
    {
        SlotRack rack;
        rack.lone = slotted("a", 1);
        History edit(rack);
        IQ_VERIFY_OK(Script("renew()").run(edit[""]));
        IQ_VERIFY_OK(edit.undo());
        QVERIFY(rack.lone->name == "a" && rack.lone->serial == 1);
    }

    void whatAFunctionChangesInPlaceKeepsTheHostsLaterChanges_data()
    {
        QTest::addColumn<QString>("script");
        QTest::newRow("most numbers") << "grow()";
        QTest::newRow("the text") << "label()";
    }

    void whatAFunctionChangesInPlaceKeepsTheHostsLaterChanges()
    {
        QFETCH(QString, script);
        SlotRack rack;
        rack.lone = slotted("a", 1);
        rack.field.push_back(slotted("a", 2));
        rack.field.push_back(slotted("a", 3));
        History edit(rack);
        IQ_VERIFY_OK(Script(script.toStdString()).run(edit[""]));
        rack.lone->serial = 8;
        rack.field[1]->serial = 9;
        IQ_VERIFY_OK(edit.undo());
        QVERIFY(rack.lone->size == 1 && rack.field[1]->size == 1);
        QCOMPARE(rack.lone->serial, 8);
        QCOMPARE(contentsOf(rack.field), "a2 a9 ");
    }

    void undoGoesAheadWhileTheHostChangesEveryNumber()
    {
        SlotRack rack;
        rack.lone = slotted("a", 1);
        rack.field.push_back(slotted("a", 2, 2));
        rack.field.push_back(slotted("a", 3, 3));
        History edit(rack);
        IQ_VERIFY_OK(edit["lone.size"].setValue(9));
        IQ_VERIFY_OK(edit["field[1].size"].setValue(9));
        for (Slotted* each : {rack.lone.get(), rack.field[0].get(), rack.field[1].get()})
            each->size = each->weight = 5;
        IQ_VERIFY_OK(edit.undo());
        IQ_VERIFY_OK(edit.undo());
        QVERIFY(rack.lone->size == 1 && rack.field[0]->size == 5 && rack.field[1]->size == 3);
    }

    void undoWritesToNoNewElementAtTheOldAddress()
    {
        SlotRack rack;
        rack.field.push_back(slotted("a", 1));
        rack.field.push_back(slotted("b", 2));
        History edit(rack);
        IQ_VERIFY_OK(edit["field[0].size"].setValue(9));
        rebuildField(rack);
        rack.field[0]->size = 4;
        IQ_VERIFY_FAILS(edit.undo(), "since the edit");
        QCOMPARE(rack.field[0]->size, 4);
    }

    void undoWritesToNoNewSharedObjectAtTheOldAddress()
    {
        SlotRack rack;
        rack.shared = slotted("a", 1);
        History edit(rack);
        IQ_VERIFY_OK(edit["shared.size"].setValue(9));
        rack.shared.reset();
        rack.shared = slotted("b", 2, 4);
        IQ_VERIFY_FAILS(edit.undo(), "replaced since the edit");
        QCOMPARE(rack.shared->size, 4);
    }
};

IQ_TEST_CLASS(AddressReuseTest);
#include "addressreusetest.moc"
