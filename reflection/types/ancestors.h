#pragma once

// A class that nobody has reflected may stand between two that are. Its bases are then read from
// the compiler's run-time type information, which GCC and clang lay out by the Itanium C++ ABI.

#include <inspeqt/objectref.h>

#include <typeinfo>

namespace inspeqt::detail {

/// Call it under the registry's lock, when a type has been registered. The type gets the reflected
/// classes behind its unreflected bases as bases of its own, and so does each that waited for it.
void linkAncestors(const Type& type);

/// The most derived reflected class that has `part` as a base, in a complete object of the class
/// `actual`. Null if there is none.
ObjectRef nearestReflectedAncestor(const std::type_info& actual, void* complete, ObjectRef part);

} // namespace inspeqt::detail
