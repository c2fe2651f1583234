// The value types that are one piece of text. Empty text is the null or invalid value.

#include "base/failure.h"
#include "qt/valuetypes.h"

#include <QDateTime>
#include <QKeySequence>
#include <QRegularExpression>
#include <QTimeZone>
#include <QUrl>
#include <QUuid>

namespace inspeqt::detail {
namespace {

[[noreturn]] void refuse(const QString& text, const std::string& wanted)
{
    constexpr qsizetype longest = 60;
    throw Failure(ResultKind::InvalidText,
                  '"' + text.left(longest).toStdString() + (text.size() > longest ? "..." : "")
                      + "\" is not " + wanted);
}

QString charText(const QChar& character)
{
    return character.isNull() ? QString() : QString(character);
}

QChar parseChar(const QString& text)
{
    if (text.size() != 1)
        refuse(text, "one UTF-16 character");
    return text.front();
}

QString urlText(const QUrl& url)
{
    return url.toString();
}

QUrl parseUrl(const QString& text)
{
    QUrl url(text.trimmed());
    if (!url.isValid())
        refuse(text, "a URL: " + url.errorString().section(u';', 0, 0).toStdString());
    return url;
}

QString uuidText(const QUuid& uuid)
{
    return uuid.isNull() ? QString() : uuid.toString(QUuid::WithoutBraces);
}

QUuid parseUuid(const QString& text)
{
    // Qt gives the null UUID for bad text, and ignores what follows a good one.
    const QString given = text.trimmed().toLower();
    const QUuid uuid = QUuid::fromString(given);
    if (given != uuid.toString() && given != uuid.toString(QUuid::WithoutBraces))
        refuse(text, "a UUID, such as 67c8770b-44f1-410a-ab9a-f9b5446f13ee");
    return uuid;
}

QString keysText(const QKeySequence& keys)
{
    return keys.toString(QKeySequence::PortableText);
}

QKeySequence parseKeys(const QString& text)
{
    QKeySequence keys = QKeySequence::fromString(text.trimmed(), QKeySequence::PortableText);
    for (uint i = 0; i < static_cast<uint>(keys.count()); ++i) {
        if (keys[i].key() == Qt::Key_unknown)
            refuse(text, "a key sequence, such as Ctrl+S");
    }
    return keys;
}

QString keyText(const QKeyCombination& key)
{
    return key.key() == Qt::Key_unknown ? QString() : keysText(QKeySequence(key));
}

QKeyCombination parseKey(const QString& text)
{
    const QKeySequence keys = parseKeys(text);
    if (keys.count() != 1)
        refuse(text, "one key with its modifiers, such as Ctrl+S");
    return keys[0];
}

/// Qt's own ISO format stops at the years 0 and 9999.
QString dateText(const QDate& date)
{
    if (!date.isValid())
        return {};
    return QString::asprintf("%s%04d-%02d-%02d", date.year() < 0 ? "-" : "", std::abs(date.year()),
                             date.month(), date.day());
}

QDate dateIn(const QString& text)
{
    static const QRegularExpression form(QStringLiteral("^(-?\\d{4,9})-(\\d\\d?)-(\\d\\d?)$"));
    const QRegularExpressionMatch match = form.match(text);
    return {match.captured(1).toInt(), match.captured(2).toInt(), match.captured(3).toInt()};
}

QDate parseDate(const QString& text)
{
    const QDate date = dateIn(text.trimmed());
    if (!date.isValid())
        refuse(text, "a date, such as 2024-02-29");
    return date;
}

QString timeText(const QTime& time)
{
    return time.toString(time.msec() == 0 ? Qt::ISODate : Qt::ISODateWithMs);
}

QTime timeIn(const QString& text)
{
    static const QRegularExpression form(
        QStringLiteral("^(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,3})0*)?)?$"));
    const QRegularExpressionMatch match = form.match(text);
    if (!match.hasMatch())
        return {};
    return {match.captured(1).toInt(), match.captured(2).toInt(), match.captured(3).toInt(),
            match.captured(4).leftJustified(3, u'0').toInt()};
}

QTime parseTime(const QString& text)
{
    const QTime time = timeIn(text.trimmed());
    if (!time.isValid())
        refuse(text, "a time, such as 13:05 or 13:05:59.250");
    return time;
}

QString offsetText(int secondsAhead)
{
    const int size = std::abs(secondsAhead);
    const QString seconds = size % 60 == 0 ? QString() : QString::asprintf(":%02d", size % 60);
    return QString::asprintf("%c%02d:%02d", secondsAhead < 0 ? '-' : '+', size / 3600,
                             size / 60 % 60)
        + seconds;
}

QTimeZone zoneNamed(const QString& name)
{
    QTimeZone zone(name.toUtf8());
    if (!zone.isValid())
        refuse(name, "a time zone that this system knows");
    return zone;
}

QString dateTimeText(const QDateTime& moment)
{
    if (!moment.isValid())
        return {};
    QString text = dateText(moment.date()) + u'T' + timeText(moment.time());
    if (moment.timeSpec() == Qt::LocalTime)
        return text;
    if (moment.timeSpec() == Qt::UTC)
        return text + u'Z';
    text += offsetText(moment.offsetFromUtc());
    if (moment.timeSpec() == Qt::TimeZone)
        text += u'[' + QString::fromUtf8(moment.timeZone().id()) + u']';
    return text;
}

QDateTime parseDateTime(const QString& text)
{
    static const QRegularExpression form(QStringLiteral(
        "^(?<date>[-\\d]+)(?:[T ](?<time>[\\d:.,]+)"
        "(?<offset>Z|(?<sign>[-+])(?<h>\\d\\d)(?::?(?<m>[0-5]\\d)(?::(?<s>\\d\\d))?)?)?"
        "(?:\\[(?<zone>[^\\]]+)\\])?)?$"));
    const QRegularExpressionMatch match = form.match(text.trimmed());
    const QDate date = dateIn(match.captured(u"date"));
    const QTime time = match.hasCaptured(u"time") ? timeIn(match.captured(u"time")) : QTime(0, 0);
    const QTimeZone zone =
        match.hasCaptured(u"zone") ? zoneNamed(match.captured(u"zone")) : QTimeZone();

    QDateTime moment = zone.isValid() ? QDateTime(date, time, zone) : QDateTime(date, time);
    if (match.hasCaptured(u"offset")) {
        const int offset = (match.captured(u"sign") == u'-' ? -1 : 1)
            * (match.captured(u"h").toInt() * 3600 + match.captured(u"m").toInt() * 60
               + match.captured(u"s").toInt());
        moment = QDateTime(date, time, QTimeZone::utc()).addSecs(-offset);
        moment = zone.isValid() ? moment.toTimeZone(zone) : moment.toOffsetFromUtc(offset);
    }
    if (!time.isValid() || !moment.isValid())
        refuse(text, "a date and time, such as 2024-02-29T13:05:00+01:00");
    return moment;
}

/// From Qt 6.5 a zone may also be local time, UTC or a bare offset.
QString zoneText(const QTimeZone& zone)
{
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    if (zone.timeSpec() == Qt::LocalTime)
        return QStringLiteral("Local");
    if (zone.timeSpec() == Qt::UTC)
        return QStringLiteral("Z");
    if (zone.timeSpec() == Qt::OffsetFromUTC)
        return offsetText(zone.fixedSecondsAheadOfUtc());
#endif
    return QString::fromUtf8(zone.id());
}

QTimeZone parseZone(const QString& text)
{
    static const QRegularExpression offsetForm(
        QStringLiteral("^(?:Z|([-+])(\\d\\d):([0-5]\\d)(?::([0-5]\\d))?)$"));
    const QString name = text.trimmed();
    const QRegularExpressionMatch match = offsetForm.match(name);
    if (name != u"Local" && !match.hasMatch())
        return zoneNamed(name);
    const int offset = (match.captured(1) == u'-' ? -1 : 1)
        * (match.captured(2).toInt() * 3600 + match.captured(3).toInt() * 60
           + match.captured(4).toInt());
    if (offset < QTimeZone::MinUtcOffsetSecs || offset > QTimeZone::MaxUtcOffsetSecs)
        refuse(text, "an offset that a time zone can have");
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    return match.hasMatch() ? QTimeZone::fromSecondsAheadOfUtc(offset)
                            : QTimeZone(QTimeZone::LocalTime);
#else
    return match.hasMatch() ? QTimeZone(offset) : QTimeZone::systemTimeZone();
#endif
}

/// Qt's `==` compares only the instants.
bool areSameMoment(const void* first, const void* second)
{
    const auto& a = as<QDateTime>(first);
    const auto& b = as<QDateTime>(second);
    return a == b && dateTimeText(a) == dateTimeText(b);
}

template <class T, QString (*Print)(const T&), T (*Parse)(const QString&)>
void describeText(bool (*identical)(const void*, const void*) = &areEqual<T>)
{
    static constexpr StringOps ops = {
        [](const void* value, std::string& buffer) -> std::string_view {
            return buffer = Print(as<T>(value)).toStdString();
        },
        [](void* value, std::string_view text) {
            as<T>(value) = text.empty() ? T() : Parse(TypeTraits<QString>::fromUtf8(text));
        },
    };
    makeText(valueType<T>(), ops, identical);
}

} // namespace

void describeTextTypes()
{
    static constexpr StringOps bytes = {
        [](const void* value, std::string&) {
            const auto& array = as<QByteArray>(value);
            return std::string_view(array.constData(), static_cast<std::size_t>(array.size()));
        },
        [](void* value, std::string_view text) {
            as<QByteArray>(value) = QByteArray(text.data(), static_cast<qsizetype>(text.size()));
        },
    };
    makeText(valueType<QByteArray>(), bytes, &areEqual<QByteArray>);
    describeText<QChar, charText, parseChar>();
    describeText<QUrl, urlText, parseUrl>();
    describeText<QUuid, uuidText, parseUuid>();
    describeText<QKeySequence, keysText, parseKeys>();
    describeText<QKeyCombination, keyText, parseKey>();
    describeText<QTimeZone, zoneText, parseZone>();
    describeText<QDate, dateText, parseDate>();
    describeText<QTime, timeText, parseTime>();
    describeText<QDateTime, dateTimeText, parseDateTime>(&areSameMoment);
}

} // namespace inspeqt::detail
