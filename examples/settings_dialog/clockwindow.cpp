#include "clockwindow.h"

#include "clockface.h"

#include <inspeqt/json.h>

#include <QAction>
#include <QDir>
#include <QMessageBox>
#include <QPainter>
#include <QSaveFile>
#include <QScreen>
#include <QTimer>
#include <QWheelEvent>

namespace desk {

namespace {
constexpr int gap = 16;
} // namespace

ClockWindow::ClockWindow(QString settingsFile)
    : m_file(std::move(settingsFile))
{
    setWindowTitle(tr("World Clock"));
    setToolTip(tr("Right-click for the settings."));
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("Settings..."), Qt::CTRL | Qt::Key_Comma, this, &ClockWindow::showSettings);
    m_undo = addAction(tr("Undo Apply"), QKeySequence::Undo, this, &ClockWindow::undoApply);
    load();
    useSettings();

    m_dialog = new SettingsDialog(m_settings, this);
    connect(m_dialog, &SettingsDialog::applied, this, [this](const inspeqt::UndoRecord& record) {
        m_applied.push_back(record);
        settingsChanged();
    });

    auto* timer = new QTimer(this);
    timer->callOnTimeout(this, [this] { update(); });
    timer->start(250);
}

void ClockWindow::showSettings()
{
    // A dialog is usually centred on its parent, which would hide the clock.
    if (!m_dialog->isVisible()) {
        const int lowest = screen()->availableGeometry().bottom() - m_dialog->height() - 2 * gap;
        m_dialog->move(x(), std::min(frameGeometry().bottom() + 2 * gap, lowest));
    }
    m_dialog->show();
    m_dialog->activateWindow();
}

void ClockWindow::undoApply()
{
    inspeqt::UndoRecord record = m_applied.back();
    m_applied.pop_back();
    report(record.undo().message());
    settingsChanged();
}

void ClockWindow::settingsChanged()
{
    useSettings();
    save();
    m_dialog->pull();
}

void ClockWindow::useSettings()
{
    // Loading reports a value outside its clamps, and keeps it.
    int& size = m_settings->size;
    size = std::clamp(size, Settings::smallestSize, Settings::largestSize);
    const int count = std::max(1, static_cast<int>(shownCities().size()));
    setFixedSize(gap + count * (size + gap), size + 2 * gap + 2 * fontMetrics().height());
    m_picture = m_settings->picture.isEmpty() ? QImage() : QImage(m_settings->picture);
    m_undo->setEnabled(!m_applied.empty());
    update();
}

void ClockWindow::load()
{
    QFile file(m_file);
    if (!file.exists())
        return;
    const inspeqt::Result read = file.open(QIODevice::ReadOnly)
        ? inspeqt::fromJson(file.readAll().toStdString(), *m_settings)
        : inspeqt::Result::failure(file.errorString().toStdString());
    if (read) {
        report(read.message());
    } else {
        report(read.message()
               + tr("\nNo settings will be saved until it is mended.").toStdString());
        m_file.clear();
    }
}

void ClockWindow::save()
{
    if (m_file.isEmpty())
        return;
    QDir().mkpath(QFileInfo(m_file).path());
    const QByteArray text = QByteArray::fromStdString(inspeqt::toJson(*m_settings));
    QSaveFile file(m_file);
    // commit() flushes too, but in Qt 6.4 goes on to replace the file if that fails.
    if (!file.open(QIODevice::WriteOnly) || file.write(text) != text.size() || !file.flush()
        || !file.commit())
        report(file.errorString().toStdString());
}

void ClockWindow::report(const std::string& problem)
{
    if (problem.empty())
        return;
    auto* box = new QMessageBox(QMessageBox::Warning, windowTitle(), {}, QMessageBox::Ok, this);
    box->setTextFormat(Qt::PlainText);
    box->setText(m_file + u'\n' + QString::fromStdString(problem));
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->show();
}

std::vector<City> ClockWindow::shownCities() const
{
    std::vector<City> cities = m_settings->cities;
    if (m_settings->showLocalTime)
        cities.insert(cities.begin(), {tr("Here"), QTimeZone::systemTimeZoneId().toStdString()});
    return cities;
}

void ClockWindow::paintEvent(QPaintEvent*)
{
    const int size = m_settings->size;
    const QRect caption(0, size + gap / 2, size, 2 * fontMetrics().height());
    QPainter painter(this);
    painter.translate(gap, gap);
    for (const City& city : shownCities()) {
        const QTimeZone zone(QByteArray::fromStdString(city.timeZone));
        if (zone.isValid())
            drawClock(painter, *m_settings, m_picture,
                      QDateTime::currentDateTime().toTimeZone(zone));
        else
            painter.drawText(QRect(0, 0, size, size), Qt::AlignCenter, tr("Unknown time zone"));
        painter.drawText(caption, Qt::AlignCenter, city.name);
        painter.translate(size + gap, 0);
    }
}

void ClockWindow::wheelEvent(QWheelEvent* event)
{
    m_settings->size += event->angleDelta().y() / 12;
    settingsChanged();
}

void ClockWindow::mouseDoubleClickEvent(QMouseEvent*)
{
    m_settings->style = m_settings->style == Style::Analog ? Style::Digital : Style::Analog;
    settingsChanged();
}

} // namespace desk
