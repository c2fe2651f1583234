#pragma once

// What generated code fills the records of generated.h with. Nothing else includes this.

#include <inspeqt/detail/generated.h>

#include <array>
#include <cstddef>
#include <utility>

// Tables take offsets in any class, name deprecated members, and convert between a field and its
// bits or its setter's parameter.
#if defined(__GNUC__) || defined(__clang__)
#define IQ_TABLES_BEGIN                                                                            \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Winvalid-offsetof\"")        \
        _Pragma("GCC diagnostic ignored \"-Wdeprecated-declarations\"")                            \
            _Pragma("GCC diagnostic ignored \"-Wconversion\"")                                     \
                _Pragma("GCC diagnostic ignored \"-Wfloat-conversion\"")                           \
                    _Pragma("GCC diagnostic ignored \"-Wsign-conversion\"")                        \
                        _Pragma("GCC diagnostic ignored \"-Wshadow\"")
#define IQ_TABLES_END _Pragma("GCC diagnostic pop")
#else
#define IQ_TABLES_BEGIN __pragma(warning(push)) __pragma(warning(disable : 4244 4267 4459 4996))
#define IQ_TABLES_END __pragma(warning(pop))
#endif

#ifdef _WIN32
#define IQ_ANCHOR(name)                                                                            \
    extern "C" __declspec(dllexport) void name() {}
#else
#define IQ_ANCHOR(name)                                                                            \
    extern "C" __attribute__((visibility("default"))) void name();                                 \
    void name() {}
#endif

/// Calls a member function by name, be it overloaded, inherited, static or private.
#define IQ_MEMBER_CALL(name)                                                                       \
    [](auto& self,                                                                                 \
       auto&&... value) -> decltype(self.name(std::forward<decltype(value)>(value)...)) {          \
        return self.name(std::forward<decltype(value)>(value)...);                                 \
    }

namespace inspeqt::detail {

struct FunctionRecord;

/// Registers the type, and then its functions, which may be null.
IQ_REFLECTION_EXPORT void registerType(const TypeRecord& record, const FunctionRecord* functions);

/// `Member` is the type as it is declared.
template <class Member, class Tag>
constexpr PropertyRecord propertyRecord(const char* name, std::size_t offset,
                                        const SpecifierRecord* specifiers,
                                        void (*bind)(PropertyHooks&))
{
    static_assert(!std::is_reference_v<Member>,
                  "a reference cannot be a property; annotate a getter for it");
    return {name,       &describe<std::remove_cv_t<Member>, Tag>,
            offset,     std::is_const_v<Member>,
            specifiers, bind};
}

/// Leaves out a base that the class has twice, since no cast reaches that.
template <class Derived, class Tag, class... Bases>
constexpr auto baseRecords()
{
    std::array<BaseRecord, sizeof...(Bases) + 1> records{};
    [[maybe_unused]] std::size_t count = 0;
    (
        [&] {
            if constexpr (std::is_convertible_v<Derived*, Bases*>)
                records[count++] = baseRecord<Derived, Bases, Tag>();
        }(),
        ...);
    return records;
}

/// Whether a member or a base lets its class be copied. Those in `Known` do.
template <class Part, class... Known>
inline constexpr bool isSurelyCopied =
    std::is_reference_v<Part> || (std::is_same_v<std::remove_cv_t<Part>, Known> || ...)
    || surelyCopies<std::remove_cvref_t<Part>, Known...>();

template <class Call, class Owner, class... Value>
concept Accepts =
    std::is_invocable_v<Call, Owner&, Value&&...> || std::is_invocable_v<Call, Owner&, Value&...>;

/// Makes the first of its calls that takes the arguments.
template <class First, class... Rest>
struct FirstCallable
{
    template <class... Arguments>
        requires(std::is_invocable_v<First, Arguments...>
                 || (std::is_invocable_v<Rest, Arguments...> || ...))
    decltype(auto) operator()(Arguments&&... arguments) const
    {
        if constexpr (std::is_invocable_v<First, Arguments...>)
            return First()(std::forward<Arguments>(arguments)...);
        else
            return FirstCallable<Rest...>()(std::forward<Arguments>(arguments)...);
    }
};

template <class Call>
struct OnConst
{
    template <class Owner, class... Value>
    auto operator()(const Owner& owner, const Value&... value) const
        -> std::invoke_result_t<Call, const Owner&, const Value&...>
    {
        return Call()(owner, value...);
    }
};

template <class... Calls>
FirstCallable<Calls...> firstCallable(Calls...)
{
    return {};
}

/// Of `T& x()` and `const T& x() const` it calls the second: the first may detach or mark as dirty.
template <class... Calls>
FirstCallable<OnConst<Calls>..., Calls...> constCallFirst(Calls...)
{
    return {};
}

} // namespace inspeqt::detail
