#pragma once

#include <cstddef>

namespace inspeqt {

/// How far the loading of a document has come, as a part of the text's size. It never goes back.
struct LoadProgress
{
    std::size_t done = 0;
    std::size_t total = 0;
};

} // namespace inspeqt
