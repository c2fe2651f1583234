#include "curveedit.h"

#include "emitter.h"

#include <QKeyEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <utility>

using inspeqt::EditPhase;

namespace {

QPointF onGrid(const QPointF& place)
{
    const auto rounded = [](double x) { return std::round(std::clamp(x, 0.0, 1.0) * 100) / 100; };
    return {rounded(place.x()), rounded(place.y())};
}

} // namespace

CurveEdit::CurveEdit(const inspeqt::EditorContext& context)
    : m_context(context)
{
    setFocusPolicy(Qt::StrongFocus);
    context.onRefresh(this, [this] { update(); });
}

QList<QPointF> CurveEdit::keys() const
{
    QList<QPointF> places;
    if (const std::optional<Curve> curve = m_context.handle().value<Curve>()) {
        for (const Key& key : curve->keys)
            places.append({key.time, key.value});
    }
    return places;
}

void CurveEdit::setKeys(const QList<QPointF>& keys, EditPhase phase)
{
    Curve curve{{}};
    for (const QPointF& place : keys)
        curve.keys.push_back({place.x(), place.y()});
    m_context.report(m_context.handle().setValue(curve, phase));
}

void CurveEdit::moveKey(const QPointF& place, EditPhase phase)
{
    QList<QPointF> all = keys();
    if (m_current >= all.size())
        return;
    QPointF& key = all[m_current] = onGrid(place);
    key.setX(std::max(key.x(), all.value(m_current - 1, key).x()));
    key.setX(std::min(key.x(), all.value(m_current + 1, key).x()));
    setKeys(all, phase);
}

QTransform CurveEdit::toPixels() const
{
    const double margin = fontMetrics().height() / 2.0;
    return {width() - 2 * margin, 0, 0, 2 * margin - height(), margin, height() - margin};
}

qsizetype CurveEdit::keyAt(const QPointF& position) const
{
    const QList<QPointF> all = keys();
    for (qsizetype i = 0; i < all.size(); ++i) {
        if (QLineF(toPixels().map(all[i]), position).length() < fontMetrics().height() / 2.0)
            return i;
    }
    return -1;
}

void CurveEdit::paintEvent(QPaintEvent*)
{
    const QColor accent = palette().color(QPalette::Highlight);
    const auto faint = [](QColor color) {
        color.setAlphaF(0.18F);
        return color;
    };
    const double radius = fontMetrics().height() / 4.0;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? accent : faint(palette().color(QPalette::Text)));
    painter.setBrush(palette().base());
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);

    const QPolygonF line = toPixels().map(QPolygonF(keys()));
    if (line.isEmpty()) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(rect(), Qt::AlignCenter,
                         m_context.handle().isMixed() ? tr("Mixed") : tr("No keys"));
        return;
    }
    const double floor = toPixels().dy();
    painter.setPen(Qt::NoPen);
    painter.setBrush(faint(accent));
    painter.drawPolygon(QPolygonF(line)
                        << QPointF(line.last().x(), floor) << QPointF(line.first().x(), floor));
    painter.setPen(QPen(accent, 1.5));
    painter.drawPolyline(line);
    for (qsizetype i = 0; i < line.size(); ++i) {
        painter.setBrush(hasFocus() && i == m_current ? accent : palette().base());
        painter.drawEllipse(line[i], radius, radius);
    }
}

void CurveEdit::mousePressEvent(QMouseEvent* event)
{
    const qsizetype key = keyAt(event->position());
    m_isDragging = key >= 0 && event->button() == Qt::LeftButton;
    m_current = key >= 0 ? key : m_current;
    update();
}

// Any number of previews and one commit make one undo step.
void CurveEdit::mouseMoveEvent(QMouseEvent* event)
{
    if (m_isDragging)
        moveKey(toPixels().inverted().map(event->position()), EditPhase::Preview);
}

void CurveEdit::mouseReleaseEvent(QMouseEvent*)
{
    if (std::exchange(m_isDragging, false))
        m_context.report(m_context.handle().commitPreview());
}

void CurveEdit::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (keyAt(event->position()) >= 0)
        return;
    const QPointF place = onGrid(toPixels().inverted().map(event->position()));
    QList<QPointF> all = keys();
    m_current = std::ranges::count_if(all, [&](const QPointF& key) { return key.x() < place.x(); });
    all.insert(m_current, place);
    setKeys(all, EditPhase::Commit);
}

void CurveEdit::keyPressEvent(QKeyEvent* event)
{
    const QList<QPointF> all = keys();
    const int key = event->key();
    const QPointF step(int(key == Qt::Key_Right) - int(key == Qt::Key_Left),
                       int(key == Qt::Key_Up) - int(key == Qt::Key_Down));
    if (key == Qt::Key_Escape && std::exchange(m_isDragging, false))
        m_context.handle().cancelPreview();
    else if (key == Qt::Key_Space && !all.isEmpty())
        m_current = (m_current + 1) % all.size();
    else if (key == Qt::Key_Delete && m_current < all.size())
        m_context.report(m_context.handle().member("keys").remove(std::size_t(m_current)));
    else if (!step.isNull())
        moveKey(all.value(m_current) + step / 100, EditPhase::Commit);
    else
        event->ignore();
    update();
}
