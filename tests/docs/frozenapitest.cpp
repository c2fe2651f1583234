// The calls, spellings and commands that every program is written against. What is here must go on
// compiling and passing unchanged.

#include "program.h"
#include "rows.h"
#include "subjects.h"
#include "support/testsuite.h"

#include <inspeqt/inspector.h>
#include <inspeqt/json.h>
#include <inspeqt/reflection.h>

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>
#include <QTemporaryDir>
#include <QUndoStack>

#include <limits>
#include <thread>

using namespace inspeqt;

static_assert(std::is_convertible_v<Lamp*, ObjectRef>);
static_assert(!std::is_convertible_v<void*, ObjectRef>);
static_assert(std::is_base_of_v<QWidget, Inspector>);

namespace {

std::string namesOf(const PropertyList& properties)
{
    std::string names;
    for (const Property& p : properties)
        names += p.name() + ' ';
    return names;
}

} // namespace

class FrozenApiTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void typesListTheirProperties()
    {
        const Type& type = typeOf<Lamp>();
        IQ_COMPARE_TEXT(type.name(), "Lamp");
        IQ_COMPARE_TEXT(typeOf<scene::Kinds>().name(), "scene::Kinds");
        IQ_COMPARE_TEXT(namesOf(type.properties()), "power cascades radius ");
        IQ_COMPARE_TEXT(namesOf(type.propertiesIn("Light")), "power cascades ");
        IQ_COMPARE_TEXT(namesOf(typeOf<Burn>().properties()), "strength seconds ");
        IQ_COMPARE_TEXT(namesOf(typeOf<Burn>().ownProperties()), "seconds ");
        QCOMPARE(type.findProperty("nothing"), nullptr);

        const Property* power = type.findProperty("power");
        IQ_COMPARE_TEXT(power->name(), "power");
        QVERIFY(power->type() == typeOf<float>());
        QCOMPARE(type.findProperty("cascades")->type().elementType(), &typeOf<Falloff>());
        const Property* tags = typeOf<Actor>().findProperty("tags");
        QCOMPARE(tags->keyType(), &typeOf<std::string>());
        QCOMPARE(tags->valueType(), &typeOf<int>());
    }

    void propertiesReachValues()
    {
        Lamp lamp;
        const Property* power = typeOf<Lamp>().findProperty("power");
        float* field = power->containerPtrToValuePtr<float>(&lamp);
        QCOMPARE(field, &lamp.power);
        QCOMPARE(power->containerPtrToValuePtr<int>(&lamp), nullptr);

        float watts = 0;
        bool read = power->getValueInContainer(&lamp, watts);
        bool written = power->setValueInContainer(&lamp, -60.0f);
        QVERIFY(read && written);
        QCOMPARE(watts, 40.0f);
        QCOMPARE(lamp.power, -60.0f);
        int whole = 0;
        QVERIFY(!power->getValueInContainer(&lamp, whole));

        scene::Kinds kinds;
        const Property* fixed = typeOf<scene::Kinds>().findProperty("fixed");
        QCOMPARE(fixed->containerPtrToValuePtr<int>(&kinds, 2), &kinds.fixed[2]);
    }

    void helpersWorkOnContainers()
    {
        Lamp lamp;
        ScriptArrayHelper cascades(*typeOf<Lamp>().findProperty("cascades"), &lamp);
        cascades.addValue();
        QCOMPARE(cascades.size(), 1U);
        cascades.resize(4);
        QCOMPARE(ScriptArrayHelper::fromValue(&lamp.cascades).size(), 4U);

        Actor actor;
        QCOMPARE(ScriptMapHelper(*typeOf<Actor>().findProperty("tags"), &actor).size(), 2U);
        QCOMPARE(ScriptMapHelper::fromValue(&actor.tags).size(), 2U);
        scene::Kinds kinds;
        QCOMPARE(ScriptSetHelper(*typeOf<scene::Kinds>().findProperty("odd"), &kinds).size(), 2U);
        QCOMPARE(ScriptSetHelper::fromValue(&kinds.odd).size(), 2U);
    }

    void handlesEditEveryObject()
    {
        Actor a;
        Actor b;
        b.position.x = 1;
        EditSession session({Target::borrow(a), Target::borrow(b)});
        PropertyHandle x = session.handle("position.x");
        QVERIFY(x.isValid() && x.isMixed() && !x.isReadOnly());
        std::optional<float> v = x.value<float>();
        QVERIFY(!v);

        Result r = x.setValue(2.5f);
        QVERIFY2(r, r.message().c_str());
        std::string shown = x.text();
        IQ_COMPARE_TEXT(shown, "2.5");
        QVERIFY(!x.value<int>());
        IQ_VERIFY_OK(x.setValue(3));
        IQ_VERIFY_OK(x.setText("2.5"));
        QCOMPARE(b.position.x, 2.5f);
        IQ_VERIFY_OK(x.resetToDefault());
        QCOMPARE(x.value<float>(), 0.0f);
    }

    void handlesEditContainers()
    {
        Actor a;
        EditSession session({Target::borrow(a)});
        PropertyHandle list = session.handle("points");
        QCOMPARE(list.size(), 4U);
        IQ_VERIFY_OK(list.insert(0));
        IQ_VERIFY_OK(list.remove(2));
        IQ_VERIFY_OK(list.move(3, 0));
        QCOMPARE(a.points, (std::vector{4, 0, 1, 3}));
        IQ_VERIFY_OK(list.clear());
        QVERIFY(a.points.empty());
        IQ_VERIFY_OK(session.handle("tags").renameKey("old", "new"));
        QCOMPARE(a.tags.at("new"), 1);
    }

    void targetsKnowTheirLifetimes()
    {
        Lamp borrowed;
        auto shared = std::make_shared<Lamp>();
        auto object = std::make_unique<QLineEdit>();
        const EditSession session(
            {Target::borrow(borrowed), shared, Target::borrow<QObject>(*object)});
        QCOMPARE(session.targets().size(), 3U);
        Target::forget(borrowed);
        shared.reset();
        QVERIFY(session.handle("placeholderText").isValid());
        object.reset();
        QVERIFY(session.targets().empty());

        const Lamp constant;
        QVERIFY(EditSession({Target::borrow(constant)}).handle("power").isReadOnly());
    }

    void pathsLeadToValueText_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("isOn") << "true";
        QTest::newRow("real") << "0.1";
        QTest::newRow("[\"text\"]") << "a\tb";
        QTest::newRow("falloff") << "Linear";
        QTest::newRow("access") << "Read|Write";
        QTest::newRow("fixed") << "(1,2,3)";
        QTest::newRow("fixed[2]") << "3";
        QTest::newRow("none") << "()";
        QTest::newRow("tags") << "((\"$a\",1),(\"b c\",2))";
        QTest::newRow("tags[\"b c\"]") << "2";
        QTest::newRow("ids[42]") << "7";
        QTest::newRow("cells[(x=1,y=2)]") << "5";
        QTest::newRow("corner") << "(x=1,y=2)";
        QTest::newRow("corner.y") << "2";
        QTest::newRow("either") << "Point(x=3,y=4)";
        QTest::newRow("either.x") << "3";
        QTest::newRow("first.damage") << "0";
    }
    void pathsLeadToValueText()
    {
        QFETCH(QString, text);
        scene::Kinds kinds;
        const EditSession session({Target::borrow(kinds)});
        const PropertyHandle handle = session.handle(QTest::currentDataTag());
        QCOMPARE(QString::fromStdString(handle.text()), text);
        IQ_VERIFY_OK(handle.setText(text.toStdString()));
    }

    void valueTextKeepsWhatItLeavesOut()
    {
        scene::Kinds kinds;
        const EditSession session({Target::borrow(kinds)});
        IQ_VERIFY_OK(session.handle("corner").setText("(y=5)"));
        QVERIFY(kinds.corner == (Point{1, 5}));
        IQ_VERIFY_OK(session.handle("corner").setText("None"));
        QVERIFY(!kinds.corner);
    }

    void thePanelTakesEveryKindOfObject()
    {
        Lamp a;
        Lamp b;
        const auto shared = std::make_shared<Lamp>();
        QObject object;
        Inspector panel;
        panel.setObject(&a);
        QCOMPARE(panel.categories(), (QStringList{"Light", "Light|Shadow", "Shape"}));
        panel.setObject(shared);
        QVERIFY(panel.handle("power").isValid());
        panel.setObject(&object);
        QVERIFY(panel.handle("objectName").isValid());
        panel.setObject(nullptr);
        QVERIFY(panel.categories().isEmpty());
        panel.setTargets({Target::borrow(a), Target::borrow(b)});
        QCOMPARE(panel.handle("power").targets().size(), 2U);
        panel.setReadOnly(true);
        QVERIFY(panel.handle("power").isReadOnly());
        panel.clear();
        QCOMPARE(panel.model()->rowCount(), 0);
    }

    void thePanelFiltersItsRows()
    {
        Lamp lamp;
        Inspector panel;
        panel.setObject(&lamp);
        panel.setCategoryFilter({"Light"});
        QVERIFY(findRow(panel, "cascades").isValid());
        QVERIFY(!findRow(panel, "radius").isValid());
        panel.setCategoryFilter({});
        panel.setSearchText("pow");
        QTRY_VERIFY(!panel.isSearching());
        QVERIFY(!findRow(panel, "radius").isValid());

        QAbstractItemModel* rows = panel.model();
        const QModelIndex index = rows->index(0, 0, rows->index(0, 0));
        QCOMPARE(rows->data(index, Inspector::PathRole).toString(), "power");
        QCOMPARE(rows->data(index.parent(), Inspector::PathRole).toString(), "");
        QCOMPARE(rows->data(index).toString(), "Power");
        QCOMPARE(shownIn(index), "40 W");
    }

    void thePanelEditsWithUndoAndASignal()
    {
        Lamp lamp;
        lamp.cascades = {Falloff::Quadratic};
        QUndoStack stack;
        Inspector panel;
        QVERIFY(panel.undoStack());
        panel.setUndoStack(&stack);
        panel.setObject(&lamp);
        panel.show();
        std::string heard;
        connect(&panel, &Inspector::propertyChanged, [&](const Change& change) {
            if (!change.isPreview() && change.targets().size() == 1)
                heard =
                    change.path() + ' ' + change.oldValue().text() + ' ' + change.newValue().text();
        });

        QVERIFY(panel.showProperty("cascades[0]"));
        QVERIFY(!panel.showProperty("cascades[1]"));
        QCOMPARE(shownIn(findRow(panel, "cascades[0]")), "Inverse square");
        IQ_VERIFY_OK(panel.handle("cascades[0]").setValue(Falloff::Linear));
        QVERIFY(panel.editProperty("power"));
        QTest::keyClicks(panel.focusWidget(), "75");
        panel.commitPendingEdit();
        IQ_COMPARE_TEXT(heard, "power 40 75");
        QCOMPARE(stack.count(), 2);
    }

    void thePanelRefreshes()
    {
        Lamp lamp;
        Inspector panel;
        panel.setObject(&lamp);
        panel.show();
        lamp.power = 10;
        panel.refresh();
        QCOMPARE(shownIn(findRow(panel, "power")), "10 W");
        lamp.power = 20;
        std::thread([&] { panel.requestRefresh(); }).join();
        QTRY_COMPARE(shownIn(findRow(panel, "power")), "20 W");
    }

    void typedFilesHaveTheirShape()
    {
        scene::Kinds kinds;
        kinds.real = -std::numeric_limits<double>::infinity();
        std::string text = toJson(kinds);
        const QJsonObject root = QJsonDocument::fromJson(QByteArray::fromStdString(text)).object();
        QCOMPARE(root["$type"].toString(), "scene::Kinds");
        QCOMPARE(root["falloff"].toString(), "Linear");
        QCOMPARE(root["real"].toString(), "-inf");
        QCOMPARE(root["either"].toObject().keys(), (QStringList{"$type", "$value"}));
        QCOMPARE(root["tags"].toObject().keys(), (QStringList{"$$a", "b c"}));
        QCOMPARE(root["ids"][0].toArray(), (QJsonArray{42, 7}));
        QCOMPARE(root["second"]["$ref"].toString(), "first");

        scene::Kinds loaded;
        loaded.large = 0;
        Result r = fromJson(text, loaded);
        IQ_VERIFY_OK(r);
        QCOMPARE(loaded.large, kinds.large);
        QVERIFY(!fromJson("{\"large\": 1, \"isOn\": 7}", loaded));
        QCOMPARE(loaded.large, kinds.large);
    }

    void commandsEditATypedFile()
    {
#ifdef IQ_LAMPS
        const QString module = " --module \"" IQ_LAMPS "\"";
        QCOMPARE(run("new Lamp -o lamp.json" + module).status, 0);
        QCOMPARE(run("set lamp.json power=60 radius=2" + module).status, 0);
        QCOMPARE(run("set lamp.json power=70 radius=wide" + module).status, 1);
        QCOMPARE(run("get lamp.json power --type Lamp --encoding UTF-8" + module).output, "60\n");
        QCOMPARE(run("list lamp.json --category Shape" + module).output, "radius\t2\n");
        QCOMPARE(run("run lamp.json \"switchOff(); power\" -o off.json" + module).output, "0\n");
        QCOMPARE(run("get off.json power").output, "0\n");

        write("schema.json", run("schema Lamp" + module).output);
        QCOMPARE(run("check lamp.json --schema schema.json" + module).status, 0);
        write("bad.json", "{\"power\": -1}");
        const ProgramRun check = run("check bad.json --schema schema.json");
        QCOMPARE(check.status, 1);
        QVERIFY2(check.errors.contains("power"), qPrintable(check.errors));
#else
        QSKIP("A static Inspeqt loads no modules");
#endif
    }

    void commandsEditATable()
    {
        write("items.csv", "---,damage\nsword,12\n");
        QCOMPARE(run("set items.csv sword.damage=14 -o edited.csv").status, 0);
        QCOMPARE(run("convert edited.csv items.json").status, 0);
        QCOMPARE(run("list items.json --table").output, "[\"sword\"].damage\t14\n");
        QCOMPARE(run("get items.csv").status, 2);
    }

    void theWindowGivesAScreenshot()
    {
        const QString view = "--category Sun --search color --expand --theme dark";
        QCOMPARE(run(view + " --screenshot view.png").status, 0);
        QVERIFY(!QImage(m_folder.filePath("view.png")).isNull());
    }

private:
    ProgramRun run(const QString& arguments) const
    {
        return runProgram(m_folder.path(), arguments);
    }

    void write(const QString& name, const QString& text) const
    {
        QFile file(m_folder.filePath(name));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(text.toUtf8());
    }

    QTemporaryDir m_folder;
};

IQ_TEST_CLASS(FrozenApiTest);
#include "frozenapitest.moc"
