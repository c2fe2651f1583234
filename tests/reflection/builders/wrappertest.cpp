#include "support/history.h"
#include "support/types/effects.h"

using namespace core;
using namespace inspeqt;

namespace {

Result registerTicket()
{
    return registerWrapper<Ticket>("Ticket", &Ticket::number,
                                   [](std::uint32_t number) { return Ticket(number); });
}

} // namespace

class WrapperTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void initTestCase()
    {
        IQ_VERIFY_OK(registerTicket());
        IQ_VERIFY_OK(registerWrapper<Slug>(
            "Slug", [](const Slug& s) { return std::string(s.letters.begin(), s.letters.end()); },
            [](const std::string& text) { return Slug{{text.begin(), text.end()}}; },
            "MaxLength = 5"));
        IQ_VERIFY_OK(registerWrapper<Heading>("Heading", &Heading::offset,
                                              [](const Offset& to) { return Heading(to); }));
        IQ_VERIFY_OK(registerWrapper<Flank>(
            "Flank", [](Flank flank) { return flank.isPort ? Side::Port : Side::Starboard; },
            [](Side side) { return Flank{side == Side::Port}; }));
        TypeBuilder<Side> side("Side");
        side.enumerator("Port", Side::Port);
        side.enumerator("Starboard", Side::Starboard);
        IQ_VERIFY_OK(side.registerType());
    }

    void aTypedIdIsANumber()
    {
        Passenger passenger;
        History edit(passenger);
        QCOMPARE(typeOf<Ticket>().kind(), TypeKind::Integer);
        IQ_COMPARE_TEXT(edit["ticket"].text(), "7");
        IQ_VERIFY_OK(edit["ticket"].setText("500"));
        QCOMPARE(passenger.ticket.number(), 100U);
        IQ_VERIFY_OK(edit["ticket"].setValue(Ticket(3)));
        QVERIFY(edit["ticket"].value<Ticket>() == Ticket(3));
        IQ_VERIFY_OK(edit["ticket"].resetToDefault());
        QCOMPARE(passenger.ticket.number(), 7U);
    }

    void aConversionThatThrowsRefusesTheValue()
    {
        Passenger passenger;
        History edit(passenger);
        IQ_VERIFY_FAILS(edit["ticket"].setValue(13), "there is no ticket 13");
        QVERIFY(passenger.ticket.number() == 7 && edit.isSilent());
    }

    void wrappersAreKeysAndElements()
    {
        Passenger passenger;
        History edit(passenger);
        IQ_VERIFY_OK(edit["luggage"].setText("((2,\"hat\"),(1,\"bag\"))"));
        IQ_VERIFY_OK(edit["luggage"].renameKey("2", "4"));
        IQ_COMPARE_TEXT(edit["luggage[4]"].text(), "hat");
        QCOMPARE(passenger.luggage.at(Ticket(1)).letters.size(), 3U);
    }

    void theWrappersSpecifiersHold()
    {
        Passenger passenger;
        History edit(passenger);
        IQ_VERIFY_OK(edit["slug"].setText("five5"));
        IQ_VERIFY_FAILS(edit["slug"].setText("sixsix"), "slug");
    }

    void theOtherTypeMayBeRegisteredLater()
    {
        Passenger passenger;
        History edit(passenger);
        IQ_VERIFY_OK(edit["flank"].setText("Starboard"));
        QVERIFY(!passenger.flank.isPort);
    }

    void aWrappedStructIsConvertedOnce()
    {
        Passenger passenger;
        History edit(passenger);
        IQ_VERIFY_OK(edit["heading"].setText("(x=3,y=4)"));
        IQ_COMPARE_TEXT(edit["heading"].text(), "(x=0.6,y=0.8)");
    }

    void undoRestoresWhatTheConversionAltered()
    {
        Passenger passenger;
        passenger.heading = Heading({3, 4});
        History edit(passenger);
        IQ_VERIFY_OK(edit["heading.x"].setValue(0));
        IQ_COMPARE_TEXT(edit["heading"].text(), "(x=0,y=1)");
        IQ_VERIFY_OK(edit.undo());
        IQ_COMPARE_TEXT(edit["heading"].text(), "(x=0.6,y=0.8)");
    }

    void whatCannotBeWrappedIsRefused()
    {
        IQ_VERIFY_FAILS(registerTicket(), "already reflected");
        struct Bag
        {
            std::vector<int> items;
        };
        IQ_VERIFY_FAILS(registerWrapper<Bag>("Bag", &Bag::items,
                                             [](const std::vector<int>& all) { return Bag{all}; }),
                        "TypeTraits");
        QCOMPARE(typeOf<Bag>().kind(), TypeKind::Opaque);
    }
};

IQ_TEST_CLASS(WrapperTest);
#include "wrappertest.moc"
