#include "controls/clipboard.h"

#include "model/values.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace inspeqt::detail {

namespace {

/// A line for each column, with its colours' scales parted by spaces.
const QLatin1String originFormat("application/x-inspeqt-origin");

/// A clipboard manager may give back only the text of what this program has copied.
struct LastCopy
{
    std::size_t textHash = 0;
    QByteArray origin;
};

LastCopy& lastCopy()
{
    static LastCopy copy;
    return copy;
}

} // namespace

void writeClipboard(const Clip& clip)
{
    QByteArray origin;
    for (const ColorScales& scales : clip.columns) {
        for (const double scale : scales)
            origin += QByteArray::number(scale) + ' ';
        origin += '\n';
    }
    const QString text = fromBytes(clip.text);
    lastCopy() = {qHash(text), origin};
    auto* data = new QMimeData;
    data->setText(text);
    if (!origin.isEmpty())
        data->setData(originFormat, origin);
    QGuiApplication::clipboard()->setMimeData(data);
}

Clip readClipboard()
{
    const QClipboard& clipboard = *QGuiApplication::clipboard();
    const QString text = clipboard.text();
    const QMimeData* data = clipboard.mimeData();
    QByteArray origin = data ? data->data(originFormat) : QByteArray();
    if (origin.isEmpty() && qHash(text) == lastCopy().textHash)
        origin = lastCopy().origin;

    Clip clip{toBytes(text)};
    QList<QByteArray> lines = origin.split('\n');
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
