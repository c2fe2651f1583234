// libFuzzer's way into the header tool.

#include "generator/codewriter.h"
#include "generator/scanner.h"

#include <cstdint>
#include <sstream>

namespace {

using namespace inspeqt::generator;

/// A header with no errors has each annotation in what is written for it.
void expectNoneDropped(const Tokens& tokens, const Header& header)
{
    std::set<std::size_t> used;
    for (const ReflectedType& type : header.types) {
        used.insert(type.annotation.offset);
        for (const Property& property : type.properties)
            used.insert(property.annotation.offset);
        for (const Function& function : type.functions) {
            used.insert(function.annotation.offset);
            for (const Parameter& parameter : function.parameters)
                used.insert(parameter.annotation.offset);
        }
    }
    for (std::size_t i = 0; !tokens[i].isEnd(); ++i) {
        if (tokens[i].isAnnotation() && !tokens[i].is("IQ_META")
            && !used.contains(tokens[i].offset))
            throw std::logic_error("an annotation was dropped in silence");
    }
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size)
{
    Source source("input.h", {reinterpret_cast<const char*>(bytes), size});
    try {
        const Tokens tokens(source);
        const Header header = scan(source, tokens);
        if (!source.hasErrors()) {
            expectNoneDropped(tokens, header);
            writeCode(header, source, tokens.conditions(), {"input.h", "output.cpp", {}});
        }
    } catch (const Fault& fault) {
        source.error(fault.offset, fault.message);
    }
    std::ostringstream diagnostics;
    source.printDiagnostics(diagnostics);
    return 0;
}
