// The raw layer against RTTR and Qt's meta-objects.

#include "heap.h"
#include "report.h"
#include "subjects.h"

#include <inspeqt/function.h>
#include <inspeqt/reflection.h>

#include <QMetaProperty>
#include <rttr/registration>

using namespace inspeqt;

namespace bench {
namespace {

constexpr int repeats = 200'000;

/// The time of one `work(i)`.
template <class Work>
Trial each(Work work)
{
    return [work] {
        const Seconds time = timed([&] {
            for (int i = 0; i < repeats; ++i)
                keep(work(i));
        });
        return time / repeats;
    };
}

rttr::type registerWithRttr()
{
    rttr::registration::class_<Actor>("Actor")
        .property("name", &Actor::name)
        .property("power", &Actor::power)
        .property("health", &Actor::health)
        .property("isVisible", &Actor::isVisible)
        .property("position", &Actor::position)
        .property("scale", &Actor::scale)
        .property("mass", &Actor::mass)
        .property("samples", &Actor::samples)(rttr::policy::prop::as_reference_wrapper)
        .method("add", &Actor::add);
    return rttr::type::get<Actor>();
}

void benchGetAndSet(Actor& actor, const rttr::type& peerType)
{
    const Property& power = *typeOf<Actor>().findProperty("power");
    const rttr::property peer = peerType.get_property("power");
    QtActor object;
    const QMetaObject& meta = QtActor::staticMetaObject;
    const QMetaProperty qt = meta.property(meta.indexOfProperty("power"));
    const Trial ours = each([&](int) {
        float value = 0;
        return power.getValueInContainer(&actor, value)
            && power.setValueInContainer(&actor, value == 1 ? 2.0F : 1.0F);
    });
    const std::vector<Seconds> times =
        medians(21,
                {ours, each([&](int) {
                     return peer.set_value(
                         actor, peer.get_value(actor).get_value<float>() == 1 ? 2.0F : 1.0F);
                 }),
                 each([&](int) {
                     return qt.write(&object, qt.read(&object).toFloat() == 1 ? 2.0F : 1.0F);
                 })});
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
    const rttr::type peerType = registerWithRttr();
    benchGetAndSet(actor, peerType);

    const std::string names[] = {"name",     "power", "health", "isVisible",
                                 "position", "scale", "mass",   "samples"};
    compare("Find a property by name", each([&](int i) { return type.findProperty(names[i % 8]); }),
            each([&](int i) { return peerType.get_property(names[i % 8]); }));

    const ScriptArrayHelper array(*type.findProperty("samples"), &actor);
    const rttr::variant held = peerType.get_property("samples").get_value(actor);
    const rttr::variant_sequential_view view = held.create_sequential_view();
    const auto ourElement = [&](int i) {
        return *array.elementPtr(std::size_t(i) % 1024).as<int>();
    };
    const auto peerElement = [&](int i) {
        return view.get_value(std::size_t(i) % 1024).get_wrapped_value<int>();
    };
    require(ourElement(5) == 7 && peerElement(5) == 7, "an element was misread");
    compare("Read an array's element", each(ourElement), each(peerElement));

    const Function& add = *type.findFunction("add");
    const rttr::method peerAdd = peerType.get_method("add");
    const auto ourCall = [&](int i) { return add.call<int>(&actor, i, 2).value(); };
    const auto peerCall = [&](int i) { return peerAdd.invoke(actor, i, 2).get_value<int>(); };
    require(ourCall(1) == 103 && peerCall(1) == 103, "a call gave a wrong answer");
    compare("A call with two arguments", each(ourCall), each(peerCall));
}

} // namespace bench
