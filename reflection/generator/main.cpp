// The command line of inspeqt-gen.

#include "base/names.h"
#include "generator/codewriter.h"
#include "generator/scanner.h"

#include <filesystem>
#include <fstream>
#include <iostream>

namespace inspeqt::generator {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t maxHeaderMebibytes = 64;

constexpr std::string_view usage = R"(Usage: inspeqt-gen HEADER [-o FILE] [--anchor NAME]

Writes the C++ that registers the annotated types of HEADER.

  -o FILE         where to write it; else standard output
  --anchor NAME   also define this function, for a linker to ask for
  --help          this text
  --version       the version
)";

struct Options
{
    std::string header;
    std::string output;
    std::string anchor;
};

/// Throws std::invalid_argument.
Options parseOptions(const std::vector<std::string>& arguments)
{
    Options options;
    for (auto argument = arguments.begin(); argument != arguments.end(); ++argument) {
        if (*argument == "-o" || *argument == "--anchor") {
            std::string& value = *argument == "-o" ? options.output : options.anchor;
            if (argument + 1 == arguments.end())
                throw std::invalid_argument(*argument + " needs a value");
            value = *++argument;
        } else if (argument->starts_with('-')) {
            throw std::invalid_argument("unknown option " + *argument);
        } else if (!options.header.empty()) {
            throw std::invalid_argument("it reads one header at a time");
        } else {
            options.header = *argument;
        }
    }
    if (options.header.empty())
        throw std::invalid_argument("no header is named");
    if (!options.anchor.empty() && !detail::isIdentifier(options.anchor))
        throw std::invalid_argument("--anchor takes an identifier");
    if (std::error_code ignored; fs::equivalent(options.header, options.output, ignored))
        throw std::invalid_argument("the output would overwrite the header");
    return options;
}

std::string readFile(const std::string& path)
{
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error)
        throw std::runtime_error("cannot read " + path + ": " + error.message());
    if (size > maxHeaderMebibytes << 20)
        throw std::runtime_error(path + " is over " + std::to_string(maxHeaderMebibytes) + " MiB");
    std::string bytes(static_cast<std::size_t>(size), '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
        throw std::runtime_error("cannot read " + path);
    return bytes;
}

void writeFile(const std::string& path, const std::string& code)
{
    std::ofstream file;
    if (!path.empty())
        file.open(path, std::ios::binary);
    if (!((path.empty() ? std::cout : file) << code << std::flush))
        throw std::runtime_error("cannot write " + (path.empty() ? "the output" : path));
}

int generate(const Options& options)
{
    const Destination destination{fs::absolute(options.header).generic_string(),
                                  options.output.empty() ? "generated.cpp" : options.output,
                                  options.anchor};
    if (destination.include.find_first_of("\"\n") != std::string::npos)
        throw std::runtime_error("no #include can name " + destination.include);
    Source source(options.header, readFile(options.header));
    std::string code;
    try {
        const Tokens tokens(source);
        const Header header = scan(source, tokens);
        if (!source.hasErrors())
            code = writeCode(header, source, tokens.conditions(), destination);
    } catch (const Fault& fault) {
        source.error(fault.offset, fault.message);
    }
    source.printDiagnostics(std::cerr);
    if (source.hasErrors())
        return 1;
    writeFile(options.output, code);
    return 0;
}

} // namespace
} // namespace inspeqt::generator

int main(int argc, char** argv)
{
    using namespace inspeqt::generator;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.size() == 1 && (arguments[0] == "--help" || arguments[0] == "--version")) {
        std::cout << (arguments[0] == "--help" ? usage : "inspeqt-gen " IQ_VERSION_TEXT "\n");
        return 0;
    }
    try {
        return generate(parseOptions(arguments));
    } catch (const std::invalid_argument& error) {
        std::cerr << "inspeqt-gen: error: " << error.what() << "\n\n" << usage;
        return 2;
    } catch (const std::exception& error) {
        std::cerr << "inspeqt-gen: error: " << error.what() << '\n';
        return 1;
    }
}
