// Best run under ThreadSanitizer; see docs/reliability.md.

#include "support/history.h"

#include <inspeqt/json.h>

#include <atomic>
#include <thread>

using namespace core;
using namespace inspeqt;

namespace {

template <int Number>
struct Late : Named
{
    std::vector<std::optional<Item>> items{Item()};
};

template <int Number>
bool registerAndUse()
{
    const std::string name = "Late" + std::to_string(Number);
    TypeBuilder<Late<Number>> builder(name);
    builder.template base<Named>();
    builder.field("items", &Late<Number>::items);
    Late<Number> object;
    return builder.registerType() && findType(name) == &typeOf<Late<Number>>()
        && History(object)["items[0].count"].setValue(Number) && object.items[0]->count == Number;
}

bool editAndSave()
{
    Everything object;
    History edit(object);
    return edit["shapes"].append() && edit["shape"].setText("Sphere(radius=2)")
        && !edit["shape"].typeChoices().empty() && edit["position"].setText("(x=4)")
        && edit["position"].resetToDefault() && fromJson(toJson(object), object)
        && findType("core::Cylinder") && edit.undo();
}

} // namespace

class ThreadTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void typesAreRegisteredWhileOthersAreInUse()
    {
        std::atomic<int> failures = 0;
        std::vector<std::thread> threads;
        for (const auto add : {registerAndUse<1>, registerAndUse<2>, registerAndUse<3>}) {
            threads.emplace_back([&] {
                for (int i = 0; i < 20; ++i)
                    failures += editAndSave() ? 0 : 1;
            });
            threads.emplace_back([&, add] { failures += editAndSave() && add() ? 0 : 1; });
        }
        for (std::thread& thread : threads)
            thread.join();
        QCOMPARE(failures.load(), 0);
    }
};

IQ_TEST_CLASS(ThreadTest);
#include "threadtest.moc"
