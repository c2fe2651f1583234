#pragma once

#include "plot.h"

#include <inspeqt/inspector.h>

#include <QMainWindow>

namespace tuning {

/// Tunes the axes of a running gimbal, one at a time or together.
class TuningWindow : public QMainWindow
{
public:
    /// The gimbal must outlive the window.
    explicit TuningWindow(Gimbal& gimbal);

private:
    void addTools();
    void showChosenAxes();

    Gimbal& m_gimbal;
    inspeqt::Inspector* m_panel;
    std::array<QAction*, Gimbal::AxisCount> m_axisChoices{};
};

} // namespace tuning
