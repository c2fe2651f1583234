#include "formats/tables/inference.h"

#include "base/failure.h"
#include "base/names.h"
#include "types/typefactory.h"
#include "values/text/scalartext.h"
#include "values/text/spellednumber.h"

#include <inspeqt/runtimetype.h>

#include <algorithm>
#include <charconv>

namespace inspeqt::detail {
namespace {

using Kind = CellSyntax::Kind;
using Fields = std::vector<std::pair<std::string, const Type*>>;

// Past these limits a value is text. An object with ever new keys would make every row as large as
// all.
constexpr std::size_t mostLevels = 32;
constexpr std::size_t mostMembers = 1000;
/// A column of numbers has at most this many different words, such as "n/a", among them.
constexpr std::size_t mostWords = 8;

bool isPlainWord(const CellSyntax& child)
{
    return child.kind == Kind::Word && !child.text.ends_with(')') && !MarkEvidence().add(child.text)
        && !truthOf(child.text);
}

/// An aside such as `(He laughs, then leaves)`. Unreal quotes the strings of a list.
bool isProse(std::string_view text, const CellSyntax& brackets)
{
    return brackets.kind == Kind::List && text.find(' ') != std::string_view::npos
        && std::ranges::any_of(brackets.children, isPlainWord);
}

bool fitsSixtyFourBits(std::string_view digits)
{
    std::int64_t integer = 0;
    return std::from_chars(digits.data(), digits.data() + digits.size(), integer).ec == std::errc();
}

/// The same name and fields give the same type, because types are never freed.
const Type& inferredStruct(const std::string& name, const Fields& fields)
{
    return madeOnce(std::pair(name, fields), [&]() -> const Type& {
        RuntimeStructBuilder builder(trimmed(name).empty() ? "Value" : name);
        for (const auto& [key, fieldType] : fields)
            builder.field(key, *fieldType);
        TypeData::edit(builder.type()).hasNullDefault = true;
        if (const Result built = builder.build(); !built)
            throw Failure(built.kind(), built.message());
        return builder.type();
    });
}

} // namespace

bool isListOfPairs(const CellSyntax& syntax)
{
    std::set<std::string_view> keys;
    return syntax.kind == Kind::List && !syntax.jsonNode && !syntax.isIndexed
        && std::ranges::all_of(syntax.children, [&](const CellSyntax& pair) {
               if (pair.kind != Kind::List || pair.children.size() != 2)
                   return false;
               const CellSyntax& key = pair.children[0];
               const bool isName =
                   key.kind == Kind::Word && !MarkEvidence().add(key.text) && !truthOf(key.text);
               return (key.kind == Kind::Text || isName) && keys.insert(key.text).second;
           });
}

void keepAsList(CellSyntax& cell)
{
    if (cell.kind != Kind::List || (cell.children.size() != 1 && !isProse(nestedText(cell), cell)))
        return;
    for (CellSyntax& child : cell.children) {
        if (isPlainWord(child) && child.text != "None")
            child.kind = Kind::Text;
    }
}

void TypeGuess::add(const CellSyntax& syntax, DecimalMark mark)
{
    if (m_seen & Code)
        return;
    if (syntax.kind != Kind::Cell)
        return addValue(syntax, 0, m_allMembers);
    const std::string_view text = trimmed(syntax.text);
    if (text == "None" && syntax.text != text)
        return makeText();
    if (CellSyntax brackets;
        text.starts_with('(') && tryRun([&] { brackets = parseBrackets(text); }))
        return isProse(text, brackets) ? makeText() : addValue(brackets, 0, m_allMembers);
    MarkEvidence marks;
    const bool isNumber = marks.add(text);
    m_hasAmbiguousNumber =
        m_hasAmbiguousNumber || marks.hasAmbiguousPoint || marks.hasAmbiguousComma;
    std::string plain;
    try {
        plain = isNumber ? plainNumber(text, mark) : std::string(text);
    } catch (const Failure&) {
        const bool isNews = !(m_seen & Text);
        makeText();
        if (isNews)
            throw;
        return;
    }
    m_seen |= plain == text ? 0U : Marked;
    const std::size_t numbers = m_numbers;
    addWord(plain, false);
    if (m_numbers == numbers && !m_words.contains(text)) {
        m_words.emplace(text);
        if (m_words.size() > mostWords && (m_seen & Text))
            makeText();
    }
}

void TypeGuess::addValue(const CellSyntax& syntax, std::size_t depth, std::size_t& members)
{
    if (depth > mostLevels)
        return makeText();
    if (syntax.kind == Kind::Empty)
        m_seen |= syntax.jsonNode ? None : depth > 0 ? Omitted : 0U;
    else if (syntax.kind == Kind::Text)
        m_seen |= Text;
    else if (!syntax.hasChildren())
        addWord(syntax.text, syntax.jsonNode != 0);
    else if (m_seen & Text)
        return;
    else if (syntax.kind == Kind::Record)
        addRecord(syntax, depth, members);
    else
        addList(syntax, depth, members);
}

void TypeGuess::addWord(std::string_view text, bool isJson)
{
    if (text == "None") {
        m_seen |= None;
        return;
    }
    ++m_count;
    const bool isWhole = isSpelledWhole(text);
    if (isJson ? !truthOf(text) : isPlainNumber(text) && (!isWhole || fitsSixtyFourBits(text))) {
        // JSON may have NaN and Infinity.
        m_seen |= !isPlainNumber(text) ? Text : isWhole ? Integer : Real;
        ++m_numbers;
    } else if (const std::optional<bool> truth = truthOf(text)) {
        m_seen |= Bool;
        if (m_truth.empty() || (*truth && truthOf(m_truth) == false))
            m_truth = text;
    } else {
        m_seen |= MarkEvidence().add(text) ? Text | Code : unsigned{Text};
    }
}

void TypeGuess::addList(const CellSyntax& syntax, std::size_t depth, std::size_t& members)
{
    ++m_count;
    m_seen |= syntax.children.empty() && !syntax.jsonNode ? Brackets : List;
    const bool isOneWord = syntax.children.size() == 1 && syntax.children[0].kind == Kind::Word
        && !isPlainNumber(syntax.children[0].text);
    m_seen |= isOneWord && depth == 0 ? 0U : SureList;
    m_seen |= (m_seen & NoPairs) || !isListOfPairs(syntax) ? NoPairs : 0U;
    if (!m_element)
        m_element = std::make_unique<TypeGuess>();
    m_elementCount += syntax.children.size();
    for (const CellSyntax& child : syntax.children)
        m_element->addValue(child, depth + 1, members);
}

void TypeGuess::addRecord(const CellSyntax& syntax, std::size_t depth, std::size_t& members)
{
    ++m_count;
    m_seen |= Record;
    m_memberCount += syntax.children.size();
    std::set<const TypeGuess*> given;
    for (const CellSyntax& child : syntax.children) {
        TypeGuess*& member = m_membersByKey[child.key];
        if (child.key.empty() || (!member && ++members > mostMembers))
            return makeText();
        if (!member)
            member = m_members.emplace_back(child.key, std::make_unique<TypeGuess>()).second.get();
        if (!given.insert(member).second)
            return makeText();
        member->addValue(child, depth + 1, members);
    }
}

TextColumn TypeGuess::column(const std::string& name, std::size_t rows,
                             const NumberStyle& style) const
{
    // With one cell more than there are, the type is one whose cells can be emptied.
    const Type& type = typeWithin({name, m_count + 1, 0, style});
    return {name, &type, type.kind() == TypeKind::Optional && m_count == rows};
}

const Type& TypeGuess::typeWithin(const Place& place) const
{
    const Type& content = contentType(place);
    const bool canBeEmpty = content.kind() == TypeKind::String
        || (content.kind() == TypeKind::Array && !(m_seen & None));
    return m_count < place.total && !canBeEmpty ? optionalOf(content) : content;
}

const Type& TypeGuess::contentType(const Place& place) const
{
    const unsigned seen = m_seen & ~(None | SureList | Omitted | NoPairs | Marked);
    if (seen == Bool)
        return place.style.isJson ? describeOwned<bool>() : cellBoolType(m_truth);
    if (seen != 0 && (seen & ~(Integer | Real)) == 0) {
        // Within brackets a comma separates values, so numbers have a point there in every country.
        NumberStyle style = place.depth == 0 ? place.style : NumberStyle();
        style.isJson = place.style.isJson;
        style.isInBrackets = place.depth > 0 && !style.isJson;
        style.isWhole = seen == Integer;
        return cellNumberType(style);
    }
    const bool isBareList = (m_seen & Omitted) || place.depth == 0;
    if ((seen & ~Brackets) == Record || (seen == Brackets && !isBareList)) {
        if (const Type* type = structType(place))
            return *type;
    }
    if ((seen & ~Brackets) == List && !(m_seen & NoPairs))
        return arrayOf(arrayOf(pairTextType()));
    if ((seen & ~Brackets) == List && (m_seen & SureList))
        return arrayOf(
            m_element->typeWithin({place.name, m_elementCount, place.depth + 1, place.style}));
    return seen == Brackets || m_seen == Omitted ? arrayOf(describeOwned<std::string>())
                                                 : textType();
}

/// Null where most members are absent from very many records, which would each be made whole.
const Type* TypeGuess::structType(const Place& place) const
{
    constexpr std::size_t mostAbsent = 1'000'000;
    if (place.depth > 0 && m_count * m_members.size() > 8 * m_memberCount + mostAbsent)
        return nullptr;
    Fields fields;
    fields.reserve(m_members.size());
    for (const auto& [key, member] : m_members)
        fields.emplace_back(key, &member->typeWithin({key, m_count, place.depth + 1, place.style}));
    return &inferredStruct(place.name, fields);
}

/// In a column of titles, 1984 is a title.
const Type& TypeGuess::textType() const
{
    const bool hasValues = m_numbers > 0 || (m_words.empty() && (m_seen & (Bool | List | Record)));
    return hasValues && m_numbers >= m_words.size() && !(m_seen & (Code | Marked))
        ? mixedTextType()
        : describeOwned<std::string>();
}

} // namespace inspeqt::detail
