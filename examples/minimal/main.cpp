#include "lamp.h"

#include <inspeqt/inspector.h>

#include <QApplication>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    Lamp lamp;
    inspeqt::Inspector panel;
    panel.setObject(&lamp);
    panel.show();
    return QApplication::exec();
}
