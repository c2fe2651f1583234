#include "saving.h"

#include "dialogs.h"
#include "documentview.h"

#include <QFileDialog>

namespace app {

using inspeqt::Result;
using namespace Qt::StringLiterals;

namespace {

struct Saving
{
    Q_DECLARE_TR_FUNCTIONS(app::Saving)
};

bool confirm(DocumentView& view, const QString& question, const QStringList& details = {})
{
    return ask(&view, question, details, QMessageBox::Save | QMessageBox::Cancel,
               QMessageBox::Cancel)
        == QMessageBox::Save;
}

} // namespace

QString fileFilter()
{
    return Saving::tr("JSON files and tables (*.json *.jsonc *.csv *.tsv);;All files (*)");
}

bool commitBeforeSaving(DocumentView& view)
{
    if (view.editor().commitPendingEdit())
        return true;
    Q_EMIT view.noted(Saving::tr("Not saved. Correct the value, or press Escape to drop it."));
    return false;
}

QString askWhereToSave(DocumentView& view)
{
    QFileDialog dialog(&view, Saving::tr("Save As"), view.document().path(), fileFilter());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(view.document().content().isTable() ? u"csv"_s : u"json"_s);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().constFirst() : QString();
}

bool saveTo(DocumentView& view, const QString& path)
{
    const QString name = QFileInfo(path).fileName();
    QByteArray bytes;
    Result outcome = view.document().serialize(path, bytes);
    if (outcome && view.hasNewLosses(outcome)
        && !confirm(view, Saving::tr("%1 cannot hold everything. Save it all the same?").arg(name),
                    messagesOf(outcome)))
        return false;
    if (outcome && path == view.document().path() && view.isOutdated()
        && !confirm(view, Saving::tr("%1 has changed on disk. Save over those changes?").arg(name)))
        return false;
    if (outcome)
        outcome = view.write(path, bytes, outcome);
    if (!outcome) {
        ask(&view, Saving::tr("%1 was not saved. Your edits are still here.").arg(name),
            messagesOf(outcome), QMessageBox::Ok);
    }
    return static_cast<bool>(outcome);
}

} // namespace app
