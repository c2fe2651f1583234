#include <inspeqt/propertybag.h>

#include "base/failure.h"
#include "base/quotedtext.h"
#include "builders/pendingtype.h"
#include "types/access.h"
#include "types/copy.h"
#include "types/specifierkeys.h"

#include <inspeqt/change.h>

#include <algorithm>
#include <cstdio>
#include <unordered_map>

namespace inspeqt {
namespace detail {
namespace {

struct BagProperty
{
    DynamicMember member;
    /// It has a getter or else a value.
    PropertyBag::Getter get = {};
    PropertyBag::Setter set = {};
    Value value = {};
    Value defaultValue = {};
    std::function<std::vector<std::string>()> options = {};
};

Value wholeCopyOf(ObjectRef value)
{
    Value copy = value ? ownCopyOf(value) : Value();
    return copy.isValid() ? std::move(copy) : Value::copyOf(value);
}

Result missingFromBag(std::string_view name)
{
    return Result::failure(ResultKind::NotFound, std::string(name), "the bag has no such property");
}

Result checkValueType(const BagProperty& property, const Value& value)
{
    if (value.type() == property.member.type)
        return {};
    return Result::failure(property.member.name,
                           "it takes " + property.member.type->name() + ", not "
                               + (value.isValid() ? value.type()->name() : "an invalid value"));
}

/// Most callers do not look at the result of a call that describes a property.
Result reportedMistake(Result mistake)
{
    if (const std::string message = mistake.message(); !message.empty())
        std::fprintf(stderr, "inspeqt::PropertyBag: %s\n", message.c_str());
    return mistake;
}

Result readBagSpecifiers(std::string_view name, std::string_view text, Metadata& metadata)
{
    ParsedSpecifiers parsed = checkSpecifiers(text, SpecifierSite::Property);
    Result warnings;
    for (SpecifierProblem& problem : parsed.problems) {
        if (problem.isError)
            return Result::failure(ResultKind::InvalidText, std::string(name), problem.message);
        warnings.addWarning(Result::Warning{std::string(name), std::move(problem.message)});
    }
    metadata = Metadata(std::move(parsed.entries));
    for (const char* key : {keys::Getter, keys::Setter, keys::OnChanged, keys::Validator}) {
        if (metadata.contains(key))
            return Result::failure(ResultKind::InvalidText, std::string(name),
                                   std::string(key) + " names a function, and a bag has none");
    }
    return warnings;
}

} // namespace

class BagData final : public DynamicValue
{
public:
    using PropertyPtr = std::shared_ptr<BagProperty>;

    BagData() { m_alias.d = std::shared_ptr<BagData>(std::shared_ptr<void>(), this); }
    ~BagData() override { m_alias.d.reset(); }

    /// The caller shares it, because a getter or a setter may remove its own property.
    PropertyPtr find(std::string_view name) const
    {
        const auto found = m_byName.find(name);
        return found == m_byName.end() ? nullptr : found->second;
    }

    Result add(BagProperty property, std::string_view specifiers)
    {
        const DynamicMember& member = property.member;
        if (member.name.empty())
            return reportedMistake(Result::failure("a property needs a name"));
        if (!member.type || (!property.get && !property.value.isValid()))
            return reportedMistake(Result::failure(member.name, "it needs a value or a getter"));
        if (member.type->kind() == TypeKind::Opaque)
            return reportedMistake(
                Result::failure(member.name, member.type->name() + " is not reflected"));
        Result read = readBagSpecifiers(member.name, specifiers, property.member.metadata);
        if (read)
            put(std::move(property));
        return reportedMistake(std::move(read));
    }

    void put(BagProperty property)
    {
        const auto added = std::make_shared<BagProperty>(std::move(property));
        const PropertyPtr old = find(added->member.name);
        m_byName.erase(added->member.name);
        m_byName.emplace(added->member.name, added);
        (old ? *std::ranges::find(properties, old) : properties.emplace_back()) = added;
        reshape();
    }

    void remove(const PropertyPtr& property)
    {
        m_byName.erase(property->member.name);
        std::erase(properties, property);
        reshape();
    }

    void clear()
    {
        m_byName.clear();
        const std::vector<PropertyPtr> old = std::exchange(properties, {});
        reshape();
    }

    /// Call it when members() has another answer.
    void reshape()
    {
        // Whoever has been told has not looked since.
        if (std::exchange(m_members, std::nullopt))
            announce();
    }

    void announce() const
    {
        // A view may reach this bag through anything, so its address would not find them all.
        if (m_wasSeen)
            refreshViews();
    }

