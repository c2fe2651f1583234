#include "support/bench.h"
#include "widgetspy.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QRubberBand>
#include <QSignalSpy>
#include <QSpinBox>
#include <QToolBar>

namespace {

/// A running window, and a spy beside it.
struct Scene
{
    Scene()
    {
        auto* column = new QVBoxLayout(&window);
        column->addWidget(button);
        column->addWidget(spinBox);
        window.show();
        spy.show();
    }

    inspeqt::Inspector& panel() const { return *spy.findChild<inspeqt::Inspector*>(); }
    void trigger(const QString& name) const
    {
        for (QAction* action : spy.findChild<QToolBar*>()->actions()) {
            if (action->iconText() == name)
                action->trigger();
        }
    }
    QPoint centerOf(const QWidget* widget) const { return widget->geometry().center(); }
    void click(const QWidget* widget, Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::mouseClick(window.windowHandle(), Qt::LeftButton, modifiers, centerOf(widget));
    }

    QWidget window;
    QPushButton* button = new QPushButton(u"Run"_s);
    QSpinBox* spinBox = new QSpinBox;
    WidgetSpy spy;
};

} // namespace

class SpyTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aPickedButtonIsEditedAndNotPressed()
    {
        Scene scene;
        const QSignalSpy presses(scene.button, &QPushButton::pressed);
        scene.trigger(u"Pick"_s);
        scene.click(scene.button);
        QCOMPARE(scene.spy.selection(), QWidgetList{scene.button});
        QCOMPARE(presses.count(), 0);

        scene.spy.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&scene.spy));
        QVERIFY(scene.panel().editProperty("text"));
        Bench::type(u"Stop"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(scene.button->text(), u"Stop"_s);
        scene.trigger(u"Undo"_s);
        QCOMPARE(scene.button->text(), u"Run"_s);

        scene.click(scene.button);
        QCOMPARE(presses.count(), 1);
    }

    void shiftPicksSeveralAndParentGoesUp()
    {
        Scene scene;
        scene.button->setEnabled(false);
        scene.trigger(u"Pick"_s);
        scene.click(scene.button, Qt::ShiftModifier);
        scene.click(scene.spinBox, Qt::ShiftModifier);
        QCOMPARE(scene.spy.selection(), QWidgetList({scene.button, scene.spinBox}));
        scene.trigger(u"Parent"_s);
        QCOMPARE(scene.spy.selection(), QWidgetList{&scene.window});
    }

    void escapeEndsPickingAndLeavesNoMark()
    {
        Scene scene;
        scene.trigger(u"Pick"_s);
        for (const QWidget* widget : QWidgetList{scene.button, scene.spinBox})
            QTest::mouseMove(scene.window.windowHandle(), scene.centerOf(widget));
        QTRY_VERIFY(scene.window.findChild<QRubberBand*>());
        QCOMPARE(scene.window.findChild<QRubberBand*>()->geometry(), scene.spinBox->geometry());
        QTest::keyClick(&scene.window, Qt::Key_Escape);
        QVERIFY(!scene.window.findChild<QRubberBand*>());
        scene.click(scene.button);
        QCOMPARE(scene.spy.selection(), QWidgetList());
    }
};

IQ_TEST_CLASS(SpyTest);

#include "spytest.moc"
