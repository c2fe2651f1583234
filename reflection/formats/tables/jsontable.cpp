// The SourceTable and the TableWriter of JSON: an array with an object for each row.

#include "base/failure.h"
#include "formats/binding/jsonreading.h"
#include "formats/json/jsonwriter.h"
#include "formats/tables/tablesource.h"
#include "values/text/cellreader.h"
#include "values/text/scalartext.h"

#include <algorithm>
#include <unordered_map>

namespace inspeqt::detail {
namespace {

using Kind = CellSyntax::Kind;

CellSyntax syntaxOf(JsonValue json)
{
    CellSyntax syntax;
    syntax.jsonNode = json.index();
    switch (json.kind()) {
    case JsonKind::Null:
        break;
    case JsonKind::Bool:
    case JsonKind::Number:
        syntax.kind = json.kind() == JsonKind::Bool ? Kind::Bool : Kind::Number;
        syntax.text = json.spelling();
        break;
    case JsonKind::String:
        syntax.kind = Kind::Text;
        syntax.text = json.string();
        break;
    default:
        syntax.kind = json.kind() == JsonKind::Array ? Kind::List : Kind::Record;
        for (const JsonValue child : json) {
            syntax.children.push_back(syntaxOf(child));
            if (syntax.kind == Kind::Record)
                syntax.children.back().key = child.name();
        }
    }
    return syntax;
}

class JsonSource final : public SourceTable
{
public:
    JsonSource(TableText text, const HeaderTest& isProperty, const JsonTree::Progress& progress);

    std::size_t rowCount() const override { return m_rows.size(); }
    void read(std::size_t index, SourceRow& row) const override;
    std::size_t lineOf(std::size_t row) const override { return m_rows[row].line(); }
    std::unique_ptr<TableWriter> rewriter(std::span<const std::string> addedHeaders) const override;

    /// Leaves only the layout.
    void forgetRows()
    {
        m_rows.clear();
        m_columns.clear();
        headers.clear();
        m_isLayoutOnly = true;
    }

private:
    friend class JsonTableWriter;
    void findNameKey();

    JsonTree m_tree;
    std::vector<JsonValue> m_rows;
    bool m_isLayoutOnly = false;
    /// By each spelling of their keys.
    std::unordered_map<std::string, std::size_t> m_columns;
};

class JsonTableWriter final : public TableWriter
{
public:
    JsonTableWriter(const JsonSource& source, std::span<const std::string> addedHeaders)
        : m_source(source)
        , m_keys(source.headers)
        , m_nameKey(source.nameHeader.empty() ? "Name" : source.nameHeader)
    {
        m_keys.insert(m_keys.end(), addedHeaders.begin(), addedHeaders.end());
        const auto taken = std::ranges::find(m_keys, m_nameKey);
        if (taken != m_keys.end() && !source.m_rows.empty())
            throw Failure("the property " + m_nameKey
                          + " cannot be saved, because that key holds "
                            "the rows' names; give them the key \"---\"");
        if (taken != m_keys.end())
            m_nameKey = nameMarker;
        m_rows.adoptLayout(source.m_tree.root());
    }

    void add(const RowEdit& edit) override
    {
        if (edit.source && !edit.isCopy && !edit.name && edit.cells.empty())
            return m_rows.append(JsonChild(m_source.m_rows[*edit.source].index()));
        JsonSlot row;
        if (edit.source)
            row = JsonSlot::of(m_source.m_rows[*edit.source]);
        else
            row.value.content = JsonObject();
        JsonContainer& members = *row.value.container();

        // Where the row has each column, under whatever spelling of its key.
        std::unordered_map<std::size_t, std::size_t> positions;
        for (std::size_t i = 0; edit.source && i < members.size(); ++i) {
            const auto column = m_source.m_columns.find(members.originAt(i).name());
            if (column != m_source.m_columns.end())
                positions[column->second] = i;
        }
        for (const auto& [column, syntax] : edit.cells) {
            if (const auto position = positions.find(column); position != positions.end())
                members.change(position->second).value = itemOf(syntax);
            else
                members.append({{m_keys[column]}, itemOf(syntax), {}});
        }
        if (edit.name) {
            if (const std::optional<std::size_t> at = members.find(m_nameKey))
                members.change(*at).value = {*edit.name};
            else
                members.insert(0, {{m_nameKey}, {*edit.name}, {}});
        }
        m_rows.append(std::move(row));
        m_slots += edit.cells.size() + 1;
        if (m_source.m_isLayoutOnly && m_slots >= slotsPerBatch)
            flush();
    }

    std::string finish() override
    {
        if (m_text.empty() || m_rows.size() > 0)
            flush();
        return std::move(m_text);
    }

private:
    /// A new text is written in batches, because a slot takes many times the room of its text.
    static constexpr std::size_t slotsPerBatch = 4096;

    void flush()
    {
        const JsonValue root = m_source.m_tree.root();
        std::string batch = writeJson({{}, {std::move(m_rows)}, root});
        m_rows = {};
        m_rows.adoptLayout(root);
        m_slots = 0;
        if (m_text.empty()) {
            m_text = std::move(batch);
            return;
        }
        m_text.resize(m_text.rfind('}') + 1);
        m_text.append(1, ',').append(batch, 1);
        checkTableSize({.textBytes = m_text.size()});
    }

    JsonValue jsonValueOf(const CellSyntax& syntax) const
    {
        return syntax.jsonNode ? JsonValue(&m_source.m_tree, syntax.jsonNode) : JsonValue();
    }

