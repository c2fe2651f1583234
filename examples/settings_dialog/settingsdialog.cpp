#include "settingsdialog.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace desk {

using inspeqt::Inspector;

namespace {
/// An item's category filter, as a QStringList.
constexpr int filterRole = Qt::UserRole;
} // namespace

SettingsDialog::SettingsDialog(const inspeqt::Target& settings, QWidget* parent)
    : QDialog(parent)
    , m_draft(settings)
    , m_categories(new QListWidget)
    , m_panel(new Inspector)
    , m_status(new QLabel)
{
    const int unit = fontMetrics().height();
    setWindowTitle(tr("Settings"));
    resize(44 * unit, 36 * unit);
    m_categories->setFixedWidth(9 * unit);
    m_status->setTextFormat(Qt::PlainText);
    m_status->setWordWrap(true);

    auto* grid = new QGridLayout(this);
    grid->addWidget(m_categories, 0, 0);
    grid->addWidget(m_panel, 0, 1);
    grid->addWidget(m_status, 1, 0, 1, 2);
    grid->addWidget(newButtons(), 2, 0, 1, 2);

    m_panel->setBars(Inspector::SearchBar);
    m_panel->setTargets({m_draft.target()});
    connect(m_panel, &Inspector::propertyChanged, this, [this] { showState(); });
    listCategories();
    showState(m_draft.status());
}

SettingsDialog::~SettingsDialog()
{
    // Text that is being typed is committed now, while this is still a SettingsDialog.
    m_panel->clear();
}

QDialogButtonBox* SettingsDialog::newButtons()
{
    // Apply and Revert are never disabled, since text that is being typed is not a change yet.
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &SettingsDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &SettingsDialog::reject);
    connect(buttons->addButton(QDialogButtonBox::Apply), &QPushButton::clicked, this,
            &SettingsDialog::apply);
    connect(buttons->addButton(tr("Revert"), QDialogButtonBox::ResetRole), &QPushButton::clicked,
            this, [this] { showState(m_draft.revert()); });
    return buttons;
}

void SettingsDialog::listCategories()
{
    const auto add = [this](const QString& label, const QStringList& filter) {
        auto* item = new QListWidgetItem(label, m_categories);
        item->setData(filterRole, filter);
        item->setSizeHint(QSize(0, 2 * fontMetrics().height()));
    };
    add(tr("All"), {});
    for (const QString& category : m_panel->categories()) {
        if (!category.contains(u'|'))
            add(category, {category});
    }
    m_categories->setCurrentRow(0);
    connect(m_categories, &QListWidget::currentRowChanged, this, [this](int row) {
        if (const QListWidgetItem* item = m_categories->item(row))
            m_panel->setCategoryFilter(item->data(filterRole).toStringList());
    });
}

void SettingsDialog::showState(const inspeqt::Result& outcome)
{
    const inspeqt::Type* type = m_panel->handle("").type();
    for (int row = 1; type && row < m_categories->count(); ++row) {
        QListWidgetItem* item = m_categories->item(row);
        QFont marked = font();
        for (const inspeqt::Property& property : type->propertiesIn(item->text().toStdString())) {
            if (m_draft.isChanged(property.name()))
                marked.setBold(true);
        }
        item->setFont(marked);
    }

    if (!outcome)
        m_status->setText(QString::fromStdString(outcome.message()));
    else if (m_draft.isChanged())
        m_status->setText(tr("The marked settings are not applied yet."));
    else
        m_status->clear();
}

void SettingsDialog::pull()
{
    showState(m_draft.pull());
}

bool SettingsDialog::apply()
{
    inspeqt::UndoRecord record;
    const inspeqt::Result outcome = m_draft.apply(&record);
    if (!record.isObsolete())
        Q_EMIT applied(record);
    showState(outcome);
    if (!outcome && !m_panel->showProperty(outcome.path())) {
        m_categories->setCurrentRow(0);
        m_panel->showProperty(outcome.path());
    }
    return static_cast<bool>(outcome);
}

void SettingsDialog::accept()
{
    if (apply())
        QDialog::accept();
}

void SettingsDialog::reject()
{
    showState(m_draft.revert());
    QDialog::reject();
}

} // namespace desk
