#include "generator/datamembers.h"

namespace inspeqt::generator {
namespace {

bool isHarmlessMacro(const Token& token)
{
    return token.text.starts_with("IQ_")
        || token.isAny({"Q_GADGET", "Q_PROPERTY", "Q_ENUM", "Q_FLAG", "Q_CLASSINFO", "Q_INVOKABLE",
                        "Q_DECLARE_FLAGS", "Q_DECLARE_TR_FUNCTIONS"});
}

/// A type that is made of these alone can be copied.
bool isPlainWord(const Token& token)
{
    return token.isAny({"std",      "const",    "mutable",  "bool",     "char",       "short",
                        "int",      "long",     "signed",   "unsigned", "float",      "double",
                        "size_t",   "int8_t",   "int16_t",  "int32_t",  "int64_t",    "uint8_t",
                        "uint16_t", "uint32_t", "uint64_t", "QString",  "QByteArray", "QImage"});
}

bool isPlainInStd(const Token& token)
{
    return token.isAny({"string", "vector", "array", "map", "set", "unordered_map", "unordered_set",
                        "deque", "list", "optional", "pair", "byte"});
}

class Reader
{
public:
    Reader(const Tokens& tokens, const TypeHead& head)
        : m_tokens(tokens)
        , m_head(head)
        , m_end(tokens[head.body].closer)
    {
    }

    DataMembers read() &&
    {
        m_members.areComplete = countBases() == m_head.bases.size()
            && !m_tokens.directiveBetween(m_head.name, m_head.body)
            && !m_tokens.directiveBetween(m_head.body, m_end, "include");
        for (std::size_t i = m_head.body + 1; i < m_end;)
            i = readStatement(i);
        return std::move(m_members);
    }

private:
    std::size_t countBases() const
    {
        std::size_t count = 0;
        for (std::size_t i = m_head.name; i < m_head.body; i = m_tokens.afterTerm(i))
            count += m_tokens[i].isAny({":", ","}) ? 1 : 0;
        return count;
    }

    /// Each of these returns the token after what it has read.
    std::size_t readStatement(std::size_t first)
    {
        const Token& token = m_tokens[first];
        if (token.isAny({";", ":", "{", "[", "public", "protected", "private"}))
            return m_tokens.after(first);
        if (isHarmlessMacro(token))
            return m_tokens[first + 1].is("(") ? m_tokens.after(first + 1) : first + 1;

        bool declaresData = true;
        std::size_t i = first;
        for (; i < m_end && !m_tokens[i].isAny({";", "=", "{"}); i = m_tokens.afterTerm(i)) {
            const Token& word = m_tokens[i];
            if (word.is("operator"))
                return skipFunction(i + 1);
            if (word.is("("))
                return readFunction(first, i, declaresData);
            if (word.isAny({"using", "typedef", "friend", "static", "template", "enum"}))
                declaresData = false;
            else if (word.looksLikeMacro() && !m_tokens[i + 1].isAny({";", "=", "{"}))
                m_members.areComplete = false;
        }
        const std::optional<TypeHead> nested = readTypeHead(m_tokens, first);
        if (nested)
            m_members.areComplete = m_members.areComplete && !nested->path.empty()
                && m_tokens[m_tokens.after(nested->body)].is(";");
        else if (declaresData && !(token.isAny({"class", "struct"}) && i == first + 2))
            readData(first);
        while (i < m_end && !m_tokens[i].is(";"))
            i = m_tokens.after(i);
        return i + 1;
    }

    void readData(std::size_t first)
    {
        const std::optional<MemberDeclaration> member = readMember(m_tokens, first);
        if (!member || member->declarators.empty()) {
            m_members.areComplete = false;
            return;
        }
        bool isPlain = true;
        for (std::size_t i = first; i < member->declarators.front().name; ++i) {
            const Token& token = m_tokens[i];
            const bool isInStd = m_tokens[i - 1].is("::") && m_tokens[i - 2].is("std");
            if (token.isWord() && !isPlainWord(token) && !(isInStd && isPlainInStd(token))) {
                isPlain = false;
                m_members.words.emplace(token.text);
            }
        }
        for (const Declarator& declarator : member->declarators) {
            if (!isPlain)
                m_members.doubtful.emplace_back(m_tokens[declarator.name].text);
        }
    }

    std::size_t readFunction(std::size_t first, std::size_t bracket, bool mayBeData)
    {
        const Token& name = m_tokens[bracket - 1];
        const Token& next = m_tokens[m_tokens.after(bracket)];
        const bool isConstructor = name.text == m_tokens[m_head.name].text;
        const bool hasResult = bracket > first + 1 || name.is("static_assert");
        const bool endsAsFunction = !next.isWord()
            || next.isAny(
                {"const", "volatile", "noexcept", "override", "final", "requires", "try"});
        // Else it is a macro, a decltype or an attribute, and a member may follow.
        if (mayBeData
            && (name.looksLikeMacro() || !endsAsFunction || !(isConstructor || hasResult)
                || name.isAny({"decltype", "alignas"})))
            m_members.areComplete = false;
        if (mayBeData && isConstructor && isCopyConstructor(bracket))
            m_members.hasOwnCopy = true;
        return skipFunction(bracket);
    }

    bool isCopyConstructor(std::size_t bracket) const
    {
        std::size_t end = m_tokens.after(bracket);
        while (end < m_end && !m_tokens[end].isAny({";", "=", ":", "{"}))
            end = m_tokens.after(end);
        return m_tokens[bracket + 1].is("const")
            && m_tokens[bracket + 2].text == m_tokens[m_head.name].text
            && m_tokens[bracket + 3].is("&") && m_tokens[bracket].closer <= bracket + 5
            && !m_tokens[end].is("=") && m_tokens[bracket].branch == m_tokens[m_head.body].branch;
    }

    std::size_t skipFunction(std::size_t i) const
    {
        for (; i < m_end && !m_tokens[i].is(";"); i = m_tokens.after(i)) {
            // A constructor's initialisers may have braces too.
            if (m_tokens[i].is("{") && !m_tokens[m_tokens.after(i)].isAny({",", "{"}))
                break;
        }
        return i < m_end ? m_tokens.after(i) : m_end;
    }

    const Tokens& m_tokens;
    const TypeHead& m_head;
    std::size_t m_end;
    DataMembers m_members;
};

} // namespace

DataMembers readDataMembers(const Tokens& tokens, const TypeHead& head)
{
    return Reader(tokens, head).read();
}

} // namespace inspeqt::generator
