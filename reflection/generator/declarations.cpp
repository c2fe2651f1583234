#include "generator/declarations.h"

namespace inspeqt::generator {
namespace {

bool isAttribute(const Token& token)
{
    return token.isAny({"alignas", "__attribute__", "__declspec", "_Pragma", "explicit"});
}

bool isFinal(const Token& token)
{
    return token.isAny({"final", "sealed", "FINAL"})
        || (token.looksLikeMacro() && token.text.ends_with("_FINAL"));
}

bool isBuiltInType(const Token& token)
{
    return token.isAny({"void", "bool", "char", "char8_t", "char16_t", "char32_t", "wchar_t",
                        "short", "int", "long", "signed", "unsigned", "float", "double", "auto"});
}

BaseClause readBase(const Tokens& tokens, std::size_t first, std::size_t end)
{
    BaseClause base{
        tokens.spelling(first, end), {}, {}, tokens[first].offset, tokens[first].branch};
    for (std::size_t i = first; i < end; i = tokens.afterNested(i)) {
        if (tokens[i].isWord())
            base.path.emplace_back(tokens[i].text);
    }
    for (std::size_t i = first; i < end; ++i) {
        if (tokens[i].isWord())
            base.words.emplace_back(tokens[i].text);
    }
    return base;
}

/// Reads from the colon on, and returns where it stopped. Each branch of an #if may bring a colon
/// or a base of its own.
std::size_t readBases(const Tokens& tokens, std::size_t i, const Token& keyword, TypeHead& head)
{
    const auto endsList = [&] {
        return tokens[i].isAny({"{", ";"}) || tokens[i].closes() || tokens[i].isEnd();
    };
    bool isPublic = false;
    while (!endsList()) {
        if (tokens[i].isAny({":", ","})) {
            isPublic = !keyword.is("class");
            ++i;
        }
        for (; tokens[i].isAny({"public", "protected", "private", "virtual", "["});
             i = tokens.after(i)) {
            if (!tokens[i].isAny({"virtual", "["}))
                isPublic = tokens[i].is("public");
        }
        const std::size_t first = i;
        while (!endsList() && !tokens[i].isAny({":", ","})
               && tokens[i].branch == tokens[first].branch)
            i = tokens.afterNested(i);
        BaseClause base = readBase(tokens, first, i);
        if (isPublic && !base.path.empty() && !keyword.is("enum"))
            head.bases.push_back(std::move(base));
    }
    return i;
}

class MemberReader
{
public:
    MemberReader(const Tokens& tokens, std::size_t first)
        : m_tokens(tokens)
        , m_index(first)
    {
    }

    std::optional<MemberDeclaration> read()
    {
        do {
            if (!readDeclarator())
                return std::nullopt;
            m_member.declarators.push_back(m_declarator);
        } while (!m_declarator.parameters && m_tokens[m_index++].is(","));
        return m_member;
    }

private:
    const Token& token() const { return m_tokens[m_index]; }

    bool readDeclarator()
    {
        m_declarator = {};
        m_name.reset();
        while (!m_declarator.parameters && !token().isAny({";", ",", "=", ":", "{"})) {
            if (token().isEnd() || token().closes() || token().isAnnotation()
                || token().isAny({"operator", "~", "template", "using", "typedef", "friend",
                                  "public", "protected", "private"}))
                return false;
            if (token().isWord()) {
                readWord();
            } else if (token().is("(")) {
                readBrackets();
            } else {
                m_declarator.isReference = m_declarator.isReference || token().isAny({"&", "&&"});
                m_index = m_tokens.afterNested(m_index);
            }
        }
        if (!m_name)
            return false;
        m_declarator.name = *m_name;
        if (m_declarator.parameters) {
            readFunctionTail();
            return true;
        }
        m_declarator.isBitField = token().is(":");
        m_declarator.end = m_index = endOfItem(m_tokens, m_index);
        return token().isAny({",", ";"});
    }

    /// The first word that is no keyword is the type and the next is the name, but a macro may
    /// stand before, between or after them.
    void readWord()
    {
        const Token& word = token();
        const bool isCalled = m_tokens[m_index + 1].is("(");
        if (const std::optional<TypeHead> head = readTypeHead(m_tokens, m_index)) {
            m_hasType = true;
            m_index = m_tokens.after(head->body);
            return;
        }
        if (isCalled && (isAttribute(word) || word.is("decltype") || isMacroCall())) {
            m_hasType = m_hasType || !isAttribute(word);
            m_index = m_tokens.after(m_index + 1);
            return;
        }
        m_member.isStatic = m_member.isStatic || word.is("static");
        m_member.isConst = m_member.isConst || word.is("const");
        const bool isQualifier =
            word.isAny({"const", "volatile", "static", "mutable", "inline", "constexpr",
                        "consteval", "virtual", "explicit", "thread_local", "typename", "struct",
                        "class", "enum", "union", "__restrict", "__restrict__"});
        if (!isQualifier && !m_tokens[m_index + 1].is("::")) {
            if (!m_hasType || isBuiltInType(word) || m_tokens[m_index - 1].is("::"))
                m_name.reset();
            else if (!m_name || !word.looksLikeMacro())
                m_name = m_index;
            m_hasType = true;
        }
        ++m_index;
    }

