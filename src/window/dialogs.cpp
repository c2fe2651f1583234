#include "window/dialogs.h"

#include "document/messages.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QLabel>

namespace app {

using namespace Qt::StringLiterals;

namespace {

constexpr int dialogDelayMilliseconds = 300;
constexpr int frameMilliseconds = 30;
constexpr int progressSteps = 1000;

} // namespace

QString abridged(QStringList lines, qsizetype most)
{
    constexpr qsizetype longestLine = 400;
    // The last one stays, for it may count those that never came into the list.
    if (const qsizetype first = most - 2; lines.size() > most) {
        lines = lines.first(first)
            << Tr::tr("(%L1 more)").arg(lines.size() - first - 1) << lines.constLast();
    }
    for (QString& line : lines) {
        if (line.size() > longestLine)
            line = line.first(longestLine / 2) + u"..."_s + line.last(longestLine / 2);
    }
    return lines.join(u'\n');
}

int ask(QWidget* parent, const QString& question, const QStringList& details,
        QMessageBox::StandardButtons buttons, QMessageBox::StandardButton preferred)
{
    // The informative text would guess whether it is markup; the main text can be told.
    QMessageBox box(QMessageBox::Warning, u"Inspeqt"_s,
                    (question + u"\n\n"_s + abridged(details, 14)).trimmed(), buttons, parent);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(preferred);
    return box.exec();
}

LoadMonitor::LoadMonitor(QWidget* parent, QString path)
    : m_parent(parent)
    , m_path(std::move(path))
{
    m_quiet.start();
}

bool LoadMonitor::advance(double fraction)
{
    if (isCancelled()
        || !m_quiet.hasExpired(m_dialog ? frameMilliseconds : dialogDelayMilliseconds))
        return !isCancelled();
    if (!m_dialog) {
        m_dialog = std::make_unique<QProgressDialog>(m_parent);
        auto* label = new QLabel(Tr::tr("Opening %1").arg(QFileInfo(m_path).fileName()));
        label->setTextFormat(Qt::PlainText);
        m_dialog->setLabel(label);
        m_dialog->setWindowTitle(u"Inspeqt"_s);
        m_dialog->setRange(0, progressSteps);
        m_dialog->setAutoReset(false);
        m_dialog->setMinimumWidth(m_dialog->fontMetrics().height() * 22);
        m_dialog->setModal(true);
        m_dialog->show();
    }
    m_dialog->setValue(static_cast<int>(fraction * progressSteps));
    QCoreApplication::processEvents();
    m_quiet.restart();
    return !isCancelled();
}

} // namespace app
