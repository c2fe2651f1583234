#pragma once

// JSON values as JSON Schema compares them: numbers by their mathematical value, at any length, and
// objects whatever the order of their members.

#include "base/exactnumber.h"
#include "formats/json/jsonview.h"

namespace inspeqt::detail::schema {

/// Two values are equal exactly if these texts are.
std::string canonicalText(JsonView value);

inline bool isContainerKind(JsonKind kind)
{
    return kind == JsonKind::Array || kind == JsonKind::Object;
}

} // namespace inspeqt::detail::schema
