#pragma once

// The last stage of the header tool: from the model to C++.

#include "generator/model.h"

namespace inspeqt::generator {

struct Destination
{
    /// The header, as the generated file includes it.
    std::string include;
    /// The generated file, as the compiler's messages name it.
    std::string path;
    /// A function for linkers to ask for, so that they keep the file. May be empty.
    std::string anchor;
};

/// The C++ that registers a header's types.
std::string writeCode(const Header& header, const Source& source, const Conditions& conditions,
                      const Destination& destination);

} // namespace inspeqt::generator
