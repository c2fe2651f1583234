#pragma once

#include <inspeqt/annotations.h>

#include <string>

IQ_STRUCT()
struct Broken
{
    IQ_PROPERTY(Getter)
    float m_radius = 0;
    IQ_PROPERTY(Setter = resize)
    float depth = 0;
    IQ_PROPERTY(OnChanged = recount)
    int count = 0;
    union {
        IQ_PROPERTY()
        std::string label;
    };

    void resize(const char* text);
};
