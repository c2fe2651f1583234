#include "support/bench.h"
#include "support/types/richsubjects.h"

#include <QQuaternion>

using namespace rich;

namespace {

constexpr double axes[] = {0.15, 0.5, 0.8};

void enterAt(Bench& bench, std::string_view path, std::size_t axis, const QString& text)
{
    bench.click(bench.valuePoint(path, axes[axis]));
    Bench::type(text);
    Bench::key(Qt::Key_Return);
}

/// What each of a row's three fields opens with.
QStringList fieldTexts(Bench& bench, std::string_view path)
{
    QStringList texts;
    for (const double share : axes) {
        bench.click(bench.valuePoint(path, share));
        texts += Bench::field() ? Bench::field()->text() : u"no field"_s;
        Bench::key(Qt::Key_Escape);
    }
    return texts;
}

QQuaternion turned(float x, float y, float z)
{
    return QQuaternion::fromAxisAndAngle(0, 0, 1, z) * QQuaternion::fromAxisAndAngle(0, 1, 0, y)
        * QQuaternion::fromAxisAndAngle(1, 0, 0, x);
}

bool isTurned(const Quat& q, float x, float y, float z)
{
    return (QQuaternion(q.w, q.x, q.y, q.z) - turned(x, y, z)).length() < 1e-5F;
}

} // namespace

class VectorTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void eachAxisIsMixedAndEditedByItself()
    {
        Prop a;
        Prop b;
        a.position = {1, 2, 3};
        b.position = {4, 2, 6};
        Bench bench(a, b);
        QCOMPARE(fieldTexts(bench, "position"), QStringList({u""_s, u"2"_s, u""_s}));
        enterAt(bench, "position", 0, u"900cm"_s);
        QCOMPARE(a.position, Vec3({9, 2, 3}));
        QCOMPARE(b.position, Vec3({9, 2, 6}));
        QCOMPARE(bench.stack().count(), 1);
    }

    void tabGoesFromAxisToAxisAlsoInAnArray()
    {
        Prop prop;
        Bench bench(prop);
        QVERIFY(bench.panel.editProperty("route[0]"));
        for (const QString& text : {u"7"_s, u"8"_s, u"9"_s}) {
            Bench::type(text);
            Bench::key(Qt::Key_Tab);
        }
        QCOMPARE(prop.route[0], Vec3({7, 8, 9}));
    }

    void theLockScalesEachObjectByItsOwnProportions()
    {
        Prop a;
        Prop b;
        b.scale = {3, 3, 0.3F};
        Bench bench(a, b);
        bench.click(bench.buttonPoint("scale"));
        QCOMPARE(bench.stack().count(), 0);
        enterAt(bench, "scale", 0, u"9"_s);
        QCOMPARE(a.scale, Vec3({9, 18, 36}));
        QCOMPARE(b.scale, Vec3({9, 9, 0.9F}));
        QCOMPARE(bench.stack().count(), 1);

        bench.click(bench.buttonPoint("scale"));
        enterAt(bench, "scale", 0, u"1"_s);
        QCOMPARE(a.scale, Vec3({1, 18, 36}));
    }

    void lockedProportionsSurviveZeroRoundingAndAClamp()
    {
        Prop prop;
        Bench bench(prop);
        bench.click(bench.buttonPoint("size"));
        for (const QString& width : {u"0"_s, u"3"_s, u"1280"_s})
            bench.enter("size", width);
        QCOMPARE(prop.size, Size({1280, 720}));

        bench.click(bench.buttonPoint("scale"));
        enterAt(bench, "scale", 2, u"800"_s);
        QCOMPARE(prop.scale, Vec3({25, 50, 100}));
    }

    void aLockedDragIsOneStep()
    {
        Prop prop;
        Bench bench(prop);
        bench.click(bench.buttonPoint("scale"));
        bench.release(bench.dragFrom(bench.valuePoint("scale", axes[0]), {80, 0}));
        QVERIFY(prop.scale.x > 2);
        QCOMPARE(prop.scale, Vec3({prop.scale.x, 2 * prop.scale.x, 4 * prop.scale.x}));
        bench.stack().undo();
        QCOMPARE(prop.scale, Prop().scale);
    }

    void aDragThroughTheRightAngleLeavesTheOtherAnglesAlone()
    {
        Prop prop;
        Bench bench(prop);
        enterAt(bench, "rotation", 1, u"80"_s);
        QPoint mouse = bench.dragFrom(bench.valuePoint("rotation", axes[1]), {12, 0});
        for (int i = 0; i < 200 && !isTurned(prop.rotation, 0, 100, 0); ++i) {
            bench.moveTo(mouse += QPoint(1, 0));
            QCOMPARE(prop.rotation.x, 0.0F);
            QCOMPARE(prop.rotation.z, 0.0F);
        }
        bench.release(mouse);
        QCOMPARE(fieldTexts(bench, "rotation"), QStringList({u"0"_s, u"100"_s, u"0"_s}));
        QCOMPARE(bench.stack().count(), 2);
    }

    void aRotationFromTheHostIsShown_data()
    {
        QTest::addColumn<QStringList>("angles");
        for (const char* angles :
             {"30 -45 120", "0 0 180", "25 90 0", "25 -90 0", "0 135 0", "0.001 0 0"})
            QTest::newRow(angles) << QString::fromLatin1(angles).split(u' ');
    }

    void aRotationFromTheHostIsShown()
    {
        QFETCH(QStringList, angles);
        Prop prop;
        Bench bench(prop);
        enterAt(bench, "rotation", 1, u"100"_s);
        const QQuaternion q = turned(angles[0].toFloat(), angles[1].toFloat(), angles[2].toFloat());
        const Quat assigned{q.scalar(), q.x(), q.y(), q.z()};
        prop.rotation = assigned;
        bench.panel.refresh();
        QCOMPARE(fieldTexts(bench, "rotation"), angles);
        QCOMPARE(prop.rotation, assigned);
    }

    void enteredAnglesStayAlsoThroughUndo()
    {
        Prop prop;
        Bench bench(prop);
        enterAt(bench, "rotation", 1, u"90"_s);
        enterAt(bench, "rotation", 2, u"400"_s);
        QVERIFY(isTurned(prop.rotation, 0, 90, 400));
        bench.release(bench.dragFrom(bench.valuePoint("rotation", axes[0]), {200, 0}, 200));
        bench.stack().undo();
        QCOMPARE(fieldTexts(bench, "rotation"), QStringList({u"0"_s, u"90"_s, u"400"_s}));
    }

    void anAngleMustBeFinite()
    {
        Prop prop;
        Bench bench(prop);
        bench.enter("rotation", u"inf"_s);
        QCOMPARE(bench.error("rotation"), u"An angle must be finite."_s);
        QCOMPARE(prop.rotation, Quat());
    }
};

IQ_TEST_CLASS(VectorTest);
#include "vectortest.moc"
