#include "tuningwindow.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QSplitter>
#include <QTimer>
#include <QToolBar>

namespace tuning {

using inspeqt::Metadata;
using inspeqt::Target;

namespace {

Metadata clampedTo(double lowest, double highest)
{
    return Metadata({{"ClampMin", QString::number(lowest).toStdString()},
                     {"ClampMax", QString::number(highest).toStdString()}});
}

Target targetFor(Gimbal& gimbal, std::size_t index)
{
    Axis& axis = gimbal.axis(index);
    Target target = Target::borrow(axis.controller);
    target.setGuard(gimbal.mutex());
    // This runs inside the guard, so it may read the axis, and must not lock.
    target.setMetadataProvider([&axis](const inspeqt::MetadataQuery& query) {
        if (query.path == "setpoint")
            return clampedTo(-axis.mechanics.travel, axis.mechanics.travel);
        if (query.path == "torqueLimit")
            return clampedTo(0, axis.mechanics.peakTorque);
        return Metadata();
    });
    return target;
}

QString axisName(std::size_t index)
{
    return index == Gimbal::Pan ? TuningWindow::tr("Pan") : TuningWindow::tr("Tilt");
}

/// A plot of each axis, which keeps itself up to date.
QWidget* newPlots(Gimbal& gimbal)
{
    auto* plots = new QWidget;
    auto* column = new QVBoxLayout(plots);
    column->setContentsMargins({});
    column->setSpacing(1);
    auto* timer = new QTimer(plots);
    for (const std::size_t index : {Gimbal::Pan, Gimbal::Tilt}) {
        auto* plot = new Plot(axisName(index));
        column->addWidget(plot);
        timer->callOnTimeout(plot, [&gimbal, plot, index] { plot->setAxis(gimbal.copyOf(index)); });
    }
    timer->start(33);
    return plots;
}

} // namespace

TuningWindow::TuningWindow(Gimbal& gimbal)
    : m_gimbal(gimbal)
    , m_panel(new inspeqt::Inspector)
{
    const int unit = fontMetrics().height();
    setWindowTitle(tr("Gimbal Tuning"));
    resize(72 * unit, 42 * unit);
    m_panel->setPollInterval(100);

    auto* splitter = new QSplitter;
    splitter->addWidget(newPlots(gimbal));
    splitter->addWidget(m_panel);
    splitter->setStretchFactor(0, 1);
    splitter->setSizes({45 * unit, 27 * unit});
    setCentralWidget(splitter);
    addTools();
    showChosenAxes();
}

void TuningWindow::addTools()
{
    QToolBar* tools = addToolBar(tr("Tools"));
    auto* payloads = new QComboBox;
    payloads->setToolTip(tr("The payload. A longer one has less room to move."));
    payloads->addItems({tr("Action camera"), tr("Cinema camera"), tr("Long lens")});
    connect(payloads, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_gimbal.mount(static_cast<Payload>(index));
        m_panel->refresh();
    });
    tools->addWidget(payloads);
    tools->addAction(tr("Bump"), this, [this] { m_gimbal.bump(); });

    tools->addSeparator();
    for (const std::size_t index : {Gimbal::Pan, Gimbal::Tilt}) {
        QAction* choice = tools->addAction(tr("Tune %1").arg(axisName(index)), this,
                                           &TuningWindow::showChosenAxes);
        choice->setCheckable(true);
        choice->setChecked(index == Gimbal::Pan);
        m_axisChoices[index] = choice;
    }

    tools->addSeparator();
    QAction* undo = m_panel->undoStack()->createUndoAction(this);
    QAction* redo = m_panel->undoStack()->createRedoAction(this);
    undo->setIconText(tr("Undo"));
    redo->setIconText(tr("Redo"));
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts(QKeySequence::Redo);
    tools->addActions({undo, redo});
}

void TuningWindow::showChosenAxes()
{
    std::vector<Target> targets;
    QStringList names;
    for (const std::size_t index : {Gimbal::Pan, Gimbal::Tilt}) {
        if (m_axisChoices[index]->isChecked()) {
            targets.push_back(targetFor(m_gimbal, index));
            names += axisName(index);
        }
    }
    m_panel->setTargets(std::move(targets));
    m_panel->setTitle(locale().createSeparatedList(names));
}

} // namespace tuning
