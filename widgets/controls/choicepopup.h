#pragma once

#include "controls/theme.h"

#include <QFrame>

class QLineEdit;
class QListWidget;

namespace inspeqt::detail {

/// A list to choose from, which typing narrows.
class ChoicePopup : public QFrame
{
public:
    struct Source
    {
        /// Asked when the list opens, and again after each tick. With none it is a bare prompt.
        std::function<std::vector<CellChoice>()> choices;
        /// Runs what was chosen, and shows a failure.
        std::function<void(const std::function<Result()>&)> run;
        /// Takes text that names no choice; may be empty.
        std::function<Result(const QString&)> takeText;
        /// Called after Tab has closed the list; may be empty.
        std::function<void(bool forwards)> moveOn;
        bool isChecklist = false;
        QString prompt;
    };

    ChoicePopup(Source source, const QString& typed, const QWidget& view);

    /// Closes the list. What was typed, or reached with the arrow keys, is chosen first.
    void finish();

    QSize sizeHint() const override;

protected:
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fill();
    void narrow();
    void choose(int line);
    void submit();

    Source m_source;
    Theme m_theme;
    QLineEdit* m_search;
    QListWidget* m_list;
    std::vector<CellChoice> m_choices;
    /// For each line of the list, its place in m_choices.
    std::vector<std::size_t> m_shown;
    bool m_hasIcons = false;
    bool m_wasSteered = false;
};

} // namespace inspeqt::detail
