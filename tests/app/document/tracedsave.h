#pragma once

#include <QStringList>

#include <sys/types.h>

/// Runs the real program under Linux's ptrace, a system call at a time. So a test chooses the very
/// moment of a save at which it dies, however busy the machine is.
class TracedSave
{
public:
    /// Starts the program, and stops it once it has made a file in `folder`.
    TracedSave(const QString& folder, const QStringList& arguments);
    TracedSave(const TracedSave&) = delete;
    TracedSave& operator=(const TracedSave&) = delete;
    ~TracedSave() { kill(); }

    /// False where this system lets no process trace its child.
    bool isTraced() const { return m_isTraced; }
    pid_t process() const { return m_process; }
    bool isAlive() const { return m_process > 0; }
    /// The size of the file that is being written; -1 once it is closed.
    qint64 bytesWritten() const;

    /// Lets one more system call finish. False if the program has ended instead.
    bool step();
    /// Has the kernel cut the write short at `size`, and stops the program there.
    void writeUpTo(qint64 size);
    /// Lets it run to its end, and returns its exit status.
    int finish();
    void kill();

private:
    void start(const QStringList& arguments);
    bool runToNextStop();
    QString pathOfOutput() const;

    pid_t m_process = 0;
    bool m_isTraced = false;
    int m_status = -1;
    /// The descriptor of the last file that it made.
    qint64 m_output = -1;
};
