#include "qt/objectwatch.h"
#include "reflection/qt/annotated.h"
#include "reflection/qt/editing.h"
#include "reflection/qt/subjects.h"

#include <inspeqt/json.h>

#include <QPushButton>
#include <QSignalSpy>
#include <QTimer>

using namespace inspeqt;
using Qt::StringLiterals::operator""_s;

namespace {

std::ptrdiff_t countNamed(const Type& type, std::string_view name)
{
    return std::ranges::count(type.properties(), name, &Property::name);
}

const Type& typeNow(QObject& object)
{
    return *Target::borrow(object).object().type();
}

} // namespace

class MetaObjectTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void init() { QTest::failOnWarning(QRegularExpression(u"."_s)); }

    void anObjectShowsItsOwnClassThroughAnyPointer()
    {
        Lathe lathe;
        Editing editing(static_cast<QObject&>(lathe));
        IQ_VERIFY_OK(editing["bore"].setValue(3));
        QCOMPARE(lathe.bore, 3.0);
        IQ_COMPARE_TEXT(editing["bore"].property()->category(), "Lathe");
        IQ_COMPARE_TEXT(editing["mode"].property()->category(), "Machine");
        IQ_COMPARE_TEXT(editing["objectName"].property()->category(), "QObject");
    }

    void aClassHasOneDescriptorHoweverItIsFirstMet()
    {
        QTimer timer;
        const Type& metFirstAtRunTime = typeNow(timer);
        QCOMPARE(&typeOf<QTimer>(), &metFirstAtRunTime);
        QCOMPARE(ObjectRef(static_cast<QObject*>(&timer)).as<QTimer>(), &timer);
        QCOMPARE(&typeOf<Qt::TimerType>(), &metFirstAtRunTime.findProperty("timerType")->type());

        const Type& metFirstInCode = typeOf<QPushButton>();
        QVERIFY(metFirstInCode.inherits(typeOf<QWidget>()));
        QPushButton button;
        QCOMPARE(&typeNow(button), &metFirstInCode);
    }

    void anEditCallsWriteAndUndoCallsItAgain()
    {
        Machine machine;
        const QSignalSpy changes(&machine, &Machine::speedChanged);
        Editing editing(machine);
        IQ_VERIFY_OK(editing["speed"].setValue(20));
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(QList(changes), (QList<QVariantList>{{20}, {10}}));
    }

    void attributesBecomeSpecifiers()
    {
        Machine machine;
        const Editing editing(machine);
        QVERIFY(editing["model"].isReadOnly());
        QVERIFY(detail::isConstant(*editing["model"].property()));
        QVERIFY(editing["secret"].metadata().flag("Hidden"));
        QCOMPARE(toJson(machine).find("scratch"), std::string::npos);
        IQ_VERIFY_FAILS(editing["mask"].editability(), "QBitArray is not reflected");
    }

    void classInfoGivesSpecifiers()
    {
        Machine machine;
        const Editing editing(machine);
        IQ_VERIFY_OK(editing["speed"].setValue(500));
        QCOMPARE(machine.speed(), 100);
        IQ_COMPARE_TEXT(editing["speed"].property()->category(), "Drive");
    }

    void classInfoNamesInvokables()
    {
        Machine machine;
        const Editing editing(machine);
        QCOMPARE(editing["tool"].options(), (std::vector<std::string>{"drill", "saw"}));
        IQ_VERIFY_FAILS(editing["tool"].setText("drilldrill"), "one is enough");
        IQ_VERIFY_OK(editing["tool"].setText("saw"));
        QCOMPARE(machine.toolChanges, 1);
    }

    void aSubclassMayRestateAProperty()
    {
        Lathe lathe;
        const Editing editing(lathe);
        QCOMPARE(countNamed(typeOf<Lathe>(), "speed"), 1);
        QCOMPARE(countNamed(typeOf<Lathe>(), "secret"), 1);
        QVERIFY(!editing["secret"].metadata().flag("Hidden"));
        IQ_VERIFY_OK(editing["speed"].setValue(500));
        QCOMPARE(lathe.speed(), 30);
        IQ_COMPARE_TEXT(editing["speed"].property()->category(), "Drive");
    }

    void wrongClassInfoIsReportedAndThePropertyStays()
    {
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression(u"size.* in Misspelt: .*ClampMin"_s));
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression(u"sise.*no such property"_s));
        Misspelt object;
        IQ_VERIFY_OK(Editing(object)["size"].setValue(-1));
        QCOMPARE(object.size, -1);
    }

    void resetIsOneUndoStep()
    {
        Machine machine;
        Editing editing(machine);
        QVERIFY(editing["speed"].differsFromDefault());
        QCOMPARE(machine.speed(), 10);
        IQ_VERIFY_OK(editing["speed"].resetToDefault());
        QCOMPARE(machine.speed(), 50);
        QVERIFY(!editing["speed"].differsFromDefault());
        IQ_VERIFY_OK(editing["speed"].resetToDefault());
        QCOMPARE(editing.records.size(), 1U);
        IQ_VERIFY_OK(editing.records[0].undo());
        QCOMPARE(machine.speed(), 10);
        IQ_VERIFY_OK(editing.records[0].redo());
        QCOMPARE(machine.speed(), 50);
    }

    void withoutResetAnObjectHasNoDefault()
    {
        QPushButton button;
        const Editing editing(button);
        for (const char* path : {"flat", "minimumSize", "minimumSize.width", "font.bold"}) {
            QVERIFY(!editing[path].differsFromDefault());
            IQ_VERIFY_FAILS(editing[path].resetToDefault(), "no default");
        }
    }

    void aGadgetIsResetThroughItsOwner()
    {
        Machine machine;
        Editing editing(machine);
        QVERIFY(editing["joint.hinge.angle"].differsFromDefault());
        IQ_VERIFY_OK(editing["joint.hinge.angle"].resetToDefault());
        QCOMPARE(machine.joint.hinge.angle, 180.0);
        QVERIFY(!editing["joint.hinge.angle"].differsFromDefault());
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(machine.joint.hinge.angle, 90.0);
    }

    void enumsAndFlagsGoByName()
    {
        Machine machine;
        const Editing editing(machine);
        IQ_VERIFY_OK(editing["mode"].setText("Run"));
        QCOMPARE(machine.mode, Machine::Mode::Run);
        IQ_VERIFY_OK(editing["axes"].setText("Y|Z"));
        QCOMPARE(machine.axes, Machine::Axes(Machine::Y) | Machine::Z);
        QCOMPARE(editing["axes"].value<Machine::Axes>(), machine.axes);
        IQ_VERIFY_OK(editing["mode"].setValue(Machine::Mode::Idle));
        IQ_COMPARE_TEXT(editing["mode"].text(), "Idle");
    }

    void aNestedGadgetKeepsWhatIsNotAProperty()
    {
        Machine machine;
        machine.joint.hinge.serial = 7;
        IQ_VERIFY_OK(Editing(machine)["joint.hinge.label"].setText("knee"));
        QCOMPARE(machine.joint.hinge, (Hinge{u"knee"_s, 90, 7}));
    }

    void aGadgetIsATargetAndMayHoldItsOwnKind()
    {
        Branch tree;
        Editing editing(tree);
        IQ_VERIFY_OK(editing["twigs"].append());
        IQ_VERIFY_OK(editing["twigs[0].twigs"].setText("((name=leaf))"));
        QCOMPARE(tree.twigs.at(0).twigs.at(0).name, u"leaf"_s);
        QCOMPARE(editing["twigs"].value<QList<Branch>>().value_or(QList<Branch>()).size(), 1);
        IQ_VERIFY_OK(editing["twigs"].setValue(QList<Branch>(3)));
        QCOMPARE(tree.twigs.size(), 3);
        IQ_VERIFY_OK(editing.undoAll());
        QVERIFY(tree.twigs.isEmpty());
    }

    void aBuilderAddsToAMetaObject()
    {
        Press press;
        const Editing editing(press);
        TypeBuilder<Press> builder("Press");
        builder.field("strokes", &Press::strokes);
        IQ_VERIFY_OK(builder.registerType());
        IQ_COMPARE_TEXT(editing[""].text(), "(objectName=\"\",force=1,strokes=0)");
    }

    void qtsClassesKeepTheirNames()
    {
        IQ_COMPARE_TEXT(typeOf<QPushButton>().displayName(), "QPushButton");
        IQ_COMPARE_TEXT(typeOf<QColor>().displayName(), "QColor");
    }

    void pointersLeadToOtherObjects()
    {
        Machine machine;
        Lathe lathe;
        machine.next = machine.spare = &lathe;
        lathe.next = &machine;
        Editing editing(machine);
        IQ_VERIFY_OK(editing["next.bore"].setValue(5));
        IQ_COMPARE_TEXT(editing["spare.bore"].text(), "5");
        QVERIFY(editing["next"].text().starts_with("Lathe("));
        IQ_VERIFY_OK(editing["next"].setText(editing["next"].text()));
        IQ_VERIFY_OK(editing["next"].setText("None"));
        QCOMPARE(machine.next, nullptr);
        IQ_VERIFY_FAILS(editing["next"].setValue(this), "it points at Machine");
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(machine.next, &lathe);
        QCOMPARE(lathe.bore, 2.0);
    }

    void undoNeverBringsBackADeletedPointee()
    {
        Machine machine;
        Machine other;
        auto doomed = std::make_unique<Machine>();
        machine.next = doomed.get();
        Editing editing(machine);
        IQ_VERIFY_OK(editing["next"].setValue(&other));
        doomed.reset();
        IQ_VERIFY_FAILS(editing.undoAll(), "next: it could not be restored");
        QCOMPARE(machine.next, nullptr);
    }

    void sequencesThatOnlyQtKnowsAreArrays()
    {
        Machine machine;
        machine.hinges = {{u"a"_s, 1, 11}, {u"b"_s, 2, 12}};
        const QList<Hinge> before = machine.hinges;
        Editing editing(machine);
        IQ_VERIFY_OK(editing["hinges"].insert(1));
        IQ_VERIFY_OK(editing["hinges[2].angle"].setValue(5));
        IQ_VERIFY_OK(editing["hinges"].move(2, 0));
        IQ_VERIFY_OK(editing["hinges"].remove(1));
        QCOMPARE(machine.hinges, (QList<Hinge>{{u"b"_s, 5, 12}, {}}));
        IQ_VERIFY_OK(editing["gains"].setText("(0.5,2)"));
        QCOMPARE(machine.gains, (std::vector{0.5F, 2.0F}));
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(machine.hinges, before);
        QVERIFY(machine.gains.empty());
    }

    void mapsAndSetsThatOnlyQtKnowsAreEditedByKey()
    {
        Machine machine;
        machine.byNumber = {{1, {u"a"_s, 1, 11}}, {2, {u"b"_s, 2, 12}}};
        machine.codes = {3, 1};
        const QMap<int, Hinge> before = machine.byNumber;
        Editing editing(machine);
        IQ_VERIFY_OK(editing["byNumber[2].angle"].setValue(5));
        IQ_VERIFY_FAILS(editing["byNumber"].renameKey("2", "1"), "byNumber");
        IQ_VERIFY_OK(editing["byNumber"].renameKey("2", "9"));
        IQ_VERIFY_OK(editing["byNumber"].removeKey("1"));
        QCOMPARE(machine.byNumber, (QMap<int, Hinge>{{9, {u"b"_s, 5, 12}}}));
        IQ_VERIFY_OK(editing["codes"].insertKey("2"));
        IQ_COMPARE_TEXT(editing["codes"].text(), "(1,2,3)");
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(machine.byNumber, before);
        QCOMPARE(machine.codes, (QSet{1, 3}));
    }

    void aVariantShowsAnyGadget()
    {
        Machine machine;
        machine.extra = QVariant::fromValue(Hinge{u"a"_s, 1, 11});
        Editing editing(machine);
        IQ_VERIFY_OK(editing["extra.angle"].setValue(2));
        IQ_VERIFY_OK(editing["extra"].setText("None"));
        QVERIFY(!machine.extra.isValid());
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(machine.extra.value<Hinge>(), (Hinge{u"a"_s, 1, 11}));
    }

    void anObjectGoesThroughJson()
    {
        Lathe saved;
        saved.setSpeed(25);
        saved.axes = Machine::Z;
        saved.hinges = {{u"a"_s, 1, 0}};
        saved.byNumber[4].label = u"four"_s;
        saved.next = &saved;
        saved.setProperty("note", 1);
        Lathe loaded;
        loaded.setProperty("note", 0);
        IQ_VERIFY_OK(fromJson(toJson(saved), loaded));
        IQ_COMPARE_TEXT(toJson(loaded), toJson(saved));
        QCOMPARE(loaded.byNumber, saved.byNumber);
        QCOMPARE(loaded.next, &loaded);
        QCOMPARE(loaded.property("note"), 1);
    }

    void dynamicPropertiesComeAndGo()
    {
        QObject object;
        const Editing editing(object);
        const PropertyHandle mass = editing["mass"];
        QVERIFY(!mass.isValid());
        object.setProperty("mass", 1.5);
        object.setProperty("_q_private", 1);
        IQ_VERIFY_OK(mass.setValue(2));
        QCOMPARE(object.property("mass"), 2.0);
        QCOMPARE(typeNow(object).properties().size(), 2U);
        object.setProperty("mass", QSize(3, 4));
        QCOMPARE(editing["mass.height"].value<int>(), 4);
        object.setProperty("mass", {});
        QVERIFY(!mass.isValid());
        QCOMPARE(&typeNow(object), &typeOf<QObject>());
    }

    void undoOutlastsOtherDynamicProperties()
    {
        QPushButton button;
        button.setProperty("first", 1);
        Editing editing(button);
        IQ_VERIFY_OK(editing["first"].setValue(2));
        IQ_VERIFY_OK(editing["minimumSize.width"].setValue(5000));
        button.setProperty("second", 1);
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(button.property("first"), 1);
        QCOMPARE(button.minimumWidth(), 0);
        QVERIFY(button.width() < 5000);
    }

    void undoDoesNotReviveARemovedDynamicProperty()
    {
        QObject object;
        object.setProperty("mass", 1);
        Editing editing(object);
        IQ_VERIFY_OK(editing["mass"].setValue(2));
        object.setProperty("mass", {});
        IQ_VERIFY_FAILS(editing.undoAll(), "removed");
        QVERIFY(object.dynamicPropertyNames().isEmpty());
    }

    void anAnnotationAndAQPropertyAreOneProperty()
    {
        GasBoiler boiler;
        const QSignalSpy changes(&boiler, &Boiler::targetChanged);
        const Editing editing(static_cast<QObject&>(boiler));
        for (const char* name : {"objectName", "target", "lit", "room", "pressure"})
            QCOMPARE(countNamed(typeNow(boiler), name), 1);
        IQ_VERIFY_OK(editing["target"].setValue(200));
        QCOMPARE(boiler.target(), 90);
        QCOMPARE(changes.size(), 1);
        QVERIFY(detail::notifiesOfChanges(*editing["target"].property()));
        QVERIFY(!detail::notifiesOfChanges(*editing["lit"].property()));
    }

    void aDeletedObjectsRecordsAreHarmless()
    {
        auto button = std::make_unique<QPushButton>();
        Editing editing(*button);
        IQ_VERIFY_OK(editing["text"].setText("Go"));
        bool wasValidWhileDying = true;
        connect(button.get(), &QObject::destroyed,
                [&] { wasValidWhileDying = editing["text"].isValid(); });
        button.reset();
        QVERIFY(!wasValidWhileDying);
        QVERIFY(editing.session.targets().empty());
        IQ_VERIFY_FAILS(editing.undoAll(), "no longer exists");
    }

    void aSetterMayDeleteItsObject()
    {
        auto machine = std::make_unique<Machine>();
        connect(machine.get(), &Machine::speedChanged, [&] { machine.reset(); });
        const Editing editing(*machine);
        IQ_VERIFY_FAILS(editing["speed"].resetToDefault(), "no longer exists");
        QVERIFY(editing.records.empty());
    }

    void aWatchHearsOfEveryKindOfChange()
    {
        using enum detail::ObjectWatch::Event;
        auto machine = std::make_unique<Machine>();
        std::vector<detail::ObjectWatch::Event> heard;
        const detail::ObjectWatch watch(*machine, [&](auto event) { heard.push_back(event); });
        machine->setSpeed(1);
        machine->setProperty("mass", 1);
        machine->setProperty("mass", 2);
        machine->setProperty("mass", {});
        machine.reset();
        QCOMPARE(heard,
                 (std::vector{ValueChanged, PropertiesChanged, ValueChanged, PropertiesChanged,
                              Destroyed}));
    }
};

IQ_TEST_CLASS(MetaObjectTest);
#include "metaobjecttest.moc"
