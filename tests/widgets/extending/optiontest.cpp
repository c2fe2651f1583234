#include "widgets/extending/helpers.h"

#include <inspeqt/typebuilder.h>

#include <QClipboard>

using namespace extending;
using namespace inspeqt;

namespace {

void pasteOn(Bench& bench, std::string_view path, const QString& text)
{
    QGuiApplication::clipboard()->setText(text);
    bench.row(path);
    bench.view().setFocus();
    Bench::key(Qt::Key_V, Qt::ControlModifier);
}

} // namespace

class OptionTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aNumberIsChosenByItsLabelAndShowsItsIcon()
    {
        Port port;
        Bench bench(port);
        addIcons(bench.panel.editors());
        QCOMPARE(bench.text("rate"), u"Slow"_s);
        QVERIFY(!paintedIn(bench, "rate", Qt::red).isEmpty());
        QCOMPARE(bench.panel.handle("rate").options(),
                 (std::vector<std::string>{"9600", "115200"}));
        bench.click(bench.valuePoint("rate"));
        QCOMPARE(Bench::choices(), (QStringList{u"Slow"_s, u"Fast"_s}));
        QCOMPARE(Bench::choiceState(u"Slow"_s), Qt::Checked);
        QWidget& list = *QApplication::activePopupWidget();
        QVERIFY(!paintedIn(list, Qt::green, list.rect()).isEmpty());
        Bench::clickChoice(u"Fast"_s);
        QCOMPARE(port.rate, 115200);
        QVERIFY(!paintedIn(bench, "rate", Qt::green).isEmpty());
        bench.enter("rate", u"300"_s);
        QCOMPARE(port.rate, 115200);
        bench.enter("rate", u"9600"_s);
        QCOMPARE(port.rate, 9600);
    }

    void bareNumbersReadAsTheirRowDoesAndAreNotAskedForAtEachRefresh()
    {
        Port port;
        Bench bench;
        bench.dropModelTester();
        bench.select(port);
        const int asked = port.timesAsked;
        bench.panel.refresh();
        bench.panel.refresh();
        QCOMPARE(port.timesAsked, asked);
        bench.click(bench.valuePoint("timeout"));
        QCOMPARE(
            Bench::choices().front(),
            bench.panel.model()->index(2, 1, bench.panel.model()->index(0, 0)).data().toString());
        QCOMPARE(Bench::choiceState(Bench::choices().front()), Qt::Checked);
        Bench::clickChoice(Bench::choices().back());
        QCOMPARE(port.timeout, 2.0F);
    }

    void otherValuesMayBeTypedOrPasted()
    {
        Port port;
        Bench bench(port);
        QCOMPARE(bench.text("device"), u"Modem"_s);
        bench.enter("device", u"COM1"_s);
        QCOMPARE(port.device, "COM1");
        pasteOn(bench, "device", u"LPT"_s);
        QCOMPARE(port.device, "LPT");
        Bench::key(Qt::Key_F4);
        QCOMPARE(Bench::choices(), (QStringList{u"Modem"_s, u"COM20"_s}));
        Bench::clickChoice(u"Modem"_s);
        QCOMPARE(port.device, "COM10");

        bench.enter("gain", u"4*5"_s);
        QCOMPARE(port.gain, 9.0);
        bench.click(bench.buttonPoint("gain"));
        Bench::clickChoice(u"Faint"_s);
        QCOMPARE(port.gain, 1e-9);
    }

    void aProviderGivesLabelsAndMayAllowOthers()
    {
        Port port;
        Metadata more;
        Target target = Target::borrow(port);
        target.setMetadataProvider([&](const MetadataQuery& query) {
            if (query.path == "channel")
                return optionsMetadata({{1, "Left"}, {2, "Right"}}).withFallback(more);
            return Metadata();
        });
        Bench bench;
        bench.panel.setTargets({target});
        QCOMPARE(bench.text("channel"), u"Left"_s);
        bench.enter("channel", u"Right"_s);
        QCOMPARE(port.channel, 2);
        IQ_VERIFY_FAILS(bench.panel.handle("channel").setValue(5), "not one of the options");
        more = {{"AllowOtherValues", ""}};
        bench.enter("channel", u"5"_s);
        QCOMPARE(port.channel, 5);
        more = {{"PasswordField", ""}};
        port.channel = 1;
        QVERIFY(!bench.text("channel").contains(u"Left"));
    }

    void aSearchFindsALabelAndAMixedRowShowsNone()
    {
        std::array<Port, 2> ports;
        Bench bench(ports[0]);
        bench.panel.setSearchText(u"slow"_s);
        QTRY_VERIFY(!bench.panel.isSearching());
        QCOMPARE(bench.shownLabels(), (QStringList{u"Port"_s, u"Rate"_s}));
        bench.panel.setSearchText({});
        ports[1].rate = 115200;
        bench.select(ports[0], ports[1]);
        QCOMPARE(bench.text("rate"), u"Mixed"_s);
    }

    void packedOptionsKeepEveryByte()
    {
        struct Plain
        {
            std::string text;
        };
        PropertyOption odd(std::string("a:1\0b", 5), "3:x", "");
        odd.toolTip = "tip";
        TypeBuilder<Plain> builder("PlainWithOptions");
        builder.field("text", &Plain::text).options([odd](Plain&) { return packOptions({odd}); });
        IQ_VERIFY_OK(builder.registerType());
        Plain plain;
        const auto options = listOptions(EditSession({Target::borrow(plain)}).handle("text"));
        QCOMPARE(options.size(), 1U);
        QCOMPARE(options[0].value, odd.value);
        QCOMPARE(options[0].label + options[0].icon + options[0].toolTip, "3:xtip");
    }
};

IQ_TEST_CLASS(OptionTest);

#include "optiontest.moc"
