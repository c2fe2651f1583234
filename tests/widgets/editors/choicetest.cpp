#include "support/bench.h"
#include "support/types/subjects.h"

#include <QClipboard>

using namespace inspeqt;
using namespace subjects;

class ChoiceTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void enumeratorsNeedNotCountFromZero()
    {
        Choices c;
        Bench bench(c);
        bench.click(bench.valuePoint("direction"));
        Bench::clickChoice(u"Stop"_s);
        QCOMPARE(c.direction, Direction::Stop);
        bench.enter("direction", u"Back"_s);
        QCOMPARE(c.direction, Direction::Back);
        QCOMPARE(bench.text("direction"), u"Back"_s);
    }

    void anAliasIsListedOnceAndChangesNothing()
    {
        Choices c;
        Bench bench(c);
        bench.click(bench.valuePoint("quality"));
        QCOMPARE(Bench::choices(), QStringList({u"Low"_s, u"Very fine"_s}));
        Bench::type(u"Default"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(bench.text("quality"), u"Low"_s);
        QVERIFY(bench.error("quality").isEmpty());
        QCOMPARE(bench.stack().count(), 0);
    }

    void invalidEnumeratorsAreNotOffered()
    {
        Choices c;
        Bench bench(c);
        QVERIFY(bench.panel.editProperty("forwards"));
        QCOMPARE(Bench::choices(), QStringList({u"Stop"_s, u"Fast"_s}));
        Bench::key(Qt::Key_Up);
        Bench::key(Qt::Key_Return);
        QCOMPARE(c.forwards, Direction::Stop);
    }

    void tickingAFlagChangesOnlyItsBit()
    {
        Choices c;
        c.wide = static_cast<Wide>(4);
        Bench bench(c);
        bench.click(bench.valuePoint("wide"));
        for (const auto& [name, bit] :
             {std::pair(u"Low"_s, 31), {u"Middle"_s, 40}, {u"Top"_s, 63}}) {
            Bench::clickChoice(name);
            QCOMPARE(static_cast<std::uint64_t>(c.wide), (std::uint64_t(1) << bit) | 4);
            Bench::clickChoice(name);
            QCOMPARE(static_cast<std::uint64_t>(c.wide), 4);
        }
    }

    void aFlagOfSeveralBitsStartsPartlyTicked()
    {
        Choices c;
        Bench bench(c);
        bench.click(bench.valuePoint("access"));
        QCOMPARE(Bench::choiceState(u"Both"_s), Qt::PartiallyChecked);
        Bench::clickChoice(u"Both"_s);
        QCOMPARE(c.access, Access::Both);
        QCOMPARE(Bench::choiceState(u"Write"_s), Qt::Checked);
    }

    void eachObjectKeepsItsOtherFlags()
    {
        Choices a;
        Choices b;
        b.rights = 1;
        Bench bench(a, b);
        bench.click(bench.valuePoint("rights"));
        Bench::clickChoice(u"Write"_s);
        QCOMPARE(a.rights, 2);
        QCOMPARE(b.rights, 3);
    }

    void typingFlagsSetsTheWholeValue()
    {
        Choices c;
        Bench bench(c);
        bench.enter("access", u"Read"_s);
        QCOMPARE(c.access, Access::Read);
        bench.enter("access", u"wri"_s);
        QCOMPARE(c.access, Access::Write);
        bench.enter("rights", u"Read|Write"_s);
        QCOMPARE(c.rights, 3);
    }

    void aHiddenEnumeratorCannotBeTypedAndIsNotNamed()
    {
        Choices c;
        Bench bench(c);
        for (const QString& typed : {u"Secret"_s, u"2"_s, u"zzz"_s}) {
            bench.enter("quality", typed);
            QCOMPARE(c.quality, Quality::Low);
            QCOMPARE(bench.error("quality"), u"“%1” is not one of the choices."_s.arg(typed));
        }
    }

    void textTypedIntoAListIsCommittedLikeAnyOther()
    {
        Choices c;
        Bench bench(c);
        QVERIFY(bench.panel.editProperty("direction"));
        Bench::type(u"Stop"_s);
        Bench::key(Qt::Key_Tab);
        QCOMPARE(c.direction, Direction::Stop);
        IQ_COMPARE_TEXT(bench.panel.currentProperty(), "forwards");
        QVERIFY(bench.panel.editProperty("mesh"));
        Bench::type(u"zzz"_s);
        QVERIFY(!bench.panel.commitPendingEdit());
        QVERIFY(bench.panel.editProperty("mesh"));
        Bench::type(u"mesh 7"_s);
        bench.panel.clear();
        IQ_COMPARE_TEXT(c.mesh, "mesh 7");
    }

    void anOptionalNumberIsUnsetByTyping()
    {
        Choices c;
        c.weight = 1.0F;
        Bench bench(c);
        bench.enter("weight", u"None"_s);
        QVERIFY(!c.weight);
        bench.stack().undo();
        QVERIFY(bench.panel.editProperty("weight"));
        Bench::key(Qt::Key_Delete);
        Bench::key(Qt::Key_Return);
        QVERIFY(!c.weight);
    }

    void pastingAReferenceNeverWritesItsTarget()
    {
        Node c{"third"};
        Node b{"second", &c};
        Node a{"first", &b};
        Bench bench(a);
        bench.click(bench.labelPoint("next.next"));
        Bench::key(Qt::Key_C, Qt::ControlModifier);
        bench.click(bench.labelPoint("next"));
        Bench::key(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(a.next, &c);
        QGuiApplication::clipboard()->setText(u"(name=other)"_s);
        Bench::key(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(!bench.error("next").isEmpty());
        IQ_COMPARE_TEXT(b.name + c.name, "secondthird");
    }

    void aBitmaskReachesTheSignBit()
    {
        Choices c;
        Bench bench(c);
        bench.click(bench.valuePoint("bits"));
        QCOMPARE(Bench::choices().size(), 8);
        Bench::clickChoice(u"Bit 7"_s);
        QCOMPARE(c.bits, -128);
    }

    void aLongListIsSearched()
    {
        Choices c;
        Bench bench(c);
        bench.click(bench.valuePoint("mesh"));
        QCOMPARE(Bench::choices().size(), 40);
        Bench::type(u"7"_s);
        QCOMPARE(Bench::choices(),
                 QStringList({u"mesh 7"_s, u"mesh 17"_s, u"mesh 27"_s, u"mesh 37"_s}));
        Bench::key(Qt::Key_Down);
        Bench::key(Qt::Key_Return);
        IQ_COMPARE_TEXT(c.mesh, "mesh 17");
    }

    void escapeClosesAListAndChangesNothing()
    {
        Choices c;
        Bench bench(c);
        QVERIFY(bench.panel.editProperty("direction"));
        Bench::key(Qt::Key_Up);
        Bench::key(Qt::Key_Escape);
        QVERIFY(!QApplication::activePopupWidget());
        QCOMPARE(c.direction, Direction::Fast);
    }

    void anUnsetOptionalIsNotZero()
    {
        Choices c;
        Bench bench(c);
        QCOMPARE(bench.text("weight"), u"None"_s);
        bench.enter("weight", u"0"_s);
        QVERIFY(c.weight == 0.0F);
        bench.click(bench.buttonPoint("weight"));
        QVERIFY(!c.weight);
        bench.stack().undo();
        QVERIFY(c.weight == 0.0F);
    }

    void anOptionalStructUnfoldsOnceItIsSet()
    {
        Choices c;
        Bench bench(c);
        QVERIFY(!bench.panel.showProperty("offset.x"));
        bench.click(bench.buttonPoint("offset"));
        bench.enter("offset.y", u"2"_s);
        QVERIFY((c.offset == Triple{0, 2, 0}));
    }

    void aVariantIsEditedAsWhatItHolds()
    {
        Choices c;
        Bench bench(c);
        bench.enter("either", u"5"_s);
        QCOMPARE(std::get<int>(c.either), 5);
        bench.click(bench.valuePoint("either", 0.1));
        Bench::clickChoice(u"Triple"_s);
        bench.enter("either.z", u"3"_s);
        QCOMPARE(std::get<Triple>(c.either).z, 3.0F);
    }

    void theClassPickerKeepsCommonMembers()
    {
        Choices c;
        Bench bench(c);
        bench.click(bench.valuePoint("shape"));
        QCOMPARE(Bench::choices(), QStringList({u"None"_s, u"Cylinder"_s, u"Cuboid"_s}));
        Bench::clickChoice(u"Cylinder"_s);
        bench.enter("shape.height", u"4.5"_s);
        bench.enter("shape", u"Cuboid"_s);
        QVERIFY(dynamic_cast<Cuboid*>(c.shape.get()));
        QCOMPARE(c.shape->height, 4.5F);
        QCOMPARE(bench.labels(bench.row("shape")), QStringList({u"Height"_s, u"Side"_s}));
    }

    void aReferenceOffersWhatIsInTheObjectAndWhatTheHostHas()
    {
        Graph graph;
        Wheel spare{"S"};
        Form other;
        Bench bench(graph);
        bench.panel.setReferenceProvider([&](const PropertyHandle&) {
            return std::vector<ReferenceChoice>{{u"The spare"_s, Target::borrow(spare)},
                                                {u"No wheel"_s, Target::borrow(other)}};
        });
        bench.click(bench.valuePoint("driven"));
        QCOMPARE(Bench::choices(),
                 QStringList({u"None"_s, u"The spare"_s, u"P → wheels[0]"_s, u"Q → wheels[1]"_s}));
        Bench::clickChoice(u"Q → wheels[1]"_s);
        QCOMPARE(graph.driven, &graph.wheels[1]);
        QCOMPARE(bench.text("driven"), u"→ wheels[1]"_s);
        bench.enter("driven", u"spare"_s);
        bench.enter("driven.friction", u"2"_s);
        QCOMPARE(spare.friction, 2.0F);
    }

    void whatAReferenceSharesIsUnfoldedAndFoundOnlyWhereItLives()
    {
        Graph graph;
        graph.driven = &graph.wheels[1];
        Bench bench(graph);
        bench.panel.expandAll();
        QCOMPARE(bench.shownLabels().count(u"Friction"_s), 2);
        bench.panel.setSearchText(u"friction"_s);
        QTRY_VERIFY(!bench.panel.isSearching());
        QCOMPARE(bench.shownLabels().count(u"Friction"_s), 2);
    }

    void aCycleEndsInAReference()
    {
        Node a{"first"};
        Node b{"second", &a};
        a.next = &b;
        Bench bench(a);
        bench.panel.expandAll();
        QCOMPARE(bench.shownLabels(),
                 QStringList({u"Node"_s, u"Name"_s, u"Next"_s, u"Name"_s, u"Next"_s}));
        QVERIFY(bench.text("next.next").startsWith(u"→"_s));
        bench.click(bench.labelPoint("next"));
        Bench::key(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(), u"&\"next\""_s);
        bench.panel.setSearchText(u"second"_s);
        QTRY_VERIFY(!bench.panel.isSearching());
        QCOMPARE(bench.shownLabels(), QStringList({u"Node"_s, u"Next"_s, u"Name"_s}));
    }
};

IQ_TEST_CLASS(ChoiceTest);

#include "choicetest.moc"
