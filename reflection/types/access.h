#pragma once

// Reads and writes one level of a value. Whatever user code throws passes through.

#include "types/adaptation.h"

namespace inspeqt::detail {

/// Returns the address, within `object`, of the class that declares the property.
IQ_REFLECTION_EXPORT void* ownerAddress(const Property& property, ObjectRef object);

/// Whether, in this mode, the property is read or written at its field's address.
bool readsInPlace(const Property& property, AccessMode mode);
bool writesInPlace(const Property& property, AccessMode mode);

/// Returns the property's value, which may live in `temporary`.
IQ_REFLECTION_EXPORT ObjectRef readProperty(const Property& property, void* owner, AccessMode mode,
                                            Value& temporary);
/// Returns a copy to change and hand to writeProperty().
Value copyProperty(const Property& property, void* owner, AccessMode mode);
/// A copy of `value`, by the type's own copy constructor where the property has a setter.
Value copyForSetter(const Property& property, ObjectRef value);
/// For a property that is not written in place. It may move from `value`, and throws Failure if
/// the value is refused.
void writeProperty(const Property& property, void* owner, AccessMode mode, Value& value);

/// Lets `change` alter a property: in place, or as a copy that is set back if it returns true.
bool changeProperty(const Property& property, void* owner, AccessMode mode,
                    FunctionRef<bool(ObjectRef)> change);
/// Whether the property can be both read and written in this mode.
bool isRestorable(const Property& property, AccessMode mode);

/// The number of elements in an array, a map or a set.
IQ_REFLECTION_EXPORT std::size_t containerSize(ObjectRef container);
/// Returns an array's element, which may live in `temporary`.
IQ_REFLECTION_EXPORT ObjectRef readElement(ObjectRef array, std::size_t index, Value& temporary,
                                           ArrayCursor* cursor = nullptr);
/// Calls `visit(index, element)` for each element of an array from `first` on, until it returns
/// false. Returns false if it did. An element may be a copy that lives only for its call.
IQ_REFLECTION_EXPORT bool visitElements(ObjectRef array,
                                        FunctionRef<bool(std::size_t, ObjectRef)> visit,
                                        std::size_t first = 0);
/// Lets `change` alter an element, also one that has no address.
bool changeElement(ObjectRef array, std::size_t index, FunctionRef<bool(ObjectRef)> change,
                   ArrayCursor* cursor = nullptr);
/// Lets `change` alter a map's value, which is null if the map lacks the key.
bool changeEntry(ObjectRef map, const void* key, FunctionRef<bool(ObjectRef)> change);
/// The type of a map's value or of a set's element.
IQ_REFLECTION_EXPORT const Type& entryType(const Type& container);
/// A copy of a key by its own copy constructor; invalid where it has none.
IQ_REFLECTION_EXPORT Value copyKey(const Type& container, const void* key);

/// Inserts a default element.
void insertElement(ObjectRef array, std::size_t index);
/// Adds a key that is absent, with a default value.
void insertEntry(ObjectRef container, Value key);

/// Returns the content of an optional, a variant or a pointer, as its most derived class; null if
/// it has none.
IQ_REFLECTION_EXPORT ObjectRef contentOf(ObjectRef holder);
/// Lets `change` alter the content, which is null if there is none. It may detach shared data.
bool changeContent(ObjectRef holder, FunctionRef<bool(ObjectRef)> change);
/// Applies contentOf() until the value is null or no holder, and then identified().
IQ_REFLECTION_EXPORT ObjectRef innermost(ObjectRef value);
/// A variant's index; 0 for other holders.
std::size_t alternativeOf(ObjectRef holder);
/// Whether emplaceContent() can make this type.
IQ_REFLECTION_EXPORT bool canEmplace(const Type& holder, const Type& content);
/// Gives the holder a default value, or throws Failure.
void emplaceContent(ObjectRef holder, const Type& content, std::size_t alternative);

} // namespace inspeqt::detail
