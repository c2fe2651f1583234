#pragma once

#include <inspeqt/annotations.h>

#include <array>
#include <memory>

#ifdef _WIN32
#define MOTOR_EXPORT __declspec(dllexport)
#else
#define MOTOR_EXPORT __attribute__((visibility("default")))
#endif

namespace inspeqt {
class Type;
} // namespace inspeqt

IQ_STRUCT()
struct Drive
{
    virtual ~Drive() = default;
};

IQ_STRUCT()
struct Motor : Drive
{
    IQ_PROPERTY()
    int torque = 0;
};

MOTOR_EXPORT std::unique_ptr<Drive> makeMotor();
/// Types of internal linkage, whose names the program uses too.
MOTOR_EXPORT std::array<const inspeqt::Type*, 2> localTypesOfMotor();
