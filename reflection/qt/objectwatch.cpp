#include "qt/objectwatch.h"

#include "qt/metatypes.h"
#include "types/layout.h"

#include <QEvent>
#include <QMetaProperty>
#include <QPointer>

#include <set>

namespace inspeqt::detail {

/// Hears one signal. It connects for one emission at a time, so that however fast another thread
/// emits, only one event waits in this thread's queue.
class SignalRelay final : public QObject
{
    Q_OBJECT

public:
    SignalRelay(QObject& object, const QMetaMethod& signal, std::function<void()> callback,
                QObject* parent)
        : QObject(parent)
        , m_object(&object)
        , m_signal(signal)
        , m_callback(std::move(callback))
    {
        listen();
    }

private Q_SLOTS:
    void relay()
    {
        if (m_object)
            listen();
        m_callback();
    }

private:
    void listen()
    {
        static const QMetaMethod slot =
            staticMetaObject.method(staticMetaObject.indexOfSlot("relay()"));
        connect(m_object, m_signal, this, slot, Qt::SingleShotConnection);
    }

    QPointer<QObject> m_object;
    QMetaMethod m_signal;
    std::function<void()> m_callback;
};

class WatchReceiver final : public QObject
{
public:
    using Event = ObjectWatch::Event;

    WatchReceiver(QObject& object, std::function<void(Event)> callback)
        : m_callback(std::move(callback))
    {
        const auto notify = [this] { m_callback(Event::ValueChanged); };
        std::set<int> heard;
        const QMetaObject& watched = *object.metaObject();
        for (int i = 0; i < watched.propertyCount(); ++i) {
            const QMetaProperty property = watched.property(i);
            if (property.hasNotifySignal() && heard.insert(property.notifySignalIndex()).second)
                new SignalRelay(object, property.notifySignal(), notify, this);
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
