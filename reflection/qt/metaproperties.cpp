// Turns Q_PROPERTY, Q_CLASSINFO and dynamic properties into reflected properties.

#include "base/failure.h"
#include "builders/pendingtype.h"
#include "qt/metatypes.h"
#include "qt/qmlvalues.h"
#include "types/specifierkeys.h"

#include <QMetaProperty>
#include <QPointer>
#include <QWidget>

namespace inspeqt::detail {
namespace {

using Entries = std::vector<Metadata::Entry>;

void warn(const QMetaObject& metaObject, const QByteArray& name, const std::string& cause)
{
    qWarning("inspeqt: Q_CLASSINFO(\"%s\") in %s: %s", name.constData(), metaObject.className(),
             cause.c_str());
}

/// One Q_PROPERTY of an object or of a gadget.
struct Accessor
{
    /// An object's meta-object may be its own and go with it, so that one is not kept.
    const QMetaObject& metaObjectOf(void* owner) const
    {
        return gadget ? *gadget : *as<QObject>(owner).metaObject();
    }

    QMetaProperty propertyOf(void* owner) const
    {
        const QMetaObject& metaObject = metaObjectOf(owner);
        QMetaProperty property = metaObject.property(index);
        if (!key.isNull() && key != property.name())
            property = metaObject.property(metaObject.indexOfProperty(key.constData()));
        if (!property.isValid())
            throw Failure(ResultKind::NotFound, "the object has no such property");
        return property;
    }

    void get(void* owner, void* storage) const
    {
        const QMetaProperty property = propertyOf(owner);
        bridge.construct(storage,
                         gadget ? property.readOnGadget(owner)
                                : toShownValue(property.read(&as<QObject>(owner))));
    }

    Value value(void* owner) const
    {
        return constructValue(*bridge.type, [&](void* storage) { get(owner, storage); });
    }

    Result set(void* owner, void* value) const
    {
        const QMetaProperty property = propertyOf(owner);
        const QVariant variant = bridge.toVariant(value);
        if (gadget)
            return toVerdict(property.writeOnGadget(owner, variant));
        auto& object = as<QObject>(owner);
        return toVerdict(property.write(&object, fromShownValue(variant, property, object)));
    }

    void reset(void* owner) const
    {
        const QMetaProperty property = propertyOf(owner);
        if (!(gadget ? property.resetOnGadget(owner) : property.reset(&as<QObject>(owner))))
            throw Failure("Qt could not reset it");
    }

    /// Calls a slot or a Q_INVOKABLE, with `value` if that is not null.
    QVariant call(void* owner, int methodIndex, const void* value = nullptr) const
    {
        const QMetaMethod method = metaObjectOf(owner).method(methodIndex);
        const bool returns = method.returnType() != QMetaType::Void;
        QVariant answer = returns ? QVariant(method.returnMetaType()) : QVariant();
        const QGenericReturnArgument result(returns ? method.typeName() : nullptr,
                                            returns ? answer.data() : nullptr);
        const QVariant given = value ? bridge.toVariant(value) : QVariant();
        const QGenericArgument argument(value ? bridge.metaType.name() : nullptr,
                                        bridge.fillNative ? given.constData() : value);
        if (!(gadget ? method.invokeOnGadget(owner, result, argument)
                     : method.invoke(&as<QObject>(owner), Qt::DirectConnection, result, argument)))
            throw Failure("Qt could not call " + method.name().toStdString());
        return answer;
    }

    const QMetaObject* gadget = nullptr;
    int index = 0;
    Bridge bridge;
    /// Set for a property of an open meta-object, whose index differs from object to object.
    QByteArray key;
};

/// Only resetting tells what an object's default is, and looking must change nothing. So a value
/// counts as different unless it is what that object's last reset gave.
class ResetMemory
{
public:
    void remember(QObject* object, Value value)
    {
        const std::lock_guard lock(m_mutex);
        std::erase_if(m_values, [](const auto& entry) { return entry.second.first.isNull(); });
        m_values[object] = {object, std::move(value)};
    }

