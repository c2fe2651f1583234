#include "support/bench.h"
#include "support/session.h"

using namespace inspeqt;
using support::Session;

class FixedTypeTest : public QObject
{
    Q_OBJECT

    static Target withFixedTypes(QVariantMap& map)
    {
        Target target = Target::borrow(map);
        target.setMetadataProvider([](const MetadataQuery&) {
            return Metadata(std::vector<Metadata::Entry>{{"FixedType", "true"}});
        });
        return target;
    }

private Q_SLOTS:
    void editsKeepEachRowsType()
    {
        QVariantMap map{{u"count"_s, 1}, {u"gain"_s, 0.5}, {u"new"_s, QVariant()}};
        const Session s(withFixedTypes(map));
        const PropertyHandle count = s[""].entry("count");
        QCOMPARE(count.typeChoices(), std::vector{&typeOf<int>()});
        IQ_VERIFY_FAILS(count.setContentType(&typeOf<QString>()), "fixed");
        QVERIFY(!count.setValue(1.5));
        IQ_VERIFY_OK(s[""].entry("gain").setValue(2));
        IQ_VERIFY_OK(s[""].entry("new").setContentType(&typeOf<bool>()));
        QCOMPARE(map[u"count"_s], QVariant(1));
        QCOMPARE(map[u"gain"_s].typeId(), QMetaType::Double);
        QCOMPARE(map[u"new"_s].typeId(), QMetaType::Bool);
    }

    void aRowHasNoTypePicker()
    {
        QVariantMap map{{u"on"_s, false}};
        Bench bench;
        bench.panel.setTargets({withFixedTypes(map)});
        bench.click(bench.valuePoint("[\"on\"]", 0.04));
        QCOMPARE(map[u"on"_s], QVariant(true));
    }
};

IQ_TEST_CLASS(FixedTypeTest);
#include "fixedtypetest.moc"
