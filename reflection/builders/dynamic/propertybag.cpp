#include <inspeqt/propertybag.h>

#include "base/failure.h"
#include "base/quotedtext.h"
#include "builders/dynamic/bagdata.h"
#include "builders/pendingtype.h"
#include "types/specifierkeys.h"
#include "types/typedata.h"

#include <cstdio>

namespace inspeqt {
namespace detail {
namespace {

Result missingFromBag(std::string_view name)
{
    return Result::failure(ResultKind::NotFound, std::string(name), "the bag has no such property");
}

Result checkValueType(const BagProperty& property, const Type* type)
{
    if (type == property.member.type)
        return {};
    return Result::failure(property.member.name,
                           "it takes " + property.member.type->name() + ", not "
                               + (type ? type->name() : "an invalid value"));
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

Result addToBag(BagData& bag, BagProperty property, std::string_view specifiers)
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
        bag.put(std::move(property));
    return reportedMistake(std::move(read));
}

} // namespace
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
    if (d)
        d->close();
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
    return addToBag(data(), {std::move(member), std::move(get), std::move(set)}, specifiers);
}

Result PropertyBag::hold(std::string_view name, Value value, std::string_view specifiers)
{
    BagProperty property{{.name = std::string(name), .type = value.type(), .isInPlace = true}};
    // A nested bag has defaults of its own.
    if (!value.as<PropertyBag>())
        property.defaultValue = wholeCopyOf(value.ref());
    property.value = std::move(value);
    return addToBag(data(), std::move(property), specifiers);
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
    Result written = property ? checkValueType(*property, value.type()) : missingFromBag(name);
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
    Result fits = property ? checkValueType(*property, value.type()) : missingFromBag(name);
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

Result PropertyBag::writeValidator(std::string_view name, const Type& type, Setter validate)
{
    const BagData::PropertyPtr property = data().find(name);
    Result fits = property ? checkValueType(*property, &type) : missingFromBag(name);
    if (fits) {
        property->validate = std::move(validate);
        d->reshape();
    }
    return reportedMistake(std::move(fits));
}

Result PropertyBag::setOnChanged(std::string_view name, std::function<void()> hook)
{
    const BagData::PropertyPtr property = data().find(name);
    if (!property)
        return reportedMistake(missingFromBag(name));
    property->onChanged = std::move(hook);
    d->reshape();
    return {};
}

} // namespace inspeqt
