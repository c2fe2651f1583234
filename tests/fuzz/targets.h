#pragma once

#include <string_view>

namespace fuzz {

/// Feeds any bytes to one of the library's parsers, and uses what comes out. Throws
/// std::logic_error if a promise is broken, or if there is no such target.
void run(std::string_view target, std::string_view input);

} // namespace fuzz
