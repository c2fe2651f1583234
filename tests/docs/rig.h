#pragma once

#include <inspeqt/annotations.h>

#include <Eigen/Core>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <vector>

IQ_STRUCT()
struct Rig
{
    IQ_PROPERTY(Units = m)
    glm::vec3 position{0, 2, 5};

    IQ_PROPERTY()
    glm::quat rotation{1, 0, 0, 0};

    IQ_PROPERTY(Editor = Color)
    glm::vec3 tint{1, 0.5f, 0.2f};

    IQ_PROPERTY(Units = m)
    std::vector<glm::vec3> waypoints;
};

IQ_STRUCT()
struct Recording
{
    IQ_PROPERTY()
    std::vector<Eigen::Vector3d> samples;

    IQ_PROPERTY()
    std::vector<glm::quat> poses;
};
