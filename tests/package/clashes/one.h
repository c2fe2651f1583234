#pragma once

// With two.h, the input of scripts/unique-names.py. Nothing compiles it.

namespace a::b {

class IQ_FORMATS_EXPORT Place final : public Base
{
};
enum class Kind : char { First };
template <class T = std::vector<int>>
struct Box
{
};
inline int count = 0;
inline int twice(int value)
{
    return 2 * value;
}

// None of these clashes.
struct Declared;
constexpr int limit = 1;
inline void overloaded(int number) {}
namespace {
struct Local
{
};
} // namespace

} // namespace a::b
