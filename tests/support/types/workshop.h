#pragma once

#include <inspeqt/annotations.h>
#include <inspeqt/datatable.h>
#include <inspeqt/instancedstruct.h>

#include <functional>
#include <map>
#include <set>
#include <stdexcept>

namespace workshop {

IQ_STRUCT()
struct Tool
{
    IQ_PROPERTY(ReadOnly)
    int id = 0;
    IQ_PROPERTY()
    std::string name;
    IQ_PROPERTY()
    int wear = 0;
    int socket = 0;
};

IQ_STRUCT()
struct Shelf
{
    IQ_FUNCTION(CallInEditor)
    void reseed() { ++seed; }

    IQ_PROPERTY()
    std::vector<Tool> tools = {{1, "awl", 0, 10}, {2, "bit", 0, 20}, {3, "saw", 0, 30}};
    IQ_PROPERTY(ReadOnly)
    int seed = 0;
    IQ_PROPERTY()
    int speed = 40;
    IQ_PROPERTY()
    std::vector<int> gears = {1, 2};
    IQ_PROPERTY()
    std::set<std::string> ports;
    IQ_PROPERTY()
    std::map<std::string, int> bins = {{"a", 1}, {"b", 2}};
    IQ_PROPERTY()
    inspeqt::InstancedStruct spare;
    IQ_PROPERTY()
    inspeqt::DataTable stock;
};

/// Its state says whether it has a line, which a copy lacks.
IQ_STRUCT()
struct Modem
{
    void dial() { state = hasLine ? "online" : "offline"; }

    IQ_PROPERTY(OnChanged = dial)
    int number = 0;
    IQ_PROPERTY(ReadOnly)
    std::string state = "online";
    IQ_PROPERTY()
    const int serial = ++made;
    bool hasLine = false;
    static inline int made = 0;
};

/// Tells of each use of its members.
IQ_STRUCT()
struct Gauge
{
    int level() const { return tell(m_level); }
    void setLevel(int level)
    {
        if (level < 0)
            throw std::invalid_argument("it cannot be negative");
        tell(m_level = level);
    }
    int peak() const { return tell(m_peak); }
    void setPeak(int peak) { tell(m_peak = peak); }
    IQ_FUNCTION(CallInEditor)
    void pump() { setLevel(m_level + 1); }

    int tell(int value) const
    {
        if (const auto call = onUse)
            call(*this);
        return value;
    }

    IQ_PROPERTY(Getter, Setter)
    int m_level = 0;
    IQ_PROPERTY(Getter, Setter)
    int m_peak = 0;
    std::function<void(const Gauge&)> onUse;
};

/// Has no default constructor, and refuses what `T()` is.
template <class T>
class Required
{
public:
    explicit Required(T value)
        : m_value(std::move(value))
    {
        if (m_value == T())
            throw std::invalid_argument("it is required");
    }
    const T& value() const { return m_value; }
    bool operator<(const Required& other) const { return m_value < other.m_value; }

private:
    T m_value;
};

template <class T>
struct Box
{
    T value{};
};

IQ_STRUCT()
struct Span
{
    bool isEven(int value) const { return value % 2 == 0; }
    void measure() { length = end - start; }

    IQ_PROPERTY(Validator = isEven, OnChanged = measure)
    int start = 0;
    IQ_PROPERTY(OnChanged = measure)
    int end = 0;
    IQ_PROPERTY(ReadOnly)
    int length = 0;
};

IQ_STRUCT()
struct Order
{
    IQ_PROPERTY()
    Required<int> customer{1};
    IQ_PROPERTY()
    Required<std::string> address{"here"};
    IQ_PROPERTY()
    std::map<Required<std::string>, int> lines;
    IQ_PROPERTY()
    Box<bool> isPaid;
    IQ_PROPERTY()
    Box<Box<float>> weight;
    IQ_PROPERTY()
    Box<Span> days;
};

} // namespace workshop
