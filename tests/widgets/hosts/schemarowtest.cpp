#include "support/documentbench.h"

#include <QClipboard>
#include <QDirIterator>

using namespace inspeqt;

namespace {

const char* const windowSchema =
    "{'type':'object','required':['title'],'properties':{"
    "'title':{'type':'string','title':'Window title','description':'Shown <b>above</b>.'},"
    "'width':{'type':'integer','minimum':1,'maximum':100,'default':40,'x-category':'Size'},"
    "'mode':{'enum':['light','dark'],'default':'dark'},"
    "'secret':{'type':'string','format':'password'},"
    "'tags':{'type':'array','uniqueItems':true,'items':{'type':'string','minLength':2}}}}";

const char* const shapeSchema =
    "{'properties':{'shape':{'oneOf':["
    "{'title':'Circle','type':'object','required':['radius'],'additionalProperties':false,"
    "'properties':{'radius':{'type':'number','default':1}}},"
    "{'title':'Name','type':'string'}]},"
    "'speed':{'oneOf':[{'const':1,'title':'Slow'},{'const':2,'title':'Fast'}]}}}";

QString spoken(const QModelIndex& row)
{
    return row.data(Qt::AccessibleDescriptionRole).toString();
}

} // namespace

class SchemaRowTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void titlesDescriptionsAndCategoriesShow()
    {
        DocumentBench bench("{'width':5,'title':'a','other':1}", windowSchema);
        QCOMPARE(bench.shownLabels(),
                 QStringList({u"Window title"_s, u"other"_s, u"mode"_s, u"secret"_s, u"tags"_s,
                              u""_s, u"Size"_s, u"width"_s}));
        QCOMPARE(bench.panel.categories(), QStringList({u"Size"_s}));
        QVERIFY(bench.row("title").data(Qt::ToolTipRole).toString().contains(u"&lt;b&gt;above"_s));
        bench.panel.setCategoryFilter({u"Size"_s});
        QCOMPARE(bench.shownLabels(), QStringList({u"Size"_s, u"width"_s}));
    }

    void anEnumIsAList()
    {
        DocumentBench bench("{'title':'a','mode':'dark'}", windowSchema);
        bench.click(bench.valuePoint("mode", 0.3));
        QCOMPARE(Bench::choices(), QStringList({u"light"_s, u"dark"_s}));
        Bench::clickChoice(u"light"_s);
        QCOMPARE(bench.saved(), u"{'title':'a','mode':'light'}"_s);
    }

    void theCalendarChangesOnlyTheDay()
    {
        DocumentBench bench("{'at':'2024-02-28T09:30:00.50+01:00'}",
                            "{'properties':{'at':{'type':'string','format':'date-time'}}}");
        QVERIFY(bench.panel.editProperty("at"));
        Bench::key(Qt::Key_F4);
        QVERIFY(QApplication::activePopupWidget());
        Bench::key(Qt::Key_Right);
        Bench::key(Qt::Key_Return);
        QCOMPARE(bench.saved(), u"{'at':'2024-02-29T09:30:00.50+01:00'}"_s);
        QCOMPARE(bench.stack().count(), 1);
    }

    void anAbsentMemberIsAddedWithItsDefaultAndRemovedAgain()
    {
        DocumentBench bench("{'title':'a'}", windowSchema);
        QCOMPARE(bench.text("width"), u"Not set"_s);
        bench.click(bench.buttonPoint("width"));
        QCOMPARE(bench.panel.handle("width").text(), "40");
        QCOMPARE(Bench::field()->selectedText(), u"40"_s);
        Bench::key(Qt::Key_Escape);
        Bench::key(Qt::Key_Delete);
        QCOMPARE(bench.text("width"), u"Not set"_s);
        QCOMPARE(bench.saved(), u"{'title':'a'}"_s);
        Bench::key(Qt::Key_Return);
        QVERIFY(bench.panel.handle("width").isValid());
    }

    void anEmptyObjectUnfoldsToWhatItMayHave()
    {
        DocumentBench bench("{'o':{}}",
                            "{'properties':{'o':{'required':['f'],'properties':{'a':{},'b':{},"
                            "'c':{},'d':{},'e':{},'f':{}}}}}");
        QCOMPARE(bench.labels(bench.row("o")), QStringList({u"f"_s, u"Not set (5)"_s}));
        QVERIFY(spoken(bench.row("o.f")).contains(u"required"_s));
        bench.panel.setReadOnly(true);
        QVERIFY(!bench.panel.editProperty("o.e"));
    }

    void aScalarThatBreaksItsOwnRuleIsRefused()
    {
        DocumentBench bench("{'title':'a','width':5}", windowSchema);
        bench.enter("width", u"500"_s);
        QVERIFY(bench.error("width").contains(u"100"_s));
        QCOMPARE(bench.stack().count(), 0);
        bench.click(bench.resetPoint("width"));
        QCOMPARE(bench.text("width"), u"40"_s);
    }

    void problemsFollowEachEdit()
    {
        DocumentBench bench("{'title':'a','tags':['x','yy']}", windowSchema);
        QVERIFY(!bench.error("tags[0]").isEmpty());
        QVERIFY(spoken(bench.row("tags")).contains(u"1 problem inside"_s));
        bench.enter("tags[0]", u"zz"_s);
        QCOMPARE(bench.error("tags[0]"), QString());
        QVERIFY(!spoken(bench.row("tags")).contains(u"problem"_s));
        bench.enter("tags[0]", u"yy"_s);
        QVERIFY(!(bench.error("tags") + bench.error("tags[1]")).isEmpty());
        bench.stack().setIndex(0);
        QVERIFY(!bench.error("tags[0]").isEmpty());
        QCOMPARE(bench.error("tags") + bench.error("tags[1]"), QString());
    }

    void aSchemaThatComesLaterShowsAtTheNextRefresh()
    {
        DocumentBench bench("{'a':1}");
        JsonSchema schema;
        QVERIFY(schema.load("{\"properties\":{\"a\":{\"title\":\"Aye\",\"type\":\"string\"}}}"));
        bench.document.setSchema(schema);
        bench.panel.refresh();
        QCOMPARE(bench.labels().front(), u"Aye"_s);
        QVERIFY(!bench.error("a").isEmpty());
    }

    void oneOfIsAPicker()
    {
        DocumentBench bench("{'shape':'dot','speed':1}", shapeSchema);
        bench.click(bench.valuePoint("shape", 0.1));
        QCOMPARE(Bench::choices(), QStringList({u"Circle"_s, u"Name"_s}));
        Bench::clickChoice(u"Circle"_s);
        QCOMPARE(bench.text("shape.radius"), u"1"_s);
        QVERIFY(bench.panel.editProperty("speed"));
        Bench::clickChoice(u"Fast"_s);
        QCOMPARE(bench.text("speed"), u"2"_s);
        QCOMPARE(bench.stack().count(), 2);
    }

    void searchFindsTitlesAndAbsentMembersButNoPassword()
    {
        DocumentBench bench("{'title':'a','secret':'hunter2'}", windowSchema);
        for (const auto& [text, labels] : {std::pair(u"window"_s, QStringList({u"Window title"_s})),
                                           std::pair(u"mode"_s, QStringList({u"mode"_s})),
                                           std::pair(u"hunter"_s, QStringList())}) {
            bench.panel.setSearchText(text);
            QTRY_VERIFY(!bench.panel.isSearching());
            QCOMPARE(bench.shownLabels(), labels);
        }
    }

    void aPasswordIsNotCopiedWithItsObject()
    {
        DocumentBench bench("{'o':{'a':1,'pin':'hunter2','b':[2]}}",
                            "{'properties':{'o':{'properties':{'pin':{'format':'password'}}}}}");
        bench.row("o");
        QVERIFY(bench.pickFromMenu(u"Copy"_s));
        QCOMPARE(QGuiApplication::clipboard()->text(), u"(a=1,b=(2))"_s);
    }

    void modifiedMeansUnlikeTheSchemasDefault()
    {
        DocumentBench bench("{'o':{'a':1,'b':2,'c':3}}",
                            "{'properties':{'o':{'properties':{'a':{'default':1},'b':{'default':1},"
                            "'d':{}}}}}");
        bench.panel.setValueFilters(Inspector::ModifiedValues);
        QTRY_VERIFY(!bench.panel.isSearching());
        QCOMPARE(bench.shownLabels(), QStringList({u"o"_s, u"b"_s}));
    }

    void everyProblemOfARealFileIsAtItsRow()
    {
        QDirIterator files(QStringLiteral(IQ_CORPUS "/schema"), QDir::Files,
                           QDirIterator::Subdirectories);
        if (!files.hasNext())
            QSKIP("There are no real files.");
        DocumentBench bench("0");
        bench.dropModelTester();
        int marked = 0;
        while (files.hasNext()) {
            const QFileInfo file = files.nextFileInfo();
            if (!file.dir().dirName().endsWith(u"valid"_s))
                continue;
            const QDir home(file.dir().filePath(u".."_s));
            JsonSchema schema;
            const QString name =
                home.exists(u"schema.json"_s) ? u"schema.json"_s : u"tileset.schema.json"_s;
            QVERIFY(schema.load(contentsOfFile(home.filePath(name)), [&](JsonSchema::File& other) {
                other.text = contentsOfFile(home.filePath(QString::fromStdString(other.path)));
                return Result();
            }));
            QVERIFY(bench.document.load(contentsOfFile(file.filePath())));
            bench.document.setSchema(schema);
            bench.panel.setTargets({bench.document.target()});
            QCoreApplication::processEvents();
            for (const Result& problem : bench.document.problems()) {
                if (problem.path().empty())
                    continue;
                QVERIFY2(
                    bench.error(problem.path()).contains(QString::fromStdString(problem.cause())),
                    qPrintable(file.filePath() + u' ' + QString::fromStdString(problem.message())));
                ++marked;
            }
        }
        QVERIFY(marked > 0);
    }
};

IQ_TEST_CLASS(SchemaRowTest);

#include "schemarowtest.moc"
