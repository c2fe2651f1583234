#pragma once

#include "settings.h"
#include "settingsdialog.h"

#include <QImage>

namespace desk {

/// A row of world clocks. It owns the settings, and keeps them in a file.
class ClockWindow : public QWidget
{
public:
    /// The file need not exist yet.
    explicit ClockWindow(QString settingsFile);

    const Settings& settings() const { return *m_settings; }
    void showSettings();

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    std::vector<City> shownCities() const;
    void load();
    void save();
    void undoApply();
    /// To be called after every change of the settings, wherever it came from.
    void settingsChanged();
    void useSettings();
    void report(const std::string& problem);

    std::shared_ptr<Settings> m_settings = std::make_shared<Settings>();
    /// Empty if the file could not be read, so that it is not overwritten.
    QString m_file;
    QImage m_picture;
    std::vector<inspeqt::UndoRecord> m_applied;
    SettingsDialog* m_dialog = nullptr;
    QAction* m_undo = nullptr;
};

} // namespace desk
