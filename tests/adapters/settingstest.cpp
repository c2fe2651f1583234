#include "documentchecks.h"

#include <inspeqt/draft.h>
#include <inspeqt/json.h>

#include <QSettings>
#include <QTemporaryDir>

using namespace inspeqt;
using support::Session;

class EditorSettings : public QSettings
{
    Q_OBJECT
    Q_PROPERTY(int launches MEMBER launches)

public:
    using QSettings::QSettings;
    int launches = 3;
};

class SettingsTest : public QObject
{
    Q_OBJECT

    QString iniFile(const QByteArray& text)
    {
        QFile file(m_folder.filePath(u"%1.ini"_s.arg(++m_files)));
        if (!file.open(QIODevice::WriteOnly) || file.write(text) != text.size())
            qFatal("the file cannot be written");
        return file.fileName();
    }
    QString usualFile()
    {
        return iniFile("[General]\nname=Ann\nzip=007\nrecent=a.txt, b.txt\n"
                       "[window]\nwidth=800\nopacity=1\nscale=1.50\nmaximized=true\n"
                       "dock\\area=left\n");
    }
    static QByteArray contentOf(QSettings& settings)
    {
        settings.sync();
        QFile file(settings.fileName());
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    QTemporaryDir m_folder;
    int m_files = 0;

private Q_SLOTS:
    void aPanelEditsThem()
    {
        QSettings settings(usualFile(), QSettings::IniFormat);
        const QByteArray before = contentOf(settings);
        Bench bench;
        bench.panel.setObject(&settings);
        QCOMPARE(bench.text("window.dock.area"), u"left"_s);
        QCOMPARE(contentOf(settings), before);
        bench.enter("window.width", u"512*2"_s);
        bench.enter("window.opacity", u"0.5"_s);
        bench.click(bench.valuePoint("window.maximized", 0.05));
        QCOMPARE(settings.value("window/width").toInt(), 1024);
        QCOMPARE(settings.value("window/opacity").toDouble(), 0.5);
        QCOMPARE(settings.value("window/maximized"), QVariant(u"false"_s));
        bench.release(bench.dragFrom(bench.valuePoint("window.width"), {33, 0}));
        QVERIFY(settings.value("window/width").toInt() > 1024);
        bench.stack().setIndex(0);
        QCOMPARE(settings.value("window/width"), QVariant(u"800"_s));

        settings.setValue("window/tint", QColor(Qt::red));
        settings.setValue("window", 1);
        bench.panel.refresh();
        QVERIFY(bench.row("window.tint").isValid());
    }

    void textFromAFileIsReadAsWhatItSpells()
    {
        QSettings settings(usualFile(), QSettings::IniFormat);
        Session s(Target::borrow(settings));
        QCOMPARE(s["window.width"].value<int>(), 800);
        QCOMPARE(s["window.maximized"].value<bool>(), true);
        QCOMPARE(s["zip"].value<QString>(), u"007"_s);
        IQ_VERIFY_FAILS(s["window.width"].setText("wide"), "wide");
        IQ_VERIFY_OK(s["window.width"].setText("1e3"));
        QCOMPARE(settings.value("window/width").toInt(), 1000);
        IQ_VERIFY_OK(s["window.scale"].setValue(2));
        IQ_VERIFY_OK(s["name"].setText("123"));
        IQ_VERIFY_OK(s["name"].setText("Bo"));
        IQ_VERIFY_OK(s["recent"].remove(0));
        while (s.position > 0)
            IQ_VERIFY_OK(s.undo());
        QCOMPARE(settings.value("window/scale"), QVariant(u"1.50"_s));
        QCOMPARE(settings.value("name"), QVariant(u"Ann"_s));
        QCOMPARE(settings.value("recent").toStringList().size(), 2);
    }

    void aValueKeepsItsType()
    {
        QSettings settings(iniFile({}), QSettings::IniFormat);
        const QVariantMap values{{u"count"_s, 3},
                                 {u"tint"_s, QColor(1, 2, 3)},
                                 {u"frame"_s, QRect(1, 2, 3, 4)},
                                 {u"state"_s, QByteArray("\0\xff", 2)},
                                 {u"gain"_s, 0.5},
                                 {u"none"_s, QVariant()}};
        for (const QString& key : values.keys())
            settings.setValue(key, values[key]);
        Session s(Target::borrow(settings));
        IQ_VERIFY_OK(s["count"].setText("4"));
        IQ_VERIFY_OK(s["tint.red"].setValue(9));
        IQ_VERIFY_OK(s["frame.width"].setValue(9));
        IQ_VERIFY_OK(s["state"].setText("x"));
        IQ_VERIFY_OK(s["gain"].setValue(1));
        IQ_VERIFY_OK(s["none"].setValue(1));
        QCOMPARE(settings.value("tint"), QVariant(QColor(9, 2, 3)));
        QCOMPARE(settings.value("count").typeId(), QMetaType::Int);
        QCOMPARE(settings.value("gain").typeId(), QMetaType::Double);
        while (s.position > 0)
            IQ_VERIFY_OK(s.undo());
        for (const QString& key : values.keys()) {
            QCOMPARE(settings.value(key), values[key]);
            QCOMPARE(settings.value(key).typeId(), values[key].typeId());
        }
    }

    void theHostsChangesAreSeen()
    {
        QSettings settings(usualFile(), QSettings::IniFormat);
        Session s(Target::borrow(settings));
        IQ_VERIFY_OK(s["window.width"].setValue(900));
        settings.setValue("window/width", 900);
        settings.setValue("name", QSize(1, 2));
        settings.setValue("new/key", true);
        settings.remove("zip");
        QCOMPARE(s["name.height"].value<int>(), 2);
        QCOMPARE(s["new.key"].value<bool>(), true);
        QVERIFY(!s["zip"].isValid());
        IQ_VERIFY_OK(s.undo());
        QCOMPARE(settings.value("window/width").toInt(), 800);
    }

    void everyKeyHasAPath()
    {
        QSettings settings(iniFile({}), QSettings::IniFormat);
        for (const char* key : {"a", "a/b", "a.b", "hosts/example.org/port"})
            settings.setValue(key, 1);
        const Session s(Target::borrow(settings));
        IQ_VERIFY_OK(s["[\"a/\"]"].setValue(2));
        IQ_VERIFY_OK(s["a.b"].setValue(3));
        IQ_VERIFY_OK(s["[\"a.b\"]"].setValue(4));
        IQ_VERIFY_OK(s["hosts[\"example.org\"].port"].setValue(5));
        int next = 2;
        for (const char* key : {"a", "a/b", "a.b", "hosts/example.org/port"})
            QCOMPARE(settings.value(key).toInt(), next++);
    }

    void theHostStaysInItsGroupAndItsArray()
    {
        QSettings settings(usualFile(), QSettings::IniFormat);
        Session s(Target::borrow(settings));
        settings.beginGroup("window");
        settings.beginWriteArray("tabs");
        settings.setArrayIndex(1);
        IQ_VERIFY_OK(s["window.width"].setValue(1));
        QCOMPARE(settings.group(), u"window/tabs/2"_s);
        settings.setValue(u"title"_s, u"b"_s);
        settings.endArray();
        QCOMPARE(settings.value("tabs/size").toInt(), 2);
        QCOMPARE(settings.value("width").toInt(), 1);
        settings.endGroup();
        IQ_VERIFY_OK(s.undo());
        QCOMPARE(settings.value("window/width").toInt(), 800);
    }

    void undoGivesAKeyBackToItsFallback()
    {
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope,
                           m_folder.filePath(u"user"_s));
        QSettings::setPath(QSettings::IniFormat, QSettings::SystemScope,
                           m_folder.filePath(u"all"_s));
        QSettings company(QSettings::IniFormat, QSettings::UserScope, u"Firm"_s);
        company.setValue(u"theme"_s, u"dark"_s);
        company.setValue("size", 9);
        QSettings settings(QSettings::IniFormat, QSettings::UserScope, u"Firm"_s, u"Tool"_s);
        settings.setValue(u"theme/accent"_s, u"red"_s);
        settings.setValue("size", 9);
        Session s(Target::borrow(settings));
        IQ_VERIFY_OK(s[""].member("theme/").setText("light"));
        IQ_VERIFY_OK(s[""].member("theme/").setText("blue"));
        IQ_VERIFY_OK(s["size"].setValue(10));
        QCOMPARE(company.value("theme").toString(), u"dark"_s);
        while (s.position > 0)
            IQ_VERIFY_OK(s.undo());
        QVERIFY(settings.fallbacksEnabled());
        settings.setFallbacksEnabled(false);
        QCOMPARE(settings.allKeys(), (QStringList{u"size"_s, u"theme/accent"_s}));
    }

