#include "runtime/typechecks.h"

#include <inspeqt/typebuilder.h>

namespace inspeqt::detail {

struct TypeDraft::Data : TypeChecks
{
    using TypeChecks::TypeChecks;
};

TypeDraft::TypeDraft(const Type& type, std::string_view name, std::string_view specifiers)
    : d(std::make_shared<Data>(type, name, specifiers))
{
}

void TypeDraft::addBase(const BaseRecord& base)
{
    d->registration.bases.push_back({&base.type(), base});
}

PropertyHooks& TypeDraft::addProperty(const PropertyRecord& record, std::string_view name,
                                      std::string_view specifiers)
{
    PropertyData& property = d->addProperty(name, record.type(), specifiers);
    property.isConst = record.isConst;
    return property.hooks;
}

void TypeDraft::addEnumerator(std::string_view name, std::int64_t value,
                              std::string_view specifiers)
{
    d->addEnumerator(name, value, specifiers);
}

Result TypeDraft::commit()
{
    return d->commit();
}

} // namespace inspeqt::detail
