// Unknown keys and comments stay with their element, or go with it, whatever changes its array.

#include "reflection/formats/binding/rostertypes.h"
#include "reflection/formats/documenteditor.h"

#include <QJsonArray>
#include <QJsonObject>

#include <inspeqt/script.h>

#include <random>

using namespace inspeqt;
using namespace roster;

namespace {

/// For "ab", the players a and b with the notes A and B.
std::string players(std::string_view names)
{
    std::string text;
    for (const char name : names) {
        text += std::string(text.empty() ? "" : ", ") + "{'name': '" + name + "', 'note': '"
            + static_cast<char>(name - 'a' + 'A') + "'}";
    }
    return '[' + text + ']';
}

/// Each player's name and note, as in "aA b cC".
std::string wordsOf(const QJsonValue& array)
{
    QStringList words;
    for (const QJsonValue player : array.toArray())
        words += player[u"name"].toString() + player[u"note"].toString();
    return words.join(u' ').toStdString();
}

struct ClubEditor : DocumentEditor
{
    explicit ClubEditor(const std::string& members = "'players': " + players("abc"))
        : DocumentEditor(json("{'$type': 'roster::Club', " + members + '}'))
    {
    }

    Club& club() const { return *document.target().object().as<Club>(); }
    Result run(const std::string& script) const { return Script(json(script)).run(session); }
    QJsonValue saved(const char* member = "players")
    {
        const QByteArray text = QByteArray::fromStdString(document.toText(&saving));
        return QJsonDocument::fromJson(text).object().value(QLatin1StringView(member));
    }

    Result saving;
};

/// Changes the array through a handle or a function, or behind the document's back.
void changeAtRandom(ClubEditor& editor, const std::string& member, bool isFollowed,
                    std::mt19937& random)
{
    const PropertyHandle array = editor[member];
    const bool isRanked = member == "ranked";
    std::vector<Player> values = isRanked ? editor.club().ranked() : editor.club().players;
    const std::size_t index = values.empty() ? 0 : random() % values.size();
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(index);
    const std::string name = 'n' + std::to_string(random());
    switch (values.empty() ? 0 : random() % 10) {
    case 0:
        values.insert(place, {name, 0});
        break;
    case 1:
        values.erase(place);
        break;
    case 2:
        std::shuffle(values.begin(), values.end(), random);
        break;
    case 3:
        place->score = static_cast<int>(random() % 3);
        std::rotate(values.begin(), place, values.end());
        break;
    case 4:
        *place = {name, 0};
        break;
    case 5:
        return void(array.element(index).member("name").setText(name));
    case 6:
        return void(array.remove(index));
    case 7:
        return void(array.move(index, 0));
    case 8:
        return void(array.append(Value::of(Player{name, 0})));
    default:
        return void(editor.run(random() % 2 ? "reverse()" : "recruit(); reverse()"));
    }
    if (isFollowed)
        IQ_VERIFY_OK(array.setValue(values));
    else if (isRanked)
        editor.club().setRanked(values);
    else
        editor.club().players = values;
}

} // namespace

class ElementTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void notesGoByTheirElementInAScript_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* script, const char* expected) {
            QTest::newRow(script) << script << expected;
        };
        add("players = {{name = 'c'}, {name = 'a'}}", "cC aA");
        add("players = {{name = 'x'}, {name = 'b'}, {name = 'c', score = 5}}", "x bB cC");
        add("players = {{name = 'x'}, {name = 'a'}, {name = 'b'}, {name = 'c'}}", "x aA bB cC");
        add("players = {players[2], players[1], players[0]}; arrayRemove(players, 0)", "bB aA");
        add("players = {players[1], players[0]}; players[0].name = 'x'", "xB aA");
        add("players[0] = {name = 'b'}; players[1] = {name = 'a'}", "bB aA cC");
        add("players[0].name = 'x'; players[1].name = 'y'; arrayRemove(players, 2)", "xA yB");
        add("players = {{name = 'c'}, {name = 'a', score = 1}, {name = 'b'}}", "cC aA bB");
        add("this = {players = {{name = 'b'}}}", "bB");
        add("players = {players[2], players[0]}; players[1].name = 'x'", "cC xA");
        add("players[0].name = 'x'; players = {players[2], players[0]}", "cC xA");
        add("players = {players[2], {name = 'n'}}; players[1].name = 'x'", "cC x");
        add("reverse()", "cC bB aA");
        add("replaceLast()", "aA bB new");
    }
    void notesGoByTheirElementInAScript()
    {
        QFETCH(QString, script);
        QFETCH(QString, expected);
        ClubEditor editor;
        IQ_VERIFY_OK(editor.run(script.toStdString()));
        IQ_COMPARE_TEXT(wordsOf(editor.saved()), expected.toStdString());
        const std::string text = editor.document.toText(&editor.saving);
        IQ_COMPARE_TEXT(editor.textBeforeEdits(), editor.original);
        IQ_COMPARE_TEXT(editor.document.toText(&editor.saving), text);
    }

    void anAssignedPartKeepsItsNotesWhereItsElementMovesLater_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<int>("squad");
        QTest::addColumn<QString>("expected");
        const std::pair<std::string, const char*> assignments[] = {
            {"squads[1] = {name = 'q'}", "cC dD"},
            {"squads[1].players = {squads[1].players[1], squads[1].players[0]}", "dD cC"},
            {"squads[1].players[1] = {score = 5}", "cC dD"},
            {"captain.name = 'x'", "xC dD"}};
        // After these, the assignment's path leads nowhere, or to a squad with no players.
        const std::pair<const char*, int> moves[] = {
            {"arrayRemove(squads, 0)", 0},
            {"arrayRemove(squads, 2); arrayRemove(squads, 0)", 0},
            {"arrayRemove(squads, 0); arrayAdd(squads, {})", 0}};
        for (const auto& [assignment, expected] : assignments) {
            for (const auto& [move, squad] : moves) {
                const std::string script = assignment + "; " + move;
                QTest::newRow(script.c_str()) << script.c_str() << squad << expected;
            }
        }
    }
    void anAssignedPartKeepsItsNotesWhereItsElementMovesLater()
    {
        QFETCH(QString, script);
        QFETCH(int, squad);
        QFETCH(QString, expected);
        const std::string captain =
            script.startsWith(u"captain") ? "'captain': {'$ref': 'squads[1].players[0]'}, " : "";
        ClubEditor editor(captain + "'squads': [{'name': 'p'}, {'name': 'q', 'players': "
                          + players("cd") + "}, {'name': 'r'}]");
        IQ_VERIFY_OK(editor.run(script.toStdString()));
        IQ_COMPARE_TEXT(wordsOf(editor.saved("squads")[squad][u"players"]), expected.toStdString());
        IQ_COMPARE_TEXT(editor.saving.message(), "");
        const std::string text = editor.document.toText();
        IQ_VERIFY_SAVES(editor, text);
    }

    void anAssignedEntryKeepsItsNotesWhereItIsRenamedLater()
    {
        ClubEditor editor("'guests': {'g': {'note': 'G', 'players': " + players("ab") + "}}");
        IQ_VERIFY_OK(editor.session.transact("Both", [&] {
            const Result assigned = editor["guests"].entry("g").setText("(name=x)");
            return assigned ? editor["guests"].renameKey("g", "h") : assigned;
        }));
        QCOMPARE(editor.saved("guests")[u"h"][u"note"].toString(), u"G");
        IQ_COMPARE_TEXT(wordsOf(editor.saved("guests")[u"h"][u"players"]), "aA bB");
        IQ_COMPARE_TEXT(editor.textBeforeEdits(), editor.original);
    }

    void anEditedElementIsStillKnown()
    {
        ClubEditor editor("'captain': {'$ref': 'players[2]'}, 'players': " + players("abc"));
        IQ_VERIFY_OK(editor["players[0].name"].setText("x"));
        IQ_VERIFY_OK(editor["captain.name"].setText("z"));
        IQ_VERIFY_OK(editor.run("recruit()"));
        IQ_VERIFY_OK(editor["players"].setText(json("((name='b'),(name='x'),(name='z'))")));
        IQ_VERIFY_OK(editor["players[0].name"].setText("y"));
        IQ_COMPARE_TEXT(wordsOf(editor.saved()), "yB xA zC");
        IQ_COMPARE_TEXT(editor.textBeforeEdits(), editor.original);
    }

    void aChangeThatIsNotFollowedMovesNoNote()
    {
        ClubEditor editor;
        IQ_VERIFY_OK(EditSession({editor.document.target()}).handle("players").remove(0));
        editor.club().players[1].score = 4;
        IQ_COMPARE_TEXT(wordsOf(editor.saved()), "bB cC");
        IQ_COMPARE_TEXT(editor.saving.message(), "");
        IQ_VERIFY_OK(editor["players"].remove(0));
        editor.club().players[0].score = 0;
        IQ_COMPARE_TEXT(wordsOf(editor.saved()), "cC");
    }

    void notesGoWithAWarningWhereTheElementIsInDoubt()
    {
        ClubEditor editor("'players': [{'name': 'a', 'note': 'A'}, {'name': 'a', 'note': 'B'}]");
        editor.club().players.pop_back();
        IQ_COMPARE_TEXT(wordsOf(editor.saved()), "a");
        IQ_VERIFY_HOLDS(editor.saving.message(), "players: the comments and unknown keys");
    }

    void aSetterThatSortsTakesTheNotesAlong()
    {
        ClubEditor editor("'ranked': " + players("cab"));
        IQ_COMPARE_TEXT(editor.document.toText(), editor.original);
        IQ_VERIFY_OK(editor["ranked[0].score"].setValue(1));
        IQ_COMPARE_TEXT(wordsOf(editor.saved("ranked")), "aA bB cC");
        IQ_VERIFY_OK(editor["ranked[0].name"].setText("y"));
        IQ_VERIFY_OK(editor["ranked[0].name"].setText("z"));
        IQ_VERIFY_OK(editor["ranked[1].name"].setText("a2"));
        IQ_COMPARE_TEXT(wordsOf(editor.saved("ranked")), "a2A cC zB");
        IQ_VERIFY_OK(editor.undo());
        IQ_COMPARE_TEXT(wordsOf(editor.saved("ranked")), "cC yA zB");
        IQ_COMPARE_TEXT(editor.textBeforeEdits(), editor.original);
    }

    void nestedArraysAreMatchedToo()
    {
        ClubEditor editor("'squads': [{'name': 'p', 'players': " + players("ab")
                          + "}, {'name': 'q', 'players': " + players("cd")
                          + "}], 'guests': {'g': {'players': " + players("ef") + "}}");
        IQ_VERIFY_OK(editor.run("squads = {{name = 'q', players = {{name = 'd'}}}, squads[0]};"
                                "guests = {{'f', {}}, {'g', {players = {{name = 'f'}}}}}"));
        IQ_COMPARE_TEXT(wordsOf(editor.saved("squads")[0][u"players"]), "dD");
        IQ_COMPARE_TEXT(wordsOf(editor.saved("squads")[1][u"players"]), "aA bB");
        IQ_COMPARE_TEXT(wordsOf(editor.saved("guests")[u"g"][u"players"]), "fF");
    }

    void commentsStayWithTheirNumber()
    {
        ClubEditor editor("'ports': [\n 80, // http\n 22, // ssh\n 443 // https\n]");
        IQ_VERIFY_OK(editor["ports"].setText("(443,80)"));
        IQ_VERIFY_OK(editor["ports[1]"].setValue(8080));
        IQ_VERIFY_SAVES(editor,
                        ClubEditor("'ports': [\n 443, // https\n 8080 // http\n]").original);
    }

    void noChangesPutANoteOnAnotherElement()
    {
        for (unsigned seed = 0; seed < 120; ++seed) {
            const std::string member = seed % 2 ? "ranked" : "players";
            const bool isFollowed = seed % 3 > 0;
            ClubEditor editor('\'' + member + "': " + players("ecadb"));
            // Names are never used twice, and only an edit of a name carries a note to a new one.
            std::map<std::string, std::string> notes = {
                {"a", "A"}, {"b", "B"}, {"c", "C"}, {"d", "D"}, {"e", "E"}};
            std::string renamed;
            editor.session.setChangeListener([&](const Change& change) {
                editor.document.follow(change);
                if (change.path().ends_with("name"))
                    renamed = change.oldValue().text();
            });
            std::mt19937 random(seed);
            for (int step = 0; step < 8; ++step) {
                renamed.clear();
                changeAtRandom(editor, member, isFollowed, random);
                for (const QJsonValue player : editor.saved(member.c_str()).toArray()) {
                    const std::string name = player[u"name"].toString().toStdString();
                    const std::string note = player[u"note"].toString().toStdString();
                    if (!notes.contains(name))
                        notes[name] = name.starts_with('n') ? notes[renamed] : "";
                    QVERIFY2(note == notes[name] || (note.empty() && !isFollowed),
                             ("seed " + std::to_string(seed) + ", step " + std::to_string(step)
                              + ": " + name + note)
                                 .c_str());
                }
            }
            if (isFollowed)
                IQ_COMPARE_TEXT(editor.textBeforeEdits(), editor.original);
        }
    }
};

IQ_TEST_CLASS(ElementTest);
#include "elementtest.moc"
