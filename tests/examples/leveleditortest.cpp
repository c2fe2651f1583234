#include "studio.h"

#include <cmath>

class LevelEditorTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aSelectionShowsTheComponentsThatAllHave()
    {
        const Studio studio;
        studio.select(gateLamp);
        QCOMPARE(studio.hands.panel().categories().size(), 4);
        QCOMPARE(studio.hands.text("light.radius"), u"4 m"_s);
        studio.select(crate, Qt::ControlModifier);
        QCOMPARE(studio.outliner().selectedItems().size(), 2);
        QCOMPARE(studio.hands.panel().categories().size(), 3);
        QVERIFY(!studio.hands.row("light.radius").isValid());
        QCOMPARE(studio.hands.text("transform.position.x"), u"Mixed"_s);

        studio.hands.enter("transform.position.x", u"150cm"_s);
        QCOMPARE(studio.position(gateLamp), QPointF(1.5, 5));
        QCOMPARE(studio.position(crate), QPointF(1.5, -4));
        QCOMPARE(studio.steps(), 1U);
    }

    void theOutlinerSelectsAndFollowsNames()
    {
        const Studio studio;
        QTreeWidget& outliner = studio.outliner();
        QTest::mouseClick(outliner.viewport(), Qt::LeftButton, {},
                          outliner.visualItemRect(outliner.topLevelItem(2)).center());
        QCOMPARE(studio.canvas().scene()->selectedItems().size(), 1);
        studio.hands.enter("identity.name", u"Chest"_s);
        QCOMPARE(outliner.topLevelItem(2)->text(0), u"Chest"_s);
    }

    void addingAComponentKeepsThoseThatAreThere()
    {
        const Studio studio;
        studio.select(crate);
        studio.select(pondLamp, Qt::ControlModifier);
        studio.addComponent(u"Add Light"_s);
        QVERIFY(studio.find<Light>(crate));
        QCOMPARE(studio.find<Light>(pondLamp)->radius, 5.0F);
        QCOMPARE(studio.hands.text("light.radius"), u"Mixed"_s);
        Studio::undo();
        QVERIFY(!studio.find<Light>(crate) && studio.find<Light>(pondLamp));
        QVERIFY(!studio.hands.row("light.radius").isValid());
    }

    void typedTextGoesToTheEntityThatItWasTypedFor()
    {
        const Studio studio;
        studio.select(gateLamp);
        studio.hands.type("light.radius", u"8"_s);
        studio.hands.clickButton(u"+ Lamp"_s);
        QCOMPARE(studio.find<Light>(gateLamp)->radius, 8.0F);
        QCOMPARE(studio.hands.text("light.radius"), u"4 m"_s);
        QCOMPARE(studio.document.history().undoLabel(), u"Add Lamp"_s);
    }

    void resetAndTheModifiedFilterFollowEachPrefab()
    {
        const Studio studio;
        studio.select(gateLamp);
        QVERIFY(!studio.hands.panel().handle("light").differsFromDefault());
        studio.select(pondLamp);
        studio.hands.panel().setValueFilters(inspeqt::Inspector::ModifiedValues);
        const QStringList modified = studio.hands.paths();
        QVERIFY(modified.contains(u"light.radius"));
        QVERIFY2(!modified.contains(u"light.brightness") && !modified.contains(u"shape.size"),
                 qPrintable(modified.join(u' ')));
        studio.hands.click(studio.hands.resetPoint("light.radius"));
        QCOMPARE(studio.find<Light>(pondLamp)->radius, 4.0F);

        studio.hands.panel().setValueFilters({});
        studio.select(crate, Qt::ControlModifier);
        studio.hands.enter("shape.layer", u"4"_s);
        studio.hands.click(studio.hands.resetPoint("shape.layer"));
        QCOMPARE(studio.find<level::Shape>(pondLamp)->layer, 2);
        QCOMPARE(studio.find<level::Shape>(crate)->layer, 1);
    }

    void resettingASectionKeepsThePlaceAndServesWhatThePrefabLacks()
    {
        const Studio studio;
        studio.select(crate);
        studio.addComponent(u"Add Light"_s);
        studio.hands.enter("light.radius", u"7"_s);
        studio.hands.enter("transform.rotation", u"30"_s);
        IQ_VERIFY_OK(studio.hands.panel().handle("light").resetToDefault());
        IQ_VERIFY_OK(studio.hands.panel().handle("transform").resetToDefault());
        QCOMPARE(studio.find<Light>(crate)->radius, Light().radius);
        QCOMPARE(studio.find<level::Transform>(crate)->rotation, 0.0F);
        QCOMPARE(studio.position(crate), QPointF(-5, -4));
    }

    void deleteInThePanelSparesTheEntity()
    {
        const Studio studio;
        studio.select(crate);
        studio.hands.enter("shape.layer", u"3"_s);
        Bench::key(Qt::Key_Delete);
        QVERIFY(studio.document.world().entities().contains(crate));
    }

    void valuesThatCannotBeDrawnAreStillSaved()
    {
        Studio studio;
        studio.select(watchman);
        studio.hands.enter("patrol.waypoints[0].x", u"1e30"_s);
        QVERIFY(!studio.canvas().grab().isNull());
        studio.hands.enter("transform.position.y", u"nan"_s);
        QVERIFY(!studio.canvas().grab().isNull());
        studio.window.open(studio.write(QByteArray::fromStdString(studio.document.world().save())));
        QCOMPARE(studio.steps(), 0U);
        QCOMPARE(studio.find<level::Patrol>(watchman)->waypoints[0].x, 1e30F);
        QVERIFY(std::isnan(studio.position(watchman).y()));
    }

    void glmTypesAreEditedAndCopiedInAlignment()
    {
        const Studio studio;
        studio.select(crate);
        studio.hands.enter("transform.basis.y.x", u"0.5"_s);
        QCOMPARE(studio.find<level::Transform>(crate)->basis[1].x, 0.5F);
        studio.hands.enter("shape.color.g", u"0.125"_s);
        QCOMPARE(studio.find<level::Shape>(crate)->color.g, 0.125);
        Studio::undo();
        QCOMPARE(studio.find<level::Shape>(crate)->color.g, 0.44);

        static_assert(alignof(glm::aligned_dvec4) >= 16);
        const std::vector copies(9,
                                 inspeqt::Value::copyOf(&studio.find<level::Shape>(crate)->color));
        for (const inspeqt::Value& copy : copies) {
            const auto* color = copy.as<glm::aligned_dvec4>();
            QCOMPARE(reinterpret_cast<std::uintptr_t>(color) % alignof(glm::aligned_dvec4), 0U);
            QCOMPARE(color->g, 0.44);
        }
    }

    void aTypedIdIsEditedSearchedAndSavedAsANumber()
    {
        const Studio studio;
        studio.select(lever);
        studio.hands.enter("trigger.target", u"4711"_s);
        QCOMPARE(studio.find<level::Trigger>(lever)->target.number(), 4711U);
        studio.hands.panel().setSearchText(u"4711"_s);
        QCOMPARE(studio.hands.paths().value(studio.hands.paths().size() - 1), u"trigger.target"_s);
        QVERIFY(studio.document.world().save().find("\"target\": 4711") != std::string::npos);
    }

    void aSavedLevelOpensAsItWas()
    {
        Studio studio;
        const QString path =
            studio.write(QByteArray::fromStdString(studio.document.world().save()));
        studio.window.open(path);
        studio.select(gateLamp);
        studio.removeComponent("shape");
        studio.hands.type("light.radius", u"6.5"_s);
        QVERIFY(studio.window.isWindowModified());
        Bench::key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!studio.window.isWindowModified());

        level::Document reopened;
        const inspeqt::Result opened = reopened.open(path);
        IQ_COMPARE_TEXT(opened.message(), "");
        QCOMPARE(reopened.world().find<Light>(gateLamp)->radius, 6.5F);
        QVERIFY(!reopened.world().find<level::Shape>(gateLamp));
        IQ_COMPARE_TEXT(reopened.world().save(), studio.document.world().save());
    }

    void aBadFileIsExplainedAndLeavesTheLevel_data()
    {
        QTest::addColumn<QString>("entities");
        QTest::addColumn<QString>("message");
        const QString whole = u"{'id': 1, 'identity': {}, 'transform': {}}"_s;
        QTest::newRow("syntax") << u"{"_s << u"line 1"_s;
        QTest::newRow("id") << u"{'id': 'one'}"_s << u"entities[0].id"_s;
        QTest::newRow("no id") << u"{}"_s << u"entities[0]: its id must be"_s;
        QTest::newRow("bare") << u"{'id': 1}"_s << u"entities[0]: it needs"_s;
        QTest::newRow("twice") << QString(whole + u',' + whole) << u"entities[1]: an earlier"_s;
    }
    void aBadFileIsExplainedAndLeavesTheLevel()
    {
        QFETCH(QString, entities);
        QFETCH(QString, message);
        Studio studio;
        const std::string before = studio.document.world().save();
        studio.window.open(
            studio.write(u"{'entities': [%1]}"_s.arg(entities).toUtf8().replace(0x27, 0x22)));
        const QString shown = Hands::takeMessage();
        QVERIFY2(shown.contains(message), qPrintable(shown));
        IQ_COMPARE_TEXT(studio.document.world().save(), before);
    }
};

IQ_TEST_CLASS(LevelEditorTest);

#include "leveleditortest.moc"
