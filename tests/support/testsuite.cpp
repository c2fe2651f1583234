#include "support/testsuite.h"

#include <QApplication>
#include <QStandardPaths>

#include <cstdio>
#include <map>

namespace {

auto& testClasses()
{
    static std::map<std::string, std::unique_ptr<QObject> (*)()> classes;
    return classes;
}

} // namespace

bool support::addTestClass(const char* name, std::unique_ptr<QObject> (*create)())
{
    return testClasses().emplace(name, create).second;
}

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    // Qt Test forks to print a stack, which hangs when the crash was inside malloc.
    qputenv("QTEST_DISABLE_STACK_DUMP", "1");
    QStandardPaths::setTestModeEnabled(true);
    const QApplication application(argc, argv);

    QStringList arguments = QApplication::arguments();
    std::string only;
    if (arguments.size() > 1 && !arguments[1].startsWith(u'-'))
        only = arguments.takeAt(1).toStdString();
    if (!only.empty() && !testClasses().contains(only)) {
        std::fprintf(stderr, "There is no test class %s.\n", only.c_str());
        return 2;
    }

    int failures = 0;
    for (const auto& [name, create] : testClasses()) {
        if (only.empty() || only == name)
            failures += QTest::qExec(create().get(), arguments);
    }
    return failures == 0 ? 0 : 1;
}
