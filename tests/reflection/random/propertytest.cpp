#include "reflection/random/randomedits.h"
#include "support/history.h"
#include "support/types/effects.h"

#include <inspeqt/json.h>
#include <inspeqt/tabledocument.h>

using namespace core;
using namespace inspeqt;

namespace {

std::string stateOf(const History& history)
{
    std::string state;
    for (const std::string& text : history[""].texts())
        state += text + '\n';
    return state;
}

void undoAll(History& history)
{
    while (history.canUndo())
        expectSuccess(history.undo());
}

void undoAndRedoReachBothEnds(History& history, Alphabet alphabet = Alphabet::Bytes)
{
    const std::string start = stateOf(history);
    editAtRandom(history[""], alphabet);
    const std::string end = stateOf(history);
    undoAll(history);
    expectSame(stateOf(history), start);
    while (history.canRedo())
        expectSuccess(history.redo());
    expectSame(stateOf(history), end);
}

template <class T>
void checkUndo()
{
    checkProperty([] {
        T first;
        T second;
        editAtRandom(History(second)[""]);
        const bool isBoth = pick(2) == 1;
        History history(isBoth ? std::vector{Target::borrow(first), Target::borrow(second)}
                               : std::vector{Target::borrow(second)});
        undoAndRedoReachBothEnds(history);
    });
}

/// Compares the fields, so that a fault in the text cannot hide itself.
void expectEqual(ObjectRef actual, ObjectRef expected)
{
    const Value a = Value::copyOf(actual);
    const Value b = Value::copyOf(expected);
    expectSame(a.text(), b.text());
    expectSuccess(a == b ? Result() : Result::failure("the values differ, though not their text"));
}

template <class T>
void checkRoundTrip(const std::function<Result(const T& from, T& to)>& carry)
{
    checkProperty([&] {
        T original;
        editAtRandom(EditSession({Target::borrow(original)}).handle(""));
        T copy;
        expectSuccess(carry(original, copy));
        expectEqual(&copy, &original);
    });
}

template <class T>
Result throughText(const T& from, T& to)
{
    const std::string text = EditSession({Target::borrow(from)}).handle("").text();
    return EditSession({Target::borrow(to)}).handle("").setText(text);
}

template <class T>
Result throughJson(const T& from, T& to)
{
    return fromJson(toJson(from), to);
}

std::string anyOf(std::initializer_list<const char*> texts)
{
    return std::data(texts)[pick(texts.size())];
}

std::string space()
{
    return anyOf({"", " ", "\n  ", "\r\n\t", " /* a, [b] */ ", " // c }\n"});
}

/// Spaced and spelled as no writer would.
std::string randomJson(int depth)
{
    const std::size_t kind = depth == 0 ? 2 : pick(depth < 4 ? 3 : 1);
    if (kind == 0) {
        return anyOf({"1", "null", "true", "1.0", "-0", "1E+2", "18082433625958885247", "\"\"",
                      "\"a\\u0062\\/\"", "\"\\ud83d\\ude00\"", "\"// no\""});
    }
    std::string text(1, kind == 1 ? '[' : '{');
    for (std::size_t left = pick(5); left > 0; --left) {
        text += space();
        if (kind == 2)
            text +=
                '"' + anyOf({"a", "b c", "\\u0064.", "$"}) + std::to_string(left) + "\":" + space();
        text += randomJson(depth + 1) + (pick(4) == 3 ? space() : "");
        text += left > 1 || pick(5) == 4 ? "," : "";
    }
    return text + space() + (kind == 1 ? ']' : '}');
}

/// Edits the document. What it saves must open as the same, and undo must give back each byte.
void checkLosslessSave(const std::string& text, Alphabet alphabet)
{
    JsonDocument document;
    expectSuccess(document.load(text));
    History history(std::vector{document.target()});
    history.session.setChangeListener([&](const Change& change) { document.follow(change); });
    editAtRandom(history[""], alphabet);
    Result outcome;
    const std::string saved = document.toText(&outcome);
    expectSuccess(outcome);
    JsonDocument reopened;
    const auto typing = document.type() ? JsonTyping::Automatic : JsonTyping::Untyped;
    if (const Result opened = reopened.load(saved, {.typing = typing}); !opened)
        expectSuccess(Result::failure(opened.message() + " in\n" + saved));
    expectSame(stateOf(History(std::vector{reopened.target()})), stateOf(history));
    undoAll(history);
    expectSame(document.toText(), text);
}

void checkTableRoundTrip(TableFormat format)
{
    checkProperty([format] {
        TableDocument document;
        expectSuccess(document.create(typeOf<Everything>(), format));
        for (std::size_t rows = pick(3) + 1; rows > 0; --rows) {
            Everything row;
            editAtRandom(EditSession({Target::borrow(row)}).handle(""), Alphabet::Text);
            document.table().addRow('r' + randomString(Alphabet::Text) + 'w', row);
        }
        TableDocument reopened;
        expectSuccess(
            reopened.load(document.toText(), {.rowType = &typeOf<Everything>(), .format = format}));
        expectEqual(reopened.target().object(), document.target().object());
    });
}

} // namespace

class PropertyTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void anyEditsUndoAndRedo() { checkUndo<Everything>(); }
    void anyEditsThroughSettersUndoAndRedo() { checkUndo<Machine>(); }
    void anyEditsThroughWilfulSettersUndoAndRedo() { checkUndo<Wilful>(); }
    void anyEditsOfPointersUndoAndRedo() { checkUndo<Scene>(); }
    void anyEditsOfInstancedStructsUndoAndRedo() { checkUndo<Fork>(); }

    void anyEditsOfATableUndoAndRedo()
    {
        checkProperty([] {
            DataTable table(typeOf<core::Item>());
            History history(std::vector{table.target()});
            undoAndRedoReachBothEnds(history);
        });
    }

    void anyEditsOfAnyJsonUndoAndRedo()
    {
        checkProperty([] {
            JsonDocument document;
            expectSuccess(document.load(randomJson(0)));
            History history(std::vector{document.target()});
            undoAndRedoReachBothEnds(history, Alphabet::Text);
        });
    }

    void valueTextRoundTrips() { checkRoundTrip<Everything>(throughText<Everything>); }
    void jsonRoundTrips() { checkRoundTrip<Everything>(throughJson<Everything>); }
    void csvRoundTrips() { checkTableRoundTrip(TableFormat::Csv); }
    void jsonTablesRoundTrip() { checkTableRoundTrip(TableFormat::Json); }

    void pointersRoundTripThroughJson()
    {
        checkProperty([] {
            Scene scene;
            editAtRandom(EditSession({Target::borrow(scene)}).handle(""));
            Result outcome;
            const std::string text = toJson(scene, &outcome);
            Scene copy;
            expectSuccess(fromJson(text, copy));
            if (outcome.warnings().empty())
                expectSame(toJson(copy), text);
        });
    }

    void aLosslessSaveOfAnyJsonParsesToTheEditedTree()
    {
        checkProperty([] { checkLosslessSave(space() + randomJson(0) + space(), Alphabet::Text); });
    }

    void aLosslessSaveOfATypedFileParsesToTheEditedObject()
    {
        checkProperty([] {
            Everything start;
            editAtRandom(EditSession({Target::borrow(start)}).handle(""));
            std::string text;
            for (const char c : toJson(start))
                text += c == '\n' && pick(8) == 7 ? space() : std::string(1, c);
            checkLosslessSave(text, Alphabet::Bytes);
        });
    }
};

IQ_TEST_CLASS(PropertyTest);
#include "propertytest.moc"
