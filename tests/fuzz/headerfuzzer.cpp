// libFuzzer's way into the header tool.

#include "generator/scanner.h"
#include "generator/writer.h"

#include <cstdint>
#include <sstream>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size)
{
    using namespace inspeqt::generator;
    Source source("input.h", {reinterpret_cast<const char*>(bytes), size});
    try {
        const Tokens tokens(source);
        const Header header = scan(source, tokens);
        if (!source.hasErrors())
            writeCode(header, source, tokens.conditions(), {"input.h", "output.cpp", {}});
    } catch (const Fault& fault) {
        source.error(fault.offset, fault.message);
    }
    std::ostringstream diagnostics;
    source.printDiagnostics(diagnostics);
    return 0;
}
