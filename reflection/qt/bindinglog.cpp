#include "qt/bindinglog.h"

#include "base/failure.h"
#include "qt/threadswitch.h"

#include <QMetaProperty>
#include <QPointer>
#include <QProperty>

#include <set>

namespace inspeqt::detail {
namespace {

/// By the index of the property.
using BindingMap = std::map<int, QUntypedPropertyBinding>;

QUntypedBindable bindableOf(QObject& object, int index)
{
    return object.metaObject()->property(index).bindable(&object);
}

BindingMap bindingsOf(QObject& object)
{
    BindingMap bindings;
    const QMetaObject& metaObject = *object.metaObject();
    for (int i = 0; i < metaObject.propertyCount(); ++i) {
        if (!metaObject.property(i).isBindable())
            continue;
        if (const QUntypedBindable bindable = bindableOf(object, i);
            !bindable.isReadOnly() && bindable.hasBinding())
            bindings.emplace(i, bindable.binding());
    }
    return bindings;
}

/// What an undo step knows of one object's bindings. Its functions run on the object's thread.
struct ObjectBindings
{
    void endApply()
    {
        const BindingMap now = bindingsOf(*object);
        for (const auto& [index, binding] : *watched) {
            if (!now.contains(index))
                other.emplace(index, binding);
        }
        untouched.clear();
        for (const auto& entry : now) {
            if (watched->contains(entry.first))
                untouched.insert(entry.first);
            else
                other.try_emplace(entry.first);
        }
        watched.reset();
    }

    void beginReplay()
    {
        for (const auto& entry : other)
            lifted[entry.first] = bindableOf(*object, entry.first).takeBinding();
    }

    void endReplay(bool isComplete)
    {
        BindingMap wanted = std::exchange(lifted, {});
        if (isComplete)
            std::swap(wanted, other);
        for (const auto& [index, binding] : std::exchange(watched, {}).value_or(BindingMap())) {
            // One that the host has set since the edit goes with its value, and returns with it.
            if (!bindableOf(*object, index).hasBinding())
                (untouched.contains(index) || !isComplete ? wanted : other).emplace(index, binding);
        }
        for (const auto& [index, binding] : wanted) {
            if (object && !binding.isNull())
                bindableOf(*object, index).setBinding(binding);
        }
    }

    QPointer<QObject> object;
    /// Those from before this pass wrote to the object.
    std::optional<BindingMap> watched;
    /// What the properties that the step binds or unbinds get at its next replay; null for none.
    BindingMap other;
    /// What those properties had when the replay began.
    BindingMap lifted;
    /// The properties that kept their bindings through the edit, though their values may differ.
    std::set<int> untouched;
};

class Log;
thread_local Log* currentLog = nullptr;

class Log final : public BindingLog
{
public:
    void watch(void* address) override
    {
        auto* object = static_cast<QObject*>(address);
        ObjectBindings& bindings = m_objects[object];
        if (!bindings.object)
            bindings = {object, {}, {}, {}, {}};
        if (!bindings.watched)
            runOnThreadOf(*object, ThreadUse::Read,
                          [&] { bindings.watched = bindingsOf(*object); });
    }

    void begin(Pass pass) override
    {
        m_pass = pass;
        for (auto& entry : m_objects) {
            ObjectBindings& bindings = entry.second;
            if (pass == Pass::Replay && bindings.object && !bindings.other.empty())
                runOnThreadOf(*bindings.object, ThreadUse::Write, [&] { bindings.beginReplay(); });
        }
        m_outer = std::exchange(currentLog, this);
    }

    void end(bool isComplete, Result& warnings) noexcept override
    {
        currentLog = m_outer;
        for (auto& entry : m_objects) {
            if (const Result ended = tryRun([&] { end(entry.second, isComplete); }); !ended)
                warnings.addWarning(Result::Warning{
                    {}, "a binding could not be kept: " + ended.cause(), ended.kind()});
        }
        std::erase_if(m_objects, [](const auto& entry) {
            return entry.second.other.empty() && entry.second.untouched.empty();
        });
    }

    bool hasChanged() const override
    {
        return std::ranges::any_of(m_objects,
                                   [](const auto& entry) { return !entry.second.other.empty(); });
    }
    bool isUnused() const override { return m_objects.empty(); }

private:
    void end(ObjectBindings& bindings, bool isComplete) const
    {
        if (!bindings.object)
            return;
        if (m_pass == Pass::Apply && bindings.watched)
            runOnThreadOf(*bindings.object, ThreadUse::Read, [&] { bindings.endApply(); });
        else if (!bindings.lifted.empty() || (bindings.watched && !bindings.watched->empty()))
            runOnThreadOf(*bindings.object, ThreadUse::Write,
                          [&] { bindings.endReplay(isComplete); });
        bindings.watched.reset();
    }

    std::map<const QObject*, ObjectBindings> m_objects;
    Pass m_pass = Pass::Apply;
    Log* m_outer = nullptr;
};

} // namespace

std::unique_ptr<BindingLog> makeBindingLog()
{
    return std::make_unique<Log>();
}

void watchBindings(QObject& object)
{
    if (currentLog)
        currentLog->watch(&object);
}

} // namespace inspeqt::detail
