// ObjectRef's casts, up to a base and down to the object's own class.

#include "types/foreign.h"
#include "types/layout.h"
#include "types/rtti.h"

namespace inspeqt {
namespace {

/// Casts down to a registered direct subclass of `type` that the object turns out to be.
ObjectRef stepDown(void* object, const Type& type)
{
    for (const Type* candidate : detail::familyOf(type)) {
        for (const detail::Base& base : detail::TypeData::of(*candidate).bases) {
            if (base.type != &type || !base.casts.downcast)
                continue;
            if (void* derived = base.casts.downcast(object))
                return {derived, *candidate};
        }
    }
    return {};
}

ObjectRef mostDerivedClass(void* object, const Type& type)
{
    const detail::DynamicOps* dynamic = detail::shapeOf(type).dynamic;
    if (!dynamic)
        return {object, type};
    const void* complete = object;
    const std::type_info& actual = dynamic->identify(complete);
    if (&actual == dynamic->staticType)
        return {object, type};
    const Type* exact = detail::findDynamicType(actual);
    if (exact && exact->kind() == TypeKind::Struct && exact->inherits(type))
        return {detail::unconst(complete), *exact};

    // The object's own class is not reflected, but one between it and this one may be.
    if (const ObjectRef derived = stepDown(object, type))
        return mostDerivedClass(derived.address(), *derived.type());
    const ObjectRef between =
        detail::nearestReflectedAncestor(actual, detail::unconst(complete), {object, type});
    return between ? between : ObjectRef(object, type);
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
    if (!m_address || !detail::shapeOf(*m_type).dynamic)
        return *this;
    const detail::ForeignTypes* foreign = detail::foreignTypes();
    ObjectRef whole = *this;
    if (!foreign || !detail::isQObject(*m_type))
        whole = mostDerivedClass(m_address, *m_type);
    if (foreign && detail::isQObject(*whole.type())) {
        // Asked as a QObject, an object that is being made or destroyed tells what it is now.
        void* object = detail::upcast(whole.address(), *whole.type(), *foreign->objectType);
        whole = foreign->identify(
            object, [object](const Type& type) { return mostDerivedClass(object, type); });
    }
    return moved(whole.address(), *whole.type());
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
