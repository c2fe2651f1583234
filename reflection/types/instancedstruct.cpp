// InstancedStruct, which reflection sees as a pointer to any struct.

#include "base/failure.h"
#include "types/typefactory.h"

#include <inspeqt/instancedstruct.h>

namespace inspeqt {
namespace {

const Type& makeAnyStruct()
{
    detail::TypeData& data = detail::newAbstractType("struct");
    data.isBaseOfAllStructs = true;
    return *data.self;
}

constexpr detail::HolderOps makeOps()
{
    using detail::as;
    detail::HolderOps ops;
    ops.get = [](const void* holder) -> const void* {
        return as<InstancedStruct>(holder).ref().address();
    };
    ops.reset = [](void* holder) { as<InstancedStruct>(holder).reset(); };
    ops.contentType = [](const void* holder) { return as<InstancedStruct>(holder).type(); };
    ops.emplaceType = [](void* holder, const Type& content) {
        as<InstancedStruct>(holder) = InstancedStruct(content);
    };
    return ops;
}

} // namespace

struct InstancedStruct::Data
{
    Value value;
    Copier copy = nullptr;
};

InstancedStruct::InstancedStruct() noexcept = default;
InstancedStruct::InstancedStruct(InstancedStruct&& other) noexcept = default;
InstancedStruct& InstancedStruct::operator=(InstancedStruct&& other) noexcept = default;
InstancedStruct::~InstancedStruct() = default;

InstancedStruct::InstancedStruct(const Type& type)
    : InstancedStruct(Value(type))
{
}

InstancedStruct::InstancedStruct(Value value)
    : InstancedStruct(value.isValid() && value.type()->kind() == TypeKind::Struct ? std::move(value)
                                                                                  : Value(),
                      nullptr)
{
}

// The type may still be opaque here: a static object can be made before its struct is registered.
InstancedStruct::InstancedStruct(Value value, Copier copy)
    : d(value.isValid() ? std::make_unique<Data>(Data{std::move(value), copy}) : nullptr)
{
}

InstancedStruct::InstancedStruct(const InstancedStruct& other)
{
    if (!other)
        return;
    const ObjectRef source = other.ref();
    const Copier copy = other.d->copy;
    Value value = copy
        ? detail::constructValue(*source.type(), [&](void* to) { copy(to, source.address()); })
        : Value::copyOf(source);
    if (!value.isValid())
        throw detail::Failure("a " + source.type()->name() + " cannot be copied");
    d = std::make_unique<Data>(Data{std::move(value), copy});
}

InstancedStruct& InstancedStruct::operator=(const InstancedStruct& other)
{
    if (this != &other)
        *this = InstancedStruct(other);
    return *this;
}

ObjectRef InstancedStruct::ref()
{
    return d ? d->value.ref() : ObjectRef();
}

ObjectRef InstancedStruct::ref() const
{
    return d ? std::as_const(d->value).ref() : ObjectRef();
}

void InstancedStruct::reset()
{
    d.reset();
}

bool InstancedStruct::operator==(const InstancedStruct& other) const
{
    return d && other.d ? d->value == other.d->value : !d && !other.d;
}

void TypeTraits<InstancedStruct>::fillShape(detail::Shape& shape)
{
    static constexpr detail::HolderOps ops = makeOps();
    static const Type& anyStruct = makeAnyStruct();
    shape.holder = &ops;
    shape.element = &anyStruct;
}

} // namespace inspeqt
