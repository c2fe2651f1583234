#include "support/bench.h"
#include "support/types/inputsubjects.h"

#include <QClipboard>

using namespace inspeqt;
using namespace input;

namespace {

void copy(Bench& bench, std::string_view path)
{
    bench.click(bench.labelPoint(path));
    Bench::key(Qt::Key_C, Qt::ControlModifier);
}

void paste(Bench& bench, std::string_view path)
{
    bench.click(bench.labelPoint(path));
    Bench::key(Qt::Key_V, Qt::ControlModifier);
}

void paste(Bench& bench, std::string_view path, const QString& text)
{
    QGuiApplication::clipboard()->setText(text);
    paste(bench, path);
}

QString hexOf(Bench& bench, std::string_view path)
{
    const QString text =
        bench.panel.editProperty(path) && Bench::field() ? Bench::field()->text() : QString();
    Bench::key(Qt::Key_Escape);
    return text;
}

} // namespace

class PasteTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aColorIsTheSameInEveryType_data()
    {
        QTest::addColumn<QString>("hex");
        QTest::newRow("orange") << u"#FF8000"_s;
        QTest::newRow("red") << u"#FF0000"_s;
        QTest::newRow("near black") << u"#010001"_s;
    }
    void aColorIsTheSameInEveryType()
    {
        QFETCH(const QString, hex);
        Paints paints;
        Bench bench(paints);
        for (const char* from : {"reals", "bytes", "words", "qt"}) {
            bench.enter(from, hex);
            copy(bench, from);
            paints = {};
            for (const char* to : {"reals", "bytes", "words", "qt", "maybe"}) {
                paste(bench, to);
                QCOMPARE(hexOf(bench, to), hex);
            }
            QVERIFY(paints.reals.r <= 1);
        }
    }

    void aColorIsCopiedExactlyWithinItsType()
    {
        Paints paints;
        paints.reals = {40, 0.123456F, 255, 0.3F};
        Bench bench(paints);
        copy(bench, "reals");
        paste(bench, "maybe");
        QCOMPARE(paints.maybe, paints.reals);
    }

    void aColorFromElsewhereIsRead_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("hexadecimal") << u"#00FF00"_s;
        QTest::newRow("name") << u"lime"_s;
        QTest::newRow("bytes") << u"(B=0,G=255,R=0,A=255)"_s;
        QTest::newRow("reals") << u"(R=0.000000,G=1.000000,B=0.000000,A=1.000000)"_s;
    }
    void aColorFromElsewhereIsRead()
    {
        QFETCH(const QString, text);
        Paints paints;
        Bench bench(paints);
        for (const char* path : {"reals", "bytes", "qt"})
            paste(bench, path, text);
        QCOMPARE(paints.reals, Reals({0, 1, 0, 1}));
        QCOMPARE(paints.bytes, Bytes({0, 255, 0, 255}));
        QCOMPARE(paints.qt, QColor(0, 255, 0));
    }

    void theValueTextOfAColorIsThatColorInEveryType()
    {
        Paints paints;
        Bench bench(paints);
        for (const QString& hex : {u"#C86432"_s, u"#FF0000"_s}) {
            for (const char* from : {"reals", "bytes", "words"}) {
                bench.enter(from, hex);
                const QString text = QString::fromStdString(bench.panel.handle(from).text());
                paints = {};
                for (const char* to : {"reals", "bytes", "words", "qt"}) {
                    paste(bench, to, text);
                    QCOMPARE(hexOf(bench, to), hex);
                }
                paints = {};
            }
        }
    }

    void wholeNumbersAreBytesUnlessTheyLookLikeAnIntensity()
    {
        Paints paints;
        Bench bench(paints);
        paste(bench, "reals", u"(r=200,g=100,b=50)"_s);
        QCOMPARE(hexOf(bench, "reals"), u"#C86432"_s);
        paste(bench, "reals", u"(r=4,g=2,b=1)"_s);
        QCOMPARE(paints.reals, Reals({4, 2, 1, 1}));
        paste(bench, "reals", u"(r=40,g=20,b=0,a=1)"_s);
        QCOMPARE(paints.reals, Reals({40, 20, 0, 1}));
    }

    void colorsOfAnotherScaleInsideAValueAreRefused()
    {
        Paints paints;
        paints.byteList = {{255, 0, 0, 255}};
        Bench bench(paints);
        copy(bench, "byteList");
        paste(bench, "realList");
        QVERIFY(paints.realList.empty());
        QVERIFY(bench.error("realList").contains(u"color"_s));
    }

    void aRowTakesByPasteWhatItTakesByTyping_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("text");
        QTest::newRow("comma") << u"ratio"_s << u"0,5"_s;
        QTest::newRow("groups") << u"ratio"_s << u"1.234,5"_s;
        QTest::newRow("sum") << u"ratio"_s << u"+=2*3"_s;
        QTest::newRow("unit") << u"length"_s << u"1m + 20cm"_s;
        QTest::newRow("shown unit") << u"angle"_s << u"90"_s;
        QTest::newRow("optional") << u"limit"_s << u"0,25"_s;
        QTest::newRow("label") << u"body"_s << u"On the move"_s;
        QTest::newRow("flags") << u"mask"_s << u"low | high"_s;
        QTest::newRow("bytes") << u"data"_s << u"0a ff"_s;
    }
    void aRowTakesByPasteWhatItTakesByTyping()
    {
        QFETCH(const QString, path);
        QFETCH(const QString, text);
        Entry entry;
        Bench bench(entry);
        bench.panel.setLocale(QLocale(QLocale::German));
        bench.enter(path.toStdString(), text);
        QCOMPARE(bench.stack().count(), 1);
        const std::string typed = bench.panel.handle({}).text();
        bench.stack().undo();
        paste(bench, path.toStdString(), text + u'\n');
        IQ_COMPARE_TEXT(bench.panel.handle({}).text(), typed);
    }

    void aCopiedRowKeepsItsValueWhateverUnitIsShown()
    {
        Entry entry;
        entry.angle = 1.25;
        Bench bench(entry);
        copy(bench, "angle");
        entry.angle = 0;
        paste(bench, "angle");
        QCOMPARE(entry.angle, 1.25);
    }

    void thePanelGivesOnlyWhatItsListsOffer_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("text");
        QTest::newRow("hidden") << u"body"_s << u"Count"_s;
        QTest::newRow("number") << u"body"_s << u"9"_s;
        QTest::newRow("hidden flag") << u"mask"_s << u"Low|Inner"_s;
        QTest::newRow("unnamed flag") << u"mask"_s << u"9"_s;
        QTest::newRow("option") << u"address.city"_s << u"Oslo"_s;
        QTest::newRow("member") << u"address"_s << u"(body=Count)"_s;
        QTest::newRow("member's option") << u"address"_s << u"(city=Rome)"_s;
        QTest::newRow("dependent option") << u"address"_s << u"(country=Italy,city=Oslo)"_s;
        QTest::newRow("element") << u"bodies"_s << u"(Still,9)"_s;
        QTest::newRow("key") << u"counts"_s << u"((Count,1))"_s;
    }
    void thePanelGivesOnlyWhatItsListsOffer()
    {
        QFETCH(const QString, path);
        QFETCH(const QString, text);
        Entry entry;
        Bench bench(entry);
        const std::string before = bench.panel.handle({}).text();
        paste(bench, path.toStdString(), text);
        const QString error = bench.error(path.toStdString());
        QVERIFY2(error.contains(u"not one of the choices"_s), qPrintable(error));
        if (!text.startsWith(u'('))
            bench.enter(path.toStdString(), text);
        IQ_COMPARE_TEXT(bench.panel.handle({}).text(), before);
        QCOMPARE(entry.bodiesSet + bench.stack().count(), 0);
        IQ_VERIFY_OK(bench.panel.handle(path.toStdString()).setText(text.toStdString()));
    }

    void aPasteMayBringAnOptionWithWhatOffersIt()
    {
        Entry entry;
        Bench bench(entry);
        paste(bench, "address", u"(country=Italy,city=Rome)"_s);
        IQ_COMPARE_TEXT(entry.address.city, "Rome");
        QCOMPARE(bench.stack().count(), 1);
    }

    void aPasteMayRepeatWhatIsNotOffered()
    {
        Entry entry;
        entry.address = {"France", "Oslo", Body::Count};
        Bench bench(entry);
        paste(bench, "address", u"(country=Norway,city=Oslo,body=Count)"_s);
        IQ_COMPARE_TEXT(entry.address.country, "Norway");
    }

    void aNewEntryGetsNoHiddenKey()
    {
        Entry entry;
        entry.counts = {{Body::Still, 1}, {Body::Moving, 2}};
        Bench bench(entry);
        bench.click(bench.buttonPoint("counts"));
        QCOMPARE(entry.counts.size(), 2);
    }
};

IQ_TEST_CLASS(PasteTest);

#include "pastetest.moc"
