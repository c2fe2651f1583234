#pragma once

#include <utility>

namespace inspeqt::detail {

/// Sets a variable for the length of a scope.
template <class T>
class ScopedValue
{
public:
    ScopedValue(T& variable, T value)
        : m_variable(variable)
        , m_old(std::exchange(variable, std::move(value)))
    {
    }
    ScopedValue(const ScopedValue&) = delete;
    ScopedValue& operator=(const ScopedValue&) = delete;
    ~ScopedValue() { m_variable = m_old; }

private:
    T& m_variable;
    T m_old;
};

} // namespace inspeqt::detail