    void settingsThatCannotBeWrittenRefuse()
    {
        QSettings settings(iniFile({}) + u"/below-a-file.ini"_s, QSettings::IniFormat);
        settings.setValue("a", 1);
        IQ_VERIFY_FAILS(Session(Target::borrow(settings))["a"].setValue(2), "cannot be written");
        QCOMPARE(settings.value("a").toInt(), 1);
    }

    void aSubclassShowsItsPropertiesToo()
    {
        EditorSettings settings(usualFile(), QSettings::IniFormat);
        Session s(Target::borrow(settings));
        IQ_VERIFY_OK(s["launches"].setValue(4));
        IQ_VERIFY_OK(s["window.width"].setValue(5));
        QCOMPARE(settings.launches + settings.value("window/width").toInt(), 9);
        IQ_VERIFY_OK(s.undo());
        IQ_VERIFY_OK(s.undo());
        QCOMPARE(settings.launches + settings.value("window/width").toInt(), 803);
    }

    void aDraftWritesWhenItIsApplied()
    {
        QSettings settings(usualFile(), QSettings::IniFormat);
        Draft draft(Target::borrow(settings));
        IQ_VERIFY_OK(draft.status());
        const Session copy(draft.target());
        IQ_VERIFY_OK(copy["name"].setText("Bo"));
        IQ_VERIFY_OK(copy["window.dock.area"].setText("right"));
        QCOMPARE(settings.value("window/dock/area").toString(), u"left"_s);
        settings.setValue("window/width", 640);
        settings.setValue("added", 1);
        UndoRecord record;
        IQ_VERIFY_OK(draft.apply(&record));
        QCOMPARE(settings.value("name").toString(), u"Bo"_s);
        QCOMPARE(settings.value("window/dock/area").toString(), u"right"_s);
        QCOMPARE(copy["window.width"].value<int>(), 640);
        IQ_VERIFY_OK(record.undo());
        QCOMPARE(settings.value("window/dock/area").toString(), u"left"_s);
    }

