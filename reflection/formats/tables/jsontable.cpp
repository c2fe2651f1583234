#include "expression/scalartext.h"
#include "formats/jsonreading.h"
#include "formats/jsonwriter.h"
#include "formats/tables/tablesource.h"
#include "tables/piecereader.h"
#include "types/failure.h"

#include <algorithm>
#include <unordered_map>

namespace inspeqt::detail {
namespace {

using Kind = Piece::Kind;

Piece pieceOf(JsonValue json)
{
    Piece piece;
    piece.origin = json.index();
    switch (json.kind()) {
    case JsonKind::Null:
        break;
    case JsonKind::Bool:
    case JsonKind::Number:
        piece.kind = json.kind() == JsonKind::Bool ? Kind::Bool : Kind::Number;
        piece.text = json.spelling();
        break;
    case JsonKind::String:
        piece.kind = Kind::Text;
        piece.text = json.string();
        break;
    default:
        piece.kind = json.kind() == JsonKind::Array ? Kind::List : Kind::Record;
        for (const JsonValue part : json) {
            piece.parts.push_back(pieceOf(part));
            if (piece.kind == Kind::Record)
                piece.parts.back().key = part.name();
        }
    }
    return piece;
}

class JsonSource final : public SourceTable
{
public:
    JsonSource(std::string_view text, const HeaderTest& isProperty,
               const JsonTree::Progress& progress);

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
    }

private:
    friend class JsonTableWriter;
    void findNameKey();

    JsonTree m_tree;
    std::vector<JsonValue> m_rows;
    /// Empty while no row has a name.
    std::string m_nameKey;
    /// By each spelling of their keys.
    std::unordered_map<std::string, std::size_t> m_columns;
};

class JsonTableWriter final : public TableWriter
{
public:
    JsonTableWriter(const JsonSource& source, std::span<const std::string> addedHeaders)
        : m_source(source)
        , m_keys(source.headers)
        , m_nameKey(source.m_nameKey.empty() ? "Name" : source.m_nameKey)
    {
        m_keys.insert(m_keys.end(), addedHeaders.begin(), addedHeaders.end());
        const auto taken = std::find(m_keys.begin(), m_keys.end(), m_nameKey);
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
        JsonSlot row;
        if (edit.source)
            row = JsonSlot::of(m_source.m_rows[*edit.source]);
        else
            row.value.content = JsonObject();
        JsonContainer& members = *row.value.container();

        // Where the row has each column, under whatever spelling of its key.
        std::vector<std::optional<std::size_t>> positions(edit.cells.size());
        for (std::size_t i = 0; edit.source && !positions.empty() && i < members.size(); ++i) {
            const auto column = m_source.m_columns.find(members.originAt(i).name());
            if (column != m_source.m_columns.end() && column->second < positions.size())
                positions[column->second] = i;
        }
        for (std::size_t i = 0; i < edit.cells.size(); ++i) {
            if (edit.cells[i] && positions[i])
                members.change(*positions[i]).value = itemOf(*edit.cells[i]);
            else if (edit.cells[i])
                members.append({{m_keys[i]}, itemOf(*edit.cells[i]), {}});
        }
        if (edit.name) {
            if (const std::optional<std::size_t> at = members.find(m_nameKey))
                members.change(*at).value = {*edit.name};
            else
                members.insert(0, {{m_nameKey}, {*edit.name}, {}});
        }
        m_rows.append(std::move(row));
    }

    std::string finish() override
    {
        return writeJson({{}, {std::move(m_rows)}, m_source.m_tree.root()});
    }

private:
    JsonValue originOf(const Piece& piece) const
    {
        return piece.origin ? JsonValue(&m_source.m_tree, piece.origin) : JsonValue();
    }

    template <class Container>
    JsonItem containerOf(const Piece& piece, JsonKind kind) const
    {
        Container container;
        if (const JsonValue origin = originOf(piece); origin && origin.kind() == kind)
            container.adoptLayout(origin);
        for (const Piece& part : piece.parts)
            container.append({{part.key}, itemOf(part), originOf(part)});
        return {std::move(container)};
    }

