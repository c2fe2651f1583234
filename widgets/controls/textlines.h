#pragma once

#include <QFont>

#include <memory>

class QPainter;

namespace inspeqt::detail {

/// Measures and draws single lines of text. Shaping a text costs several times as much as drawing
/// it, so the shapes of the latest ones are kept.
class TextLines
{
public:
    int width(const QString& text, const QFont& font) const;
    /// The text itself where it fits.
    QString elided(const QString& text, const QFont& font, int width) const;
    /// In the painter's pen, at the leading edge of `rect` for a layout in this direction. The text
    /// runs in its own: "-1, 2" stays so.
    void draw(QPainter& painter, const QString& text, const QFont& font, const QRect& rect,
              Qt::LayoutDirection direction) const;

private:
    struct Line;
    struct Cache;

    /// It is good until the next call.
    Line& lineFor(const QString& text, const QFont& font) const;

    mutable std::shared_ptr<Cache> m_cache;
};

} // namespace inspeqt::detail
