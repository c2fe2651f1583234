#include "support/bench.h"
#include "support/dropping.h"
#include "support/types/subjects.h"

#include <QMimeData>
#include <QPainter>
#include <QScrollBar>
#include <QSignalSpy>
#include <QSlider>
#include <QTranslator>

using namespace inspeqt;
using namespace subjects;

namespace {

QWidget* makeSlider(const EditorContext& context)
{
    auto* slider = new QSlider(Qt::Horizontal);
    const auto show = [=] {
        const QSignalBlocker blocker(slider);
        slider->setValue(context.handle().value<int>().value_or(0));
    };
    show();
    context.onRefresh(slider, show);
    QObject::connect(slider, &QSlider::valueChanged,
                     [=](int value) { context.report(context.handle().setValue(value)); });
    return slider;
}

class LampTranslator : public QTranslator
{
public:
    bool isEmpty() const override { return false; }
    QString translate(const char* context, const char* text, const char*, int) const override
    {
        static const QMap<QByteArray, QString> german = {{"Power", u"Leistung"_s},
                                                         {"Light", u"Licht"_s}};
        return qstrcmp(context, "subjects::Lamp") == 0 ? german.value(text) : QString();
    }
};

} // namespace

class HostTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void theMostParticularEditorWins()
    {
        Moody moody;
        Bench bench(moody);
        QString used;
        const auto named = [&](const QString& name) -> EditorFunction {
            return [&used, name](EditorCell& cell) {
                if (cell.handle().path() == "angle")
                    used = name;
            };
        };
        const auto winner = [&] {
            bench.panel.refresh();
            return used;
        };
        EditorRegistry& editors = bench.panel.editors();
        editors.addForKind(TypeKind::Integer, named(u"kind"_s));
        QCOMPARE(winner(), u"kind"_s);
        editors.addForType(typeOf<int>(), named(u"type"_s));
        QCOMPARE(winner(), u"type"_s);
        editors.addWhere([](const EditorContext&) { return true; }, named(u"condition"_s));
        QCOMPARE(winner(), u"condition"_s);
        editors.addNamed("Dial", named(u"name"_s));
        QCOMPARE(winner(), u"name"_s);
        editors.addForProperty(*typeOf<Moody>().findProperty("angle"), named(u"property"_s));
        editors.addForKind(TypeKind::Integer, named(u"newer kind"_s));
        QCOMPARE(winner(), u"property"_s);
        editors.addForProperty(*typeOf<Moody>().findProperty("angle"), named(u"newer"_s));
        QCOMPARE(winner(), u"newer"_s);
    }

    void anEditorForABaseServesDerivedClasses()
    {
        Choices choices;
        choices.shape = std::make_unique<Cuboid>();
        Bench bench(choices);
        bench.panel.editors().addForType(typeOf<Shape>(), [](EditorCell& cell) {
            cell.addField(cell.handle().member("height"));
        });
        bench.enter("shape", u"8"_s);
        QCOMPARE(choices.shape->height, 8.0F);
    }

    void severalFieldsShareOneRow()
    {
        Numbers n;
        Bench bench(n);
        bench.panel.editors().addForType(typeOf<Triple>(), [](EditorCell& cell) {
            for (const char* axis : {"x", "y", "z"})
                cell.addField(cell.handle().member(axis));
        });
        bench.click(bench.valuePoint("pos", 0.5));
        Bench::type(u"2"_s);
        Bench::key(Qt::Key_Tab);
        Bench::type(u"3"_s);
        Bench::key(Qt::Key_Return);
        QVERIFY((n.pos == Triple{0, 2, 3}));
    }

    void aWidgetLivesOnlyWhileItsRowIsInView()
    {
        Rig rig;
        rig.ids.assign(500, 5);
        Bench bench(rig);
        bench.panel.editors().addForType(typeOf<int>(),
                                         [](EditorCell& cell) { cell.addWidget(makeSlider); });
        QVERIFY(bench.panel.showProperty("ids[0]"));
        QVERIFY(bench.panel.showProperty("ids[499]"));
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QVERIFY(bench.panel.findChildren<QSlider*>().size() < 50);
        auto* slider =
            qobject_cast<QSlider*>(bench.view().viewport()->childAt(bench.valuePoint("ids[499]")));
        QVERIFY(slider);
        QTest::keyClick(slider, Qt::Key_Right);
        QCOMPARE(rig.ids.back(), 6);
        bench.stack().undo();
        QCOMPARE(slider->value(), 5);
    }

    void aWidgetTakesTheWheelOnlyWithTheFocusAndJoinsTheTabOrder()
    {
        Form form;
        Bench bench(form);
        bench.panel.editors().addForProperty(*typeOf<Form>().findProperty("x"),
                                             [](EditorCell& cell) { cell.addWidget(makeSlider); });
        QWidget* slider = bench.view().viewport()->childAt(bench.valuePoint("x"));
        const auto turnWheel = [slider] {
            QWheelEvent wheel({5, 5}, slider->mapToGlobal(QPoint(5, 5)), {}, {0, 120}, {}, {},
                              Qt::NoScrollPhase, false);
            QCoreApplication::sendEvent(slider, &wheel);
        };
        turnWheel();
        QCOMPARE(form.x, 1);
        QVERIFY(bench.panel.editProperty("x"));
        turnWheel();
        QVERIFY(form.x > 1);
        Bench::key(Qt::Key_Tab);
        IQ_COMPARE_TEXT(bench.panel.currentProperty(), "z");
        Bench::key(Qt::Key_Backtab, Qt::ShiftModifier);
        QVERIFY(slider->hasFocus());
    }

    void flushingTellsOfAWidgetsRefusal()
    {
        Numbers n;
        Bench bench(n);
        bench.panel.editors().addForProperty(
            *typeOf<Numbers>().findProperty("rate"), [](EditorCell& cell) {
                cell.addWidget([](const EditorContext& context) {
                    auto* edit = new QLineEdit;
                    connect(edit, &QLineEdit::editingFinished, [=] {
                        context.report(context.handle().setText(edit->text().toStdString()));
                    });
                    return edit;
                });
            });
        QVERIFY(bench.panel.editProperty("rate"));
        Bench::type(u"50"_s);
        QVERIFY(bench.panel.commitPendingEdit());
        QVERIFY(bench.panel.editProperty("rate"));
        Bench::type(u"0"_s);
        QVERIFY(!bench.panel.commitPendingEdit());
        QCOMPARE(n.rate, 50);
    }

    void aPaintedWidgetIsTallAndActsOnTheFirstClick()
    {
        Moody moody;
        Bench bench(moody);
        bench.panel.editors().addNamed("Dial", [](EditorCell& cell) {
            cell.setLineCount(3);
            cell.addWidget(makeSlider).setPainter([](const PaintContext& context) {
                context.painter.fillRect(context.rect, Qt::green);
            });
        });
        const int line = bench.view().visualRect(bench.row("status")).height();
        QCOMPARE(bench.view().visualRect(bench.row("angle")).height(), 3 * line);
        QVERIFY(!bench.panel.findChild<QSlider*>());
        const QPoint point = bench.valuePoint("angle", 0.9) + QPoint(0, line);
        QCOMPARE(bench.view().viewport()->grab({point, QSize(1, 1)}).toImage().pixelColor(0, 0),
                 QColor(Qt::green));
        bench.click(point);
        QVERIFY(moody.angle > 0);
        bench.click(bench.labelPoint("status"));
        QTRY_VERIFY(!bench.panel.findChild<QSlider*>());
    }

    void aPopupCommitsOnClosingAndCancelsOnEscape()
    {
        Moody moody;
        Bench bench(moody);
        bench.panel.editors().addNamed("Dial", [](EditorCell& cell) {
            cell.addButton(u"Turn"_s,
                           [](const EditorContext& context) {
                               context.showPopup(new QWidget);
                               return context.handle().setValue(90, EditPhase::Preview);
                           })
                .setStretch(1);
        });
        bench.click(bench.valuePoint("angle"));
        QCOMPARE(moody.angle, 90);
        Bench::key(Qt::Key_Escape);
        QCOMPARE(moody.angle, 0);
        bench.click(bench.valuePoint("angle"));
        QApplication::activePopupWidget()->close();
        QCOMPARE(moody.angle, 90);
        QCOMPARE(bench.stack().count(), 1);
    }

    void aPartTakesADrop()
    {
        Form form;
        Bench bench(form);
        bench.panel.editors().addForType(typeOf<std::string>(), [](EditorCell& cell) {
            cell.addField(cell.handle())
                .setDropHandler(&QMimeData::hasText,
                                [handle = cell.handle()](const QMimeData& data) {
                                    return handle.setValue(data.text().toStdString());
                                });
        });
        QMimeData data;
        data.setText(u"dropped"_s);
        dropOn(*bench.view().viewport(), bench.valuePoint("title"), data);
        IQ_COMPARE_TEXT(form.title, "dropped");
    }

    void aLayoutReordersHidesAndAddsRows()
    {
        Form form;
        Bench bench(form);
        bench.panel.editors().addLayout(typeOf<Form>(), [](PropertyLayout& layout) {
            for (const char* name : {"y", "isOn", "note", "nickname", "login", "unknown"})
                layout.hide(name);
            layout.moveBefore("z", "x");
            layout.setLabel("z", u"Depth"_s);
            layout.setCategory("title", "Who");
            layout.addProperty("login.user", "Who");
            layout.addRow("Tools", "Who", [](EditorCell& cell) {
                cell.addButton(u"Zero"_s, [](const EditorContext& context) {
                    return context.handle().member("x").setValue(0);
                });
            });
        });
        bench.enter("login.user", u"bob"_s);
        IQ_COMPARE_TEXT(form.login.user, "bob");
        QCOMPARE(bench.shownLabels(),
                 QStringList(
                     {u"Form"_s, u"Depth"_s, u"X"_s, u"Who"_s, u"Title"_s, u"User"_s, u"Tools"_s}));
        Bench::key(Qt::Key_Down);
        Bench::key(Qt::Key_Space);
        QCOMPARE(form.x, 0);
    }

    void aPredicateHidesProperties()
    {
        Lamp lamp;
        Bench bench(lamp);
        const QSignalSpy changed(&bench.panel, &Inspector::categoriesChanged);
        bench.panel.setPropertyFilter(
            [](const PropertyHandle& handle) { return handle.path() == "power"; });
        QCOMPARE(bench.shownLabels(), QStringList({u"Light"_s, u"Power"_s}));
        QCOMPARE(bench.panel.categories(), QStringList({u"Light"_s}));
        QCOMPARE(changed.count(), 1);
    }

    void theBarsCanBeTurnedOff()
    {
        Lamp lamp;
        Bench bench(lamp);
        QVERIFY(bench.view().y() > 0);
        bench.panel.setBars({});
        QTRY_COMPARE(bench.view().geometry(), bench.panel.rect());
    }

    void savedStateRestoresFoldsScrollSplitterAndFavorites()
    {
        Rig rig;
        rig.wheels.resize(80);
        QByteArray state;
        int position = 0;
        int labelWidth = 0;
        {
            Bench bench(rig);
            bench.panel.addFavorite("ids");
            const QPoint edge = bench.valuePoint("wheels[60].name", 0) - QPoint(2, 0);
            bench.release(bench.dragFrom(edge, {60, 0}));
            position = bench.view().verticalScrollBar()->value();
            labelWidth = bench.view().columnWidth(0);
            QVERIFY(labelWidth > edge.x() + 50);
            state = bench.panel.saveState();
        }
        Bench bench;
        QVERIFY(!bench.panel.restoreState(state.left(state.size() / 2)));
        QVERIFY(bench.panel.restoreState(state));
        bench.select(rig);
        QVERIFY(bench.panel.isExpanded("wheels[60]"));
        QVERIFY(bench.panel.isFavorite("ids"));
        QCOMPARE(bench.view().verticalScrollBar()->value(), position);
        QCOMPARE(bench.view().columnWidth(0), labelWidth);
        QVERIFY(bench.panel.collapse("wheels[60]") && !bench.panel.isExpanded("wheels[60]"));
        QVERIFY(!bench.panel.collapse("wheels[80]"));
    }

    void labelsAreTranslatedInTheirTypesContext()
    {
        Lamp lamp;
        Bench bench(lamp);
        LampTranslator translator;
        QCoreApplication::installTranslator(&translator);
        QTRY_VERIFY(bench.shownLabels().contains(u"Leistung"_s));
        QVERIFY(bench.labels().contains(u"Licht"_s));
        QVERIFY(bench.panel.categories().contains(u"Light"_s));
    }
};

IQ_TEST_CLASS(HostTest);

#include "hosttest.moc"
