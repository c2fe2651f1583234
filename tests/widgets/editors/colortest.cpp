#include "support/bench.h"
#include "support/types/richsubjects.h"

using namespace rich;

namespace {

void openPicker(Bench& bench, std::string_view path)
{
    bench.click(bench.valuePoint(path, 0.15));
    QVERIFY(QApplication::activePopupWidget());
}

/// A control of the open picker, as a screen reader would find it.
QWidget* control(const QString& name)
{
    const QWidget* picker = QApplication::activePopupWidget();
    for (QWidget* child : picker ? picker->findChildren<QWidget*>() : QList<QWidget*>()) {
        const bool isNamed = child->accessibleName() == name || child->property("text") == name;
        if (isNamed && child->isVisible())
            return child;
    }
    return nullptr;
}

/// `x` and `y` go from 0 to 1 across the control.
void clickControl(const QString& name, double x = 0.5, double y = 0.5)
{
    QWidget* widget = control(name);
    QVERIFY2(widget, qPrintable(name));
    QTest::mouseClick(
        widget, Qt::LeftButton, {},
        {1 + qRound(x * (widget->width() - 2)), 1 + qRound(y * (widget->height() - 2))});
    QCoreApplication::processEvents();
}

void previewRed()
{
    clickControl(u"Hue"_s, 0);
    clickControl(u"Saturation and value"_s, 1, 0);
}

} // namespace

class ColorTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void escapeAndCancelRestoreTheExactColor()
    {
        Prop prop;
        Bench bench(prop);
        openPicker(bench, "color");
        Bench::key(Qt::Key_Escape);
        for (const bool byKey : {true, false}) {
            QCOMPARE(prop.color, Prop().color);
            openPicker(bench, "color");
            previewRed();
            QCOMPARE(prop.color, Color({1, 0, 0, 0.5F}));
            byKey ? Bench::key(Qt::Key_Escape) : clickControl(u"Cancel"_s);
            QVERIFY(!QApplication::activePopupWidget());
        }
        QCOMPARE(prop.color, Prop().color);
        QCOMPARE(bench.stack().count(), 0);
    }

    void aWholeVisitToThePickerIsOneStep()
    {
        Prop prop;
        Bench bench(prop);
        openPicker(bench, "color");
        previewRed();
        clickControl(u"Alpha"_s, 1);
        clickControl(u"OK"_s);
        QCOMPARE(prop.color, Color({1, 0, 0, 1}));
        QCOMPARE(bench.stack().count(), 1);
        bench.stack().undo();
        QCOMPARE(prop.color, Prop().color);
    }

    void goingBackToTheOriginalLeavesNoStep()
    {
        Prop prop;
        Bench bench(prop);
        openPicker(bench, "color");
        previewRed();
        clickControl(u"Go back to the original color"_s);
        clickControl(u"OK"_s);
        QCOMPARE(prop.color, Prop().color);
        QCOMPARE(bench.stack().count(), 0);
    }

    void alphaAloneLeavesEachObjectItsTint()
    {
        Prop a;
        Prop b;
        b.color = {7.7F, -0.1F, 0.123456F, 1};
        Bench bench(a, b);
        openPicker(bench, "color");
        clickControl(u"Alpha"_s, 0);
        clickControl(u"OK"_s);
        QCOMPARE(a.color, Color({0.2F, 0.4F, 0.6F, 0}));
        QCOMPARE(b.color, Color({7.7F, -0.1F, 0.123456F, 0}));
    }

    void anHdrColorKeepsItsIntensityAndItsHiddenAlpha()
    {
        Prop prop;
        Bench bench(prop);
        bench.enter("glow", u"#FF530000"_s);
        QCOMPARE(prop.glow, Color({4, 1.3F, 0, 0.25F}));
        openPicker(bench, "glow");
        QVERIFY(!control(u"Alpha"_s));
        previewRed();
        Bench::key(Qt::Key_Return);
        QCOMPARE(prop.glow, Color({4, 0, 0, 0.25F}));
    }

    void theFieldTakesHexAndNames()
    {
        Prop prop;
        Bench bench(prop);
        bench.enter("pixel", u"102030"_s);
        QCOMPARE(prop.pixel, Pixel({0x30, 0x20, 0x10}));
        bench.enter("pixel", u" #f80 "_s);
        QCOMPARE(prop.pixel, Pixel({0, 0x88, 0xFF}));
        bench.enter("color", u"Blue"_s);
        QCOMPARE(prop.color, Color({0, 0, 1, 0.5F}));
        bench.enter("tint", u"#FFFFFF00"_s);
        QCOMPARE(prop.tint, Color({1, 1, 1, 0}));
    }

    void textThatIsNoColorStaysForCorrection()
    {
        Prop prop;
        Bench bench(prop);
        bench.enter("color", u"#12345"_s);
        QVERIFY(Bench::field());
        QCOMPARE(Bench::field()->text(), u"#12345"_s);
        QVERIFY(bench.error("color").contains(u"not a color"_s));
        QCOMPARE(prop.color, Prop().color);
    }

    void thePickerWorksByKeyboard()
    {
        Prop prop;
        Bench bench(prop);
        QVERIFY(bench.panel.editProperty("color"));
        Bench::key(Qt::Key_Backtab, Qt::ShiftModifier);
        Bench::key(Qt::Key_Space);
        Bench::key(Qt::Key_Up, Qt::ShiftModifier);
        QCOMPARE(prop.color.b, 0.7F);
        for (int i = 0; i < 4; ++i)
            Bench::key(Qt::Key_Tab);
        Bench::type(u"#00FF00"_s);
        Bench::key(Qt::Key_Return);
        QVERIFY(!QApplication::activePopupWidget());
        QCOMPARE(prop.color, Color({0, 1, 0, 0.5F}));
        QCOMPARE(bench.stack().count(), 1);
    }

    void aPickerWhoseObjectDiesWritesNothing()
    {
        auto prop = std::make_shared<Prop>();
        Bench bench;
        bench.panel.setObject(prop);
        openPicker(bench, "color");
        previewRed();
        prop.reset();
        clickControl(u"Alpha"_s, 1);
        if (control(u"OK"_s))
            clickControl(u"OK"_s);
        QVERIFY(!QApplication::activePopupWidget());
        QCOMPARE(bench.stack().count(), 0);
    }

    void aColorInAVariantIsEditedToo()
    {
        Sign sign;
        Bench bench(sign);
        bench.enter("paint", u"lime"_s);
        QCOMPARE(std::get<Color>(sign.paint), Color({0, 1, 0, 1}));
    }

    void withoutPreviewsThePickerWritesAtTheEnd()
    {
        Sign sign;
        Bench bench(sign);
        openPicker(bench, "costly");
        previewRed();
        QCOMPARE(sign.costly, Color());
        clickControl(u"OK"_s);
        QCOMPARE(sign.costly, Color({1, 0, 0, 1}));
    }

    void aReadOnlyColorOpensNoPicker()
    {
        Prop prop;
        Bench bench(prop);
        bench.panel.setReadOnly(true);
        bench.click(bench.valuePoint("color", 0.15));
        QVERIFY(!QApplication::activePopupWidget());
    }
};

IQ_TEST_CLASS(ColorTest);
#include "colortest.moc"
