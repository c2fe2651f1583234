#include "qt/objectwatch.h"

#include "qt/metatypes.h"
#include "types/layout.h"

#include <QEvent>
#include <QMetaProperty>

namespace inspeqt::detail {

class WatchReceiver final : public QObject
{
    Q_OBJECT

public:
    using Event = ObjectWatch::Event;

    WatchReceiver(QObject& object, std::function<void(Event)> callback)
        : m_callback(std::move(callback))
    {
        const QMetaMethod slot = staticMetaObject.method(staticMetaObject.indexOfSlot("notify()"));
        const QMetaObject& watched = *object.metaObject();
        for (int i = 0; i < watched.propertyCount(); ++i) {
            if (const QMetaProperty property = watched.property(i); property.hasNotifySignal())
                connect(&object, property.notifySignal(), this, slot, Qt::UniqueConnection);
        }
        connect(&object, &QObject::destroyed, this, [this] { m_callback(Event::Destroyed); });
        if (object.thread() != thread())
            return;
        for (const QByteArray& name : object.dynamicPropertyNames())
            m_dynamicTypes[name] = object.property(name.constData()).metaType();
        object.installEventFilter(this);
    }

    bool eventFilter(QObject* object, QEvent* event) override
    {
        if (event->type() != QEvent::DynamicPropertyChange)
            return false;
        const QByteArray name = static_cast<QDynamicPropertyChangeEvent*>(event)->propertyName();
        if (isQtsOwn(name))
            return false;
        const QMetaType type = object->property(name.constData()).metaType();
        const bool isSameType = std::exchange(m_dynamicTypes[name], type) == type;
        m_callback(isSameType ? Event::ValueChanged : Event::PropertiesChanged);
        return false;
    }

private Q_SLOTS:
    void notify() { m_callback(Event::ValueChanged); }

private:
    std::function<void(Event)> m_callback;
    QHash<QByteArray, QMetaType> m_dynamicTypes;
};

ObjectWatch::ObjectWatch(QObject& object, std::function<void(Event)> callback)
    : m_receiver(std::make_unique<WatchReceiver>(object, std::move(callback)))
{
}

ObjectWatch::~ObjectWatch() = default;

QObject* asQObject(ObjectRef object)
{
    if (!object || !isQObject(*object.type()))
        return nullptr;
    return static_cast<QObject*>(upcast(object.address(), *object.type(), typeOf<QObject>()));
}

bool notifiesOfChanges(const Property& property)
{
    return PropertyData::of(property).notifies;
}

bool isConstant(const Property& property)
{
    return PropertyData::of(property).isConstant;
}

} // namespace inspeqt::detail

#include "objectwatch.moc"
