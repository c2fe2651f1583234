#pragma once

// The addresses in `$id` and `$ref`, which are URIs or file paths. None here has a fragment.

#include <optional>
#include <string>

namespace inspeqt::detail::schema {

std::string percentDecoded(std::string_view text);
/// Returns what `address` means when it is relative to `base`.
std::string resolveUri(const std::string& base, const std::string& address);
/// Returns the local file that `address` means, if any, in the schema `file` whose identifier is
/// `base`. A URL in the folder of that identifier is the file's neighbour on disk too.
std::optional<std::string> localPath(std::string address, const std::string& base,
                                     const std::string& file);

} // namespace inspeqt::detail::schema