    Target target()
    {
        if (!m_target)
            m_target = Target(std::shared_ptr<PropertyBag>(shared_from_this(), &m_alias));
        return *m_target;
    }

    void assign(DynamicValue& other) override
    {
        const auto& source = static_cast<BagData&>(other);
        std::vector<BagProperty> copies;
        for (const PropertyPtr& each : std::vector(source.properties)) {
            BagProperty copy{each->member};
            copy.member.isInPlace = true;
            copy.value = each->get ? each->get() : wholeCopyOf(each->value.ref());
            copy.defaultValue = wholeCopyOf(each->defaultValue.ref());
            if (copy.value.type() != copy.member.type)
                throw Failure(excerpt(copy.member.name) + " cannot be copied");
            if (each->options)
                copy.options = [options = each->options()] { return options; };
            copies.push_back(std::move(copy));
        }
        title = source.title;
        // The other may be inside this one.
        const std::vector<PropertyPtr> old = properties;
        clear();
        for (BagProperty& copy : copies)
            put(std::move(copy));
    }

    DynamicMembers members() override
    {
        m_wasSeen = true;
        if (!m_members) {
            std::vector<DynamicMember> members;
            members.reserve(properties.size());
            for (const PropertyPtr& each : properties) {
                Metadata& metadata = members.emplace_back(each->member).metadata;
                if (each->options)
                    metadata = metadata.withFallback(makeMetadata({{keys::GetOptions}}));
            }
            m_members.emplace(title, std::move(members));
        }
        return *m_members;
    }

    Value defaultOf(const std::string& name) override
    {
        const PropertyPtr property = find(name);
        return property ? wholeCopyOf(property->defaultValue.ref()) : Value();
    }

    std::vector<std::string> optionsOf(const std::string& name) override
    {
        const PropertyPtr property = find(name);
        const auto options = property ? property->options : nullptr;
        return options ? options() : std::vector<std::string>();
    }

    DynamicChild child(const std::string& name) override
    {
        const PropertyPtr property = find(name);
        if (!property)
            return {};
        return property->get ? DynamicChild(property->get()) : property->value.ref();
    }

    Result setChild(const std::string& name, ObjectRef value) override
    {
        const PropertyPtr property = find(name);
        if (!property || property->member.type != value.type())
            return Result::failure(ResultKind::NotFound, {}, "it is no longer there");
        if (property->member.isReadOnly)
            return Result::failure(ResultKind::ReadOnly, {}, "it has no setter");
        if (property->set)
            return property->set(value);
        if (!assignOwnCopy(property->value.ref(), value))
            assignValue(*value.type(), property->value.ref().address(), value.address());
        return {};
    }

