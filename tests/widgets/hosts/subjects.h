#pragma once

#include <inspeqt/annotations.h>
#include <inspeqt/reflection.h>

#include <QObject>

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace hosts {

IQ_STRUCT()
struct Transform
{
    IQ_PROPERTY()
    float x = 0;
    IQ_PROPERTY()
    float y = 0;
};

IQ_STRUCT()
struct Light
{
    IQ_PROPERTY(Category = "Beam", ClampMin = 0)
    float power = 40;
    IQ_PROPERTY(Category = "Beam")
    std::string tint = "white";
    IQ_PROPERTY(Category = "Shadow")
    std::vector<int> cascades;
};

/// Tells of each access, as an object that another thread changes would need.
IQ_STRUCT()
struct Probe
{
    float gain() const
    {
        if (onAccess)
            onAccess();
        return m_gain;
    }
    void setGain(float gain)
    {
        m_gain = gain;
        if (const auto call = onWrite ? onWrite : onAccess)
            call();
    }

    IQ_PROPERTY(Getter, Setter)
    float m_gain = 1;
    IQ_PROPERTY()
    int steps = 0;
    IQ_PROPERTY()
    std::vector<int> samples;
    std::function<void()> onAccess;
    std::function<void()> onWrite;
};

IQ_STRUCT()
struct Settings
{
    bool setHigh(int value)
    {
        if (value < low || value > ceiling)
            return false;
        high = value;
        return true;
    }
    bool setLow(int value)
    {
        if (value > high)
            return false;
        low = value;
        return true;
    }
    void count() { length = static_cast<int>(name.size()); }

    IQ_PROPERTY(Category = "General", OnChanged = count)
    std::string name = "a";
    IQ_PROPERTY(Category = "General", ReadOnly)
    int length = 1;
    IQ_PROPERTY(Category = "General")
    bool saves = false;
    IQ_PROPERTY(Category = "General", EditCondition = "saves")
    int minutes = 5;
    IQ_PROPERTY(Category = "Range", Setter)
    int low = 0;
    IQ_PROPERTY(Category = "Range", Setter)
    int high = 10;
    IQ_PROPERTY(Category = "Lists")
    std::vector<Transform> points = {{1, 1}, {2, 2}};
    IQ_PROPERTY(Category = "Lists")
    std::map<std::string, int> keys = {{"a", 1}, {"b", 2}};
    IQ_PROPERTY(Category = "Lists", Instanced)
    std::shared_ptr<Light> lamp = std::make_shared<Light>();
    IQ_PROPERTY(Category = "Lists")
    Transform* chosen = nullptr;
    int ceiling = 1000;
};

IQ_CLASS()
class Options : public QObject
{
public:
    IQ_PROPERTY()
    int size = 1;
};

/// Moves all its components whenever one is added.
template <class T>
class Pool
{
public:
    T* find(int id)
    {
        for (auto& [owner, component] : m_items) {
            if (owner == id)
                return &component;
        }
        return nullptr;
    }
    T& add(int id, T component = {})
    {
        auto moved = m_items;
        moved.emplace_back(id, std::move(component));
        m_items = std::move(moved);
        return m_items.back().second;
    }
    T take(int id)
    {
        T component = *find(id);
        std::erase_if(m_items, [id](const auto& item) { return item.first == id; });
        return component;
    }
    inspeqt::Target target(int id)
    {
        return inspeqt::Target::resolve([this, id] { return find(id); });
    }

private:
    std::vector<std::pair<int, T>> m_items;
};

struct World
{
    /// Entities 1 and 2 have a transform, and 1 has a light.
    World()
    {
        transforms.add(1);
        transforms.add(2);
        lights.add(1);
    }
    inspeqt::Target entity(int id)
    {
        return inspeqt::Target::group(
            {{"transform", transforms.target(id)}, {"light", lights.target(id)}});
    }

    Pool<Transform> transforms;
    Pool<Light> lights;
};

/// A session that keeps its records.
struct Recorded : inspeqt::EditSession
{
    explicit Recorded(std::vector<inspeqt::Target> targets)
        : EditSession(std::move(targets))
    {
        setUndoSink([this](const inspeqt::UndoRecord& record) { records.push_back(record); });
    }

    std::vector<inspeqt::UndoRecord> records;
};

} // namespace hosts
