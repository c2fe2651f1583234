#pragma once

#include <inspeqt/annotations.h>

namespace tuning {

IQ_ENUM()
enum class Motion { Hold, Steps, Sweep };

/// The PID controller of one axis. The loop reads and writes these plain fields 500 times a second.
IQ_STRUCT()
struct Controller
{
    /// Steps and Sweep go back and forth between the setpoint and its opposite.
    IQ_PROPERTY(Category = "Command")
    Motion motion = Motion::Steps;

    /// How far it may go depends on the axis and on the payload.
    IQ_PROPERTY(Category = "Command", Units = deg, Delta = 1)
    double setpoint = 20;

    IQ_PROPERTY(Category = "Command", Units = s, ClampMin = 0.5, ClampMax = 10,
                EditCondition = "motion != Motion::Hold")
    double period = 4;

    /// Torque for each radian of error. More is faster, and overshoots more.
    IQ_PROPERTY(Category = "Gains", ClampMin = 0, ClampMax = 100, UIMax = 10)
    double proportional = 2;

    /// Removes the error that a steady load leaves.
    IQ_PROPERTY(Category = "Gains", ClampMin = 0, ClampMax = 100, UIMax = 10)
    double integral = 1.5;

    /// Damps the swing.
    IQ_PROPERTY(Category = "Gains", ClampMin = 0, ClampMax = 10, UIMax = 1)
    double derivative = 0.15;

    /// The most that the axis' motor gives is known only once it has been asked.
    IQ_PROPERTY(Category = "Gains", Units = "Nm", ClampMin = 0)
    double torqueLimit = 1;

    IQ_PROPERTY(Category = "Measured", VisibleAnywhere, Units = deg, Decimals = 1)
    double angle = 0;

    IQ_PROPERTY(Category = "Measured", VisibleAnywhere, Units = deg, Decimals = 1)
    double error = 0;

    IQ_PROPERTY(Category = "Measured", VisibleAnywhere, Units = "Nm", Decimals = 2)
    double torque = 0;
};

} // namespace tuning
