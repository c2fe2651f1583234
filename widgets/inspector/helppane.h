#pragma once

#include <QWidget>

class QLabel;
class QScrollArea;

namespace inspeqt::detail {

/// The pane under the rows that describes the current one. Its height does not follow its text, so
/// that the rows stay where they are.
class HelpPane final : public QWidget
{
public:
    explicit HelpPane(QWidget& parent);

    /// Rich text, as for a tooltip. If it is empty, the pane says what it is for.
    void setText(const QString& text);
    QSize sizeHint() const override;

protected:
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QScrollArea* m_area;
    QLabel* m_label;
};

} // namespace inspeqt::detail