    void theyAreSavedAsJsonAndLoaded()
    {
        QSettings settings(usualFile(), QSettings::IniFormat);
        const std::string saved = toJson(&settings);
        settings.setValue("window/width", u"1"_s);
        IQ_VERIFY_OK(Session::strictly(fromJson(saved, &settings)));
        QCOMPARE(settings.value("window/width").toInt(), 800);
        QCOMPARE(settings.value("window/scale"), QVariant(u"1.50"_s));
    }

    void aThousandKeysAreSearched()
    {
        QByteArray text = "[General]\n";
        for (int i = 0; i < 1000; ++i)
            text += "key" + QByteArray::number(i) + '=' + QByteArray::number(i) + '\n';
        QSettings settings(iniFile(text), QSettings::IniFormat);
        Bench bench;
        bench.dropModelTester();
        bench.select(settings);
        bench.enter("key999", u"5"_s);
        bench.panel.setSearchText(u"key777"_s);
        QTRY_VERIFY(!bench.panel.isSearching());
        QVERIFY(bench.shownLabels().size() < 5);
        QCOMPARE(settings.value("key999").toInt(), 5);
    }

    void aKeyWithAnEmptyPartIsNoEndlessGroup()
    {
        QSettings settings(iniFile("[recent]\n/home/a.txt=1\nn=2\n[sites]\nhttp://example.org=1\n"),
                           QSettings::IniFormat);
        Draft draft(Target::borrow(settings));
        IQ_VERIFY_OK(Session(draft.target())["recent.n"].setValue(3));
        IQ_VERIFY_OK(draft.apply());
        QCOMPARE(settings.value("recent/n").toInt(), 3);
    }

