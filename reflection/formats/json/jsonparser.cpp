// Fills a JsonTree by way of RapidJSON's reader.

#include "base/characters.h"
#include "base/failure.h"
#include "formats/json/jsongaps.h"
#include "values/text/scalartext.h"

// A namespace of its own keeps this copy apart from the host's in a static build.
#define RAPIDJSON_NAMESPACE inspeqt_rapidjson
// Version 1.1.0 adds to a null pointer to learn that its stack is still empty.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <unordered_map>
#include <utility>

namespace inspeqt::detail {

namespace rapid = inspeqt_rapidjson;

namespace {

constexpr unsigned parseFlags = rapid::kParseValidateEncodingFlag | rapid::kParseCommentsFlag
    | rapid::kParseNumbersAsStringsFlag | rapid::kParseTrailingCommasFlag
    | rapid::kParseNanAndInfFlag;

/// Each has a name made up for it.
constexpr std::size_t mostRepeatedKeys = 1'000'000;

/// RapidJSON's own returns null when memory runs out, and the reader then writes through that.
struct ThrowingAllocator
{
    static void* Realloc(void* old, std::size_t oldSize, std::size_t size)
    {
        void* block = ::operator new(size);
        if (old)
            std::memcpy(block, old, std::min(oldSize, size));
        Free(old);
        return block;
    }
    static void Free(void* block) { ::operator delete(block); }
};

bool isWordByte(char byte)
{
    return isLower(byte) || isUpper(byte) || byte == '-';
}

/// Returns the first few characters of `rest`, for a message.
std::string sampleOf(std::string_view rest)
{
    // Text from web pages and chats brings these, and a sample would not show them.
    static constexpr std::pair<std::string_view, const char*> invisibles[] = {
        {"\xC2\xA0", "a no-break space (U+00A0)"},
        {"\xE2\x80\x8B", "a zero-width space (U+200B)"},
        {"\xE3\x80\x80", "an ideographic space (U+3000)"},
        {byteOrderMark, "a byte order mark (U+FEFF)"}};
    for (const auto& [bytes, name] : invisibles) {
        if (rest.starts_with(bytes))
            return name;
    }
    std::size_t length = std::min({rest.size(), rest.find_first_of("\r\n"), std::size_t{20}});
    while (length < rest.size() && length < 24 && isContinuation(rest[length]))
        ++length;
    return excerpt(rest.substr(0, length));
}

/// Returns the cause of a syntax error. `rest` is the text from the error on.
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
    case rapid::kParseErrorNumberMissFraction:
    case rapid::kParseErrorNumberMissExponent:
        return expected("a digit");
    case rapid::kParseErrorUnspecificSyntaxError:
        return rest.empty() ? "a comment is not closed" : "a comment starts with // or /*";
    default:
        return expected("a JSON value");
    }
}

/// Whether a `//` comment may end at a lone CR. RapidJSON would read it up to the next LF.
bool mayEndCommentWithCr(std::string_view text)
{
    for (std::size_t at = 0; (at = text.find('\r', at)) != std::string_view::npos; ++at) {
        if (at + 1 < text.size() && text[at + 1] != '\n')
            return text.find("//") != std::string_view::npos;
    }
    return false;
}

/// RapidJSON takes no number beyond a double's range, no half of a surrogate pair, and no CR for
/// the end of a comment. Returns a text with none of these, but with the same token ends and the
/// same syntax errors.
std::string withinReadersLimits(std::string_view text)
{
    constexpr std::size_t mostDigits = 300;
    std::string adjusted(text);
    std::replace(adjusted.begin(), adjusted.end(), '\r', '\n');
    const auto isAt = [text](std::size_t at, std::size_t back, std::string_view characters) {
        return at >= back && characters.find(text[at - back]) != std::string_view::npos;
    };
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (isAt(at, 0, "dD") && isAt(at, 1, "u") && isAt(at, 2, "\\"))
            adjusted[at] = '0';
        const std::size_t end = std::min(text.find_first_not_of("0123456789", at), text.size());
        if (end == at)
            continue;
        const auto digits = adjusted.begin() + static_cast<std::ptrdiff_t>(at);
        if (isAt(at, isAt(at, 1, "+-") ? 2 : 1, "eE")) {
            std::fill_n(digits, end - at, '0');
        } else if (end - at > mostDigits && text[at] != '0'
                   && (at == 0 || isAt(at, 1, " \t\r\n[,:/-\xBF"))) {
            const std::size_t sign = isAt(at, 1, "-") ? 1 : 0;
            std::fill_n(digits - static_cast<std::ptrdiff_t>(sign), end - at + sign - 1, ' ');
        }
        at = end - 1;
    }
    return adjusted;
}

