// What a DynamicValue does where it overrides nothing.

#include "base/failure.h"
#include "types/adaptation.h"

#include <inspeqt/dynamic.h>

namespace inspeqt {
namespace {

[[noreturn]] void refuseChange()
{
    throw detail::Failure(Result::Kind::ReadOnly, "its data cannot be changed in this way");
}

} // namespace

DynamicValue::~DynamicValue() = default;

bool DynamicValue::isRestoring()
{
    return detail::isRestoringValues();
}

const void* DynamicValue::identity()
{
    return nullptr;
}

void DynamicValue::moveFrom(DynamicValue& other)
{
    assign(other);
}

DynamicMembers DynamicValue::members()
{
    return {};
}

Value DynamicValue::defaultOf(const std::string&)
{
    return {};
}

std::vector<std::string> DynamicValue::optionsOf(const std::string&)
{
    return {};
}

Result DynamicValue::validate(const std::string&, ObjectRef)
{
    return {};
}

void DynamicValue::changed(const std::string&) {}

DynamicChild DynamicValue::child(const std::string&)
{
    return {};
}

Result DynamicValue::setChild(const std::string&, ObjectRef)
{
    refuseChange();
}

std::size_t DynamicValue::size()
{
    return 0;
}

void DynamicValue::visitKeys(const std::string*, const std::function<bool(const std::string&)>&) {}

std::size_t DynamicValue::positionOf(const std::string& key)
{
    std::size_t position = 0;
    visitKeys(nullptr, [&](const std::string& each) {
        position += each == key ? 0 : 1;
        return each != key;
    });
    return position;
}

// NOLINTBEGIN(performance-unnecessary-value-param): an override moves from what was taken
void DynamicValue::putEntry(const std::string&, std::size_t, std::any)
{
    refuseChange();
}

void DynamicValue::putElements(std::size_t, std::any)
{
    refuseChange();
}
// NOLINTEND(performance-unnecessary-value-param)

std::any DynamicValue::takeEntry(const std::string&)
{
    refuseChange();
}

DynamicChild DynamicValue::element(std::size_t)
{
    return {};
}

Result DynamicValue::setElement(std::size_t, ObjectRef)
{
    refuseChange();
}

std::any DynamicValue::takeElements(std::size_t, std::size_t)
{
    refuseChange();
}

std::optional<std::size_t> DynamicValue::alternative()
{
    return std::nullopt;
}

DynamicChild DynamicValue::content()
{
    return {};
}

Result DynamicValue::setContent(ObjectRef)
{
    refuseChange();
}

void DynamicValue::emplace(std::optional<std::size_t>)
{
    refuseChange();
}

} // namespace inspeqt
