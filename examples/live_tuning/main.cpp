#include "tuningwindow.h"

#include <QApplication>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    tuning::Gimbal gimbal;
    tuning::TuningWindow window(gimbal);
    window.show();
    return QApplication::exec();
}
