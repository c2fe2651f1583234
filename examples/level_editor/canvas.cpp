#include "canvas.h"

#include <QApplication>
#include <QGraphicsPathItem>
#include <QMouseEvent>
#include <QScopedValueRollback>

#include <cmath>

namespace level {

namespace {

constexpr double gridStep = 0.25;

QPointF pointOf(glm::vec2 vector)
{
    return {vector.x, vector.y};
}

glm::vec2 snapped(QPointF point)
{
    return {std::round(point.x() / gridStep) * gridStep,
            std::round(point.y() / gridStep) * gridStep};
}

QColor colorOf(const glm::vec3& rgb, double alpha)
{
    const auto share = [](double value) { return qBound(0.0F, static_cast<float>(value), 1.0F); };
    return QColor::fromRgbF(share(rgb.x), share(rgb.y), share(rgb.z), share(alpha));
}

/// As wide at any zoom.
QPen screenPen(const QColor& color, double width, Qt::PenStyle style = Qt::SolidLine)
{
    QPen pen(color, width, style);
    pen.setCosmetic(true);
    return pen;
}

QPainterPath outlineOf(const Shape& shape)
{
    const QRectF box(pointOf(shape.size) / -2, pointOf(shape.size) / 2);
    QPainterPath path;
    switch (shape.outline) {
    case Outline::Box:
        path.addRect(box);
        break;
    case Outline::Ellipse:
        path.addEllipse(box);
        break;
    case Outline::Arrow:
        path.addPolygon(
            QList<QPointF>{box.topLeft(), {box.right(), 0}, box.bottomLeft(), {box.left() / 2, 0}});
        path.closeSubpath();
        break;
    }
    return path;
}

/// Qt's own mark of selection, a dashed box, is left to Canvas::drawForeground().
class EntityItem : public QGraphicsPathItem
{
public:
    EntityItem()
    {
        setFlag(ItemIsSelectable);
        setPen(Qt::NoPen);
    }

