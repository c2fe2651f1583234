#include "history.h"

namespace level {

namespace {

History::Step moveLast(std::vector<History::Step>& from, std::vector<History::Step>& to)
{
    to.push_back(std::move(from.back()));
    from.pop_back();
    return to.back();
}

} // namespace

void History::push(Step step)
{
    if (m_savedAt > m_done.size())
        m_savedAt.reset();
    m_undone.clear();
    m_done.push_back(std::move(step));
}

inspeqt::Result History::undo()
{
    return m_done.empty() ? inspeqt::Result() : moveLast(m_done, m_undone).undo();
}

inspeqt::Result History::redo()
{
    return m_undone.empty() ? inspeqt::Result() : moveLast(m_undone, m_done).redo();
}

} // namespace level
