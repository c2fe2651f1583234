#include "widgetspy.h"

#include <QApplication>
#include <QBoxLayout>
#include <QMouseEvent>
#include <QRubberBand>
#include <QToolBar>

namespace {

/// The widget under the mouse, disabled or not. A part that Qt made, such as the line edit in a
/// spin box, stands for the whole.
QWidget& widgetUnder(QWidget& window, const QMouseEvent& event)
{
    QWidget* widget = window.childAt(window.mapFromGlobal(event.globalPosition().toPoint()));
    while (widget && widget != &window && widget->objectName().startsWith(u"qt_"))
        widget = widget->parentWidget();
    return widget ? *widget : window;
}

} // namespace

WidgetSpy::WidgetSpy(QWidget* parent)
    : QWidget(parent, Qt::Window)
    , m_panel(new inspeqt::Inspector(this))
{
    setWindowTitle(tr("Widget Spy"));
    resize(QSize(36, 48) * fontMetrics().height());
    // Most of a widget's properties, such as its geometry, have no NOTIFY signal.
    m_panel->setPollInterval(100);

    auto* tools = new QToolBar(this);
    m_pick = tools->addAction(tr("Pick"));
    m_pick->setCheckable(true);
    m_pick->setToolTip(tr("Click a widget in another window. Hold Shift to pick several."));
    connect(m_pick, &QAction::toggled, this, &WidgetSpy::setPicking);
    tools->addAction(tr("Parent"), this, &WidgetSpy::selectParent);
    tools->addAction(tr("Unfold All"), m_panel, &inspeqt::Inspector::expandAll);
    tools->addSeparator();
    QAction* undo = m_panel->undoStack()->createUndoAction(this);
    QAction* redo = m_panel->undoStack()->createRedoAction(this);
    undo->setIconText(tr("Undo"));
    redo->setIconText(tr("Redo"));
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcut(QKeySequence::Redo);
    tools->addActions({undo, redo});

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(tools);
    column->addWidget(m_panel);
}

WidgetSpy::~WidgetSpy()
{
    setPicking(false);
}

void WidgetSpy::select(const QWidgetList& widgets)
{
    std::vector<inspeqt::Target> targets;
    for (QWidget* widget : widgets)
        targets.push_back(inspeqt::Target::borrow(*widget));
    m_panel->setTargets(std::move(targets));
}

QWidgetList WidgetSpy::selection() const
{
    QWidgetList widgets;
    for (const inspeqt::Target& target : m_panel->targets()) {
        // A widget that has been deleted leaves a target with no object.
        if (auto* widget = qobject_cast<QWidget*>(target.object().as<QObject>()))
            widgets += widget;
    }
    return widgets;
}

void WidgetSpy::setPicking(bool isPicking)
{
    if (isPicking) {
        QCoreApplication::instance()->installEventFilter(this);
    } else {
        QCoreApplication::instance()->removeEventFilter(this);
        highlight(nullptr);
    }
}

bool WidgetSpy::eventFilter(QObject* watched, QEvent* event)
{
    auto* receiver = qobject_cast<QWidget*>(watched);
    if (!receiver)
        return false;
    if (event->type() == QEvent::KeyPress
        && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        m_pick->setChecked(false);
        return true;
    }
    if (event->type() == QEvent::Leave && receiver->isWindow())
        highlight(nullptr);

    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (!mouse)
        return false;
    for (const QWidget* each = receiver; each; each = each->parentWidget()) {
        if (each == this)
            return false;
    }
    // The widget gets no part of the click, so picking a button does not press it.
    QWidget& widget = widgetUnder(*receiver->window(), *mouse);
    if (event->type() == QEvent::MouseButtonRelease)
        pick(widget, mouse->modifiers());
    else
        highlight(&widget);
    return true;
}

void WidgetSpy::hideEvent(QHideEvent*)
{
    m_pick->setChecked(false);
}

void WidgetSpy::highlight(QWidget* widget)
{
    QWidget* window = widget ? widget->window() : nullptr;
    if (m_highlight && m_highlight->parentWidget() != window)
        delete m_highlight;
    if (!window)
        return;
    if (!m_highlight)
        m_highlight = new QRubberBand(QRubberBand::Rectangle, window);
    m_highlight->setGeometry({widget->mapTo(window, QPoint()), widget->size()});
    m_highlight->show();
}

void WidgetSpy::pick(QWidget& widget, Qt::KeyboardModifiers modifiers)
{
    const bool adds = modifiers.testFlag(Qt::ShiftModifier);
    QWidgetList widgets = adds ? selection() : QWidgetList();
    if (!widgets.removeOne(&widget))
        widgets += &widget;
    select(widgets);
    m_pick->setChecked(adds);
}

void WidgetSpy::selectParent()
{
    const QWidget* first = selection().value(0);
    if (first && first->parentWidget())
        select({first->parentWidget()});
}
