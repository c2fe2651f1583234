// Offers the names that may follow in a script that is being typed.

#include "base/failure.h"
#include "base/names.h"
#include "edit/handles/handledata.h"
#include "edit/targets/secrets.h"
#include "expression/lexer.h"
#include "expression/machine.h"
#include "script/functiondata.h"
#include "types/access.h"
#include "types/layout.h"
#include "types/specifierkeys.h"
#include "values/text/scalartext.h"

#include <inspeqt/script.h>

#include <algorithm>

namespace inspeqt {
namespace detail {
namespace {

using Kind = Completion::Kind;
using Token = ExpressionToken;

class CompletionMachine final : public Machine
{
public:
    using Machine::Machine;

    /// With a place, so that each value that is reached has its path.
    StackValue self() override
    {
        StackValue stackValue = Machine::self();
        stackValue.place.emplace();
        return stackValue;
    }

private:
    std::optional<StackValue> callReflected(const Call&) override { return std::nullopt; }
};

/// Throws ExpressionError.
std::vector<Token> tokensOf(std::string_view source)
{
    std::vector<Token> tokens;
    ExpressionLexer lexer(source, Syntax::Script);
    for (Token token = lexer.next(); token.kind != Token::Kind::End; token = lexer.next())
        tokens.push_back(std::move(token));
    return tokens;
}

class Completer
{
public:
    Completer(PropertyHandle handle, ObjectRef self, std::string_view source)
        : m_handle(std::move(handle))
        , m_self(self)
        , m_machine(self)
        , m_source(source)
        , m_start(source.size())
    {
    }

    std::vector<Completion> run()
    {
        if (!tryRun([this] { m_tokens = tokensOf(m_source); })) {
            // Within a string, only a map's key can be completed.
            m_start = std::min(m_source.find_last_of("\"'"), m_source.size());
            m_tokens = tokensOf(m_source.substr(0, m_start));
            if (isAt(m_tokens.size(), {"["}))
                offerKeys(valueBefore(m_tokens.size() - 1), Quoting::Quoted);
            return std::move(m_found);
        }
        if (!m_tokens.empty() && m_tokens.back().source.end() == m_source.end()
            && m_tokens.back().kind != Token::Kind::Symbol) {
            if (m_tokens.back().kind == Token::Kind::Literal)
                return {};
            m_start -= m_tokens.back().source.size();
            m_tokens.pop_back();
        }
        offerAfter(m_tokens.size());
        return std::move(m_found);
    }

private:
    enum class Quoting { Bare, Quoted };

    /// Whether the token before `end` is one of these.
    bool isAt(std::size_t end, std::initializer_list<std::string_view> symbols) const
    {
        return end > 0 && std::ranges::count(symbols, m_tokens[end - 1].source) > 0;
    }

    bool isName(std::size_t end) const
    {
        return end > 0 && m_tokens[end - 1].kind == Token::Kind::Name;
    }

    std::string_view textOf(std::size_t first, std::size_t end) const
    {
        return {m_tokens[first].source.begin(), m_tokens[end - 1].source.end()};
    }

    /// Where the path that ends before `end` starts.
    std::size_t startOfPath(std::size_t end) const
    {
        for (;;) {
            for (int depth = 0; end > 0 && (depth > 0 || isAt(end, {"]"})); --end)
                depth += isAt(end, {"]"}) ? 1 : isAt(end, {"["}) ? -1 : 0;
            if (!isName(end))
                return end;
            if (!isAt(--end, {".", "->", "::"}))
                return end;
            --end;
        }
    }

    /// Null where there is no path, or it leads nowhere.
    Operand valueBefore(std::size_t end)
    {
        Operand value;
        m_path.clear();
        if (const std::size_t first = startOfPath(end); first < end)
            tryRun([&] {
                const StackValue stackValue =
                    m_machine.run(compile(parseExpression(textOf(first, end))));
                value = stackValue.operand;
                m_path = stackValue.place ? stackValue.place->path : Path();
            });
        else if (isAt(end + 1, {"["}))
            value = Operand::of(m_self);
        return value;
    }

    static ObjectRef objectIn(const Operand& operand)
    {
        const Operand content = operand.content();
        const ObjectRef* object = std::get_if<ObjectRef>(&content.value);
        return object ? object->mostDerived() : ObjectRef();
    }

