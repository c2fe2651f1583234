#pragma once

// The sample document: a small level of a game. Nothing in it knows of the panel or of files.

#include "sample/scenery.h"

#include <inspeqt/instancedstruct.h>

#include <map>
#include <memory>
#include <set>
#include <variant>

namespace harbour {

IQ_ENUM(Flags)
enum class Layers : std::uint8_t { None = 0, World = 1, Props = 2, Water = 4, Vehicles = 8 };

IQ_ENUM()
enum class Creature { Moth, Bat, Rat, Gull, Crab };

IQ_ENUM()
enum class Difficulty { Easy, Normal, Hard };

IQ_STRUCT()
struct Flat
{
    IQ_PROPERTY(Units = "m")
    float elevation = 0;
};

IQ_STRUCT()
struct Slope
{
    /// From the waterline to the far edge.
    IQ_PROPERTY(ClampMin = 0, Units = "m")
    float rise = 4.5F;
};

IQ_STRUCT()
struct Hills
{
    IQ_PROPERTY(ClampMin = 0, Units = "m")
    float rise = 12;

    IQ_PROPERTY(ClampMin = 1, ClampMax = 8)
    std::uint8_t octaves = 3;
};

IQ_STRUCT()
struct SpawnWave
{
    IQ_PROPERTY()
    Creature creature = Creature::Moth;

    IQ_PROPERTY(ClampMin = 1, UIMax = 50)
    int count = 1;

    /// The light that the creatures gather round.
    IQ_PROPERTY()
    Light* light = nullptr;
};

IQ_STRUCT()
struct Ambience
{
    IQ_PROPERTY(FilePathFilter = "Sounds (*.ogg *.wav)")
    std::filesystem::path loop;

    IQ_PROPERTY(ClampMin = 0, ClampMax = 1)
    float volume = 0.8F;
};

IQ_STRUCT(Abstract)
struct Weather
{
    IQ_PROPERTY(ClampMin = 0, UIMax = 30, Units = "m/s")
    float wind = 2;
};

IQ_STRUCT()
struct Fog : Weather
{
    IQ_PROPERTY(ClampMin = 1, UIMax = 1000, Units = "m")
    float visibility = 120;
};

IQ_STRUCT()
struct Rain : Weather
{
    /// In millimetres an hour.
    IQ_PROPERTY(ClampMin = 0, UIMax = 50)
    float rate = 4;

    IQ_PROPERTY()
    bool thunder = false;
};

IQ_CLASS(AutoCollapseCategories = "Release")
class Level
{
public:
    /// As players see it in the list of levels.
    IQ_PROPERTY(Category = "World", MaxLength = 40, Validator = checkName)
    std::string name = "Untitled";

    IQ_PROPERTY(Category = "World", ClampMin = 1, AllowPreserveRatio)
    Vec3 size = {240, 160, 40};

    /// Unset for a clear sky.
    IQ_PROPERTY(Category = "World", BaseStruct = Weather)
    inspeqt::InstancedStruct weather;

    /// Leaves out the skyline and the boats on distant water.
    IQ_PROPERTY(Category = "World", AdvancedDisplay)
    bool cullBackdrop = false;

    IQ_PROPERTY(Category = "World", AdvancedDisplay)
    std::set<std::string> tags;

    IQ_PROPERTY(Category = "World", AdvancedDisplay, Instanced)
    std::shared_ptr<Ambience> ambience;

    IQ_PROPERTY(Category = "Sun", DisplayName = "Rotation")
    Quaternion sunRotation;

    IQ_PROPERTY(Category = "Sun", DisplayName = "Intensity", ClampMin = 0, UIMax = 100,
                Units = "klx")
    float sunIntensity = 80;

    IQ_PROPERTY(Category = "Sun", DisplayName = "Color", HideAlphaChannel)
    Rgba sunColor;

    IQ_PROPERTY(Category = "Sun")
    bool castShadows = false;

    /// Raise it if surfaces shadow themselves.
    IQ_PROPERTY(Category = "Sun", EditCondition = "castShadows", ClampMin = 0, Delta = 0.001)
    float shadowBias = 0.005F;

    IQ_PROPERTY(Category = "Ground", Texture, FilePathFilter = "Images (*.png *.jpg)")
    std::filesystem::path albedo = ":/textures/brick.png";

    IQ_PROPERTY(Category = "Ground")
    std::variant<Slope, Flat, Hills> terrain;

    /// What the ground stops.
    IQ_PROPERTY(Category = "Ground")
    Layers collision = Layers::World;

    IQ_PROPERTY(Category = "Scenery", TitleProperty = "name")
    std::vector<Road> roads;

    IQ_PROPERTY(Category = "Scenery", TitleProperty = "name", NoClear)
    std::vector<std::unique_ptr<Light>> lights;

    IQ_PROPERTY(Category = "Scenery", TitleProperty = "name")
    std::vector<Material> materials;

    IQ_PROPERTY(Category = "Spawning", TitleProperty = "{creature} x{count}")
    std::vector<SpawnWave> waves;

    /// The chance that a creature drops each item.
    IQ_PROPERTY(Category = "Spawning", ClampMin = 0, ClampMax = 1)
    std::map<std::string, float> loot;

    /// Multiplies the size of every wave.
    IQ_PROPERTY(Category = "Spawning", AdvancedDisplay, EditFixedSize, ReadOnlyKeys, ClampMin = 0,
                UIMax = 3)
    std::map<Difficulty, float> scaling = {
        {Difficulty::Easy, 0.5F}, {Difficulty::Normal, 1}, {Difficulty::Hard, 2}};

    IQ_PROPERTY(Category = "Spawning", AdvancedDisplay, NoResetToDefault)
    std::uint64_t seed = 1;

    IQ_PROPERTY(Category = "Release", MultiLine)
    std::string notes;

    IQ_PROPERTY(Category = "Release", GetOptions = roadNames)
    std::string startingRoad;

    IQ_PROPERTY(Category = "Release", VisibleAnywhere, Units = "W")
    double totalPower() const;

    IQ_PROPERTY(Category = "Release|Server", Directory)
    std::filesystem::path exportFolder;

    IQ_PROPERTY(Category = "Release|Server")
    bool isPrivate = false;

    IQ_PROPERTY(Category = "Release|Server", PasswordField, EditCondition = "isPrivate",
                EditConditionHides)
    std::string password;

    /// Moves the sun, and gives it the strength and the color of that hour.
    IQ_FUNCTION(CallInEditor, Category = "Sun")
    void setTimeOfDay(IQ_PARAM(ClampMin = 6, ClampMax = 18, Units = "h") float hour = 12);

    /// Puts street lights along the roads that have none, and returns how many.
    IQ_FUNCTION(CallInEditor, Category = "Scenery")
    int lightDarkRoads(IQ_PARAM(ClampMin = 5, UIMax = 100, Units = "m") float spacing = 25,
                       IQ_PARAM(ClampMin = 0, UIMax = 400, Units = "W") float power = 40);

    /// In all waves together.
    IQ_FUNCTION(CallInEditor, Category = "Spawning")
    int countCreatures(Difficulty difficulty = Difficulty::Normal) const;

    std::string checkName(const std::string& candidate) const;
    std::vector<std::string> roadNames() const;
};

} // namespace harbour
