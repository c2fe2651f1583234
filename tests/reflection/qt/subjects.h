#pragma once

// Classes that know nothing of Inspeqt. No test may name Hinge or Joint in a call of typeOf(), so
// that they are described from Qt's data alone.

#include <QBitArray>
#include <QObject>
#include <QPointer>
#include <QSet>
#include <QVariant>

struct Hinge
{
    Q_GADGET
    Q_PROPERTY(QString label MEMBER label)
    Q_PROPERTY(double angle MEMBER angle RESET straighten)

public:
    void straighten() { angle = 180; }
    bool operator==(const Hinge&) const = default;

    QString label;
    double angle = 90;
    int serial = 0;
};

struct Joint
{
    Q_GADGET
    Q_PROPERTY(Hinge hinge MEMBER hinge)
    Q_PROPERTY(int load MEMBER load)

public:
    bool operator==(const Joint&) const = default;

    Hinge hinge;
    int load = 1;
};

struct Branch
{
    Q_GADGET
    Q_PROPERTY(QString name MEMBER name)
    Q_PROPERTY(QList<Branch> twigs READ getTwigs WRITE setTwigs)

public:
    QList<Branch> getTwigs() const { return twigs; }
    void setTwigs(const QList<Branch>& value) { twigs = value; }

    QString name;
    QList<Branch> twigs;
};

class Machine : public QObject
{
    Q_OBJECT
    Q_CLASSINFO("inspeqt:speed", "Category = Drive, ClampMin = 0, ClampMax = 100")
    Q_CLASSINFO("inspeqt:tool", "GetOptions = tools, Validator = check, OnChanged = count")
    Q_PROPERTY(int speed READ speed WRITE setSpeed RESET resetSpeed NOTIFY speedChanged)
    Q_PROPERTY(QString tool MEMBER tool)
    Q_PROPERTY(QString model READ model CONSTANT)
    Q_PROPERTY(int secret MEMBER secret DESIGNABLE false)
    Q_PROPERTY(int scratch MEMBER scratch STORED false)
    Q_PROPERTY(Mode mode MEMBER mode)
    Q_PROPERTY(Axes axes READ getAxes WRITE setAxes)
    Q_PROPERTY(Joint joint MEMBER joint)
    Q_PROPERTY(Machine* next MEMBER next)
    Q_PROPERTY(QPointer<Machine> spare MEMBER spare)
    Q_PROPERTY(QList<Hinge> hinges MEMBER hinges)
    Q_PROPERTY(std::vector<float> gains MEMBER gains)
    Q_PROPERTY(QMap<int, Hinge> byNumber MEMBER byNumber)
    Q_PROPERTY(QSet<int> codes MEMBER codes)
    Q_PROPERTY(QVariant extra MEMBER extra)
    Q_PROPERTY(QBitArray mask MEMBER mask)

public:
    enum class Mode : quint8 { Idle, Run = 200 };
    Q_ENUM(Mode)
    enum Axis { X = 1, Y = 2, Z = 4 };
    Q_DECLARE_FLAGS(Axes, Axis)
    Q_FLAG(Axes)

    int speed() const { return m_speed; }
    void setSpeed(int speed)
    {
        m_speed = speed;
        Q_EMIT speedChanged(speed);
    }
    void resetSpeed() { setSpeed(50); }
    Axes getAxes() const { return axes; }
    void setAxes(Axes value) { axes = value; }
    static QString model() { return QStringLiteral("M1"); }

    Q_INVOKABLE QStringList tools() const { return {tool, QStringLiteral("saw")}; }
    Q_INVOKABLE QString check(const QString& name) const
    {
        return name == tool + tool ? QStringLiteral("one is enough") : QString();
    }
    Q_INVOKABLE void count() { ++toolChanges; }

    QString tool = QStringLiteral("drill");
    int toolChanges = 0;
    int secret = 0;
    int scratch = 0;
    Mode mode = Mode::Idle;
    Axes axes = X;
    Joint joint;
    Machine* next = nullptr;
    QPointer<Machine> spare;
    QList<Hinge> hinges;
    std::vector<float> gains;
    QMap<int, Hinge> byNumber;
    QSet<int> codes;
    QVariant extra;
    QBitArray mask;

Q_SIGNALS:
    void speedChanged(int speed);

private:
    int m_speed = 10;
};

class Lathe : public Machine
{
    Q_OBJECT
    Q_CLASSINFO("inspeqt:speed", "ClampMax = 30")
    Q_PROPERTY(double bore MEMBER bore)
    Q_PROPERTY(int secret MEMBER secret)

public:
    double bore = 2;
};

class Press : public QObject
{
    Q_OBJECT
    Q_PROPERTY(int force MEMBER force)

public:
    int force = 1;
    int strokes = 0;
};

class Misspelt : public QObject
{
    Q_OBJECT
    Q_CLASSINFO("inspeqt:size", "ClampMin = abc")
    Q_CLASSINFO("inspeqt:sise", "ClampMin = 0")
    Q_PROPERTY(int size MEMBER size)

public:
    int size = 0;
};