    bool isMacroCall() const
    {
        if (isBuiltInType(token()) || holdsDeclarator(m_index + 1))
            return false;
        const Token& next = m_tokens[m_tokens.after(m_index + 1)];
        const bool declarationGoesOn =
            next.isWord() && !next.isAny({"const", "noexcept", "override", "final"});
        return (!m_hasType && declarationGoesOn)
            || (token().looksLikeMacro() && (m_name || declarationGoesOn));
    }

    /// True for the first brackets of `void (*callback)(int)`, `int (Lamp::*getter)()` and, with a
    /// calling convention, `void (CALL* hook)(int)`.
    bool holdsDeclarator(std::size_t bracket) const
    {
        std::size_t i = bracket + 1;
        while (m_tokens[i].isWord() || m_tokens[i].is("::")
               || (m_tokens[i].isAny({"(", "<"}) && m_tokens[i - 1].isWord()))
            i = m_tokens.afterNested(i);
        const std::size_t next = m_tokens.after(bracket);
        const bool isAttributeNext = m_tokens[next].is("[") && m_tokens[next + 1].is("[");
        return m_tokens[i].isAny({"*", "&"}) && i + 2 < next && m_tokens[next].isAny({"(", "["})
            && !isAttributeNext;
    }

    void readBrackets()
    {
        if (!holdsDeclarator(m_index)) {
            m_declarator.parameters = m_index;
            m_index = m_tokens.after(m_index);
            return;
        }
        const std::size_t closer = token().closer;
        for (++m_index; m_index < closer; m_index = m_tokens.after(m_index)) {
            m_declarator.isReference = m_declarator.isReference || token().is("&");
            if (token().isWord() && !isAttribute(token()))
                m_name = m_index;
        }
        m_index = m_tokens.after(closer + 1);
    }

    void readFunctionTail()
    {
        m_member.isConst = token().is("const");
        while (!token().isAny({";", "{"}) && !token().closes() && !token().isEnd())
            m_index = m_tokens.after(m_index);
        m_declarator.end = m_tokens.after(m_index) - 1;
    }

    const Tokens& m_tokens;
    std::size_t m_index;
    MemberDeclaration m_member;
    Declarator m_declarator;
    std::optional<std::size_t> m_name;
    bool m_hasType = false;
};

} // namespace

std::optional<TypeHead> readTypeHead(const Tokens& tokens, std::size_t keyword)
{
    if (!tokens[keyword].isAny({"class", "struct", "union", "enum"}))
        return std::nullopt;
    TypeHead head;
    head.name = keyword;
    std::size_t i = keyword + 1;
    if (tokens[keyword].is("enum") && tokens[i].isAny({"class", "struct"}))
        ++i;
    for (; !tokens[i].isAny({"{", ":"}); i = tokens.afterNested(i)) {
        const Token& token = tokens[i];
        if (token.isWord() && tokens[i + 1].is("(")) {
            if (!head.path.empty() && !tokens[head.name].looksLikeMacro())
                return std::nullopt; // a function that returns a `struct Name`
            ++i;
        } else if (token.isWord() && (head.path.empty() || !isFinal(token))) {
            if (!tokens[i - 1].is("::"))
                head.path.clear(); // the word before was an export macro
            head.path.emplace_back(token.text);
            head.name = i;
        } else if (!token.isWord() && !token.isAny({"::", "<"})
                   && !(token.is("[") && tokens[i + 1].is("["))) {
            return std::nullopt;
        }
    }
    head.body = readBases(tokens, i, tokens[keyword], head);
    if (!tokens[head.body].is("{"))
        return std::nullopt;
    return head;
}

std::optional<MemberDeclaration> readMember(const Tokens& tokens, std::size_t first)
{
    return MemberReader(tokens, first).read();
}

std::optional<std::size_t> parameterName(const Tokens& tokens, std::size_t first, std::size_t end)
{
    bool hasType = false;
    for (std::size_t i = first; i < end; i = tokens.afterNested(i)) {
        const Token& token = tokens[i];
        if (token.is("(") && tokens[tokens.after(i)].isAny({"(", "["})) {
            const std::size_t last = token.closer - 1; // as in `void (*callback)(int)`
            return tokens[last].isWord() ? std::optional(last) : std::nullopt;
        }
        const bool isQualifier = token.isAny({"const", "volatile", "typename", "struct", "class",
                                              "enum", "union", "__restrict", "__restrict__"});
        if (!token.isWord() || isQualifier || isAttribute(token) || tokens[i + 1].is("::"))
            continue;
        const bool namesType = isBuiltInType(token) || tokens[i - 1].is("::");
        const bool isMacro =
            token.looksLikeMacro() && tokens[i + 1].isWord() && !hasType && i + 2 < end;
        if (hasType && !namesType)
            return i;
        hasType = !isMacro;
    }
    return std::nullopt;
}

bool needsNoArguments(const Tokens& tokens, std::size_t parameters)
{
    const std::size_t first = parameters + 1;
    const std::size_t end = endOfItem(tokens, first);
    for (std::size_t i = first; i < end; i = tokens.afterNested(i)) {
        if (tokens[i].is("="))
            return true;
    }
    return end == first || (end == first + 1 && tokens[first].is("void"));
}

std::size_t endOfItem(const Tokens& tokens, std::size_t index)
{
    while (!tokens[index].isAny({",", ";"}) && !tokens[index].closes() && !tokens[index].isEnd())
        index = tokens.afterNested(index);
    return index;
}

} // namespace inspeqt::generator
