#pragma once

#include "support/testsuite.h"
#include "support/types/fixtures.h"

#include <inspeqt/reflection.h>

namespace core {

/// A session over some objects, with an undo history and a log of its notifications.
class History
{
public:
    template <class... Objects>
    explicit History(Objects&... objects)
        : History(std::vector{inspeqt::Target::borrow(objects)...})
    {
    }

    explicit History(std::vector<inspeqt::Target>&& targets)
        : session(std::move(targets))
    {
        session.setUndoSink([this](const inspeqt::UndoRecord& record) {
            records.resize(m_position++);
            records.push_back(record);
        });
        session.setChangeListener(
            [this](const inspeqt::Change& change) { changes.push_back(change); });
    }

    inspeqt::PropertyHandle operator[](std::string_view path) const { return session.handle(path); }
    inspeqt::Result undo() { return records.at(--m_position).undo(); }
    inspeqt::Result redo() { return records.at(m_position++).redo(); }
    bool canUndo() const { return m_position > 0; }
    bool canRedo() const { return m_position < records.size(); }
    bool isSilent() const { return records.empty() && changes.empty(); }

    inspeqt::EditSession session;
    std::vector<inspeqt::UndoRecord> records;
    std::vector<inspeqt::Change> changes;

private:
    std::size_t m_position = 0;
};

} // namespace core
