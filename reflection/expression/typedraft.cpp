// TypeBuilder's checks. They stand here, above the types, because an EditCondition must parse.

#include "expression/parser.h"
#include "types/names.h"
#include "types/registry.h"
#include "types/specifiers.h"

#include <inspeqt/typebuilder.h>

namespace inspeqt::detail {

struct TypeDraft::Data
{
    void fail(std::string_view place, std::string cause)
    {
        if (error)
            error = Result::failure(placeName(place), std::move(cause));
    }

    std::string placeName(std::string_view place) const
    {
        return name + (place.empty() ? "" : "::") + std::string(place);
    }

    void claim(std::string_view member)
    {
        if (member.empty())
            fail({}, "a name is empty");
        else if (!names.emplace(member).second)
            fail(member, "the name is used twice");
    }

    Metadata read(std::string_view place, std::string_view specifiers, SpecifierSite site)
    {
        ParsedSpecifiers parsed = parseSpecifiers(specifiers, site);
        for (SpecifierProblem& problem : parsed.problems) {
            if (problem.isError)
                fail(place, std::move(problem.message));
            else
                warnings.addWarning(placeName(place) + ": " + problem.message);
        }
        Metadata metadata(std::move(parsed.entries));
        if (metadata.contains("EditCondition")) {
            if (const Result parses = checkExpression(metadata.value("EditCondition")); !parses)
                fail(place, "EditCondition: " + parses.message());
        }
        return metadata;
    }

    /// A word that names a function means nothing unless the function itself was handed over.
    void checkHooks(const PropertyData& property)
    {
        const PropertyHooks& hooks = property.hooks;
        const std::tuple<const char*, const char*, bool> needs[] = {
            {"Getter", "getter", property.hasGetter()},
            {"Setter", "setter", hooks.set != nullptr},
            {"OnChanged", "onChanged", hooks.changed != nullptr},
            {"Validator", "validator", hooks.validate != nullptr},
            {"GetOptions", "options", hooks.options != nullptr},
        };
        for (const auto& [key, call, isGiven] : needs) {
            if (property.metadata.contains(key) && !isGiven)
                fail(property.name,
                     std::string(key) + " needs a function: pass it to " + call + "()");
        }
    }

    std::string name;
    Registration registration;
    std::set<std::string> names;
    Result error;
    Result warnings;
};

TypeDraft::TypeDraft(const Type& type, std::string_view name, std::string_view specifiers)
    : d(std::make_shared<Data>())
{
    d->name = name;
    d->registration.type = &type;
    d->registration.name = name;
    const bool isEnum = type.kind() == TypeKind::Enum;
    d->registration.metadata =
        d->read({}, specifiers, isEnum ? SpecifierSite::Enum : SpecifierSite::Class);
    if (trimmed(name).empty())
        d->fail({}, "a type needs a name");
    // A class may have both a meta-object and a builder.
    const bool hasMetaObject = type.kind() == TypeKind::Struct && TypeData::of(type).isForeign
        && !TypeData::of(type).isRegistered;
    if (!isEnum && type.kind() != TypeKind::Opaque && !hasMetaObject)
        d->fail({}, "the type is already reflected, as " + type.name());
}

void TypeDraft::addBase(const BaseRecord& base)
{
    d->registration.bases.push_back({&base.type(), base});
}

PropertyHooks& TypeDraft::addProperty(const PropertyRecord& record, std::string_view name,
                                      std::string_view specifiers)
{
    d->claim(name);
    auto property = std::make_unique<PropertyData>();
    property->name = name;
    property->isConst = record.isConst;
    property->metadata = d->read(name, specifiers, SpecifierSite::Property);
    d->registration.members.push_back({&record.type(), std::move(property)});
    return d->registration.members.back().data->hooks;
}

void TypeDraft::addEnumerator(std::string_view name, std::int64_t value,
                              std::string_view specifiers)
{
    d->claim(name);
    d->registration.enumerators.push_back(
        {std::string(name), value, d->read(name, specifiers, SpecifierSite::Enumerator)});
}

Result TypeDraft::commit()
{
    for (Registration::Member& member : d->registration.members) {
        d->checkHooks(*member.data);
        // The panel learns from this key that there are choices to ask for.
        if (member.data->hooks.options)
            member.data->metadata = member.data->metadata.over(
                Metadata(std::vector<Metadata::Entry>{{"GetOptions", ""}}));
    }
    const Type& type = *d->registration.type;
    if (d->error && !publish(std::exchange(d->registration, {&type, {}, {}, {}, {}, {}})))
        d->fail({}, "the type is already reflected, as " + type.name());
    return d->error ? d->warnings : d->error;
}

} // namespace inspeqt::detail
