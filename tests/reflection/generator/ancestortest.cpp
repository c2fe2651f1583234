// Classes that derive from reflected ones by way of others, which nothing has reflected.

#include "reflection/generator/headers/heroes.h"
#include "support/testsuite.h"

#include <inspeqt/editsession.h>
#include <inspeqt/function.h>
#include <inspeqt/typebuilder.h>

using namespace inspeqt;
using namespace ancestors;

namespace {

template <class T>
std::string textOf(T& object)
{
    return EditSession({Target::borrow(object)}).handle("").text();
}

} // namespace

class AncestorTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aClassHasWhatLiesBehindAnUnannotatedBase()
    {
        Hero hero;
        IQ_VERIFY_OK(EditSession({Target::borrow(hero)}).handle("health").setValue(60));
        QCOMPARE(hero.health, 60);
        IQ_VERIFY_OK(typeOf<Hero>().findFunction("heal")->call(&hero, 5));
        IQ_COMPARE_TEXT(textOf(hero), "(health=65,courage=1)");
    }

    void theWayMayBeVirtualATemplateOrAnAlias()
    {
        Duck duck;
        Label label;
        Aliased aliased;
        IQ_COMPARE_TEXT(textOf(duck), "(health=100)");
        IQ_COMPARE_TEXT(textOf(label), "(tag=7)");
        IQ_COMPARE_TEXT(textOf(aliased), "(tag=7)");
    }

    void aBaseThatNoCastReachesIsLeftOut()
    {
        QVERIFY(typeOf<Secret>().properties().empty());
        QVERIFY(typeOf<Both>().properties().empty());
    }

    void theAncestorMayBeRegisteredLater()
    {
        TypeBuilder<Late> late("Late");
        late.field("late", &Late::late);
        IQ_VERIFY_OK(late.registerType());
        Patient patient;
        IQ_COMPARE_TEXT(textOf(patient), "(late=3,own=0)");
    }

    void anObjectIsShownAsItsNearestReflectedClass()
    {
        struct Champion : Tagged, Hero
        {
        } champion;
        IQ_COMPARE_TEXT(textOf<Actor>(champion), "(health=100,courage=1)");
    }
};

IQ_TEST_CLASS(AncestorTest);
#include "ancestortest.moc"
