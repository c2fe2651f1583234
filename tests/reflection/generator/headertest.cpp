// The headers in headers/ went through inspeqt-gen and the compiler. This reads the result.

#include "reflection/generator/headers/accessors.h"
#include "reflection/generator/headers/bases.h"
#include "reflection/generator/headers/conditions.h"
#include "reflection/generator/headers/qobject.h"
#include "support/testsuite.h"

#ifndef Q_MOC_RUN // moc cannot read all of it
#include "reflection/generator/headers/heads.h"
#include "reflection/generator/headers/syntax.h"
#endif

#include <inspeqt/reflection.h>

using namespace inspeqt;

namespace {

std::string namesIn(const Type& type)
{
    std::string names;
    for (const Property& property : type.properties())
        names += property.name() + ' ';
    for (const Enumerator& enumerator : type.enumerators())
        names += enumerator.name + '=' + std::to_string(enumerator.value) + ' ';
    return names.substr(0, names.size() - 1);
}

template <class T>
const Property& propertyOf(std::string_view name)
{
    const Property* property = typeOf<T>().findProperty(name);
    if (!property)
        qFatal("There is no property %s", std::string(name).c_str());
    return *property;
}

template <class T, class Owner>
std::optional<T> read(Owner& owner, std::string_view name)
{
    T value{};
    if (!propertyOf<Owner>(name).getValueInContainer(&owner, value))
        return std::nullopt;
    return value;
}

template <class T, class Owner>
bool write(Owner& owner, std::string_view name, const T& value)
{
    return propertyOf<Owner>(name).setValueInContainer(&owner, value);
}

std::string_view toolTip(std::string_view name)
{
    return propertyOf<syntax::Documented>(name).metadata().value("ToolTip");
}

} // namespace

class HeaderTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void registersWithNoProblem() { QVERIFY(detail::registrationProblems().empty()); }

    void findsWhatIsAnnotatedAndNothingElse()
    {
        IQ_COMPARE_TEXT(namesIn(typeOf<syntax::Busy>()),
                        "big table first second third pointer grid old deduced MAX_NAME callback "
                        "handler fixed trailing hidden");
        IQ_COMPARE_TEXT(typeOf<syntax::Busy>().displayName(), "Busy class");
    }

    void givesEachDeclaratorItsOwnTypeAndAddress()
    {
        using syntax::Busy;
        Busy busy;
        QCOMPARE(propertyOf<Busy>("third").containerPtrToValuePtr<int>(&busy), &busy.third);
        QCOMPARE(propertyOf<Busy>("pointer").containerPtrToValuePtr<int*>(&busy), &busy.pointer);
        QCOMPARE(propertyOf<Busy>("grid").containerPtrToValuePtr<float[3]>(&busy, 1),
                 &busy.grid[1]);
        QCOMPARE(read<double>(busy, "deduced"), 2.5);
        QCOMPARE(read<int>(busy, "hidden"), 3);
    }

    void leavesCommentsOutOfSpecifiers()
    {
        const Metadata& metadata = propertyOf<syntax::Busy>("trailing").metadata();
        QCOMPARE(metadata.entries().size(), 2U);
        IQ_COMPARE_TEXT(metadata.value("Units"), "cm");
    }

    void constMembersAreNotWritable()
    {
        syntax::Busy busy;
        QCOMPARE(read<int>(busy, "fixed"), 9);
        QVERIFY(!write(busy, "fixed", 1));
        QVERIFY(!propertyOf<syntax::Bits>("version").isWritable());
    }

    void bitFieldsLeaveTheirNeighboursAlone()
    {
        syntax::Bits bits;
        QVERIFY(write(bits, "high", 31U));
        QCOMPARE(read<unsigned>(bits, "high"), 31U);
        QCOMPARE(read<unsigned>(bits, "low"), 5U);
        QCOMPARE(read<bool>(bits, "on"), true);
        QCOMPARE(read<int>(bits, "delta"), -2);
    }

    void membersOfAnAnonymousUnionBelongToTheClass()
    {
        syntax::Overlay overlay;
        QVERIFY(write(overlay, "red", 0.5F));
        QCOMPARE(overlay.red, 0.5F);
    }

    void namesTypesByTheirScopes()
    {
        IQ_COMPARE_TEXT(typeOf<syntax::Outer::Later>().name(), "syntax::Outer::Later");
        IQ_COMPARE_TEXT(typeOf<syntax::deep::Versioned>().name(), "syntax::deep::Versioned");
        IQ_COMPARE_TEXT(typeOf<SyntaxEndpoint>().name(), "SyntaxEndpoint");
        IQ_COMPARE_TEXT(typeOf<SyntaxLevel>().name(), "SyntaxLevel");
    }

    void reachesPrivateAndHiddenNestedTypes()
    {
        using syntax::Outer;
        IQ_COMPARE_TEXT(namesIn(typeOf<Outer>()), "Mode side secrets");
        IQ_COMPARE_TEXT(namesIn(*propertyOf<Outer>("secrets").elementType()), "code");
        IQ_COMPARE_TEXT(namesIn(propertyOf<Outer>("Mode").type()), "Slow=0 Fast=1");
    }

    void readsEnumerators()
    {
        const Type& wide = typeOf<syntax::Wide>();
        IQ_COMPARE_TEXT(namesIn(wide), "None=0 Summed=2 Old=4 Top=-9223372036854775808");
        QVERIFY(wide.isFlags());
        QVERIFY(wide.enumerators()[0].metadata.flag("Hidden"));
        IQ_COMPARE_TEXT(wide.enumerators()[1].displayName(), "One, plus one");
    }

    void docCommentsAreToolTips()
    {
        IQ_COMPARE_TEXT(typeOf<syntax::Documented>().metadata().value("ToolTip"),
                        "A lamp's settings.");
        IQ_COMPARE_TEXT(toolTip("lines"), "Two lines are joined.\n\n- an item\n- another");
        IQ_COMPARE_TEXT(toolTip("block"), "A block.");
        IQ_COMPARE_TEXT(toolTip("below"), "Below the annotation.");
        IQ_COMPARE_TEXT(toolTip("trailing"), "After it, at length.");
        IQ_COMPARE_TEXT(toolTip("x"), "Across.");
        IQ_COMPARE_TEXT(toolTip("y"), "Down.");
        IQ_COMPARE_TEXT(toolTip("stated"), "This.");
    }

    void docCommentsStayWithTheirOwnDeclaration()
    {
        IQ_COMPARE_TEXT(toolTip("bare"), "");
        IQ_COMPARE_TEXT(toolTip("plain"), "");
        std::string tips;
        for (const Enumerator& season : typeOf<syntax::Season>().enumerators())
            tips.append(season.metadata.value("ToolTip")).append("|");
        IQ_COMPARE_TEXT(tips, "Before.|After the comma.||With no comma.|");
    }

    void textSurvivesGeneratedCode()
    {
        IQ_COMPARE_TEXT(toolTip("hostile"),
                        "\"Quotes\", a \\ backslash, <b>tags</b>, %s, */ and Größe 日本");
        IQ_COMPARE_TEXT(propertyOf<syntax::Documented>("hostile").displayName(), "a\"b\\c\n\");//");
    }

    void followsTheCompilersBranches()
    {
        using conditions::Members;
        IQ_COMPARE_TEXT(namesIn(typeOf<Members>()), "right present precise limited last");
        QVERIFY(propertyOf<Members>("precise").type() == typeOf<double>());
        QCOMPARE(propertyOf<Members>("limited").metadata().number("ClampMax"), 2.0);
        IQ_COMPARE_TEXT(namesIn(typeOf<conditions::Backend>()), "Software=0 Vulkan=1");
        IQ_COMPARE_TEXT(namesIn(typeOf<conditions::Either>()), "on");
        QVERIFY(!findType("conditions::Absent"));
    }

    void findsBasesAsTheClassNamesThem()
    {
        IQ_COMPARE_TEXT(namesIn(typeOf<bases::inner::Both>()), "id sides own");
        IQ_COMPARE_TEXT(namesIn(typeOf<bases::inner::Shape>()), "sides");
        IQ_COMPARE_TEXT(namesIn(typeOf<bases::Host::Wheel>()), "part sides id");
        IQ_COMPARE_TEXT(namesIn(typeOf<bases::Guest::Extra>()), "option");
    }

    void readsThroughSecondAndVirtualBases()
    {
        bases::inner::Both both;
        QCOMPARE(read<int>(both, "sides"), 3);
        bases::Diamond diamond;
        IQ_COMPARE_TEXT(namesIn(typeOf<bases::Diamond>()), "id top bottom");
        QCOMPARE(propertyOf<bases::Diamond>("id").containerPtrToValuePtr<int>(&diamond),
                 &diamond.id);
    }

    void leavesOutBasesThatAreNotPublic() { QVERIFY(typeOf<bases::Private>().bases().empty()); }

    void seesThroughAClassWithNoAnnotation()
    {
        IQ_COMPARE_TEXT(namesIn(typeOf<bases::Leaf>()), "sides leaf");
        IQ_COMPARE_TEXT(namesIn(typeOf<bases::Curious>()), "id");
        IQ_COMPARE_TEXT(namesIn(typeOf<bases::Twice>()), "twice");
    }

    void readsADeclarationThatEachBranchBegins()
    {
        IQ_COMPARE_TEXT(namesIn(typeOf<heads::BraceInside>()), "right early own present");
        IQ_COMPARE_TEXT(typeOf<heads::BraceInside>().metadata().value("DisplayName"), "On");
        IQ_COMPARE_TEXT(namesIn(typeOf<heads::BraceAfter>()), "left precise");
        IQ_COMPARE_TEXT(namesIn(typeOf<heads::BraceAfter::Mode>()), "Slow=0 Fast=1");
        QVERIFY(typeOf<heads::BraceAfter>().findFunction("twice"));
        IQ_COMPARE_TEXT(namesIn(typeOf<heads::Nested>()), "right own");
    }

    void readsDeclaratorsWithCallingConventions()
    {
        IQ_COMPARE_TEXT(namesIn(typeOf<heads::Hooks>()), "hook makers method");
        QVERIFY(typeOf<heads::Hooks>().findFunction("add"));
    }

    void goesThroughAccessors()
    {
        accessors::Gauge gauge;
        QCOMPARE(read<float>(gauge, "amount"), 101.0F);
        QVERIFY(write(gauge, "amount", 105.0F));
        QCOMPARE(gauge.amount, 5.0F);
        QCOMPARE(read<bool>(gauge, "bLit"), true);
    }

    void callsPrivateAccessorsByName()
    {
        accessors::Gauge gauge;
        QVERIFY(write(gauge, "level", 57));
        QVERIFY(!write(gauge, "level", 100));
        QCOMPARE(read<int>(gauge, "level"), 50);
    }

    void choosesAmongOverloads()
    {
        accessors::Gauge gauge;
        QVERIFY(write(gauge, "marks", std::vector{7}));
        QCOMPARE(read<std::vector<int>>(gauge, "marks"), std::vector{7});
        QCOMPARE(gauge.mutableReads, 0);
        QVERIFY(write(gauge, "gain", 0.5));
        QCOMPARE(gauge.gain(), 0.5);
    }

    void inheritsAccessorsButPrefersItsOwn()
    {
        accessors::Gauge gauge;
        QCOMPARE(read<int>(gauge, "depth"), 77);
        QVERIFY(write(gauge, "depth", 8));
        QCOMPARE(gauge.lastDepth, 8);
        QCOMPARE(read<int>(gauge, "size"), 4);
    }

    void aGetterIsAPropertyWithNoField()
    {
        accessors::Gauge gauge;
        QCOMPARE(read<float>(gauge, "doubled"), 2.0F);
        QVERIFY(!propertyOf<accessors::Gauge>("doubled").isWritable());
        QVERIFY(write(gauge, "title", std::string("new")));
        IQ_COMPARE_TEXT(gauge.getTitle(), "new");
    }

    void bindsHooks()
    {
        accessors::Gauge gauge;
        const EditSession session({Target::borrow(gauge)});
        PropertyHandle unit = session.handle("unit");
        IQ_VERIFY_FAILS(unit.setText("psi"), "not metric");
        IQ_VERIFY_OK(unit.setText("bar"));
        QCOMPARE(gauge.changes, 1);
        QCOMPARE(unit.options(), (std::vector<std::string>{"bar", "Pa"}));
    }

    void sharesAHeaderWithMoc()
    {
        Thermostat thermostat;
        QCOMPARE(read<int>(thermostat, "target"), 20);
        QVERIFY(propertyOf<Thermostat>("room").type().kind() == TypeKind::String);
        IQ_COMPARE_TEXT(namesIn(typeOf<Thermostat::Mode>()), "Heat=0 Cool=1");
    }
};

IQ_TEST_CLASS(HeaderTest);
#include "headertest.moc"