    void aDraftFollowsKeysThatComeAndGo()
    {
        QSettings settings(iniFile("a=1\nb=2\nc=3\n"), QSettings::IniFormat);
        Draft draft(Target::borrow(settings));
        const Session copy(draft.target());
        IQ_VERIFY_OK(copy["c"].setValue(4));
        settings.remove("b");
        settings.setValue("h/n", 1);
        IQ_VERIFY_OK(draft.pull());
        QVERIFY(!copy["b"].isValid());
        IQ_COMPARE_TEXT(copy["h.n"].text(), "1");
        IQ_VERIFY_OK(draft.apply());
        QCOMPARE(settings.allKeys(), QStringList({u"a"_s, u"c"_s, u"h/n"_s}));
        QCOMPARE(settings.value("c").toInt(), 4);

        IQ_VERIFY_OK(copy["c"].setValue(5));
        settings.setValue("a", u"word"_s);
        QCOMPARE(draft.pull().kind(), Result::Kind::Conflict);
        QCOMPARE(draft.apply().kind(), Result::Kind::Conflict);
        QCOMPARE(settings.value("a").toString(), u"word"_s);
        IQ_VERIFY_OK(draft.revert());
        IQ_COMPARE_TEXT(copy["a"].text(), "word");
    }

    void aDraftOfASubclassInventsNoValueForAKeyThatHasGone()
    {
        EditorSettings settings(iniFile("a=1\nb=2\n"), QSettings::IniFormat);
        Draft draft(Target::borrow(settings));
        settings.remove("b");
        QCOMPARE(draft.pull().kind(), Result::Kind::Conflict);
        IQ_COMPARE_TEXT(Session(draft.target())["b"].text(), "2");
    }

    void aSelectionOfTwoOnOneFileEditsItOnce()
    {
        const QString file = iniFile("l=a, b, c\n");
        EditorSettings one(file, QSettings::IniFormat);
        EditorSettings two(file, QSettings::IniFormat);
        Session s({Target::borrow(one), Target::borrow(two)});
        IQ_VERIFY_OK(s["l"].remove(0));
        QCOMPARE(two.value("l").toStringList(), QStringList({u"b"_s, u"c"_s}));
        IQ_VERIFY_OK(s.undo());
        QCOMPARE(one.value("l").toStringList(), QStringList({u"a"_s, u"b"_s, u"c"_s}));
        IQ_VERIFY_OK(s["launches"].setValue(9));
        QCOMPARE(one.launches + two.launches, 18);
    }

    void aListStaysOneWhenItsFileIsReadAgain()
    {
        for (const bool clears : {false, true}) {
            QSettings settings(iniFile("r=a, b\n"), QSettings::IniFormat);
            Session s(Target::borrow(settings));
            IQ_VERIFY_OK(clears ? s["r"].clear() : s["r"].remove(0));
            settings.sync();
            QFile file(settings.fileName());
            QVERIFY(file.open(QIODevice::Append));
            file.write("other=1\n");
            file.close();
            settings.sync();
            QVERIFY(settings.contains("other"));
            IQ_VERIFY_OK(s.undo());
            QCOMPARE(settings.value("r").toStringList(), QStringList({u"a"_s, u"b"_s}));
        }
    }
};

IQ_TEST_CLASS(SettingsTest);
#include "settingstest.moc"
