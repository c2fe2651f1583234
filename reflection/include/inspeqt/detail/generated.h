#pragma once

// The constant tables that inspeqt-gen writes, and the calls that register them.

#include <inspeqt/annotations.h>
#include <inspeqt/detail/hooks.h>

namespace inspeqt::detail {

/// Lists of these end with a null key.
struct SpecifierRecord
{
    const char* key = nullptr;
    const char* value = nullptr;
};

inline constexpr std::size_t noOffset = static_cast<std::size_t>(-1);

/// Lists of these end with a null name.
struct PropertyRecord
{
    const char* name = nullptr;
    const Type& (*type)() = nullptr;
    std::size_t offset = noOffset;
    bool isConst = false;
    const SpecifierRecord* specifiers = nullptr;
    void (*bind)(PropertyHooks& hooks) = nullptr;
};

/// Lists of these end with a null name.
struct EnumeratorRecord
{
    const char* name = nullptr;
    std::int64_t value = 0;
    const SpecifierRecord* specifiers = nullptr;
};

/// Any list may be null. That of bases ends with a null type.
struct TypeRecord
{
    const char* name = nullptr;
    const Type& (*type)() = nullptr; ///< internDescribed<T, Tag>
    const SpecifierRecord* specifiers = nullptr;
    const BaseRecord* bases = nullptr;
    const PropertyRecord* properties = nullptr;
    const EnumeratorRecord* enumerators = nullptr;
};

/// Registering a type a second time, as two libraries that reflect one header do, changes nothing.
IQ_REFLECTION_EXPORT void registerType(const TypeRecord& record);

/// What went wrong in registrations that had no caller to tell, such as two types with one name.
/// Each is also written to standard error when it happens.
IQ_REFLECTION_EXPORT std::vector<std::string> registrationProblems();

} // namespace inspeqt::detail
