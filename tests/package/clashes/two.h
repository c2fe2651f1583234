#pragma once

namespace a {
namespace b {

struct Place
{
};
enum Kind { Second };
template <class Item>
class Box
{
};
inline long count = 1;
constexpr int twice(int number = 0)
{
    return number + number;
}

struct Declared
{
    struct Place
    {
    };
};
constexpr int limit = 2;
inline void overloaded(float number) {}
namespace {
struct Local
{
};
} // namespace

} // namespace b

struct Place
{
};

} // namespace a
