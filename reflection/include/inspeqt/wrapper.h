#pragma once

#include <inspeqt/objectref.h>
#include <inspeqt/result.h>

#include <functional>

namespace inspeqt {

namespace detail {
struct Wrapping
{
    const Type* inner = nullptr;
    std::function<void(void* innerStorage, const void* wrapper)> unwrap;
    std::function<void(void* wrapperStorage, const void* inner)> wrap;
};

IQ_REFLECTION_EXPORT Result registerWrapping(const Type& type, const Lifecycle& lifecycle,
                                             std::string_view name, std::string_view specifiers,
                                             Wrapping wrapping);
} // namespace detail

/// Has a class edited, searched and saved as another type: a number, a bool, an enum, a string or
/// a struct, which may be registered later. `unwrap` takes the wrapper and returns that type;
/// `wrap` goes the other way, and may throw to refuse a value.
///     registerWrapper<EntityId>("EntityId", &EntityId::number,
///                               [](std::uint32_t number) { return EntityId(number); });
///
/// The wrapper must be copyable. Without a default constructor, a new one wraps the other type's
/// default. It fails as TypeBuilder::registerType() does.
template <class Wrapper, class Unwrap, class Wrap>
[[nodiscard]] Result registerWrapper(std::string_view name, Unwrap unwrap, Wrap wrap,
                                     std::string_view specifiers = {})
{
    using Inner = std::remove_cvref_t<std::invoke_result_t<Unwrap&, const Wrapper&>>;
    detail::Wrapping wrapping;
    wrapping.inner = &detail::describeOwned<Inner>();
    wrapping.unwrap = [unwrap](void* storage, const void* wrapper) {
        ::new (storage) Inner(std::invoke(unwrap, detail::as<Wrapper>(wrapper)));
    };
    wrapping.wrap = [wrap](void* storage, const void* inner) {
        ::new (storage) Wrapper(std::invoke(wrap, detail::as<Inner>(inner)));
    };
    detail::Lifecycle copying;
    copying.copyConstruct = [](void* to, const void* from) {
        ::new (to) Wrapper(detail::as<Wrapper>(from));
    };
    copying.copyAssign = [](void* to, const void* from) {
        detail::as<Wrapper>(to) = detail::as<Wrapper>(from);
    };
    return detail::registerWrapping(detail::describeOwned<Wrapper>(), copying, name, specifiers,
                                    std::move(wrapping));
}

} // namespace inspeqt
