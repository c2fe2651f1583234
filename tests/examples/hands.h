#pragma once

#include "support/bench.h"

/// The user's hands on an example's window, and on the panel in it. The keyboard is Bench's. A
/// logged warning fails the test.
class Hands
{
public:
    /// Shows the window, and waits until it is active.
    explicit Hands(QWidget& window);

    inspeqt::Inspector& panel() const { return *m_window.findChild<inspeqt::Inspector*>(); }
    QTreeView& view() const { return *panel().findChild<QTreeView*>(); }

    /// Each of these first brings the row into view.
    QModelIndex row(std::string_view path) const;
    QString text(std::string_view path) const;
    /// In view().viewport(): the start of the value, and the reset arrow.
    QPoint valuePoint(std::string_view path) const;
    QPoint resetPoint(std::string_view path) const;
    /// The paths of all rows under `parent`, at any depth, once a search has ended.
    QStringList paths(const QModelIndex& parent = {}) const;

    /// Opens the editor and types; enter() then presses Enter.
    void type(std::string_view path, const QString& text) const;
    void enter(std::string_view path, const QString& text) const;
    void click(const QPoint& point) const;
    void clickButton(const QString& text) const;
    /// Presses and moves; returns where the mouse then is, its button still down.
    static QPoint drag(QWidget* widget, const QPoint& start, const QPoint& distance);

    /// The text of the message box that is open, which it closes.
    static QString takeMessage();

private:
    QWidget& m_window;
};
