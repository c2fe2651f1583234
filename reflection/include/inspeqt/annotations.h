#pragma once

// The marks that inspeqt-gen reads. They cost the compiler nothing, and this header includes
// nothing, so it is safe in any header, also one that moc reads.

namespace inspeqt {
class Frame;
/// Stands for "any type" in the declaration of a function with a `CustomThunk`.
struct Wildcard
{
};
namespace detail {
template <class>
struct Access;
} // namespace detail
} // namespace inspeqt

/// Reflects the class or struct that follows.
#define IQ_CLASS(...)
/// The same as IQ_CLASS.
#define IQ_STRUCT(...)
/// Reflects the enum that follows.
#define IQ_ENUM(...)
/// Reflects the data member or the getter that follows.
#define IQ_PROPERTY(...)
/// Reflects the function that follows.
#define IQ_FUNCTION(...)
/// Gives specifiers to the function's parameter that follows.
#define IQ_PARAM(...)
/// Gives specifiers to the enumerator before it.
#define IQ_META(...)

/// Lets generated code reach private members. It changes neither the layout nor the current access.
#define IQ_BODY()                                                                                  \
    template <class>                                                                               \
    friend struct ::inspeqt::detail::Access;

/// Declares the thunk of a `CustomThunk` function: `execArrayAdd` for `arrayAdd`. A body may
/// follow.
#define IQ_DECLARE_FUNCTION(name) static IQ_DEFINE_FUNCTION(name)
/// Starts a thunk's definition. Its body has a `frame`, and the macros of <inspeqt/frame.h>.
#define IQ_DEFINE_FUNCTION(name)                                                                   \
    void name([[maybe_unused]] void* iqContext, [[maybe_unused]] ::inspeqt::Frame& frame,          \
              [[maybe_unused]] void* iqResult)
