#include "program.h"

#include <QProcess>

ProgramRun runProgram(const QString& folder, const QString& arguments)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(name);

    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder);
    process.start(IQ_PROGRAM, QProcess::splitCommand(arguments),
                  QIODevice::ReadOnly | QIODevice::Text);
    const bool hasExited =
        process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {hasExited ? process.exitCode() : -1, process.readAllStandardOutput(),
            process.readAllStandardError()};
}
