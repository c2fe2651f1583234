#include "qt/objectwatch.h"

#include "qt/metatypes.h"
#include "qt/threadswitch.h"
#include "types/layout.h"

#include <QBasicTimer>
#include <QEvent>
#include <QMetaProperty>
#include <QPointer>
#include <QProperty>

namespace inspeqt::detail {
namespace {

/// A meta-object that gains properties is rebuilt each time, so only its own thread may look at it.
void withMetaObject(QObject& object, bool isOpen, FunctionRef<void(const QMetaObject&)> use)
{
    if (isOpen)
        static_cast<void>(
            tryOnThreadOf(object, ThreadUse::Read, [&] { use(*object.metaObject()); }));
    else
        use(*object.metaObject());
}

} // namespace

/// Hears one signal. It connects for one emission at a time, so that however fast another thread
/// emits, only one event waits in this thread's queue.
class SignalRelay final : public QObject
{
    Q_OBJECT

public:
    /// The signal goes by its index, because a meta-object may be rebuilt.
    SignalRelay(QObject& object, int signal, bool isOpen, std::function<void()> callback,
                QObject* parent)
        : QObject(parent)
        , m_object(&object)
        , m_signal(signal)
        , m_callback(std::move(callback))
        , m_isOpen(isOpen)
    {
        listen();
    }

    /// If it needs the object's thread and that is busy, it has to be called again.
    void listen()
    {
        static const QMetaMethod slot =
            staticMetaObject.method(staticMetaObject.indexOfSlot("relay()"));
        if (m_isListening || !m_object)
            return;
        withMetaObject(*m_object, m_isOpen, [&](const QMetaObject& metaObject) {
            connect(m_object, metaObject.method(m_signal), this, slot, Qt::SingleShotConnection);
            m_isListening = true;
        });
    }

private Q_SLOTS:
    void relay()
    {
        m_isListening = false;
        listen();
        m_callback();
    }

private:
    QPointer<QObject> m_object;
    int m_signal;
    std::function<void()> m_callback;
    bool m_isOpen;
    bool m_isListening = false;
};

/// Lives in the object's thread, and gives signals for what happens to it without one.
class ObjectProbe final : public QObject
{
    Q_OBJECT

public:
    explicit ObjectProbe(QObject& object)
        : m_object(&object)
    {
    }

    void start()
    {
        if (!m_object)
            return;
        if (!livesHere(*m_object)) {
            Q_EMIT objectMoved();
            return;
        }
        const QMetaObject& metaObject = *m_object->metaObject();
        for (int i = 0; i < metaObject.propertyCount(); ++i) {
            const QMetaProperty property = metaObject.property(i);
            if (property.isBindable() && !property.hasNotifySignal())
                m_notifiers.push_back(
                    property.bindable(m_object).addNotifier([this] { Q_EMIT valueChanged(); }));
        }
        for (const QByteArray& name : m_object->dynamicPropertyNames())
            m_dynamicTypes[name] = m_object->property(name.constData()).metaType();
        m_object->installEventFilter(this);
        m_type = ObjectRef(m_object.data()).mostDerived().type();
        // Nothing tells of a new key in a QQmlPropertyMap.
        if (isOpen(metaObject)) {
            m_timer.start(keyCheckInterval, this);
            connect(
                thread(), &QThread::finished, this, [this] { m_timer.stop(); },
                Qt::DirectConnection);
        }
    }

Q_SIGNALS:
    void valueChanged();
    void propertiesChanged();
    void objectMoved();

protected:
    bool eventFilter(QObject* object, QEvent* event) override
    {
        if (event->type() == QEvent::DynamicPropertyChange) {
            noteDynamic(static_cast<QDynamicPropertyChangeEvent*>(event)->propertyName());
        } else if (event->type() == QEvent::Paint) {
            checkType(); // It is all that tells of another echo mode.
        } else if (event->type() == QEvent::ThreadChange) {
            m_notifiers.clear();
            object->removeEventFilter(this);
            m_object = nullptr;
            Q_EMIT objectMoved();
        }
        return false;
    }

    void timerEvent(QTimerEvent*) override { checkType(); }

private:
    static constexpr int keyCheckInterval = 200;

