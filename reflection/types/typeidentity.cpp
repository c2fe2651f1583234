#include "types/typeidentity.h"

#include "base/characters.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#if __has_include(<cxxabi.h>)
#include <cxxabi.h>
#endif

namespace inspeqt::detail {
namespace {

/// In a mangled name, `L_Z` starts a variable or a function that is a template's argument, and an
/// `L` before the length of its name says that it is static.
bool hasStaticArgument(std::string_view name)
{
    const std::size_t argument = name.find("L_Z");
    for (std::size_t at = argument; at != notFound; at = name.find('L', at + 1)) {
        if (at + 1 < name.size() && isDigit(name[at + 1]))
            return true;
    }
    return false;
}

/// A `Z` starts the function round a local type, but may also be a letter of any name.
bool isInFunction([[maybe_unused]] const std::type_info& info)
{
#if __has_include(<cxxabi.h>)
    const std::unique_ptr<char, decltype(&std::free)> readable(
        abi::__cxa_demangle(info.name(), nullptr, nullptr, nullptr), &std::free);
    const std::string_view name = readable ? readable.get() : "";
    return std::ranges::any_of(std::array{")::", " const::", " volatile::", "&::"},
                               [&](const char* end) { return name.find(end) != notFound; });
#else
    return false;
#endif
}

} // namespace

bool hasInternalLinkage(const std::type_info& info)
{
    // An unnamed namespace; a type with no name, from clang and from GCC; a type in a function.
    const std::string_view name = info.name();
    return name.find("_GLOBAL__N_") != notFound || name.find("$_") != notFound
        || name.find("._") != notFound || hasStaticArgument(name)
        || (name.find('Z') != notFound && isInFunction(info));
}

bool SameType::operator()(const std::type_info* a, const std::type_info* b) const
{
#ifdef _LIBCPP_VERSION
    return a == b || (std::string_view(a->name()) == b->name() && !hasInternalLinkage(*a));
#else
    return a == b || (*a == *b && !hasInternalLinkage(*a));
#endif
}

std::size_t SameType::operator()(const std::type_info* info) const
{
    return std::hash<std::string_view>()(info->name());
}

} // namespace inspeqt::detail
