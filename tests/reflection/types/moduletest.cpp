#include "reflection/types/plugin/sensor.h"
#include "support/history.h"

#include <QLibrary>

using namespace core;
using namespace inspeqt;

namespace {

TypeModule load(const char* path)
{
    return TypeModule([path] { QLibrary(QString::fromUtf8(path)).load(); });
}

std::string choices(const PropertyHandle& handle)
{
    std::string names;
    for (const Type* type : handle.typeChoices())
        names += type->name() + ';';
    return names;
}

} // namespace

class ModuleTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void initTestCase()
    {
        m_first = load(IQ_FIRST_PLUGIN);
        QCOMPARE(m_first.types().size(), 2U);
    }

    void aPluginsClassLeavesThePickerAndReturnsOnce()
    {
        plugin::Rig rig;
        const History edit(rig);
        IQ_COMPARE_TEXT(choices(edit["sensor"]), "plugin::Lidar;");
        m_first.unregisterTypes();
        IQ_COMPARE_TEXT(choices(edit["sensor"]), "");
        IQ_VERIFY_FAILS(edit["sensor"].setText("Lidar()"), "not loaded");
        QVERIFY(m_first.registerTypes() && m_first.registerTypes());
        IQ_COMPARE_TEXT(choices(edit["sensor"]), "plugin::Lidar;");
    }

    void oldAndNewObjectsEachKeepTheirLayout()
    {
        plugin::Rig before;
        plugin::Rig after;
        const History old(before);
        const History fresh(after);
        IQ_VERIFY_OK(old["sensor"].setText("Lidar()"));
        const Type& samples = findType("Lidar")->findProperty("samples")->type();

        m_first.unregisterTypes();
        TypeModule second = load(IQ_SECOND_PLUGIN);
        IQ_COMPARE_TEXT(choices(fresh["sensor"]), "plugin::Lidar;");
        IQ_VERIFY_OK(fresh["sensor"].setText("Lidar()"));
        IQ_COMPARE_TEXT(fresh["sensor.beams[1]"].text(), "(color=\"red\",angle=0)");
        IQ_VERIFY_OK(old["sensor.beams[1].angle"].setValue(4));
        IQ_COMPARE_TEXT(old["sensor"].text(),
                        "plugin::Lidar(beams=((angle=0),(angle=4)),samples=())");
        // What no rebuild can change stays one type for the host and both plugins.
        QCOMPARE(&findType("Lidar")->findProperty("samples")->type(), &samples);

        second.unregisterTypes();
        QVERIFY(m_first.registerTypes());
        QVERIFY(!findType("Lidar")->findProperty("range"));
        IQ_COMPARE_TEXT(fresh["sensor.range"].text(), "50");
    }

private:
    TypeModule m_first;
};

IQ_TEST_CLASS(ModuleTest);
#include "moduletest.moc"
