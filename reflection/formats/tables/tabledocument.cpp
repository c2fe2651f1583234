#include <inspeqt/tabledocument.h>

#include "base/failure.h"
#include "datatable/deadhandles.h"
#include "edit/targets/concealer.h"
#include "formats/schema/schemasecrets.h"
#include "formats/tables/tablesaving.h"
#include "types/layout.h"

#include <algorithm>
#include <cstdio>

namespace inspeqt {

using namespace detail;

namespace {

/// Spreads the passes over a text across its bytes. Parsing it counts as the first. A pass that
/// few texts need makes it wait at its end.
class TableProgress
{
public:
    TableProgress(const TableLoadOptions& options, std::size_t bytes)
        : m_listener(options.progress)
        , m_bytes(bytes)
        , m_passes(options.format == TableFormat::Json && options.rowType ? 2 : 3)
    {
    }

    void parsed(std::size_t bytes) const { report(bytes / m_passes); }
    void tick(std::size_t rows)
    {
        constexpr std::uint64_t rowsPerReport = 2048;
        if (m_ticks++ % rowsPerReport == 0)
            report(static_cast<std::size_t>(m_bytes * (rows + m_ticks) / (m_passes * rows)));
    }

private:
    void report(std::size_t done) const
    {
        if (m_listener && !m_listener({std::min(done, m_bytes), m_bytes}))
            throw Failure(ResultKind::Cancelled, "loading was cancelled");
    }

    const std::function<bool(const LoadProgress&)>& m_listener;
    std::size_t m_bytes;
    std::size_t m_passes;
    std::uint64_t m_ticks = 0;
};

void read(TableFile& file, std::string text, const TableLoadOptions& options)
{
    file.format = options.format;
    file.rowType = options.rowType;
    file.isTyped = options.rowType != nullptr;
    if (file.isTyped)
        checkRowType(*file.rowType);
    TableProgress meter(options, text.size());
    file.open(std::make_shared<const std::string>(std::move(text)),
              [&](std::size_t bytes) { meter.parsed(bytes); });
    const auto tick = [&] { meter.tick(file.source->rowCount()); };
    findColumns(file, tick);
    loadRows(file, tick);
}

CappedMessages allProblemsOf(const TableFile* file, const Target& target, std::size_t most)
{
    CappedMessages found{most};
    const auto find = [&] { found = problemsOf(*file, target, most); };
    if (Result result = file && file->source ? tryRun(find) : Result(); !result) {
        found.add([&] { return result; });
        return found;
    }
    for (const Result& handle : deadRowHandles(target))
        found.add([&] { return handle; });
    return found;
}

SavedTable savedOrRefused(const TableFile* file, const Target& target, TableFormat format,
                          ValueChanges changes, Result& notes)
{
    SavedTable saved;
    const Result result = tryRun([&] {
        if (!file || !file->source)
            throw Failure("there is no table to save; call create() or load() first");
        saved = saveTable(*file, target, format, changes, notes);
    });
    if (!result)
        saved.outcome = concealed(result, target);
    return saved;
}

} // namespace

struct TableDocument::Data : TableFile
{
    Target target()
    {
        Target made = table.target();
        schema::setSecrets(made, secrets);
        return made;
    }

    void setSchema(const JsonSchema& given)
    {
        jsonSchema = given;
        schema::SchemaSecrets::Headers headers;
        for (const auto& [property, column] : columnOf)
            headers.emplace(memberKey(*rowType, *property), columns[column].header);
        secrets->setSchema(given, std::move(headers));
    }