    void paint(QPainter* painter, const QStyleOptionGraphicsItem*, QWidget*) override
    {
        painter->fillPath(path(), brush());
        painter->strokePath(path(), screenPen(QColor(0, 0, 0, 90), 1));
    }
};

void showEntity(QGraphicsPathItem& item, const World& world, EntityId id)
{
    // An entity with no shape still needs something to take hold of.
    static const Shape marker{Outline::Ellipse, {0.4, 0.4}, {1, 1, 1, 0.35}, 6};
    const Shape* own = world.find<Shape>(id);
    const Shape& shape = own ? *own : marker;
    item.setPath(outlineOf(shape));
    item.setBrush(colorOf({shape.color.r, shape.color.g, shape.color.b}, shape.color.a));
    item.setZValue(shape.layer);

    const Transform& transform = *world.find<Transform>(id);
    const glm::mat2& basis = transform.basis;
    item.setPos(pointOf(transform.position));
    item.setTransform(QTransform(basis[0].x, basis[0].y, basis[1].x, basis[1].y, 0, 0)
                      * QTransform().rotate(transform.rotation));
}

void drawLight(QPainter& painter, QPointF at, const Light& light)
{
    QRadialGradient glow(at, light.radius);
    glow.setColorAt(0, colorOf(light.color, light.brightness));
    glow.setColorAt(0.5, colorOf(light.color, light.brightness / 3));
    glow.setColorAt(1, colorOf(light.color, 0));
    QPainterPath disc;
    disc.addEllipse(at, light.radius, light.radius);
    painter.setCompositionMode(QPainter::CompositionMode_Screen);
    painter.fillPath(disc, glow);
    painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
}

void drawPatrol(QPainter& painter, QPointF start, const Patrol& patrol)
{
    const QColor color(255, 140, 130);
    QPainterPath route(start);
    QPainterPath stops;
    for (const glm::vec2 waypoint : patrol.waypoints) {
        route.lineTo(start + pointOf(waypoint));
        stops.addEllipse(start + pointOf(waypoint), 0.1, 0.1);
    }
    if (patrol.loops)
        route.closeSubpath();
    painter.strokePath(route, screenPen(color, 1.5, Qt::DashLine));
    painter.fillPath(stops, color);
}

} // namespace

Canvas::Canvas(Document& document, QWidget* parent)
    : QGraphicsView(parent)
    , m_document(document)
{
    setScene(new QGraphicsScene(-110, -110, 220, 220, this));
    setFrameShape(NoFrame);
    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(FullViewportUpdate);
    setDragMode(RubberBandDrag);
    setTransformationAnchor(AnchorUnderMouse);
    setResizeAnchor(AnchorViewCenter);
    setTransform(QTransform::fromScale(32, 32));

    connect(&document, &Document::changed, this, &Canvas::showDocument);
    connect(&document, &Document::selectionChanged, this, &Canvas::showDocument);
    connect(&document, &Document::aboutToChange, this, [this] {
        if (m_isDragging)
            m_grip.reset();
    });
    connect(scene(), &QGraphicsScene::selectionChanged, this, &Canvas::selectInDocument);
    showDocument();
}

Canvas::~Canvas()
{
    // The scene tells of its selection again as it deletes its items.
    scene()->disconnect(this);
}

glm::vec2 Canvas::center() const
{
    return snapped(mapToScene(viewport()->rect().center()));
}

void Canvas::showDocument()
{
    const QScopedValueRollback showing(m_isShowing, true);
    const World& world = m_document.world();
    std::erase_if(m_items, [&world](const auto& entry) {
        const bool isGone = !world.entities().contains(entry.first);
        if (isGone)
            delete entry.second;
        return isGone;
    });
    for (const EntityId id : world.entities()) {
        QGraphicsPathItem*& item = m_items[id];
        if (!item) {
            item = new EntityItem;
            scene()->addItem(item);
        }
        showEntity(*item, world, id);
        item->setSelected(m_document.selection().contains(id));
    }
    viewport()->update();
}

void Canvas::selectInDocument()
{
    if (m_isShowing)
        return;
    Entities selected;
    for (const auto& [id, item] : m_items) {
        if (item->isSelected())
            selected.insert(id);
    }
    m_document.select(std::move(selected));
}

void Canvas::drawBackground(QPainter* painter, const QRectF& area)
{
    painter->fillRect(area, QColor(28, 42, 40));
    painter->setPen(screenPen(QColor(255, 255, 255, 14), 1));
    const QRect metres = area.toAlignedRect();
    for (int x = metres.left(); x <= metres.right(); ++x)
        painter->drawLine(QLineF(x, area.top(), x, area.bottom()));
    for (int y = metres.top(); y <= metres.bottom(); ++y)
        painter->drawLine(QLineF(area.left(), y, area.right(), y));
}

void Canvas::drawForeground(QPainter* painter, const QRectF&)
{
    const World& world = m_document.world();
    for (const auto& [id, item] : m_items) {
        if (const Light* light = world.find<Light>(id))
            drawLight(*painter, item->pos(), *light);
    }
    for (const auto& [id, item] : m_items) {
        if (const Patrol* patrol = world.find<Patrol>(id))
            drawPatrol(*painter, item->pos(), *patrol);
        if (const auto* trigger = world.find<Trigger>(id);
            trigger && m_items.contains(trigger->target)) {
            painter->setPen(screenPen(QColor(130, 210, 255), 1.5, Qt::DotLine));
            painter->drawLine(item->pos(), m_items.at(trigger->target)->pos());
        }
        if (item->isSelected())
            painter->strokePath(item->mapToScene(item->path()), screenPen(Qt::white, 2));
    }
}

void Canvas::mousePressEvent(QMouseEvent* event)
{
    QGraphicsView::mousePressEvent(event);
    const QGraphicsItem* held = scene()->mouseGrabberItem();
    if (event->button() == Qt::LeftButton && held && held->isSelected())
        m_grip = event->pos();
}

void Canvas::mouseMoveEvent(QMouseEvent* event)
{
    QGraphicsView::mouseMoveEvent(event);
    if (!m_grip)
        return;
    const int distance = (event->pos() - *m_grip).manhattanLength();
    if (m_isDragging || distance >= QApplication::startDragDistance()) {
        m_document.previewMove(snapped(mapToScene(event->pos()) - mapToScene(*m_grip)));
        m_isDragging = true;
    }
}

void Canvas::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton) {
        m_grip.reset();
        m_isDragging = false;
        m_document.commitMove();
    }
    QGraphicsView::mouseReleaseEvent(event);
}

void Canvas::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape) {
        m_grip.reset();
        m_document.cancelMove();
    } else {
        QGraphicsView::keyPressEvent(event);
    }
}

void Canvas::wheelEvent(QWheelEvent* event)
{
    if (m_grip)
        return;
    const double zoom = transform().m11();
    const double wanted = std::clamp(zoom * std::pow(1.001, event->angleDelta().y()), 8.0, 200.0);
    scale(wanted / zoom, wanted / zoom);
}

} // namespace level
