#pragma once

#include <inspeqt/annotations.h>

#include <nlohmann/json.hpp>

#include <optional>

namespace configs {

IQ_STRUCT()
struct Plugin
{
    IQ_PROPERTY()
    int order = 0;
    IQ_PROPERTY()
    nlohmann::json settings;
    IQ_PROPERTY()
    std::optional<nlohmann::json> extra;
};

} // namespace configs
