#pragma once

#include "support/testsuite.h"

#include <inspeqt/qttypes.h>
#include <inspeqt/reflection.h>

/// A session on one object, which keeps its undo records.
class Editing
{
public:
    template <class T>
    explicit Editing(T& object)
        : session({inspeqt::Target::borrow(object)})
    {
        session.setUndoSink([this](const inspeqt::UndoRecord& made) { records.push_back(made); });
    }

    inspeqt::PropertyHandle operator[](std::string_view path) const { return session.handle(path); }

    /// Undoes every edit. What could not be restored counts as a failure.
    inspeqt::Result undoAll()
    {
        for (; !records.empty(); records.pop_back()) {
            inspeqt::Result result = records.back().undo();
            if (!result)
                return result;
            if (!result.warnings().empty())
                return inspeqt::Result::failure(result.warnings().front());
        }
        return {};
    }

    inspeqt::EditSession session;
    std::vector<inspeqt::UndoRecord> records;
};
