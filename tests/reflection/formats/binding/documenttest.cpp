#include "reflection/formats/documenteditor.h"

#include <QJsonArray>
#include <QJsonObject>

#include <inspeqt/tabledocument.h>

using namespace inspeqt;
using namespace files;

namespace {

/// Each value that has an unknown key has it as "note".
const char* const annotatedStore =
    "{\"$type\": \"files::Store\", \"note\": \"root\", "
    "\"items\": [{\"name\": \"a\", \"note\": \"A\"}, {\"name\": \"b\"}, {\"name\": \"c\", "
    "\"note\": \"C\"}], "
    "\"shelves\": {\"top\": {\"note\": \"T\"}}, \"bins\": [[7, {\"note\": \"7\"}]], "
    "\"sign\": {\"$type\": \"Circle\", \"note\": \"S\"}}";

struct Editor : DocumentEditor
{
    Editor()
        : DocumentEditor(annotatedStore)
    {
    }

    QJsonValue saved(const char* member) const
    {
        const QByteArray json = QByteArray::fromStdString(document.toText());
        return QJsonDocument::fromJson(json).object().value(QLatin1StringView(member));
    }

    /// Each item's name and note, as in "aA b cC".
    std::string items() const
    {
        QStringList words;
        for (const QJsonValue item : saved("items").toArray())
            words += item[u"name"].toString() + item[u"note"].toString();
        return words.join(u' ').toStdString();
    }
};

std::string noteOf(const QJsonValue& object)
{
    return object[u"note"].toString().toStdString();
}

} // namespace

class DocumentTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aChildMayPointWeaklyAtTheRoot()
    {
        const auto root = std::make_shared<Family>();
        root->children.emplace_back(std::make_shared<Family>())->parent = root;
        const auto loaded = std::make_shared<Family>();
        IQ_VERIFY_OK(fromJson(toJson(*root), Target(loaded)));
        QCOMPARE(loaded->children.at(0)->parent.lock(), loaded);

        JsonDocument document;
        IQ_VERIFY_OK(document.load(toJson(*root)));
        IQ_COMPARE_TEXT(document.toText(), toJson(*root));
    }

    void whatAFileCannotHoldIsToldOfAndTheRestLoads()
    {
        Family family;
        family.rivals = {&family};
        Result saving;
        Family loaded;
        IQ_VERIFY_OK(fromJson(toJson(family, &saving), loaded));
        IQ_VERIFY_HOLDS(saving.message(), "rivals: its entries are not saved");

        struct Secret : Circle
        {
        };
        Store store;
        store.sign = std::make_unique<Secret>();
        toJson(store, &saving);
        IQ_VERIFY_HOLDS(saving.message(), "sign: its class is not reflected");
    }

    void savingWarnsOnceOfATypeThatIsNotReflected()
    {
        const std::string cause = ": files::Foreign is not reflected, so it is not saved";
        Result saving;
        toJson(Stamp(), &saving);
        IQ_COMPARE_TEXT(saving.message(), "ink" + cause);

        Crate crate;
        toJson(crate, &saving);
        IQ_COMPARE_TEXT(saving.message(), "");
        crate.labels["top"].resize(2);
        toJson(crate, &saving);
        IQ_COMPARE_TEXT(saving.message(), "labels[\"top\"][0]" + cause);
    }

    void savingATableWarnsOfATypeThatIsNotReflected()
    {
        TableDocument document;
        IQ_VERIFY_OK(document.create(typeOf<Stamp>()));
        IQ_VERIFY_OK(document.table().addRow("a", Stamp()));
        IQ_VERIFY_OK(document.table().addRow("b", Stamp()));
        Result saving;
        document.toText(&saving);
        IQ_COMPARE_TEXT(saving.message(),
                        "[\"a\"].ink: files::Foreign is not reflected, so it is not saved");
    }

    void unknownKeysFollowAnEditThroughAReference()
    {
        Editor editor;
        IQ_VERIFY_OK(editor.document.load(
            "{\"$type\": \"files::Family\", \"favourite\": {\"$ref\": \"children[0]\"}, "
            "\"children\": [{\"children\": [{\"note\": \"gone\"}, {\"note\": \"stays\"}]}]}"));
        EditSession session({editor.document.target()});
        session.setChangeListener([&](const Change& change) { editor.document.follow(change); });
        IQ_VERIFY_OK(session.handle("favourite.children").remove(0));
        IQ_COMPARE_TEXT(noteOf(editor.saved("children")[0][u"children"][0]), "stays");
    }

    void makesTheTypeThatTheFileNames()
    {
        JsonDocument document;
        IQ_VERIFY_OK(document.load(R"({"count": 4, "$type": "Item"})"));
        QCOMPARE(document.target().object().as<Item>()->count, 4);
    }

    void aGivenTypeServesAFileThatNamesNone()
    {
        JsonDocument document;
        IQ_VERIFY_OK(document.load("{}"));
        QVERIFY(!document.type());
        IQ_VERIFY_OK(document.load("{}", {.type = &typeOf<Item>()}));
        IQ_VERIFY_OK(document.load(R"({"$type": "Square"})", {.type = &typeOf<Figure>()}));
        IQ_VERIFY_FAILS(document.load(R"({"$type": "Square"})", {.type = &typeOf<Item>()}),
                        "Square");
    }

    void aFailureLeavesTheOldObject()
    {
        JsonDocument document;
        IQ_VERIFY_OK(document.create(typeOf<Item>()));
        const Target target = document.target();
        IQ_VERIFY_FAILS(document.load(R"({"$type": "Ghost"})", {.type = &typeOf<Item>()}), "Ghost");
        IQ_VERIFY_FAILS(document.create(typeOf<Figure>()), "abstract");
        IQ_VERIFY_FAILS(document.create(typeOf<Mode>()), "not a reflected struct");
        QVERIFY(target.isAlive() && target == document.target());
    }

    void theTargetSurvivesAMoveAndEndsWithTheDocument()
    {
        JsonDocument document;
        IQ_VERIFY_OK(document.create(typeOf<Cell>()));
        const Target target = document.target();
        JsonDocument moved = std::move(document);
        IQ_VERIFY_OK(EditSession({target}).handle("x").setValue(5));
        IQ_VERIFY_HOLDS(moved.toText(), "\"x\": 5");
        moved = JsonDocument();
        QVERIFY(!target.isAlive());
    }

    void unknownKeysAreReportedAndKeepTheirSpelling()
    {
        JsonDocument document;
        const Result result = document.load("{\"$type\": \"Item\", \"$schema\": \"item.json\", "
                                            "\"extra\": {\"big\": 18082433625958885247123, "
                                            "\"one\": [1.0, \"\\u00e9\",],}, \"k\": 1, \"k\": 2}");
        QVERIFY(result);
        QCOMPARE(result.warnings().size(), std::size_t{3});
        IQ_VERIFY_HOLDS(compact(document.toText()),
                        R"("$schema":"item.json","extra":{"big":18082433625958885247123,"one":)"
                        R"([1.0,"\u00e9",],},"k":1,"k":2})");
    }

    void unknownKeysInKeysAndVariantsAreKept()
    {
        JsonDocument document;
        IQ_VERIFY_OK(
            document.load("{\"$type\": \"Containers\", \"cells\": [[{\"x\": 1, \"z\": 9}, 3]], "
                          "\"choice\": {\"$type\": \"Cell\", \"$value\": {\"w\": 8}}}"));
        const EditSession session({document.target()});
        IQ_VERIFY_OK(session.handle("cells[(x=1,y=0)]").setValue(4));
        IQ_VERIFY_OK(session.handle("choice.y").setValue(5));
        IQ_VERIFY_HOLDS(compact(document.toText()), R"([{"x":1,"z":9},4])");
        IQ_VERIFY_HOLDS(compact(document.toText()), R"("$value":{"y":5,"w":8})");
    }

    void unknownKeysStayThroughAnEdit()
    {
        Editor editor;
        IQ_VERIFY_OK(editor.session.handle("items[0].name").setText("x"));
        IQ_VERIFY_OK(editor.session.handle("items[2]").setText("(name=\"z\")"));
        IQ_COMPARE_TEXT(editor.items(), "xA b zC");
        QCOMPARE(editor.saved("note").toString(), u"root");
    }

    void unknownKeysMoveWithTheirElement()
    {
        Editor editor;
        const PropertyHandle items = editor.session.handle("items");
        IQ_VERIFY_OK(items.move(2, 0));
        IQ_COMPARE_TEXT(editor.items(), "cC aA b");
        IQ_VERIFY_OK(items.insert(1));
        IQ_COMPARE_TEXT(editor.items(), "cC  aA b");
        IQ_VERIFY_OK(items.duplicate(0));
        IQ_COMPARE_TEXT(editor.items(), "cC c  aA b");
        while (editor.position > 0)
            IQ_VERIFY_OK(editor.undo());
        IQ_COMPARE_TEXT(editor.items(), "aA b cC");
    }

    void unknownKeysGoWithTheirElementAndReturnWithUndo()
    {
        Editor editor;
        const PropertyHandle items = editor.session.handle("items");
        IQ_VERIFY_OK(items.remove(0));
        IQ_VERIFY_OK(items.insert(0));
        IQ_COMPARE_TEXT(editor.items(), " b cC");
        IQ_VERIFY_OK(editor.undo());
        IQ_VERIFY_OK(editor.undo());
        IQ_COMPARE_TEXT(editor.items(), "aA b cC");
        IQ_VERIFY_OK(editor.redo());
        IQ_COMPARE_TEXT(editor.items(), "b cC");
        IQ_VERIFY_OK(editor.undo());
        IQ_COMPARE_TEXT(editor.items(), "aA b cC");
    }

    void newElementsInheritNothingFromClearedOnes()
    {
        Editor editor;
        const PropertyHandle items = editor.session.handle("items");
        IQ_VERIFY_OK(items.resize(1));
        IQ_VERIFY_OK(items.resize(3));
        IQ_COMPARE_TEXT(editor.items(), "aA  ");
        IQ_VERIFY_OK(items.clear());
        IQ_VERIFY_OK(items.setText("((name=\"n\"))"));
        IQ_COMPARE_TEXT(editor.items(), "n");
        while (editor.position > 0)
            IQ_VERIFY_OK(editor.undo());
        IQ_COMPARE_TEXT(editor.items(), "aA b cC");
    }

    void unknownKeysFollowAMapsEntry()
    {
        Editor editor;
        const std::string original = editor.document.toText();
        const PropertyHandle shelves = editor.session.handle("shelves");
        IQ_VERIFY_OK(shelves.renameKey("top", "a \"b\""));
        IQ_VERIFY_OK(editor.session.handle("bins").renameKey("7", "-2"));
        IQ_VERIFY_OK(shelves.insertKey("top"));
        IQ_COMPARE_TEXT(noteOf(editor.saved("shelves")[u"a \"b\""]), "T");
        IQ_COMPARE_TEXT(noteOf(editor.saved("shelves")[u"top"]), "");
        IQ_COMPARE_TEXT(noteOf(editor.saved("bins")[0][1]), "7");
        IQ_VERIFY_OK(shelves.removeKey("a \"b\""));
        while (editor.position > 0)
            IQ_VERIFY_OK(editor.undo());
        IQ_COMPARE_TEXT(editor.document.toText(), original);
    }

    void unknownKeysBelongToTheirClass()
    {
        Editor editor;
        IQ_VERIFY_OK(editor.session.handle("sign").setContentType(&typeOf<Square>()));
        IQ_COMPARE_TEXT(noteOf(editor.saved("sign")), "");
        IQ_VERIFY_OK(editor.undo());
        IQ_COMPARE_TEXT(noteOf(editor.saved("sign")), "S");
    }

    void aChangeToAnotherObjectIsPassedOver()
    {
        Editor editor;
        Store other;
        EditSession session({Target::borrow(other)});
        session.setChangeListener([&](const Change& change) { editor.document.follow(change); });
        IQ_VERIFY_OK(session.handle("items").insert(0));
        IQ_COMPARE_TEXT(editor.items(), "aA b cC");
        Target::forget(other);
    }
};

IQ_TEST_CLASS(DocumentTest);
#include "documenttest.moc"