    JsonItem itemOf(const Piece& piece) const
    {
        if (piece.kind == Kind::List)
            return containerOf<JsonArray>(piece, JsonKind::Array);
        if (piece.kind == Kind::Record)
            return containerOf<JsonObject>(piece, JsonKind::Object);
        if (piece.kind == Kind::Empty)
            return {JsonNull()};
        // Bare text is left where no type tells more, as in an unknown column.
        if (piece.kind != Kind::Text && isPlainNumber(piece.text))
            return {JsonNumber{piece.text}};
        if (const std::optional<bool> truth = truthOf(piece.text);
            truth && piece.kind != Kind::Text)
            return {*truth};
        return {piece.text};
    }

    const JsonSource& m_source;
    std::vector<std::string> m_keys;
    std::string m_nameKey;
    JsonArray m_rows;
};

JsonSource::JsonSource(std::string_view text, const HeaderTest& isProperty,
                       const JsonTree::Progress& progress)
    : m_tree(text, progress)
{
    const auto refuse = [](JsonValue found, const std::string& what) {
        throw Failure("line " + std::to_string(found.line()) + ": " + what + " is "
                      + excerpt(found.spelling()) + ", but a table is an array of objects");
    };
    checkFormatVersion(m_tree.root());
    if (m_tree.root().kind() != JsonKind::Array)
        refuse(m_tree.root(), "the whole");
    for (const JsonValue row : m_tree.root()) {
        if (row.kind() != JsonKind::Object)
            refuse(row, "row " + std::to_string(m_rows.size() + 1));
        m_rows.push_back(row);
    }
    findNameKey();

    std::unordered_map<std::string, std::size_t> byFoldedKey;
    for (const JsonValue row : m_rows) {
        for (const JsonValue member : row) {
            const std::string key = member.name();
            if ((hasNames && key == m_nameKey) || m_columns.contains(key))
                continue;
            const bool isLoose = isProperty && !member.isOverridden() && isProperty(key);
            const auto [column, isNew] =
                byFoldedKey.emplace(isLoose ? foldedName(key) : '=' + key, headers.size());
            m_columns.emplace(key, column->second);
            if (isNew)
                headers.push_back(key);
            checkTableSize(0, m_columns.size());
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
                m_nameKey = key;
            }
        }
    }
    hasNames = best > 0 || m_rows.empty();
    if (!hasNames)
        remarks.emplace_back("no row has a \"Name\", so the rows are known by their numbers");
}

void JsonSource::read(std::size_t index, SourceRow& row) const
{
    row.name.clear();
    row.fault.clear();
    row.cells.assign(headers.size(), std::nullopt);
    for (const JsonValue member : m_rows[index]) {
        const std::string key = member.name();
        const auto column = m_columns.find(key);
        if (column == m_columns.end()) {
            row.name = pieceOf(member).text;
            continue;
        }
        if (row.cells[column->second] || member.isOverridden())
            row.fault = "the key " + excerpt(member.key()) + " is given twice; the last counts";
        row.cells[column->second] = pieceOf(member);
    }
}

std::unique_ptr<TableWriter> JsonSource::rewriter(std::span<const std::string> addedHeaders) const
{
    return std::make_unique<JsonTableWriter>(*this, addedHeaders);
}

} // namespace

std::unique_ptr<SourceTable> readJsonTable(std::string_view text, const HeaderTest& isProperty,
                                           const std::function<void(std::size_t)>& progress)
{
    return std::make_unique<JsonSource>(text, isProperty, progress);
}

std::unique_ptr<SourceTable> emptyJsonTable()
{
    auto source = std::make_unique<JsonSource>(
        "[\n\t{\n\t\t\"Name\": \"\",\n\t\t\"Value\": 0\n\t}\n]\n", nullptr, nullptr);
    source->forgetRows();
    return source;
}

} // namespace inspeqt::detail
