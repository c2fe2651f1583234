#include "support/bench.h"

#include <QListWidget>
#include <QMenu>
#include <QRegularExpression>

namespace {

QListWidget* openList()
{
    const QWidget* popup = QApplication::activePopupWidget();
    return popup ? popup->findChild<QListWidget*>() : nullptr;
}

QListWidgetItem* itemNamed(const QString& label)
{
    return openList() ? openList()->findItems(label, Qt::MatchExactly).value(0) : nullptr;
}

} // namespace

Bench::Bench()
    : m_tester(std::make_unique<QAbstractItemModelTester>(panel.model()))
{
    // The platform without a screen warns of what it cannot do with windows.
    QTest::failOnWarning(QRegularExpression(u"^(?!This plugin does not support)"_s));
    panel.setLocale(QLocale(QLocale::English, QLocale::UnitedStates));
    panel.resize(480, 700);
    panel.show();
    panel.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&panel));
}

QTreeView& Bench::view() const
{
    return *panel.findChild<QTreeView*>();
}

QModelIndex Bench::row(std::string_view path)
{
    return panel.showProperty(path) ? view().currentIndex().siblingAtColumn(0) : QModelIndex();
}

QString Bench::text(std::string_view path)
{
    return row(path).siblingAtColumn(1).data().toString();
}

QString Bench::error(std::string_view path)
{
    return row(path).data(inspeqt::Inspector::ErrorRole).toString();
}

QPoint Bench::valuePoint(std::string_view path, double share)
{
    const QRect cell = view().visualRect(row(path).siblingAtColumn(1));
    const int unit = view().fontMetrics().height();
    const int along = qRound(share * (cell.width() - 2 * unit));
    return {panel.isRightToLeft() ? cell.right() - along : cell.left() + along, cell.top() + unit};
}

QPoint Bench::labelPoint(std::string_view path)
{
    const QRect cell = view().visualRect(row(path));
    return {cell.center().x(), cell.top() + view().fontMetrics().height()};
}

QPoint Bench::buttonPoint(std::string_view path)
{
    return valuePoint(path, 1) - QPoint(view().fontMetrics().height() / 3, 0);
}

QPoint Bench::resetPoint(std::string_view path)
{
    return valuePoint(path, 1) + QPoint(view().fontMetrics().height(), 0);
}

QStringList Bench::labels(const QModelIndex& parent) const
{
    QStringList found;
    for (int i = 0; i < panel.model()->rowCount(parent); ++i)
        found += panel.model()->index(i, 0, parent).data().toString();
    return found;
}

QStringList Bench::shownLabels() const
{
    QStringList found;
    for (QModelIndex at = panel.model()->index(0, 0); at.isValid(); at = view().indexBelow(at))
        found += at.data().toString();
    return found;
}

void Bench::click(const QPoint& point) const
{
    QTest::mouseClick(view().viewport(), Qt::LeftButton, {}, point);
    QCoreApplication::processEvents();
}

void Bench::press(const QPoint& point) const
{
    QTest::mousePress(view().viewport(), Qt::LeftButton, {}, point);
}

void Bench::moveTo(const QPoint& point, Qt::KeyboardModifiers modifiers) const
{
    QWidget* viewport = view().viewport();
    QMouseEvent event(QEvent::MouseMove, point, viewport->mapToGlobal(point), Qt::NoButton,
                      Qt::LeftButton, modifiers);
    QCoreApplication::sendEvent(viewport, &event);
}

void Bench::release(const QPoint& point) const
{
    QTest::mouseRelease(view().viewport(), Qt::LeftButton, {}, point);
}

QPoint Bench::dragFrom(const QPoint& start, const QPoint& distance, int steps,
                       Qt::KeyboardModifiers modifiers) const
{
    press(start);
    for (int step = 1; step <= steps; ++step)
        moveTo(start + distance * step / steps, modifiers);
    return start + distance;
}

void Bench::key(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QVERIFY(QApplication::focusWidget());
    QTest::keyClick(QApplication::focusWidget(), key, modifiers);
    QCoreApplication::processEvents();
}

void Bench::type(const QString& text)
{
    for (const QChar letter : text) {
        QVERIFY(QApplication::focusWidget());
        QTest::keyClick(QApplication::focusWidget(), letter.toLatin1());
        QCoreApplication::processEvents();
    }
}

void Bench::enter(std::string_view path, const QString& text)
{
    QVERIFY2(panel.editProperty(path), std::string(path).c_str());
    type(text);
    key(Qt::Key_Return);
}

QLineEdit* Bench::field()
{
    return qobject_cast<QLineEdit*>(QApplication::focusWidget());
}

QStringList Bench::choices()
{
    QStringList found;
    for (int i = 0; openList() && i < openList()->count(); ++i)
        found += openList()->item(i)->text();
    return found;
}

Qt::CheckState Bench::choiceState(const QString& label)
{
    const QListWidgetItem* item = itemNamed(label);
    return item ? item->checkState() : Qt::Unchecked;
}

void Bench::clickChoice(const QString& label)
{
    const QListWidgetItem* item = itemNamed(label);
    QVERIFY2(item, qPrintable(choices().join(u',')));
    QListWidget* list = openList();
    list->scrollToItem(item);
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(item).center());
}

bool Bench::pickFromMenu(const QString& item) const
{
    QContextMenuEvent request(QContextMenuEvent::Keyboard, {}, {});
    QCoreApplication::sendEvent(&view(), &request);
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    if (!menu)
        return false;
    for (QAction* action : menu->actions()) {
        if (action->text().remove(u'&') == item && action->isEnabled()) {
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
            return true;
        }
    }
    menu->close();
    return false;
}
