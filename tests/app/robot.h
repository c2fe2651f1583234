#pragma once

// The types of a module, which the application knows only once it has loaded it.

#include <inspeqt/annotations.h>

#include <map>
#include <set>
#include <string>

namespace robot {

/// The sample has a type of this name too.
IQ_STRUCT()
struct Level
{
    IQ_PROPERTY(Category = "Power", ClampMax = 100)
    int charge = 80;

    IQ_PROPERTY(Category = "Access", PasswordField)
    std::set<std::string> codes = {"sesame"};

    IQ_PROPERTY(Category = "Access")
    std::map<std::string, int> limits = {{"a=b", 1}};

    IQ_PROPERTY(Category = "Power|Live", Transient)
    int drain = 0;
};

} // namespace robot
