#include "support/history.h"

using namespace core;
using namespace inspeqt;

class RuleTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void everyEditIsClamped_data()
    {
        QTest::addColumn<QByteArray>("path");
        QTest::addColumn<QByteArray>("given");
        QTest::addColumn<QByteArray>("stored");
        const auto row = [](const char* path, const char* given, const char* stored) {
            QTest::addRow("%s=%s", path, given)
                << QByteArray(path) << QByteArray(given) << QByteArray(stored);
        };
        row("ratio", "inf", "0.1");
        row("ticks", "9223372036854775807", "9007199254740993");
        row("ticks", "-9223372036854775807", "-9007199254740993");
        row("size", "6", "8");
        row("size", "99", "8");
        row("size", "0", "4");
        row("snapped", "0.31", "0.3");
        row("snapped", "-0.01", "0");
        row("scale", "(x=-1,y=3)", "(x=0,y=3)");
        row("scale.y", "-2", "0");
        row("capped", "(1,9)", "(1,5)");
        row("code", "äöü", "äöü");
    }

    void everyEditIsClamped()
    {
        QFETCH(QByteArray, path);
        QFETCH(QByteArray, given);
        QFETCH(QByteArray, stored);
        Ruled ruled;
        const History edit(ruled);
        IQ_VERIFY_OK(edit[path.constData()].setText(given.constData()));
        IQ_COMPARE_TEXT(edit[path.constData()].text(), stored.constData());
    }

    void whatHasNoNearestValueIsRefused()
    {
        Ruled ruled;
        History edit(ruled);
        IQ_VERIFY_FAILS(edit["ratio"].setText("nan"), "ratio: nan");
        IQ_VERIFY_FAILS(edit["code"].setText("abcd"), "at most 3");
        IQ_VERIFY_FAILS(edit["falloff"].setValue(Falloff::Back), "Back is not allowed");
        IQ_VERIFY_FAILS(edit["simple"].setText("Quadratic"), "Quadratic is not allowed");
        IQ_VERIFY_FAILS(edit["post"].setText("Sphere()"), "not allowed");
        QVERIFY(edit["post"].typeChoices() == std::vector{&typeOf<Cylinder>()});
        IQ_VERIFY_FAILS(edit["body"].setText("None"), "may not be cleared");
        IQ_VERIFY_FAILS(edit["body"].setContentType(&typeOf<Cylinder>()), "not allowed");
        QVERIFY(edit["body"].typeChoices() == std::vector{&typeOf<Sphere>()});
        QVERIFY(edit.isSilent());
    }

    void readOnlyHoldsForAllThatIsInside()
    {
        Ruled ruled;
        ruled.frozen = {4, 5};
        History edit(ruled);
        const PropertyHandle frozen = edit["frozen"];
        QVERIFY(frozen.isReadOnly() && frozen.element(0).isReadOnly()
                && edit["serial"].isReadOnly());
        for (const Result& result :
             {frozen.append(), frozen.remove(0), frozen.move(0, 1), frozen.clear(),
              frozen.duplicate(0), frozen.resize(1), frozen.setText("(2)"), frozen.resetToDefault(),
              frozen.element(0).setValue(2), edit["serial"].setValue(1),
              edit[""].setText("(shadows=true,frozen=())")})
            IQ_VERIFY_FAILS(result, "read-only");
        QVERIFY(edit.isSilent() && !ruled.shadows);
        IQ_COMPARE_TEXT(frozen.text(), "(4,5)");
    }

    void aConstObjectAndAReadOnlySessionRefuse()
    {
        const Vec constant;
        IQ_VERIFY_FAILS(History(constant)["x"].setValue(1), "const");
        Vec point;
        History edit(point);
        edit.session.setReadOnly(true);
        QVERIFY(edit["x"].isReadOnly());
        IQ_VERIFY_FAILS(edit["x"].setValue(1), "read-only");
    }

    void containersMayBeFixedInSizeOrderOrKeys()
    {
        Ruled ruled;
        const History edit(ruled);
        IQ_VERIFY_FAILS(edit["sized"].append(), "size is fixed");
        IQ_VERIFY_FAILS(edit["sized"].setText("(1)"), "size is fixed");
        IQ_VERIFY_OK(edit["sized"].move(0, 1));
        IQ_VERIFY_FAILS(edit["ordered"].move(0, 1), "order is fixed");
        IQ_VERIFY_OK(edit["ordered"].append());
        IQ_VERIFY_FAILS(edit["keyed"].renameKey("a", "b"), "keys are read-only");
        IQ_VERIFY_OK(edit["keyed[\"a\"]"].setValue(2));
    }

    void anEditConditionLocksWhileItIsFalse()
    {
        Ruled ruled;
        const History edit(ruled);
        IQ_VERIFY_FAILS(edit["bias"].setValue(1), "only when shadows");
        IQ_VERIFY_FAILS(edit[""].setText("(shadows=false,bias=2)"), "bias: it can be edited only");
        IQ_VERIFY_OK(edit[""].setText("(bias=2,shadows=true)"));
        IQ_VERIFY_OK(edit["bias"].setValue(1));
    }

    void newElementsStartWithinTheirClamps()
    {
        Wilful object;
        const History edit(object);
        QVERIFY(edit["counts"].append() && edit["counts"].resize(3) && edit["weights"].append());
        IQ_COMPARE_TEXT(edit["counts"].text() + edit["weights"].text(), "(1,1,1)((0,1))");
        IQ_VERIFY_FAILS(edit["weights"].setText("((0,1),(-0,2))"), "keys are equal");
    }

    void templatesAndInstancesEditTheirOwnProperties()
    {
        Ruled ruled;
        const History instance(ruled);
        const History prefab({Target::borrow(ruled).asTemplate()});
        QVERIFY(instance["forTemplates"].isReadOnly() && !instance["forInstances"].isReadOnly());
        for (const char* name : {"shownOnTemplates", "shownOnInstances"})
            QVERIFY(instance[name].isReadOnly() && prefab[name].isReadOnly());
        QVERIFY(!prefab["forTemplates"].isReadOnly() && prefab["forInstances"].isReadOnly());
    }

    void aNonTransactionalEditIsToldOfButNotRecorded()
    {
        Ruled ruled;
        History edit(ruled);
        IQ_VERIFY_OK(edit["cursor"].setValue(3));
        QVERIFY(ruled.cursor == 3 && edit.records.empty() && edit.changes.size() == 1);
    }

    void aResetPassesOverWhatIsLocked()
    {
        Ruled ruled;
        ruled.id = 5;
        ruled.frozen.clear();
        const History edit(ruled);
        QVERIFY(!edit[""].differsFromDefault() && !edit["id"].differsFromDefault());
        ruled.size = 8;
        IQ_VERIFY_OK(edit[""].resetToDefault());
        QVERIFY(ruled.size == 4 && ruled.id == 5 && ruled.frozen.empty());
    }

    void optionsAreThoseThatEveryObjectOffers()
    {
        Ruled a;
        Ruled b;
        b.shadows = true;
        QVERIFY(History(a, b)["place"].options() == std::vector<std::string>{"b"});
    }
};

IQ_TEST_CLASS(RuleTest);
#include "ruletest.moc"
