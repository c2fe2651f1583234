// The manual's code for Inspeqt::Widgets.

#include "rows.h"
#include "subjects.h"
#include "support/testsuite.h"

#include <inspeqt/editorregistry.h>
#include <inspeqt/inspector.h>
#include <inspeqt/tableeditor.h>

#include <QAbstractItemView>
#include <QDockWidget>
#include <QMainWindow>
#include <QPushButton>
#include <QSettings>
#include <QSplitter>
#include <QTemporaryDir>
#include <QUndoStack>

using namespace inspeqt;

class Pump : public QObject
{
    Q_OBJECT
    Q_CLASSINFO("inspeqt", "HideCategories = QObject")
    Q_CLASSINFO("inspeqt:rate", "Category = Flow, ClampMin = 0, Units = l/s")
    Q_PROPERTY(double rate MEMBER m_rate NOTIFY rateChanged)
    Q_CLASSINFO("inspeqt:flush", "CallInEditor, Category = Flow")

public:
    Q_INVOKABLE void flush(int seconds) { m_flushed += seconds; }

Q_SIGNALS:
    void rateChanged();

private:
    double m_rate = 1;
    int m_flushed = 0;
};

class PanelSnippetTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void followingEdits()
    {
        Lamp lamp;
        QUndoStack undoStack;
        QWidget window;
        window.setWindowTitle("Lamp[*]");
        Inspector panel;
        panel.setObject(&lamp);
        panel.setUndoStack(&undoStack);
        QObject::connect(&panel, &Inspector::propertyChanged, &window,
                         [&] { window.setWindowModified(true); });
        IQ_VERIFY_OK(panel.handle("power").setValue(60));
        QVERIFY(window.isWindowModified());
        QCOMPARE(undoStack.count(), 1);
    }

    void aPanelInADock()
    {
        Lamp lamp;
        QUndoStack undoStack;
        QMainWindow window;
        auto* panel = new Inspector;
        panel->setUndoStack(&undoStack);
        panel->setObject(&lamp);

        auto* dock = new QDockWidget(tr("Details"));
        dock->setWidget(panel);
        window.addDockWidget(Qt::RightDockWidgetArea, dock);
        QWidget* viewport = &window;
        std::vector<std::string> committed;
        connect(panel, &Inspector::propertyChanged, viewport, [&](const Change& change) {
            viewport->update();
            if (!change.isPreview())
                committed.push_back(change.path());
        });
        IQ_VERIFY_OK(panel->handle("power").setValue(50, EditPhase::Preview));
        IQ_VERIFY_OK(panel->handle("power").commitPreview());
        QCOMPARE(committed, std::vector<std::string>{"power"});
    }

    void offeringReferences()
    {
        Actor actor;
        const std::vector materials = {std::make_shared<Material>(Material{"Brick"})};
        const auto panel = showing(actor);
        panel->setReferenceProvider([&](const PropertyHandle&) {
            std::vector<ReferenceChoice> choices;
            choices.reserve(materials.size());
            for (const std::shared_ptr<Material>& material : materials)
                choices.push_back({QString::fromStdString(material->name), Target(material)});
            return choices;
        });
        QVERIFY(panel->editProperty("material"));
        QTRY_VERIFY(QApplication::activePopupWidget());
        QWidget* popup = QApplication::activePopupWidget();
        QWidget* list = popup->focusWidget() ? popup->focusWidget() : popup;
        QTest::keyClicks(list, "Brick");
        QTest::keyClick(list, Qt::Key_Return);
        QCOMPARE(actor.material.lock(), materials[0]);
    }

    void markingProblems()
    {
        Actor actor;
        const auto panel = showing(actor);
        panel->setProblems({Result::failure("lights[2].power", "More than the circuit can carry")});
        QCOMPARE(findRow(*panel, "lights[2].power").data(Inspector::ErrorRole).toString(),
                 "More than the circuit can carry");
    }

    void savedState()
    {
        const QTemporaryDir folder;
        QSettings settings(folder.filePath("tool.ini"), QSettings::IniFormat);
        Actor actor;
        auto panel = showing(actor);
        panel->addFavorite("position");
        settings.setValue("inspector", panel->saveState());
        panel = showing(actor);
        panel->restoreState(settings.value("inspector").toByteArray());
        QVERIFY(panel->isFavorite("position"));
    }

    void statesHaveTheMarksOfVersionOne()
    {
        QVERIFY(Inspector().saveState().contains("\"inspeqtState\":1"));
        QVERIFY(TableEditor().saveState().startsWith("IQT\x01"));
    }

    void sectionActions()
    {
        Lamp lamp;
        const auto panel = std::make_unique<Inspector>();
        std::vector<std::string> done;
        const auto addLight = [&] { return done.emplace_back("add"), Result(); };
        const auto removePart = [&](const std::string& name) {
            return done.push_back(name), Result();
        };
        panel->setSectionActions([&](const PropertyHandle& section) -> std::vector<SectionAction> {
            const std::string name = section.path();
            if (name.empty()) // below the last section
                return {{tr("Add Light"), addLight}};
            return {{tr("Remove"), [=] { return removePart(name); }, CellGlyph::Remove}};
        });
        panel->setTargets({Target::group({{"light", Target::borrow(lamp)}})});
        panel->show();
        auto* view = panel->findChild<QAbstractItemView*>();
        view->setCurrentIndex(view->model()->index(view->model()->rowCount() - 1, 0));
        QTest::keyClick(view, Qt::Key_Space);
        QCOMPARE(done, std::vector<std::string>{"add"});
    }

    void undoSink()
    {
        Lamp lamp;
        std::vector<UndoRecord> history;
        const auto panel = showing(lamp);
        panel->setUndoSink([&](const UndoRecord& record) { history.push_back(record); });
        IQ_VERIFY_OK(panel->handle("power").setValue(60));
        IQ_VERIFY_OK(history.at(0).undo());
        QCOMPARE(lamp.power, 40.0f);
    }

    void applyAndRevert()
    {
        Motor settings;
        const auto panel = std::make_unique<Inspector>();
        auto* applyButton = new QPushButton(panel.get());
        Draft draft(Target::borrow(settings));
        panel->setTargets({draft.target()});
        connect(applyButton, &QPushButton::clicked, [&] { draft.apply(); });
        IQ_VERIFY_OK(panel->handle("speed").setValue(12));
        QCOMPARE(settings.speed, 0.0f);
        applyButton->click();
        QCOMPARE(settings.speed, 12.0f);
    }

    void qtObjects()
    {
        QPushButton object;
        QPushButton* button = &object;
        Inspector panel;
        panel.setObject(button); // any QObject*

        EditSession session({Target::borrow(*button)}); // or with no panel
        session.handle("minimumSize.width").setValue(80);
        session.handle("font.bold").setValue(true);
        QCOMPARE(button->minimumWidth(), 80);
        QVERIFY(button->font().bold());
    }

    void classInfoAndLiveUpdates()
    {
        Pump pump;
        Inspector panel;
        panel.setObject(&pump);     // a QObject: its NOTIFY signals update the rows
        panel.setPollInterval(100); // for whatever has no signal; in milliseconds
        panel.show();
        QCOMPARE(panel.categories(), QStringList{"Flow"});
        QVERIFY(panel.showProperty("flush.seconds"));
        pump.setProperty("rate", 3);
        QTRY_COMPARE(shownIn(findRow(panel, "rate")), "3 l/s");
    }

    void customEditorAndLayout()
    {
        Emitter emitter;
        Inspector panel;
        panel.editors().addForType(typeOf<Interval>(), [](EditorCell& cell) {
            cell.addField(cell.handle().member("low"));
            cell.addLabel("to");
            cell.addField(cell.handle().member("high"));
        });
        panel.editors().addLayout(typeOf<Emitter>(), [](PropertyLayout& layout) {
            layout.moveBefore("lifetime", "rate");
            layout.addProperty("burst.high", "Limits");
            layout.addRow("Note", "Limits", [](EditorCell& cell) { cell.addLabel("A frame"); });
            if (layout.handle().member("rate").value<float>() == 0.0f)
                layout.hide("seed");
        });
        panel.setObject(&emitter);
        panel.show();
        QCOMPARE(findRow(panel, "lifetime").row(), 0);
        QCOMPARE(panel.categories(), (QStringList{"Spawning", "Limits"}));
        QVERIFY(findRow(panel, "Note", Qt::DisplayRole).isValid());

        QVERIFY(panel.editProperty("burst"));
        QTest::keyClicks(panel.focusWidget(), "4");
        QVERIFY(panel.commitPendingEdit());
        QCOMPARE(emitter.burst.low, 4);

        QVERIFY(findRow(panel, "seed").isValid());
        IQ_VERIFY_OK(panel.handle("rate").setValue(0));
        QTRY_VERIFY(!findRow(panel, "seed").isValid());
    }

    void tableEditor()
    {
        DataTable items(typeOf<Item>());
        IQ_VERIFY_OK(items.addRow("sword", Item{.damage = 12}));
        QUndoStack undoStack;
        QSplitter splitter;
        auto* grid = new TableEditor(&splitter);
        auto* panel = new Inspector(&splitter);
        grid->setInspector(panel);      // the selected rows show there
        grid->setUndoStack(&undoStack); // serves both
        grid->setTable(&items);         // a DataTable
        grid->setProblems({Result::failure("[\"sword\"].damage", "More than any armour stops")});
        grid->showCell("[\"sword\"].damage");
        QCOMPARE(grid->model()->index(0, 1).data(TableEditor::ErrorRole).toString(),
                 "More than any armour stops");
        QTRY_COMPARE(panel->handle("damage").value<int>(), 12);
        QCOMPARE(panel->undoStack(), &undoStack);
    }

private:
    template <class T>
    static std::unique_ptr<Inspector> showing(T& object)
    {
        auto panel = std::make_unique<Inspector>();
        panel->setObject(&object);
        panel->show();
        return panel;
    }
};

IQ_TEST_CLASS(PanelSnippetTest);
#include "panelsnippettest.moc"
