#include "qt/threadswitch.h"

#include "edit/targets/targetdata.h"
#include "qt/perobject.h"

#include <QCoreApplication>
#include <QTimer>

#include <condition_variable>
#include <set>

namespace inspeqt::detail {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// A thread that does not answer is waited for so long in all, and then for a tenth of the time.
constexpr Clock::duration fullPatience = 2s;
/// Inside a guard the other thread may be waiting for that very lock.
constexpr Clock::duration patienceInGuard = 100ms;
/// How long a thread waits for the next job, while it is held and while it is not.
constexpr Clock::duration heldPause = 100ms;
constexpr Clock::duration freePause = 2ms;
/// After so long it returns to its own events as soon as it is not held.
constexpr Clock::duration longestVisit = 50ms;
/// A job that has run so long may be waiting for a blocking call to the caller's thread.
constexpr Clock::duration slowJob = 500ms;
constexpr Clock::duration checkInterval = 10ms;

constexpr const char* isBusy = "the thread that it lives in does not answer";
constexpr const char* hasNoLoop = "the thread that it lives in has no event loop";
constexpr char isDeleted[] = "the object no longer exists";
constexpr const char* hasTimers = "it has a running timer, which only its own thread can keep";

struct Job
{
    enum class State { Waiting, Running, Done, Misdirected, Withdrawn };

    QPointer<QObject> object;
    FunctionRef<void()> work;
    State state = State::Waiting;
    std::exception_ptr thrown = nullptr;
};

/// Carries the jobs of one thread to another, which it calls with a queued event. That thread
/// stays for the jobs that follow, or each would wait for a turn of its event loop.
class Channel : public std::enable_shared_from_this<Channel>
{
public:
    explicit Channel(QThread* thread)
        : m_thread(thread)
    {
    }

    /// Leaves the job done, misdirected or withdrawn.
    void submit(Job& job)
    {
        std::unique_lock lock(m_mutex);
        if (m_job || m_hasFailedInHold) {
            job.state = Job::State::Withdrawn;
            return;
        }
        m_job = &job;
        m_isHeld = true;
        m_changed.notify_all();
        waitForStart(job, lock);
        waitForEnd(job, lock);
        m_job = nullptr;
    }

    void release()
    {
        const std::lock_guard lock(m_mutex);
        m_hasFailedInHold = false;
        if (!std::exchange(m_isHeld, false) || !m_isServing)
            return;
        m_leaveAt = Clock::now() + freePause;
        m_mustLeave = Clock::now() > m_visitStart + longestVisit;
        m_changed.notify_all();
    }

private:
    /// Posts the event that has the receiver's thread serve.
    void call(QObject* receiver)
    {
        const auto forget = [channel = shared_from_this(), receiver](void*) {
            const std::lock_guard lock(channel->m_mutex);
            channel->m_called.erase(receiver);
            channel->m_changed.notify_all();
        };
        // The guard lives in the event, and so ends with it, also if that is never delivered.
        QMetaObject::invokeMethod(
            receiver, [this, guard = std::shared_ptr<void>(nullptr, forget)] { serve(); },
            Qt::QueuedConnection);
    }

    void waitForStart(Job& job, std::unique_lock<std::mutex>& lock)
    {
        const Clock::time_point start = Clock::now();
        m_patience = std::min(fullPatience, m_patience + (start - m_lastFailure) / 10);
        const Clock::time_point deadline =
            start + std::min(m_patience / 2, isInsideGuard() ? patienceInGuard : fullPatience);
        while (job.state == Job::State::Waiting) {
            QObject* object = job.object;
            if (!object || !m_thread || !m_thread->isRunning()) {
                job.state = Job::State::Misdirected;
            } else if (!m_isServing && m_called.insert(object).second) {
                lock.unlock();
                call(object);
                lock.lock();
            } else if (Clock::now() < deadline) {
                m_changed.wait_until(lock, std::min(deadline, Clock::now() + checkInterval));
            } else {
                job.state = Job::State::Withdrawn;
                m_lastFailure = Clock::now();
                m_patience = std::max(m_patience - (m_lastFailure - start), Clock::duration());
                m_isMissed = m_hasFailedInHold = true;
                return;
            }
        }
        m_patience = fullPatience;
    }

    /// A job that has begun cannot be left: it uses the caller's stack.
    void waitForEnd(const Job& job, std::unique_lock<std::mutex>& lock)
    {
        const auto hasEnded = [&] { return job.state != Job::State::Running; };
        for (auto pause = slowJob; !m_changed.wait_for(lock, pause, hasEnded);
             pause = checkInterval) {
            if (isInsideGuard())
                continue;
            lock.unlock();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
            lock.lock();
        }
    }

