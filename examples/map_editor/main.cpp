#include "mapwindow.h"

#include <QApplication>

int main(int argc, char* argv[])
{
    const QApplication application(argc, argv);
    maps::MapWindow window;
    window.show();
    return QApplication::exec();
}
