// The raw layer against RTTR and Qt's meta-objects.

#include "heap.h"
#include "rttrpeer.h"

#include <inspeqt/reflection.h>

#include <QMetaProperty>

using namespace inspeqt;

namespace bench {
namespace {

void benchGetAndSet(Actor& actor, const Trial& peer)
{
    const Property& power = *typeOf<Actor>().findProperty("power");
    QtActor object;
    const QMetaObject& meta = QtActor::staticMetaObject;
    const QMetaProperty qt = meta.property(meta.indexOfProperty("power"));
    const Trial ours = each([&](int) {
        float value = 0;
        return power.getValueInContainer(&actor, value)
            && power.setValueInContainer(&actor, value == 1 ? 2.0F : 1.0F);
    });
    const Trial theirs =
        each([&](int) { return qt.write(&object, qt.read(&object).toFloat() == 1 ? 2.0F : 1.0F); });
    const std::vector<Seconds> times = medians(21, {ours, peer, theirs});
    reportFaster("Get and set through a Property", times[0], "RTTR", times[1], 3);
    reportFaster("Get and set through a Property", times[0], "QMetaProperty", times[2], 10);
    const HeapUse heap = heapUseOf([&] { ours(); });
    reportAmount("Its allocations", static_cast<double>(heap.allocations), "", 0);
}

void compare(const std::string& work, const Trial& ours, const Trial& peer)
{
    const std::vector<Seconds> times = medians(21, {ours, peer});
    reportFaster(work, times[0], "RTTR", times[1], 3);
}

} // namespace

void benchAccess()
{
    Actor actor;
    actor.samples.assign(1024, 7);
    const Type& type = typeOf<Actor>();
    const AccessTrials peer = rttrTrials(actor);
    const ScriptArrayHelper array(*type.findProperty("samples"), &actor);
    const auto element = [&](int i) { return *array.elementPtr(std::size_t(i) % 1024).as<int>(); };
    const Function& add = *type.findFunction("add");
    const auto call = [&](int i) { return add.call<int>(&actor, i, 2).value(); };
    require(element(5) == 7 && call(1) == 103, "a wrong answer");

    benchGetAndSet(actor, peer.getAndSet);
    compare("Find a property by name",
            each([&](int i) { return type.findProperty(propertyNames[i % 8]); }), peer.find);
    compare("Read an array's element", each(element), peer.element);
    compare("A call with two arguments", each(call), peer.call);
}

} // namespace bench
