#pragma once

// The lifetimes of descriptions that are made of the host's data, and of what one call makes.

#include <inspeqt/detail/export.h>

#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>

namespace inspeqt::detail {

/// A description that is freed once nothing uses it. The last few to fall out of use wait a while,
/// so that data which keeps no description of its own is not described again at each call.
class IQ_REFLECTION_EXPORT Counted
{
public:
    Counted() = default;
    Counted(const Counted&) = delete;
    Counted& operator=(const Counted&) = delete;

    /// Descriptions are made, looked up and freed under this lock. One thread may take it twice.
    static std::unique_lock<std::recursive_mutex> lock();

    void retain() const noexcept { m_uses.fetch_add(1, std::memory_order_relaxed); }
    void release() const noexcept;

protected:
    virtual ~Counted();
    /// About how many properties it keeps alive. With 0 it does not wait.
    virtual std::size_t weight() const = 0;

private:
    mutable std::atomic<std::size_t> m_uses = 0;
    mutable bool m_isWaiting = false;
};

/// While a thread has any of these, it keeps what has been made for its present call.
class IQ_REFLECTION_EXPORT CallScope
{
public:
    CallScope() noexcept;
    CallScope(const CallScope&) noexcept
        : CallScope()
    {
    }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): each keeps its own scope.
    CallScope& operator=(const CallScope&) noexcept { return *this; }
    ~CallScope();

    /// The place, empty at first, for what is kept of one object as one kind of thing.
    static std::shared_ptr<void>& kept(const void* object, const void* kind);
    static void keep(const Counted& description);
    /// What is made outside any scope stays, since nothing tells when its use ends, until this is
    /// called outside any scope.
    static void dropUnscoped() noexcept;

private:
    struct State;
    static State& current() noexcept;

    State* m_state;
};

} // namespace inspeqt::detail
