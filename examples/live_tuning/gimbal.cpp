#include "gimbal.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numbers>

namespace tuning {

namespace {

constexpr std::size_t ticksPerSecond = 500;
constexpr double tickSeconds = 1.0 / ticksPerSecond;
constexpr double radiansPerDegree = std::numbers::pi / 180;

double limited(double value, double limit)
{
    return std::clamp(value, -limit, limit);
}

double wantedAngle(const Axis& axis)
{
    // A bigger payload may have been mounted since the setpoint was given.
    const double setpoint = limited(axis.controller.setpoint, axis.mechanics.travel);
    if (axis.controller.motion == Motion::Steps)
        return axis.phase < 0.5 ? setpoint : -setpoint;
    if (axis.controller.motion == Motion::Sweep)
        return setpoint * std::sin(2 * std::numbers::pi * axis.phase);
    return setpoint;
}

/// The torque to ask of the motor.
double control(Axis& axis)
{
    Controller& pid = axis.controller;
    axis.phase = std::fmod(axis.phase + tickSeconds / pid.period, 1);
    pid.error = wantedAngle(axis) - pid.angle;

    const double error = pid.error * radiansPerDegree;
    const double limit = std::min(pid.torqueLimit, axis.mechanics.peakTorque);
    axis.integralTorque = limited(axis.integralTorque + pid.integral * error * tickSeconds, limit);
    // The derivative is that of the angle, so that a step of the setpoint gives no kick.
    return limited(pid.proportional * error + axis.integralTorque - pid.derivative * axis.speed,
                   limit);
}

void simulate(Axis& axis, double demand)
{
    constexpr double motorLag = 0.01;
    constexpr double friction = 0.02;
    constexpr double endStopMargin = 1.2;

    Controller& measured = axis.controller;
    const Mechanics& mechanics = axis.mechanics;
    measured.torque += (demand - measured.torque) * tickSeconds / motorLag;
    const double weight = mechanics.imbalance * std::cos(measured.angle * radiansPerDegree);
    const double net = measured.torque - friction * axis.speed - weight;
    axis.speed += net / mechanics.inertia * tickSeconds;

    const double unhindered = measured.angle + axis.speed * tickSeconds / radiansPerDegree;
    measured.angle = limited(unhindered, mechanics.travel * endStopMargin);
    if (measured.angle != unhindered)
        axis.speed = 0;
}

void sample(Axis& axis)
{
    axis.trace.push_back({wantedAngle(axis), axis.controller.angle, axis.controller.torque});
    if (axis.trace.size() > Axis::traceLength)
        axis.trace.pop_front();
}

} // namespace

Gimbal::Gimbal()
{
    mount(Payload::ActionCamera);
    m_worker = std::thread(&Gimbal::run, this);
}

Gimbal::~Gimbal()
{
    m_isStopping = true;
    m_worker.join();
}

void Gimbal::mount(Payload payload)
{
    static constexpr Mechanics reports[][AxisCount] = {
        {{170, 3, 0.02, 0}, {90, 1.5, 0.012, 0.05}},
        {{150, 3, 0.05, 0}, {60, 1.5, 0.035, 0.15}},
        {{120, 3, 0.12, 0}, {30, 1.5, 0.09, 0.35}},
    };
    const std::scoped_lock lock(m_mutex);
    for (const std::size_t index : {Pan, Tilt})
        m_axes[index].mechanics = reports[static_cast<std::size_t>(payload)][index];
}

void Gimbal::bump()
{
    const std::scoped_lock lock(m_mutex);
    for (Axis& each : m_axes)
        each.speed += 0.1 / each.mechanics.inertia;
}

Axis Gimbal::copyOf(std::size_t axis)
{
    const std::scoped_lock lock(m_mutex);
    return m_axes.at(axis);
}

void Gimbal::run()
{
    using Clock = std::chrono::steady_clock;
    constexpr auto interval = std::chrono::microseconds(1'000'000 / ticksPerSecond);
    constexpr auto longestCatchUp = std::chrono::milliseconds(100);

    Clock::time_point next = Clock::now();
    for (std::size_t tick = 0; !m_isStopping; ++tick) {
        next = std::max<Clock::time_point>(next + interval, Clock::now() - longestCatchUp);
        std::this_thread::sleep_until(next);
        const std::scoped_lock lock(m_mutex);
        for (Axis& each : m_axes) {
            simulate(each, control(each));
            if (tick % (ticksPerSecond / Axis::samplesPerSecond) == 0)
                sample(each);
        }
    }
}

} // namespace tuning
