#include "variableswindow.h"

#include <QVBoxLayout>

using namespace inspeqt;

namespace variables {

VariablesWindow::VariablesWindow()
{
    auto* right = new QWidget;
    auto* column = new QVBoxLayout(right);
    column->setContentsMargins({});
    column->addWidget(m_objectPanel, 1);
    column->addWidget(m_problems);
    m_problems->setTextFormat(Qt::PlainText);
    m_problems->setWordWrap(true);
    m_problems->setMargin(8);
    addWidget(m_blueprintPanel);
    addWidget(right);
    setWindowTitle(tr("Variables"));
    resize(900, 620);

    m_blueprintPanel->setBars(Inspector::TitleBar);
    m_blueprintPanel->setObject(&m_blueprint);
    m_blueprintPanel->showProperty("variables[0].name");
    // Types are never freed, so a drag makes one at its end, and not one for each step.
    m_blueprintPanel->setPreviewsEnabled(false);
    connect(m_blueprintPanel, &Inspector::propertyChanged, this, &VariablesWindow::remakeObject);
    connect(m_objectPanel, &Inspector::propertyChanged, this, &VariablesWindow::rememberValue);
    remakeObject();
}

VariablesWindow::~VariablesWindow()
{
    Target::forget(m_blueprint);
    Target::forget(m_object.ref());
}

void VariablesWindow::rememberValue(const Change& change)
{
    for (const Property& property : m_object.type()->properties()) {
        const PropertyHandle variable = m_objectPanel->handle("").member(property.name());
        if (!change.path().starts_with(variable.path()))
            continue;
        if (variable.differsFromDefault())
            m_edits[property.name()] = variable.text();
        else
            m_edits.erase(property.name());
    }
}

void VariablesWindow::remakeObject()
{
    const Type* type = nullptr;
    if (const Result made = makeType(m_blueprint, type); !made) {
        showProblems({QString::fromStdString(made.message())});
        return;
    }
    m_objectPanel->clear();
    m_objectPanel->undoStack()->clear();
    Target::forget(m_object.ref());
    m_object = Value(*type);

    const Target target = Target::borrow(m_object.ref());
    const PropertyHandle object = EditSession({target}).handle("");
    QStringList problems;
    for (const auto& [name, text] : m_edits) {
        if (!type->findProperty(name))
            continue;
        if (const Result carried = object.member(name).setText(text); !carried)
            problems += QString::fromStdString(carried.message());
    }
    m_objectPanel->setTargets({target});
    showProblems(problems);
}

void VariablesWindow::showProblems(const QStringList& problems)
{
    m_problems->setText(problems.join(u'\n'));
    m_problems->setVisible(!problems.isEmpty());
}

} // namespace variables
