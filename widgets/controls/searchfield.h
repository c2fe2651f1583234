#pragma once

#include <QLineEdit>

namespace inspeqt::detail {

/// The search bar. Escape empties it.
class SearchField : public QLineEdit
{
    Q_OBJECT

public:
    explicit SearchField(QWidget* parent);

    QSize sizeHint() const override;

Q_SIGNALS:
    /// Enter or Down: the user wants to go on to the rows.
    void finished();

protected:
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void fitMargins();
};

} // namespace inspeqt::detail