    JsonSchema jsonSchema;
    /// It is always there, so that a schema reaches the targets already handed out.
    std::shared_ptr<schema::SchemaSecrets> secrets =
        std::make_shared<schema::SchemaSecrets>(schema::SchemaSecrets::Layout::Table);
};

TableDocument::TableDocument() = default;
TableDocument::TableDocument(TableDocument&& other) noexcept = default;
TableDocument& TableDocument::operator=(TableDocument&& other) noexcept = default;
TableDocument::~TableDocument() = default;

Result TableDocument::create(const Type& rowType, TableFormat format)
{
    // The other format's empty table gives this one's text, with a column for each property.
    const bool isJson = format == TableFormat::Json;
    TableDocument other;
    Result result = other.load(isJson ? "---\n" : "[]",
                               {&rowType, isJson ? TableFormat::Csv : TableFormat::Json});
    std::string text = result ? other.toText(format, &result) : std::string();
    return result ? load(std::move(text), {&rowType, format}) : result;
}

Result TableDocument::load(std::string text, const TableLoadOptions& options)
{
    auto fresh = std::make_unique<Data>();
    std::vector<Result> found;
    const JsonSchema given = d ? d->jsonSchema : JsonSchema();
    Result result = tryRun([&] {
        read(*fresh, std::move(text), options);
        fresh->setSchema(given);
        found =
            problemsOf(*fresh, fresh->target(), CappedMessages::usualMost).withCount("problems");
    });
    if (result)
        d = std::move(fresh);
    else if (schema::hasSecrets(given) || (options.rowType && mayHoldSecret(*options.rowType)))
        result = withoutQuotes(result);
    for (const Result& problem : found)
        result.addWarning(problem.toWarning());
    return result;
}

DataTable& TableDocument::table()
{
    if (!d)
        d = std::make_unique<Data>();
    return d->table;
}

const DataTable& TableDocument::table() const
{
    static const DataTable none;
    return d ? d->table : none;
}

Target TableDocument::target() const
{
    return d ? d->target() : Target();
}

TableFormat TableDocument::format() const
{
    return d ? d->format : TableFormat::Csv;
}

bool TableDocument::isTyped() const
{
    return d && d->isTyped;
}

std::vector<Result> TableDocument::problems(std::size_t most) const
{
    return allProblemsOf(d.get(), target(), most).withCount("problems");
}

std::size_t TableDocument::problemCount() const
{
    return allProblemsOf(d.get(), target(), 0).count;
}

void TableDocument::setSchema(const JsonSchema& schema)
{
    if (!d)
        d = std::make_unique<Data>();
    d->setSchema(schema);
}

std::vector<Result> TableDocument::violations(std::size_t most) const
{
    if (!d || !d->source || d->jsonSchema.isNull())
        return {};
    std::vector<Result> found;
    const Result result = tryRun([&] { found = violationsOf(*d, target(), d->jsonSchema, most); });
    return result ? found : std::vector{concealed(result, target())};
}

void TableDocument::acceptValue(std::string_view path)
{
    Path steps;
    if (!d || !d->source || d->table.rowType() != d->rowType
        || !tryRun([&] { steps = parsePath(path); }) || steps.size() < 2)
        return;
    const bool isNumber = steps[0].kind == PathStep::Kind::Index;
    const TableRow* row = d->rows().find(isNumber ? std::to_string(steps[0].index) : steps[0].text);
    const std::optional<std::size_t> source = row ? d->sourceOf(*row) : std::nullopt;
    const auto column = d->columnOf.find(d->rowType->findProperty(steps[1].text));
    if (!source || column == d->columnOf.end())
        return;
    const auto isMeant = [&](const TableFault& fault) {
        return fault.place == TableFault::Place::Text && fault.column == column->second
            && startsWith(d->causes[fault.cause].path, std::span(steps).subspan(2));
    };
    if (std::ranges::any_of(std::ranges::equal_range(d->faults, *source, {}, &TableFault::row),
                            isMeant))
        d->accepted.emplace(*source, column->second);
}

std::string TableDocument::toText(Result* outcome) const
{
    return toText(format(), outcome);
}

SavedTable TableDocument::save(TableFormat format, ValueChanges changes) const
{
    Result notes;
    return savedOrRefused(d.get(), target(), format, changes, notes);
}

std::string TableDocument::toText(TableFormat format, Result* outcome) const
{
    Result notes;
    SavedTable saved = savedOrRefused(d.get(), target(), format, ValueChanges::Refuse, notes);
    Result& result = saved.outcome;
    result.addWarnings(notes);
    if (outcome)
        *outcome = result;
    else if (const std::string message = result.message(); !message.empty())
        std::fprintf(stderr, "inspeqt::TableDocument: %s\n", message.c_str());
    return std::move(saved.text);
}

} // namespace inspeqt
