// Classes with Q_OBJECT or Q_GADGET, and what each QObject is just now.

#include "expression/walk.h"
#include "qt/metatypes.h"
#include "types/layout.h"

#include <QPointer>

namespace inspeqt::detail {
namespace {

/// A QPointer alone would not do: a widget says that it is destroyed before its pointers are null.
class ObjectLifetime final : public Lifetime
{
public:
    explicit ObjectLifetime(QObject* object)
        : m_object(object)
        , m_connection(
              QObject::connect(object, &QObject::destroyed, [gone = m_isGone] { *gone = true; }))
    {
    }
    ~ObjectLifetime() override { QObject::disconnect(m_connection); }

    bool isAlive() const override { return !*m_isGone && !m_object.isNull(); }

private:
    QPointer<QObject> m_object;
    std::shared_ptr<std::atomic<bool>> m_isGone = std::make_shared<std::atomic<bool>>(false);
    QMetaObject::Connection m_connection;
};

struct KnownClass
{
    const Type* type = nullptr;
    int propertyCount = 0;
    QByteArray name;
};

std::unordered_map<const QMetaObject*, KnownClass>& classes()
{
    static auto* const byMetaObject = new std::unordered_map<const QMetaObject*, KnownClass>;
    return *byMetaObject;
}

/// The meta-object system needs the superclass to be the first base, and uses one address for both.
constexpr BaseRecord firstBase = {&describe<QObject>, [](void* object) { return object; }, nullptr};

Shape objectShape()
{
    static constexpr DynamicOps dynamic = {nullptr, true, dynamicOpsOf<QObject>.identify};
    Shape shape;
    shape.objectBase = &firstBase;
    shape.dynamic = &dynamic;
    return shape;
}

void describeClass(const Type& type, const QMetaObject& metaObject)
{
    classes()[&metaObject] = {&type, metaObject.propertyCount(), metaObject.className()};
    if (std::exchange(TypeData::edit(type).isForeign, true))
        return;
    if (!isQObject(type) && metaObject.metaType().isValid())
        completeLifecycle(TypeData::edit(type).lifecycle, metaObject.metaType());
    // Its properties may lead back to it, and must then find a struct with its bases.
    Registration outline;
    outline.type = &type;
    if (const QMetaObject* superClass = metaObject.superClass())
        outline.bases.push_back({&classFor(*superClass), firstBase});
    addForeignDescription(std::move(outline));

    Registration description;
    description.type = &type;
    addMetaProperties(description, metaObject);
    addForeignDescription(std::move(description));
    addMetaMethods(type, metaObject);
    keepQtName(TypeData::edit(type));
}

void describeCompiledType(const Type& type)
{
    const Shape& shape = shapeOf(type);
    const auto* metaObject = static_cast<const QMetaObject*>(shape.metaObject);
    if (shape.metaName) {
        describeEnum(type, metaObject->enumerator(metaObject->indexOfEnumerator(shape.metaName)));
    } else if (metaObject) {
        describeClass(type, *metaObject);
    } else {
        // A class without Q_OBJECT has what its base has.
        TypeData::edit(type).isForeign = true;
        Registration description;
        description.type = &type;
        addForeignDescription(std::move(description));
    }
}

const Type& withDynamicProperties(const Type& type, void* address)
{
    const auto& object = as<QObject>(address);
    const QList<QByteArray> names = object.dynamicPropertyNames();
    if (std::all_of(names.begin(), names.end(), isQtsOwn))
        return *TypeData::of(type).self;

    using Key = std::pair<const Type*, std::vector<const Property*>>;
    static auto* const extensions = new std::map<Key, const Type*>;
    const auto lock = lockRegistry();
    Key key{&type, {}};
    for (const QByteArray& name : names) {
        if (!isQtsOwn(name) && !type.findProperty(name.constData()))
            key.second.push_back(
                &dynamicProperty(name, object.property(name.constData()).metaType()));
    }
    const Type*& extension = (*extensions)[key];
    if (!extension)
        extension = &makeExtension(type, key.second);
    return *extension;
}

} // namespace

const Type& classFor(const QMetaObject& metaObject)
{
    const auto lock = lockRegistry();
    // One that was built at run time, as by QML, may have left its address to another.
    if (const auto known = classes().find(&metaObject); known != classes().end()
        && known->second.propertyCount == metaObject.propertyCount()
        && known->second.name == metaObject.className())
        return *known->second.type;

    const bool isObject = metaObject.inherits(&QObject::staticMetaObject);
    Shape shape = isObject ? objectShape() : Shape();
    shape.metaObject = &metaObject;
    const Type& type = isObject || !metaObject.metaType().isValid()
        ? internNamed(metaObject.className(), shape)
        : internMetaType(metaObject.metaType(), shape);
    describeClass(type, metaObject);
    return type;
}

const Type& objectClassNamed(const QByteArray& name)
{
    Registration description;
    const Type& type = internNamed(name.constData(), objectShape());
    description.type = &type;
    description.bases.push_back({&typeOf<QObject>(), firstBase});
    addForeignDescription(std::move(description));
    return type;
}

const ForeignTypes& metaObjectTypes()
{
    static const ForeignTypes types = {
        &typeOf<QObject>(),
        &describeCompiledType,
        [](void* object) -> const Type& { return classFor(*as<QObject>(object).metaObject()); },
        &withDynamicProperties,
        [](void* object) -> std::shared_ptr<const Lifetime> {
            return std::make_shared<ObjectLifetime>(static_cast<QObject*>(object));
        },
    };
    return types;
}

} // namespace inspeqt::detail
