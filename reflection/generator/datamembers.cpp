#include "generator/datamembers.h"

#include "base/characters.h"

#include <algorithm>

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

class DataMemberReader
{
public:
    DataMemberReader(const Tokens& tokens, const TypeHead& head)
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
        m_members.isUnsafeToCopy = !m_declaresCopy
            && (m_destructor == Destructor::Acts
                || (m_destructor == Destructor::Elsewhere && m_mayOwnUnseen));
        return std::move(m_members);
    }

private:
    enum class Destructor { Idle, Acts, Elsewhere };

    /// A word in capitals may also be a type, as in `DWORD flags`, or a member's name.
    bool mayBeMacro(std::size_t i) const
    {
        const Token& word = m_tokens[i];
        const Token& next = m_tokens[i + 1];
        if (word.looksLikeMacro())
            return !next.isAny({";", "=", "{"});
        return word.isWord() && std::ranges::none_of(word.text, detail::isLower)
            && (next.is("~")
                || (next.isWord() && !m_tokens[i + 2].isAny({";", "=", "{", "[", ",", "("})));
    }

    std::size_t countBases() const
    {
        std::size_t count = 0;
        for (std::size_t i = m_head.name; i < m_head.body; i = m_tokens.afterNested(i))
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
        for (; i < m_end && !m_tokens[i].isAny({";", "=", "{"}); i = m_tokens.afterNested(i)) {
            const Token& word = m_tokens[i];
            if (word.is("operator"))
                return skipFunction(i + 1);
            if (word.is("("))
                return readFunction(first, i, declaresData);
            if (word.isAny({"using", "typedef", "friend", "static", "template", "enum"}))
                declaresData = false;
            else if (mayBeMacro(i))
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
        if (!member || member->declarators.empty() || member->declarators.front().name == first) {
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
            m_mayOwnUnseen = m_mayOwnUnseen || !isPlain || token.isAny({"*", "QImage"});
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
        if (mayBeData && isConstructor)
            readSpecialMember(bracket);
        return skipFunction(bracket);
    }

    void readSpecialMember(std::size_t bracket)
    {
        std::size_t end = m_tokens.after(bracket);
        while (end < m_end && !m_tokens[end].isAny({";", "=", ":", "{"}))
            end = m_tokens.after(end);
        const Token& rest = m_tokens[end];
        if (m_tokens[bracket - 2].is("~")) {
            if (rest.is("{") && rest.closer > end + 1)
                m_destructor = Destructor::Acts;
            else if (!rest.is("{") && !m_tokens[end + 1].is("default"))
                m_destructor = Destructor::Elsewhere;
        } else if (isCopyConstructor(bracket)) {
            m_declaresCopy = true;
            m_members.hasOwnCopy = !rest.is("=");
        }
    }

    bool isCopyConstructor(std::size_t bracket) const
    {
        return m_tokens[bracket + 1].is("const")
            && m_tokens[bracket + 2].text == m_tokens[m_head.name].text
            && m_tokens[bracket + 3].is("&") && m_tokens[bracket].closer <= bracket + 5
            && m_tokens[bracket].branch == m_tokens[m_head.body].branch;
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
    Destructor m_destructor = Destructor::Idle;
    bool m_declaresCopy = false;
    /// Whether a member is a pointer, or of a type that is not plain.
    bool m_mayOwnUnseen = false;
};

} // namespace

DataMembers readDataMembers(const Tokens& tokens, const TypeHead& head)
{
    return DataMemberReader(tokens, head).read();
}

} // namespace inspeqt::generator
