#include "application.h"

#include "catalog.h"
#include "commands.h"
#include "documentview.h"
#include "mainwindow.h"

#include <QApplication>
#include <QEventLoop>
#include <QFileInfo>
#include <QImageWriter>
#include <QSaveFile>
#include <QSettings>
#include <QThreadPool>

#include <algorithm>

namespace app {

using inspeqt::Inspector;
using inspeqt::Result;

namespace {

#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
constexpr bool displayMayBeAbsent = true;
#else
constexpr bool displayMayBeAbsent = false;
#endif

bool hasDisplay(const CommandLine& line)
{
    return !displayMayBeAbsent || line.namesPlatform || !qEnvironmentVariableIsEmpty("DISPLAY")
        || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")
        || !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

void goOffScreen()
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // Qt's remarks on having no desktop are no problems of the user's.
    static const QtMessageHandler next = qInstallMessageHandler(
        [](QtMsgType type, const QMessageLogContext& context, const QString& message) {
            if (!message.startsWith(u"This plugin does not support")
                && !message.contains(u"XDG_RUNTIME_DIR"))
                next(type, context, message);
        });
}

/// Qt would replace the bytes that it cannot read, and `set` would save that.
bool areReadable([[maybe_unused]] std::span<char*> arguments)
{
#ifdef Q_OS_UNIX
    return std::all_of(arguments.begin(), arguments.end(),
                       [](const char* text) { return QByteArrayView(text).isValidUtf8(); });
#else
    return true;
#endif
}

/// Loads the modules, and finds the type.
bool prepare(const CommandLine& line, ReadOptions& options)
{
    options.encoding = line.encoding;
    for (const QString& module : line.modules) {
        if (!report(module, loadModule(module)))
            return false;
    }
    return line.type.isEmpty() || report({}, findDocumentType(line.type, options.type));
}

/// False if a document could not be shown as asked.
bool openDocuments(MainWindow& window, const CommandLine& line, const ReadOptions& options)
{
    bool isComplete = true;
    for (const QString& file : line.operands)
        isComplete = report(file, window.open(file)) && isComplete;
    if (line.operands.isEmpty() && options.type)
        isComplete = report({}, window.newDocument(*options.type));
    else if (line.operands.isEmpty())
        isComplete = report({}, window.openSample());

    for (const DocumentView* view : window.views()) {
        if (!view->hasObject())
            continue;
        Inspector& panel = view->inspector();
        if (report(view->file().path(), checkCategories(line.categories, panel.categories())))
            panel.setCategoryFilter(line.categories);
        else
            isComplete = false;
        if (line.expands)
            panel.expandAll();
        panel.setSearchText(line.search);
    }
    return isComplete;
}

Result saveScreenshot(MainWindow& window, const QString& path)
{
    window.show();
    if (const Inspector& panel = window.currentView()->inspector(); panel.isSearching()) {
        QEventLoop loop;
        QObject::connect(&panel, &Inspector::searchFinished, &loop, &QEventLoop::quit);
        loop.exec();
    }
    // Painting asks for thumbnails, which are read in the background.
    QCoreApplication::processEvents();
    window.grab();
    for (QThreadPool* pool : window.findChildren<QThreadPool*>())
        pool->waitForDone();
    QCoreApplication::processEvents();

    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        return failure(file.errorString());
    const QByteArray suffix = QFileInfo(path).suffix().toLower().toUtf8();
    QImageWriter writer(&file, suffix.isEmpty() ? "png" : suffix);
    if (!writer.write(window.grab().toImage()))
        return failure(writer.errorString());
    return file.commit() ? Result() : failure(file.errorString());
}

ExitStatus runWindow(const CommandLine& line, int argc, char** argv)
{
    const bool isScreenshot = !line.screenshot.isEmpty();
    if (isScreenshot && displayMayBeAbsent) {
        goOffScreen();
    } else if (!hasDisplay(line)) {
        printError(CommandLine::tr("there is no display; try --screenshot OUT.png, or see --help"));
        return ExitStatus::BadInput;
    }
    const QApplication application(argc, argv);
    ReadOptions options;
    if (!prepare(line, options))
        return ExitStatus::BadInput;

    // A screenshot neither depends on the user's settings nor changes them.
    std::optional<QSettings> settings;
    MainWindow window(options, isScreenshot ? nullptr : &settings.emplace());
    if (line.theme)
        window.setTheme(*line.theme);
    const bool isComplete = openDocuments(window, line, options);

    if (isScreenshot) {
        const bool isSaved =
            isComplete && report(line.screenshot, saveScreenshot(window, line.screenshot));
        return isSaved ? ExitStatus::Done : ExitStatus::BadInput;
    }
    window.show();
    QApplication::exec();
    return ExitStatus::Done;
}

} // namespace

int run(int argc, char** argv)
{
    QCoreApplication::setOrganizationName(QStringLiteral("Inspeqt"));
    QCoreApplication::setApplicationName(QStringLiteral("inspeqt"));
    QCoreApplication::setApplicationVersion(QStringLiteral(IQ_APP_VERSION));

    if (!areReadable({argv, static_cast<std::size_t>(argc)})) {
        printError(CommandLine::tr("an argument is not UTF-8 text"));
        return static_cast<int>(ExitStatus::WrongUsage);
    }

    // Only the arguments can tell whether a display is needed, and only an application has them.
    CommandLine line;
    {
        const QCoreApplication application(argc, argv);
        if (const std::optional<ExitStatus> status = line.parse(QCoreApplication::arguments()))
            return static_cast<int>(*status);
        if (line.command != Command::Window) {
            ReadOptions options;
            return static_cast<int>(prepare(line, options) ? runCommand(line, options)
                                                           : ExitStatus::BadInput);
        }
    }
    return static_cast<int>(runWindow(line, argc, argv));
}

} // namespace app
