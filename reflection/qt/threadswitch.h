#pragma once

// Runs work on the thread that a QObject lives in, while the caller waits.

#include "types/ownthread.h"

#include <QObject>
#include <QThread>

namespace inspeqt::detail {

inline bool livesHere(const QObject& object)
{
    return object.thread() == QThread::currentThread();
}

/// Returns null once `work` has run, and else why it never will. What it throws passes through.
[[nodiscard]] const char* tryOnThreadOf(QObject& object, ThreadUse use, FunctionRef<void()> work);
/// The same, but it throws Failure.
void runOnThreadOf(QObject& object, ThreadUse use, FunctionRef<void()> work);

/// Whether nothing runs in the thread: it has not started, has ended, or is null.
bool isStopped(QThread* thread);

class ThreadSignals final : public QObject
{
    Q_OBJECT

public:
    static ThreadSignals& instance();

Q_SIGNALS:
    /// A thread that was too busy to answer has come back to its event loop.
    void answered();
};

} // namespace inspeqt::detail
