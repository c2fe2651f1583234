#include "window/saving.h"

#include "document/messages.h"
#include "window/dialogs.h"
#include "window/documentview.h"

#include <QFileDialog>

namespace app {

using inspeqt::Result;
using namespace Qt::StringLiterals;

namespace {

bool confirm(DocumentView& view, const QString& question, const QStringList& details = {})
{
    return ask(&view, question, details, QMessageBox::Save | QMessageBox::Cancel,
               QMessageBox::Cancel)
        == QMessageBox::Save;
}

} // namespace

QString fileFilter()
{
    return Tr::tr("JSON files and tables (*.json *.jsonc *.csv *.tsv);;All files (*)");
}

bool commitBeforeSaving(DocumentView& view)
{
    if (view.editor().commitPendingEdit())
        return true;
    Q_EMIT view.noted(Tr::tr("Not saved. Correct the value, or press Escape to drop it."));
    return false;
}

QString askWhereToSave(DocumentView& view)
{
    QFileDialog dialog(&view, Tr::tr("Save As"), view.document().path(), fileFilter());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(view.document().content().isTable() ? u"csv"_s : u"json"_s);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().constFirst() : QString();
}

bool saveTo(DocumentView& view, const QString& path)
{
    const QString name = QFileInfo(path).fileName();
    const Document& document = view.document();
    // Whatever happens to the file while a question is open is noticed after it.
    FileVersion expected = view.versionToReplace(path);

    Serialized made;
    const Result losses = document.serialize(path, Conversion::KeepValues, made);
    const QString question = made.isForceable
        ? Tr::tr("In %1 some values would change. Save it all the same?")
        : Tr::tr("%1 cannot hold everything. Save it all the same?");
    if ((losses || made.isForceable) && view.hasNewLosses(losses)
        && !confirm(view, question.arg(name), messagesOf(losses)))
        return false;

    Result outcome = made.isForceable ? document.serialize(path, Conversion::Force, made) : losses;
    while (outcome) {
        const WriteResult written = view.write(path, made, expected, losses);
        if (written)
            return true;
        if (written.kind() != Result::Kind::Conflict) {
            outcome = written;
            break;
        }
        expected = FileVersion::of(path);
        const QString warning = expected.fingerprint
            ? Tr::tr("%1 has changed on disk. Save over those changes?")
            : Tr::tr("%1 is no longer on disk. Write it again?");
        if (!confirm(view, warning.arg(name)))
            return false;
    }
    ask(&view, Tr::tr("%1 was not saved. Your edits are still here.").arg(name),
        messagesOf(outcome), QMessageBox::Ok);
    return false;
}

} // namespace app
