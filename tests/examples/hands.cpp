#include "hands.h"

#include <QAbstractButton>
#include <QMessageBox>
#include <QRegularExpression>

Hands::Hands(QWidget& window)
    : m_window(window)
{
    QTest::failOnWarning(QRegularExpression(u"^(?!This plugin does not support)"_s));
    window.setLocale(QLocale::c());
    window.show();
    window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window));
}

QModelIndex Hands::row(std::string_view path) const
{
    QCoreApplication::processEvents();
    return panel().showProperty(path) ? view().currentIndex().siblingAtColumn(1) : QModelIndex();
}

QString Hands::text(std::string_view path) const
{
    return row(path).data().toString();
}

QPoint Hands::valuePoint(std::string_view path) const
{
    const int unit = view().fontMetrics().height();
    return view().visualRect(row(path)).topLeft() + QPoint(unit, unit);
}

QPoint Hands::resetPoint(std::string_view path) const
{
    const int unit = view().fontMetrics().height();
    return view().visualRect(row(path)).topRight() + QPoint(-unit, unit);
}

QStringList Hands::paths(const QModelIndex& parent) const
{
    if (!QTest::qWaitFor([this] { return !panel().isSearching(); }))
        return {u"the search does not end"_s};
    QStringList found;
    for (int i = 0; i < panel().model()->rowCount(parent); ++i) {
        const QModelIndex index = panel().model()->index(i, 0, parent);
        found += index.data(inspeqt::Inspector::PathRole).toString();
        found += paths(index);
    }
    found.removeAll(QString());
    return found;
}

void Hands::type(std::string_view path, const QString& text) const
{
    QCoreApplication::processEvents();
    QVERIFY2(panel().editProperty(path), std::string(path).c_str());
    Bench::type(text);
}

void Hands::enter(std::string_view path, const QString& text) const
{
    type(path, text);
    Bench::key(Qt::Key_Return);
}

void Hands::click(const QPoint& point) const
{
    QTest::mouseClick(view().viewport(), Qt::LeftButton, {}, point);
    QCoreApplication::processEvents();
}

void Hands::clickButton(const QString& text) const
{
    for (QAbstractButton* button : m_window.findChildren<QAbstractButton*>()) {
        if (button->isVisible() && button->text().remove(u'&') == text) {
            const QPoint middle = button->mapTo(&m_window, button->rect().center());
            QTest::mouseClick(m_window.windowHandle(), Qt::LeftButton, {}, middle);
            QCoreApplication::processEvents();
            return;
        }
    }
    QFAIL(qPrintable(u"There is no button "_s + text));
}

QPoint Hands::drag(QWidget* widget, const QPoint& start, const QPoint& distance)
{
    QTest::mousePress(widget, Qt::LeftButton, {}, start);
    for (int step = 1; step <= 8; ++step) {
        QTest::mouseMove(widget, start + distance * step / 8);
        QCoreApplication::processEvents();
    }
    return start + distance;
}

QString Hands::takeMessage()
{
    auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
    if (!box)
        return {};
    QString message = box->text();
    QTest::keyClick(box, Qt::Key_Return);
    return message;
}
