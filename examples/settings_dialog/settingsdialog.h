#pragma once

#include <inspeqt/draft.h>
#include <inspeqt/inspector.h>

#include <QDialog>

class QDialogButtonBox;
class QLabel;
class QListWidget;

namespace desk {

/// Edits a copy of any reflected object, a category at a time, until the user applies it.
class SettingsDialog : public QDialog
{
    Q_OBJECT

public:
    explicit SettingsDialog(const inspeqt::Target& settings, QWidget* parent = nullptr);
    ~SettingsDialog() override;

    /// Shows what something else has changed in the settings. The user's changes stay.
    void pull();

    void accept() override;
    void reject() override;

Q_SIGNALS:
    /// The settings have changed, and `record` takes all of that back.
    void applied(const inspeqt::UndoRecord& record);

private:
    QDialogButtonBox* newButtons();
    void listCategories();
    bool apply();
    /// The failure if there is one, or else what is waiting to be applied.
    void showState(const inspeqt::Result& outcome = {});

    inspeqt::Draft m_draft;
    QListWidget* m_categories;
    inspeqt::Inspector* m_panel;
    QLabel* m_status;
};

} // namespace desk
