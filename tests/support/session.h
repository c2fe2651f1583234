#pragma once

#include "support/testsuite.h"

#include <inspeqt/reflection.h>

namespace support {

/// A session with a history.
struct Session
{
    explicit Session(std::vector<inspeqt::Target> targets)
        : session(std::move(targets))
    {
        session.setUndoSink([this](const inspeqt::UndoRecord& record) {
            records.resize(position++);
            records.push_back(record);
        });
    }
    explicit Session(const inspeqt::Target& target)
        : Session(std::vector{target})
    {
    }

    inspeqt::PropertyHandle operator[](std::string_view path) const { return session.handle(path); }
    /// A warning counts as a failure.
    inspeqt::Result undo() { return strictly(records.at(--position).undo()); }
    inspeqt::Result redo() { return strictly(records.at(position++).redo()); }
    static inspeqt::Result strictly(const inspeqt::Result& result)
    {
        return result.warnings().empty() ? result : inspeqt::Result::failure(result.message());
    }

    inspeqt::EditSession session;
    std::vector<inspeqt::UndoRecord> records;
    std::size_t position = 0;
};

} // namespace support
