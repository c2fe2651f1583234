#pragma once

#include <cstddef>
#include <typeinfo>

namespace inspeqt::detail {

/// Whether another source file may have another type of the same name.
bool hasInternalLinkage(const std::type_info& info);

/// Compares and hashes types, in place of std::type_info's own ways. With those, libc++ takes a
/// hidden type for another in each library, and clang's local types of one name pass for one.
struct SameType
{
    bool operator()(const std::type_info* a, const std::type_info* b) const;
    std::size_t operator()(const std::type_info* info) const;
};

} // namespace inspeqt::detail
