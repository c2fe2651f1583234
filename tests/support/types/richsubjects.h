#pragma once

// What the tests of the vector, colour, rotation, path and text editors inspect.

#include <inspeqt/annotations.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace rich {

IQ_STRUCT(Editor = "Vector")
struct Vec3
{
    IQ_PROPERTY()
    float x = 0;
    IQ_PROPERTY()
    float y = 0;
    IQ_PROPERTY()
    float z = 0;
    bool operator==(const Vec3&) const = default;
};

IQ_STRUCT()
struct Size
{
    IQ_PROPERTY()
    int width = 0;
    IQ_PROPERTY()
    int height = 0;
    bool operator==(const Size&) const = default;
};

IQ_STRUCT(Editor = "Rotation")
struct Quat
{
    IQ_PROPERTY()
    float w = 1;
    IQ_PROPERTY()
    float x = 0;
    IQ_PROPERTY()
    float y = 0;
    IQ_PROPERTY()
    float z = 0;
    bool operator==(const Quat&) const = default;
};

IQ_STRUCT(Editor = "Color")
struct Color
{
    IQ_PROPERTY()
    float r = 0;
    IQ_PROPERTY()
    float g = 0;
    IQ_PROPERTY()
    float b = 0;
    IQ_PROPERTY()
    float a = 1;
    bool operator==(const Color&) const = default;
};

IQ_STRUCT(Editor = "Color")
struct Pixel
{
    IQ_PROPERTY()
    std::uint8_t blue = 0;
    IQ_PROPERTY()
    std::uint8_t green = 0;
    IQ_PROPERTY()
    std::uint8_t red = 0;
    bool operator==(const Pixel&) const = default;
};

IQ_STRUCT()
struct Prop
{
    IQ_PROPERTY(Category = "Transform", Units = "m")
    Vec3 position;
    IQ_PROPERTY(Category = "Transform")
    Quat rotation;
    IQ_PROPERTY(Category = "Transform", AllowPreserveRatio, ClampMax = 100)
    Vec3 scale{1, 2, 4};
    IQ_PROPERTY(Category = "Transform", Editor = "Vector", AllowPreserveRatio)
    Size size{1920, 1080};

    IQ_PROPERTY(Category = "Surface")
    Color color{0.2F, 0.4F, 0.6F, 0.5F};
    IQ_PROPERTY(Category = "Surface", HideAlphaChannel)
    Color glow{4, 1.3F, 1, 0.25F};
    IQ_PROPERTY(Category = "Surface")
    Pixel pixel{0x73, 0xC7, 0xFF};
    IQ_PROPERTY(Category = "Surface")
    std::optional<Color> tint = Color{0.1F, 0.7F, 0.5F, 1};
    IQ_PROPERTY(Category = "Surface", Texture)
    std::string albedo;

    IQ_PROPERTY(Category = "Text", FilePathFilter = "Meshes|*.obj;*.gltf")
    std::string mesh;
    IQ_PROPERTY(Category = "Text", Directory)
    std::filesystem::path cache;
    IQ_PROPERTY(Category = "Text", MultiLine)
    std::string notes;
    IQ_PROPERTY(Category = "Text", MultiLine, PasswordField)
    std::string secret = "hunter2";
    IQ_PROPERTY(Category = "Text")
    std::vector<Vec3> route{{1, 2, 3}};
};

IQ_STRUCT()
struct Sign
{
    IQ_PROPERTY()
    std::variant<Color, int> paint;
    IQ_PROPERTY(NoPreview)
    Color costly;
    IQ_PROPERTY(MultiLine, Validator = check)
    std::string caption = "old";

    std::string check(const std::string& text) const
    {
        return text.ends_with('.') ? "" : "end with a full stop";
    }
};

} // namespace rich
