#pragma once

#include <inspeqt/annotations.h>

#include <QBrush>
#include <QCursor>
#include <QDateTime>
#include <QFont>
#include <QIcon>
#include <QKeySequence>
#include <QLocale>
#include <QPalette>
#include <QPointer>
#include <QQuaternion>
#include <QSharedPointer>
#include <QSizePolicy>
#include <QUrl>
#include <QUuid>
#include <QVariant>
#include <QVector2D>
#include <QVector4D>

IQ_CLASS()
class Boiler : public QObject
{
    Q_OBJECT
    Q_PROPERTY(int target READ target WRITE setTarget NOTIFY targetChanged)
    Q_PROPERTY(bool lit MEMBER m_lit)
    IQ_BODY()

public:
    int target() const { return m_target; }
    void setTarget(int target)
    {
        m_target = target;
        Q_EMIT targetChanged();
    }

Q_SIGNALS:
    void targetChanged();

private:
    IQ_PROPERTY(ClampMax = 90)
    int m_target = 20;
    IQ_PROPERTY()
    QString m_room;
    bool m_lit = false;
};

/// It has no Q_OBJECT of its own.
IQ_CLASS()
class GasBoiler : public Boiler
{
public:
    IQ_PROPERTY()
    double pressure = 1;
};

IQ_STRUCT()
struct Nozzle
{
    IQ_PROPERTY()
    int bore = 4;
};

IQ_STRUCT()
struct Values
{
    IQ_PROPERTY()
    QString string;
    IQ_PROPERTY()
    QByteArray bytes;
    IQ_PROPERTY()
    QChar character;
    IQ_PROPERTY()
    QUrl url;
    IQ_PROPERTY()
    QUuid uuid;
    IQ_PROPERTY()
    QColor color;
    IQ_PROPERTY()
    QBrush brush;
    IQ_PROPERTY()
    QFont font;
    IQ_PROPERTY()
    QPoint point;
    IQ_PROPERTY()
    QPointF pointF;
    IQ_PROPERTY()
    QSize size;
    IQ_PROPERTY()
    QSizeF sizeF;
    IQ_PROPERTY()
    QRect rect;
    IQ_PROPERTY()
    QRectF rectF;
    IQ_PROPERTY()
    QMargins margins;
    IQ_PROPERTY()
    QVector2D vector2;
    IQ_PROPERTY()
    QVector3D vector3;
    IQ_PROPERTY()
    QVector4D vector4;
    IQ_PROPERTY()
    QQuaternion quaternion;
    IQ_PROPERTY()
    QDate date;
    IQ_PROPERTY()
    QTime time;
    IQ_PROPERTY()
    QDateTime moment;
    IQ_PROPERTY()
    QKeySequence keys;
    IQ_PROPERTY()
    QLocale locale = QLocale::c();
    IQ_PROPERTY()
    QSizePolicy policy;
    IQ_PROPERTY()
    QCursor cursor;
    IQ_PROPERTY()
    QPalette palette;
    IQ_PROPERTY()
    QIcon icon;
    IQ_PROPERTY()
    QImage image;
    IQ_PROPERTY()
    Qt::Alignment alignment;
    IQ_PROPERTY()
    Qt::PenStyle pen = Qt::SolidLine;
    IQ_PROPERTY()
    QVariant variant;
    IQ_PROPERTY()
    QList<QColor> colors;
    IQ_PROPERTY()
    QHash<QString, QDate> holidays;
    IQ_PROPERTY()
    QSet<QDate> dates;
    IQ_PROPERTY()
    QPointer<Boiler> boiler;
    IQ_PROPERTY(Instanced)
    QSharedPointer<Nozzle> nozzle;
};
