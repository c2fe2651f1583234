#pragma once

#include <inspeqt/result.h>
#include <inspeqt/target.h>

#include <functional>

namespace inspeqt {

/// Appends a line to `text` for each leaf of a struct, a container or a document, in order: its
/// path, a tab and its value text, in which tabs, line ends and backslashes are escaped. An empty
/// container, an unset value and a reference are leaves too. Passwords are masked.
///
/// `categories` keeps only the properties of the struct, or of a container's structs, in those and
/// their subcategories; empty keeps all. A property that cannot be read is left out, with a
/// warning.
IQ_FORMATS_EXPORT Result appendListing(std::string& text, ObjectRef object,
                                       const std::vector<std::string>& categories = {});
/// The same inside the target's guard. In an untyped document, the categories are those that its
/// schema gives the root's members.
IQ_FORMATS_EXPORT Result appendListing(std::string& text, const Target& target,
                                       const std::vector<std::string>& categories = {});
/// The same line by line, for a listing that may be too long to keep.
IQ_FORMATS_EXPORT Result writeListing(const std::function<void(std::string_view)>& write,
                                      const Target& target,
                                      const std::vector<std::string>& categories = {});

} // namespace inspeqt
