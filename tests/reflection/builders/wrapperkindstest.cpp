#include "support/history.h"
#include "support/types/workshop.h"

#include <inspeqt/json.h>
#include <inspeqt/runtimetype.h>
#include <inspeqt/wrapper.h>

using namespace core;
using namespace inspeqt;
using workshop::Box;
using workshop::Order;
using workshop::Required;

namespace {

template <class T>
Result registerRequired(std::string_view name)
{
    return registerWrapper<Required<T>>(name, &Required<T>::value,
                                        [](const T& value) { return Required<T>(value); });
}

template <class T>
Result registerBox(std::string_view name)
{
    return registerWrapper<Box<T>>(name, &Box<T>::value,
                                   [](const T& value) { return Box<T>{value}; });
}

} // namespace

class WrapperKindsTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void initTestCase()
    {
        IQ_VERIFY_OK(registerRequired<int>("RequiredNumber"));
        IQ_VERIFY_OK(registerRequired<std::string>("RequiredText"));
        IQ_VERIFY_OK(registerBox<bool>("BoxedBool"));
        IQ_VERIFY_OK(registerBox<workshop::Span>("BoxedSpan"));
        IQ_VERIFY_OK(registerBox<Box<float>>("TwiceBoxed"));
        IQ_VERIFY_OK(registerBox<float>("BoxedReal"));
    }

    void aWrapperMayPassAsOneThatIsRegisteredLater()
    {
        Order order;
        IQ_VERIFY_OK(History(order)["weight"].setText("2.5"));
        QCOMPARE(order.weight.value.value, 2.5F);
    }

    void aWrapperMayRefuseTheOtherTypesDefault()
    {
        Order order;
        History edit(order);
        IQ_VERIFY_OK(edit["customer"].setValue(4));
        IQ_VERIFY_OK(edit["address"].setText("there"));
        IQ_VERIFY_OK(edit["lines"].insertKey("nails"));
        IQ_VERIFY_OK(edit["lines"].renameKey("nails", "pins"));
        IQ_VERIFY_FAILS(edit["customer"].setText("0"), "it is required");
        Order loaded;
        IQ_VERIFY_OK(fromJson(toJson(&order), &loaded));
        QVERIFY(loaded.customer.value() == 4 && loaded.address.value() == "there");
        IQ_COMPARE_TEXT(loaded.lines.begin()->first.value(), "pins");
    }

    void suchAWrapperIsAFieldOfARunTimeStruct()
    {
        RuntimeStructBuilder form("Form");
        form.field<Required<int>>("customer").defaultText("3");
        IQ_VERIFY_OK(form.build());
        Value object(form.type());
        IQ_COMPARE_TEXT(History(std::vector{Target::borrow(object.ref())})["customer"].text(), "3");
    }

    void aWrapperMayPassAsABool()
    {
        Order order;
        IQ_VERIFY_OK(History(order)["isPaid"].setText("true"));
        Order loaded;
        IQ_VERIFY_OK(fromJson(toJson(&order), &loaded));
        QVERIFY(loaded.isPaid.value);
    }

    void theOtherStructsValidatorsAndHooksRun()
    {
        Order order;
        History edit(order);
        IQ_VERIFY_OK(edit["days.end"].setValue(5));
        QCOMPARE(order.days.value.length, 5);
        QVERIFY(!edit["days.start"].setValue(1));
        QVERIFY(!edit["days"].setText("(start=1,end=9)"));
        QCOMPARE(order.days.value.end, 5);
    }
};

IQ_TEST_CLASS(WrapperKindsTest);

#include "wrapperkindstest.moc"