    void offerAfter(std::size_t end)
    {
        if (isAt(end, {".", "->"}))
            return offerMembers(valueBefore(end - 1));
        if (isAt(end, {"::"}))
            return offerInScope(end - 1);
        if (end > 0
            && (m_tokens[end - 1].kind != Token::Kind::Symbol || isAt(end, {")", "]", "}"})))
            return;
        if (isAt(end, {"["}))
            offerKeys(valueBefore(end - 1), Quoting::Quoted);
        if (isAt(end, {"=", "==", "!=", "<", "<=", ">", ">=", "&", "|=", "&=", "^="}))
            offerEnumerators(enumBeside(valueBefore(end - 1)));
        m_path.clear();
        offerMembers(Operand::of(m_self));
        for (const Function* function : globalFunctions())
            offer(Kind::Function, function->name(), [&] { return function->signature(); });
        for (const std::string_view name : mathsFunctionNames())
            offer(Kind::Function, std::string(name));
        for (const char* word : {"this", "true", "false", "None", "pi", "tau"})
            offer(Kind::Keyword, word);
    }

    void offerInScope(std::size_t end)
    {
        const std::size_t first = startOfPath(end);
        const Type* type = first < end ? findType(textOf(first, end)) : nullptr;
        offerEnumerators(type);
        for (const Function* function : type ? type->functions() : std::vector<const Function*>()) {
            if (function->isStatic())
                offer(Kind::Function, function->name(), [&] { return function->signature(); });
        }
    }

    void offerEnumerators(const Type* type)
    {
        if (!type)
            return;
        for (const Enumerator& enumerator : type->enumerators()) {
            if (!enumerator.metadata.flag(keys::Hidden))
                offer(Kind::Enumerator, enumerator.name, [&] { return type->name(); });
        }
    }

    void offerMembers(const Operand& owner)
    {
        const ObjectRef object = objectIn(owner);
        if (!object)
            return;
        const Type& type = *identified(object).type();
        for (const Property& property : type.properties()) {
            if (isIdentifier(property.name()))
                offer(Kind::Property, memberKey(type, property),
                      [&] { return property.type().name(); });
        }
        offerKeys(owner, Quoting::Bare);
        for (const Function* function : type.functions())
            offer(Kind::Function, function->name(), [&] { return function->signature(); });
    }

    void offerKeys(const Operand& owner, Quoting quoting)
    {
        const ObjectRef map = objectIn(owner);
        if (!map || map.type()->kind() != TypeKind::Map)
            return;
        const Type& key = *map.type()->keyType();
        if (key.kind() != TypeKind::String)
            return offerEnumerators(quoting == Quoting::Quoted ? enumIn(&key) : nullptr);
        PropertyHandle handle = m_handle;
        for (const PathStep& step : m_path)
            handle = descend(handle, step);
        if (isSecret(handle) || mayHoldSecret(key))
            return;
        shapeOf(*map.type())
            .map->forEach(map.address(), nullptr, [&](const void* each, const void*) {
                const std::string text = loadString({each, key});
                if (quoting == Quoting::Quoted || isIdentifier(text))
                    offer(Kind::Key, quoting == Quoting::Quoted ? quote(text) : text);
                return true;
            });
    }

    void offer(Kind kind, const std::string& text)
    {
        offer(kind, text, [] { return std::string(); });
    }

    void offer(Kind kind, const std::string& text, FunctionRef<std::string()> describe)
    {
        // A key is offered in double quotes, whichever quote was typed.
        const std::size_t skipped =
            text.starts_with('"') && m_source.substr(m_start).starts_with('\'');
        const std::string_view typed = m_source.substr(m_start + skipped);
        if (equalsIgnoringCase(std::string_view(text).substr(skipped, typed.size()), typed)
            && m_offered.insert(text).second)
            m_found.push_back({kind, text, m_start, describe()});
    }

    PropertyHandle m_handle;
    ObjectRef m_self;
    CompletionMachine m_machine;
    std::string_view m_source;
    /// Of the word that is being typed.
    std::size_t m_start;
    std::vector<Token> m_tokens;
    /// To the value that valueBefore() last gave.
    Path m_path;
    std::set<std::string> m_offered;
    std::vector<Completion> m_found;
};

} // namespace
} // namespace detail

std::vector<Completion> completeScript(const PropertyHandle& self, std::string_view source)
{
    std::vector<Completion> found;
    detail::visitResolved(self, [&](const detail::Root&, detail::ResolvedPath& resolved) {
        found = detail::Completer(self, resolved.value(), source).run();
        return false;
    });
    return found;
}

} // namespace inspeqt
