// Linked into an example, this ends it once it has started. The exit status is 0 only if each of
// its panels has categories, which shows that the example's types were registered.

#include <inspeqt/inspector.h>

#include <QApplication>
#include <QStandardPaths>

namespace {

void judgePanels()
{
    int panels = 0;
    int emptyPanels = 0;
    for (QWidget* widget : QApplication::allWidgets()) {
        if (const auto* panel = qobject_cast<inspeqt::Inspector*>(widget)) {
            ++panels;
            emptyPanels += panel->categories().isEmpty() ? 1 : 0;
        }
    }
    qInfo("%d panels, of which %d are empty", panels, emptyPanels);
    QCoreApplication::exit(panels > 0 && emptyPanels == 0 ? 0 : 1);
}

void watch()
{
    QStandardPaths::setTestModeEnabled(true);
    QMetaObject::invokeMethod(QCoreApplication::instance(), &judgePanels, Qt::QueuedConnection);
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(watch)
