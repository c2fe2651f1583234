#include "support/documentbench.h"

#include <QClipboard>
#include <QDir>
#include <QPlainTextEdit>

using namespace inspeqt;

class DocumentTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void eachValueIsOneRow()
    {
        DocumentBench bench("{'b':true,'editor.tabSize':4,'':'x','n':null,'a':[1,2],'o':{'k':1}}");
        QCOMPARE(
            bench.labels(),
            QStringList({u"b"_s, u"editor.tabSize"_s, u"\"\""_s, u"n"_s, u"a"_s, u"o"_s, u""_s}));
        QCOMPARE(bench.text("b"), u"true"_s);
        QCOMPARE(bench.text("n"), u"null"_s);
        QCOMPARE(bench.text("a"), u"2 elements"_s);
        QCOMPARE(bench.text("o"), u"1 member"_s);
        QVERIFY(!bench.panel.model()->hasChildren(bench.row("b")));
        QCOMPARE(bench.row("[\"editor.tabSize\"]").data(Inspector::PathRole).toString(),
                 u"[\"editor.tabSize\"]"_s);
        QCOMPARE(bench.labels(bench.row("a")), QStringList({u"0"_s, u"1"_s}));
    }

    void eachKindHasItsEditor()
    {
        DocumentBench bench("{'b':true,'n':1,'s':'x','z':null,'y':null}");
        bench.click(bench.valuePoint("b", 0.03));
        bench.enter("n", u"2*4"_s);
        bench.enter("s", u"12"_s);
        bench.enter("z", u"12"_s);
        bench.enter("y", u"word"_s);
        QCOMPARE(bench.saved(), u"{'b':false,'n':8,'s':'12','z':12,'y':'word'}"_s);
    }

    void aNumberTakesByPasteWhatIsTypedAndJsonText()
    {
        DocumentBench bench("{'a':1,'b':1,'c':1,'d':1}");
        bench.panel.setLocale(QLocale(QLocale::German));
        for (const auto& [path, text] :
             {std::pair("a", u"0,5"_s), {"b", u"true"_s}, {"c", u"1.50"_s}, {"d", u"[2]"_s}}) {
            QGuiApplication::clipboard()->setText(text);
            bench.click(bench.labelPoint(path));
            Bench::key(Qt::Key_V, Qt::ControlModifier);
        }
        QCOMPARE(bench.saved(), u"{'a':0.5,'b':true,'c':1.50,'d':[2]}"_s);
    }

    void aNumberKeepsItsText_data()
    {
        QTest::addColumn<QString>("number");
        for (const char* number : {"1.0", "1e5", "1E999", "-0", "18082433625958885247",
                                   "123456789012345678901234567890", "0.12345678901234567890123"})
            QTest::newRow(number) << QString::fromLatin1(number);
    }
    void aNumberKeepsItsText()
    {
        QFETCH(const QString, number);
        DocumentBench bench('[' + number.toStdString() + ",7]");
        bench.panel.setLocale(QLocale(QLocale::German));
        QCOMPARE(bench.text("[0]"), number);
        QVERIFY(bench.panel.editProperty("[0]"));
        QCOMPARE(Bench::field()->text(), number);
        Bench::key(Qt::Key_Return);
        QCOMPARE(bench.stack().count(), 0);
        bench.enter("[1]", number);
        QCOMPARE(bench.saved(), u"[%1,%1]"_s.arg(number));
    }

    void steppingKeepsIntegersExactAndRealsReal()
    {
        DocumentBench bench("[18082433625958885247,1.0,18082433625958885247,3]");
        for (const char* path : {"[0]", "[1]"}) {
            QVERIFY(bench.panel.editProperty(path));
            Bench::key(Qt::Key_Up);
            Bench::key(Qt::Key_Return);
        }
        bench.enter("[2]", u"+=2"_s);
        bench.enter("[3]", u"/=2"_s);
        QCOMPARE(bench.saved(), u"[18082433625958885248,2.0,18082433625958885249,1.5]"_s);
    }

    void aScrubOfAnIntegerIsOneStepAndStaysWhole()
    {
        DocumentBench bench("[10]");
        bench.release(bench.dragFrom(bench.valuePoint("[0]", 0.2), {40, 0}));
        QCOMPARE(bench.saved(), u"[20]"_s);
        QCOMPARE(bench.stack().count(), 1);
    }

    void aStringWithLineBreaksGetsATextBox()
    {
        DocumentBench bench("{'s':'one\\r\\ntwo'}");
        QVERIFY(bench.panel.editProperty("s"));
        QVERIFY(qobject_cast<QPlainTextEdit*>(QApplication::focusWidget()));
        Bench::key(Qt::Key_End, Qt::ControlModifier);
        Bench::type(u"!"_s);
        QVERIFY(bench.panel.commitPendingEdit());
        QCOMPARE(bench.saved(), u"{'s':'one\\r\\ntwo!'}"_s);
    }

    void theKindIsPickedByMouseOrKey()
    {
        DocumentBench bench("{'a':12}");
        bench.click(bench.kindPoint("a"));
        QCOMPARE(Bench::choices(),
                 QStringList(
                     {u"Null"_s, u"Boolean"_s, u"Number"_s, u"String"_s, u"Array"_s, u"Object"_s}));
        QCOMPARE(Bench::choiceState(u"Number"_s), Qt::Checked);
        Bench::clickChoice(u"String"_s);
        QCOMPARE(bench.saved(), u"{'a':'12'}"_s);
        QCoreApplication::processEvents();
        Bench::key(Qt::Key_T, Qt::ControlModifier);
        Bench::type(u"ob"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(bench.saved(), u"{'a':{}}"_s);
        QCOMPARE(bench.stack().count(), 2);
    }

    void aMemberIsAddedNamedAndFilledByKeys()
    {
        DocumentBench bench("{}");
        bench.view().setCurrentIndex(bench.endRow());
        bench.view().setFocus();
        Bench::key(Qt::Key_Return);
        QVERIFY(Bench::field());
        Bench::type(u"port"_s);
        Bench::key(Qt::Key_Tab);
        Bench::type(u"80"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(bench.saved().simplified().remove(u' '), u"{'port':80}"_s);
        bench.stack().setIndex(0);
        QCOMPARE(bench.saved(), u"{}"_s);
    }

    void aRenameKeepsThePlaceTheFoldAndTheCurrentRow()
    {
        DocumentBench bench("{'o':{'a':{'x':1}, /*b*/ 'b':2}}");
        bench.panel.expand("o.a");
        bench.row("o.a");
        bench.view().setFocus();
        Bench::key(Qt::Key_F2);
        Bench::type(u"a b"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(bench.saved(), u"{'o':{'a b':{'x':1}, /*b*/ 'b':2}}"_s);
        QCOMPARE(bench.panel.currentProperty(), "o[\"a b\"]");
        QVERIFY(bench.panel.isExpanded("o[\"a b\"]"));
    }

    void aNameInUseIsRefused()
    {
        DocumentBench bench("{'a':1,'b':2}");
        QTest::mouseDClick(bench.view().viewport(), Qt::LeftButton, {}, bench.labelPoint("a"));
        Bench::type(u"b"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(Bench::field()->text(), u"b"_s);
        QVERIFY(!bench.error("a").isEmpty());
        QCOMPARE(bench.saved(), u"{'a':1,'b':2}"_s);
    }

    void enterFoldsAContainer()
    {
        DocumentBench bench("{'a':[1]}");
        bench.row("a");
        bench.view().setFocus();
        Bench::key(Qt::Key_Return);
        QVERIFY(bench.panel.isExpanded("a"));
        QCOMPARE(bench.stack().count(), 0);
    }

    void membersAreReorderedByDragAndByKey()
    {
        DocumentBench bench("{'a':1,'b':2,'c':3}");
        const QPoint to = bench.labelPoint("c") + QPoint(0, 6);
        const QPoint from = bench.labelPoint("a");
        bench.release(bench.dragFrom(from, to - from));
        QCOMPARE(bench.saved(), u"{'b':2,'c':3,'a':1}"_s);
        QCOMPARE(bench.panel.currentProperty(), "a");
        Bench::key(Qt::Key_Up, Qt::AltModifier);
        QCOMPARE(bench.labels(), QStringList({u"b"_s, u"a"_s, u"c"_s, u""_s}));
        QCOMPARE(bench.panel.currentProperty(), "a");
        bench.stack().setIndex(0);
        QCOMPARE(bench.labels(), QStringList({u"a"_s, u"b"_s, u"c"_s, u""_s}));
        QCOMPARE(bench.saved(), u"{'a':1,'b':2,'c':3}"_s);
    }

    void membersAreDuplicatedInsertedAndDeleted()
    {
        DocumentBench bench("{'a':[1],'b':2}");
        bench.row("a");
        bench.view().setFocus();
        Bench::key(Qt::Key_D, Qt::ControlModifier);
        Bench::type(u"c"_s);
        Bench::key(Qt::Key_Return);
        Bench::key(Qt::Key_Insert);
        Bench::type(u"d"_s);
        Bench::key(Qt::Key_Return);
        QCOMPARE(bench.saved(), u"{'a':[1],'d':null,'c':[1],'b':2}"_s);
        Bench::key(Qt::Key_Delete);
        QCOMPARE(bench.panel.currentProperty(), "c");
        bench.click(bench.buttonPoint("a"));
        QCOMPARE(bench.saved(), u"{'c':[1],'b':2}"_s);
    }

    void jsonFromTheClipboardReplacesAValue()
    {
        DocumentBench bench("{'a':1}");
        QGuiApplication::clipboard()->setText(u"{\"x\": [1.0, \"y\"]}\n"_s);
        bench.row("a");
        QVERIFY(bench.pickFromMenu(u"Paste"_s));
        QCOMPARE(bench.text("a.x[0]"), u"1.0"_s);
        QCOMPARE(bench.text("a.x[1]"), u"y"_s);
    }

    void aRootOfAnyKindCanBeEdited()
    {
        DocumentBench bench("5");
        bench.enter("", u"6"_s);
        QCOMPARE(bench.saved(), u"6"_s);
        Bench::key(Qt::Key_T, Qt::ControlModifier);
        Bench::clickChoice(u"Array"_s);
        QCOMPARE(bench.labels(), QStringList({u""_s}));
        bench.stack().undo();
        QCOMPARE(bench.labels(), QStringList({u"Value"_s}));
    }

    void aReadOnlyDocumentRefusesEveryKey()
    {
        DocumentBench bench("{'a':1,'b':2}");
        bench.panel.setReadOnly(true);
        bench.row("a");
        for (const char* item : {"Rename", "Delete", "Insert", "Move Down", "Change Kind…"})
            QVERIFY2(!bench.pickFromMenu(QString::fromUtf8(item)), item);
        bench.click(bench.view().visualRect(bench.endRow().siblingAtColumn(1)).center());
        QCOMPARE(bench.saved(), u"{'a':1,'b':2}"_s);
    }

    void searchFindsKeysAndValues()
    {
        DocumentBench bench("{'a':[{'n':'caf\\u00e9'},{'n':'tea'}],'b':{'deep':1.50},'c':null}");
        const auto found = [&](const QString& text) {
            bench.panel.setSearchText(text);
            return QTest::qWaitFor([&] { return !bench.panel.isSearching(); }) ? bench.shownLabels()
                                                                               : QStringList();
        };
        QCOMPARE(found(u"CAFÉ"_s), QStringList({u"a"_s, u"0"_s, u"n"_s}));
        QCOMPARE(found(u"deep"_s), QStringList({u"b"_s, u"deep"_s}));
        QCOMPARE(found(u"b 1.50"_s), QStringList({u"b"_s, u"deep"_s}));
        QCOMPARE(found(u"null"_s), QStringList({u"c"_s}));
    }

    void whatIsAddedDuringASearchIsShown()
    {
        DocumentBench bench("{'o':{'x':1}}");
        bench.panel.setSearchText(u"x"_s);
        QTRY_VERIFY(!bench.panel.isSearching());
        bench.row("o");
        QVERIFY(bench.pickFromMenu(u"Add"_s));
        QVERIFY(bench.panel.currentProperty().starts_with("o"));
        QCOMPARE(bench.labels(bench.row("o")).size(), 2);
    }

    void theDeepestValueIsReached()
    {
        constexpr std::size_t depth = 511;
        std::string path;
        for (std::size_t i = 0; i < depth; ++i)
            path += "[0]";
        DocumentBench bench("0");
        bench.dropModelTester();
        QVERIFY(bench.document.load(std::string(depth, '[') + "42" + std::string(depth, ']')));
        bench.panel.setTargets({bench.document.target()});
        bench.panel.setSearchText(u"42"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!bench.panel.isSearching(), 120'000);
        QCOMPARE(bench.shownLabels().size(), qsizetype{depth});
        bench.enter(path, u"7"_s);
        QVERIFY(bench.saved().contains(u"[7]"_s));
    }

    void aHugeObjectShowsRangesAndIsSearched()
    {
        std::string text = "{";
        for (int i = 0; i < 200'000; ++i)
            text += "\"k" + std::to_string(i) + "\":" + std::to_string(i) + ',';
        DocumentBench bench("0");
        bench.dropModelTester();
        QVERIFY(bench.document.load(text + "\"last\":\"needle\"}"));
        bench.panel.setTargets({bench.document.target()});
        QCOMPARE(bench.labels().size(), 202);
        bench.enter("k199999", u"1"_s);
        QCOMPARE(bench.text("k199999"), u"1"_s);
        bench.panel.setSearchText(u"needle"_s);
        QTRY_VERIFY_WITH_TIMEOUT(!bench.panel.isSearching(), 120'000);
        QCOMPARE(bench.shownLabels(), QStringList({u"[200000..200000]"_s, u"last"_s}));
    }

    void lookingAtRealFilesChangesNoByte()
    {
        const QFileInfoList files =
            QDir(QStringLiteral(IQ_CORPUS "/json")).entryInfoList(QDir::Files);
        if (files.isEmpty())
            QSKIP("There are no real files.");
        DocumentBench bench("0");
        bench.dropModelTester();
        for (const QFileInfo& file : files) {
            const std::string text = contentsOfFile(file.filePath());
            QVERIFY2(bench.document.load(text), qPrintable(file.fileName()));
            bench.panel.setTargets({bench.document.target()});
            bench.panel.expandAll();
            bench.view().setFocus();
            for (int i = 0; i < 12; ++i)
                Bench::key(i == 0 ? Qt::Key_Down : i == 1 ? Qt::Key_F2 : Qt::Key_Tab);
            QVERIFY(bench.panel.commitPendingEdit());
            QVERIFY(bench.shownLabels().size() > 3);
            QVERIFY2(bench.document.toText() == text, qPrintable(file.fileName()));
        }
        QCOMPARE(bench.stack().count(), 0);
    }
};

IQ_TEST_CLASS(DocumentTest);

#include "documenttest.moc"
