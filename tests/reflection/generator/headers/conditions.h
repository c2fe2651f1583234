#pragma once

#include <inspeqt/annotations.h>

#define CONDITIONS_ON 1

namespace conditions {

IQ_STRUCT() struct Left { IQ_PROPERTY() int left = 0; };
IQ_STRUCT() struct Right { IQ_PROPERTY() int right = 0; };

IQ_STRUCT()
struct Members
#ifdef CONDITIONS_OFF
    : Left
#else
    : Right
#endif
{
#if defined(CONDITIONS_OFF) // never
    IQ_PROPERTY(Getter) Unknown m_absent;
#elif CONDITIONS_ON && \
      !defined(CONDITIONS_OFF)
    IQ_PROPERTY() int present = 0;
#  ifdef CONDITIONS_OFF
    IQ_PROPERTY() float precise = 0;
#  else
    IQ_PROPERTY() double precise = 0;
#  endif
#else
    IQ_PROPERTY() int fallback = 0;
#endif

#if 0
    IQ_PROPERTY(not even = = specifiers { this is no code
#endif

#ifdef CONDITIONS_OFF
    IQ_PROPERTY(ClampMax = 1)
#else
    IQ_PROPERTY(ClampMax = 2)
#endif
    int limited = 0;

#ifdef CONDITIONS_OFF
    int lopsided(int) {
#else
    int lopsided() {
#endif
        return 0;
    }

    IQ_PROPERTY() int last = 0;
};

IQ_ENUM()
enum class Backend {
    Software,
#ifdef CONDITIONS_OFF
    Metal IQ_META(DisplayName = "Apple"),
#endif
#if CONDITIONS_ON
    Vulkan
#else
    Direct3D
#endif
};

#ifdef CONDITIONS_OFF
IQ_STRUCT() struct Absent : Unknown { IQ_PROPERTY() int value; };
IQ_STRUCT() struct Either { IQ_PROPERTY() int off; };
#else
IQ_STRUCT() struct Either { IQ_PROPERTY() int on; };
#endif

} // namespace conditions
