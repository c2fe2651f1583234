#pragma once

#include <inspeqt/annotations.h>

#include <yaml-cpp/yaml.h>

#include <vector>

namespace manifests {

IQ_STRUCT()
struct Job
{
    IQ_PROPERTY()
    int order = 0;
    IQ_PROPERTY()
    YAML::Node with;
};

IQ_STRUCT()
struct Pipeline
{
    IQ_PROPERTY()
    std::vector<YAML::Node> steps;
    IQ_PROPERTY()
    std::vector<Job> jobs;
};

} // namespace manifests
