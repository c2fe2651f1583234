// FilePathFilter, Directory and Texture: a path with a browse button and drop.

#include "editors/builtineditors.h"
#include "model/messages.h"
#include "model/values.h"
#include "types/specifierkeys.h"

#include <QFileDialog>
#include <QImageReader>
#include <QMimeData>
#include <QRegularExpression>
#include <QUrl>

#include <filesystem>

namespace inspeqt::detail {
namespace {

/// The wildcards in "png", "*.png;*.jpg" or "Images (*.png *.jpg)".
QStringList patternsIn(const QString& filter)
{
    static const QRegularExpression bracketed(QStringLiteral(R"(\(([^()]*)\)\s*$)"));
    static const QRegularExpression separators(QStringLiteral("[ ,;|]+"));
    const QRegularExpressionMatch match = bracketed.match(filter);
    QStringList patterns =
        (match.hasMatch() ? match.captured(1) : filter).split(separators, Qt::SkipEmptyParts);
    for (QString& pattern : patterns) {
        if (pattern.startsWith(u'.'))
            pattern.prepend(u'*');
        else if (!pattern.contains(u'*') && !pattern.contains(u'.'))
            pattern.prepend(QLatin1String("*."));
    }
    return patterns;
}

QString nameFilter(const QString& label, const QStringList& patterns)
{
    return QStringLiteral("%1 (%2)").arg(label, patterns.join(u' '));
}

/// In the form that QFileDialog takes; empty when any file will do.
QStringList nameFilters(const Metadata& metadata)
{
    const QString given = fromBytes(metadata.value(keys::FilePathFilter));
    if (given.isEmpty() && metadata.flag(keys::Texture)) {
        const QString formats =
            QString::fromLatin1(QImageReader::supportedImageFormats().join(' '));
        return {nameFilter(Tr::tr("Images"), patternsIn(formats)), Tr::tr("All files (*)")};
    }
    // Unreal writes "label|patterns|label|patterns", and Qt "label (patterns);;label (patterns)".
    QStringList filters;
    const QStringList pairs = given.split(u'|');
    if (pairs.size() % 2 == 0 && pairs[1].contains(u'*') && !pairs[0].startsWith(u'*')) {
        for (qsizetype i = 0; i < pairs.size(); i += 2)
            filters += nameFilter(pairs[i].section(u'(', 0, 0).trimmed(), patternsIn(pairs[i + 1]));
        return filters;
    }
    for (const QString& filter : given.split(QLatin1String(";;"), Qt::SkipEmptyParts)) {
        const QString label =
            filter.contains(u'(') ? filter.section(u'(', 0, 0).trimmed() : Tr::tr("Files");
        filters += nameFilter(label, patternsIn(filter));
    }
    return filters;
}

/// Empty when the path is empty, or differs across the selection.
QString absolutePath(const EditorContext& context)
{
    const auto paths = scalarTexts(context.handle());
    if (paths.empty() || paths.front().value_or("").empty() || context.handle().isMixed())
        return {};
    return QDir(context.baseDirectory()).absoluteFilePath(fromBytes(*paths.front()));
}

/// What lies in the base directory is stored relative to it, so that the whole can be moved.
Result storePath(const EditorContext& context, const QString& absolute)
{
    QString path = absolute;
    if (const QString base = context.baseDirectory(); !base.isEmpty()) {
        const QString relative = QDir(base).relativeFilePath(absolute);
        if (relative.section(u'/', 0, 0) != QLatin1String(".."))
            path = relative.isEmpty() ? QStringLiteral(".") : relative;
    }
    return context.handle().setValue(toBytes(path));
}

Result browse(const EditorContext& context)
{
    auto* dialog = new QFileDialog(context.view());
    const QFileInfo present(absolutePath(context));
    if (context.metadata().flag(keys::Directory)) {
        dialog->setWindowTitle(Tr::tr("Choose a Folder"));
        dialog->setFileMode(QFileDialog::Directory);
        dialog->setOption(QFileDialog::ShowDirsOnly);
    } else {
        // Only a texture has to exist: another path may name a file that is yet to be written.
        dialog->setWindowTitle(Tr::tr("Choose a File"));
        dialog->setFileMode(context.metadata().flag(keys::Texture) ? QFileDialog::ExistingFile
                                                                   : QFileDialog::AnyFile);
        if (const QStringList filters = nameFilters(context.metadata()); !filters.isEmpty())
            dialog->setNameFilters(filters);
    }
    if (present.exists())
        dialog->setDirectory(present.isDir() ? present.filePath() : present.path());
    else if (!context.baseDirectory().isEmpty())
        dialog->setDirectory(context.baseDirectory());
    if (present.isFile())
        dialog->selectFile(present.fileName());

    QObject::connect(dialog, &QFileDialog::fileSelected, dialog,
                     [context](const QString& path) { context.report(storePath(context, path)); });
    context.showPopup(dialog);
    return {};
}

/// Empty unless the data is one local file or folder that the property takes.
QString droppedPath(const Metadata& metadata, const QMimeData& data)
{
    const QList<QUrl> urls = data.urls();
    if (urls.size() != 1 || !urls.front().isLocalFile())
        return {};
    const QFileInfo file(QDir::cleanPath(urls.front().toLocalFile()));
    const QStringList filters = nameFilters(metadata);
    if (metadata.flag(keys::Directory))
        return file.isDir() ? file.filePath() : QString();
    const auto matches = [&](const QString& filter) {
        return !file.isDir() && QDir::match(patternsIn(filter), file.fileName());
    };
    return filters.isEmpty() || std::ranges::any_of(filters, matches) ? file.filePath() : QString();
}

void allowDrop(const EditorContext& context, CellPart part)
{
    part.setDropHandler(
        [context](const QMimeData& data) {
            return !droppedPath(context.metadata(), data).isEmpty();
        },
        [context](const QMimeData& data) {
            return storePath(context, droppedPath(context.metadata(), data));
        });
}

void editPath(EditorCell& cell)
{
    if (cell.metadata().flag(keys::Texture)) {
        CellPart thumbnail =
            cell.addPainted([path = absolutePath(cell)](const PaintContext& target) {
                paintThumbnail(target, path);
            });
        allowDrop(cell,
                  thumbnail.setWidth(1).setToolTip(Tr::tr("Choose a texture")).setAction(browse));
    }
    allowDrop(cell, cell.addField(cell.handle()).setBrowseAction(browse));
}

bool isPath(const EditorContext& context)
{
    const Metadata& metadata = context.metadata();
    return context.type().kind() == TypeKind::String && !isPassword(metadata)
        && !metadata.contains(keys::GetOptions)
        && (metadata.contains(keys::FilePathFilter) || metadata.flag(keys::Directory)
            || metadata.flag(keys::Texture));
}

} // namespace

void addPathEditors(EditorRegistry& registry)
{
    registry.addForType(typeOf<std::filesystem::path>(), editPath);
    registry.addWhere(isPath, editPath);
}

} // namespace inspeqt::detail
