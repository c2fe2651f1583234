#pragma once

#include <inspeqt/annotations.h>

#include <QColor>
#include <QImageReader>
#include <QTimeZone>

#include <string>
#include <vector>

namespace desk {

IQ_ENUM()
enum class Style { Analog, Digital };

IQ_STRUCT()
struct City
{
    IQ_PROPERTY()
    QString name = QStringLiteral("Greenwich");

    IQ_PROPERTY(GetOptions = zones)
    std::string timeZone = "UTC";

    std::vector<std::string> zones() const
    {
        std::vector<std::string> ids;
        for (const QByteArray& id : QTimeZone::availableTimeZoneIds())
            ids.push_back(id.toStdString());
        return ids;
    }
};

IQ_STRUCT()
struct Settings
{
    static constexpr int smallestSize = 120;
    static constexpr int largestSize = 400;

    /// A double click on the clock changes this too.
    IQ_PROPERTY(Category = "Face")
    Style style = Style::Analog;

    /// The mouse wheel over the clock changes this too.
    IQ_PROPERTY(Category = "Face", Units = px, ClampMin = 120, ClampMax = 400)
    int size = 180;

    IQ_PROPERTY(Category = "Face")
    bool showSeconds = true;

    IQ_PROPERTY(Category = "Face")
    bool showWeekday = true;

    IQ_PROPERTY(Category = "Face", DisplayName = "24 Hours",
                EditCondition = "style == Style::Digital")
    bool twentyFourHours = true;

    IQ_PROPERTY(Category = "Colors", HideAlphaChannel)
    QColor dial{0x22, 0x30, 0x4A};

    IQ_PROPERTY(Category = "Colors", HideAlphaChannel)
    QColor ink{0xF2, 0xF4, 0xF8};

    IQ_PROPERTY(Category = "Colors", HideAlphaChannel)
    QColor accent{0xFF, 0x9F, 0x43};

    /// Covers the dial.
    IQ_PROPERTY(Category = "Colors", Texture, Validator = checkPicture)
    QString picture;

    /// One clock for each.
    IQ_PROPERTY(Category = "World", TitleProperty = name)
    std::vector<City> cities{{QStringLiteral("Lisbon"), "Europe/Lisbon"},
                             {QStringLiteral("Nairobi"), "Africa/Nairobi"},
                             {QStringLiteral("Tokyo"), "Asia/Tokyo"}};

    /// A clock for this computer's own time comes first.
    IQ_PROPERTY(Category = "World")
    bool showLocalTime = false;

    std::string checkPicture(const QString& path) const
    {
        QImageReader reader(path);
        return path.isEmpty() || reader.canRead() ? "" : reader.errorString().toStdString();
    }
};

} // namespace desk
