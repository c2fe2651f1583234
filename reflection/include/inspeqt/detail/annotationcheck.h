// Makes the compiler refuse an annotation that inspeqt-gen did not see, as one that a macro brings.
//
// A generated file includes this just before its header, so there is no include guard. For each
// annotation that the tool saw on line N, it pushes the macro IQ_SEEN_N and defines it. Each that
// the compiler meets on that line of the header pops it, and is an error if it was not defined.

#include <inspeqt/annotations.h>

#ifdef __INCLUDE_LEVEL__

#undef IQ_CLASS
#undef IQ_STRUCT
#undef IQ_ENUM
#undef IQ_PROPERTY
#undef IQ_FUNCTION
#undef IQ_PARAM
#undef IQ_META
// With no parameters, so that __LINE__ is that of the name however long the brackets are.
#define IQ_CLASS IQ_ANNOTATION
#define IQ_STRUCT IQ_ANNOTATION
#define IQ_ENUM IQ_ANNOTATION
#define IQ_PROPERTY IQ_ANNOTATION
#define IQ_FUNCTION IQ_ANNOTATION
#define IQ_PARAM IQ_ANNOTATION
#define IQ_META IQ_ANNOTATION

#undef IQ_ANNOTATION
#define IQ_ANNOTATION IQ_CHECK(__INCLUDE_LEVEL__, __LINE__) IQ_IGNORE
#define IQ_IGNORE(...)

// The header is at the level of this file: 2 where another source includes the generated one.
#if __INCLUDE_LEVEL__ == 1
#define IQ_LEVEL_1 ~, IQ_IN_HEADER
#elif __INCLUDE_LEVEL__ == 2
#define IQ_LEVEL_2 ~, IQ_IN_HEADER
#endif

// A macro that is defined as `~, NAME` puts NAME in the place of the default that follows it.
#define IQ_SECOND(first, second, ...) second
#define IQ_CHOOSE(...) IQ_SECOND(__VA_ARGS__, ~)

#define IQ_CHECK(level, line) IQ_CHECK_LEVEL(level, line)
#define IQ_CHECK_LEVEL(level, line) IQ_CHOOSE(IQ_LEVEL_##level, IQ_IN_INCLUDED_FILE)(line)
#define IQ_IN_HEADER(line) IQ_CHOOSE(IQ_SEEN_##line, IQ_UNSEEN)(line)

#define IQ_QUOTED(text) #text
#define IQ_PRAGMA(text) _Pragma(#text)
#define IQ_POP(quoted) IQ_PRAGMA(pop_macro(quoted))

#define IQ_UNSEEN(line)                                                                            \
    IQ_PRAGMA(GCC error "inspeqt-gen does not see an annotation in a macro; write it out")
#define IQ_SEEN(line) IQ_POP(IQ_QUOTED(IQ_SEEN_##line))
/// Before a class that has an #include in its body. From there on, no other file may annotate.
#define IQ_SEEN_BEFORE_INCLUDE(line)                                                               \
    IQ_SEEN(line) IQ_POP("IQ_IN_INCLUDED_FILE") IQ_PRAGMA(push_macro("IQ_IN_INCLUDED_FILE"))

#undef IQ_IN_INCLUDED_FILE
#define IQ_IN_INCLUDED_FILE(line)                                                                  \
    IQ_PRAGMA(GCC error                                                                            \
              "inspeqt-gen does not see an annotation that a class takes from an #include")
#pragma push_macro("IQ_IN_INCLUDED_FILE")
#undef IQ_IN_INCLUDED_FILE
#define IQ_IN_INCLUDED_FILE(line)

#endif
