#include <inspeqt/qttypes.h>

#include "edit/targetdata.h"

#include <QObject>
#include <QPointer>

namespace inspeqt::detail {

namespace {

class ObjectLifetime final : public Lifetime
{
public:
    explicit ObjectLifetime(QObject* object)
        : m_object(object)
    {
    }
    bool isAlive() const override { return !m_object.isNull(); }

private:
    QPointer<QObject> m_object;
};

std::shared_ptr<const Lifetime> watchObject(void* object)
{
    return std::make_shared<ObjectLifetime>(static_cast<QObject*>(object));
}

} // namespace

bool registerQtSupport()
{
    static const bool isRegistered = [] {
        trackLifetimes(typeOf<QObject>(), &watchObject);
        // A file that has not seen the traits then finds these types complete.
        typeOf<QString>();
        typeOf<QList<QString>>();
        return true;
    }();
    return isRegistered;
}

} // namespace inspeqt::detail
