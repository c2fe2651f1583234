#include "support/history.h"
#include "support/types/effects.h"

using namespace core;
using namespace inspeqt;

namespace {

InstancedStruct burning(int damage, std::string unreflected = {})
{
    Burn burn;
    burn.damage = damage;
    burn.unreflected = std::move(unreflected);
    return InstancedStruct::of(std::move(burn));
}

} // namespace

class InstancedStructTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void holdsAnyStructAndCastsToItsBases()
    {
        InstancedStruct held = burning(9);
        QCOMPARE(held.type(), &typeOf<Burn>());
        QVERIFY(held.as<Effect>() == held.as<Burn>() && !held.as<Freeze>());
        held = InstancedStruct(typeOf<Freeze>());
        QCOMPARE(reinterpret_cast<std::uintptr_t>(held.as<Freeze>()) % 64, 0U);
        QVERIFY(!InstancedStruct(typeOf<int>()) && !InstancedStruct().type());
    }

    void aCopyIsDeepAndWhole()
    {
        const InstancedStruct original = burning(9, "kept");
        InstancedStruct copy = original;
        QVERIFY(copy == original);
        IQ_COMPARE_TEXT(copy.as<Burn>()->unreflected, "kept");
        copy.as<Burn>()->damage = 1;
        QVERIFY(copy != original && copy != InstancedStruct());
    }

    void canBeGivenItsOwnContent()
    {
        InstancedStruct held = burning(1);
        held.as<Burn>()->then = burning(2);
        held = held.as<Burn>()->then;
        QCOMPARE(held.as<Burn>()->damage, 2);
    }

    void baseStructLimitsTheChoices()
    {
        Spell spell;
        spell.extras.resize(1);
        History edit(spell);
        const std::vector<const Type*> effects{&typeOf<Burn>(), &typeOf<Freeze>()};
        QCOMPARE(edit["onHit"].typeChoices(), effects);
        IQ_VERIFY_FAILS(edit["onHit"].setContentType(&typeOf<Offset>()), "not allowed");
        IQ_VERIFY_FAILS(edit["onHit"].setText("Offset(x=2)"), "not allowed");
        QVERIFY(std::ranges::count(edit["extras[0]"].typeChoices(), &typeOf<Offset>()) == 1);
    }

    void textNamesTheType()
    {
        Spell spell;
        History edit(spell);
        IQ_COMPARE_TEXT(edit["onHit"].text(), "None");
        IQ_VERIFY_OK(edit["onHit"].setText("Burn(damage=8,then=Offset(y=2))"));
        const std::string text = edit["onHit"].text();
        IQ_COMPARE_TEXT(text, "core::Burn(seconds=1,damage=8,then=core::Offset(x=1,y=2))");
        IQ_VERIFY_OK(edit["extras"].setText('(' + text + ",None)"));
        QVERIFY(spell.extras.size() == 2 && spell.extras[0] == spell.onHit && !spell.extras[1]);
        IQ_VERIFY_FAILS(edit["extras[1]"].setText("(x=1)"), "extras[1]");
    }

    void membersAreEditedWithTheirSpecifiers()
    {
        Spell spell{burning(3), {}};
        History edit(spell);
        IQ_VERIFY_OK(edit["onHit.seconds"].setValue(-4));
        QCOMPARE(spell.onHit.as<Burn>()->seconds, 0.0F);
        IQ_VERIFY_OK(edit["onHit.damage"].resetToDefault());
        QCOMPARE(spell.onHit.as<Burn>()->damage, 5);
    }

    void undoOfAChangeOfTypeBringsBackTheSameObject()
    {
        Spell spell{burning(3, "kept"), {}};
        spell.onHit.as<Burn>()->seconds = 4;
        const Burn* burn = spell.onHit.as<Burn>();
        History edit(spell);
        IQ_VERIFY_OK(edit["onHit"].setContentType(&typeOf<Freeze>()));
        QCOMPARE(spell.onHit.as<Freeze>()->seconds, 4.0F);
        IQ_VERIFY_OK(edit.undo());
        QCOMPARE(spell.onHit.as<Burn>(), burn);
        IQ_COMPARE_TEXT(burn->unreflected, "kept");
    }

    void aHandleTakesAndGivesCppValues()
    {
        Spell spell;
        History edit(spell);
        IQ_VERIFY_OK(edit["onHit"].setValue(Freeze()));
        QVERIFY(spell.onHit.as<Freeze>());
        IQ_VERIFY_OK(edit["onHit"].setValue(burning(6)));
        QCOMPARE(edit["onHit"].value<InstancedStruct>(), std::optional(burning(6)));
    }
};

IQ_TEST_CLASS(InstancedStructTest);
#include "instancedstructtest.moc"
