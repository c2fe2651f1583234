#include "formats/binding/memberclaims.h"

#include "base/characters.h"
#include "formats/binding/jsonreading.h"
#include "formats/binding/typedjson.h"
#include "types/layout.h"

#include <tuple>
#include <utility>

namespace inspeqt::detail {

using Severity = ReadingLog::Severity;

std::vector<MemberClaim> MemberMatcher::claimsOn(JsonValue object, const Type& type,
                                                 std::vector<JsonValue>& kept)
{
    const std::vector<StoredProperty>& stored = membersOf(type).stored;
    std::vector<MemberClaim> claims;
    claims.reserve(stored.size());
    bool isInOrder = true;
    bool isNamed = false;
    std::string buffer;
    for (const JsonValue member : object) {
        const std::string_view key = member.key(buffer);
        if (m_overridden == Overridden::Keep && member.isOverridden()) {
            kept.push_back(member);
        } else if (claims.size() < stored.size() && key == stored[claims.size()].name
                   && !key.starts_with('$')) {
            claims.push_back({&stored[claims.size()], false, member});
        } else if (key == keyword::type) {
            if (std::exchange(isNamed, true))
                throw Failure(R"("$type" is given twice)");
            checkTypeName(keywordText(member), type);
        } else if (const MemberClaim claim = claimOf(member, type, kept); claim.stored) {
            claims.push_back(claim);
            isInOrder = false;
        }
    }
    if (!isInOrder) {
        std::ranges::sort(claims, {}, [](const MemberClaim& claim) {
            return std::tuple(claim.stored, claim.isByFormerName, claim.json.offset());
        });
        dropRepeats(claims, kept);
    }
    return claims;
}

const MemberMatcher::Members& MemberMatcher::membersOf(const Type& type)
{
    const auto [found, isNew] = m_members.try_emplace(&type);
    Members& members = found->second;
    if (!isNew)
        return members;
    for (const Property& property : type.properties()) {
        if (whyNotStored(property))
            continue;
        members.positions.emplace(&property, members.stored.size());
        members.stored.push_back({&property, memberKey(type, property)});
    }
    return members;
}

MemberClaim MemberMatcher::claimOf(JsonValue member, const Type& type, std::vector<JsonValue>& kept)
{
    if (member.key() == keyword::reference)
        throw Failure(R"(a value is stored here, so "$ref" cannot stand for it)");
    if (isOneOf(member.key(), {"$schema", "$comment", keyword::version})) {
        kept.push_back(member);
        return {};
    }
    const std::string name = userKey(member);
    const Property* property = findStoredProperty(type, name);
    if (!property) {
        keep(member, kept, type.name() + " has no such property", ResultKind::NotFound);
        return {};
    }
    if (const char* why = whyNotStored(*property)) {
        keep(member, kept, why + std::string(", so this is not read"));
        return {};
    }
    const Members& members = membersOf(type);
    const StoredProperty& stored = members.stored[members.positions.at(property)];
    return {&stored, name != stored.name, member};
}

void MemberMatcher::dropRepeats(std::vector<MemberClaim>& claims, std::vector<JsonValue>& kept)
{
    std::size_t count = 0;
    for (const MemberClaim& claim : claims) {
        const std::string& name = claim.stored->name;
        if (count == 0 || claims[count - 1].stored != claim.stored)
            claims[count++] = claim;
        else if (claim.isByFormerName && !claims[count - 1].isByFormerName)
            keep(claim.json, kept, "it is a former name of " + name + ", which is given too");
        else
            m_log.reportRepeat(PathStep::member(name), claim.json);
    }
    claims.resize(count);
}

void MemberMatcher::keep(JsonValue member, std::vector<JsonValue>& kept, const std::string& cause,
                         ResultKind kind)
{
    kept.push_back(member);
    m_log.reportAt(PathStep::member(member.key()), Severity::Warning, member, cause, kind);
}

} // namespace inspeqt::detail
