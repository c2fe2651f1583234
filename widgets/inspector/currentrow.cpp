// The current row: going to it, telling the host of it, and its help.

#include "controls/editing.h"
#include "edit/targets/targetdata.h"
#include "inspector/helppane.h"
#include "inspector/inspectorprivate.h"
#include "inspector/propertyview.h"
#include "model/rowtext.h"

#include <QLayout>

namespace inspeqt::detail {

Row* InspectorPrivate::reveal(std::string_view path)
{
    Row* row = findRow(path);
    if (row && view->editing().isOpen() && row != view->currentRow()) {
        view->editing().leave();
        view->editing().commit();
        row = findRow(path);
    }
    if (row)
        view->reveal(*row);
    return row;
}

void InspectorPrivate::announceCurrent()
{
    if (rows.isBusy() || isInsideGuard()) {
        m_currentTimer.start();
        return;
    }
    m_currentTimer.stop();
    updateHelp();
    const std::string path = q.currentProperty();
    if (std::exchange(m_announcedProperty, path) != path)
        Q_EMIT q.currentPropertyChanged(path);
}

void InspectorPrivate::setHelpPaneShown(bool shown)
{
    if (shown == (helpPane != nullptr))
        return;
    if (!shown) {
        delete std::exchange(helpPane, nullptr);
        return;
    }
    helpPane = new HelpPane(q);
    q.layout()->addWidget(helpPane);
    updateHelp();
}

void InspectorPrivate::updateHelp()
{
    if (!helpPane)
        return;
    const auto busy = rows.markBusy();
    const Row* row = m_needsRebuild ? nullptr : view->currentRow();
    const QString text = row ? helpOf(*row, context) : QString();
    // A getter may have turned it off.
    if (helpPane)
        helpPane->setText(text);
}

} // namespace inspeqt::detail
