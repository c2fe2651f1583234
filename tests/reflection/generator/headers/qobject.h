#pragma once

#include <inspeqt/annotations.h>

#include <QObject>
#include <QString>

IQ_CLASS()
class Thermostat : public QObject
{
    Q_OBJECT
    Q_PROPERTY(int target READ target NOTIFY targetChanged)
    IQ_BODY()

public:
    IQ_ENUM()
    enum class Mode { Heat, Cool IQ_META(DisplayName = "Chill") };
    Q_ENUM(Mode)

    int target() const { return m_target; }

public Q_SLOTS:
    IQ_FUNCTION(CallInEditor)
    void boost() { Q_EMIT targetChanged(); }

Q_SIGNALS:
    void targetChanged();

private:
    IQ_PROPERTY(Getter) int m_target = 20;
    IQ_PROPERTY() QString m_room;
};
