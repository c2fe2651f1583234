#include "formats/schema/patterns/patternsyntax.h"

#include "base/characters.h"
#include "base/failure.h"
#include "formats/schema/patterns/patterncharacters.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <vector>

namespace inspeqt::detail::schema {

namespace {

constexpr std::size_t deepestGroup = 200;

/// ECMAScript empties a loop's groups at each turn, rejects a turn that matches nothing, and
/// matches a lookbehind from right to left. PCRE2 does none of these, which only a back-reference
/// can tell. So the translator notes where each group and each reference stands.
class Translator
{
public:
    explicit Translator(std::string_view source)
        : m_reader{source}
    {
    }

    TranslatedPattern run()
    {
        readAlternatives();
        if (!m_reader.rest.empty())
            throw Failure("a ) closes no group");
        std::string expression;
        std::size_t copied = 0;
        for (const Reference& reference : m_references) {
            expression.append(m_out, copied, reference.offset - copied);
            // Bare, a repeated reference to a group that is not set would fail.
            expression += "(?:\\g{" + std::to_string(groupOf(reference) + 1) + "})";
            copied = reference.offset;
        }
        return {expression.append(m_out, copied), m_reader.hasReadProperty};
    }

private:
    struct Group
    {
        bool isInLoop = false;
        bool isInLookahead = false;
        bool isInLookbehind = false;
    };

    struct Reference
    {
        /// Where it belongs in the output.
        std::size_t offset = 0;
        std::string_view name;
        std::size_t number = 0;
        /// Every way to it passes through its group, in the same turn of any loop.
        bool followsItsGroup = false;
    };

    /// The index of the group; past the end if there is none so far.
    std::size_t findGroup(const Reference& reference) const
    {
        const auto named = m_names.find(reference.name);
        return named == m_names.end() ? reference.number - 1 : named->second;
    }

    std::size_t groupOf(const Reference& reference) const
    {
        const std::size_t index = findGroup(reference);
        if (index >= m_groups.size())
            throw Failure("a back-reference names no group");
        const Group& group = m_groups[index];
        if ((group.isInLoop && !reference.followsItsGroup) || group.isInLookbehind
            || (group.isInLookahead && m_repeatsGroups))
            throw Failure("a back-reference leads into a repetition or a lookaround");
        return index;
    }

    void readAlternatives()
    {
        const std::size_t passed = m_passed.size();
        bool hasSeveral = false;
        while (!m_reader.rest.empty() && !m_reader.rest.starts_with(')')) {
            if (m_reader.take("|")) {
                m_out += '|';
                m_passed.resize(passed);
                hasSeveral = true;
            } else if (!readAssertion()) {
                readQuantifiedAtom();
            }
        }
        if (hasSeveral)
            m_passed.resize(passed);
    }

    bool readAssertion()
    {
        constexpr std::pair<std::string_view, const char*> anchors[] = {
            {"^", "\\A"}, {"$", "\\z"}, {"\\b", "\\b"}, {"\\B", "\\B"}};
        for (const auto& [anchor, translation] : anchors) {
            if (m_reader.take(anchor)) {
                m_out += translation;
                return true;
            }
        }
        for (const std::string_view opening : {"(?=", "(?!", "(?<=", "(?<!"}) {
            if (!m_reader.take(opening))
                continue;
            const Group outer = m_surroundings;
            const std::size_t passed = m_passed.size();
            (opening[2] == '<' ? m_surroundings.isInLookbehind : m_surroundings.isInLookahead) =
                true;
            readGroupBody(opening);
            m_surroundings = outer;
            m_passed.resize(passed);
            return true;
        }
        return false;
    }

    void readGroupBody(std::string_view opening)
    {
        if (++m_depth > deepestGroup)
            throw Failure("its groups nest deeper than " + std::to_string(deepestGroup));
        m_out += opening;
        readAlternatives();
        if (!m_reader.take(")"))
            throw Failure("a ( is not closed");
        m_out += ')';
        --m_depth;
    }