    void serve()
    {
        std::unique_lock lock(m_mutex);
        const bool hasMoved = QThread::currentThread() != m_thread;
        if (hasMoved && m_job && m_job->state == Job::State::Waiting)
            m_job->state = Job::State::Misdirected;
        if (hasMoved || m_isServing)
            return;
        m_isServing = true;
        m_mustLeave = false;
        m_visitStart = m_leaveAt = Clock::now();
        if (std::exchange(m_isMissed, false)) {
            // Those who show its objects will ask again, and it may soon be as busy as before.
            m_visitStart = m_leaveAt += heldPause;
            lock.unlock();
            Q_EMIT ThreadSignals::instance().answered();
            lock.lock();
        }
        while (!m_mustLeave) {
            if (m_job && m_job->state == Job::State::Waiting)
                run(*m_job, lock);
            else if (Clock::now() < m_leaveAt)
                m_changed.wait_until(lock, Clock::time_point(m_leaveAt));
            else
                break;
        }
        m_isServing = false;
        m_changed.notify_all();
    }

    void run(Job& job, std::unique_lock<std::mutex>& lock)
    {
        if (job.object && livesHere(*job.object)) {
            job.state = Job::State::Running;
            lock.unlock();
            try {
                job.work();
            } catch (...) {
                job.thrown = std::current_exception();
            }
            lock.lock();
            job.state = Job::State::Done;
        } else {
            job.state = Job::State::Misdirected;
        }
        m_leaveAt = Clock::now() + heldPause;
        m_changed.notify_all();
    }

    const QPointer<QThread> m_thread;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    Job* m_job = nullptr;
    /// The objects that a queued event is on its way to.
    std::set<const QObject*> m_called;
    Clock::duration m_patience = fullPatience;
    Clock::time_point m_lastFailure = Clock::now();
    Clock::time_point m_visitStart;
    Clock::time_point m_leaveAt;
    bool m_isServing = false;
    bool m_isHeld = false;
    bool m_mustLeave = false;
    /// A job was withdrawn since the thread last answered.
    bool m_isMissed = false;
    /// Within one hold a thread serves all jobs or none, so that no edit is half recorded.
    bool m_hasFailedInHold = false;
};

thread_local PerObject<std::shared_ptr<Channel>> channels;
thread_local std::set<std::shared_ptr<Channel>> heldChannels;

std::shared_ptr<Channel> holdChannelTo(QThread& thread)
{
    std::shared_ptr<Channel>& channel = channels[thread];
    if (!channel)
        channel = std::make_shared<Channel>(&thread);
    heldChannels.insert(channel);
    ThreadHold::releaseWith([] {
        for (const std::shared_ptr<Channel>& held : std::exchange(heldChannels, {}))
            held->release();
    });
    return channel;
}

bool hasRunningTimer(const QObject& object)
{
    const auto* timer = qobject_cast<const QTimer*>(&object);
    return (timer && timer->isActive())
        || std::ranges::any_of(object.findChildren<QTimer*>(), &QTimer::isActive);
}

/// For an object that its own thread is known to leave alone.
const char* runHere(const QObject& object, ThreadUse use, FunctionRef<void()> work)
{
    if (use == ThreadUse::Write && hasRunningTimer(object))
        return hasTimers;
    work();
    return nullptr;
}

} // namespace

bool isStopped(QThread* thread)
{
    if (thread && thread->isRunning())
        return false;
    // It counts as finished while it still deletes what was left to it.
    return !thread || thread == QThread::currentThread() || thread->wait(QDeadlineTimer(heldPause));
}

const char* tryOnThreadOf(QObject& object, ThreadUse use, FunctionRef<void()> work)
{
    if (livesHere(object) || !QCoreApplication::instance()
        || (use == ThreadUse::Read && isInsideGuard())) {
        work();
        return nullptr;
    }
    const ThreadHold hold;
    Job job{&object, work};
    QThread* thread = object.thread();
    if (!thread || !thread->isRunning()) {
        if (!isStopped(thread))
            return isBusy;
        return job.object ? runHere(object, use, work) : isDeleted;
    }
    if (!thread->eventDispatcher() && isInsideGuard())
        return runHere(object, use, work);

    holdChannelTo(*thread)->submit(job);
    if (job.thrown)
        std::rethrow_exception(job.thrown);
    if (job.state == Job::State::Done)
        return nullptr;
    if (!job.object)
        return isDeleted;
    if (job.state == Job::State::Misdirected)
        return tryOnThreadOf(object, use, work);
    if (isInsideGuard())
        return runHere(object, use, work);
    return thread->eventDispatcher() ? isBusy : hasNoLoop;
}

void runOnThreadOf(QObject& object, ThreadUse use, FunctionRef<void()> work)
{
    if (const char* refusal = tryOnThreadOf(object, use, work))
        ThreadHold::refuse(refusal == isDeleted ? Result::Kind::ObjectGone : Result::Kind::Other,
                           refusal);
}

ThreadSignals& ThreadSignals::instance()
{
    static auto* const instance = new ThreadSignals;
    return *instance;
}

} // namespace inspeqt::detail
