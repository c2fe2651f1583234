#include "app/document/tracedsave.h"

#include <QFileInfo>
#include <QProcessEnvironment>

#include <csignal>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace Qt::StringLiterals;

namespace {

/// Strings as execve() takes them.
struct Words
{
    explicit Words(const QStringList& texts)
    {
        for (const QString& text : texts)
            bytes += text.toUtf8();
        for (QByteArray& word : bytes)
            pointers.push_back(word.data());
        pointers.push_back(nullptr);
    }

    QByteArrayList bytes;
    std::vector<char*> pointers;
};

} // namespace

TracedSave::TracedSave(const QString& folder, const QStringList& arguments)
{
    start(arguments);
    const QString inside = QFileInfo(folder).canonicalFilePath() + u'/';
    while (step() && !(m_output >= 0 && QFile::symLinkTarget(pathOfOutput()).startsWith(inside))) {}
}

void TracedSave::start(const QStringList& arguments)
{
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    // LeakSanitizer wants to trace the program too.
    variables.insert(u"ASAN_OPTIONS"_s, u"detect_leaks=0"_s);
    const Words environment(variables.toStringList());
    const Words command(QStringList(QStringLiteral(IQ_PROGRAM)) + arguments);

    m_process = fork();
    if (m_process == 0) {
        // The tests go by its status and its files.
        const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0)
            execve(IQ_PROGRAM, command.pointers.data(), environment.pointers.data());
        _exit(1);
    }
    int status = 0;
    m_isTraced = isAlive() && waitpid(m_process, &status, 0) == m_process && WIFSTOPPED(status);
    if (m_isTraced)
        ptrace(PTRACE_SETOPTIONS, m_process, nullptr, PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL);
    else
        m_process = 0;
}

bool TracedSave::runToNextStop()
{
    constexpr int atSystemCall = SIGTRAP | 0x80;
    for (long signal = 0; isAlive() && signal != atSystemCall;) {
        int status = 0;
        ptrace(PTRACE_SYSCALL, m_process, nullptr, signal);
        if (waitpid(m_process, &status, 0) != m_process || !WIFSTOPPED(status))
            m_process = 0;
        if (!isAlive() && WIFEXITED(status))
            m_status = WEXITSTATUS(status);
        signal = WSTOPSIG(status);
    }
    return isAlive();
}

bool TracedSave::step()
{
    bool opensOutput = false;
    while (runToNextStop()) {
        __ptrace_syscall_info call = {};
        ptrace(PTRACE_GET_SYSCALL_INFO, m_process, sizeof call, &call);
        if (call.op == PTRACE_SYSCALL_INFO_ENTRY) {
            const auto flags = call.entry.args[2];
            opensOutput = call.entry.nr == SYS_openat
                && ((flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE);
            continue;
        }
        if (opensOutput && call.exit.rval >= 0)
            m_output = call.exit.rval;
        return true;
    }
    return false;
}

void TracedSave::writeUpTo(qint64 size)
{
    const rlimit limit = {static_cast<rlim_t>(size), static_cast<rlim_t>(size)};
    if (!isAlive() || prlimit(m_process, RLIMIT_FSIZE, &limit, nullptr) != 0)
        return;
    while (bytesWritten() < size && step()) {}
}

int TracedSave::finish()
{
    while (step()) {}
    return m_status;
}

void TracedSave::kill()
{
    if (!isAlive())
        return;
    ::kill(m_process, SIGKILL);
    waitpid(std::exchange(m_process, 0), nullptr, 0);
}

QString TracedSave::pathOfOutput() const
{
    return u"/proc/%1/fd/%2"_s.arg(m_process).arg(m_output);
}

qint64 TracedSave::bytesWritten() const
{
    // The file may have no name, so only the kernel can follow this link.
    struct stat file = {};
    return stat(qPrintable(pathOfOutput()), &file) == 0 ? file.st_size : -1;
}