/// Returns an upper bound: each value but the root follows a comma or a bracket.
std::size_t mostValuesIn(std::string_view text)
{
    // Counting in short runs lets the compiler do many bytes at a time.
    constexpr std::size_t run = 64;
    std::size_t count = 1 + run;
    for (std::size_t at = 0; at + run <= text.size(); at += run) {
        const char* bytes = text.data() + at;
        unsigned char inRun = 0;
        for (std::size_t i = 0; i < run; ++i)
            inRun += static_cast<unsigned char>((bytes[i] == ',') + ((bytes[i] | 0x20) == '{'));
        count += inRun;
    }
    return std::min(count, text.size() / 2 + 1);
}

/// False if all the hashes differ. A hash's lower bits choose its place in a table, and its upper
/// bits are kept there.
bool mayRepeat(std::span<const std::size_t> hashes)
{
    std::vector<std::uint32_t> table(std::bit_ceil(hashes.size() + hashes.size() / 2));
    for (std::size_t place : hashes) {
        const auto mark = static_cast<std::uint32_t>(place >> (8 * sizeof(place) - 32)) | 1;
        for (; table[place &= table.size() - 1] != 0; ++place) {
            if (table[place] == mark)
                return true;
        }
        table[place] = mark;
    }
    return false;
}

} // namespace

/// RapidJSON's handler. It takes from the reader only where tokens end.
class JsonTree::Builder : public rapid::BaseReaderHandler<rapid::UTF8<>, Builder>
{
public:
    /// `text` is the tree's, or one with the same tokens.
    Builder(JsonTree& tree, std::string_view text, const Progress& progress)
        : m_tree(tree)
        , m_progress(progress)
        , m_stream(text.data(), text.size())
    {
        if (text.starts_with(byteOrderMark))
            m_stream.src_ += byteOrderMark.size();
        m_tokenEnd = position();
    }

    /// The result has the offset where reading stopped, also after a success.
    rapid::ParseResult run()
    {
        m_tree.m_nodes.clear();
        m_tree.m_aliases.clear();
        rapid::GenericReader<rapid::UTF8<>, rapid::UTF8<>, ThrowingAllocator> reader;
        const rapid::ParseResult result = reader.Parse<parseFlags>(m_stream, *this);
        return {result.Code(), result.IsError() ? result.Offset() : m_stream.Tell()};
    }

    bool Default()
    {
        const std::uint32_t begin = takeToken(position());
        if (nodeCount() == maxJsonValues)
            throw Failure(ResultKind::TooLarge,
                          "the text has more than " + std::to_string(maxJsonValues) + " values");
        m_tree.m_nodes.push_back({begin, m_tokenEnd, m_key ? m_key : begin, nodeCount() + 1});
        m_key = 0;
        if (m_tokenEnd >= m_nextReport && m_progress) {
            m_nextReport = m_tokenEnd + progressInterval;
            m_progress(m_tokenEnd);
        }
        return true;
    }
    /// The reader takes more than the three words, such as "NaN.5e3" and "NaInf".
    bool RawNumber(const char*, rapid::SizeType, bool)
    {
        Default();
        std::string_view number = JsonValue(&m_tree, nodeCount() - 1).spelling();
        takeOneOf(number, "-");
        return isDigit(number.front()) || isOneOf(number, {"NaN", "Inf", "Infinity"});
    }
    bool Key(const char* text, rapid::SizeType length, bool)
    {
        m_key = takeToken(position());
        m_keyHashes.push_back(std::hash<std::string_view>()({text, length}));
        return true;
    }
    bool StartObject() { return StartArray(); }
    bool StartArray()
    {
        m_open.push_back(nodeCount());
        Default();
        if (m_open.size() > maxDepth) {
            throw Failure(ResultKind::TooLarge,
                          m_tree.placeOf(m_tokenEnd - 1)
                              + tryRun([&] { checkJsonDepth(m_open.size()); }).cause());
        }
        return true;
    }
    bool EndObject(rapid::SizeType count)
    {
        const std::uint32_t object = m_open.back();
        EndArray(count);
        if (takeHashes(count))
            nameOverridden({&m_tree, object});
        return true;
    }
    bool EndArray(rapid::SizeType)
    {
        // After a trailing comma the call comes before the bracket is taken, so that is looked for.
        m_tokenEnd = takeToken(0) + 1;
        JsonNode& node = m_tree.m_nodes[m_open.back()];
        node.end = m_tokenEnd;
        node.next = nodeCount();
        m_open.pop_back();
        return true;
    }

private:
    std::uint32_t position() const { return static_cast<std::uint32_t>(m_stream.Tell()); }
    std::uint32_t nodeCount() const { return static_cast<std::uint32_t>(m_tree.m_nodes.size()); }

