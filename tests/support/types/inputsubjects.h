#pragma once

// What the tests of filters, pasting and pinned rows inspect.

#include <inspeqt/annotations.h>

#include <QColor>
#include <QTime>

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace input {

IQ_STRUCT(Editor = "Vector")
struct Vec
{
    IQ_PROPERTY()
    float x = 0;
    IQ_PROPERTY()
    float y = 0;
    bool operator==(const Vec&) const = default;
};

IQ_STRUCT()
struct Light
{
    IQ_PROPERTY()
    int power = 0;
    IQ_PROPERTY()
    int range = 0;
    IQ_PROPERTY(AllowPreserveRatio)
    Vec size{1, 2};
};

IQ_STRUCT()
struct Stage
{
    IQ_PROPERTY(Category = "Place")
    Vec position;
    IQ_PROPERTY(Category = "Place")
    std::string name;
    IQ_PROPERTY(Category = "Place")
    bool isLit = false;
    IQ_PROPERTY(Category = "Place")
    bool isWet = false;
    IQ_PROPERTY(Category = "Place", Validator = checkDepth)
    int depth = 0;
    IQ_PROPERTY(Category = "Parts")
    std::vector<Light> lights;
    IQ_PROPERTY(Category = "Parts")
    std::map<std::string, int> scores;
    IQ_PROPERTY(Category = "Parts")
    std::set<int> ids;
    IQ_PROPERTY(Category = "Parts")
    Light* key = nullptr;
    IQ_PROPERTY(Category = "Notes")
    std::string note;

    static std::string checkDepth(int value) { return value < 100 ? "" : "too deep"; }
};

IQ_STRUCT(Editor = "Color")
struct Reals
{
    IQ_PROPERTY()
    float r = 0;
    IQ_PROPERTY()
    float g = 0;
    IQ_PROPERTY()
    float b = 0;
    IQ_PROPERTY()
    float a = 1;
    bool operator==(const Reals&) const = default;
};

IQ_STRUCT(Editor = "Color")
struct Bytes
{
    IQ_PROPERTY()
    std::uint8_t r = 0;
    IQ_PROPERTY()
    std::uint8_t g = 0;
    IQ_PROPERTY()
    std::uint8_t b = 0;
    IQ_PROPERTY()
    std::uint8_t a = 255;
    bool operator==(const Bytes&) const = default;
};

IQ_STRUCT(Editor = "Color")
struct Words
{
    IQ_PROPERTY()
    std::uint16_t blue = 0;
    IQ_PROPERTY()
    std::uint16_t green = 0;
    IQ_PROPERTY()
    std::uint16_t red = 0;
};

IQ_STRUCT()
struct Paints
{
    IQ_PROPERTY()
    Reals reals;
    IQ_PROPERTY()
    Bytes bytes;
    IQ_PROPERTY()
    Words words;
    IQ_PROPERTY()
    QColor qt = Qt::black;
    IQ_PROPERTY()
    std::optional<Reals> maybe;
    IQ_PROPERTY()
    std::vector<Reals> realList;
    IQ_PROPERTY()
    std::vector<Bytes> byteList;
};

IQ_ENUM()
enum class Body { Still, Moving IQ_META(DisplayName = "On the move"), Count IQ_META(Hidden) };

IQ_ENUM(Flags)
enum class Mask { Low = 1, High = 2, Inner IQ_META(Hidden) = 4 };

IQ_STRUCT()
struct Address
{
    IQ_PROPERTY()
    std::string country = "France";
    IQ_PROPERTY(GetOptions = cities)
    std::string city = "Paris";
    IQ_PROPERTY()
    Body body = Body::Still;

    std::vector<std::string> cities() const { return {country == "France" ? "Paris" : "Rome"}; }
};

IQ_STRUCT()
struct Entry
{
    IQ_PROPERTY()
    double ratio = 1;
    IQ_PROPERTY(Units = "rad", DisplayUnits = "deg")
    double angle = 0;
    IQ_PROPERTY(Units = "cm")
    double length = 0;
    IQ_PROPERTY()
    int count = 0;
    IQ_PROPERTY()
    std::optional<double> limit;
    IQ_PROPERTY(Delta = 0.25)
    double offset = 0.1;
    IQ_PROPERTY(Setter)
    Body body = Body::Still;
    IQ_PROPERTY()
    Mask mask = {};
    IQ_PROPERTY()
    std::vector<Body> bodies;
    IQ_PROPERTY()
    std::map<Body, int> counts;
    IQ_PROPERTY()
    Address address;
    IQ_PROPERTY()
    QByteArray data = QByteArray(1, '\1');
    IQ_PROPERTY()
    QTime time = QTime(10, 0);

    void setBody(Body value)
    {
        body = value;
        ++bodiesSet;
    }
    int bodiesSet = 0;
};

} // namespace input
