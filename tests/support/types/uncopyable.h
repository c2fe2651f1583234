#pragma once

// Each class claims a copy constructor that would not compile. The build fails if one is used.

#include <inspeqt/annotations.h>

#include <memory>
#include <vector>

#define PARTS std::vector<std::unique_ptr<int>> parts;

namespace uncopyable {

IQ_CLASS()
class BeforeAField
{
public:
    IQ_PROPERTY()
    int size = 0;

private:
    PARTS
    int m_count = 0;

public:
    int count() const { return m_count; }
};

IQ_CLASS()
class BeforeAFunction
{
public:
    virtual ~BeforeAFunction() = default;
    IQ_PROPERTY()
    int size = 0;
    PARTS
    void clear() { parts.clear(); }
};

} // namespace uncopyable
