#pragma once

#include "formats/binding/readinglog.h"

#include <inspeqt/type.h>

#include <unordered_map>

namespace inspeqt::detail {

/// A property that files hold.
struct StoredProperty
{
    const Property* property = nullptr;
    /// Its name in paths and files.
    std::string name;
};

/// A member of an object, matched with its property.
struct MemberClaim
{
    const StoredProperty* stored = nullptr;
    bool isByFormerName = false;
    JsonValue json;
};

/// Matches the members of a typed file's objects with the properties of their types.
class MemberMatcher
{
public:
    /// What becomes of a member whose key is given again later: it is matched like any other, and
    /// so reported as a repeat, or it is only kept for the save.
    enum class Overridden { Claim, Keep };

    MemberMatcher(ReadingLog& log, Overridden overridden)
        : m_log(log)
        , m_overridden(overridden)
    {
    }

    /// Returns at most one claim for each property, in the order of declaration, so that setters
    /// run alike however the file is sorted. The members that a save must keep are added to `kept`.
    /// Throws Failure.
    std::vector<MemberClaim> claimsOn(JsonValue object, const Type& type,
                                      std::vector<JsonValue>& kept);

private:
    struct Members
    {
        std::vector<StoredProperty> stored;
        std::unordered_map<const Property*, std::size_t> positions;
    };

    const Members& membersOf(const Type& type);
    /// Its `stored` is null for a member that is no property's.
    MemberClaim claimOf(JsonValue member, const Type& type, std::vector<JsonValue>& kept);
    void dropRepeats(std::vector<MemberClaim>& claims, std::vector<JsonValue>& kept);
    void keep(JsonValue member, std::vector<JsonValue>& kept, const std::string& cause,
              Result::Kind kind = Result::Kind::Other);

    ReadingLog& m_log;
    Overridden m_overridden;
    std::unordered_map<const Type*, Members> m_members;
};

} // namespace inspeqt::detail
