#pragma once

// The marks that inspeqt-gen reads. They cost the compiler nothing, and this header includes
// nothing, so it is safe in any header, also one that moc reads.

namespace inspeqt::detail {
template <class>
struct Access;
} // namespace inspeqt::detail

/// Reflects the class or struct that follows.
#define IQ_CLASS(...)
/// The same as IQ_CLASS.
#define IQ_STRUCT(...)
/// Reflects the enum that follows.
#define IQ_ENUM(...)
/// Reflects the data member or the getter that follows.
#define IQ_PROPERTY(...)
/// Marks the member function that follows.
#define IQ_FUNCTION(...)
/// Gives specifiers to the enumerator before it.
#define IQ_META(...)

/// Lets generated code reach private members. It changes neither the layout nor the current access.
#define IQ_BODY()                                                                                  \
    template <class>                                                                               \
    friend struct ::inspeqt::detail::Access;
