// The build fails if a class is taken for copyable whose copy would not compile, or would free
// something twice.

#include <inspeqt/reflection.h>

#include <any>
#include <deque>
#include <tuple>

namespace {

using inspeqt::detail::surelyCopies;
using Owned = std::vector<std::unique_ptr<int>>;

template <class Member>
struct With
{
    std::string name;
    Member member;
    int last = 0;
};

struct Local
{
    std::string name;
};

/// It is made from anything.
struct Greedy
{
    Greedy() = default;
    template <class T>
    Greedy(const T&)
    {
    }
    Owned owned;
};

struct Handle
{
    ~Handle() { delete bytes; }
    int* bytes = nullptr;
};

struct NamedHandle
{
    ~NamedHandle() { delete bytes; }
    std::string name;
    int* bytes = nullptr;
};

struct Late
{
    int numbers[4] = {};
    Owned owned;
};

struct Derived : With<Owned>
{
    int more = 0;
};

static_assert(!surelyCopies<With<Owned>>());
static_assert(!surelyCopies<With<With<Owned>>>());
static_assert(!surelyCopies<With<Late>>());
static_assert(!surelyCopies<With<Owned[2]>>());
static_assert(!surelyCopies<With<std::array<Owned, 2>>>());
static_assert(!surelyCopies<With<std::optional<Owned>>>());
static_assert(!surelyCopies<With<std::optional<With<Owned>>>>());
static_assert(!surelyCopies<With<std::variant<int, Owned>>>());
static_assert(!surelyCopies<With<std::tuple<Owned>>>());
static_assert(!surelyCopies<With<Greedy>>());
static_assert(!surelyCopies<Derived>());
static_assert(!surelyCopies<Handle>());
static_assert(!surelyCopies<With<Handle>>());
static_assert(!surelyCopies<NamedHandle>());

static_assert(surelyCopies<With<int*>>());
static_assert(surelyCopies<With<std::optional<int>>>());
static_assert(surelyCopies<With<std::optional<Local>>>());
static_assert(surelyCopies<With<std::optional<std::string>>>());
static_assert(surelyCopies<With<std::variant<int, std::string>>>());
static_assert(surelyCopies<With<std::deque<Local>>>());
static_assert(surelyCopies<With<std::shared_ptr<Owned>>>());
static_assert(surelyCopies<With<std::function<void()>>>());
static_assert(surelyCopies<With<std::any>>());

} // namespace
