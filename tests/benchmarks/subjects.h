#pragma once

#include <inspeqt/annotations.h>

#include <QObject>

#include <map>
#include <string>
#include <vector>

namespace bench {

IQ_STRUCT()
struct Vector3
{
    IQ_PROPERTY()
    float x = 0;
    IQ_PROPERTY()
    float y = 0;
    IQ_PROPERTY()
    float z = 0;
};

IQ_STRUCT()
struct Item
{
    IQ_PROPERTY()
    std::string label;
    IQ_PROPERTY()
    int count = 0;
    IQ_PROPERTY()
    double weight = 0;
    IQ_PROPERTY()
    bool isRare = false;
};

IQ_STRUCT()
struct Store
{
    IQ_PROPERTY()
    std::vector<Item> items;
    IQ_PROPERTY()
    std::map<std::string, int> prices;
};

IQ_CLASS()
class Actor
{
public:
    IQ_PROPERTY()
    std::string name = "Actor";
    IQ_PROPERTY()
    float power = 1;
    IQ_PROPERTY()
    int health = 100;
    IQ_PROPERTY()
    bool isVisible = true;
    IQ_PROPERTY()
    Vector3 position;
    IQ_PROPERTY()
    Vector3 scale{1, 1, 1};
    IQ_PROPERTY(Setter, NoSideEffects)
    float mass = 1;
    IQ_PROPERTY()
    std::vector<int> samples;

    void setMass(float kilograms) { mass = kilograms; }
    IQ_FUNCTION()
    int add(int a, int b) const { return health + a + b; }
};

IQ_STRUCT()
struct Signal
{
    IQ_PROPERTY(Setter)
    float gain = 1;
    IQ_PROPERTY()
    std::vector<float> samples;
    IQ_PROPERTY(Setter)
    std::vector<Item> items;

    void setGain(float value) { gain = value; }
    void setItems(std::vector<Item> value) { items = std::move(value); }
    IQ_FUNCTION(CallInEditor)
    void countOne() { ++items.back().count; }
};

/// The same property for Qt's reflection.
class QtActor : public QObject
{
    Q_OBJECT
    Q_PROPERTY(float power MEMBER power)

public:
    float power = 1;
};

inline std::vector<Item> makeItems(int count)
{
    std::vector<Item> items;
    items.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i)
        items.push_back({"crate " + std::to_string(i), i % 97, i * 0.37, i % 5 == 0});
    return items;
}

} // namespace bench