    /// Records that the next token ends at `end`, and returns where it begins.
    std::uint32_t takeToken(std::uint32_t end)
    {
        const std::string_view text = m_tree.m_text;
        for (std::size_t at = std::exchange(m_tokenEnd, end);;) {
            const char character = text[at];
            if (character == '/')
                at = commentEnd(text, at);
            else if (static_cast<unsigned char>(character) <= ' ' || character == ','
                     || character == ':')
                ++at;
            else
                return static_cast<std::uint32_t>(at);
        }
    }

    /// Forgets an object's keys, and returns whether two may be the same.
    bool takeHashes(std::size_t count)
    {
        const auto first = m_keyHashes.end() - static_cast<std::ptrdiff_t>(count);
        bool repeats = false;
        if (count > 32) {
            repeats = mayRepeat({first, m_keyHashes.end()});
        } else {
            for (auto hash = first; hash != m_keyHashes.end() && !repeats; ++hash)
                repeats = std::find(first, hash, *hash) != hash;
        }
        m_keyHashes.erase(first, m_keyHashes.end());
        return repeats;
    }

    /// Gives each member whose key is repeated later a name of its own, such as "key (duplicate)".
    void nameOverridden(JsonValue object)
    {
        struct Use
        {
            std::uint32_t last = 0;
            std::size_t aliases = 0;
        };
        std::unordered_map<std::string, Use> uses;
        for (const JsonValue member : object)
            uses[member.key()].last = member.index();
        for (const JsonValue member : object) {
            const std::string key = member.key();
            Use& use = uses[key];
            if (use.last == member.index())
                continue;
            if (m_tree.m_aliases.size() == mostRepeatedKeys)
                throw Failure(ResultKind::TooLarge,
                              "the text has more than " + std::to_string(mostRepeatedKeys)
                                  + " duplicate keys");
            std::string alias = key;
            while (uses.contains(alias)) {
                alias = key + " (duplicate"
                    + (++use.aliases == 1 ? ")" : ' ' + std::to_string(use.aliases) + ')');
            }
            m_tree.m_aliases.emplace(member.index(), std::move(alias));
        }
    }

    JsonTree& m_tree;
    const Progress& m_progress;
    rapid::MemoryStream m_stream;
    std::vector<std::uint32_t> m_open;
    std::vector<std::size_t> m_keyHashes;
    /// Where the key of the coming value begins; 0 if it has none.
    std::uint32_t m_key = 0;
    std::uint32_t m_tokenEnd = 0;
    std::size_t m_nextReport = progressInterval;
};

JsonTree::JsonTree(std::string_view text, const Progress& progress)
    : m_text(text)
{
    checkJsonSize(text.size());
    // Growing would hold the nodes twice. What is reserved and never written takes no memory.
    m_nodes.reserve(std::min(mostValuesIn(text), maxJsonValues));
    const bool needsAdjusting = mayEndCommentWithCr(text);
    rapid::ParseResult result;
    if (!needsAdjusting)
        result = Builder(*this, text, progress).run();
    if (needsAdjusting || result.Code() == rapid::kParseErrorNumberTooBig
        || result.Code() == rapid::kParseErrorStringUnicodeSurrogateInvalid)
        result = Builder(*this, withinReadersLimits(text), progress).run();

    std::size_t offset = result.Offset();
    // RapidJSON takes a NUL for the end of the text.
    if (text.substr(offset, 4).find('\0') != std::string_view::npos)
        throw Failure(ResultKind::InvalidText,
                      placeOf(offset) + "the text holds a NUL byte; its encoding may not be UTF-8");
    if (!result.IsError())
        return;
    // It stops inside a word that only starts like true, false or null.
    while (result.Code() == rapid::kParseErrorValueInvalid && offset > 0
           && isWordByte(text[offset - 1]))
        --offset;
    throw Failure(ResultKind::InvalidText,
                  placeOf(offset) + syntaxProblem(result.Code(), text.substr(offset)));
}

void checkJsonValueCount(std::string_view text)
{
    if (text.size() / 2 >= maxJsonValues && mostValuesIn(text) > maxJsonValues)
        static_cast<void>(JsonTree(text));
}

std::string JsonTree::placeOf(std::size_t offset) const
{
    const std::size_t line = lineAt(offset);
    std::string_view before = m_text.substr(0, offset);
    // The CR of a CRLF is still on its line.
    const bool isInLineEnd = before.ends_with('\r') && m_text.substr(offset).starts_with('\n');
    before.remove_prefix(before.substr(0, offset - (isInLineEnd ? 1 : 0)).find_last_of("\r\n") + 1);
    const std::size_t column = 1 + countCharacters(withoutByteOrderMark(before));
    return "line " + std::to_string(line) + ", column " + std::to_string(column) + ": ";
}

} // namespace inspeqt::detail
