#include "reflection/qt/editing.h"
#include "reflection/qt/showing.h"

#include <inspeqt/json.h>

#include <QQmlComponent>
#include <QQmlEngine>
#include <QQmlExpression>
#include <QQmlPropertyMap>
#include <QTimer>

using namespace inspeqt;
using Qt::StringLiterals::operator""_s;

namespace qml {

/// An object with an engine of its own.
struct Scene
{
    explicit Scene(const QByteArray& body, const QByteArray& type = "QtObject")
    {
        QQmlComponent component(&engine);
        component.setData("import QtQml\n" + type + " {\n" + body + "\n}", {});
        root.reset(component.create());
        if (!root)
            qFatal("%s", qPrintable(component.errorString()));
    }
    QString evaluate(const QString& code) const
    {
        return QQmlExpression(qmlContext(root.get()), root.get(), code).evaluate().toString();
    }

    QQmlEngine engine;
    std::unique_ptr<QObject> root;
};

class Crate : public QObject
{
    Q_OBJECT
    Q_PROPERTY(QJSValue content READ content WRITE setContent)
    Q_PROPERTY(QQmlListProperty<QTimer> timers READ timers)

public:
    QJSValue content() const { return value; }
    void setContent(const QJSValue& content) { value = content; }
    QQmlListProperty<QTimer> timers() { return {this, &list}; }

    QJSValue value;
    QList<QTimer*> list;
};

} // namespace qml

using qml::Scene;

class QmlTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void init() { QTest::failOnWarning(QRegularExpression(u"."_s)); }

    void rowsFollowTheKeysOfAMap()
    {
        QQmlPropertyMap map;
        map.insert(u"first"_s, 1);
        const Showing showing(map);
        QVERIFY(showing.has("first"));
        map.insert(u"second"_s, 20);
        map.insert(u"first"_s, 10);
        QTRY_VERIFY(showing.has("second"));
        QVERIFY(showing["first"].contains(u"10"));
        map.insert(u"third"_s, 30);
        QTRY_VERIFY(showing.has("third"));
        const int before = showing.announcements;
        map.insert(u"third"_s, 31);
        QTRY_VERIFY(showing.announcements > before);
        QVERIFY(showing["third"].contains(u"31"));
    }

    void aLaterMapHasItsOwnKeys()
    {
        for (const char* key : {"a", "b", "c", "d"}) {
            const auto map = std::make_unique<QQmlPropertyMap>();
            map->insert(QLatin1String(key), 1);
            const Editing editing(*map);
            QCOMPARE(editing[key].value<int>(), 1);
            QCOMPARE(editing["a"].isValid(), *key == 'a');
        }
    }

    void undoOutlastsANewKey()
    {
        QQmlPropertyMap map;
        map.insert(u"speed"_s, 1);
        Editing editing(map);
        IQ_VERIFY_OK(editing["speed"].setValue(2));
        QCOMPARE(map.value(u"speed"_s), 2);
        map.insert(u"other"_s, 5);
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(map.value(u"speed"_s), 1);
    }

    void mapsWithKeysInAnotherOrderAreEditedTogether()
    {
        QQmlPropertyMap one;
        QQmlPropertyMap other;
        one.insert(u"a"_s, 1);
        one.insert(u"b"_s, 2);
        other.insert(u"b"_s, 3);
        other.insert(u"a"_s, 4);
        const EditSession session({Target::borrow(one), Target::borrow(other)});
        IQ_VERIFY_OK(session.handle("a").setValue(9));
        QCOMPARE(other.value(u"a"_s), 9);
        QCOMPARE(other.value(u"b"_s), 3);
    }

    void anElementOfAListModelShowsItsRoles()
    {
        const Scene scene("ListElement { cost: 2 }\nproperty var first: get(0)", "ListModel");
        Editing editing(*scene.root);
        scene.evaluate(u"first.cost"_s);
        IQ_VERIFY_OK(editing["first.cost"].setValue(3));
        QCOMPARE(scene.evaluate(u"get(0).cost"_s), u"3"_s);
    }

    void aQmlPropertyHasARowAndIsSaved()
    {
        const Scene scene("property int speed: 3; readonly property string kind: 'car'");
        const Showing showing(*scene.root);
        QCOMPARE(showing["speed"], u"3"_s);
        QVERIFY(showing.panel.handle("kind").isReadOnly());
        scene.evaluate(u"speed = 4"_s);
        QTRY_COMPARE(showing["speed"], u"4"_s);
        const std::string saved = toJson(*scene.root);
        IQ_VERIFY_OK(showing.panel.handle("speed").setValue(5));
        IQ_VERIFY_OK(fromJson(saved, *scene.root));
        QCOMPARE(scene.root->property("speed"), 4);
    }

    void classesOfEnginesThatAreGoneDoNoHarm()
    {
        for (const QByteArray name : {"a", "b", "a"}) {
            const Scene scene("component Wheel: QtObject { property int " + name
                              + ": 1 }\n property Wheel front: Wheel {}\n property Wheel back\n"
                                "function twice(n: int): int { return 2 * n }");
            Editing editing(*scene.root);
            IQ_COMPARE_TEXT(Script("twice(4)").run(editing[""]).text(), "8");
            IQ_VERIFY_OK(editing["front." + name.toStdString()].setValue(2));
            IQ_VERIFY_OK(editing["back"].setValue(scene.root->property("front").value<QObject*>()));
            QCOMPARE(scene.evaluate(u"back."_s + QLatin1String(name)), u"2"_s);
            QVERIFY(!editing["back"].setValue(static_cast<QObject*>(this)));
            IQ_VERIFY_OK(editing.undoAll());
            QCOMPARE(scene.evaluate(u"String(back)"_s), u"null"_s);
        }
    }

    void aListOfObjectsUnfolds()
    {
        const Scene scene(
            "property list<QtObject> parts: [QtObject { property int size: 1 }, Timer {}]");
        const Showing showing(*scene.root);
        QCOMPARE(showing["parts[0].size"], u"1"_s);
        IQ_VERIFY_OK(showing.panel.handle("parts[1].interval").setValue(7));
        QCOMPARE(scene.evaluate(u"parts[1].interval"_s), u"7"_s);
        IQ_VERIFY_FAILS(showing.panel.handle("parts").remove(0), "read-only");

        qml::Crate crate;
        QTimer timer;
        crate.list = {&timer};
        IQ_VERIFY_OK(Editing(crate)["timers[0].interval"].setValue(9));
        QCOMPARE(timer.interval(), 9);
    }

    void aJavaScriptValueUnfoldsAndKeepsWhatIsNotEdited()
    {
        const Scene scene("property var setup: ({z: 1, list: [1, 'two'], greet: () => 'hi'})");
        const Showing showing(*scene.root);
        QVERIFY(showing["setup[\"list\"][1]"].contains(u"two"));
        Editing editing(*scene.root);
        IQ_VERIFY_OK(editing["setup[\"list\"][0]"].setValue(5));
        const QString all = u"Object.keys(setup) + ' ' + setup.list + ' ' + setup.greet()"_s;
        QCOMPARE(scene.evaluate(all), u"z,list,greet 5,two hi"_s);
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(scene.evaluate(all), u"z,list,greet 1,two hi"_s);
    }

    void aJavaScriptValueThatHoldsItselfIsOnlyShown()
    {
        const Scene scene(
            "property var node: ({size: 1})\nComponent.onCompleted: node.self = node");
        const Editing editing(*scene.root);
        QCOMPARE(editing["node[\"size\"]"].value<int>(), 1);
        IQ_VERIFY_FAILS(editing["node[\"size\"]"].setValue(2), "holds itself");
        QCOMPARE(scene.evaluate(u"node.self === node && node.size"_s), u"1"_s);
    }

    void aQJSValuePropertyIsEditedWithNoEngineOfItsOwn()
    {
        QJSEngine engine;
        qml::Crate crate;
        Editing editing(crate);
        crate.value = engine.evaluate(u"({sizes: [1, 2]})"_s);
        IQ_VERIFY_OK(editing["content[\"sizes\"][1]"].setValue(3));
        QCOMPARE(crate.value.property(u"sizes"_s).toString(), u"1,3"_s);
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(crate.value.property(u"sizes"_s).toString(), u"1,2"_s);
        crate.value = 4;
        IQ_VERIFY_OK(editing["content"].setValue(5));
        QCOMPARE(crate.value.toInt(), 5);
    }

    void undoOfItsSourceLeavesABindingAlone()
    {
        const Scene scene("property int base: 1; property int twice: 2 * base");
        Editing editing(*scene.root);
        IQ_VERIFY_OK(editing["base"].setValue(2));
        IQ_VERIFY_OK(editing.undoAll());
        scene.evaluate(u"base = 3"_s);
        QCOMPARE(scene.root->property("twice"), 6);
    }

    void aBindingHoldsAfterUndo()
    {
        const Scene scene("property int base: 1; property int twice: 2 * base\n"
                          "interval: 100 * base; objectName: 'n' + base",
                          "Timer");
        Editing editing(*scene.root);
        for (const char* path : {"twice", "interval", "objectName"})
            IQ_VERIFY_OK(editing[path].setText("7"));
        IQ_VERIFY_OK(editing.undoAll());
        scene.evaluate(u"base = 3"_s);
        QCOMPARE(scene.evaluate(u"[twice, interval, objectName].join()"_s), u"6,300,n3"_s);
    }
};

IQ_TEST_CLASS(QmlTest);
#include "qmltest.moc"
