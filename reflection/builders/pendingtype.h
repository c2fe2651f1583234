#pragma once

// The checks that every builder of types makes before it registers one.

#include "types/registry.h"
#include "types/specifiers.h"

namespace inspeqt::detail {

/// As parseSpecifiers(), and an EditCondition that does not parse is an error too.
IQ_REFLECTION_EXPORT ParsedSpecifiers checkSpecifiers(std::string_view text, SpecifierSite site);

/// A description that a builder is filling in, and the first error found in it.
struct PendingType
{
    /// Fails if the type is reflected already.
    PendingType(const Type& type, std::string_view typeName, std::string_view specifiers);

    /// Notes an error, unless there is one. `place` is a member's name, or empty for the type.
    void fail(std::string_view place, std::string cause, Result::Kind kind = Result::Kind::Other);
    /// Fails for a member's name that is empty or in use.
    void claim(std::string_view member);
    /// Parses specifiers, and notes their errors and warnings.
    Metadata read(std::string_view place, std::string_view specifiers, SpecifierSite site);

    PropertyData& addProperty(std::string_view member, const Type& type,
                              std::string_view specifiers);
    void addEnumerator(std::string_view member, std::int64_t value, std::string_view specifiers);
    /// The checks that need the whole description.
    void check();
    /// Publishes the description unless a check has failed.
    Result commit();

    std::string name;
    Registration registration;
    std::set<std::string> names;
    Result error;
    Result warnings;

private:
    std::string placeName(std::string_view place) const;
    void checkHooks(const PropertyData& property);
};

} // namespace inspeqt::detail