    void noteDynamic(const QByteArray& name)
    {
        if (isQtsOwn(name) || !m_object)
            return;
        const QMetaType type = m_object->property(name.constData()).metaType();
        if (std::exchange(m_dynamicTypes[name], type) == type)
            Q_EMIT valueChanged();
        else
            Q_EMIT propertiesChanged();
    }

    void checkType()
    {
        const Type* now = m_object ? ObjectRef(m_object.data()).mostDerived().type() : m_type;
        if (std::exchange(m_type, now) != now)
            Q_EMIT propertiesChanged();
    }

    QPointer<QObject> m_object;
    const Type* m_type = nullptr;
    QBasicTimer m_timer;
    std::list<QPropertyNotifier> m_notifiers;
    QHash<QByteArray, QMetaType> m_dynamicTypes;
};

class WatchReceiver final : public QObject
{
public:
    using Event = ObjectWatch::Event;

    WatchReceiver(QObject& object, std::function<void(Event)> callback)
        : m_object(&object)
        , m_callback(std::move(callback))
        , m_isOpen(isOpen(*object.metaObject()))
    {
        connect(&object, &QObject::destroyed, this, [this] { m_callback(Event::Destroyed); });
        whenThreadAnswers(*this, [this] {
            if (!m_object || livesHere(*m_object))
                return;
            for (const auto& entry : m_relays)
                entry.second->listen();
            tell(Event::PropertiesChanged);
        });
        addProbe();
        addRelays();
    }
    ~WatchReceiver() override { dropProbe(); }

private:
    void tell(Event event)
    {
        if (m_isOpen && addRelays())
            event = Event::PropertiesChanged;
        m_callback(event);
    }

    /// False if the object has no more properties than before.
    bool addRelays()
    {
        std::vector<int> added;
        const auto look = [&](const QMetaObject& metaObject) {
            for (; m_propertyCount < metaObject.propertyCount(); ++m_propertyCount)
                added.push_back(metaObject.property(m_propertyCount).notifySignalIndex());
        };
        if (m_object)
            withMetaObject(*m_object, m_isOpen, look);
        for (const int signal : added) {
            if (signal >= 0 && m_object && !m_relays.contains(signal))
                m_relays[signal] = new SignalRelay(
                    *m_object, signal, m_isOpen, [this] { tell(Event::ValueChanged); }, this);
        }
        return !added.empty();
    }

    void addProbe()
    {
        m_probe = new ObjectProbe(*m_object);
        new SignalRelay(
            *m_probe, QMetaMethod::fromSignal(&ObjectProbe::valueChanged).methodIndex(), false,
            [this] { tell(Event::ValueChanged); }, this);
        connect(m_probe, &ObjectProbe::propertiesChanged, this,
                [this] { tell(Event::PropertiesChanged); });
        // The object has its new thread only after it has said that it moves.
        connect(m_probe, &ObjectProbe::objectMoved, this, &WatchReceiver::follow,
                Qt::QueuedConnection);
        if (livesHere(*m_object)) {
            m_probe->start();
        } else {
            m_probe->moveToThread(m_object->thread());
            QMetaObject::invokeMethod(m_probe, &ObjectProbe::start, Qt::QueuedConnection);
        }
    }

    void dropProbe()
    {
        ObjectProbe* probe = std::exchange(m_probe, nullptr);
        if (!probe)
            return;
        if (livesHere(*probe) || isStopped(probe->thread()))
            delete probe;
        else
            probe->deleteLater();
    }

    void follow()
    {
        dropProbe();
        if (m_object)
            addProbe();
        tell(Event::ValueChanged);
    }

    QPointer<QObject> m_object;
    std::function<void(Event)> m_callback;
    bool m_isOpen;
    int m_propertyCount = 0;
    std::map<int, SignalRelay*> m_relays;
    /// Owned, though it lives in the object's thread.
    ObjectProbe* m_probe = nullptr;
};

ObjectWatch::ObjectWatch(QObject& object, std::function<void(Event)> callback)
    : m_receiver(std::make_unique<WatchReceiver>(object, std::move(callback)))
{
}

ObjectWatch::~ObjectWatch() = default;

void whenThreadAnswers(QObject& context, std::function<void()> callback)
{
    QObject::connect(&ThreadSignals::instance(), &ThreadSignals::answered, &context,
                     std::move(callback), Qt::QueuedConnection);
}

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
