#include "controls/clipboard.h"

#include "model/values.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace inspeqt::detail {

namespace {

/// A line for each column, with its colours' scales parted by spaces.
const QLatin1String scalesFormat("application/x-inspeqt-origin");

/// A clipboard manager may give back only the text of what this program has copied.
struct LastCopy
{
    std::size_t textHash = 0;
    QByteArray scaleLines;
};

LastCopy& lastCopy()
{
    static LastCopy copy;
    return copy;
}

} // namespace

void writeClipboard(const ClipboardText& clip)
{
    QByteArray scaleLines;
    for (const ColorScales& scales : clip.columns) {
        for (const double scale : scales)
            scaleLines += QByteArray::number(scale) + ' ';
        scaleLines += '\n';
    }
    const QString text = fromBytes(clip.text);
    lastCopy() = {qHash(text), scaleLines};
    auto* data = new QMimeData;
    data->setText(text);
    if (!scaleLines.isEmpty())
        data->setData(scalesFormat, scaleLines);
    QGuiApplication::clipboard()->setMimeData(data);
}

ClipboardText readClipboard()
{
    const QClipboard& clipboard = *QGuiApplication::clipboard();
    const QString text = clipboard.text();
    const QMimeData* data = clipboard.mimeData();
    QByteArray scaleLines = data ? data->data(scalesFormat) : QByteArray();
    if (scaleLines.isEmpty() && qHash(text) == lastCopy().textHash)
        scaleLines = lastCopy().scaleLines;

    ClipboardText clip{toBytes(text)};
    QList<QByteArray> lines = scaleLines.split('\n');
    lines.removeLast();
    for (const QByteArray& line : lines) {
        ColorScales& scales = clip.columns.emplace_back();
        for (const QByteArray& word : line.split(' ')) {
            if (const int scale = word.toInt(); scale > 0)
                scales.insert(scale);
        }
    }
    return clip;
}

} // namespace inspeqt::detail
