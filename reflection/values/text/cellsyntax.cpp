#include "values/text/cellsyntax.h"

#include "base/failure.h"
#include "base/names.h"
#include "base/quotedtext.h"
#include "values/text/bracketreader.h"
#include "values/text/formulas.h"

#include <algorithm>
#include <charconv>
#include <optional>

namespace inspeqt::detail {
namespace {

using Kind = CellSyntax::Kind;

/// For a key such as `Slots[2]`, the index; `name` is then `Slots`.
std::optional<std::size_t> indexIn(std::string_view key, std::string_view& name)
{
    const std::size_t open = key.rfind('[');
    if (open == std::string_view::npos || open == 0 || !key.ends_with(']'))
        return std::nullopt;
    const char* end = &key.back();
    std::size_t index = 0;
    const auto read = std::from_chars(key.data() + open + 1, end, index);
    name = key.substr(0, open);
    return read.ec == std::errc() && read.ptr == end ? std::optional(index) : std::nullopt;
}

class CellParser : BracketReader
{
public:
    explicit CellParser(std::string_view text)
        : BracketReader(text, Dialect::Cell)
    {
    }

    CellSyntax whole()
    {
        if (peek() != '(')
            throwInvalidText("expected a value in round brackets, found " + excerpt(m_text));
        CellSyntax syntax = list();
        peek();
        expectEnd("the closing bracket");
        return syntax;
    }

private:
    CellSyntax list()
    {
        CellSyntax syntax = CellSyntax::of(Kind::List);
        openList();
        readItems(')', [&] {
            countValues(1);
            CellSyntax child = value("=,)");
            const bool isBare = child.kind == Kind::Word;
            if (!child.hasChildren() && child.kind != Kind::Empty && take('=')) {
                std::string key = std::move(child.text);
                child = value(",)");
                child.key = std::move(key);
                syntax.kind = Kind::Record;
            }
            if (!isBare || !addElement(syntax, child))
                syntax.children.push_back(std::move(child));
        });
        return syntax;
    }

    void countValues(std::size_t count)
    {
        m_valueCount += count;
        if (m_valueCount > mostCellValues)
            throw Failure(ResultKind::TooLarge,
                          "the cell has more than " + std::to_string(mostCellValues) + " values");
    }

    /// Takes `Slots[2]=x` as an element of the member `Slots`. Unreal writes them in a run, and
    /// leaves out those that have their default.
    bool addElement(CellSyntax& record, CellSyntax& child)
    {
        constexpr std::size_t longestGap = 1024;
        std::string_view name;
        const std::optional<std::size_t> index = indexIn(child.key, name);
        const bool goesOn = index && !record.children.empty() && record.children.back().isIndexed
            && record.children.back().key == name;
        const std::size_t size = goesOn ? record.children.back().children.size() : 0;
        if (!index || *index > size + longestGap
            || (*index < size && record.children.back().children[*index].kind != Kind::Empty))
            return false;
        if (!goesOn) {
            record.children.push_back(CellSyntax::of(Kind::List));
            record.children.back().isIndexed = true;
            record.children.back().key = name;
        }
        std::vector<CellSyntax>& elements = record.children.back().children;
        countValues(*index - std::min(*index, size));
        elements.resize(std::max(size, *index + 1));
        child.key.clear();
        elements[*index] = std::move(child);
        return true;
    }

    CellSyntax value(std::string_view stops)
    {
        const char first = peek();
        if (first == '(')
            return list();
        if (first == '"')
            return CellSyntax::of(Kind::Text, unquote(m_text, m_at));
        const std::string_view word = readWord(stops);
        return CellSyntax::of(word.empty() ? Kind::Empty : Kind::Word, std::string(word));
    }

    std::size_t m_valueCount = 0;
};

/// Whether the text, in brackets, reads as one bare word that is all of it.
bool readsAsWord(std::string_view text)
{
    CellSyntax list;
    return tryRun([&] { list = parseBrackets('(' + std::string(text) + ')'); })
        && list.kind == Kind::List && list.children.size() == 1
        && list.children[0].kind == Kind::Word && list.children[0].text == text;
}

/// Unreal takes a localised text for one only where it has no quotes round it.
bool isTextMacro(std::string_view text)
{
    static constexpr std::string_view macros[] = {"NSLOCTEXT(", "LOCTEXT(", "INVTEXT(",
                                                  "LOCTABLE("};
    return text.ends_with(')')
        && std::ranges::any_of(macros,
                               [&](std::string_view macro) { return text.starts_with(macro); })
        && readsAsWord(text);
}

void appendNested(std::string& out, const CellSyntax& syntax);

void appendIndexed(std::string& out, const CellSyntax& list)
{
    const std::size_t start = out.size();
    for (std::size_t i = 0; i < list.children.size(); ++i) {
        if (list.children[i].kind == Kind::Empty && i + 1 < list.children.size())
            continue;
        out.append(out.size() > start ? "," : "").append(list.key);
        out += '[' + std::to_string(i) + "]=";
        appendNested(out, list.children[i]);
    }
}

void appendNested(std::string& out, const CellSyntax& syntax)
{
    if (!syntax.hasChildren()) {
        out += syntax.kind == Kind::Text && !isTextMacro(syntax.text) ? quote(syntax.text)
                                                                      : syntax.text;
        return;
    }
    out += '(';
    for (const CellSyntax& child : syntax.children) {
        if (&child != syntax.children.data())
            out += ',';
        if (child.isIndexed && !child.key.empty() && !child.children.empty()) {
            appendIndexed(out, child);
            continue;
        }
        if (std::string_view name; !child.key.empty())
            out += (isWord(child.key) && !indexIn(child.key, name) ? child.key : quote(child.key))
                + '=';
        // With no key before it, nothing at all would not count as an element.
        if (child.kind == Kind::Empty && child.key.empty())
            out += "None";
        appendNested(out, child);
    }
    out += ')';
}

} // namespace

CellSyntax syntaxOfCell(std::string_view cell)
{
    if (cell.empty())
        return {};
    const std::string_view text = unguardFormula(cell);
    return CellSyntax::of(text.size() == cell.size() ? Kind::Cell : Kind::Text, std::string(text));
}

std::string cellOfSyntax(const CellSyntax& syntax)
{
    if (syntax.hasChildren())
        return nestedText(syntax);
    return syntax.kind == Kind::Text ? guardFormula(syntax.text) : syntax.text;
}

CellSyntax parseBrackets(std::string_view text)
{
    return CellParser(text).whole();
}

std::string nestedText(const CellSyntax& syntax)
{
    std::string text;
    appendNested(text, syntax);
    return text;
}

bool isWord(std::string_view text)
{
    return !text.empty() && trimmed(text).size() == text.size()
        && std::ranges::none_of(text, [](char c) {
               return static_cast<unsigned char>(c) < ' '
                   || std::string_view("()\",=<\\").find(c) != std::string_view::npos;
           });
}

} // namespace inspeqt::detail
