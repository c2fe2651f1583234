#pragma once

// Parses the specifiers of an annotation, for the header tool and the builders alike.

#include <inspeqt/metadata.h>

namespace inspeqt::detail {

/// What the specifiers are attached to.
enum class SpecifierSite { Class, Enum, Enumerator, Property, Function };

struct SpecifierProblem
{
    std::size_t offset = 0; ///< In bytes, from the start of the text.
    std::string message;
    bool isError = true;
    /// The known key that was probably meant, where one is misspelt or lacks its comma.
    std::string_view meantKey = {};
};

struct ParsedSpecifiers
{
    /// In order, with `meta = (...)` flattened, values unquoted, and known keys in their usual
    /// case.
    std::vector<Metadata::Entry> entries;
    /// Where each entry's key starts.
    std::vector<std::size_t> offsets;
    std::vector<SpecifierProblem> problems;
};

/// Reads what stands between an annotation's brackets, and checks the values of known keys.
IQ_REFLECTION_EXPORT ParsedSpecifiers parseSpecifiers(std::string_view text, SpecifierSite site);

} // namespace inspeqt::detail