    bool differs(QObject* object, FunctionRef<Value()> current)
    {
        const std::lock_guard lock(m_mutex);
        const auto found = m_values.find(object);
        return found == m_values.end() || !found->second.first || found->second.second != current();
    }

private:
    std::recursive_mutex m_mutex;
    std::unordered_map<QObject*, std::pair<QPointer<QObject>, Value>> m_values;
};

void addReset(PropertyData& data, const Accessor& accessor)
{
    if (accessor.gadget) {
        data.reset = std::bind_front(&Accessor::reset, accessor);
        data.differsFromReset = [accessor](void* owner) {
            QVariant copy(accessor.gadget->metaType(), owner);
            if (!copy.isValid())
                return true;
            accessor.reset(copy.data());
            return accessor.value(copy.data()) != accessor.value(owner);
        };
        return;
    }
    const auto memory = std::make_shared<ResetMemory>();
    data.reset = [=](void* owner) {
        const QPointer<QObject> object = &as<QObject>(owner);
        accessor.reset(owner);
        if (object)
            memory->remember(object, accessor.value(owner));
    };
    data.differsFromReset = [=](void* owner) {
        return memory->differs(&as<QObject>(owner), [&] { return accessor.value(owner); });
    };
}

/// Binds the specifiers that name a function to the class's slots and Q_INVOKABLEs.
void addHooks(PropertyData& data, const Accessor& accessor, const QMetaObject& metaObject)
{
    const auto find = [&](const char* key, const QByteArray& parameter) {
        if (!data.metadata.contains(key))
            return -1;
        const std::string signature =
            std::string(data.metadata.value(key)) + '(' + parameter.toStdString() + ')';
        const int index = metaObject.indexOfMethod(signature.c_str());
        if (index < 0)
            warn(metaObject, "inspeqt:" + QByteArray::fromStdString(data.name),
                 std::string(key) + " needs a slot or a Q_INVOKABLE " + signature);
        return index;
    };
    if (const int method = find(keys::OnChanged, {}); method >= 0)
        data.hooks.changed = [=](void* owner) { accessor.call(owner, method); };
    if (const int method = find(keys::GetOptions, {}); method >= 0) {
        data.hooks.options = [=](void* owner) {
            std::vector<std::string> texts;
            for (const QVariant& option : accessor.call(owner, method).value<QVariantList>())
                texts.push_back(option.toString().toStdString());
            return texts;
        };
    }
    if (const int method = find(keys::Validator, metaObject.property(accessor.index).typeName());
        method >= 0) {
        data.hooks.validate = [=](void* owner, const void* value) {
            const QVariant answer = accessor.call(owner, method, value);
            return answer.typeId() == QMetaType::Bool ? toVerdict(answer.toBool())
                                                      : toVerdict(answer.toString().toStdString());
        };
    }
}

/// Whoever builds a meta-object at run time, as QML does, may not set a flag on any property.
bool hasFlag(const QMetaProperty& property, bool (QMetaProperty::*flag)() const)
{
    const QMetaObject& declaring = *property.enclosingMetaObject();
    if ((property.*flag)() || !isBuiltAtRunTime(declaring))
        return (property.*flag)();
    if (isOpen(declaring))
        return true;
    for (int i = declaring.propertyOffset(); i < declaring.propertyCount(); ++i) {
        if ((declaring.property(i).*flag)())
            return false;
    }
    return true;
}

Registration::Member metaProperty(const QMetaObject& metaObject, int index,
                                  const Metadata& inherited)
{
    const QMetaProperty property = metaObject.property(index);
    const bool isObject = metaObject.inherits(&QObject::staticMetaObject);
    const QMetaType metaType = isObject ? shownType(property) : property.metaType();
    const Accessor accessor{isObject ? nullptr : &metaObject, index,
                            bridgeFor(metaType, property.enumerator()),
                            isOpen(metaObject) ? QByteArray(property.name()) : QByteArray()};
    Entries implied;
    if (!hasFlag(property, &QMetaProperty::isDesignable))
        implied.push_back({keys::Hidden, ""});
    if (!hasFlag(property, &QMetaProperty::isStored))
        implied.push_back({keys::Transient, ""});

    auto data = PropertyData::make(property.name());
    data->metadata =
        classInfo(metaObject, QByteArray("inspeqt:") + property.name(), SpecifierSite::Property)
            .withFallback(inherited)
            .withFallback(Metadata(std::move(implied)));
    data->notifies = property.hasNotifySignal() || property.isBindable();
    data->isConstant = property.isConstant();
    data->hooks.getValue = std::bind_front(&Accessor::get, accessor);
    // What cannot be read could not be brought back by undo.
    if (property.isWritable() && property.isReadable() && !isQmlList(property.metaType()))
        data->hooks.set = std::bind_front(&Accessor::set, accessor);
    if (property.isResettable())
        addReset(*data, accessor);
    addHooks(*data, accessor, metaObject);
    return {accessor.bridge.type, std::move(data)};
}

/// A widget follows its parent in some properties until they are set. A hidden property stands for
/// that state, so that undo brings it back with the value.
void addInheritance(Registration& widget, const char* name, const char* stateName,
                    Qt::WidgetAttribute isSet)
{
    const auto member = std::ranges::find_if(
        widget.members, [&](const Registration::Member& m) { return m.data->name == name; });
    if (member == widget.members.end() || !member->data->reset)
        return;
    // Qt leaves the attribute set when it resets a window's cursor.
    const auto reset = [isSet, byQt = member->data->reset](void* owner) {
        const QPointer<QWidget> alive = &as<QWidget>(owner);
        byQt(owner);
        if (alive)
            alive->setAttribute(isSet, false);
    };
    member->data->reset = reset;
    const auto hasOwn = [isSet](QWidget& owner) { return owner.testAttribute(isSet); };
    member->data->differsFromReset = [hasOwn](void* owner) { return hasOwn(as<QWidget>(owner)); };

    auto state = PropertyData::make(stateName, makeMetadata({{keys::Hidden}, {keys::Transient}}));
    state->isRedundant = [](const void*) { return true; };
    HookBinder<QWidget, bool> binder(state->hooks);
    binder.getter(hasOwn);
    binder.setter([name, reset](QWidget& owner, bool own) {
        if (own)
            owner.setProperty(name, owner.property(name));
        else
            reset(&owner);
    });
    widget.members.push_back({&typeOf<bool>(), std::move(state)});
}

/// Returns the specifiers that protect a value, as far as a text with a mistake in it seems to give
/// them.
Metadata protectionIn(const Metadata& understood, bool mayMeanPassword)
{
    Entries kept;
    for (const char* key : {keys::Hidden, keys::ReadOnly, keys::Transient}) {
        if (understood.flag(key))
            kept.push_back({key, ""});
    }
    if (understood.contains(keys::PasswordField) ? understood.flag(keys::PasswordField)
                                                 : mayMeanPassword)
        kept.push_back({keys::PasswordField, ""});
    return Metadata(std::move(kept));
}

Metadata oneClassInfo(const QMetaObject& metaObject, const QMetaClassInfo& info, SpecifierSite site)
{
    ParsedSpecifiers parsed = checkSpecifiers(info.value(), site);
    const Metadata metadata(std::move(parsed.entries));
    bool mayMeanPassword = false;
    for (const SpecifierProblem& problem : parsed.problems) {
        warn(metaObject, info.name(), problem.message);
        mayMeanPassword = mayMeanPassword || problem.meantKey == keys::PasswordField;
    }
    if (std::ranges::none_of(parsed.problems, &SpecifierProblem::isError))
        return metadata.withFallback(protectionIn(metadata, mayMeanPassword));
    const QString text = QString::fromUtf8(info.value());
    return protectionIn(
        metadata,
        mayMeanPassword || text.contains(QLatin1String(keys::PasswordField), Qt::CaseInsensitive));
}

} // namespace

Metadata classInfo(const QMetaObject& metaObject, const QByteArray& name, SpecifierSite site)
{
    Metadata metadata;
    for (int i = metaObject.classInfoOffset(); i < metaObject.classInfoCount(); ++i) {
        if (name == metaObject.classInfo(i).name())
            metadata =
                oneClassInfo(metaObject, metaObject.classInfo(i), site).withFallback(metadata);
    }
    return metadata;
}

void addMetaProperties(Registration& description, const QMetaObject& metaObject)
{
    description.metadata = classInfo(metaObject, "inspeqt", SpecifierSite::Class);
    for (int i = metaObject.propertyOffset(); i < metaObject.propertyCount(); ++i) {
        // A password that a subclass declares again is still one.
        const Property* earlier = description.type->findProperty(metaObject.property(i).name());
        const bool isPassword = earlier && earlier->metadata().flag(keys::PasswordField);
        description.members.push_back(metaProperty(
            metaObject, i, isPassword ? makeMetadata({{keys::PasswordField}}) : Metadata()));
    }

    // Specifiers for an inherited property make a property that takes its place.
    for (int i = metaObject.classInfoOffset(); i < metaObject.classInfoCount(); ++i) {
        const QByteArray name = metaObject.classInfo(i).name();
        if (!name.startsWith("inspeqt:") || metaObject.indexOfClassInfo(name.constData()) != i)
            continue;
        const QByteArray property = name.mid(name.indexOf(':') + 1);
        const int index = metaObject.indexOfProperty(property.constData());
        if (index < 0) {
            if (!hasMetaMethod(metaObject, property))
                warn(metaObject, name, "there is no such property, public slot or Q_INVOKABLE");
        } else if (index < metaObject.propertyOffset()) {
            Metadata inherited;
            if (const Property* earlier = description.type->findProperty(property.constData()))
                inherited = earlier->metadata().withFallback(
                    makeMetadata({{keys::Category, earlier->category()}}));
            description.members.push_back(metaProperty(metaObject, index, inherited));
        }
    }

    if (&metaObject == &QWidget::staticMetaObject) {
        addInheritance(description, "cursor", "hasOwnCursor", Qt::WA_SetCursor);
        addInheritance(description, "locale", "hasOwnLocale", Qt::WA_SetLocale);
        addInheritance(description, "layoutDirection", "hasOwnLayoutDirection",
                       Qt::WA_SetLayoutDirection);
    }
}

const Property& openProperty(const Type& owner, const QMetaObject& metaObject, int index)
{
    // With the index in the key, each object finds its own property without a search.
    const QMetaProperty source = metaObject.property(index);
    const std::tuple key(&owner, QByteArray(source.name()), index,
                         lastingType(shownType(source)).id());
    return madeOnce(key, [&]() -> const Property& {
        Registration::Member member = metaProperty(metaObject, index, {});
        return PropertyData::publish(std::move(member.data), *member.type, owner);
    });
}

const Property& dynamicProperty(const QByteArray& name, QMetaType metaType)
{
    metaType = lastingType(metaType);
    return madeOnce(std::pair(name, metaType.id()), [&]() -> const Property& {
        const Bridge bridge = bridgeFor(metaType);
        auto data = PropertyData::make(name.toStdString(),
                                       makeMetadata({{keys::Category, "Dynamic Properties"}}));
        data->notifies = true;
        data->hooks.getValue = [=](void* owner, void* storage) {
            const QVariant value = as<QObject>(owner).property(name.constData());
            if (lastingType(value.metaType()) != metaType)
                throw Failure(ResultKind::NotFound,
                              "the dynamic property has been removed, or given another type");
            bridge.construct(storage, value);
        };
        data->hooks.set = [=](void* owner, void* value) {
            as<QObject>(owner).setProperty(name.constData(), bridge.toVariant(value));
            return Result();
        };
        // It belongs to QObject, so that it is the same Property whichever others come and go.
        return PropertyData::publish(std::move(data), *bridge.type, typeOf<QObject>());
    });
}

} // namespace inspeqt::detail
