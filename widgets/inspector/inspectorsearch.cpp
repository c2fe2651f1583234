// How the panel runs a search, a slice at a time.

#include "controls/editing.h"
#include "edit/handles/handledata.h"
#include "inspector/folding.h"
#include "inspector/inspectorprivate.h"
#include "inspector/propertyview.h"
#include "model/cells/celldata.h"
#include "model/values.h"

namespace inspeqt::detail {
namespace {

/// What a row's fields show, such as a colour in hexadecimal. Numbers have rows of their own.
QString editorText(PropertyView* view, Row& row)
{
    const std::shared_ptr<CellData> cell = CellData::build(row, *view);
    QString text;
    for (const PartData& part : cell->parts) {
        if (part.kind == PartLook::Kind::Field && !part.number && !part.isMasked) {
            text += part.text + u'\n';
            if (part.text.endsWith(u'…') && !part.texts.empty())
                text += fromBytes(part.texts.front()) + u'\n';
        }
    }
    return text;
}

} // namespace

void InspectorPrivate::setQuery(Query newQuery)
{
    if (newQuery.words == query.words && newQuery.filters == query.filters)
        return;
    view->editing().leave();
    view->setRowInUse(nullptr);
    m_found.reset();
    m_searchLimitNotice.clear();
    rememberView();
    query = std::move(newQuery);
    view->setHighlights(query.words);
    view->folding().setSearching(!query.isEmpty());
    showNotice({});
    if (query.isEmpty())
        rows.setMatches(nullptr);
    startSearch(ShowMatches::AtOnce);
    refresh();
    recallView();
}

void InspectorPrivate::startSearch(ShowMatches when)
{
    search.stop();
    if (query.isEmpty())
        return;
    if (rows.isBusy()) {
        QTimer::singleShot(0, this, [this, when] { startSearch(when); });
        return;
    }
    view->whileBusy([this] {
        search.start(
            std::make_shared<TreeSearch>(context, query, std::bind_front(editorText, view)));
    });
    search.showMatches(when);
    search.runSlice();
}

bool InspectorPrivate::runSearch(TreeSearch& running, QDeadlineTimer deadline)
{
    if (rows.isBusy())
        return false;
    const auto busy = rows.markBusy();
    readTogether(context.session.handle({}), [&] { running.run(deadline); });
    return true;
}

void InspectorPrivate::reportSearch(const TreeSearch& running, bool isDue)
{
    if (isDue) {
        m_found = running.matches();
        showMatches();
    }
    if (!running.isDone())
        return;
    if (std::exchange(m_searchLimitNotice, running.limitNotice()) != running.limitNotice())
        showNotice({});
    Q_EMIT q.searchFinished();
}

void InspectorPrivate::showMatches()
{
    if (m_found)
        rows.setMatches(m_found, view->rowsInUse());
    if (rows.keepsCategories())
        rows.keepCategoriesOf(view->rowsInUse());
    refresh();
    if (!rows.isBusy())
        view->folding().apply();
}

} // namespace inspeqt::detail
