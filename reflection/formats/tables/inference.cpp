#include "formats/tables/inference.h"

#include "expression/scalartext.h"
#include "formats/tables/openinteger.h"
#include "types/failure.h"
#include "types/names.h"
#include "types/realtext.h"
#include "types/typedata.h"

#include <inspeqt/runtimetype.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <mutex>

namespace inspeqt::detail {
namespace {

using Kind = Piece::Kind;

// Past these a part is text. An object with ever new keys would make every row as large as all.
constexpr std::size_t mostLevels = 32;
constexpr std::size_t mostMembers = 1000;

/// An aside such as `(He laughs, then leaves)`. Unreal quotes the strings of a list.
bool isProse(std::string_view text, const Piece& brackets)
{
    const auto isWording = [](const Piece& part) {
        return part.kind == Kind::Word && !part.text.ends_with(')')
            && !MarkEvidence().add(part.text) && !truthOf(part.text);
    };
    return brackets.kind == Kind::List && text.find(' ') != std::string_view::npos
        && std::any_of(brackets.parts.begin(), brackets.parts.end(), isWording);
}

} // namespace

void TypeGuess::add(const Piece& piece, DecimalMark mark)
{
    if (m_seen & Text)
        return;
    if (piece.kind != Kind::Cell)
        return addPart(piece, 0, m_allMembers);
    const std::string_view text = trimmed(piece.text);
    if (Piece brackets; text.starts_with('(') && guarded([&] { brackets = parseBrackets(text); }))
        return isProse(text, brackets) ? makeText() : addPart(brackets, 0, m_allMembers);
    try {
        addWord(plainNumber(text, mark));
    } catch (const Failure&) {
        makeText();
        throw;
    }
}

void TypeGuess::addPart(const Piece& piece, std::size_t depth, std::size_t& members)
{
    if ((m_seen & Text) || piece.kind == Kind::Text || depth > mostLevels)
        return makeText();
    if (piece.kind == Kind::Empty) {
        m_seen |= depth > 0 && !piece.origin ? Omitted : 0U;
    } else if (!piece.hasParts()) {
        addWord(piece.text);
    } else if (piece.kind == Kind::Record) {
        addRecord(piece, depth, members);
    } else {
        ++m_count;
        m_seen |= piece.parts.empty() && !piece.origin ? Brackets : List;
        const bool isOneWord = piece.parts.size() == 1 && piece.parts[0].kind == Kind::Word
            && !isPlainNumber(piece.parts[0].text);
        m_seen |= isOneWord && depth == 0 ? 0U : SureList;
        if (!m_element)
            m_element = std::make_unique<TypeGuess>();
        m_elementCount += piece.parts.size();
        for (const Piece& part : piece.parts)
            m_element->addPart(part, depth + 1, members);
    }
}

void TypeGuess::addWord(std::string_view text)
{
    if (text == "None") {
        m_seen |= None;
        return;
    }
    ++m_count;
    if (isPlainNumber(text))
        addNumber(text);
    else
        m_seen |= truthOf(text) ? Bool : Text;
}

void TypeGuess::addNumber(std::string_view text)
{
    constexpr std::int64_t mostExact = std::int64_t{1} << 53;
    if (double real = 0; text.find_first_of(".eE") != std::string_view::npos)
        m_seen |= readReal(text, real) == std::errc() ? Real : Text;
    else if (std::int64_t integer = 0;
             std::from_chars(text.data(), text.data() + text.size(), integer).ec == std::errc())
        m_seen |= integer > mostExact || integer < -mostExact ? Integer | Wide : unsigned{Integer};
    else
        makeText();
}

void TypeGuess::addRecord(const Piece& piece, std::size_t depth, std::size_t& members)
{
    ++m_count;
    m_seen |= Record;
    for (const Piece& part : piece.parts) {
        TypeGuess*& member = m_membersByKey[part.key];
        if (part.key.empty() || (!member && ++members > mostMembers))
            return makeText();
        if (!member)
            member = m_members.emplace_back(part.key, std::make_unique<TypeGuess>()).second.get();
        member->addPart(part, depth + 1, members);
    }
}

InferredField TypeGuess::column(const std::string& name, std::size_t rows) const
{
    const Type& type = typeWithin(name, rows, 0);
    return {name, isNumber(type) ? &optionalOf(type) : &type, isNumber(type)};
}

const Type& TypeGuess::typeWithin(const std::string& name, std::size_t total,
                                  std::size_t depth) const
{
    const Type& content = contentType(name, depth);
    const bool canBeEmpty = content.kind() == TypeKind::String
        || (content.kind() == TypeKind::Array && !(m_seen & None));
    return m_count < total && !canBeEmpty ? optionalOf(content) : content;
}

const Type& TypeGuess::contentType(const std::string& name, std::size_t depth) const
{
    const unsigned seen = m_seen & ~(None | SureList | Omitted);
    if (seen == Bool)
        return describeOwned<bool>();
    if ((seen & ~Wide) == Integer)
        return openIntegerType();
    if ((seen & ~Integer) == Real)
        return describeOwned<double>();

    const bool isBareList = (m_seen & Omitted) || depth == 0;
    if ((seen & ~Brackets) == Record || (seen == Brackets && !isBareList)) {
        std::vector<InferredField> fields;
        fields.reserve(m_members.size());
        for (const auto& [key, member] : m_members)
            fields.push_back({key, &member->typeWithin(key, m_count, depth + 1)});
        return inferredStruct(name, fields);
    }
    if ((seen & ~Brackets) == List && (m_seen & SureList))
        return arrayOf(m_element->typeWithin(name, m_elementCount, depth + 1));
    const Type& text = describeOwned<std::string>();
    return seen == Brackets || m_seen == Omitted ? arrayOf(text) : text;
}

const Type& inferredStruct(const std::string& name, const std::vector<InferredField>& fields)
{
    using Key = std::pair<std::string, std::vector<InferredField>>;
    static std::mutex mutex;
    static auto* const types = new std::map<Key, const Type*>;
    const std::lock_guard lock(mutex);
    const Type*& type = (*types)[{name, fields}];
    if (!type) {
        RuntimeStructBuilder builder(trimmed(name).empty() ? "Value" : name);
        for (const InferredField& field : fields) {
            RuntimeFieldBuilder added = builder.field(field.name, *field.type);
            if (field.startsAtZero)
                added.defaultText("0");
        }
        if (const Result built = builder.build(); !built)
            throw Failure(built.message());
        type = &builder.type();
    }
    return *type;
}

} // namespace inspeqt::detail
