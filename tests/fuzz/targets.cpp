#include "fuzz/targets.h"

#include "fuzz/promises.h"
#include "numbers/numberfield.h"
#include "support/types/fixtures.h"

#include <inspeqt/json.h>
#include <inspeqt/jsonschema.h>
#include <inspeqt/reflection.h>
#include <inspeqt/tabledocument.h>

#include <random>

using namespace inspeqt;

namespace fuzz {
namespace {

std::pair<std::string_view, std::string_view> splitAt(std::string_view input, char separator)
{
    const std::size_t at = std::min(input.find(separator), input.size());
    return {input.substr(0, at), input.substr(std::min(at + 1, input.size()))};
}

std::string textOf(const Target& target)
{
    return EditSession({target}).handle("").text();
}

/// A session, and the history of its edits.
struct Editor
{
    explicit Editor(const Target& target)
        : session({target})
    {
        session.setUndoSink([this](const UndoRecord& record) { records.push_back(record); });
    }

    std::string text() const { return session.handle("").text(); }

    /// Makes a few edits, which the seed alone decides. Some will be refused.
    void editAtRandom(std::size_t seed) const
    {
        static constexpr std::string_view texts[] = {"7",   "-0.5", "true", "None", "a \"b\",\n",
                                                     "x;y", "",     "007",  "---"};
        std::minstd_rand random(static_cast<unsigned>(seed));
        for (int count = 0; count < 4; ++count) {
            const std::size_t choice = random() % 10;
            const PropertyHandle part = anyPart(random, choice < 4 ? 6 : random() % 3);
            const std::size_t index = random() % std::max<std::size_t>(part.size(), 1);
            part.metadata();
            if (choice < 4)
                part.setText(texts[random() % std::size(texts)]);
            else if (choice < 6)
                part.remove(index);
            else if (choice < 8)
                choice == 6 ? part.append() : part.duplicate(index);
            else
                choice == 8 ? part.move(index, 0) : part.key().setText("key");
        }
    }

    void undoAll()
    {
        for (auto record = records.rbegin(); record != records.rend(); ++record)
            expectSuccess(record->undo(), "undo failed");
    }

    EditSession session;
    std::vector<UndoRecord> records;

private:
    PropertyHandle anyPart(std::minstd_rand& random, std::size_t depth) const
    {
        PropertyHandle part = session.handle("");
        for (const Type* type = nullptr; depth > 0 && (type = part.contentType()); --depth) {
            const PropertyList members = type->properties();
            const std::size_t size =
                type->kind() == TypeKind::Struct ? members.size() : part.size();
            if (size == 0)
                break;
            const std::size_t index = random() % size;
            if (type->kind() == TypeKind::Struct)
                part = part.member(members[index].name());
            else if (type->kind() == TypeKind::Array)
                part = part.element(index);
            else
                part = part.entry(part.keys(index, 1).at(0));
        }
        return part;
    }
};

/// The object that an input works on: one with something in every kind of container, unless the
/// input starts with a mark: `@` for pointers, `$` for untyped JSON, `%` for rules, `^` for
/// setters.
struct Subject
{
    static std::size_t takeMark(std::string_view& input)
    {
        const std::size_t found = std::string_view("@$%^").find(input.empty() ? ' ' : input[0]);
        input.remove_prefix(found == std::string_view::npos ? 0 : 1);
        return found + 1;
    }

    explicit Subject(std::size_t mark)
        : hasUserCode(mark > 2)
    {
        static constexpr const char* texts[] = {
            R"({"$type": "core::Everything", "numbers": [4, 5, 6], "tags": {"a b": 1, "c": 2},
                "items": [{"name": "bolt"}, {"name": "nut"}], "cells": [[{"x": 1, "y": 2}, "here"]],
                "ids": [42], "choice": {"$type": "Vec", "$value": {}}, "shape": {"$type": "Sphere"}})",
            R"({"$type": "core::Scene", "library": [{"name": "a"}], "item": {"$ref": "library[0]"},
                "favourite": {"$ref": "library[0]"}, "nodes": [{}, {"next": {"$ref": "nodes[0]"}}],
                "named": {"a": {}}, "current": {"$ref": "nodes[1]"}})",
            R"({"real": 1.50, "text": "a", "on": true, "items": [1, [2], {"x": null}], "a b": {}})",
            R"({"$type": "core::Ruled"})", R"({"$type": "core::Wilful", "sorted": [1, 2]})"};
        expectSuccess(document.load(texts[mark]), "the subject does not load");
    }

    JsonDocument document;
    /// Or rules, so that it need not take back all that it prints.
    bool hasUserCode;
};

