#include "reflection/qt/annotated.h"
#include "reflection/qt/editing.h"

#include <inspeqt/json.h>

#include <QLabel>
#include <QTimeZone>

using namespace inspeqt;
using Qt::StringLiterals::operator""_s;

class ValueTypeTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void init() { QTest::failOnWarning(QRegularExpression(u"."_s)); }

    void textIsReadShownSavedAndUndone_data()
    {
        QTest::addColumn<QByteArray>("text");
        const std::pair<const char*, const char*> rows[] = {
            {"string", "Grüße"},
            {"bytes", "\xff\x01"},
            {"character", "é"},
            {"url", "https://example.org/a b?q=1%262"},
            {"uuid", "67c8770b-44f1-410a-ab9a-f9b5446f13ee"},
            {"color", "(red=0,green=0,blue=0,alpha=255,isValid=true)"},
            {"brush.style", "CrossPattern"},
            {"font.pointSize", "31"},
            {"font.pointSizeF", "10.5"},
            {"font.pixelSize", "17"},
            {"font.bold", "true"},
            {"font.style", "StyleOblique"},
            {"point", "(x=1,y=-2)"},
            {"pointF", "(x=0.1,y=2)"},
            {"size", "(width=3,height=4)"},
            {"sizeF.height", "0.25"},
            {"rect", "(x=1,y=2,width=3,height=4)"},
            {"rectF", "(x=0.1,y=0.2,width=0.3,height=0.4)"},
            {"margins", "(left=1,top=2,right=3,bottom=4)"},
            {"vector2", "(x=1,y=2)"},
            {"vector3", "(x=1,y=2,z=0.1)"},
            {"vector4.w", "4"},
            {"quaternion", "(scalar=0,x=1,y=0,z=0)"},
            {"date", "-0044-03-15"},
            {"time", "13:05:59.250"},
            {"moment", "2024-10-27T02:30:00+01:00[Europe/Berlin]"},
            {"keys", "Ctrl+K, Ctrl+,"},
            {"locale.name", "de_CH"},
            {"policy.horizontalPolicy", "Expanding"},
            {"cursor", "(shape=IBeamCursor)"},
            {"palette.window.color.red", "12"},
            {"palette.disabled.text.color.blue", "13"},
            {"alignment", "AlignRight|AlignTop"},
            {"pen", "DotLine"},
            {"variant", "QSize(width=1,height=2)"},
            {"colors", "((red=1,green=2,blue=3,alpha=4,isValid=true))"},
            {"holidays", "((\"new year\",\"2025-01-01\"))"},
            {"dates", "(\"2024-01-01\",\"2025-01-01\")"},
            {"nozzle", "(bore=9)"},
        };
        for (const auto& [path, text] : rows)
            QTest::newRow(path) << QByteArray(text);
    }

    void textIsReadShownSavedAndUndone()
    {
        QFETCH(const QByteArray, text);
        const char* path = QTest::currentDataTag();
        Values values;
        const std::string before = toJson(values);
        Editing editing(values);
        IQ_VERIFY_OK(editing[path].setText(text.toStdString()));
        IQ_COMPARE_TEXT(editing[path].text(), text.toStdString());

        Values loaded;
        const Result load = fromJson(toJson(values), loaded);
        QVERIFY2(load, load.message().c_str());
        QVERIFY2(load.warnings().empty(),
                 load.warnings().empty() ? "" : load.warnings()[0].c_str());
        IQ_COMPARE_TEXT(Editing(loaded)[path].text(), text.toStdString());

        QCOMPARE(editing.records.size(), 1U);
        IQ_VERIFY_OK(editing.undoAll());
        IQ_COMPARE_TEXT(toJson(values), before);
    }

    void textMeansWhatQtMeans()
    {
        Values values;
        const Editing editing(values);
        IQ_VERIFY_OK(editing[""].setText("(rect=(1,2,3,4),color=(red=255,green=128),time=\"9:05\","
                                         "moment=\"2024-02-29 13:05Z\",keys=ctrl+s)"));
        IQ_VERIFY_OK(editing["rect.x"].setValue(10));
        QCOMPARE(values.rect, QRect(10, 2, 3, 4));
        QCOMPARE(values.color, QColor(255, 128, 0));
        QCOMPARE(values.time, QTime(9, 5));
        QCOMPARE(values.moment.toSecsSinceEpoch(), 1709211900);
        QCOMPARE(values.moment.timeSpec(), Qt::UTC);
        QCOMPARE(values.keys, QKeySequence(Qt::CTRL | Qt::Key_S));
    }

    void badTextIsRefusedWithItsCause_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("cause");
        const std::array<const char*, 3> rows[] = {
            {"character", "ab", "one UTF-16 character"},
            {"url", "http://[oops", "not a URL"},
            {"uuid", "1234", "not a UUID"},
            {"date", "2023-02-29", "not a date"},
            {"time", "25:00", "not a time"},
            {"moment", "2024-01-01T10:00[Mars/Olympus]", "time zone"},
            {"keys", "Ctrl+Banana", "not a key sequence"},
            {"font.pointSize", "0", "more than 0"},
            {"font.weight", "5000", "from 1 to 1000"},
            {"locale.name", "nonsense", "not the name of a locale"},
            {"brush.style", "TexturePattern", "cannot be made"},
            {"color.exact", "zz", "not a colour"},
            {"rect", "(x=2147483647,width=9)", "range of int"},
        };
        for (const auto& [path, text, cause] : rows)
            QTest::newRow(path) << QByteArray(text) << QByteArray(cause);
    }

    void badTextIsRefusedWithItsCause()
    {
        QFETCH(const QByteArray, text);
        QFETCH(const QByteArray, cause);
        Values values;
        const Result result = Editing(values)[QTest::currentDataTag()].setText(text.toStdString());
        QVERIFY2(!result && result.cause().find(cause.toStdString()) != std::string::npos,
                 result.message().c_str());
        QVERIFY(result.path().starts_with(QTest::currentDataTag()));
        IQ_COMPARE_TEXT(toJson(values), toJson(Values()));
    }

    void aBadValueInAFileIsReportedAtItsPlace()
    {
        Values values;
        IQ_VERIFY_FAILS(fromJson("{\"string\": \"a\", \"date\": \"soon\"}", values), "date: ");
        QVERIFY(values.string.isEmpty());
    }

    void aColourKeepsItsSpecAndDepth()
    {
        for (const QColor& color :
             {QColor(), QColor::fromHsvF(0.123F, 0.5F, 0.7F), QColor::fromRgba64(1, 2, 3, 4),
              QColor::fromCmyk(1, 2, 3, 4), QColor::fromRgbF(1.5F, 0, -0.25F)}) {
            Values values;
            values.color = color;
            Values loaded;
            loaded.color = Qt::red;
            IQ_VERIFY_OK(fromJson(toJson(values), loaded));
            QCOMPARE(loaded.color, color);

            Editing editing(values);
            IQ_VERIFY_OK(editing["color.green"].setValue(200));
            QCOMPARE(values.color.green(), 200);
            IQ_VERIFY_OK(editing["color"].setValue(QColor::fromHsl(1, 2, 3)));
            QCOMPARE(values.color, QColor::fromHsl(1, 2, 3));
            IQ_VERIFY_OK(editing.undoAll());
            QCOMPARE(values.color, color);
        }
    }

    void undoLetsAWidgetFollowItsParentAgain()
    {
        QWidget parent;
        QLabel label(&parent);
        Editing editing(label);
        IQ_VERIFY_OK(editing["font.bold"].setValue(true));
        IQ_VERIFY_OK(editing["palette.windowText.color"].setValue(QColor(Qt::green)));
        IQ_VERIFY_OK(editing["locale.name"].setText("fr_FR"));
        IQ_VERIFY_OK(editing["cursor.shape"].setText("WaitCursor"));
        IQ_VERIFY_OK(editing["layoutDirection"].setText("RightToLeft"));
        QVERIFY(editing["cursor"].differsFromDefault());
        IQ_VERIFY_OK(editing.undoAll());
        QVERIFY(!editing["cursor"].differsFromDefault());

        QFont light;
        light.setWeight(QFont::Light);
        parent.setFont(light);
        parent.setPalette(QPalette(Qt::black));
        parent.setLocale(QLocale(u"de_DE"_s));
        parent.setLayoutDirection(Qt::RightToLeft);
        QCOMPARE(label.font().weight(), QFont::Light);
        QCOMPARE(label.palette().windowText(), parent.palette().windowText());
        QCOMPARE(label.locale(), parent.locale());
        QCOMPARE(label.layoutDirection(), Qt::RightToLeft);
    }

    void aChangeOfZoneAloneIsAnEdit()
    {
        Values values;
        values.moment = QDateTime(QDate(2024, 7, 1), QTime(12, 0), QTimeZone("Asia/Tokyo"));
        Editing editing(values);
        IQ_VERIFY_OK(editing["moment"].setValue(values.moment.toUTC()));
        QCOMPARE(values.moment.time(), QTime(3, 0));
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(values.moment.timeZone().id(), "Asia/Tokyo");
    }

    void aTimeZoneIsItsNameOrItsOffset()
    {
        QTimeZone zone;
        Editing editing(zone);
        IQ_COMPARE_TEXT(editing[""].text(), "");
        IQ_VERIFY_OK(editing[""].setText("Europe/Berlin"));
        QCOMPARE(zone, QTimeZone("Europe/Berlin"));
        const QDateTime now = QDateTime::currentDateTime();
        const std::pair<const char*, int> offsets[] = {
            {"Z", 0}, {"-03:30", -12'600}, {"Local", now.offsetFromUtc()}};
        for (const auto& [text, seconds] : offsets) {
            IQ_VERIFY_OK(editing[""].setText(text));
            QCOMPARE(zone.offsetFromUtc(now), seconds);
            QTimeZone copy;
            IQ_VERIFY_OK(Editing(copy)[""].setText(editing[""].text()));
            QCOMPARE(copy, zone);
        }
        IQ_VERIFY_FAILS(editing[""].setText("Mars/Olympus"), "not a time zone");
        IQ_VERIFY_FAILS(editing[""].setText("+40:00"), "not an offset");
        IQ_VERIFY_OK(editing.undoAll());
        QVERIFY(!zone.isValid());
    }

    void aKeyCombinationIsOneKey()
    {
        QKeyCombination key;
        const Editing editing(key);
        IQ_COMPARE_TEXT(editing[""].text(), "");
        IQ_VERIFY_OK(editing[""].setText("ctrl+s"));
        QCOMPARE(key, Qt::CTRL | Qt::Key_S);
        IQ_COMPARE_TEXT(editing[""].text(), "Ctrl+S");
        IQ_VERIFY_FAILS(editing[""].setText("Ctrl+K, Ctrl+C"), "not one key");
    }

    void everyLocaleGoesThroughText()
    {
        Values from;
        Values to;
        const Editing source(from);
        const Editing destination(to);
        for (const QLocale& locale : QLocale::matchingLocales(
                 QLocale::AnyLanguage, QLocale::AnyScript, QLocale::AnyTerritory)) {
            from.locale = locale;
            IQ_VERIFY_OK(destination["locale"].setText(source["locale"].text()));
            IQ_COMPARE_TEXT(destination["locale"].text(), source["locale"].text());
        }
    }

    void picturesAreAssignedAndUndoneWhole()
    {
        Values values;
        values.image = QImage(2, 3, QImage::Format_RGB32);
        const qint64 original = values.image.cacheKey();
        QPixmap pixmap(4, 4);
        pixmap.fill(Qt::red);
        Editing editing(values);
        IQ_VERIFY_OK(editing["image"].setValue(pixmap.toImage()));
        IQ_VERIFY_OK(editing["icon"].setValue(QIcon(pixmap)));
        QCOMPARE(editing["image.width"].value<int>(), 4);
        QVERIFY(!values.icon.isNull());
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(values.image.cacheKey(), original);
        QVERIFY(values.icon.isNull());
    }

    void aGradientIsUndoneAndDoesNotSpoilAFile()
    {
        Values values;
        const QBrush gradient(QLinearGradient(0, 0, 1, 1));
        QPixmap pixmap(4, 4);
        pixmap.fill(Qt::red);
        values.brush = gradient;
        values.cursor = QCursor(pixmap);
        Values loaded;
        IQ_VERIFY_OK(fromJson(toJson(values), loaded));

        Editing editing(values);
        IQ_VERIFY_OK(editing["brush.style"].setText("SolidPattern"));
        IQ_VERIFY_OK(editing["cursor.shape"].setText("WaitCursor"));
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(values.brush, gradient);
        QCOMPARE(values.cursor.pixmap().size(), pixmap.size());
    }

    void aVariantKeepsItsTypesThroughJson()
    {
        Values values;
        values.variant = QVariantMap{{u"list"_s, QVariantList{1, 2.0, u"x"_s, QVariant()}},
                                     {u"where"_s, QPoint(1, 2)}};
        Editing editing(values);
        IQ_VERIFY_OK(editing["variant[\"where\"].y"].setValue(5));
        Values loaded;
        IQ_VERIFY_OK(fromJson(toJson(values), loaded));
        QCOMPARE(loaded.variant, values.variant);
        QCOMPARE(loaded.variant.toMap()[u"where"_s], QPoint(1, 5));
        QCOMPARE(loaded.variant.toMap()[u"list"_s].toList()[1].typeId(), QMetaType::Double);
    }

    void aQPointerGoesNullWithItsObject()
    {
        Values values;
        auto boiler = std::make_unique<Boiler>();
        const Editing editing(values);
        IQ_VERIFY_OK(editing["boiler"].setValue(boiler.get()));
        IQ_VERIFY_OK(editing["boiler.lit"].setValue(true));
        QCOMPARE(boiler->property("lit"), true);
        boiler.reset();
        IQ_COMPARE_TEXT(editing["boiler"].text(), "None");
    }

    void lookingDoesNotDetach()
    {
        Values values;
        values.colors = {Qt::red};
        const Values copy = values;
        QVERIFY(!Editing(values)[""].text().empty());
        QCOMPARE(values.colors.constData(), copy.colors.constData());
        QVERIFY(values.palette.isCopyOf(copy.palette));
        QVERIFY(values.font.isCopyOf(copy.font));
    }
};

IQ_TEST_CLASS(ValueTypeTest);
#include "valuetypetest.moc"
