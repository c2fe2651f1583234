#include "propertydialog.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

using Qt::StringLiterals::operator""_s;

namespace maps {
namespace {

Custom newProperty(const QString& name, int type, const QString& choices)
{
    Custom custom{name.trimmed(), static_cast<Custom::Type>(type)};
    for (const QString& choice : choices.split(u',')) {
        if (type == Custom::Choice && !choice.trimmed().isEmpty())
            custom.choices += choice.trimmed();
    }
    custom.choices.removeDuplicates();
    const QVariantList firstValues = {
        false, 0, 0.0, QString(), QColor(Qt::white), custom.choices.value(0), 0, QVariant()};
    custom.value = firstValues[type];
    return custom;
}

} // namespace

void askForProperty(QWidget* parent, const QString& oldName, const QStringList& taken,
                    const std::function<void(const Custom&)>& accept)
{
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(oldName.isEmpty() ? u"Add Property"_s : u"Rename Property"_s);
    auto* form = new QFormLayout(dialog);
    form->setSizeConstraint(QLayout::SetFixedSize);
    auto* name = new QLineEdit(oldName);
    auto* type = new QComboBox;
    type->addItems(u"Bool,Integer,Real,Text,Colour,Choice,Link,Group"_s.split(u','));
    auto* choices = new QLineEdit;
    choices->setPlaceholderText(u"low, middle, high"_s);
    auto* clash = new QLabel(u"That name is in use."_s);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(u"&Name:"_s, name);
    form->addRow(u"&Type:"_s, type);
    form->addRow(u"C&hoices:"_s, choices);
    form->addRow(clash);
    form->addRow(buttons);
    form->setRowVisible(type, oldName.isEmpty());

    const auto read = [=] {
        return newProperty(name->text(), type->currentIndex(), choices->text());
    };
    const auto check = [=] {
        const Custom custom = read();
        const bool isChoice = custom.type == Custom::Choice;
        const bool isTaken = taken.contains(custom.name);
        form->setRowVisible(choices, isChoice);
        form->setRowVisible(clash, isTaken && custom.name != oldName);
        buttons->button(QDialogButtonBox::Ok)
            ->setDisabled(custom.name.isEmpty() || isTaken
                          || (isChoice && custom.choices.isEmpty()));
    };
    check();
    QObject::connect(name, &QLineEdit::textChanged, dialog, check);
    QObject::connect(type, &QComboBox::currentIndexChanged, dialog, check);
    QObject::connect(choices, &QLineEdit::textChanged, dialog, check);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, dialog, [=] { accept(read()); });
    name->selectAll();
    dialog->open();
}

} // namespace maps
