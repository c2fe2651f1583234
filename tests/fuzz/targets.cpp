#include "fuzz/targets.h"

#include "core/fixtures.h"

#include <inspeqt/json.h>
#include <inspeqt/jsonschema.h>
#include <inspeqt/listing.h>
#include <inspeqt/script.h>
#include <inspeqt/tabledocument.h>

using namespace inspeqt;

namespace fuzz {
namespace {

void expect(bool promise, const std::string& what)
{
    if (!promise)
        throw std::logic_error(what);
}

/// An object with something in every kind of container, and the history of its edits.
struct Subject
{
    Subject()
    {
        object.numbers = {4, 5, 6};
        object.items = {{"bolt"}, {"nut", 2}};
        object.tags = {{"a b", 1}, {"c", 2}};
        object.cells = {{{1, 2}, "here"}};
        object.ids = {42};
        object.choice = core::Vec{3, 4};
        object.shape = std::make_unique<core::Sphere>();
        session.setUndoSink([this](const UndoRecord& record) { records.push_back(record); });
    }

    /// After a failure nothing may have changed, and after a success undo must take all back.
    void expectUndoable(const Result& outcome)
    {
        static const std::string start = Subject().session.handle("").text();
        expect(records.size() <= (outcome ? 1U : 0U), "one edit left other records");
        for (UndoRecord& record : records)
            expect(static_cast<bool>(record.undo()), "undo failed");
        expect(session.handle("").text() == start, "the object did not come back");
    }

    core::Everything object;
    EditSession session{{Target::borrow(object)}};
    std::vector<UndoRecord> records;
};

std::pair<std::string_view, std::string_view> splitAt(std::string_view input, char separator)
{
    const std::size_t at = std::min(input.find(separator), input.size());
    return {input.substr(0, at), input.substr(std::min(at + 1, input.size()))};
}

void runPath(std::string_view input)
{
    static const Subject subject;
    const PropertyHandle handle = subject.session.handle(input);
    if (!handle.isValid()) {
        expect(!handle.status().message().empty(), "a bad path has no message");
        return;
    }
    const PropertyHandle again = subject.session.handle(handle.path());
    expect(again.type() == handle.type() && again.text() == handle.text(),
           "the printed path leads elsewhere");
}

/// A path, a line end and value text.
void runText(std::string_view input)
{
    const auto [path, text] = splitAt(input, '\n');
    Subject subject;
    const Result outcome = subject.session.handle(path).setText(text);
    if (outcome) {
        const std::string printed = subject.session.handle("").text();
        const Subject second;
        const Result read = second.session.handle("").setText(printed);
        expect(read && second.session.handle("").text() == printed,
               "printed text reads back differently: " + read.message());
    }
    subject.expectUndoable(outcome);
}

void runScript(std::string_view input)
{
    Subject subject;
    completeScript(subject.session.handle(""), input);
    subject.expectUndoable(Script(input).run(subject.session));
}

/// Changes what it can of the first few values, and takes it all back.
void editAndUndo(const Target& target, const std::function<void()>& whileEdited)
{
    EditSession session({target});
    std::vector<UndoRecord> records;
    session.setUndoSink([&](const UndoRecord& record) { records.push_back(record); });
    std::string listing;
    appendListing(listing, target);
    std::string_view rest = listing;
    for (int count = 0; count < 4 && !rest.empty(); ++count) {
        const auto [line, after] = splitAt(rest, '\n');
        const PropertyHandle leaf = session.handle(splitAt(line, '\t').first);
        leaf.metadata();
        count % 2 == 0 ? leaf.setText("7") : leaf.parent().remove(0);
        rest = after;
    }
    session.handle("").append();
    whileEdited();
    for (auto record = records.rbegin(); record != records.rend(); ++record)
        expect(static_cast<bool>(record->undo()), "undo failed");
}

void runJson(std::string_view input)
{
    JsonDocument document;
    if (!document.load(std::string(input), {.misfits = JsonMisfits::Keep}))
        return;
    Result outcome;
    expect(document.toText(&outcome) == input, "an unedited save differs");
    editAndUndo(document.target(), [&] {
        const std::string saved = document.toText(&outcome);
        const Result read = JsonDocument().load(saved, {.typing = JsonTyping::Untyped});
        expect(!outcome || read, "an edited save is no JSON: " + read.message());
    });
    expect(document.type() || document.toText(&outcome) == input, "undo left other bytes");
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
    const std::size_t problems = document.problems().size();
    editAndUndo(document.target(), [&] { document.problems(); });
    expect(document.problems().size() == problems, "undo left other problems");
    schema.validate(text);
}

void runCsv(std::string_view input)
{
    for (const Type* rowType : {static_cast<const Type*>(nullptr), &typeOf<core::Everything>()}) {
        TableDocument document;
        if (!document.load(std::string(input), {.rowType = rowType}))
            continue;
        Result outcome;
        expect(document.toText(&outcome) == input, "an unedited save differs");
        document.toText(TableFormat::Json, &outcome);
        editAndUndo(document.target(), [&] {
            TableDocument reopened;
            const Result read = reopened.load(document.toText(&outcome), {.rowType = rowType});
            expect(read && reopened.table().rowCount() == document.table().rowCount(),
                   "an edited save has other rows: " + read.message());
        });
        expect(document.toText(&outcome) == input, "undo left other bytes");
    }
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
