// This file is C++17, because clang does not take RTTR's headers as C++20.

#include "rttrpeer.h"

#include <rttr/registration>

namespace bench {

AccessTrials rttrTrials(Actor& actor)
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
    const rttr::type type = rttr::type::get<Actor>();
    const rttr::property power = type.get_property("power");
    const auto held =
        std::make_shared<rttr::variant>(type.get_property("samples").get_value(actor));
    const auto element = [held, view = held->create_sequential_view()](int i) {
        return view.get_value(std::size_t(i) % 1024).get_wrapped_value<int>();
    };
    const auto call = [&actor, add = type.get_method("add")](int i) {
        return add.invoke(actor, i, 2).get_value<int>();
    };
    require(element(5) == 7 && call(1) == 103, "RTTR gave a wrong answer");
    const auto getAndSet = [&actor, power](int) {
        return power.set_value(actor, power.get_value(actor).get_value<float>() == 1 ? 2.0F : 1.0F);
    };
    return {each(getAndSet),
            each([type](int i) { return type.get_property(propertyNames[i % 8]); }), each(element),
            each(call)};
}

} // namespace bench
