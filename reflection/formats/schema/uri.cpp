#include "formats/schema/uri.h"

#include "base/characters.h"

#include <charconv>
#include <vector>

namespace inspeqt::detail::schema {
namespace {

/// The length of "scheme:" or "scheme://host"; 0 for a path. One letter is a drive.
std::size_t originLength(std::string_view address)
{
    const std::size_t colon = address.find_first_of(":/?");
    if (colon == notFound || colon < 2 || address[colon] != ':')
        return 0;
    if (!address.substr(colon).starts_with("://"))
        return colon + 1;
    return std::min(address.size(), address.find('/', colon + 3));
}

std::string_view folderOf(std::string_view address)
{
    return address.substr(0, address.rfind('/') + 1);
}

/// A relative path keeps the ".." that it starts with.
std::string withoutDots(std::string_view path)
{
    const bool isAbsolute = path.starts_with('/');
    std::vector<std::string_view> parts;
    for (std::size_t at = isAbsolute ? 1 : 0; at <= path.size();) {
        const std::string_view part = path.substr(at, path.find('/', at) - at);
        at += part.size() + 1;
        if (part == ".." && !parts.empty() && parts.back() != "..")
            parts.pop_back();
        else if (part != "." && (part != ".." || !isAbsolute))
            parts.push_back(part);
    }
    std::string joined = isAbsolute ? "/" : "";
    for (std::size_t i = 0; i < parts.size(); ++i)
        joined.append(i > 0 ? "/" : "").append(parts[i]);
    return joined;
}

} // namespace

std::string percentDecoded(std::string_view text)
{
    std::string decoded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned char byte = 0;
        const char* digits = text.data() + i + 1;
        const bool isEscape = text[i] == '%' && i + 2 < text.size()
            && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += isEscape ? static_cast<char>(byte) : text[i];
        i += isEscape ? 2 : 0;
    }
    return decoded;
}

std::string resolveUri(const std::string& base, const std::string& address)
{
    if (address.empty())
        return base;
    if (originLength(address) > 0)
        return address;
    const std::string origin = base.substr(0, originLength(base));
    if (address.starts_with("//"))
        return (origin.empty() ? "https:" : origin.substr(0, origin.find(':') + 1)) + address;
    if (address.starts_with('/') || address.find(":/") == 1)
        return origin + withoutDots(address);
    const std::string_view folder = folderOf(std::string_view(base).substr(origin.size()));
    const bool needsSlash = folder.empty() && origin.find("//") != notFound;
    return origin + withoutDots((needsSlash ? "/" : std::string(folder)) + address);
}

std::optional<std::string> localPath(std::string address, const std::string& base,
                                     const std::string& file)
{
    const std::size_t origin = originLength(address);
    const std::string_view folder = folderOf(base);
    if (address.starts_with("file:")) {
        if (!isOneOf(address.substr(0, origin), {"file:", "file://", "file://localhost"}))
            return std::nullopt;
        address.erase(0, origin + (address.find(":/", origin) == origin + 2 ? 1 : 0));
    } else if (origin > 0) {
        if (originLength(folder) != origin || !address.starts_with(folder))
            return std::nullopt;
        address.erase(0, folder.size());
    }
    address = percentDecoded(address);
    std::ranges::replace(address, '\\', '/');
    // On Windows, two slashes name another machine.
    if (address.starts_with("//") || originLength(address) > 0)
        return std::nullopt;
    return resolveUri(file, address);
}

} // namespace inspeqt::detail::schema
