#include "clockwindow.h"

#include <QApplication>
#include <QScreen>
#include <QStandardPaths>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QApplication::setApplicationName(QStringLiteral("inspeqt-world-clock"));
    const QString usualFile = QStandardPaths::writableLocation(QStandardPaths::AppConfigLocation)
        + QStringLiteral("/settings.json");
    desk::ClockWindow clock(QApplication::arguments().value(1, usualFile));
    clock.move(clock.screen()->availableGeometry().topLeft() + QPoint(40, 40));
    clock.show();
    clock.showSettings();
    return QApplication::exec();
}
