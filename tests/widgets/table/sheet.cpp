#include "widgets/table/sheet.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QClipboard>
#include <QHeaderView>
#include <QLabel>
#include <QRegularExpression>

using namespace goods;
using inspeqt::TableEditor;

QString at(const char* row, const char* column)
{
    const QString path = u"[\"%1\"]"_s.arg(QString::fromUtf8(row));
    return *column ? path + u'.' + QString::fromUtf8(column) : path;
}

Sheet::Sheet()
    : tester(std::make_unique<QAbstractItemModelTester>(grid.model()))
{
    // The platform without a screen warns of what it cannot do with windows.
    QTest::failOnWarning(QRegularExpression(u"^(?!This plugin does not support)"_s));
    const Item sword{
        "Long sword",       12, 3.5, Rarity::Rare, 10, false, {0.25F, 1}, {0.7F, 0.8F, 0.9F},
        {"steel", "melee"}, 4};
    const Item bow{"Short bow",        7,        1.25, Rarity::Epic, 10, false, {},
                   {0.6F, 0.4F, 0.2F}, {"wood"}, {}};
    const Item apple{"Apple", 0, 0.1, Rarity::Common, 99, true, {}, {0.9F, 0.2F, 0.2F}, {}, {}};
    items.addRow("sword", sword);
    items.addRow("bow", bow);
    items.addRow("apple", apple);
    shop.m_stock = shop.shelf = shop.sold = shop.window = {sword, bow, apple};
    shop.accounts = {{"ann", "hunter2", 1, true, 5}, {"bob", "letmein", 2, false, 6}};

    auto* layout = new QHBoxLayout(&window);
    layout->setContentsMargins({});
    layout->addWidget(&grid, 5);
    layout->addWidget(&panel, 2);
    window.setLocale(QLocale(QLocale::English, QLocale::UnitedStates));
    window.resize(1260, 520);
    grid.setInspector(&panel);
    QVERIFY(grid.setTable(&items));
    window.show();
    window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window));
    grid.setFocus();
}

void Sheet::showShop(std::string_view path)
{
    QVERIFY(grid.setTable(&shop, path));
    QCoreApplication::processEvents();
}

QModelIndex Sheet::cell(const QString& path) const
{
    const QAbstractItemModel& model = *grid.model();
    for (int row = 0; row < model.rowCount(); ++row) {
        for (int column = 0; column < model.columnCount(); ++column) {
            if (model.index(row, column).data(TableEditor::PathRole) == path)
                return model.index(row, column);
        }
    }
    return {};
}

QString Sheet::error(const QString& path) const
{
    return cell(path).data(TableEditor::ErrorRole).toString();
}

QPoint Sheet::point(const QString& path, double share) const
{
    view().scrollTo(cell(path));
    const QRect rect = view().visualRect(cell(path));
    const int along = qRound(share * rect.width());
    return {view().isRightToLeft() ? rect.right() - along : rect.left() + along, rect.center().y()};
}

QStringList Sheet::names() const
{
    QStringList found;
    for (int row = 0; row < grid.model()->rowCount(); ++row)
        found += grid.model()->index(row, 0).data().toString();
    return found;
}

QStringList Sheet::headers() const
{
    QStringList found;
    for (int column = 0; column < grid.model()->columnCount(); ++column)
        found += grid.model()->headerData(column, Qt::Horizontal).toString();
    return found;
}

QString Sheet::status() const
{
    return grid.findChild<QLabel*>(QString(), Qt::FindDirectChildrenOnly)->text();
}

void Sheet::click(const QPoint& at, Qt::KeyboardModifiers modifiers) const
{
    QTest::mouseClick(view().viewport(), Qt::LeftButton, modifiers, at);
    QCoreApplication::processEvents();
}

void Sheet::click(const QString& path, Qt::KeyboardModifiers modifiers) const
{
    QVERIFY2(cell(path).isValid(), qPrintable(path));
    click(point(path), modifiers);
}

void Sheet::doubleClick(const QString& path) const
{
    click(path);
    QTest::mouseDClick(view().viewport(), Qt::LeftButton, {}, point(path));
    QCoreApplication::processEvents();
}

void Sheet::drag(const QPoint& from, const QPoint& to) const
{
    QWidget* viewport = view().viewport();
    QTest::mousePress(viewport, Qt::LeftButton, {}, from);
    for (int step = 1; step <= 10; ++step) {
        const QPoint now = from + (to - from) * step / 10;
        QMouseEvent event(QEvent::MouseMove, now, viewport->mapToGlobal(now), Qt::NoButton,
                          Qt::LeftButton, {});
        QCoreApplication::sendEvent(viewport, &event);
    }
}

void Sheet::release(const QPoint& at) const
{
    QTest::mouseRelease(view().viewport(), Qt::LeftButton, {}, at);
    QCoreApplication::processEvents();
}

void Sheet::select(const QString& from, const QString& to) const
{
    click(from);
    click(to, Qt::ShiftModifier);
}

void Sheet::clickHeader(const QString& label, Qt::KeyboardModifiers modifiers) const
{
    const auto column = static_cast<int>(headers().indexOf(label));
    const QRect rect = view().visualRect(grid.model()->index(0, column));
    QHeaderView* header = view().horizontalHeader();
    QTest::mouseClick(header->viewport(), Qt::LeftButton, modifiers,
                      {rect.center().x(), header->height() - 5});
}

void Sheet::clickButton(const QString& label) const
{
    for (QAbstractButton* button : grid.findChildren<QAbstractButton*>()) {
        if (button->text() == label && button->isVisible()) {
            QTest::mouseClick(button, Qt::LeftButton);
            QCoreApplication::processEvents();
            return;
        }
    }
    QFAIL(qPrintable(u"no button "_s + label));
}

QString Sheet::copy()
{
    QGuiApplication::clipboard()->clear();
    Bench::key(Qt::Key_C, Qt::ControlModifier);
    return QGuiApplication::clipboard()->text();
}

void Sheet::paste(const QString& text)
{
    QGuiApplication::clipboard()->setText(text);
    Bench::key(Qt::Key_V, Qt::ControlModifier);
}
