#include "types/layout.h"
#include "types/registry.h"

namespace inspeqt {
namespace {

/// One step down from `type`, to a registered class that the object turns out to be.
std::pair<void*, const Type*> stepDown(void* object, const Type& type)
{
    for (const Type* candidate : detail::familyOf(type)) {
        for (const detail::Base& base : detail::TypeData::of(*candidate).bases) {
            if (base.type != &type || !base.casts.downcast)
                continue;
            if (void* derived = base.casts.downcast(object))
                return {derived, candidate};
        }
    }
    return {};
}

} // namespace

ObjectRef ObjectRef::moved(void* address, const Type& type) const
{
    ObjectRef other(address, type);
    other.m_isConst = m_isConst;
    return other;
}

ObjectRef ObjectRef::mostDerived() const
{
    const detail::DynamicOps* dynamic = m_address ? detail::shapeOf(*m_type).dynamic : nullptr;
    if (!dynamic)
        return *this;
    const void* complete = m_address;
    const std::type_info& actual = dynamic->identify(complete);
    if (&actual == dynamic->staticType)
        return *this;
    const Type* exact = detail::findDynamicType(actual);
    if (exact && exact->kind() == TypeKind::Struct && exact->inherits(*m_type))
        return moved(detail::unconst(complete), *exact);

    // The object's own class is not reflected, but one between it and this one may be.
    const auto [address, type] = stepDown(m_address, *m_type);
    return type ? moved(address, *type).mostDerived() : *this;
}

ObjectRef ObjectRef::castTo(const Type& type) const
{
    if (!m_address)
        return {};
    if (void* base = detail::upcast(m_address, *m_type, type))
        return moved(base, type);
    const ObjectRef whole = mostDerived();
    void* other =
        whole.m_type == m_type ? nullptr : detail::upcast(whole.m_address, *whole.m_type, type);
    return other ? moved(other, type) : ObjectRef();
}

} // namespace inspeqt
