#include "formats/jsontree.h"

#include "expression/scalartext.h"
#include "types/failure.h"

#include <inspeqt/json.h>

// A namespace of its own keeps this copy apart from the host's in a static build.
#define RAPIDJSON_NAMESPACE inspeqt_rapidjson
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <algorithm>

namespace inspeqt::detail {

namespace rapid = inspeqt_rapidjson;

namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

constexpr unsigned parseFlags = rapid::kParseValidateEncodingFlag | rapid::kParseCommentsFlag
    | rapid::kParseNumbersAsStringsFlag | rapid::kParseTrailingCommasFlag
    | rapid::kParseNanAndInfFlag;

bool isContinuationByte(char byte)
{
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

/// The start of the rest of the line, for a message.
std::string sampleOf(std::string_view rest)
{
    std::size_t length = std::min({rest.size(), rest.find_first_of("\r\n"), std::size_t{20}});
    while (length < rest.size() && length < 24 && isContinuationByte(rest[length]))
        ++length;
    return excerpt(rest.substr(0, length));
}

/// `rest` is the text from the fault on.
std::string syntaxProblem(rapid::ParseErrorCode code, std::string_view rest)
{
    const auto expected = [rest](const std::string& what) {
        return "expected " + what + ", found "
            + (rest.empty() ? "the end of the text" : sampleOf(rest));
    };
    switch (code) {
    case rapid::kParseErrorDocumentRootNotSingular:
        return expected("nothing after the document");
    case rapid::kParseErrorObjectMissName:
        return expected("a key in double quotes");
    case rapid::kParseErrorObjectMissColon:
        return expected("':' after the key");
    case rapid::kParseErrorObjectMissCommaOrCurlyBracket:
        return expected("',' or '}'");
    case rapid::kParseErrorArrayMissCommaOrSquareBracket:
        return expected("',' or ']'");
    case rapid::kParseErrorStringUnicodeEscapeInvalidHex:
        return "\\u must be followed by four hexadecimal digits; a backslash is written \\\\";
    case rapid::kParseErrorStringUnicodeSurrogateInvalid:
        return "this escape is half of a surrogate pair";
    case rapid::kParseErrorStringEscapeInvalid:
    case rapid::kParseErrorStringInvalidEncoding:
    case rapid::kParseErrorStringMissQuotationMark:
        if (rest.starts_with('\\'))
            return "this is no JSON escape; a backslash is written \\\\";
        if (rest.empty() || rest.front() == '\n' || rest.front() == '\r')
            return "the string has no closing quote";
        if (static_cast<unsigned char>(rest.front()) < ' ')
            return "a tab or another control character in a string must be escaped";
        return "the text is not valid UTF-8";
    case rapid::kParseErrorNumberTooBig:
        return "the number is too large";
    case rapid::kParseErrorNumberMissFraction:
    case rapid::kParseErrorNumberMissExponent:
        return expected("a digit");
    case rapid::kParseErrorUnspecificSyntaxError:
        return rest.empty() ? "a comment is not closed" : "a comment starts with // or /*";
    default:
        return expected("a JSON value");
    }
}

std::string unescaped(std::string_view spelling)
{
    if (spelling.find('\\') == std::string_view::npos)
        return std::string(spelling.substr(1, spelling.size() - 2));

    struct Handler : rapid::BaseReaderHandler<>
    {
        bool String(const char* characters, rapid::SizeType length, bool)
        {
            text.assign(characters, length);
            return true;
        }
        std::string text;
    } handler;
    rapid::MemoryStream stream(spelling.data(), spelling.size());
    rapid::Reader().Parse(stream, handler);
    return std::move(handler.text);
}

} // namespace

/// RapidJSON's handler. In each call the stream stands at the end of the token.
class JsonTree::Builder : public rapid::BaseReaderHandler<rapid::UTF8<>, Builder>
{
public:
    Builder(JsonTree& tree, const rapid::MemoryStream& stream)
        : m_tree(tree)
        , m_stream(stream)
    {
    }

    bool Null() { return add(JsonKind::Null, 4); }
    bool Bool(bool value) { return add(JsonKind::Bool, value ? 4 : 5); }
    bool RawNumber(const char*, rapid::SizeType length, bool)
    {
        return add(JsonKind::Number, length);
    }
    bool String(const char* text, rapid::SizeType length, bool)
    {
        return add(JsonKind::String, spelledLength({text, length}));
    }
    bool Key(const char* text, rapid::SizeType length, bool)
    {
        m_keyEnd = position();
        m_keyBegin = m_keyEnd - spelledLength({text, length});
        passToken(m_keyBegin, m_keyEnd);
        return true;
    }
    bool StartObject() { return open(JsonKind::Object); }
    bool EndObject(rapid::SizeType) { return close('}'); }
    bool StartArray() { return open(JsonKind::Array); }
    bool EndArray(rapid::SizeType) { return close(']'); }

    void finish() { passToken(position(), position()); }

private:
    std::uint32_t position() const { return static_cast<std::uint32_t>(m_stream.Tell()); }
    std::uint32_t nodeCount() const { return static_cast<std::uint32_t>(m_tree.m_nodes.size()); }

    /// The length, with quotes and escapes, of the string that has just been read as `text`.
    std::uint32_t spelledLength(std::string_view text) const
    {
        std::size_t quote = position() - text.size() - 2;
        const bool hasEscapes =
            m_tree.m_text.substr(quote, text.size() + 2).find('\\') != std::string_view::npos
            || !opensString(quote);
        while (!opensString(quote))
            --quote;
        // RapidJSON lets the second half of a surrogate pair through on its own.
        if (hasEscapes && !isValidUtf8(text))
            throw Failure("the string holds half of a surrogate pair");
        return position() - static_cast<std::uint32_t>(quote);
    }

