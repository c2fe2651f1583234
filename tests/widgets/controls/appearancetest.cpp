#include "support/bench.h"
#include "support/types/subjects.h"

#include <QAbstractButton>
#include <QAccessible>

using namespace inspeqt;
using namespace subjects;

namespace {

QPalette paletteOf(QRgb window, QRgb base, QRgb text)
{
    QPalette palette{QColor(window)};
    palette.setColor(QPalette::Window, window);
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::WindowText, text);
    palette.setColor(QPalette::Text, text);
    palette.setColor(QPalette::Highlight, QRgb(0x3b7ded));
    return palette;
}

/// From the darkest pixel to the lightest, out of 255.
int contrastIn(const QImage& image)
{
    int darkest = 255;
    int lightest = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            darkest = std::min(darkest, qGray(image.pixel(x, y)));
            lightest = std::max(lightest, qGray(image.pixel(x, y)));
        }
    }
    return lightest - darkest;
}

} // namespace

class AppearanceTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void everyKindOfRowIsLegibleAfterAChangeOfPalette()
    {
        Lamp a;
        Lamp b;
        b.size.x = 1;
        Bench bench(a, b);
        bench.enter("size.y", u"oops"_s);
        Bench::key(Qt::Key_Tab);
        bench.click(bench.labelPoint("bLit"));
        for (const QPalette& palette :
             {paletteOf(0x26282b, 0x1c1d20, 0xe4e6e9), paletteOf(0xf6f6f7, 0xffffff, 0x1d1f23)}) {
            bench.panel.setPalette(palette);
            QCoreApplication::processEvents();
            const int line = bench.view().visualRect(bench.row("power")).height();
            QList<QRect> areas = {bench.view().visualRect(bench.panel.model()->index(0, 0))};
            for (const char* path : {"size.x", "size.z", "shadowBias"}) {
                const QModelIndex row = bench.row(path);
                areas << bench.view().visualRect(row)
                      << bench.view().visualRect(row.siblingAtColumn(1)).adjusted(4, 5, -40, -5);
            }
            areas << bench.view()
                         .visualRect(bench.row("size.y").siblingAtColumn(1))
                         .adjusted(0, line, 0, 0);
            for (const QRect& area : areas)
                QVERIFY(contrastIn(bench.view().viewport()->grab(area).toImage()) > 80);
            const QImage ground = bench.view().viewport()->grab().toImage();
            QCOMPARE(ground.pixelColor(ground.rect().bottomLeft()),
                     palette.color(QPalette::Window));
        }
    }

    void heightsFollowTheFont()
    {
        Form form;
        Bench bench(form);
        QFont font = bench.panel.font();
        font.setPointSize(18);
        bench.panel.setFont(font);
        QCoreApplication::processEvents();
        const int text = QFontMetrics(font).height();
        for (const char* path : {"title", "isOn", "login"})
            QVERIFY(bench.view().visualRect(bench.row(path)).height() > text * 3 / 2);
        QVERIFY(bench.panel.editProperty("title"));
        QVERIFY(Bench::field()->height() >= text);
        QVERIFY(bench.view()
                    .visualRect(bench.row("title").siblingAtColumn(1))
                    .contains(Bench::field()->geometry()));
    }

    void nothingIsClippedAtDoubleScaleWithALargeFont()
    {
        Poster poster;
        Bench bench(poster);
        bench.panel.setFont(QFont(bench.panel.font().family(), 18));
        for (const char* path : {"title", "isOn", "ink"}) {
            const QModelIndex row = bench.row(path);
            QImage image(2 * bench.view().viewport()->size(), QImage::Format_RGB32);
            image.setDevicePixelRatio(2);
            bench.view().viewport()->render(&image);
            for (const QModelIndex& index : {row, row.siblingAtColumn(1)}) {
                const QRect rect = bench.view().visualRect(index);
                const QImage cell = image.copy(QRect(2 * rect.topLeft(), 2 * rect.size()));
                QVERIFY(contrastIn(cell) > 100);
                // No ink touches the row's upper or lower edge.
                QCOMPARE(contrastIn(cell.copy(0, 0, cell.width(), 2)), 0);
                QCOMPARE(contrastIn(cell.copy(0, cell.height() - 2, cell.width(), 2)), 0);
            }
        }
    }

    void aMatchIsHighlighted()
    {
        Lamp lamp;
        Bench bench(lamp);
        const auto label = [&] {
            return bench.view()
                .viewport()
                ->grab(bench.view().visualRect(bench.row("power")))
                .toImage();
        };
        const QImage plain = label();
        bench.panel.setSearchText(u"40"_s);
        QTRY_VERIFY(!bench.panel.isSearching());
        QCOMPARE(label(), plain);
        bench.panel.setSearchText(u"pow"_s);
        QTRY_VERIFY(!bench.panel.isSearching());
        QVERIFY(label() != plain);
    }

    void rightToLeftMirrorsTheRowsAndTheDrag()
    {
        Numbers n;
        Bench bench(n);
        bench.panel.setLayoutDirection(Qt::RightToLeft);
        QVERIFY(bench.valuePoint("level").x() < bench.labelPoint("level").x());
        bench.release(bench.dragFrom(bench.valuePoint("level"), {-40, 0}));
        QVERIFY(n.level > 80);
        bench.click(bench.labelPoint("pos"));
        Bench::key(Qt::Key_Left);
        QVERIFY(bench.panel.isExpanded("pos"));
    }

    void everythingFitsANarrowDock()
    {
        Lamp lamp;
        Bench bench(lamp);
        bench.panel.resize(240, 600);
        QCoreApplication::processEvents();
        QCOMPARE(bench.panel.width(), 240);
        for (const QAbstractButton* chip : bench.panel.findChildren<QAbstractButton*>()) {
            if (chip->isVisible())
                QVERIFY(chip->parentWidget()->rect().contains(chip->geometry()));
        }
        bench.click(bench.valuePoint("power"));
        QVERIFY(Bench::field()->width() > 60);
        QVERIFY(bench.view().viewport()->rect().contains(Bench::field()->geometry()));
    }

    void screenReadersGetNamesValuesAndStates()
    {
        Form form;
        form.isOn = true;
        Bench bench(form);
        QAccessibleTableInterface* table =
            QAccessible::queryAccessibleInterface(&bench.view())->tableInterface();
        QCOMPARE(table->cellAt(2, 0)->text(QAccessible::Name), u"Y"_s);
        QCOMPARE(table->cellAt(2, 1)->text(QAccessible::Name), u"2"_s);
        QCOMPARE(table->cellAt(2, 0)->text(QAccessible::Description),
                 u"2, number field, read-only"_s);
        QVERIFY(table->cellAt(4, 1)->state().checked);
        QVERIFY(bench.panel.editProperty("title"));
        const QAccessibleInterface* field = QAccessible::queryAccessibleInterface(Bench::field());
        QCOMPARE(field->role(), QAccessible::EditableText);
        QCOMPARE(field->text(QAccessible::Name), u"Title"_s);
    }
};

IQ_TEST_CLASS(AppearanceTest);

#include "appearancetest.moc"
