#pragma once

#include <type_traits>
#include <utility>

namespace inspeqt::detail {

template <class Signature>
class FunctionRef;

/// A callable that is borrowed for the length of one call. It never allocates.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)>
{
public:
    template <class Callable>
        requires(!std::is_same_v<Callable, FunctionRef>
                 && std::is_invocable_r_v<Return, const Callable&, Arguments...>)
    FunctionRef(const Callable& callable)
        : m_callable(&callable)
        // NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is the caller's
        , m_call([](const void* target, Arguments... arguments) -> Return {
            return (*static_cast<const Callable*>(target))(std::forward<Arguments>(arguments)...);
        })
    {
    }

    Return operator()(Arguments... arguments) const
    {
        return m_call(m_callable, std::forward<Arguments>(arguments)...);
    }

private:
    const void* m_callable;
    Return (*m_call)(const void*, Arguments...);
};

} // namespace inspeqt::detail
