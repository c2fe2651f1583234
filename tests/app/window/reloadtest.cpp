#include "app/windowfixture.h"

#include <QProcess>

namespace {

QByteArray header(const QByteArray& members)
{
    return "#include <inspeqt/annotations.h>\n#include <cstdlib>\n#include <string>\n#include "
           "<vector>\n"
           "namespace plant {\nIQ_STRUCT() struct Valve {\n"
        + members + "};\nIQ_STRUCT() struct Pump {\n" + members
        + "IQ_PROPERTY() std::vector<Valve> valves;\n};\n}\n";
}

const QByteArray first = header("IQ_PROPERTY() int speed = 1;\n"
                                "IQ_PROPERTY() std::string mode;\n"
                                "IQ_PROPERTY() int noise = 0;\n");
/// Another layout, with one property new, one of another type and one gone.
const QByteArray second = header("IQ_PROPERTY() double pressure = 2.5;\n"
                                 "IQ_PROPERTY() int mode = 7;\n"
                                 "IQ_PROPERTY() double speed = 1;\n");
const QByteArray crashing = header("IQ_PROPERTY() int speed = (std::_Exit(3), 1);\n");

const QByteArray pump =
    "{\"$type\": \"plant::Pump\", \"speed\": 10, \"mode\": \"eco\", \"noise\": 3, "
    "\"valves\": [{\"speed\": 4}]}";

} // namespace

/// Rebuilds a module under a window that has a file of its type open, as pump.json.
class ReloadTest : public WindowFixture
{
    Q_OBJECT

    QString library() const { return m_workshop.filePath(u"libplant.so"_s); }

    /// Each version is compiled once, straight into the library's place.
    void build(const QByteArray& source) { build(source, library()); }
    void build(const QByteArray& source, const QString& output)
    {
        if (m_built.contains(source))
            return writeFile(output, m_built[source]);
#ifdef IQ_COMPILER
        const QString input = m_workshop.filePath(u"plant.h"_s);
        const QString code = m_workshop.filePath(u"plant.cpp"_s);
        writeFile(input, source);
        QCOMPARE(QProcess::execute(QStringLiteral(IQ_GENERATOR), {input, u"-o"_s, code}), 0);
        QStringList arguments = QProcess::splitCommand(
            u"-std=c++20 -shared -fPIC -fvisibility=hidden " IQ_MODULE_FLAGS);
        arguments << u"-I"_s << QStringLiteral(IQ_CORE_HEADERS) << code
                  << QStringLiteral(IQ_CORE_LIBRARY) << u"-o"_s << output;
        QCOMPARE(QProcess::execute(QStringLiteral(IQ_COMPILER), arguments), 0);
#endif
        m_built[source] = contentsOf(output);
    }

    /// Leaves the first version in use, whichever the test before has left.
    void start()
    {
        const inspeqt::Type* before = inspeqt::findType("plant::Pump");
        build(first);
        IQ_VERIFY_OK(m_modules.load(library()));
        IQ_AWAIT(inspeqt::findType("plant::Pump") != before);
        openText(u"pump.json"_s, pump);
    }

    QTemporaryDir m_workshop;
    QHash<QByteArray, QByteArray> m_built;

private Q_SLOTS:
    void unsavedEditsAndTheViewAreCarriedOver()
    {
        start();
        enter("speed", u"25"_s);
        type("valves[0].speed", u"6"_s);
        build(second);
        IQ_AWAIT(panel().handle("pressure").isValid());
        QCOMPARE(panel().handle("speed").value<double>(), 25.0);
        QCOMPARE(panel().handle("valves[0].speed").value<double>(), 6.0);
        QCOMPARE(text("valves[0].pressure"), "2.5");
        QVERIFY(panel().isExpanded("valves[0]"));
        IQ_COMPARE_TEXT(panel().currentProperty(), "valves[0].speed");
        QVERIFY(m_window->isWindowModified());
        QCOMPARE(contentsOf(path(u"pump.json"_s)), pump);
        QCOMPARE(QDir(m_workshop.path()).entryList({u".inspeqt*"_s}, QDir::Files | QDir::Hidden),
                 QStringList());
    }

