// Makes dynamic types, and gives C++ types their shapes.

#include "base/failure.h"
#include "builders/dynamic/proxy.h"
#include "types/foreign.h"
#include "types/layout.h"
#include "types/typefactory.h"
#include "values/text/spellednumber.h"

namespace inspeqt {
namespace detail {
namespace {

/// Call it once the type's kind and the types of its children are set.
DynamicType& adapt(TypeData& data, KeyOrder order, DynamicOpener open)
{
    auto* dynamic = new DynamicType;
    dynamic->self = data.self;
    dynamic->isProxy = !open;
    dynamic->open = std::move(open);
    dynamic->order = order;
    data.adaptation = dynamic;
    dynamic->fillShape(data.shape);
    return *dynamic;
}

/// A type's own copy may share its data, as a YAML::Node's does, so DynamicValue::assign() copies.
void addCopying(TypeData& data)
{
    const DynamicType& dynamic = DynamicType::of(*data.self);
    const auto assign = [&dynamic](void* to, const void* from) {
        if (to != from)
            dynamic.valueAt(to)->assign(*dynamic.valueAt(from));
    };
    Lifecycle& ops = data.lifecycle;
    ops.isTrivial = false;
    ops.copyAssign.bind(assign);
    if (isHolder(*data.self)) {
        ops.moveAssign.bind([&dynamic](void* to, void* from) {
            if (to != from)
                dynamic.valueAt(to)->moveFrom(*dynamic.valueAt(from));
        });
    }
    if (!ops.construct)
        return;
    ops.copyConstruct.bind([&ops, assign](void* storage, const void* from) {
        ops.construct(storage);
        try {
            assign(storage, from);
        } catch (...) {
            ops.destroy(storage);
            throw;
        }
    });
}

TypeData& newProxyType(std::string name, TypeKind kind)
{
    return newTypeStoredAs<Proxy>(std::move(name), kind);
}

const Type& finishProxyType(TypeData& data, DynamicFactory create, KeyOrder order = {})
{
    data.lifecycle.construct.bind(
        [create = std::move(create)](void* storage) { ::new (storage) Proxy{create()}; });
    adapt(data, order, nullptr);
    addCopying(data);
    return *data.self;
}

const Type& makeDocumentKey()
{
    TypeData& data = newTypeStoredAs<std::string>("key", TypeKind::String);
    data.shape.string = shapeOf(typeOf<std::string>()).string;
    data.isUntyped = true;
    addCopyFunctions<std::string>(data.lifecycle);
    return *data.self;
}

/// Makes the values of one of a document's containers.
DynamicFactory factoryOf(DocumentKind kind, DynamicFactory create)
{
    return [kind, create = std::move(create)] {
        const std::shared_ptr<DynamicValue> value = create();
        value->emplace(static_cast<std::size_t>(kind));
        return std::get<std::shared_ptr<DynamicValue>>(value->content());
    };
}

} // namespace

Result adaptType(const Type& type, const Lifecycle& lifecycle, const Type& like, DynamicOpener open)
{
    const auto lock = lockRegistry();
    TypeData& data = TypeData::edit(type);
    const bool isStruct = like.kind() == TypeKind::Struct;
    const bool hasOnlyMetaObject = isStruct && data.isForeign && !data.isRegistered;
    if (!isProxy(like))
        return Result::failure(type.name(), like.name() + " is not a dynamic type");
    if (data.adaptation || (type.kind() != TypeKind::Opaque && !hasOnlyMetaObject))
        return Result::failure(type.name(), "the type is already reflected");
    const TypeData& model = TypeData::of(like);
    if (!isStruct)
        data.name = model.name;
    data.isUntyped = model.isUntyped;
    data.alternatives = model.alternatives;
    data.shape.key = model.shape.key;
    data.shape.element = model.shape.element;
    data.setKind(data.shape.kind = like.kind());
    addMissing(data.lifecycle, lifecycle);
    adapt(data, DynamicType::of(like).order, std::move(open)).like = &like;
    if (!isQObject(type))
        addCopying(data);
    advanceGeneration();
    return {};
}

void addCloning(const Type& type, void* (*clone)(const void*), void (*deleteClone)(void*))
{
    auto& dynamic = const_cast<DynamicType&>(DynamicType::of(type));
    dynamic.clone = clone;
    dynamic.deleteClone = deleteClone;
    // It tells callers that Value::copyOf() works. No storage fits an abstract class.
    TypeData::edit(type).lifecycle.copyConstruct.bind([&type](void*, const void*) {
        throw Failure("a " + type.name() + " cannot be copied here");
    });
}

} // namespace detail

using namespace detail;

const Type& dynamicStruct(std::string name, DynamicFactory create)
{
    return finishProxyType(newProxyType(std::move(name), TypeKind::Struct), std::move(create));
}

const Type& dynamicArray(const Type& element, DynamicFactory create)
{
    TypeData& data = newProxyType("Array<" + element.name() + '>', TypeKind::Array);
    data.shape.element = &element;
    return finishProxyType(data, std::move(create));
}

const Type& dynamicMap(const Type& key, const Type& value, KeyOrder order, DynamicFactory create)
{
    TypeData& data = newProxyType("Map<" + key.name() + ", " + value.name() + '>', TypeKind::Map);
    data.shape.key = &key;
    data.shape.element = &value;
    return finishProxyType(data, std::move(create), order);
}

const Type& dynamicOptional(const Type& content, DynamicFactory create)
{
    TypeData& data = newProxyType("Optional<" + content.name() + '>', TypeKind::Optional);
    data.shape.element = &content;
    return finishProxyType(data, std::move(create));
}

const Type& dynamicVariant(std::vector<const Type*> alternatives, DynamicFactory create)
{
    std::string name = "Variant<";
    for (const Type* alternative : alternatives)
        name += (name.ends_with('<') ? "" : ", ") + alternative->name();
    TypeData& data = newProxyType(name + '>', TypeKind::Variant);
    data.alternatives = std::move(alternatives);
    return finishProxyType(data, std::move(create));
}

const Type& dynamicDocument(std::string name, KeyOrder order, DynamicFactory create)
{
    static const Type& key = makeDocumentKey();
    TypeData& value = newProxyType(std::move(name), TypeKind::Variant);
    TypeData& array = newProxyType("array", TypeKind::Array);
    TypeData& object = newProxyType("object", TypeKind::Map);
    value.isUntyped = array.isUntyped = object.isUntyped = true;
    value.alternatives = {&documentNullType(),    &typeOf<bool>(), &documentNumberType(),
                          &typeOf<std::string>(), array.self,      object.self};
    array.shape.element = object.shape.element = value.self;
    object.shape.key = &key;
    finishProxyType(value, create);
    finishProxyType(array, factoryOf(DocumentKind::Array, create));
    finishProxyType(object, factoryOf(DocumentKind::Object, std::move(create)), order);
    return *value.self;
}

} // namespace inspeqt
