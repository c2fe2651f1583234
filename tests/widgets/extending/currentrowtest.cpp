#include "widgets/extending/helpers.h"

#include <QLabel>
#include <QMenu>

using namespace extending;
using namespace inspeqt;

namespace {

QMenu* openMenuAt(Bench& bench, const QPoint& point)
{
    QContextMenuEvent request(QContextMenuEvent::Mouse, point, bench.view().mapToGlobal(point));
    QCoreApplication::sendEvent(bench.view().viewport(), &request);
    return qobject_cast<QMenu*>(QApplication::activePopupWidget());
}

int severityAt(const QModelIndex& row)
{
    const QVariant severity = row.data(Inspector::SeverityRole);
    return severity.isValid() ? severity.toInt() : -1;
}

} // namespace

class CurrentRowTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void eachChangeOfTheCurrentRowIsToldOnce()
    {
        Lamp lamp;
        Bench bench(lamp);
        const QPoint beam = bench.labelPoint("beam");
        bench.row("power");
        std::vector<std::string> told;
        connect(&bench.panel, &Inspector::currentPropertyChanged,
                [&](const std::string& path) { told.push_back(path); });
        bench.click(beam);
        bench.click(beam + QPoint(9, 0));
        QCOMPARE(bench.panel.selectedProperties(), std::vector<std::string>{"beam"});
        Bench::key(Qt::Key_Down);
        bench.panel.showProperty("steps[1]");
        lamp.steps.pop_back();
        bench.panel.refresh();
        QCoreApplication::processEvents();
        bench.panel.clear();
        QCOMPARE(told.size(), 5U);
        QCOMPARE(told[0] + ' ' + told[1] + ' ' + told[2] + ' ' + told[4], "beam texture steps[1] ");
        QVERIFY(bench.panel.selectedProperties().empty());
    }

    void aSlotMayChangeTheSelection()
    {
        Lamp lamp;
        Circle circle;
        Bench bench(lamp);
        const QPoint field = bench.valuePoint("texture");
        bench.row("power");
        connect(&bench.panel, &Inspector::currentPropertyChanged, [&](const std::string& path) {
            if (path == "texture")
                bench.panel.setObject(&circle);
        });
        bench.click(field);
        QVERIFY(bench.panel.handle("radius").isValid());
        QVERIFY(!Bench::field());
        bench.select(lamp);
        bench.panel.editProperty("texture");
        QVERIFY(!Bench::field());
        bench.select(lamp);
        QVERIFY(!openMenuAt(bench, field));
    }

    void theHostAddsItemsToTheMenu()
    {
        Lamp lamp;
        Bench bench(lamp);
        Inspector* panel = &bench.panel;
        connect(panel, &Inspector::aboutToShowMenu,
                [](QMenu* menu, const PropertyHandle& property) {
                    if (property.type() == &typeOf<float>())
                        menu->addAction(u"Set to Zero"_s, [property] { property.setValue(0); });
                });
        bench.row("beam");
        QVERIFY(!bench.pickFromMenu(u"Set to Zero"_s));
        bench.row("power");
        QVERIFY(bench.pickFromMenu(u"Set to Zero"_s));
        QCOMPARE(lamp.power, 0.0F);
        QCOMPARE(bench.stack().count(), 1);
    }

    void belowTheRowsTheMenuHasOnlyTheHostsItems()
    {
        Circle circle;
        Bench bench(circle);
        const QPoint below(50, bench.view().height() - 9);
        QVERIFY(!openMenuAt(bench, below));
        connect(&bench.panel, &Inspector::aboutToShowMenu,
                [](QMenu* menu, const PropertyHandle& property) {
                    if (property.path().empty() && property.isValid())
                        menu->addAction(u"Add Property"_s);
                });
        QMenu* menu = openMenuAt(bench, below);
        QVERIFY(menu);
        QCOMPARE(menu->actions().size(), 1);
        menu->close();
    }

    void theHelpPaneFollowsTheRowInPlainText()
    {
        Lamp lamp;
        Bench bench(lamp);
        QVERIFY(!bench.panel.findChild<QLabel*>(u"helpText"_s));
        bench.panel.setHelpPaneShown(true);
        const auto* help = bench.panel.findChild<QLabel*>(u"helpText"_s);
        bench.row("power");
        QCoreApplication::processEvents();
        QVERIFY(help->isVisible());
        QVERIFY2(help->text().contains(u"How bright it is, &lt;b&gt;"), qPrintable(help->text()));
        const int height = bench.view().height();
        bench.panel.setProblems({Result::failure("power", "too much")});
        QVERIFY(help->text().contains(u"too much"));
        bench.row("licence");
        QCoreApplication::processEvents();
        QVERIFY(help->text().contains(u"Licence") && !help->text().contains(u"hunter2"));
        QCOMPARE(bench.view().height(), height);
        bench.panel.setHelpPaneShown(false);
        QTRY_VERIFY(bench.view().height() > height);
    }

    void aFoldedRowCountsAllProblemsAndShowsTheWorst()
    {
        Lamp lamp;
        lamp.steps.resize(2500);
        Bench bench;
        bench.dropModelTester();
        bench.select(lamp);
        Inspector* panel = &bench.panel;
        panel->setDiagnostics({{Diagnostic::Warning, "steps[1]", u"Steep"_s},
                               {Diagnostic::Note, "steps[2400]", u"Never reached"_s},
                               {Diagnostic::Error, "power", u"More than the circuit can carry"_s}});
        const QModelIndex steps = bench.row("steps");
        QCOMPARE(severityAt(steps), Diagnostic::Warning);
        QCOMPARE(severityAt(steps.parent()), Diagnostic::Error);
        QCOMPARE(severityAt(panel->model()->index(1, 0, steps)), -1);
        QCOMPARE(severityAt(panel->model()->index(2, 0, steps)), Diagnostic::Note);
        QVERIFY(steps.data(Qt::AccessibleDescriptionRole)
                    .toString()
                    .contains(u"2 problems inside, no errors"));
        IQ_VERIFY_OK(panel->handle("steps").remove(0));
        QCOMPARE(severityAt(bench.row("steps[0]")), Diagnostic::Warning);
    }

    void problemsOfOneRowComeWorstFirst()
    {
        Lamp lamp;
        Bench bench(lamp);
        bench.panel.setDiagnostics({{Diagnostic::Note, "power", u"a"_s},
                                    {Diagnostic::Warning, "power", u"b"_s},
                                    {Diagnostic::Error, "power", u"c"_s},
                                    {Diagnostic::Note, "power", u"c"_s}});
        QCOMPARE(bench.error("power"), u"c\nb\na"_s);
        Result loaded;
        loaded.addWarning(Result::Warning{"beam", "unknown"});
        bench.panel.setProblems({loaded, Result::failure("texture", "missing")});
        QCOMPARE(severityAt(bench.row("power")), -1);
        QCOMPARE(severityAt(bench.row("beam")), Diagnostic::Warning);
        QCOMPARE(severityAt(bench.row("texture")), Diagnostic::Error);
        bench.panel.setProblems({});
        QCOMPARE(severityAt(bench.row("texture")), -1);
    }
};

IQ_TEST_CLASS(CurrentRowTest);

#include "currentrowtest.moc"
