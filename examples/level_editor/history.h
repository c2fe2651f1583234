#pragma once

#include <inspeqt/result.h>

#include <QString>

#include <functional>
#include <optional>

namespace level {

/// The editor's own undo system. It stands for whichever one a host already has.
class History
{
public:
    struct Step
    {
        QString label;
        std::function<inspeqt::Result()> undo;
        std::function<inspeqt::Result()> redo;
    };

    /// The step has been done already.
    void push(Step step);
    inspeqt::Result undo();
    inspeqt::Result redo();

    /// Empty when there is no such step.
    QString undoLabel() const { return m_done.empty() ? QString() : m_done.back().label; }
    QString redoLabel() const { return m_undone.empty() ? QString() : m_undone.back().label; }
    std::size_t doneCount() const { return m_done.size(); }

    bool isSaved() const { return m_savedAt == m_done.size(); }
    void markSaved() { m_savedAt = m_done.size(); }

private:
    std::vector<Step> m_done;
    std::vector<Step> m_undone;
    /// Empty once no undo or redo leads back to what was saved.
    std::optional<std::size_t> m_savedAt = 0;
};

} // namespace level
