#include "support/history.h"

using namespace core;
using namespace inspeqt;

class LifetimeTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void aForgottenObjectLeavesSelectionAndHistory()
    {
        auto gone = std::make_unique<Item>();
        Item stays;
        History edit(*gone, stays);
        IQ_VERIFY_OK(edit["count"].setValue(5));
        Target::forget(*gone);
        gone.reset();
        QCOMPARE(edit.session.targets().size(), 1U);
        QVERIFY(edit.undo() && stays.count == 1);
        Target::forget(stays);
        QVERIFY(edit.records[0].isObsolete() && !edit["count"].isValid());
        IQ_VERIFY_FAILS(edit.redo(), "no longer exists");
        IQ_VERIFY_FAILS(edit["count"].setValue(2), "no longer exists");
    }

    void whatATemporaryGivesOutlastsIt()
    {
        std::string seen;
        Item item;
        for (const std::string& warning :
             [] {
                 Result result;
                 result.addWarning("a warning that is too long to be kept inline");
                 return result;
             }()
                 .warnings())
            seen += warning;
        for (const Metadata::Entry& entry : Metadata{{"Units", "m"}}.entries())
            seen += entry.key;
        const std::string& cause = History(item)["count"].setText("x").cause();
        IQ_COMPARE_TEXT(seen, "a warning that is too long to be kept inlineUnits");
        QVERIFY(cause.starts_with("\"x\" is not"));
    }

    void forgettingCoversBasesAndMembersButNotOwners()
    {
        Diamond diamond;
        const Target whole = Target::borrow(diamond);
        Target::forget(static_cast<Right&>(diamond));
        QVERIFY(!whole.isAlive() && Target::borrow(diamond).isAlive());

        Everything all;
        const Target owner = Target::borrow(all);
        const Target member = Target::borrow(all.position);
        Target::forget(all.on);
        QVERIFY(owner.isAlive());
        Target::forget(&all);
        QVERIFY(!owner.isAlive() && !member.isAlive());

        Named named;
        const Target wrapper = Target::borrow(named);
        Target::forget(named.name);
        QVERIFY(wrapper.isAlive());
    }

    void aSharedObjectIsHeldWeaklyButOutlastsItsSetter()
    {
        auto machine = std::make_shared<Machine>();
        const std::weak_ptr<Machine> weak = machine;
        History edit({Target(machine)});
        machine->duringSetter = [&] { machine.reset(); };
        IQ_VERIFY_OK(edit["rate"].setValue(20));
        QVERIFY(weak.expired() && !edit["rate"].isValid());
    }

    void aSetterMayDeleteItsObject()
    {
        struct Fuse
        {
            int charge = 0;
            int other = 0;
        };
        TypeBuilder<Fuse> builder("Fuse");
        builder.field("charge", &Fuse::charge).setter([](Fuse& fuse, int) {
            Target::forget(fuse);
            delete &fuse;
        });
        builder.field("other", &Fuse::other);
        IQ_VERIFY_OK(builder.registerType());
        for (const auto& [path, text] :
             {std::pair("charge", "1"), std::pair("", "(charge=1,other=2)")}) {
            History edit(*new Fuse);
            IQ_VERIFY_FAILS(edit[path].setText(text), "no longer exists");
            QVERIFY(edit.isSilent());
        }
    }

    void aSetterMayShrinkTheArrayThatHoldsItsObject()
    {
        struct Cell
        {
            int a = 0;
            int b = 0;
        };
        struct Grid
        {
            std::vector<Cell> cells{8};
        };
        static Grid grid;
        TypeBuilder<Cell> cell("Cell");
        cell.field("a", &Cell::a).setter([](Cell&, int) { grid.cells = std::vector<Cell>(2); });
        cell.field("b", &Cell::b);
        TypeBuilder<Grid> builder("Grid");
        builder.field("cells", &Grid::cells);
        QVERIFY(cell.registerType() && builder.registerType());
        IQ_VERIFY_FAILS(History(grid)["cells[7]"].setText("(a=1,b=2)"), "the array has 2 elements");
    }

    void whatUserCodeThrowsIsAFailure()
    {
        Machine machine;
        machine.isBroken = true;
        History edit(machine);
        IQ_VERIFY_FAILS(edit["doubled"].status(), "doubled: the sensor is offline");
        QVERIFY(edit["doubled"].text().empty() && !edit["doubled"].value<int>());
        IQ_VERIFY_OK(edit["rate"].setValue(20));
        machine.duringSetter = [&] {
            machine.level = 0;
            throw 5;
        };
        IQ_VERIFY_FAILS(edit["rate"].setValue(30), "rate: an exception");
        QVERIFY(machine.rate == 20 && machine.level == 80);
    }

    void aListenerMayEditButASetterMayNot()
    {
        Machine machine;
        History edit(machine);
        Result inner;
        machine.duringSetter = [&] { inner = edit["level"].setValue(1); };
        edit.session.setChangeListener([&](const Change& change) {
            if (change.path() == "rate")
                edit["code"].setText("followed");
        });
        IQ_VERIFY_OK(edit["rate"].setValue(20));
        IQ_VERIFY_FAILS(inner, "while another is being written");
        QVERIFY(machine.code == "followed" && edit.records.size() == 2);
    }

    void aRecordOutlivesItsSession()
    {
        Vec point;
        UndoRecord record;
        {
            History edit(point);
            IQ_VERIFY_OK(edit["x"].setValue(3));
            record = edit.records.at(0);
        }
        IQ_VERIFY_OK(record.undo());
        QCOMPARE(point.x, 0.0f);
        IQ_VERIFY_FAILS(record.undo(), "already undone");
    }

    void anInvalidHandleAnswersEveryCall()
    {
        const PropertyHandle none;
        QVERIFY(!none.isValid() && !none.isMixed() && none.isReadOnly() && none.size() == 0
                && !none.type());
        QVERIFY(!none.setText("1") && !none.append() && !none.member("x").setValue(1)
                && !none.commitPreview());
        QVERIFY(!none.parent().isValid() && none.keys().empty() && !none.renameKey("a", "b"));
    }
};

IQ_TEST_CLASS(LifetimeTest);
#include "lifetimetest.moc"
