#pragma once

#include <inspeqt/annotations.h>

#ifdef _WIN32
#define CALL __stdcall
#else
#define CALL
#endif

namespace heads {

IQ_STRUCT() struct Left { IQ_PROPERTY() int left = 0; };
IQ_STRUCT() struct Right { IQ_PROPERTY() int right = 0; };

#ifdef HEADS_OFF
IQ_CLASS(DisplayName = "Off")
class BraceInside : public Left {
#else
IQ_CLASS(DisplayName = "On")
struct BraceInside : Right {
    IQ_PROPERTY() int early = 0;
#endif
public:
    IQ_PROPERTY() int own = 0;
#ifdef HEADS_OFF
    IQ_PROPERTY() int absent = 0;
#else
    IQ_PROPERTY() int present = 0;
#endif
};

#ifndef HEADS_OFF
IQ_STRUCT() struct BraceAfter : Left
#elif defined(HEADS_OTHER)
IQ_STRUCT() struct OtherName
#else
IQ_STRUCT() struct BraceAfter : Right
#endif
{
#ifdef HEADS_OFF
    IQ_ENUM() enum class Mode : char
#else
    IQ_ENUM() enum class Mode : short
#endif
    { Slow, Fast IQ_META(DisplayName = "Quick") };

#ifdef HEADS_OFF
    IQ_PROPERTY() float
#else
    IQ_PROPERTY() double
#endif
    precise = 0;

#ifdef HEADS_OFF
    IQ_FUNCTION() int twice(long value) const {
#else
    IQ_FUNCTION() int twice(int value) const {
#endif
        return 2 * static_cast<int>(value);
    }
};

#ifdef HEADS_OFF
IQ_STRUCT() struct Nested {
#else
#  ifdef HEADS_OTHER
IQ_STRUCT() struct Nested : Left
#  else
IQ_STRUCT() struct Nested : Right
#  endif
{
#endif
    IQ_PROPERTY() int own = 0;
};

IQ_STRUCT()
struct Hooks
{
    IQ_PROPERTY() void(CALL* hook)(int) = nullptr;
    IQ_PROPERTY() Left (CALL *const makers[2])() = {};
    IQ_PROPERTY() int (CALL Hooks::*method)(int) = nullptr;
    IQ_FUNCTION() int CALL add(int value) { return value + 1; }
};

} // namespace heads
