#pragma once

// Writing a QObject's property removes its binding. Undo brings that back with the value.

#include "types/foreign.h"
#include "types/layout.h"
#include "values/walk.h"

#include <exception>

namespace inspeqt::detail {

/// A step's log. It does nothing in a program without Inspeqt::Qt.
class Bindings
{
public:
    /// One pass of writes, to the end of the scope.
    class Scope
    {
    public:
        Scope(Bindings& bindings, BindingLog::Pass pass, Result& warnings)
            : m_log(bindings.m_log)
            , m_warnings(warnings)
        {
            if (bindings.log())
                m_log->begin(pass);
        }
        Scope(const Scope&) = delete;
        ~Scope()
        {
            if (m_log)
                m_log->end(std::uncaught_exceptions() == m_exceptions, m_warnings);
            if (m_log && m_log->isUnused())
                m_log.reset();
        }

    private:
        std::unique_ptr<BindingLog>& m_log;
        Result& m_warnings;
        int m_exceptions = std::uncaught_exceptions();
    };

    /// For the QObjects on the resolved path, which a function may be about to change.
    void watch(const ResolvedPath& resolved)
    {
        for (const ResolvedPath::Level& level : resolved.levels) {
            const Type& type = *level.value.type();
            if (isQObject(type) && log())
                m_log->watch(upcast(level.value.address(), type, *foreignTypes()->objectType));
        }
    }
    /// Records what has happened to the watched objects' bindings since.
    void adopt()
    {
        Result unused;
        const Scope scope(*this, BindingLog::Pass::Apply, unused);
    }
    bool hasChanged() const { return m_log && m_log->hasChanged(); }

private:
    BindingLog* log()
    {
        if (const ForeignTypes* foreign = foreignTypes(); foreign && !m_log)
            m_log = foreign->makeBindingLog();
        return m_log.get();
    }

    std::unique_ptr<BindingLog> m_log;
};

} // namespace inspeqt::detail
