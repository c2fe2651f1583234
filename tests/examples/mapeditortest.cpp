#include "hands.h"
#include "map_editor/mapwindow.h"
#include "support/dropping.h"

#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QListWidget>
#include <QMenu>

using namespace inspeqt;

namespace {

enum SampleId { OldChest = 1, SmallChest, Gate, GateLever };

struct Mapper
{
    const maps::MapObject& object(int id) const { return window.map().objects.at(id); }
    /// Invalid if the object has no such property. Slashes part the names.
    QVariant custom(int id, const QString& names) const
    {
        maps::Custom root = object(id).custom;
        const maps::Custom* found = root.find(names.split(u'/'));
        return found ? found->value : QVariant();
    }
    QStringList commands() const
    {
        QStringList texts;
        for (int i = 0; i < window.map().history.index(); ++i)
            texts += window.map().history.text(i);
        return texts;
    }
    bool isAsAtFirst() const { return window.map().objects == maps::Map().objects; }

    QPoint middleOf(int id) const { return object(id).bounds().center().toPoint(); }
    void pick(int id, Qt::KeyboardModifiers modifiers = {}) const
    {
        canvas->setFocus();
        QTest::mouseClick(canvas, Qt::LeftButton, modifiers, middleOf(id));
        QCoreApplication::processEvents();
    }
    static void undo() { Bench::key(Qt::Key_Z, Qt::ControlModifier); }

    bool choose(std::string_view path, const QString& item) const
    {
        if (!hands.row(path).isValid())
            return false;
        hands.view().setFocus();
        QContextMenuEvent request(QContextMenuEvent::Keyboard, {}, {});
        QCoreApplication::sendEvent(&hands.view(), &request);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        for (QAction* action : menu ? menu->actions() : QList<QAction*>()) {
            if (action->text().remove(u'&') == item && action->isEnabled()) {
                QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
                QCoreApplication::processEvents();
                return true;
            }
        }
        if (menu)
            menu->close();
        return false;
    }
    /// Fills in the open dialog, and presses Enter. False if it stays open; it is then cancelled.
    bool answer(const QString& name, int type = 0, const QString& choices = {})
    {
        const QPointer<QWidget> dialog = QApplication::activeModalWidget();
        if (!dialog)
            return false;
        const QList<QLineEdit*> fields = dialog->findChildren<QLineEdit*>();
        QTest::keyClicks(fields[0], name);
        for (int i = 0; i < type; ++i)
            QTest::keyClick(dialog->findChild<QComboBox*>(), Qt::Key_Down);
        QTest::keyClicks(fields[1], choices);
        QTest::keyClick(fields[0], Qt::Key_Return);
        const bool isTaken = !dialog || !dialog->isVisible();
        if (!isTaken)
            QTest::keyClick(dialog, Qt::Key_Escape);
        window.activateWindow();
        return QTest::qWaitForWindowActive(&window) && isTaken;
    }
    bool add(std::string_view group, const QString& name, int type, const QString& choices = {})
    {
        return choose(group, u"Add Property…"_s) && answer(name, type, choices);
    }

    maps::MapWindow window;
    Hands hands{window};
    QWidget* canvas = window.centralWidget();
};

} // namespace

class MapEditorTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void eachEditIsOneCommandOfTheTools()
    {
        const Mapper m;
        m.hands.enter("name", u"Hoard"_s);
        m.hands.enter("custom.trap.damage", u"3"_s);
        m.hands.enter("size.width", u"2"_s);
        QCOMPARE(m.object(OldChest).name, u"Hoard"_s);
        QCOMPARE(m.custom(OldChest, u"trap/damage"_s), QVariant(3.0));
        QCOMPARE(m.object(OldChest).size, QSizeF(8, 48));
        QCOMPARE(m.commands(), (QStringList{u"Set Name"_s, u"Set damage"_s, u"Set Width"_s}));
        m.pick(Gate);
        for (int i = 0; i < 3; ++i)
            Mapper::undo();
        QVERIFY(m.isAsAtFirst());
    }

    void aDragPreviewsAndLeavesOneCommandOrNone_data()
    {
        QTest::addColumn<bool>("isOnCanvas");
        QTest::addColumn<bool>("isCancelled");
        QTest::newRow("canvas") << true << false;
        QTest::newRow("canvas, cancelled") << true << true;
        QTest::newRow("panel") << false << false;
        QTest::newRow("panel, cancelled") << false << true;
    }
    void aDragPreviewsAndLeavesOneCommandOrNone()
    {
        QFETCH(bool, isOnCanvas);
        QFETCH(bool, isCancelled);
        const Mapper m;
        QWidget* widget = isOnCanvas ? m.canvas : m.hands.view().viewport();
        const QPoint start = isOnCanvas ? m.middleOf(OldChest) : m.hands.valuePoint("position");
        const QPoint end = Hands::drag(widget, start, {64, 0});
        const double x = m.object(OldChest).position.x();
        QVERIFY(x > 96);
        QVERIFY(m.hands.panel().handle("position.x").value<double>() == x);
        QCOMPARE(m.commands().size(), 0);
        if (isCancelled)
            Bench::key(Qt::Key_Escape);
        QTest::mouseRelease(widget, Qt::LeftButton, {}, end);
        QCOMPARE(m.window.map().history.count(), isCancelled ? 0 : 1);
        QCOMPARE(m.object(OldChest).position.x(), isCancelled ? 96 : x);
        Mapper::undo();
        QVERIFY(m.isAsAtFirst());
    }

    void aSelectionMovesTogetherUnlessOneIsLocked()
    {
        const Mapper m;
        m.pick(Gate, Qt::ControlModifier);
        const auto move = [&] {
            m.canvas->setFocus();
            const QPoint end = Hands::drag(m.canvas, m.middleOf(Gate), {0, 40});
            Mapper::undo(); // It is ignored during a drag.
            QTest::mouseRelease(m.canvas, Qt::LeftButton, {}, end);
        };
        move();
        QCOMPARE(m.object(OldChest).position, QPointF(96, 136));
        QCOMPARE(m.object(Gate).position, QPointF(352, 168));
        m.hands.click(m.hands.valuePoint("locked"));
        move();
        QCOMPARE(m.object(Gate).position, QPointF(352, 168));
        QCOMPARE(m.commands(), (QStringList{u"Set Position"_s, u"Set Locked"_s}));
    }

    void typedTextGoesToTheObjectThatItWasTypedFor()
    {
        const Mapper m;
        m.hands.type("custom.gold", u"77"_s);
        m.pick(SmallChest);
        QCOMPARE(m.custom(OldChest, u"gold"_s), QVariant(77));
        QCOMPARE(m.hands.text("custom.gold"), u"5"_s);
    }

    void tabGoesOnThoughEachCommandDescribesTheBagAgain()
    {
        const Mapper m;
        m.hands.type("position", u"1"_s);
        Bench::key(Qt::Key_Tab);
        Bench::type(u"2"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(m.object(OldChest).position, QPointF(1, 2));
    }

    void propertiesOfEachTypeAreAddedAndUndone()
    {
        Mapper m;
        const QVariantList first = {false, 0, 0.0, QString(), QColor(Qt::white), u"low"_s, 0};
        for (int type = 0; type < first.size(); ++type) {
            const QString name = u"p%1"_s.arg(type);
            QVERIFY(m.add("custom", name, type, u"low, high"_s));
            QCOMPARE(m.custom(OldChest, name), first[type]);
            IQ_COMPARE_TEXT(m.hands.panel().currentProperty(), "custom." + name.toStdString());
        }
        m.hands.click(m.hands.valuePoint("custom.p5"));
        QCOMPARE(Bench::choices(), (QStringList{u"low"_s, u"high"_s}));
        Bench::clickChoice(u"high"_s);
        QCOMPARE(m.custom(OldChest, u"p5"_s), QVariant(u"high"_s));
        QCOMPARE(m.commands().size(), 8);
        m.pick(OldChest);
        for (int i = 0; i < 8; ++i)
            Mapper::undo();
        QVERIFY(m.isAsAtFirst());
        QVERIFY(!m.hands.row("custom.p0").isValid());
    }

    void groupsNestAndNamesMayBeAnyText()
    {
        Mapper m;
        QVERIFY(m.add("custom.trap", u"on \"open\""_s, maps::Custom::Group));
        const std::string group = m.hands.panel().currentProperty();
        QVERIFY(m.add(group, u"max.hp [%]"_s, maps::Custom::Integer));
        const std::string path = m.hands.panel().currentProperty();
        QCOMPARE(m.hands.row(path).siblingAtColumn(0).data().toString(), u"max.hp [%]"_s);
        m.hands.enter(path, u"9"_s);
        QCOMPARE(m.custom(OldChest, u"trap/on \"open\"/max.hp [%]"_s), QVariant(9));
    }

    void renamingAndRemovingAreCommandsThatEditsUndoAcross()
    {
        Mapper m;
        m.hands.enter("custom.gold", u"30"_s);
        QVERIFY(m.choose("custom.gold", u"Rename Property…"_s));
        QVERIFY(!m.answer(u"rarity"_s));
        QVERIFY(m.choose("custom.gold", u"Rename Property…"_s));
        QVERIFY(m.answer(u"coins"_s));
        QCOMPARE(m.hands.text("custom.coins"), u"30"_s);
        QVERIFY(m.choose("custom.trap", u"Remove Property"_s));
        QVERIFY(!m.hands.row("custom.trap.armed").isValid());
        QCOMPARE(m.commands(), (QStringList{u"Set gold"_s, u"Rename gold"_s, u"Remove trap"_s}));
        for (int i = 0; i < 3; ++i)
            Mapper::undo();
        QVERIFY(m.isAsAtFirst());
        QCOMPARE(m.hands.text("custom.gold"), u"25"_s);
    }

    void onlyCustomPropertiesCanBeRemoved()
    {
        const Mapper m;
        m.pick(Gate);
        QVERIFY(!m.choose("name", u"Remove Property"_s));
        QVERIFY(!m.choose("custom", u"Remove Property"_s));
        const QStringList channels = m.hands.paths(m.hands.row("custom.glow").siblingAtColumn(0));
        QVERIFY(!channels.isEmpty());
        QVERIFY(!m.choose(channels.first().toStdString(), u"Remove Property"_s));
    }

    void aPartialRowChangesOnlyTheObjectsThatHaveIt()
    {
        Mapper m;
        m.pick(SmallChest, Qt::ControlModifier);
        QVERIFY(!m.hands.row("custom.gold").data(Inspector::PartialRole).toBool());
        QVERIFY(m.hands.row("custom.trap").data(Inspector::PartialRole).toBool());
        m.hands.enter("custom.gold", u"1"_s);
        m.hands.enter("custom.trap.damage", u"2"_s);
        QVERIFY(m.add("custom.trap", u"delay"_s, maps::Custom::Integer));
        QVERIFY(m.choose("custom.rarity", u"Remove Property"_s));
        QCOMPARE(m.custom(SmallChest, u"gold"_s), QVariant(1));
        QCOMPARE(m.custom(OldChest, u"gold"_s), QVariant(1));
        QCOMPARE(m.custom(OldChest, u"trap/damage"_s), QVariant(2.0));
        QCOMPARE(m.custom(OldChest, u"trap/delay"_s), QVariant(0));
        QCOMPARE(m.object(SmallChest).custom.members.size(), 1U);
        QCOMPARE(m.commands().size(), 4);
    }

    void namesakesOfDifferentTypesKeepTheirTypes()
    {
        Mapper m;
        m.pick(Gate);
        QVERIFY(m.add("custom", u"gold"_s, maps::Custom::Text));
        m.pick(OldChest, Qt::ControlModifier);
        QVERIFY(m.hands.row("custom.gold").data(Inspector::PartialRole).toBool());
        m.hands.enter("custom.gold", u"4"_s);
        QCOMPARE(m.custom(OldChest, u"gold"_s), QVariant(4));
        QCOMPARE(m.custom(Gate, u"gold"_s), QVariant(QString()));
    }

    void aPasteOnAGroupIsOneCommand()
    {
        const Mapper m;
        QGuiApplication::clipboard()->setText(u"(armed=false,damage=1)"_s);
        QVERIFY(m.hands.row("custom.trap").isValid());
        m.hands.view().setFocus();
        Bench::key(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(m.custom(OldChest, u"trap/armed"_s), QVariant(false));
        QCOMPARE(m.custom(OldChest, u"trap/damage"_s), QVariant(1.0));
        QCOMPARE(m.commands().size(), 1);
    }

    void aDroppedKindGivesTheSizeAnotherDefault()
    {
        const Mapper m;
        const QAbstractItemModel* kinds = m.window.findChild<QListWidget*>()->model();
        const std::unique_ptr<QMimeData> door(kinds->mimeData({kinds->index(1, 0)}));
        dropOn(*m.hands.view().viewport(), m.hands.valuePoint("name"), *door);
        QVERIFY(m.isAsAtFirst());
        dropOn(*m.hands.view().viewport(), m.hands.valuePoint("kind"), *door);
        QCOMPARE(m.object(OldChest).kind, u"Door"_s);
        m.hands.click(m.hands.resetPoint("size"));
        QCOMPARE(m.object(OldChest).size, QSizeF(32, 96));
        QCOMPARE(m.commands().size(), 2);
    }

    void aLinkToADeletedObjectHasAWarning()
    {
        const Mapper m;
        const auto severity = [&] {
            return m.hands.row("custom.opens").siblingAtColumn(0).data(Inspector::SeverityRole);
        };
        m.pick(Gate);
        Bench::key(Qt::Key_Delete);
        QVERIFY(m.hands.panel().targets().empty());
        m.pick(GateLever);
        QCOMPARE(severity(), QVariant(int(Diagnostic::Warning)));
        m.hands.enter("name", u"Switch"_s);
        QCOMPARE(severity(), QVariant(int(Diagnostic::Warning)));
        Mapper::undo();
        Mapper::undo();
        QVERIFY(!severity().isValid());
        QCOMPARE(m.hands.text("custom.opens"), u"Gate"_s);
    }

    void undoTakesAwayANewObjectThatIsShown()
    {
        const Mapper m;
        auto* kinds = m.window.findChild<QListWidget*>();
        const QPoint spawn = kinds->visualItemRect(kinds->item(3)).center();
        QTest::mouseClick(kinds->viewport(), Qt::LeftButton, {}, spawn);
        QTest::mouseDClick(kinds->viewport(), Qt::LeftButton, {}, spawn);
        QCOMPARE(m.hands.text("name"), u"Spawn"_s);
        m.hands.view().setFocus();
        Mapper::undo();
        QVERIFY(m.isAsAtFirst());
        QCOMPARE(m.hands.panel().model()->rowCount(), 0);
    }

    void theWindowMayGoDuringADrag()
    {
        auto m = std::make_unique<Mapper>();
        Hands::drag(m->canvas, m->middleOf(OldChest), {64, 0});
        const Target shown = m->hands.panel().targets().front();
        m.reset();
        QVERIFY(!shown.isAlive());
        QWidget other;
        QTest::mouseRelease(&other, Qt::LeftButton);
    }
};

IQ_TEST_CLASS(MapEditorTest);
#include "mapeditortest.moc"
