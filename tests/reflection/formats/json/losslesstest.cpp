#include "reflection/formats/documenteditor.h"

#include <QDir>

#include <random>

using namespace inspeqt;
using namespace files;

namespace {

const std::string settings = json("// top\n"
                                  "{ // head\n"
                                  "    // about a\n"
                                  "    'a': 1.0, // after a\n"
                                  "\n"
                                  "    // 'off': true,\n"
                                  "\n"
                                  "    /* about b */ 'b' : [1, 2],\n"
                                  "    'c': 'x' // after c\n"
                                  "    // foot\n"
                                  "}");

const std::string store = json("{\r\n"
                               "\t'stock': [ // former name\r\n"
                               "\t\t{ 'amount': 2.0, 'name': 'a' }, // A\r\n"
                               "\t\t{ 'name': 'b', 'count': 99 } // B\r\n"
                               "\t],\r\n"
                               "\t'$type': 'Store',\r\n"
                               "\t'shelves': {'z': {}, 'y': {'count': 1}, 'y': {'count': 2}},\r\n"
                               "\t'sign': {'$type': 'Round', 'label': 'l', 'radius': 1e1}\r\n"
                               "}");

const std::string containers = json(
    "{'$type': 'Containers', 'bits': [true /* t */, false],\n"
    " 'named': [['b', 1], ['a', 2.0]], 'numbered': [[2, 'x'], /* 1 */ [1, {'$bytes': 'FF'}]],\n"
    " 'cells': [[{'y': 1, 'z': 0}, 1], [{}, 2]], 'ids': [3, 1, 3, 2,], // ids\n"
    " 'nested': {'$value': null}, 'choice': {'$value': {'y': 1}, '$type': 'Cell'}}");

std::string replaced(std::string text, const std::string& from, const std::string& to)
{
    return text.replace(text.find(json(from)), from.size(), json(to));
}

void addCorpus()
{
    QTest::addColumn<QByteArray>("bytes");
    const QFileInfoList files = QDir(QStringLiteral(IQ_CORPUS "/json")).entryInfoList(QDir::Files);
    if (files.isEmpty())
        QSKIP("There is no folder of real files.");
    for (const QFileInfo& info : files) {
        QFile file(info.filePath());
        QVERIFY(file.open(QIODevice::ReadOnly));
        QTest::newRow(qPrintable(info.fileName())) << file.readAll();
    }
}

/// The path of each leaf that is saved.
std::vector<std::string> leavesOf(const DocumentEditor& editor)
{
    std::vector<std::string> paths;
    for (const QByteArray& line : QByteArray::fromStdString(editor.listing()).split('\n')) {
        if (line.contains('\t') && !line.startsWith("visits"))
            paths.push_back(line.left(line.indexOf('\t')).toStdString());
    }
    return paths;
}

/// An edit that does not apply there is refused, and that is fine.
void editAtRandom(const DocumentEditor& editor, const std::string& path, std::mt19937& random)
{
    const PropertyHandle leaf = editor[path];
    const PropertyHandle parent = leaf.parent();
    const auto index = [&] { return random() % std::max<std::size_t>(parent.size(), 1); };
    switch (random() % 13) {
    case 0:
        return void(parent.remove(index()));
    case 1:
        return void(parent.insert(index()));
    case 2:
        return void(parent.duplicate(index()));
    case 3:
        return void(parent.move(index(), 0));
    case 4:
        return void(parent.append());
    case 5:
        return void(leaf.key().setText(std::to_string(random() % 100)));
    case 6:
        return void(leaf.setText("object(p=(1,2),q=(r=None))"));
    case 7:
        return void(parent.clear());
    case 8:
        return void(leaf.setText("None"));
    case 9: {
        const std::vector<const Type*> types = parent.typeChoices();
        return void(
            parent.setContentType(types.empty() ? nullptr : types[random() % types.size()]));
    }
    case 10: {
        // The whole is assigned, with its parts in another order than they have by then.
        const PropertyHandle whole = random() % 2 ? parent : parent.parent();
        const std::string text = whole.text();
        static_cast<void>(whole.size() > 1 ? whole.move(1, 0) : whole.remove(0));
        return void(whole.setText(text));
    }
    default:
        return void(leaf.setText(std::to_string(random() % 10)));
    }
}

void checkRandomEdits(const std::string& text, unsigned seed)
{
    DocumentEditor editor(text);
    const std::vector<std::string> leaves = leavesOf(editor);
    std::mt19937 random(seed);
    for (unsigned i = 0; i < 20 - seed % 20; ++i) {
        const std::string& path = leaves[random() % leaves.size()];
        // Replacing a large file's root would leave nothing to test.
        if (leaves.size() < 50 || !editor[path].parent().path().empty())
            editAtRandom(editor, path, random);
    }
    const std::string saved = editor.document.toText();
    const DocumentEditor reread(saved);
    QVERIFY2(reread.loading, (reread.loading.message() + saved).c_str());
    QVERIFY2(reread.listing() == editor.listing(), (saved + editor.listing()).c_str());
    IQ_VERIFY_SAVES(editor, saved);
}

} // namespace

class LosslessTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void realFilesAreSavedByteForByte_data() { addCorpus(); }
    void realFilesAreSavedByteForByte()
    {
        QFETCH(QByteArray, bytes);
        const DocumentEditor editor(bytes.toStdString());
        IQ_VERIFY_OK(editor.loading);
        QVERIFY(editor.document.toText() == editor.original);
        // Having been read in full, each container is put together from its parts.
        IQ_VERIFY_OK(editor[""].setText(editor[""].text()));
        QVERIFY(editor.history.empty());
        QVERIFY(editor.document.toText() == editor.original);
    }

    void oneEditChangesOnlyThatValuesBytes_data() { addCorpus(); }
    void oneEditChangesOnlyThatValuesBytes()
    {
        QFETCH(QByteArray, bytes);
        DocumentEditor editor(bytes.toStdString());
        const std::vector<std::string> leaves = leavesOf(editor);
        for (std::size_t i = 0; i < leaves.size(); i += 1 + leaves.size() / 10) {
            const PropertyHandle leaf = editor[leaves[i]];
            IQ_VERIFY_OK(leaf.setValue("@@"));
            const QByteArray saved = QByteArray::fromStdString(editor.document.toText());
            const qsizetype at = saved.indexOf(json("'@@'").c_str());
            QVERIFY(bytes.startsWith(saved.first(at)) && bytes.endsWith(saved.sliced(at + 4)));
            IQ_VERIFY_OK(editor.undo());
            const QByteArray gone = bytes.sliced(at, bytes.size() - saved.size() + 4);
            QCOMPARE(gone, gone.trimmed());
            IQ_COMPARE_TEXT(DocumentEditor(gone.toStdString())[""].text(), leaf.text());
        }
    }

    void anyEditsReadBackAndUndoExactly_data() { addCorpus(); }
    void anyEditsReadBackAndUndoExactly()
    {
        QFETCH(QByteArray, bytes);
        checkRandomEdits(bytes.toStdString(), 1);
    }

    void anyEditsAmongOddGapsReadBackAndUndoExactly()
    {
        const std::string odd =
            json("\xEF\xBB\xBF{'a'/*:*/:/**/[//[\n1//,\n,2/*,*/,/*3*/3,//]\r\n]"
                 "\n, 'b':{ /**/ }\n, 'c':[4 //4\n,[5,],{'d':6 /*6*/}]//}\n}//");
        for (unsigned seed = 0; seed < 20 && !QTest::currentTestFailed(); ++seed) {
            for (const std::string& text : {settings, odd, store, containers})
                checkRandomEdits(text, seed);
        }
    }

    void commentsTravelWithTheirMember()
    {
        DocumentEditor editor(settings);
        IQ_VERIFY_OK(editor[""].move(2, 0));
        IQ_VERIFY_OK(editor[""].renameKey("a", "d"));
        IQ_VERIFY_SAVES(editor,
                        json("// top\n{ // head\n    'c': 'x', // after c\n    // about a\n"
                             "    'd': 1.0, // after a\n\n    // 'off': true,\n\n"
                             "    /* about b */ 'b' : [1, 2]\n    // foot\n}"));
    }

    void aRemovedMemberTakesOnlyItsOwnComments()
    {
        DocumentEditor editor(settings);
        IQ_VERIFY_OK(editor[""].removeKey("b"));
        IQ_VERIFY_OK(editor[""].removeKey("c"));
        IQ_VERIFY_SAVES(editor,
                        json("// top\n{ // head\n    // about a\n    'a': 1.0 // after a\n\n"
                             "    // 'off': true,\n    // foot\n}"));
    }

    void newMembersFollowTheirNeighbours_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::newRow("minified") << "{'a':1}" << "{'a':1,'n':{'k':[1,2]}}";
        QTest::newRow("one line") << "{ 'a': 1 }" << "{ 'a': 1, 'n': {'k': [1, 2]} }";
        QTest::newRow("empty") << "{}\n" << "{\n  'n': {\n    'k': [1, 2]\n  }\n}\n";
        QTest::newRow("only a comment")
            << "{\n  // c\n}" << "{\n  'n': {\n    'k': [1, 2]\n  }\n  // c\n}";
        QTest::newRow("tabs, CRLF and a trailing comma")
            << "{\r\n\t'a' : 1,\r\n}"
            << "{\r\n\t'a' : 1,\r\n\t'n' : {\r\n\t\t'k' : [1, 2]\r\n\t},\r\n}";
        QTest::newRow("after a comment") << "{\n 'a': {'k': [ 3 ]} // c\n}"
                                         << "{\n 'a': {'k': [ 3 ]}, // c\n 'n': {'k': [ 1, 2 ]}\n}";
        QTest::newRow("comma first")
            << "{ 'a': 1\n, 'b': 2\n}" << "{ 'a': 1\n, 'b': 2\n, 'n': {'k': [1, 2]}\n}";
    }
    void newMembersFollowTheirNeighbours()
    {
        QFETCH(QString, before);
        QFETCH(QString, after);
        DocumentEditor editor(json(before.toStdString()));
        IQ_VERIFY_OK(editor[""].insertKey("n"));
        IQ_VERIFY_OK(editor["n"].setText("(k=(1,2))"));
        IQ_VERIFY_SAVES(editor, json(after.toStdString()));
    }

    void aTypedFileKeepsWhatIsNotEdited()
    {
        DocumentEditor editor(store);
        QCOMPARE(editor.document.type(), &typeOf<Store>());
        IQ_VERIFY_HOLDS(editor.loading.message(), "shelves.y: duplicate key");
        IQ_VERIFY_SAVES(editor, store);
        IQ_VERIFY_OK(editor["items[0].name"].setText("n"));
        IQ_VERIFY_OK(editor["shelves[y].count"].setValue(3));
        IQ_VERIFY_OK(editor["sign.label"].setText("m"));
        IQ_VERIFY_SAVES(
            editor, replaced(replaced(replaced(store, "'a'", "'n'"), "2}}", "3}}"), "'l'", "'m'"));
    }

    void aMemberThatWasLeftOutIsAddedOnceEdited()
    {
        DocumentEditor editor(json("{\n\t'$type': 'Scalars',\n\t'single': 0.10000000149\n}"));
        IQ_VERIFY_OK(editor["mode"].setText("Fast"));
        IQ_VERIFY_SAVES(editor,
                        json("{\n\t'$type': 'Scalars',\n\t'single': 0.10000000149,\n"
                             "\t'mode': 'Fast'\n}"));
    }

    void typedElementsKeepTheirTextWhenMoved()
    {
        DocumentEditor editor(store);
        IQ_VERIFY_OK(editor["items"].move(1, 0));
        IQ_VERIFY_OK(editor["items[1].count"].setValue(3));
        IQ_VERIFY_OK(editor["items"].append());
        IQ_VERIFY_SAVES(editor,
                        replaced(store,
                                 "{ 'amount': 2.0, 'name': 'a' }, // A\r\n"
                                 "\t\t{ 'name': 'b', 'count': 99 } // B",
                                 "{ 'name': 'b', 'count': 99 }, // B\r\n"
                                 "\t\t{ 'amount': 3, 'name': 'a' }, // A\r\n"
                                 "\t\t{ 'name': '', 'count': 0 }"));
    }

    void aRemovedEntryTakesItsDuplicates()
    {
        DocumentEditor editor(store);
        IQ_VERIFY_OK(editor["shelves"].removeKey("y"));
        IQ_VERIFY_SAVES(editor, replaced(store, ", 'y': {'count': 1}, 'y': {'count': 2}", ""));
    }

    void aMisfitIsReportedAndKeptUntilItIsEdited()
    {
        const JsonLoadOptions lenient{nullptr, JsonTyping::Automatic, JsonMisfits::Keep};
        const std::string text = json("{'$type': 'Store', 'favourite': {'$ref': 'items[7]'}, "
                                      "'items': [{'name': [1], 'count': 2}], 'sign': 5}");
        IQ_VERIFY_FAILS(DocumentEditor(text).loading, "");
        DocumentEditor editor(text, lenient);
        IQ_VERIFY_OK(editor.loading);
        QCOMPARE(editor.loading.warnings().size(), std::size_t{3});
        IQ_VERIFY_OK(editor["items[0].count"].setValue(3));
        IQ_VERIFY_SAVES(editor, replaced(text, "2", "3"));
        IQ_VERIFY_OK(editor["items[0].name"].setText("n"));
        IQ_VERIFY_SAVES(editor, replaced(text, "[1], 'count': 2", "'n', 'count': 3"));

        DocumentEditor refused(json("{'$type': 'Gauge', 'limit': 500, 'serial': 4}"), lenient);
        IQ_VERIFY_OK(refused.loading);
        IQ_VERIFY_HOLDS(refused.loading.message(), "limit: ");
        IQ_COMPARE_TEXT(refused[""].text(), "(amount=101,limit=10,serial=4)");
        IQ_VERIFY_SAVES(refused, refused.original);
    }

    void whatAnEditWouldLoadOtherwiseIsWrittenOut()
    {
        DocumentEditor editor(json("{'$type': 'Dimmer', 'most': 10, 'level': 50}"));
        IQ_COMPARE_TEXT(editor["level"].text(), "10");
        IQ_VERIFY_OK(editor["most"].setValue(100));
        IQ_VERIFY_SAVES(editor, json("{'$type': 'Dimmer', 'most': 100, 'level': 10}"));
    }

    void anElementThatMovesOffItsDefaultIsWrittenOut()
    {
        DocumentEditor editor(json("{'$type': 'files::Crate', 'contents': [{}, {'name': 'a'}]}"));
        IQ_VERIFY_OK(editor["contents"].move(0, 1));
        IQ_COMPARE_TEXT(DocumentEditor(editor.document.toText())["contents"].text(),
                        editor["contents"].text());
    }

    void entriesOfAGrowingMapKeepTheirText()
    {
        std::string shelves;
        for (const char key : std::string_view("hgfedcba"))
            shelves += std::string("'") + key + "': {'count': 1.0}, ";
        DocumentEditor editor(json("{'$type': 'files::Store', 'shelves': {" + shelves + "}}"));
        IQ_VERIFY_OK(editor["shelves"].insertKey("z"));
        IQ_VERIFY_OK(editor["shelves"].renameKey("h", "A"));
        IQ_VERIFY_OK(editor["shelves"].removeKey("z"));
        shelves[1] = 'A';
        IQ_VERIFY_SAVES(editor, json("{'$type': 'files::Store', 'shelves': {" + shelves + "}}"));
    }
};

IQ_TEST_CLASS(LosslessTest);
#include "losslesstest.moc"
