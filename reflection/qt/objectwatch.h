#pragma once

// Tells a panel when a QObject changes.

#include <inspeqt/property.h>

#include <functional>
#include <memory>

class QObject;

namespace inspeqt::detail {

/// Tells what happens to one QObject, for as long as the watch lives.
///
/// The callback runs on the thread that made the watch: at once for an object of that thread, and
/// so perhaps inside a setter or a destructor. It should only note that there is work to do, and
/// must not destroy the watch.
class IQ_QT_EXPORT ObjectWatch
{
public:
    enum class Event {
        ValueChanged,      ///< A NOTIFY signal fired, or a bindable or dynamic property changed.
        PropertiesChanged, ///< A property came, went, changed its type or became a password.
        Destroyed,
    };

    ObjectWatch(QObject& object, std::function<void(Event)> callback);
    ~ObjectWatch();

private:
    std::unique_ptr<QObject> m_receiver;
};

/// Calls back, while `context` lives, when a thread that was too busy to let its objects be read
/// has time again.
IQ_QT_EXPORT void whenThreadAnswers(QObject& context, std::function<void()> callback);

/// The QObject that a reference stands for; null if it is none.
IQ_QT_EXPORT QObject* asQObject(ObjectRef object);

/// Whether an ObjectWatch hears of the property's changes: it has NOTIFY or BINDABLE, or is
/// dynamic.
IQ_QT_EXPORT bool notifiesOfChanges(const Property& property);
/// Whether the property is CONSTANT.
IQ_QT_EXPORT bool isConstant(const Property& property);

} // namespace inspeqt::detail
