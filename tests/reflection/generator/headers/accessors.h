#pragma once

#include <inspeqt/annotations.h>

#include <string>
#include <utility>
#include <vector>

namespace accessors {

class Inherited
{
public:
    int size() const { return -1; }

protected:
    int getDepth() const { return 77; }
    void setDepth(int depth) { lastDepth = depth; }

public:
    int lastDepth = 0;
};

IQ_CLASS()
class Gauge : public Inherited
{
    IQ_BODY()
public:
    IQ_PROPERTY(Getter, Setter) float amount = 1;
    float getAmount() const { return amount + 100; }
    void setAmount(float value) { amount = value - 100; }

    std::vector<int>& marks() { ++mutableReads; return m_marks; }
    const std::vector<int>& marks() const { return m_marks; }
    void setMarks(std::vector<int>& marks) { m_marks.swap(marks); }

    int getSize() const { return m_size; }
    double gain() const { return m_gain; }
    void setGain(float gain) { m_gain = gain; }
    void setGain(float gain, int channel);

    IQ_PROPERTY() [[nodiscard]] float doubled() const noexcept { return amount * 2; }
    IQ_PROPERTY(Setter) auto getTitle(bool = false) const -> const std::string& { return m_title; }
    void setTitle(std::string title) { m_title = std::move(title); }

    int mutableReads = 0;
    int changes = 0;

private:
    bool IsLit() const { return !bLit; }
    int readLevel() { return m_level * 10; }
    [[nodiscard]] bool writeLevel(int level) { return level < 100 && (m_level = level / 10, true); }
    void count() { ++changes; }
    std::string checkUnit(const std::string& unit) const { return unit == "psi" ? "not metric" : ""; }
    static std::vector<std::string> units() { return {"bar", "Pa"}; }

    IQ_PROPERTY(Getter, Setter) std::vector<int> m_marks{1, 2};
    IQ_PROPERTY(Getter, Setter) int m_depth = 0;
    IQ_PROPERTY(Getter) int m_size = 4;
    IQ_PROPERTY(Getter, Setter) double m_gain = 0;
    IQ_PROPERTY(Getter) bool bLit = false;
    IQ_PROPERTY(Getter = readLevel, Setter = "writeLevel") int m_level = 2;
    IQ_PROPERTY(OnChanged = count, Validator = checkUnit, GetOptions = units) std::string m_unit;
    std::string m_title = "old";
};

} // namespace accessors