    void readQuantifiedAtom()
    {
        const std::size_t firstGroup = m_groups.size();
        const std::size_t passed = m_passed.size();
        if (!takeQuantifier().empty())
            throw Failure("a quantifier has nothing to repeat");
        const bool isGroup = m_reader.take("(");
        if (isGroup)
            readGroup();
        else if (!readReference())
            m_out += m_reader.takeCharacterSet();

        const std::string_view quantifier = takeQuantifier();
        if (quantifier.empty())
            return;
        m_out.append(quantifier).append(m_reader.take("?") ? "?" : "");
        m_repeatsGroups = m_repeatsGroups || isGroup;
        m_passed.resize(passed);
        for (std::size_t i = firstGroup; i < m_groups.size() && quantifier != "?"; ++i)
            m_groups[i].isInLoop = true;
    }

    /// Empty if none comes next.
    std::string_view takeQuantifier()
    {
        const std::string_view start = m_reader.rest;
        std::string_view rest = start;
        if (takeOneOf(rest, "{")) {
            const bool hasLeast = !takeDigits(rest).empty();
            const bool hasMost = takeOneOf(rest, ",") && !takeDigits(rest).empty();
            if (!takeOneOf(rest, "}") || (!hasLeast && !hasMost))
                return {};
            if (!hasLeast)
                throw Failure("ECMAScript has no quantifier {,n}");
        } else {
            takeOneOf(rest, "*+?");
        }
        m_reader.rest = rest;
        return start.substr(0, start.size() - rest.size());
    }

    void readGroup()
    {
        if (m_reader.take("?:"))
            return readGroupBody("(?:");
        const std::size_t index = m_groups.size();
        if (m_reader.take("?<")) {
            if (!m_names.emplace(takeName(), index).second)
                throw Failure("two groups have one name");
        } else if (m_reader.take("?")) {
            throw Failure("it sets flags, or has a kind of group that ECMAScript lacks");
        }
        m_groups.push_back(m_surroundings);
        readGroupBody("(");
        m_passed.push_back(index);
    }

    std::string_view takeName()
    {
        const std::string_view name = m_reader.rest.substr(0, m_reader.rest.find('>'));
        m_reader.rest.remove_prefix(name.size());
        const auto isAllowed = [](char c) { return startsName(c) || isDigit(c) || c == '$'; };
        if (name.empty() || isDigit(name.front()) || !std::ranges::all_of(name, isAllowed)
            || !m_reader.take(">"))
            throw Failure("a group's name is no identifier");
        return name;
    }

    bool readReference()
    {
        Reference reference{m_out.size(), {}, 0, false};
        std::string_view& rest = m_reader.rest;
        if (m_reader.take("\\k<")) {
            reference.name = takeName();
        } else if (rest.size() > 1 && isDigit(rest[1]) && rest[1] != '0' && m_reader.take("\\")) {
            const std::string_view digits = takeDigits(rest);
            std::from_chars(digits.data(), digits.data() + digits.size(), reference.number);
        } else {
            return false;
        }
        if (m_surroundings.isInLookbehind)
            throw Failure("a lookbehind has a back-reference");
        reference.followsItsGroup = std::ranges::count(m_passed, findGroup(reference)) > 0;
        m_references.push_back(reference);
        return true;
    }

    PatternReader m_reader;
    std::string m_out;
    std::vector<Group> m_groups;
    std::map<std::string_view, std::size_t> m_names;
    std::vector<Reference> m_references;
    /// The groups that have surely just matched, wherever the reader is.
    std::vector<std::size_t> m_passed;
    Group m_surroundings;
    std::size_t m_depth = 0;
    bool m_repeatsGroups = false;
};

} // namespace

TranslatedPattern translatePattern(std::string_view source)
{
    return Translator(source).run();
}

} // namespace inspeqt::detail::schema
