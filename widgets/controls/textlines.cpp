#include "controls/textlines.h"

#include <QCache>
#include <QPainter>
#include <QTextLayout>

namespace inspeqt::detail {

namespace {

// In characters. A line costs about as much memory as `lineCost` of them.
constexpr qsizetype longestDrawnLine = 2000;
constexpr qsizetype lineCost = 32;
constexpr qsizetype allLines = 48'000;

struct LineKey
{
    bool operator==(const LineKey&) const = default;
    friend std::size_t qHash(const LineKey& key, std::size_t seed) { return qHash(key.text, seed); }

    QString text;
    QFont font;
};

QString onOneLine(QString text)
{
    for (const char16_t breaker : {u'\n', u'\r', u'\t', u'\u2028'})
        text.replace(QChar(breaker), u' ');
    return text;
}

} // namespace

struct TextLines::Line
{
    Line(const QString& text, const QFont& font)
        : layout(onOneLine(text.left(longestDrawnLine)), font)
    {
        QTextOption option(Qt::AlignLeft | Qt::AlignAbsolute);
        option.setWrapMode(QTextOption::NoWrap);
        option.setFlags(QTextOption::IncludeTrailingSpaces);
        option.setTextDirection(text.isRightToLeft() ? Qt::RightToLeft : Qt::LeftToRight);
        layout.setTextOption(option);
        layout.setCacheEnabled(true);
        layout.beginLayout();
        line = layout.createLine();
        layout.endLayout();
    }

    QTextLayout layout;
    QTextLine line;
    QString elided;
    int elidedWidth = -1;
};

struct TextLines::Cache : QCache<LineKey, Line>
{
    using QCache::QCache;
};

TextLines::Line& TextLines::lineFor(const QString& text, const QFont& font) const
{
    if (!m_cache)
        m_cache = std::make_shared<Cache>(allLines);
    const LineKey key{text, font};
    Line* line = m_cache->object(key);
    if (!line) {
        line = new Line(text, font);
        m_cache->insert(key, line, lineCost + std::min(text.size(), longestDrawnLine));
    }
    return *line;
}

int TextLines::width(const QString& text, const QFont& font) const
{
    return text.isEmpty() ? 0 : qRound(lineFor(text, font).line.horizontalAdvance());
}

QString TextLines::elided(const QString& text, const QFont& font, int width) const
{
    Line& whole = lineFor(text, font);
    if (qRound(whole.line.horizontalAdvance()) <= width)
        return text;
    if (std::exchange(whole.elidedWidth, width) != width)
        whole.elided = QFontMetrics(font).elidedText(whole.layout.text(), Qt::ElideRight, width);
    return whole.elided;
}

void TextLines::draw(QPainter& painter, const QString& text, const QFont& font, const QRect& rect,
                     Qt::LayoutDirection direction) const
{
    const QTextLine line = lineFor(text, font).line;
    const qreal spareWidth = rect.width() - line.horizontalAdvance();
    const qreal spareHeight = rect.height() - line.ascent() - line.descent();
    // Letters from a font that stands in for missing ones may be taller.
    const bool overflows = spareWidth < 0 || spareHeight < 0;
    if (overflows) {
        painter.save();
        painter.setClipRect(rect, Qt::IntersectClip);
    }
    line.draw(&painter,
              rect.topLeft()
                  + QPointF(direction == Qt::RightToLeft ? spareWidth : 0, spareHeight / 2));
    if (overflows)
        painter.restore();
}

} // namespace inspeqt::detail
