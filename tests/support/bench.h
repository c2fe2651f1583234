#pragma once

#include "support/testsuite.h"

#include <inspeqt/inspector.h>

#include <QAbstractItemModelTester>
#include <QLineEdit>
#include <QTreeView>

using Qt::StringLiterals::operator""_s;

/// A panel in an active window, and the user's hands. A logged warning fails the test, and so does
/// a model that breaks Qt's rules.
class Bench
{
public:
    Bench();
    template <class... Objects>
    explicit Bench(Objects&... objects)
        : Bench()
    {
        select(objects...);
    }

    template <class... Objects>
    void select(Objects&... objects)
    {
        panel.setTargets({inspeqt::Target::borrow(objects)...});
        QCoreApplication::processEvents();
    }
    /// The tester lists every row, which a test of laziness cannot have.
    void dropModelTester() { m_tester.reset(); }

    QTreeView& view() const;
    QUndoStack& stack() const { return *panel.undoStack(); }

    /// Each of these first brings the row into view.
    QModelIndex row(std::string_view path);
    QString text(std::string_view path);
    QString error(std::string_view path);
    /// A point `share` of the way across the value's column, short of the reset arrow.
    QPoint valuePoint(std::string_view path, double share = 0.5);
    QPoint labelPoint(std::string_view path);
    /// The last button in the cell, and the reset arrow after it.
    QPoint buttonPoint(std::string_view path);
    QPoint resetPoint(std::string_view path);

    /// The labels of the rows under `parent`, and of all rows that are unfolded into view.
    QStringList labels(const QModelIndex& parent = {}) const;
    QStringList shownLabels() const;

    void click(const QPoint& point) const;
    void press(const QPoint& point) const;
    void moveTo(const QPoint& point, Qt::KeyboardModifiers modifiers = {}) const;
    void release(const QPoint& point) const;
    /// Presses, and moves in `steps`; returns where the mouse then is, its button still down.
    QPoint dragFrom(const QPoint& start, const QPoint& distance, int steps = 10,
                    Qt::KeyboardModifiers modifiers = {}) const;

    /// These go to whichever widget has the focus.
    static void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    static void type(const QString& text);
    /// Opens the editor, types and presses Enter.
    void enter(std::string_view path, const QString& text);
    /// Null unless a line edit has the focus.
    static QLineEdit* field();

    /// The lines of the open list.
    static QStringList choices();
    static Qt::CheckState choiceState(const QString& label);
    static void clickChoice(const QString& label);
    /// Opens the current row's menu and picks an item. False if it is absent or disabled.
    bool pickFromMenu(const QString& item) const;

    inspeqt::Inspector panel;

private:
    std::unique_ptr<QAbstractItemModelTester> m_tester;
};
