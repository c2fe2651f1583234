#pragma once

#include "support/bench.h"
#include "widgets/table/goods.h"

#include <inspeqt/datatable.h>
#include <inspeqt/tableeditor.h>

#include <QTableView>

/// A table editor beside its panel in an active window, and the user's hands. At first it shows
/// `items`. A logged warning fails the test, and so does a model that breaks Qt's rules.
class Sheet
{
public:
    Sheet();

    /// Shows one of the shop's arrays.
    void showShop(std::string_view path);
    goods::Item& item(std::string_view name) { return *items.findRow<goods::Item>(name); }
    QTableView& view() const { return *grid.findChild<QTableView*>(); }
    QUndoStack& stack() const { return *grid.undoStack(); }

    /// None of these selects the cell.
    QModelIndex cell(const QString& path) const;
    QString text(const QString& path) const { return cell(path).data().toString(); }
    QString error(const QString& path) const;
    /// A point `share` of the way across the cell, which is first scrolled into view.
    QPoint point(const QString& path, double share = 0.5) const;

    QStringList names() const;
    QStringList headers() const;
    /// What the line under the grid says.
    QString status() const;

    void click(const QPoint& at, Qt::KeyboardModifiers modifiers = {}) const;
    void click(const QString& path, Qt::KeyboardModifiers modifiers = {}) const;
    void doubleClick(const QString& path) const;
    /// Presses and moves; the button stays down until release().
    void drag(const QPoint& from, const QPoint& to) const;
    void release(const QPoint& at) const;
    /// Clicks one corner, and the other with Shift.
    void select(const QString& from, const QString& to) const;
    void clickHeader(const QString& label, Qt::KeyboardModifiers modifiers = {}) const;
    void clickButton(const QString& label) const;

    /// Ctrl+C, and what the clipboard then holds.
    static QString copy();
    static void paste(const QString& text);

    /// Sword, bow and apple.
    inspeqt::DataTable items{inspeqt::typeOf<goods::Item>()};
    /// Each array of items has the same three.
    goods::Shop shop;
    QWidget window;
    inspeqt::TableEditor grid;
    inspeqt::Inspector panel;
    std::unique_ptr<QAbstractItemModelTester> tester;
};

/// The path of a named row, or of one of its cells.
QString at(const char* row, const char* column = "");
