#include "base/counted.h"

#include <deque>
#include <map>
#include <set>
#include <utility>

namespace inspeqt::detail {

std::unique_lock<std::recursive_mutex> Counted::lock()
{
    // Never destroyed, because static objects may hold descriptions.
    static auto* const mutex = new std::recursive_mutex;
    return std::unique_lock(*mutex);
}

Counted::~Counted() = default;

void Counted::release() const noexcept
{
    for (std::size_t uses = m_uses.load(); uses > 1;) {
        if (m_uses.compare_exchange_weak(uses, uses - 1))
            return;
    }
    const auto held = lock();
    if (--m_uses > 0 || m_isWaiting)
        return;
    if (weight() == 0) {
        delete this;
        return;
    }
    constexpr std::size_t fewestWaiting = 2;
    constexpr std::size_t mostWeight = 500;
    // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): a release has no way to fail.
    static auto* const waiting = new std::deque<const Counted*>;
    static std::size_t total = 0;
    m_isWaiting = true;
    waiting->push_back(this);
    total += weight();
    while (total > mostWeight && waiting->size() > fewestWaiting) {
        const Counted* oldest = waiting->front();
        waiting->pop_front();
        total -= oldest->weight();
        oldest->m_isWaiting = false;
        if (oldest->m_uses == 0)
            delete oldest;
    }
}

/// It has no destructor, so that a scope in a static object's destructor still finds it.
struct CallScope::State
{
    struct Pool
    {
        Pool() = default;
        Pool(const Pool&) = delete;
        Pool& operator=(const Pool&) = delete;
        ~Pool()
        {
            objects.clear();
            for (const Counted* description : descriptions)
                description->release();
        }

        std::map<std::pair<const void*, const void*>, std::shared_ptr<void>> objects;
        std::set<const Counted*> descriptions;
    };

    Pool& usePool()
    {
        hasUnscoped = hasUnscoped || depth == 0;
        return *(pool = pool ? pool : new Pool);
    }
    void drain() { delete std::exchange(pool, nullptr); }

    std::size_t depth = 0;
    Pool* pool = nullptr;
    bool hasUnscoped = false;
};

CallScope::State& CallScope::current() noexcept
{
    thread_local constinit State state;
    return state;
}

CallScope::CallScope() noexcept
    : m_state(&current())
{
    ++m_state->depth;
}

CallScope::~CallScope()
{
    if (--m_state->depth == 0 && m_state->pool && !m_state->hasUnscoped)
        m_state->drain();
}

std::shared_ptr<void>& CallScope::kept(const void* object, const void* kind)
{
    return current().usePool().objects[{object, kind}];
}

void CallScope::keep(const Counted& description)
{
    if (State& state = current();
        state.depth > 0 && state.usePool().descriptions.insert(&description).second)
        description.retain();
}

void CallScope::dropUnscoped() noexcept
{
    if (State& state = current(); state.depth == 0 && std::exchange(state.hasUnscoped, false))
        state.drain();
}

} // namespace inspeqt::detail
