// An ordinary window that knows nothing of Inspeqt, and a spy beside it.

#include "widgetspy.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDateTimeEdit>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>
#include <QSlider>
#include <QStyle>
#include <QTimer>

namespace {

QPalette darkPalette()
{
    QPalette palette(QColor(0x32353B), QColor(0x25272B));
    palette.setColor(QPalette::Base, QColor(0x1A1C1F));
    palette.setColor(QPalette::PlaceholderText, QColor(0x909DAB));
    palette.setColor(QPalette::Highlight, QColor(0x3D7FE8));
    return palette;
}

QPixmap banner()
{
    QPixmap picture(240, 80);
    QPainter painter(&picture);
    painter.fillRect(picture.rect(), QGradient(QGradient::MalibuBeach));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(Qt::white, 6));
    painter.drawEllipse(picture.rect().center(), 24, 24);
    return picture;
}

class BackupForm : public QWidget
{
public:
    BackupForm()
    {
        setWindowTitle(tr("Backup"));
        auto* picture = new QLabel;
        picture->setPixmap(banner());
        auto* kind = new QComboBox;
        kind->addItems({tr("Changed files"), tr("Everything")});
        auto* start = new QDateTimeEdit(QDateTime::currentDateTime());
        auto* dark = new QCheckBox(tr("Dark colors"));
        connect(dark, &QCheckBox::toggled, this, [light = QApplication::palette()](bool isDark) {
            QApplication::setPalette(isDark ? darkPalette() : light);
        });

        auto* progress = new QProgressBar;
        auto* timer = new QTimer(this);
        timer->setInterval(50);
        connect(timer, &QTimer::timeout, progress,
                [progress] { progress->setValue((progress->value() + 1) % 101); });
        auto* run = new QPushButton(style()->standardIcon(QStyle::SP_BrowserReload), tr("&Run"));
        run->setCheckable(true);
        connect(run, &QPushButton::toggled, timer,
                [timer](bool isOn) { isOn ? timer->start() : timer->stop(); });

        auto* form = new QFormLayout(this);
        form->addRow(picture);
        form->addRow(tr("Name"), new QLineEdit(tr("Photos")));
        form->addRow(tr("Copy"), kind);
        form->addRow(tr("Start"), start);
        form->addRow(tr("Compression"), new QSlider(Qt::Horizontal));
        form->addRow(dark);
        form->addRow(run, progress);
    }
};

} // namespace

int main(int argc, char* argv[])
{
    const QApplication application(argc, argv);
    BackupForm form;
    form.show();

    WidgetSpy spy;
    spy.select({form.findChild<QPushButton*>()});
    spy.move(form.frameGeometry().topRight() + QPoint(20, 0));
    spy.show();
    return QApplication::exec();
}
