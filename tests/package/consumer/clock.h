#pragma once

#include <inspeqt/reflection.h>

#include <QObject>

IQ_CLASS()
class Clock : public QObject
{
    Q_OBJECT
    IQ_BODY()

    IQ_PROPERTY()
    QString m_zone;
};
