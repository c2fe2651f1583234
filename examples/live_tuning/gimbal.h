#pragma once

#include "controller.h"

#include <array>
#include <atomic>
#include <deque>
#include <mutex>
#include <thread>

namespace tuning {

enum class Payload { ActionCamera, CinemaCamera, LongLens };

/// What the hardware reports of one axis.
struct Mechanics
{
    double travel;     ///< Degrees to either side.
    double peakTorque; ///< Nm
    double inertia;    ///< kg m^2
    double imbalance;  ///< Nm
};

/// One moment of an axis, in degrees and Nm.
struct Sample
{
    double wanted;
    double angle;
    double torque;
};

struct Axis
{
    static constexpr std::size_t samplesPerSecond = 100;
    static constexpr std::size_t traceLength = 8 * samplesPerSecond;

    Controller controller;
    Mechanics mechanics{};
    /// The latest samples, oldest first.
    std::deque<Sample> trace;

    double phase = 0;          ///< The share of a period that has passed.
    double speed = 0;          ///< rad/s
    double integralTorque = 0; ///< Nm
};

/// A simulated camera gimbal, whose control loop runs on a thread of its own. It knows nothing of
/// Qt or of the panel.
class Gimbal
{
public:
    enum AxisIndex : std::size_t { Pan, Tilt, AxisCount };

    Gimbal();
    ~Gimbal();

    /// These take the mutex.
    void mount(Payload payload);
    void bump();
    Axis copyOf(std::size_t axis);

    std::mutex& mutex() { return m_mutex; }
    /// Hold the mutex to read or write it.
    Axis& axis(std::size_t index) { return m_axes.at(index); }

private:
    void run();

    std::mutex m_mutex;
    std::array<Axis, AxisCount> m_axes;
    std::atomic<bool> m_isStopping = false;
    std::thread m_worker;
};

} // namespace tuning
