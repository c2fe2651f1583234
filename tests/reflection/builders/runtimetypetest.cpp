#include "support/history.h"
#include "support/types/effects.h"

using namespace core;
using namespace inspeqt;

namespace {

struct Instance
{
    explicit Instance(const Type& type)
        : value(type)
        , edit(std::vector{Target::borrow(value.ref())})
    {
    }

    Value value;
    History edit;
};

} // namespace

class RuntimeTypeTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void aSpecifiersProblemHasItsMembersPath()
    {
        RuntimeStructBuilder doubtful("Doubtful");
        doubtful.field<int>("size", "ClampMn = 0");
        const Result built = doubtful.build();
        IQ_VERIFY_OK(built);
        QCOMPARE(built.warningDetails().size(), 1U);
        IQ_COMPARE_TEXT(built.warningDetails()[0].path, "Doubtful::size");
        IQ_COMPARE_TEXT(built.warnings()[0],
                        "Doubtful::size: unknown key ClampMn; did you mean ClampMin?");

        RuntimeStructBuilder wrong("Wrong");
        wrong.field<int>("size", "EditCondition = \"a +\"");
        const Result refused = wrong.build();
        QCOMPARE(refused.kind(), Result::Kind::InvalidText);
        IQ_COMPARE_TEXT(refused.path(), "Wrong::size");
    }

    void fieldsHaveDefaultsAndSpecifiers()
    {
        RuntimeStructBuilder door("Door");
        door.field<bool>("is open?");
        door.field<double>("speed", "Category = Motion, ClampMin = 0").defaultText("1.5");
        door.field<std::string>("sign").defaultValue(Value::of(std::string("Exit")));
        door.field<Offset>("hinge").defaultText("(y=2)").specifier("displayname", "A \"b\", c");
        IQ_VERIFY_OK(door.build());
        QVERIFY(!findType("Door"));
        IQ_COMPARE_TEXT(door.type().propertiesIn("Motion")[0].name(), "speed");
        IQ_COMPARE_TEXT(door.type().findProperty("hinge")->displayName(), "A \"b\", c");

        Instance one(door.type());
        IQ_COMPARE_TEXT(one.edit["hinge"].text(), "(x=1,y=2)");
        IQ_VERIFY_OK(one.edit["[\"is open?\"]"].setValue(true));
        IQ_VERIFY_OK(one.edit["speed"].setValue(-3));
        const auto* speed =
            door.type().findProperty("speed")->containerPtrToValuePtr<double>(one.value.ref());
        QCOMPARE(*speed, 0.0);
        IQ_VERIFY_OK(one.edit["speed"].resetToDefault());
        QCOMPARE(*speed, 1.5);

        Instance other(door.type());
        IQ_VERIFY_OK(other.edit[""].setText(one.value.text()));
        QVERIFY(other.value == one.value && Value(one.value) == one.value);
    }

    void aCompiledBaseKeepsItsAlignment()
    {
        RuntimeStructBuilder frost("Frost");
        frost.field<char>("grade");
        frost.base(typeOf<Freeze>());
        IQ_VERIFY_OK(frost.build());
        Instance one(frost.type());
        IQ_VERIFY_OK(one.edit["immune"].setText("(\"yeti\")"));
        const auto* base = one.value.as<Freeze>();
        QVERIFY(base && reinterpret_cast<std::uintptr_t>(base) % 64 == 0);
        IQ_COMPARE_TEXT(base->immune.at(0), "yeti");
    }

    void aStructHoldsOthersOfItsKind()
    {
        RuntimeStructBuilder node("Twig");
        node.field<int>("n");
        node.field("twigs", arrayOf(node.type()));
        node.field("graft", optionalOf(node.type()));
        IQ_VERIFY_OK(node.build());
        Instance tree(node.type());
        const std::string empty = tree.value.text();
        IQ_VERIFY_OK(tree.edit["twigs"].setText("((n=1),(n=2,twigs=((n=3))),(n=4))"));
        IQ_VERIFY_OK(tree.edit["twigs"].move(0, 2));
        IQ_VERIFY_OK(tree.edit["twigs"].remove(1));
        IQ_VERIFY_OK(tree.edit["twigs[0].twigs[0].graft"].setText("(n=5)"));
        const Value edited = tree.value;
        IQ_COMPARE_TEXT(tree.edit["twigs[1].n"].text(), "1");
        IQ_COMPARE_TEXT(tree.edit["twigs[0].twigs[0].graft.n"].text(), "5");
        while (tree.edit.canUndo())
            IQ_VERIFY_OK(tree.edit.undo());
        IQ_COMPARE_TEXT(tree.value.text(), empty);
        while (tree.edit.canRedo())
            IQ_VERIFY_OK(tree.edit.redo());
        QVERIFY(tree.value == edited);
    }

    void mapsAndSetsSortTheirKeys()
    {
        RuntimeStructBuilder shop("Shop");
        shop.field("stock", mapOf(typeOf<int>(), typeOf<Offset>()));
        shop.field("tags", setOf(typeOf<std::string>())).defaultText("(\"b\",\"a\")");
        IQ_VERIFY_OK(shop.build());
        QCOMPARE(&setOf(typeOf<std::string>()), &shop.type().findProperty("tags")->type());
        Instance one(shop.type());
        IQ_COMPARE_TEXT(one.edit["tags"].text(), "(\"a\",\"b\")");
        IQ_VERIFY_OK(one.edit["stock"].setText("((10,(x=1)),(9,(x=2)))"));
        IQ_VERIFY_FAILS(one.edit["stock"].renameKey("9", "10"), "10");
        IQ_VERIFY_OK(one.edit["stock"].renameKey("10", "-1"));
        IQ_COMPARE_TEXT(one.edit["stock"].text(), "((-1,(x=1,y=0)),(9,(x=2,y=0)))");
        IQ_VERIFY_OK(one.edit.undo());
        IQ_COMPARE_TEXT(one.edit["stock"].text(), "((9,(x=2,y=0)),(10,(x=1,y=0)))");
    }

    void enumsStartAtTheirFirstName()
    {
        RuntimeEnumBuilder mood("Mood");
        mood.enumerator("Calm", -2);
        mood.enumerator("Angry", 5, "DisplayName = Furious");
        RuntimeEnumBuilder senses("Senses", "Flags");
        senses.enumerator("Sight", 1);
        senses.enumerator("Smell", std::numeric_limits<std::int64_t>::min());
        QVERIFY(mood.build() && senses.build());
        RuntimeStructBuilder guard("Guard");
        guard.field("mood", mood.type());
        guard.field("senses", senses.type()).defaultText("Sight|Smell");
        IQ_VERIFY_OK(guard.build());
        IQ_COMPARE_TEXT(Value(guard.type()).text(), "(mood=Calm,senses=Sight|Smell)");
    }

    void hooksGetTheInstance()
    {
        RuntimeStructBuilder dial("Dial");
        const void* changed = nullptr;
        dial.field<int>("level")
            .validator([](ObjectRef, ObjectRef value) {
                return *value.as<const int>() % 2 ? Result::failure("it is odd") : Result();
            })
            .onChanged([&](ObjectRef owner) { changed = owner.address(); });
        dial.field<std::string>("unit").options(
            [](ObjectRef owner) { return std::vector{owner.type()->name()}; });
        IQ_VERIFY_OK(dial.build());
        Instance one(dial.type());
        IQ_VERIFY_FAILS(one.edit["level"].setValue(3), "it is odd");
        IQ_VERIFY_OK(one.edit["level"].setValue(4));
        QCOMPARE(changed, one.value.ref().address());
        QCOMPARE(one.edit["unit"].options(), std::vector<std::string>{"Dial"});
    }

    void aFaultNamesItsField()
    {
        const auto built = [](const std::function<void(RuntimeStructBuilder&)>& fill) {
            RuntimeStructBuilder builder("Bad");
            builder.field<int>("a");
            fill(builder);
            const Result result = builder.registerType();
            return Value(builder.type()).isValid() || findType("Bad") ? Result() : result;
        };
        IQ_VERIFY_FAILS(built([](auto& b) { b.field("a", typeOf<int>()); }), "Bad::a");
        IQ_VERIFY_FAILS(built([](auto& b) { b.field("b", typeOf<int>(), "ClampMin = x"); }),
                        "Bad::b");
        IQ_VERIFY_FAILS(built([](auto& b) { b.field("b", typeOf<int>()).defaultText("x"); }),
                        "Bad::b: the default");
        IQ_VERIFY_FAILS(
            built([](auto& b) { b.field("b", typeOf<int>()).defaultValue(Value::of(1.0)); }),
            "is no int");
        IQ_VERIFY_FAILS(built([](auto& b) { b.field("self", b.type()); }), "not built yet");
        IQ_VERIFY_FAILS(built([](auto& b) { b.base(typeOf<int>()); }), "cannot be a base");
    }

    void aModuleFreesTheNameForANewDefinition()
    {
        const auto define = [](std::string_view field) {
            RuntimeStructBuilder builder("Stun");
            builder.base(typeOf<Effect>());
            builder.field<int>(field);
            return builder.registerType();
        };
        TypeModule first([&] { define("old"); });
        IQ_VERIFY_FAILS(define("new"), "another type has this name");
        Spell spell;
        History edit(spell);
        IQ_VERIFY_OK(edit["onHit"].setText("Stun(old=1)"));

        first.unregisterTypes();
        QVERIFY(!findType("Stun"));
        TypeModule second([&] { define("new"); });
        QVERIFY(!first.registerTypes());
        QVERIFY(findType("Stun")->findProperty("new"));
        IQ_VERIFY_OK(edit["onHit.old"].setValue(2));
        second.unregisterTypes();
    }
};

IQ_TEST_CLASS(RuntimeTypeTest);
#include "runtimetypetest.moc"