    std::string title;
    std::vector<PropertyPtr> properties;

private:
    /// Its keys are the properties' own names.
    std::unordered_map<std::string_view, PropertyPtr> m_byName;
    std::optional<DynamicMembers> m_members;
    bool m_wasSeen = false;
    /// The object of target(): the same bag, at an address that a move does not change.
    PropertyBag m_alias;
    std::optional<Target> m_target;
};

} // namespace detail

using namespace detail;

const Type& DynamicTraits<PropertyBag>::type()
{
    static const Type& type =
        dynamicStruct("PropertyBag", [] { return std::make_shared<BagData>(); });
    return type;
}

std::shared_ptr<DynamicValue> DynamicTraits<PropertyBag>::open(PropertyBag& bag)
{
    return bag.data().shared_from_this();
}

PropertyBag::PropertyBag() noexcept = default;

PropertyBag::PropertyBag(std::string_view title)
{
    data().title = title;
}

PropertyBag::PropertyBag(const PropertyBag& other)
{
    *this = other;
}

PropertyBag& PropertyBag::operator=(const PropertyBag& other)
{
    if (this != &other && d != other.d)
        data().assign(other.data());
    return *this;
}

PropertyBag::PropertyBag(PropertyBag&& other) noexcept = default;

PropertyBag& PropertyBag::operator=(PropertyBag&& other) noexcept
{
    // The other may be inside this one.
    if (const auto old = std::exchange(d, std::move(other.d)); old && old != d)
        old->clear();
    return *this;
}

PropertyBag::~PropertyBag()
{
    Target::forget(*this);
    // A call that is under way keeps the data, and must reach none of the host's functions.
    if (d)
        d->clear();
}

BagData& PropertyBag::data() const
{
    if (!d)
        d = std::make_shared<BagData>();
    return *d;
}

Target PropertyBag::target() const
{
    return data().target();
}

std::string PropertyBag::title() const
{
    return data().title;
}

void PropertyBag::setTitle(std::string_view title)
{
    data().title = title;
    d->reshape();
}

Result PropertyBag::add(std::string_view name, const Type& type, Getter get, Setter set,
                        std::string_view specifiers)
{
    DynamicMember member{.name = std::string(name), .type = &type, .isReadOnly = !set};
    return data().add({std::move(member), std::move(get), std::move(set)}, specifiers);
}

Result PropertyBag::hold(std::string_view name, Value value, std::string_view specifiers)
{
    BagProperty property{{.name = std::string(name), .type = value.type(), .isInPlace = true}};
    // A nested bag has defaults of its own.
    if (!value.as<PropertyBag>())
        property.defaultValue = wholeCopyOf(value.ref());
    property.value = std::move(value);
    return data().add(std::move(property), specifiers);
}

PropertyBag* PropertyBag::addBag(std::string_view name, std::string_view specifiers)
{
    return addValue(name, PropertyBag(name), specifiers) ? find<PropertyBag>(name) : nullptr;
}

bool PropertyBag::remove(std::string_view name)
{
    const BagData::PropertyPtr property = data().find(name);
    if (property)
        d->remove(property);
    return property != nullptr;
}

void PropertyBag::clear()
{
    data().clear();
}

bool PropertyBag::move(std::string_view name, std::size_t position)
{
    const BagData::PropertyPtr property = data().find(name);
    if (!property || position >= d->properties.size())
        return false;
    std::erase(d->properties, property);
    d->properties.insert(d->properties.begin() + static_cast<std::ptrdiff_t>(position), property);
    d->reshape();
    return true;
}

std::vector<std::string> PropertyBag::names() const
{
    std::vector<std::string> names;
    names.reserve(data().properties.size());
    for (const BagData::PropertyPtr& property : d->properties)
        names.push_back(property->member.name);
    return names;
}

bool PropertyBag::contains(std::string_view name) const
{
    return data().find(name) != nullptr;
}

Value PropertyBag::value(std::string_view name) const
{
    const BagData::PropertyPtr property = data().find(name);
    if (!property)
        return {};
    return property->get ? property->get() : wholeCopyOf(property->value.ref());
}

ObjectRef PropertyBag::held(std::string_view name) const
{
    const BagData::PropertyPtr property = data().find(name);
    return property ? property->value.ref() : ObjectRef();
}

Result PropertyBag::write(std::string_view name, Value value)
{
    // The setter may destroy this bag.
    const auto kept = std::static_pointer_cast<BagData>(data().shared_from_this());
    const BagData::PropertyPtr property = kept->find(name);
    Result written = property ? checkValueType(*property, value) : missingFromBag(name);
    if (!written)
        return written;
    const auto set = [&] {
        if (const Result answer = kept->setChild(property->member.name, value.ref()); !answer)
            throw Failure(answer.kind(), answer.message());
    };
    written = tryRun(set, [&] { return property->member.name; });
    kept->announce();
    return written;
}

Result PropertyBag::writeDefault(std::string_view name, Value value)
{
    const BagData::PropertyPtr property = data().find(name);
    Result fits = property ? checkValueType(*property, value) : missingFromBag(name);
    if (fits) {
        property->defaultValue = std::move(value);
        d->announce();
    }
    return reportedMistake(std::move(fits));
}

Metadata PropertyBag::specifiers(std::string_view name) const
{
    const BagData::PropertyPtr property = data().find(name);
    return property ? property->member.metadata : Metadata();
}

Result PropertyBag::setSpecifiers(std::string_view name, std::string_view specifiers)
{
    const BagData::PropertyPtr property = data().find(name);
    Metadata metadata;
    Result read = property ? readBagSpecifiers(name, specifiers, metadata) : missingFromBag(name);
    if (read) {
        property->member.metadata = metadata;
        d->reshape();
    }
    return reportedMistake(std::move(read));
}

Result PropertyBag::setSpecifier(std::string_view name, std::string_view key,
                                 std::string_view value)
{
    // All are checked together, since one may depend on another.
    const Metadata all = makeMetadata({{key, value}}).withFallback(specifiers(name));
    std::string text;
    for (const Metadata::Entry& entry : all.entries()) {
        text += (text.empty() ? "" : ", ") + entry.key;
        if (!entry.value.empty())
            appendQuoted(text += " = ", entry.value, EscapeSyntax::Cpp);
    }
    return setSpecifiers(name, text);
}

Result PropertyBag::writeOptions(std::string_view name,
                                 std::function<std::vector<std::string>()> options)
{
    const BagData::PropertyPtr property = data().find(name);
    if (!property)
        return reportedMistake(missingFromBag(name));
    property->options = std::move(options);
    d->reshape();
    return {};
}

} // namespace inspeqt
