// libFuzzer's way into the target that INSPEQT_FUZZ_TARGET names.

#include "fuzz/targets.h"

#include <cstdint>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size)
{
    static const char* const target = std::getenv("INSPEQT_FUZZ_TARGET");
    fuzz::run(target ? target : "", {reinterpret_cast<const char*>(bytes), size});
    return 0;
}
