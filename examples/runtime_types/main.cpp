#include "variableswindow.h"

#include <QApplication>

int main(int argc, char* argv[])
{
    const QApplication application(argc, argv);
    variables::VariablesWindow window;
    window.show();
    return QApplication::exec();
}