    template <class Container>
    JsonItem containerOf(const CellSyntax& syntax, JsonKind kind) const
    {
        Container container;
        if (const JsonValue old = jsonValueOf(syntax); old && old.kind() == kind)
            container.adoptLayout(old);
        for (const CellSyntax& child : syntax.children)
            container.append({{child.key}, itemOf(child), jsonValueOf(child)});
        return {std::move(container)};
    }

    JsonItem itemOf(const CellSyntax& syntax) const
    {
        if (syntax.kind == Kind::List)
            return containerOf<JsonArray>(syntax, JsonKind::Array);
        if (syntax.kind == Kind::Record)
            return containerOf<JsonObject>(syntax, JsonKind::Object);
        if (syntax.kind == Kind::Empty)
            return {JsonNull()};
        // Bare text is left where no type tells more, as in an unknown column.
        if (syntax.kind != Kind::Text && isPlainNumber(syntax.text))
            return {JsonNumber{syntax.text}};
        if (const std::optional<bool> truth = truthOf(syntax.text);
            truth && syntax.kind != Kind::Text)
            return {*truth};
        return {syntax.text};
    }

    const JsonSource& m_source;
    std::vector<std::string> m_keys;
    std::string m_nameKey;
    JsonArray m_rows;
    std::size_t m_slots = 0;
    std::string m_text;
};

JsonSource::JsonSource(TableText text, const HeaderTest& isProperty,
                       const JsonTree::Progress& progress)
    : SourceTable(std::move(text))
    , m_tree(this->text(), progress)
{
    const auto refuse = [](JsonValue found, const std::string& what) {
        throwInvalidText("line " + std::to_string(found.line()) + ": " + what + " is "
                         + excerpt(found.spelling()) + ", but a table is an array of objects");
    };
    checkFormatVersion(m_tree.root());
    if (m_tree.root().kind() != JsonKind::Array)
        refuse(m_tree.root(), "the whole");
    for (const JsonValue row : m_tree.root()) {
        if (row.kind() != JsonKind::Object)
            refuse(row, "row " + std::to_string(m_rows.size() + 1));
        m_rows.push_back(row);
        checkTableSize({.rows = m_rows.size()});
    }
    findNameKey();

    std::unordered_map<std::string, std::size_t> byFoldedKey;
    for (const JsonValue row : m_rows) {
        for (const JsonValue member : row) {
            if ((*member.end()).index() - member.index() > mostCellValues) {
                throw Failure(ResultKind::TooLarge,
                              "line " + std::to_string(member.line()) + ": a cell has more than "
                                  + std::to_string(mostCellValues) + " values");
            }
            const std::string key = member.name();
            if ((hasNames && key == nameHeader) || m_columns.contains(key))
                continue;
            const bool isLoose = isProperty && !member.isOverridden() && isProperty(key);
            const auto [column, isNew] =
                byFoldedKey.emplace(isLoose ? foldedName(key) : '=' + key, headers.size());
            m_columns.emplace(key, column->second);
            if (isNew)
                headers.push_back(key);
            checkTableSize({.columns = m_columns.size()});
        }
    }
}

void JsonSource::findNameKey()
{
    const auto rankOf = [](const std::string& key) {
        if (key == nameMarker || key == "Name")
            return key == nameMarker ? 4 : 3;
        const std::string folded = foldedName(key);
        return folded == "rowname" ? 2 : folded == "name" ? 1 : 0;
    };
    int best = 0;
    for (std::size_t i = 0; i < m_rows.size() && best < 3; ++i) {
        for (const JsonValue member : m_rows[i]) {
            if (const std::string key = member.name(); rankOf(key) > best) {
                best = rankOf(key);
                nameHeader = key;
            }
        }
    }
    hasNames = best > 0 || m_rows.empty();
    if (!hasNames)
        remarks.emplace_back("no row has a \"Name\", so the rows are known by their numbers");
}

void JsonSource::read(std::size_t index, SourceRow& row) const
{
    row.name = {};
    row.fault.clear();
    row.cells.clear();
    const auto noteTwice = [&](const std::string& key) {
        row.fault = "the key " + excerpt(key) + " is given twice; the last counts";
    };
    for (const JsonValue member : m_rows[index]) {
        const auto column = m_columns.find(member.name());
        if (column == m_columns.end())
            row.name = syntaxOf(member);
        else
            row.cells.push_back({column->second, syntaxOf(member)});
        if (member.isOverridden())
            noteTwice(member.key());
    }
    if (!std::ranges::is_sorted(row.cells, {}, &RowCell::column))
        std::ranges::stable_sort(row.cells, {}, &RowCell::column);
    // Two spellings of a key may be one column.
    for (std::size_t i = row.cells.size(); i > 1; --i) {
        if (row.cells[i - 2].column == row.cells[i - 1].column) {
            noteTwice(JsonValue(&m_tree, row.cells[i - 1].syntax.jsonNode).key());
            row.cells.erase(row.cells.begin() + static_cast<std::ptrdiff_t>(i - 2));
        }
    }
}

std::unique_ptr<TableWriter> JsonSource::rewriter(std::span<const std::string> addedHeaders) const
{
    return std::make_unique<JsonTableWriter>(*this, addedHeaders);
}

} // namespace

std::shared_ptr<SourceTable> readJsonTable(TableText text, const HeaderTest& isProperty,
                                           const std::function<void(std::size_t)>& progress)
{
    return std::make_shared<JsonSource>(std::move(text), isProperty, progress);
}

std::shared_ptr<SourceTable> emptyJsonTable()
{
    const char* const sample = "[\n\t{\n\t\t\"Name\": \"\",\n\t\t\"Value\": 0\n\t}\n]\n";
    auto source =
        std::make_shared<JsonSource>(std::make_shared<const std::string>(sample), nullptr, nullptr);
    source->forgetRows();
    return source;
}

} // namespace inspeqt::detail