    bool opensString(std::size_t offset) const
    {
        return m_tree.m_text[offset] == '"' && (offset == 0 || m_tree.m_text[offset - 1] != '\\');
    }

    void passToken(std::uint32_t begin, std::uint32_t end)
    {
        const std::string_view gap = m_tree.m_text.substr(m_tokenEnd, begin - m_tokenEnd);
        if (gap.find('/') != std::string_view::npos)
            m_tree.m_hasComments = true;
        m_tokenEnd = end;
    }

    bool add(JsonKind kind, std::uint32_t length)
    {
        const std::uint32_t end = position();
        passToken(end - length, end);
        m_tree.m_nodes.push_back({end - length, end, m_keyBegin, m_keyEnd, nodeCount() + 1, kind});
        m_keyBegin = m_keyEnd = 0;
        return true;
    }

    bool open(JsonKind kind)
    {
        m_open.push_back(nodeCount());
        checkJsonDepth(m_open.size());
        return add(kind, 1);
    }

    bool close(char bracket)
    {
        // After a trailing comma, the call comes before the bracket is taken.
        const std::uint32_t end = position() + (m_tree.m_text[position() - 1] == bracket ? 0 : 1);
        passToken(end - 1, end);
        JsonNode& node = m_tree.m_nodes[m_open.back()];
        node.end = end;
        node.next = nodeCount();
        m_open.pop_back();
        return true;
    }

    JsonTree& m_tree;
    const rapid::MemoryStream& m_stream;
    std::vector<std::uint32_t> m_open;
    std::uint32_t m_keyBegin = 0;
    std::uint32_t m_keyEnd = 0;
    std::uint32_t m_tokenEnd = 0;
};

JsonTree::JsonTree(std::string_view text)
    : m_text(text)
{
    checkJsonSize(text.size());
    rapid::MemoryStream stream(text.data(), text.size());
    if (text.starts_with(byteOrderMark))
        stream.src_ += byteOrderMark.size();

    Builder builder(*this, stream);
    rapid::ParseResult result;
    try {
        result = rapid::Reader().Parse<parseFlags>(stream, builder);
    } catch (const Failure& failure) {
        throw Failure(placeOf(stream.Tell() - 1) + failure.what());
    }

    const std::size_t offset = result.IsError() ? result.Offset() : stream.Tell();
    // RapidJSON takes a NUL for the end of the text.
    if (text.substr(offset, 4).find('\0') != std::string_view::npos)
        throw Failure(placeOf(offset) + "the text holds a NUL byte; its encoding may not be UTF-8");
    if (result.IsError())
        throw Failure(placeOf(offset) + syntaxProblem(result.Code(), text.substr(offset)));
    builder.finish();
}

JsonValue JsonTree::root() const
{
    return {this, 0};
}

std::size_t JsonTree::lineAt(std::size_t offset) const
{
    if (m_lineStarts.empty()) {
        m_lineStarts.push_back(0);
        for (std::uint32_t i = 0; i < m_text.size(); ++i) {
            if (m_text[i] == '\n' || (m_text[i] == '\r' && m_text.substr(i + 1, 1) != "\n"))
                m_lineStarts.push_back(i + 1);
        }
    }
    const auto after = std::upper_bound(m_lineStarts.begin(), m_lineStarts.end(), offset);
    return static_cast<std::size_t>(after - m_lineStarts.begin());
}

std::string JsonTree::placeOf(std::size_t offset) const
{
    const std::size_t line = lineAt(offset);
    std::string_view before = m_text.substr(0, offset).substr(m_lineStarts[line - 1]);
    if (before.starts_with(byteOrderMark))
        before.remove_prefix(byteOrderMark.size());
    const auto column = 1 + std::count_if(before.begin(), before.end(), [](char byte) {
                            return !isContinuationByte(byte);
                        });
    return "line " + std::to_string(line) + ", column " + std::to_string(column) + ": ";
}

std::string JsonValue::string() const
{
    return unescaped(spelling());
}

std::string JsonValue::key() const
{
    return unescaped(keySpelling());
}

std::size_t JsonValue::size() const
{
    std::size_t count = 0;
    for (Iterator position = begin(); position != end(); ++position)
        ++count;
    return count;
}

JsonValue JsonValue::find(std::string_view key) const
{
    if (kind() == JsonKind::Object) {
        for (const JsonValue member : *this) {
            if (member.key() == key)
                return member;
        }
    }
    return {};
}

void appendJsonString(std::string& json, std::string_view text)
{
    constexpr std::string_view special = "\"\\\b\f\n\r\t";
    constexpr std::string_view letters = "\"\\bfnrt";
    json += '"';
    for (const char character : text) {
        const auto byte = static_cast<unsigned char>(character);
        if (byte >= ' ' && character != '"' && character != '\\') {
            json += character;
        } else if (const std::size_t found = special.find(character);
                   found != std::string_view::npos) {
            json += {'\\', letters[found]};
        } else {
            json += {'\\', 'u', '0', '0', byte < 16 ? '0' : '1', "0123456789abcdef"[byte % 16]};
        }
    }
    json += '"';
}

void checkJsonSize(std::size_t bytes)
{
    if (bytes > maxJsonSize)
        throw Failure("the text is larger than " + std::to_string(maxJsonSize >> 20) + " MB");
}

void checkJsonDepth(std::size_t levels)
{
    if (levels > maxDepth)
        throw Failure("values nest deeper than " + std::to_string(maxDepth) + " levels");
}

} // namespace inspeqt::detail