/// A failure changes nothing. After a success the object can be saved, and undo and redo are exact.
void checkEdit(std::size_t mark, const std::function<Result(const EditSession&)>& edit)
{
    static std::map<std::size_t, std::string> starts;
    const Subject subject(mark);
    Editor editor(subject.document.target());
    if (!starts.contains(mark))
        starts[mark] = editor.text();
    const Result outcome = edit(editor.session);
    const std::string edited = editor.text();
    expect(outcome || !outcome.cause().empty(), "a failure has no cause");
    expect(editor.records.size() <= (outcome ? 1U : 0U), "one edit left other records");
    if (editor.records.empty()) {
        if (!outcome || !subject.hasUserCode)
            expectSame(edited, starts[mark], "the object changed with no record");
        return;
    }
    if (!subject.hasUserCode) {
        Result saving;
        const std::string saved = subject.document.toText(&saving);
        if (JsonDocument reopened; saving.message().empty()) {
            const JsonTyping typing =
                subject.document.type() ? JsonTyping::Automatic : JsonTyping::Untyped;
            expectSuccess(reopened.load(saved, {.typing = typing}), "the file does not load");
            expectSame(textOf(reopened.target()), edited, "the file reads back differently");
        }
    }
    if (mark == 0) {
        const Subject second(mark);
        expectSuccess(EditSession({second.document.target()}).handle("").setText(edited),
                      "printed text is refused");
        expectSame(textOf(second.document.target()), edited, "text reads back differently");
    }
    editor.undoAll();
    if (!subject.hasUserCode)
        expectSame(editor.text(), starts[mark], "undo gave another object");
    expectSuccess(editor.records[0].redo(), "redo failed");
    expectSame(editor.text(), edited, "redo gave another object");
}

void runPath(std::string_view input)
{
    static const std::array subjects{Subject(0), Subject(1), Subject(2)};
    const EditSession session({subjects[Subject::takeMark(input) % 3].document.target()});
    const PropertyHandle handle = session.handle(input);
    expect(handle.isValid() || !handle.status().cause().empty(), "a bad path has no cause");
    if (!handle.isValid())
        return;
    const PropertyHandle again = session.handle(handle.path());
    expect(again.type() == handle.type(), "the printed path leads elsewhere");
    expectSame(again.text(), handle.text(), "the printed path leads to another value");
    expectSame(again.path(), handle.path(), "the printed path prints differently");
    expect(handle.path().empty() || handle.parent().isValid(), "a value has no parent");
}

/// A path, a line end and value text.
void runText(std::string_view input)
{
    const std::size_t mark = Subject::takeMark(input);
    const auto parts = splitAt(input, '\n');
    checkEdit(mark, [&](const EditSession& session) {
        return session.handle(parts.first).setText(parts.second);
    });
}

/// What is typed into a number gives text that the number takes, or a cause.
void typeIntoNumbers(std::string_view typed)
{
    static const std::pair<detail::NumberField, Value> fields[] = {
        {{typeOf<double>(), {}}, Value::of(0.5)},
        {{typeOf<std::int64_t>(), Metadata({{"Units", "ms"}}), ","}, Value::of(std::int64_t{7})},
        {{typeOf<float>(), Metadata({{"Units", "K"}, {"DisplayUnits", "F"}})}, Value::of(1.0F)}};
    for (const auto& [field, start] : fields) {
        std::string text;
        if (const Result read = field.read(typed, start.text(), text); !read) {
            expect(!read.cause().empty(), "a refusal has no cause");
            continue;
        }
        Value value = start;
        expectSuccess(EditSession({Target::borrow(value.ref())}).handle("").setText(text),
                      "the number refuses " + text);
        field.restText(text);
        field.stepped(text, 1);
    }
}

