#pragma once

#include <QFrame>

#include <functional>
#include <vector>

class QLabel;

namespace app {

/// A strip that tells or asks something without taking the keyboard from the user's work.
class NoticeBar : public QFrame
{
    Q_OBJECT

public:
    struct Choice
    {
        QString label;
        /// Runs after the bar is hidden. May be empty.
        std::function<void()> act = {};
    };

    /// Hidden at first.
    explicit NoticeBar(const QString& name);

    /// Shows this text in place of any other, with a button for each choice.
    void post(const QString& text, const std::vector<Choice>& choices = {{tr("&Dismiss"), {}}});
    /// Empty while it is hidden.
    QString text() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* m_label;
    QLayout* m_buttons;
};

} // namespace app
