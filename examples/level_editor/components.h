#pragma once

#include "foreigntypes.h"

#include <inspeqt/annotations.h>

#include <optional>
#include <string>
#include <vector>

namespace level {

IQ_STRUCT()
struct Identity
{
    IQ_PROPERTY(NoResetToDefault)
    std::string name;

    /// What this was made from. The reset arrows lead back to its values.
    IQ_PROPERTY(VisibleAnywhere)
    std::string prefab;
};

IQ_STRUCT()
struct Transform
{
    IQ_PROPERTY(Units = m, Delta = 0.05, NoResetToDefault)
    glm::vec2 position{0, 0};

    IQ_PROPERTY(Units = deg, UIMin = -180, UIMax = 180, Delta = 1)
    float rotation = 0;

    /// Where the entity's own axes point, before it is rotated. Use it to skew or to mirror.
    IQ_PROPERTY(AdvancedDisplay)
    glm::mat2 basis{1};
};

IQ_ENUM()
enum class Outline { Box, Ellipse, Arrow };

IQ_STRUCT()
struct Shape
{
    IQ_PROPERTY()
    Outline outline = Outline::Box;

    IQ_PROPERTY(Units = m, ClampMin = 0.1, Delta = 0.05, AllowPreserveRatio)
    glm::vec2 size{1, 1};

    IQ_PROPERTY()
    glm::aligned_dvec4 color{0.6, 0.6, 0.6, 1};

    /// Higher layers cover lower ones.
    IQ_PROPERTY(ClampMin = -5, ClampMax = 5)
    int layer = 0;
};

IQ_STRUCT()
struct Light
{
    IQ_PROPERTY(Editor = Color)
    glm::vec3 color{1, 1, 1};

    IQ_PROPERTY(Units = m, ClampMin = 0, ClampMax = 50, UIMax = 10)
    float radius = 2;

    IQ_PROPERTY(ClampMin = 0, ClampMax = 1)
    float brightness = 0.5F;
};

IQ_STRUCT()
struct Patrol
{
    /// Measured from the entity's position.
    IQ_PROPERTY(Units = m, Delta = 0.05)
    std::vector<glm::vec2> waypoints{{2, 0}};

    /// Goes from the last waypoint straight back to the start.
    IQ_PROPERTY()
    bool loops = false;
};

IQ_STRUCT()
struct Trigger
{
    /// The id of the entity that this switches, as the outliner shows it.
    IQ_PROPERTY()
    EntityId target;
};

/// A copy of all that an entity has, for files and for undo. One with no identity does not exist.
IQ_STRUCT()
struct Snapshot
{
    IQ_PROPERTY()
    EntityId id;
    IQ_PROPERTY()
    std::optional<Identity> identity;
    IQ_PROPERTY()
    std::optional<Transform> transform;
    IQ_PROPERTY()
    std::optional<Shape> shape;
    IQ_PROPERTY()
    std::optional<Light> light;
    IQ_PROPERTY()
    std::optional<Patrol> patrol;
    IQ_PROPERTY()
    std::optional<Trigger> trigger;
};

IQ_STRUCT()
struct Level
{
    IQ_PROPERTY()
    std::vector<Snapshot> entities;
};

} // namespace level