    void whatNoLongerFitsIsReportedAndKept()
    {
        start();
        enter("mode", u"turbo"_s);
        build(second);
        IQ_AWAIT(problems().contains(u"mode: ") && problems().contains(u"noise: "));
        QCOMPARE(text("mode"), "7");
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path(u"pump.json"_s)), QByteArray(pump).replace("eco", "turbo"));

        build(first);
        IQ_AWAIT(text("mode") == "turbo");
        QCOMPARE(text("noise"), "3");
        QCOMPARE(problems(), QString());
        QVERIFY(!m_window->isWindowModified());
    }

    void aTablesRowsGetTheNewColumns()
    {
        start();
        ReadOptions options;
        options.type = u"Valve"_s;
        openText(u"valves.csv"_s, "---,speed\nmain,3\n", options);
        IQ_VERIFY_OK(
            m_window->currentView()->editor().root().entry("main").member("speed").setValue(5));
        build(second);
        IQ_AWAIT(text("[\"main\"].pressure") == "2.5");
        QCOMPARE(text("[\"main\"].speed"), "5");
    }

    void otherDocumentsKeepTheirHistory()
    {
        enter("name", u"Mine"_s);
        start();
        build(second);
        IQ_AWAIT(panel().handle("pressure").isValid());
        IQ_VERIFY_OK(m_window->open(path()));
        press(QKeySequence::Undo);
        QCOMPARE(text("name"), "Old Harbour");
    }

    void aBadLibraryLeavesTheOldOneInUse()
    {
        start();
        enter("speed", u"25"_s);
        const inspeqt::Type* old = inspeqt::findType("plant::Pump");
        build(crashing);
        for (const QByteArray& bad :
             {m_built[crashing], m_built[first].first(5000), "no library"_ba}) {
            writeFile(library(), bad);
            IQ_AWAIT(notices().contains(u"the old one stays in use"));
            clickNotice(u"Dismiss"_s);
            QCOMPARE(inspeqt::findType("plant::Pump"), old);
            enter("noise", u"+=1"_s);
        }
        press(QKeySequence::Undo);
        build(second);
        IQ_AWAIT(panel().handle("pressure").isValid());
        press(QKeySequence::Save);
        QCOMPARE(contentsOf(path(u"pump.json"_s)),
                 QByteArray(pump).replace("10", "25").replace("3", "5"));
    }

    void aModuleThatBuildsOnAnotherIsReloadedWithIt()
    {
        const QByteArray gauge = "#include <inspeqt/annotations.h>\nIQ_STRUCT() struct Gauge { "
                                 "IQ_PROPERTY() int rate = 1; };\n";
        const QByteArray renamed =
            QByteArray(gauge).replace("() int rate", "(FormerName = rate) int hertz");
        writeFile(path(u"gauge.h"_s), gauge);
        build(gauge, path(u"libgauge.so"_s));
        build("#include \"" + path(u"gauge.h"_s).toUtf8()
                  + "\"\nIQ_STRUCT() struct Rig { IQ_PROPERTY() Gauge gauge; };\n",
              path(u"librig.so"_s));
        IQ_VERIFY_OK(m_modules.load(path(u"libgauge.so"_s)));
        IQ_VERIFY_OK(m_modules.load(path(u"librig.so"_s)));
        openText(u"rig.json"_s, "{\"$type\": \"Rig\"}");
        enter("gauge.rate", u"50"_s);
        build(renamed, path(u"libgauge.so"_s));
        IQ_AWAIT(text("gauge") == "(hertz=50)");
    }

    void aDocumentOutlivesItsType()
    {
#ifdef IQ_MODULE
        start();
        enter("speed", u"25"_s);
        writeFile(library(), contentsOf(QStringLiteral(IQ_MODULE)));
        IQ_AWAIT(problems().contains(u"plant::Pump is not loaded"));
        QCOMPARE(text("speed"), "25");
        build(first);
        IQ_AWAIT(panel().handle("speed").value<int>() == 25 && problems().isEmpty());
#endif
    }
};

// It takes shared libraries, and a compiler with GCC's options.
#ifdef IQ_COMPILER
IQ_TEST_CLASS(ReloadTest);
#endif
#include "reloadtest.moc"