/// A script or, after a `#`, what is typed into a number.
void runScript(std::string_view input)
{
    if (input.starts_with('#'))
        return typeIntoNumbers(input.substr(1));
    const std::size_t mark = Subject::takeMark(input);
    checkEdit(mark, [&](const EditSession& session) -> Result {
        for (const Completion& completion : completeScript(session.handle(""), input))
            expect(completion.start <= input.size(), "a completion starts past the end");
        RunResult result = Script(input).run(session);
        result.text();
        return result;
    });
}

void runJson(std::string_view input)
{
    core::Everything object;
    static const std::string start = textOf(Target::borrow(object));
    if (!fromJson(input, object))
        expectSame(textOf(Target::borrow(object)), start, "a failed load changed the object");

    JsonDocument document;
    const Result loading = document.load(std::string(input), {.misfits = JsonMisfits::Keep});
    if (!loading)
        return;
    Result saving;
    expectSame(document.toText(&saving), std::string(input), "an unedited save differs");
    Editor editor(document.target());
    editor.session.setChangeListener([&](const Change& change) { document.follow(change); });
    editor.editAtRandom(input.size());
    const std::string saved = document.toText(&saving);
    if (JsonDocument reopened; saving) {
        expectSuccess(reopened.load(saved,
                                    {document.type(),
                                     document.type() ? JsonTyping::Automatic : JsonTyping::Untyped,
                                     JsonMisfits::Keep}),
                      "an edited save does not load");
        if (loading.warnings().empty() && saving.warnings().empty())
            expectSame(textOf(reopened.target()), editor.text(), "an edited save has other values");
    }
    editor.undoAll();
    expectSame(document.toText(&saving), std::string(input), "undo left other bytes");
}

/// A schema, a form feed and a document.
void runSchema(std::string_view input)
{
    const auto [schemaText, text] = splitAt(input, '\f');
    JsonSchema schema;
    JsonDocument document;
    if (!schema.load(std::string(schemaText))
        || !document.load(std::string(text), {.typing = JsonTyping::Untyped}))
        return;
    document.setSchema(schema);
    const auto checkProblems = [&] {
        Result saving;
        const std::string saved = document.toText(&saving);
        expect(!saving || document.problems().empty() == schema.validate(saved).empty(),
               "a document and its text get different verdicts: " + saved);
    };
    checkProblems();
    Editor editor(document.target());
    editor.editAtRandom(input.size());
    checkProblems();
    editor.undoAll();
    checkProblems();
    expectSame(document.toText(), std::string(text), "undo left other bytes");
}

/// A table in CSV or, if it starts with a bracket, in JSON. Its hash chooses the edits and the one
/// format to save in, so that an input costs little.
void runCsv(std::string_view input)
{
    std::uint32_t hash = 0;
    for (const char c : input)
        hash = hash * 31 + static_cast<unsigned char>(c);
    // A row of that type costs as much as dozens without one.
    const bool isTyped = hash / 3 % 4 == 0 && std::ranges::count(input, '\n') <= 3;
    const TableFormat format = input.starts_with('[') ? TableFormat::Json : TableFormat::Csv;
    TableDocument document;
    if (!document.load(
            std::string(input),
            {.rowType = isTyped ? &typeOf<core::Everything>() : nullptr, .format = format}))
        return;
    Editor editor(document.target());
    editor.editAtRandom(hash);
    checkSavedTable(document, static_cast<TableFormat>(hash % 3));
    editor.undoAll();
    expectSame(document.save(format).text, std::string(input), "undo left other bytes");
}

} // namespace

void run(std::string_view target, std::string_view input)
{
    static const std::map<std::string_view, void (*)(std::string_view)> targets = {
        {"path", runPath}, {"text", runText},     {"script", runScript},
        {"json", runJson}, {"schema", runSchema}, {"csv", runCsv}};
    targets.at(target)(input);
}

} // namespace fuzz
