// What the page on property bags says, where the bag's own tests do not show it.

#include "support/testsuite.h"

#include <inspeqt/inspector.h>
#include <inspeqt/propertybag.h>

#include <stdexcept>

using namespace inspeqt;

class BagPageTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void aSetterRefusesWithFalseAMessageOrAnException()
    {
        PropertyBag bag;
        const auto zero = [] { return 0; };
        bag.add<int>("a", zero, [](int) { return false; });
        bag.add<int>("b", zero, [](int) { return "not now"; });
        bag.add<int>("c", zero, [](int) { throw std::runtime_error("no device"); });
        Inspector panel;
        panel.setTargets({bag.target()});
        IQ_VERIFY_FAILS(panel.handle("a").setValue(1), "refused");
        IQ_VERIFY_FAILS(panel.handle("b").setValue(1), "not now");
        IQ_VERIFY_FAILS(panel.handle("c").setValue(1), "no device");
        QCOMPARE(panel.undoStack()->count(), 0);
    }

    void specifiersThatNameFunctionsAreRefused()
    {
        PropertyBag bag;
        for (const std::string key : {"Getter", "Setter", "Validator", "OnChanged"})
            IQ_VERIFY_FAILS(bag.addValue("a", 1, key + " = f"), "a bag has none");
        QVERIFY(bag.names().empty());
    }

    void changesToTheBagAreNoUndoSteps()
    {
        PropertyBag bag;
        Inspector panel;
        panel.setTargets({bag.target()});
        IQ_VERIFY_OK(bag.addValue("a", 1));
        IQ_VERIFY_OK(bag.addValue("b", 1));
        IQ_VERIFY_OK(bag.addValue("a", 2.5));
        IQ_VERIFY_OK(bag.setValue("b", 2));
        IQ_COMPARE_TEXT(panel.handle("").text(), "(a=2.5,b=2)");
        QCOMPARE(panel.undoStack()->count(), 0);
    }
};

IQ_TEST_CLASS(BagPageTest);
#include "bagpagetest.moc"
