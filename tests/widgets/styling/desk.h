#pragma once

#include "support/bench.h"
#include "widgets/styling/subjects.h"

#include <inspeqt/tableeditor.h>

#include <QApplication>
#include <QHBoxLayout>
#include <QMainWindow>
#include <QTableView>

#include <cmath>
#include <map>

namespace styling {

/// A host's main window, with a panel that shows every kind of line, and a grid beside it.
struct Desk
{
    Desk()
    {
        QTest::failOnWarning(QRegularExpression(u"^(?!This plugin does not support)"_s));
        window.setCentralWidget(new QWidget);
        auto* layout = new QHBoxLayout(window.centralWidget());
        layout->addWidget(panel, 1);
        layout->addWidget(table, 1);
        panel->setObject(&lamp);
        panel->setTitle(u"Hall"_s);
        panel->setHelpPaneShown(true);
        panel->setDiagnostics({{inspeqt::Diagnostic::Error, "", u"Not wired"_s},
                               {inspeqt::Diagnostic::Error, "isBaked", u"Cannot be baked"_s},
                               {inspeqt::Diagnostic::Warning, "samples", u"Too few"_s},
                               {inspeqt::Diagnostic::Note, "serial", u"From the maker"_s}});
        table->setTable(&room, "lamps");
        window.resize(780, 760);
    }
    ~Desk() { qApp->setStyleSheet({}); }

    void show()
    {
        window.show();
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window));
        settle();
    }
    static void settle()
    {
        for (int pass = 0; pass < 4; ++pass)
            QCoreApplication::processEvents();
    }

    QTreeView& view() const { return *panel->findChild<QTreeView*>(); }
    QTableView& grid() const { return *table->findChild<QTableView*>(); }
    /// In the viewport. Column 0 has the label, and 1 the value.
    QRect cell(std::string_view path, int column) const
    {
        panel->showProperty(path);
        settle();
        return view().visualRect(view().currentIndex().siblingAtColumn(column));
    }

    Lamp lamp;
    Room room;
    QMainWindow window;
    inspeqt::Inspector* panel = new inspeqt::Inspector;
    inspeqt::TableEditor* table = new inspeqt::TableEditor;
};

/// What the user sees of a widget, with all that is behind and over it.
inline QImage pixelsOf(const QWidget& widget, QRect rect = {})
{
    if (rect.isNull())
        rect = widget.rect();
    QWidget* window = widget.window();
    return window->grab(rect.translated(widget.mapTo(window, QPoint()))).toImage();
}

inline std::map<QRgb, int> histogramOf(const QImage& image)
{
    std::map<QRgb, int> counts;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            ++counts[image.pixel(x, y)];
    }
    return counts;
}

/// The commonest colour.
inline QColor groundOf(const QImage& image)
{
    const std::map<QRgb, int> counts = histogramOf(image);
    const auto most = std::ranges::max_element(counts, {}, &std::pair<const QRgb, int>::second);
    return most == counts.end() ? QColor() : QColor(most->first);
}

/// The best ratio of contrast, as WCAG defines it, between the ground and any other pixel.
inline double contrastIn(const QImage& image)
{
    const auto brightness = [](const QColor& color) {
        const auto linear = [](double channel) {
            return channel <= 0.04045 ? channel / 12.92 : std::pow((channel + 0.055) / 1.055, 2.4);
        };
        return 0.05 + 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF())
            + 0.0722 * linear(color.blueF());
    };
    const double ground = brightness(groundOf(image));
    double best = 1;
    for (const auto& [color, count] : histogramOf(image))
        best = std::max({best, brightness(color) / ground, ground / brightness(color)});
    return best;
}

/// Keeps a picture to look at, if INSPEQT_GRABS names a folder.
inline void keepGrab(QWidget& widget, const QString& name)
{
    if (const QString folder = qEnvironmentVariable("INSPEQT_GRABS"); !folder.isEmpty())
        widget.grab().save(
            u"%1/%2 %3.png"_s.arg(folder, QLatin1String(QTest::currentDataTag()), name));
}

} // namespace styling

#define IQ_VERIFY_LEGIBLE(image)                                                                   \
    do {                                                                                           \
        const double ratio = styling::contrastIn(image);                                           \
        QVERIFY2(ratio >= 3,                                                                       \
                 qPrintable(u"contrast %1 in %2"_s.arg(ratio).arg(QLatin1String(#image))));        \
    } while (false)
