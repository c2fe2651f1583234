#include "reflection/formats/jsonchecks.h"

#include <inspeqt/listing.h>

using namespace inspeqt;
using namespace files;

class ListingTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void eachLineHoldsWhatItsPathGives()
    {
        Containers containers;
        containers.named = {{"a\tb", 1}};
        containers.numbered = {{-4, "d"}};
        containers.cells = {{{1, 2}, 3}};
        containers.ids = {7};
        std::string text;
        IQ_VERIFY_OK(appendListing(text, &containers));

        const EditSession session({Target::borrow(containers)});
        const QList<QByteArray> lines = QByteArray::fromStdString(text).chopped(1).split('\n');
        QCOMPARE(lines.size(), 10);
        for (const QByteArray& line : lines) {
            const QList<QByteArray> cells = line.split('\t');
            QCOMPARE(cells.size(), 2);
            IQ_COMPARE_TEXT(session.handle(cells[0].toStdString()).text(), cells[1].toStdString());
        }
        Target::forget(containers);
    }

    void escapesWhatWouldBreakALine()
    {
        const Item item{"a\\b\tc\r\n", 1};
        std::string text;
        IQ_VERIFY_OK(appendListing(text, &item));
        IQ_COMPARE_TEXT(text, "name\ta\\\\b\\tc\\r\\n\ncount\t1\n");
    }

    void aSharedPointeeIsListedOnce()
    {
        Store store;
        store.second = store.first = std::make_shared<Item>(Item{"a", 1});
        std::string text;
        IQ_VERIFY_OK(appendListing(text, &store));
        IQ_VERIFY_HOLDS(text, "first.name\ta\nfirst.count\t1\nsecond\t&first\n");
    }

    void aGetterThatThrowsCostsOnlyItsProperty()
    {
        Gauge gauge;
        gauge.isBroken = true;
        std::string text;
        IQ_COMPARE_TEXT(appendListing(text, &gauge).message(), "limit: the gauge is broken");
        IQ_COMPARE_TEXT(text, "amount\t101\nserial\t0\n");
    }
};

IQ_TEST_CLASS(ListingTest);
#include "listingtest.moc"
